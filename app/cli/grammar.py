"""The command line's grammar. It imports nothing heavy, so help and mistakes are answered at once."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from app.cli.console import Console
from core import VERSION
from core.settings.declarations import DECLARATIONS, DEFAULTS, Stage, names_of, option_name, parse_setting
from core.support.errors import InputError

_ANALYSIS_OPTIONS = {
    "reading the file": [Stage.READ, Stage.RUN],
    "data": [Stage.PREPARE],
    "mixture": [Stage.FIT],
    "sample": [Stage.SAMPLE],
}
COMMANDS = {
    "sample": ("Fit, sample and export a table.", {**_ANALYSIS_OPTIONS, "export": [Stage.EXPORT]}),
    "check": ("Measure what sampling does to a classifier.", {**_ANALYSIS_OPTIONS, "check": [Stage.CHECK]}),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("{problem}. See “{program} --help”.", problem=message, program=self.prog)


def run_command(arguments: list[str]) -> int:
    command = arguments[0]
    given = vars(_command_parser(command).parse_args(arguments[1:]))
    changes = {name: parse_setting(name, given.pop(name)) for name in DECLARATIONS if name in given}

    from app.cli.batch import Request, run

    with Console() as console:
        lines = run(Request(check=command == "check", changes=changes, **given), console)
    with suppress(BrokenPipeError):  # The reader, such as `head`, has seen enough.
        print("\n".join(lines), flush=True)
    return 0


def window_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="gaussieve",
        description="Shrink a table to fewer real rows that keep its shape.",
        epilog="Without a window: “gaussieve sample --help” and “gaussieve check --help”.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a table or a saved analysis to open")
    parser.add_argument("--version", action="version", version=f"Gaussieve {VERSION}")
    parser.add_argument(
        "--add-to-menu", action="store_true", help="add Gaussieve to the Linux application menu"
    )
    return parser


def _command_parser(command: str) -> argparse.ArgumentParser:
    description, sections = COMMANDS[command]
    parser = _Parser(
        prog=f"gaussieve {command}",
        usage="%(prog)s FILE [options]",
        description=description,
        allow_abbrev=False,
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the table to read")
    source.add_argument("--example", metavar="NAME", help="a built-in table instead, such as three-clusters")
    if command == "sample":
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            metavar="OUT",
            help="the file to write: .csv, .xlsx, .parquet or .mat",
        )
    parser.add_argument("--record", type=Path, metavar="JSON", help="write the analysis record")
    parser.add_argument("--replay", type=Path, metavar="JSON", help="take the settings from a record")
    parser.add_argument("--report", type=Path, metavar="PATH", help="write a report: .html or .pdf")
    for title, stages in sections.items():
        section = parser.add_argument_group(title)
        for name in names_of(stages):
            section.add_argument(option_name(name), default=argparse.SUPPRESS, **_option_details(name))
    return parser


def _option_details(name: str) -> dict[str, Any]:
    declaration, default = DECLARATIONS[name], getattr(DEFAULTS, name)
    if default is False:
        return {"action": argparse.BooleanOptionalAction, "help": str(declaration.help)}
    text = f"{declaration.help} Takes {declaration.notation.expected()}."
    if declaration.notation.repeatable:
        return {"action": "append", "metavar": "…", "help": f"{text} May be repeated."}
    if default not in (None, ()):
        text += f" Default: {declaration.notation.typed(default)}."
    return {"metavar": "…", "help": text.replace("%", "%%")}

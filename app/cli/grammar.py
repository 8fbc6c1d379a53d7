"""The command line's grammar. It imports nothing heavy, so help and mistakes are answered at once."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from app.cli.console import Console
from core import VERSION
from core.settings.declarations import DECLARATIONS, DEFAULTS, Stage, names_of, option_name, parse_setting
from core.support.errors import InputError
from core.tables.suffixes import EXPORT_FORMATS

_SOURCES = "a table; or a folder or several files with the same columns, read as one table"
_ANALYSIS_OPTIONS = {
    "reading the file": names_of([Stage.READ, Stage.RUN]),
    "data": names_of([Stage.PREPARE]),
    "mixture": names_of([Stage.FIT]),
    "sample": names_of([Stage.SAMPLE]),
}
COMMANDS = {
    "sample": ("Fit, sample and export a table.", {**_ANALYSIS_OPTIONS, "export": names_of([Stage.EXPORT])}),
    "check": ("Measure what sampling does to a classifier.", {**_ANALYSIS_OPTIONS, "check": ["folds"]}),
    "sizes": ("Find how few rows are enough.", {**_ANALYSIS_OPTIONS, "check": names_of([Stage.CHECK])}),
    "apply": (
        "Assign the rows of a file to the clusters of a saved analysis, without fitting again.",
        {
            "reading the file": _ANALYSIS_OPTIONS["reading the file"],
            "export": ["standard_csv", "exact_text", "cluster_names"],
        },
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("{problem}. See “{program} --help”.", problem=message, program=self.prog)


def run_command(arguments: list[str]) -> int:
    command = arguments[0]
    given = vars(_command_parser(command).parse_intermixed_args(arguments[1:]))
    changes = {name: parse_setting(name, given.pop(name)) for name in DECLARATIONS if name in given}
    with Console() as console:
        if command == "apply":
            from app.cli.apply import run_apply

            lines = run_apply(changes=changes, **given)
        else:
            from app.cli.batch import Request, run

            lines = run(Request(command, changes, **given), console)
    with suppress(BrokenPipeError):  # The reader, such as `head`, has seen enough.
        print("\n".join(lines), flush=True)
    return 0


def window_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="gaussieve",
        description="Shrink a table to fewer real rows that keep its shape.",
        epilog=f"Without a window: “gaussieve COMMAND --help”, with one of {', '.join(COMMANDS)}.",
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help=f"a saved analysis, or {_SOURCES}"
    )
    parser.add_argument("--version", action="version", version=f"Gaussieve {VERSION}")
    parser.add_argument(
        "--add-to-menu", action="store_true", help="add Gaussieve to the Linux application menu"
    )
    return parser


def _command_parser(command: str) -> argparse.ArgumentParser:
    description, sections = COMMANDS[command]
    parser = _Parser(
        prog=f"gaussieve {command}",
        usage=f"%(prog)s {'RECORD ' * (command == 'apply')}FILE [options]",
        description=description,
        allow_abbrev=False,
    )
    if command == "apply":
        parser.add_argument("record", type=Path, metavar="RECORD", help="the saved analysis")
        parser.add_argument("file", type=Path, metavar="FILE", help="the table whose rows to assign")
    else:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=_SOURCES)
        parser.add_argument(
            "--example", metavar="NAME", help="a built-in table instead, such as three-clusters"
        )
        parser.add_argument("--record", type=Path, metavar="JSON", help="write the analysis record")
        parser.add_argument("--replay", type=Path, metavar="JSON", help="take the settings from a record")
        parser.add_argument("--report", type=Path, metavar="PATH", help="write a report: .html or .pdf")
    if "export" in sections:
        endings = ", ".join([".csv", *EXPORT_FORMATS])
        parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=f"the file to write: {endings}")
    for title, names in sections.items():
        section = parser.add_argument_group(title)
        for name in names:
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

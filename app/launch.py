"""Sends a launch to one of the two front doors: a command, or the window."""

import atexit
import gc
import io
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from app.cli import grammar
from core.support.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A column name that the console cannot show is no failure.
    try:
        if arguments and arguments[0] in grammar.COMMANDS:
            atexit.register(gc.freeze)  # Python's last collection would be a sixth of a small job.
            with _unwinding_when_terminated():
                return grammar.run_command(arguments)
        return _run_window(arguments)
    except InputError as error:
        print(f"gaussieve: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


@contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """By default SIGTERM ends Python at once, which would leave half-written files behind."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _run_window(arguments: list[str]) -> int:
    given = grammar.window_parser().parse_args(arguments)
    if given.add_to_menu:
        from app.cli.desktop_entry import install

        print(f"Wrote {install()}")
        return 0

    from app.window.startup import run_window

    return run_window(given.files)

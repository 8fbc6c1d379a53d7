"""One line of progress in a terminal, which is wiped when the job ends."""

import shutil
import sys
import time
from typing import Self

from core.support.progress import Progress, TimeLeft

_FIRST_WAIT, _INTERVAL = 1.0, 0.2


class Console:
    """A checkpoint. It writes nothing for a quick job, or where standard error is not a terminal."""

    def __init__(self) -> None:
        self._is_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._due = time.monotonic() + _FIRST_WAIT
        self._time_left = TimeLeft()
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._show("")

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        left = self._time_left.estimate(progress.fraction, now)
        if self._is_terminal and now >= self._due:
            self._due = now + _INTERVAL
            share = None if progress.fraction is None else f"{progress.fraction:.0%}"
            self._show("  ".join(str(part) for part in (progress.activity, share, left) if part))

    def _show(self, text: str) -> None:
        text = text[: shutil.get_terminal_size().columns - 1]
        print(f"\r{text:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)

"""How a job reports progress and learns that it was cancelled."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.support.messages import Message


class Preview:
    """A value that a job may hand over before it ends, to be shown meanwhile."""


@dataclass(frozen=True)
class Progress:
    activity: Message
    fraction: float | None = None
    partial: Preview | None = None
    """An unfinished result worth showing, such as the mixture at this iteration."""


Checkpoint = Callable[[Progress], None]
"""Cheap, callable from any thread, and raises `Cancelled`. Call it at least every 0.1 s."""


def unwatched(progress: Progress) -> None:
    """The checkpoint of a job that nobody watches or cancels."""


def portion(checkpoint: Checkpoint, start: float, stop: float) -> Checkpoint:
    """The checkpoint of a step that fills the bar from `start` to `stop`."""

    def report(progress: Progress) -> None:
        checkpoint(replace(progress, fraction=start + (stop - start) * (progress.fraction or 0.0)))

    return report


class TimeLeft:
    """Estimates from how fast the bar has filled since it last started over."""

    _SETTLING_SECONDS = 2.0

    def __init__(self) -> None:
        self._start: tuple[float, float] | None = None
        self._last = 0.0

    def estimate(self, fraction: float | None, now: float) -> Message | None:
        if fraction is None:
            return None
        if self._start is None or fraction < self._last - 0.25:
            self._start = now, fraction
        self._last = fraction
        elapsed, gained = now - self._start[0], fraction - self._start[1]
        if elapsed < self._SETTLING_SECONDS or gained < 0.01:
            return None
        seconds = elapsed * (1 - fraction) / gained
        if seconds < 90:
            return Message("about {count} s left", count=5 * math.ceil(seconds / 5) or 1)
        return Message("about {count} min left", count=round(seconds / 60))

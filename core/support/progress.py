"""How a job reports progress and learns that it was cancelled."""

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

"""Tells a checkpoint how a search is going, often enough to look live and seldom enough to cost nothing."""

import threading
from time import perf_counter

from core.mixture.em import Run
from core.mixture.model import Candidate, SearchSoFar
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

_INTERVAL = 0.025


class Watch:
    def __init__(self, checkpoint: Checkpoint, activity: Message) -> None:
        self.shown: Run | None = None
        self.candidates: tuple[Candidate, ...] = ()
        self._checkpoint = checkpoint
        self._progress = Progress(activity, 0.0)
        self._due = self._picture_due = 0.0
        self._lock = threading.Lock()

    def announce(self, activity: Message, fraction: float) -> None:
        self._progress = Progress(activity, fraction)
        self._due = 0.0
        self.pulse()

    def pulse(self) -> None:
        now = perf_counter()
        if now < self._due:
            return
        with self._lock:
            partial = None
            if self.shown is not None and now >= self._picture_due:
                partial = SearchSoFar(self.shown.family.unpack(self.shown.parameters), self.candidates)
                # A large model is slow to unpack, and may take only a thirtieth of the time.
                self._picture_due = now + 30 * (perf_counter() - now)
            self._checkpoint(Progress(self._progress.activity, self._progress.fraction, partial))
            self._due = now + _INTERVAL

"""Keeps the one-off cost of compiling kernels in the user's sight and out of the timings."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import event

from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

PREPARING = Message("Preparing the calculations for this computer. This happens once…")


class _Announcer(event.Listener):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._owner = threading.current_thread()

    def on_start(self, _: object) -> None:
        # Listeners are global: a compile for another job must not be cancelled along with this job.
        if threading.current_thread() is self._owner:
            self._checkpoint(Progress(PREPARING))

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def announcing_compiles(checkpoint: Checkpoint) -> Iterator[None]:
    with event.install_listener("numba:compile", _Announcer(checkpoint)):
        yield


class _CompilerClock(event.Listener):
    """Wall time during which any thread compiles a kernel or loads it from the cache."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._since = 0.0
        self.depth = 0
        self._lock = threading.Lock()

    def on_start(self, _: object) -> None:
        with self._lock:
            self.depth += 1
            if self.depth == 1:
                self._since = time.perf_counter()

    def on_end(self, _: object) -> None:
        with self._lock:
            if self.depth == 1:
                self.seconds += time.perf_counter() - self._since
            self.depth = max(0, self.depth - 1)


_compiler_clock = _CompilerClock()


@contextmanager
def timing_compiles() -> Iterator[None]:
    """Stops `working_seconds` during compiles. Only one of these may be open at a time."""
    _compiler_clock.depth = 0  # A compile outside any job may have outlasted the last of these.
    with event.install_listener("numba:compiler_lock", _compiler_clock):
        yield


def working_seconds() -> float:
    """A clock that, under `job_conditions`, stands still while kernels are compiled or loaded."""
    return time.perf_counter() - _compiler_clock.seconds

"""The only threading in the window: workers that run one job at a time off the GUI thread."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from core.support import scratch
from core.support.errors import Cancelled, memory_as_input_error
from core.support.progress import Checkpoint, Progress

REPORT_INTERVAL = 0.04
"""Seconds between progress reports of one type; the ones in between are dropped."""


@dataclass(eq=False)
class _Ticket:
    cancelled: bool = False
    last_reports: dict[type, float] = field(default_factory=dict)


def _give_way() -> None:
    """Lets the window paint while every core is busy. Only Linux keeps a niceness for each thread."""
    if sys.platform == "linux":
        os.nice(5)


class Worker(QObject):
    """A new job cancels the last, and whatever still arrives from an old one is dropped."""

    progressed = Signal(object)
    busy_changed = Signal(bool)
    _posted = Signal(object, object)

    def __init__(self, name: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # Python's own thread: a QThread's small stack can crash OpenBLAS on macOS.
        self._thread = ThreadPoolExecutor(1, f"worker-{name}", _give_way)
        self._current: _Ticket | None = None
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def run(
        self,
        job: Callable[[Checkpoint], Any],
        on_result: Callable[[Any], object],
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Both callbacks run on the GUI thread. Without `on_error`, a failure is raised there."""
        if not self._closed:
            ticket = _Ticket()
            self._thread.submit(self._work, ticket, job, on_result, on_error or _raise)
            self._switch_to(ticket)

    def cancel(self) -> None:
        self._switch_to(None)

    def close(self) -> None:
        """Cancel, and wait for the thread to end."""
        self._closed = True
        self.cancel()
        self._thread.shutdown()

    def _switch_to(self, ticket: _Ticket | None) -> None:
        previous, self._current = self._current, ticket
        if previous:
            previous.cancelled = True
        if (previous is None) != (ticket is None):
            self.busy_changed.emit(self.busy)

    def _work(
        self,
        ticket: _Ticket,
        job: Callable[[Checkpoint], Any],
        on_result: Callable[[Any], object],
        on_error: Callable[[BaseException], object],
    ) -> None:
        if ticket.cancelled:
            return
        try:
            with memory_as_input_error(), scratch.bounded():
                outcome = partial(on_result, job(partial(self._checkpoint, ticket)))
        except Cancelled:
            return
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            outcome = partial(on_error, error)
        self._posted.emit(ticket, outcome)

    def _checkpoint(self, ticket: _Ticket, progress: Progress) -> None:
        if ticket.cancelled:
            raise Cancelled
        now, subject = time.monotonic(), type(progress.partial)
        if subject not in ticket.last_reports or now - ticket.last_reports[subject] >= REPORT_INTERVAL:
            ticket.last_reports[subject] = now
            self._posted.emit(ticket, progress)

    def _deliver(self, ticket: _Ticket, item: Progress | Callable[[], object]) -> None:
        if ticket is not self._current:
            return
        if isinstance(item, Progress):
            self.progressed.emit(item)
            return
        try:
            self._current = None
            item()
        finally:
            # The callback may have started the next job, and then the worker never looked idle.
            self.busy_changed.emit(self.busy)


def close_workers(owner: QObject) -> None:
    """Every worker under `owner`, however deep."""
    workers = owner.findChildren(Worker)
    for worker in workers:
        worker.cancel()
    for worker in workers:
        worker.close()


def _raise(error: BaseException) -> None:
    raise error

"""Progress while a table is read, and Cancel during a library call that cannot be interrupted."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

Result = TypeVar("Result")

_READING = Message("Reading the table")


def report(checkpoint: Checkpoint, fraction: float) -> None:
    checkpoint(Progress(_READING, fraction))


def run_cancellably[Result](
    call: Callable[[], Result], checkpoint: Checkpoint, fraction: float = 0.3
) -> Result:
    """Makes the call on a thread of its own, which Cancel leaves to finish unheeded."""
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:  # A panic in a Rust library is no Exception.
            outcome.set_exception(error)

    thread = threading.Thread(target=work, name="reader", daemon=True)
    thread.start()
    while not wait([outcome], 0.05).done:
        report(checkpoint, fraction)
    thread.join()
    return outcome.result()

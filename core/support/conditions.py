"""What holds while a job runs, and is undone when the last job ends."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from threadpoolctl import ThreadpoolController, get_cached_controller

from core.support.compiling import announcing_compiles, timing_compiles
from core.support.progress import Checkpoint, unwatched


@contextmanager
def job_conditions(checkpoint: Checkpoint = unwatched) -> Iterator[None]:
    """BLAS keeps to one thread, compiles are announced, and `working_seconds` leaves them out.

    Jobs may nest, and may overlap on several threads.
    """
    # Threaded BLAS would round differently from machine to machine, and fight our own pool for cores.
    blas = get_cached_controller().select(user_api="blas")
    # Some builds of BLAS have one limit for the process, and others one for each thread.
    with _process.joined(blas), blas.limit(limits=1), announcing_compiles(checkpoint):
        yield


class _ProcessConditions:
    """The part that all threads share: the first job sets it up and the last one undoes it."""

    _keeper: ThreadPoolExecutor
    """Only the thread that set OpenBLAS's limit may lift it, and the first job need not be the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs = 0
        self._undo = ExitStack()

    @contextmanager
    def joined(self, blas: ThreadpoolController) -> Iterator[None]:
        try:
            with self._lock:
                self._jobs += 1
                if self._jobs == 1:
                    self._keeper = ThreadPoolExecutor(1, thread_name_prefix="conditions")
                    self._undo.enter_context(timing_compiles())
                self._keeper.submit(self._limit, blas).result()
            yield
        finally:
            with self._lock:
                self._jobs -= 1
                if not self._jobs:
                    with self._keeper:
                        self._keeper.submit(self._undo.close).result()

    def _limit(self, blas: ThreadpoolController) -> None:
        """Every job asks, because an import since the first may have loaded another BLAS."""
        if any(library.num_threads != 1 for library in blas.lib_controllers):
            self._undo.enter_context(blas.limit(limits=1))


_process = _ProcessConditions()

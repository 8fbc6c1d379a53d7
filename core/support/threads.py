"""The pool that runs kernels. Split work by its size, never by `THREADS`, so that results do not vary."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context

THREADS = max(1, int(os.environ.get("GAUSSIEVE_THREADS") or os.cpu_count() or 1))

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="kernel")
_local = threading.local()


def parallel_map[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Results in the order of `items`. The caller works too, and a nested call runs in place."""
    work = list(items)
    if len(work) < 2 or THREADS == 1 or getattr(_local, "busy", False):
        return [function(item) for item in work]
    pending = list(enumerate(work))[::-1]
    results: dict[int, Result] = {}
    failures: dict[int, BaseException] = {}

    def drain() -> None:
        index = len(work)
        try:
            _local.busy = True
            while not failures:
                try:
                    index, item = pending.pop()
                except IndexError:
                    return
                results[index] = function(item)
        except BaseException as error:  # Ctrl+C too, wherever it strikes.
            failures[index] = error
        finally:
            _local.busy = False

    # The context carries NumPy's allocator and error state.
    helpers = [_pool.submit(copy_context().run, drain) for _ in range(min(THREADS, len(work)) - 1)]
    drain()
    wait([helper for helper in helpers if not helper.cancel()])
    if failures:
        # The earliest item's, so that a message does not depend on which thread was quicker.
        try:
            raise failures[min(failures)]
        finally:
            failures.clear()  # Its traceback holds this frame, and the cycle would keep large arrays alive.
    return [results[index] for index in range(len(work))]

"""A job's conditions hold while it runs, and leave nothing behind."""

import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from numba import njit
from numba.core import event
from threadpoolctl import threadpool_info, threadpool_limits

from core.support.compiling import PREPARING
from core.support.conditions import job_conditions


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def global_state():
    listeners = [listener for kind in event._registered.values() for listener in kind]
    return blas_threads(), listeners, list(warnings.filters), set(threading.enumerate())


@pytest.fixture(autouse=True)
def threaded_blas():
    """Set from a thread that ends, as a living one would keep the sole right to change it."""
    if not (before := blas_threads()):
        pytest.skip("This system's BLAS has no thread limit.")

    def limit(threads):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(threadpool_limits, threads, "blas").result()

    limit(3)
    yield
    limit(max(before))


def test_nested_jobs_that_fail_leave_nothing_behind():
    before = global_state()
    with pytest.raises(KeyboardInterrupt), job_conditions():
        with job_conditions():
            pass
        assert blas_threads() == {1}
        raise KeyboardInterrupt
    assert global_state() == before


def test_the_limit_lasts_until_the_last_of_overlapping_jobs_ends():
    with ThreadPoolExecutor(1) as other:
        first = other.submit(ExitStack).result()
        before = global_state()
        other.submit(first.enter_context, job_conditions()).result()
        with job_conditions():
            other.submit(first.close).result()
            assert blas_threads() == {1}
        assert global_state() == before


def test_the_callers_own_limit_comes_back():
    with threadpool_limits(2, "blas"):
        with job_conditions():
            assert blas_threads() == {1}
        assert blas_threads() == {2}


def test_a_compile_is_announced_to_its_own_job_only():
    reports = []
    with job_conditions(reports.append), ThreadPoolExecutor(1) as other:
        other.submit(njit(lambda: 1)).result()
        assert not reports
        njit(lambda: 2)()
    assert reports[0].activity == PREPARING

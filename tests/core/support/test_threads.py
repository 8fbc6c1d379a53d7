import pytest

from core.support.threads import parallel_map


def test_results_keep_their_order_also_when_nested():
    assert parallel_map(lambda n: sum(parallel_map(abs, range(-n, 0))), range(50)) == [
        n * (n + 1) // 2 for n in range(50)
    ]


def test_a_failure_on_any_thread_reaches_the_caller():
    for failing in range(8):
        with pytest.raises(ZeroDivisionError):
            parallel_map(lambda n, failing=failing: 1 / (n - failing), range(8))

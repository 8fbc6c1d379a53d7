import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core.support import scratch
from core.support.arrays import positions_by_key, stable_order

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")

OPENING = """
import os, resource, signal, numpy as np
from core.support import scratch
from core.support.threads import parallel_map

def anonymous():
    return int(open("/proc/self/status").read().split("RssAnon:")[1].split()[0]) // 1024

with scratch.bounded(2**26):
    table = scratch.empty((2**21,))
"""


def run(code, folder):
    return subprocess.run(
        [sys.executable, "-c", OPENING + code],
        cwd=Path(scratch.__file__).parents[2],
        env={"TMPDIR": str(folder)},
        capture_output=True,
        text=True,
        check=False,
    )


@linux_only
def test_plain_numpy_stays_within_the_budget_on_every_thread(tmp_path):
    code = """
with scratch.bounded(2**26):
    before = anonymous()
    arrays = parallel_map(lambda step: np.arange(5_000_000) * step + np.zeros(5_000_000, int), range(4))
    grown = np.fromiter(iter(range(1_500_000)), int)
    print(anonymous() - before, *(each.sum() for each in (*arrays, grown)))
    try:
        arrays[0] * 2 + np.ones(3)
    except ValueError:
        print("refused")
before = anonymous()
outside = np.ones(5_000_000)
print(anonymous() - before)
"""
    inside, *sums, refused, outside = run(code, tmp_path).stdout.split()
    assert int(inside) < 32 < int(outside)
    assert list(map(int, sums)) == [step * sum(range(5_000_000)) for step in range(4)] + [
        sum(range(1_500_000))
    ]
    assert refused == "refused"


@linux_only
def test_a_crash_leaves_no_file(tmp_path):
    code = """
print(os.environ["TMPDIR"] in open("/proc/self/maps").read(), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    crashed = run(code, tmp_path)
    assert (crashed.returncode, crashed.stdout.strip()) == (-signal.SIGKILL, "True")
    assert list(tmp_path.iterdir()) == []


@linux_only
def test_a_full_disk_is_named_from_inside_numpy(tmp_path):
    code = """
resource.setrlimit(resource.RLIMIT_FSIZE, (2**25, 2**25))
with scratch.bounded(2**26):
    np.ones(2**23)
"""
    last = run(code, tmp_path).stderr.splitlines()[-1]
    assert "InputError: The disk is full" in last
    assert str(tmp_path) in last


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64, np.float64, bool])
@pytest.mark.parametrize("scale", [1, 2**40])
def test_stable_order_is_numpys(dtype, scale):
    keys = (np.random.default_rng(0).integers(-9, 9, 5000) * scale).astype(dtype)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


@pytest.mark.parametrize("size", [0, 7, 2 * scratch.CHUNK_ROWS + 5])
def test_each_key_gets_its_own_positions_across_chunks(size):
    keys = np.random.default_rng(0).choice(np.array([0, 2, 3], np.int16), size)
    found = positions_by_key(keys, 5)
    assert len(found) == 5
    assert all(np.array_equal(each, np.flatnonzero(keys == key)) for key, each in enumerate(found))

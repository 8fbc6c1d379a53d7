"""The wheel, unpacked beside this environment's libraries. tests/smoke installs it for real."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
NOTEBOOK = """
import json, sys, warnings
sys.modules["pandas"] = None  # As if it were not installed.
import gaussieve
on_import = set(sys.modules)

import numba, numpy as np, polars as pl, sklearn.ensemble, threadpoolctl
from numba.core import event

def global_state():
    listeners = [listener for kind in event._registered.values() for listener in kind]
    return sys.path[:], warnings.filters[:], threadpoolctl.threadpool_info(), listeners

before = global_state()
X = np.random.default_rng(0).normal(size=(90, 2))
sieve = gaussieve.GaussianSieve(method="random")
kept = [len(sieve.fit_resample(given)[0]) for given in (X, pl.DataFrame(X))]
assert global_state() == before
print(json.dumps([kept, sorted(on_import), sorted(sys.modules)]))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def run_python(site, *arguments, **variables):
    environment = {**os.environ, "PYTHONPATH": str(site), **variables}
    result = subprocess.run(
        [sys.executable, "-P", *arguments], env=environment, cwd=site, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_it_holds_one_typed_package_that_imports_nothing_by_a_short_name(site):
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["gaussieve"]
    for name in ("py.typed", "resources/icon.svg", "resources/translations/gaussieve_zh_CN.qm"):
        assert (site / "gaussieve" / name).exists()
    short = re.compile(r"^\s*(lazy )?(from|import) (core|app)\b", re.MULTILINE)
    assert not [path for path in site.rglob("*.py") if short.search(path.read_text(encoding="utf-8"))]


def test_a_notebook_needs_no_qt_or_pandas_and_finds_its_state_unchanged(site):
    kept, on_import, in_the_end = json.loads(run_python(site, "-c", NOTEBOOK))
    assert kept == [30, 30]
    assert not {"numba", "polars", "sklearn"} & set(on_import)
    assert not {"app", "core", "PySide6", "gaussieve.app"} & set(in_the_end)


@pytest.mark.skipif(sys.platform != "linux", reason="The menu entry is for Linux.")
def test_its_menu_entry_starts_the_installed_program(site, tmp_path):
    run_python(site, "-m", "gaussieve", "--add-to-menu", XDG_DATA_HOME=str(tmp_path))
    entry = (tmp_path / "applications" / "gaussieve.desktop").read_text(encoding="utf-8")
    assert f'Exec="{sys.executable}" "-P" "-m" "gaussieve" %f' in entry

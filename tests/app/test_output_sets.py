"""A command's files are all written, or all left as they were."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from app.cli import batch
from app.launch import main
from core.support.errors import InputError

COMMAND = ["sample", "plants.csv", "-o", "out.csv", "--holdout", "20%"]


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture(autouse=True)
def earlier_export(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "plants.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(COMMAND) == 0


@pytest.mark.parametrize("locked", ["out.csv", "out-test.csv", "run.json"])
def test_a_locked_file_leaves_the_whole_set_as_it_was(locked, monkeypatch, capsys):
    def replace(source, target, real=Path.replace):
        if locked in (source.name, target.name):
            raise PermissionError
        return real(source, target)

    before = contents()
    monkeypatch.setattr(Path, "replace", replace)
    assert main([*COMMAND, "--seed", "1", "--record", "run.json"]) == 2
    assert f"“{locked}” was not written" in capsys.readouterr().err
    assert contents() == before


def test_a_failed_report_leaves_no_new_table(monkeypatch):
    def fail(*_):
        raise InputError("No room.")

    before = contents()
    monkeypatch.setattr(batch, "write_report_without_window", fail)
    assert main(["sample", "plants.csv", "-o", "new.csv", "--report", "report.html"]) == 2
    assert contents() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_being_terminated_leaves_no_partial_file(monkeypatch):
    before = contents()
    monkeypatch.setattr(batch, "write_record", lambda *_: os.kill(os.getpid(), signal.SIGTERM))
    with pytest.raises(SystemExit, match="143"):
        main([*COMMAND, "--seed", "1", "--record", "run.json"])
    assert contents() == before

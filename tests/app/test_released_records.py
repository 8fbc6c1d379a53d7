"""Records that release 0.1.0 wrote, beside the files that it exported. These fixtures never change."""

from pathlib import Path

import pytest

from app.launch import main

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"


def exported(folder, stem):
    return {path.name: path.read_bytes() for path in folder.glob(f"{stem}-out*.csv")}


@pytest.mark.parametrize("stem", ["loans", "visits", "genes"])
def test_a_format_1_record_gives_back_its_export_and_its_test_file(stem, tmp_path):
    again, twice = tmp_path / "again", tmp_path / "twice"
    record = RELEASED / f"{stem}.json"
    for folder in (again, twice):
        folder.mkdir()
        saved = folder / "saved.json"
        options = ["-o", str(folder / f"{stem}-out.csv"), "--record", str(saved)]
        assert main(["sample", "--replay", str(record), *options]) == 0
        assert exported(folder, stem) == exported(RELEASED, stem) != {}
        record = saved

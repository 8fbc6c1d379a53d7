"""Tables on the disk and in pieces give what tables in memory give. Thresholds are lowered for speed."""

import errno
import gc
import gzip
import os
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from core.analysis import row_order
from core.analysis.outcomes import row_outcomes
from core.analysis.pipeline import Pipeline
from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import scratch
from core.support.errors import Cancelled, InputError
from core.tables import several
from core.tables.inference import long_columns
from core.tables.readers import loading, parquet
from core.tables.reading import read_table
from core.tables.text import store
from core.tables.writers import parquet as parquet_writer
from core.tables.writers.excerpt import Excerpt

ROWS = 6000
FULL = Path("/dev/full")
needs_a_full_device = pytest.mark.skipif(not FULL.exists(), reason="Needs a device that is always full.")


@contextmanager
def as_if_large():
    with pytest.MonkeyPatch.context() as patch:
        for module, values in {
            scratch: {"LARGE": 2**12, "_SMALL": 2**10, "_TABLE_SHARE": 0, "_ARRAY_SHARE": 0},
            long_columns: {"LONG": 1000, "_SAMPLED": 500},
            loading: {"_CHUNK": 2**16},
            store: {"_block_bytes": lambda width: 2**15},
            parquet: {"PIECE_ROWS": 700},
            parquet_writer: {"_PART_CELLS": 1},
            several: {"_SLOW_TO_READ": 0},
        }.items():
            for name, value in values.items():
                patch.setattr(module, name, value)
        scratch._handler.cache_clear()
        yield
    scratch._handler.cache_clear()


def changed(cells, **at):
    for row, cell in at.items():
        cells[int(row[1:])] = cell
    return cells


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(3)
    sizes = random.normal(50, 9, ROWS).round(2)
    days = [date(2001, 1, 1) + timedelta(int(day)) for day in random.integers(4000, size=ROWS)]
    return pl.DataFrame(
        {
            "x": sizes + 40 * random.integers(2, size=ROWS),
            "count": random.integers(100, size=ROWS),
            "slip": changed(list(map(str, sizes[::-1])), r4001="oops", r5003="", r5990="=1+1"),
            "late price": [f"{size}" if row < 3000 else f"${size}" for row, size in enumerate(sizes * 3 % 7)],
            "mass": [f"{size} kg" if row < 5000 else "5 kg" for row, size in enumerate(np.roll(sizes, 1))],
            # Only the early rows show that the month comes first.
            "day": [f"{day:%m/%d/%Y}" if row < 2000 else "02/03/2004" for row, day in enumerate(days)],
            "colour": changed(["red", "green"] * (ROWS // 2), r3001=" RED", r4444="NA", r5555="蓝"),
            "name": [f"person {number}" for number in random.permutation(ROWS)],
            "class": ["rare" if row % 20 == 7 else "common" for row in range(ROWS)],
        }
    )


def saved(frame, path):
    if path.suffix == ".parquet":
        frame.write_parquet(path, row_group_size=1100)
    else:
        text = frame.write_csv().encode("gbk" if "gbk" in path.name else "utf-8")
        path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


def described(table):
    return [
        {
            name: np.asarray(value).tobytes() if isinstance(value, np.ndarray) else value
            for name, value in vars(each).items()
        }
        for each in table.columns
    ], table.cells(np.array([5999, 0, 701, 700, 0])).rows()


@pytest.mark.parametrize("name", ["in.csv", "in.csv.gz", "gbk.csv", "in.parquet"])
def test_a_table_on_the_disk_is_the_table_in_memory(tmp_path, frame, name, export):
    path = saved(frame, tmp_path / name)
    whole, rows = read_table(path), np.arange(0, ROWS, 7)
    expected = export(whole, rows=rows).read_bytes()
    with as_if_large():
        table = read_table(path)
        assert scratch.is_spilling()
        path.write_bytes(b"")
        assert described(table) == described(whole)
        assert list(map(str, table.notes)) == list(map(str, whole.notes))
        assert export(table, rows=rows).read_bytes() == expected
    assert table.column("day").numbers[-1] == (date(2004, 2, 3) - date(1970, 1, 1)).days
    assert [table.column(name).kind for name in ("late price", "mass")] == [Kind.NUMBER] * 2
    del table
    gc.collect()
    assert not scratch.is_spilling()


def test_the_rows_chosen_do_not_depend_on_the_memory(tmp_path, frame):
    path, settings = saved(frame, tmp_path / "in.csv"), Settings(components="2", holdout=0.2)
    expected = Pipeline(path).analyse(settings)
    with as_if_large():
        analysis = Pipeline(path).analyse(settings)
    assert np._core.multiarray.get_handler_name(analysis.groups[0].fitted.group.matrix) == "gaussieve"
    assert analysis.kept_rows.tolist() == expected.kept_rows.tolist()


@pytest.mark.parametrize("chunk", [2**20, 800])
def test_rows_are_ordered_by_text(tmp_path, frame, monkeypatch, chunk):
    monkeypatch.setattr(row_order, "CHUNK_ROWS", chunk)
    names = changed(frame["name"].to_list(), r5="", r9="Zoe", r11="adam", r12="zoe")
    path = saved(frame.select("x", "count", name=pl.Series(names)), tmp_path / "in.csv")
    analysis = Pipeline(path).analyse(Settings(components="1", method="random"))
    query = row_order.RowQuery(sort_column=len(row_order.OUTCOME_COLUMNS) + 2)
    order = row_order.ordered_rows(analysis.prepared.table, row_outcomes(analysis), query)
    assert order.tolist() == sorted(range(ROWS), key=lambda row: (not names[row], names[row].lower()))


@pytest.mark.parametrize("name", ["in.csv", "in.parquet"])
def test_cancel_is_heard_all_through_reading(tmp_path, frame, name):
    path, calls = saved(frame, tmp_path / name), []
    with as_if_large():
        read_table(path, checkpoint=calls.append)
        for share in (0.05, 0.3, 0.6):
            left = iter(range(int(share * len(calls))))

            def cancel(progress, left=left):
                if next(left, None) is None:
                    raise Cancelled

            with pytest.raises(Cancelled):
                read_table(path, checkpoint=cancel)


@pytest.mark.parametrize("name", ["in.csv", "in.parquet"])
def test_a_source_that_changes_is_refused(tmp_path, frame, name):
    path = saved(frame, tmp_path / name)
    with as_if_large(), pytest.raises(InputError, match="changed while it was being read"):
        read_table(path, checkpoint=lambda progress: os.truncate(path, 100))


@needs_a_full_device
@pytest.mark.parametrize("name", ["in.csv.gz", "in.parquet"])
def test_a_full_disk_is_not_taken_for_damage(tmp_path, frame, monkeypatch, name):
    path = saved(frame, tmp_path / name)
    gc.collect()  # While an earlier table is on the disk, space is claimed in a way that a device refuses.
    monkeypatch.setattr(scratch, "temporary_file", lambda: FULL.open("r+b", buffering=0))
    monkeypatch.setattr(loading, "read_bytes", lambda path, checkpoint: path.read_bytes())
    with as_if_large(), pytest.raises(InputError, match="The disk is full"):
        read_table(path)


def test_a_missing_temporary_folder_is_not_taken_for_damage(tmp_path, frame, monkeypatch):
    path = saved(frame, tmp_path / "in.csv")
    monkeypatch.setattr(scratch, "folder", lambda: str(tmp_path / "gone"))
    with as_if_large(), pytest.raises(InputError, match=r"cannot be made in .*gone"):
        read_table(path)


def test_parquet_is_written_in_parts_with_one_type_to_a_column(read, tmp_path):
    rows = [[str(row), str(row), str(row)] for row in range(3000)]
    rows[2500][1:] = "0.5", "0.12345678901234567890123"
    table = read("whole,mixed,long\n" + "".join(",".join(row) + "\n" for row in rows))
    with as_if_large():
        excerpt = Excerpt(table, np.arange(3000), {"n": np.arange(3000)}, lambda progress: None)
        parquet_writer.write_parquet(excerpt, tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").rows() == [
        (int(whole), float(mixed), long, int(whole)) for whole, mixed, long in rows
    ]


@needs_a_full_device
def test_writing_parquet_passes_on_cancel_and_a_full_disk(tmp_path, frame):
    def cancel_late(progress):
        if progress.fraction > 0.85:
            raise Cancelled

    table, rows = read_table(saved(frame, tmp_path / "in.csv")), np.arange(ROWS)
    with as_if_large():
        with pytest.raises(Cancelled):
            parquet_writer.write_parquet(Excerpt(table, rows, {}, cancel_late), tmp_path / "out")
        (tmp_path / "full").symlink_to(FULL)
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            parquet_writer.write_parquet(Excerpt(table, rows, {}, lambda _: None), tmp_path / "full")


@pytest.mark.parametrize("ending", [".csv", ".csv.gz", ".parquet"])
def test_a_folder_is_the_table_that_its_files_were_cut_from(tmp_path, frame, ending, export):
    whole = read_table(saved(frame, tmp_path / f"whole{ending}"))
    (folder := tmp_path / "parts").mkdir()
    for number, part in ((2, frame[:900]), (10, frame[900:900]), (11, frame[900:])):
        saved(part, folder / f"part{number}{ending}")
    (folder / "_SUCCESS").touch()
    (folder / "README.md").write_text("Notes")
    table = several.read_files(folder)
    assert described(table) == described(whole)
    assert export(table).read_bytes() == export(whole, "expected.csv").read_bytes()
    assert len(table.source.paths) == 3
    assert any("README.md" in str(note) for note in table.notes)
    saved(frame[901:], folder / f"part11{ending}")
    assert several.read_files(folder).source.sha256 != table.source.sha256


def test_files_join_whatever_their_marks_titles_and_last_lines(tmp_path):
    contents = [b"\xef\xbb\xbfa,b\r\n1,2\r\n3,4", b"March\na,b\n5,6\n7,8\n", b"\xef\xbb\xbfa,b\n9,10\n"]
    paths = [tmp_path / f"{9 - at}.csv" for at in range(3)]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    assert several.read_files(paths).column("b").numbers.tolist() == [2, 4, 6, 8, 10]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("a,c\n5,6\n", "only one of them has “c”, “b”"),
        ("b,a\n5,6\n", "different orders"),
        ("a;b\n5;6\n", "another separator"),
        ("\0\1\2\3\4\5" * 9, "In “2.csv”"),
    ],
)
def test_files_that_differ_are_refused(tmp_path, second, cause):
    (tmp_path / "1.csv").write_text("a,b\n1,2\n3,4\n")
    (tmp_path / "2.csv").write_text(second)
    with pytest.raises(InputError, match=cause):
        several.read_files(tmp_path)


def test_only_a_large_table_has_a_first_part_and_it_says_so(tmp_path, frame, monkeypatch):
    path = saved(frame, tmp_path / "in.csv")
    assert several.first_part(path, Settings()) is None
    monkeypatch.setattr(loading, "HEAD_BYTES", 2**16)
    with as_if_large():
        part = several.first_part(path, Settings())
    assert 0 < part.row_count < ROWS
    assert part.column("x").numbers.tolist() == frame["x"][: part.row_count].to_list()
    assert f"only the first {part.row_count:,} rows" in str(part.notes[0])

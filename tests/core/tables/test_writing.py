import csv
import errno
import gzip
import os

import numpy as np
import openpyxl
import polars as pl
import pytest
from scipy.io import loadmat, savemat

from core.support.errors import Cancelled, InputError
from core.tables.reading import read_pasted, read_table
from core.tables.writers import excel as write_excel
from core.tables.writing import Output, check_format, suggested_suffix, write_tables

DELICATE = "code,price,id,ok,land\n007,1.10,9007199254740993,true,NA\n120,2.5,9007199254740995,false,DE\n"
SOURCES = {
    "plain": DELICATE.encode(),
    "quoted": b'"a","b"\r\n"1","x ""y""\nz"\r\n"2",""\r\n',
    "marked, no last line end": b"\xef\xbb\xbfa,a, b \n1, 2 ,3",
    "german": "Größe;Art\r\n1.234,5;süß\r\n0,5;herb\r\n".encode("cp1252"),
    "gbk": "年龄,类别\n1,正常\n2,异常\n".encode("gbk"),
    "utf-16": "a\t类别\r\n1\t正常\r\n".encode("utf-16"),
    "aligned, no header": b"AAT   0.49  cp\nACEA  0.07  im\n",
    "hinted": b"sep=;\na;b\n1;2\n",
    "trailing separators": b"a,b,\n1,2,\n3,4,\n",
    "old mac": b"a,b\r1,2\r3,4\r",
}


@pytest.mark.parametrize("source", SOURCES)
def test_all_rows_come_back_byte_for_byte(read, export, source):
    assert export(read(SOURCES[source])).read_bytes() == SOURCES[source]


@pytest.mark.parametrize("source", SOURCES)
def test_added_columns_follow_the_cells_in_the_same_dialect(read, export, source):
    table = read(SOURCES[source])
    added = {"weight": np.array([1.5]), "kept": np.array([True]), "band": np.ma.masked_all(1, int)}
    again = read_table(export(table, rows=[0], added=added))
    assert again.detected == table.detected
    assert again.cells(np.array([0])).row(0)[:-3] == table.cells(np.array([0])).row(0)
    np.testing.assert_array_equal([column.numbers[0] for column in again.columns[-3:]], [1.5, 1, np.nan])


def test_the_export_outlives_its_source(read, export):
    table = read(DELICATE)
    table.source.path.unlink()
    assert export(table, rows=[1]).read_text().splitlines() == DELICATE.splitlines()[::2]


def test_standard_csv(read, export):
    assert export(read(SOURCES["german"]), standard=True).read_bytes() == (
        "Größe,Art\n1234.5,süß\n0.5,herb\n".encode("utf-8-sig")
    )
    assert export(read("1 2\n3 4\n"), standard=True).read_bytes() == b"Column 1,Column 2\n1,2\n3,4\n"
    assert export(read_pasted("a\tb\n1\tx,y\n2\t\n")).read_bytes() == b'a,b\n1,"x,y"\n2,\n'


def test_tabs_and_gzip_follow_the_ending(read, export):
    assert gzip.decompress(export(read("a,b\n1,2\n"), "out.tsv.gz").read_bytes()) == b"a\tb\n1\t2\n"
    assert suggested_suffix(read(gzip.compress(b"a b\n1 2\n"), "in.data.gz")) == ".data.gz"
    with pytest.raises(InputError, match="does not end in a format"):
        check_format(read("a\n1\n").source.path.with_suffix(".xls"))


@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz", "out.xlsx", "out.parquet", "out.mat"])
def test_no_rows_still_make_a_file(read, export, name):
    assert export(read(DELICATE), name, rows=[], added={"weight": np.empty(0)}).stat().st_size


FORMULAS = ["=1+1", "@SUM(A1)", "-cmd|' /C calc'!A0", "+A1", " =2", "-1+1"]
HARMLESS = ["+", "-", "++", "-1.5", "+1e-3", "-5%", "+44 (0)20 7946-0958", "+8613800138000", "a=b", "-inf"]


@pytest.mark.parametrize("standard", [False, True])
def test_formulas_stay_text_and_are_counted(read, export, standard):
    table = read("n,=head\n" + "".join(f"{n},{cell}\n" for n, cell in enumerate(FORMULAS + HARMLESS)))
    with export(table, standard=standard).open() as file:
        cells = [row[1] for row in csv.reader(file)]
    assert cells == ["'=head", *("'" + cell for cell in FORMULAS), *HARMLESS]
    assert str(export.written.notes[0]).startswith(f"{len(FORMULAS) + 1} cells that")


def test_a_formula_among_numbers_is_caught(read, export):
    assert export(read("a,b\n" + "-1,2\n" * 3000 + "=A1,2\n")).read_text().endswith("-1,2\n'=A1,2\n")


def test_excel_cells_keep_their_text(read, export):
    table = read(DELICATE + '300,0.30000000000000004,1,"=1+1","<北京> & _x0041_\x01"\n')
    rows = list(openpyxl.load_workbook(export(table, "out.xlsx")).active.iter_rows(min_row=2))
    assert [cell.value for cell in rows[0]] == ["007", 1.1, "9007199254740993", "true", "NA"]
    assert rows[0][1].number_format == "0.00"
    assert (rows[2][1].value, rows[2][3].value, rows[2][3].data_type) == (0.1 + 0.2, "=1+1", "s")
    assert str(export.written.notes[0]).startswith("1 cell that")
    assert read_table(export.written.paths[0]).cells(np.array([2]))["land"][0] == "<北京> & _x0041_\x01"


def test_too_many_rows_for_excel(read, export):
    with pytest.raises(InputError, match="Excel holds at most"):
        export(read(DELICATE), "out.xlsx", rows=np.zeros(write_excel.MOST_ROWS + 1))


def test_parquet_types_only_what_loses_nothing(read, export):
    table = read("code,n,x,late\n" + "007,1,1.5,10\n" * 3000 + "120,NA,2,0042\n")
    frame = pl.read_parquet(export(table, "out.parquet", rows=[0, 3000]))
    assert frame.rows() == [("007", 1, 1.5, "10"), ("120", None, 2.0, "0042")]


def test_mat_from_text(read, export):
    table = read("a,名称,b,class\n" + "1,甲,2.5,no\n3,乙,4.5,yes\n" * 2)
    path = export(table, "out.mat", rows=[0, 1], added={"weight": np.array([3.0, 1.0])})
    saved = loadmat(path, simplify_cells=True)
    assert saved["X"].tolist() == [[1, 2.5], [3, 4.5]]
    assert (list(saved["y"]), list(saved["weight"])) == (["no", "yes"], [3, 1])
    assert read_table(path).cells(np.array([1])).to_dicts() == [
        {"a": 3, "名称": "乙", "b": 4.5, "class": "yes", "weight": 1}
    ]


def test_mat_gives_its_variables_back(tmp_path, export):
    data, labels = (
        np.random.default_rng(0).random((9, 3), np.float32),
        np.arange(9, dtype=np.int8)[:, None] % 2,
    )
    savemat(tmp_path / "in.mat", {"data": data, "labels": labels})
    saved = loadmat(export(read_table(tmp_path / "in.mat"), "out.mat", rows=[1, 4]))
    np.testing.assert_array_equal(saved["data"], data[[1, 4]], strict=True)
    np.testing.assert_array_equal(saved["labels"], labels[[1, 4]], strict=True)


def test_added_columns_never_overwrite(read, export):
    path = export(read("Weight,weight_2\n1,2\n"), added={"weight": np.array([3])})
    assert path.read_text() == "Weight,weight_2,weight_3\n1,2,3\n"
    assert "weight_3" in str(export.written.notes[0])


def test_the_source_is_safe_under_any_name(tmp_path, read, export):
    table = read(DELICATE)
    (tmp_path / "sub").mkdir()
    (tmp_path / "soft.csv").symlink_to(table.source.path)
    (tmp_path / "hard.csv").hardlink_to(table.source.path)
    for name in ("in.csv", "sub/../in.csv", "soft.csv", "hard.csv"):
        with pytest.raises(InputError, match="source file"):
            export(table, name, rows=[0])
    assert table.source.path.read_text() == DELICATE


def test_folders_that_cannot_take_the_file(tmp_path, read, export, monkeypatch):
    (tmp_path / "folder.csv").mkdir()
    for name, cause in (("folder.csv", "is a folder"), ("absent/out.csv", "does not exist")):
        with pytest.raises(InputError, match=cause):
            export(read(DELICATE), name)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="read-only"):
        export(read(DELICATE))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".mat"])
@pytest.mark.parametrize("mishap", ["cancel", "full disk"])
def test_a_mishap_in_the_second_file_leaves_both_earlier_files(tmp_path, read, monkeypatch, suffix, mishap):
    table, paths = read(DELICATE), [tmp_path / f"{name}{suffix}" for name in "ab"]
    for path in paths:
        path.write_text("earlier")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def checkpoint(progress):
        if len(list(tmp_path.glob(".partial*"))) == 2:
            if mishap == "cancel":
                raise Cancelled
            monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(Cancelled) if mishap == "cancel" else pytest.raises(InputError, match="disk is full"):
        write_tables(table, [Output(path, np.arange(2)) for path in paths], checkpoint=checkpoint)
    assert [path.read_text() for path in paths] == ["earlier"] * 2
    assert len(list(tmp_path.iterdir())) == 3

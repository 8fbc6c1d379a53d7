import datetime
import decimal

import numpy as np
import openpyxl
import polars as pl
import pytest
import xlwt
from scipy import sparse
from scipy.io import savemat

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support.errors import ImportChoiceError, InputError
from core.tables.inference.labels import guess_label
from core.tables.reading import import_choices, preview_table, read_table

X = np.random.default_rng(0).normal(size=(20, 3))
Y = np.arange(20) % 2


def matrix(table, names):
    return np.column_stack([table.column(name).numbers for name in names])


def test_arff(read):
    table = read(
        "% A comment\n@RELATION r\n@attribute 'the size' REAL\n@attribute note string\n"
        "@attribute grade {1,2}\n\n@DATA\n1.5,'it\\'s, here',1\n% Another\n?,\"b\",2\n3,?,1\n4,c,2\n",
        "any.txt",
    )
    assert table.names == ["the size", "note", "grade"]
    assert table.cells(np.arange(2)).rows() == [("1.5", "it's, here", "1"), ("?", "b", "2")]
    assert [column.missing for column in table.columns] == [1, 1, 0]
    assert (table.column("grade").kind, guess_label(table).best) == (Kind.CATEGORY, "grade")


def test_sparse_arff(read):
    table = read("@relation r\n@attribute a real\n@attribute c {no,yes}\n@data\n{0 2.5}\n{1 yes}\n{}\n")
    assert table.cells(np.arange(3)).rows() == [("2.5", "no"), ("0", "yes"), ("0", "no")]


def test_keel_declares_its_output(read):
    table = read(
        "@relation r\r\n@attribute kind{p, n}  \r\n@attribute a real [0.0, 9.0]\r\n"
        "@attribute class {u, v}\r\n@inputs a, class\r\n@outputs kind\r\n@data\r\n"
        + "p, 1.5, u\r\nn, <null>, v\r\n"
        * 3,
        "in.dat",
    )
    assert (guess_label(table).best, table.column("a").missing) == ("kind", 3)
    assert table.cells(np.array([0])).row(0) == ("p", "1.5", "u")


def save_workbook(path, sheets):
    if path.suffix == ".xls":
        book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    sheet.write(line, column, cell, *[day] * isinstance(cell, datetime.date))
    else:
        book = openpyxl.Workbook(write_only=True)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("suffix", [".xlsx", ".xls"])
def test_a_workbook_as_people_keep_it(tmp_path, suffix):
    day = datetime.date(2024, 1, 31)
    body = [[None, n + 0.123456789012, "007", n % 2 == 0, day, n] for n in range(300)]
    body[4][1], body[5][1] = "#N/A", "oops"
    table_rows = [[], ["Report"], [], [None, "size", "code", "ok", "day", 2024], *body[:9], [], *body[9:]]
    path = save_workbook(tmp_path / f"in{suffix}", {"Notes": [["About"]], "数据": table_rows, "Empty": []})
    table = read_table(path)
    assert table.names == ["size", "code", "ok", "day", "2024"]
    assert (table.row_count, table.column("size").missing) == (300, 2)
    assert table.column("size").numbers[7] == 7.123456789012
    assert table.cells(np.array([4])).row(0) == ("#N/A", "007", True, day, 4)
    assert table.detected == {"sheet": "数据", "header": True, "skip_rows": 3, "decimal": "."}
    assert read_table(path, Settings(**table.detected)).names == table.names
    assert {"sheet": "Notes"} in [note.remedy.changes for note in table.notes]
    assert import_choices(path).sheets == ("Notes", "数据", "Empty")
    assert preview_table(path).row_count == 200
    for sheet in ("Empty", "Absent"):
        with pytest.raises(ImportChoiceError, match=sheet):
            read_table(path, Settings(sheet=sheet))


def test_the_preview_of_a_long_sheet(tmp_path):
    path = save_workbook(tmp_path / "in.xlsx", {"a": [["x", "y"], *([n, n / 2] for n in range(5000))]})
    assert preview_table(path).column("y").numbers.tolist() == [n / 2 for n in range(200)]


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        ({"y": Y, "X": X, "k": 3, "title": "run"}, {}),
        ({"X": X, "y": Y[:, None]}, {"do_compression": True}),
        ({"X": X.T, "y": Y}, {}),
        ({"X": sparse.csc_matrix(X), "y": Y == 1}, {}),
        ({"X": X, "y": np.array(["no", "yes"], object)[Y]}, {}),
        ({"X": X, "y": np.array(["no ", "yes"])[Y]}, {}),
        ({"X": X, "y": Y}, {"format": "4"}),
    ],
)
def test_matlab_x_and_y_pair_up(tmp_path, variables, options):
    savemat(tmp_path / "in.mat", variables, **options)
    table = read_table(tmp_path / "in.mat")
    label = table.column("y")
    assert (table.names, guess_label(table).best) == (["X1", "X2", "X3", "y"], "y")
    np.testing.assert_array_equal(matrix(table, table.names[:3]), X)
    np.testing.assert_array_equal(label.numbers if label.codes is None else label.codes, Y)


def test_matlab_variables_can_be_chosen(tmp_path):
    path = tmp_path / "in.mat"
    savemat(path, {"train": {"data": X, "label": Y}, "test": X[:5], "wave": X * 1j})
    assert import_choices(path).variables == ("train.data", "train.label", "test")
    assert guess_label(read_table(path)).best == "train.label"
    assert read_table(path, Settings(variables=("test",))).row_count == 5
    for names, cause in (
        (("test", "train.label"), "same number of rows"),
        (("z",), "no matrix"),
        (("wave",), "complex"),
    ):
        with pytest.raises(ImportChoiceError, match=cause):
            read_table(path, Settings(variables=names))


def test_matlab_7_3(tmp_path):
    h5py = pytest.importorskip("h5py")
    path = tmp_path / "in.mat"
    with h5py.File(path, "w", userblock_size=512) as file:

        def store(name, values, kind):
            file.create_dataset(name, data=values).attrs["MATLAB_class"] = np.bytes_(kind)
            return file[name].ref

        words = [
            store(f"#refs#/{word}", np.array([[ord(c)] for c in word], "u2"), "char")
            for word in ("否", "yes")
        ]
        store("X", X.T, "double")
        store("y", np.array([[words[code] for code in Y]], h5py.ref_dtype), "cell")
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file")
    table = read_table(path)
    np.testing.assert_array_equal(matrix(table, ["X1", "X2", "X3"]), X)
    assert table.column("y").levels == ("否", "yes")


def test_numpy(tmp_path):
    np.save(tmp_path / "plain.npy", X.astype(">f8"))
    np.save(tmp_path / "fields.npy", np.rec.fromarrays([X[:, 0], Y.astype("U1")], names="size,label"))
    np.savez(tmp_path / "both.npz", X=X, y=Y)
    np.testing.assert_array_equal(matrix(read_table(tmp_path / "plain.npy"), ["X1", "X2", "X3"]), X)
    assert read_table(tmp_path / "fields.npy").names == ["size", "label"]
    assert guess_label(read_table(tmp_path / "both.npz")).best == "y"


def test_pickles_are_never_loaded(tmp_path):
    np.save(tmp_path / "in.npy", np.array([{}, {}], object), allow_pickle=True)
    with pytest.raises(InputError, match="pickled"):
        read_table(tmp_path / "in.npy")


def test_parquet_keeps_its_types_through_every_export(tmp_path, export):
    frame = pl.DataFrame(
        {
            "id": [9007199254740993, 9007199254740995],
            "^x.*$": [0.1 + 0.2, None],
            "*": pl.Series([0.1, 2], dtype=pl.Float32),
            "money": [decimal.Decimal("1.10"), decimal.Decimal("2.00")],
            "at": pl.Series([datetime.datetime(2024, 1, 31, 6)] * 2).dt.replace_time_zone("Asia/Shanghai"),
            "took": [datetime.timedelta(hours=1), None],
            "clock": [datetime.time(6), None],
            "tags": [[1, 2], []],
            "raw": [b"\xff", b""],
            "kind": pl.Series(["a", "=1+1"], dtype=pl.Categorical),
            "none": [None, None],
        }
    )
    frame.write_parquet(tmp_path / "in.parquet")
    table = read_table(tmp_path / "in.parquet")
    assert pl.read_parquet(export(table, "out.parquet")).equals(frame)
    assert (
        export(table).read_text().splitlines()[1].startswith("9007199254740993,0.30000000000000004,0.1,1.10,")
    )
    for name in ("out.xlsx", "out.mat"):
        again = read_table(export(table, name))
        assert [column.heading for column in again.columns] == frame.columns
        assert [str(cell) for cell in again.cells(np.array([0])).row(0)[:2]] == [
            "9007199254740993",
            "0.30000000000000004",
        ]

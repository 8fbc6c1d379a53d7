"""SPSS, Stata, SAS, R, LIBSVM, sparse arrays, Feather, zip archives, and Parquet's odd types."""

import bz2
import datetime as dt
import io
import pickle
import zipfile
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import rdata
from scipy import sparse
from sklearn.datasets import load_svmlight_file

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.tables.inference.labels import guess_label
from core.tables.reading import import_choices, preview_table, read_table
from core.tables.writing import export_formats

X = np.random.default_rng(0).normal(size=(20, 3))
CSV = "a,class\n" + "".join(f"{n}.50,{'xy'[n % 2]}\n" for n in range(20))


def test_spss_labels_and_missing_values_come_back(tmp_path, export):
    frame = pl.DataFrame(
        {
            "income": [10.5, -999, 30.25, 7.0] * 5,
            "mood": [1.0, 2, 3, 5] * 5,
            "day": [dt.date(2024, 1, 31)] * 20,
            "took": [129_600.5] * 20,
            "outcome": [0.0, 1, 9, 0] * 5,
        }
    )
    declared = {
        "variable_value_labels": {
            "mood": {1: "bad", 5: "good"},
            "outcome": {0: "健康", 1: "NA", 9: "Refused"},
        },
        "missing_ranges": {"income": [-999], "outcome": [{"lo": 8, "hi": 9}]},
        "column_labels": {"income": "Income, in euros"},
        "variable_format": {"took": "TIME11.2"},
    }
    pyreadstat.write_sav(frame, tmp_path / "in.sav", **declared)
    table = read_table(tmp_path / "in.sav")
    assert (table.column("income").missing, table.column("mood").kind) == (5, Kind.NUMBER)
    assert (table.column("outcome").levels, table.column("outcome").missing) == (("健康", "NA"), 5)
    assert (
        export(table, rows=[1]).read_text("utf-8-sig").splitlines()[1] == "-999,2,2024-01-31,36:00:00.500,NA"
    )
    assert next(iter(export_formats(table))) == ".sav"
    options = {"user_missing": True, "disable_datetime_conversion": True}
    before, said = pyreadstat.read_sav(tmp_path / "in.sav", **options)
    after, says = pyreadstat.read_sav(export(table, "out.sav", [1, 2], {"weight": np.ones(2)}), **options)
    assert after.drop(columns="weight").equals(before.iloc[[1, 2]].reset_index(drop=True))
    for key in (
        "variable_value_labels",
        "missing_ranges",
        "column_names_to_labels",
        "original_variable_types",
    ):
        assert getattr(said, key).items() <= getattr(says, key).items()
    other, says = pyreadstat.read_dta(export(table, "out.dta", [0, 1]))
    assert (other["outcome"].tolist(), says.variable_value_labels["outcome"][0]) == ([0, 1], "健康")


def test_stata_labels_and_lettered_missing_values_come_back(tmp_path, export):
    frame = pd.DataFrame(
        {
            "pay": [1.5, "a", 2.5, None] * 5,
            "at": [dt.datetime(2024, 1, 31, 6, 0, 0, 123_000)] * 20,
            "day": [dt.date(1, 1, 1)] * 20,
            "label": np.array([1, 2, 1, 1] * 5, np.int32),
        }
    )
    labels = {"label": {1: "no", 2: "yes"}, "pay": {"a": "Refused"}}
    pyreadstat.write_dta(
        frame, tmp_path / "in.dta", variable_value_labels=labels, missing_user_values={"pay": ["a"]}
    )
    table = read_table(tmp_path / "in.dta")
    assert table.cells(np.array([1])).row(0) == (None, frame["at"][0], dt.date(1, 1, 1), "yes")
    before, _ = pyreadstat.read_dta(tmp_path / "in.dta", user_missing=True, output_format="dict")
    after, says = pyreadstat.read_dta(export(table, "out.dta"), user_missing=True, output_format="dict")
    assert (after, says.variable_value_labels) == (before, labels)


def test_an_old_stata_file_says_which_encoding_was_used(tmp_path):
    path = tmp_path / "in.dta"
    pd.DataFrame({"kind": ["正常".encode("gbk").decode("latin-1")] * 3}).to_stata(path, version=114)
    assert "cp1252" in str(read_table(path).notes[0])
    assert read_table(path, Settings(encoding="gbk")).column("kind").levels == ("正常",)


def test_names_that_spss_forbids_are_kept_as_labels(read, export):
    path = export(read("a b,A B,2nd,with,年龄\n1,2,3,4,5\n6,7,8,9,10\n"), "out.sav")
    _, says = pyreadstat.read_sav(path)
    assert says.column_names == ["a_b", "A_B_2", "v2nd", "vwith", "年龄"]
    assert says.column_labels == ["a b", "A B", "2nd", "with", None]


@pytest.mark.parametrize("write", [pyreadstat.write_xport, pyreadstat.write_sas7bdat, pyreadstat.write_por])
def test_sas_and_portable_files(tmp_path, write):
    frame = pl.DataFrame({"SIZE": [1.5, None], "DAY": [dt.date(2024, 1, 31)] * 2, "KIND": ["a", "b"]})
    write(frame, tmp_path / "in")
    assert read_table(tmp_path / "in").cells(np.arange(2)).equals(frame)


def test_sas_labels_come_from_the_catalogue_beside_the_data(tmp_path, monkeypatch):
    """Nothing but SAS writes a catalogue, so its reading is stood in for."""
    frame = pl.DataFrame({"SEX": [1.0, 2.0] * 5})
    pyreadstat.write_sas7bdat(frame, tmp_path / "in.sas7bdat", variable_format={"SEX": "SEXES"})
    (tmp_path / "formats.sas7bcat").touch()
    catalogue = SimpleNamespace(value_labels={"SEXES": {1.0: "male", 2.0: "female"}})
    monkeypatch.setattr(pyreadstat, "read_sas7bcat", lambda *_, **__: ({}, catalogue))
    assert read_table(tmp_path / "in.sas7bdat").column("SEX").levels == ("male", "female")


@pytest.mark.parametrize("compression", ["gzip", "bzip2", "xz", None])
def test_an_r_data_frame(tmp_path, compression):
    frame = pd.DataFrame(
        {
            "size": [1.5, np.nan, 2.5],
            "count": pd.array([1, None, 3], "Int32"),
            "ok": pd.array([True, None, False], "boolean"),
            "note": pd.array(["北京", None, "b"], "string[python]"),
            "label": pd.Categorical(["NA", "b", None]),
        },
        index=pd.Index(["p", "q", "r"], object),
    )
    rdata.write_rds(tmp_path / "in.rds", frame, compression=compression)
    table = read_table(tmp_path / "in.rds")
    assert table.cells(np.arange(3)).rows() == [
        ("p", 1.5, 1, True, "北京", "NA"),
        ("q", None, None, None, None, "b"),
        ("r", 2.5, 3, False, "b", None),
    ]
    assert (table.columns[0].kind, table.column("label").missing) == (Kind.TEXT, 1)


def test_an_r_workspace(tmp_path):
    path = tmp_path / "in.rda"
    rdata.write_rda(path, {"X": X, "y": np.arange(20) % 2, "other": pd.DataFrame({"a": [1.0, 2.0]})})
    table = read_table(path)
    np.testing.assert_array_equal(table.cells(np.arange(20)).to_numpy()[:, :3], X)
    assert (guess_label(table).best, "“other”" in str(table.notes[0])) == ("y", True)
    assert read_table(path, Settings(variables=("other",))).names == ["a"]


def test_r_dates_and_times(tmp_path):
    from rdata.conversion import convert_python_to_r_data
    from rdata.unparser import unparse_file

    data = convert_python_to_r_data(pd.DataFrame({"day": [19753.0], "at": [86400.25], "took": [1.5]}))
    attributes = [
        {"class": "Date"},
        {"class": "POSIXct", "tzone": "Asia/Shanghai"},
        {"class": "difftime", "units": "days"},
    ]
    for column, each in zip(data.object.value, attributes, strict=True):
        column.attributes = convert_python_to_r_data(each, file_type="rda").object
        column.info.attributes = column.info.object = True
    unparse_file(tmp_path / "in.rds", data)
    assert read_table(tmp_path / "in.rds").cells(np.arange(1)).row(0) == (
        dt.date(2024, 1, 31),
        dt.datetime(1970, 1, 2, 0, 0, 0, 250_000, dt.UTC),
        dt.timedelta(hours=36),
    )


LIBSVM = "+1 qid:7 1:0.5 4:-2 # first\n-1 qid:7 2:1e-3\n-1 qid:8 1:3\n+1 qid:8\n"


@pytest.mark.parametrize(
    "content", [LIBSVM.encode(), LIBSVM.replace("\n", "\r"), bz2.compress(LIBSVM.encode())]
)
def test_libsvm(read, export, content):
    table = read(content, "in.txt")
    assert table.cells(np.array([0])).row(0, named=True) == {
        "X1": 0.5, "X2": 0, "X3": 0, "X4": -2, "qid": 7, "comment": "first", "label": 1,
    }  # fmt: skip
    assert guess_label(table).best == "label"
    path = export(table, "out.libsvm", [1, 2], {"weight": np.array([2.0, 1.0])})
    features, labels, queries = load_svmlight_file(path, query_id=True)
    assert features.toarray().tolist() == [[0, 0.001, 0, 0], [3, 0, 0, 0]]
    assert (labels.tolist(), queries.tolist()) == ([-1, -1], [7, 8])
    assert path.read_text().splitlines()[1] == "-1 qid:8 1:3 # weight=1"


def test_what_only_looks_like_libsvm(read, export):
    table = read("1 10:30 17:45\n2 11:00 18:00\n3 12:15 19:30\n")
    assert len(table.names) == 3
    with pytest.raises(InputError, match="Only a table that was read from a LIBSVM"):
        export(table, "out.libsvm")
    with pytest.raises(InputError, match="several labels"):
        read("1,2 1:0.5\n2 2:1.5\n")


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "dia"])
def test_a_sparse_matrix(tmp_path, form):
    sparse.save_npz(tmp_path / "in.npz", sparse.coo_array(X * (X > 0)).asformat(form))
    np.testing.assert_array_equal(read_table(tmp_path / "in.npz").cells(np.arange(20)), X * (X > 0))


@pytest.mark.parametrize("write", [pd.DataFrame.to_parquet, pd.DataFrame.to_feather])
def test_a_stored_index_is_exported_but_not_modelled(tmp_path, export, write):
    frame = pd.DataFrame(X, columns=["a", "b", "c"]).iloc[[3, 1, 8, 9, 5]]
    write(frame, tmp_path / "in")
    table = read_table(tmp_path / "in")
    assert [column.kind for column in table.columns] == [Kind.NUMBER] * 3 + [Kind.TEXT]
    again = read_table(export(table, "out.parquet", [0, 2]))
    assert (again.columns[-1].kind, again.cells(np.arange(2))[:, -1].to_list()) == (Kind.TEXT, [3, 8])


def test_parquet_types_that_polars_stumbles_on(tmp_path):
    def cells(values, **options):
        pq.write_table(pa.table({"c": values}), tmp_path / "in.parquet", **options)
        return read_table(tmp_path / "in.parquet").cells(np.arange(2))["c"].to_list()

    far = [dt.datetime(9999, 12, 31), dt.datetime(1, 1, 1)]
    assert cells(far, use_deprecated_int96_timestamps=True, store_schema=False) == far
    india = [dt.datetime(2024, 1, 31, tzinfo=dt.timezone(dt.timedelta(minutes=330)))] * 2
    assert cells(india) == india
    assert cells(pa.array(["{}", "[1]"], pa.json_())) == ["{}", "[1]"]
    with pytest.raises(InputError, match=r"“c” has the type decimal\(76, 38\)"):
        cells(pa.array([Decimal(1)] * 2, pa.decimal256(76, 38)))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_download_opens_as_its_table(read, export, tmp_path):
    clutter = {"README.txt": "words " * 999, "__MACOSX/._a.csv": b"\0" * 9999, "paper.pdf": "%PDF-" * 999}
    table = read(zipped({"../../数据.csv": CSV, **clutter}), "in.zip")
    assert (table.source.path, table.notes) == (tmp_path / "in.zip", ())
    assert export(table).read_text() == CSV
    assert preview_table(tmp_path / "in.zip").row_count == 20


def test_another_table_in_an_archive_can_be_chosen(read, tmp_path):
    table = read(zipped({"test.csv": CSV[:29], "train.csv": CSV}), "in.zip")
    assert (table.row_count, "“test.csv”" in str(table.notes[0])) == (20, True)
    assert import_choices(tmp_path / "in.zip").sheets == ("train.csv", "test.csv")
    assert read_table(tmp_path / "in.zip", Settings(**table.notes[0].remedy.changes)).row_count == 3
    assert read_table(tmp_path / "in.zip", Settings(**table.detected)).row_count == 20


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (pickle.dumps({"a": [1, 2]}), "pickle"),
        (b"SQLite format 3\0" + bytes(99), "SQLite"),
        (b"# Created by Octave 9\n# name: X\n# type: scalar\n1\n", "Octave"),
        (zipped({"inner.zip": zipped({"a.csv": CSV})}), "another zip"),
    ],
    ids=range(4),
)
def test_a_sound_file_that_cannot_be_read_is_named(read, content, name):
    with pytest.raises(InputError, match=name):
        read(content)

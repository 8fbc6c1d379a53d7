"""MATLAB's classes, in and out. mat-io's own conversions and SciPy are the independent side."""

import datetime as dt
import struct
import sys
import warnings

import numpy as np
import polars as pl
import pytest
from scipy.io import loadmat, savemat

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.tables.inference.labels import guess_label
from core.tables.reading import import_choices, read_table

X = np.random.default_rng(0).normal(size=(20, 3))
Y = np.arange(20) % 2
NAMES = np.array(["正常", "异常"], object)[Y]
VERSIONS = pytest.mark.parametrize("version", ["v7", "v7.3"])
pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:matio", "ignore:mat_to|duration_to|MATLAB datetime"
)


@pytest.fixture
def matio():
    with warnings.catch_warnings(action="ignore"):
        return pytest.importorskip("matio")


@pytest.fixture
def frame():
    import pandas as pd

    return pd.DataFrame(
        {
            "size": X[:, 0],
            "count": np.arange(20, dtype=np.int16),
            "ok": Y == 0,
            "note": pd.Series(["007", "😀", None, "北京"] * 5, dtype="str"),
            "at": np.datetime64("2024-01-31T06:00:00.250") + np.arange(20) * np.timedelta64(1, "D"),
            "took": np.arange(20) * np.timedelta64(36, "h"),
            "label": pd.Categorical(["NA", "na", "NA", None] * 5, ["unused", "na", "NA"], ordered=True),
        }
    )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "in.mat"


@VERSIONS
def test_a_table_comes_back_as_a_table(matio, frame, path, export, version):
    frame.index = [f"row {n}" for n in range(20)]
    matio.save_to_mat(path, {"T": frame, "history": np.arange(99.0)}, version=version)
    table = read_table(path)
    assert table.names == ["Row", *frame]
    assert import_choices(path).variables == ("T", "history")
    assert (table.column("Row").kind, guess_label(table).best) == (Kind.TEXT, "label")
    assert (set(table.column("label").levels), table.column("label").missing) == ({"NA", "na"}, 5)
    at, took = dt.datetime(2024, 2, 1, 6, 0, 0, 250_000), dt.timedelta(hours=36)
    assert table.cells(np.array([1])).row(0) == ("row 1", X[1, 0], 1, False, "😀", at, took, "na")
    rows, weights = [1, 2, 3, 8], np.arange(4.0)
    saved = matio.load_from_mat(export(table, "out.mat", rows, {"weight": weights}))["T"]
    assert saved.equals(matio.load_from_mat(path)["T"].iloc[rows].assign(weight=weights))


@VERSIONS
def test_a_timetable_keeps_its_times(matio, frame, path, export, version):
    matio.save_to_mat(path, {"T": frame.set_index("at")}, version=version)
    table = read_table(path)
    assert (table.names[0], table.columns[0].kind) == ("at", Kind.DATE)
    saved = matio.load_from_mat(export(table, "out.mat", [0, 5]))["T"]
    assert saved.equals(matio.load_from_mat(path)["T"].iloc[[0, 5]])


def test_far_dates_and_zones_survive(matio, path, export):
    from matio.utils.matclass import MatlabOpaque

    times = [dt.datetime(9999, 12, 31, tzinfo=dt.UTC), dt.datetime(1, 1, 2, tzinfo=dt.UTC)] * 10
    millis = np.array([[1000 * each.timestamp()] for each in times])
    matio.save_to_mat(
        path, {"X": X, "t": MatlabOpaque({"data": millis, "tz": "Asia/Shanghai"}, "datetime")}, version="v7"
    )
    table = read_table(path)
    assert table.cells(np.arange(20))["t"].to_list() == times
    saved = matio.load_from_mat(export(table, "out.mat"), raw_data=True)["t"].properties
    assert (saved["data"].tolist(), saved["tz"].item()) == (millis.tolist(), "Asia/Shanghai")


@VERSIONS
def test_objects_beside_a_matrix_and_inside_a_struct(matio, path, export, version):
    import pandas as pd

    data = {"X": X, "y": pd.Categorical(NAMES), "id": NAMES.astype("T")[:, None]}
    matio.save_to_mat(path, {"data": data, "about": np.array(["run"], "T")}, version=version)
    table = read_table(path)
    assert table.column(guess_label(table).best).levels == ("正常", "异常")
    assert "“about”" in str(table.notes[0])
    saved = matio.load_from_mat(export(table, "out.mat", [1, 2]))["data"][0, 0]
    np.testing.assert_array_equal(saved["X"], X[1:3])
    assert np.ravel(saved["y"]).tolist() == saved["id"].ravel().tolist() == ["异常", "正常"]


def test_a_cell_of_strings_comes_back(matio, path, export):
    cells = np.fromiter((np.array([name], "T") for name in NAMES), object)[:, None]
    matio.save_to_mat(path, {"X": X, "y": cells}, version="v7")
    table = read_table(path)
    assert table.column("y").levels == ("正常", "异常")
    saved = matio.load_from_mat(export(table, "out.mat", [1]), raw_data=True)["y"]
    assert saved.item().classname == "string"


def test_an_added_column_never_replaces_a_variable(path, export):
    savemat(path, {"weight": X})
    saved = loadmat(export(read_table(path), "out.mat", [0, 1], {"weight": np.ones(2)}))
    assert (saved["weight"].shape, saved["weight_2"].shape) == ((2, 3), (2, 1))


def test_made_rows_join_a_table(matio, frame, path, export):
    matio.save_to_mat(path, {"T": frame.assign(word=pl.Series(NAMES).to_numpy())}, version="v7")
    table = read_table(path)
    again = read_table(
        export(table, "out.mat", [0], {"synthetic": np.array([0, 1])}, made=table.cells(np.array([5])))
    )
    assert again.cells(np.arange(2)).drop("synthetic").equals(table.cells(np.array([0, 5])))


def test_without_the_libraries_a_file_says_what_it_needs(matio, frame, tmp_path, monkeypatch):
    files = {
        "beside": ({"X": X, "y": Y, "about": np.array(["run"], "T")}, "v7"),
        "table": ({"T": frame}, "v7"),
        "labels": ({"X": X, "y": NAMES.astype("T")}, "v7"),
        "hdf5": ({"X": X}, "v7.3"),
    }
    for name, (variables, version) in files.items():
        matio.save_to_mat(tmp_path / name, variables, version=version)
    for library in ("matio", "h5py"):
        monkeypatch.setitem(sys.modules, library, None)
    table = read_table(tmp_path / "beside")
    assert (table.names, "“about”" in str(table.notes[0])) == (["X1", "X2", "X3", "y"], True)
    for name in ("table", "labels", "hdf5"):
        with pytest.raises(InputError, match=r"Run Gaussieve with Python 3\.14"):
            read_table(tmp_path / name)


@pytest.mark.parametrize("suffix", [".mat", ".npz"])
@pytest.mark.parametrize("axis", [0, 2])
def test_all_that_has_an_entry_for_each_row_comes_back_in_its_shape(tmp_path, export, suffix, axis):
    cube = np.moveaxis(np.arange(160, dtype=np.float32).reshape(20, 2, 4), 0, axis)
    arrays = {"X": cube, "y": Y.astype(np.int8)[None], "place": X, "pairs": X @ X.T, "wave": Y * 1j}
    path = tmp_path / f"in{suffix}"
    savemat(path, arrays) if suffix == ".mat" else np.savez(path, **arrays)
    table = read_table(path)
    assert (table.row_count, len(table.names)) == (20, 12)
    assert all(name in " ".join(map(str, table.notes)) for name in ("“pairs”", "“wave”"))
    saved = (loadmat if suffix == ".mat" else np.load)(export(table, f"out{suffix}", [1, 4, 5]))
    for name, along in (("X", axis), ("y", 1), ("place", 0)):
        np.testing.assert_array_equal(saved[name], arrays[name].take([1, 4, 5], along), strict=True)


def test_cells_chars_and_arrays_of_structs_keep_their_classes(path, export):
    traces = np.fromiter((np.arange(n + 2.0) for n in range(20)), object)
    people = np.array(list(zip(X[:, 1], NAMES, strict=True)), [("age", object), ("state", object)])
    savemat(path, {"X": X, "trace": traces, "code": np.array(["a ", "bc"])[Y], "people": people})
    table = read_table(path)
    assert table.cells(np.array([1])).row(0)[3:] == ("[0.0, 1.0, 2.0]", "bc", X[1, 1], "异常")
    saved = loadmat(export(table, "out.mat", [0, 1]), simplify_cells=True)
    assert [each.tolist() for each in saved["trace"]] == [[0, 1], [0, 1, 2]]
    assert saved["code"].tolist() == ["a ", "bc"]
    assert saved["people"][1] == {"age": X[1, 1], "state": "异常"}


def test_a_field_keeps_its_class_and_16_bit_text_is_read(path, export):
    """MATLAB packs whole doubles into bytes, and older releases save text as plain 16-bit numbers."""
    savemat(
        path,
        {
            "data": {
                "X": np.arange(60, dtype=np.uint8).reshape(20, 3),
                "y": np.array(["aaaaaa", "bbbbbb"], object)[Y],
            }
        },
    )
    content = path.read_bytes().replace(struct.pack("<3I", 6, 8, 9), struct.pack("<3I", 6, 8, 6))
    for old, new in (("aaaaaa", "正常的"), ("bbbbbb", "异常的")):
        content = content.replace(
            struct.pack("<II", 16, 6) + old.encode(), struct.pack("<II", 4, 6) + new.encode("utf-16-le")
        )
    path.write_bytes(content)
    table = read_table(path, Settings())
    assert table.column("data.y").levels == ("正常的", "异常的")
    saved = loadmat(export(table, "out.mat"))["data"][0, 0]
    np.testing.assert_array_equal(saved["X"], np.arange(60.0).reshape(20, 3), strict=True)


def test_version_7_3_never_reads_other_files(path, tmp_path):
    h5py = pytest.importorskip("h5py")
    (tmp_path / "other").write_bytes(X.tobytes())
    with h5py.File(path, "w") as file:
        file.create_dataset("X", X.shape, float, external=str(tmp_path / "other"))
    with pytest.raises(InputError, match="other files"):
        read_table(path)

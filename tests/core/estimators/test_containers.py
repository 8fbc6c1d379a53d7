"""What goes into `fit_resample` comes out as the same type."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal, assert_series_equal

from gaussieve import GaussianSieve

WHOLE = np.random.default_rng(0).integers(100, size=(300, 3))
CLASSES = np.arange(300) % 10 == 0


def test_a_pandas_frame_keeps_its_dtypes_index_and_labels(loans):
    X, y, untouched = loans.drop(columns="status"), loans["status"].astype("category"), loans.copy()
    sieve = GaussianSieve()
    rows, classes = sieve.fit_resample(X, y)
    assert classes.value_counts().to_dict() == {"paid": 180, "late": 60}
    pd.testing.assert_frame_equal(rows, X.loc[rows.index])
    pd.testing.assert_series_equal(classes, y.loc[rows.index])
    pd.testing.assert_frame_equal(loans, untouched)
    assert sieve.feature_names_in_.tolist() == list(X)


def test_a_polars_frame_keeps_its_schema(loans):
    frame = pl.from_pandas(loans)
    sieve = GaussianSieve()
    rows, classes = sieve.fit_resample(frame.drop("status"), frame["status"])
    expected = frame.filter(pl.col("id").is_in(rows["id"].implode()))
    assert expected.height == 240
    assert_frame_equal(rows, expected.drop("status"))
    assert_series_equal(classes, expected["status"])


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda matrix, kind=kind: matrix.astype(kind) for kind in ("u1", ">i4", "f2", "f4", "O", "U3")),
        np.asfortranarray,
        np.ma.masked_array,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda matrix: pd.DataFrame(matrix, columns=["a", "a", ("b", 1)]),
        lambda matrix: pd.DataFrame(matrix, columns=["y", "", "*"]).astype("int64[pyarrow]"),
        lambda matrix: pd.DataFrame(matrix).map(Decimal),
        pl.DataFrame,
    ],
)
def test_the_same_numbers_give_the_same_rows_in_any_container(convert):
    expected = GaussianSieve().fit(WHOLE, CLASSES).sample_indices_
    given = convert(WHOLE)
    rows, _ = GaussianSieve().fit_resample(given, CLASSES)
    assert (type(rows), getattr(rows, "dtype", None)) == (type(given), getattr(given, "dtype", None))
    assert np.array_equal(np.asarray(rows).astype(int), WHOLE[expected])


def test_every_spelling_of_a_gap_is_the_same_gap():
    gaps = np.random.default_rng(1).random(WHOLE.shape) < 0.1
    expected = GaussianSieve().fit(np.where(gaps, np.nan, WHOLE)).sample_indices_
    nullable = pd.DataFrame(WHOLE, dtype="Int64").mask(gaps)
    for given in (
        np.ma.masked_array(WHOLE, gaps),
        np.where(gaps, None, WHOLE),
        nullable,
        nullable.to_numpy(object),
    ):
        assert np.array_equal(GaussianSieve().fit(given).sample_indices_, expected)
    assert np.array_equal(
        GaussianSieve(missing=[-9]).fit(np.where(gaps, -9, WHOLE)).sample_indices_, expected
    )


@pytest.mark.parametrize(
    "common, rare", [(False, True), (0, 1), (-1.0, 0.5), ("no", "yes"), (date(2020, 1, 1), date(2021, 1, 1))]
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.DataFrame, pl.Series])
def test_classes_are_named_as_the_caller_holds_them(common, rare, container):
    y = container([rare if each else common for each in CLASSES])
    sieve = GaussianSieve(targets={common: 50}, components=1)
    _, classes = sieve.fit_resample(WHOLE, y)
    assert (type(classes), len(classes), list(sieve.mixtures_)) == (type(y), 80, [common])


@pytest.mark.parametrize("name", ["none", "", "x0", 3])
def test_the_name_of_y_changes_nothing(name):
    _, classes = GaussianSieve().fit_resample(WHOLE, pd.Series(CLASSES, name=name))
    assert (classes.name, classes.sum(), len(classes)) == (name, 30, 120)


def test_a_categorical_y_is_taken_exactly_as_it_is():
    y = pd.Series(np.where(CLASSES, "1.10", "1.1"), dtype="category")
    assert GaussianSieve().fit_resample(WHOLE, y)[1].value_counts().to_dict() == {"1.1": 90, "1.10": 30}


def test_rarer_pandas_types_pass_through():
    frame = pd.DataFrame(WHOLE, columns=list("abc")).assign(
        month=pd.period_range("2000-01", periods=300, freq="M"),
        wait=pd.to_timedelta(WHOLE[:, 0], "s"),
        band=pd.cut(WHOLE[:, 1], 3),
        flag=pd.array([True, None, False] * 100, "boolean"),
        day=pd.array([date(2020, 1, 1), None, date(2020, 1, 2)] * 100, "date32[pyarrow]"),
        rare=pd.arrays.SparseArray(WHOLE[:, 2] // 90 * 1.0, fill_value=0),
        things=[[n] for n in range(300)],
    )
    sieve = GaussianSieve(where="flag=true")
    rows, _ = sieve.fit_resample(frame)
    assert len(rows) == 33
    pd.testing.assert_frame_equal(rows, frame.iloc[sieve.sample_indices_])


def test_made_rows_follow_the_real_ones_with_labels_of_their_own(loans):
    X, y = loans.drop(columns="status"), loans["status"]
    sieve = GaussianSieve(grow={"late": 160})
    rows, classes = sieve.fit_resample(X, y)
    made = rows[sieve.synthetic_]
    assert classes[sieve.synthetic_].tolist() == ["late"] * 100
    assert rows.index.equals(classes.index) and rows.index.name == "key"
    assert not made.index.isin(X.index).any()
    assert made[["id", "remark"]].isna().all(axis=None)
    assert made["income"].isin(X["income"].dropna()).mean() < 0.3
    assert rows.dtypes.drop(["id", "patient"]).equals(X.dtypes.drop(["id", "patient"]))

    frame = pl.from_pandas(X)
    same, _ = sieve.fit_resample(frame, y.to_numpy())
    assert same.schema == frame.schema
    assert_frame_equal(same, pl.from_pandas(rows))


@pytest.mark.parametrize("kind", [int, np.float32, object])
def test_an_arrays_made_rows_keep_its_dtype(kind):
    sieve = GaussianSieve(grow={True: 90})
    rows, classes = sieve.fit_resample(WHOLE.astype(kind), CLASSES)
    assert (rows.dtype, classes.sum()) == (kind, 90)
    assert len({*map(tuple, rows[sieve.synthetic_])} - {*map(tuple, WHOLE)}) > 50

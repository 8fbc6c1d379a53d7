"""Which columns are modelled, and how gaps are filled."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from core.analysis.features import MOST_INDICATORS, choose_features, feature_matrix
from core.mixture.search import search
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.tables.reading import read_table, table_from_frame

COUNT = 300
ROWS = np.arange(COUNT)
RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(2, COUNT))
CODES = RANDOM.integers(100_000, 2_000_000, COUNT)
DAYS = [date(2020, 1, 1) + timedelta(days) for days in range(COUNT)]
PROSE = [f"Remark {row} about this row" for row in ROWS]


def table_of(**columns):
    return table_from_frame("made up", pl.DataFrame(columns))


def chosen(table, label=None, requested=None, rows=None):
    return choose_features(table, label, requested, np.arange(table.row_count) if rows is None else rows)


def said(features):
    return " ".join(map(str, features.notes))


def test_useless_columns_are_left_out_and_named():
    table = table_of(x=X, same=[7] * COUNT, void=[np.nan] * COUNT, day=DAYS, prose=PROSE, y=Y, sick=X > 0)
    features = chosen(table, label="sick")
    assert features.names == features.columns == ("x", "y")
    for remark in ("“same” is constant", "“void” is empty", "“day” holds dates", "“prose” holds text"):
        assert remark in said(features)


@pytest.mark.parametrize(
    "name, values",
    [
        ("No", ROWS + 1),
        ("anything", RANDOM.permutation(COUNT)),
        ("countdown", 5000 - ROWS),
        ("customerID", CODES),
        ("patient_id", ROWS // 2),
        ("编号", CODES),
        ("column 1", CODES),
    ],
)
def test_identifiers_are_left_out_and_can_be_put_back(name, values):
    table = table_of(**{name: values}, x=X, grade=ROWS * 7 % 10)
    features = chosen(table)
    assert features.names == ("x", "grade")
    (note,) = features.notes
    assert chosen(table, requested=note.remedy.changes["columns"]).names == (name, "x", "grade")


@pytest.mark.parametrize(
    "name, values",
    [
        ("fnlwgt", CODES),
        ("price", np.sort(CODES)),
        ("depth", np.sort(Y)),
        ("amount paid", CODES),
        ("unpaid", CODES),
    ],
)
def test_measurements_are_not_taken_for_identifiers(name, values):
    assert chosen(table_of(**{name: values}, x=X)).names == (name, "x")


def test_echoes_leave_the_mixture_but_are_still_matched():
    table = table_of(x=X, copy=X, inverse=-3 * X + 1e-4 * Y, y=Y)
    features = chosen(table)
    assert features.names == ("x", "y")
    assert features.columns == ("x", "copy", "inverse", "y")
    assert chosen(table, requested=features.columns).names == ("x", "inverse", "y")


def test_one_wild_row_does_not_make_columns_echoes():
    assert chosen(table_of(x=[*X, 1e9], y=[*Y, 1e9])).names == ("x", "y")


def test_many_columns_give_few_notes():
    assert len(chosen(table_of(x=X, **{f"c{place}": [1] * COUNT for place in range(500)})).notes) == 1


def test_only_the_given_rows_are_judged():
    table = table_of(x=X, late=np.where(ROWS < 200, 0.0, Y))
    assert chosen(table, rows=ROWS[:200]).names == ("x",)


def test_requested_columns_are_used_where_they_can_be():
    table = table_of(x=X, day=DAYS, prose=PROSE, y=Y)
    features = chosen(table, requested=("day", "prose", "x"))
    assert features.names == ("day", "x")
    assert feature_matrix(table, features, ROWS)[0][0, 0] == (DAYS[0] - date(1970, 1, 1)).days
    with pytest.raises(InputError):
        chosen(table, requested=("absent",))


def test_categories_alone_become_a_bounded_number_of_indicators():
    table = table_of(buying=["high", "high", "high", "low", "low", "med"] * 50)
    features = chosen(table)
    assert features.names == ("buying = high", "buying = low")
    assert feature_matrix(table, features, ROWS)[0].sum(axis=0).tolist() == [150, 100]
    wide = table_of(**{f"q{place}": RANDOM.choice(list("abcd"), COUNT) for place in range(40)})
    assert len(chosen(wide).names) == MOST_INDICATORS


@pytest.mark.parametrize("columns", [{"prose": PROSE}, {"day": DAYS}, {"id": ROWS}, {"x": [1.5]}])
def test_a_table_with_nothing_good_still_fits(columns):
    table = table_of(**columns)
    matrix, _ = feature_matrix(table, chosen(table), np.arange(table.row_count))
    assert matrix.shape == (table.row_count, 1)
    assert np.isfinite(search(matrix, Settings()).best.bic)


def test_gaps_are_filled_from_the_given_rows_alone():
    gappy = np.where(ROWS < 200, Y, 1000.0)
    gappy[[3, 4, 5]] = np.nan, np.inf, -np.inf
    table = table_of(x=X, y=gappy, late=np.where(ROWS < 200, np.nan, Y))
    matrix, (note,) = feature_matrix(table, chosen(table), ROWS[:200])
    assert np.isin(matrix[:, 1], Y[:200]).all()
    assert np.array_equal(matrix[6:, :2], np.column_stack([X, Y])[6:200])
    assert not matrix[:, 2].any()
    assert "203 missing or infinite cells in “y”, “late”" in str(note)


def test_filling_in_makes_no_false_cluster():
    random = np.random.default_rng(1)
    values = random.normal(size=(3000, 3)) + 10 * random.integers(2, size=(3000, 1))
    values[random.random(values.shape) < 0.25] = np.nan
    table = table_of(a=values[:, 0], b=values[:, 1], c=values[:, 2])
    matrix, _ = feature_matrix(table, chosen(table), np.arange(3000))
    assert (np.ptp(matrix, axis=1) > 7).mean() < 0.002
    assert search(matrix, Settings()).best.mixture.components == 2


def test_a_matrix_beside_x_is_modelled_only_on_request(tmp_path):
    random = np.random.default_rng(0)
    np.savez(tmp_path / "run.npz", X=random.random((50, 2)), scores=random.random((50, 2)))
    for variables, used in ((None, ("X1", "X2")), (("X", "scores"), ("X1", "X2", "scores1", "scores2"))):
        table = read_table(tmp_path / "run.npz", Settings(variables=variables))
        assert len(table.columns) == 4
        assert choose_features(table, None, None, np.arange(50)).columns == used

import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from core.analysis.growth.making import make_rows
from core.analysis.pipeline import Pipeline
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.tables.appended import appended

GROW = Settings(label="class", grow={"rare": 1000})


def table_file(path, columns, rare=200, separator=","):
    count = len(next(iter(columns.values())))
    frame = pl.DataFrame({**columns, "class": ["rare"] * rare + ["common"] * (count - rare)}, strict=False)
    if path.suffix == ".parquet":
        frame.write_parquet(path)
    else:
        frame.write_csv(path, separator=separator)
    return path


def grown(path, settings=GROW):
    prepared = Pipeline(path).prepare(settings)
    made = make_rows(prepared, settings)
    return prepared, made, made.table.cells(np.arange(made.table.row_count))


@pytest.fixture
def customers(tmp_path):
    random = np.random.default_rng(0)
    gold = random.random(600) < 0.3
    income = np.exp(random.normal(10 + 0.6 * gold, 0.4))
    columns = {
        "customer_id": np.arange(5000, 5600),
        "name": [f"person {index}" for index in range(600)],
        "plan": np.where(gold, "gold", "basic"),
        "income": income.round(2),
        "spend": (income * random.normal(0.5, 0.03, 600)).round(1),
        "visits": random.poisson(3, 600),
        "debt": [None if random.random() < 0.2 else round(max(0.0, random.normal(0, 50)), 2) for _ in gold],
    }
    return table_file(tmp_path / "customers.csv", columns)


def test_made_rows_are_new_and_plausible(customers):
    prepared, made, cells = grown(customers)
    real = pl.read_csv(customers).head(200)
    new = pl.read_csv(cells.write_csv().encode(), null_values="")
    assert made.sizes == {"rare": 800}
    assert set(new["class"]) == {"rare"}
    assert new["customer_id"].null_count() == new["name"].null_count() == 800
    assert new["visits"].dtype == pl.Int64
    assert new.join(real, on=["income", "spend"]).height < 16
    for name in ("income", "spend", "visits", "debt"):
        assert real[name].min() <= new[name].min() and new[name].max() <= real[name].max()
        assert new[name].mean() == pytest.approx(real[name].mean(), abs=0.05 * real[name].std())
        np.testing.assert_array_equal(made.table.column(name).numbers, new[name].to_numpy())
    assert new["debt"].null_count() == 4 * real["debt"].null_count()
    assert (new["debt"] == 0).mean() == pytest.approx((real["debt"] == 0).mean(), abs=0.02)

    def relations(frame):
        return np.corrcoef([frame["income"], frame["spend"], frame["plan"] == "gold"])

    np.testing.assert_allclose(relations(new), relations(real), atol=0.05)
    assert made.matrices["rare"].shape == (800, len(prepared.features.names))


def test_no_row_is_made_between_clusters(tmp_path):
    random = np.random.default_rng(1)
    points = random.normal(0, 1, (600, 2)) + 20 * random.integers(0, 2, (600, 1))
    _, made, _ = grown(table_file(tmp_path / "two.csv", {"x": points[:, 0], "y": points[:, 1]}))
    high = made.matrices["rare"] > 10
    assert (high[:, 0] == high[:, 1]).all()


@pytest.mark.parametrize(
    ("write", "pattern"),
    [
        (lambda x: f"{x:.2f}", r"-?\d+\.\d\d"),
        (lambda x: f"{x:.1f}".replace(".", ","), r"-?\d+,\d"),
        (lambda x: f"${abs(x):,.2f}", r"\$\d{1,3}(,\d{3})*\.\d\d"),
        (lambda x: f"{x:.3e}", r"-?[1-9]\.\d{3}e[-+]\d\d"),
        (lambda x: f"{x:.18e}", r"-?[1-9]\.\d{18}e[-+]\d\d"),
        (lambda x: f"{x:.1f} kg", r"-?\d+\.\d kg"),
        (lambda x: f"{round(x / 50) * 50}", r"-?\d*[05]0|0"),
        (lambda x: f"{round(x * 4) / 4:.10g}", r"-?\d+(\.(25|5|75))?"),
        (lambda x: f"{round(x, 3):.10g}", r"-?\d+(\.\d{0,2}[1-9])?"),
    ],
)
def test_numbers_are_written_as_their_column_writes_them(tmp_path, write, pattern):
    random = np.random.default_rng(2)
    written = [write(value) for value in random.normal(500, 3000, 600).tolist()]
    path = table_file(tmp_path / "a.csv", {"x": written, "y": random.integers(0, 99, 600)}, separator=";")
    _, made, cells = grown(path, replace(GROW, separator=";"))
    assert [cell for cell in cells["x"] if not re.fullmatch(pattern, cell)] == []
    assert set(cells["x"]) - set(written)
    cells.write_csv(tmp_path / "again.csv", separator=";")
    again = Pipeline(tmp_path / "again.csv").prepare(Settings(label="none", separator=";")).table
    np.testing.assert_allclose(made.table.column("x").numbers, again.column("x").numbers, rtol=1e-15)


def test_typed_columns_keep_their_types(tmp_path):
    random = np.random.default_rng(3)
    columns = {
        "single": random.normal(size=600).astype(np.float32),
        "small": random.integers(0, 256, 600).astype(np.uint8),
        "price": pl.Series(random.integers(1, 99999, 600) / 100).cast(pl.Decimal(9, 2)),
        "day": pl.Series(random.integers(19000, 19100, 600), dtype=pl.Int32).cast(pl.Date),
        "flag": random.random(600) < 0.5,
    }
    path = table_file(tmp_path / "typed.parquet", columns)
    _, made, cells = grown(path)
    assert cells.schema == pl.read_parquet(path).schema
    assert cells.null_count().sum_horizontal().item() == 0
    for name in ("single", "small", "price"):
        np.testing.assert_array_equal(made.table.column(name).numbers, cells[name].cast(pl.Float64))


def test_the_seed_decides_the_rows(customers):
    first, again, other = (grown(customers, replace(GROW, seed=seed))[2] for seed in (0, 0, 1))
    assert first.equals(again) and not first.equals(other)


def test_nothing_is_learnt_from_the_test_set(customers, tmp_path):
    settings = replace(GROW, holdout="30%")
    prepared, made, cells = grown(customers, settings)
    assert made.sizes == {"rare": 1000 - 140}
    frame = pl.read_csv(customers)
    frame[prepared.test_rows.tolist(), "income"] = 123456.78
    frame.write_csv(tmp_path / "altered.csv")
    assert grown(tmp_path / "altered.csv", settings)[2].equals(cells)


@pytest.mark.parametrize(("rare", "method", "told"), [(200, "repeat", "repeats"), (4, "mixture", "too few")])
def test_repeats_are_real_rows_used_evenly(tmp_path, rare, method, told):
    path = table_file(tmp_path / "a.csv", {"x": np.random.default_rng(4).normal(size=600)}, rare)
    _, made, cells = grown(path, replace(GROW, grow_by=method))
    assert set(cells["x"]) == set(pl.read_csv(path, infer_schema=False)["x"][:rare])
    assert set(cells["x"].value_counts()["count"]) == {1000 // rare - 1}
    assert told in str(made.notes[0])


def test_made_rows_follow_the_real_ones_in_one_table(customers):
    prepared, made, cells = grown(customers)
    both = appended(prepared.table, made.table)
    taken = both.cells(np.array([601, 3, 600]))
    assert taken.rows() == [cells.row(1), prepared.table.cells(np.array([3])).row(0), cells.row(0)]
    assert both.column("income").numbers[601] == float(cells["income"][1])


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"grow": {"rare": 50}}, "already has 200"),
        ({"grow": {"other": 900}}, "no class “other”"),
        ({"label": "none"}, "needs a class column"),
    ],
)
def test_impossible_requests_are_explained(customers, changes, told):
    with pytest.raises(InputError, match=told):
        grown(customers, replace(GROW, **changes))


def test_nothing_is_made_by_default(customers):
    assert make_rows(Pipeline(customers).prepare(), Settings()) is None

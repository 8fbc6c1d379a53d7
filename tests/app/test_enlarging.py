from functools import partial

import numpy as np
import polars as pl
import pytest

from app.launch import main


@pytest.fixture
def source(tmp_path):
    random = np.random.default_rng(0)
    rare = random.permutation(np.arange(700) < 100)
    columns = {
        "order_id": np.arange(700),
        "price": random.normal(50 + 30 * rare, 10).round(2),
        "items": random.poisson(4, 700),
        "class": np.where(rare, "rare", "common"),
    }
    pl.DataFrame(columns).write_csv(
        tmp_path / "orders.csv", separator=";", decimal_comma=True, float_precision=2
    )
    return tmp_path / "orders.csv"


def test_made_rows_come_last_stay_out_of_the_test_file_and_are_replayed(source, tmp_path):
    out, again, record = (tmp_path / name for name in ("out.csv", "again.csv", "saved.json"))
    options = ["--grow", "rare=200", "--holdout", "20%", "--record", str(record)]
    assert main(["sample", str(source), "-o", str(out), *options]) == 0
    real = set(source.read_text().splitlines())
    head, *lines = out.read_text().splitlines()
    assert head == "order_id;price;items;class;synthetic"
    assert all(line.removesuffix(";0") in real for line in lines[:-120])
    assert pl.Series(lines[-120:]).str.contains(r"^;\d+,\d\d;\d+;rare;1$").all()
    assert sum("rare" in line for line in lines) == 200
    assert set((tmp_path / "out-test.csv").read_text().splitlines()) < real
    assert main(["sample", "--replay", str(record), "-o", str(again)]) == 0
    assert again.read_bytes() == out.read_bytes()


@pytest.mark.parametrize(
    ("suffix", "read"), [(".parquet", pl.read_parquet), (".xlsx", partial(pl.read_excel, engine="openpyxl"))]
)
def test_typed_formats_hold_the_same_made_rows(source, tmp_path, suffix, read):
    for name in ("out.csv", f"out{suffix}"):
        assert main(["sample", str(source), "-o", str(tmp_path / name), "--grow", "rare=200"]) == 0
    text = pl.read_csv(tmp_path / "out.csv", separator=";", decimal_comma=True)
    assert read(tmp_path / f"out{suffix}").rows() == text.rows()

"""No export changes a value: every type of column, through every format and back."""

import datetime as dt
import json
import random
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import polars as pl
import pytest

from core.tables.reading import read_table
from core.tables.suffixes import EXPORT_FORMATS

ROWS = 30
WORDS = [
    "正常",
    "异常",
    "süß",
    'a, "b"',
    "two\nlines",
    "_x0041_x0042_",
    "😀",
    "=1+1",
    "-ve",
    "<&>",
    "x" * 300,
]


def instant(chance, step):
    """From the year 1 to 9999, in steps of so many microseconds."""
    return dt.datetime(1, 1, 2) + dt.timedelta(
        chance.randrange(3_652_000), 0, step * chance.randrange(86_400 * 10**6 // step)
    )


def double(chance):
    return chance.choice([chance.gauss(), chance.gauss() * 10.0 ** chance.randrange(-300, 300), 0.1 + 0.2])


TYPED = {
    "double": (pl.Float64, double),
    "single": (pl.Float32, lambda chance: chance.gauss()),
    "small": (pl.Int8, lambda chance: chance.randrange(-128, 128)),
    "wide": (pl.Int64, lambda chance: chance.randrange(2**31, 2**49)),
    "long": (pl.Int64, lambda chance: chance.randrange(-(2**63), 2**63)),
    "unsigned": (pl.UInt64, lambda chance: chance.randrange(2**64)),
    "money": (pl.Decimal(38, 10), lambda chance: Decimal(chance.randrange(10**27)).scaleb(-10)),
    "flag": (pl.Boolean, lambda chance: chance.random() < 0.5),
    "名称": (pl.String, lambda chance: chance.choice(WORDS)),
    "digits": (pl.String, lambda chance: chance.choice(["007", "3E3", "1.10", "12"])),
    "level": (pl.Enum(["低", "high"]), lambda chance: chance.choice(["低", "high"])),
    "day": (pl.Date, lambda chance: instant(chance, 1).date()),
    "millis": (pl.Datetime("ms"), lambda chance: instant(chance, 1000)),
    "micros": (pl.Datetime("us"), lambda chance: instant(chance, 1)),
    "zoned": (pl.Datetime("us", "UTC"), lambda chance: instant(chance, 1).replace(tzinfo=dt.UTC)),
    "clock": (pl.Time, lambda chance: instant(chance, 1).time()),
    "took": (
        pl.Duration("us"),
        lambda chance: dt.timedelta(microseconds=chance.randrange(-(10**12), 10**12)),
    ),
    "list": (pl.List(pl.Int64), lambda chance: [chance.randrange(9) for _ in range(chance.randrange(3))]),
}
# As a text file spells them. Each of the codes would pass for a number.
AMOUNTS = {
    "shortest": lambda chance: repr(double(chance)),
    "price": lambda chance: f"{chance.uniform(0, 99):.2f}",
    "long decimal": lambda chance: f"{chance.randrange(10**6)}.{chance.randrange(10**19, 10**20)}",
    "count": lambda chance: str(chance.randrange(-999, 999)),
}
CODES = {
    "well": lambda chance: f"{chance.randrange(1, 9)}E{chance.randrange(1, 9)}",
    "zip": lambda chance: f"{chance.randrange(999):05}",
    "card": lambda chance: str(chance.randrange(10**17, 10**18)),
    "item": lambda chance: chance.choice(["1.1", "1.10"]),
    "类别": lambda chance: chance.choice(WORDS),
}


def as_duration(text):
    sign, hours, minutes, seconds = re.fullmatch(r"(-?)(\d+):(\d\d):([\d.]+)", text).groups()
    micros = (3600 * int(hours) + 60 * int(minutes) + Fraction(seconds)) * 10**6
    return dt.timedelta(microseconds=int(-micros if sign else micros))


def meaning(cell, like):
    """The cell as the type of `like`, whether the format holds it as that type or spells it out."""
    if cell is None or cell == "" or (isinstance(cell, float) and np.isnan(cell)):
        return None
    match like:
        case bool():
            return {"true": True, "false": False, "1": True, "0": False}[str(cell).lower().removesuffix(".0")]
        case np.float32():
            return np.float32(cell)
        case float():
            return float(cell)
        case int() | Decimal():
            return Decimal(str(cell))
        case dt.date() | dt.time():
            return type(like).fromisoformat(str(cell))
        case dt.timedelta() if isinstance(cell, str):
            return as_duration(cell)
        case list() if isinstance(cell, str):
            return json.loads(cell)
    return cell


def source(chance, path):
    """Saves a table, and gives the values that it means."""

    def column(make):
        cells = [make(chance) for _ in range(ROWS)]
        return [None if chance.random() < 0.1 else cell for cell in cells] if chance.random() < 0.5 else cells

    if path.suffix == ".csv":
        frame = pl.DataFrame({name: column(make) for name, make in (AMOUNTS | CODES).items()})
        frame.write_csv(path)
        values = frame.to_dict(as_series=False)
        return values | {name: [cell and Decimal(cell) for cell in values[name]] for name in AMOUNTS}
    frame = pl.DataFrame([pl.Series(name, column(make), dtype) for name, (dtype, make) in TYPED.items()])
    frame.write_parquet(path)
    return frame.to_dict(as_series=False) | {
        "single": [cell and np.float32(cell) for cell in frame["single"]]
    }


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("origin", [".parquet", ".csv"])
@pytest.mark.parametrize(
    "suffix", [".csv", ".tsv.gz", *(each for each in EXPORT_FORMATS if each != ".libsvm")]
)
def test_no_export_changes_a_value(tmp_path, export, origin, suffix, seed):
    chance, path = random.Random(seed), tmp_path / f"in{origin}"
    values, rows = source(chance, path), list(range(ROWS))
    # The second export is of a source in that same format.
    for name in ("first", "second"):
        kept = sorted(chance.sample(range(len(rows)), len(rows) - 3))
        path = export(read_table(path), name + suffix, kept, exact_text=True)
        rows = [rows[at] for at in kept]
        found = read_table(path).cells(np.arange(len(rows))).get_columns()
        changed = {
            heading: (cells[row], cell)
            for (heading, cells), again in zip(values.items(), found, strict=True)
            for row, cell in zip(rows, again.to_list(), strict=True)
            if meaning(cell, cells[row]) != cells[row]
        }
        assert changed == {}


def test_libsvm_keeps_every_digit(read, export):
    chance = random.Random(0)
    lines = [f"{n % 2} 1:{double(chance)!r} 3:{double(chance)!r}" for n in range(ROWS)]
    pairs = [
        re.split("[ :]", line)
        for line in export(read("\n".join(lines)), "out.libsvm").read_text().splitlines()
    ]
    assert [list(map(float, each)) for each in pairs] == [
        list(map(float, re.split("[ :]", line))) for line in lines
    ]

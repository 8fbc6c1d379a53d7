import datetime

import numpy as np
import pytest

from core.settings.choices import Kind
from core.tables.inference.labels import guess_label

HEAD = "@relation r\n@attribute a real % in mm\n@attribute c {no,yes,'5%'} % {x}\n@data\n"


def values(column):
    return [None if code < 0 else column.levels[code] for code in column.codes]


def test_a_comment_may_end_any_line(read):
    table = read(HEAD + "1.5,yes % it's checked\n2,'5%'\n% whole line\n3,no%\n")
    assert values(table.column("c")) == ["yes", "5%", "no"]


@pytest.mark.parametrize("row", ["1.5,yes,{2.5}", "1.5,yes {2.5}", "{0 1.5, 1 yes}, {2.5} % sparse"])
def test_weights_are_exported_and_neither_modelled_nor_a_class(read, export, row):
    table = read(HEAD + f"{row}\n2.5,no\n\n" * 9)
    assert export(table).read_text().splitlines()[:3] == ["a,c,instance weight", "1.5,yes,2.5", "2.5,no,1"]
    assert (guess_label(table).best, guess_label(table).rivals) == ("c", ())
    assert table.columns[-1].kind is Kind.TEXT


def test_declared_values_are_neither_missing_nor_merged(read):
    table = read(
        "@relation r\n@attribute n real\n@attribute c {NA, '?', Low, low}\n@data\n"
        + "?,NA\n1, '?'\n1, ?\n1,Low\n1, low\n"
    )
    assert values(table.column("c")) == ["NA", "?", None, "Low", "low"]
    assert (table.column("n").missing, table.notes) == (1, ())


@pytest.mark.parametrize(
    ("pattern", "cell", "hours"),
    [
        ('"MM/dd/yyyy"', "01/02/2024", 0),
        ("yyyyMMdd", "20240102", 0),
        ("\"yyyy-dd-MM'T'HH:mm:ss.SSS\"", "2024-02-01T06:00:00.000", 6),
        ('"MMM d yy hh:mm a"', '"Jan 2 24 06:00 PM"', 18),
        ("", "2024-01-02T06:00:00", 6),
    ],
)
def test_a_declared_date_format_holds(read, pattern, cell, hours):
    table = read(f"@relation r\n@attribute d date {pattern}\n@attribute n real\n@data\n{cell},1\n?,2\n")
    days = (datetime.date(2024, 1, 2) - datetime.date(1970, 1, 1)).days + hours / 24
    np.testing.assert_array_equal(table.column("d").numbers, [days, np.nan])
    assert (table.notes, table.cells([0])["d"][0]) == ((), cell.strip('"'))

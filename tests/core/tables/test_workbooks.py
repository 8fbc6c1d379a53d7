import datetime
import decimal
import zipfile

import numpy as np
import openpyxl
import polars as pl
import pytest
import xlwt

from core.settings.declarations import Settings
from core.tables.inference.columns import to_text
from core.tables.reading import preview_table, read_table, table_from_frame
from core.tables.writers.excel import write_excel
from core.tables.writers.excerpt import Excerpt

NAMES = [f"m{n}" for n in range(16)]
DATA = [NAMES, *([row + n / 8 for n in range(16)] for row in range(30))]


@pytest.fixture(params=["in.xlsx", "in.xls"])
def save(request, tmp_path):
    """`merged` holds each range's first and last row, then its first and last column, from 0."""

    def save(sheets, merged=(), shown="General"):
        path = tmp_path / request.param
        is_old = path.suffix == ".xls"
        book = xlwt.Workbook() if is_old else openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name, cell_overwrite_ok=True) if is_old else book.create_sheet(name)
            style = xlwt.easyxf(num_format_str=shown)
            for top, bottom, left, right in merged:
                if is_old:
                    sheet.merge(top, bottom, left, right)
                else:
                    sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
            for line, row in enumerate(rows):
                for at, cell in [(at, cell) for at, cell in enumerate(row) if cell is not None]:
                    if is_old:
                        sheet.write(line, at, cell, style)
                    else:
                        sheet.cell(line + 1, at + 1, cell).number_format = shown
        book.save(path)
        return path

    return save


def rows_of(table):
    return table.cells(np.arange(table.row_count)).rows()


def test_a_merged_cell_holds_for_every_row_that_it_spans(save):
    body = [[None, {0: "well", 450: "ill"}.get(n), n + 0.5, n + 0.25] for n in range(460)]
    rows = [[], [None, "Trial"], [None, "class", "pressure"], [None, None, "high", "low"], *body]
    path = save({"a": rows}, [(1, 1, 1, 3), (2, 3, 1, 1), (2, 2, 2, 3), (4, 453, 1, 1), (454, 461, 1, 1)])
    table = read_table(path)
    assert table.names == ["class", "high", "low"]
    assert [row[0] for row in rows_of(table)] == ["well"] * 450 + ["ill"] * 8 + [None] * 2
    assert rows_of(preview_table(path)) == rows_of(table)[:200]


def test_durations_pass_a_day_and_zero(save):
    table = read_table(save({"a": [["span"], [1.5], [-0.25], [63.01 / 86400]]}, shown="[h]:mm:ss.00"))
    assert [span.total_seconds() for (span,) in rows_of(table)] == [36 * 3600, -6 * 3600, 63.01]


def test_fractions_of_a_second_reach_the_export(save, export):
    table = read_table(save({"a": [["lap"], [63.01 / 86400], [63 / 86400]]}, shown="mm:ss.00"))
    assert export(table).read_text().split() == ["lap", "00:01:03.010", "00:01:03"]


@pytest.mark.parametrize(
    ("sheets", "chosen"),
    [
        (
            {"About": [["n", "field", "meaning"], *([1, name, "a probe"] for name in NAMES)], "Data": DATA},
            "Data",
        ),
        ({"Summary": [["month", "mean"], *([n, n / 2] for n in range(14))], "Data": DATA}, "Data"),
        ({"Train": DATA, "Test": DATA + DATA[1:] * 5}, "Train"),
        ({"Long": [["probe", "x"], *([name, 0.5] for name in NAMES * 5)], "Wide": DATA}, "Long"),
    ],
)
def test_the_sheet_chosen_is_the_data(save, sheets, chosen):
    path = save(sheets)
    assert read_table(path).detected["sheet"] == preview_table(path).detected["sheet"] == chosen


@pytest.mark.parametrize(
    "cells",
    [
        ["_x0041_x0042_", "_x0041\x01", "_x005F_"],
        [datetime.date(1, 1, 1), datetime.date(1900, 1, 31), datetime.date(9999, 12, 31)],
        pl.Series([3_000_000, 0]).cast(pl.Date),
        [datetime.datetime(9999, 12, 31, 23, 59, 59, 999_000), datetime.datetime(2024, 1, 1, 1, 2, 3, 4000)],
        [datetime.datetime(2024, 1, 1, 1, 2, 3, 4), datetime.datetime(1600, 1, 1, 1)],
        pl.Series([1_700_000_000_123_456_789]).cast(pl.Datetime("ns")),
        [datetime.time(1, 2, 3, 4), datetime.time(1, 2, 3)],
        [datetime.timedelta(hours=36, milliseconds=5), datetime.timedelta(microseconds=-7)],
        [decimal.Decimal("0.12345678901234567890123"), decimal.Decimal("1234567890.5")],
        ["0.1234567890123456789012", "1.5"],
        ["1.5e-999", "1.5e999", "2.5"],
        [0.1 + 0.2, 1e-300, 2.0**70],
    ],
)
def test_no_value_changes_in_a_workbook(tmp_path, export, cells):
    column = pl.Series("v", cells)
    column.to_frame().write_parquet(tmp_path / "in.parquet")
    back = read_table(export(read_table(tmp_path / "in.parquet"), "out.xlsx"), Settings(header=True))
    assert to_text(back.cells(np.arange(len(column)))["v"]).to_list() == to_text(column).to_list()


def test_a_workbook_shows_milliseconds_and_keeps_long_floats_as_numbers(export):
    frame = pl.DataFrame({"t": [datetime.time(1, 2, 3, 4000)], "x": [f"{0.1:.18e}"]})
    lap, size = openpyxl.load_workbook(export(table_from_frame("t", frame), "out.xlsx")).active[2]
    assert (lap.value, lap.number_format, size.value) == (frame["t"][0], "hh:mm:ss.000", 0.1)


@pytest.mark.parametrize("exact", [False, True])
def test_exact_text_has_no_hidden_apostrophe_and_is_still_no_formula(tmp_path, exact):
    table = table_from_frame("t", pl.DataFrame({"v": ["=1+1"]}))
    excerpt = Excerpt(table, np.arange(1), {}, lambda _: None, Settings(exact_text=exact))
    guarded = write_excel(excerpt, tmp_path / "out.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix, guarded) == ("=1+1", "s", not exact, not exact)


def test_a_sheet_past_the_limit_of_plain_zip(export, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 20_000)
    frame = pl.DataFrame({"v": [f"{n}" + "x" * 500 for n in range(100)]})
    path = export(table_from_frame("t", frame), "out.xlsx")
    assert [row[0] for row in openpyxl.load_workbook(path).active.values] == ["v", *frame["v"]]

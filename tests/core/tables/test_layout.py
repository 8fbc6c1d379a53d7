"""Titles and headers are found alike in text and in workbooks."""

import csv
import io

import numpy as np
import openpyxl
import pytest

from core.settings.declarations import Settings
from core.tables.reading import read_table

NAMES = ["width", "load", "class"]
BODY = [[n + 0.5, 50 - n / 4, "bad" if n % 3 else "good"] for n in range(30)]
WORDS = [[f"{'ab'[n % 2]}ig", f"{'rst'[n % 3]}ed", f"{'uv'[n % 5 > 1]}ery"] for n in range(30)]
TABLES = {
    "a translation": ([NAMES, ["宽度", "载荷", "类别"], *BODY], NAMES, BODY),
    "a translation and units": ([NAMES, ["宽度", "载荷", "类别"], ["mm", "N", None], *BODY], NAMES, BODY),
    "group names with gaps": ([["probe", None, "class"], ["width", "load", None], *BODY], NAMES, BODY),
    "group names repeated": ([["probe", "probe", "class"], NAMES, *BODY], NAMES, BODY),
    "units that name more": ([["w", "w", "c"], ["mm", "kg", "(-)"], *BODY], ["w", "w (2)", "c"], BODY),
    "dashes for units": ([NAMES, ["-", "-", None], *BODY], NAMES, BODY),
    "a repeated header": ([["Title"], NAMES, *BODY, NAMES, *BODY * 9, NAMES], NAMES, BODY * 10),
    "two repeated header rows": ([NAMES, ["mm", "N", None], *BODY] * 2, NAMES, BODY * 2),
    "a header like a comment": (
        [["# of rooms", None, "price"], *BODY],
        ["# of rooms", "Column 2", "price"],
        BODY,
    ),
    "a title above a nameless column": ([["Title"], [None, "a", "b"], *BODY], ["Column 1", "a", "b"], BODY),
    "words under a repeated header": ([NAMES, *WORDS] * 2, NAMES, WORDS * 2),
    "words under a translation": ([NAMES, ["宽度", "载荷", "类别"], *WORDS], NAMES, WORDS),
    "words under units": ([NAMES, [None, "(kg)", "-"], *WORDS], NAMES, WORDS),
    "words under a header with a gap": ([["a", None, "b"], *WORDS], ["a", "Column 2", "b"], WORDS),
}


@pytest.fixture(params=["in.csv", "in.xlsx"])
def save(request, tmp_path):
    def save(rows):
        path = tmp_path / request.param
        if path.suffix == ".csv":
            text = io.StringIO()
            csv.writer(text).writerows([*row, *[None] * (len(rows[-1]) - len(row))] for row in rows)
            path.write_bytes(text.getvalue().encode())
        else:
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
        return path

    return save


def texts(rows):
    return [[str(cell).removesuffix(".0") for cell in row] for row in rows]


@pytest.mark.parametrize("case", TABLES)
def test_a_header_is_never_data(save, export, case):
    rows, names, body = TABLES[case]
    table = read_table(save(rows))
    again = read_table(table.source.path, Settings(**table.detected))
    for each in (table, again, read_table(export(table))):
        assert each.names == names
        assert texts(each.cells(np.arange(each.row_count)).rows()) == texts(body)


@pytest.mark.parametrize(
    "rows",
    [
        [[-0.57, -0.03, "target"], [0.2, 1.4, "target"], *BODY],
        [[-0.57, -0.03, "target"], *BODY],
        [[1.5, "broken", "good"], *BODY],
    ],
)
def test_data_is_never_a_header(save, rows):
    table = read_table(save(rows))
    assert (table.row_count, table.detected["header"]) == (len(rows), False)


@pytest.mark.parametrize("first", [["lost", "broken", "good"], ["lost", 2.5, "new"], ["?", "?", "new"]])
def test_a_first_row_with_words_for_numbers_is_data(save, first):
    assert read_table(save([NAMES, first, *BODY])).row_count == len(BODY) + 1

import csv
import gzip
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support.errors import ImportChoiceError, InputError
from core.tables.inference.labels import guess_label
from core.tables.reading import import_choices, preview_table, read_pasted
from core.tables.text import store as text_store

SIZES = [1234.5, -0.25, 3.0, 20000.75, 7.5, 8.125]
COUNTS = [1, 22, 3, 4, 50, 6]
LABELS = ["no", "yes"] * 3
ROWS = [f"{size},{count},{label}" for size, count, label in zip(SIZES, COUNTS, LABELS, strict=True)]
CLEAN = "size,count,class\n" + "\n".join(ROWS) + "\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
MESS = {
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "full-width commas": CLEAN.replace(",", "，"),
    "two files joined": CLEAN.replace("3,no\n", "3,no\nsize,count,class\n"),
    "two marked files joined": "\ufeff" + CLEAN.replace("3,no\n", "3,no\n\ufeffsize,count,class\n"),
    "fenced": f"Here it is:\n```csv\n{CLEAN}```\n",
    "bars": CLEAN.replace(",", "|"),
    "aligned": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1234", "1.234").replace("20000", "20.000"),
    "thousands spaces": GERMAN.replace("1234", "1\u00a0234").replace("20000", "20 000"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"').replace("20000.75", '"20,000.75"'),
    "accountant": CLEAN.replace("-0.25", "($0.25)").replace("7.5", "$7.50"),
    "full-width digits": CLEAN.replace("22", "２２"),
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "title with a separator": "Survey, second wave\n" + CLEAN,
    "details": "Site,Leeds\nRuns,6\n\n" + CLEAN,
    "comments": "# Exported on 1 May\n# by Ann\n" + CLEAN,
    "group names": "measured,,\n" + CLEAN,
    "units": CLEAN.replace("class\n", "class\nkg,pcs,\n"),
    "totals": CLEAN + f"{sum(SIZES)},{sum(COUNTS)},Total\n",
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("yes\n", "yes\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows": CLEAN.replace("no\n", "no,\n").replace("yes\n", "yes,\n"),
    "one trailing separator": CLEAN.replace("3,no\n", "3,no,,\n"),
    "trailing separator on the header": CLEAN.replace("class", "class,"),
    "stray spaces": CLEAN.replace(",", " , "),
    "all quoted": '"' + CLEAN.rstrip().replace(",", '","').replace("\n", '"\n"') + '"\n"","",""\n',
    "spaces before quotes": CLEAN.replace(",no", ', "no"'),
}


def rows_of(table):
    return [list(row) for row in table.cells(np.arange(table.row_count)).rows()]


def told(table):
    return " ".join(map(str, table.notes))


@pytest.mark.parametrize("mess", MESS)
def test_ordinary_mess_gives_the_clean_result(read, mess):
    table = read(MESS[mess])
    label = table.column("class")
    assert table.names == ["size", "count", "class"]
    assert table.column("size").numbers.tolist() == SIZES
    assert table.column("count").numbers.tolist() == COUNTS
    assert [label.levels[code] for code in label.codes] == LABELS
    assert guess_label(table).best == "class"


@pytest.mark.parametrize("mess", MESS)
def test_the_detected_settings_read_the_same_table(read, mess):
    table = read(MESS[mess])
    assert rows_of(read(MESS[mess], **table.detected)) == rows_of(table)


@pytest.mark.parametrize(("encoding", "word"), [("gbk", "正常"), ("cp1252", "Größe"), ("utf-8", "正常")])
def test_one_word_among_many_numbers_shows_the_encoding(read, encoding, word):
    table = read(("x,y\n" + "1.25,a\n" * 40_000 + f"2,{word}\n").encode(encoding))
    assert table.column("y").levels == ("a", word)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,2,3\n4,5,6\n7,8,9\n", None),
        ("AAT 0.4 cp\nACE 0.1 cp\nAMP 0.3 im\n", None),
        ("?,,a\n1,2,a\n3,4,b\n5,6,b\n", None),
        ("Bob,?,a\nAnn,2,a\nJo,4,b\nAl,6,b\n", None),
        ("low,red\nhigh,blue\nlow,blue\nlow,red\nhigh,red\n", None),
        ("1.5\n2.5\n3.5\n", None),
        ("cost,colour\nhigh,blue\nlow,blue\nlow,red\n", ["cost", "colour"]),
        ("land,2019,2020\nPeru,1.5,2\nChad,3,4\n", ["land", "2019", "2020"]),
        ("0,1,2\n0.5,1.5,2.5\n3.5,4.5,0.5\n", ["0", "1", "2"]),
        ("400,410,425,class\n0.5,1.5,2.5,a\n3.5,4.5,0.5,b\n", ["400", "410", "425", "class"]),
        (",x\n0,1.5\n1,2.5\n2,3.5\n", ["Column 1", "x"]),
        ('"x" "y"\n"1" 1.5 2\n"2" 2.5 3\n"3" 3.5 4\n', ["Column 1", "x", "y"]),
        ("x,x,,x (2)\n1,2,3,4\n", ["x", "x (3)", "Column 3", "x (2)"]),
        ("leaf size  class\n1.5        a\n2.5        b\n", ["leaf size", "class"]),
        ("x,y\nerr,bad\n1,2\n3,4\n5,6\n", ["x", "y"]),
        ("hue size ripe\nred big yes\nred small no\nblue big no\n", ["hue", "size", "ripe"]),
        ("x;y;class\n-7.5 kg;34;a\n2.5 kg;3;b\n1.5 kg;4;b\n", ["x", "y", "class"]),
        ("height\n1,5\n2,25\n", ["height"]),
        ("full name\nAnn Lee\nBo Li\nCy Twombly\n", ["full name"]),
    ],
)
def test_the_header_is_told_from_data(read, text, names):
    table = read(text)
    assert table.detected["header"] == bool(names)
    assert table.row_count == text.count("\n") - bool(names)
    assert table.names == (names or [f"Column {n + 1}" for n in range(len(table.names))])


def test_settings_override_detection(read):
    table = read("junk\n1;2,5\n3;4,5\n", separator=";", decimal=",", header=True, skip_rows=1)
    assert table.names == ["1", "2,5"]
    assert table.column("2,5").numbers.tolist() == [4.5]


def test_an_ambiguous_comma_asks_for_the_decimal_mark(read):
    text = "a;b\n1,234;x\n5,678;y\n"
    with pytest.raises(ImportChoiceError, match=r"1,234.*row 1.*decimal mark"):
        read(text)
    assert read(text, decimal=",").column("a").numbers.tolist() == [1.234, 5.678]
    assert read(text, decimal=".").column("a").numbers.tolist() == [1234, 5678]


def test_a_late_thousands_point_is_not_taken_for_a_decimal_point(read):
    table = read("a;b\n" + "7;0,5\n" * 3000 + "1.234;0,5\n")
    assert table.column("a").numbers[-1] == 1234


@pytest.mark.parametrize("quote", ["", '"'])
def test_ragged_rows_are_reported_by_line_and_never_dropped(read, quote):
    good = f"1,{quote}2{quote},3\n" * 500
    with pytest.raises(ImportChoiceError, match="Line 503 has 4 cells"):
        read(f"a,b,c\n\n{good}1,2,3,4\n{good}")
    table = read(f"a,b,c\n\n{good}7,8\n{good}")
    assert table.row_count == 1001
    assert rows_of(table)[500] == ["7", "8", ""]
    assert "line 503" in told(table)


@pytest.mark.parametrize("first", ["7,8", "7"])
def test_a_short_first_row_is_no_title(read, first):
    table = read(f"{first}\n" + "1,2,3\n4,5,6\n" * 3)
    assert table.row_count == 7
    assert "line 1" in told(table)


def test_a_gap_among_aligned_cells_is_not_guessed_at(read):
    with pytest.raises(ImportChoiceError, match="Line 3 has fewer than 3 cells"):
        read("a b c\n1 2 3\n4   6\n" + "7 8 9\n" * 9)


def test_a_quote_that_never_closes_is_reported(read):
    with pytest.raises(ImportChoiceError, match="Line 3 opens a quotation mark"):
        read('a,b\n1,x\n2,"y\n3,z\n')


def test_stray_quotes_stay_in_their_cells(read):
    table = read('a,b\n1,5" disk\n2,"two\nlines, here"\n3,3" nail\n')
    assert rows_of(table) == [["1", '5" disk'], ["2", "two\nlines, here"], ["3", '3" nail']]


def test_a_total_below_a_column_of_numbers(read):
    table = read("n,x\n" + "1,2.5\n" * 3000 + "Total,7500\n")
    assert (table.row_count, table.column("n").missing, len(table.notes)) == (3000, 0, 1)


def test_a_company_called_total_is_data(read):
    assert read("firm,staff\nShell,80\nEni,30\nTotal,100\n").row_count == 3


CELL = st.text(st.sampled_from(list('ab1 ,;"\n\r\t^x北')), max_size=6)


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=30), st.sampled_from(",;\t|"), st.booleans())
def test_any_cells_that_python_writes_are_read_back(cells, separator, quote_all):
    rows = [[str(number), *pair] for number, pair in enumerate(cells)]
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["n", "a", "b"], *rows])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_store, "_block_bytes", lambda width: 16)
        table = read_pasted(
            text.getvalue(), Settings(separator=separator, header=True, skip_rows=0, decimal=".")
        )
    assert rows_of(table) == rows
    assert table.column("n").numbers.tolist() == list(range(len(rows)))


def test_cells_come_in_any_order(read):
    assert read(CLEAN).cells(np.array([5, 0, 5]))["size"].to_list() == ["8.125", "1234.5", "8.125"]
    assert read(CLEAN).cells(np.array([], int)).shape == (0, 3)


def test_pasted_cells():
    table = read_pasted("full name\tx\r\nAnn Lee\t1.5\r\nBo Li\t\r\n")
    assert rows_of(table) == [["Ann Lee", "1.5"], ["Bo Li", ""]]
    assert table.source.path is None
    with pytest.raises(InputError, match="no cells"):
        read_pasted(" \n")


def test_a_preview_stops_before_later_damage(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("a,b\n" + "1,2\n" * 5000 + "1,2,3\n")
    preview = preview_table(path)
    assert (preview.row_count, preview.column("a").kind) == (200, Kind.NUMBER)
    assert "separator" in import_choices(path).settings
    assert "separator" in import_choices(tmp_path / "absent.csv").settings

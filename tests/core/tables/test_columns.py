import datetime
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from core.settings.choices import Kind
from core.settings.declarations import DEFAULTS
from core.support import limits
from core.support.errors import InputError
from core.tables.inference.columns import to_text
from core.tables.inference.labels import classes_of
from core.tables.reading import read_pasted, table_from_frame


def table_of(cells, settings=DEFAULTS):
    text = "n\tv\n" + "".join(f"{number}\t{cell}\n" for number, cell in enumerate(cells))
    return read_pasted(text, replace(settings, header=True, separator="\t"))


def classes(column):
    codes, levels = classes_of(column)
    return [None if code < 0 else levels[code] for code in codes]


@pytest.mark.parametrize("word", ["", "?", "NA", "<null>", "#N/A", "n/a", "NaN", "-", "#DIV/0!"])
@pytest.mark.parametrize("before", [1, 3000])
def test_words_for_missing(word, before):
    table = table_of(["1.5"] * before + [word, "-inf"])
    column = table.column("v")
    assert (column.kind, column.missing, table.notes) == (Kind.NUMBER, 1, ())
    np.testing.assert_array_equal(column.numbers[-3:], [1.5, np.nan, -np.inf])


@pytest.mark.parametrize("before", [3, 3000])
def test_a_stray_word_is_reported_with_its_row(before):
    cells = [*range(before), "oops", 7]
    table = table_of(cells)
    assert (table.column("v").kind, table.column("v").missing) == (Kind.NUMBER, 1)
    (note,) = table.notes
    assert f"“oops” in row {before + 1:,}" in str(note)
    assert table_of(cells, replace(DEFAULTS, **note.remedy.changes)).column("v").kind is Kind.CATEGORY


def test_what_follows_thousands_of_plain_numbers_still_counts():
    assert table_of([*range(3000), "1,234.5"]).column("v").numbers[-1] == 1234.5
    assert table_of([1, 2] * 1500 + ["many"] * 1000).column("v").levels == ("1", "2", "many")


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["2", "3", "4", "5more"] * 10, Kind.CATEGORY),
        (["1E1", "2E2", "3E3"] * 2, Kind.CATEGORY),
        (["100", "1000", "1E4"], Kind.NUMBER),
        (["007", "123", "007", "123"], Kind.CATEGORY),
        ([9007199254740993 + n for n in range(20)], Kind.TEXT),
        ([f"C{n}" for n in range(20)], Kind.TEXT),
        (["true", "false"] * 3, Kind.CATEGORY),
        (["+", "-"] * 3, Kind.CATEGORY),
        (["12%", "7.5%"], Kind.NUMBER),
        ([f"{n}.5 kg" for n in range(20)], Kind.NUMBER),
        ([f"{n}.5 {['kg', 'lb'][n % 2]}" for n in range(20)], Kind.TEXT),
        ([f"192.168.100.{n}" for n in range(95, 130)], Kind.TEXT),
        (["1.2.3", "1.10.12", "2.0.1"], Kind.TEXT),
    ],
)
def test_kinds(cells, kind):
    assert table_of(cells).column("v").kind is kind


def test_na_is_a_country_among_countries():
    assert table_of(["NA", "DE", "DE", "NA"]).column("v").levels == ("NA", "DE")
    assert table_of(["NA", "male", "male", "none"]).column("v").levels == ("male", "none")


@pytest.mark.parametrize(
    ("written", "hours"),
    [
        *[
            (day, 0)
            for day in ("2024-01-31", "2024/1/31", "31/01/2024", "1/31/2024", "31.01.2024", "1/31/24")
        ],
        *[(day, 0) for day in ("31 Jan 2024", "31-JAN-24", "January 31, 2024", "2024年1月31日")],
        ("2024-01-31 06:00", 6),
        ("2024-01-31T06:00:00.000Z", 6),
        ("2024-01-31T11:30:00+05:30", 6),
        ("1/31/2024 6:00 PM", 18),
    ],
)
def test_dates(written, hours):
    table = table_of([written, "", written])
    days = (datetime.date(2024, 1, 31) - datetime.date(1970, 1, 1)).days + hours / 24
    assert (table.column("v").kind, table.notes) == (Kind.DATE, ())
    np.testing.assert_array_equal(table.column("v").numbers, [days, np.nan, days])


def test_dates_that_could_be_either_way_round_are_not_guessed_silently():
    assert "day or the month" in str(table_of(["01/02/2024", "03/04/2024"]).notes[0])


def test_labels_that_differ_in_case_or_spacing_are_merged_with_a_note():
    cells = ["Low risk", "low risk", "low  risk", "low risk ", "high", ""]
    table = table_of(cells)
    assert classes(table.column("v")) == ["low risk"] * 4 + ["high", None]
    apart = table_of(cells, replace(DEFAULTS, **table.notes[0].remedy.changes))
    assert classes(apart.column("v"))[:3] == cells[:3]


def test_an_alphabet_in_both_cases_stays_apart_with_a_note():
    table = table_of(list("aAbBcC") * 3)
    assert len(table.column("v").levels) == 6
    assert "capital" in str(table.notes[0])


@pytest.mark.parametrize(
    ("counts", "levels"),
    [
        ({"AA": 80, "Aa": 18, "aa": 2}, 3),
        ({"AA": 99, "Aa": 1}, 2),
        ({"AaBb": 30, "AABb": 30, "aabb": 5, "unknown": 3}, 4),
        ({"yes": 50, "Yes": 1, "no": 50}, 2),
        ({"no": 30, "No": 30, "NO": 30, "yes": 9}, 2),
        ({"m": 30, "M": 30, "f": 30, "F": 30}, 2),
        ({"AA": 50, "aa": 1, "AAA": 40, "D": 9}, 3),
    ],
)
def test_letter_case_tells_symbols_apart_but_not_words(counts, levels):
    cells = [value for value, count in counts.items() for _ in range(count)]
    assert len(table_of(cells).column("v").levels) == levels


def test_declared_values_are_taken_as_they_are():
    cells = pl.Series(["NA", "na", None, "=a", "NA"], dtype=pl.Enum(["unused", "NA", "na", "=a"]))
    column = table_from_frame("t", pl.DataFrame({"v": cells})).column("v")
    assert (classes(column), column.missing, column.has_formulas) == (cells.to_list(), 1, True)


@pytest.mark.parametrize("before", [20, 3000])
@pytest.mark.parametrize(("code", "written"), [("-999", "-999.0"), ("refused", "Refused"), ("9.5", "9.50")])
def test_a_declared_code_is_missing_among_numbers(before, code, written):
    table = table_of([*range(before), written], replace(DEFAULTS, missing=("x", code)))
    np.testing.assert_array_equal(table.column("v").numbers, [*range(before), np.nan])
    assert (table.notes, table.cells([before])["v"][0]) == ((), written)


def test_a_declared_code_is_missing_in_every_type_of_column():
    frame = pl.DataFrame(
        {
            "whole": [1, -999, 1],
            "single": pl.Series([1, -99.9, 1], dtype=pl.Float32),
            "word": ["a", " -999", "a"],
            "declared": pl.Series(["a", "-999", "a"], dtype=pl.Enum(["a", "-999"])),
            "day": [datetime.date(year, 12, 31) for year in (2020, 9999, 2020)],
        }
    )
    table = table_from_frame("t", frame, replace(DEFAULTS, missing=("-999", "-99.9", "9999-12-31")))
    assert [column.missing for column in table.columns] == [1] * 5
    assert table.cells([0, 1, 2]).equals(frame)


def test_times_and_durations_keep_their_fractions_as_text():
    spans = [datetime.timedelta(hours=36), datetime.timedelta(seconds=-62.5), None]
    assert to_text(pl.Series(spans)).to_list() == ["36:00:00", "-0:01:02.500", None]
    assert to_text(pl.Series([datetime.time(1, 2, 3, 4)])).to_list() == ["01:02:03.000004"]


def test_numbers_as_classes():
    assert classes(table_of(["1", "1.0", "-0", "0", "", "2.5"]).column("v")) == [
        "1",
        "1",
        "0",
        "0",
        None,
        "2.5",
    ]


@pytest.mark.parametrize("spelling", ["{}", "C{}"])
def test_too_many_classes_are_refused(spelling):
    with pytest.raises(InputError, match="cannot be the class column"):
        classes_of(table_of(map(spelling.format, range(limits.CLASSES + 1))).column("v"))


RANDOM = np.random.default_rng(0)
AMOUNT, FLAG, WORD = RANDOM.normal(size=60), RANDOM.integers(2, size=60), RANDOM.choice(["u", "v", "w"], 60)


def test_a_column_is_found_in_another_case_or_spacing():
    table = table_from_frame("t", pl.DataFrame({"Risk Level": WORD, "a": AMOUNT, "A": FLAG}))
    assert [table.column(name).name for name in ("risklevel", "A")] == ["Risk Level", "A"]
    with pytest.raises(InputError, match="Risk Level"):
        table.column("risk")


def test_a_frame_has_a_checksum_of_its_values():
    first, same, other = (table_from_frame("t", pl.DataFrame({"a": [1.0, last]})) for last in (2.0, 2.0, 3.0))
    assert first.source.sha256 == same.source.sha256 != other.source.sha256

"""SPSS, Stata and SAS files, with their value labels and declared missing values."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import ImportChoiceError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint
from core.tables.inference.columns import to_text
from core.tables.table import Grid, grid_of
from core.tables.waiting import report, run_cancellably

_READERS = {
    ".sav": "read_sav",
    ".por": "read_por",
    ".dta": "read_dta",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}
_DAY = 86_400
_BYTES_PER_CELL = 80
_CARD = 80
"""A SAS transport file is a whole number of punched cards."""


@dataclass(frozen=True)
class _Calendar:
    """How a program counts time, and the display formats that show a number to be a time."""

    days_to_1970: int
    dates: str
    seconds_per_date_unit: int
    instants: str
    seconds_per_unit: float
    durations: str


_SPSS = _Calendar(141_428, r"[AEJS]?DATE|QYR|MOYR|WKYR", 1, r"DATETIME|YMDHMS", 1, r"[DM]?TIME")
_STATA = _Calendar(3_653, r"%-?t?d.*", _DAY, r"%-?t[cC].*", 0.001, "")
_SAS = _Calendar(
    3_653,
    r"DATE|(?:DDMMYY|MMDDYY|YYMMDD)[BCDNPS]?|MONYY|WEEKDAT[EX]|WORDDAT[EX]|(?:E|B|IS)8601DA",
    _DAY,
    r"DATETIME|DATEAMPM|MDYAMPM|(?:E|B|IS)8601D[TN]",
    1,
    r"TIME|HHMM|MMSS|TOD|TIMEAMPM|(?:E|B|IS)8601TM",
)


@dataclass(frozen=True, eq=False)
class Codebook:
    suffix: str
    declared: Any
    """pyreadstat's metadata."""
    codes: Mapping[str, Mapping[str, Any]]
    """For each column that shows labels, the code behind each label."""
    tags: Mapping[str, pl.Series]
    """For each column with missing values such as .a, their letters."""


def _times(cells: pl.Series, shown_as: str, calendar: _Calendar) -> pl.Series:
    def is_one_of(formats: str) -> bool:
        return bool(formats and re.fullmatch(rf"(?:{formats})[\d.]*", shown_as))

    is_date = is_one_of(calendar.dates)
    if not (is_date or is_one_of(calendar.instants) or is_one_of(calendar.durations)):
        return cells
    unit = calendar.seconds_per_date_unit if is_date else calendar.seconds_per_unit
    origin = 0 if is_one_of(calendar.durations) else calendar.days_to_1970 * _DAY / unit
    since = cells.cast(pl.Float64) - origin
    # A double of seconds since 1582 is good to some microseconds now, and to tens of them in the year 9999.
    step = 10 if (cells.abs() * unit < 2**35).all() else 1_000
    fractions = (since % 1 * unit * 1e6 / step).round().cast(pl.Int64) * step
    micros = since.floor().cast(pl.Int64) * round(unit * 1e6) + fractions
    if not origin:
        return micros.cast(pl.Duration("us"))
    whole_days = is_date and (micros % (_DAY * 10**6) == 0).all()
    return micros.cast(pl.Datetime("us")).cast(pl.Date if whole_days else pl.Datetime("us"))


def _levels(cells: pl.Series, missing: pl.Series, labels: Mapping[Any, str]) -> dict[str, Any]:
    """The code behind each level, if most values have labels. A scale may label just its ends."""
    present = cells.filter(~missing).drop_nulls().unique()
    if len(present) >= 2 * len(labels) or 2 * sum(code in labels for code in present) <= len(present):
        return {}
    codes = cells.drop_nulls().unique().sort()
    names = [labels.get(code) or text for code, text in zip(codes, to_text(codes), strict=True)]
    repeats = Counter(names)
    return {
        name if repeats[name] == 1 else f"{name} ({text})": code
        for name, text, code in zip(names, to_text(codes), codes, strict=True)
    }


def _load(
    path: Path, suffix: str, encoding: str | None, most_rows: int | None
) -> tuple[dict[str, list], Any]:
    import pyreadstat

    options: dict[str, Any] = {"output_format": "dict", "disable_datetime_conversion": True}
    options |= {} if suffix in (".xpt", ".por") else {"user_missing": True}
    options |= {"encoding": encoding} if encoding and suffix != ".por" else {}
    read = partial(getattr(pyreadstat, _READERS[suffix]), str(path), **options)
    try:
        _, declared = read(metadataonly=True)
        width = sum(declared.variable_storage_width.values())
        rows = declared.number_rows or path.stat().st_size // max(1, width)
        limits.require_shape(rows, declared.number_columns)
        limits.require_memory(
            min(rows, most_rows or rows) * (width + _BYTES_PER_CELL * declared.number_columns)
        )
        if suffix == ".xpt" and path.stat().st_size % _CARD:
            raise EOFError
        return read(row_limit=most_rows or 0)
    except (UnicodeError, pyreadstat.ReadstatError) as error:
        if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
            raise ImportChoiceError(
                "The text in “{name}” is not in the encoding that was expected. Choose the file's encoding, "
                "such as utf-8, gbk or cp1252.",
                name=path.name,
            ) from None
        raise


def _catalogued_labels(path: Path, declared: Any, notes: list[Note]) -> dict[str, Any]:
    """SAS keeps value labels in a file of their own."""
    import pyreadstat

    places = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    if not (catalogue := next(filter(Path.is_file, places), None)):
        return {}
    formats = pyreadstat.read_sas7bcat(str(catalogue), output_format="dict")[1].value_labels
    notes.append(Note(Message("Value labels were taken from “{name}”.", name=catalogue.name)))
    # A column names its format with a width, as in SEX8.
    keys = {name: key.rstrip("0123456789.") for name, key in declared.variable_to_label.items()}
    return {name: formats[key] for name, key in keys.items() if key in formats}


def _encoding_notes(path: Path, columns: list[pl.Series]) -> list[Note]:
    with path.open("rb") as file:
        if re.match(rb"<stata_dta><header><release>(?!117)", file.read(40)):
            return []
    texts = [cells.cast(pl.String) for cells in columns if cells.dtype in (pl.String, pl.Enum)]
    if not any(text.str.contains(r"[^\x00-\x7f]").any() for text in texts):
        return []
    message = Message(
        "Files from before Stata 14 do not name their encoding, so this one was read as cp1252. If its "
        "letters look wrong, choose another in the import settings, such as gbk."
    )
    return [Note(message, needs_decision=True)]


def read_statistics(
    path: Path, suffix: str, settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    data, declared = run_cancellably(partial(_load, path, suffix, settings.encoding, most_rows), checkpoint)
    calendar = {".sav": _SPSS, ".por": _SPSS, ".dta": _STATA}.get(suffix, _SAS)
    notes: list[Note] = []
    labels = (
        _catalogued_labels(path, declared, notes) if suffix == ".sas7bdat" else declared.variable_value_labels
    )
    stored, gaps, codes, tags = [], {}, {}, {}
    for name in list(data):
        report(checkpoint, 0.6)
        values = data.pop(name)
        if declared.missing_user_values.get(name):
            tags[name] = pl.Series(
                [each if isinstance(each, str) else None for each in values], dtype=pl.String
            )
            values = [None if isinstance(each, str) else each for each in values]
        kind = declared.readstat_variable_types[name]
        dtype = {"string": pl.String, "double": pl.Float64, "float": pl.Float32}.get(kind, pl.Int32)
        cells = pl.Series(name, values, dtype, strict=False)
        cells = cells.fill_nan(None) if cells.dtype.is_float() else cells
        missing = pl.repeat(False, len(cells), eager=True)
        for span in declared.missing_ranges.get(name, ()):
            missing |= ((cells >= span["lo"]) & (cells <= span["hi"])).fill_null(False)
        if name in labels and (levels := _levels(cells, missing, labels[name])):
            codes[name] = levels
            cells = cells.replace_strict(
                list(levels.values()), list(levels), return_dtype=pl.Enum(list(levels))
            )
        elif kind != "string":
            cells = _times(cells, declared.original_variable_types[name] or "", calendar)
        stored.append(cells)
        if missing.any():
            gaps[name] = missing.arg_true()
    if gaps:
        message = Message(
            "The file declares some values of {names} to be missing. They count as missing, and are "
            "exported as written.",
            names=quoted(list(gaps)),
        )
        notes.append(Note(message))
    names = [cells.name for cells in stored]
    notes += _encoding_notes(path, stored) if suffix == ".dta" and not settings.encoding else []
    grid = grid_of(stored, names, notes=notes, native=Codebook(suffix, declared, codes, tags))
    judged = [
        (cells.clone().scatter(gaps[cells.name], None) if cells.name in gaps else cells).alias(name)
        for cells, name in zip(stored, grid.headings, strict=True)
    ]
    return replace(grid, cells=judged)

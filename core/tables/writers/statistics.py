"""Writing SPSS and Stata files. A source in the same format keeps its labels, formats and missing values."""

import re
from pathlib import Path
from typing import Any

import polars as pl

from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.tables.inference.columns import to_text
from core.tables.readers.statistics import Codebook
from core.tables.waiting import run_cancellably
from core.tables.writers.exact_numbers import fits_a_double
from core.tables.writers.excerpt import Excerpt

_RESERVED = re.compile(
    r"all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with"  # SPSS
    r"|byte|double|float|if|in|int|long|using|str\d+|strL",  # Stata
    re.IGNORECASE,
)
_NAME_BYTES = {".sav": 58, ".dta": 28}
_LABEL_BYTES = {".sav": 120, ".dta": 80}
# Stata's missing values lie above these.
_LARGEST_LONG, _LARGEST_DOUBLE = 2_147_483_620, 8.98e307


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def _free_name(heading: str, taken: set[str], suffix: str) -> str:
    stem = re.sub(r"\W+", "_", heading).strip("_")
    stem = stem if stem[:1].isalpha() and not _RESERVED.fullmatch(stem) else f"v{stem}"
    name = stem = _cut(stem, _NAME_BYTES[suffix]).rstrip("_")
    number = 1
    while name.lower() in taken:
        number += 1
        name = f"{stem}_{number}"
    taken.add(name.lower())
    return name


def _storable(cells: pl.Series) -> pl.Series:
    """Numbers, dates or times where those lose nothing, and otherwise text."""
    dtype = cells.dtype
    if dtype == pl.Boolean or (dtype.is_integer() and (cells.cast(pl.Float64).abs() <= _LARGEST_LONG).all()):
        return cells.cast(pl.Int32)
    if fits_a_double(cells) and (cells.cast(pl.Float64).fill_nan(None).abs() < _LARGEST_DOUBLE).all():
        return cells.cast(pl.Float64).fill_nan(None)
    is_plain_time = isinstance(dtype, pl.Datetime) and not dtype.time_zone
    if dtype == pl.Date or (is_plain_time and (cells.dt.nanosecond() % 10**6 == 0).all()):
        return cells
    return to_text(cells).fill_null("")


def _as_declared(cells: pl.Series, name: str, book: Codebook, excerpt: Excerpt) -> pl.Series:
    """A column of the source, as its file had it."""
    if name in book.codes:
        cells = cells.cast(pl.String).replace_strict(dict(book.codes[name]))
    if cells.dtype == pl.Duration:
        return cells.dt.total_microseconds() / 1e6
    cells = cells if cells.dtype.is_temporal() else _storable(cells)
    if (
        cells.dtype.is_temporal()
        and book.suffix == ".dta"
        and "c" not in book.declared.original_variable_types[name][:4].lower()
    ):
        cells = cells.cast(pl.Datetime("us")).to_physical() / 86_400e6 + 3_653
    if name not in book.tags or not cells.dtype.is_numeric():
        return cells
    tags = (
        book.tags[name]
        .gather(excerpt.rows[: excerpt.real_count])
        .extend_constant(None, len(cells) - excerpt.real_count)
    )
    return pl.Series([tag or cell for tag, cell in zip(tags, cells, strict=True)], dtype=pl.Object)


def _coded(cells: pl.Series, known: dict[str, Any], suffix: str) -> tuple[pl.Series, dict[int, str]]:
    """Declared categories become whole numbers with labels, the source's own numbers if it has them."""
    if (
        not isinstance(cells.dtype, pl.Enum)
        or (cells.dtype.categories.str.len_bytes() > _LABEL_BYTES[suffix]).any()
    ):
        return _storable(cells), {}
    if not known or not all(
        not isinstance(code, str) and code % 1 == 0 and abs(code) < _LARGEST_LONG for code in known.values()
    ):
        known = {level: code for code, level in enumerate(cells.dtype.categories, 1)}
    codes = {level: int(code) for level, code in known.items()}
    numbers = cells.cast(pl.String).replace_strict(codes, default=None, return_dtype=pl.Int32)
    return numbers, {code: level for level, code in codes.items()}


def write_statistics(excerpt: Excerpt, path: Path, suffix: str) -> None:
    import pyreadstat

    book = excerpt.table.native if isinstance(excerpt.table.native, Codebook) else None
    own = book.declared.column_names if book and book.suffix == suffix else []
    taken = {name.lower() for name in own}
    columns, titles, labels, renamed = {}, {}, {}, []
    for at, (heading, cells) in enumerate(zip(excerpt.headings, excerpt.typed_columns(), strict=True)):
        excerpt.report(1.0)
        if book and at < len(own):
            columns[heading] = _as_declared(cells, heading, book, excerpt)
            continue
        name = _free_name(heading, taken, suffix)
        columns[name], labels[name] = _coded(cells, dict(book.codes.get(heading, {})) if book else {}, suffix)
        if name != heading:
            titles[name] = _cut(heading, _LABEL_BYTES[suffix])
            renamed.append(heading)
    options: dict[str, Any] = {}
    if book and own:
        declared = book.declared
        titles |= declared.column_names_to_labels
        labels |= declared.variable_value_labels
        options = {
            "file_label": declared.file_label or "",
            "variable_format": declared.original_variable_types,
        }
        if suffix == ".sav":
            options |= {
                "note": declared.notes or None,
                "missing_ranges": declared.missing_ranges,
                "variable_measure": declared.variable_measure,
                "variable_display_width": declared.variable_display_width,
            }
        else:
            options["missing_user_values"] = declared.missing_user_values
    write = pyreadstat.write_sav if suffix == ".sav" else pyreadstat.write_dta
    frame = pl.DataFrame(columns)
    try:
        run_cancellably(
            lambda: write(frame, str(path), column_labels=titles, variable_value_labels=labels, **options),
            lambda _: excerpt.report(1.0),
        )
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(
            "The table cannot be written as {ending}: {reason}. Export it as CSV or Parquet.",
            ending=suffix,
            reason=str(error).rstrip("."),
        ) from None
    if renamed:
        message = Message(
            "This format does not allow names such as {names}. They were respelt, and kept as the "
            "columns' labels.",
            names=quoted(renamed),
        )
        excerpt.notes.append(Note(message))

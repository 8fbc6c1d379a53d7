"""Turning a column of text into numbers, but only if no cell changes its value."""

import polars as pl

from core.tables.inference import numbers

_WHOLE = r"^[-+]?\d{1,15}$"
# Leading zeros, long identifiers and units would be lost in a number.
_NOT_A_BARE_NUMBER = r"^[-+]?0\d|^\+\d{6,}$|^-?\d{16,}$|[$€£¥₹₩]|\d\s*[^\d\s.,)-]+$"
_SAFE_DIGITS = 15


def exact_numbers(cells: pl.Series, decimal: str) -> pl.Series:
    """Whole numbers, floats, or else the cells as they are."""
    text = cells.str.strip_chars()
    if text.str.contains(_NOT_A_BARE_NUMBER).any():
        return cells
    values = numbers.parse_numbers(text, decimal).fill_nan(None)
    gaps = values.is_null()
    if not all(map(numbers.is_missing, text.filter(gaps).drop_nulls().unique())):
        return cells
    text, present = text.filter(~gaps), values.filter(~gaps)
    if text.str.contains(_WHOLE).all():
        return values.cast(pl.Int64)
    text = numbers.with_decimal_point(text) if decimal == "," else text
    return cells if are_codes(text) or not _fit_floats(text, present) else values


def are_codes(text: pl.Series) -> bool:
    """Wells such as 3E3 among whole numbers, or items where 1.10 is not 1.1."""
    if not text.str.contains(".", literal=True).any():
        return bool(text.str.contains(r"^\d+[eE]\d+$").any())
    padded = text.filter(text.str.contains(r"\.\d*[1-9]0+$")).str.strip_chars_end("0")
    return not padded.is_empty() and bool(text.is_in(padded.implode()).any())


def _digits(text: pl.Series) -> pl.Series:
    return text.str.replace_all(r"[eE].*|\D", "").str.strip_chars("0")


def _fit_floats(text: pl.Series, values: pl.Series) -> bool:
    """Whether each float gives back the digits that it was read from."""
    doubtful = (text.str.len_bytes() > _SAFE_DIGITS) | text.str.contains(r"[eE][-+]?\d{3}")
    text, values = text.filter(doubtful), values.filter(doubtful)
    differs = text != values.cast(pl.String)
    written, values = _digits(text.filter(differs)), values.filter(differs)
    # Some programs write a float with more digits than it needs, as NumPy's savetxt does.
    again = [f"{value:.{max(0, len(digits) - 1)}e}" for digits, value in zip(written, values, strict=True)]
    shortest = _digits(values.cast(pl.String))
    return bool(((written == shortest) | (written == _digits(pl.Series(again, dtype=pl.String)))).all())


def fits_a_double(cells: pl.Series) -> bool:
    return cells.dtype.is_float() or (
        cells.dtype.is_integer() and (cells.cast(pl.Float64).abs() < 2.0**53).all()
    )

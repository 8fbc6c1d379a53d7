"""Numbers as people write them: decimal commas, thousands marks, currencies, and words for "missing"."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import polars as pl

# fmt: off
SURELY_MISSING = (
    "", "?", "<null>", "<NA>", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "\\N",
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
)
"""Missing in a column of any kind."""
MISSING_NUMBER = frozenset((
    *(word.lower() for word in SURELY_MISSING),
    "-", "--", "---", "–", "—", ".", "..", "/", "none", "nil", "nat", "n.a.", "missing", "无", "空", "缺失",
))
"""Missing where a number or a date is expected, in lower case."""
# fmt: on

_CURRENCY = "[$€£¥₹₩]"
_OTHER = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    """A number with that decimal mark, in the syntax that Python and polars share."""
    group = f"[{_OTHER[decimal]} '’]"
    whole = f"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}}|[0-9]+)"
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    amount = f"(?:{_CURRENCY} ?)?{digits}(?: ?(?:{_CURRENCY}|[%元]))?"
    return f"^(?:[-+−]?{amount}|{_CURRENCY} ?[-−]{digits}|{amount}-|\\({amount}\\))$"


_NUMBER = {decimal: _pattern(decimal) for decimal in _OTHER}
_MATCHER = {decimal: re.compile(pattern).match for decimal, pattern in _NUMBER.items()}
_PLAIN = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.*[0-9])(?: |(?=°))([^\s0-9]{1,8})")
# Leading zeros, more digits than a float holds, or a bare E as in well 3E3, mark a code and not an amount.
CODE = r"^(?:0[0-9]{2,}|[0-9]{17,}|9[0-9]{15}|[0-9]+E[0-9]+)$"


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING_NUMBER


def is_number(cell: str) -> bool:
    cell = cell.strip()
    return bool(_PLAIN.fullmatch(cell) or _marks_that_fit(cell))


def _marks_that_fit(cell: str) -> list[str]:
    cell = unicodedata.normalize("NFKC", cell).strip()
    return [decimal for decimal, matches in _MATCHER.items() if matches(cell)]


def are_rare(strays: int, values: int) -> bool:
    """Whether so few words among so many numbers can only be slips."""
    return strays < values and strays <= max(2, values // 50)


def are_codes(text: pl.Series) -> bool:
    """For a column in which some cells fit `CODE`. One 1E5 among whole numbers is still an amount."""
    lettered = text.str.contains(r"^\d+E\d+$")
    is_whole = (lettered | text.str.contains(r"^\d+$")).all()
    return is_whole and (2 * lettered.sum() > len(text) or text.filter(~lettered).str.contains(CODE).any())


def shared_unit(cells: Sequence[str]) -> str | None:
    """The unit of many different amounts that are all written like "12.5 kg"."""
    matches = [_WITH_UNIT.fullmatch(cell) for cell in set(cells)]
    units = {match[2] if match and is_number(match[1]) else None for match in matches}
    return units.pop() if len(units) == 1 and len(matches) > 12 and not is_number(cells[0]) else None


def evident_decimal(cells: Iterable[str]) -> str | None:
    """The mark that most of these cells prove. A cell such as 1,234 proves neither."""
    amounts = (cell for cell in cells if cell.count(".") != 3 or "," in cell)  # Not 192.168.100.200.
    votes = [fits[0] for cell in amounts if len(fits := _marks_that_fit(cell)) == 1]
    return max(".,", key=votes.count) if votes else None


def parse_plain(text: pl.Series, decimal: str) -> pl.Series:
    """Trimmed text as Float64, null where it is anything but a bare number."""
    simple = text if decimal == "." else text.str.replace_many([".", ","], ["?", "."])
    return simple.cast(pl.Float64, strict=False)


def parse_numbers(text: pl.Series, decimal: str) -> pl.Series:
    """Trimmed text as Float64, null where it is not a number."""
    numbers = parse_plain(text, decimal)
    others = (numbers.is_null() & (text.str.len_bytes() > 0)).arg_true()
    if others.is_empty():
        return numbers
    spelled = text.gather(others).str.normalize("NFKC")
    size = pl.col("text").str.replace_all(f"[^0-9eE{decimal}+-]", "").str.strip_chars("+-")
    size = size.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    sign = pl.when(pl.col("text").str.contains(r"^[^0-9]*[-−(]|-$")).then(-1.0).otherwise(1.0)
    value = pl.when(pl.col("text").str.contains(_NUMBER[decimal])).then(sign * size)
    return numbers.scatter(others, spelled.to_frame("text").select(value).to_series())


def with_decimal_point(text: pl.Series) -> pl.Series:
    """Respells the decimal-comma numbers among these cells, digit for digit."""
    trimmed = text.str.strip_chars()
    fits = trimmed.str.normalize("NFKC").str.contains(_NUMBER[","])
    return trimmed.str.replace_all(r"[.\s'’]", "").str.replace(",", ".", literal=True).zip_with(fits, text)

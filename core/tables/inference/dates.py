"""Dates and times in their common spellings."""

import re

import polars as pl

_MICROSECONDS_A_DAY = 86_400_000_000
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}"
_EITHER_ORDER = "{first}{mark}{second}{mark}"
_DAYS = {
    r"\d{4}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?": "%Y{mark}%m{mark}%d",
    r"\d{4}年\d\d?月\d\d?日": "%Y年%m月%d日",
    r"\d\d?(?P<mark>[-/.])\d\d?(?P=mark)\d{4}": _EITHER_ORDER + "%Y",
    r"\d\d?(?P<mark>/)\d\d?/\d\d": _EITHER_ORDER + "%y",
    rf"\d\d?(?P<mark>[- /]){_MONTH}(?P=mark)\d{{4}}": "%d{mark}%B{mark}%Y",
    rf"\d\d?(?P<mark>[- /]){_MONTH}(?P=mark)\d\d": "%d{mark}%B{mark}%y",
    rf"{_MONTH} \d\d?(?P<mark>,?) \d{{4}}": "%B %d{mark} %Y",
}
_TIME = (
    r"(?:(?P<gap>T|,? +)\d\d?:\d\d(?P<seconds>:\d\d(?:\.\d+)?)?"
    r"(?P<half> ?[AaPp][Mm])?(?P<zone> ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?))?)?"
)
_SHAPES = [(re.compile(day + _TIME), template) for day, template in _DAYS.items()]
_MOST_SPELLINGS = 8
# fmt: off
_JAVA_FIELDS = {
    "yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "E": "%A", "H": "%H", "h": "%I",
    "m": "%M", "s": "%S", ".": "%.f", "a": "%p", "Z": "%#z", "X": "%#z",
}
# fmt: on


def format_of(cell: str, day_first: bool = True) -> str | None:
    """The strptime format that this cell has the shape of."""
    for shape, template in _SHAPES:
        if match := shape.fullmatch(cell):
            parts = match.groupdict("")
            first, second = ("%d", "%m") if day_first else ("%m", "%d")
            day = template.format(first=first, second=second, mark=parts.get("mark"))
            if not parts["gap"]:
                return day
            seconds = ":%S%.f" if parts["seconds"] else ""
            clock = f"%I:%M{seconds} %p" if parts["half"] else f"%H:%M{seconds}"
            zone = " UTC" if "UTC" in parts["zone"] else " %#z" if parts["zone"] else ""
            return day + parts["gap"] + clock + zone
    return None


def format_from_java(pattern: str) -> str:
    """The strptime format for a pattern such as MM/dd/yyyy, as ARFF declares them."""

    def field(match: re.Match[str]) -> str:
        return _JAVA_FIELDS.get(match[0]) or _JAVA_FIELDS.get(match[0][0]) or match[0].strip("'")

    return re.sub(r"'[^']*'|\.S+|([A-Za-z])\1*", field, pattern)


def days_since_1970(moments: pl.Series) -> pl.Series:
    return moments.dt.epoch("us") / _MICROSECONDS_A_DAY


def as_hours(spans: pl.Series) -> pl.Series:
    """Durations as a spreadsheet shows and reads them: 36:00:00, or -0:01:02.500."""
    size = spans.abs()
    within_hour = (pl.Series([0]).cast(pl.Datetime(getattr(spans.dtype, "time_unit", "us"))) + size).dt
    text = size.dt.total_hours().cast(pl.String) + within_hour.to_string(":%M:%S%.f")
    return ("-" + text).zip_with((spans.to_physical() < 0).fill_null(False), text).alias(spans.name)


def parse_in_order(text: pl.Series, day_first: bool) -> pl.Series:
    days = pl.Series(dtype=pl.Float64).extend_constant(None, len(text))
    tried = set()
    for _ in range(_MOST_SPELLINGS):
        left = (days.is_null() & text.is_not_null()).arg_true()
        formats = (format_of(cell, day_first) for cell in text.gather(left.head(50)))
        spelling = next((each for each in formats if each and each not in tried), None)
        if spelling is None:
            break
        tried.add(spelling)
        moments = text.gather(left).str.to_datetime(spelling, time_unit="us", strict=False, cache=False)
        # %Y also takes the 24 of 1/2/24, which is left for %y.
        days.scatter(left, days_since_1970(moments).set((moments.dt.year() < 100).fill_null(True), None))
    return days


def parse_dates(text: pl.Series) -> tuple[pl.Series, int | None]:
    """Days since 1970, null for other text; and a row whose day and month might be the other way round."""
    days = parse_in_order(text, day_first=True)
    starts_short = r"^\d\d?[-/]\d"
    if not text.str.contains(starts_short).any():
        return days, None
    swapped = parse_in_order(text, day_first=False)
    if swapped.null_count() != days.null_count():
        return min(days, swapped, key=pl.Series.null_count), None
    doubtful = (days != swapped).arg_true()
    return days, doubtful[0] if len(doubtful) else None

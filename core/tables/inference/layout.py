"""Where a table starts in the first rows of a text file or a sheet, and whether it has a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median_high

from core.settings.declarations import Settings
from core.support.errors import ImportChoiceError, InputError
from core.support.messages import Message, Note, Remedy
from core.tables.inference.dates import format_of
from core.tables.inference.label_evidence import CLASS_NAMES
from core.tables.inference.numbers import is_missing, is_number

HEAD_ROWS = 200
_MOST_TITLES = 100
_JUDGED_CELLS = 2_000
_COMMENT = re.compile(r"\s*(?:#|%|//|```)")
_UNIT = re.compile(
    r"[\[(].*[\])]|.*[%°℃$€£¥].*|[^\W\d]{1,4}[/·*][^\s]{1,8}|[kMmcµμn]?(?:[gmsLlNJWVAKtTh]|Pa|Hz|Wh|mol|bar)[23²³]?"
    r"|min|sec|days?|years?|lbs?|ft|in|pcs|deg|rpm|ppm|dB|mmHg|bpm|EUR|USD|GBP|CNY|[万千厘毫]?[元米克岁个秒]"
)


@dataclass(frozen=True)
class Row:
    line: int
    """From 0, counting blank lines too."""
    cells: Sequence[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def extent(self) -> int:
        """The width without empty cells at the end."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1].strip()), 0)

    def __str__(self) -> str:
        return " ".join(" ".join(self.cells).split())[:60]


@dataclass(frozen=True)
class Layout:
    start: int
    """The index of the header, or else of the first data row."""
    header: bool
    data: int
    notes: list[Note]


@lru_cache(maxsize=2**14)
def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(format_of(cell.strip()))


class _Body:
    """What the data rows look like, judged from the later of the rows at hand."""

    def __init__(self, rows: Sequence[Row]) -> None:
        later = rows[len(rows) // 2 :]
        # Copies of the first row say nothing about whether it is a header.
        self.rows = ([row for row in later if row.cells != rows[0].cells] or later)[
            -max(3, _JUDGED_CELLS // len(rows[-1].cells)) :
        ]
        self.width = median_high(len(row.cells) for row in self.rows)
        self.filled = median_high(row.filled for row in self.rows)
        self.columns = [
            [row.cells[index].strip() for row in self.rows if index < len(row.cells)]
            for index in range(self.width)
        ]
        self.measured = [index for index, cells in enumerate(self.columns) if self._holds_values(cells)]

    @staticmethod
    def _holds_values(cells: list[str]) -> bool:
        present = [cell for cell in cells if not is_missing(cell)]
        return 4 * sum(map(_is_value, present)) > 3 * len(present)

    def over_values(self, row: Row) -> tuple[list[str], list[str]]:
        """The row's values and words, in the columns that hold numbers or dates."""
        cells = [row.cells[index].strip() for index in self.measured if index < len(row.cells)]
        values = [cell for cell in cells if _is_value(cell)]
        return values, [cell for cell in cells if not is_missing(cell) and not _is_value(cell)]

    def names_every_value(self, row: Row) -> bool:
        return len(self.over_values(row)[1]) == len(self.measured) > 0

    def is_data(self, row: Row) -> bool:
        values, words = self.over_values(row)
        return len(values) > len(words) and (len(row.cells) == self.width or 2 * row.filled > self.filled + 1)

    def is_header(self, row: Row) -> bool:
        values, words = self.over_values(row)
        named = [
            cell.strip() in column
            for index, (cell, column) in enumerate(zip(row.cells, self.columns, strict=False))
            if index not in self.measured and cell.strip()
        ]
        if words and len(words) >= len(values):
            return True
        if not self.measured:
            return len(self.rows) < 2 or 2 * sum(named) < max(1, len(named))
        if any(named) or row in self.rows:
            return False
        return any(cell.strip().lower() in CLASS_NAMES for cell in row.cells) or self._counts_up(
            values, bool(words)
        )

    def _counts_up(self, values: list[str], has_words: bool) -> bool:
        """Headings that are numbers: years, wavelengths, or the 0, 1, 2 that pandas writes."""
        steps = _steps(values)
        if not steps or min(steps) <= 0:
            return False
        below = [self.over_values(row)[0] for row in self.rows]
        if len(steps) >= 7 and all(min(_steps(each), default=0) <= 0 for each in below):
            return True
        if len(set(steps)) > 1 or not all(value.isdigit() for value in values):
            return False
        others = [value for each in below for value in each]
        if all(map(_is_year, values)):
            return not any(map(_is_year, others))
        positions = values[0] == "0" and steps[0] == 1
        return has_words or (positions and 2 * sum(value.isdigit() for value in others) < len(others))

    def is_units(self, row: Row) -> bool:
        values, words = self.over_values(row)
        rest = [cell for index, cell in enumerate(row.cells) if index not in self.measured]
        known = sum(bool(_UNIT.fullmatch(word)) for word in words)
        return 2 * known > len(words) and not values and all(map(is_missing, rest))


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", cell))


def _steps(values: list[str]) -> list[float]:
    try:
        return [high - low for low, high in pairwise(map(float, values))]
    except ValueError:
        return []


def _is_caption(row: Row) -> bool:
    return row.extent == 1 and not _is_value(row.cells[0]) and not is_missing(row.cells[0])


def _start(rows: Sequence[Row], body: _Body) -> int:
    """The first row that is no title: the fullest one above the data, or else the first data row."""
    fullness = []
    for row in rows[: min(_MOST_TITLES, max(1, len(rows) - 1))]:
        commented = _COMMENT.match(row.cells[0]) and (
            len(row.cells) != body.width or row.filled < body.filled
        )
        is_data = not commented and body.is_data(row)
        if is_data and not body.is_header(row):
            break
        fullness.append(0 if commented else min(row.filled, body.filled))
        # With no numbers to go by, or under numbered headings, the first full row starts the table.
        if fullness[-1] == body.filled and (is_data or not body.measured):
            break
    fullest = max(fullness, default=0)
    if len(fullness) == _MOST_TITLES and fullest < body.filled:
        return 0
    if fullest < min(2, body.filled) or 2 * fullest < body.filled:
        # There is no header, and a sparse row is data unless all it has is a caption in its first cell.
        return next(
            (index for index, filled in enumerate(fullness) if filled and not _is_caption(rows[index])),
            len(fullness),
        )
    candidates = [index for index, filled in enumerate(fullness) if filled == fullest]
    # Details such as "Site, Leeds" can be as full as the header, but a blank line sets them off.
    set_off = [
        index
        for index in candidates[1:]
        if rows[index].line > rows[index - 1].line + 1 and body.names_every_value(rows[index])
    ]
    start = set_off[-1] if set_off else candidates[0]
    # A row of group names repeats itself, or leaves gaps, where the row of column names below it does not.
    below = rows[start + 1] if start + 1 in candidates else None
    if below and body.names_every_value(below) and len(set(rows[start].cells)) < len(set(below.cells)):
        return start + 1
    return start


def find_layout(rows: Sequence[Row], settings: Settings) -> Layout:
    """`rows` are the first rows that are not blank, after those that the user skips."""
    body = _Body(rows)
    start = 0 if settings.skip_rows is not None else _start(rows, body)
    notes = []
    if start:
        message = Message(
            "{n:,} {n:line|lines} above the table, starting with “{text}”, {n:is|are} left out.",
            n=start,
            text=str(rows[0]),
        )
        notes.append(Note(message, Remedy(Message("Start at the top"), {"skip_rows": 0})))
    header = body.is_header(rows[start]) if settings.header is None else settings.header
    data = start + header
    if header and data + 1 < len(rows) and body.is_units(rows[data]):
        message = Message(
            "Line {line:,} (“{text}”) looks like a row of units, and is left out.",
            line=rows[data].line + 1,
            text=str(rows[data]),
        )
        notes.append(Note(message))
        data += 1
    return Layout(start, header, data, notes)


def no_rows(settings: Settings) -> InputError:
    if settings.skip_rows or settings.header or settings.encoding:
        return ImportChoiceError(
            "No rows of data are left. Check the encoding, the header and the rows to skip."
        )
    return InputError("The table has no rows of data.")

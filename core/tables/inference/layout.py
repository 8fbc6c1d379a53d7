"""Where a table starts in the first rows of a text file or a sheet, and whether it has a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
_MOST_HEADERS = 3
_JUDGED_CELLS = 2_000
_COMMENT = re.compile(r"\s*(?:#|%|//|```)")
_DASHES = re.compile(r"[-–—:=\s]+")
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
class Layout[R: Row]:
    first: R
    """The table's first row."""
    header: R | None
    """The row that names the columns. Another header row may have filled its gaps."""
    recurring: list[R]
    """The header rows that no row of data could equal: joined files and printed pages repeat them."""
    body: Sequence[R]
    notes: list[Note]


@lru_cache(maxsize=2**14)
def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(format_of(cell.strip()))


class _Body:
    """What the data rows look like, judged from the later of the rows at hand."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._all = rows
        later = rows[len(rows) // 2 :]
        # Copies of the first row say nothing about whether it is a header.
        self.rows = ([row for row in later if row.cells != rows[0].cells] or later)[
            -max(3, _JUDGED_CELLS // len(rows[-1].cells)) :
        ]
        self.width = median_high(len(row.cells) for row in self.rows)
        self.filled = median_high(row.filled for row in self.rows)
        columns = [
            [row.cells[index].strip() for row in self.rows if index < len(row.cells)]
            for index in range(self.width)
        ]
        self.measured = [index for index, cells in enumerate(columns) if self._holds_values(cells)]
        self.worded = sorted(set(range(self.width)) - set(self.measured))
        self.categories = {index for index in self.worded if 2 * len(set(columns[index])) <= len(self.rows)}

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

    def recurrences(self, row: Row) -> dict[int, bool]:
        """For each of the row's cells in a column of words: whether rows below have it too."""
        below = [other for other in self._all if other.line > row.line and other.cells != row.cells]
        # The next rows count as well as the later ones, since the table may be sorted.
        others = [other.cells for other in (*below[:20], *below[-len(self.rows) :])]
        cells = {index: row.cells[index].strip() for index in self.worded if index < len(row.cells)}
        return {
            index: any(index < len(other) and other[index].strip() == cell for other in others)
            for index, cell in cells.items()
            if cell
        }

    def is_data(self, row: Row) -> bool:
        values, words = self.over_values(row)
        fits = len(values) > len(words) if self.measured else not self.is_header(row)
        return fits and (len(row.cells) == self.width or 2 * row.filled > self.filled + 1)

    def is_header(self, row: Row) -> bool:
        values, words = self.over_values(row)
        recurs = list(self.recurrences(row).values())
        if not self.measured:
            return len(self.rows) < 2 or 2 * sum(recurs) < max(1, len(recurs))
        if words and len(words) >= len(values):
            return not (values and any(recurs))
        if any(recurs) or row in self.rows:
            return False
        steps = _steps(values)
        could_be_names = min(steps, default=1) > 0 and (len(steps) > 2 or all(map(str.isdigit, values)))
        names_a_class = any(cell.strip().lower() in CLASS_NAMES for cell in row.cells)
        return (could_be_names and names_a_class) or self._counts_up(values, bool(words))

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

    def continues(self, header: Row, row: Row) -> bool:
        """Whether the row is more of the header: units, a translation, or the names under group names."""
        values, words = self.over_values(row)
        recurs = {at: seen for at, seen in self.recurrences(row).items() if not is_missing(row.cells[at])}
        if values or any(recurs.values()):
            return False
        if _are_units(row.cells):
            return True
        unheard_of = len(self.categories & set(recurs))
        if not self.measured:
            return unheard_of > 2
        # A row of data may have a word or two in place of numbers. It takes more to leave a row out.
        is_named = 2 * len(words) > len(self.measured) and len(set(words)) > len(words) // 2
        return is_named and (_splits_groups(header, row) or len(set(words)) + 2 * unheard_of > 2)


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
            len(row.cells) != body.width or row.extent < body.filled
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
    return set_off[-1] if set_off else candidates[0]


def _fills_gaps(above: Row, header: Row) -> bool:
    """As where the names of ungrouped columns stand in the upper row, beside the group names."""
    is_adjacent = above.line + 1 == header.line and len(above.cells) == len(header.cells)
    gaps = [cell.strip() for cell, name in zip(above.cells, header.cells, strict=False) if not name.strip()]
    return is_adjacent and 0 < sum(map(bool, gaps)) < above.filled and not _COMMENT.match(above.cells[0])


def _are_units(cells: Sequence[str]) -> bool:
    """Dashes alone stand for no unit, or rule off the header."""
    written = [cell.strip() for cell in cells if not is_missing(cell)]
    return bool(_DASHES.fullmatch("".join(cells))) or 2 * sum(
        bool(_UNIT.fullmatch(cell)) for cell in written
    ) > len(written)


def _splits_groups(top: Row, row: Row) -> bool:
    """A group's name is followed by gaps or by copies of itself, where the names under it differ."""
    pairs = zip(pairwise(top.cells), pairwise(row.cells), strict=False)
    return any(
        group.strip() in ("", left) and name.strip() not in ("", other)
        for (left, group), (other, name) in pairs
    )


def _named[R: Row](headers: Sequence[R]) -> tuple[R, list[R]]:
    """The header row that names the columns, with its gaps filled from the other rows; and those."""
    lower = (row for row in headers[1:] if _splits_groups(headers[0], row) and not _are_units(row.cells))
    best = next(lower, headers[0])
    others = [row for row in headers if row is not best]
    names = list(best.cells)
    for row in others:
        for index, cell in enumerate(row.cells[: len(names)]):
            names[index] = names[index] if names[index].strip() else cell
    return replace(best, cells=names), others


def find_layout[R: Row](rows: Sequence[R], settings: Settings) -> Layout[R]:
    """`rows` are the first rows that are not blank, after those that the user skips."""
    body = _Body(rows)
    start = 0 if settings.skip_rows is not None else _start(rows, body)
    has_header = body.is_header(rows[start]) if settings.header is None else settings.header
    data = start + has_header
    if has_header and start and _fills_gaps(rows[start - 1], rows[start]):
        start -= 1
    while has_header and data < min(start + _MOST_HEADERS, len(rows) - 1):
        if rows[data].cells == rows[start].cells or not body.continues(rows[start], rows[data]):
            break
        data += 1
    notes = []
    if start:
        message = Message(
            "{n:,} {n:line|lines} above the table, starting with “{text}”, {n:is|are} left out.",
            n=start,
            text=str(rows[0]),
        )
        notes.append(Note(message, Remedy(Message("Start at the top"), {"skip_rows": 0})))
    header, others = _named(rows[start:data]) if has_header else (None, [])
    for row in others:
        message = Message(
            "Line {line:,} (“{text}”) looks like units or a second header, and is left out.",
            line=row.line + 1,
            text=str(row),
        )
        notes.append(Note(message))
    recurring = [
        row
        for row in rows[start:data]
        if body.over_values(row)[1] or (row.filled > 1 and not all(map(_is_value, filter(None, row.cells))))
    ]
    return Layout(rows[start], header, recurring, rows[data:], notes)


def repeats_note(count: int) -> Note:
    return Note(
        Message("The header recurs {n:,} {n:time|times} among the rows, where it is left out.", n=count)
    )


def no_rows(settings: Settings) -> InputError:
    if settings.skip_rows or settings.header or settings.encoding:
        return ImportChoiceError(
            "No rows of data are left. Check the encoding, the header and the rows to skip."
        )
    return InputError("The table has no rows of data.")

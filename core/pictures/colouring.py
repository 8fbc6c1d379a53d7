"""Which entry of the legend each row belongs to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from core.pictures.layer import Codes, Part, among, places_in, spread_rows
from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.support.messages import Message

if TYPE_CHECKING:
    from core.tables.table import Column

_POSTERIOR_EDGES = (0.5, 0.7, 0.9, 0.99)
_STUDIED_ROWS = 100_000
_RANGES = 5
_MOST_VALUES = 7
_MOST_LEVELS = 9


class Ink(Enum):
    """The set of colours that an entry's `shade` picks from."""

    PALETTE = auto()
    RAMP = auto()
    NEUTRAL = auto()
    FAINT = auto()
    STRONG = auto()
    MADE = auto()


@dataclass(frozen=True)
class Entry:
    label: Message | str
    """A plain string comes from the user or the file."""
    ink: Ink
    shade: float = 0
    """An index into the palette, or a position from 0 to 1 along the ramp."""
    other_class: bool = False


@dataclass(frozen=True, eq=False)
class Colouring:
    entries: tuple[Entry, ...]
    positions_in_legend: Callable[[Part], Integers]

    def codes(self, part: Part) -> Codes:
        """Of those rows of the class."""
        return self.positions_in_legend(part).astype(np.uint8)


def by_cluster(component: Callable[[Part], Integers], labels: Sequence[Message | str]) -> Colouring:
    return Colouring(tuple(Entry(label, Ink.PALETTE, index) for index, label in enumerate(labels)), component)


def by_class(name: str | None, position: int, rows: Integers) -> Colouring:
    return Colouring(
        (Entry(class_label(name), Ink.PALETTE, position),), lambda part: np.zeros(len(rows[part]), np.uint8)
    )


def by_band(band: Integers, edges: Sequence[float]) -> Colouring:
    labels = [
        Message("Band {number} ({low:g} to {high:g})", number=index + 1, low=low, high=high)
        for index, (low, high) in enumerate(pairwise((0, *edges, 1)))
    ]
    return Colouring(_ramp(labels), band.__getitem__)


def by_posterior(posterior: Floats) -> Colouring:
    labels = [
        Message("Posterior {low:g} to {high:g}", low=low, high=high)
        for low, high in pairwise((0, *_POSTERIOR_EDGES, 1))
    ]
    return Colouring(_ramp(labels), lambda part: np.searchsorted(_POSTERIOR_EDGES, posterior[part]))


def by_kept(kept: Integers, count: int) -> Colouring:
    entries = Entry(Message("Kept"), Ink.PALETTE, 0), Entry(Message("Removed"), Ink.PALETTE, 1)
    return Colouring(entries, lambda part: np.where(among(_listed(part, count), kept), 0, 1))


def by_weight(kept: Integers, weights: Floats, count: int) -> Colouring:
    """A kept row that stands for w rows lies where one row in w was kept."""
    some = np.rint(weights[spread_rows(len(weights), _STUDIED_ROWS)]).clip(1)
    cuts = np.geomspace(some.min(), some.max() + 1, _RANGES + 1)[1:-1] if len(some) else some
    ranges = [part for part in np.split(np.unique(some), np.searchsorted(np.unique(some), cuts)) if len(part)]
    labels = [
        Message("Kept 1 in {count:,.0f}", count=part[0])
        if len(part) == 1
        else Message("Kept 1 in {low:,.0f}–{high:,.0f}", low=part[0], high=part[-1])
        for part in ranges
    ]
    starts = [part[0] for part in ranges[1:]]

    def codes(part: Part) -> Integers:
        positions = _listed(part, count)
        is_kept, found = among(positions, kept), np.full(len(positions), len(labels))
        found[is_kept] = np.searchsorted(
            starts, np.rint(weights[places_in(kept, positions[is_kept])]), "right"
        )
        return found

    return Colouring((*_ramp(labels), Entry(Message("Removed"), Ink.FAINT)), codes)


def can_colour(column: Column) -> bool:
    return column.numbers is not None or column.codes is not None or column.spellings is not None


def by_column(column: Column, rows: Integers) -> Colouring:
    studied = rows[spread_rows(len(rows), _STUDIED_ROWS)]
    if (numbers := column.numbers) is not None:
        entries, code = _ranges(numbers[studied], column.kind is Kind.DATE)
        values: Floats | Integers = numbers
    else:
        values, levels = (column.codes, column.levels) if column.codes is not None else _spelt(column)
        entries, code = _levels(values[studied], levels, every_row=len(studied) == len(rows))
    if column.missing or (code(values[studied]) == len(entries)).any():
        entries += (Entry(Message("Missing"), Ink.FAINT),)
    return Colouring(entries, lambda part: np.minimum(code(values[rows[part]]), len(entries) - 1))


def class_label(name: str | None) -> Message:
    return Message("All rows") if name is None else Message("Class “{name}”", name=name)


_Coded = tuple[tuple[Entry, ...], Callable[[np.ndarray], Integers]]
"""A missing cell gets the code after the last entry."""


def _ranges(some: Floats, dates: bool) -> _Coded:
    """Each value when there are few, and otherwise ranges with about as many rows in each."""
    some = some[np.isfinite(some)]
    distinct, text = np.unique(some), _date_text if dates else _number_text
    labels: list[Message | str]
    if len(distinct) <= _MOST_VALUES:
        starts, labels = distinct[1:], [text(value) for value in distinct]
    else:
        starts = _range_starts(some, distinct, dates)
        labels = [
            Message("Under {high}", high=text(starts[0])),
            *(Message("{low} to under {high}", low=text(a), high=text(b)) for a, b in pairwise(starts)),
            Message("{low} and over", low=text(starts[-1])),
        ]
    return _ramp(labels), lambda values: np.where(
        np.isnan(values), len(labels), np.searchsorted(starts, values, "right")
    )


def _range_starts(some: Floats, distinct: Floats, dates: bool) -> Floats:
    """Rounded as far as keeps them apart. A value that most rows share gets a range to itself."""
    marks = np.quantile(some, np.arange(1, _RANGES) / _RANGES, method="lower")
    shared = marks[np.diff(marks, prepend=distinct[0]) == 0]
    following = distinct[np.searchsorted(distinct, shared, "right").clip(max=len(distinct) - 1)]
    starts = np.union1d(marks[marks > distinct[0]], following)
    gaps = np.diff([distinct[0], *starts])
    places = (1 - np.floor(np.log10(np.minimum(gaps, [*gaps[1:], np.inf])))).clip(0 if dates else -np.inf)
    return np.unique([round(float(start), int(place)) for start, place in zip(starts, places, strict=True)])


def _levels(some: Integers, levels: Sequence[str], every_row: bool) -> _Coded:
    counts = np.bincount(some[some >= 0], minlength=len(levels))
    named = np.argsort(-counts, kind="stable")[: min(_MOST_LEVELS, np.count_nonzero(counts))]
    entries = [Entry(levels[level], Ink.PALETTE, index) for index, level in enumerate(named)]
    if len(named) < (np.count_nonzero(counts) if every_row else len(levels)):
        entries.append(Entry(Message("Other values"), Ink.NEUTRAL))
    lookup = np.append(np.full(len(levels), len(named)), len(entries))
    lookup[named] = np.arange(len(named))
    return tuple(entries), lookup.__getitem__


def _spelt(column: Column) -> tuple[Integers, tuple[str, ...]]:
    assert column.spellings
    return column.spellings


def _number_text(value: float) -> str:
    return f"{value:z{',' if abs(value) >= 1e4 else ''}.15g}".replace("-", "−")


def _date_text(days: float) -> str:
    return str(np.datetime64(round(days * 86_400), "s")).removesuffix("T00:00:00").replace("T", " ")


def _listed(part: Part, count: int) -> Integers:
    return np.arange(*part.indices(count)) if isinstance(part, slice) else part


def _ramp(labels: Sequence[Message | str]) -> tuple[Entry, ...]:
    last = len(labels) - 1
    return tuple(Entry(label, Ink.RAMP, index / last if last else 1) for index, label in enumerate(labels))

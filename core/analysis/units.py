"""Units: the sets of rows that a split must not part, because one would give the others away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from core.analysis.subjects import value_codes
from core.support.arrays import ColumnValues, Flags, Floats, Integers
from core.support.messages import Message, Note
from core.tables.table import Table

_LARGEST_SHARE, _SMALL_UNIT = 0.1, 10
"""A unit of more than this share of the rows, and more than this many, spoils an even split."""
_FEWEST_PATTERNS = 50
"""With fewer different rows than this, a split by pattern would test on kinds of row never trained on."""
_PLAUSIBLE_TWINS = 0.05
"""A row that would have this many twins if the columns were independent may have one by chance."""
_EXCESS_OVER_CHANCE = 1.5
_PROBE_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class Units:
    codes: Integers | None
    """Each row's unit, numbered from 0 without gaps. `None` when every row is its own."""
    notes: tuple[Note, ...] = ()


def find_units(table: Table, columns: Sequence[str], subject: str | None, rows: Integers) -> Units:
    """Rows share a unit through their subject, or by being identical in `columns`."""
    subjects = None if subject is None else subject_codes(table, subject, rows)
    twins, notes = _twins(table.values(columns), rows, has_subjects=subjects is not None)
    codes = twins if subjects is None else subjects
    if subjects is not None and twins is not None:
        joined = _connected(subjects, twins)
        if np.bincount(joined).max() <= max(_too_large(rows), int(np.bincount(subjects).max())):
            codes = joined
        else:
            notes = [
                Note(Message("Identical rows link too many subjects to keep them on one side of a split."))
            ]
    if subjects is not None:
        message = Message(
            "All rows of one “{name}” stay on one side of the test set and the folds.", name=subject
        )
        notes.insert(0, Note(message))
        if (largest := int(np.bincount(subjects).max())) > _too_large(rows):
            message = Message(
                "One “{name}” has {share:.0%} of the rows. It is not split, so the parts are uneven.",
                name=subject,
                share=largest / len(rows),
            )
            notes.append(Note(message, needs_decision=True))
    return Units(codes, tuple(notes))


def subject_codes(table: Table, subject: str, rows: Integers) -> Integers:
    """From 0 without gaps. A row with no subject is a subject of its own."""
    codes = value_codes(table, table.column(subject), rows)
    return _parted(codes, codes < 0)


def _too_large(rows: Integers) -> float:
    return max(_LARGEST_SHARE * len(rows), _SMALL_UNIT)


def _parted(codes: Integers, alone: Flags) -> Integers:
    """Gives each flagged row a code of its own, and closes the gaps in the numbering."""
    codes = np.where(alone, int(codes.max()) + np.cumsum(alone), codes)
    return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]


def _twins(
    columns: list[ColumnValues], rows: Integers, has_subjects: bool
) -> tuple[Integers | None, list[Note]]:
    """Codes that identical rows share, unless they are evidently different cases that happen to agree."""
    hashes = pl.DataFrame(columns).hash_rows().to_numpy()[rows] if columns else np.arange(len(rows))
    ordered = np.sort(hashes)
    if (ordered[1:] != ordered[:-1]).all():
        return None, []
    _, first, pattern, sizes = np.unique(hashes, return_index=True, return_inverse=True, return_counts=True)
    expected = _twins_by_chance(columns, rows, rows[first])
    free = sizes > _too_large(rows)
    plausible = (expected >= _PLAUSIBLE_TWINS) & ~free
    found, by_chance = sizes[plausible] @ (sizes[plausible] - 1), sizes[plausible] @ expected[plausible]
    if has_subjects or len(sizes) < _FEWEST_PATTERNS or found <= _EXCESS_OVER_CHANCE * by_chance:
        free |= plausible
    together, apart = (int(sizes[(sizes > 1) & which].sum()) for which in (~free, free))
    messages = {
        Message(
            "{count:,} rows are identical to another row in the modelled columns. Such rows stay on one "
            "side of "
            "the test set and the folds.",
            count=together,
        ): together,
        Message(
            "{count:,} identical rows may fall on both sides of a split: their values are so common that "
            "they "
            "count as different cases.",
            count=apart,
        ): apart,
    }
    notes = [Note(message) for message, count in messages.items() if count]
    return _parted(pattern, free[pattern]) if together else None, notes


def _twins_by_chance(columns: list[ColumnValues], rows: Integers, examples: Integers) -> Floats:
    """How many other rows would equal each example if the columns were independent."""
    probe = rows[:: 1 + len(rows) // _PROBE_ROWS]
    expected = np.full(len(examples), len(rows) - 1.0)
    hopeful = np.arange(len(examples))
    for column in columns:
        ordered, values = np.sort(column[probe]), column[examples[hopeful]]
        expected[hopeful] *= (ordered.searchsorted(values, "right") - ordered.searchsorted(values)) / len(
            probe
        )
        hopeful = hopeful[expected[hopeful] >= _PLAUSIBLE_TWINS]
    return expected


def _connected(first: Integers, second: Integers) -> Integers:
    """Joins the rows that share either code, directly or through other rows."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = int(first.max()) + 1
    size = offset + int(second.max()) + 1
    links = coo_array((np.ones(len(first), bool), (first, second + offset)), shape=(size, size))
    return np.asarray(connected_components(links, directed=False)[1][first])

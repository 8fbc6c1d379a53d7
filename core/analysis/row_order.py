"""Which rows the Rows tab lists, and in which order."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np

from core.analysis.outcomes import Outcomes
from core.support.arrays import Floats, Integers, stable_order
from core.support.scratch import CHUNK_ROWS, spans

if TYPE_CHECKING:
    from core.tables.table import Table

OUTCOME_COLUMNS = ("row", "kept", "component", "posterior", "band", "weight")
_BYTES_COMPARED = 32


class Subset(Enum):
    ALL = auto()
    KEPT = auto()
    REMOVED = auto()
    TEST = auto()
    EXCLUDED = auto()
    SELECTED = auto()


@dataclass(frozen=True, eq=False)
class RowQuery:
    subset: Subset = Subset.ALL
    selected: Integers | None = None
    component: int | None = None
    posteriors: tuple[float, float] = (0.0, 1.0)
    sort_column: int = 0
    """An index into `OUTCOME_COLUMNS` followed by the table's columns."""
    descending: bool = False


def ordered_rows(table: Table, outcomes: Outcomes, query: RowQuery) -> Integers:
    """Empty cells come last in either direction, and ties keep the order of the file."""
    wanted = np.full(table.row_count, query.subset is Subset.ALL)
    flags = {
        Subset.KEPT: outcomes.kept,
        Subset.REMOVED: outcomes.removed,
        Subset.TEST: outcomes.in_test_set,
        Subset.EXCLUDED: outcomes.excluded,
    }
    if query.subset in flags:
        wanted |= flags[query.subset]
    elif query.subset is Subset.SELECTED and query.selected is not None:
        wanted[query.selected] = True
    if query.component:
        wanted &= outcomes.component == query.component
    if query.posteriors != (0.0, 1.0):
        wanted &= (outcomes.posterior >= query.posteriors[0]) & (outcomes.posterior <= query.posteriors[1])
    rows = np.flatnonzero(wanted)
    if query.sort_column == 0:
        return rows[::-1] if query.descending else rows
    keys = _sort_keys(table, outcomes, query.sort_column, rows)
    is_empty = np.isnan(keys)
    keys = keys[~is_empty]
    return np.concatenate(
        [rows[~is_empty][stable_order(-keys if query.descending else keys)], rows[is_empty]]
    )


def _sort_keys(table: Table, outcomes: Outcomes, index: int, rows: Integers) -> np.ndarray:
    if index < len(OUTCOME_COLUMNS):
        name = OUTCOME_COLUMNS[index]
        values = getattr(outcomes, name)[rows].astype(float)
        return np.where(values == 0, np.nan, values) if name in ("component", "band") else values
    column = table.columns[index - len(OUTCOME_COLUMNS)]
    if column.numbers is not None:
        return column.numbers[rows]
    if column.codes is not None:
        ranks = np.argsort(sorted(range(len(column.levels)), key=lambda code: column.levels[code].casefold()))
        return np.append(ranks, np.nan)[column.codes[rows]]
    return _text_ranks(table, column.name, rows)


def _text_ranks(table: Table, name: str, rows: Integers) -> Floats:
    """Text that is too long to hold is ordered by the start of each cell."""
    if len(rows) <= CHUNK_ROWS:
        text = table.text(name, rows).str.to_lowercase().replace("", None)
        return text.rank("min").cast(float).to_numpy()
    starts = np.empty(len(rows), f"S{_BYTES_COMPARED}")
    for span in spans(len(rows), CHUNK_ROWS // 8):
        text = table.text(name, rows[span]).str.to_lowercase().fill_null("")
        starts[span] = [cell.encode() for cell in text.to_list()]
    order = np.argsort(starts)
    ordered, ranks = starts[order], np.zeros(len(rows))
    ranks[order[1:]] = np.cumsum(ordered[1:] != ordered[:-1])
    return np.where(starts == b"", np.nan, ranks)

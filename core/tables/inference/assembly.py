"""From a reader's grid to a table whose columns have been judged."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import polars as pl

from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint
from core.support.threads import parallel_map
from core.tables.inference import numbers
from core.tables.inference.columns import ColumnInference, to_text
from core.tables.table import Column, Grid, Source, Table, closest
from core.tables.waiting import report, run_cancellably

_TOTAL = re.compile(
    r"\s*(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计|合計|總計)\s*[:：]?\s*", re.IGNORECASE
)
_MOST_COLUMN_NOTES = 20
_CELLS_AT_ONCE = 4_000_000


def _without_totals(grid: Grid) -> Grid:
    """Leaves out a last row that says it is the total, if one of its numbers bears that out."""
    last = grid.store.take(np.array([grid.row_count - 1])).row(0)
    caption = next((cell for cell in last if isinstance(cell, str) and _TOTAL.fullmatch(cell)), None)
    if caption is None or grid.row_count < 3:
        return grid
    columns = list(grid.cells)
    for cells in columns:
        values = (
            numbers.parse_numbers(to_text(cells).str.strip_chars(), grid.decimal or ".")
            if not cells.dtype.is_float()
            else cells
        )
        values = values.fill_nan(None)
        if values[-1] and np.isclose(values[-1], float(values[:-1].sum()), rtol=1e-3):
            message = Message(
                "The last row, “{caption}”, adds up the others and is left out.", caption=caption
            )
            shorter = [each[:-1] for each in columns]
            return replace(
                grid, row_count=grid.row_count - 1, cells=shorter, notes=[*grid.notes, Note(message)]
            )
    return replace(grid, cells=columns)


def _is_spare(column: Column, cells: pl.Series) -> bool:
    """A nameless, empty column, as a separator at the end of each line makes."""
    if (column.heading or "").strip() or column.missing < len(cells) or cells.dtype != pl.String:
        return False
    return not cells.str.strip_chars().str.len_bytes().sum()


def assemble(source: Source, grid: Grid, settings: Settings, checkpoint: Checkpoint) -> Table:
    names = list(grid.headings)
    if not grid.row_count or not names:
        raise InputError("The table has no rows of data.")
    limits.require_shape(grid.row_count, len(names))
    grid = _without_totals(grid) if grid.native is None else grid
    chosen = {closest(name, names): kind for name, kind in settings.kinds}
    judged: dict[str, tuple[Column, list[Note]]] = {}
    spare = set()

    def progress() -> float:
        return 0.9 + 0.1 * len(judged) / len(names)

    def judge(cells: pl.Series) -> None:
        report(checkpoint, progress())
        name = cells.name
        if cells.dtype != pl.Float64:
            limits.require_memory(len(cells) * (8 if cells.dtype.is_numeric() else 64))
        each = ColumnInference(name, settings, chosen.get(name) or grid.kinds.get(name), grid.decimal)
        strays = grid.strays[name].filter(pl.col("row") < grid.row_count) if name in grid.strays else None
        column = (
            each.numbers_with(strays, cells) if strays is not None and strays.height else each.column(cells)
        )
        column = replace(column, heading=grid.headings[name])
        judged[name] = column, each.notes
        if _is_spare(column, cells):
            spare.add(name)

    # A few at a time, so that each column's text can be freed once it is judged.
    pending = iter(grid.cells)
    while some := list(islice(pending, max(4, _CELLS_AT_ONCE // grid.row_count))):
        run_cancellably(partial(parallel_map, judge, some), checkpoint, progress())
    while len(names) > 1 and names[-1] in spare:
        names.pop()
    columns = tuple(judged[name][0] for name in names)
    notes = [*grid.notes, *_column_notes([note for name in names for note in judged[name][1]])]
    notes += [
        Note(Message("A kind was set for column “{name}”, but there is no such column.", name=name))
        for name, _ in settings.kinds
        if closest(name, names) is None
    ]
    return Table(
        source,
        grid.row_count,
        columns,
        grid.label,
        tuple(notes),
        grid.store,
        grid.detected,
        grid.variables,
        grid.native,
    )


def _column_notes(notes: list[Note]) -> list[Note]:
    if len(notes) <= _MOST_COLUMN_NOTES + 1:
        return notes
    rest = [note.message.values["name"] for note in notes[_MOST_COLUMN_NOTES:]]
    message = Message("There are {n:,} more notes like these, on {names}.", n=len(rest), names=quoted(rest))
    return [*notes[:_MOST_COLUMN_NOTES], Note(message)]

"""From a reader's grid to a table whose columns have been judged."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import limits, scratch
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint
from core.support.threads import parallel_map
from core.tables.inference import long_columns, numbers
from core.tables.inference.columns import ColumnInference, to_text
from core.tables.pieces import Pieces
from core.tables.table import Column, Grid, Source, Table, closest
from core.tables.waiting import report, run_cancellably

TOTAL = re.compile(
    r"\s*(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计|合計|總計)\s*[:：]?\s*", re.IGNORECASE
)
_MOST_COLUMN_NOTES = 20
_CELLS_AT_ONCE = 4_000_000


def _adds_up(cells: Pieces, decimal: str) -> bool:
    """Whether the last cell is the sum of several above it."""

    def parsed(piece: pl.Series) -> pl.Series:
        if not piece.dtype.is_float():
            piece = numbers.parse_numbers(to_text(piece).str.strip_chars(), decimal)
        return piece.fill_nan(0).fill_null(0)

    values = cells.mapped(parsed)
    if not (last := values.pieces[-1]()[-1]):
        return False
    total, terms = np.sum(list(values.each(lambda piece, _: (piece.sum(), (piece != 0).sum()))), axis=0)
    return bool(terms > 2 and np.isclose(last, total - last, rtol=1e-3))


def _without_totals(grid: Grid, pulse: Callable[[], None]) -> Grid:
    """Leaves out a last row that says it is the total, if no other row does and its numbers bear that out."""
    last = grid.store.take(np.array([grid.row_count - 1])).row(0, named=True)
    at = next((name for name, cell in last.items() if isinstance(cell, str) and TOTAL.fullmatch(cell)), None)
    if at is None or grid.row_count < 3:
        return grid
    cells = list(grid.cells)
    columns = {each.name: replace(Pieces.of(each), pulse=pulse) for each in cells}
    caption, grid = last.pop(at), replace(grid, cells=cells)
    if sum(columns[at].each(lambda piece, _: int((to_text(piece) == caption).sum()))) > 1:
        return grid
    filled = [name for name, cell in last.items() if cell is not None and not numbers.is_missing(str(cell))]
    sums = sum(_adds_up(columns[name], grid.decimal or ".") for name in filled)
    if not sums:
        return grid
    if 2 * sums <= len(filled):
        message = Message(
            "The last row, “{caption}”, is read as data, since only some of its cells add up the others. "
            "If it is a row of totals, delete it from the file.",
            caption=caption,
        )
        return replace(grid, notes=[*grid.notes, Note(message, needs_decision=True)])
    message = Message("The last row, “{caption}”, adds up the others and is left out.", caption=caption)
    shorter = [each.without_last() if isinstance(each, Pieces) else each[:-1] for each in cells]
    return replace(grid, row_count=grid.row_count - 1, cells=shorter, notes=[*grid.notes, Note(message)])


def _is_spare(column: Column, cells: Pieces) -> bool:
    """A nameless, empty column, as a separator at the end of each line makes."""
    return column.missing == len(cells) and all(
        cells.each(
            lambda each, _: each.dtype == pl.String and not each.str.strip_chars().str.len_bytes().sum()
        )
    )


def _judged(inference: ColumnInference, cells: pl.Series | Pieces, pulse: Callable[[], None]) -> Column:
    if isinstance(cells, pl.Series) and cells.dtype == pl.Float64 and inference.wanted in (None, Kind.NUMBER):
        return inference.column(cells)  # Its numbers are used where they lie.
    if len(cells) > long_columns.LONG:
        return long_columns.judge_in_pieces(inference, replace(Pieces.of(cells), pulse=pulse))
    column = inference.column(cells.whole() if isinstance(cells, Pieces) else cells)
    return column if column.numbers is None else replace(column, numbers=scratch.kept(column.numbers))


def assemble(source: Source, grid: Grid, settings: Settings, checkpoint: Checkpoint) -> Table:
    names = list(grid.headings)
    if not grid.row_count or not names:
        raise InputError("The table has no rows of data.")
    limits.require_shape(grid.row_count, len(names))
    grid = _without_totals(grid, partial(report, checkpoint, 0.9)) if grid.native is None else grid
    chosen = {closest(name, names): kind for name, kind in settings.kinds}
    judged: dict[str, tuple[Column, list[Note]]] = {}
    spare = set()

    def progress() -> float:
        return 0.9 + 0.1 * len(judged) / len(names)

    def pulse() -> None:
        report(checkpoint, progress())

    def judge(cells: pl.Series | Pieces) -> None:
        pulse()
        name = cells.name
        each = ColumnInference(name, settings, chosen.get(name) or grid.kinds.get(name), grid.decimal)
        strays = grid.strays[name].filter(pl.col("row") < grid.row_count) if name in grid.strays else None
        if strays is not None and strays.height and isinstance(cells, pl.Series):
            column = each.numbers_with(strays, cells)
        else:
            column = _judged(each, cells, pulse)
        column = replace(column, heading=grid.headings[name])
        judged[name] = column, each.notes
        if not (column.heading or "").strip() and _is_spare(column, Pieces.of(cells)):
            spare.add(name)

    def judge_all(some: list[pl.Series | Pieces]) -> None:
        with scratch.bounded(settings.memory):
            parallel_map(judge, some)

    # A few at a time, so that each column's text can be freed once it is judged. A long one fills the pool.
    at_once = 1 if grid.row_count > long_columns.LONG else max(4, _CELLS_AT_ONCE // grid.row_count)
    pending = iter(grid.cells)
    while some := list(islice(pending, at_once)):
        run_cancellably(partial(judge_all, some), checkpoint, progress())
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
        grid.carried,
    )


def _column_notes(notes: list[Note]) -> list[Note]:
    if len(notes) <= _MOST_COLUMN_NOTES + 1:
        return notes
    rest = [note.message.values["name"] for note in notes[_MOST_COLUMN_NOTES:]]
    message = Message("There are {n:,} more notes like these, on {names}.", n=len(rest), names=quoted(rest))
    return [*notes[:_MOST_COLUMN_NOTES], Note(message)]

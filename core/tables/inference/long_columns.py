"""Judging a column of millions of cells: its kind from rows spread through it, its values piece by piece."""

from dataclasses import replace

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support import scratch
from core.tables.inference.columns import MOST_LEVELS, ColumnInference, Strays, with_hazards
from core.tables.pieces import Pieces
from core.tables.table import Column

LONG = 2**20
"""Columns of up to this many cells are judged whole."""
_SAMPLED = 2**17


def judge_in_pieces(inference: ColumnInference, cells: Pieces) -> Column:
    if inference.is_declared(cells.pieces[0]()):
        return inference.declared(cells)
    sample = _sample(cells)
    trial = replace(inference, notes=[], rows=sample["row"])
    judged = trial.column(sample["cell"])
    inference.notes += trial.notes
    if judged.numbers is None:
        return _named(inference, cells)
    values = scratch.empty((len(cells),))
    settled = trial.settled(judged)

    def measure(piece: pl.Series, span: slice) -> tuple[Column, Strays | None]:
        each = replace(settled, notes=[], rows=range(span.start, span.stop))
        column = each.column(piece)
        values[span] = column.numbers
        return replace(column, numbers=None), each.strays

    columns, strays = zip(*cells.each(measure), strict=True)
    count = sum(column.strays for column in columns)
    if count:
        inference.note_strays(next(filter(None, strays)), count)
    return replace(
        judged,
        numbers=values,
        missing=sum(column.missing for column in columns),
        strays=count,
        has_formulas=any(column.has_formulas for column in columns),
        is_ascii=all(column.is_ascii for column in columns),
    )


def _sample(cells: Pieces) -> pl.DataFrame:
    step = len(cells) // _SAMPLED + 1

    def choose(piece: pl.Series, span: slice) -> pl.DataFrame:
        rows = np.arange(0, len(piece), step).tolist()
        # A nearly empty column shows its kind in its few cells; whole numbers show theirs by their size.
        rows += piece.is_not_null().arg_true().head(3).to_list()
        if piece.dtype.is_integer():
            rows += [piece.arg_min() or 0, piece.arg_max() or 0]
        chosen = np.unique(np.array(rows, np.int64))
        return pl.DataFrame({"row": chosen + span.start, "cell": piece.gather(chosen)})

    return pl.concat(cells.each(choose))


def _named(inference: ColumnInference, cells: Pieces) -> Column:
    blank = Column(cells.name, Kind.TEXT, 0)

    def survey(piece: pl.Series, span: slice) -> tuple[pl.Series, bool, Column]:
        _, spellings, odd = replace(inference, rows=range(span.start, span.stop)).cleaned(piece)
        is_padded = odd.str.contains(r"^\s|\s$").any()
        return spellings, is_padded, with_hazards(blank, odd)

    distinct, is_padded, has_formulas, is_ascii = pl.Series(dtype=pl.String), False, False, True
    for spellings, padded, hazards in cells.each(survey):
        if len(distinct) <= MOST_LEVELS + 50 or inference.wanted is Kind.CATEGORY:
            distinct = pl.concat([distinct, spellings.alias("")]).unique(maintain_order=True)
        is_padded |= padded
        has_formulas |= hazards.has_formulas
        is_ascii &= hazards.is_ascii
    text = cells.mapped(lambda piece: inference.written(piece, is_padded))
    column = inference.named(text, distinct)
    return replace(column, has_formulas=has_formulas, is_ascii=is_ascii)

"""A table with more rows after its own."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from core.support.arrays import Integers
from core.tables.table import Column, Store, Table


@dataclass(frozen=True, eq=False)
class AppendedStore:
    own: Store
    own_rows: int
    more: Store

    def take(self, rows: Integers) -> pl.DataFrame:
        is_own = rows < self.own_rows
        if is_own.all():
            return self.own.take(rows)
        more = self.more.take(rows[~is_own] - self.own_rows)
        if not is_own.any():
            return more
        own = self.own.take(rows[is_own])
        both = pl.concat([pl.DataFrame([own.get_column(name) for name in more.columns]), more])
        return both[np.argsort(np.argsort(~is_own, kind="stable"))]


def appended(table: Table, more: Table) -> Table:
    """`more` has the same columns, levels and cell types. Its rows are numbered from `table.row_count`."""
    return replace(
        table,
        row_count=table.row_count + more.row_count,
        columns=tuple(map(_joined, table.columns, more.columns, strict=True)),
        store=AppendedStore(table.store, table.row_count, more.store),
    )


def _joined(own: Column, more: Column) -> Column:
    joined = replace(own, missing=own.missing + more.missing)
    if own.numbers is not None and more.numbers is not None:
        return replace(joined, numbers=np.concatenate([own.numbers, more.numbers]))
    if own.codes is not None and more.codes is not None:
        return replace(joined, codes=np.concatenate([own.codes, more.codes]))
    if own.spellings and more.spellings:
        return replace(
            joined, spellings=(np.concatenate([own.spellings[0], more.spellings[0]]), own.spellings[1])
        )
    return joined

"""Columns as comparable figures: a number column's values, and each common category as 0 or 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.support.figures import mean_and_spread
from core.support.threads import parallel_map

if TYPE_CHECKING:  # The window imports this module before polars has loaded.
    from core.tables.table import Table

_MOST_LEVELS = 8
ABSENT_LEVEL = -2


@dataclass(frozen=True)
class Trait:
    column: str
    level: str | None = None
    is_date: bool = False

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"

    def describe(self, mean: float, spread: float) -> str:
        """A category's share, a date, or a number's mean ± standard deviation."""
        if not np.isfinite(mean):
            return "–"
        if self.level is not None:
            return f"{mean:z.1%}"
        return str(np.datetime64(int(mean), "D")) if self.is_date else mean_and_spread(mean, spread)


def traits_of(table: Table, names: Sequence[str], rows: Integers) -> tuple[Trait, ...]:
    traits = []
    for column in map(table.column, names):
        if column.numbers is not None:
            traits.append(Trait(column.name, is_date=column.kind is Kind.DATE))
        elif column.codes is not None:
            counts = np.bincount(column.codes[rows] + 1)[1:]
            commonest = np.argsort(-counts, kind="stable")[: min(_MOST_LEVELS, np.count_nonzero(counts))]
            traits += [Trait(column.name, column.levels[code]) for code in commonest]
    return tuple(traits)


def level_code(table: Table, trait: Trait) -> int | None:
    """Where the trait's category is among this table's own, which may be in another order or lack it."""
    from core.tables.table import closest

    if trait.level is None:
        return None
    levels = table.column(trait.column).levels
    found = closest(trait.level, levels)
    return ABSENT_LEVEL if found is None else levels.index(found)


def moments(
    table: Table,
    traits: Sequence[Trait],
    rows: Integers,
    pulse: Callable[[], None],
    parts: Sequence[Integers | slice] = (slice(None),),
) -> tuple[Floats, Floats]:
    """Means and standard deviations, parts of `rows` × traits. Gaps are left out, and NaN means only gaps."""
    means, spreads = np.full((2, len(parts), len(traits)), np.nan)

    def measure(place: int) -> None:
        pulse()
        trait = traits[place]
        column = table.column(trait.column)
        if trait.level is None and column.numbers is not None:
            values = column.numbers[rows]
        elif trait.level is not None and column.codes is not None:
            values = column.codes[rows] == level_code(table, trait)
        else:
            return
        for index, part in enumerate(parts):
            some = values[part]
            present = np.isfinite(some)
            if len(some := some if present.all() else some[present]):
                with np.errstate(over="ignore", invalid="ignore"):
                    means[index, place], spreads[index, place] = some.mean(), some.std()

    parallel_map(measure, range(len(traits)))
    return means, spreads


def in_spreads(differences: Floats, spreads: Floats) -> Floats:
    """0 where there is nothing to compare."""
    with np.errstate(all="ignore"):
        return np.nan_to_num(differences / spreads, nan=0.0, posinf=0.0, neginf=0.0)

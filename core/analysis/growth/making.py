"""Makes the rows that enlarge classes, from their training rows alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from core.analysis.features import choose_features, feature_matrix
from core.analysis.growth.drawing import draw_cluster
from core.analysis.growth.made import Made
from core.analysis.growth.spelling import Speller
from core.analysis.targets import find_class
from core.analysis.values import Prepared
from core.mixture.options import MixtureOptions
from core.mixture.posteriors import assign
from core.mixture.search import search
from core.settings.choices import Growth, Kind
from core.settings.declarations import Settings
from core.support.arrays import Floats, Integers
from core.support.errors import InputError
from core.support.limits import require_memory
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, Progress, unwatched
from core.tables.inference.columns import to_text
from core.tables.table import Column, FrameStore, Table, closest

FEWEST_TO_MODEL = 10
_MOST_TRAITS = 100
_ROWS_AT_ONCE = 50_000
_MAKING = Progress(Message("Making rows…"))


@dataclass(frozen=True, eq=False)
class _Batch:
    """One class's made rows."""

    donors: Integers
    cells: pl.DataFrame
    numbers: dict[str, Floats]
    """The columns that were drawn. Every other one is the donor's, or is blank."""
    blank: list[str]
    note: Message


def make_rows(prepared: Prepared, settings: Settings, checkpoint: Checkpoint = unwatched) -> Made | None:
    """`None` when no class is to be enlarged."""
    shortfalls = _shortfalls(prepared, settings)
    if not shortfalls:
        return None
    require_memory(sum(shortfalls.values()) * (64 * len(prepared.table.columns) + 32))
    batches = {
        name: _batch(prepared, name, count, settings, checkpoint) for name, count in shortfalls.items()
    }
    table = _table(prepared.table, list(batches.values()))
    parts = np.split(np.arange(table.row_count), np.cumsum(list(shortfalls.values()))[:-1])
    class_rows = dict(zip(shortfalls, parts, strict=True))
    matrices = {
        name: feature_matrix(table, prepared.features, rows, checkpoint)[0]
        for name, rows in class_rows.items()
    }
    notes = [batch.note for batch in batches.values()]
    if blank := list(dict.fromkeys(name for batch in batches.values() for name in batch.blank)):
        notes.append(
            Message(
                "Drawn rows leave {names} empty, since IDs and free text belong to real rows.",
                names=quoted(blank),
            )
        )
    donors = np.concatenate([batch.donors for batch in batches.values()])
    return Made(table, class_rows, matrices, donors, tuple(map(Note, notes)))


def _shortfalls(prepared: Prepared, settings: Settings) -> dict[str, int]:
    sizes = prepared.class_sizes
    if settings.grow and None in sizes:
        raise InputError("Enlarging a class needs a class column. Choose one.")
    wanted = {find_class(name, sizes): count for name, count in settings.grow}
    for name, count in wanted.items():
        if count < sizes[name]:
            raise InputError(
                "Class “{name}” already has {size:,} rows, so it cannot be enlarged to {count:,}.",
                name=name,
                size=sizes[name],
                count=count,
            )
    return {str(name): wanted[name] - size for name, size in sizes.items() if wanted.get(name, 0) > size > 0}


def _batch(prepared: Prepared, name: str, count: int, settings: Settings, checkpoint: Checkpoint) -> _Batch:
    table, rows, pulse = prepared.table, prepared.class_rows[name], partial(checkpoint, _MAKING)
    # RandomState's stream is frozen, so a saved analysis keeps its made rows through NumPy upgrades.
    random = np.random.RandomState([settings.seed, list(prepared.class_rows).index(name)])
    # Every real row gives as often as any other, give or take one.
    donors = random.permutation(np.resize(random.permutation(len(rows)), count))
    real = _cells(table, rows, pulse)
    blank = _identifying(prepared, settings)
    others = [column for column in table.columns if column.name not in (*blank, *_label_columns(prepared))]
    drawn = [column for column in others if _is_amount(column, real.schema[column.name], rows)]
    if reason := _reason_to_repeat(name, count, len(rows), bool(drawn), settings):
        return _Batch(rows[donors], real[donors], {}, [], reason)

    matrix, _ = feature_matrix(table, prepared.features, rows, checkpoint)
    mixture = search(matrix, MixtureOptions.of(settings), lambda _: pulse()).best.mixture
    component, _ = assign(mixture, matrix, lambda _: pulse())
    values = np.column_stack([_finite(column, rows) for column in drawn])
    traits = _traits([column for column in others if column not in drawn], rows)
    wanted, nearest = np.empty((count, len(drawn))), np.empty((count, len(drawn)), np.int64)
    for cluster in np.unique(component[donors]):
        members, takers = np.flatnonzero(component == cluster), component[donors] == cluster
        givers = np.searchsorted(members, donors[takers])
        wanted[takers], places = draw_cluster(values[members], traits[members], givers, random, pulse)
        nearest[takers] = members[places]

    cells, numbers = real[donors].to_dict(), {}
    for place, column in enumerate(drawn):
        assert column.numbers is not None
        cells[column.name], numbers[column.name] = _written(
            real.get_column(column.name), column.numbers[rows], wanted[:, place], nearest[:, place], pulse
        )
    cells |= {each: cells[each].clear(count) for each in blank}
    note = Message(
        "Class “{name}” gains {count:,} made {count:row|rows}, drawn from a mixture of {k} "
        "{k:cluster|clusters} fitted to its {size:,} real rows.",
        name=name,
        count=count,
        k=mixture.components,
        size=len(rows),
    )
    return _Batch(rows[donors], pl.DataFrame(list(cells.values())), numbers, blank, note)


def _reason_to_repeat(
    name: str, count: int, size: int, has_amounts: bool, settings: Settings
) -> Message | None:
    facts = {"name": name, "count": count, "size": size}
    if settings.grow_by is Growth.REPEAT:
        return Message("Class “{name}” gains {count:,} {count:repeat|repeats} of its real rows.", **facts)
    if size < FEWEST_TO_MODEL:
        return Message(
            "Class “{name}” has only {size} {size:row|rows}, too few to model, so it gains {count:,} "
            "{count:repeat|repeats} of {size:it|them}.",
            **facts,
        )
    if not has_amounts:
        return Message(
            "Class “{name}” has no numbers that could be drawn, so it gains {count:,} "
            "{count:repeat|repeats} of its real rows.",
            **facts,
        )
    return None


def _cells(table: Table, rows: Integers, pulse: Callable[[], None]) -> pl.DataFrame:
    parts = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        pulse()
        parts.append(table.cells(rows[start : start + _ROWS_AT_ONCE]))
    return pl.concat(parts, rechunk=True)


def _label_columns(prepared: Prepared) -> tuple[str, ...]:
    return prepared.classes.columns if prepared.classes else ()


def _identifying(prepared: Prepared, settings: Settings) -> list[str]:
    """The columns that say who a row is, rather than what it is like."""
    table, training = prepared.table, np.flatnonzero(prepared.in_training)
    descriptive: set[str | None] = {*prepared.features.columns}
    if settings.columns is not None:
        descriptive |= set(choose_features(table, _label_columns(prepared), None, training).columns)
    descriptive -= {prepared.subject}
    descriptive |= {*_label_columns(prepared)}
    descriptive |= {closest(name, table.names) for name in (settings.time or "", *(settings.within or ()))}

    def varies(column: Column) -> bool:
        values = _finite(column, training)
        values = values[~np.isnan(values)]
        return bool(len(values) and values.min() < values.max())

    return [
        column.name
        for column in table.columns
        if column.name not in descriptive
        and (column.kind is Kind.TEXT or (column.kind is not Kind.DATE and varies(column)))
    ]


def _finite(column: Column, rows: Integers) -> Floats:
    """Numbers or category codes, with NaN for anything else."""
    if column.numbers is not None:
        return np.where(np.isfinite(column.numbers[rows]), column.numbers[rows], np.nan)
    codes = np.full(len(rows), -1) if column.codes is None else column.codes[rows]
    return np.where(codes < 0, np.nan, codes)


def _is_amount(column: Column, cell_type: pl.DataType, rows: Integers) -> bool:
    """A column of two values is a category in all but name, and may be one of a set that must agree."""
    if column.kind is not Kind.NUMBER or not (cell_type == pl.String or cell_type.is_numeric()):
        return False
    values = _finite(column, rows)
    return len(np.unique(values[~np.isnan(values)])) > 2


def _traits(columns: list[Column], rows: Integers) -> Floats:
    """What a made row takes from its donor, as numbers that its drawn values can follow."""
    traits, candidates = [], []
    for column in columns:
        values = _finite(column, rows)
        if column.kind is Kind.DATE:
            ranks = np.searchsorted(np.sort(values), values) / len(rows)
            traits.append(ranks)
            continue
        values = np.nan_to_num(values, nan=np.inf)
        levels, counts = np.unique(values, return_counts=True)
        candidates += [
            (min(n, len(rows) - n), values, level) for level, n in zip(levels, counts, strict=True)
        ]
    commonest = sorted(candidates, key=lambda each: -each[0])[:_MOST_TRAITS]
    traits += [values == level for _, values, level in commonest]
    return np.array(traits, float).reshape(-1, len(rows)).T


def _written(
    real: pl.Series, values: Floats, wanted: Floats, nearest: Integers, pulse: Callable[[], None]
) -> tuple[pl.Series, Floats]:
    """Cells of the real ones' type and spelling, and their values."""
    speller = Speller(real if real.dtype == pl.String else to_text(real), values)
    texts, parts = [], []
    for start in range(0, len(wanted), _ROWS_AT_ONCE):
        pulse()
        span = slice(start, start + _ROWS_AT_ONCE)
        text, part = speller.spell(wanted[span], nearest[span])
        texts.append(text)
        parts.append(part)
    cells, numbers = pl.concat(texts).cast(real.dtype), np.concatenate(parts)
    if real.dtype == pl.Float32:
        numbers = numbers.astype(np.float32).astype(float)
    return cells, numbers


def _table(real: Table, batches: list[_Batch]) -> Table:
    def gathered(name: str, values: np.ndarray, gap: float) -> np.ndarray:
        parts = [batch.numbers.get(name, values[batch.donors]) for batch in batches]
        for batch, part in zip(batches, parts, strict=True):
            if name in batch.blank:
                part[:] = gap
        return np.concatenate(parts)

    def made(column: Column) -> Column:
        if column.numbers is not None:
            numbers = gathered(column.name, column.numbers, np.nan)
            return replace(column, numbers=numbers, missing=int(np.isnan(numbers).sum()))
        if column.codes is not None:
            codes = gathered(column.name, column.codes, -1)
            return replace(column, codes=codes, missing=int((codes < 0).sum()))
        spellings = column.spellings and (gathered(column.name, column.spellings[0], -1), column.spellings[1])
        return replace(column, spellings=spellings, missing=frame.get_column(column.name).null_count())

    frame = pl.concat([batch.cells for batch in batches])
    columns = tuple(map(made, real.columns))
    return replace(real, row_count=frame.height, columns=columns, notes=(), store=FrameStore(frame))

"""Which columns are modelled, and the matrix that the mixture sees."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from core.mixture.filling import fill_gaps
from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.support.messages import Message, Note, Remedy, quoted
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.scratch import spans
from core.support.threads import parallel_map
from core.tables.table import Column, Table

ROW_NUMBER = "row number"
MOST_INDICATORS = 60
_PROBE_ROWS = 4096
_COLUMNS_AT_ONCE = 256
_FEWEST_TO_JUDGE = 8
_ALMOST_PERFECT = 0.9995
_PERFECT = 1 - 1e-12

_ID_WORD = re.compile(r"(^|[^a-z])(id|uid|uuid)([^a-z]|$)|编号|序号|学号|工号|单号|账号|卡号|編號|序號")
_COUNTER_NAME = re.compile(
    r"(row|record|case|serial|sample|account|order|invoice|s|sl|sr)?[ ._]*(code)?[ ._]*"
    r"(no|nr|num|number|#)\.?"
    r"|index|idx|key|row|rownames|serial|obs|(user|customer|cust|patient|row|record|order|student|employee)id|unnamed.*"
)
_NO_NAME = re.compile(r"(column|col|var|x|v)?[ _]*\d*")


@dataclass(frozen=True)
class Feature:
    """One column of the matrix."""

    name: str
    column: str | None
    """`None` for the row number, which stands in when no column can be modelled."""
    level: int | None = None
    """The category that an indicator marks."""


@dataclass(frozen=True)
class Features:
    columns: tuple[str, ...]
    """The table's columns in use: the sample is matched on all of them."""
    variables: tuple[Feature, ...]
    notes: tuple[Note, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The matrix's columns, in the order of a mixture's means."""
        return tuple(variable.name for variable in self.variables)


class _Flaw(Enum):
    IDENTIFIER = auto()
    DATE = auto()
    CARRIED = auto()
    CONSTANT = auto()
    EMPTY = auto()
    TEXT = auto()
    LABEL = auto()


def choose_features(
    table: Table,
    label_columns: Collection[str] | None,
    requested: tuple[str, ...] | None,
    rows: Integers,
    subject: str | None = None,
) -> Features:
    """Judges the columns on `rows` alone. Requested columns are used wherever they can be."""
    labels = {label_columns} if isinstance(label_columns, str) else set(label_columns or ())
    if requested is None:
        offered = [column for column in table.columns if column.name not in labels]
    else:
        offered = list(dict.fromkeys(table.column(name) for name in requested))
    probe = rows
    if len(rows) > _PROBE_ROWS:
        probe = rows[np.sort(np.random.default_rng(0).choice(len(rows), _PROBE_ROWS, replace=False))]

    by_flaw: dict[_Flaw | None, list[Column]] = defaultdict(list)
    for column in offered:
        flaw = _Flaw.LABEL if column.name in labels else _lack_of_values(column, rows, probe)
        if flaw is None and requested is None:
            if column.name in table.carried:
                flaw = _Flaw.CARRIED
            elif column.kind is Kind.DATE:
                flaw = _Flaw.DATE
            elif column.name == subject or _is_identifier(table, column, probe):
                flaw = _Flaw.IDENTIFIER
        by_flaw[flaw].append(column)
    # With nothing better, a doubtful column is still more use than none.
    last_resorts = (None, _Flaw.CARRIED, _Flaw.DATE, _Flaw.IDENTIFIER, _Flaw.CONSTANT)
    used = next((by_flaw.pop(flaw) for flaw in last_resorts if flaw in by_flaw), [])
    notes = [_left_out(flaw, columns, table, used) for flaw, columns in by_flaw.items() if flaw]

    numeric = [column for column in used if column.numbers is not None]
    categories = [column for column in used if column.numbers is None]
    if numeric:
        echoes = _echoes(numeric, probe, _ALMOST_PERFECT if requested is None else _PERFECT)
        variables = [Feature(column.name, column.name) for column in numeric if column.name not in echoes]
        notes += _numeric_notes(echoes, categories)
    elif categories:
        variables = _indicators(categories, rows)
        message = Message(
            "There is no numeric column, so the mixture models the commonest categories as 0 or 1."
        )
        notes.append(Note(message))
    else:
        variables = [Feature(ROW_NUMBER, None)]
        notes.append(Note(Message("No column can be modelled, so rows are kept evenly through the table.")))
    return Features(tuple(column.name for column in used), tuple(variables), tuple(notes))


def feature_matrix(
    table: Table, features: Features, rows: Integers, checkpoint: Checkpoint = unwatched
) -> tuple[Floats, tuple[Note, ...]]:
    """A finite float64 matrix of rows × `features.names` in the file's units, column-major (Fortran order).

    Missing and infinite cells are filled in from `rows` alone.
    """
    matrix = np.empty((len(rows), len(features.variables)), order="F")
    by_name = {column.name: column for column in table.columns}

    def copy_counting_gaps(span: slice) -> list[int]:
        checkpoint(Progress(Message("Gathering the columns")))
        some, block = rows[span], matrix[span]
        for variable, values in zip(features.variables, block.T, strict=True):
            if variable.column is None:
                values[:] = some + 1
            elif variable.level is None:
                values[:] = _values(by_name[variable.column], some)
            else:
                values[:] = _values(by_name[variable.column], some) == variable.level
        return [len(some) - int(np.count_nonzero(np.isfinite(values))) for values in block.T]

    parts = parallel_map(copy_counting_gaps, spans(len(rows), max(2**13, 2**20 // matrix.shape[1])))
    gaps = [sum(counts) for counts in zip(*parts, strict=True)]
    if not any(gaps):
        return matrix, ()
    progress = Progress(Message("Filling in missing cells"))
    fill_gaps(matrix, lambda: checkpoint(progress))
    message = Message(
        "For modelling only, {count:,} missing or infinite {count:cell|cells} in {names} "
        "{count:was|were} filled in from similar rows. Rows are exported as they were.",
        count=sum(gaps),
        names=quoted([name for name, count in zip(features.names, gaps, strict=True) if count]),
    )
    return matrix, (Note(message),)


def _values(column: Column, rows: Integers) -> Floats:
    """Numbers, or category codes, with NaN where a cell is missing."""
    if column.numbers is not None:
        return column.numbers[rows]
    assert column.codes is not None
    codes = column.codes[rows]
    return np.where(codes < 0, np.nan, codes)


def _present(column: Column, rows: Integers) -> Floats:
    values = _values(column, rows)
    return values[np.isfinite(values)]


def _lack_of_values(column: Column, rows: Integers, probe: Integers) -> _Flaw | None:
    if column.numbers is None and column.codes is None:
        return _Flaw.EMPTY if column.missing and column.missing >= len(rows) else _Flaw.TEXT
    for some in (probe, rows):
        values = _present(column, some)
        # A category that is either ticked or blank tells rows apart too.
        ticked_or_blank = column.numbers is None and len(values) < len(some)
        if len(values) and (ticked_or_blank or values.min() < values.max()):
            return None
    return _Flaw.CONSTANT if len(values) else _Flaw.EMPTY


def _is_identifier(table: Table, column: Column, probe: Integers) -> bool:
    values = _present(column, probe)
    if len(values) < 3 or (values != np.rint(values)).any():
        return False
    distinct = len(np.unique(values))
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower().strip()
    if _ID_WORD.search(name) and distinct > min(50, 0.9 * len(values)):
        return True
    if distinct < 0.85 * len(values):
        return False
    if distinct == len(values) == len(probe) and column.numbers is not None:
        follows_rows = np.ptp(values - probe) == 0 or np.ptp(values + probe) == 0
        is_shuffled_count = np.ptp(values) < table.row_count and len(values) >= 30
        if is_shuffled_count or (follows_rows and len(values) >= _FEWEST_TO_JUDGE):
            return True
    if _COUNTER_NAME.fullmatch(name) and distinct == len(values):
        return True
    return column is table.columns[0] and _is_unnamed_code(table, name, values, probe)


def _is_unnamed_code(table: Table, name: str, values: Floats, probe: Integers) -> bool:
    """Long whole numbers that open each row and dwarf everything else in it."""
    if not (_NO_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name)) or len(values) < 30:
        return False
    others = [_present(other, probe) for other in table.columns[1:] if other.kind is Kind.NUMBER]
    sizes = [np.median(np.abs(other)) for other in others if len(other)]
    has_fractions_only = all((other != np.rint(other)).any() for other in others)
    is_code = values.min() >= 10_000 and np.median(values) > 100 * max(sizes, default=np.inf)
    return bool(is_code and not has_fractions_only)


def _echoes(numeric: list[Column], probe: Integers, threshold: float) -> dict[str, str]:
    """Each column that only repeats an earlier one, and that one's name."""
    if len(probe) < _FEWEST_TO_JUDGE or len(numeric) < 2:
        return {}
    values = np.array([_values(column, probe[:: 1 + len(numeric) // 500]) for column in numeric])
    directions = np.array([_direction(each) for each in values])
    echoes: dict[str, str] = {}
    for span in spans(len(numeric), _COLUMNS_AT_ONCE):
        alike = np.tril(np.abs(directions[span] @ directions[: span.stop].T) >= threshold, span.start - 1)
        for later in span.start + np.flatnonzero(alike.any(axis=1)):
            for earlier in np.flatnonzero(alike[later - span.start]):
                # One wild row, or two distant clusters, correlate any columns; their ranks are not fooled.
                if numeric[earlier].name not in echoes and _ranks_agree(values[earlier], values[later]):
                    echoes[numeric[later].name] = numeric[earlier].name
                    break
    return echoes


def _direction(values: Floats) -> Floats:
    """Centred and of unit length, so that a dot product is a correlation."""
    present = np.isfinite(values)
    centred = np.where(present, values, 0.0)
    centred /= np.abs(centred).max() or 1.0
    centred -= present * (centred.sum() / max(1, present.sum()))
    return centred / (np.linalg.norm(centred) or 1.0)


def _ranks_agree(first: Floats, second: Floats) -> bool:
    both = np.isfinite(first) & np.isfinite(second)
    if both.sum() < _FEWEST_TO_JUDGE:
        return False
    return bool(abs(np.dot(_direction(_ranks(first[both])), _direction(_ranks(second[both])))) > 0.995)


def _ranks(values: Floats) -> Floats:
    """Equal values share the middle of their ranks."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2


def _indicators(categories: list[Column], rows: Integers) -> list[Feature]:
    """Every column's commonest level, then every column's second, and so on."""
    ranked = []
    for place, column in enumerate(categories):
        counts = np.bincount(_present(column, rows).astype(np.intp))
        # The rarest level is implied by the others.
        levels = np.argsort(-counts, kind="stable")[: max(1, np.count_nonzero(counts) - 1)]
        ranked += [(rank, place, int(level)) for rank, level in enumerate(levels[:MOST_INDICATORS])]
    chosen = sorted((place, level) for _, place, level in sorted(ranked)[:MOST_INDICATORS])
    return [
        Feature(
            f"{categories[place].name} = {categories[place].levels[level]}", categories[place].name, level
        )
        for place, level in chosen
    ]


def _numeric_notes(echoes: dict[str, str], categories: list[Column]) -> list[Note]:
    messages = []
    if echoes:
        messages.append(
            Message(
                "The mixture leaves out {names}, which {count:duplicates|duplicate} or {count:is|are} "
                "almost perfectly correlated with {originals}.",
                names=quoted(list(echoes)),
                originals=quoted(list(dict.fromkeys(echoes.values()))),
                count=len(echoes),
            )
        )
    if categories:
        messages.append(
            Message(
                "{count:Column|Columns} {names} {count:holds|hold} categories, which the mixture leaves "
                "out. “Keep the shape” still keeps their shares.",
                names=quoted([column.name for column in categories]),
                count=len(categories),
            )
        )
    return [Note(message) for message in messages]


def _left_out(flaw: _Flaw, columns: list[Column], table: Table, used: list[Column]) -> Note:
    values = {"names": quoted([column.name for column in columns]), "count": len(columns)}
    message = {
        _Flaw.CARRIED: Message(
            "{count:Column|Columns} {names} {count:is|are} from a matrix other than “X”, and "
            "{count:is|are} exported but not modelled.",
            **values,
        ),
        _Flaw.IDENTIFIER: Message(
            "{count:Column|Columns} {names} {count:looks|look} like a row number or an ID "
            "and {count:is|are} not modelled.",
            **values,
        ),
        _Flaw.DATE: Message(
            "{count:Column|Columns} {names} {count:holds|hold} dates and {count:is|are} not modelled.",
            **values,
        ),
        _Flaw.CONSTANT: Message(
            "{count:Column|Columns} {names} {count:is|are} constant and not modelled.", **values
        ),
        _Flaw.EMPTY: Message(
            "{count:Column|Columns} {names} {count:is|are} empty and not modelled.", **values
        ),
        _Flaw.TEXT: Message(
            "{count:Column|Columns} {names} {count:holds|hold} text and {count:is|are} not modelled.",
            **values,
        ),
        _Flaw.LABEL: Message("Column {names} names the classes, so it is not modelled.", **values),
    }[flaw]
    if flaw not in (_Flaw.IDENTIFIER, _Flaw.DATE, _Flaw.CARRIED):
        return Note(message)
    wanted = {*used, *columns}
    with_them = tuple(column.name for column in table.columns if column in wanted)
    return Note(message, Remedy(Message("Use {count:it|them}", count=len(columns)), {"columns": with_them}))

"""Weka's ARFF and its cousin, KEEL's .dat: declarations, then comma-separated rows."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import polars as pl

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint
from core.tables.inference.dates import format_from_java
from core.tables.inference.layout import no_rows
from core.tables.inference.numbers import SURELY_MISSING
from core.tables.pieces import Pieces
from core.tables.readers.delimited import first_records, sample_of, unchosen
from core.tables.readers.loading import Decoded
from core.tables.table import Grid, closest, unique_names
from core.tables.text.dialect import ALIGNED, Dialect
from core.tables.text.records import Text, end_of_line, line_number
from core.tables.text.store import Scanner
from core.tables.waiting import report

_OPENING = re.compile(rb"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(
    rf"({_QUOTED}|[^{{]+?)\s*(\{{.*|\s(?:numeric|real|integer|string|date)\b.*)", re.IGNORECASE
)
_SPARSE_CELL = re.compile(rf"(\d+)\s+({_QUOTED}|[^,}}]+)".encode())
_LISTED = re.compile(rf"[{{,]\s*({_QUOTED}|[^,}}]*)")
_BEFORE_COMMENT = re.compile(rf"""(?:[^%'"]++|{_QUOTED}|['"])*+""".encode())
_WEIGHT = re.compile(rb"\{\s*([-+.0-9eE]+)\s*\}$")
_LATE_COMMENT = re.compile(rb"(?m)^[ \t]*+[^%\s][^%\n]*+%")
_BARE_QUERY = re.compile(rf"({_QUOTED})|(?<![^,\s])\?(?![^,\s])".encode())
_NUMERIC = ("numeric", "real", "integer")
_COMMAS = Dialect(",", weka=True)


@dataclass(frozen=True)
class _Attribute:
    heading: str
    kind: Kind | None
    values: tuple[str, ...] = ()
    date_format: str | None = None
    zero: bytes = b"0"
    """What a sparse row means by leaving the column out."""

    def applied(self, cells: pl.Series | Pieces) -> pl.Series | Pieces:
        """Text as the values or the dates that are declared."""
        if isinstance(cells, Pieces) or not (self.values or self.date_format):
            return cells
        text = cells.str.strip_chars()
        text = text.set(text.is_in(list({*SURELY_MISSING} - {*self.values})).fill_null(False), None)
        if not self.date_format:
            return text.cast(pl.Enum(text.drop_nulls().unique(maintain_order=True)))
        with suppress(pl.exceptions.PolarsError):  # Cells that break the format are judged like any text.
            return text.str.to_datetime(self.date_format, time_unit="us")
        return cells


def is_arff(decoded: Decoded) -> bool:
    return bool(_OPENING.match(decoded.text, decoded.start))


def _unquoted(word: str) -> str:
    return _COMMAS.split(word.encode())[0].decode() if word[:1] in "'\"" else word


def _uncommented(line: bytes) -> bytes:
    return (_BEFORE_COMMENT.findall(line)[0] if b"%" in line else line).strip()


def _attribute(heading: str, declared: str) -> _Attribute:
    if declared.startswith("{"):
        listed = [value.strip() for value in _LISTED.findall(declared)]
        return _Attribute(
            heading, Kind.CATEGORY, tuple(map(_unquoted, filter(None, listed))), zero=listed[0].encode()
        )
    if declared.lower().startswith("date") and (pattern := declared[4:].strip()):
        return _Attribute(heading, None, date_format=format_from_java(_unquoted(pattern)))
    return _Attribute(heading, Kind.NUMBER if declared.lower().startswith(_NUMERIC) else None)


def _declarations(text: Text, start: int) -> tuple[list[_Attribute], str | None, int]:
    """The attributes, the one that is declared as the output, and where the rows start."""
    attributes: list[_Attribute] = []
    output = None
    while start < len(text):
        stop = end_of_line(text, start)
        line = _uncommented(text[start:stop]).decode()
        keyword, rest = [*line.split(None, 1), "", ""][:2]
        keyword = keyword.lower()
        if keyword == "@data" and attributes:
            return attributes, output, stop
        if keyword == "@data":
            break
        if keyword == "@attribute" and (match := _ATTRIBUTE.fullmatch(rest)):
            attributes.append(_attribute(_unquoted(match[1]), match[2].strip()))
            limits.require_shape(1, len(attributes))
        elif keyword in ("@output", "@outputs"):
            output = _unquoted(rest.split(",")[-1].strip())
        elif line and keyword not in ("@relation", "@input", "@inputs"):
            raise InputError(
                "Line {line:,} is not an ARFF or KEEL declaration that Gaussieve knows: {text}",
                line=line_number(text, start),
                text=line[:80],
            )
        start = stop
    raise InputError("The file has no @attribute lines followed by @data. It may have been cut short.")


def _dense(line: bytes, zeros: list[bytes], number: int) -> bytes:
    """Spells out a row such as {3 1.5, 9 yes}."""
    given = {int(position): value for position, value in _SPARSE_CELL.findall(line)}
    if b"}" not in line or max(given, default=0) >= len(zeros):
        raise InputError("Line {line:,} is not a whole sparse row of this file's columns.", line=number)
    cells = zeros.copy()
    for position, value in given.items():
        cells[position] = value
    return b",".join(cells)


def _respelled(
    text: Text, start: int, attributes: list[_Attribute], checkpoint: Checkpoint
) -> tuple[Text, bool]:
    """Line for line: dense rows without comments. If any row has a weight, each gains it as a last cell."""
    has_query = any("?" in each.values for each in attributes)
    has_comments = text.find(b"%", start) >= 0 and _LATE_COMMENT.search(text, start)
    if not (has_query or has_comments or text.find(b"{", start) >= 0):
        return text, False
    lines, zeros, first = (
        text[start:].splitlines(),
        [each.zero for each in attributes],
        line_number(text, start),
    )
    limits.require_shape(len(lines), len(zeros))
    limits.require_memory(16 * len(lines) * len(zeros))
    weights = {}
    for index, line in enumerate(map(_uncommented, lines)):
        report(checkpoint, 0.2)
        if (weight := _WEIGHT.search(line, max(0, len(line) - 64))) and weight.start():
            line, weights[index] = line[: weight.start()].rstrip().removesuffix(b","), weight[1]
        line = _dense(line, zeros, first + index) if line.startswith(b"{") else line
        # Beside the value '?', a bare ? is still missing.
        lines[index] = _BARE_QUERY.sub(rb"\1", line) if has_query else line
    if weights:
        lines = [line and line + b"," + weights.get(index, b"1") for index, line in enumerate(lines)]
    return text[:start] + b"\n".join(lines), bool(weights)


def read_arff(decoded: Decoded, settings: Settings, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    attributes, output, start = _declarations(decoded.text, decoded.start)
    text, is_weighted = _respelled(decoded.text, start, attributes, checkpoint)
    attributes += [_Attribute("instance weight", Kind.TEXT)] * is_weighted
    rows = first_records(text, start, _COMMAS)
    if not rows:
        raise no_rows(Settings())
    headings = [each.heading for each in attributes]
    names = unique_names(headings)
    named = dict(zip(names, attributes, strict=True))
    # Weka itself takes tabs and spaces between cells too.
    is_aligned = len(names) > 1 and all(len(row.cells) == 1 for row in rows)
    dialect = Dialect(ALIGNED, weka=True) if is_aligned else _COMMAS
    kinds = {name: each.kind for name, each in named.items() if each.kind}
    numeric = {name for name in unchosen(names, settings) if kinds.get(name) is Kind.NUMBER}
    sample = sample_of(first_records(text, start, dialect))
    scanner = Scanner(text, dialect, names, numeric, sample, ".", checkpoint)
    grid = scanner.scan(start, most_rows, headings, len(names))
    message = Message(
        "The rows' weights are exported as “{name}”. They do not affect the sample.", name=names[-1]
    )
    return replace(
        grid,
        cells=(named[cells.name].applied(cells) for cells in grid.cells),
        notes=[*grid.notes, *[Note(message)] * is_weighted],
        detected={"encoding": decoded.encoding},
        kinds=kinds,
        label=closest(output, names) if output else None,
        decimal=".",
    )

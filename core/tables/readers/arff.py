"""Weka's ARFF and its cousin, KEEL's .dat: declarations, then comma-separated rows."""

import re
from dataclasses import dataclass, field, replace

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.inference.layout import no_rows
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
_KINDS = {"nume": Kind.NUMBER, "real": Kind.NUMBER, "inte": Kind.NUMBER}
_COMMAS = Dialect(",", weka=True)


@dataclass
class _Declarations:
    headings: list[str] = field(default_factory=list)
    kinds: list[Kind | None] = field(default_factory=list)
    zeros: list[bytes] = field(default_factory=list)
    """What a sparse row means by leaving the column out."""
    output: str | None = None
    data: int = 0


def is_arff(decoded: Decoded) -> bool:
    return bool(_OPENING.match(decoded.text, decoded.start))


def _unquoted(word: str) -> str:
    return _COMMAS.split(word.encode())[0].decode() if word[:1] in "'\"" else word


def _declarations(text: Text, start: int) -> _Declarations:
    found = _Declarations()
    while start < len(text):
        stop = end_of_line(text, start)
        line = text[start:stop].decode().strip()
        keyword, rest = [*line.split(None, 1), "", ""][:2]
        keyword = keyword.lower()
        if keyword == "@data":
            found.data = stop
            break
        if keyword == "@attribute" and (match := _ATTRIBUTE.fullmatch(rest)):
            values = match[2].strip()
            nominal = values.startswith("{")
            found.headings.append(_unquoted(match[1]))
            found.kinds.append(Kind.CATEGORY if nominal else _KINDS.get(values[:4].lower()))
            first = re.match(rf"\{{\s*({_QUOTED}|[^,}}]*)", values)
            found.zeros.append(first[1].encode() if first else b"0")
            limits.require_shape(1, len(found.headings))
        elif keyword in ("@output", "@outputs"):
            found.output = _unquoted(rest.split(",")[-1].strip())
        elif line and not line.startswith("%") and keyword not in ("@relation", "@input", "@inputs"):
            raise InputError(
                "Line {line:,} is not an ARFF or KEEL declaration that Gaussieve knows: {text}",
                line=line_number(text, start),
                text=line[:80],
            )
        start = stop
    if not found.data or not found.headings:
        raise InputError("The file has no @attribute lines followed by @data. It may have been cut short.")
    return found


def _dense(text: Text, declared: _Declarations, checkpoint: Checkpoint) -> bytes:
    """Spells out rows such as {3 1.5, 9 yes}, line for line."""
    lines = text[declared.data :].splitlines()
    limits.require_shape(len(lines), len(declared.zeros))
    limits.require_memory(16 * len(lines) * len(declared.zeros))
    for index, line in enumerate(lines):
        report(checkpoint, 0.2)
        if line.lstrip().startswith(b"{"):
            cells = declared.zeros.copy()
            given = [(int(position), value) for position, value in _SPARSE_CELL.findall(line)]
            if b"}" not in line or any(position >= len(cells) for position, _ in given):
                raise InputError(
                    "Line {line:,} is not a whole sparse row of this file's columns.",
                    line=line_number(text, declared.data) + index,
                )
            for position, value in given:
                cells[position] = value
            lines[index] = b",".join(cells)
    return text[: declared.data] + b"\n".join(lines)


def read_arff(decoded: Decoded, settings: Settings, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    text = decoded.text
    declared = _declarations(text, decoded.start)
    rows = first_records(text, declared.data, _COMMAS)
    if not rows:
        raise no_rows(Settings())
    if any(row.cells[0].lstrip().startswith("{") for row in rows):
        text = _dense(text, declared, checkpoint)
    names = unique_names(declared.headings)
    # Weka itself takes tabs and spaces between cells too.
    dialect = _COMMAS
    if len(names) > 1 and all(len(row.cells) == 1 for row in rows) and text is decoded.text:
        dialect = Dialect(ALIGNED, weka=True)
    kinds = {name: kind for name, kind in zip(names, declared.kinds, strict=True) if kind}
    numeric = {name for name in unchosen(names, settings) if kinds.get(name) is Kind.NUMBER}
    sample = sample_of(first_records(text, declared.data, dialect))
    scanner = Scanner(text, dialect, names, numeric, sample, ".", checkpoint)
    grid = scanner.scan(declared.data, most_rows, declared.headings, len(names))
    label = closest(declared.output, names) if declared.output else None
    return replace(grid, detected={"encoding": decoded.encoding}, kinds=kinds, label=label, decimal=".")

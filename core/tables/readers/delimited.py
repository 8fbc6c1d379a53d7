"""Delimited text: finding its separator, header and decimal mark."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import limits
from core.support.messages import Message, Note, Remedy
from core.support.progress import Checkpoint
from core.tables.inference import numbers
from core.tables.inference.layout import HEAD_ROWS, Row, find_layout, no_rows
from core.tables.readers.loading import Decoded
from core.tables.table import Grid, closest, unique_names
from core.tables.text.dialect import ALIGNED, Dialect
from core.tables.text.records import Text, end_of_line, first_blocks, line_ends
from core.tables.text.store import Scanner, Spelling, TextStore

_SEPARATORS = ("\t", ";", "|", ",", ALIGNED)
"""In order of preference: the earlier ones are less likely to turn up inside cells."""
_HINT = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_UNSPLIT = re.compile(r"[;|]|,(?!\d)|(?<!\d),")
_SAMPLED_CELLS = 4_000
_WIDE_COMMA = "，".encode()


@dataclass(frozen=True)
class Record(Row):
    start: int
    end: int


def first_records(text: Text, start: int, dialect: Dialect) -> list[Record]:
    records, line, counted = [], 0, 0
    for block in first_blocks(text, start, dialect, HEAD_ROWS, most_bytes=2**17):
        for begin, end in zip(block.starts.tolist(), block.ends.tolist(), strict=True):
            line, counted = line + line_ends(text, counted, begin), begin
            cells = dialect.split(text[begin:end].removeprefix(codecs.BOM_UTF8))
            records.append(Record(line, [cell.decode() for cell in cells], begin, end))
    return records


def sample_of(rows: Sequence[Row]) -> list[Sequence[str]]:
    return [row.cells for row in rows[: max(5, _SAMPLED_CELLS // len(rows[-1].cells))]]


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    # Of two widths that are as common, the later is taken, as titles come first.
    return max(reversed(widths), key=widths.__getitem__, default=1)


def _merit(rows: Sequence[Record], separator: str) -> float:
    """How well the separator splits the rows: into equally many cells, and those cells numbers."""
    width = _usual_width(rows)
    if width == 1:
        return 0
    usual = [row for row in rows if len(row.cells) == width]
    cells = [cell for row in usual[-max(2, 200 // width) :] for cell in row.cells[:100]]
    numeric = sum(map(numbers.is_number, cells)) / len(cells)
    # Spaces may also split the names in the first row.
    later = rows[max(len(rows) // 4, separator == ALIGNED) :] or rows
    agreement = sum(len(row.cells) == width for row in later) / len(later)
    unsplit = sum(bool(_UNSPLIT.search(cell)) for cell in cells)
    if separator == ALIGNED and 5 * unsplit > len(cells):
        return 0  # The spaces only stand among cells that another separator parts.
    is_regular = len(usual) == len(rows) > 3 and width > 2
    if separator == ALIGNED and not is_regular and (numeric < 0.2 or agreement < 0.7):
        return 0
    if len(rows[0].cells) == 1 and (agreement < 0.6 or (separator == "," and _are_lone_numbers(usual))):
        return 0
    # Sharing the width with the first row settles what the rest leaves open.
    return agreement + numeric / 2 + 0.05 * (len(rows[0].cells) == width)


def _are_lone_numbers(rows: Sequence[Row]) -> bool:
    """One column of decimal commas under its heading."""
    return all(re.fullmatch(r"[-+]?[\d.]+,\d+", ",".join(row.cells)) for row in rows)


def _separator(text: Text, start: int) -> str:
    head = text[start : start + 2**17]
    present = [each for each in _SEPARATORS if each.encode() in head]
    merits = {each: _merit(first_records(text, start, Dialect(each)), each) for each in present}
    # Any whitespace splits aligned cells, so spaces must not compete with tabs that fit.
    if ALIGNED in merits and merits.get("\t", 0) > 0.8:
        del merits[ALIGNED]
    if any(merits.values()):
        return max(merits, key=merits.__getitem__)
    return next((each for each in ",;\t|" if each not in present), "|")


def _with_spaced_names(header: Record, text: Text, width: int) -> Record:
    """Above aligned columns, names may hold single spaces if wider gaps part them."""
    names = re.split(r"\s{2,}|\t", text[header.start : header.end].decode().strip())
    return replace(header, cells=names) if len(header.cells) > len(names) == width else header


def _without_closing_fence(text: Text) -> Text:
    """A table copied from a chat or a README ends with the ``` that it began with."""
    is_fenced = re.search(rb"(?m)^(?:\xef\xbb\xbf)?```", text[:1024]) and text[-16:].rstrip().endswith(b"```")
    return text[: text.rfind(b"```")] if is_fenced else text


def _with_narrow_commas(text: Text, start: int, settings: Settings) -> Text:
    """Text typed on a Chinese keyboard may have full-width commas between its cells."""
    lines = text[start : start + 2**17].splitlines()[:20] or [b""]
    counts = {line.count(_WIDE_COMMA) for line in lines if line.strip()}
    has_others = any(each.encode() in lines[0] for each in ",;|\t")
    if (
        len(lines) < 2
        or len(counts) > 1
        or not any(counts)
        or has_others
        or settings.separator not in (None, ",")
    ):
        return text
    limits.require_memory(2 * len(text))
    return text[:start] + text[start:].replace(_WIDE_COMMA, b",")


def _headings(header: Record | None, body: Sequence[Record], notes: list[Note]) -> list[str | None]:
    width = _usual_width(body) if header is None or len(header.cells) > 1 else 1
    if header is None:
        return [None] * width
    headings: list[str | None] = list(header.cells[: max(header.extent, width)])
    usual = [row for row in body if len(row.cells) == width]
    if width > len(headings) and all(row.extent <= len(headings) for row in usual):
        return headings + [""] * (width - len(headings))
    if width == len(headings) + 1 and len({row.cells[0] for row in usual}) == len(body) > 2:
        notes.append(
            Note(Message("The header is one name short, so the first column is taken for row names."))
        )
        return ["", *headings]
    return headings


def _heading_line(header: Record, text: Text, dialect: Dialect) -> bytes:
    """As it was written, unless a second header row has filled its gaps."""
    line, names = text[header.start : header.end], [name.encode() for name in header.cells]
    return line if dialect.separator == ALIGNED or dialect.split(line) == names else dialect.joined(names)


def _decimal(sample: list[Sequence[str]], separator: str, notes: list[Note]) -> str | None:
    marked = [cell for row in sample for cell in row if "." in cell or "," in cell]
    decimal = numbers.evident_decimal(marked)
    doubtful = (cell for cell in marked if "." in cell and numbers.is_number(cell))
    if decimal is None and separator == ";" and (value := next(doubtful, None)):
        message = Message(
            "The point in numbers such as {value} is read as a decimal point.", value=value[:60]
        )
        notes.append(Note(message, Remedy(Message("It separates thousands"), {"decimal": ","})))
    return decimal or ("." if separator == "," else None)


def unchosen(names: Sequence[str], settings: Settings) -> set[str]:
    """The columns that the user has not asked to read as something other than numbers."""
    return set(names) - {closest(name, names) for name, kind in settings.kinds if kind is not Kind.NUMBER}


def read_delimited(
    decoded: Decoded, settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    text, start = decoded.text, decoded.start
    hint = _HINT.match(text, start)
    for _ in range(max(settings.skip_rows or 0, bool(hint))):
        start = end_of_line(text, start)
    text = _with_narrow_commas(_without_closing_fence(text), start, settings)
    separator = settings.separator or (hint[1].decode() if hint else _separator(text, start))
    dialect = Dialect(separator)
    rows = first_records(text, start, dialect)
    if not rows:
        raise no_rows(settings)
    limits.require_shape(1, _usual_width(rows))
    layout = find_layout(rows, settings)
    header, body, notes = layout.header, layout.body, layout.notes
    if not body:
        raise no_rows(settings)
    if header and separator == ALIGNED:
        header = _with_spaced_names(header, text, _usual_width(body))
    headings = _headings(header, body, notes)
    limits.require_shape(1, len(headings))
    names, sample = unique_names(headings), sample_of(body)
    decimal = settings.decimal or _decimal(sample, separator, notes)
    # Each of several files joined end to end may bring its own byte-order mark.
    marks = (b"", codecs.BOM_UTF8) if decoded.start else (b"",)
    repeated = [mark + text[row.start : row.end] for row in layout.recurring for mark in marks]
    scanner = Scanner(
        text, dialect, names, unchosen(names, settings), sample, decimal or ".", checkpoint, repeated
    )
    expected_cells = (
        header.extent if header else max(row.extent for row in body if len(row.cells) <= len(names))
    )
    grid = scanner.scan(body[0].start, most_rows, headings, expected_cells)
    store = grid.store
    assert isinstance(store, TextStore)
    first_end = text[layout.first.end : end_of_line(text, layout.first.end)]
    spelling = Spelling(
        decoded.encoding,
        marked=bool(decoded.start),
        newline=first_end or b"\n",
        final_newline=store.ends[-1] < len(text),
        hint=hint[0] if hint else None,
        header=_heading_line(header, text, dialect) if header else None,
    )
    rectangular = store.rectangular and (header is None or len(header.cells) == len(names))
    detected = {
        "encoding": decoded.encoding,
        "separator": separator,
        "decimal": decimal or ".",
        "header": header is not None,
        "skip_rows": layout.first.line if settings.skip_rows is None else settings.skip_rows,
    }
    store = replace(store, spelling=spelling, rectangular=rectangular)
    return replace(grid, store=store, detected=detected, notes=[*notes, *grid.notes], decimal=decimal)

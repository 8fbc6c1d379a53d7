"""Writing delimited text: the source's own records where possible, and otherwise its cells."""

import codecs
import gzip
import io
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from core.support.arrays import Integers
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.tables import formulas
from core.tables.inference.columns import to_text
from core.tables.text.dialect import ALIGNED
from core.tables.text.store import Spelling, TextStore
from core.tables.writers.excerpt import Excerpt

_BETWEEN = b"\0\x1e\0"
"""Parts the records of added cells, whose text may hold line ends."""


@dataclass(frozen=True)
class _Writer:
    excerpt: Excerpt
    spelling: Spelling
    separator: str
    decimal: str | None
    """The source's mark, or `None` to respell every number with a point."""
    own: TextStore | None
    """The source's records, if they can be copied as they are."""
    packed: bool

    def head(self) -> tuple[bytes, int]:
        """The lines above the rows, and the number of formulas in them."""
        lines, count = [self.spelling.hint] if self.own and self.spelling.hint else [], 0
        if self.spelling.header is not None:
            headings, count = self._guarded(pl.Series(self.excerpt.headings, dtype=pl.String))
            copied = self.own is not None and not count
            fresh = headings[len(self.excerpt.table.columns) :] if copied else headings
            parts = [self.spelling.header] if copied else []
            if len(fresh):
                parts.append(self._spelled([pl.Series([name]) for name in fresh], b"\n")[:-1])
            lines.append(self.separator.encode().join(parts))
        mark = codecs.BOM_UTF8 if self.spelling.marked else b""
        return self._encoded(mark + b"".join(line + self.spelling.newline for line in lines)), count

    def body(self, span: slice) -> tuple[bytes, int]:
        excerpt, newline = self.excerpt, self.spelling.newline
        rows, added, count = excerpt.rows[span], excerpt.added_columns(span), 0
        own = None if excerpt.is_made(span) else self.own
        hazards = [each.has_formulas and not excerpt.settings.exact_text for each in excerpt.table.columns]
        cells = []
        if own is None or any(hazards):
            for is_hazard, each in zip(hazards, excerpt.columns(span, self.decimal is None), strict=True):
                text, found = self._guarded(to_text(each)) if is_hazard else (to_text(each), 0)
                cells.append(text)
                count += found
        own = None if count else own
        for at, each in enumerate(added):
            if each.dtype == pl.String:
                added[at], found = self._guarded(each)
                count += found
        text_bytes = self._spelled(cells + added, newline) if own is None else self._copied(own, rows, added)
        is_whole_file = excerpt.real_count == excerpt.table.row_count and span.stop >= len(excerpt.rows)
        if is_whole_file and not self.spelling.final_newline:
            text_bytes = text_bytes.removesuffix(newline)
        return self._encoded(text_bytes), count

    def _copied(self, own: TextStore, rows: Integers, added: list[pl.Series]) -> bytes:
        from core.tables.text import joining  # Here, so that reading needs no Numba.

        newline = self.spelling.newline
        if added:
            # An empty first column puts the separator in front.
            blank = pl.repeat(None, len(rows), dtype=pl.String, eager=True)
            tails = joining.parted(
                self._spelled([blank, *added], newline + _BETWEEN), _BETWEEN, len(self._empty)
            )
        else:
            tails = joining.repeated(newline, len(rows))
        return joining.joined((own.text, own.starts[rows], own.ends[rows]), tails)

    def _guarded(self, text: pl.Series) -> tuple[pl.Series, int]:
        return (text, 0) if self.excerpt.settings.exact_text else formulas.escape(text)

    @property
    def _empty(self) -> str:
        """Between aligned cells an empty one would vanish."""
        return "NaN" if self.separator == ALIGNED else ""

    def _spelled(self, columns: list[pl.Series], newline: bytes) -> bytes:
        # Polars quotes empty text. That is wanted only where the cell would otherwise leave no trace.
        quote_empty = len(columns) == 1 or self.separator == ALIGNED
        named = {}
        for index, cells in enumerate(columns):
            if cells.dtype == pl.Boolean:
                cells = cells.cast(pl.Int8)
            elif len(columns) == 1:
                cells = cells.fill_null("")
            elif cells.dtype == pl.String and not quote_empty:
                cells = cells.set((cells == "").fill_null(False), None)
            named[str(index)] = cells
        buffer = io.BytesIO()
        pl.DataFrame(named).write_csv(
            buffer,
            include_header=False,
            separator=self.separator,
            line_terminator=newline.decode(),
            decimal_comma=self.decimal == ",",
            null_value=self._empty,
        )
        return buffer.getvalue()

    def _encoded(self, text: bytes) -> bytes:
        if self.spelling.encoding != "utf-8":
            try:
                text = text.decode().encode(self.spelling.encoding)
            except UnicodeEncodeError as error:
                raise InputError(
                    "“{text}” cannot be written in the source's encoding, {encoding}. Choose Standard CSV.",
                    text=error.object[error.start : error.end],
                    encoding=self.spelling.encoding,
                ) from None
        # Gzip allows many members in a file, so batches are packed side by side.
        return gzip.compress(text, 2, mtime=0) if self.packed and text else text


def write_text(excerpt: Excerpt, path: Path, name: str, standard: bool, notes: list[Note]) -> int:
    """Returns the number of formulas made into text, and adds to `notes`. `name` is the file's final name."""
    table = excerpt.table
    store = table.store if isinstance(table.store, TextStore) and not standard else None
    tabs = name.lower().removesuffix(".gz").endswith((".tsv", ".tab"))
    is_ascii = all(column.is_ascii for column in table.columns) and "".join(excerpt.headings).isascii()
    words = (set(values.tolist()) for values in excerpt.added.values() if values.dtype.kind in "OU")
    is_ascii = is_ascii and all(str(word).isascii() for some in words for word in some)
    if store and store.spelling:
        spelling, decimal = store.spelling, table.detected["decimal"]
        separator = "\t" if tabs else store.dialect.separator
        lines_up = store.rectangular and len(store.names) == len(table.columns)
        if separator != store.dialect.separator or (excerpt.added and not lines_up):
            store = None
        if excerpt.added and spelling.header is None:
            message = Message(
                "The export has no header, like the source. Its last {n:column is|columns are} {names}.",
                n=len(excerpt.added),
                names=quoted(list(excerpt.added), 12),
            )
            notes.append(Note(message))
        if not is_ascii and spelling.encoding == "utf-8" and not spelling.marked:
            message = Message(
                "The export is UTF-8 without a byte-order mark, like the source. If Excel garbles its "
                "letters, export it as Standard CSV."
            )
            notes.append(Note(message))
    else:
        # Excel reads UTF-8 properly only after a byte-order mark, which plain ASCII is better off without.
        spelling = Spelling("utf-8", not is_ascii, b"\n", final_newline=True, hint=None, header=b"")
        store, separator, decimal = None, "\t" if tabs else ",", None
    writer = _Writer(excerpt, spelling, separator, decimal, store, name.lower().endswith(".gz"))
    head, escaped = writer.head()
    with path.open("wb") as file:
        file.write(head)
        for body, count in excerpt.batches(writer.body):
            file.write(body)
            escaped += count
    return escaped

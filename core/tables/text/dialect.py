"""How a record of delimited text splits into cells.

Tidy records go straight to polars. Those with stray quotation marks, backslash escapes or spare separators
are first respelled as tidy ones.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

ALIGNED = " "
_LF, _CR, _SPACE, _TAB = b"\n\r \t"
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}


@dataclass(frozen=True)
class Dialect:
    separator: str
    weka: bool = False
    """Single quotation marks, backslash escapes and % comments, as in ARFF."""

    @cached_property
    def mark(self) -> bytes:
        """The separator of tidy text."""
        return self.separator.encode()

    @cached_property
    def _quoted(self) -> str:
        if self.weka:
            return r"""'(?:[^'\\\r\n]|\\.)*+'|"(?:[^"\\\r\n]|\\.)*+\""""
        return r'"[^"]*+(?:""[^"]*+)*+"'

    @cached_property
    def _cell(self) -> re.Pattern[bytes]:
        if self.separator == ALIGNED:
            return re.compile(rf"({self._quoted})(?!\S)|(\S+)".encode())
        mark = re.escape(self.separator)
        return re.compile(rf"(?: *+({self._quoted}) *+|([^{mark}]*+)){mark}".encode())

    @cached_property
    def record(self) -> re.Pattern[bytes]:
        """A record and its line end. A quotation mark counts only where it encloses a whole cell."""
        mark = r" \t" if self.separator == ALIGNED else re.escape(self.separator)
        padding = "" if self.separator == ALIGNED else " *+"
        cell = rf"(?>{padding}(?:{self._quoted}){padding}(?![^{mark}\r\n])|[^{mark}\r\n]*+)"
        unquoted = r"""[^"'\r\n]*+""" if self.weka else r'[^"\r\n]*+'
        return re.compile(rf"({unquoted}|(?:{cell}[{mark}])*+{cell})(?:\r\n?|\n|\Z)".encode())

    def split(self, record: bytes) -> list[bytes]:
        if b'"' not in record and not (self.weka and b"'" in record):
            return record.split(None if self.separator == ALIGNED else self.mark)
        return [self._unquoted(quoted) if quoted else bare for quoted, bare in self._parts(record)]

    def leaves_quote_open(self, record: bytes) -> bool:
        """Never so between tabs, where text is often written unquoted."""
        if self.separator == "\t" or not (record[:1] == b'"' or self.mark + b'"' in record):
            return False
        return any(bare[:1] == b'"' and bare.count(b'"') % 2 for _, bare in self._parts(record))

    def _parts(self, record: bytes) -> list[tuple[bytes, bytes]]:
        return self._cell.findall(record + self.mark)

    def _unquoted(self, cell: bytes) -> bytes:
        if not self.weka:
            return cell[1:-1].replace(b'""', b'"')
        if b"\\" not in cell:
            return cell[1:-1]
        return re.sub(rb"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])

    def squeezed(self, records: Sequence[bytes | memoryview]) -> Sequence[bytes | memoryview]:
        """Records that need no more than this to be tidy."""
        return [_squeezed(b"\n".join(records))] if records and self.separator == ALIGNED else records

    def tidied(self, record: bytes) -> bytes:
        """The record in the one spelling that polars reads."""
        if b'"' in record or self.weka:
            return self.joined(self.split(record))
        return self.mark.join(record.split()) if self.separator == ALIGNED else record

    def joined(self, cells: Sequence[bytes]) -> bytes:
        return self.mark.join(
            [
                b'"' + cell.replace(b'"', b'""') + b'"' if self._delicate.search(cell) else cell
                for cell in cells
            ]
        )

    @cached_property
    def _delicate(self) -> re.Pattern[bytes]:
        return re.compile(b'["\r\n' + self.mark + b"]")

    def is_blank(self, record: bytes) -> bool:
        if self.weka and record.lstrip().startswith(b"%"):
            return True
        # A lone "" is how a one-column table writes an empty cell.
        return record != b'""' and not any(cell.strip(b" \t\x1a") for cell in self.split(record))


def _squeezed(text: bytes) -> memoryview:
    """Aligned lines without quotation marks, with one space between cells and none around them."""
    array = np.frombuffer(text, np.uint8)
    gap = (array == _SPACE) | (array == _TAB)
    solid = ~(gap | (array == _LF) | (array == _CR))
    array = array[~gap | np.append(False, solid[:-1])]
    gap = (array == _SPACE) | (array == _TAB)
    array[gap] = _SPACE
    return array[~gap | np.append((array[1:] != _LF) & (array[1:] != _CR), False)].data


def parse(
    records: Sequence[bytes | memoryview],
    schema: Mapping[str, type[pl.DataType]],
    dialect: Dialect,
    decimal: str = ".",
    overlong: bool = False,
    empty_as_null: bool = True,
    missing: str | None = None,
) -> pl.DataFrame:
    """Tidy records as a frame. With `overlong`, cells past the last column are ignored.

    `missing` is a word that stands for null in the columns of numbers.
    """
    # A made-up header fixes the width, and keeps polars from taking text such as "x^" for compression.
    numbered = {f"_{index}": dtype for index, dtype in enumerate(schema.values())}
    frame = pl.read_csv(
        b"\n".join([dialect.separator.join(numbered).encode(), *records, b""]),
        schema=numbered,
        null_values=missing and {name: missing for name in numbered if numbered[name] != pl.String},
        separator=dialect.separator,
        decimal_comma=decimal == ",",
        truncate_ragged_lines=overlong,
        empty_string_is_null=empty_as_null,
    )
    frame.columns = list(schema)
    return frame

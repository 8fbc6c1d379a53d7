"""The arrays in a MATLAB file of version 5 to 7.

SciPy's reader crashes on a damaged one and fails beside an object, so the elements are walked here.
"""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from core.support import limits

# The format's codes for types of element, and for classes of array.
MATRIX, COMPRESSED, UTF8, UTF16, UTF32 = 14, 15, 16, 17, 18
ELEMENT_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
CELL, STRUCT, CHAR, SPARSE, FUNCTION, OPAQUE = 1, 2, 4, 5, 16, 17
NUMERIC_CLASSES = dict(enumerate(("f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"), 6))
LOGICAL, COMPLEX = 0x200, 0x800

_HEADER_BYTES = 128
_HEADING_BYTES = 8192
_BYTES_PER_CELL = 200
_SHORT_CELL, _CELL_HEADING = 256, 40

type _Element = tuple[int, memoryview]


@dataclass(frozen=True)
class Opaque:
    """Stands for an object or a function, whose contents lie elsewhere."""

    classname: str


@dataclass(frozen=True)
class Heading:
    name: str
    flags: int
    shape: tuple[int, ...]

    @property
    def family(self) -> int:
        return self.flags & 0xFF


class Mat5File:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._order = {b"IM": "<", b"MI": ">"}[file.read(_HEADER_BYTES)[-2:]]
        self._tag = struct.Struct(self._order + "II").unpack_from
        self._no_name = struct.pack(self._order + "II", 1, 0)
        end = "-le" if self._order == "<" else "-be"
        self._codecs = {1: "latin-1", 2: "latin-1", 4: f"utf-16{end}", UTF8: "utf-8"}
        self._codecs |= {UTF16: f"utf-16{end}", UTF32: f"utf-32{end}"}
        self.objects_met = 0

    def headings(self) -> dict[int, Heading]:
        """By each variable's offset. The one without a name holds the contents of the file's objects."""
        found, offset, size = {}, _HEADER_BYTES, self._path.stat().st_size
        with self._path.open("rb") as file:
            while offset + 8 <= size:
                file.seek(offset)
                kind, length = self._tag(file.read(8))
                if not length or offset + 8 + length > size:
                    raise EOFError
                start = file.read(min(length, _HEADING_BYTES))
                if kind == COMPRESSED:
                    start = zlib.decompressobj().decompress(start, _HEADING_BYTES)[8:]
                found[offset] = self._heading(self._elements(memoryview(start)))
                offset += 8 + length
        return found

    def load(self, offset: int) -> Any:
        with self._path.open("rb") as file:
            file.seek(offset)
            kind, length = self._tag(file.read(8))
            limits.require_memory(3 * length)
            body = file.read(length)
        if kind == COMPRESSED:
            inflater = zlib.decompressobj()
            _, length = self._tag(inflater.decompress(body, 8))
            limits.require_unpacked(length)
            limits.require_memory(3 * length)
            body = inflater.decompress(inflater.unconsumed_tail, length + 1)
            if not inflater.eof:
                raise EOFError
        return self._array(memoryview(body))

    def check_contents(self, offset: int) -> None:
        """The objects' contents are the bytes of a further file, with a short header."""
        contents = self.load(offset).ravel()
        limits.require_memory(6 * contents.nbytes)
        self._array(next(self._elements(memoryview(contents)[8:]))[1])

    def _elements(self, body: memoryview) -> Iterator[_Element]:
        at, size = 0, len(body)
        while at < size:
            kind, length = self._tag(body, at)
            start, at = at + 8, at + 8 + length + -length % 8
            if kind >> 16:  # Up to four bytes share the tag's eight.
                kind, length, start, at = kind & 0xFFFF, kind >> 16, start - 4, start
            if start + length > min(at, size):
                raise EOFError
            yield kind, body[start : start + length]

    def _numbers(self, element: _Element) -> np.ndarray:
        return np.frombuffer(element[1], self._order + ELEMENT_TYPES[element[0]])

    def _heading(self, elements: Iterator[_Element]) -> Heading:
        flags, shape = self._tag(next(elements)[1])[0], (1, 1)
        if flags & 0xFF != OPAQUE:
            sizes = next(elements)[1]
            shape = struct.unpack(f"{self._order}{len(sizes) // 4}I", sizes)
        return Heading(str(next(elements)[1], "latin-1"), flags, shape)

    def _array(self, body: memoryview) -> Any:
        """Text is `str`, cells are an array of objects, and a struct is an array of records."""
        if not body:
            return np.empty((0, 0))
        elements = self._elements(body)
        heading = self._heading(elements)
        family, shape = heading.family, heading.shape
        if family == CHAR:
            return self._text(*next(elements), shape)
        if family == CELL:
            return self._cells(elements, prod(shape)).reshape(shape, order="F")
        if family == STRUCT:
            width, listing = self._numbers(next(elements)).item(), bytes(next(elements)[1])
            names = [
                listing[at : at + width].split(b"\0")[0].decode() for at in range(0, len(listing), width)
            ]
            cells = self._cells(elements, prod(shape) * len(names))
            records = np.empty(prod(shape), [(name, object) for name in names])
            for at, name in enumerate(names):
                records[name] = cells[at :: len(names)]
            return records.reshape(shape, order="F")
        if family == SPARSE:
            from scipy.sparse import csc_array

            indices, starts = self._numbers(next(elements)), self._numbers(next(elements))
            kind, data = next(elements)
            # MATLAB gives a logical one's bytes the type of doubles.
            stored = np.ones(starts[-1], bool) if heading.flags & LOGICAL else self._numbers((kind, data))
            stored = stored.astype(bool if heading.flags & LOGICAL else float)[: starts[-1]]
            return csc_array((stored, indices[: starts[-1]], starts), shape)
        if family in NUMERIC_CLASSES:
            # MATLAB stores whole doubles as small integers, so the class decides the type.
            dtype = bool if heading.flags & LOGICAL else NUMERIC_CLASSES[family]
            values = self._numbers(next(elements)).astype(dtype, copy=False)
            if heading.flags & COMPLEX:
                values = values + 1j * self._numbers(next(elements))
            return values.reshape(shape, order="F")
        rest = list(elements)
        for kind, inner in rest:
            if kind == MATRIX:
                self._array(inner)  # Only to find damage, which would crash mat-io.
        self.objects_met += family == OPAQUE
        return Opaque("function_handle" if family == FUNCTION else str(rest[family == OPAQUE][1], "latin-1"))

    def _cells(self, elements: Iterator[_Element], count: int) -> np.ndarray:
        limits.require_memory(count * _BYTES_PER_CELL)
        known: dict[bytes, Any] = {}

        text_heads: set[bytes] = set()

        def short(body: bytes) -> Any:
            head, rest = body[:_CELL_HEADING], memoryview(body)[_CELL_HEADING:]
            if head in text_heads:
                return self._text(*next(self._elements(rest)), (1,))
            value = self._array(memoryview(body))
            if type(value) is str and value and head.endswith(self._no_name):
                text_heads.add(head)
            return value

        def value(body: memoryview) -> Any:
            if len(body) > _SHORT_CELL:
                return self._array(body)
            # Most cells repeat an earlier one, or at least its heading.
            if (found := known.get(key := bytes(body))) is None:
                found = known[key] = short(key)
            return found

        return np.fromiter((value(body) for _, body in elements), object, count)

    def _text(self, kind: int, data: memoryview, shape: tuple[int, ...]) -> str | np.ndarray:
        text = str(data, self._codecs[kind], "replace")
        if shape[0] == 1 or not text:
            return text
        # The rows of a char matrix are interleaved. Writers count them in UTF-16 units, letters or bytes.
        for codec, dtype in (("utf-16-le", "<u2"), ("utf-32-le", "<u4"), ("utf-8", "u1")):
            units = np.frombuffer(data if codec == "utf-8" else text.encode(codec), dtype)
            if len(units) == prod(shape):
                return char_rows(units.reshape(shape[0], -1, order="F"), codec)
        raise ValueError


def char_rows(units: np.ndarray, codec: str) -> np.ndarray:
    return np.array([row.tobytes().decode(codec, "replace") for row in units])

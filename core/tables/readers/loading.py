"""From a file on disk to UTF-8 text, within the limits."""

import codecs
import gzip
import hashlib
import io
import mmap
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from core.support import limits
from core.support.errors import ImportChoiceError, InputError
from core.support.progress import Checkpoint
from core.support.threads import parallel_map
from core.tables.text.records import Text, line_ends
from core.tables.waiting import report, run_cancellably

_GZIP = b"\x1f\x8b"
HEAD_BYTES = 2**22
_CHUNK = 2**22
_PIECE = 2**18
_EVIDENCE = 2**16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")


@dataclass(frozen=True, eq=False)
class Decoded:
    text: Text
    encoding: str
    """A codec that neither adds nor removes a byte-order mark."""
    start: int
    """The offset after the byte-order mark."""


def is_packed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == _GZIP


def read_head(path: Path, size: int) -> bytes:
    with gzip.open(path) if is_packed(path) else path.open("rb") as file:
        return file.read(size)


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_text(
    path: Path, encoding: str | None, checkpoint: Checkpoint
) -> tuple[Decoded, str | Callable[[], str]]:
    """The text and the file's checksum, which can wait where the text is the file's own bytes."""
    content = read_bytes(path, checkpoint)

    def checksum() -> str:
        return hashlib.sha256(content).hexdigest()

    decoded = decode(unpack(content, checkpoint), path.name, encoding, True, checkpoint)
    return decoded, checksum if decoded.text is content else run_cancellably(checksum, checkpoint, 0.2)


def read_bytes(path: Path, checkpoint: Checkpoint) -> Text:
    size = path.stat().st_size
    limits.require_unpacked(size)
    limits.require_memory(size)
    if size <= _CHUNK:
        return path.read_bytes()
    if sys.platform == "linux":
        memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)  # Fewer page faults more than halve the time to fill it.
    else:
        memory = mmap.mmap(-1, size)

    def fill(start: int) -> None:
        report(checkpoint, 0.1 * start / size)
        with path.open("rb") as file:
            file.seek(start)
            if file.readinto(memoryview(memory)[start : start + _CHUNK]) < min(_CHUNK, size - start):
                raise InputError("“{name}” changed while it was being read. Open it again.", name=path.name)

    parallel_map(fill, range(0, size, _CHUNK))
    return memory


def unpack(packed: Text, checkpoint: Checkpoint) -> Text:
    """Gzip declares no reliable size, so the whole is projected from the part unpacked so far."""
    if packed[:2] != _GZIP:
        return packed
    unpacked, lines = io.BytesIO(), 0
    stream = io.BytesIO(packed)
    with gzip.open(stream) as file:
        while chunk := file.read(_CHUNK):
            done = stream.tell() / len(packed)
            report(checkpoint, 0.1 + 0.1 * done)
            unpacked.write(chunk)
            lines += line_ends(chunk, 0, len(chunk))
            limits.require_shape(lines - 1, 1)
            if unpacked.tell() > limits.LINE_BYTES * (lines + 1):
                raise InputError(
                    "The file has a line longer than the limit of {limit} MB.",
                    limit=limits.LINE_BYTES // 2**20,
                )
            if unpacked.tell() >= 8 * _CHUNK:
                limits.require_unpacked(projected := int(unpacked.tell() / done))
                limits.require_memory(projected - unpacked.tell() + unpacked.tell() // 4)
    return unpacked.getvalue()


def _beyond_ascii(data: Text) -> list[int]:
    """The offsets of the pieces that are not plain ASCII."""
    array = np.frombuffer(data, np.uint8)
    starts = range(0, len(data), _PIECE)
    return list(compress(starts, parallel_map(lambda at: array[at : at + _PIECE].max() > 127, starts)))


def _evidence(data: Text, pieces: list[int]) -> bytes:
    """The lines that tell encodings apart. Among thousands of digits, a few letters would go unweighed."""
    if b"\0" in data[:1024]:
        return data[:_EVIDENCE]
    lines = b""
    for start in pieces:
        line_start = data.rfind(b"\n", max(0, start - _PIECE), start) + 1 or start
        chunk = data[line_start : start + _PIECE + 4096]
        whole_lines = chunk[: chunk.rfind(b"\n", _PIECE) + 1 or None]
        lines += b"".join(line for line in whole_lines.splitlines(True) if not line.isascii())
        if len(lines) > _EVIDENCE // 4:
            break
    return lines


def _detect(evidence: bytes) -> str:
    import chardet

    return (
        chardet.detect(evidence, max_bytes=_EVIDENCE, include_encodings=_ENCODINGS, compat_names=False)[
            "encoding"
        ]
        or "utf-8"
    )


def decode(data: Text, name: str, encoding: str | None, whole: bool, checkpoint: Checkpoint) -> Decoded:
    """`whole` is false for the head of a file, which may stop inside a character."""
    pieces = _beyond_ascii(data)
    codec = codecs.lookup(encoding or _detect(_evidence(data, pieces))).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data[:4].lstrip(b"\0").startswith(b"\xfe\xff") else "-le"
    head = data[:8192].decode(codec, "ignore").encode(errors="ignore")
    if len(_CONTROL.findall(head)) > 2 + len(head) // 30 or not head.strip(b"\0"):
        if encoding:
            raise ImportChoiceError(
                "“{name}” is not {encoding} text. Choose another encoding.", name=name, encoding=encoding
            )
        raise InputError(
            "“{name}” is not a table that Gaussieve can read: it is neither text nor an Excel, MATLAB, "
            "Parquet or NumPy file.",
            name=name,
        )
    text = _as_utf8(data, name, codec, whole, checkpoint) if pieces or codec != "utf-8" else data
    if not whole:
        text = text[: max(text.rfind(b"\n"), text.rfind(b"\r")) + 1] or text
    return Decoded(text, codec, 3 * (text[:3] == codecs.BOM_UTF8))


def _as_utf8(data: Text, name: str, codec: str, whole: bool, checkpoint: Checkpoint) -> Text:
    """Text that is UTF-8 already is only checked."""
    if codec != "utf-8":
        limits.require_memory(3 * len(data) // 2)
    decoder, recoded = codecs.getincrementaldecoder(codec)(), io.BytesIO()
    for start in range(0, len(data), _PIECE):
        report(checkpoint, 0.2)
        try:
            characters = decoder.decode(data[start : start + _PIECE], whole and start + _PIECE >= len(data))
        except UnicodeDecodeError as error:
            raise ImportChoiceError(
                "Line {line:,} of “{name}” is not {encoding} text. Choose the file's encoding, such as "
                "utf-8, gbk or cp1252.",
                line=1 + line_ends(data, 0, start) + error.object[: error.start].count(b"\n"),
                name=name,
                encoding=codec,
            ) from None
        if codec != "utf-8":
            recoded.write(characters.encode())
    return data if codec == "utf-8" else recoded.getvalue()

"""From a file on disk to UTF-8 text, within the limits."""

import codecs
import gzip
import hashlib
import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from core.support import limits, scratch
from core.support.errors import ImportChoiceError, InputError
from core.support.messages import Message, Note, Remedy
from core.support.progress import Checkpoint
from core.support.threads import parallel_map
from core.tables.text.records import Text, line_ends
from core.tables.waiting import report, run_cancellably

_GZIP = b"\x1f\x8b"
HEAD_BYTES = 2**22
_CHUNK = 2**22
_PIECE = 2**18
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")


@dataclass(frozen=True, eq=False)
class Decoded:
    text: Text
    encoding: str
    """A codec that neither adds nor removes a byte-order mark."""
    start: int
    """The offset after the byte-order mark."""
    notes: tuple[Note, ...] = ()


def is_packed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == _GZIP


def read_head(path: Path, size: int) -> bytes:
    with gzip.open(path) if is_packed(path) else path.open("rb") as file:
        return file.read(size)


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def unchanged(path: Path) -> Iterator[None]:
    """Refuses a file that is written to while the block reads it, whatever else that did to the block."""

    def stamp() -> tuple[int, ...] | None:
        with suppress(FileNotFoundError):
            return (found := path.stat()).st_size, found.st_mtime_ns, found.st_ino
        return None

    before = stamp()
    try:
        yield
    finally:
        if stamp() != before:
            raise InputError("“{name}” changed while it was being read. Open it again.", name=path.name)


def read_text(
    path: Path, encoding: str | None, checkpoint: Checkpoint
) -> tuple[Decoded, str | Callable[[], str]]:
    """The text and the file's checksum, which can wait where the text is the file's own bytes."""
    content = read_bytes(path, checkpoint)

    def checksum() -> str:
        return hashlib.sha256(content).hexdigest()

    text = scratch.gathered(_unpacked(content, checkpoint)) if content[:2] == _GZIP else content
    decoded = decode(text, path.name, encoding, True, checkpoint)
    return decoded, checksum if decoded.text is content else run_cancellably(checksum, checkpoint, 0.2)


def read_bytes(path: Path, checkpoint: Checkpoint) -> Text:
    """A copy of its own, so that no later pass can be upset by what happens to the file."""
    with unchanged(path):
        size = path.stat().st_size
        limits.require_unpacked(size)
        if size <= _CHUNK:
            return path.read_bytes()
        copy = scratch.buffer(size)

        def fill(span: slice) -> None:
            report(checkpoint, 0.1 * span.start / size)
            with path.open("rb") as file:
                file.seek(span.start)
                file.readinto(memoryview(copy)[span])

        parallel_map(fill, scratch.spans(size, _CHUNK))
        return copy


def _unpacked(packed: Text, checkpoint: Checkpoint) -> Iterator[bytes]:
    """Gzip declares no reliable size, so the whole is projected from the part unpacked so far."""
    stream: Any = io.BytesIO(packed) if isinstance(packed, bytes) else packed
    size = lines = 0
    with gzip.open(stream) as file:
        while chunk := file.read(_CHUNK):
            done = stream.tell() / len(packed)
            report(checkpoint, 0.1 + 0.1 * done)
            size, lines = size + len(chunk), lines + line_ends(chunk, 0, len(chunk))
            if size > limits.LINE_BYTES * (lines + 1):
                raise InputError(
                    "The file has a line longer than the limit of {limit} MB.",
                    limit=limits.LINE_BYTES // 2**20,
                )
            if size >= 8 * _CHUNK:
                limits.require_unpacked(int(size / done))
                limits.require_shape(int(0.5 * lines / done), 1)
            yield chunk


def _detected(data: Text, first: int | None) -> str:
    if b"\0" in data[:1024]:
        sample = data[:_PIECE]
    elif first is None:
        return "utf-8"
    else:  # Among thousands of digits a few letters would go unweighed.
        lines = data[max(0, first - 4096) : first + _PIECE + 4096].splitlines(True)
        sample = b"".join(line for line in lines if not line.isascii())
    import chardet

    found = chardet.detect(sample, max_bytes=2**16, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def decode(data: Text, name: str, encoding: str | None, whole: bool, checkpoint: Checkpoint) -> Decoded:
    """`whole` is false for the head of a file, which may stop inside a character."""
    array = np.frombuffer(data, np.uint8)

    def is_beyond_ascii(start: int) -> bool:
        report(checkpoint, 0.2)
        return bool(array[start : start + _PIECE].max() > 127)

    first = next(filter(is_beyond_ascii, range(0, len(data), _PIECE)), None)
    codec = codecs.lookup(encoding or _detected(data, first)).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data[:4].lstrip(b"\0").startswith(b"\xfe\xff") else "-le"
    head = data[:8192].decode(codec, "ignore").encode(errors="ignore")
    if len(_CONTROL.findall(head)) > 2 + len(head) // 30 or not head.strip(b"\0"):
        if encoding:
            raise ImportChoiceError(
                "“{name}” is not {encoding} text. Choose another encoding.", name=name, encoding=encoding
            )
        raise InputError("“{name}” is not a table in any format that Gaussieve reads.", name=name)
    text, pieces = data, _characters(data, name, codec, whole, checkpoint)
    if codec != "utf-8":
        text = scratch.gathered(map(str.encode, pieces))
    elif first is not None:
        deque(pieces, maxlen=0)  # Text that is UTF-8 already is only checked.
    if not whole:
        text = text[: max(text.rfind(b"\n"), text.rfind(b"\r")) + 1] or text
    notes = () if encoding or codec.startswith("utf") else (_guessed(codec),)
    return Decoded(text, codec, mark_size(text), notes)


def mark_size(text: Text) -> int:
    return 3 * (text[:3] == codecs.BOM_UTF8)


def _guessed(codec: str) -> Note:
    message = Message(
        "The file does not name its encoding, and was read as {encoding}. If its letters look wrong, choose "
        "another, such as big5, shift_jis or cp1251.",
        encoding=codec,
    )
    return Note(message, Remedy(Message("Preview…"), {}), needs_decision=True)


def _characters(data: Text, name: str, codec: str, whole: bool, checkpoint: Checkpoint) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(codec)()
    for span in scratch.spans(len(data), _PIECE):
        report(checkpoint, 0.2)
        try:
            yield decoder.decode(data[span], whole and span.stop == len(data))
        except UnicodeDecodeError as error:
            raise ImportChoiceError(
                "Line {line:,} of “{name}” is not {encoding} text. Choose the file's encoding, such as "
                "utf-8, gbk or cp1252.",
                line=1 + line_ends(data, 0, span.start) + error.object[: error.start].count(b"\n"),
                name=name,
                encoding=codec,
            ) from None

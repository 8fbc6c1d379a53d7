"""Telling a file's format from its bytes. A format goes by its usual ending."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from pathlib import Path
from typing import Any, BinaryIO

from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.waiting import report

_HEAD_BYTES = 2**16
_CHUNK = 2**22
_PACKINGS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh\d1AY&SY": bz2, rb"\xfd7zXZ\0": lzma}
_SIGNATURES = {
    rb"PK(\x03\x04|\x05\x06)": ".zip",
    rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": ".xlsx",
    rb"PAR1\x15": ".parquet",
    rb"ARROW1\0\0": ".feather",
    rb"\x93NUMPY": ".npz",
    rb"MATLAB (5\.0|7\.3) MAT|\x89HDF\r\n\x1a\n": ".mat",
    rb"\$FL[23]@\(#\)": ".sav",
    rb".{40}ASCII SPSS PORT FILE": ".por",
    rb"<stata_dta>|[\x68-\x73][\1\2]\x01[\0\1]": ".dta",
    rb"\0{12}\xc2\xea\x81\x60": ".sas7bdat",
    rb"HEADER RECORD\*{7}LIB": ".xpt",
    rb"RD[XAB][23]\r?\n|[XB]\n(\0\0\0[\2\3]|[\2\3]\0\0\0)|A\r?\n[23]\r?\n\d{6}\r?\n1[39]\d{4}\r?\n": ".rds",
}
_UNREAD = {
    rb"7z\xbc\xaf\x27\x1c": "7-Zip",
    rb"Rar!\x1a\x07": "RAR",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb".{257}ustar[\0 ]": "tar",
    rb"SQLite format 3\0": "SQLite",
    rb"\0\x01\0\0Standard (Jet|ACE) DB": "Access",
    rb"\x80[\2-\5][\x95\]}c(]": "Python pickle",
    rb"FEA1\0": "Feather 1",
    rb"\xff{4}..\0\0\x10\0\0\0": "Arrow stream",
    rb"PARE.{0,64}\0": "encrypted Parquet",
    rb"Obj\x01": "Avro",
    rb"ORC[\0-\x1f](?=.*\0)": "ORC",
    rb"CDF[\1\2\5]": "NetCDF",
    rb"\*\*COMPRESSED\*\*": "SAS CPORT",
    rb"# Created by Octave|Octave-1-[LB]": "Octave",
}
# The oldest MATLAB files have no signature. Text under one of these endings is read as text.
_BY_ENDING = {".xlsx": ".xlsx", ".parquet": ".parquet", ".npy": ".npz", ".mat": ".mat"}
_NUMBER = rb"[-+]?(?:[\d.]+(?:[eE][-+]?\d+)?|nan|inf)"
_SPARSE_LINE = re.compile(
    rb"%b(?:,%b)*+((?:\s+(?:qid|0|[1-9]\d*):%b)*+)" % (_NUMBER, _NUMBER, _NUMBER), re.IGNORECASE
)
_CLOCK_TIMES = re.compile(rb"(?:\s+[12]?\d:[0-5]\d)*")


def _first[Value](patterns: dict[bytes, Value], head: bytes) -> Value | None:
    return next((value for pattern, value in patterns.items() if re.match(pattern, head, re.DOTALL)), None)


def _unpacking(file: BinaryIO) -> BinaryIO:
    packing = _first(_PACKINGS, file.read(16))
    file.seek(0)
    return packing.open(file) if packing else file


def unpacked(path: Path, memory_per_byte: int, checkpoint: Checkpoint) -> bytes:
    """The whole file. Its size is projected from the part unpacked so far, to refuse a huge one early."""
    whole, size = io.BytesIO(), path.stat().st_size
    with path.open("rb") as packed, _unpacking(packed) as file:
        while chunk := file.read(_CHUNK):
            report(checkpoint, 0.2 * packed.tell() / size)
            whole.write(chunk)
            limits.require_unpacked(projected := whole.tell() * size // packed.tell())
            limits.require_memory(memory_per_byte * projected)
    return whole.getvalue()


def _is_libsvm(head: bytes) -> bool:
    """The last line may be cut. A number beside times of day, such as 1 10:30, is a table."""
    lines = [line.partition(b"#")[0].strip() for line in head.removeprefix(b"\xef\xbb\xbf").splitlines()]
    lines = lines[:-1][:50] or [line.rpartition(b" ")[0] for line in lines]
    matches = [_SPARSE_LINE.fullmatch(line) for line in lines if line]
    return all(matches) and any(match and not _CLOCK_TIMES.fullmatch(match[1]) for match in matches)


def _zipped_format(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    if {"[Content_Types].xml", "mimetype"} & set(names):
        return ".xlsx"
    return ".npz" if names and all(name.endswith(".npy") for name in names) else ".zip"


def format_of(path: Path) -> str:
    """All other text goes by .csv, and all workbooks by .xlsx."""
    if not path.exists():
        raise InputError("There is no file “{path}”.", path=str(path))
    if not path.is_file():
        raise InputError("“{path}” is a folder or a device, not a file.", path=str(path))
    with path.open("rb") as packed, _unpacking(packed) as file:
        head, is_packed = file.read(_HEAD_BYTES), file is not packed
    if not head:
        raise InputError("“{name}” is empty.", name=path.name)
    if unread := _first(_UNREAD, head):
        raise InputError(
            "“{name}” is in a format that Gaussieve does not read: {format}. Unpack it, or save it as CSV.",
            name=path.name,
            format=unread,
        )
    found = _first(_SIGNATURES, head) or (".libsvm" if _is_libsvm(head) else None)
    is_gzipped_text = not found and isinstance(file, gzip.GzipFile)
    if is_packed and found not in (".rds", ".libsvm") and not is_gzipped_text:
        raise InputError(
            "“{name}” is compressed in a way that cannot be read for its format. Unpack it first.",
            name=path.name,
        )
    if not found and b"\0\0" in head[:1024] and not is_packed:
        found = _BY_ENDING.get(path.suffix.lower())
    return _zipped_format(path) if found == ".zip" else found or ".csv"

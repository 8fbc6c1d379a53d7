"""A .zip that holds a table, as downloads do."""

import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from core.support import limits, scratch
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.readers.signatures import format_of
from core.tables.suffixes import SUFFIXES
from core.tables.waiting import report

_TABLE_SUFFIXES = tuple(set(SUFFIXES) - {".zip"})
_CHUNK = 2**22
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_NO_TABLE = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|(read_?me|licen[cs]e)[^/]*$)|/$", re.IGNORECASE)


def _name(entry: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 or GBK without saying so."""
    for encoding in () if entry.flag_bits & _UTF_8 else ("utf-8", "gbk"):
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode(encoding)
    return entry.filename


def _tables_in(path: Path) -> dict[str, zipfile.ZipInfo]:
    """The largest first."""
    with zipfile.ZipFile(path) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: -entry.file_size)
    files = {_name(entry): entry for entry in entries if not _NO_TABLE.search(entry.filename)}
    tables = {name: entry for name, entry in files.items() if name.lower().endswith(_TABLE_SUFFIXES)}
    if not tables and len(files) != 1:
        raise InputError("“{name}” is a zip archive with no table in it.", name=path.name)
    return tables or files


@contextmanager
def unzipped(path: Path, wanted: str | None, checkpoint: Checkpoint) -> Iterator[tuple[Path, str, list[str]]]:
    """A copy of the wanted table or else the largest, with its name and those of the others."""
    tables = _tables_in(path)
    name = wanted if wanted and wanted in tables else next(iter(tables))
    with TemporaryDirectory(prefix="gaussieve-", dir=scratch.folder(), ignore_cleanup_errors=True) as folder:
        file = _extract(path, tables.pop(name), Path(folder), checkpoint)
        # An archive can hold itself.
        if format_of(file) == ".zip":
            raise InputError("“{name}” holds another zip archive. Unpack it first.", name=path.name)
        yield file, name, list(tables)


def _extract(path: Path, entry: zipfile.ZipInfo, folder: Path, checkpoint: Checkpoint) -> Path:
    """Under a name of our own, so that the archive has no say in where it lands."""
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("“{name}” is protected by a password. Unpack it first.", name=path.name)
    limits.require_unpacked(entry.file_size)
    if entry.file_size > shutil.disk_usage(folder).free:
        raise InputError("There is not enough room on the disk to unpack “{name}”.", name=path.name)
    target = folder / re.sub(r"[^\w .()-]", "_", PurePosixPath(_name(entry)).name)[-60:]
    try:
        with zipfile.ZipFile(path) as archive, archive.open(entry) as packed, target.open("wb") as file:
            while chunk := packed.read(_CHUNK):
                report(checkpoint, 0.1 * file.tell() / entry.file_size)
                file.write(chunk)
    except NotImplementedError:
        raise InputError(
            "“{name}” is compressed in a way that cannot be read for its format. Unpack it first.",
            name=path.name,
        ) from None
    return target

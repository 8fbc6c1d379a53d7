"""A look inside an .xlsx file before calamine opens it.

Calamine holds a sheet as a full rectangle, and ends the process if that does not fit in memory. One forgotten
cell in a far corner is enough for that.
"""

import io
import re
import zipfile
from itertools import islice
from pathlib import PurePosixPath
from xml.etree import ElementTree

import polars as pl

from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.waiting import report

_CHUNK = 2**22
_CALAMINE_CELL = 32
_LISTINGS = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
_ROW_END = re.compile(rb"</(\w+:)?row>")
_FILLED_CELL = r' r="[A-Z]{1,7}[0-9]{1,10}"(?:[^>]*[^/>])?><[^/]'
_FILLED_FAR_CELL = _FILLED_CELL.replace("{1,7}", "{2,7}")


def _column_number(letters: str) -> int:
    """A is 1 and AA is 27."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


class Package:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.sizes = {entry.filename: entry.file_size for entry in self.archive.infolist()}
        if _LISTINGS[0] not in self.sizes:
            raise InputError("The file is a document, but not an .xlsx workbook. Save it as .xlsx or CSV.")
        limits.require_unpacked(sum(self.sizes.values()))
        limits.require_memory(30 * sum(self.sizes[name] for name in _LISTINGS))
        book, links = (ElementTree.fromstring(self.archive.read(name)) for name in _LISTINGS)
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self.parts: dict[str, str] = {}
        """The part that holds each sheet."""
        for sheet in book.iterfind(".//{*}sheet"):
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            self.parts[sheet.attrib["name"]] = str(PurePosixPath("/xl", targets[link])).lstrip("/")
        self.shared = [name for name in self.sizes if re.fullmatch(r"_rels/.*|xl/(_rels/)?[^/]*", name)]
        """The parts that all sheets need, such as their text and styles."""
        limits.require_memory(4 * sum(self.sizes[name] for name in self.shared))

    def has_cells(self, sheet: str) -> bool:
        if self.parts[sheet] not in self.sizes:
            return False
        with self.archive.open(self.parts[sheet]) as part:
            return bool(_ROW_END.search(part.read(_CHUNK)))

    def inspect(self, sheet: str, checkpoint: Checkpoint) -> bool:
        """Refuses a sheet that would not fit in memory, and tells whether it has merged cells."""
        size = self.sizes[self.parts[sheet]]
        limits.require_memory(2 * size)
        rows, columns, has_merges = 0, 0, False
        with self.archive.open(self.parts[sheet]) as part:
            tail = b""
            while chunk := part.read(_CHUNK):
                report(checkpoint, 0.3 * part.tell() / size)
                xml = pl.Series([(tail + chunk).decode("latin-1")])
                tail = chunk[-256:]
                has_merges |= xml.str.contains("mergeCell ", literal=True)[0]
                # Rows rise through the file, so of the first 26 columns only the last cells matter.
                if not xml.str.contains(_FILLED_FAR_CELL)[0]:
                    end = xml.str.slice(-(2**14))
                    xml = end if end.str.contains(_FILLED_CELL)[0] else xml
                cells = xml.str.extract_all(_FILLED_CELL)[0].str.slice(4)
                if len(cells):
                    rows = max(rows, *(int(re.findall(r"\d+", cells[at])[0]) for at in (0, -1)))
                    columns = max(columns, *map(_column_number, cells.str.extract("^([A-Z]+)").unique()))
        needed = rows * columns * _CALAMINE_CELL
        if columns > limits.COLUMNS or needed > 64 * size + 2**30:
            raise InputError(
                "Sheet “{name}” reaches to row {rows:,} and column {columns:,}, which is too large to read. "
                "In Excel, press Ctrl+End to find any stray cell, and delete it.",
                name=sheet,
                rows=rows,
                columns=columns,
            )
        limits.require_memory(needed + 2 * size)
        return has_merges

    def shortened(self, rows: int) -> Package:
        """A copy whose sheets stop after that many rows, for a preview."""
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as shorter:
            for name in self.shared:
                shorter.writestr(name, self.archive.read(name))
            for name in set(self.parts.values()) & set(self.sizes):
                with self.archive.open(name) as part:
                    shorter.writestr(name, _first_rows(part.read(4 * _CHUNK), rows))
        return Package(copy.getvalue())


def _first_rows(xml: bytes, rows: int) -> bytes:
    """Merged cells are listed after the last row, so those of a very long sheet are lost."""
    ends = list(islice(_ROW_END.finditer(xml), rows + 1))
    if not ends:
        return xml
    prefix = ends[-1][1] or b""
    after = xml.find(b"</%ssheetData>" % prefix)
    return xml[: ends[-1].end()] + (
        xml[after:] if after > 0 else b"</%ssheetData></%sworksheet>" % (prefix, prefix)
    )

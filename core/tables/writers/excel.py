"""Writing .xlsx. Polars spells the sheet's XML, as the usual libraries round numbers to 16 digits."""

import re
import zipfile
from functools import partial
from pathlib import Path

import polars as pl

from core.settings.choices import Kind
from core.support.errors import InputError
from core.tables.formulas import are_formulas
from core.tables.inference.columns import to_text
from core.tables.inference.numbers import CODE
from core.tables.writers.exact_numbers import are_codes, exact_numbers
from core.tables.writers.excerpt import Excerpt

MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767
_SERIAL_OF_1970 = 25_569
_FIRST_TRUE_SERIAL = 61  # Excel believes in 29 February 1900.
_SERIAL_OF_10000 = 2_958_466
_MOST_DECIMALS = 20

_FIXED = ["0." + "0" * places if places else "0" for places in range(_MOST_DECIMALS + 1)]
_FORMATS = [
    "yyyy\\-mm\\-dd",
    "yyyy\\-mm\\-dd\\ hh:mm:ss",
    "hh:mm:ss",
    "[h]:mm:ss",
    *(f"{each}.000" for each in ("yyyy\\-mm\\-dd\\ hh:mm:ss", "hh:mm:ss", "[h]:mm:ss")),
    *_FIXED,
    *("#,##" + each for each in _FIXED),
]
_GENERAL, _QUOTED, _DATE, _DATETIME, _TIME, _DURATION = range(6)
_WITH_MILLISECONDS, _FIRST_FIXED = 3, 9
_NUMBER = (
    r"^[-+]?(?:0|[1-9][0-9]{0,14}"  # Excel keeps 15 digits of a whole number, and no leading zeros.
    r"|(?:0|[1-9][0-9]*)?\.[0-9]+(?:[eE][-+]?[0-9]{1,3})?|[1-9][eE][-+][0-9]{1,3}"
    r"|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}(?:\.[0-9]+)?)$"
)
_UNWRITABLE = [chr(code) for code in (*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF)]
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"} | {
    each: f"_x{ord(each):04X}_" for each in _UNWRITABLE
}

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_ENDING = b"</sheetData></worksheet>"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def _links(**targets: str) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _fixed_parts(sheet_name: str) -> dict[str, str]:
    kinds = {"workbook": "sheet.main", "worksheets/sheet1": "worksheet", "styles": "styles"}
    overrides = "".join(
        f'<Override PartName="/xl/{part}.xml" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in kinds.items()
    )
    plain = 'fontId="0" fillId="0" borderId="0"'
    formats = "".join(
        f'<numFmt numFmtId="{id}" formatCode="{code}"/>' for id, code in enumerate(_FORMATS, 164)
    )
    styles = "".join(
        f'<xf numFmtId="{id}" {plain} xfId="0" applyNumberFormat="1"/>' for id, _ in enumerate(_FORMATS, 164)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _links(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>'
        f'<sheet name="{sheet_name}" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links(worksheet="worksheets/sheet1.xml", styles="styles.xml"),
        "xl/styles.xml": f'<styleSheet {_MAIN}><numFmts count="{len(_FORMATS)}">{formats}</numFmts>'
        '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
        '<fills count="2"><fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill></fills>'
        '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
        f'<cellStyleXfs count="1"><xf numFmtId="0" {plain}/></cellStyleXfs>'
        f'<cellXfs count="{len(_FORMATS) + 2}"><xf numFmtId="0" {plain} xfId="0"/>'
        f'<xf numFmtId="0" {plain} xfId="0" quotePrefix="1"/>{styles}</cellXfs>'
        '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    }


def _letters(index: int) -> str:
    """0 is A and 26 is AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def _value(attributes: str | pl.Series, digits: pl.Series) -> pl.Series:
    return attributes + ("><v>" + digits + "</v></c>")


def _serials(cells: pl.Series) -> pl.Series:
    """Excel counts days, to the millisecond, and has dates from 1900 to 9999. The rest must be text."""
    if cells.dtype == pl.Date:
        cells, style = cells.cast(pl.Datetime("ms")), _DATE
    elif cells.dtype == pl.Time:
        cells, style = cells.cast(pl.Duration("ns")), _TIME
    else:
        style = _DURATION if cells.dtype == pl.Duration else _DATETIME
    ticks, second = (
        cells.to_physical(),
        {"ms": 10**3, "us": 10**6, "ns": 10**9}[getattr(cells.dtype, "time_unit", "")],
    )
    is_dated = style in (_DATE, _DATETIME)
    days = ticks // (second // 1000) / 864e5 + is_dated * _SERIAL_OF_1970
    earliest = _FIRST_TRUE_SERIAL if is_dated else -_SERIAL_OF_10000
    fits = (ticks % (second // 1000) == 0) & (days >= earliest) & (days < _SERIAL_OF_10000)
    styles = ((ticks % second != 0).cast(pl.Int8) * _WITH_MILLISECONDS + style).cast(pl.String)
    return _value(' s="' + styles + '"', to_text(days.set(~fits.fill_null(False), None)))


def _numbers(cells: pl.Series, is_number: bool) -> pl.Series | None:
    """The XML, from its attributes on, of each cell that Excel can hold as other than text."""
    dtype = cells.dtype
    if dtype == pl.Boolean:
        return _value(' t="b"', cells.cast(pl.Int8).cast(pl.String))
    if dtype.is_float():
        return _value("", to_text(cells.set(cells.is_infinite().fill_null(False), None)))
    if dtype.is_temporal():
        return None if getattr(dtype, "time_zone", None) else _serials(cells)
    if not is_number and not dtype.is_numeric():
        return None
    text = to_text(cells).str.strip_chars()
    if dtype == pl.String and (are_codes(text) or text.str.contains(CODE).any()):
        return None
    digits = text.set(~text.str.contains(_NUMBER).fill_null(False), None)
    long = ((digits.str.len_bytes() > 15) | digits.str.contains("[eE]")).fill_null(False)
    respelled = digits.filter(long).cast(pl.Float64, strict=False).cast(pl.String)
    doubtful = digits.filter(long).filter(digits.filter(long).ne_missing(respelled))
    if len(doubtful) and exact_numbers(doubtful, ".").dtype == pl.String:
        digits = digits.set(long, None)  # A float would lose digits.
    grouped = digits.str.contains(",", literal=True)
    # A number format shows 1.10 and 1,234 as they were written.
    formatted = (grouped | digits.str.contains(r"\.[0-9]*0$")).fill_null(False)
    if not formatted.any():
        return _value("", digits)
    places = (
        (digits.str.len_bytes() - digits.str.find(".", literal=True) - 1).fill_null(0).clip(0, _MOST_DECIMALS)
    )
    styles = (
        (places + grouped.cast(pl.UInt32) * len(_FIXED) + _FIRST_FIXED) * formatted.cast(pl.UInt32)
    ).cast(pl.String)
    return _value(' s="' + styles + '"', digits.str.replace_all(",", "", literal=True))


def _cells(cells: pl.Series, is_number: bool, guard: bool) -> tuple[pl.Series, int]:
    """Each cell's XML from its attributes on, null if it is empty; and how many look like formulas."""
    numbers = _numbers(cells, is_number)
    if numbers is not None and numbers.null_count() == cells.null_count():
        return numbers, 0
    text = to_text(cells)
    if (text.str.len_chars() > _MOST_CHARACTERS).any():
        raise InputError(
            "A cell in column “{name}” is longer than Excel's limit of {limit:,} characters. "
            "Export as CSV or Parquet.",
            name=cells.name,
            limit=_MOST_CHARACTERS,
        )
    formulas = are_formulas(text) & guard
    if numbers is not None:
        formulas &= numbers.is_null()
    style = (formulas.cast(pl.Int8) * _QUOTED).cast(pl.String)
    text = text.set((text == "").fill_null(False), None).str.replace_all("_(x[0-9A-Fa-f]{4})", "_x005F_${1}")
    xml = (
        ' s="'
        + style
        + '" t="inlineStr"><is><t xml:space="preserve">'
        + text.str.replace_many(_ENTITIES)
        + "</t></is></c>"
    )
    return (xml if numbers is None else numbers.zip_with(numbers.is_not_null(), xml)), int(formulas.sum())


def _rows(first: int, columns: list[pl.Series]) -> bytes:
    frame = pl.DataFrame({_letters(index): cells for index, cells in enumerate(columns)})
    line = pl.col("line")
    parts = [
        pl.concat_str(pl.lit(f'<c r="{name}'), line, pl.lit('"'), pl.col(name)) for name in frame.columns
    ]
    frame = frame.with_columns(line=pl.int_range(first, first + frame.height).cast(pl.String))
    rows = frame.select(
        pl.concat_str(pl.lit('<row r="'), line, pl.lit('">'), *parts, pl.lit("</row>"), ignore_nulls=True)
    )
    return bytes(rows.to_series().str.join().cast(pl.Binary)[0])


def write_excel(excerpt: Excerpt, path: Path, zip64: bool = False) -> int:
    """Returns the number of cells that look like formulas, and stay text."""
    table, spell = excerpt.table, partial(_cells, guard=not excerpt.settings.exact_text)
    # A source with types of its own has declared that its text is text.
    numeric = [column.kind is Kind.NUMBER and table.native is None for column in table.columns]
    numeric += [True] * len(excerpt.added)

    def batch(span: slice) -> tuple[bytes, int]:
        columns = excerpt.columns(span) + excerpt.added_columns(span)
        spelled, counts = zip(*map(spell, columns, numeric, strict=False), strict=True)
        return _rows(span.start + 2, list(spelled)), sum(counts)

    headings, escaped = spell(pl.Series("1", excerpt.headings, pl.String), False)
    corner = f"{_letters(len(headings) - 1)}{len(excerpt.rows) + 1}"
    sheet_name = re.sub(r"""[&<>"'\[\]:*?/\\\x00-\x1f]""", "_", table.detected.get("sheet", "Sheet1"))[:31]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in _fixed_parts(sheet_name).items():
            archive.writestr(name, _DECLARATION + xml)
        with archive.open("xl/worksheets/sheet1.xml", "w", force_zip64=zip64) as sheet:
            size = sheet.write(
                f'{_DECLARATION}<worksheet {_MAIN}><dimension ref="A1:{corner}"/><sheetData>'.encode()
                + _rows(1, [headings[index : index + 1] for index in range(len(headings))])
            )
            for rows, count in excerpt.batches(batch):
                size, escaped = size + len(rows), escaped + count
                if not zip64 and size + len(_ENDING) > zipfile.ZIP64_LIMIT:
                    break
                sheet.write(rows)
            else:
                sheet.write(_ENDING)
                return escaped
    # Some spreadsheets cannot open Zip64, so only a sheet that outgrows 2 GB is written again that way.
    return write_excel(excerpt, path, zip64=True)

"""Writing .xlsx. Polars spells the sheet's XML, as the usual libraries round numbers to 16 digits."""

import re
import zipfile
from pathlib import Path

import polars as pl

from core.settings.choices import Kind
from core.support.errors import InputError
from core.tables.formulas import are_formulas
from core.tables.inference.columns import to_text
from core.tables.inference.dates import days_since_1970
from core.tables.writers.excerpt import Excerpt

MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767
_SERIAL_OF_1970 = 25_569
_FIRST_TRUE_SERIAL = 61  # Excel believes in 29 February 1900.
_MOST_DECIMALS = 20

_FIXED = ["0." + "0" * places if places else "0" for places in range(_MOST_DECIMALS + 1)]
_FORMATS = [
    "yyyy\\-mm\\-dd",
    "yyyy\\-mm\\-dd\\ hh:mm:ss",
    "hh:mm:ss",
    "[h]:mm:ss",
    *_FIXED,
    *("#,##" + each for each in _FIXED),
]
_GENERAL, _QUOTED, _DATE, _DATETIME, _TIME, _DURATION, _FIRST_FIXED = range(7)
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


def _numbers(cells: pl.Series, is_number: bool) -> pl.Series | None:
    """The XML, from its attributes on, of each cell that Excel can hold as other than text."""
    dtype = cells.dtype
    if dtype == pl.Boolean:
        return _value(' t="b"', cells.cast(pl.Int8).cast(pl.String))
    if dtype.is_float():
        return _value("", to_text(cells.set(cells.is_infinite().fill_null(False), None)))
    if dtype in (pl.Time, pl.Duration):
        days = cells.cast(pl.Duration("us")).to_physical() / 864e8
        return _value(f' s="{_TIME if dtype == pl.Time else _DURATION}"', to_text(days))
    if dtype.is_temporal() and not getattr(dtype, "time_zone", None):
        days = days_since_1970(cells) + _SERIAL_OF_1970
        days = days.set((days < _FIRST_TRUE_SERIAL).fill_null(False), None)
        return _value(f' s="{_DATE if dtype == pl.Date else _DATETIME}"', to_text(days))
    if not is_number and not dtype.is_numeric():
        return None
    text = to_text(cells).str.strip_chars()
    digits = text.set(~text.str.contains(_NUMBER).fill_null(False), None)
    overflows = digits.cast(pl.Float64, strict=False).is_infinite().fill_null(False)
    digits = digits.set(overflows, None)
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


def _cells(cells: pl.Series, is_number: bool) -> tuple[pl.Series, int]:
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
    formulas = are_formulas(text)
    style = (formulas.cast(pl.Int8) * _QUOTED).cast(pl.String)
    text = text.set((text == "").fill_null(False), None).str.replace_all("_(x[0-9A-Fa-f]{4}_)", "_x005F_${1}")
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


def write_excel(excerpt: Excerpt, path: Path) -> int:
    """Returns the number of cells that look like formulas, and stay text."""
    table = excerpt.table
    numeric = [column.kind is Kind.NUMBER for column in table.columns] + [True] * len(excerpt.added)

    def batch(span: slice) -> tuple[bytes, int]:
        columns = excerpt.columns(span) + excerpt.added_columns(span)
        spelled, counts = zip(*map(_cells, columns, numeric, strict=False), strict=True)
        return _rows(span.start + 2, list(spelled)), sum(counts)

    headings, escaped = _cells(pl.Series("1", excerpt.headings, pl.String), False)
    corner = f"{_letters(len(headings) - 1)}{len(excerpt.rows) + 1}"
    sheet_name = re.sub(r"""[&<>"'\[\]:*?/\\\x00-\x1f]""", "_", table.detected.get("sheet", "Sheet1"))[:31]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in _fixed_parts(sheet_name).items():
            archive.writestr(name, _DECLARATION + xml)
        is_huge = len(excerpt.rows) * len(headings) > 12_000_000
        with archive.open("xl/worksheets/sheet1.xml", "w", force_zip64=is_huge) as sheet:
            sheet.write(
                f'{_DECLARATION}<worksheet {_MAIN}><dimension ref="A1:{corner}"/><sheetData>'.encode()
            )
            sheet.write(_rows(1, [headings[index : index + 1] for index in range(len(headings))]))
            for rows, count in excerpt.batches(batch):
                sheet.write(rows)
                escaped += count
            sheet.write(b"</sheetData></worksheet>")
    return escaped

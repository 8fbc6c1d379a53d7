"""Writes the report as HTML or PDF. Safe on a worker thread."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from app.report.page import PAGE_WIDTH, Pictures, report_html
from core.analysis.scores import Check
from core.analysis.values import Analysis, Origin
from core.support.atomic import replacing
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

_MARGIN = 50
_A4_PROPORTION = 297 / 210


def write_report(
    analysis: Analysis,
    origin: Origin,
    check: Check | None,
    pictures: Pictures,
    path: Path,
    checkpoint: Checkpoint,
) -> None:
    checkpoint(Progress(Message("Writing the report…")))
    page = report_html(analysis, origin, check, pictures)
    content = _pdf(page) if path.suffix.lower() == ".pdf" else page.encode(errors="replace")
    with replacing(path, analysis.prepared.table.source.path) as temporary:
        temporary.write_bytes(content)
        checkpoint(Progress(Message("Writing the report…"), 1.0))


def _pdf(page: str) -> bytes:
    # Into memory first: QPdfWriter does not report a full disk.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Gaussieve")
    writer.setPageLayout(
        QPageLayout(QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF())
    )
    paged_document(page).print_(writer)
    return bytes(buffer.data().data())


def paged_document(page: str) -> QTextDocument:
    font = QFont()
    font.setPixelSize(15)
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setMetaInformation(QTextDocument.MetaInformation.CssMedia, "print")
    document.setHtml(page)
    document.setDocumentMargin(_MARGIN)
    width = PAGE_WIDTH + 2 * _MARGIN + 8
    document.setPageSize(QSizeF(width, width * _A4_PROPORTION))
    return document

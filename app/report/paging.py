"""Lays the report's sections out on numbered A4 pages, and prints them. Safe on a worker thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from app.report.findings import WRITING
from app.report.markup import PAGE_WIDTH, Section
from app.widgets.language import tr
from app.widgets.plotting.keys import paint_text
from app.widgets.theme import LIGHT
from core.support.progress import Checkpoint, Progress

_MARGIN = 64
_BODY = QSizeF(PAGE_WIDTH + 4, (PAGE_WIDTH + 4 + 2 * _MARGIN) * 297 // 210 - 2 * _MARGIN - 16)
_GAP = 20


@dataclass(frozen=True, eq=False)
class Placed:
    document: QTextDocument
    top: float
    part: int = 0
    """Which of its own pages, for a section that is longer than one."""

    @property
    def scale(self) -> float:
        return _scale(self.document)


def _scale(document: QTextDocument) -> float:
    """Under 1 for a table that cannot be wrapped to the page's width."""
    return min(1.0, _BODY.width() / document.size().width())


def pages(
    sections: Sequence[Section], framed: Callable[[str], str], checkpoint: Checkpoint
) -> list[list[Placed]]:
    """`framed` gives a section's HTML its styles."""
    found: list[list[Placed]] = [[]]
    top = 0.0
    for each in sections:
        checkpoint(Progress(WRITING))
        document = _document(framed(each))
        height = document.size().height() * _scale(document)
        if top and top + height > _BODY.height():
            found.append([])
            top = 0
        found[-1].append(Placed(document, top))
        top += height + _GAP
        if height > _BODY.height():
            document.setPageSize(_BODY / _scale(document))
            found += [[Placed(document, 0, part)] for part in range(1, document.pageCount())]
    return found


def printed(laid_out: Sequence[Sequence[Placed]], title: str, footer: str, checkpoint: Checkpoint) -> bytes:
    # Into memory first: QPdfWriter does not report a full disk.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Gaussieve")
    writer.setTitle(title)
    writer.setPageLayout(
        QPageLayout(QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF())
    )
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        scale = writer.width() / (_BODY.width() + 2 * _MARGIN)
        painter.scale(scale, scale)
        painter.translate(_MARGIN, _MARGIN)
        for number, page in enumerate(laid_out, 1):
            if number > 1:
                writer.newPage()
            for placed in page:
                checkpoint(Progress(WRITING))
                start = placed.part * _BODY.height()
                painter.save()
                painter.translate(0, placed.top - start)
                painter.scale(placed.scale, placed.scale)
                shown = QRectF(QPointF(0, start / placed.scale), _BODY / placed.scale)
                placed.document.drawContents(painter, shown)
                painter.restore()
            _paint_footer(painter, footer, tr("Page {number} of {count}", number=number, count=len(laid_out)))
    return bytes(buffer.data().data())


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


def _document(html: str) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(_font(16))
    document.setDocumentMargin(0)
    document.setMetaInformation(QTextDocument.MetaInformation.CssMedia, "print")
    document.setHtml(html)
    document.setTextWidth(_BODY.width())
    return document


def _paint_footer(painter: QPainter, left: str, right: str) -> None:
    line = QRectF(0, _BODY.height() + 22, _BODY.width(), 20)
    painter.setFont(_font(13))
    paint_text(painter, line.adjusted(0, 0, -200, 0), left, LIGHT.muted, Qt.AlignmentFlag.AlignLeft)
    paint_text(painter, line, right, LIGHT.muted, Qt.AlignmentFlag.AlignRight)

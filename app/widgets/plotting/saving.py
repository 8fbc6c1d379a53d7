"""Pictures as PNG, SVG and PDF: as bytes, in a file and on the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QMenu, QMessageBox

from app.widgets import files
from app.widgets.language import tr, translated
from app.widgets.worker import Worker
from core.support.atomic import replacing
from core.support.errors import InputError
from core.support.progress import Checkpoint

FORMATS = ("png", "svg", "pdf")
PNG_SCALE = 3
_QUICK_COMPRESSION = 60
_METRES_PER_INCH = 0.0254


class Picture(Protocol):
    """A widget that can paint itself for a page."""

    can_save: bool

    def picture_name(self) -> str: ...
    def picture_size(self) -> QSize: ...
    def paint_picture(self, painter: QPainter) -> None: ...
    def window(self) -> Any: ...


def picture_image(picture: Picture, scale: float = PNG_SCALE) -> QImage:
    image = QImage(picture.picture_size() * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    _paint(picture, image)
    # Only now, or Qt would scale the text twice. Word processors take the printed size from this.
    dots = round(picture.window().logicalDpiX() * scale / _METRES_PER_INCH)
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    return image


def picture_bytes(picture: Picture, file_format: str, scale: float = PNG_SCALE) -> bytes:
    return _painted(picture, file_format, scale)()


def copy_picture(picture: Picture) -> None:
    if _check_final(picture):
        QGuiApplication.clipboard().setImage(picture_image(picture))


def save_picture(picture: Picture, file_format: str = "png") -> None:
    """Ask where, offering that format first."""
    if not _check_final(picture):
        return
    titles = {"png": tr("PNG image"), "svg": tr("SVG drawing"), "pdf": tr("PDF document")}
    types = [files.FileType(titles[each], f".{each}") for each in dict.fromkeys((file_format, *FORMATS))]
    words = "".join(each if each.isalnum() else " " for each in picture.picture_name()).lower().split()
    source = picture.window().windowFilePath()
    stem = (Path(source).parent if source else Path.home()) / ("-".join(words)[:60] or "plot")
    if chosen := files.choose_new(picture.window(), tr("Save picture"), stem, types):
        write_picture(picture, chosen[0])


def write_picture(picture: Picture, path: Path) -> Worker | None:
    """Paint now, and write on the worker that is returned. The suffix gives the format."""
    if not _check_final(picture):
        return None
    file_format = path.suffix[1:].lower()
    if file_format not in FORMATS:
        _tell(
            picture,
            tr("“{name}” was not saved: a picture’s name must end in .png, .svg or .pdf.", name=path.name),
        )
        return None
    encode = _painted(picture, file_format, PNG_SCALE)
    worker = Worker("picture", picture.window())

    def write(checkpoint: Checkpoint) -> None:
        with replacing(path) as temporary:
            temporary.write_bytes(encode())

    def finish(error: BaseException | None) -> None:
        worker.close()
        worker.deleteLater()
        if isinstance(error, InputError):
            _tell(picture, translated(error.message))
        elif error:
            _tell(picture, tr("“{name}” could not be saved: {reason}", name=path.name, reason=str(error)))

    worker.run(write, finish, finish)
    return worker


def add_saving_actions(menu: QMenu, picture: Picture) -> None:
    actions = [
        menu.addAction(tr("Save as {format}…", format=each.upper()), partial(save_picture, picture, each))
        for each in FORMATS
    ]
    for action in (*actions, menu.addAction(tr("Copy picture"), partial(copy_picture, picture))):
        action.setEnabled(picture.can_save)


def _painted(picture: Picture, file_format: str, scale: float) -> Callable[[], bytes]:
    """Painting needs the GUI thread. What is left to do, such as compressing, can run on any."""
    if file_format == "png":
        return partial(_png, picture_image(picture, scale))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    size, dpi = picture.picture_size(), picture.window().logicalDpiX()
    if file_format == "svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default version cannot clip.
        drawing.setOutputDevice(buffer)
        drawing.setResolution(dpi)
        drawing.setSize(size)
        drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
        drawing.setTitle(picture.picture_name())
        drawing.setDescription("Gaussieve")
        _paint(picture, drawing)
    else:
        document = QPdfWriter(buffer)
        document.setResolution(dpi)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        document.setPageSize(QPageSize(QSizeF(size) / dpi, QPageSize.Unit.Inch, "", exact))
        document.setPageMargins(QMarginsF())
        document.setTitle(picture.picture_name())
        document.setCreator("Gaussieve")
        _paint(picture, document)
    return partial(bytes, buffer.data().data())


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", _QUICK_COMPRESSION)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _paint(picture: Picture, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        picture.paint_picture(painter)


def _check_final(picture: Picture) -> bool:
    if not picture.can_save:
        _tell(picture, tr("This picture does not show a finished result, so it cannot be saved or copied."))
    return picture.can_save


def _tell(picture: Picture, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Save picture"), text, parent=picture.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()

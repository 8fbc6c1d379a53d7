"""Pictures as PNG, SVG and PDF, at the size of the screen or of a figure."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from app.widgets.plotting.picture import MILLIMETRES_PER_INCH, Figure, Picture

PNG_SCALE = 3
_QUICK_COMPRESSION = 60


def picture_image(picture: Picture, scale: float = PNG_SCALE) -> QImage:
    return _image(picture, picture.picture_size() * scale, picture.window().logicalDpiX() * scale)


def figure_pixels(figure: Figure) -> QSize:
    return (_inches(figure) * figure.resolution).toSize()


def figure_image(picture: Picture, figure: Figure) -> QImage:
    with _posed(picture, figure):
        return _image(picture, figure_pixels(figure), figure.resolution)


def painted_figure(picture: Picture, figure: Figure) -> Callable[[], bytes]:
    """Painting needs the GUI thread. What is left to do, such as compressing, can run on any."""
    if figure.file_format == "png":
        return partial(png_bytes, figure_image(picture, figure))
    with _posed(picture, figure):
        return partial(bytes, _drawing(picture, figure.file_format, _inches(figure)))


def _inches(figure: Figure) -> QSizeF:
    return QSizeF(figure.width, figure.height) / MILLIMETRES_PER_INCH


def _posed(picture: Picture, figure: Figure) -> AbstractContextManager[None]:
    """The picture keeps the window's font and is scaled, so its lines and dots stay in step with its text."""
    window = picture.window()
    per_inch = window.logicalDpiX() * window.font().pointSizeF() / figure.font_size
    return picture.posed((_inches(figure) * per_inch).toSize(), figure.wording, figure.colours)


def _image(picture: Picture, pixels: QSize, resolution: float) -> QImage:
    image = QImage(pixels, QImage.Format.Format_RGB32)
    _paint(picture, image, QSizeF(pixels))
    # Only now, or Qt would scale the text twice. Word processors take the printed size from this.
    dots = round(1000 * resolution / MILLIMETRES_PER_INCH)
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    return image


def _drawing(picture: Picture, file_format: str, inches: QSizeF) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    size, dpi = picture.picture_size(), picture.window().logicalDpiX()
    if file_format == "svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default version cannot clip.
        drawing.setOutputDevice(buffer)
        drawing.setResolution(dpi)
        drawing.setSize((inches * dpi).toSize())
        drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
        drawing.setTitle(picture.picture_name())
        drawing.setDescription("Gaussieve")
        _paint(picture, drawing, QSizeF(size))
    else:
        document = QPdfWriter(buffer)
        document.setResolution(dpi)
        document.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        document.setPageMargins(QMarginsF())
        document.setTitle(picture.picture_name())
        document.setCreator("Gaussieve")
        _paint(picture, document, QSizeF(document.width(), document.height()))
    return bytes(buffer.data().data())


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", _QUICK_COMPRESSION)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _paint(picture: Picture, device: QPaintDevice, filling: QSizeF) -> None:
    size = picture.picture_size()
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        painter.scale(filling.width() / size.width(), filling.height() / size.height())
        picture.paint_picture(painter)

"""Pictures in a file and on the clipboard."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QMessageBox

from app.widgets import files
from app.widgets.language import tr, translated
from app.widgets.plotting.figure_dialog import FORMATS, FigureDialog, format_title
from app.widgets.plotting.picture import Figure, Picture
from app.widgets.plotting.rendering import painted_figure, picture_image
from app.widgets.worker import Worker
from core.support.atomic import replacing
from core.support.errors import InputError
from core.support.progress import Checkpoint

_LAST_FIGURE = "last_figure"
"""A property of the window, since a paper's figures share their size and style."""


def copy_picture(picture: Picture) -> None:
    if _check_final(picture):
        QGuiApplication.clipboard().setImage(picture_image(picture))


def save_picture(picture: Picture) -> FigureDialog | None:
    """Ask how, and then where."""
    if not _check_final(picture):
        return None
    dialog = FigureDialog(picture, picture.window().property(_LAST_FIGURE) or Figure())
    dialog.accepted.connect(lambda: _choose_file(picture, dialog.figure))
    dialog.open()
    return dialog


def write_picture(picture: Picture, path: Path, figure: Figure) -> Worker | None:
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
    encode = painted_figure(picture, replace(figure, file_format=file_format))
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
    for title, act in ((tr("Save figure…"), save_picture), (tr("Copy picture"), copy_picture)):
        menu.addAction(title, partial(act, picture)).setEnabled(picture.can_save)


def _choose_file(picture: Picture, figure: Figure) -> None:
    window = picture.window()
    window.setProperty(_LAST_FIGURE, figure)
    types = [files.FileType(format_title(figure.file_format), f".{figure.file_format}")]
    words = "".join(each if each.isalnum() else " " for each in picture.picture_name()).lower().split()
    folder = Path(window.windowFilePath()).parent if window.windowFilePath() else Path.home()
    if chosen := files.choose_new(
        window, tr("Save figure"), folder / ("-".join(words)[:60] or "plot"), types
    ):
        write_picture(picture, chosen[0], figure)


def _check_final(picture: Picture) -> bool:
    if not picture.can_save:
        _tell(picture, tr("This picture does not show a finished result, so it cannot be saved or copied."))
    return picture.can_save


def _tell(picture: Picture, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Save figure"), text, parent=picture.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()

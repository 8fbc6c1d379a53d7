"""What can be saved as a picture, and the page that it is drawn for."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from app.widgets.theme import LIGHT, Colours

MILLIMETRES_PER_INCH = 25.4


@dataclass(frozen=True)
class Wording:
    """A text that is `None`, or is not there, stays as the window has it."""

    titles: tuple[str | None, ...] = ()
    """One for each plot."""
    axes: tuple[str | None, ...] = ()
    subtitles: bool = True


@dataclass(frozen=True)
class Figure:
    """A picture as a journal asks for it."""

    width: float = 180
    height: float = 95
    """In millimetres, with the legend."""
    resolution: int = 300
    font_size: float = 8
    colours: Colours = LIGHT
    file_format: str = "png"
    wording: Wording = field(default_factory=Wording)


class Picture(Protocol):
    """A widget that can paint itself for a page."""

    can_save: bool

    def picture_name(self) -> str: ...
    def picture_size(self) -> QSize: ...
    def paint_picture(self, painter: QPainter) -> None: ...
    def wording(self) -> Wording: ...
    def window(self) -> Any: ...

    def posed(self, size: QSize, wording: Wording, colours: Colours) -> AbstractContextManager[None]:
        """Meanwhile the picture has this size, these words and these colours. Run no event loop inside."""

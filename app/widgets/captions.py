"""The words that the window and the report use for the values of settings."""

from typing import Any

from app.widgets.language import tr, translated
from core.settings.choices import Criterion, ExportedRows, Family, Growth, Kind, Method
from core.settings.declarations import DECLARATIONS
from core.support.messages import Message

_CAPTIONS: dict[Any, Message] = {
    None: Message("Automatic"),
    True: Message("Yes"),
    False: Message("No"),
    ",": Message("Comma"),
    ";": Message("Semicolon"),
    "\t": Message("Tab"),
    "|": Message("Bar"),
    " ": Message("Spaces"),
    ".": Message("Point"),
    Kind.NUMBER: Message("Number"),
    Kind.CATEGORY: Message("Category"),
    Kind.DATE: Message("Date"),
    Kind.TEXT: Message("Text"),
    Family.FULL: Message("Full"),
    Family.DIAGONAL: Message("Diagonal"),
    Family.SHARED_FULL: Message("Shared full"),
    Family.SHARED_DIAGONAL: Message("Shared diagonal"),
    Growth.MIXTURE: Message("Drawing from its mixture"),
    Growth.REPEAT: Message("Repeating real rows"),
    Method.MATCHED: Message("Keep the shape"),
    Method.INFORMATIVE: Message("Train a classifier"),
    Method.RANDOM: Message("Random"),
    Method.CLASSIC: Message("Classic"),
    ExportedRows.KEPT: Message("Kept rows"),
    ExportedRows.REMOVED: Message("Removed rows"),
    ExportedRows.ALL: Message("All rows"),
}


def caption(value: Any) -> str:
    return value.upper() if isinstance(value, Criterion) else translated(_CAPTIONS[value])


def setting_caption(name: str, value: Any) -> str:
    if value is None or isinstance(value, bool | Criterion | Family | Growth | Method):
        return caption(value)
    if value in ("", ()):
        return tr("(none)")
    if DECLARATIONS[name].notation.repeatable:
        return "; ".join(each.brief for each in value)
    return DECLARATIONS[name].notation.typed(value)


def class_caption(name: str | None) -> str:
    return tr("All rows") if name is None else name

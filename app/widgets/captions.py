"""The words that the window and the report use for the values of settings, and for numbers."""

import math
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


def mean_and_spread(mean: float, spread: float) -> str:
    """The mean is given no more finely than three digits of its spread."""
    places = 2 - math.floor(math.log10(spread)) if 0 < spread < math.inf else 4
    if places > 6 or abs(mean) >= 1e12:
        return f"{figure(mean)} ± {spread:.3g}"
    return f"{mean:z,.{max(places, 0)}f} ± {spread:,.{max(places, 0)}f}"


def figure(value: float | None) -> str:
    """Four significant digits, without an exponent where a spreadsheet would show none."""
    if value is None or not math.isfinite(value):
        return "–"
    return f"{value:,.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:.4g}"

"""The colours and legend of a scene in the current theme."""

import numpy as np
from PySide6.QtGui import QColor

from app.widgets.language import tr, translated
from app.widgets.plotting.keys import Key
from app.widgets.theme import cluster_colour, colours, ramp_colour
from core.pictures.colouring import Entry, Ink
from core.pictures.contours import ELLIPSE_SHARE
from core.pictures.scene import Scene
from core.settings.choices import Kind
from core.support.arrays import Floats
from core.support.messages import Message

_MOST_SAY = 8


def entry_colour(entry: Entry) -> str:
    if entry.ink is Ink.PALETTE:
        return cluster_colour(int(entry.shade))
    return ramp_colour(entry.shade) if entry.ink is Ink.RAMP else colours().muted


def scene_inks(scene: Scene) -> Floats:
    """Each entry's colour and its say in a mixed pixel. Rare entries have more, to stay in sight."""
    rgb = np.array([QColor(entry_colour(entry)).getRgbF()[:3] for entry in scene.entries])  # type: ignore[index]
    counts = np.maximum(scene.before.counts, 1)
    say = np.minimum(np.sqrt(counts.max() / counts), _MOST_SAY).round()
    say[[index for index in scene.look.hidden if index < len(say)]] = 0
    return np.column_stack([rgb, say])


def axis_labels(scene: Scene) -> list[str]:
    return [translated(each) if isinstance(each, Message) else each for each in scene.frame.projection.labels]


def date_axes(scene: Scene) -> list[bool]:
    dated = {column.name for column in scene.subject.prepared.table.columns if column.kind is Kind.DATE}
    return [isinstance(label, str) and label in dated for label in scene.frame.projection.labels]


def entry_keys(scene: Scene) -> list[Key]:
    keys = []
    for entry, count in zip(scene.entries, scene.before.counts, strict=True):
        text = translated(entry.label)
        if not entry.other_class and count < len(scene.subject.group.rows):
            text += " · " + _percentage(count / len(scene.subject.group.rows))
        if scene.dimensions == 1:
            keys.append(Key(text, entry_colour(entry), "line" if entry.other_class else "square"))
        else:
            keys.append(Key(text, entry_colour(entry), "cross" if entry.other_class else "dot"))
    return keys


def line_keys(scene: Scene) -> list[Key]:
    look, colour, keys = scene.look, colours().text, []
    if look.contours and scene.dimensions == 1:
        keys.append(Key(tr("Density of the mixture"), colour, "line"))
    elif look.contours and any(contour.lines for contour in scene.before.contours):
        shares = ", ".join(f"{100 * contour.share:g}%" for contour in scene.before.contours)
        keys.append(Key(tr("Contours enclose {shares} of the rows", shares=shares), colour, "line"))
    if look.original_contours:
        keys.append(Key(tr("Original mixture"), colour, "dashed"))
    if look.ellipses and scene.dimensions > 1:
        keys.append(Key(tr("{share:.0%} of each component", share=ELLIPSE_SHARE), colour, "ring"))
    return keys


def page_keys(scene: Scene | None) -> list[Key]:
    """The legend of a saved picture, which leaves out what is hidden."""
    if scene is None:
        return []
    entries = [key for index, key in enumerate(entry_keys(scene)) if index not in scene.look.hidden]
    return [*entries, *line_keys(scene)]


def _percentage(share: float) -> str:
    if 0 < share < 0.001:
        return "< 0.1%"
    if share > 0.999:
        return "> 99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or share > 0.99 else f"{share:.0%}"

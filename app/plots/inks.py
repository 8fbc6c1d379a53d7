"""The colours and legend of a scene in the current theme."""

import numpy as np
from PySide6.QtGui import QColor

from app.widgets.language import tr, translated
from app.widgets.plotting.keys import Key, Mark
from app.widgets.theme import cluster_colour, colours, ramp_colour
from core.pictures.colouring import Entry, Ink
from core.pictures.contours import ELLIPSE_SHARE
from core.pictures.look import ColourBy
from core.pictures.scene import Scene
from core.support.arrays import Floats
from core.support.messages import Message

_MOST_SAY = 8
MOST_SHAPES = 6_000
"""A drawing with more separate dots than this is slow to save and to open."""


def entry_colour(entry: Entry) -> str:
    if entry.ink is Ink.PALETTE:
        return cluster_colour(int(entry.shade))
    if entry.ink is Ink.RAMP:
        return ramp_colour(entry.shade)
    return {
        Ink.NEUTRAL: colours().disabled,
        Ink.FAINT: colours().border,
        Ink.STRONG: colours().rare,
        Ink.MADE: colours().made,
    }[entry.ink]


def worded(label: Message | str) -> str:
    return translated(label) if isinstance(label, Message) else label


def has_shapes(scene: Scene) -> bool:
    """Whether its rows are few enough to differ by shape in greyscale."""
    return all(panel.counts.sum() <= MOST_SHAPES for panel in (scene.before, scene.after) if panel)


def scene_inks(scene: Scene) -> Floats:
    """Each entry's colour and its say in a mixed pixel. Rare entries have more, to stay in sight."""
    rgb = np.array([QColor(entry_colour(entry)).getRgbF()[:3] for entry in scene.entries])  # type: ignore[index]
    counts = np.maximum(scene.before.counts, scene.after.counts if scene.after else 0).clip(1)
    say = np.minimum(np.sqrt(counts.max() / counts), _MOST_SAY).round()
    say[[index for index in scene.look.hidden if index < len(say)]] = 0
    return np.column_stack([rgb, say])


def entry_keys(scene: Scene) -> list[Key]:
    keys, drawn = [], len(scene.frame.rows)
    own_mark: Mark = "shape" if has_shapes(scene) else "dot"
    for entry, count in zip(scene.entries, scene.before.counts, strict=True):
        text = worded(entry.label)
        if not entry.other_class and count < drawn and scene.look.colour_by is not ColourBy.WEIGHT:
            text += " · " + percentage(count / drawn)
        if scene.dimensions == 1:
            keys.append(Key(text, entry_colour(entry), "line" if entry.other_class else "square"))
        else:
            keys.append(Key(text, entry_colour(entry), "cross" if entry.other_class else own_mark))
    return keys


def line_keys(scene: Scene) -> list[Key]:
    look, colour, keys = scene.look, colours().text, []
    if look.colour_by is ColourBy.COLUMN:
        keys.append(Key(tr("Colours: {column}", column=look.colour_column), colour, "none"))
    elif look.colour_by is ColourBy.CLUSTER and len(scene.colouring.entries) > 1:
        keys.append(Key(tr("(% of rows)"), colour, "none"))
    if look.contours and scene.dimensions == 1:
        keys.append(Key(tr("Density of the mixture"), colour, "line"))
    elif look.contours and any(contour.lines for contour in scene.before.contours):
        shares = ", ".join(f"{100 * contour.share:g}%" for contour in scene.before.contours)
        keys.append(Key(tr("Contours enclose {shares} of the rows", shares=shares), colour, "line"))
    if look.original_contours:
        keys.append(Key(tr("Original mixture"), colour, "dashed"))
    if look.ellipses and scene.dimensions > 1:
        keys.append(Key(tr("{share:.0%} of each cluster", share=ELLIPSE_SHARE), colour, "ring"))
    return keys


def leaning_sentence() -> str:
    return tr(
        "This sample is for training a classifier, so it is deliberately not the original’s shape: it keeps "
        "more of the rows that resemble the rare class."
    )


def page_keys(scene: Scene | None) -> list[Key]:
    """The legend of a saved picture, which leaves out what is hidden."""
    if scene is None:
        return []
    entries = [key for index, key in enumerate(entry_keys(scene)) if index not in scene.look.hidden]
    return [*entries, *line_keys(scene)]


def percentage(share: float) -> str:
    if 0 < share < 0.001:
        return "< 0.1%"
    if share > 0.999:
        return "> 99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or share > 0.99 else f"{share:.0%}"

"""Which rows lie under the pointer or inside a box, and what to say about one."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.pictures.layer import Layer, to_pixels
from core.pictures.scene import Scene
from core.support.arrays import Floats, Integers
from core.support.messages import Message

_CHUNK = 100_000
_MOST_VALUES = 12
_LONGEST_VALUE = 60


def rows_in_box(layers: Iterable[Layer], hidden: frozenset[int], affine: Floats, box: Floats) -> Integers:
    """Rising row numbers. The box is the lowest and highest pixel on each axis."""
    return np.sort(
        np.concatenate([rows for rows, _ in _in_box(layers, hidden, affine, box)] or [np.empty(0, int)])
    )


def nearest_row(
    layers: Sequence[Layer], hidden: frozenset[int], affine: Floats, pointer: Floats, reach: float
) -> tuple[int, Floats] | None:
    """The row and its pixel."""
    best, found = reach, None
    for rows, pixels in _in_box(layers, hidden, affine, pointer[:, None] + [-reach, reach]):
        distances = np.hypot(*(pixels - pointer[:, None]))
        if len(rows) and distances[closest := distances.argmin()] < best:
            best, found = distances[closest], (int(rows[closest]), pixels[:, closest])
    return found


def describe_row(scene: Scene, row: int) -> tuple[list[Message], list[tuple[str, str]]]:
    """What the analysis made of it, and its cells as the file has them, plotted columns first."""
    prepared, group, sampled = scene.subject.prepared, scene.subject.group, scene.subject.sampled
    facts, table = [Message("Row {number:,}", number=row + 1)], prepared.table
    if row >= table.row_count and scene.subject.analysis and (made := scene.subject.analysis.made):
        facts = [Message("Made row {number:,}", number=row - table.row_count + 1)]
        table = made.table
    position = _position(group.rows, row)
    if sampled and position is not None:
        cluster = int(sampled.fitted.component[position])
        posterior = float(sampled.fitted.posterior[position])
        label = scene.subject.cluster_label(cluster)
        facts.append(Message("{cluster}, posterior {posterior:.3f}", cluster=label, posterior=posterior))
        if scene.subject.analysis:
            kept = _position(sampled.sample.positions, position)
            facts.append(Message("Removed") if kept is None else Message("Kept"))
            if kept is not None and sampled.comparison and sampled.comparison.kept_component is not None:
                refitted = int(sampled.comparison.kept_component[kept])
                if refitted != cluster:
                    facts.append(Message("Cluster {number} of the refitted mixture", number=refitted + 1))
    names = table.names
    cells = dict(
        zip(
            names,
            table.cells(np.array([row if table is prepared.table else row - prepared.table.row_count])).row(
                0
            ),
            strict=True,
        )
    )
    first = [
        name
        for name in (prepared.label, scene.look.colour_column, *scene.frame.projection.labels)
        if isinstance(name, str)
    ]
    shown = [name for name in dict.fromkeys([*first, *names]) if name in cells][:_MOST_VALUES]
    values = [(_short(name), _short(cells[name])) for name in shown]
    return facts, values + [("…", "")] * (len(names) > len(shown))


def _short(value: object) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def _position(rising: Integers, value: int) -> int | None:
    place = int(np.searchsorted(rising, rising.dtype.type(value)))
    return place if place < len(rising) and rising[place] == value else None


def _in_box(
    layers: Iterable[Layer], hidden: frozenset[int], affine: Floats, box: Floats
) -> Iterator[tuple[Integers, Floats]]:
    visible = ~np.isin(np.arange(256), list(hidden))
    for layer in layers:
        for start in range(0, len(layer.rows), _CHUNK):
            part = slice(start, start + _CHUNK)
            pixels = to_pixels(affine, layer.points[:, part])
            inside = np.flatnonzero(((pixels >= box[:, :1]) & (pixels <= box[:, 1:])).all(axis=0))
            inside = inside[visible[layer.codes[part][inside]]]
            yield layer.rows[part][inside], pixels[:, inside]

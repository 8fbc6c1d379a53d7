"""The rows of other classes, drawn over the class that is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.growth.made import Made
from core.analysis.values import Prepared
from core.pictures.colouring import Entry, Ink, class_label
from core.pictures.frame import Frame
from core.pictures.layer import Layer, drawn_part
from core.pictures.look import ColourBy, Look
from core.pictures.projection import bulk_limits, full_limits
from core.pictures.subject import Subject
from core.support.arrays import Floats, Integers
from core.support.messages import Message

_NAMED_CLASSES = 12
_SHARE_DRAWN = 0.25


@dataclass(frozen=True, eq=False)
class Others:
    names: tuple[str | None, ...]
    points: Floats
    rows: Integers
    classes: Integers
    """Each row's position in `names`."""
    bulk: Floats
    full: Floats


def shown_classes(subject: Subject, look: Look) -> tuple[str | None, ...]:
    return subject.other_classes if look.other_classes else subject.rare_classes * look.rare_classes


def placed_others(prepared: Prepared, frame: Frame, names: tuple[str | None, ...]) -> Others:
    members = [prepared.class_rows[name] for name in names]
    members = [rows[drawn_part(len(rows), _SHARE_DRAWN / len(names))] for rows in members]
    points = np.hstack([frame.place_rows(prepared, rows) for rows in members])
    classes = np.repeat(np.arange(len(members), dtype=np.int16), [len(rows) for rows in members])
    return Others(names, points, np.concatenate(members), classes, bulk_limits(points), full_limits(points))


def other_entries(subject: Subject, look: Look) -> tuple[tuple[Entry, ...], list[int]]:
    """The entries, and the one that each shown class has."""
    names, rare = shown_classes(subject, look), subject.rare_classes
    order = list(subject.prepared.class_rows)

    def together(members: Sequence[str | None], label: Message, ink: Ink) -> dict[str | None, Entry]:
        return dict.fromkeys(
            members, Entry(class_label(members[0]) if len(members) == 1 else label, ink, 0, True)
        )

    if look.colour_by is ColourBy.CLASS:
        first = {
            name: Entry(class_label(name), Ink.PALETTE, order.index(name), True)
            for name in names[:_NAMED_CLASSES]
        }
    else:
        first = together(rare, Message("Rare classes"), Ink.STRONG)
    found = first | together(
        [name for name in names if name not in first], Message("Other classes"), Ink.NEUTRAL
    )
    entries = tuple(dict.fromkeys(found.values()))
    return entries, [entries.index(found[name]) for name in names]


def made_layer(prepared: Prepared, made: Made, frame: Frame, code: int) -> Layer:
    """Their numbers follow the table's own."""
    parts = {
        name: drawn_part(len(rows), _SHARE_DRAWN / len(made.class_rows))
        for name, rows in made.class_rows.items()
    }
    points = np.hstack([frame.place(made.matrices[name], part) for name, part in parts.items()])
    rows = prepared.table.row_count + np.concatenate(
        [made.class_rows[name][part] for name, part in parts.items()]
    )
    return Layer(points, np.full(len(rows), code, np.uint8), rows, True).standing_for(made.table.row_count)


def other_chunks(
    prepared: Prepared, frame: Frame, codes: dict[str | None, int], step: int
) -> Iterator[Layer]:
    """Every row, whether it is drawn or not."""
    for name, code in codes.items():
        for start in range(0, len(prepared.class_rows[name]), step):
            rows = prepared.class_rows[name][start : start + step]
            yield Layer(frame.place_rows(prepared, rows), np.full(len(rows), code, np.uint8), rows, True)

"""Which entry of the legend each row belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.support.arrays import Floats, Integers
from core.support.messages import Message

Codes = NDArray[np.uint8]
"""Each row's position in the legend."""

_POSTERIOR_EDGES = (0.5, 0.7, 0.9, 0.99)


class Ink(Enum):
    """The set of colours that an entry's `shade` picks from."""

    PALETTE = auto()
    RAMP = auto()
    NEUTRAL = auto()


@dataclass(frozen=True)
class Entry:
    label: Message
    ink: Ink
    shade: float = 0
    """An index into the palette, or a position from 0 to 1 along the ramp."""
    other_class: bool = False


@dataclass(frozen=True, eq=False)
class Colouring:
    entries: tuple[Entry, ...]
    codes: Codes


def by_cluster(component: Integers, components: int) -> Colouring:
    entries = [
        Entry(Message("Cluster {number}", number=each + 1), Ink.PALETTE, each) for each in range(components)
    ]
    return Colouring(tuple(entries), component.astype(np.uint8))


def by_class(name: str | None, position: int, count: int) -> Colouring:
    return Colouring((Entry(class_label(name), Ink.PALETTE, position),), np.zeros(count, np.uint8))


def by_band(band: Integers, edges: Sequence[float]) -> Colouring:
    labels = [
        Message("Band {number} ({low:g} to {high:g})", number=index + 1, low=low, high=high)
        for index, (low, high) in enumerate(pairwise((0, *edges, 1)))
    ]
    return Colouring(_ramp(labels), band.astype(np.uint8))


def by_posterior(posterior: Floats) -> Colouring:
    labels = [
        Message("Posterior {low:g} to {high:g}", low=low, high=high)
        for low, high in pairwise((0, *_POSTERIOR_EDGES, 1))
    ]
    return Colouring(_ramp(labels), np.searchsorted(_POSTERIOR_EDGES, posterior).astype(np.uint8))


def by_kept(positions: Integers, count: int) -> Colouring:
    codes = np.ones(count, np.uint8)
    codes[positions] = 0
    return Colouring(
        (Entry(Message("Kept"), Ink.PALETTE, 0), Entry(Message("Removed"), Ink.PALETTE, 1)), codes
    )


def class_label(name: str | None) -> Message:
    return Message("All rows") if name is None else Message("Class “{name}”", name=name)


def _ramp(labels: Sequence[Message]) -> tuple[Entry, ...]:
    last = len(labels) - 1
    return tuple(Entry(label, Ink.RAMP, index / last if last else 1) for index, label in enumerate(labels))

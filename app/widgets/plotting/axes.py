"""Axes with few, round and readable numbers."""

import math
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg

from core.pictures.scales import LogScale

_PIXELS_PER_TICK = {"bottom": 46, "left": 34}
_EPOCH = datetime(1970, 1, 1)
_MOST_DAYS = 700_000


def round_step(at_least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is large enough."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= at_least)


def multiples(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def tick_text(value: float, step: float, is_date: bool = False) -> str:
    """With just the digits that tell neighbouring ticks apart."""
    if is_date and abs(value) < _MOST_DAYS:
        moment = _EPOCH + timedelta(seconds=round(value * 86_400))
        return (
            moment.date().isoformat()
            if step >= 1
            else moment.isoformat(" ", "minutes" if step > 1e-3 else "seconds")
        )
    if abs(value) < step / 2:
        return "0"
    place = math.floor(math.log10(step) + 1e-9)
    if place >= 6 or abs(value) < 1e-4 or abs(value) >= 1e13:
        digits = max(0, math.floor(math.log10(abs(value)) + 1e-9) - place)
        mantissa, exponent = f"{value:.{digits}e}".split("e")
        text = f"{mantissa}e{int(exponent)}"
    else:
        text = f"{value:{',' if abs(value) >= 1e4 or step >= 1e3 else ''}.{max(0, -place)}f}"
    return text.replace("-", "−")


def log_ticks(scale: LogScale, low: float, high: float, pixels: float, across: bool) -> dict[float, str]:
    """Places and their text: the roundest numbers first, for as long as they have room."""
    edges = scale.value(np.linspace(low, high, 49)).tolist()
    candidates = [_roundest(start, stop) for start, stop in pairwise(edges) if start < stop]
    chosen: list[tuple[float, str, float]] = []
    for _, value, step in sorted(candidates):
        place, text = float(scale.place(np.array(value))), tick_text(value, step)
        room = (4 * len(text) + 12 if across else 15) * (high - low) / max(pixels, 1)
        if all(abs(place - other) >= room + its_room for other, _, its_room in chosen):
            chosen.append((place, text, room))
    return {place: text for place, text, _ in sorted(chosen)}


def _roundest(low: float, high: float) -> tuple[tuple[int, int, float], float, float]:
    """How far from round it is, the number, and the place value of its last digit."""
    if low <= 0 <= high:
        return (0, 0, 0), 0, 1
    power = math.floor(math.log10(max(abs(low), abs(high))))
    while not (found := range(math.ceil(low / 10.0**power), math.floor(high / 10.0**power) + 1)):
        power -= 1

    def awkwardness(digits: int) -> tuple[int, int, float]:
        return (
            len(str(abs(digits))),
            0 if abs(digits) == 1 else 1 if abs(digits) == 2 or digits % 5 == 0 else 2,
            -power,
        )

    digits = min(found, key=awkwardness)
    return awkwardness(digits), digits * 10.0**power, 10.0**power


class Axis(pg.AxisItem):
    def __init__(self, orientation: str) -> None:
        self.whole_numbers = False
        self.dates = False
        """The values are days since 1970."""
        self.log_scale: LogScale | None = None
        self._log_ticks: dict[float, str] = {}
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickAlpha=255, tickTextOffset=5, hideOverlappingLabels=False, maxTextLevel=0)

    def tickValues(self, low: float, high: float, size: float) -> Any:
        low, high = sorted((low, high))
        if self.logMode or not 0 < high - low < math.inf:
            return super().tickValues(low, high, size)
        if self.log_scale:
            self._log_ticks = log_ticks(self.log_scale, low, high, size, self.orientation == "bottom")
            return [(1, list(self._log_ticks))]
        step = round_step((high - low) / max(size / _PIXELS_PER_TICK[self.orientation], 2.5))
        if self.orientation == "bottom":
            longest = max(len(tick_text(end, step, self.dates)) for end in (low, high))
            step = max(step, round_step((high - low) * min(0.5, (longest + 2) * 8 / max(size, 1))))
        step = max(step, 1) if self.whole_numbers else step
        return [(step, multiples(low, high, step))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> Any:
        if self.logMode:
            return super().tickStrings(values, scale, spacing)
        if self.log_scale:
            return [self._log_ticks.get(value, "") for value in values]
        return [tick_text(value * scale, spacing * scale, self.dates) for value in values]

"""Any number of rows as an image: dots while they can be told apart, their density beyond that.

Colours are averaged wherever rows overlap, so the order of the rows cannot hide a group.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import chain, islice
from operator import iadd

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.pictures.layer import Layer
from core.support.arrays import Floats
from core.support.threads import THREADS, parallel_map

_CHANNELS = 6
"""Weighted red, green and blue, the weight, the count, and (once spread) how far dots cover the pixel."""
_COUNT = 4
_COVER = 5
_BRIGHTEST = 85
"""A third of 255, so that 32 bits hold the sum over the largest table."""
_SHADES = 2048
_STEEPEST_PEAK = 20
_FEWEST_FOR_FULL_SHADE = 12.0
_BLOCK = 1024
_ROWS_PER_TASK = 400_000
_MOST_TASKS = min(4, THREADS)
"""Each fills a canvas of its own. The sums are whole numbers, so the split cannot change them."""
_CROWDED = 0.09
"""The share of pixels with a row in them above which dots would merge."""
_DENSITY_RADIUS = 0.9
_LARGEST_RADIUS = 3.4

Cells = NDArray[np.uint32]
Pixels = NDArray[np.uint32]
"""Premultiplied 0xAARRGGBB, top line first."""


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: Pixels
    scale: float
    """Of its pixels to one of the plot's."""
    in_view: int
    radius: float
    opacity: float
    """Of a lone row."""


@njit(nogil=True, cache=True)
def _tally(points, codes, first, last, stride, inks, affine, width, height, per_code, cells):  # type: ignore[no-untyped-def]
    """Two loops without branches: the first vectorises, and the second keeps many loads in flight.

    `inks` and `cells` hold two 32-bit channels in each number, so that one addition serves both.
    """
    xx, xy, xz, x0 = affine[0, 0], affine[0, 1], affine[0, 2], affine[0, 3]
    yx, yy, yz, y0 = affine[1, 0], affine[1, 1], affine[1, 2], affine[1, 3]
    places = np.empty(_BLOCK, np.uint32)
    for start in range(first, last, _BLOCK * stride):
        stop = min(start + _BLOCK, last)
        x, y, z, code = (
            points[0, start:stop],
            points[len(points) // 2, start:stop],
            points[-1, start:stop],
            codes[start:stop],
        )
        for row in range(len(x)):
            across = xx * x[row] + xy * y[row] + xz * z[row] + x0
            down = yx * x[row] + yy * y[row] + yz * z[row] + y0 + per_code * code[row]
            inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
            places[row] = np.int32(down) * np.int32(width) + np.int32(across) if inside else width * height
        for row in range(len(x)):
            place, ink = places[row], code[row]
            cells[place, 0] += inks[ink, 0]
            cells[place, 1] += inks[ink, 1]
            cells[place, 2] += inks[ink, 2]


@njit(nogil=True, cache=True, fastmath=True)
def _spread(cells, stamp, offset, spread):  # type: ignore[no-untyped-def]
    """`spread` has a margin that fits the stamp. Gives the rows, the filled cells and the peak."""
    rows, filled, highest = 0, 0, np.float32(0)
    for line in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            if cells[line, column, _COUNT] > 0:
                red, green = np.float32(cells[line, column, 0]), np.float32(cells[line, column, 1])
                blue, weight = np.float32(cells[line, column, 2]), np.float32(cells[line, column, 3])
                count = np.float32(cells[line, column, _COUNT])
                for down in range(stamp.shape[0]):
                    for across in range(stamp.shape[1]):
                        cover = stamp[down, across]
                        if cover > 0:
                            y, x = np.uint32(line + offset + down), np.uint32(column + offset + across)
                            spread[y, x, 0] += cover * red
                            spread[y, x, 1] += cover * green
                            spread[y, x, 2] += cover * blue
                            spread[y, x, 3] += cover * weight
                            spread[y, x, _COUNT] += cover * count
                            spread[y, x, _COVER] += cover
                centre = offset + len(stamp) // 2
                rows += cells[line, column, _COUNT]
                filled += 1
                highest = max(highest, spread[line + centre, column + centre, _COUNT])
    return rows, filled, highest


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _shade(spread, margin, shades, per_count, pixels):  # type: ignore[no-untyped-def]
    """`shades` has alpha, the share of the rows' own colour and the tint, by the count's fourth root."""
    for line in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            y, x = np.uint32(line + margin), np.uint32(column + margin)
            # Apart from the count, or the edge of a much-repeated dot would turn solid and jagged.
            cover, packed = min(spread[y, x, _COVER], np.float32(1)), 0
            if cover > 0:
                root = math.sqrt(math.sqrt(spread[y, x, _COUNT] / cover))
                shade = np.uint32(min(root * per_count, len(shades) - 1))
                own, tint = cover * shades[shade, 1] / spread[y, x, 3], cover * shades[shade, 2]
                packed = min(255, int(cover * shades[shade, 0]) + 1)
                for channel in range(3):
                    packed = packed << 8 | int(own * spread[y, x, channel] + tint)
            pixels[line, column] = packed


@dataclass(frozen=True, eq=False)
class Canvas:
    inks: Floats
    """Each legend entry's red, green and blue from 0 to 1, and its whole say in a mixed cell. 0 hides it."""
    affine: Floats
    """Takes (x, y, z, 1) to cells."""
    width: int
    height: int
    stride: int = 1
    """Only one block of rows in so many is counted."""
    line_per_entry: bool = False
    """Each entry of the legend is counted one line further down, which makes histograms."""

    def scaled(self, scale: float) -> Canvas:
        width, height = math.ceil(self.width * scale), math.ceil(self.height * scale)
        return replace(self, affine=self.affine * scale, width=width, height=height)

    def tally(self, layers: Sequence[Layer]) -> list[Cells]:
        """Sums per cell, for each layer."""
        added = np.zeros((len(self.inks), _CHANNELS), np.uint32)
        added[:, :3] = np.round(self.inks[:, :3] * _BRIGHTEST) * self.inks[:, 3:]
        added[:, 3], added[:, _COUNT] = self.inks[:, 3], self.inks[:, 3] > 0
        inks, affine = added.view(np.uint64), np.ascontiguousarray(self.affine)
        fixed = self.stride, inks, affine, self.width, self.height, float(self.line_per_entry)

        def part(task: tuple[Layer, int, int]) -> Cells:
            layer, first, last = task
            # The last cell takes the rows that are out of view.
            cells = np.zeros((self.width * self.height + 1, _CHANNELS), np.uint32)
            _tally(layer.points, layer.codes, first, last, *fixed, cells.view(np.uint64))
            return cells[:-1].reshape(self.height, self.width, _CHANNELS)

        tasks = [_tasks(layer) for layer in layers]
        parts = iter(parallel_map(part, chain.from_iterable(tasks)))
        return [reduce(iadd, islice(parts, len(each))) for each in tasks]


def counts(cells: Cells) -> Cells:
    return cells[..., _COUNT]


def rasterise(
    plots: Sequence[Sequence[Layer]], canvas: Canvas, scale: float, dark: bool, finest_density: float = 1
) -> list[Raster]:
    """One image per plot, for a screen with `scale` pixels to a cell.

    The first plot sets the size of the dots, so that a sample looks no fuller than it is.
    """
    layers = list(chain.from_iterable(plots))
    tallies = dict(zip(layers, canvas.tally(layers), strict=True))
    # By the pixels that hold a row, since a million repeats of one point are still one dot.
    occupied = sum(np.count_nonzero(counts(tallies[layer]) > 0) for layer in plots[0])
    crowding = max(occupied, 1) / (canvas.width * canvas.height * _CROWDED)
    radius = round(min(max(_DENSITY_RADIUS * crowding**-0.3, _DENSITY_RADIUS), _LARGEST_RADIUS), 1)
    if radius <= _DENSITY_RADIUS:
        scale = min(scale, finest_density)
    if scale != 1:
        tallies = dict(zip(layers, canvas.scaled(scale).tally(layers), strict=True))
    return parallel_map(
        lambda plot: _image({each: tallies[each] for each in plot}, radius, scale, dark), plots
    )


def warm_up() -> None:
    """Compile or load the kernels, so that the thread that paints never waits for that."""
    layer = Layer(np.zeros((2, 1)), np.zeros(1, np.uint8), np.zeros(1, int))
    rasterise([[layer]], Canvas(np.ones((1, 4)), np.zeros((2, 4)), 2, 2), 1, dark=False)


def _tasks(layer: Layer) -> list[tuple[Layer, int, int]]:
    rows = len(layer.codes)
    count = min(max(rows // _ROWS_PER_TASK, 1), _MOST_TASKS)
    return [(layer, rows * index // count, rows * (index + 1) // count) for index in range(count)]


def _image(tallies: dict[Layer, Cells], radius: float, scale: float, dark: bool) -> Raster:
    height, width = next(iter(tallies.values())).shape[:2]
    margin = math.ceil(1.5 * radius * scale) + 1
    spread = np.zeros((height + 2 * margin, width + 2 * margin, _CHANNELS), np.float32)
    in_view, occupied, densest = 0, 0, _FEWEST_FOR_FULL_SHADE
    for layer, cells in tallies.items():
        stamp = _stamp(radius * scale, scale if layer.other_classes and radius > _DENSITY_RADIUS else 0)
        rows, filled, highest = _spread(cells, stamp, margin - len(stamp) // 2, spread)
        in_view, occupied, densest = in_view + rows, occupied + filled, max(densest, highest)
    # One row repeated thousands of times must not wash out all the others.
    densest = min(densest, max(_FEWEST_FOR_FULL_SHADE, _STEEPEST_PEAK * in_view / max(occupied, 1)))
    opacity = float(np.interp(radius, (_DENSITY_RADIUS, 2.5), (0.55, 0.75)))
    depth = float(np.interp(radius, (_DENSITY_RADIUS, 1.6), (0.4, 0.1)))
    pixels = np.empty((height, width), np.uint32)
    _shade(spread, margin, _shades(opacity, densest, depth, dark), (_SHADES - 1) / densest**0.25, pixels)
    return Raster(pixels, scale, in_view, radius, opacity)


def _shades(opacity: float, densest: float, depth: float, dark: bool) -> Floats:
    """Denser is more opaque, and then further from the background."""
    count = densest * np.linspace(0, 1, _SHADES) ** 4
    density = np.log(np.maximum(count, 1)) / math.log(densest)
    alpha = np.floor(255 * np.minimum(1, opacity + (1 - opacity) * 1.5 * density))
    tint = depth * density**2
    return np.column_stack([alpha, alpha * (1 - tint) / _BRIGHTEST, alpha * tint * dark]).astype(np.float32)


@lru_cache(64)
def _stamp(radius: float, stroke: float) -> Floats:
    """How much of each pixel a disc covers, or a cross with strokes of that width."""
    reach = math.ceil((1.3 * radius if stroke else radius) - 0.5)
    down, across = np.abs(np.mgrid[-reach : reach + 1, -reach : reach + 1])
    depth = (
        0.55 * stroke - np.abs(down - across) / math.sqrt(2) if stroke else radius - np.hypot(down, across)
    )
    cover = np.clip(depth + 0.5, 0, 1).astype(np.float32)
    return np.where(cover > 0.05, cover, 0)

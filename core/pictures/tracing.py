"""Follows a line of equal density of a mixture in the plane, step by step.

A grid would turn a thin component into a string of beads. Here lengths and angles are measured with the
local precision matrix, in which every component is a circle, however thin, small or far away.
"""

import math

import numpy as np
from numba import njit

from core.support.arrays import Floats

_STRIDE = 0.08
"""Radians round a lone component."""
_STRAIGHT_ENOUGH = math.cos(1.4 * _STRIDE)
_NEGLIGIBLE = math.log(0.01)
_MOST_POINTS = 40_000

# Only the kernel calls these, and leaving out their wrappers shortens the first launch.
_inner = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


@_inner
def _dot(a, b, c, first_x, first_y, second_x, second_y):  # type: ignore[no-untyped-def]
    return a * first_x * second_x + b * (first_x * second_y + first_y * second_x) + c * first_y * second_y


@_inner
def _probe(components, x, y):  # type: ignore[no-untyped-def]
    """The log density above the level, its gradient, and the local precision matrix [[a, b], [b, c]]."""
    total = slope_x = slope_y = sum_a = sum_b = sum_c = 0.0
    for index in range(len(components)):
        dx, dy = x - components[index, 0], y - components[index, 1]
        a, b, c = components[index, 2], components[index, 3], components[index, 4]
        share = math.exp(components[index, 5] - _dot(a, b, c, dx, dy, dx, dy) / 2)
        total += share
        slope_x -= share * (a * dx + b * dy)
        slope_y -= share * (b * dx + c * dy)
        sum_a, sum_b, sum_c = sum_a + share * a, sum_b + share * b, sum_c + share * c
    return math.log(total), slope_x / total, slope_y / total, sum_a / total, sum_b / total, sum_c / total


@_inner
def _step(components, x, y, stride):  # type: ignore[no-untyped-def]
    """The next point of the line, and whether the step was short enough to be trusted."""
    _, slope_x, slope_y, a, b, c = _probe(components, x, y)
    speed = math.sqrt(_dot(a, b, c, -slope_y, slope_x, -slope_y, slope_x))
    along_x, along_y = -slope_y / speed, slope_x / speed
    length = stride * speed / math.sqrt(a * c - b * b)
    for index in range(len(components)):  # Never leap over a thin component.
        if components[index, 5] > _NEGLIGIBLE:
            dx, dy = x - components[index, 0], y - components[index, 1]
            p, q, r = components[index, 2], components[index, 3], components[index, 4]
            reach = math.sqrt(2 * (components[index, 5] - _NEGLIGIBLE))
            gap = max(math.sqrt(_dot(p, q, r, dx, dy, dx, dy)) - reach, 0.0) + _STRIDE * (1 + reach)
            length = min(length, gap / math.sqrt(_dot(p, q, r, along_x, along_y, along_x, along_y)))
    next_x, next_y, error = x + length * along_x, y + length * along_y, 0.0
    for _ in range(4):  # Newton's method, back on to the line.
        error, slope_x, slope_y, p, q, r = _probe(components, next_x, next_y)
        up_x, up_y = r * slope_x - q * slope_y, p * slope_y - q * slope_x
        fall = error / (up_x * slope_x + up_y * slope_y)
        next_x, next_y = next_x - fall * up_x, next_y - fall * up_y
    dx, dy = next_x - x, next_y - y
    turn = _dot(a, b, c, along_x, along_y, -slope_y, slope_x)
    turn /= math.sqrt(_dot(a, b, c, -slope_y, slope_x, -slope_y, slope_x))
    trusted = (
        abs(error) < 1e-4 and turn > _STRAIGHT_ENOUGH and _dot(a, b, c, dx, dy, dx, dy) < 1.05 * length**2
    )
    return next_x, next_y, trusted


@njit(nogil=True, cache=True, error_model="numpy")
def _trace(components, brackets, points):  # type: ignore[no-untyped-def]
    """Fills `points` with lines, each ended by NaN, and gives their number. `brackets` is used up."""
    for seed in range(len(brackets)):
        for _ in range(50):
            x, y = (brackets[seed, 0] + brackets[seed, 2]) / 2, (brackets[seed, 1] + brackets[seed, 3]) / 2
            end = 0 if _probe(components, x, y)[0] > 0 else 2
            brackets[seed, end], brackets[seed, end + 1] = x, y
    count = 0
    for seed in range(len(brackets)):
        start_x, start_y = x, y = brackets[seed, 0], brackets[seed, 1]
        if math.isnan(x) or count > len(points) - 4:
            continue
        points[count, 0], points[count, 1] = x, y
        first, count, stride, closed = count, count + 1, _STRIDE, False
        while not closed and stride > 1e-9 and count < len(points) - 1:
            next_x, next_y, trusted = _step(components, x, y, stride)
            stride = min(1.5 * stride, _STRIDE) if trusted else stride / 2
            if not trusted:
                continue
            _, _, _, a, b, c = _probe(components, x, y)
            dx, dy = next_x - x, next_y - y
            square = _dot(a, b, c, dx, dy, dx, dy)
            for other in range(seed + (count - first < 8), len(brackets)):
                to_x, to_y = brackets[other, 0] - x, brackets[other, 1] - y
                part = _dot(a, b, c, to_x, to_y, dx, dy) / square
                if -0.02 < part < 1.02 and _dot(a, b, c, to_x, to_y, to_x, to_y) / square - part**2 < 0.01:
                    brackets[other, 0] = math.nan  # This line has passed that seed.
                    closed = closed or other == seed
            x, y = (start_x, start_y) if closed else (next_x, next_y)
            points[count, 0], points[count, 1] = x, y
            count += 1
        points[count, 0] = math.nan
        count += 1
    return count


def trace(means: Floats, precisions: Floats, heights: Floats, brackets: Floats) -> tuple[Floats, ...]:
    """The lines that cross the brackets, each as a row of x and a row of y.

    `heights` are the components' log densities at their means, less the level. Each bracket is the x and y
    of a point inside a line, then of one outside.
    """
    components = np.ascontiguousarray(
        np.column_stack([means, precisions.reshape(-1, 4)[:, (0, 1, 3)], heights])
    )
    points = np.empty((_MOST_POINTS, 2))
    points = points[: _trace(components, np.array(brackets, order="C"), points)]
    lines = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)
    return tuple(line[:-1].T.copy() for line in lines if len(line) > 2)

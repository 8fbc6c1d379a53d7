"""The pass over the rows: densities, posteriors and moments, one cached block at a time.

Parameters, densities and moments are (K, parts, d), as layout.py describes. A block is (d, rows), so a
vector holds one column of successive rows. `shares` is (K, rows): first log densities, then posteriors.
"""

import math

from numba import njit

from core.mixture.layout import CROSS, DIAGONAL, HEAD, MEAN
from core.mixture.simd import (
    REGISTER_SIZE,
    REGISTERS,
    VECTOR_SIZE,
    add_register_totals,
    exponential,
    filled,
    larger,
    list_above,
    load,
    load_listed,
    load_repeated,
    load_rows,
    smaller,
    store,
    total,
)
from core.support.arrays import Floats, Integers

LARGEST = 1e140
"""Values are read as at most this size, so that sums of their squares stay finite."""
_NEGLIGIBLE = 1e-11
"""A row with a smaller posterior adds less to a component's moments than rounding takes from them."""
_LOWEST_LOG = -1e290
"""Stands in for the log of a density that overflowed to 0, so that differences of logs stay numbers."""

# Without reference counting or Python wrappers, these compile faster and cost less to call.
_inner = njit(nogil=True, error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
kernel = njit(nogil=True, cache=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)


@_inner
def _read_block(cells: Floats, by_column: bool, first: int, count: int, block: Floats) -> None:
    """Pads the last vector with copies of the last row."""
    whole = count - count % VECTOR_SIZE if by_column else 0
    for j in range(len(block)):
        for r in range(0, whole, VECTOR_SIZE):
            store(block, j, r, smaller(larger(load(cells, j, first + r), -LARGEST), LARGEST))
    for r in range(whole, count + -count % VECTOR_SIZE):
        row = first + (r if r < count else count - 1)
        for j in range(len(block)):
            value = cells[j, row] if by_column else cells[row, j]
            block[j, r] = LARGEST if value > LARGEST else -LARGEST if value < -LARGEST else value


@_inner
def _decorrelate(
    block: Floats, count: int, density: Floats, white: Floats, keep: bool, logs: Floats, k: int
) -> None:
    """One component's log densities, by forward substitution on four columns at once.

    With `keep`, `white` ends up holding the whole block's decorrelated deviations.
    """
    columns = len(block)
    for r in range(0, count, VECTOR_SIZE):
        at = r if keep else 0
        log = filled(density[HEAD, 0])
        for i in range(columns % 4):
            a = load(block, i, r) - density[MEAN, i]
            for j in range(i):
                a -= load(white, j, at) * density[CROSS + i, j]
            store(white, i, at, a)
            a *= density[DIAGONAL, i]
            log -= a * a
        for i in range(columns % 4, columns, 4):
            part = CROSS + i
            a = load(block, i, r) - density[MEAN, i]
            b = load(block, i + 1, r) - density[MEAN, i + 1]
            c = load(block, i + 2, r) - density[MEAN, i + 2]
            d = load(block, i + 3, r) - density[MEAN, i + 3]
            for j in range(i):
                earlier = load(white, j, at)
                a -= earlier * density[part, j]
                b -= earlier * density[part + 1, j]
                c -= earlier * density[part + 2, j]
                d -= earlier * density[part + 3, j]
            b -= a * density[part + 1, i]
            c = c - a * density[part + 2, i] - b * density[part + 2, i + 1]
            d = d - a * density[part + 3, i] - b * density[part + 3, i + 1] - c * density[part + 3, i + 2]
            store(white, i, at, a)
            store(white, i + 1, at, b)
            store(white, i + 2, at, c)
            store(white, i + 3, at, d)
            a *= density[DIAGONAL, i]
            b *= density[DIAGONAL, i + 1]
            c *= density[DIAGONAL, i + 2]
            d *= density[DIAGONAL, i + 3]
            log = log - a * a - b * b - c * c - d * d
        store(logs, k, r, log)


@_inner
def _diagonal_logs(block: Floats, count: int, density: Floats, centre: int, logs: Floats) -> None:
    for r in range(0, count, VECTOR_SIZE):
        for k in range(len(density)):
            log = filled(density[k, HEAD, 0])
            for j in range(len(block)):
                score = (load(block, j, r) - density[k, centre, j]) * density[k, DIAGONAL, j]
                log -= score * score
            store(logs, k, r, log)


@_inner
def _normalise(shares: Floats, count: int, spare: Floats, row_peaks: Floats, sums: Floats) -> None:
    """Turns log densities into posteriors. Adds to `sums` the logs of each row's largest density, and of its
    whole density over that. `row_peaks` keeps the former."""
    for r in range(count, count + -count % VECTOR_SIZE):
        for k in range(len(shares)):
            shares[k, r] = _LOWEST_LOG if k else 0.0
    peaks, product = filled(0.0), filled(1.0)
    for r in range(0, count, VECTOR_SIZE):
        peak = filled(_LOWEST_LOG)
        for k in range(len(shares)):
            peak = larger(load(shares, k, r), peak)
        whole = filled(0.0)
        for k in range(len(shares)):
            share = exponential(larger(load(shares, k, r), _LOWEST_LOG) - peak)
            store(shares, k, r, share)
            whole += share
        inverse = filled(1.0) / whole
        for k in range(len(shares)):
            store(shares, k, r, load(shares, k, r) * inverse)
        peaks += peak
        store(row_peaks, 0, r, peak)
        product *= whole  # One logarithm then serves many rows. Each factor is from 1 to K.
    for r in range(count, count + -count % VECTOR_SIZE):
        shares[0, r] = 0.0
    sums[0] += total(peaks)
    store(spare, 0, 0, product)
    running = 1.0
    for at in range(VECTOR_SIZE):
        running *= spare[0, at]
        if running > 1e40 or at == VECTOR_SIZE - 1:
            sums[1] += math.log(running)
            running = 1.0


@_inner
def _shortlist(shares: Floats, k: int, count: int, columns: int, places: Integers) -> int:
    """Lists the rows that matter to a component and packs their posteriors, if that saves work.

    Returns their number, or `count` if all rows are to be used as they stand.
    """
    found = 0
    for r in range(0, count, VECTOR_SIZE):
        found = list_above(load(shares, k, r), _NEGLIGIBLE, r, places, found)
    # Gathering a row costs about as much as its products with 12 more columns.
    if found * (columns + 12) > count * columns:
        return count
    for at in range(found, found + -found % VECTOR_SIZE):
        places[at] = 0
    for at in range(0, found, VECTOR_SIZE):
        store(shares, k, at, load_listed(shares, k, places, at))
    for at in range(found, found + -found % VECTOR_SIZE):
        shares[k, at] = 0.0
    return found


@_inner
def _add_squares(
    block: Floats,
    count: int,
    listed: bool,
    places: Integers,
    shares: Floats,
    k: int,
    density: Floats,
    centred: Floats,
    moments: Floats,
) -> None:
    """Also leaves the deviations in `centred`, for `_add_products`."""
    full = len(moments) > CROSS
    weight = filled(0.0)
    for r in range(0, count, VECTOR_SIZE):
        weight += load(shares, k, r)
    moments[HEAD, 0] += total(weight)
    for j in range(len(block)):
        mean = density[MEAN, j]
        first, second = filled(0.0), filled(0.0)
        for r in range(0, count, VECTOR_SIZE):
            deviation = (load_listed(block, j, places, r) if listed else load(block, j, r)) - mean
            share = deviation * load(shares, k, r)
            first += share
            second += share * deviation
            if full:
                store(centred, j, r, deviation)
        moments[MEAN, j] += total(first)
        moments[DIAGONAL, j] += total(second)


@_inner
def _add_products(
    centred: Floats, count: int, shares: Floats, k: int, weighted: Floats, moments: Floats
) -> None:
    """The upper triangle in tiles of 4 × 4. Cells on and below the diagonal gather waste."""
    columns = len(centred)
    for i in range(1, columns % REGISTERS):
        for j in range(i):
            a = filled(0.0)
            for r in range(0, count, VECTOR_SIZE):
                a += load(shares, k, r) * load(centred, i, r) * load(centred, j, r)
            moments[CROSS + j, i] += total(a)
    for i in range(columns % REGISTERS, columns, REGISTERS):
        for r in range(0, count, REGISTER_SIZE):
            store(weighted, 0, REGISTERS * r, load_rows(centred, i, r) * load_repeated(shares, k, r))
        singles = (i + REGISTERS - 1) % 4
        for j in range(singles):
            a = filled(0.0)
            for r in range(0, count, REGISTER_SIZE):
                a += load(weighted, 0, REGISTERS * r) * load_repeated(centred, j, r)
            add_register_totals(moments, CROSS + j, i, a)
        for j in range(singles, i + REGISTERS - 1, 4):
            a = b = c = d = filled(0.0)
            for r in range(0, count, REGISTER_SIZE):
                tile = load(weighted, 0, REGISTERS * r)
                a += tile * load_repeated(centred, j, r)
                b += tile * load_repeated(centred, j + 1, r)
                c += tile * load_repeated(centred, j + 2, r)
                d += tile * load_repeated(centred, j + 3, r)
            add_register_totals(moments, CROSS + j, i, a)
            add_register_totals(moments, CROSS + j + 1, i, b)
            add_register_totals(moments, CROSS + j + 2, i, c)
            add_register_totals(moments, CROSS + j + 3, i, d)


@_inner
def _report(shares: Floats, count: int, first: int, component: Integers, posterior: Floats) -> None:
    """Each row's likeliest component and its posterior, or every posterior if there is room."""
    for r in range(count):
        best, largest = 0, shares[0, r]
        for k in range(len(shares)):
            share = shares[k, r]
            best = k if share > largest else best
            largest = share if share > largest else largest
        component[first + r] = best
        posterior[first + r, 0] = largest
        if posterior.shape[1] > 1:
            for k in range(len(shares)):
                posterior[first + r, k] = shares[k, r]


@_inner
def _report_log_density(shares: Floats, row_peaks: Floats, count: int, first: int, logs: Floats) -> None:
    """By Bayes' rule, a row's density is its likeliest component's over that component's posterior."""
    for r in range(count):
        largest = 0.0
        for k in range(len(shares)):
            largest = shares[k, r] if shares[k, r] > largest else largest
        logs[first + r] = row_peaks[0, r] - math.log(largest)


@kernel
def sweep(
    cells: Floats,
    by_column: bool,
    start: int,
    stop: int,
    density: Floats,
    anchor: int,
    block: Floats,
    centred: Floats,
    weighted: Floats,
    shares: Floats,
    places: Integers,
    sums: Floats,
    moments: Floats,
    component: Integers,
    posterior: Floats,
    log_density: Floats,
) -> None:
    """The E-step on some rows. It fills `moments`, `component` with `posterior`, or `log_density`, whichever
    are not empty.

    With one full covariance for all, `anchor` is the component that holds its factor, and every
    component's last part is its decorrelated mean. Otherwise `anchor` is -1.
    """
    parts, columns, size = density.shape[1], len(block), len(places)
    full = moments.shape[1] > CROSS
    for first in range(start, stop, size):
        count = size if first + size < stop else stop - first
        _read_block(cells, by_column, first, count, block)
        for k in range(len(density) if parts > CROSS else 0):
            if anchor < 0 or anchor == k:
                _decorrelate(block, count, density[k], centred, anchor == k, shares, k)
        if anchor >= 0 or parts == CROSS:
            source, centre = (centred, parts - 1) if anchor >= 0 else (block, MEAN)
            _diagonal_logs(source, count, density, centre, shares)
        _normalise(shares, count, centred, weighted, sums)
        if len(component):
            _report(shares, count, first, component, posterior)
        if len(log_density):
            _report_log_density(shares, weighted, count, first, log_density)
        for k in range(len(moments)):
            used = _shortlist(shares, k, count, columns, places) if full and columns > 4 else count
            _add_squares(block, used, used < count, places, shares, k, density[k], centred, moments[k])
            if full:
                _add_products(centred, used, shares, k, weighted, moments[k])

"""The matched method's last step, which leaves no column further off than random sampling would.

The energy distance is a compromise among the columns, and may sacrifice one. A column whose error is beyond
its tolerance gets a price, which rises until enough rows have been exchanged. Each exchange is the one that
does least harm to the energy distance, so a sample that is balanced already is left as it is.
"""

import numpy as np

from core.sampling.distances import add_potentials, distance_cost, kernel, potentials, tiled
from core.sampling.partition import group_by
from core.sampling.quotas import Cells
from core.sampling.space import Space
from core.sampling.tolerance import Term, tolerance
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress
from core.support.scratch import spans
from core.support.threads import parallel_map

_BALANCING = Message("Checking each column")
_FIRST_PRICE, _RISE, _SWEEPS = 0.0004, 1.6, 36
"""At first, a random sample's error on a column is worth this share of a random sample's energy distance."""
_HIGHEST_PRICE = 300.0
_POOL_ROWS, _SWEEPS_PER_POOL = (2048, 16_384), 12
_POOL_DISTANCES, _POOL_SHARE = 1e8, 1 / 30
"""The pool is as large as keeps its potentials this cheap, but a long table needs more exchanges."""
_CANDIDATES, _FIRST_MOVERS, _MORE_MOVERS = 32, 400, 1.12
"""A few exchanges are usually enough, so the first sweeps try only some of the kept rows."""
_MOST_DISTANCES = 4e8
"""Beyond this the pool's potentials are taken to be 0, and an exchange is judged by its length alone."""
_CELLS_AT_ONCE = 2**22
_MOST_CELLS_PER_SWEEP = 2e6
_CELLS_OF_ALL_SWEEPS, _MOST_SWEEPS, _EASING = 1e5, 200, 1.05
"""A few dozen rows are the hardest to balance and the cheapest to sweep, so they get more sweeps."""
_CUMULATIVE, _LEVELS, _SPREAD = map(int, Term)


def balance(space: Space, cells: Cells, kept: Flags, seed: int, checkpoint: Checkpoint) -> None:
    """Changes `kept` in place, and keeps each cell's count. Kept rows weigh as their part's rate implies."""
    sizes, totals = cells.sum_by_part(cells.sizes), cells.sum_by_part(cells.count(kept))
    weights = sizes / np.maximum(totals, 1) * (totals > 0)
    # The weight of a uniform sample that is as noisy as one with these weights.
    weight = float(sizes @ weights) / max(int(sizes @ (totals > 0)), 1)
    # With more columns than kept rows, each exchange would spoil as many as it mends.
    if space.bins is None or weight <= 1 or len(space.marginals) > totals.sum():
        return
    progress, random = Progress(_BALANCING), np.random.default_rng([seed, 2])
    bins, cell_weights = space.bins, weights[cells.part]
    firsts = np.cumsum([0, *(len(marginal.step) for marginal in space.marginals)])

    def tally(span: slice) -> Floats:
        checkpoint(progress)
        sums = np.zeros((firsts[-1], 2))
        _tally(bins[span], firsts, cells.of_row[span], cell_weights, kept[span], sums)
        return sums

    counts, surplus = np.sum(parallel_map(tally, spans(len(kept), _rows_at_once(firsts))), axis=0).T.copy()
    surplus -= counts
    surpluses = np.split(surplus, firsts[1:-1])
    tolerances = []
    for marginal, own in zip(space.marginals, np.split(counts.astype(np.int64), firsts[1:-1]), strict=True):
        checkpoint(progress)
        tolerances.append(tolerance(marginal, own, weight))
    steps = np.concatenate([marginal.step for marginal in space.marginals])
    spreads = np.concatenate([marginal.spread for marginal in space.marginals])
    # A random sample's energy distance, in the units of a potential, over its sums of squares.
    energy = np.sqrt(2 * len(space.marginals)) * len(kept) * (weight - 1) / weight**2 / 2
    exchange_rates = energy / np.array([each.scales for each in tolerances])
    prices = np.zeros_like(exchange_rates)

    cost = len(kept) * distance_cost(space.points.shape[1])
    pool_rows = int(np.clip(max(_POOL_DISTANCES / cost, _POOL_SHARE * len(kept)), *_POOL_ROWS))
    least_excess, best = np.inf, np.packbits(kept)
    sweeps = int(np.clip(_CELLS_OF_ALL_SWEEPS / (totals.sum() * len(tolerances)), _SWEEPS, _MOST_SWEEPS))

    for sweep in range(sweeps):
        checkpoint(progress)
        excess = np.array([each.excess(own) for each, own in zip(tolerances, surpluses, strict=True)])
        if not (is_off := excess > 1).any():
            return
        if (total := ((excess[is_off] - 1) ** 2).sum()) < least_excess:
            least_excess, best = total, np.packbits(kept)
        prices[is_off] = np.maximum(prices * _RISE, _FIRST_PRICE)[is_off]
        # Past the usual sweeps the others give way too, which frees a sample stuck between columns.
        prices[~is_off] /= _EASING if sweep >= _SWEEPS else 1
        prices = np.minimum(prices, _HIGHEST_PRICE)
        if sweep == 0 or (sweep % _SWEEPS_PER_POOL == 0 and sweep < _SWEEPS and len(kept) > pool_rows):
            rows, bounds = _pool(cells, kept, pool_rows, random)
            points, pool_bins, cell = space.points[rows], bins[rows], cells.of_row[rows]
            tiles = tiled(points, np.arange(len(rows)))
            potential = _potential(space.points, cells, cell_weights, kept, tiles, len(rows), checkpoint)
        priced = np.flatnonzero(prices.any(axis=1))
        most = int(
            min(_FIRST_MOVERS * _MORE_MOVERS**sweep, _MOST_CELLS_PER_SWEEP / (_CANDIDATES * len(priced)) + 1)
        )
        movers = random.permutation(np.flatnonzero(kept[rows]))[:most]
        first, stop = bounds[cell[movers], None], bounds[cell[movers] + 1, None]
        candidates = first + (random.random((len(movers), _candidates(len(movers)))) * (stop - first)).astype(
            int
        )
        chosen = kept[rows]
        _exchange(
            (points, tiles, potential, chosen, cell_weights[cell]),
            (pool_bins, firsts, steps, spreads, surplus),
            priced,
            prices * exchange_rates,
            movers,
            candidates,
        )
        kept[rows] = chosen
    kept[:] = np.unpackbits(best, count=len(kept))


def _rows_at_once(firsts: Integers) -> int:
    """Enough that a chunk's tallies are small beside the chunk."""
    return max(_CELLS_AT_ONCE // len(firsts), 4 * int(firsts[-1]))


def _candidates(movers: int) -> int:
    """A few choices can afford to look further."""
    return min(max(_CANDIDATES, _CANDIDATES * _FIRST_MOVERS // max(movers, 1)), 256)


def _pool(cells: Cells, kept: Flags, size: int, random: np.random.Generator) -> tuple[Integers, Integers]:
    """The rows that may be exchanged, by cell, and the cells' bounds. Of many, half are kept rows."""
    rows = np.arange(min(len(kept), size))
    if len(kept) > size:
        count = np.count_nonzero(kept)
        chances = size / 2 / np.array([len(kept) - count, count])
        rows = np.concatenate(
            [
                span.start
                + np.flatnonzero(random.random(len(kept[span])) < chances[kept[span].view(np.uint8)])
                for span in spans(len(kept))
            ]
        )
    return group_by(rows, cells.of_row[rows], len(cells.sizes))


def _potential(
    points: Floats,
    cells: Cells,
    weights: Floats,
    kept: Flags,
    tiles: Floats,
    size: int,
    checkpoint: Checkpoint,
) -> Floats:
    if size * distance_cost(points.shape[1]) * len(points) > _MOST_DISTANCES:
        return np.zeros(size)
    charges = np.divide(1, weights, out=np.zeros(len(weights)), where=weights > 0)[cells.of_row] - kept
    return potentials(
        points, np.arange(len(points)), charges, tiles, size, lambda: checkpoint(Progress(_BALANCING))
    )


@kernel
def _tally(
    bins: Integers, firsts: Integers, cell: Integers, weights: Floats, kept: Flags, sums: Floats
) -> None:
    """Adds up each bin's rows and its kept rows' weights, leaving out the parts that keep none."""
    for row in range(len(bins)):
        weight = weights[cell[row]]
        if weight > 0:
            for column in range(bins.shape[1]):
                sums[firsts[column] + bins[row, column], 0] += 1
                sums[firsts[column] + bins[row, column], 1] += weight * kept[row]


@kernel
def _exchange(
    pool: tuple[Floats, Floats, Floats, Flags, Floats],
    columns: tuple[Integers, Integers, Integers, Floats, Floats],
    priced: Integers,
    prices: Floats,
    movers: Integers,
    candidates: Integers,
) -> None:
    """Moves each mover to the best of its candidates, if the columns gain more than the energy loses."""
    points, tiles, potential, chosen, weights = pool
    bins, firsts, steps, spreads, surplus = columns
    # The cumulative term is an energy distance along the steps, and so has a potential too.
    pull = np.zeros((len(prices), steps.max() + 1))
    spread_error = np.zeros(len(prices))
    for column in priced:
        value = slope = 0.0
        for at in range(firsts[column], firsts[column + 1]):
            spread_error[column] += surplus[at] * spreads[at]
            pull[column, steps[at]] += surplus[at]
            value, slope = value - surplus[at] * steps[at], slope + surplus[at]
        # It runs straight between the steps, and bends at each by twice that step's surplus.
        for step in range(pull.shape[1]):
            slope -= 2 * pull[column, step]
            pull[column, step], value = value, value + slope
    pair, charges = np.empty(2, np.int64), np.empty(2)
    charges[0], charges[1] = 1, -1
    for index in range(len(movers)):
        old = best = movers[index]
        weight, least = weights[old], 0.0
        for new in candidates[index]:
            if chosen[new]:
                continue
            change = 0.0
            for column in priced:
                a, b = firsts[column] + bins[old, column], firsts[column] + bins[new, column]
                shift = weight * (spreads[b] - spreads[a])
                along = pull[column, steps[b]] - pull[column, steps[a]] + weight * abs(steps[b] - steps[a])
                change += prices[column, _CUMULATIVE] * weight * along
                change += prices[column, _LEVELS] * 2 * weight * (surplus[b] - surplus[a] + weight) * (a != b)
                change += prices[column, _SPREAD] * shift * (2 * spread_error[column] + shift)
            square = np.float32(0)
            for axis in range(points.shape[1]):
                square += (points[new, axis] - points[old, axis]) ** 2
            change += potential[new] - potential[old] + np.sqrt(square)
            if change < least:
                best, least = new, change
        if best != old:
            for column in range(len(prices)):
                a, b = firsts[column] + bins[old, column], firsts[column] + bins[best, column]
                surplus[a] -= weight
                surplus[b] += weight
                spread_error[column] += weight * (spreads[b] - spreads[a])
                for step in range(pull.shape[1]):
                    pull[column, step] += weight * (abs(step - steps[a]) - abs(step - steps[b]))
            chosen[old], chosen[best] = False, True
            pair[0], pair[1] = old, best
            add_potentials(points, pair, charges, tiles, potential)

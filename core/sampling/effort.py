"""How much work the matched method spends. It depends on the table's shape alone, so results repeat."""

from dataclasses import dataclass

from core.sampling.distances import distance_cost

_MOST_ROWS_AT_FULL_EFFORT = 15_000
_FEWEST_ROWS_AT_LEAST_EFFORT = 4_000_000
"""Both for ten axes. Beyond the second, reading and writing the file should be most of the wait."""


@dataclass(frozen=True)
class Effort:
    region_rows: int
    """Tripling a region makes a sample about 5% closer, and triples the cost of its potentials."""
    block_rows: int
    """A block's distances have to stay in the processor's cache."""
    landmarks: int
    passes: int
    sweeps: int
    """In each pass."""


def plan_effort(rows: int, axes: int) -> Effort:
    """Large tables get less work a row, and lose little by it."""
    cost = distance_cost(axes)
    if rows * cost >= _FEWEST_ROWS_AT_LEAST_EFFORT:
        return Effort(
            region_rows=max(512, int(4096 / cost)), block_rows=192, landmarks=64, passes=1, sweeps=6
        )
    ease = min(1.0, _MOST_ROWS_AT_FULL_EFFORT / (rows * cost))
    return Effort(
        region_rows=int(16_000 * ease ** (1 / 3) / max(cost, 1) ** (1 / 3)),
        block_rows=448 if ease > 0.5 else 320 if ease > 0.1 else 256,
        landmarks=128,
        passes=max(2, round(8 * ease ** (1 / 3))),
        sweeps=round(30 * ease**0.25),
    )

"""The pilot: a quick forest and a logistic regression that say how much a row looks like a rarer class.

It is cross-fitted. Every row belongs to a fold, and only models that saw nothing of that fold vote on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.sampling.linear import MOST_AXES, Encoding, fit_logistic, probabilities
from core.sampling.trees import Tree, add_votes, cells_of, grow_tree
from core.support.arrays import ColumnValues, Flags, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.scratch import spans
from core.support.threads import parallel_map

TOP_SCORE = 255

_LEARNING = Message("Finding the rows that a classifier needs")
_FOLDS, _TREES_PER_ROUND = 12, 3
"""In each round, every fold is left out of exactly one tree."""
_FEWEST_ROUNDS, _MOST_ROUNDS, _MOST_VOTES = 24, 64, 2e7
_POOL_ROWS, _POOL_CELLS, _TREE_ROWS, _TREE_CELLS = 60_000, 4_000_000, 8_000, 160_000
_FEWEST_ROWS = 1_500
_CHUNK_CELLS = 1 << 19
_JUDGED_ROWS = 10_000
_MOST_LINEAR_SHARE, _LINEAR_FOLDS = 0.45, 4
_USELESS_AUC, _SURE_AUC = 0.72, 0.96
_LEAST_ROOM = 0.25


@dataclass(frozen=True, eq=False)
class Pilot:
    columns: Sequence[ColumnValues]
    class_rows: Sequence[Integers]
    units: Integers | None
    seed: int
    voters: Sequence[Sequence[Tree]] = ()
    """For each fold, the trees that saw none of it."""
    encoding: Encoding | None = None
    """`None` for a table too wide for the logistic regression."""
    coefficients: Sequence[Floats] = ()
    """For each fold, of the smallest class against the rest."""
    linear_share: float = 0.0
    """The logistic regression's part of the vote."""
    lean: float = 0.0
    """How far to trust the scores: from 0, where the columns say too little about the classes, to 1."""

    @cached_property
    def sizes(self) -> Integers:
        return np.array([len(rows) for rows in self.class_rows])

    @cached_property
    def smallest(self) -> int:
        """Of the classes that have rows; the last among equals."""
        return int(np.flatnonzero(self.sizes == self.sizes[self.sizes > 0].min())[-1])

    def folds_of(self, rows: Integers) -> Integers:
        """A hash (the finaliser of SplitMix64), so that nothing is stored for each row."""
        keys = (rows if self.units is None else self.units[rows]).astype(np.uint64)
        keys += np.uint64(self.seed * 0x9E3779B97F4A7C15 % 2**64)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            keys = (keys ^ keys >> np.uint64(shift)) * np.uint64(factor)
        return np.asarray((keys >> np.uint64(32)) % np.uint64(_FOLDS), np.uint8)

    def votes(self, rows: Integers, checkpoint: Checkpoint = unwatched) -> Floats:
        """(rows, classes) The share of the vote that each class gets."""
        folds = self.folds_of(rows)
        shares = np.empty((len(rows), len(self.class_rows)), np.float32)

        def vote(fold: int) -> None:
            checkpoint(Progress(_LEARNING))
            places = np.flatnonzero(folds == fold)
            cells = cells_of(self.columns, rows[places])
            votes = np.zeros((len(places), len(self.class_rows)), np.uint8)
            for tree in self.voters[fold]:
                add_votes(tree, cells, votes)
            shares[places] = votes / np.float32(len(self.voters[fold]))
            if self.encoding and self.linear_share:
                smooth = probabilities(self.coefficients[fold], self.encoding.points(cells))
                shares[places] *= 1 - self.linear_share
                shares[places, self.smallest] += self.linear_share * smooth

        parallel_map(vote, range(_FOLDS))
        return shares

    def scores(self, index: int, checkpoint: Checkpoint = unwatched) -> Integers:
        """For each row of that class, from 0 to `TOP_SCORE`: how much it looks like a rarer one."""
        rows = self.class_rows[index]
        scores = np.zeros(len(rows), np.uint8)
        if not self.lean:
            return scores
        rarity = self.sizes[self.smallest] / np.maximum(self.sizes, self.sizes[self.smallest])
        rarity[index] = 0

        def score(span: slice) -> None:
            progress = Progress(_LEARNING, span.start / len(rows))
            votes = self.votes(rows[span], lambda _: checkpoint(progress))
            scores[span] = np.rint(np.einsum("ij,j", votes, rarity) * TOP_SCORE)

        parallel_map(score, spans(len(rows), max(4096, _CHUNK_CELLS // max(len(self.columns), len(rarity)))))
        return scores


def run_pilot(
    columns: Sequence[ColumnValues],
    class_rows: Sequence[Integers],
    seed: int,
    checkpoint: Checkpoint = unwatched,
    units: Integers | None = None,
) -> Pilot:
    """Learns from `class_rows` alone, which are each class's positions in `columns` and `units`.

    Rows that share a unit, such as one subject's, never vote on each other.
    """
    pilot = Pilot(columns, class_rows, units, seed)
    sizes = pilot.sizes
    if not columns or np.count_nonzero(sizes) < 2:
        return pilot
    random = np.random.default_rng(seed)
    pool_sizes = _shared_out(sizes, np.clip(_POOL_CELLS // len(columns), _FEWEST_ROWS, _POOL_ROWS))
    pools = [_some(rows, count, random) for rows, count in zip(class_rows, pool_sizes, strict=True)]
    rounds = int(np.clip(_MOST_VOTES // sizes.sum(), _FEWEST_ROUNDS, _MOST_ROUNDS))
    pool = _Pool(pilot, pools)
    pilot = _with_logistic(
        replace(pilot, voters=_grow_forest(pool, rounds, random, checkpoint)), pool, random
    )
    judged = [_some(*each, random) for each in zip(pools, _shared_out(pool_sizes, _JUDGED_ROWS), strict=True)]
    return _judge(pilot, judged, checkpoint)


def _shared_out(sizes: Integers, total: int) -> Integers:
    """About `total` rows in all. Shares go by the root of a class's size, which spares the small ones."""
    counts = np.zeros(len(sizes), np.int64)
    roots = np.sqrt(sizes)
    for index in np.argsort(sizes, kind="stable"):
        counts[index] = min(sizes[index], max(2, (total - counts.sum()) * roots[index] / roots.sum()))
        roots[index] = 0
    return counts


def _some(rows: Integers, count: int, random: np.random.Generator) -> Integers:
    return rows if count >= len(rows) else np.sort(random.choice(rows, count, replace=False, shuffle=False))


class _Pool:
    """The rows that the models draw on."""

    def __init__(self, pilot: Pilot, class_rows: list[Integers]) -> None:
        rows, sizes = np.concatenate(class_rows), [len(each) for each in class_rows]
        self.cells, self.folds = cells_of(pilot.columns, rows), pilot.folds_of(rows)
        self.classes = np.repeat(np.arange(len(sizes), dtype=np.uint16), sizes)
        self.is_category = np.array([column.dtype.kind != "f" for column in pilot.columns])
        self._starts = np.cumsum(sizes)[:-1]
        self._counts = _shared_out(
            pilot.sizes, np.clip(_TREE_CELLS // len(self.cells), _FEWEST_ROWS, _TREE_ROWS)
        )

    def draw(self, folds: Flags, random: np.random.Generator) -> Integers:
        """One model's rows, from the flagged folds."""
        seen = np.flatnonzero(folds[self.folds])
        by_class = zip(np.split(seen, seen.searchsorted(self._starts)), self._counts, strict=True)
        return np.concatenate([_some(members, count, random) for members, count in by_class])


def _grow_forest(
    pool: _Pool, rounds: int, random: np.random.Generator, checkpoint: Checkpoint
) -> list[list[Tree]]:
    streams = random.spawn(rounds)

    def grow_round(index: int) -> list[Tree]:
        """The tree that votes on each fold."""
        stream, trees = streams[index], []
        left_out_of = stream.permutation(_FOLDS) % _TREES_PER_ROUND
        for tree in range(_TREES_PER_ROUND):
            checkpoint(Progress(_LEARNING, index / rounds))
            rows = pool.draw(left_out_of != tree, stream)
            trees.append(grow_tree(pool.cells, pool.is_category, pool.classes, rows, stream))
        return [trees[tree] for tree in left_out_of]

    return [list(voters) for voters in zip(*parallel_map(grow_round, range(rounds)), strict=True)]


def _with_logistic(pilot: Pilot, pool: _Pool, random: np.random.Generator) -> Pilot:
    if len(pool.cells) > MOST_AXES:
        return pilot
    encoding = Encoding.of(pool.cells[:, pool.draw(np.ones(_FOLDS, bool), random)], pool.is_category)
    if encoding.axes > MOST_AXES:
        return pilot
    left_out_of = np.arange(_FOLDS) % _LINEAR_FOLDS
    draws = [pool.draw(left_out_of != model, random) for model in range(_LINEAR_FOLDS)]
    fitted = [
        fit_logistic(encoding.points(pool.cells[:, rows]), pool.classes[rows] == pilot.smallest)
        for rows in draws
    ]
    return replace(pilot, encoding=encoding, coefficients=[fitted[model] for model in left_out_of])


def _judge(pilot: Pilot, judged: list[Integers], checkpoint: Checkpoint) -> Pilot:
    """Settles how far each model is trusted, by its cross-fitted votes for the smallest class."""
    rows = np.concatenate(judged)
    is_smallest = np.repeat(np.arange(len(judged)) == pilot.smallest, [len(each) for each in judged])
    forest, linear = (
        replace(pilot, linear_share=share).votes(rows, checkpoint)[:, pilot.smallest] for share in (0, 1)
    )
    # A poor regression gives every row a little, which would drown the few that matter.
    skill = min(1, _average_precision(linear, is_smallest) / _average_precision(forest, is_smallest))
    share = _MOST_LINEAR_SHARE * skill**2
    votes = forest + share * (linear - forest)
    # A balanced sample with fewer rows than columns needs most of them just to outline the larger classes.
    room = np.clip(pilot.sizes[pilot.smallest] / len(pilot.columns), _LEAST_ROOM, 1)
    return replace(pilot, linear_share=share, lean=float(room * _trust(votes, is_smallest)))


def _average_precision(votes: Floats, is_smallest: Flags) -> float:
    own, every = np.sort(-votes[is_smallest]), np.sort(-votes)
    return float(np.mean(own.searchsorted(own, "right") / every.searchsorted(own, "right")))


def _trust(votes: Floats, is_smallest: Flags) -> float:
    """From 0 to 1. It follows the ROC AUC, less what luck could have added to it."""
    own, others = votes[is_smallest], np.sort(votes[~is_smallest])
    beaten = (others.searchsorted(own, "left") + others.searchsorted(own, "right")) / (2 * len(others))
    # One more row that is no better than a guess, or a handful of lucky ones would seem certain.
    beaten = np.append(beaten, 0.5)
    auc = beaten.mean() - beaten.std() / np.sqrt(len(own))
    return float(np.clip((auc - _USELESS_AUC) / (_SURE_AUC - _USELESS_AUC), 0, 1))

"""The pilot: a quick forest that says how much each row looks like the rarer classes.

It is cross-fitted. Every row belongs to a fold, and only trees that saw nothing of that fold vote on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.sampling.trees import Tree, add_votes, cells_of, grow_tree
from core.support.arrays import ColumnValues, Floats, Integers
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
_USELESS_AUC, _SURE_AUC = 0.7, 0.9


@dataclass(frozen=True, eq=False)
class Pilot:
    columns: Sequence[ColumnValues]
    class_rows: Sequence[Integers]
    units: Integers | None
    seed: int
    voters: Sequence[Sequence[Tree]] = ()
    """For each fold, the trees that saw none of it."""
    lean: float = 0.0
    """How far to trust the scores: from 0, where the columns say too little about the classes, to 1."""

    def folds_of(self, rows: Integers) -> Integers:
        """A hash (the finaliser of SplitMix64), so that nothing is stored for each row."""
        keys = (rows if self.units is None else self.units[rows]).astype(np.uint64)
        keys += np.uint64(self.seed * 0x9E3779B97F4A7C15 % 2**64)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            keys = (keys ^ keys >> np.uint64(shift)) * np.uint64(factor)
        return np.asarray((keys >> np.uint64(32)) % np.uint64(_FOLDS), np.uint8)

    def votes(self, rows: Integers, checkpoint: Checkpoint = unwatched) -> Floats:
        """(rows, classes) The share of its trees that vote for each class."""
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

        parallel_map(vote, range(_FOLDS))
        return shares

    def scores(self, index: int, checkpoint: Checkpoint = unwatched) -> Integers:
        """For each row of that class, from 0 to `TOP_SCORE`: how much it looks like a rarer one."""
        rows = self.class_rows[index]
        scores = np.zeros(len(rows), np.uint8)
        if not self.lean:
            return scores
        rarity = self._rarity(index)

        def score(span: slice) -> None:
            progress = Progress(_LEARNING, span.start / len(rows))
            votes = self.votes(rows[span], lambda _: checkpoint(progress))
            scores[span] = np.rint(np.einsum("ij,j", votes, rarity) * TOP_SCORE)

        parallel_map(score, spans(len(rows), max(4096, _CHUNK_CELLS // max(len(self.columns), len(rarity)))))
        return scores

    def _rarity(self, index: int) -> Floats:
        """What a vote for each class adds to the score of a row of this one."""
        sizes = np.array([len(rows) for rows in self.class_rows])
        rarity = sizes[sizes > 0].min() / np.maximum(sizes, 1)
        rarity[index] = 0
        return np.asarray(rarity * (sizes > 0))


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
    sizes = np.array([len(rows) for rows in class_rows])
    if not columns or np.count_nonzero(sizes) < 2:
        return pilot
    random = np.random.default_rng(seed)
    pool_sizes = _shared_out(sizes, np.clip(_POOL_CELLS // len(columns), _FEWEST_ROWS, _POOL_ROWS))
    pools = [_some(rows, count, random) for rows, count in zip(class_rows, pool_sizes, strict=True)]
    rounds = int(np.clip(_MOST_VOTES // sizes.sum(), _FEWEST_ROUNDS, _MOST_ROUNDS))
    pilot = replace(pilot, voters=_grow_forest(pilot, pools, rounds, random, checkpoint))
    judged = [_some(*each, random) for each in zip(pools, _shared_out(pool_sizes, _JUDGED_ROWS), strict=True)]
    return replace(pilot, lean=_lean(pilot, judged, checkpoint))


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


def _grow_forest(
    pilot: Pilot, pools: list[Integers], rounds: int, random: np.random.Generator, checkpoint: Checkpoint
) -> list[list[Tree]]:
    pool = np.concatenate(pools)
    cells, folds = cells_of(pilot.columns, pool), pilot.folds_of(pool)
    classes = np.repeat(np.arange(len(pools), dtype=np.uint16), [len(rows) for rows in pools])
    is_category = np.array([column.dtype.kind != "f" for column in pilot.columns])
    tree_rows = np.clip(_TREE_CELLS // len(cells), _FEWEST_ROWS, _TREE_ROWS)
    counts = _shared_out(np.array([len(rows) for rows in pilot.class_rows]), tree_rows)
    starts = np.cumsum([len(rows) for rows in pools])[:-1]
    streams = random.spawn(rounds)

    def grow_round(index: int) -> list[Tree]:
        """The tree that votes on each fold."""
        stream, trees = streams[index], []
        left_out_of = stream.permutation(_FOLDS) % _TREES_PER_ROUND
        for tree in range(_TREES_PER_ROUND):
            checkpoint(Progress(_LEARNING, index / rounds))
            seen = np.flatnonzero(left_out_of[folds] != tree)
            by_class = zip(np.split(seen, seen.searchsorted(starts)), counts, strict=True)
            rows = np.concatenate([_some(members, count, stream) for members, count in by_class])
            trees.append(grow_tree(cells, is_category, classes, rows, stream))
        return [trees[tree] for tree in left_out_of]

    return [list(voters) for voters in zip(*parallel_map(grow_round, range(rounds)), strict=True)]


def _lean(pilot: Pilot, judged: list[Integers], checkpoint: Checkpoint) -> float:
    """Follows the ROC AUC of the smallest class against the rest, less what luck could have added to it."""
    sizes = np.array([len(rows) or np.inf for rows in pilot.class_rows])
    smallest = len(sizes) - 1 - int(sizes[::-1].argmin())
    votes = pilot.votes(np.concatenate(judged), checkpoint)[:, smallest]
    is_smallest = np.repeat(np.arange(len(judged)) == smallest, [len(rows) for rows in judged])
    own, others = votes[is_smallest], np.sort(votes[~is_smallest])
    beaten = (others.searchsorted(own, "left") + others.searchsorted(own, "right")) / (2 * len(others))
    # One more row that is no better than a guess, or a handful of lucky ones would seem certain.
    beaten = np.append(beaten, 0.5)
    auc = beaten.mean() - beaten.std() / np.sqrt(len(own))
    return float(np.clip((auc - _USELESS_AUC) / (_SURE_AUC - _USELESS_AUC), 0, 1))

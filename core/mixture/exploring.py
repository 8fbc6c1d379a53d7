"""The first half of the search for K: a good run for each K, found cheaply on a subset of the rows.

Short runs pick the start that is worth a long one, as in Biernacki, Celeux and Govaert, "Choosing starting
values for the EM algorithm" (2003). Growing by one component at a time follows Verbeek, Vlassis and Kröse,
"Efficient greedy learning of Gaussian mixture models" (2003).
"""

import math
from collections.abc import Iterator

import numpy as np

from core.mixture.em import Goal, Run, Start
from core.mixture.families import CovarianceFamily
from core.mixture.options import MixtureOptions
from core.mixture.passes import Observations, map_by_cost
from core.mixture.repairs import converge_and_repair, single_gaussian, survey
from core.mixture.starts import KMeans, Splitter, merged
from core.mixture.watch import Watch
from core.settings.choices import Criterion
from core.support.messages import Message

_RACING, EXPLORING = 1e-3, 1e-4
"""Automatic tolerances, per row. The first, scikit-learn's, is enough to tell starts apart, and the second to
tell which K are in the running."""
EXPLORING_SHARE = 0.85
"""Of the progress bar."""
_LARGEST_GROWN = 20
"""Up to this K, each mixture also starts from the one before it. A larger fixed K would spend most of its
time on the smaller ones."""
_LARGEST_MERGED = 9
"""Up to this K, the end of the default range, each mixture also gives the one before it another start."""
_PATIENCE = 2
"""After this many K in a row that bring nothing, splitting is no longer tried."""
_ROWS_FOR_CARE, _MOST_CARE = 100_000, 10
"""Beyond this many rows the tolerances tighten in proportion, by at most this factor."""
_STARTS_AT_ONCE = 16
"""Only the best of each batch stays in memory."""


def subset_size(rows: Observations) -> int:
    """8,192 rows hold about 40 of a cluster of 0.5%. Larger tables get a thirty-second, which costs little
    beside the passes over all rows, and no subset takes much over 32 MB. One that saves under a third is not
    worth its error."""
    size = min(max(rows.count // 32, 8192), 65536, max(2048, 2**22 // rows.columns))
    return size if rows.count > 1.5 * size else rows.count


class Explorer:
    def __init__(
        self,
        rows: Observations,
        families: list[CovarianceFamily],
        sizes: tuple[int, int],
        options: MixtureOptions,
        watch: Watch,
    ) -> None:
        self.families, self.options, self.watch = families, options, watch
        self.lowest, self.highest = sizes
        random = np.random.default_rng(options.seed)
        self.subset, self.scales = survey(rows, subset_size(rows), options.regularization, random)
        # What tells which runs are worth going on with. ICL cannot, as it may worsen while EM improves, and
        # BIC on a subset would overlook clusters that all the rows bear out.
        lenient = options.criterion is Criterion.AIC or self.subset is not rows
        self.guide = Criterion.AIC if lenient else Criterion.BIC
        # The more rows there are, the fainter the clusters that they bear out, and those emerge slowly.
        care = min(max(rows.count / _ROWS_FOR_CARE, 1), _MOST_CARE)
        self.racing, self.exploring = max(_RACING / care**2, EXPLORING / care), EXPLORING / care
        self.kmeans = KMeans(self.subset, self.scales, random)

    def tolerance(self, automatic: float) -> float:
        return automatic if self.options.tolerance is None else self.options.tolerance

    def goal(self, tolerance: float, to_beat: float = math.inf) -> Goal:
        """A run is never given up early if the user has set the tolerance or the restarts."""
        options = self.options
        automatic = options.tolerance is None and options.restarts is None
        return Goal(
            self.tolerance(tolerance),
            options.max_iterations,
            to_beat if automatic else math.inf,
            self.guide,
        )

    def explore(self, family: CovarianceFamily) -> Iterator[Run]:
        """The best run on the subset for each K. It does not depend on the range asked for."""
        splitter = Splitter(self.subset, self.scales)
        last = self.highest + (1 < self.highest < _LARGEST_MERGED)
        sizes = range(1 if self.lowest <= _LARGEST_GROWN else self.lowest, last + 1)
        earlier = None
        to_beat, best_k = math.inf, 0
        for k in sizes:
            self._announce(family, k, sum(range(sizes.start, k)) / sum(sizes))
            if k > _LARGEST_GROWN:
                to_beat, best_k = math.inf, 0
            if k == 1:
                run = single_gaussian(self.subset, family, self.scales)
            else:
                grown = splitter.start(earlier) if earlier and k <= best_k + _PATIENCE else None
                run = self._race(family, k, grown, to_beat)
            self.watch.shown = run
            converge_and_repair(run, self.scales, self.goal(self.exploring, to_beat))
            if not run.collapsed and run.score(self.guide) < to_beat:
                to_beat, best_k = run.score(self.guide), k
                if earlier and max(2, self.lowest) < k <= _LARGEST_MERGED:
                    earlier = self._retry_by_merging(earlier, run)
            if earlier and k > self.lowest:
                yield earlier
            earlier = run
        if earlier and last == self.highest:
            yield earlier

    def _announce(self, family: CovarianceFamily, k: int, done: float) -> None:
        activity = Message("Fitting K = {k} of {last}", k=min(k, self.highest), last=self.highest)
        if self.lowest == self.highest:
            activity = Message("Fitting K = {k}", k=self.highest)
        self.watch.announce(
            activity, EXPLORING_SHARE * (self.families.index(family) + done) / len(self.families)
        )

    def _retry_by_merging(self, earlier: Run, larger: Run) -> Run:
        """A larger K may have won only because it found a cluster that the earlier run missed."""
        run = Run(self.subset, merged(larger, self.scales), self.scales.ridge)
        converge_and_repair(run, self.scales, self.goal(self.racing, earlier.score(self.guide)))
        if run.collapsed or run.log_likelihood < earlier.log_likelihood + 1:
            return earlier
        converge_and_repair(run, self.scales, self.goal(self.exploring))
        return min(earlier, run, key=Run.rank)

    def _race(self, family: CovarianceFamily, k: int, grown: Start | None, to_beat: float) -> Run:
        restarts = self.options.restarts
        starts = range(-1 if grown else 0, restarts or (2 if k > _LARGEST_GROWN else 1))
        # Restarts that the user asks for all run to the end.
        goal = self.goal(self.exploring if restarts else self.racing, to_beat)

        def attempt(number: int) -> Run:
            start = grown
            if start is None or number >= 0:
                random = np.random.default_rng([self.options.seed, k, number])
                start = self.kmeans.start(family, k, random, greedy=number % 2 == 0)
            run = Run(self.subset, start, self.scales.ridge)
            if number == starts[0]:
                self.watch.shown = run
            converge_and_repair(run, self.scales, goal)
            return run

        leaders: list[Run] = []
        for first in range(0, len(starts), _STARTS_AT_ONCE):
            leaders += map_by_cost(
                attempt, starts[first : first + _STARTS_AT_ONCE], 10 * self.subset.seconds(k, family)
            )
            leaders = [min(leaders, key=Run.rank)]
        return leaders[0]

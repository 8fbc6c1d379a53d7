"""The search for K: explore on a subset, score on all rows, and finish whatever might win."""

import math
from collections.abc import Iterator

import numpy as np

from core.mixture import remarks
from core.mixture.em import Goal, Run, Start
from core.mixture.families import FAMILIES, CovarianceFamily
from core.mixture.layout import HEAD, MEAN
from core.mixture.model import Candidate, Fit, MixtureModel, Search
from core.mixture.options import MixtureOptions
from core.mixture.passes import Density, Observations, map_by_cost
from core.mixture.repairs import carry_over, converge_and_repair, fingerprints, single_gaussian, survey
from core.mixture.starts import KMeans, Splitter, merged
from core.mixture.watch import Watch
from core.settings.choices import Criterion
from core.support import limits
from core.support.arrays import Floats
from core.support.messages import Message
from core.support.progress import Checkpoint, unwatched

_MOST_FULL_COLUMNS = 200
_LARGEST_GROWN = 20
"""Up to this K, each mixture also starts from the one before it."""
_LARGEST_MERGED = 9
"""Up to this K, each mixture also gives the one before it another start."""
_PATIENCE = 2
"""After this many K in a row that bring nothing, splitting is no longer tried."""
_RACING, _EXPLORING, _FINISHING = 1e-3, 1e-4, 1e-5
"""The automatic tolerances."""
_ROWS_FOR_CARE, _MOST_CARE = 100_000, 10
_CLOSE_POLISH, _CLEAR_POLISH = ((60, 0.1), (12, 1e-3)), ((4, 1e-3),)
"""After the automatic tolerance, up to so many more iterations, while each adds so much log-likelihood."""
_REFIT_ITERATIONS = 25


def search(matrix: Floats, options: MixtureOptions, checkpoint: Checkpoint = unwatched) -> Search:
    """Fits any finite matrix that has a row. A fixed K gives the model that a range scores, or a better."""
    return _Searcher(matrix, options, checkpoint).result()


def refit(
    start: MixtureModel, matrix: Floats, options: MixtureOptions, checkpoint: Checkpoint = unwatched
) -> MixtureModel:
    """A short run of EM from `start`, which keeps its components and their order."""
    rows = Observations(matrix, Watch(checkpoint, Message("Fitting the kept rows")).pulse)
    if not rows.count:
        return start
    family = FAMILIES[start.family]
    pivots = Density.of_model(start).pivots
    _, scales = survey(rows, _subset_size(rows), options.regularization, np.random.default_rng(options.seed))
    # The original's widths stop a component that is left with a row or two from shrinking to a point.
    floors = np.maximum(np.minimum(scales.floor, pivots), pivots / 4)
    run = Run(rows, Start(family, family.pack(start), floors, np.zeros(start.components, bool)), scales.ridge)
    run.converge(Goal(_EXPLORING, min(_REFIT_ITERATIONS, options.max_iterations)))
    return family.unpack(run.parameters)


def _subset_size(rows: Observations) -> int:
    size = min(max(rows.count // 32, 8192), 65536, max(2048, 2**22 // rows.columns))
    return size if rows.count > 1.5 * size else rows.count


def _families(rows: Observations, options: MixtureOptions) -> list[CovarianceFamily]:
    """Full covariances need more rows than columns, and time that grows with the columns squared."""
    asked = list(FAMILIES.values()) if options.covariance is None else [FAMILIES[options.covariance]]
    too_wide = rows.columns > _MOST_FULL_COLUMNS or 1 < rows.columns >= rows.count
    if not too_wide or options.regularization is not None:
        return asked
    return list(dict.fromkeys(family.diagonal for family in asked))


def _distinct_rows(rows: Observations, enough: int) -> int:
    seen: set[int] = set()
    start, size = 0, 256
    while start < rows.count and len(seen) < enough:
        rows.pulse()
        seen.update(np.unique(fingerprints(rows.matrix[start : start + size]))[:enough].tolist())
        start, size = start + size, 1 + 2**19 // rows.columns
    return min(len(seen), enough)


class _Searcher:
    def __init__(self, matrix: Floats, options: MixtureOptions, checkpoint: Checkpoint) -> None:
        self.options = options
        self.watch = Watch(checkpoint, Message("Preparing to fit"))
        self.rows = Observations(matrix, self.watch.pulse)
        self.families = _families(self.rows, options)
        self.highest = _distinct_rows(self.rows, options.components[1])
        self.lowest = min(options.components[0], self.highest)
        self._require_memory()
        random = np.random.default_rng(options.seed)
        self.subset, self.scales = survey(self.rows, _subset_size(self.rows), options.regularization, random)
        # What tells which runs are worth going on with. ICL cannot, as it may worsen while EM improves, and
        # BIC on a subset would overlook clusters that all the rows bear out.
        lenient = options.criterion is Criterion.AIC or self.subset is not self.rows
        self.guide = Criterion.AIC if lenient else Criterion.BIC
        # The more rows there are, the fainter the clusters that they bear out, and those emerge slowly.
        care = min(max(self.rows.count / _ROWS_FOR_CARE, 1), _MOST_CARE)
        self.racing, self.exploring = max(_RACING / care**2, _EXPLORING / care), _EXPLORING / care
        self.kmeans = KMeans(self.subset, self.scales, random)
        self.runs: list[Run] = []
        self.explored_score: dict[Run, float] = {}
        self.finished: set[Run] = set()

    def result(self) -> Search:
        for family in self.families:
            for explored in self._explore(family):
                run = explored if self.subset is self.rows else carry_over(explored, self.rows, self.scales)
                self.runs.append(run)
                self.explored_score[run] = explored.score(self.guide)
                self._publish()
        best = self._finish()
        notes = remarks.about_search(
            self.options, [family.name for family in self.families], self.watch.candidates, best, self.scales
        )
        if any(candidate.estimated for candidate in self.watch.candidates):
            notes.append(remarks.about_subset(self.subset.count))
        return Search(self._fit(best), self.watch.candidates, tuple(notes))

    def _require_memory(self) -> None:
        """Every candidate keeps four arrays of parameters, and the winner is copied."""
        component = sum(family.zeros(1, self.rows.columns).nbytes for family in self.families)
        limits.require_memory(component * (4 * sum(range(self.lowest, self.highest + 1)) + self.highest))

    def _tolerance(self, automatic: float) -> float:
        return automatic if self.options.tolerance is None else self.options.tolerance

    def _goal(self, tolerance: float, to_beat: float = math.inf) -> Goal:
        """A run is never given up early if the user has set the tolerance or the restarts."""
        options = self.options
        automatic = options.tolerance is None and options.restarts is None
        return Goal(
            self._tolerance(tolerance),
            options.max_iterations,
            to_beat if automatic else math.inf,
            self.guide,
        )

    def _explore(self, family: CovarianceFamily) -> Iterator[Run]:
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
            converge_and_repair(run, self.scales, self._goal(self.exploring, to_beat))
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
        self.watch.announce(activity, 0.85 * (self.families.index(family) + done) / len(self.families))

    def _retry_by_merging(self, earlier: Run, larger: Run) -> Run:
        """A larger K may have won only because it found a cluster that the earlier run missed."""
        run = Run(self.subset, merged(larger, self.scales), self.scales.ridge)
        converge_and_repair(run, self.scales, self._goal(self.racing, earlier.score(self.guide)))
        if run.collapsed or run.log_likelihood < earlier.log_likelihood + 1:
            return earlier
        converge_and_repair(run, self.scales, self._goal(self.exploring))
        return min(earlier, run, key=Run.rank)

    def _race(self, family: CovarianceFamily, k: int, grown: Start | None, to_beat: float) -> Run:
        restarts = self.options.restarts
        starts = range(-1 if grown else 0, restarts or (2 if k > _LARGEST_GROWN else 1))
        # Restarts that the user asks for all run to the end.
        goal = self._goal(self.exploring if restarts else self.racing, to_beat)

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
        for first in range(0, len(starts), 16):
            leaders += map_by_cost(attempt, starts[first : first + 16], 10 * self.subset.seconds(k, family))
            leaders = [min(leaders, key=Run.rank)]
        return leaders[0]

    def _rank(self, run: Run) -> tuple[bool, float]:
        # Nudged, so that of two families that are the same model the first wins in any units.
        return run.collapsed, run.score(self.options.criterion) + 1e-6 * self.runs.index(run)

    def _finish(self) -> Run:
        """Converges the leader, and keeps its rivals going for as long as they might catch up."""
        goal = self._goal(self._finishing_tolerance())
        while True:
            leader = min(self.runs, key=self._rank)
            run = self._rival(leader) if leader in self.finished else leader
            if run is None:
                return leader
            self.watch.shown = run
            self.watch.announce(
                Message("Refining K = {k}", k=run.components), 0.95 if self.finished else 0.85
            )
            if run is leader or run.gain < goal.tolerance or run.iterations >= goal.iterations:
                converge_and_repair(run, self.scales, goal)
                if self.options.tolerance is None:
                    self._polish(run, leader, goal)
                self.finished.add(run)
            else:
                run.step()
            self._publish()

    def _polish(self, run: Run, leader: Run, goal: Goal) -> None:
        criterion = self.options.criterion
        # In a large table a spare component creeps on for many dear iterations, with no chance of winning.
        to_beat = math.inf if run is leader or self.subset is self.rows else leader.score(criterion)
        for iterations, gain in _CLOSE_POLISH if goal.tolerance == _FINISHING else _CLEAR_POLISH:
            most = min(run.iterations + iterations, goal.iterations)
            run.converge(Goal(gain / self.rows.count, most, to_beat, criterion))
        converge_and_repair(run, self.scales, goal)

    def _finishing_tolerance(self) -> float:
        """A large table's last digits are dear, and are not needed where one K leads by far."""
        if self.subset is self.rows or len(self.runs) < 2:
            return _FINISHING
        best, second = sorted(run.score(self.options.criterion) for run in self.runs)[:2]
        return min(max(_FINISHING, 2e-3 * (second - best) / self.rows.count), 2 * _EXPLORING)

    def _rival(self, leader: Run) -> Run | None:
        to_beat = leader.score(self.options.criterion)
        running = (run for run in self.runs if run not in self.finished and run.collapsed <= leader.collapsed)
        return next((run for run in running if self._optimistic_score(run, leader) < to_beat), None)

    def _optimistic_score(self, run: Run, leader: Run) -> float:
        criterion = self.options.criterion
        if self.subset is not self.rows and run.iterations and run.free_parameters < leader.free_parameters:
            # A smaller mixture may still be drawing in the cluster that the leader needs two components for.
            return run.extrapolated_score(criterion, horizon=60)
        if self.subset is self.rows or run.iterations > 1:
            return run.extrapolated_score(criterion)
        if run.iterations:
            # The first iteration on all rows makes up for the subset, and the later ones gain far less.
            return run.extrapolated_score(criterion, horizon=4)
        if (
            run.free_parameters > leader.free_parameters
            and self.explored_score[run] > self.explored_score[leader]
        ):
            return math.inf
        # Parameters from a subset cost a score about their number times the rows that each row stood for.
        return run.score(criterion) - 4 * run.free_parameters * self.rows.count / self.subset.count

    def _converged(self, run: Run) -> bool:
        """False only where the iteration limit cut the run short."""
        return run.gain < self._tolerance(_FINISHING) or run.iterations < self.options.max_iterations

    def _publish(self) -> None:
        self.watch.candidates = tuple(
            Candidate(
                run.family.name,
                run.components,
                run.score(self.options.criterion),
                bic=run.score(Criterion.BIC),
                aic=run.score(Criterion.AIC),
                icl=run.score(Criterion.ICL),
                estimated=self.subset is not self.rows and run not in self.finished,
                converged=self._converged(run),
                collapsed=run.collapsed,
            )
            for run in self.runs
        )

    def _fit(self, run: Run) -> Fit:
        # Equal weights are common in made-up data, and rounding must not decide their order.
        order = np.lexsort((run.parameters[:, MEAN, 0], -run.parameters[:, HEAD, 0].round(9)))
        return Fit(
            run.family.unpack(run.parameters[order]),
            run.log_likelihood,
            bic=run.score(Criterion.BIC),
            aic=run.score(Criterion.AIC),
            icl=run.score(Criterion.ICL),
            converged=self._converged(run),
            trace=tuple(run.trace),
        )

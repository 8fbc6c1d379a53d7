"""The search for K: explore on a subset, score on more rows, and finish on all whatever might win."""

import math

import numpy as np

from core.mixture import remarks
from core.mixture.em import Goal, Run, Start
from core.mixture.exploring import EXPLORING, EXPLORING_SHARE, Explorer, subset_size
from core.mixture.families import FAMILIES, CovarianceFamily
from core.mixture.layout import HEAD, MEAN
from core.mixture.model import Candidate, Fit, MixtureModel, Search
from core.mixture.options import MixtureOptions
from core.mixture.passes import Density, Observations
from core.mixture.repairs import carry_over, converge_and_repair, fingerprints, survey
from core.mixture.watch import Watch
from core.settings.choices import Criterion
from core.support import limits
from core.support.arrays import Floats
from core.support.messages import Message
from core.support.progress import Checkpoint, unwatched

_MOST_FULL_COLUMNS = 200
"""A full covariance then has 20,100 parameters, more than most tables can bear out for each component."""
_FINISHING = 1e-5
"""The automatic tolerance per row for a mixture that might win."""
_CLOSE_POLISH, _CLEAR_POLISH = ((60, 0.1), (12, 1e-3)), ((4, 1e-3),)
"""After that tolerance, up to so many more iterations, while each adds so much to the whole log-likelihood.
A tolerance per row leaves whole points of BIC on a large table, which can decide a close race."""
_SCREENED_ROWS = 2**20
"""In a table of over twice as many, only a candidate that does well on these is scored on all rows."""
_SCREEN_ITERATIONS = 30
_REFIT_ITERATIONS = 25
"""The kept rows resemble the original, so its mixture is already close."""


def search(matrix: Floats, options: MixtureOptions, checkpoint: Checkpoint = unwatched) -> Search:
    """Fits any finite (n, d) matrix, n ≥ 1. A fixed K gives the model that a range scores, or a better."""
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
    _, scales = survey(rows, subset_size(rows), options.regularization, np.random.default_rng(options.seed))
    # The original's widths stop a component that is left with a row or two from shrinking to a point.
    floors = np.maximum(np.minimum(scales.floor, pivots), pivots / 4)
    run = Run(rows, Start(family, family.pack(start), floors, np.zeros(start.components, bool)), scales.ridge)
    run.converge(Goal(EXPLORING, min(_REFIT_ITERATIONS, options.max_iterations)))
    return family.unpack(run.parameters)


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
        highest = _distinct_rows(self.rows, options.components[1])
        lowest = min(options.components[0], highest)
        self._require_memory(lowest, highest)
        self.explorer = Explorer(self.rows, self.families, (lowest, highest), options, self.watch)
        self.subset, self.scales = self.explorer.subset, self.explorer.scales
        self.runs: list[Run] = []
        self.explored_score: dict[Run, float] = {}
        self.finished: set[Run] = set()
        self.screened: dict[Run, Run] = {}
        """The explored run behind each that has been scored on a part of the rows only."""
        self.beaten: set[Run] = set()
        """Those that are larger than the leader, and lost to it on that part."""
        self.screen = self._screen()

    def result(self) -> Search:
        screen = self.screen
        for family in self.families:
            for explored in self.explorer.explore(family):
                run = explored if self.subset is self.rows else carry_over(explored, screen, self.scales)
                if screen is not self.rows:
                    run.stands_for, self.screened[run] = self.rows.count / screen.count, explored
                self.runs.append(run)
                self.explored_score[run] = explored.score(self.explorer.guide)
                self._publish()
        best = self._finish()
        families = [family.name for family in self.families]
        notes = remarks.about_search(
            self.options, families, self.watch.candidates, best, self.scales, self.subset
        )
        return Search(self._fit(best), self.watch.candidates, tuple(notes))

    def _screen(self) -> Observations:
        if self.rows.count <= 2 * _SCREENED_ROWS:
            return self.rows
        random = np.random.default_rng(self.options.seed)
        return self.rows.subset(np.sort(random.integers(self.rows.count, size=_SCREENED_ROWS)))

    def _score_on_all_rows(self, screened: Run) -> None:
        run = carry_over(self.screened.pop(screened), self.rows, self.scales)
        if len(self.screened) == len(self.runs) - 1:
            # Most of the part's error is the same for every candidate, and the first shows how large it is.
            # More than chance comes from outliers that the part missed, which others may fit better.
            chance = 8 * self.rows.count * math.sqrt(self.rows.columns / _SCREENED_ROWS)
            offset = min(run.score(Criterion.BIC) - screened.score(Criterion.BIC), chance)
            for other in self.screened:
                other.score_offset = offset
        self.runs[self.runs.index(screened)] = run
        self.explored_score[run] = self.explored_score.pop(screened)

    def _require_memory(self, lowest: int, highest: int) -> None:
        """Every candidate keeps four arrays of parameters, and the winner is copied."""
        component = sum(family.zeros(1, self.rows.columns).nbytes for family in self.families)
        limits.require_memory(component * (4 * sum(range(lowest, highest + 1)) + highest))

    def _rank(self, run: Run) -> tuple[bool, float]:
        # Nudged, so that of two families that are the same model the first wins in any units.
        return run.collapsed, run.score(self.options.criterion) + 1e-6 * self.runs.index(run)

    def _finish(self) -> Run:
        """Converges the leader, and keeps its rivals going for as long as they might catch up."""
        goal = self.explorer.goal(self._finishing_tolerance())
        while True:
            leader = min(self.runs, key=self._rank)
            run = self._rival(leader) if leader in self.finished else leader
            if run is None:
                return leader
            if run in self.screened:
                if run.free_parameters > leader.free_parameters and self._loses_on_screen(run, leader):
                    self.beaten.add(run)
                else:
                    self._score_on_all_rows(run)
                continue
            self.watch.shown = run
            self.watch.announce(
                Message("Refining K = {k}", k=run.components), 0.95 if self.finished else EXPLORING_SHARE
            )
            if run is leader or run.gain < goal.tolerance or run.iterations >= goal.iterations:
                converge_and_repair(run, self.scales, goal)
                if self.options.tolerance is None:
                    self._polish(run, leader, goal)
                self.finished.add(run)
            else:
                run.step()
            self._publish()

    def _loses_on_screen(self, rival: Run, leader: Run) -> bool:
        """A spare component would creep on through many passes over all rows, and lose in the end."""
        criterion = self.options.criterion
        ahead, behind = (carry_over(each, self.screen, self.scales) for each in (leader, rival))
        ahead.step()
        behind.converge(Goal(0, _SCREEN_ITERATIONS, ahead.score(criterion), criterion))
        return behind.score(criterion) > ahead.score(criterion)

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
        return min(max(_FINISHING, 2e-3 * (second - best) / self.rows.count), 2 * EXPLORING)

    def _rival(self, leader: Run) -> Run | None:
        to_beat = leader.score(self.options.criterion)
        settled = self.finished | self.beaten
        running = (run for run in self.runs if run not in settled and run.collapsed <= leader.collapsed)
        return next((run for run in running if self._optimistic_score(run, leader) < to_beat), None)

    def _optimistic_score(self, run: Run, leader: Run) -> float:
        """The best that a rival can be expected to reach. If that loses too, it is left unfinished."""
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
        return run.gain < self.explorer.tolerance(_FINISHING) or run.iterations < self.options.max_iterations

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

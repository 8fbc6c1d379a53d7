"""One run of EM, which can be paused, resumed and carried over to more rows.

EM: Dempster, Laird and Rubin, "Maximum likelihood from incomplete data via the EM algorithm" (1977).
Momentum that restarts when it overshoots: O'Donoghue and Candès, "Adaptive restart for accelerated gradient
schemes" (2015). BIC: Schwarz (1978). AIC: Akaike (1974). ICL: Biernacki, Celeux and Govaert (2000).
"""

import math
from dataclasses import dataclass

from core.mixture.algebra import maximise
from core.mixture.families import CovarianceFamily
from core.mixture.layout import HEAD
from core.mixture.passes import Density, Observations
from core.settings.choices import Criterion
from core.support.arrays import Flags, Floats

_HORIZON = 12
"""A run is expected to gain no more than this many iterations would at its present pace."""
_SLOW_RATIO, _SMALL_GAIN = 0.3, 0.02
"""EM has reached its slow, straight approach, where momentum pays, once an iteration gains more than this
share of the last one's, and less than this much per row."""


@dataclass(frozen=True)
class Goal:
    """When a run stops."""

    tolerance: float
    iterations: int
    to_beat: float = math.inf
    """A run gives up once it has no chance of this score."""
    criterion: Criterion = Criterion.BIC


@dataclass(frozen=True, eq=False)
class Start:
    """Where a run starts."""

    family: CovarianceFamily
    parameters: Floats
    """(K, parts, d), as layout.py describes."""
    floors: Floats
    """(K, d): the least pivot of each component in each column."""
    widened: Flags
    """(K,): the components whose floors were raised because they had collapsed."""


class Run:
    """`log_likelihood` always belongs to `parameters`, so criteria and posteriors match the model."""

    def __init__(self, rows: Observations, start: Start, ridge: Floats) -> None:
        self.rows, self.ridge = rows, ridge
        self.family = start.family
        self.components = len(start.parameters)
        self.free_parameters = self.family.free_parameters(self.components, rows.columns)
        self.iterations = 0
        self.collapsed = False
        self.stands_for, self.score_offset = 1.0, 0.0
        """To estimate a table's scores from a part of it: the rows that each stands for, and the bias."""
        self.restart(start)

    def restart(self, start: Start) -> None:
        self.floors, self.widened = start.floors, start.widened
        self.gain = math.inf
        """The last iteration's change in mean log-likelihood per row."""
        self.trace: list[float] = []
        self._slow_steps = 0
        self._evaluate(start.parameters.copy())
        self._earlier_update = self._update
        self.trace.append(self.log_likelihood / self.rows.count)

    def next_start(self) -> Start:
        """The parameters that the next plain iteration would have."""
        return Start(self.family, self._update, self.floors, self.widened)

    def step(self) -> None:
        """One iteration. While progress is slow it adds momentum, and takes that back if it overshoots."""
        update, before = self._update, self.log_likelihood
        if self._slow_steps:
            leap = update + (update - self._earlier_update) * (self._slow_steps / (self._slow_steps + 2))
            if min(leap[:, HEAD, 0].tolist()) > 0:
                self._evaluate(leap)
            if not self.log_likelihood > before:
                self._slow_steps = 0
        if not self._slow_steps:
            self._evaluate(update.copy())
        self._earlier_update = update
        gain = (self.log_likelihood - before) / self.rows.count
        if self._slow_steps or _SLOW_RATIO * self.gain < gain < _SMALL_GAIN:
            self._slow_steps += 1
        self.gain = abs(gain)
        self.iterations += 1
        self.trace.append(self.log_likelihood / self.rows.count)

    def converge(self, goal: Goal) -> None:
        while self.gain >= goal.tolerance and self.iterations < goal.iterations:
            if goal.to_beat < math.inf and self.extrapolated_score(goal.criterion) > goal.to_beat:
                return
            self.step()

    def rank(self) -> tuple[bool, float]:
        """Orders runs of the same K, best first."""
        return self.collapsed, -self.log_likelihood

    def extrapolated_score(self, criterion: Criterion, horizon: int = _HORIZON) -> float:
        """The score after `horizon` more iterations that each gain as much as the last."""
        return self.score(criterion) - 2 * self.rows.count * self.gain * horizon

    def score(self, criterion: Criterion) -> float:
        count = self.rows.count * self.stands_for
        penalty = self.free_parameters * (2 if criterion is Criterion.AIC else math.log(count))
        fit = self.log_likelihood + self._certainty * (criterion is Criterion.ICL)
        return penalty - 2 * fit * self.stands_for + self.score_offset

    def _evaluate(self, parameters: Floats) -> None:
        self.density = Density.of(self.family, parameters, self.floors)
        self.parameters = parameters
        self._update, self.log_likelihood, self._certainty = self.rows.moments(self.density, self.family)
        maximise(self._update, self.density.values, self.ridge, self.family.shared)

"""One run of EM, which can be paused, resumed and carried over to more rows."""

import math
from dataclasses import dataclass

from core.mixture.algebra import maximise
from core.mixture.kernels import HEAD
from core.mixture.passes import SHARED, TILTED, Rows, density_of
from core.settings.choices import Criterion, Family
from core.support.arrays import Flags, Floats

_HORIZON = 12
"""A run is expected to gain no more than this many iterations would at its present pace."""


@dataclass(frozen=True)
class Goal:
    """When a run stops."""

    tolerance: float
    iterations: int
    to_beat: float = math.inf
    """A run gives up once it has no prospect of this score."""
    criterion: Criterion = Criterion.BIC


@dataclass(frozen=True, eq=False)
class Guess:
    """Where a run starts."""

    family: Family
    parameters: Floats
    floors: Floats
    """The least pivot of each component in each column."""
    widened: Flags
    """The components whose floors were raised because they had collapsed."""


class Run:
    """`log_likelihood` always belongs to `parameters`, so criteria and posteriors match the model."""

    def __init__(self, rows: Rows, guess: Guess, ridge: Floats) -> None:
        self.rows, self.ridge = rows, ridge
        self.family = guess.family
        self.components = len(guess.parameters)
        shape = rows.columns * (rows.columns + 1) // 2 if self.family in TILTED else rows.columns
        shapes = 1 if self.family in SHARED else self.components
        self.free = self.components * (rows.columns + 1) - 1 + shape * shapes
        """The number of free parameters."""
        self.iterations = 0
        self.collapsed = False
        self.restart(guess)

    def restart(self, guess: Guess) -> None:
        self.floors, self.widened = guess.floors, guess.widened
        self.gain = math.inf
        """The last iteration's change in mean log-likelihood per row."""
        self.trace: list[float] = []
        self._slow_steps = 0
        self._evaluate(guess.parameters.copy())
        self._earlier_update = self._update
        self.trace.append(self.log_likelihood / self.rows.count)

    def guess(self) -> Guess:
        """The parameters that the next plain iteration would have."""
        return Guess(self.family, self._update, self.floors, self.widened)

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
        if self._slow_steps or 0.3 * self.gain < gain < 0.02:
            self._slow_steps += 1
        self.gain = abs(gain)
        self.iterations += 1
        self.trace.append(self.log_likelihood / self.rows.count)

    def converge(self, goal: Goal) -> None:
        while self.gain >= goal.tolerance and self.iterations < goal.iterations:
            if goal.to_beat < math.inf and self.prospect(goal.criterion) > goal.to_beat:
                return
            self.step()

    def merit(self) -> tuple[bool, float]:
        """Orders runs of the same K, best first."""
        return self.collapsed, -self.log_likelihood

    def prospect(self, criterion: Criterion, horizon: int = _HORIZON) -> float:
        """A hopeful guess at the score that more iterations would bring."""
        return self.score(criterion) - 2 * self.rows.count * self.gain * horizon

    def score(self, criterion: Criterion) -> float:
        penalty = self.free * (2 if criterion is Criterion.AIC else math.log(self.rows.count))
        return penalty - 2 * (self.log_likelihood + self._certainty * (criterion is Criterion.ICL))

    def _evaluate(self, parameters: Floats) -> None:
        self.density = density_of(parameters, self.family, self.floors)
        self.parameters = parameters
        self._update, self.log_likelihood, self._certainty = self.rows.moments(
            self.density, self.family in TILTED
        )
        maximise(self._update, self.density.values, self.ridge, self.family in SHARED)

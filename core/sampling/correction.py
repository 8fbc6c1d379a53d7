"""How to turn the probabilities of a classifier trained on a sample into those of the original."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, unwatched

if TYPE_CHECKING:  # The window imports this module before Numba has loaded.
    from core.sampling.pilot import Pilot

_MOST_VOTES = 40_000
_SMOOTHING = 0.01
_LEAST_PROBABILITY, _LEAST_POWER = 1e-8, 0.01
_NEWTON_STEPS = 50


@dataclass(frozen=True)
class Correction:
    """A class's probability is in proportion to its factor × its prediction to the `power`."""

    factors: tuple[float, ...]
    """Largest class first."""
    power: float = 1.0
    weighted: bool = False
    """Whether it is for a classifier that was given `training_weight`."""

    @classmethod
    def of_shares(cls, kept_shares: Iterable[float]) -> Correction:
        """For a sample that keeps each class's shape."""
        return cls(tuple(float(1 / share) for share in kept_shares))

    @property
    def beta(self) -> float:
        return self.factors[-1] / self.factors[0]

    def enlarged(self, growth: Floats) -> Correction:
        """After made rows have multiplied each class's weight in training by its `growth`."""
        return replace(self, factors=tuple(map(float, self.factors / growth**self.power)))

    def applied(self, predicted: Floats) -> Floats:
        scaled = predicted**self.power * self.factors
        return np.asarray(scaled / scaled.sum(axis=1, keepdims=True))

    def described(self, names: Sequence[str | None]) -> Message:
        factors = ", ".join(f"{name}: {each:.4g}" for name, each in zip(names, self.factors, strict=True))
        if len(names) == 2 and not self.weighted:
            return Message(
                "Undersampling inflates predicted probabilities. Correct a prediction q with "
                "p = βq / (βq − q + 1), where β = {beta:.4g}.",
                beta=self.beta,
            )
        if len(names) == 2:
            return Message(
                "Train with training_weight, then correct a prediction q for “{name}” with "
                "p = 1 / (1 + (1/q − 1)^{power:.3g} / {beta:.4g}).",
                name=names[-1],
                power=self.power,
                beta=self.beta,
            )
        if not self.weighted:
            return Message(
                "Undersampling distorts predicted probabilities. Multiply each class's prediction by its "
                "factor, then rescale them to sum to 1. The factors are {factors}.",
                factors=factors,
            )
        return Message(
            "Train with training_weight. Then raise each class's prediction to the power {power:.3g}, "
            "multiply it by the class's factor, and rescale them to sum to 1. The factors are {factors}.",
            power=self.power,
            factors=factors,
        )


def find_correction(
    pilot: Pilot, rows: Integers, weights: Floats, training: Floats, checkpoint: Checkpoint = unwatched
) -> Correction:
    """For a classifier trained on the kept `rows` with the weights `training`.

    The pilot stands in for that classifier. It is calibrated (Platt, 1999) once as training sees the rows
    and once with the `weights` that restore the original, and the correction leads from one to the other.
    """
    classes = np.full(len(rows), -1)
    for index, members in enumerate(pilot.class_rows):
        classes[members.searchsorted(rows, "right") > members.searchsorted(rows)] = index
    count = len(pilot.class_rows)
    # A class with no rows gets a factor of 1.
    original, trained = (
        np.bincount(classes + 1, each, count + 1)[1:].clip(1) for each in (weights, training)
    )
    if not pilot.lean:
        return Correction(tuple(map(float, original / trained)), weighted=True)
    some = _some_of_each(classes, count)
    evidence = np.log(pilot.votes(rows[some], checkpoint).astype(float) + _SMOOTHING)

    slope, offsets = _calibrate(evidence, classes[some], weights[some], original)
    trained_slope, trained_offsets = _calibrate(evidence, classes[some], training[some], trained)
    power = float(np.clip(slope / trained_slope, 1, 3))
    return _correction(power, offsets - power * trained_offsets)


def fit_correction(predicted: Floats, truth: Integers) -> Correction:
    """For the classifier that predicted this for rows that it never saw. It mends overconfidence too."""
    count = predicted.shape[1]
    some = _some_of_each(truth, count)
    evidence = np.log(predicted[some].clip(_LEAST_PROBABILITY))
    slope, offsets = _calibrate(
        evidence, truth[some], np.ones(len(some)), np.bincount(truth, minlength=count)
    )
    return _correction(max(slope, _LEAST_POWER), offsets)


def _correction(power: float, offsets: Floats) -> Correction:
    return Correction(tuple(map(float, np.exp(offsets - offsets[-1]))), power, weighted=True)


def _some_of_each(classes: Integers, count: int) -> Integers:
    most = max(2, _MOST_VOTES // count**2)
    by_class = (np.flatnonzero(classes == index) for index in range(count))
    return np.concatenate([each[:: 1 + len(each) // most] for each in by_class])


def _calibrate(
    evidence: Floats, classes: Integers, weights: Floats, totals: Floats | Integers
) -> tuple[float, Floats]:
    """The slope and offsets under which softmax(slope × evidence + offsets) fits best, by Newton's method.

    The weights are first scaled to each class's total.
    """
    count = evidence.shape[1]
    weights = weights * (totals / np.bincount(classes, weights, count).clip(1))[classes]
    truth = np.eye(count)[classes]
    # A weak pull towards the model as it is keeps the slope finite where the classes separate.
    pull = np.append(4.0, np.full(count, 1e-3))
    start = np.append(1.0, np.zeros(count))
    fitted = start.copy()
    for _ in range(_NEWTON_STEPS):
        logits = fitted[0] * evidence + fitted[1:]
        shares = np.exp(logits - logits.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        weighted, errors = weights[:, None] * shares, weights[:, None] * (shares - truth)
        centred = evidence - (shares * evidence).sum(axis=1, keepdims=True)
        gradient = np.append((errors * evidence).sum(), errors.sum(axis=0)) + pull * (fitted - start)
        hessian = np.diag(pull + np.append((weighted * centred**2).sum(), weighted.sum(axis=0)))
        hessian[0, 1:] = hessian[1:, 0] = (weighted * centred).sum(axis=0)
        hessian[1:, 1:] -= weighted.T @ shares
        step = np.linalg.solve(hessian, gradient)
        fitted -= step / max(1, 4 * abs(step[0]), abs(step).max())
        if abs(step).max() < 1e-6:
            break
    return float(fitted[0]), fitted[1:]

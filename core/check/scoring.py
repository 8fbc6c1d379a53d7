"""One model's predictions on untouched rows, as scores and curves."""

from dataclasses import dataclass

import numpy as np
from sklearn import metrics

from core.analysis.scores import CALIBRATION_BINS, RECALLS, THRESHOLD_STEPS, Scores
from core.sampling.correction import Correction
from core.support.arrays import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class Prediction:
    truth: Integers
    probabilities: Floats
    """(rows, classes) The last class is the minority."""
    training_seconds: float

    @property
    def average_precision(self) -> float:
        is_minority = self.truth == self.probabilities.shape[1] - 1
        return float(metrics.average_precision_score(is_minority, self.probabilities[:, -1]))


def score_fold(prediction: Prediction, correction: Correction | None) -> Scores:
    """A row's predicted class is its most probable one."""
    truth, predicted = prediction.truth, prediction.probabilities
    count = predicted.shape[1]
    is_minority, probability = truth == count - 1, predicted[:, -1]
    repaired = correction.applied(predicted)[:, -1] if correction else probability
    guessed = predicted.argmax(axis=1)
    sizes, hits = np.bincount(truth, minlength=count), np.bincount(truth[guessed == truth], minlength=count)
    values = {
        "average_precision": prediction.average_precision,
        "roc_auc": metrics.roc_auc_score(is_minority, probability),
        "recall": hits[-1] / sizes[-1],
        "precision": hits[-1] / max(1, int(np.count_nonzero(guessed == count - 1))),
        "balanced_accuracy": np.mean(hits[sizes > 0] / sizes[sizes > 0]),
        "brier": np.mean((probability - is_minority) ** 2),
        **({"brier_corrected": np.mean((repaired - is_minority) ** 2)} if correction else {}),
        "training_seconds": prediction.training_seconds,
    }
    precision, recall, _ = metrics.precision_recall_curve(is_minority, probability)
    # Leaves out the curve's closing point (recall 0, precision 1), which no threshold gives.
    first_reaching = np.searchsorted(recall[-2::-1], np.maximum(RECALLS - 1e-12, 1e-12))
    step = (np.ceil(probability * THRESHOLD_STEPS).astype(int) - 1).clip(0, THRESHOLD_STEPS - 1)
    return Scores(
        {name: np.array([value]) for name, value in values.items()},
        precision[-2::-1][first_reaching][None],
        _calibration(probability, is_minority)[None],
        _calibration(repaired, is_minority)[None],
        np.bincount(is_minority * THRESHOLD_STEPS + step, minlength=2 * THRESHOLD_STEPS).reshape(1, 2, -1),
    )


def _calibration(probability: Floats, is_minority: Flags) -> Floats:
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return np.array([np.bincount(bins, each, CALIBRATION_BINS) for each in (None, probability, is_minority)])

"""The classifier check's results, what they mean, and their place in the record."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from core.support.arrays import Floats
from core.support.messages import Message
from core.support.progress import Preview


class Classifier(StrEnum):
    LOGISTIC = "logistic-regression"
    BOOSTING = "gradient-boosting"


class Training(StrEnum):
    ALL = "all"
    RANDOM = "random"
    SAMPLE = "sample"


CLASSIFIER_TITLES = {
    Classifier.LOGISTIC: Message("Logistic regression"),
    Classifier.BOOSTING: Message("Gradient boosting"),
}
TRAINING_TITLES = {
    Training.ALL: Message("All rows"),
    Training.RANDOM: Message("Random sample"),
    Training.SAMPLE: Message("This sample"),
}
METRIC_TITLES = {
    "average_precision": Message("Average precision"),
    "roc_auc": Message("ROC AUC"),
    "recall": Message("Recall"),
    "precision": Message("Precision"),
    "balanced_accuracy": Message("Balanced accuracy"),
    "brier": Message("Brier score"),
    "brier_corrected": Message("Brier score, corrected"),
    "training_seconds": Message("Training time (s)"),
}
RECALLS = np.linspace(0, 1, 101)
CALIBRATION_BINS = 10


@dataclass(frozen=True, eq=False)
class Scores:
    """One classifier with one choice of training rows. Every array has the folds along its first axis."""

    metrics: Mapping[str, Floats]
    precisions: Floats
    """At each of `RECALLS`."""
    calibration: Floats
    """Per bin of predicted probability: the rows, their summed probability, and those of the minority."""
    corrected_calibration: Floats

    def mean(self, metric: str) -> float:
        return float(self.metrics[metric].mean())

    def summary(self, metric: str) -> str:
        """With the standard deviation over folds, once there are two."""
        values, mean = self.metrics[metric], f"{self.mean(metric):.3f}"
        return f"{mean} ± {values.std(ddof=1):.3f}" if len(values) > 1 else mean

    def calibration_curve(self, corrected: bool) -> tuple[Floats, Floats]:
        """Mean predicted probability and observed share, in the bins that hold enough rows to tell."""
        rows, predicted, observed = (self.corrected_calibration if corrected else self.calibration).sum(0)
        enough = rows >= 5
        return predicted[enough] / rows[enough], observed[enough] / rows[enough]

    def followed_by(self, later: Scores) -> Scores:
        return Scores(
            {name: np.concatenate([values, later.metrics[name]]) for name, values in self.metrics.items()},
            np.concatenate([self.precisions, later.precisions]),
            np.concatenate([self.calibration, later.calibration]),
            np.concatenate([self.corrected_calibration, later.corrected_calibration]),
        )


@dataclass(frozen=True, eq=False)
class Check(Preview):
    """Also reported as `Progress.partial` after each fold."""

    minority: str
    minority_share: float
    kept_shares: Mapping[str, float]
    """Per class, largest first."""
    folds: int
    scores: Mapping[tuple[Classifier, Training], Scores]

    @property
    def folds_done(self) -> int:
        return len(next(iter(self.scores.values())).precisions)

    @property
    def beta(self) -> float:
        """The kept share of the majority, relative to the minority's where that was reduced too."""
        return next(iter(self.kept_shares.values())) / self.kept_shares[self.minority]

    @property
    def stronger_classifier(self) -> Classifier:
        return max(Classifier, key=lambda each: self.scores[each, Training.ALL].mean("average_precision"))

    def verdict(self, classifier: Classifier) -> Message:
        precision = {each: self.scores[classifier, each].metrics["average_precision"] for each in Training}
        sample = precision[Training.SAMPLE]
        return Message(
            "{classifier} trained on this sample has an average precision of {value:.3f} for “{minority}”: "
            "{against_all}, and {against_random}.",
            classifier=CLASSIFIER_TITLES[classifier],
            value=sample.mean(),
            minority=self.minority,
            against_all=_against_all(sample, precision[Training.ALL], self.folds),
            against_random=_against_random(sample, precision[Training.RANDOM], self.folds),
        )

    def correction(self) -> Message:
        if len(self.kept_shares) == 2:
            return Message(
                "Undersampling inflates predicted probabilities. Correct a prediction q with "
                "p = βq / (βq − q + 1), where β = {beta:.4g}.",
                beta=self.beta,
            )
        return Message(
            "Undersampling distorts predicted probabilities. Divide each class's prediction by its kept "
            "share β, then rescale them to sum to 1. β is {shares}.",
            shares=", ".join(f"{name}: {share:.4g}" for name, share in self.kept_shares.items() if share < 1)
            or "1",
        )


def clear_sign(differences: Floats, folds: int) -> int:
    """The sign of the mean difference, or 0 when it is within noise at the 5% level.

    Folds share training rows, so the variance gets Nadeau and Bengio's correction.
    """
    from scipy.special import stdtrit

    count = len(differences)
    if count < 2:
        return 0
    error = np.sqrt(differences.var(ddof=1) * (1 / count + 1 / (folds - 1)))
    return (
        int(np.sign(differences.mean())) if abs(differences.mean()) > stdtrit(count - 1, 0.975) * error else 0
    )


def _against_all(sample: Floats, other: Floats, folds: int) -> Message:
    return {
        -1: Message("all rows do better ({value:.3f})", value=other.mean()),
        0: Message("the difference from all rows ({value:.3f}) is within noise", value=other.mean()),
        1: Message("all rows do worse ({value:.3f})", value=other.mean()),
    }[clear_sign(sample - other, folds)]


def _against_random(sample: Floats, other: Floats, folds: int) -> Message:
    return {
        -1: Message("a random sample does better ({value:.3f})", value=other.mean()),
        0: Message("the difference from a random sample ({value:.3f}) is within noise", value=other.mean()),
        1: Message("a random sample does worse ({value:.3f})", value=other.mean()),
    }[clear_sign(sample - other, folds)]


def check_to_record(check: Check) -> dict[str, Any]:
    entries = [
        {
            "classifier": classifier,
            "training": training,
            **{metric: scores.mean(metric) for metric in METRIC_TITLES},
            "by_fold": dict(scores.metrics),
            "precisions": scores.precisions.round(5),
            "calibration": scores.calibration,
            "corrected_calibration": scores.corrected_calibration,
        }
        for (classifier, training), scores in check.scores.items()
    ]
    setup = {
        "minority": check.minority,
        "minority_share": check.minority_share,
        "kept_shares": dict(check.kept_shares),
        "beta": check.beta,
        "folds": check.folds,
    }
    return {"check": entries, "check_setup": setup}


def check_from_record(record: Mapping[str, Any]) -> Check:
    """Raises `ValueError`, `LookupError` or `TypeError` when the record is damaged."""
    setup = record["check_setup"]
    folds = int(setup["folds"])
    entries = {(entry["classifier"], entry["training"]): entry for entry in record["check"]}

    def array(values: Any, *shape: int) -> Floats:
        return np.array(values, float).reshape(folds, *shape)

    def scores(entry: Mapping[str, Any]) -> Scores:
        return Scores(
            {metric: array(entry["by_fold"][metric]) for metric in METRIC_TITLES},
            array(entry["precisions"], len(RECALLS)),
            array(entry["calibration"], 3, CALIBRATION_BINS),
            array(entry["corrected_calibration"], 3, CALIBRATION_BINS),
        )

    shares = {name: float(share) for name, share in setup["kept_shares"].items()}
    if folds < 2 or shares[setup["minority"]] <= 0:
        raise ValueError
    every = {(each, rows): scores(entries[each, rows]) for each in Classifier for rows in Training}
    return Check(setup["minority"], float(setup["minority_share"]), shares, folds, every)

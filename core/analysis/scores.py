"""The classifier check's results, what they mean, and their place in the record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from core.analysis.verdicts import compared
from core.sampling.correction import Correction
from core.settings.declarations import DEFAULTS
from core.support.arrays import Floats, Integers
from core.support.messages import Message, Note
from core.support.progress import Preview


class Classifier(StrEnum):
    LOGISTIC = "logistic-regression"
    BOOSTING = "gradient-boosting"


class Training(StrEnum):
    ALL = "all"
    CLASS_WEIGHTS = "class-weights"
    RANDOM = "random"
    SAMPLE = "sample"
    """With its made rows and its training weights, where it has them."""
    UNWEIGHTED = "unweighted"
    NOT_ENLARGED = "not-enlarged"


CLASSIFIER_TITLES = {
    Classifier.LOGISTIC: Message("Logistic regression"),
    Classifier.BOOSTING: Message("Gradient boosting"),
}
TRAINING_TITLES = {
    Training.ALL: Message("All rows"),
    Training.CLASS_WEIGHTS: Message("All rows, class weights"),
    Training.RANDOM: Message("Random sample"),
    Training.SAMPLE: Message("This sample"),
    Training.UNWEIGHTED: Message("This sample, no weights"),
    Training.NOT_ENLARGED: Message("This sample, not enlarged"),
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
THRESHOLD_STEPS = 100
_ALWAYS_TRAINED = (Training.ALL, Training.RANDOM, Training.SAMPLE)


@dataclass(frozen=True, eq=False)
class Scores:
    """One classifier with one choice of training rows. Every array has the folds along its first axis."""

    metrics: Mapping[str, Floats]
    precisions: Floats
    """At each of `RECALLS`."""
    calibration: Floats
    """Per bin of predicted probability: the rows, their summed probability, and those of the minority."""
    corrected_calibration: Floats
    predictions: Integers | None = None
    """The other rows, then the minority's, in each step of predicted probability. Not in format 1."""

    def mean(self, metric: str) -> float:
        return float(self.metrics[metric].mean())

    def summary(self, metric: str, spread: bool = True) -> str:
        """With the standard deviation over folds, once there are two."""
        if metric not in self.metrics:
            return "–"
        values, mean = self.metrics[metric], f"{self.mean(metric):.3f}"
        return f"{mean} ± {values.std(ddof=1):.3f}" if spread and len(values) > 1 else mean

    def calibration_curve(self, corrected: bool) -> tuple[Floats, Floats]:
        """Mean predicted probability and observed share, in the bins that hold enough rows to tell."""
        rows, predicted, observed = (self.corrected_calibration if corrected else self.calibration).sum(0)
        enough = rows >= 5
        return predicted[enough] / rows[enough], observed[enough] / rows[enough]

    def confusion(self, step: int) -> Integers:
        """Truth down and prediction across, the minority first. It is predicted above step / 100."""
        assert self.predictions is not None
        counts = self.predictions.sum(axis=0)[::-1]
        return np.column_stack([counts[:, step:].sum(axis=1), counts[:, :step].sum(axis=1)])

    def followed_by(self, later: Scores) -> Scores:
        assert self.predictions is not None and later.predictions is not None
        return Scores(
            {name: np.concatenate([values, later.metrics[name]]) for name, values in self.metrics.items()},
            np.concatenate([self.precisions, later.precisions]),
            np.concatenate([self.calibration, later.calibration]),
            np.concatenate([self.corrected_calibration, later.corrected_calibration]),
            np.concatenate([self.predictions, later.predictions]),
        )


type ScoresByModel = Mapping[tuple[Classifier, Training], Scores]


@dataclass(frozen=True, eq=False)
class Check(Preview):
    """Also reported as `Progress.partial` after each fold."""

    minority: str
    minority_share: float
    kept_shares: Mapping[str, float]
    """Per class, largest first, with any made rows."""
    folds: int
    scores: ScoresByModel
    corrections: Mapping[Classifier, Correction]
    negligible: float
    """The largest difference in average precision that does not matter."""
    test_scores: ScoresByModel = field(default_factory=dict)
    """On the test set, as one fold."""
    notes: tuple[Note, ...] = ()

    @property
    def folds_done(self) -> int:
        return len(next(iter(self.scores.values())).precisions)

    @property
    def trainings(self) -> list[Training]:
        return [each for each in Training if (Classifier.LOGISTIC, each) in self.scores]

    @property
    def beta(self) -> float:
        """The kept share of the majority, relative to the minority's where that was reduced too."""
        return next(iter(self.kept_shares.values())) / self.kept_shares[self.minority]

    @property
    def stronger_classifier(self) -> Classifier:
        return max(Classifier, key=lambda each: self.scores[each, Training.ALL].mean("average_precision"))

    def scored(self, on_test: bool) -> ScoresByModel:
        return self.test_scores if on_test else self.scores

    def verdict(self, classifier: Classifier) -> Message:
        precision = {
            each: self.scores[classifier, each].metrics["average_precision"] for each in self.trainings
        }
        sample = precision[Training.SAMPLE]

        def beside(training: Training, rival: Message) -> Message:
            return compared(sample, precision[training], rival, self.negligible)

        whole, rival = Training.ALL, Message("all rows")
        if precision.get(Training.CLASS_WEIGHTS, precision[whole]).mean() > precision[whole].mean():
            whole, rival = Training.CLASS_WEIGHTS, Message("all rows with class weights")
        verdict = Message(
            "{classifier} trained on this sample has an average precision of {value:.3f} for “{minority}”: "
            "{against_all}, and {against_random}.",
            classifier=CLASSIFIER_TITLES[classifier],
            value=sample.mean(),
            minority=self.minority,
            against_all=beside(whole, rival),
            against_random=beside(Training.RANDOM, Message("a random sample")),
        )
        if Training.NOT_ENLARGED in precision:
            enlarging = beside(Training.NOT_ENLARGED, Message("the real rows alone"))
            verdict = Message("{verdict} Enlarged, it is {enlarging}.", verdict=verdict, enlarging=enlarging)
        if self.test_scores:
            verdict = Message(
                "{verdict} On the test set it has {value:.3f}, beside {whole:.3f} for {rival}.",
                verdict=verdict,
                value=self.test_scores[classifier, Training.SAMPLE].mean("average_precision"),
                whole=self.test_scores[classifier, whole].mean("average_precision"),
                rival=rival,
            )
        return verdict

    def correction(self, classifier: Classifier | None = None) -> Message:
        """Without a classifier, it covers both."""

        def described(each: Classifier) -> Message:
            text = self.corrections[each].described(list(self.kept_shares))
            return Message("{classifier}: {text}", classifier=CLASSIFIER_TITLES[each], text=text)

        if len(set(self.corrections.values())) == 1:
            return self.corrections[Classifier.LOGISTIC].described(list(self.kept_shares))
        if classifier:
            return described(classifier)
        first, second = map(described, Classifier)
        return Message("{first} {second}", first=first, second=second)


def check_to_record(check: Check) -> dict[str, Any]:
    def entries(every: ScoresByModel) -> list[dict[str, Any]]:
        return [
            {
                "classifier": classifier,
                "training": training,
                **{metric: scores.mean(metric) for metric in scores.metrics},
                "by_fold": dict(scores.metrics),
                "precisions": scores.precisions.round(5),
                "calibration": scores.calibration,
                "corrected_calibration": scores.corrected_calibration,
                "predictions": scores.predictions,
            }
            for (classifier, training), scores in every.items()
        ]

    setup = {
        "minority": check.minority,
        "minority_share": check.minority_share,
        "kept_shares": dict(check.kept_shares),
        "beta": check.beta,
        "corrections": {name: asdict(each) for name, each in check.corrections.items()},
        "negligible": check.negligible,
        "folds": check.folds,
        "notes": [str(note) for note in check.notes],
    }
    return {"check": entries(check.scores), "check_test": entries(check.test_scores), "check_setup": setup}


def check_from_record(record: Mapping[str, Any]) -> Check:
    """Raises `ValueError`, `LookupError` or `TypeError` when the record is damaged."""
    setup = record["check_setup"]
    folds = int(setup["folds"])
    shares = {name: float(share) for name, share in setup["kept_shares"].items()}
    scores = _scores_from(record["check"], folds)
    test_scores = _scores_from(record["check_test"], 1) if record.get("check_test") else {}
    if folds < 2 or setup["minority"] not in shares or min(shares.values()) <= 0:
        raise ValueError
    corrections = dict.fromkeys(Classifier, Correction.of_shares(shares.values()))
    for name, saved in dict(setup.get("corrections", {})).items():
        factors = tuple(map(float, saved["factors"]))
        if len(factors) != len(shares) or min(factors) <= 0:
            raise ValueError
        corrections[Classifier(name)] = Correction(factors, float(saved["power"]), bool(saved["weighted"]))
    if test_scores and test_scores.keys() != scores.keys():
        raise ValueError
    return Check(
        setup["minority"],
        float(setup["minority_share"]),
        shares,
        folds,
        scores,
        corrections,
        float(setup.get("negligible", DEFAULTS.enough)),
        test_scores,
        tuple(Note(Message("{text}", text=str(text))) for text in setup.get("notes", ())),
    )


def _scores_from(saved: list[Any], folds: int) -> ScoresByModel:
    entries = {(entry["classifier"], entry["training"]): entry for entry in saved}
    trainings = {*_ALWAYS_TRAINED, *(Training(training) for _, training in entries)}

    def array(values: Any, *shape: int) -> Floats:
        return np.array(values, float).reshape(folds, *shape)

    def scores(entry: Mapping[str, Any]) -> Scores:
        predictions = entry.get("predictions")
        return Scores(
            {metric: array(entry["by_fold"][metric]) for metric in metrics_of(entry["training"])},
            array(entry["precisions"], len(RECALLS)),
            array(entry["calibration"], 3, CALIBRATION_BINS),
            array(entry["corrected_calibration"], 3, CALIBRATION_BINS),
            None if predictions is None else array(predictions, 2, THRESHOLD_STEPS).astype(int),
        )

    return {
        (classifier, each): scores(entries[classifier, each])
        for classifier in Classifier
        for each in Training
        if each in trainings
    }


def metrics_of(training: Training) -> list[str]:
    """The informative sample's correction holds only with its weights."""
    return [name for name in METRIC_TITLES if (training, name) != (Training.UNWEIGHTED, "brier_corrected")]

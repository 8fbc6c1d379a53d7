"""What `gaussieve check` prints."""

from core.analysis.scores import (
    CLASSIFIER_TITLES,
    METRIC_TITLES,
    THRESHOLD_STEPS,
    TRAINING_TITLES,
    Check,
    Classifier,
    ScoresByModel,
)

_OUTCOMES = ("Found", "Missed", "False alarms", "Rightly passed over")


def describe_check(check: Check) -> list[str]:
    lines = [
        "",
        f"{check.folds}-fold cross-validation for the minority class “{check.minority}”, mean ± deviation",
        *(f"Note: {note}" for note in check.notes),
    ]
    for classifier, name in CLASSIFIER_TITLES.items():
        lines += ["", str(name), *_table(check, check.scores, classifier)]
        if check.test_scores:
            half = THRESHOLD_STEPS // 2
            counts = [check.test_scores[classifier, each].confusion(half).ravel() for each in check.trainings]
            lines += ["", f"{name}, on the test set", *_table(check, check.test_scores, classifier)]
            lines += [
                _aligned(f"{outcome}, at 0.5", [f"{each[index]:,}" for each in counts])
                for index, outcome in enumerate(_OUTCOMES)
            ]
        lines += ["", str(check.verdict(classifier))]
    return [*lines, "", str(check.correction())]


def _table(check: Check, scores: ScoresByModel, classifier: Classifier) -> list[str]:
    titles = [str(TRAINING_TITLES[each]).partition(", ") for each in check.trainings]
    return [
        _aligned("", [first + comma.strip() for first, comma, _ in titles]),
        _aligned("", [second for _, _, second in titles]),
        *(
            _aligned(title, [scores[classifier, each].summary(metric) for each in check.trainings])
            for metric, title in METRIC_TITLES.items()
        ),
    ]


def _aligned(title: object, cells: list[str]) -> str:
    return (f"{title!s:28}" + "".join(f"{cell:>15}" for cell in cells)).rstrip()

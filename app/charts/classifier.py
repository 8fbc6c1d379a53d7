"""The classifier check's scores and curves."""

from PySide6.QtCore import Qt

from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import cluster_colour, colours
from core.analysis.scores import (
    CLASSIFIER_TITLES,
    METRIC_TITLES,
    RECALLS,
    TRAINING_TITLES,
    Check,
    Classifier,
    Scores,
    Training,
)

_UNIT = (-0.02, 1.02)
_COLOUR_INDEX = {
    Training.ALL: 0,
    Training.SAMPLE: 1,
    Training.RANDOM: 2,
    Training.CLASS_WEIGHTS: 4,
    Training.UNWEIGHTED: 5,
    Training.NOT_ENLARGED: 6,
}


def score_table(
    check: Check, classifier: Classifier, on_test: bool = False
) -> tuple[list[str], list[list[str]]]:
    headings = [
        tr("Trained on"),
        *("\n".join(translated(title).rsplit(" ", 1)) for title in METRIC_TITLES.values()),
    ]
    scores = check.scored(on_test)
    return headings, [
        score_row(translated(TRAINING_TITLES[each]), scores[classifier, each]) for each in check.trainings
    ]


def score_row(title: str, scores: Scores) -> list[str]:
    """Only the leading score has its spread, so that the table fits a small screen."""
    leading, *others = METRIC_TITLES
    return [title, scores.summary(leading), *(scores.summary(metric, spread=False) for metric in others)]


def confusion_table(minority: str, scores: Scores, step: int) -> tuple[list[str], list[list[str]]]:
    titles = tr("Is “{name}”", name=minority[:20]), tr("Is not")
    rows = [
        [title, *(f"{count:,}" for count in counts)]
        for title, counts in zip(titles, scores.confusion(step), strict=True)
    ]
    return ["", tr("Flagged"), tr("Not flagged")], rows


def draw_precision_recall(
    chart: Chart, check: Check, classifier: Classifier, on_test: bool = False, earlier: Scores | None = None
) -> None:
    chart.clear()
    chart.set_title(tr("Precision and recall"), translated(CLASSIFIER_TITLES[classifier]))
    chart.set_labels(tr("Recall"), tr("Precision"))
    keys = [
        draw_curve(
            chart,
            RECALLS,
            check.scored(on_test)[classifier, each].precisions.mean(axis=0),
            translated(TRAINING_TITLES[each]),
            training_colour(each),
        )
        for each in check.trainings
    ]
    if earlier:
        colour = training_colour(Training.SAMPLE)
        keys.append(
            draw_curve(chart, RECALLS, earlier.precisions.mean(axis=0), tr("Earlier"), colour, dashed=True)
        )
    guess = draw_curve(
        chart, [0, 1], [check.minority_share] * 2, tr("Guessing"), colours().muted, dashed=True
    )
    chart.set_legend([*keys, guess])
    chart.set_home(_UNIT, _UNIT)


def draw_calibration(chart: Chart, check: Check, classifier: Classifier, on_test: bool = False) -> None:
    chart.clear()
    chart.set_title(tr("Calibration"), tr("on the diagonal is right"))
    chart.set_labels(tr("Predicted probability"), tr("Observed share"))
    draw_curve(chart, [0, 1], [0, 1], "", colours().disabled, dashed=True)
    every, sample = (check.scored(on_test)[classifier, each] for each in (Training.ALL, Training.SAMPLE))
    curves = (
        (every.calibration_curve(False), tr("All rows"), training_colour(Training.ALL)),
        (sample.calibration_curve(False), tr("This sample"), training_colour(Training.SAMPLE)),
        (sample.calibration_curve(True), tr("This sample, corrected"), cluster_colour(3)),
    )
    chart.set_legend(
        [draw_curve(chart, *points, title, colour, dots=True) for points, title, colour in curves]
    )
    chart.set_home(_UNIT, _UNIT)


def training_colour(training: Training) -> str:
    return cluster_colour(_COLOUR_INDEX[training])


def draw_curve(
    chart: Chart, x: object, y: object, title: str, colour: str, dashed: bool = False, dots: bool = False
) -> Key:
    pen = {
        "color": colour,
        "width": 1 if dashed else 2,
        "style": Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine,
    }
    chart.plot(
        x=x, y=y, pen=pen, symbol="o" if dots else None, symbolSize=6, symbolPen=colour, symbolBrush=colour
    )
    return Key(title, colour, "dashed" if dashed else "line")

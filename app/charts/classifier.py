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
    Training,
)

_UNIT = (-0.02, 1.02)
_COLOUR_INDEX = {Training.ALL: 0, Training.RANDOM: 2, Training.SAMPLE: 1}


def score_table(check: Check, classifier: Classifier) -> tuple[list[str], list[list[str]]]:
    headings = [
        tr("Trained on"),
        *(translated(title).replace(", ", ",\n") for title in METRIC_TITLES.values()),
    ]
    rows = [
        [translated(title), *(check.scores[classifier, training].summary(metric) for metric in METRIC_TITLES)]
        for training, title in TRAINING_TITLES.items()
    ]
    return headings, rows


def draw_precision_recall(chart: Chart, check: Check, classifier: Classifier) -> None:
    chart.clear()
    chart.set_title(tr("Precision and recall"), translated(CLASSIFIER_TITLES[classifier]))
    chart.set_labels(tr("Recall"), tr("Precision"))
    keys = [
        _curve(chart, RECALLS, check.scores[classifier, each].precisions.mean(axis=0), title, _colour(each))
        for each, title in ((each, translated(title)) for each, title in TRAINING_TITLES.items())
    ]
    guess = _curve(chart, [0, 1], [check.minority_share] * 2, tr("Guessing"), colours().muted, dashed=True)
    chart.set_legend([*keys, guess])
    chart.set_home(_UNIT, _UNIT)


def draw_calibration(chart: Chart, check: Check, classifier: Classifier) -> None:
    chart.clear()
    chart.set_title(tr("Calibration"), tr("on the diagonal is right"))
    chart.set_labels(tr("Predicted probability"), tr("Observed share"))
    _curve(chart, [0, 1], [0, 1], "", colours().disabled, dashed=True)
    every, sample = check.scores[classifier, Training.ALL], check.scores[classifier, Training.SAMPLE]
    curves = (
        (every.calibration_curve(False), tr("All rows"), _colour(Training.ALL)),
        (sample.calibration_curve(False), tr("This sample"), _colour(Training.SAMPLE)),
        (sample.calibration_curve(True), tr("This sample, corrected"), cluster_colour(3)),
    )
    chart.set_legend([_curve(chart, *points, title, colour, dots=True) for points, title, colour in curves])
    chart.set_home(_UNIT, _UNIT)


def _colour(training: Training) -> str:
    return cluster_colour(_COLOUR_INDEX[training])


def _curve(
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

"""A confusion matrix, at a threshold that the user moves."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QVBoxLayout, QWidget

from app.charts.classifier import confusion_table
from app.widgets.basics import TextTable, described, label
from app.widgets.editors import compact_combo
from app.widgets.language import tr, translated
from core.analysis.scores import THRESHOLD_STEPS, TRAINING_TITLES, Scores, Training

_WIDTH = 270


class Confusion(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._minority = ""
        self._scores: dict[Training, Scores] = {}
        self._title, self._caption, self.summary = label(bold=True), label(), label(muted=True)
        self.training = described(compact_combo(), tr("Trained on"), tr("The model whose counts are shown."))
        self.threshold = described(
            QSlider(Qt.Orientation.Horizontal),
            tr("Threshold"),
            tr("A row is flagged when its predicted probability, uncorrected, is above this."),
        )
        self.threshold.setRange(1, THRESHOLD_STEPS - 1)
        self.threshold.setValue(THRESHOLD_STEPS // 2)
        self.matrix = TextTable(tr("Confusion matrix"), tr("Rows by their true class and their prediction."))
        self.training.activated.connect(self._count)
        self.threshold.valueChanged.connect(self._count)
        self.setFixedWidth(_WIDTH)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 0, 0)
        for widget in (self._title, self.training, self._caption, self.threshold, self.matrix, self.summary):
            layout.addWidget(widget)
        layout.addStretch()

    def show_scores(self, minority: str, scores: dict[Training, Scores], on_test: bool) -> None:
        if list(scores) != list(self._scores):
            self.training.clear()
            self.training.addItems([translated(TRAINING_TITLES[each]) for each in scores])
            self.training.setCurrentIndex(list(scores).index(Training.SAMPLE))
        self._minority, self._scores = minority, scores
        self._title.setText(tr("Rows of the test set") if on_test else tr("Rows of all test folds"))
        self._count()

    def _count(self) -> None:
        scores, step = list(self._scores.values())[self.training.currentIndex()], self.threshold.value()
        self.setVisible(scores.predictions is not None)
        if scores.predictions is None:
            return
        self._caption.setText(
            tr("Flag a row above a probability of {value:.2f}", value=step / THRESHOLD_STEPS)
        )
        self.matrix.fill(*confusion_table(self._minority, scores, step))
        self.matrix.fit_height()
        (found, missed), (false_alarms, _) = scores.confusion(step)
        self.summary.setText(
            tr(
                "It finds {recall:.0%} of them, and {precision:.0%} of its flags are right.",
                recall=found / (found + missed),
                precision=found / (found + false_alarms),
            )
            if found + false_alarms
            else tr("It flags no row.")
        )

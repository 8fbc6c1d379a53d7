"""What sampling does to a classifier."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from app.charts.classifier import draw_calibration, draw_precision_recall, score_table
from app.tabs.tab import Tab
from app.widgets.basics import TextTable, button, described, label, row
from app.widgets.editors import Editors
from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from core.analysis.scores import CLASSIFIER_TITLES, Check, Classifier
from core.settings.declarations import DEFAULTS


class ClassifierTab(Tab):
    def build(self) -> None:
        self._check: Check | None = None
        self._folds = DEFAULTS.folds
        self._chosen_by_user = False
        self.run_button = button(
            tr("Run the check"),
            tr("Cross-validate two classifiers, sampling inside each training fold."),
            self._run,
        )
        self.run_button.setProperty("primary", True)
        self._editors = Editors(self._set_folds, self.session.fail)
        self.classifier = described(
            QComboBox(), tr("Classifier"), tr("The classifier whose results are shown.")
        )
        self.classifier.addItems([translated(title) for title in CLASSIFIER_TITLES.values()])
        self.classifier.activated.connect(self._choose)
        self._scope = label(muted=True, wrap=False)
        self.explanation = label(muted=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self.verdict, self.correction = label(bold=True), label()
        self.scores = TextTable(
            tr("Scores"),
            tr("For the minority class, on untouched test rows: mean ± standard deviation over folds."),
        )
        self.charts = [
            described(Chart(), tr("Precision and recall"), tr("Higher is better.")),
            described(
                Chart(),
                tr("Calibration"),
                tr("Whether predicted probabilities come true as often as they say."),
            ),
        ]
        self.charts[0].restyled.connect(self._draw)
        self._results = QWidget()
        results = QVBoxLayout(self._results)
        results.setContentsMargins(0, 0, 0, 0)
        results.addWidget(self.verdict)
        results.addWidget(self.scores)
        results.addLayout(row(*self.charts), 1)
        results.addWidget(self.correction)

        layout = QVBoxLayout(self)
        folds = self._editors.make("folds")
        layout.addLayout(
            row(self.run_button, label(tr("Folds"), wrap=False), folds, self.classifier, None, self._scope)
        )
        layout.addWidget(self.explanation, 1)
        layout.addWidget(self._results, 1)

    def refresh(self) -> None:
        session, check = self.session, self.session.check
        has_classes = bool(session.prepared and len(session.prepared.class_rows) > 1)
        self.run_button.setEnabled(has_classes and session.result is not None and not session.checking.busy)
        self.explanation.setText(
            tr(
                "Does a classifier trained on this sample do as well as one trained on all rows?\n\n"
                "The check trains logistic regression and gradient boosting on all rows, on a random sample "
                "and on this sample.\nEach fold is sampled afresh and tested on untouched rows, so the "
                "scores "
                "are not flattered."
            )
            if has_classes
            else tr("The classifier check needs a class column with at least two classes.")
        )
        self.explanation.setVisible(check is None)
        for widget in (self._results, self.classifier, self._scope):
            widget.setVisible(check is not None)
        self.mark_outdated(session.finished_check is None)
        if check is not self._check:
            self._check = check
            if check and not self._chosen_by_user:
                self.classifier.setCurrentIndex(list(Classifier).index(check.stronger_classifier))
            self._draw()

    def _set_folds(self, changes: dict[str, Any]) -> None:
        self._folds = changes["folds"]

    def _run(self) -> None:
        self.setFocus()  # Or it would leap into the next field when the button is disabled.
        self.session.run_check(self._folds)

    def _choose(self) -> None:
        self._chosen_by_user = True
        self._draw()

    def _draw(self) -> None:
        if not (check := self._check):
            return
        classifier = list(Classifier)[self.classifier.currentIndex()]
        self._scope.setText(
            tr(
                "Minority class “{name}”, {done} of {folds} folds",
                name=check.minority[:40],
                done=check.folds_done,
                folds=check.folds,
            )
        )
        finished = self.session.finished_check is check
        self.verdict.setText(
            translated(check.verdict(classifier))
            if finished
            else tr("These scores are provisional until every fold has run.")
        )
        self.correction.setText(translated(check.correction()))
        self.scores.fill(*score_table(check, classifier))
        self.scores.fit_height()
        draw_precision_recall(self.charts[0], check, classifier)
        draw_calibration(self.charts[1], check, classifier)

"""What sampling does to a classifier."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from app.charts.classifier import draw_calibration, draw_precision_recall, score_row, score_table
from app.session.state import Session
from app.tabs.confusion import Confusion
from app.tabs.tab import Tab
from app.widgets.basics import TextTable, button, described, label, row
from app.widgets.captions import setting_caption
from app.widgets.editors import Editors
from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from core.analysis.scores import CLASSIFIER_TITLES, Check, Classifier, Training
from core.settings.declarations import DECLARATIONS, DEFAULTS, Settings, Stage

_MOST_EARLIER = 3
_STAGES = Stage.PREPARE, Stage.FIT, Stage.SAMPLE


@dataclass(frozen=True)
class _Run:
    settings: Settings
    check: Check

    def caption(self, current: Settings) -> str:
        """Names the settings that have changed since, as they were."""
        changed = [
            f"{translated(DECLARATIONS[name].title)} “{setting_caption(name, value)}”"
            for name, value in self.settings.of(*_STAGES).items()
            if value != getattr(current, name)
        ]
        return tr("Earlier: {settings}", settings=", ".join(changed)) if changed else tr("Earlier")


class ClassifierTab(Tab):
    def __init__(self, session: Session) -> None:
        self._runs: list[_Run] = []
        """The finished checks of this table, latest first."""
        session.table_changed.connect(self._runs.clear)
        super().__init__(session)
        session.changed.connect(self._remember)

    def build(self) -> None:
        self._drawn: object = None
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
        self.scored_on = described(QComboBox(), tr("Scored on"), tr("The rows that the scores come from."))
        self.scored_on.addItems([tr("In cross-validation"), tr("On the test set")])
        self.scored_on.activated.connect(self._draw)
        self._scope = label(muted=True, wrap=False)
        self.explanation = label(muted=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._results = self._build_results()

        layout = QVBoxLayout(self)
        folds = label(tr("Folds"), wrap=False), self._editors.make("folds")
        layout.addLayout(row(self.run_button, *folds, self.classifier, self.scored_on, None, self._scope))
        layout.addWidget(self.explanation, 1)
        layout.addWidget(self._results, 1)

    def _build_results(self) -> QWidget:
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
        self.confusion = Confusion()
        results = QWidget()
        layout = QVBoxLayout(results)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.verdict)
        layout.addWidget(self.scores)
        layout.addLayout(row(*self.charts, self.confusion), 1)
        layout.addWidget(self.correction)
        return results

    def refresh(self) -> None:
        self._remember()
        session, check = self.session, self._shown_check()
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
        self.scored_on.setVisible(bool(check and check.test_scores))
        self.mark_outdated(session.finished_check is None)
        if (shown := (check, session.check, session.settings)) != self._drawn:
            self._drawn = shown
            if check and not self._chosen_by_user and all(run.check is check for run in self._runs):
                self.classifier.setCurrentIndex(list(Classifier).index(check.stronger_classifier))
            self._draw()

    def _remember(self) -> None:
        check, settings = self.session.finished_check, self.session.settings
        if check and not (self._runs and self._runs[0].check is check):
            others = [run for run in self._runs if run.settings.of(*_STAGES) != settings.of(*_STAGES)]
            self._runs[:] = [_Run(settings, check), *others[:_MOST_EARLIER]]

    def _comparable_runs(self) -> list[_Run]:
        settings = self.session.settings
        return [run for run in self._runs if run.settings.label == settings.label]

    def _shown_check(self) -> Check | None:
        """Until the current settings have been checked, the last results stay."""
        return self.session.check or next((run.check for run in self._comparable_runs()), None)

    def _set_folds(self, changes: dict[str, Any]) -> None:
        self._folds = changes["folds"]

    def _run(self) -> None:
        self.setFocus()  # Or it would leap into the next field when the button is disabled.
        self.session.run_check(self._folds)

    def _choose(self) -> None:
        self._chosen_by_user = True
        self._draw()

    def _draw(self) -> None:
        if not (check := self._shown_check()):
            return
        classifier = list(Classifier)[self.classifier.currentIndex()]
        on_test = bool(check.test_scores) and self.scored_on.currentIndex() == 1
        self._scope.setText(
            tr(
                "Minority class “{name}”, {done} of {folds} folds",
                name=check.minority[:40],
                done=check.folds_done,
                folds=check.folds,
            )
        )
        self.verdict.setText(self._verdict(check, classifier))
        remarks = [check.correction(classifier), *(note.message for note in check.notes)]
        self.correction.setText(" ".join(map(translated, remarks)))

        earlier = [
            (run.caption(self.session.settings), run.check.scored(on_test)[classifier, Training.SAMPLE])
            for run in self._comparable_runs()
            if run.check is not check and run.check.minority == check.minority and run.check.scored(on_test)
        ]
        headings, rows = score_table(check, classifier, on_test)
        if check is not self.session.check:
            title = self._comparable_runs()[0].caption(self.session.settings)
            rows[check.trainings.index(Training.SAMPLE)][0] = title
        self.scores.fill(headings, [*rows, *(score_row(*each) for each in earlier)])
        self.scores.fit_height(most_rows=7)
        draw_precision_recall(self.charts[0], check, classifier, on_test, earlier[0][1] if earlier else None)
        draw_calibration(self.charts[1], check, classifier, on_test)
        counted = check.test_scores or check.scores
        scores = {each: counted[classifier, each] for each in check.trainings}
        self.confusion.show_scores(check.minority, scores, bool(check.test_scores))

    def _verdict(self, check: Check, classifier: Classifier) -> str:
        if check is self.session.finished_check:
            return translated(check.verdict(classifier))
        if check is self.session.check:
            return tr("These scores are provisional until every fold has run.")
        return tr(
            "These results are from an earlier run. Run the check again to compare them with this sample."
        )

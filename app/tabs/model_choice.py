"""The search for K, the chosen mixture's components, and its convergence."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QVBoxLayout

from app.charts.model import component_table, criteria_table, draw_convergence, draw_criterion, fit_summary
from app.charts.profiles import share_note
from app.tabs.tab import Tab
from app.widgets.basics import TextTable, button, described, label, row
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.theme import cluster_colour
from core.analysis.values import FittedGroup, Group, GroupBeingFitted
from core.mixture.model import Candidate, MixtureModel
from core.settings.declarations import Settings, Stage

CLICK_RADIUS = 16
LISTED_COLUMNS = 200


@dataclass(frozen=True)
class _Chart:
    """A search that stays on show while the user tries out its points."""

    group: Group
    settings: Settings
    candidates: tuple[Candidate, ...]

    def has_point(self, group: Group, settings: Settings) -> bool:
        searched = replace(settings, components=self.settings.components, covariance=self.settings.covariance)
        points = {((each.components,) * 2, each.family) for each in self.candidates}
        return (
            group is self.group
            and searched.of(Stage.FIT) == self.settings.of(Stage.FIT)
            and (settings.components, settings.covariance) in points
        )


class ModelChoiceTab(Tab):
    def build(self) -> None:
        self._search: _Chart | None = None
        self._fitted: FittedGroup | None = None
        self.criterion = described(Chart(), tr("Model choice"), tr("Click a point to use that model."))
        self.convergence = described(
            Chart(), tr("Convergence"), tr("How the fit improved at each iteration.")
        )
        self.charts = [self.criterion, self.convergence]
        self.criterion.scene().sigMouseClicked.connect(self._click)
        self.criterion.restyled.connect(self._redraw)
        self.summary = label()
        self.components = TextTable(
            tr("Clusters"), tr("Each cluster's weight, and its mean ± standard deviation.")
        )
        self.criteria = TextTable(tr("Criteria"), tr("BIC, AIC and ICL for each K. Lower is better."))
        self._all_families = button(
            tr("Compare all covariances"),
            tr("Search the four covariance families, and use the best."),
            lambda: self._widen(covariance=None),
        )
        self._best = button(tr("Use the best"), tr("Go back to the winner of the search."), self._widen)

        charts = row(self.criterion, self.convergence)
        charts.setStretch(0, 3)
        charts.setStretch(1, 2)
        layout = QVBoxLayout(self)
        layout.addLayout(
            row(
                label(tr("Click a point to use that model."), muted=True, wrap=False),
                None,
                self._best,
                self._all_families,
            )
        )
        layout.addLayout(charts, 5)
        layout.addWidget(self.summary)
        tables = row(self.criteria, self.components)
        layout.addLayout(tables, 4)
        layout.addWidget(label(share_note(), muted=True))
        self.session.previewed.connect(self._preview)
        self.session.table_changed.connect(self._forget_search)

    def refresh(self) -> None:
        session, group = self.session, self.session.shown_group
        self.mark_outdated(session.result is None, self.convergence, self.summary, self.components)
        fitted = group.fitted if group else None
        if session.result and fitted and fitted is not self._fitted:
            self._note_search(fitted.group, session.settings, fitted.search.candidates)
        if fitted is not self._fitted and (session.result or not fitted):
            self._fitted = fitted
            self._redraw()
        self._best.setVisible(
            bool(
                self._search
                and self._search.has_point(self._search.group, session.settings)
                and len(self._search.candidates) > 1
            )
        )
        self._all_families.setEnabled(session.settings.covariance is not None)

    def adopt(self, candidate: Candidate) -> None:
        self.session.change({"components": (candidate.components,) * 2, "covariance": candidate.family})

    def _widen(self, **changes: Any) -> None:
        searched = self._search.settings if self._search else self.session.settings
        self.session.change({"components": searched.components, "covariance": searched.covariance, **changes})

    def _note_search(self, group: Group, settings: Settings, candidates: tuple[Candidate, ...]) -> None:
        if not (self._search and self._search.has_point(group, settings)):
            self._search = _Chart(group, settings, candidates)

    def _forget_search(self) -> None:
        self._search = None
        self._redraw()

    def _preview(self, found: object) -> None:
        if self.isVisible() and isinstance(found, GroupBeingFitted):
            before = self._search
            self._fitted = None
            self._note_search(found.group, self.session.settings, found.so_far.candidates)
            if self._search != before:
                self._draw_criterion(None)

    def _draw_criterion(self, in_use: MixtureModel | None) -> None:
        if search := self._search:
            self.criteria.fill(*criteria_table(search.candidates))
            draw_criterion(
                self.criterion,
                search.candidates,
                search.settings.criterion,
                search.settings.components,
                in_use,
            )

    def _redraw(self) -> None:
        analysis = self.session.analysis
        if not (self._fitted and analysis):
            for chart in self.charts:
                chart.clear()
            self.summary.clear()
            self.components.fill([], [])
            self.criteria.fill([], [])
            return
        fit = self._fitted.search.best
        self._draw_criterion(fit.mixture)
        draw_convergence(self.convergence, fit)
        self.summary.setText(fit_summary(fit))
        self.components.fill(*component_table(fit.mixture, analysis.prepared.features.names, LISTED_COLUMNS))
        self.components.show_colours(map(cluster_colour, range(fit.mixture.components)))

    def _click(self, event: Any) -> None:
        def distance(candidate: Candidate) -> float:
            place = self.criterion.box.mapViewToScene(QPointF(candidate.components, candidate.score))
            return float((place - event.scenePos()).manhattanLength())

        near = [
            each
            for each in (self._search.candidates if self._search else ())
            if distance(each) <= CLICK_RADIUS
        ]
        if near and event.button() == Qt.MouseButton.LeftButton:
            self.adopt(min(near, key=distance))

"""What each cluster is, and what the user calls it."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QScrollBar,
    QTableWidgetItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from app.charts.profiles import (
    covariance_table,
    draw_heat_map,
    heat_table,
    moments_table,
    profile_table,
    share_note,
)
from app.session.state import Session
from app.tabs.tab import Tab
from app.widgets.basics import TextTable, button, copy_lines, described, label, row
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.theme import cluster_colour, colours
from app.widgets.worker import Worker
from core.analysis.clusters.names import cluster_names, cluster_title, renamed
from core.analysis.clusters.profiles import Profiles, profile_clusters
from core.analysis.values import Analysis, FittedGroup, SampledGroup

NAME_COLUMN = 1
LISTED_COLUMNS = 500
MATRIX_COLUMNS = 100


class HeatMap(Chart):
    """Shows as many traits as fit, and scrolls through the rest."""

    _shown: tuple[Profiles, tuple[str, ...]] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.bar = described(QScrollBar(), tr("More columns"), tr("Scroll through the columns."))
        self.bar.valueChanged.connect(self._draw)
        self.restyled.connect(self._draw)

    def show_profiles(self, shown: tuple[Profiles, tuple[str, ...]] | None) -> None:
        self._shown = shown
        self._draw()

    def copy_table(self) -> None:
        if self._shown:
            headings, rows = heat_table(*self._shown, self._shown[0].ranking.tolist())
            copy_lines([headings, *rows])

    def build_menu(self) -> QMenu:
        menu = super().build_menu()
        menu.addAction(tr("Copy table"), self.copy_table)
        return menu

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self._shown:
            self._draw()

    def wheelEvent(self, event: Any) -> None:
        self.bar.wheelEvent(event)

    def keyPressEvent(self, event: Any) -> None:
        super().keyPressEvent(event)
        self.bar.keyPressEvent(event)

    def _draw(self) -> None:
        if not self._shown:
            self.clear()
            return
        line = self.fontMetrics().height() + 5
        count = max(1, self.height() // line - 4)
        self.bar.setPageStep(count)
        self.bar.setMaximum(max(0, len(self._shown[0].traits) - count))
        self.bar.setVisible(self.bar.maximum() > 0)
        draw_heat_map(self, *self._shown, self.bar.value(), count)


class ProfilesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.worker = Worker("profiles", self)

    def build(self) -> None:
        self._shown: tuple[Analysis, SampledGroup] | None = None
        self._fitted: FittedGroup | None = None
        self._profiles: Profiles | None = None
        self.table = TextTable(tr("Clusters"), tr("Double-click a name to change it."), text_columns=3)
        self.table.widest = 640
        self.table.itemChanged.connect(self._rename)
        self.table.itemSelectionChanged.connect(self._show_cluster)
        self.rename = button(tr("Name…"), tr("Give the selected cluster a name."), self._edit_name)
        self.heat_map = described(
            HeatMap(),
            tr("Heat map"),
            tr("Each cluster's mean, coloured by how far it is from the mean of all."),
        )
        self.heat_map.restyled.connect(self._show_profiles)
        self.charts = [self.heat_map]
        self.moments = TextTable(
            tr("Means and variances"), tr("The cluster in the original's mixture, and in the sample's.")
        )
        self.covariance = TextTable(tr("Covariance matrix"), tr("The cluster in the original's mixture."))
        self._captions = [label(bold=True), label(bold=True)]

        scrolling = QWidget()
        sides = QHBoxLayout(scrolling)
        sides.setContentsMargins(0, 0, 0, 0)
        sides.setSpacing(0)
        sides.addWidget(self.heat_map, 1)
        sides.addWidget(self.heat_map.bar)
        self.views = QTabWidget()
        self.views.tabBar().setAccessibleName(tr("Details"))
        self.views.addTab(scrolling, tr("Heat map"))
        for caption, table in zip(self._captions, (self.moments, self.covariance), strict=True):
            page = QVBoxLayout(holder := QWidget())
            page.setContentsMargins(0, 6, 0, 0)
            page.addWidget(caption)
            page.addWidget(table)
            self.views.addTab(holder, table.accessibleName())
        self.views.currentChanged.connect(self._show_cluster)
        note = label(share_note(), muted=True)
        layout = QVBoxLayout(self)
        layout.addWidget(self.table)
        layout.addLayout(row(note, self.rename, stretch=note))
        layout.addWidget(self.views, 1)

    def refresh(self) -> None:
        analysis, group = self.session.analysis, self.session.shown_group
        self.mark_outdated(self.session.result is None, self.table, self.views)
        shown = (analysis, group) if analysis and group else None
        if shown == self._shown:
            return
        self._shown, fitted = shown, group.fitted if group else None
        if fitted is not self._fitted:
            self._fitted, self._profiles = fitted, None
            self.worker.cancel()
            if analysis and fitted:
                self.worker.run(partial(profile_clusters, analysis.prepared, fitted), self._on_profiles)
        self._show_profiles()

    def _on_profiles(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._show_profiles()

    def _show_profiles(self) -> None:
        self.rename.setEnabled(self._profiles is not None)
        if not (self._shown and self._profiles):
            self.table.fill([], [])
            self.heat_map.show_profiles(None)
        else:
            analysis, group = self._shown
            names, selected = cluster_names(analysis, group.name), self._cluster
            # The usual highlight would hide a blue cluster's swatch.
            self.table.setStyleSheet(
                f"QTableView {{ selection-background-color: {colours().note_tint}; "
                f"selection-color: {colours().text} }}"
            )
            self.table.blockSignals(True)
            self.table.fill(*profile_table(self._profiles, names))
            self.table.show_colours(map(cluster_colour, range(len(names))))
            for index in range(len(names)):
                cell = self.table.cell(index, NAME_COLUMN)
                cell.setFlags(cell.flags() | Qt.ItemFlag.ItemIsEditable)
            self.table.setCurrentCell(min(selected, len(names) - 1), NAME_COLUMN)
            self.table.blockSignals(False)
            self.table.fit_height(9)
            self.heat_map.show_profiles((self._profiles, names))
        self._show_cluster()

    @property
    def _cluster(self) -> int:
        return max(0, self.table.currentRow())

    def _show_cluster(self) -> None:
        for caption, table in zip(self._captions, (self.moments, self.covariance), strict=True):
            caption.clear()
            table.fill([], [])
        if not (self._shown and self._profiles and self.views.currentIndex()):
            return
        (analysis, group), cluster = self._shown, self._cluster
        mixture, columns = group.fitted.search.best.mixture, analysis.prepared.features.names
        if self.views.currentWidget() is self.covariance.parent():
            listed = columns[:MATRIX_COLUMNS]
            self.covariance.fill(*covariance_table(mixture, cluster, listed))
        else:
            listed = columns[:LISTED_COLUMNS]
            if group.comparison and group.comparison.refitted:
                self.moments.fill(*moments_table(mixture, group.comparison.refitted, cluster, listed))
        title = tr(
            "Cluster {title}", title=cluster_title(cluster, cluster_names(analysis, group.name)[cluster][:40])
        )
        if len(listed) < len(columns):
            title = tr(
                "{title}: the first {count} columns. The saved analysis holds them all.",
                title=title,
                count=len(listed),
            )
        self._captions[self.views.currentIndex() - 1].setText(title)

    def _edit_name(self) -> None:
        self.table.editItem(self.table.cell(self._cluster, NAME_COLUMN))

    def _rename(self, cell: QTableWidgetItem) -> None:
        if self._shown and cell.column() == NAME_COLUMN:
            analysis, group = self._shown
            classes = [each.name for each in analysis.groups]
            names = renamed(self.session.settings, classes, group.name, cell.row(), cell.text())
            self.session.change({"cluster_names": names})

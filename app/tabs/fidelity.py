"""Did my data keep its shape?"""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from app.tabs.tab import Tab
from app.widgets.basics import TextTable, described, label, row
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.theme import colours
from core.analysis.values import SampledGroup


class FidelityTab(Tab):
    def build(self) -> None:
        self._group: SampledGroup | None = None
        self.columns = TextTable(
            tr("Columns before and after"),
            tr(
                "Distance is the largest gap between the two distributions (KS), or the share of rows in "
                "a different category. “At random” is its average over random samples of this size. "
                "A variance often hangs on a few extreme rows: to keep those, use “Always keep”."
            ),
            text_columns=2,
        )
        self.columns.itemSelectionChanged.connect(self._draw)
        self.histograms = described(Chart(), tr("Histograms"), tr("The selected column, before and after."))
        self.histograms.restyled.connect(self._draw)
        self.histograms.restyled.connect(self._tint_warnings)
        self.histograms.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.charts = [self.histograms]
        self.explanation, self.correlation = label(muted=True), label(muted=True)
        self.strata = TextTable(
            tr("Strata"), tr("A row's posterior is how surely it belongs to its cluster, from 0 to 1.")
        )

        by_cluster = QVBoxLayout()
        by_cluster.addWidget(label(tr("Rows in each cluster, before → after"), bold=True))
        by_cluster.addWidget(self.strata)
        lower = QHBoxLayout()
        lower.addWidget(self.histograms, 5)
        lower.addLayout(by_cluster, 6)
        layout = QVBoxLayout(self)
        heading = label(tr("Columns, worst first"), bold=True, wrap=False)
        layout.addLayout(row(heading, self.explanation, stretch=self.explanation))
        layout.addWidget(self.columns, 6)
        layout.addWidget(self.correlation)
        layout.addLayout(lower, 5)

    def refresh(self) -> None:
        group = self.session.shown_group
        self.mark_outdated(
            self.session.result is None, self.columns, self.histograms, self.correlation, self.strata
        )
        if group is self._group:
            return
        selected = self.columns.selectedItems()
        selected_name = selected[0].text() if selected else None
        self._group = group
        self.columns.clearSelection()
        if not (group and group.comparison):
            self.columns.fill([], [])
            self.strata.fill([], [])
            self.correlation.clear()
            self.explanation.clear()
            self.histograms.clear()
            return
        # Not at the top: it loads Numba, which a finished analysis has done on the worker.
        from app.charts.fidelity import column_table, correlation_sentence, explanation, strata_table

        fidelity = group.comparison.fidelity
        self.columns.fill(*column_table(fidelity.columns))
        self.strata.fill(*strata_table(group))
        self.correlation.setText(correlation_sentence(fidelity))
        self.explanation.setText(explanation(fidelity))
        self._tint_warnings()
        names = [column.name for column in fidelity.columns]
        self.columns.selectRow(names.index(selected_name) if selected_name in names else 0)

    def _tint_warnings(self) -> None:
        if self._group and self._group.comparison:
            for index, column in enumerate(self._group.comparison.fidelity.columns):
                if column.warning:
                    self.columns.cell(index, 1).setBackground(QColor(colours().warning_tint))

    def _draw(self) -> None:
        selected = self.columns.selectedItems()
        if selected and self._group and self._group.comparison:
            from app.charts.fidelity import draw_histograms

            draw_histograms(self.histograms, self._group.comparison.fidelity.columns[selected[0].row()])

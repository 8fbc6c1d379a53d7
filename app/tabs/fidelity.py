"""Did my data keep its shape?"""

from PySide6.QtWidgets import QVBoxLayout

from app.tabs.tab import Tab
from app.widgets.basics import TextTable, described, label, row
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from core.analysis.values import SampledGroup


class FidelityTab(Tab):
    def build(self) -> None:
        self._group: SampledGroup | None = None
        self.columns = TextTable(
            tr("Columns before and after"),
            tr(
                "Distance is the largest gap between the two distributions (KS), or the share of rows in "
                "a different category. 0 is identical. Select a column to see its histograms."
            ),
        )
        self.columns.itemSelectionChanged.connect(self._draw)
        self.histograms = described(Chart(), tr("Histograms"), tr("The selected column, before and after."))
        self.histograms.restyled.connect(self._draw)
        self.charts = [self.histograms]
        self.correlation = label()
        self.strata = TextTable(tr("Strata"), tr("Rows per component and band, before and after."))

        upper = row(self.columns, self.histograms)
        upper.setStretch(0, 6)
        upper.setStretch(1, 5)
        layout = QVBoxLayout(self)
        layout.addWidget(label(tr("Columns, worst first"), bold=True))
        layout.addLayout(upper, 5)
        layout.addWidget(self.correlation)
        layout.addWidget(label(tr("Rows per component and band, before → after"), bold=True))
        layout.addWidget(self.strata, 3)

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
            self.histograms.clear()
            return
        # Not at the top: it loads Numba, which a finished analysis has done on the worker.
        from app.charts.fidelity import column_table, correlation_sentence, strata_table

        fidelity = group.comparison.fidelity
        self.columns.fill(*column_table(fidelity.columns))
        self.strata.fill(*strata_table(group))
        self.correlation.setText(correlation_sentence(fidelity))
        names = [column.name for column in fidelity.columns]
        self.columns.selectRow(names.index(selected_name) if selected_name in names else 0)

    def _draw(self) -> None:
        selected = self.columns.selectedItems()
        if selected and self._group and self._group.comparison:
            from app.charts.fidelity import draw_histograms

            draw_histograms(self.histograms, self._group.comparison.fidelity.columns[selected[0].row()])

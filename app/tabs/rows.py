"""Every row, with what became of it."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QTableView, QVBoxLayout

from app.plots.selection_bar import SelectionBar
from app.session.state import Session
from app.tabs.tab import Tab
from app.widgets.basics import described, fit_columns, label, row, style_table
from app.widgets.language import tr
from app.widgets.rows_model import RowsModel
from app.widgets.worker import Worker
from core.analysis.row_order import RowQuery, Subset, ordered_rows
from core.analysis.values import Analysis
from core.support.progress import Checkpoint

if TYPE_CHECKING:
    from core.analysis.listing import Listing
    from core.support.arrays import Integers

COPIED_ROWS = 1000


class RowsTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.worker = Worker("rows", self)
        self._analysis: Analysis | None = None
        self._listing: Listing | None = None
        self._selected: Integers = np.empty(0, int)
        self._selection_is_new = False

    def build(self) -> None:
        self.subset = described(QComboBox(), tr("Show"), tr("Which rows to list."))
        titles = {
            "ALL": tr("All rows"),
            "KEPT": tr("Kept rows"),
            "REMOVED": tr("Removed rows"),
            "TEST": tr("Test set"),
            "EXCLUDED": tr("Excluded rows"),
            "SELECTED": tr("Selected in the plot"),
        }
        self.subset.addItems([titles[subset.name] for subset in Subset])
        self.component = described(QComboBox(), tr("Cluster"), tr("List the rows of one cluster."))
        self.component.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.lowest = self._posterior_box(0, tr("Lowest posterior"))
        self.highest = self._posterior_box(1, tr("Highest posterior"))
        self.count = label(muted=True, wrap=False)
        self.model = RowsModel()
        self.view = described(QTableView(), tr("Rows"), tr("Click a heading to sort by it."))
        style_table(self.view)
        self.view.setShowGrid(True)
        self.view.setModel(self.model)
        header = self.view.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        # A press on a heading would otherwise select a column of a million cells.
        header.sectionPressed.disconnect()
        for signal in (self.subset.activated, self.component.activated, header.sortIndicatorChanged):
            signal.connect(self._query)
        self.selection_bar = bar = SelectionBar()
        bar.keep_asked.connect(lambda: self._hand_over(self.session.always_keep))
        bar.exclude_asked.connect(lambda: self._hand_over(self.session.exclude))
        bar.clear_asked.connect(self.view.clearSelection)
        self.view.selectionModel().selectionChanged.connect(self._count_selected)
        self.model.modelReset.connect(self._count_selected)

        layout = QVBoxLayout(self)
        posterior = (label(tr("Posterior"), wrap=False), self.lowest, label("–"), self.highest)
        layout.addLayout(row(self.subset, self.component, *posterior, None, self.count))
        layout.addWidget(self.view)
        layout.addWidget(bar)

    def select(self, rows: Integers) -> None:
        self._selected, self._selection_is_new = rows, True

    def refresh(self) -> None:
        analysis = self.session.analysis
        self.mark_outdated(self.session.result is None, self.view)
        if analysis is self._analysis and not self._selection_is_new:
            return
        if self._selection_is_new:
            self.subset.setCurrentIndex(
                list(Subset).index(Subset.SELECTED if len(self._selected) else Subset.ALL)
            )
        self._analysis, self._selection_is_new = analysis, False
        if analysis is None:
            self._clear()
            return
        most = max(group.fitted.search.best.mixture.components for group in analysis.groups)
        chosen = self.component.currentIndex()
        self.component.clear()
        self.component.addItems(
            [tr("All clusters"), *(tr("Cluster {number}", number=k + 1) for k in range(most))]
        )
        self.component.setCurrentIndex(chosen if 0 <= chosen <= most else 0)
        self._query()

    def copy(self) -> None:
        ranges = self._selected_ranges()
        if sum(stop - start for start, stop in ranges) > COPIED_ROWS:
            self.count.setText(
                tr("Up to {count:,} rows can be copied. Export them instead.", count=COPIED_ROWS)
            )
        elif ranges:
            from core.tables.formulas import as_text

            lines = [
                self.model.headings,
                *(self.model.line(each) for span in ranges for each in range(*span)),
            ]
            text = io.StringIO()
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(as_text, lines))
            QGuiApplication.clipboard().setText(text.getvalue())

    def _selected_ranges(self) -> list[tuple[int, int]]:
        ranges = self.view.selectionModel().selection().toList()
        return sorted((each.top(), each.bottom() + 1) for each in ranges)

    def _count_selected(self, *_: Any) -> None:
        self.selection_bar.show_count(sum(stop - start for start, stop in self._selected_ranges()))

    def _hand_over(self, act: Callable[[Integers], object]) -> None:
        assert self._analysis
        parts = [self.model.rows[start:stop] for start, stop in self._selected_ranges()]
        real = self._analysis.prepared.table.row_count

        def rising(checkpoint: Checkpoint) -> Integers:
            rows = np.sort(np.concatenate(parts))
            return rows[rows < real]

        self.view.clearSelection()
        self.worker.run(rising, act)

    def _clear(self) -> None:
        self.worker.cancel()
        self._listing = None
        self.model.show(None, np.empty(0, int))
        self.count.clear()
        self.subset.setCurrentIndex(0)
        self.component.clear()
        self.lowest.setValue(0)
        self.highest.setValue(1)
        self.view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)

    def _posterior_box(self, value: float, name: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(maximum=1, singleStep=0.05, value=value)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._query)
        return described(box, name, tr("List the rows whose posterior lies in this range."))

    def _query(self, *_: Any) -> None:
        if (analysis := self._analysis) is None:
            return
        header, chosen = self.view.horizontalHeader(), self._selected
        known = self._listing if self._listing and self._listing.analysis is analysis else None
        query = RowQuery(
            list(Subset)[self.subset.currentIndex()],
            chosen,
            self.component.currentIndex(),
            (self.lowest.value(), self.highest.value()),
            max(0, header.sortIndicatorSection()),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

        def job(checkpoint: Checkpoint) -> tuple[Listing, Integers]:
            from core.analysis.listing import listed

            listing = known or listed(analysis)
            selected = chosen[chosen < listing.table.row_count]
            return listing, ordered_rows(listing.table, listing.outcomes, replace(query, selected=selected))

        def show(found: tuple[Listing, Integers]) -> None:
            self._listing, rows = found
            table = self._listing.table
            is_new_table = not self.model.headings
            self.model.highlight(chosen)
            self.model.show(table, rows, self._listing.outcomes, analysis.prepared.table.row_count)
            if is_new_table:
                fit_columns(
                    self.view,
                    self.model.headings,
                    [self.model.line(each) for each in range(min(len(rows), 20))],
                )
            self.count.setText(
                tr("{shown:,} of {count:,} {count:row|rows}", shown=len(rows), count=table.row_count)
            )

        self.worker.run(job, show)

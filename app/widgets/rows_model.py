"""A table's rows for a view, fetched a page at a time so that a million scroll as lightly as a hundred."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from app.widgets.basics import LEFT, RIGHT
from app.widgets.language import tr
from app.widgets.theme import cluster_colour, colours

if TYPE_CHECKING:
    from core.analysis.outcomes import Outcomes
    from core.support.arrays import Integers
    from core.tables.table import Table

PAGE = 64
SHOWN_CHARACTERS = 300
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
# Qt asks for seven roles per cell per frame, and plain integers compare fastest.
_DISPLAY, _ALIGNMENT, _BACKGROUND, _FOREGROUND, _DECORATION = (
    role.value
    for role in (
        Qt.ItemDataRole.DisplayRole,
        Qt.ItemDataRole.TextAlignmentRole,
        Qt.ItemDataRole.BackgroundRole,
        Qt.ItemDataRole.ForegroundRole,
        Qt.ItemDataRole.DecorationRole,
    )
)
_COMPONENT_COLUMN = 2


class RowsModel(QAbstractTableModel):
    """Without outcomes it shows the cells alone, as the import preview does."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Integers = np.empty(0, int)
        self.headings: list[str] = []
        self._outcomes: Outcomes | None = None
        self._highlighted = np.empty(0, int)

    def show(
        self, table: Table | None, rows: Integers, outcomes: Outcomes | None = None, first_made: int = 0
    ) -> None:
        self.beginResetModel()
        self.rows, self._outcomes = rows, outcomes
        added = (
            [tr("Row"), tr("Kept"), tr("Cluster"), tr("Posterior"), tr("Band"), tr("Weight")]
            if outcomes
            else []
        )
        self.headings = [*added, *table.names] if table else []
        self._alignments = [LEFT, LEFT, LEFT, RIGHT, RIGHT, RIGHT][: len(added)] + [
            LEFT if column.numbers is None else RIGHT for column in (table.columns if table else ())
        ]
        self._page = lru_cache(8)(
            lambda number: _page(table, outcomes, rows[number * PAGE :][:PAGE], first_made)
        )
        self.endResetModel()

    def highlight(self, rising: Integers) -> None:
        self._highlighted = rising

    def line(self, row: int) -> list[str]:
        return self._page(row // PAGE)[row % PAGE]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.headings):
            return None
        return self.headings[section] if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.line(index.row())[index.column()][:SHOWN_CHARACTERS]
        if role == _ALIGNMENT:
            return self._alignments[index.column()]
        if self._outcomes is None or role not in (_BACKGROUND, _FOREGROUND, _DECORATION):
            return None
        row = self.rows[index.row()]
        if role == _BACKGROUND:
            place = self._highlighted.searchsorted(row)
            is_highlighted = place < len(self._highlighted) and self._highlighted[place] == row
            return QColor(colours().warning_tint) if is_highlighted else None
        if role == _FOREGROUND:
            return None if self._outcomes.kept[row] else QColor(colours().muted)
        component = self._outcomes.component[row] if index.column() == _COMPONENT_COLUMN else 0
        return QColor(cluster_colour(int(component) - 1)) if component else None


def _page(table: Any, outcomes: Outcomes | None, rows: Integers, first_made: int) -> list[list[str]]:
    lines = [["" if cell is None else str(cell) for cell in cells] for cells in table.cells(rows).iter_rows()]
    if outcomes is None:
        return lines
    fates = (
        (outcomes.kept, tr("Yes")),
        (outcomes.in_test_set, tr("Test set")),
        (outcomes.excluded, tr("Excluded")),
    )
    no, made = tr("No"), tr("Made")
    for line, row in zip(lines, rows, strict=True):
        kept, modelled = outcomes.kept[row], outcomes.component[row] > 0
        line[:0] = [
            f"{row + 1:,}",
            made if row >= first_made else next((word for flags, word in fates if flags[row]), no),
            str(outcomes.component[row]) if modelled else "",
            f"{outcomes.posterior[row]:.3f}" if modelled else "",
            str(outcomes.band[row]) if modelled else "",
            f"{outcomes.weight[row]:.2f}" if kept and row < first_made else "",
        ]
    return lines

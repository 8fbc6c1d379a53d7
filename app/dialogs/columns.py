"""Each column's kind, role and missing count."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QTableWidgetItem, QWidget

from app.dialogs.dialog import Dialog
from app.widgets.basics import TextTable, button, described, label, row
from app.widgets.captions import caption
from app.widgets.language import tr
from core.analysis.values import Prepared
from core.settings.choices import Kind
from core.settings.declarations import NO_LABEL, Settings

NAME, KIND, ROLE, MISSING = range(4)
MODELLED, CLASS, CARRIED = range(3)
_KINDS = list(Kind)
_CHOICE = Qt.ItemDataRole.UserRole


class _ListDelegate(QStyledItemDelegate):
    """Edits a cell with a drop-down list, made on demand so that 5,000 columns open at once."""

    def __init__(self, dialog: ColumnsDialog) -> None:
        super().__init__(dialog)
        self._dialog = dialog

    def createEditor(
        self, parent: QWidget, option: Any, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        line, column = index.row(), index.column()
        combo = QComboBox(parent)
        combo.addItems(self._dialog.options[column])
        combo.setCurrentIndex(index.data(_CHOICE))

        def choose(choice: int) -> None:
            self._dialog.choose(line, column, choice)
            self.closeEditor.emit(combo)

        combo.activated.connect(choose)
        return combo

    def setEditorData(self, editor: QWidget, index: Any) -> None:
        pass

    def setModelData(self, editor: QWidget, model: Any, index: Any) -> None:
        pass


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, prepared: Prepared, settings: Settings) -> None:
        super().__init__(parent, tr("Columns"), tr("Apply"))
        self._prepared, self._settings = prepared, settings
        self._lines = range(len(prepared.table.columns))
        self.options = {
            KIND: [caption(kind) for kind in Kind],
            ROLE: [tr("Modelled"), tr("Class"), tr("Only exported")],
        }
        self.table = TextTable(
            tr("Columns"), tr("Click a kind or a role to change it."), text_columns=MISSING
        )
        self.table.setItemDelegate(_ListDelegate(self))
        self.table.setSelectionBehavior(TextTable.SelectionBehavior.SelectItems)
        self.table.fill(
            [tr("Column"), tr("Kind"), tr("Role"), tr("Missing")],
            [(column.name, "—" * 8, "—" * 10, f"{column.missing:,}") for column in prepared.table.columns],
        )
        used = set(prepared.features.columns)
        self._class_columns = prepared.classes.columns if prepared.classes else ()
        for line, column in enumerate(prepared.table.columns):
            self._set(line, KIND, _KINDS.index(column.kind))
            self._set(
                line,
                ROLE,
                CLASS if column.name in self._class_columns else MODELLED if column.name in used else CARRIED,
            )
        self.table.itemClicked.connect(self._drop_down)
        for keys in ("Return", "Enter", "Space"):
            shortcut = QShortcut(QKeySequence(keys), self.table)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(lambda: self._drop_down(self.table.currentItem()))

        search = described(
            QLineEdit(placeholderText=tr("Find a column")),
            tr("Find a column"),
            tr("List only the columns whose name holds this text."),
        )
        search.textChanged.connect(self._filter)
        everything = button(
            tr("Model all"), tr("Model every listed column."), lambda: self._set_roles(MODELLED)
        )
        nothing = button(
            tr("Model none"), tr("Model none of the listed columns."), lambda: self._set_roles(CARRIED)
        )
        self.body.addLayout(row(search, everything, nothing, stretch=search))
        self.body.addWidget(self.table)
        self.body.addWidget(
            label(
                tr("The sample keeps the shape of the modelled columns. Every column is exported."),
                muted=True,
            )
        )
        self.resize(620, 520)

    def choose(self, line: int, column: int, choice: int) -> None:
        if column == ROLE and (choice == CLASS) != (self._choice(line, ROLE) == CLASS):
            # There is one class column, and the indicators of a one-hot class give up the role together.
            for other in self._with_role(CLASS):
                self._set(other, ROLE, MODELLED)
        self._set(line, column, choice)
        self.accept_button.setEnabled(bool(self._with_role(MODELLED)))

    def changes(self) -> dict[str, Any]:
        """Only what the user changed, so that the rest stays automatic."""
        columns, changes = self._prepared.table.columns, {}
        kinds = {column.name: _KINDS[self._choice(line, KIND)] for line, column in enumerate(columns)}
        if new_kinds := {each.name: kinds[each.name] for each in columns if kinds[each.name] != each.kind}:
            changes["kinds"] = tuple((dict(self._settings.kinds) | new_kinds).items())
        class_columns = tuple(columns[line].name for line in self._with_role(CLASS))
        roles: dict[str, Any] = {}
        if class_columns != self._class_columns:
            roles["label"] = class_columns[0] if class_columns else NO_LABEL
        modelled = tuple(columns[line].name for line in self._with_role(MODELLED))
        if set(modelled) != set(self._prepared.features.columns):
            roles["columns"] = modelled
        return changes | roles

    def _choice(self, line: int, column: int) -> int:
        return int(self.table.cell(line, column).data(_CHOICE))

    def _with_role(self, role: int) -> list[int]:
        return [line for line in self._lines if self._choice(line, ROLE) == role]

    def _set(self, line: int, column: int, choice: int) -> None:
        cell = self.table.cell(line, column)
        cell.setData(_CHOICE, choice)
        cell.setText(f"{self.options[column][choice]} ▾")
        cell.setFlags(cell.flags() | Qt.ItemFlag.ItemIsEditable)
        muted = column == ROLE and choice == CARRIED
        cell.setForeground(self.palette().placeholderText() if muted else self.palette().link())

    def _set_roles(self, role: int) -> None:
        for line in self._lines:
            if not self.table.isRowHidden(line) and self._choice(line, ROLE) != CLASS:
                self._set(line, ROLE, role)
        self.accept_button.setEnabled(bool(self._with_role(MODELLED)))

    def _filter(self, text: str) -> None:
        for line, name in enumerate(self._prepared.table.names):
            self.table.setRowHidden(line, text.casefold() not in name.casefold())

    def _drop_down(self, item: QTableWidgetItem | None) -> None:
        if item and item.column() in self.options:
            self.table.editItem(item)
            if isinstance(editor := self.table.cellWidget(item.row(), item.column()), QComboBox):
                editor.showPopup()

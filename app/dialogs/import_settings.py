"""How to read a file, with a live preview of its first rows."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from app.dialogs.dialog import Dialog
from app.widgets.basics import described, fit_columns, label, style_table
from app.widgets.captions import caption
from app.widgets.editors import Editors, compact_combo
from app.widgets.language import tr, translated
from app.widgets.rows_model import RowsModel
from app.widgets.worker import Worker
from core.settings.choices import Kind
from core.settings.declarations import DECLARATIONS, Settings
from core.support.errors import ImportChoiceError, InputError
from core.support.progress import Checkpoint

if TYPE_CHECKING:
    from core.tables.reading import ImportChoices
    from core.tables.several import Files
    from core.tables.table import Table


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, origin: Files | str, settings: Settings, problem: InputError | None
    ) -> None:
        first = origin if isinstance(origin, Path | str) else origin[0]
        title = (
            tr("Import “{name}”", name=first.name) if isinstance(first, Path) else tr("Import pasted cells")
        )
        super().__init__(parent, title, tr("Open"))
        self.settings = settings
        self._origin = origin
        self.worker = Worker("preview", self)
        self.editors = Editors(self.change, self._show_error)
        self._form = QFormLayout()
        self.status = label()
        self.model = RowsModel()
        self._view = described(
            QTableView(), tr("Preview"), tr("The first rows, as these settings read them.")
        )
        style_table(self._view)
        self._view.setShowGrid(True)
        self._view.setModel(self.model)

        if problem:
            self.body.addWidget(label(translated(problem.message), bold=True))
        preview = QVBoxLayout()
        preview.addWidget(self._view, 1)
        preview.addWidget(self.status)
        sides = QHBoxLayout()
        sides.addLayout(self._form, 3)
        sides.addLayout(preview, 7)
        self.body.addLayout(sides, 1)
        self.resize(980, 520)
        self._allow(False)
        self.worker.run(self._read_choices, self._add_controls, self._show_error)

    def change(self, changes: dict[str, Any]) -> None:
        self.settings = replace(self.settings, **changes)
        self._preview()

    def done(self, result: int) -> None:
        self.worker.close()
        super().done(result)

    def _read_choices(self, checkpoint: Checkpoint) -> ImportChoices:
        from core.tables.reading import import_choices

        return import_choices(_first_of(self._origin))

    def _add_controls(self, choices: ImportChoices) -> None:
        self._form.addRow(tr("Format"), label(translated(choices.format)))
        for name in choices.settings:
            if name in ("sheet", "variables"):
                widget = (
                    self._sheet_list(choices.sheets)
                    if name == "sheet"
                    else self._variable_list(choices.variables)
                )
                title = translated(DECLARATIONS[name].title)
                self._form.addRow(title, described(widget, title, translated(DECLARATIONS[name].help)))
            else:
                self.editors.add_rows(self._form, [name])
        self.editors.add_rows(self._form, ["missing"])
        self.editors.hint("missing", tr("Such as -999"))
        self.editors.show(self.settings)
        for widget in list(self.editors.widgets.values())[:1]:
            widget.setFocus()
        self._preview()

    def _sheet_list(self, sheets: tuple[str, ...]) -> QWidget:
        options = [None, *sheets]
        combo = self.editors.widgets["sheet"] = compact_combo()
        combo.addItems([tr("Automatic"), *sheets])
        combo.setCurrentIndex(options.index(self.settings.sheet) if self.settings.sheet in options else 0)
        combo.activated.connect(lambda index: self.change({"sheet": options[index]}))
        return combo

    def _variable_list(self, variables: tuple[str, ...]) -> QWidget:
        widget = QListWidget()
        items = [QListWidgetItem(name, widget) for name in variables]
        for item in items:
            ticked = item.text() in (self.settings.variables or ())
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

        def choose() -> None:
            ticked = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
            self.change({"variables": ticked or None})

        widget.itemChanged.connect(choose)
        return widget

    def _preview(self) -> None:
        whole, settings = self._origin, self.settings

        def job(checkpoint: Checkpoint) -> tuple[Table, InputError | None]:
            from core.tables.reading import preview_table

            origin = _first_of(whole)
            try:
                return preview_table(origin, settings, checkpoint), None
            except ImportChoiceError as problem:
                # Where only the decimal mark is in doubt, the rows can still be shown to decide by.
                return preview_table(
                    origin, replace(settings, decimal=settings.decimal or "."), checkpoint
                ), problem

        self.worker.run(job, self._show_table, self._show_error)

    def _show_table(self, found: tuple[Table, InputError | None]) -> None:
        table, problem = found
        self.model.show(table, np.arange(table.row_count))
        fit_columns(
            self._view, table.names, [self.model.line(each) for each in range(min(table.row_count, 20))]
        )
        numbers = sum(column.numbers is not None for column in table.columns)
        summary = tr(
            "Columns: {count:,}, of which {numbers:,} hold numbers or dates.",
            count=len(table.columns),
            numbers=numbers,
        )
        gaps = tr(
            "Missing cells in these rows: {count:,}.", count=sum(each.missing for each in table.columns)
        )
        remarks = [
            summary,
            gaps,
            _example_reading(table),
            *(translated(note.message) for note in table.notes[:3]),
        ]
        self.status.setText(
            "⚠ " + translated(problem.message) if problem else " ".join(filter(None, remarks))
        )
        for name, value in table.detected.items() if problem is None else ():
            if name in self.editors.widgets and getattr(self.settings, name) is None and value is not None:
                shown = caption(value) if name in ("separator", "decimal", "header") else str(value)
                self.editors.hint(name, tr("Automatic: {value}", value=shown))
        self._allow(problem is None)

    def _show_error(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            raise error
        self.model.show(None, np.empty(0, int))
        self.status.setText("⚠ " + translated(error.message))
        self._allow(False)

    def _allow(self, allowed: bool) -> None:
        self.accept_button.setEnabled(allowed)
        self.accept_button.setDefault(True)


def _first_of(origin: Files | str) -> Path | str:
    """Of several files, the first shows how they are all read."""
    from core.tables.several import files_of

    return origin if isinstance(origin, str) else files_of(origin)[0][0]


def _example_reading(table: Table) -> str:
    """The cells look the same under either decimal mark, so one is spelt out."""
    cells = table.cells(np.arange(min(table.row_count, 20)))
    for column in table.columns:
        for text, value in zip(
            cells[column.name], column.numbers if column.numbers is not None else (), strict=False
        ):
            if column.kind is Kind.NUMBER and isinstance(text, str) and "," in text and np.isfinite(value):
                return tr("“{text}” is read as {value}.", text=text, value=f"{value:.15g}")
    return ""

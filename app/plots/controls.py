"""The row of controls above the cluster plots."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget

from app.widgets.basics import described
from app.widgets.editors import compact_combo
from app.widgets.language import as_tooltip, tr
from core.pictures.look import ColourBy, Look, View

Control = TypeVar("Control", bound=QWidget)


class PlotControls(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: tuple[str, ...] = ()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 4, 8, 4)
        self.view = self._choice(
            tr("View"),
            tr("Plot the axes that best separate the clusters, the principal components, or any columns."),
            {
                View.SEPARATION: tr("Best separation"),
                View.PRINCIPAL: tr("Principal components"),
                View.COLUMNS: tr("Columns"),
            },
        )
        self.columns = [self._column(name) for name in (tr("X axis"), tr("Y axis"), tr("Z axis"))]
        self.colour_by = self._choice(
            tr("Colour"),
            tr("What the colours of the rows stand for."),
            {
                ColourBy.CLUSTER: tr("Cluster"),
                ColourBy.CLASS: tr("Class"),
                ColourBy.POSTERIOR: tr("Posterior"),
                ColourBy.BAND: tr("Band"),
                ColourBy.KEPT: tr("Kept or removed"),
            },
        )
        self._overlays = self._menu(tr("Show"), tr("Choose what is drawn over the rows."))
        self.contours = self._overlay(
            tr("Contours"),
            tr("Lines of equal density of the mixture, around stated shares of the rows."),
            True,
        )
        self.original_contours = self._overlay(
            tr("The original’s contours"), tr("Draw the left plot’s contours, dashed, over the sample.")
        )
        self.ellipses = self._overlay(
            tr("Ellipses and centres"), tr("Outline each component of the mixture and mark its centre.")
        )
        self.other_classes = self._overlay(tr("Other classes"), tr("Add the rows of the other classes."))
        self.three_d = self._add(QCheckBox(tr("3-D")), tr("3-D"), tr("Show three axes. Drag to rotate them."))
        self.three_d.toggled.connect(self._on_change)
        self._row.addStretch()
        self.select = self._button(
            tr("Select"),
            tr("Drag a box to highlight its rows here and in the Rows tab. Shift-drag always does this."),
        )
        self.select.setCheckable(True)
        self.reset = self._button(tr("Reset view"), tr("Undo zooming, moving and rotating (Home)."))
        self.save_menu = self._menu(tr("Save"), tr("Save or copy both plots with their legend."))
        self.offer((), several_classes=False)

    def look(self) -> Look:
        return Look(
            view=View(self.view.currentData()),
            columns=tuple(max(box.currentIndex(), 0) for box in self.columns),
            three_d=self.three_d.isChecked(),
            colour_by=ColourBy(self.colour_by.currentData()),
            contours=self.contours.isChecked(),
            ellipses=self.ellipses.isChecked(),
            original_contours=self.original_contours.isChecked(),
            other_classes=self.other_classes.isChecked(),
        )

    def offer(self, names: Sequence[str], several_classes: bool) -> None:
        """Fit the choices to a table's modelled columns, keeping those that still exist."""
        if tuple(names) != self._names:
            self._names = tuple(names)
            chosen = [box.currentText() for box in self.columns]
            spare = iter([name for name in names if name not in chosen])
            for box, name in zip(self.columns, chosen, strict=True):
                with QSignalBlocker(box):
                    box.clear()
                    box.addItems(names)
                    box.setCurrentText(name if name in names else next(spare, ""))
                box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, 480))
            if len(names) > 1 and self.columns[0].currentIndex() == self.columns[1].currentIndex():
                with QSignalBlocker(self.columns[1]):
                    self.columns[1].setCurrentIndex(int(self.columns[0].currentIndex() == 0))
        self.setEnabled(bool(names))
        self.view.setEnabled(len(names) > 1)
        self.three_d.setEnabled(len(names) > 2)
        self.other_classes.setEnabled(several_classes)
        self._show_columns()

    def _on_change(self) -> None:
        self._show_columns()
        self.changed.emit()

    def _show_columns(self) -> None:
        axes = min(len(self._names), 3 if self.three_d.isChecked() else 2)
        for axis, box in enumerate(self.columns):
            box.setVisible(self.view.currentData() == View.COLUMNS and axis < axes > 1)

    def _add(self, control: Control, name: str, tip: str) -> Control:
        self._row.addWidget(described(control, name, tip))
        return control

    def _choice(self, name: str, tip: str, options: dict[str, str]) -> QComboBox:
        label, box = QLabel(name), QComboBox()
        for value, caption in options.items():
            box.addItem(caption, str(value))
        box.currentIndexChanged.connect(self._on_change)
        label.setBuddy(box)
        self._row.addWidget(label)
        return self._add(box, name, tip)

    def _column(self, name: str) -> QComboBox:
        box = compact_combo()
        box.setMinimumWidth(56)
        box.setMaxVisibleItems(20)
        box.currentIndexChanged.connect(self._on_change)
        return self._add(box, name, tr("The column on this axis: {axis}", axis=name))

    def _button(self, name: str, tip: str) -> QToolButton:
        button = QToolButton()
        button.setText(name)
        return self._add(button, name, tip)

    def _menu(self, name: str, tip: str) -> QMenu:
        button = self._button(name, tip)
        menu = QMenu(button)
        menu.setToolTipsVisible(True)
        button.setText(f"{name} ▾")
        button.setStyleSheet("QToolButton::menu-indicator { image: none; }")
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return menu

    def _overlay(self, name: str, tip: str, checked: bool = False) -> QAction:
        action = self._overlays.addAction(name)
        action.setToolTip(as_tooltip(tip))
        action.setCheckable(True)
        action.setChecked(checked)
        action.toggled.connect(self._on_change)
        return action

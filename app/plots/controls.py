"""The row of controls above the cluster plots."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget

from app.widgets.basics import described
from app.widgets.editors import compact_combo
from app.widgets.language import as_tooltip, tr
from core.pictures.colouring import can_colour
from core.pictures.look import ColourBy, Look, View
from core.pictures.scene import Scene, date_axes
from core.pictures.subject import Subject

_COLUMN_ROLE = Qt.ItemDataRole.UserRole + 1


class PlotControls(QWidget):
    """The scales, the colours and 3-D show what suits the data, until the user sets them."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: tuple[str, ...] = ()
        self._colour_columns: list[str] = []
        self._set: set[QAction | QWidget] = set()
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
            tr("What the colours of the rows stand for: the analysis, or any column."),
            {
                ColourBy.CLUSTER: tr("Cluster"),
                ColourBy.CLASS: tr("Class"),
                ColourBy.POSTERIOR: tr("Posterior"),
                ColourBy.BAND: tr("Band"),
                ColourBy.KEPT: tr("Kept or removed"),
                ColourBy.WEIGHT: tr("Share kept"),
            },
        )
        self._own_colourings = self.colour_by.count()
        self.colour_by.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.colour_by.setMinimumContentsLength(11)
        self.colour_by.setMaxVisibleItems(20)
        scales = self._menu(
            tr("Log"), tr("Logarithmic axes spread out skewed values, zero and negative ones too.")
        )
        self.logarithmic = [
            self._switch(scales, name, tr("Give this axis a logarithmic scale."))
            for name in (tr("Logarithmic X axis"), tr("Logarithmic Y axis"), tr("Logarithmic Z axis"))
        ]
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
            tr("Ellipses and centres"), tr("Outline each cluster and mark its centre.")
        )
        self.rare_classes = self._overlay(
            tr("Rare classes"), tr("Add the rows of the smallest classes."), True
        )
        self.other_classes = self._overlay(tr("All other classes"), tr("Add the rows of every other class."))
        self.three_d = self._add(QCheckBox(tr("3-D")), tr("3-D"), tr("Show three axes. Drag to rotate them."))
        self.three_d.toggled.connect(partial(self._on_change, self.three_d))
        self._row.addStretch()
        self.select = self._button(
            tr("Select"),
            tr("Drag a box to highlight its rows here and in the Rows tab. Shift-drag always does this."),
        )
        self.select.setCheckable(True)
        self.reset = self._button(tr("Reset view"), tr("Undo zooming, moving and rotating (Home)."))
        self.save_menu = self._menu(tr("Save"), tr("Save or copy both plots with their legend."))
        self.offer(None)

    def look(self) -> Look:
        return Look(
            view=View(self.view.currentData()),
            columns=tuple(max(box.currentIndex(), 0) for box in self.columns),
            logarithmic=tuple(each.isChecked() if each in self._set else None for each in self.logarithmic),
            three_d=self.three_d.isChecked() if self.three_d in self._set else None,
            colour_by=ColourBy(self.colour_by.currentData()) if self.colour_by in self._set else None,
            colour_column=self.colour_by.currentData(_COLUMN_ROLE) or "",
            contours=self.contours.isChecked(),
            ellipses=self.ellipses.isChecked(),
            original_contours=self.original_contours.isChecked(),
            rare_classes=self.rare_classes.isChecked(),
            other_classes=self.other_classes.isChecked(),
        )

    def offer(self, subject: Subject | None) -> None:
        """Fit the choices to a table's columns, keeping those that still exist. `None` starts afresh."""
        names = subject.prepared.features.names if subject else ()
        columns = subject.prepared.table.columns if subject else ()
        self._offer_axes(names)
        self._offer_colours([column.name for column in columns if can_colour(column)])
        if subject is None:
            self._set.clear()
        self.setEnabled(bool(names))
        self.view.setEnabled(len(names) > 1)
        self.three_d.setEnabled(len(names) > 2)
        self.rare_classes.setEnabled(bool(subject and subject.rare_classes))
        self.other_classes.setEnabled(bool(subject and subject.other_classes != subject.rare_classes))
        self._show_columns()

    def reflect(self, scene: Scene) -> None:
        """Show the choices that were left to the data."""
        dates = date_axes(scene.subject, scene.frame.projection.labels)
        with QSignalBlocker(self.three_d), QSignalBlocker(self.colour_by):
            if self.three_d not in self._set:
                self.three_d.setChecked(scene.dimensions == 3)
            if self.colour_by not in self._set:
                self.colour_by.setCurrentIndex(self.colour_by.findData(str(scene.look.colour_by)))
        for axis, action in enumerate(self.logarithmic):
            action.setVisible(axis < scene.dimensions)
            action.setEnabled(axis < scene.dimensions and not dates[axis])
            if action not in self._set:
                with QSignalBlocker(action):
                    action.setChecked(axis < scene.dimensions and bool(scene.frame.scales[axis]))
        self._show_columns()

    def _offer_colours(self, columns: list[str]) -> None:
        if columns == self._colour_columns:
            return
        self._colour_columns, box = columns, self.colour_by
        chosen = box.currentData(_COLUMN_ROLE)
        with QSignalBlocker(box):
            box.model().removeRows(self._own_colourings, box.count() - self._own_colourings)
            box.insertSeparator(box.count())
            for name in columns:
                box.addItem(name, str(ColourBy.COLUMN))
                box.setItemData(box.count() - 1, name, _COLUMN_ROLE)
            if chosen:
                box.setCurrentIndex(max(box.findData(chosen, _COLUMN_ROLE), 0))
        _widen_list(box, [tr("Kept or removed"), *columns])

    def _offer_axes(self, names: Sequence[str]) -> None:
        if tuple(names) != self._names:
            self._names = tuple(names)
            chosen = [box.currentText() for box in self.columns]
            spare = iter([name for name in names if name not in chosen])
            for box, name in zip(self.columns, chosen, strict=True):
                with QSignalBlocker(box):
                    box.clear()
                    box.addItems(names)
                    box.setCurrentText(name if name in names else next(spare, ""))
                _widen_list(box, names)
            if len(names) > 1 and self.columns[0].currentIndex() == self.columns[1].currentIndex():
                with QSignalBlocker(self.columns[1]):
                    self.columns[1].setCurrentIndex(int(self.columns[0].currentIndex() == 0))

    def _on_change(self, control: QAction | QWidget, *_: object) -> None:
        self._set.add(control)
        # A scale belongs to what was on its axis.
        self._set -= {
            scale
            for scale, box in zip(self.logarithmic, self.columns, strict=True)
            if control in (self.view, box)
        }
        self._show_columns()
        self.changed.emit()

    def _show_columns(self) -> None:
        axes = min(len(self._names), 3 if self.three_d.isChecked() else 2)
        for axis, box in enumerate(self.columns):
            box.setVisible(self.view.currentData() == View.COLUMNS and axis < axes > 1)

    def _add[Control: QWidget](self, control: Control, name: str, tip: str) -> Control:
        self._row.addWidget(described(control, name, tip))
        return control

    def _choice(self, name: str, tip: str, options: dict[str, str]) -> QComboBox:
        label, box = QLabel(name), QComboBox()
        for value, caption in options.items():
            box.addItem(caption, str(value))
        box.currentIndexChanged.connect(partial(self._on_change, box))
        label.setBuddy(box)
        self._row.addWidget(label)
        return self._add(box, name, tip)

    def _column(self, name: str) -> QComboBox:
        box = compact_combo()
        box.setMinimumWidth(56)
        box.setMaxVisibleItems(20)
        box.currentIndexChanged.connect(partial(self._on_change, box))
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
        return self._switch(self._overlays, name, tip, checked)

    def _switch(self, menu: QMenu, name: str, tip: str, checked: bool = False) -> QAction:
        action = menu.addAction(name)
        action.setToolTip(as_tooltip(tip))
        action.setCheckable(True)
        action.setChecked(checked)
        action.toggled.connect(partial(self._on_change, action))
        return action


def _widen_list(box: QComboBox, texts: Sequence[str]) -> None:
    longest = max(texts, key=len, default="")
    box.view().setMinimumWidth(min(box.fontMetrics().horizontalAdvance(longest) + 50, 480))

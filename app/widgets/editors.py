"""A control for any setting, built from its declaration."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from app.widgets.basics import described
from app.widgets.captions import caption
from app.widgets.language import tr, translated
from core.settings import notation
from core.settings.declarations import DECLARATIONS, DEFAULTS, Settings, parse_setting
from core.support.errors import InputError

_SUGGESTIONS = {
    "components": ["1-9", "1-15", "1-30", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
    "encoding": ["", "utf-8", "gb18030", "big5", "cp1252", "utf-16", "shift_jis"],
    "holdout": ["0%", "10%", "20%", "25%", "30%"],
}
_UNSET = object()


class _WheelGuard(QObject):
    """Scrolling the panel must not change the settings that pass under the pointer."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


class ShortcutKeeper(QObject):
    """A text field claims Ctrl+E for "end of line", and Undo even with no typing to take back."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        line = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        if line is None or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        is_history = event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)
        return event.key() == Qt.Key.Key_E or (is_history and not line.isModified())

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QComboBox | QSpinBox):
            focused.installEventFilter(self)


def guard_wheel(widget: QWidget) -> None:
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))


def compact_combo() -> QComboBox:
    """A list that a long entry cannot widen."""
    combo = QComboBox()
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(8)
    guard_wheel(combo)
    return combo


class Editors:
    """The controls of one panel or dialog. They report a user's edit, and never their own refreshing."""

    def __init__(
        self, on_change: Callable[[dict[str, Any]], None], on_error: Callable[[InputError], None]
    ) -> None:
        self._on_change, self._on_error = on_change, on_error
        self.widgets: dict[str, QWidget] = {}
        self._setters: dict[str, Callable[[Any], object]] = {}
        self._shown: dict[str, Any] = {}

    def add_rows(self, form: QFormLayout, names: Sequence[str]) -> None:
        for name in names:
            widget = self.make(name)
            form.addRow("" if isinstance(widget, QCheckBox) else widget.accessibleName(), widget)

    def make(self, name: str) -> QWidget:
        declaration, default = DECLARATIONS[name], getattr(DEFAULTS, name)
        syntax, title = declaration.notation, translated(declaration.title)
        automatic = [None] * (default is None or syntax.automatic_allowed)
        widget: QWidget
        if default is False:
            widget = self._check_box(name, title)
        elif isinstance(syntax, notation.Choice):
            widget = self._list(name, [*automatic, *syntax.options])
        elif isinstance(syntax, notation.Mark):
            widget = self._list(name, [*automatic, *syntax.by_name.values()])
        elif isinstance(syntax, notation.YesNo):
            widget = self._list(name, [*automatic, True, False])
        elif isinstance(syntax, notation.Whole) and not automatic:
            widget = self._spin_box(name, syntax)
        else:
            widget = self._text(name)
        self.widgets[name] = described(widget, title, translated(declaration.help))
        return widget

    def show(self, settings: Settings) -> None:
        for name, setter in self._setters.items():
            value = getattr(settings, name)
            # A row count of 1 equals the share 1, and text being typed must not be overwritten.
            if repr(self._shown.get(name, _UNSET)) != repr(value):
                self._shown[name] = value
                setter(value)

    def hint(self, name: str, text: str) -> None:
        """What an empty field stands for."""
        widget = self.widgets[name]
        line = widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit)
        if line:
            line.setPlaceholderText(text)
        elif isinstance(widget, QComboBox):
            widget.setItemText(0, text)

    def _edited(self, name: str, value: Any) -> None:
        if repr(value) != repr(self._shown.get(name, _UNSET)):
            self._shown[name] = value
            self._on_change({name: value})

    def _check_box(self, name: str, title: str) -> QWidget:
        box = QCheckBox(title)
        box.clicked.connect(lambda checked: self._edited(name, checked))
        self._setters[name] = box.setChecked
        return box

    def _list(self, name: str, values: list[Any]) -> QWidget:
        combo = compact_combo()
        combo.addItems([caption(value) for value in values])
        combo.activated.connect(lambda index: self._edited(name, values[index]))
        self._setters[name] = lambda value: combo.setCurrentIndex(values.index(value))
        return combo

    def _spin_box(self, name: str, syntax: notation.Whole) -> QWidget:
        spin = QSpinBox(minimum=syntax.lowest, maximum=syntax.highest)
        spin.setKeyboardTracking(False)
        guard_wheel(spin)
        self._shown[name] = getattr(DEFAULTS, name)
        spin.setValue(self._shown[name])
        spin.valueChanged.connect(lambda value: self._edited(name, value))
        self._setters[name] = spin.setValue
        return spin

    def _text(self, name: str) -> QWidget:
        line = QLineEdit(placeholderText=tr("Automatic"))

        def display(value: Any) -> None:
            line.setText("" if value in (None, ()) else DECLARATIONS[name].notation.typed(value))

        def commit() -> None:
            try:
                value = parse_setting(name, line.text()) if line.text().strip() else getattr(DEFAULTS, name)
            except InputError as error:
                display(self._shown[name])
                self._on_error(error)
                return
            display(value)
            self._edited(name, value)

        line.editingFinished.connect(commit)
        self._setters[name] = display
        if name not in _SUGGESTIONS:
            return line
        combo = compact_combo()
        combo.setLineEdit(line)
        combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        combo.setCompleter(None)  # type: ignore[arg-type]
        combo.addItems(_SUGGESTIONS[name])
        combo.setMaxVisibleItems(len(_SUGGESTIONS[name]))
        combo.activated.connect(commit)
        return combo

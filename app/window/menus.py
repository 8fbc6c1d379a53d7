"""The menu bar and the tool bar: what they hold, and when each command is available."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QTabWidget, QToolBar, QToolButton, QWidget

from app.session.state import Session
from app.widgets.basics import flat_button, literal
from app.widgets.language import LANGUAGES, tr, translated
from app.window.actions import add_action, build_menus
from app.window.preferences import Preferences
from core.analysis.examples import EXAMPLES
from core.analysis.values import Origin

_NEED_A_RESULT = ("export", "export_options", "report", "save")
_NEED_A_TABLE = ("apply", "columns", "reset", "copy")


class Menus:
    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        handlers: Mapping[str, Callable[[], object]],
        open_origin: Callable[[Origin], None],
    ) -> None:
        self._session, self._preferences, self._open = session, preferences, open_origin
        self.bar = QMenuBar()
        self.actions, self.submenus = build_menus(self.bar, handlers)
        for example in EXAMPLES:
            add_action(self.submenus["examples"], translated(example.title), partial(open_origin, example))
        self.submenus["examples"].addSeparator()
        add_action(self.submenus["examples"], tr("Your own…"), handlers["own_example"])
        self.submenus["recent"].aboutToShow.connect(self._list_recent)
        themes = {"system": tr("Follow the system"), "light": tr("Light"), "dark": tr("Dark")}
        self._add_choices("theme", themes, handlers["theme"])
        self._add_choices("language", {"system": tr("Follow the system"), **LANGUAGES}, handlers["language"])
        self.tool_bar = self._tool_bar()

    def list_tabs(self, tabs: QTabWidget) -> None:
        for index in range(tabs.count()):
            action = add_action(
                self.submenus["tabs"], tabs.tabText(index), partial(tabs.setCurrentIndex, index)
            )
            action.setShortcut(f"Ctrl+{index + 1}")

    def refresh(self) -> None:
        session, history = self._session, self._session.history
        has_table = session.prepared is not None and not session.opening
        enabled = {
            **dict.fromkeys(_NEED_A_RESULT, session.result is not None and not session.writing.busy),
            **dict.fromkeys(_NEED_A_TABLE, has_table),
            "save_plot": session.result is not None,
            "undo": has_table and history.undo_title is not None,
            "redo": has_table and history.redo_title is not None,
            "cancel": session.cancellable,
        }
        for name, available in enabled.items():
            self.actions[name].setEnabled(available)
        self.submenus["tabs"].setEnabled(has_table)
        undo, redo = history.undo_title, history.redo_title
        self.actions["undo"].setText(tr("&Undo: {change}", change=undo) if undo else tr("&Undo"))
        self.actions["redo"].setText(tr("&Redo: {change}", change=redo) if redo else tr("&Redo"))

    def _add_choices(self, key: str, captions: Mapping[str, str], on_choice: Callable[[], object]) -> None:
        def choose(value: str) -> None:
            self._preferences.remember(key, value)
            on_choice()

        group, chosen = QActionGroup(self.bar), self._preferences.text(key)
        for value, text in captions.items():
            action = group.addAction(add_action(self.submenus[key], text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == (chosen if chosen in captions else "system"))

    def _list_recent(self) -> None:
        menu, recent = self.submenus["recent"], self._preferences.recent_files
        menu.clear()
        for path in recent:
            add_action(menu, literal(f"{path.name}  –  {path.parent.name}"), partial(self._open, path))
        menu.addSeparator()
        add_action(menu, tr("Clear the List"), self._preferences.clear_recent).setEnabled(bool(recent))

    def _tool_bar(self) -> QToolBar:
        bar = QToolBar(tr("Tools"), movable=False)
        bar.setObjectName("tools")
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        bar.addAction(self.actions["open"])
        bar.addWidget(
            self._menu_button(tr("Examples"), tr("Open a built-in table."), self.submenus["examples"])
        )
        bar.addSeparator()
        bar.addActions([self.actions["undo"], self.actions["redo"]])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addActions([self.actions[name] for name in ("report", "export_options", "export")])
        for action in bar.actions():
            if action.text():
                widget = bar.widgetForAction(action)
                widget.setAccessibleName(action.iconText())
                widget.setProperty("primary", action is self.actions["export"])
        return bar

    @staticmethod
    def _menu_button(text: str, tip: str, menu: QMenu) -> QToolButton:
        widget = flat_button(f"{text} ▾", text, tip)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
        return widget

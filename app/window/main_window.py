"""The main window. Wiring only."""

import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from app.dialogs.help import show_about, show_guide
from app.panels.notices import Banner
from app.panels.status import StatusBar
from app.panels.welcome import Welcome
from app.session.state import Notice, Session
from app.widgets import files
from app.widgets.editors import ShortcutKeeper
from app.widgets.language import use_language
from app.widgets.theme import use_theme
from app.widgets.worker import close_workers
from app.window.exporting import Exporting
from app.window.menus import Menus
from app.window.opening import Opening, local_paths
from app.window.preferences import Preferences
from app.window.workspace import Workspace
from core.support.messages import Message

FIRST_SIZE = QSize(1340, 720)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.session = Session(self)
        self.opening = Opening(self, self.session, preferences)
        self.exporting = Exporting(self, self.session, preferences)
        self._workspace: Workspace | None = None
        self._close_when_written = False
        self._apply_theme()
        self._build()
        self.setAcceptDrops(True)
        ShortcutKeeper(self)
        files.keep_folders_in(preferences)
        # Only there, since a filter on the application slows every event down.
        if sys.platform == "darwin" and (application := QCoreApplication.instance()):
            application.installEventFilter(self)
        if not self.restoreGeometry(preferences.layout("geometry")):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize()))
        self.session.changed.connect(self._refresh)
        if preferences.damaged:
            self.session.tell(
                Notice((Message("Some preferences were damaged, and are back at their defaults."),))
            )

    @property
    def workspace(self) -> Workspace:
        """Built on first use, so that the window appears sooner."""
        if self._workspace is None:
            self._workspace = workspace = Workspace(self.session)
            workspace.restoreState(self.preferences.layout("splitter"))
            workspace.mixture.advanced.setChecked(self.preferences.text("advanced") == "open")
            workspace.data.columns_requested.connect(self.opening.edit_columns)
            workspace.notes.import_requested.connect(self.opening.edit_import)
            self._pages.addWidget(workspace)
            self.menus.list_tabs(workspace.tabs)
            workspace.refresh()
        return self._workspace

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event to the application, not as an argument."""
        if isinstance(event, QFileOpenEvent):
            self.opening.open(Path(event.file()))
            return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opening.open_paths(local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.writing.busy:
            self._close_when_written = True
            self.session.tell(Notice((Message("Gaussieve will close when the file is written."),)))
            event.ignore()
            return
        self.preferences.remember("geometry", self.saveGeometry())
        self.hide()
        self._put_away_workspace()
        close_workers(self)

    def _build(self) -> None:
        use_language(self.preferences.text("language"))
        opening, exporting, session = self.opening, self.exporting, self.session
        handlers = {
            "open": opening.choose_and_open,
            "open_folder": opening.choose_folder,
            "import": opening.edit_import,
            "apply": opening.apply_record,
            "assign": opening.assign_rows,
            "own_example": opening.make_example,
            "paste": opening.paste,
            "columns": opening.edit_columns,
            "save": exporting.save_record,
            "export": exporting.export,
            "export_options": exporting.export_with_options,
            "report": exporting.report,
            "save_plot": lambda: self.workspace.save_plot(),
            "copy": lambda: self.workspace.copy(),
            "undo": session.undo,
            "redo": session.redo,
            "reset": session.reset,
            "cancel": session.cancel,
            "theme": self._apply_theme,
            "language": lambda: QTimer.singleShot(0, self, self._rebuild),
            "help": lambda: show_guide(self),
            "about": lambda: show_about(self),
            "quit": self.close,
        }
        self.menus = Menus(session, self.preferences, handlers, opening.open)
        self.setMenuBar(self.menus.bar)
        self.addToolBar(self.menus.tool_bar)
        self.status = StatusBar(session)
        self.setStatusBar(self.status)

        self.banner = Banner(session)
        self.welcome = Welcome(opening.choose_and_open, opening.open, self.preferences.recent_files)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(centre)
        self.banner.refresh()
        self._refresh()

    def _rebuild(self) -> None:
        """Widgets take their text when they are made, so a new language means new widgets."""
        tab = self.workspace.tabs.currentIndex()
        self._put_away_workspace()
        self.removeToolBar(self.menus.tool_bar)
        self.menus.tool_bar.deleteLater()
        self._workspace = None
        self._build()
        self.workspace.tabs.setCurrentIndex(tab)

    def _put_away_workspace(self) -> None:
        if workspace := self._workspace:
            self.preferences.remember("splitter", workspace.saveState())
            self.preferences.remember(
                "advanced", "open" if workspace.mixture.advanced.isChecked() else "closed"
            )
            close_workers(workspace)

    def _apply_theme(self) -> None:
        use_theme(self.preferences.text("theme", "system"))

    def _refresh(self) -> None:
        session = self.session
        self.menus.refresh()
        self._pages.setCurrentWidget(
            self.workspace if session.prepared or session.first_look else self.welcome
        )
        if session.prepared:
            self.setWindowFilePath(str(session.prepared.table.source.path or ""))
        self.setWindowTitle(
            f"{session.prepared.table.source.name} – Gaussieve" if session.prepared else "Gaussieve"
        )
        if self._close_when_written and not session.writing.busy:
            self._close_when_written = False
            if not (session.notice and session.notice.is_error):
                QTimer.singleShot(0, self, self.close)

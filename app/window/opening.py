"""The ways in: a chosen or dropped file, pasted cells, an example, a saved analysis."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from app.dialogs.assign import AssignDialog
from app.dialogs.columns import ColumnsDialog
from app.dialogs.import_settings import ImportDialog
from app.dialogs.own_example import OwnExampleDialog
from app.session.state import Notice, Session
from app.widgets import files
from app.widgets.language import tr
from app.window.preferences import Preferences
from core.analysis.examples import Example
from core.analysis.values import Origin, origin_of
from core.settings.declarations import DEFAULTS, Settings, Stage
from core.support.errors import ImportChoiceError, InputError, SourceMovedError
from core.support.messages import Message
from core.tables.suffixes import SUFFIXES

RECORD_SUFFIX = ".json"


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opening:
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        self._window, self._session, self._preferences = window, session, preferences
        self._requested: Origin | None = None
        session.opened.connect(self._remember)

    def open(self, origin: Origin, settings: Settings = DEFAULTS) -> None:
        if isinstance(origin, Path) and origin.suffix.lower() == RECORD_SUFFIX:
            self._open_record(origin, None)
        else:
            self._requested = origin
            self._session.open(origin, settings, partial(self._failed, origin, settings))

    def open_paths(self, paths: Sequence[Path]) -> None:
        if origin := origin_of(paths):
            self.open(origin)

    def choose_folder(self) -> None:
        start = str(self._preferences.last_folder)
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Open a folder"), start):
            self.open(Path(folder))

    def choose_and_open(self) -> None:
        if path := self._choose(tr("Open"), tr("Tables and saved analyses"), (*SUFFIXES, RECORD_SUFFIX)):
            self.open(path)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        copied_files = local_paths(clipboard.mimeData())
        text = clipboard.text()
        if not copied_files and "\n" not in text.strip().replace("\r", "\n"):
            message = Message("There is no table on the clipboard. Copy its rows from a spreadsheet first.")
            self._session.tell(Notice((message,), True))
            return
        # One stray key must not cost the open analysis.
        question = tr("Close the open analysis, and open what is on the clipboard?")
        if self._session.prepared is None or files.confirm(self._window, tr("Paste"), question):
            self.open(origin_of(copied_files) or text)

    def apply_record(self) -> None:
        if path := self._choose(tr("Use saved settings"), tr("Saved analyses"), (RECORD_SUFFIX,)):
            self._open_record(path, self._session.origin)

    def assign_rows(self) -> None:
        AssignDialog(self._window, self._session, self._preferences.last_folder).open()

    def make_example(self) -> None:
        dialog = OwnExampleDialog(self._window, self._session.origin)
        dialog.accepted.connect(lambda: self.open(dialog.example))
        dialog.open()

    def edit_import(self) -> None:
        """For the open file, or else for one that the user picks."""
        origin = self._session.origin
        if origin and not isinstance(origin, Example):
            dialog = ImportDialog(self._window, origin, self._session.settings, None)
            dialog.accepted.connect(lambda: self._read_differently(dialog.settings, dialog.model.headings))
            dialog.open()
        elif path := self._choose(tr("Open"), tr("Tables"), SUFFIXES):
            self._ask_how_to_read(path, DEFAULTS, None)

    def edit_columns(self) -> None:
        if prepared := self._session.prepared:
            dialog = ColumnsDialog(self._window, prepared, self._session.settings)
            dialog.accepted.connect(lambda: self._session.change(dialog.changes(), Message("Columns")))
            dialog.open()

    def _choose(self, title: str, kind: str, suffixes: tuple[str, ...]) -> Path | None:
        return files.choose_existing(self._window, title, self._preferences.last_folder, kind, suffixes)

    def _open_record(self, path: Path, origin: Origin | None) -> None:
        def locate() -> None:
            if data := self._choose(tr("Find the data"), tr("Tables"), SUFFIXES):
                self._open_record(path, data)

        def failed(error: InputError) -> None:
            moved = isinstance(error, SourceMovedError)
            self._session.fail(error, Message("Find the data…") if moved else None, locate)

        self._requested = path
        self._session.open_record(path, origin, failed)

    def _failed(self, origin: Origin, settings: Settings, error: InputError) -> None:
        if isinstance(error, ImportChoiceError) and not isinstance(origin, Example):
            ask = partial(self._ask_how_to_read, origin, settings, error)
            self._session.fail(error, Message("Import settings…"), ask)
            ask()
        else:
            self._session.fail(error, Message("Open another file…"), self.choose_and_open)

    def _ask_how_to_read(
        self, origin: Path | tuple[Path, ...] | str, settings: Settings, problem: InputError | None
    ) -> None:
        dialog = ImportDialog(self._window, origin, settings, problem)
        dialog.accepted.connect(lambda: self.open(origin, dialog.settings))
        dialog.open()

    def _read_differently(self, settings: Settings, names: list[str]) -> None:
        changes = settings.of(Stage.READ)
        if self._session.prepared and names != self._session.prepared.table.names:
            changes |= {"label": None, "columns": None, "kinds": ()}
        self._session.change(changes, Message("Import settings"))

    def _remember(self) -> None:
        if isinstance(self._requested, Path):
            self._preferences.add_recent(self._requested)

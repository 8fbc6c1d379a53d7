import gc
import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from app.widgets import files
from app.widgets.language import use_language
from app.window.main_window import MainWindow
from app.window.preferences import Preferences

PATIENCE = 180_000
"""Milliseconds. The first job of a fresh checkout compiles the kernels."""


class Driver:
    """Uses a window as its user would, answering the file dialogs with given paths."""

    def __init__(self, qtbot, monkeypatch, folder):
        self.qtbot, self.folder, self._monkeypatch = qtbot, folder, monkeypatch
        self.plants = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "plants.csv", folder))
        self.start()

    def start(self):
        self.window = MainWindow(Preferences(self.folder / "preferences.ini"))
        self.session = self.window.session
        self.window.show()

    def close(self):
        self.window.close()
        self.qtbot.waitUntil(lambda: not self.window.isVisible(), timeout=PATIENCE)
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def message(self):
        return self.window.banner.text.text() if self.window.banner.isVisible() else None

    def settle(self):
        def idle():
            workers = [
                *self.session.workers,
                self.workspace.rows.worker,
                self.workspace.profiles.worker,
                self.workspace.clusters,
            ]
            return not any(worker.busy for worker in workers)

        self.qtbot.waitUntil(idle, timeout=PATIENCE)
        return self.session.result

    def open(self, origin):
        self.window.opening.open(origin)
        return self.settle()

    def action(self, name):
        return self.window.menus.actions[name]

    def answer_with(self, path):
        self._monkeypatch.setattr(files, "choose_existing", lambda *_: path)
        self._monkeypatch.setattr(files, "choose_new", lambda parent, title, stem, types: (path, types[0]))

    def write(self, action, name):
        self.answer_with(self.folder / name)
        self.action(action).trigger()
        self.settle()
        return self.folder / name

    def show_tab(self, tab):
        self.workspace.tabs.setCurrentWidget(tab)
        self.settle()
        return tab


@pytest.fixture(autouse=True)
def collect_on_the_gui_thread():
    """As the application does: a Qt object must not be finalised by a worker."""
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture
def app(qtbot, monkeypatch, tmp_path):
    before = set(threading.enumerate())
    driver = Driver(qtbot, monkeypatch, tmp_path)
    yield driver
    driver.close()
    use_language("en")
    assert not [each.name for each in set(threading.enumerate()) - before if each.name.startswith("worker")]

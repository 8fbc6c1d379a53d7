"""From launch to a visible window, and from its closing to a clean exit."""

import gc
import signal
import sys
from pathlib import Path
from typing import Any

from app.resources import RESOURCES
from app.widgets.display import create_application
from core import VERSION

ICON = RESOURCES / "icon.svg"
COLLECT_MILLISECONDS = 250


def run_window(paths: list[Path]) -> int:
    application, window = launch()
    from PySide6.QtCore import QTimer

    QTimer.singleShot(
        0, window, lambda: window.opening.open_paths(paths) if paths else window.session.warm_up()
    )
    signal.signal(signal.SIGINT, lambda *_: window.close())
    signal.signal(signal.SIGTERM, lambda *_: (window.session.writing.cancel(), window.close()))
    return int(application.exec())


def launch(preferences_path: Path | None = None) -> tuple[Any, Any]:
    """The application and its window, shown and painted."""
    # The collector could otherwise finalise a Qt object on a worker thread.
    gc.disable()
    # Each call from Qt into Python waits this long for a busy worker to let go of the interpreter.
    sys.setswitchinterval(0.0002)
    application = create_application()
    from PySide6.QtCore import QStandardPaths, QTimer
    from PySide6.QtGui import QIcon

    from app.dialogs.crash import CrashReporter
    from app.window.main_window import MainWindow
    from app.window.preferences import Preferences

    application.setApplicationName("Gaussieve")
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName("gaussieve")
    application.setWindowIcon(QIcon(str(ICON)))
    window = MainWindow(Preferences(preferences_path))
    data_folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    sys.excepthook = CrashReporter(window, data_folder / "gaussieve.log").report
    window.show()
    application.processEvents()

    gc.freeze()
    collector = QTimer(window, interval=COLLECT_MILLISECONDS)
    collector.timeout.connect(lambda: _collect(any(worker.busy for worker in window.session.workers)))
    collector.start()
    window.session.opened.connect(lambda: QTimer.singleShot(0, window, gc.collect))
    QTimer.singleShot(0, window, lambda: window.workspace)
    return application, window


def _collect(busy: bool) -> None:
    """Young objects, which is quick, and what a job left once it ends. The rest waits for the next table."""
    allocations, young_collections, _ = gc.get_count()
    if young_collections and not busy:
        gc.collect(1)
    elif allocations > gc.get_threshold()[0]:
        gc.collect(0)

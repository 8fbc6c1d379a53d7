"""Starting Qt, and saying what to do where it would otherwise abort."""

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from core.support.errors import InputError

_LIBRARIES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0\n"
    "On Fedora: sudo dnf install mesa-libEGL mesa-libGL fontconfig libxkbcommon-x11 xcb-util-cursor "
    "xcb-util-wm "
    "xcb-util-keysyms"
)


def create_application() -> Any:
    """The `QApplication`. Ends the process with advice and exit status 2 when no window can be shown."""
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise _missing_library(error) from None
    if existing := QApplication.instance():
        return existing

    def explain_abort(kind: QtMsgType, context: object, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            _tell(str(_diagnosis(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)), text)))
            os._exit(2)  # Qt aborts as soon as this handler returns.

    previous = qInstallMessageHandler(explain_abort)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(previous)
    return application


def _missing_library(error: Exception) -> InputError:
    return InputError(
        "The window needs a system library that is missing ({reason}).\n{advice}",
        reason=error,
        advice=_LIBRARIES,
    )


def _diagnosis(plugins: Path, qt_says: str) -> InputError:
    if sys.platform != "linux":
        return InputError("The window cannot start: {reason}", reason=qt_says)
    if os.environ.get("DISPLAY"):
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return _missing_library(error)
    return InputError(
        "There is no display to show the window on. Start Gaussieve from a desktop or through “ssh -X”, "
        "or work without a window: gaussieve sample FILE -o OUT.csv"
    )


def _tell(text: str) -> None:
    if sys.stderr:
        print(f"gaussieve: {text}", file=sys.stderr, flush=True)
    # After a double-click there is no terminal to read, but the desktop can show a notification.
    if os.environ.get("DISPLAY") and not os.isatty(2) and (notifier := shutil.which("notify-send")):
        subprocess.run([notifier, "Gaussieve", text], check=False, capture_output=True)

"""An error that nobody foresaw: log it, show it, and leave the analysis open."""

import logging
import platform
import sys
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from app.dialogs.dialog import Dialog
from app.widgets.basics import button, described, label
from app.widgets.language import tr
from core import VERSION

LOG_BYTES = 1_000_000


class CrashReporter(QObject):
    _failed = Signal(str)

    def __init__(self, window: QWidget, log_path: Path) -> None:
        super().__init__(window)
        self._window, self._log_path = window, log_path
        self.details: QPlainTextEdit | None = None
        # Queued, since the failure may come from another thread or from the middle of painting.
        self._failed.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Has the signature of `sys.excepthook`."""
        heading = f"Gaussieve {VERSION}, Python {platform.python_version()}, {platform.platform()}\n"
        details = heading + "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            sys.stderr.write(details)
        self._log(details)
        self._failed.emit(details)

    def _log(self, details: str) -> None:
        try:
            self._log_path.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._log_path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")
        except OSError:  # The dialog still has the details.
            return
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(logging.makeLogRecord({"msg": details}))
        handler.close()

    def _show(self, details: str) -> None:
        if self.details is not None:  # One dialog is enough for an error that repeats.
            return
        dialog = Dialog(self._window, tr("Something went wrong"))
        dialog.body.addWidget(
            label(
                tr(
                    "Gaussieve met an unexpected error. Your analysis is still open, and your files are "
                    "unchanged."
                ),
                bold=True,
            )
        )
        dialog.body.addWidget(label(tr("The details are also in {path}", path=self._log_path), muted=True))
        self.details = described(
            QPlainTextEdit(details, readOnly=True), tr("Details"), tr("Send these with a bug report.")
        )
        dialog.body.addWidget(self.details)
        copy = button(
            tr("Copy details"),
            tr("Send these with a bug report."),
            lambda: QGuiApplication.clipboard().setText(details),
        )
        dialog.buttons.addButton(copy, QDialogButtonBox.ButtonRole.ActionRole)
        dialog.finished.connect(self._forget)
        dialog.resize(680, 400)
        dialog.open()

    def _forget(self) -> None:
        self.details = None

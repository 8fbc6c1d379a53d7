"""What the window remembers between launches. A damaged value is ignored, and said so once."""

from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QSettings

Value = TypeVar("Value")
RECENT_FILES = 8


class Preferences:
    def __init__(self, path: Path | None = None) -> None:
        ini = QSettings.Format.IniFormat
        self._store = (
            QSettings(str(path), ini)
            if path
            else QSettings(ini, QSettings.Scope.UserScope, "Gaussieve", "Gaussieve")
        )
        self._store.allKeys()  # Parsing is lazy, and the status is only known after it.
        self.damaged = self._store.status() == QSettings.Status.FormatError
        if self.damaged:
            self._store.clear()

    def text(self, key: str, default: str = "") -> str:
        return self._typed(key, default)

    def layout(self, key: str) -> QByteArray:
        return self._typed(key, QByteArray())

    def remember(self, key: str, value: Any) -> None:
        self._store.setValue(key, value)

    @property
    def recent_files(self) -> list[Path]:
        return [Path(text) for index in range(RECENT_FILES) if (text := self.text(f"recent/{index}"))]

    @property
    def last_folder(self) -> Path:
        return next((path.parent for path in self.recent_files), Path.home())

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files])
        for index, recent in zip(range(RECENT_FILES), paths, strict=False):
            self.remember(f"recent/{index}", str(recent))

    def clear_recent(self) -> None:
        self._store.remove("recent")

    def _typed(self, key: str, default: Value) -> Value:
        value = self._store.value(key, default)
        if isinstance(value, type(default)):
            return value
        self.damaged = True
        self._store.remove(key)
        return default

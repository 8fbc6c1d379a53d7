"""The dialogs that ask for a path, and the question before something is replaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from app.widgets.language import tr


@dataclass(frozen=True)
class FileType:
    title: str
    suffix: str

    @property
    def filter(self) -> str:
        return f"{self.title} (*{self.suffix})"


class Memory(Protocol):
    def text(self, key: str) -> str: ...
    def remember(self, key: str, value: Any) -> None: ...


@dataclass
class _State:
    memory: Memory | None = None


_state = _State()


def keep_folders_in(memory: Memory) -> None:
    """From now on each save dialog opens where it last saved."""
    _state.memory = memory


def choose_existing(
    parent: QWidget, title: str, folder: Path, kind: str, suffixes: Sequence[str]
) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog = _file_dialog(parent, title, folder, [f"{kind} ({patterns})", f"{tr('All files')} (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen_path(dialog)


def choose_new(
    parent: QWidget, title: str, stem: Path, types: Sequence[FileType]
) -> tuple[Path, FileType] | None:
    """The dialog itself asks before the chosen file is replaced."""
    by_filter = {each.filter: each for each in types}
    key = f"folders/{title}"
    last = _state.memory.text(key) if _state.memory else ""
    folder = Path(last) if last and Path(last).is_dir() else stem.parent
    dialog = _file_dialog(parent, title, folder, list(by_filter))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(types[0].suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(by_filter[chosen].suffix))
    dialog.selectFile(stem.name + types[0].suffix)
    path = _chosen_path(dialog)
    if path and _state.memory:
        _state.memory.remember(key, str(path.parent))
    return (path, by_filter.get(dialog.selectedNameFilter(), types[0])) if path else None


def _file_dialog(parent: QWidget, title: str, folder: Path, filters: list[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setNameFilters(filters)
    # Qt's own Chinese catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    return dialog


def _chosen_path(dialog: QFileDialog) -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None


def confirm(parent: QWidget, title: str, question: str) -> bool:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(QMessageBox.Icon.Warning, title, question, buttons.Yes | buttons.No, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.No)
    answer = box.exec()
    box.deleteLater()
    return answer == buttons.Yes

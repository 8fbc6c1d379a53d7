"""Which rows to export, and how."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from app.dialogs.dialog import Dialog
from app.widgets.editors import Editors
from app.widgets.language import tr
from core.settings.declarations import Settings, Stage, names_of


class ExportOptionsDialog(Dialog):
    def __init__(self, parent: QWidget, options: Settings) -> None:
        super().__init__(parent, tr("Export with options"), tr("Choose a file…"))
        self.options = options
        self.editors = Editors(self._change, lambda error: None)
        form = QFormLayout()
        self.editors.add_rows(form, [name for name in names_of([Stage.EXPORT]) if name != "cluster_names"])
        self.editors.show(options)
        self.body.addLayout(form)
        self.setMinimumWidth(340)

    def _change(self, changes: dict[str, Any]) -> None:
        self.options = replace(self.options, **changes)

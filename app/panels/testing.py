"""The test set, and the subject and time columns that every split respects."""

from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QComboBox

from app.panels.section import Section
from app.session.state import Session
from app.widgets.basics import described
from app.widgets.editors import compact_combo
from app.widgets.language import tr, translated
from core.settings.choices import Kind
from core.settings.declarations import DECLARATIONS, NO_LABEL

_USUAL_TEST_SHARE = Fraction(1, 5)


class TestingPanel(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Testing"))
        self._table: object = None
        self._form = self.add_form()
        self.editors.add_rows(self._form, ["holdout"])
        self.time_choice, self.subject_choice = self._column_choice("time"), self._column_choice("group")
        self.editors.add_rows(self._form, ["whole_subjects"])
        self.time_choice.activated.connect(self._choose_time)
        self.subject_choice.activated.connect(self._choose_subject)

    def refresh(self) -> None:
        super().refresh()
        prepared, settings = self.session.prepared, self.session.settings
        if prepared is None:
            return
        if prepared.table is not self._table:
            self._table = table = prepared.table
            dates_first = sorted(table.columns, key=lambda column: column.kind is not Kind.DATE)
            ordered = [column.name for column in dates_first if column.numbers is not None]
            for combo, names in ((self.time_choice, ordered), (self.subject_choice, table.names)):
                combo.clear()
                combo.addItem(tr("(none)"), NO_LABEL)
                for name in names:
                    combo.addItem(name, name)
        self.time_choice.setCurrentIndex(max(0, self.time_choice.findData(settings.time or NO_LABEL)))
        self.subject_choice.setCurrentIndex(self.subject_choice.findData(prepared.subject or NO_LABEL))
        has_subjects = prepared.subject is not None or settings.whole_subjects
        self._form.setRowVisible(self.editors.widgets["whole_subjects"], has_subjects)

    def _column_choice(self, name: str) -> QComboBox:
        title = translated(DECLARATIONS[name].title)
        combo = described(compact_combo(), title, translated(DECLARATIONS[name].help))
        self._form.addRow(title, combo)
        return combo

    def _choose_time(self) -> None:
        changes: dict[str, Any] = {"time": self.time_choice.currentData() or None}
        if changes["time"] and not self.session.settings.holdout:
            changes["holdout"] = _USUAL_TEST_SHARE
        self.session.change(changes)

    def _choose_subject(self) -> None:
        name, prepared = self.subject_choice.currentData(), self.session.prepared
        if prepared and name != (prepared.subject or NO_LABEL):
            self.session.change({"group": name} if name else {"group": NO_LABEL, "whole_subjects": False})

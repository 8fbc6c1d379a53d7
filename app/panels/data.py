"""The open table, its class column and the columns to model."""

from PySide6.QtCore import Signal

from app.panels.section import Section
from app.session.state import Session
from app.widgets.basics import ElidedLabel, button, described, label
from app.widgets.editors import compact_combo
from app.widgets.language import as_tooltip, tr, translated
from core.settings.declarations import DECLARATIONS, NO_LABEL


class DataPanel(Section):
    columns_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Data"))
        self._names: list[str] = []
        self._source = ElidedLabel()
        self._size = label(muted=True)
        self.body.addWidget(self._source)
        self.body.addWidget(self._size)

        self.label_choice = described(
            compact_combo(), tr("Class column"), translated(DECLARATIONS["label"].help)
        )
        self.label_choice.activated.connect(self._choose_label)
        self._columns = button(
            tr("Columns"), translated(DECLARATIONS["columns"].help), self.columns_requested.emit
        )
        form = self.add_form()
        form.addRow(tr("Class column"), self.label_choice)
        form.addRow(tr("Columns"), self._columns)

    def refresh(self) -> None:
        prepared = self.session.prepared
        if prepared is None:
            return
        table = prepared.table
        self._source.setText(table.source.name)
        self._source.setToolTip(as_tooltip(str(table.source.path or table.source.name)))
        self._size.setText(
            tr(
                "{rows:,} {rows:row|rows} × {columns:,} {columns:column|columns}",
                rows=table.row_count,
                columns=len(table.columns),
            )
        )
        if self._names != list(prepared.label_choices):
            self._names = list(prepared.label_choices)
            self.label_choice.clear()
            self.label_choice.addItems([tr("(none)"), *self._names])
        chosen = self.session.settings.label
        shown = chosen if chosen == NO_LABEL or chosen in self._names else prepared.label
        self.label_choice.setCurrentIndex(self._names.index(shown) + 1 if shown else 0)
        self._columns.setText(
            tr("{used:,} of {count:,} in use…", used=len(prepared.features.columns), count=len(table.columns))
        )

    def _choose_label(self, index: int) -> None:
        self.session.answer_label(self._names[index - 1] if index else NO_LABEL)

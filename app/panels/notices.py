"""Messages in place, each with its remedy as a button."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from app.session.state import Notice, Session
from app.widgets.basics import button, described, flat_button, label, row
from app.widgets.language import tr, translated
from app.widgets.theme import colours
from core.support.messages import Note, Remedy

NOTE_LINES = {False: 2, True: 7}
"""The most, with the other notes folded away and shown."""
LISTED_NOTES = 60


def paint_tint(widget: QWidget, is_error: bool) -> None:
    painter = QPainter(widget)
    painter.fillRect(widget.rect(), QColor(colours().error_tint if is_error else colours().note_tint))
    painter.fillRect(0, 0, 4, widget.height(), QColor(colours().error if is_error else colours().accent))


class Banner(QWidget):
    """The latest error or confirmation, across the top of the window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._notice: Notice | None = None
        self.text = label()
        self.remedy = button("", tr("Do what the message suggests."), self._act)
        dismiss = flat_button("✕", tr("Dismiss"), tr("Hide this message."))
        dismiss.clicked.connect(lambda: session.tell(None))
        layout = row(self.text, self.remedy, dismiss, stretch=self.text)
        layout.setContentsMargins(12, 5, 8, 5)
        self.setLayout(layout)
        self.hide()
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        notice = self._session.notice
        if notice is self._notice:
            return
        self._notice = notice
        self.setVisible(notice is not None)
        if notice:
            self.text.setText(" ".join(map(translated, notice.messages)))
            self.remedy.setVisible(notice.caption is not None)
            self.remedy.setText(translated(notice.caption) if notice.caption else "")
            self.remedy.setAccessibleName(self.remedy.text())
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.text, self.text.text()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_tint(self, bool(self._notice and self._notice.is_error))

    def _act(self) -> None:
        if self._notice and self._notice.action:
            self._notice.action()


class Notes(QWidget):
    """The fidelity sentence and the notes that need a decision. The other notes are behind their count."""

    import_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._notes: tuple[Note, ...] = ()
        self.verdict = label(bold=True)
        self.more = flat_button("", tr("Notes"), tr("What was left out, filled in or repaired."))
        self.more.setCheckable(True)
        self.more.toggled.connect(self._list_notes)
        self.list = described(
            QScrollArea(widgetResizable=True), tr("Notes"), tr("What was left out, filled in or repaired.")
        )
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.hide()
        self.more.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 5, 8, 0)
        layout.setSpacing(3)
        self.run_again = button(
            tr("Run again"), tr("Analyse the table with these settings."), session.analyse
        )
        layout.addLayout(row(self.verdict, self.run_again, self.more, stretch=self.verdict))
        layout.addWidget(self.list)

    def refresh(self) -> None:
        session, group = self._session, self._session.shown_group
        if session.first_look:
            self.verdict.setText(translated(session.first_look.prepared.table.notes[-1].message))
        elif session.result and group and group.comparison:
            self.verdict.setText(translated(group.comparison.fidelity.verdict))
        else:
            self.verdict.setText(
                tr("Working on the result…")
                if session.analysing.busy
                else tr("There is no result for these settings yet.")
            )
        self.verdict.setEnabled(session.result is not None)
        self.run_again.setVisible(session.result is None and not session.analysing.busy)
        # The remedies of outdated notes would bring back outdated settings.
        self.list.setEnabled(
            session.result is not None or not (session.analysis or session.history.undo_title)
        )
        source = session.analysis or session.prepared
        notes = source.notes if source else ()
        if notes != self._notes:
            self._notes = notes
            self._list_notes()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_height()
        return super().event(event)

    @property
    def _line_height(self) -> int:
        """The same with or without a button, so that the list ends between notes."""
        return self.run_again.sizeHint().height()

    def _list_notes(self) -> None:
        content = QWidget()
        layout = QVBoxLayout(content)
        layout.setContentsMargins(0, 0, 4, 0)
        layout.setSpacing(2)
        urgent = [note for note in self._notes if note.needs_decision]
        others = [note for note in self._notes if not note.needs_decision]
        shown = urgent + others * self.more.isChecked()
        count = tr("{count:,} {count:note|notes}", count=len(others))
        self.more.setText(f"{count} {'▴' if self.more.isChecked() else '▾'}")
        self.more.setVisible(bool(others))
        for note in shown[:LISTED_NOTES]:
            text = label(translated(note.message))
            line = row(label("ⓘ ", muted=True, wrap=False), text, stretch=text)
            if remedy := note.remedy:
                apply = partial(self._apply, remedy)
                line.addWidget(button(translated(remedy.caption), tr("Do what the message suggests."), apply))
            line.addStrut(self._line_height)
            layout.addLayout(line)
        if len(shown) > LISTED_NOTES:
            layout.addWidget(label(tr("The report and the saved analysis list the other notes."), muted=True))
        # Not deleted at once: the click that caused this may have come from one of its buttons.
        if old := self.list.takeWidget():
            old.deleteLater()
        self.list.setWidget(content)
        self.list.setVisible(bool(shown))
        self._fit_height()

    def _apply(self, remedy: Remedy) -> None:
        if remedy.changes:
            self._session.change(remedy.changes, remedy.caption)
        else:
            self.import_requested.emit()

    def _fit_height(self) -> None:
        content = self.list.widget()
        needed = content.heightForWidth(self.width() - 40) if content and self._notes else 0
        most = NOTE_LINES[self.more.isChecked()] * (self._line_height + 2) - 2
        self.list.setFixedHeight(min(max(needed, 0), most))

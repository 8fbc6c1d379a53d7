"""Asks which column holds the classes, when the table leaves that in doubt."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from app.panels.notices import paint_tint
from app.session.state import Session
from app.widgets.basics import button, label
from app.widgets.language import tr
from core.settings.declarations import NO_LABEL

if TYPE_CHECKING:
    from core.tables.inference.labels import LabelCandidate

_PER_LINE = 4


class ClassQuestion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rivals: tuple[LabelCandidate, ...] = ()
        self.answers: dict[str, QPushButton] = {}
        self._question = label(bold=True)
        self._grid = QGridLayout()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 6, 8, 8)
        layout.addWidget(self._question)
        layout.addLayout(self._grid)
        self.hide()

    def refresh(self) -> None:
        prepared, rivals = self._session.prepared, self._session.label_rivals
        self.setVisible(bool(rivals))
        if not (prepared and rivals) or rivals is self._rivals:
            return
        self._rivals = rivals
        self._question.setText(
            tr(
                "Which column holds the classes? The best guess, “{name}”, is shown. Choose before you "
                "export.",
                name=prepared.label,
            )
            if prepared.label
            else tr(
                "Does a column hold classes? For now the table is reduced as a whole. Choose before you "
                "export."
            )
        )
        for old in self.answers.values():
            old.hide()
            old.deleteLater()
        choices = {
            rival.name: (f"{rival.name[:28]}  ({_sizes(rival, 3, 10)})", _sizes(rival, 20, 60))
            for rival in rivals
        }
        choices[NO_LABEL] = tr("No class"), tr("Reduce the whole table, with no class protected.")
        self.answers = {
            name: button(*texts, partial(self._session.answer_label, name)) for name, texts in choices.items()
        }
        for index, answer in enumerate(self.answers.values()):
            answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(answer, *divmod(index, _PER_LINE))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_tint(self, is_error=False)


def _sizes(rival: LabelCandidate, most: int, letters: int) -> str:
    sizes = [f"{name[:letters]}: {size:,}" for name, size in rival.sizes.items()]
    return " · ".join(sizes if len(sizes) <= most else [*sizes[: most - 2], "…", sizes[-1]])

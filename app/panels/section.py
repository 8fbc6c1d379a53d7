"""A titled block of the side panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QVBoxLayout, QWidget

from app.session.state import Session
from app.widgets.basics import flat_button, label
from app.widgets.editors import Editors


def align_captions(panel: QWidget) -> None:
    """Gives the forms of all sections one column of captions."""
    items = [
        form.itemAt(line, QFormLayout.ItemRole.LabelRole)
        for form in panel.findChildren(QFormLayout)
        for line in range(form.rowCount())
    ]
    captions = [widget for item in items if item and (widget := item.widget())]
    width = max(caption.sizeHint().width() for caption in captions)
    for caption in captions:
        caption.setMinimumWidth(width)


class Fold(QWidget):
    """`content` under a heading that shows or hides it."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.toggle = flat_button(title, title, tip)
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(self._unfold)
        self.content = QWidget()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.toggle)
        layout.addWidget(self.content)
        self._unfold(False)

    def _unfold(self, unfolded: bool) -> None:
        self.toggle.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        self.content.setVisible(unfolded)


class Section(QWidget):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__()
        self.session = session
        self.editors = Editors(session.change, session.fail)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.addWidget(label(title, bold=True))

    def add_form(self, parent: QWidget | None = None) -> QFormLayout:
        form = QFormLayout(parent)
        form.setContentsMargins(0, 0, 0, 0)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if parent is None:
            self.body.addLayout(form)
        return form

    def refresh(self) -> None:
        self.editors.show(self.session.settings)

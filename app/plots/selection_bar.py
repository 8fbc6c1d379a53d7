"""What can be done with the rows that are selected."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from app.widgets.basics import button, label, row
from app.widgets.language import tr


class SelectionBar(QWidget):
    """In sight only while rows are selected."""

    keep_asked = Signal()
    exclude_asked = Signal()
    clear_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=False)
        self.keep = button(
            tr("Always keep"), tr("Keep these rows, and choose the others around them."), self.keep_asked.emit
        )
        self.exclude = button(
            tr("Exclude"),
            tr("Leave these rows out of the fit, the sample, the check and the test set."),
            self.exclude_asked.emit,
        )
        self.clear = button(tr("Clear"), tr("Clear the selection"), self.clear_asked.emit)
        layout = row(self.text, self.keep, self.exclude, self.clear, None)
        layout.setContentsMargins(12, 3, 8, 3)
        self.setLayout(layout)
        self.hide()

    def show_count(self, count: int) -> None:
        self.text.setText(tr("{count:,} {count:row|rows} selected", count=count))
        self.setVisible(count > 0)

    def add_actions(self, menu: QMenu) -> None:
        for title, signal in (
            (tr("Always keep the selected rows"), self.keep_asked),
            (tr("Exclude the selected rows"), self.exclude_asked),
        ):
            menu.addAction(title, signal.emit).setEnabled(not self.isHidden())

"""The legend under the cluster plots, whose entries hide and isolate rows."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from app.plots.inks import entry_keys, line_keys
from app.widgets.basics import described
from app.widgets.language import as_tooltip, tr
from app.widgets.plotting.keys import MARK_WIDTH, Key, paint_mark
from app.widgets.theme import colours
from core.pictures.look import ColourBy
from core.pictures.scene import Scene

_LINES = 2


class Legend(QListWidget):
    hidden_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self._hidden: frozenset[int] = frozenset()
        self._before_click = self._hidden
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(MARK_WIDTH, 14))
        self.setViewportMargins(12, 0, 6, 0)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(self.viewport().backgroundRole())
        # A fixed height, or the plots would jump about while the number of clusters changes.
        self.setFixedHeight(_LINES * self._line_height() + 4)
        tip = tr("Click an entry or press Space to hide it. Double-click or press Enter to show it alone.")
        described(self, tr("Legend"), tip)

    def show_scene(self, scene: Scene | None) -> None:
        self._scene, self._hidden = scene, scene.look.hidden if scene else frozenset()
        keys = [*entry_keys(scene), *line_keys(scene)] if scene else []
        while self.count() > len(keys):
            self.takeItem(self.count() - 1)
        for index, key in enumerate(keys):
            if index == self.count():
                self.addItem(QListWidgetItem())
            self._describe(index, key)

    def toggle(self, entry: int) -> None:
        self._hide(self._hidden ^ {entry})

    def isolate(self, entry: int) -> None:
        """A second time, show everything again."""
        others = frozenset(range(self._entries())) - {entry}
        self._hide(frozenset() if self._hidden == others else others)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        entry = self.indexAt(event.position().toPoint()).row()
        if event.button() == Qt.MouseButton.LeftButton and 0 <= entry < self._entries():
            self._before_click = self._hidden
            self.toggle(entry)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        entry = self.indexAt(event.position().toPoint()).row()
        if 0 <= entry < self._entries():
            self._hidden = self._before_click
            self.isolate(entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        on_entry = 0 <= self.currentRow() < self._entries()
        if on_entry and event.key() == Qt.Key.Key_Space:
            self.toggle(self.currentRow())
        elif on_entry and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.isolate(self.currentRow())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.count():
            self.show_scene(self._scene)

    def _hide(self, hidden: frozenset[int]) -> None:
        self._hidden = hidden
        self.hidden_changed.emit(hidden)

    def _entries(self) -> int:
        return len(self._scene.entries) if self._scene else 0

    def _line_height(self) -> int:
        return self.fontMetrics().height() + 4

    def _describe(self, index: int, key: Key) -> None:
        assert self._scene
        item, hidden = self.item(index), index in self._hidden
        font = self.font()
        font.setStrikeOut(hidden)
        item.setFont(font)
        item.setText(" ".join(key.text.splitlines()))
        item.setIcon(self._icon(Key(key.text, key.colour, "ring") if hidden else key))
        width = min(self.fontMetrics().horizontalAdvance(key.text), 420) + MARK_WIDTH + 16
        item.setSizeHint(QSize(width, self._line_height()))
        item.setForeground(QColor(colours().muted if hidden or index >= self._entries() else colours().text))
        spoken = tr("{entry}, hidden", entry=key.text) if hidden else key.text
        item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
        lines = [key.text]
        if index < self._entries():
            if after := self._scene.after:
                counts = {"before": int(self._scene.before.counts[index]), "after": int(after.counts[index])}
                lines.append(
                    tr("Rows drawn: {before:,} before, {after:,} after", **counts)
                    if self._scene.before.is_partial
                    else tr("Rows: {before:,} before, {after:,} after", **counts)
                )
            lines += _share_and_weight(self._scene, index)
            lines.append(tr("Click to hide or show. Double-click to show alone."))
        item.setToolTip(as_tooltip("\n".join(lines)))

    def _icon(self, key: Key) -> QIcon:
        pixmap = QPixmap(self.iconSize() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_mark(painter, QPointF(MARK_WIDTH / 2, 7), key)
        return QIcon(pixmap)


def _share_and_weight(scene: Scene, entry: int) -> list[str]:
    if scene.look.colour_by is not ColourBy.CLUSTER or scene.entries[entry].other_class:
        return []
    share, weight = scene.before.counts[entry] / len(scene.frame.rows), scene.subject.mixture.weights[entry]
    text = tr(
        "This is the likeliest cluster of {share:.1%} of the rows. Its weight in the mixture is "
        "{weight:.1%}, which shares out the rows that lie between clusters.",
        share=share,
        weight=weight,
    )
    return [text]

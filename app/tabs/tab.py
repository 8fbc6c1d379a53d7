"""A tab that does its work only while it is in sight."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QGraphicsOpacityEffect, QWidget

from app.session.state import Session
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.picture import Picture

OUTDATED_OPACITY = 0.45


class Tab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.charts: list[Chart] = []
        self._built = False
        session.changed.connect(self._refresh_if_visible)
        session.table_changed.connect(self._let_go)

    def build(self) -> None:
        """Create the contents. Called when the tab is first shown, which keeps the launch quick."""

    def refresh(self) -> None:
        """Catch up with the session."""

    def picture(self) -> Picture | None:
        """What Save Plot and Copy act on."""
        focused = QApplication.focusWidget()
        return next((chart for chart in self.charts if chart is focused), next(iter(self.charts), None))

    def mark_outdated(self, outdated: bool, *widgets: QWidget) -> None:
        for chart in self.charts:
            chart.can_save = not outdated
        for widget in widgets:
            if outdated and not widget.graphicsEffect():
                widget.setGraphicsEffect(QGraphicsOpacityEffect(widget, opacity=OUTDATED_OPACITY))
            elif not outdated:
                widget.setGraphicsEffect(None)  # type: ignore[arg-type]

    def showEvent(self, event: QShowEvent) -> None:
        if not self._built:
            self.build()
            self._built = True
        self.refresh()

    def _let_go(self) -> None:
        """Even out of sight, or the tab would keep the last table in memory."""
        if self._built:
            self.refresh()

    def _refresh_if_visible(self) -> None:
        if self._built and self.isVisible():
            self.refresh()

"""The number of components, with everything else under Advanced."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.panels.section import Section
from app.session.state import Session
from app.widgets.basics import button, flat_button, label
from app.widgets.captions import caption
from app.widgets.language import tr

ADVANCED = (
    "criterion",
    "covariance",
    "regularization",
    "restarts",
    "tolerance",
    "max_iterations",
    "bands",
    "seed",
    "holdout",
)


class MixturePanel(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Mixture"))
        self.editors.add_rows(self.add_form(), ["components"])
        self._chosen = label(muted=True)
        self.body.addWidget(self._chosen)

        self.advanced = flat_button(
            tr("Advanced"), tr("Advanced"), tr("Show or hide the settings that are rarely needed.")
        )
        self.advanced.setCheckable(True)
        self.advanced.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.advanced.toggled.connect(self._unfold)
        self.body.addWidget(self.advanced)

        self._details = QWidget()
        form = self.add_form(self._details)
        self.editors.add_rows(form, ADVANCED)
        form.addRow(
            button(tr("Reset to defaults"), tr("Put every setting back to its default."), session.reset)
        )
        self._unfold(False)

    def refresh(self) -> None:
        super().refresh()
        group, settings = self.session.shown_group, self.session.settings
        if not (group and self.session.result):
            self._chosen.setText(" ")
            return
        mixture = group.fitted.search.best.mixture
        if len(group.fitted.search.candidates) > 1:
            text = tr(
                "{criterion} chose K = {k}.", criterion=caption(settings.criterion), k=mixture.components
            )
        else:
            text = tr("K is fixed at {k}.", k=mixture.components)
        self._chosen.setText(text)

    def _unfold(self, unfolded: bool) -> None:
        self.advanced.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        self._details.setVisible(unfolded)

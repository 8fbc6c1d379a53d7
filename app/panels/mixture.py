"""The number of components, with everything else under Advanced."""

from app.panels.section import Fold, Section
from app.session.state import Session
from app.widgets.basics import button, label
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
    "memory",
)


class MixturePanel(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Mixture"))
        self.editors.add_rows(self.add_form(), ["components"])
        self._chosen = label(muted=True)
        self.body.addWidget(self._chosen)

        fold = Fold(tr("Advanced"), tr("Show or hide the settings that are rarely needed."))
        self.advanced = fold.toggle
        self.body.addWidget(fold)
        form = self.add_form(fold.content)
        self.editors.add_rows(form, ADVANCED)
        form.addRow(
            button(tr("Reset to defaults"), tr("Put every setting back to its default."), session.reset)
        )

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

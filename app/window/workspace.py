"""The side panel, the tabs and the notes of an open table."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QSplitter, QTabWidget, QVBoxLayout, QWidget

from app.panels.class_question import ClassQuestion
from app.panels.data import DataPanel
from app.panels.mixture import MixturePanel
from app.panels.notices import Notes
from app.panels.rules import RulesPanel
from app.panels.sample import SamplePanel
from app.panels.section import align_captions
from app.panels.testing import TestingPanel
from app.session.state import Session
from app.tabs.classifier import ClassifierTab
from app.tabs.clusters import ClustersTab
from app.tabs.fidelity import FidelityTab
from app.tabs.model_choice import ModelChoiceTab
from app.tabs.profiles import ProfilesTab
from app.tabs.rows import RowsTab
from app.tabs.sizes import SizesTab
from app.tabs.tab import Tab
from app.widgets.basics import TextTable, described, label, row
from app.widgets.captions import class_caption
from app.widgets.editors import compact_combo
from app.widgets.language import as_tooltip, tr
from app.widgets.plotting.picture import Picture
from app.widgets.plotting.saving import copy_picture, save_picture
from core.analysis.values import Draft, GroupBeingFitted

PANEL_WIDTH = 310


class Workspace(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(childrenCollapsible=False)
        self._session = session
        self._drawn: object = None
        self._class_names: list[str | None] = []
        self.data, self.sample, self.mixture = DataPanel(session), SamplePanel(session), MixturePanel(session)
        self.testing, self.rules = TestingPanel(session), RulesPanel(session)
        self.question = ClassQuestion(session)
        self.clusters = ClustersTab()
        self.model_choice, self.fidelity = ModelChoiceTab(session), FidelityTab(session)
        self.classifier, self.rows = ClassifierTab(session), RowsTab(session)
        self.profiles, self.how_few = ProfilesTab(session), SizesTab(session)
        self.notes = Notes(session)
        self.tabs = QTabWidget()
        self._add_tabs()
        self.addWidget(self._side_panel())
        self.addWidget(self._views())
        self.setStretchFactor(1, 1)
        self.setSizes([PANEL_WIDTH, 1000])

        self.clusters.rows_selected.connect(self.rows.select)
        self.clusters.keep_asked.connect(session.always_keep)
        self.clusters.exclude_asked.connect(session.exclude)
        session.table_changed.connect(self._start_afresh)
        session.previewed.connect(self._preview)
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        self._panel.setEnabled(not session.opening)
        for part in (
            self.data,
            self.sample,
            self.rules,
            self.testing,
            self.mixture,
            self.question,
            self.notes,
        ):
            part.refresh()
        result, group = session.result, session.shown_group
        if result and group and (drawn := (group, result.made, result.settings.cluster_names)) != self._drawn:
            self._drawn = drawn
            self.clusters.show_result(result, group)
        self.clusters.set_outdated(result is None and not session.first_look)
        self._list_classes()

    def save_plot(self) -> None:
        save_picture(self._picture())

    def copy(self) -> None:
        if isinstance(focused := QApplication.focusWidget(), TextTable):
            focused.copy()
        elif self.rows.isVisible():
            self.rows.copy()
        else:
            copy_picture(self._picture())

    def _picture(self) -> Picture:
        tab = self.tabs.currentWidget()
        return (tab.picture() if isinstance(tab, Tab) else None) or self.clusters.picture()

    def _add_tabs(self) -> None:
        self.tabs.tabBar().setAccessibleName(tr("Views"))
        for tab, title, tip in (
            (self.clusters, tr("Clusters"), tr("The original and the sample, side by side.")),
            (self.profiles, tr("Profiles"), tr("What each cluster is, and its name.")),
            (self.model_choice, tr("Model choice"), tr("How the number of clusters was chosen.")),
            (self.fidelity, tr("Fidelity"), tr("Did the data keep its shape?")),
            (self.classifier, tr("Classifier check"), tr("What sampling does to a classifier.")),
            (self.how_few, tr("How few rows?"), tr("Quality against the number of rows kept.")),
            (self.rows, tr("Rows"), tr("Every row, and whether it is kept.")),
        ):
            self.tabs.setTabToolTip(self.tabs.addTab(tab, title), as_tooltip(tip))
        self.class_choice = described(
            compact_combo(), tr("Class shown"), tr("The reduced class that the tabs show.")
        )
        self.class_choice.setMinimumContentsLength(14)
        self.class_choice.activated.connect(lambda index: self._session.show_class(self._class_names[index]))
        self._corner = QWidget()
        layout = row(label(tr("Class shown"), wrap=False), self.class_choice)
        layout.setContentsMargins(0, 0, 9, 2)
        self._corner.setLayout(layout)
        self.tabs.setCornerWidget(self._corner)

    def _side_panel(self) -> QWidget:
        self._panel = QWidget()
        layout = QVBoxLayout(self._panel)
        layout.setSpacing(10)
        layout.setContentsMargins(12, 10, 8, 8)
        for section in (self.data, self.sample, self.rules, self.testing, self.mixture):
            layout.addWidget(section)
        layout.addStretch(1)
        align_captions(self._panel)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(self._panel)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setMinimumWidth(
            self._panel.minimumSizeHint().width() + area.verticalScrollBar().sizeHint().width()
        )
        return area

    def _views(self) -> QWidget:
        views = QWidget()
        layout = QVBoxLayout(views)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.question)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self.notes)
        return views

    def _list_classes(self) -> None:
        analysis, group = self._session.analysis, self._session.shown_group
        names = [each.name for each in analysis.groups] if analysis else []
        if names != self._class_names:
            self._class_names = names
            self.class_choice.clear()
            self.class_choice.addItems([class_caption(name) for name in names])
        if group:
            self.class_choice.setCurrentIndex(names.index(group.name))
        self._corner.setVisible(len(names) > 1)

    def _start_afresh(self) -> None:
        self._drawn = None
        self.clusters.clear()
        self.rows.select(np.empty(0, int))

    def _preview(self, found: GroupBeingFitted | Draft) -> None:
        self._drawn = None
        if isinstance(found, Draft):
            self.clusters.show_draft(found)
        else:
            self.clusters.show_fitting(found)

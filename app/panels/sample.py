"""How many rows to keep of each class, and by which method."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QSlider, QTableWidgetItem

from app.panels.section import Section
from app.session.state import Notice, Session
from app.widgets.basics import TextTable, button, described, row
from app.widgets.captions import class_caption
from app.widgets.editors import guard_wheel
from app.widgets.language import as_tooltip, tr, translated
from app.widgets.theme import colours
from core.analysis.targets import class_targets
from core.settings.declarations import DECLARATIONS, Settings, parse_setting
from core.support.errors import InputError
from core.support.messages import Message

VISIBLE_CLASSES = 5
AFTER = 2


class SamplePanel(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Sample"))
        self._listed: list[tuple[str | None, int, int]] = []
        self._drag: object = None

        self.classes = TextTable(
            tr("Class targets"),
            tr("Rows before and after. Click a figure under After and type a count or a share."),
        )
        self.classes.setEditTriggers(
            QAbstractItemView.EditTrigger.AllEditTriggers & ~QAbstractItemView.EditTrigger.CurrentChanged
        )
        self.classes.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.classes.itemChanged.connect(self._edit_target)
        self.classes.itemClicked.connect(self._click_class)
        self.body.addWidget(self.classes)

        self.slider = described(
            QSlider(Qt.Orientation.Horizontal),
            tr("Share to keep"),
            tr("Drag to change the share of rows kept."),
        )
        self.slider.setRange(1, 100)
        guard_wheel(self.slider)
        self.slider.sliderPressed.connect(self._start_drag)
        self.slider.valueChanged.connect(self._slide)
        keep, ratio = self.editors.make("keep"), self.editors.make("ratio")
        for field in (keep, ratio):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 8))
        self.editors.hint("ratio", "–")
        self.balance = button(
            tr("Balance the classes"),
            tr("Cut every class to the size of the smallest. The figure is the number of rows that leaves."),
            lambda: session.change({"ratio": 1.0}),
        )

        self._form = self.add_form()
        self._form.addRow(tr("Keep"), row(keep, self.slider, stretch=self.slider))
        self._ratio_row = row(ratio, self.balance, stretch=self.balance)
        self._form.addRow(tr("Ratio"), self._ratio_row)
        self.editors.add_rows(self._form, ["method", "grow_by"])

    def refresh(self) -> None:
        super().refresh()
        session = self.session
        if session.prepared is None:
            return
        sizes = session.prepared.class_sizes
        after = session.result.kept_sizes if session.result else self._planned(session.settings)
        if session.settings.grow:
            after = after | self._enlarged(sizes)
        self._list([(name, size, after[name]) for name, size in sizes.items()])

        lead = next((name for name in sizes if after[name] < sizes[name]), next(iter(sizes)))
        share = after[lead] / sizes[lead]
        self.editors.hint("keep", f"{100 * share:.3g}%")
        if not self.slider.isSliderDown():
            keep = session.settings.keep
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(100 * (keep if isinstance(keep, Fraction) else share)))

        self._form.setRowVisible(self.editors.widgets["grow_by"], bool(session.settings.grow))
        self._form.setRowVisible(self._ratio_row, len(sizes) > 1 or bool(session.settings.within))
        balanced = min(sizes.values()) * len(sizes) + len(session.prepared.unlabelled_rows)
        has_rules = session.settings.within or session.settings.always_keep or session.settings.whole_subjects
        self.balance.setText("1:1" if has_rules else f"1:1 → {balanced:,}")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._listed:
            self._listed = []
            self.refresh()

    def _planned(self, settings: Settings) -> dict[str | None, int]:
        sizes = self.session.prepared.class_sizes if self.session.prepared else {}
        if settings.within and self.session.analysis:  # Only the job knows the sites.
            return sizes | self.session.analysis.kept_sizes
        try:
            return {name: target.rows for name, target in class_targets(sizes, settings).items()}
        except InputError:  # The running job reports it.
            return sizes

    def _enlarged(self, sizes: dict[str | None, int]) -> dict[str | None, int]:
        return {name: count for name, count in self.session.settings.grow if name in sizes}

    def _list(self, classes: list[tuple[str | None, int, int]]) -> None:
        if classes == self._listed:
            return
        self._listed = classes
        with QSignalBlocker(self.classes):
            self.classes.fill(
                [tr("Class"), tr("Before"), tr("After")],
                [(class_caption(name), f"{before:,}", f"{after:,}") for name, before, after in classes],
            )
            for index in range(len(classes)):
                cell = self.classes.cell(index, AFTER)
                cell.setFlags(cell.flags() | Qt.ItemFlag.ItemIsEditable)
                cell.setForeground(QColor(colours().accent))
                cell.setToolTip(as_tooltip(translated(DECLARATIONS["keep"].help)))
        self.classes.fit_height(VISIBLE_CLASSES)

    def _click_class(self, item: QTableWidgetItem) -> None:
        name, before, after = self._listed[item.row()]
        if item.column() == AFTER:
            self.classes.editItem(item)
        elif after < before:
            self.session.show_class(name)

    def _edit_target(self, item: QTableWidgetItem) -> None:
        (name, before, _), typed = self._listed[item.row()], item.text()
        self._listed = []  # Whatever was typed gives way to the count that it leads to.
        try:
            amount = parse_setting("keep", typed.strip() or None)
        except InputError as error:
            self.session.fail(error)
            return
        if isinstance(amount, int) and amount > before:
            self._offer_to_enlarge(name, before, amount)
        elif name is None:
            self.session.change({"keep": amount})
        else:
            self._set_class(name, target=amount)
        self.refresh()

    def _offer_to_enlarge(self, name: str | None, before: int, count: int) -> None:
        if name is None:
            self.session.fail(
                InputError("There are only {rows:,} rows. Only a class can be enlarged.", rows=before)
            )
            return
        enlarge = partial(self._set_class, name, grow=count)
        if name in dict(self.session.settings.grow):
            enlarge()
            return
        message = Message(
            "Class “{name}” has {rows:,} real rows. Reaching {count:,} takes made rows, which are marked as "
            "such.",
            name=name,
            rows=before,
            count=count,
        )
        self.session.tell(Notice((message,), False, Message("Enlarge the class"), enlarge))

    def _set_class(self, name: str, target: Fraction | int | None = None, grow: int | None = None) -> None:
        changes = {}
        for setting, value in (("targets", target), ("grow", grow)):
            amounts = {**dict(getattr(self.session.settings, setting)), name: value}
            changes[setting] = tuple(pair for pair in amounts.items() if pair[1] is not None)
        self.session.change(changes)

    def _start_drag(self) -> None:
        self._drag = object()

    def _slide(self, percent: int) -> None:
        gesture = self._drag if self.slider.isSliderDown() else None
        self.session.change({"keep": Fraction(percent, 100)}, gesture=gesture)

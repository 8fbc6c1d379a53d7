"""Building a rule by mouse: a condition on rows, or a column to work within."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from app.dialogs.dialog import Dialog
from app.session import jobs
from app.widgets.basics import described, label
from app.widgets.editors import compact_combo
from app.widgets.language import tr, translated
from app.widgets.worker import Worker
from core.settings.choices import Kind
from core.settings.conditions import Condition, Relation
from core.settings.notation import Names
from core.support.errors import InputError

if TYPE_CHECKING:
    from core.tables.table import Column, Table

_MOST_LISTED = 500


class _RuleDialog(Dialog):
    """Can be accepted only while the rule on screen has been tried on the table, and works."""

    def __init__(self, parent: QWidget, title: str, table: Table) -> None:
        super().__init__(parent, title, tr("Add the rule"))
        self.table = table
        self.worker = Worker("rule", self)
        self.finished.connect(self.worker.close)
        self.column_choice = described(
            compact_combo(), tr("Column"), tr("The column that the rule looks at.")
        )
        self.column_choice.addItems(table.names)
        self.form = QFormLayout()
        self.form.addRow(tr("Column"), self.column_choice)
        self.outcome = label(bold=True)
        self.body.addLayout(self.form)
        self.body.addStretch()
        self.body.addWidget(self.outcome)
        self.setMinimumWidth(420)

    @property
    def column(self) -> Column:
        return self.table.columns[self.column_choice.currentIndex()]

    def show_outcome(self, text: str, usable: bool = False) -> None:
        self.outcome.setText(text)
        self.accept_button.setEnabled(usable)

    def show_refusal(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            raise error
        self.show_outcome(translated(error.message))


class ConditionDialog(_RuleDialog):
    def __init__(self, parent: QWidget, title: str, table: Table) -> None:
        super().__init__(parent, title, table)
        self.relation_choice = described(compact_combo(), tr("Comparison"), tr("How the cells are compared."))
        self.typed = described(QLineEdit(), tr("Value"), tr("Separate several values with commas."))
        self.listed = described(QListWidget(), tr("Values"), tr("Tick one or more values."))
        self.form.addRow(tr("Comparison"), self.relation_choice)
        self.form.addRow(tr("Value"), self.typed)
        self.form.addRow(tr("Values"), self.listed)
        self.column_choice.currentIndexChanged.connect(self._offer)
        self.relation_choice.currentIndexChanged.connect(self._count)
        self.typed.textChanged.connect(self._count)
        self.listed.itemChanged.connect(self._count)
        self._offer()

    @property
    def condition(self) -> Condition | None:
        """`None` while a value is still wanted."""
        if self.relation_choice.currentIndex() < 0:
            return None
        sign, takes_values = self.relation_choice.currentData()
        relation, text = Relation(sign), self.typed.text().strip()
        if not takes_values:
            return Condition(self.column.name, relation, ())
        if self.listed.count():
            items = map(self.listed.item, range(self.listed.count()))
            values = tuple(item.text() for item in items if item.checkState() is Qt.CheckState.Checked)
        else:
            values = () if not text else (text,) if relation.orders else Names().parse(text)
        return Condition(self.column.name, relation, values) if values else None

    def _offer(self) -> None:
        column = self.column
        is_date = column.kind is Kind.DATE
        orderings = {
            Relation.AT_LEAST: tr("is on or after") if is_date else tr("is at least"),
            Relation.AT_MOST: tr("is on or before") if is_date else tr("is at most"),
            Relation.ABOVE: tr("is after") if is_date else tr("is above"),
            Relation.BELOW: tr("is before") if is_date else tr("is below"),
        }
        equalities = {Relation.IS: tr("is"), Relation.IS_NOT: tr("is not")}
        self.relation_choice.clear()
        self.typed.clear()
        self.typed.setPlaceholderText("2024-01-31" if is_date else "")
        self.listed.clear()
        for level in sorted(column.levels, key=str.casefold) if len(column.levels) <= _MOST_LISTED else ():
            item = QListWidgetItem(level)
            item.setCheckState(Qt.CheckState.Unchecked)
            self.listed.addItem(item)
        for relation, text in (equalities if column.numbers is None else orderings | equalities).items():
            self.relation_choice.addItem(text, (relation.value, True))
        self.relation_choice.addItem(tr("is empty"), (Relation.IS.value, False))
        self.relation_choice.addItem(tr("is not empty"), (Relation.IS_NOT.value, False))

    def _count(self) -> None:
        takes_values = self.relation_choice.currentIndex() >= 0 and self.relation_choice.currentData()[1]
        self.form.setRowVisible(self.listed, takes_values and self.listed.count() > 0)
        self.form.setRowVisible(self.typed, takes_values and not self.listed.count())
        self.worker.cancel()
        if condition := self.condition:
            self.accept_button.setEnabled(False)
            self.worker.run(
                partial(jobs.count_meeting, self.table, condition), self._counted, self.show_refusal
            )
        else:
            self.show_outcome(tr("Choose a value."))

    def _counted(self, count: int) -> None:
        text = tr(
            "{count:,} of {rows:,} rows {count:meets|meet} this rule.", count=count, rows=self.table.row_count
        )
        self.show_outcome(text, usable=count > 0)


class WithinDialog(_RuleDialog):
    def __init__(self, parent: QWidget, title: str, table: Table) -> None:
        super().__init__(parent, title, table)
        self.cut_choice = described(
            compact_combo(), tr("Parts"), tr("How a column of numbers or dates is cut.")
        )
        self.cut_choice.addItems([tr("Automatic"), tr("Equal ranges"), tr("Cut at values")])
        self.ranges = described(
            QSpinBox(minimum=2, maximum=1000, value=5), tr("Ranges"), tr("How many ranges.")
        )
        self.edges = described(
            QLineEdit(placeholderText="18 65"), tr("Values"), tr("Separate them with spaces.")
        )
        self.form.addRow(tr("Parts"), self.cut_choice)
        self.form.addRow(tr("Ranges"), self.ranges)
        self.form.addRow(tr("Values"), self.edges)
        first_category = next((index for index, each in enumerate(table.columns) if each.levels), 0)
        self.column_choice.setCurrentIndex(first_category)
        for combo in (self.column_choice, self.cut_choice):
            combo.currentIndexChanged.connect(self._count)
        self.ranges.valueChanged.connect(self._count)
        self.edges.textChanged.connect(self._count)
        self._count()

    @property
    def entry(self) -> str:
        """As `--within` spells it."""
        cuts = ("", f":{self.ranges.value()}", "@" + "/".join(self.edges.text().split()))
        return self.column.name + cuts[self._cut]

    @property
    def _cut(self) -> int:
        return 0 if self.column.numbers is None else self.cut_choice.currentIndex()

    def _count(self) -> None:
        self.form.setRowVisible(self.cut_choice, self.column.numbers is not None)
        self.form.setRowVisible(self.ranges, self._cut == 1)
        self.form.setRowVisible(self.edges, self._cut == 2)
        self.worker.cancel()
        if self._cut == 2 and not self.edges.text().strip():
            self.show_outcome(tr("Choose a value."))
        else:
            self.accept_button.setEnabled(False)
            self.worker.run(
                partial(jobs.site_sizes, self.table, self.entry), self._counted, self.show_refusal
            )

    def _counted(self, sizes: tuple[int, int, int]) -> None:
        count, smallest, largest = sizes
        text = tr(
            "{count:,} {count:part|parts}, of {smallest:,} to {largest:,} rows.",
            count=count,
            smallest=smallest,
            largest=largest,
        )
        self.show_outcome(text, usable=True)

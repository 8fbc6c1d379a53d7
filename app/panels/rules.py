"""Which rows count: filters, rows to always keep, and sites. Folded away until there is a rule."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.dialogs.rules import ConditionDialog, WithinDialog
from app.panels.section import Fold
from app.session.state import Session
from app.widgets.basics import ElidedLabel, flat_button, label, row
from app.widgets.language import as_tooltip, tr, translated
from core.settings.conditions import ROW_NUMBER, Condition, Relation
from core.settings.declarations import DECLARATIONS

_RULES = ("where", "always_keep", "within")


class RulesPanel(Fold):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Rules"), tr("Use only some rows, always keep some, or work within each site."))
        self._session = session
        self._shown: dict[str, tuple[Condition | str, ...]] = dict.fromkeys(_RULES, ())
        self._lists: dict[str, QVBoxLayout] = {}
        self.add_buttons = {}
        layout = QVBoxLayout(self.content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for name in _RULES:
            title, tip = translated(DECLARATIONS[name].title), translated(DECLARATIONS[name].help)
            self.add_buttons[name] = add = flat_button(tr("Add…"), title, tip)
            add.clicked.connect(partial(self._ask, name))
            layout.addLayout(row(label(title, wrap=False), None, add))
            self._lists[name] = QVBoxLayout()
            layout.addLayout(self._lists[name])

    def refresh(self) -> None:
        rules = {name: getattr(self._session.settings, name) or () for name in _RULES}
        if rules == self._shown:
            return
        self._shown = rules
        for name, lines in self._lists.items():
            while (item := lines.takeAt(0)) and (old := item.widget()):
                old.hide()
                old.deleteLater()
            for rule in rules[name]:
                lines.addWidget(self._line(name, rule))
        count = sum(map(len, rules.values()))
        self.toggle.setText(tr("Rules ({count})", count=count) if count else tr("Rules"))
        self.toggle.setChecked(self.toggle.isChecked() or count > 0)

    def _line(self, name: str, rule: Condition | str) -> QWidget:
        text = ElidedLabel()
        text.setText(_caption(rule))
        text.setToolTip(as_tooltip(rule if isinstance(rule, str) else rule.brief))
        remove = flat_button("✕", tr("Remove the rule"), tr("Remove the rule"))
        rest = tuple(each for each in self._shown[name] if each != rule)
        remove.clicked.connect(
            lambda: self._session.change({name: rest or (None if name == "within" else ())})
        )
        line = QWidget()
        layout = row(text, remove, stretch=text)
        layout.setContentsMargins(16, 0, 0, 0)
        line.setLayout(layout)
        return line

    def _ask(self, name: str) -> None:
        if not (prepared := self._session.prepared):
            return
        kind = WithinDialog if name == "within" else ConditionDialog
        dialog = kind(self, translated(DECLARATIONS[name].title), prepared.table)
        dialog.accepted.connect(
            lambda: self._session.add_rule(
                name, dialog.entry if isinstance(dialog, WithinDialog) else dialog.condition
            )
        )
        dialog.open()


def _caption(rule: Condition | str) -> str:
    if isinstance(rule, str):
        return rule
    if rule.column == ROW_NUMBER:
        picked = rule.values[0][:60].replace(" ", ", ")
        return (
            tr("rows {rows}", rows=picked)
            if rule.relation is Relation.IS
            else tr("not rows {rows}", rows=picked)
        )
    if not rule.values:
        is_empty = rule.relation is Relation.IS
        return f"{rule.column} {tr('is empty') if is_empty else tr('is not empty')}"
    sign = {"!=": "≠", ">=": "≥", "<=": "≤"}.get(rule.relation, rule.relation)
    return f"{rule.column} {sign} {', '.join(rule.values)[:200]}"

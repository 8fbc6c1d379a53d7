"""A condition on rows, such as `age>=18` or `site=a,b`. It is data, and is never run as code."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from core.settings.notation import Names, Notation
from core.support.messages import Message

if TYPE_CHECKING:
    from core.support.arrays import Integers

ROW_NUMBER = "#row"
"""Stands where a column's name would, for rows picked by hand: `#row=3,10-12`, counted from 1."""


class Relation(StrEnum):
    IS = "="
    IS_NOT = "!="
    AT_LEAST = ">="
    AT_MOST = "<="
    ABOVE = ">"
    BELOW = "<"

    @property
    def orders(self) -> bool:
        return self not in (Relation.IS, Relation.IS_NOT)


# As MATLAB, Excel, print and a Chinese keyboard spell them.
_SPELLINGS = {
    **{"==": "=", "~=": "!=", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<="},
    **{"！＝": "!=", "＞＝": ">=", "＜＝": "<=", "＝": "=", "＞": ">", "＜": "<"},
    **{relation.value: relation.value for relation in Relation},
}
_SIGN = "|".join(sorted(_SPELLINGS, key=len, reverse=True))
_CONDITION = re.compile(rf'\s*(?:"((?:[^"]|"")+)"|(.+?))\s*({_SIGN})\s*(.*?)\s*', re.DOTALL)


@dataclass(frozen=True)
class Condition:
    column: str
    relation: Relation
    values: tuple[str, ...]
    """As typed. None at all stands for a missing cell."""

    def __str__(self) -> str:
        needs_quotes = re.search(rf'{_SIGN}|^"|[!~！]$', self.column)
        column = '"' + self.column.replace('"', '""') + '"' if needs_quotes else self.column
        values = self.values[0] if self.relation.orders else Names().typed(self.values)
        return f"{column}{self.relation}{' ' * values.startswith(('=', '>'))}{values}"

    @property
    def brief(self) -> str:
        text = str(self)
        return text if len(text) <= 60 else text[:59] + "…"


def parse_condition(text: str) -> Condition:
    match = _CONDITION.fullmatch(text)
    if not match:
        raise ValueError
    quoted_name, name, sign, rest = match.groups()
    column, relation = name or quoted_name.replace('""', '"'), Relation(_SPELLINGS[sign])
    if relation.orders and not rest:
        raise ValueError
    if relation.orders or column == ROW_NUMBER:
        return Condition(column, relation, (rest.strip('"'),))
    return Condition(column, relation, tuple(value.strip() for value in Names().parse(rest)) if rest else ())


def on_rows(relation: Relation, rows: Integers) -> Condition:
    """`rows` rise, and count from 0."""
    breaks = (rows[1:] - rows[:-1] > 1).nonzero()[0]
    firsts, lasts = [int(rows[0]), *rows[breaks + 1].tolist()], [*rows[breaks].tolist(), int(rows[-1])]
    spans = (f"{a + 1}" if a == b else f"{a + 1}-{b + 1}" for a, b in zip(firsts, lasts, strict=True))
    return Condition(ROW_NUMBER, relation, (" ".join(spans),))


class Conditions(Notation):
    repeatable = True

    def parse(self, written: Any) -> tuple[Condition, ...]:
        items = [written] if isinstance(written, str | Condition) else written
        found = (each if isinstance(each, Condition) else parse_condition(each) for each in items)
        return tuple(dict.fromkeys(found))

    def write(self, value: tuple[Condition, ...]) -> list[str]:
        return list(map(str, value))

    def expected(self) -> Message:
        return Message("a condition such as age>=18, audit=yes or site=a,b")

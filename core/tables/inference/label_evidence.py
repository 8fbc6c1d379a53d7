"""What speaks for a column being the class: its name, its place in the table, and its values."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from core.settings.choices import Kind
from core.support import limits
from core.support.arrays import Integers
from core.tables.inference.indicators import OneHot, one_hot_groups
from core.tables.table import Column, Table

# fmt: off
_TARGET_WORDS = frozenset(("label", "labels", "target", "标签", "目标"))
_CLASS_WORDS = frozenset((
    "class", "classes", "classe", "clase", "klasse", "species", "variety", "diagnosis",
    "类别", "分类", "种类", "品种", "诊断",
))
_OUTCOME_WORDS = frozenset((
    "y", "gt", "gnd", "outcome", "survived", "churn", "fraud", "anomaly", "outlier", "spam", "attrition",
    "exited", "结果", "违约", "欺诈", "流失",
))
_SEX_WORDS = frozenset(("sex", "gender", "性别"))
_ATTRIBUTE_WORDS = _SEX_WORDS | frozenset((
    "id", "year", "month", "day", "weekday", "hour", "quarter", "age", "count", "number", "quantity",
    "children", "name", "city", "country", "region", "fold", "split", "train", "note", "notes",
    "comment", "comments", "remarks", "年份", "月份", "年龄", "数量", "姓名", "城市", "地区", "备注",
))
_AMOUNT_WORDS = frozenset(("price", "value", "cost", "sales", "salary", "价格"))
# fmt: on
CLASS_NAMES = _TARGET_WORDS | _CLASS_WORDS
_CLOCK = re.compile(r"-?\d+:\d\d")
_SEXES = ({"m", "f"}, {"male", "female"}, {"男", "女"})


class Naming(IntEnum):
    ATTRIBUTE = -1
    """Such as sex or year: it describes a row, and is hardly ever predicted."""
    PLAIN = 0
    MENTION = 1
    """Such as “Churn Label”, but also “ticket class” and “previous fraud”."""
    CLASS = 2
    """Exactly “class” or “species”, which can also be one more fact about a row."""
    OUTCOME = 3
    TARGET = 4


# For each naming: the most classes that are numbers, the most that are words, and the fewest rows to each.
_BOUNDS = {
    Naming.PLAIN: (10, 50, 2),
    Naming.MENTION: (20, limits.CLASSES, 2),
    Naming.CLASS: (200, limits.CLASSES, 1.2),
    Naming.OUTCOME: (30, limits.CLASSES, 1.5),
    Naming.TARGET: (200, limits.CLASSES, 1.2),
}


@dataclass(frozen=True)
class Evidence:
    """About a column, or a one-hot group, that has few enough values to be classes."""

    name: str
    naming: Naming
    count: int
    most: int
    """How many classes it may turn out to have, when all rows are counted."""
    is_worded: bool
    is_spelled_out: bool = True
    """One column, with the class written in most of its rows."""
    depth: int = 0
    """How many columns stand between it and the nearer end."""
    is_first: bool = False
    is_last: bool = False
    is_lone_grade: bool = False
    """The table's only small whole numbers, next to the last column."""
    follows_its_like: bool = False
    """A later flag in a run of three or more, as in a checklist or a set of dummies."""

    @property
    def is_flag(self) -> bool:
        return self.count == 2

    @property
    def is_at_end(self) -> bool:
        return self.is_first or self.is_last

    @property
    def stands_out(self) -> bool:
        return self.is_at_end or self.is_flag or self.is_lone_grade

    @property
    def looks_like_outcome(self) -> bool:
        has_the_shape = self.stands_out or (self.is_worded and self.count <= 12)
        return self.naming > Naming.PLAIN or (self.naming is Naming.PLAIN and has_the_shape)

    @property
    def weight(self) -> float:
        place = 3 * self.is_last + 1.5 * self.is_first - 3.4 * self.follows_its_like
        place += 1 / (2 + self.depth)
        return 4 * self.naming + place + 2.5 * self.is_flag + 0.4 * (self.is_worded and not self.is_flag)

    def is_rivalled_by(self, other: Evidence) -> bool:
        """Whether someone who opens the table could well mean the other column."""
        if self.naming <= Naming.PLAIN:
            if not self.is_flag:  # Small whole numbers, the weakest sign, yield to any others.
                return other.looks_like_outcome or (other.naming is Naming.PLAIN and not self.is_worded)
            is_strong = other.stands_out or other.naming > Naming.PLAIN
            return other.looks_like_outcome and (is_strong or not self.is_last)
        if other.naming >= min(self.naming, Naming.CLASS):
            return True
        if self.naming is Naming.TARGET or (self.naming is Naming.OUTCOME and self.is_flag):
            return False
        if not other.looks_like_outcome:
            return False
        if other.is_last and not other.follows_its_like and (other.is_flag or not self.is_first):
            return True
        is_weak = self.naming is Naming.MENTION or not self.is_at_end
        return other.is_flag and not self.is_flag and (is_weak or other.naming is Naming.MENTION)


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name) if word[1:]]


def _mentions(name: str, vocabulary: frozenset[str]) -> bool:
    is_in_chinese = any(word in name for word in vocabulary if not word.isascii())
    return is_in_chinese or not vocabulary.isdisjoint(_words(name))


def _naming(name: str, table_names: set[str]) -> Naming:
    word = name.lower()
    if word == "y" and "x" in table_names:
        return Naming.PLAIN
    exact = {Naming.TARGET: _TARGET_WORDS, Naming.OUTCOME: _OUTCOME_WORDS, Naming.CLASS: _CLASS_WORDS}
    mentioned = Naming.MENTION if _mentions(name, CLASS_NAMES | _OUTCOME_WORDS) else Naming.PLAIN
    return next((naming for naming, words in exact.items() if word in words), mentioned)


def _is_attribute(name: str, count: int) -> bool:
    """Two values are no year, month or count: “relapse within a year” is an outcome."""
    if count == 2:
        return name.lower() in _ATTRIBUTE_WORDS or _mentions(name, _SEX_WORDS)
    return _mentions(name, _ATTRIBUTE_WORDS)


def _judged(column: Column, naming: Naming, rows: Integers, row_count: int) -> Evidence | None:
    most, most_words, rows_each = _BOUNDS[naming]
    if column.kind is Kind.NUMBER and column.numbers is not None:
        values = np.unique(column.numbers[rows])
        values = values[~np.isnan(values)]
        count = len(values) if (values == np.round(values)).all() else 0
        most = min(most, 30) if column.name.lower() == "target" else most
        rows_each = 4 if naming is Naming.PLAIN else rows_each
        describes = bool(((values > 1900) & (values < 2100)).all())
    else:
        levels = column.spellings[1] if column.spellings else column.levels
        count, most = len(levels), most_words
        describes = count < 5 and any(pair <= {level.lower() for level in levels} for pair in _SEXES)
        describes = describes or all(map(_CLOCK.match, levels))
    is_sparse = 2 * column.missing > row_count
    if is_sparse and count == 1:
        count = 2  # Blank is the other class.
    elif count > (row_count - column.missing) / rows_each:
        return None
    elif is_sparse and naming < Naming.CLASS:
        naming = Naming.ATTRIBUTE  # Such as the reason for churning, which only churners have.
    if naming is Naming.PLAIN and (describes or _is_attribute(column.name, count)):
        naming = Naming.ATTRIBUTE
    found = Evidence(column.name, naming, count, most, column.numbers is None, not is_sparse)
    return found if 2 <= count <= most else None


@dataclass(frozen=True)
class Survey:
    candidates: list[Evidence]
    """Likeliest first."""
    measured_naming: Naming
    """The strongest name among the measurements. A `target` there makes it a table for regression."""

    def likely(self) -> list[Evidence]:
        likely = [each for each in self.candidates if each.looks_like_outcome]
        if self.measured_naming >= Naming.OUTCOME:
            flags_count = self.measured_naming is Naming.OUTCOME
            return [each for each in likely if each.naming > Naming.PLAIN or (flags_count and each.is_flag)]
        return likely or [each for each in self.candidates if each.is_last and each.is_flag]

    def is_convincing(self, best: Evidence) -> bool:
        """Whether the column needs no question, if it has no rival."""
        is_regression = self.measured_naming is Naming.TARGET
        if best.naming >= Naming.CLASS:
            return not is_regression or best.naming is Naming.TARGET or best.is_last
        if best.naming is Naming.MENTION:
            return not is_regression and (best.is_at_end or best.is_flag)
        # Beside a price, a category may be just one more thing that explains it.
        bearable = Naming.MENTION if best.is_flag and best.is_last else Naming.PLAIN
        leads = best.is_first and (best.is_worded or best.name == "Column 1")
        is_in_place = (best.is_last or leads) and best.is_spelled_out
        return best.naming is Naming.PLAIN and is_in_place and self.measured_naming <= bearable

    def beats_no_class(self, best: Evidence) -> bool:
        """In a table that ends in a measurement, a plain column in the middle is more often a feature."""
        if best.naming is not Naming.PLAIN:
            return best.naming > Naming.PLAIN
        ends_in_classes = best.is_at_end or any(each.is_last for each in self.likely())
        return ends_in_classes and self.measured_naming < Naming.OUTCOME


def survey(table: Table, rows: Integers) -> Survey:
    names = {name.lower() for name in table.names}
    groups = {column: group for group in one_hot_groups(table, rows) for column in group.columns}
    found: list[Evidence | None] = []
    measured = Naming.PLAIN
    for part in dict.fromkeys(groups.get(column, column) for column in table.columns):
        if isinstance(part, OneHot):
            count = len(part.columns)
            found.append(Evidence(part.name, _naming(part.stem, names), count, count, True, False))
            continue
        naming = Naming.TARGET if part.name == table.declared_label else _naming(part.name, names)
        if part.kind is Kind.TEXT and naming is Naming.PLAIN:
            continue
        evidence = _judged(part, naming, rows, table.row_count)
        varies = part.kind is Kind.NUMBER and part.missing < table.row_count
        if not evidence:
            # An empty “class”, like a price, leaves it open what the table is about.
            doubt = Naming(naming >= Naming.CLASS or (varies and _mentions(part.name, _AMOUNT_WORDS)))
            measured = max(measured, naming if varies and naming >= Naming.OUTCOME else doubt)
        # Identifiers, dates and remarks take no place: the class often stands just inside them.
        if evidence:
            takes_place = evidence.is_spelled_out or evidence.naming is not Naming.ATTRIBUTE
        else:
            is_id = part.heading == "" or "id" in _words(part.name)
            takes_place = (varies or len(part.levels) > 1) and not is_id
        found += [evidence] * takes_place
    return Survey(sorted(_placed(found), key=lambda each: -each.weight), measured)


def _placed(found: list[Evidence | None]) -> list[Evidence]:
    placed = []
    grades = [at for at, each in enumerate(found) if each and not each.is_worded and not each.is_flag]
    flags = {at for at, each in enumerate(found) if each and each.is_flag and each.naming is Naming.PLAIN}
    for index, each in enumerate(found if len(found) > 1 else []):
        if each is None:
            continue
        is_first, is_last = index == 0, index == len(found) - 1
        if not each.is_worded and not each.is_flag and each.naming <= Naming.PLAIN and (is_first or is_last):
            # Small whole numbers stand out only among columns that are not like them.
            others = [other for other in found if other and other is not each]
            alike = sum(other.count == each.count and not other.is_worded for other in others)
            is_first, is_last = is_first and not others, is_last and 2 * alike < len(found) - 1
        follows = {index - 1, index} <= flags and not flags.isdisjoint((index - 2, index + 1))
        ends = replace(each, depth=min(index, len(found) - 1 - index), is_first=is_first, is_last=is_last)
        is_lone_grade = grades == [index] == [len(found) - 2]
        placed.append(replace(ends, is_lone_grade=is_lone_grade, follows_its_like=follows))
    return placed

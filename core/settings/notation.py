"""How each type of setting is typed by users and written in a record."""

import codecs
import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import Any

from core.support.messages import Message


def folded(text: str) -> str:
    """What is left of a name or a label when letter case, width and spacing are ignored."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _plain(written: Any) -> str:
    """Folds case, and the full-width digits and marks that a Chinese keyboard types."""
    return unicodedata.normalize("NFKC", str(written)).strip().lower()


def _fraction(written: Any) -> Fraction:
    text = folded(str(written))
    if "e" in text:
        # Fraction would expand 1e999999999 digit by digit.
        return Fraction(str(float(text)))
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


class Notation(ABC):
    automatic_allowed = False
    repeatable = False
    """The option is given once for each item of its written value."""

    @abstractmethod
    def parse(self, written: Any) -> Any:
        """Takes what a user types, what a record holds, or a value that it has returned."""

    @abstractmethod
    def expected(self) -> Message: ...

    def write(self, value: Any) -> Any:
        return value

    def typed(self, value: Any) -> str:
        """The value as a user would type it."""
        return str(self.write(value))

    def means_automatic(self, written: Any) -> bool:
        return isinstance(written, str) and _plain(written) == "auto"


@dataclass
class Whole(Notation):
    lowest: int
    highest: int

    def parse(self, written: Any) -> int:
        value = int(_plain(written))
        _require(self.lowest <= value <= self.highest)
        return value

    def expected(self) -> Message:
        return Message("a whole number from {low:,} to {high:,}", low=self.lowest, high=self.highest)


@dataclass
class Real(Notation):
    lowest: float
    highest: float

    def parse(self, written: Any) -> float:
        value = float(_plain(written))
        _require(self.lowest <= value <= self.highest)
        return value

    def typed(self, value: Any) -> str:
        return repr(value).removesuffix(".0")

    def expected(self) -> Message:
        return Message("a number from {low:,.0f} to {high:,.0f}", low=self.lowest, high=self.highest)


@dataclass
class Span(Notation):
    lowest: int
    highest: int
    automatic: tuple[int, int]

    def parse(self, written: Any) -> tuple[int, int]:
        if self.means_automatic(written):
            return self.automatic
        parts = written if isinstance(written, tuple | list) else re.split("[-:–]", _plain(written))
        ends = [int(_plain(end)) for end in parts]
        _require(len(ends) <= 2 and self.lowest <= ends[0] <= ends[-1] <= self.highest)
        return ends[0], ends[-1]

    def write(self, value: tuple[int, int]) -> str:
        return str(value[0]) if value[0] == value[1] else f"{value[0]}-{value[1]}"

    def expected(self) -> Message:
        return Message(
            "auto, a number or a range such as 1-15, within {low} to {high}",
            low=self.lowest,
            high=self.highest,
        )


@dataclass
class Share(Notation):
    highest: Fraction

    def parse(self, written: Any) -> Fraction:
        value = _fraction(written)
        _require(0 <= value <= self.highest)
        return value

    def write(self, value: Fraction) -> str:
        return f"{value * 100}%" if (value * 100).denominator == 1 else str(value)

    def expected(self) -> Message:
        return Message("a share such as 0.2 or 20%, at most {high:.0%}", high=float(self.highest))


class Amount(Share):
    """A `Fraction` is a share of the rows, and an `int` is a count of them."""

    def __init__(self) -> None:
        super().__init__(Fraction(1))

    def parse(self, written: Any) -> Any:
        groups = _plain(written).split(",")
        is_count = all(group.isdigit() for group in groups) and all(len(group) == 3 for group in groups[1:])
        is_count = is_count and not groups[0].startswith("0") and not isinstance(written, Fraction)
        value = int("".join(groups)) if is_count else super().parse(written)
        _require(value > 0)
        return value

    def write(self, value: Any) -> Any:
        return value if isinstance(value, int) else super().write(value)

    def expected(self) -> Message:
        return Message("a share above 0 such as 1/3, 0.25 or 25%, or a row count such as 5000")


class Bytes(Notation):
    _UNITS = (("tb", 2**40), ("gb", 2**30), ("mb", 2**20))
    _FEWEST = 256 * 2**20

    def parse(self, written: Any) -> int:
        text = folded(str(written)).replace("ib", "b").removesuffix("b") + "b"
        is_count = isinstance(written, int)
        value = written if is_count else int(_fraction(text[:-2]) * dict(self._UNITS)[text[-2:]])
        _require(value >= self._FEWEST)
        return value // 2**20 * 2**20

    def write(self, value: int) -> str:
        name, size = next(unit for unit in self._UNITS if value % unit[1] == 0 or unit[0] == "mb")
        return f"{value // size}{name.upper()}"

    def expected(self) -> Message:
        return Message("a size of at least 256MB, such as 1GB")


class Edges(Notation):
    def parse(self, written: Any) -> tuple[float, ...]:
        parts = written if isinstance(written, list | tuple) else _plain(written).replace(",", " ").split()
        edges = () if parts == ["none"] else tuple(float(part) for part in parts)
        _require(len(edges) <= 20 and all(low < high for low, high in pairwise((0, *edges, 1))))
        return edges

    def write(self, value: tuple[float, ...]) -> list[float]:
        return list(value)

    def typed(self, value: tuple[float, ...]) -> str:
        return ",".join(map(str, value)) or "none"

    def expected(self) -> Message:
        return Message("up to 20 rising numbers between 0 and 1, such as 0.4,0.7")


class Choice(Notation):
    def __init__(self, options: type[StrEnum], automatic: bool = False) -> None:
        self.options = options
        self.automatic_allowed = automatic

    def parse(self, written: Any) -> StrEnum:
        return self.options(_plain(written))

    def write(self, value: StrEnum) -> str:
        return str(value)

    def expected(self) -> Message:
        words = [*self.options, *["auto"] * self.automatic_allowed]
        return Message("one of: {options}", options=", ".join(words))


@dataclass
class Mark(Notation):
    """A character, given as itself or by its name."""

    by_name: dict[str, str]

    def parse(self, written: Any) -> str:
        mark = "\t" if written == "\\t" else written
        return str(mark) if mark in self.by_name.values() else self.by_name[_plain(mark)]

    def write(self, value: str) -> str:
        return next(name for name, mark in self.by_name.items() if mark == value)

    def expected(self) -> Message:
        return Message("one of: {options}", options=", ".join(self.by_name))


class YesNo(Notation):
    def parse(self, written: Any) -> bool:
        return {"yes": True, "true": True, "no": False, "false": False}[_plain(written)]

    def typed(self, value: bool) -> str:
        return "yes" if value else "no"

    def expected(self) -> Message:
        return Message("one of: {options}", options="yes, no")


class Encoding(Notation):
    def parse(self, written: Any) -> str:
        "".encode(written)  # Refuses codecs that are not for text, such as zip.
        return codecs.lookup(written).name

    def expected(self) -> Message:
        return Message("the name of an encoding, such as utf-8, gbk or cp1252")


@dataclass
class Name(Notation):
    blank: str | None = None
    """The word that stands for no name at all."""

    def parse(self, written: Any) -> str:
        _require(isinstance(written, str))
        return "" if _plain(written) == self.blank else str(written)

    def typed(self, value: str) -> str:
        return value or self.blank or ""

    def means_automatic(self, written: Any) -> bool:
        return False  # A column or a sheet may well be called "auto".

    def expected(self) -> Message:
        return Message("a name")


class Names(Name):
    """Comma-separated, and quoted as in CSV where a name holds a comma."""

    def parse(self, written: Any) -> Any:
        names = self._split(written) if isinstance(written, str) else list(written)
        _require(bool(names) and all(isinstance(name, str) for name in names))
        return tuple(dict.fromkeys(names))

    def write(self, value: Any) -> Any:
        return list(value)

    def typed(self, value: Any) -> str:
        line = io.StringIO()
        csv.writer(line).writerow(self.write(value))
        return line.getvalue().removesuffix("\r\n")

    def expected(self) -> Message:
        return Message("names separated by commas")

    @staticmethod
    def _split(text: str) -> list[str]:
        return [name for row in csv.reader(io.StringIO(text), skipinitialspace=True) for name in row]


class Pairs(Names):
    def __init__(self, values: Notation, free_values: bool = False) -> None:
        """Either the names or, with `free_values`, the values may hold an equals sign."""
        self.values = values
        self._divide = str.split if free_values else str.rsplit

    def parse(self, written: Any) -> Any:
        if isinstance(written, Mapping):
            written = list(written.items())
        items = self._split(written) if isinstance(written, str) else written
        pairs = [self._divide(item, "=", 1) if isinstance(item, str) else item for item in items]
        return tuple({str(name): self.values.parse(value) for name, value in pairs}.items())

    def write(self, value: Any) -> Any:
        return [f"{name}={self.values.typed(each)}" for name, each in value]

    def expected(self) -> Message:
        return Message(
            "name=value pairs separated by commas, each with {value}", value=self.values.expected()
        )

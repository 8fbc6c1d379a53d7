"""Judging a column: its kind, its values, and what had to be repaired on the way."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.settings.notation import folded
from core.support import limits, scratch
from core.support.arrays import Integers
from core.support.errors import ImportChoiceError, InputError
from core.support.messages import Message, Note, Remedy, quoted
from core.tables.formulas import are_formulas
from core.tables.inference import dates, numbers
from core.tables.pieces import Pieces
from core.tables.table import Column

_SAMPLE = 120
_PROBE_ROWS = 2_000
_DIGIT = re.compile(r"\d")
MOST_LEVELS = 200_000
_FEW_VALUES = 12
_ALLELES = re.compile(r"(?:([a-z])[/|]?\1)+")
_DATE_TYPES = (pl.Date, pl.Datetime)


def to_text(cells: pl.Series) -> pl.Series:
    """Cells of any type as text, null where they are missing."""
    if cells.dtype.is_nested():
        text = [
            None if cell is None else json.dumps(cell, default=str, ensure_ascii=False)
            for cell in cells.to_list()
        ]
        return pl.Series(cells.name, text, pl.String)
    if cells.dtype == pl.Binary:
        return cells.bin.encode("hex")
    if cells.dtype == pl.Duration:
        return dates.as_hours(cells)
    if cells.dtype == pl.Time:
        return cells.dt.to_string("%H:%M:%S%.f")
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if cells.dtype == pl.Datetime:
        return cells.dt.to_string(
            "%Y-%m-%d %H:%M:%S%.f" + ("%:z" if getattr(cells.dtype, "time_zone", "") else "")
        )
    return cells.cast(pl.String)


def _spread(cells: pl.Series) -> list[str]:
    return cells.gather_every(max(1, len(cells) // _SAMPLE)).to_list()


def _too_long(text: pl.Series) -> pl.Series:
    return text.str.len_chars() > limits.CELL_LENGTH


def _present(text: pl.Series, spellings: pl.Series) -> pl.Series:
    """Where a column of numbers or dates has something other than a word for "missing"."""
    short = spellings.filter((spellings.str.len_bytes() < 8) & ~spellings.str.contains("^-?[0-9]"))
    words = short.filter(short.str.to_lowercase().is_in(list(numbers.MISSING_NUMBER))).unique()
    return ~text.is_in(words.implode())


def _coded(text: Pieces, levels: pl.Series) -> tuple[Integers, tuple[str, ...]]:
    codes, dtype = scratch.empty((len(text),), np.int32), pl.Enum(levels)

    def fill(piece: pl.Series, span: slice) -> None:
        codes[span] = piece.cast(dtype, strict=False).to_physical().cast(pl.Int32).fill_null(-1).to_numpy()

    list(text.each(fill))
    return codes, tuple(levels.to_list())


def with_hazards(column: Column, text: pl.Series) -> Column:
    """Records what an export must look out for in the column's text."""
    might_be_words = column.numbers is None or column.strays
    has_formulas = bool(might_be_words and are_formulas(text).any())
    return replace(column, has_formulas=has_formulas, is_ascii=not text.str.contains(r"[^\x00-\x7f]").any())


def _case_has_meaning(groups: Mapping[str, list[int]], counts: list[int]) -> bool:
    """Letter case tells symbols apart, such as an alphabet's or the alleles in AA, Aa and aa; never words."""
    clashes = {key: sorted(counts[index] for index in group) for key, group in groups.items() if group[1:]}
    return sum(len(key) == 1 for key in clashes) > 2 or any(
        _ALLELES.fullmatch(key) and (len(groups) == 1 or not numbers.are_rare(sum(sizes[:-1]), sizes[-1]))
        for key, sizes in clashes.items()
    )


@dataclass(frozen=True)
class Strays:
    """The first of a column's cells that are not what it holds."""

    expected: Message
    text: str
    row: int


@dataclass
class ColumnInference:
    """Judges one column, and collects the notes about it."""

    name: str
    settings: Settings
    wanted: Kind | None
    """The kind that the user chose or the file declares."""
    decimal: str | None
    notes: list[Note] = field(default_factory=list)
    rows: pl.Series | range | None = None
    """The rows that the cells are from, when they are only a part of the column."""
    strays: Strays | None = None
    unit: str | None = None
    day_first: bool | None = None

    def settled(self, judged: Column) -> ColumnInference:
        """Reads any other part of the column just as this one was read."""
        settings = replace(self.settings, decimal=judged.decimal)
        return replace(self, settings=settings, wanted=judged.kind, unit=self.unit or "", strays=None)

    def is_declared(self, cells: pl.Series) -> bool:
        return cells.dtype == pl.Enum and self.wanted in (None, Kind.CATEGORY)

    def declared(self, cells: Pieces) -> Column:
        """An Enum holds the values that its file declares: each is itself, even NA or a change of case."""
        text = cells.mapped(lambda piece: self.written(piece, trim=False))
        used = pl.concat(text.each(lambda piece, _: piece.unique(maintain_order=True)))
        codes, levels = _coded(text, used.filter(used != "").unique(maintain_order=True))
        column = Column(self.name, Kind.CATEGORY, int((codes < 0).sum()), codes=codes, levels=levels)
        return with_hazards(column, pl.Series(levels, dtype=pl.String))

    def column(self, cells: pl.Series) -> Column:
        if self.is_declared(cells):
            return self.declared(Pieces.of(cells))
        is_date = cells.dtype in _DATE_TYPES
        if is_date and self.wanted in (None, Kind.DATE, Kind.NUMBER):
            return self._measured(self.wanted or Kind.DATE, dates.days_since_1970(cells))
        if cells.dtype.is_numeric() and self.wanted in (None, Kind.NUMBER):
            if self.wanted or not cells.dtype.is_integer() or (cells.cast(pl.Float64).abs() < 2.0**53).all():
                return self._measured(Kind.NUMBER, cells, self.decimal or ".")
        elif cells.dtype == pl.Boolean and self.wanted is Kind.NUMBER:
            return self._measured(Kind.NUMBER, cells.cast(pl.Float64))
        written, spellings, odd = self.cleaned(cells)
        return with_hazards(self._from_text(written, spellings) or self._named(written, spellings), odd)

    def written(self, cells: pl.Series, trim: bool) -> pl.Series:
        text = to_text(cells).fill_null("")
        return self._blanked(text.str.strip_chars() if trim else text)

    def cleaned(self, cells: pl.Series) -> tuple[pl.Series, pl.Series, pl.Series]:
        """The cells as trimmed text, their different values, and those that an export must look out for."""
        written = to_text(cells).fill_null("")
        # Most text repeats itself, so what can be learnt from its different values is learnt from them.
        probe = written.head(_PROBE_ROWS)
        spellings = written.unique(maintain_order=True) if 2 * probe.n_unique() < len(probe) else written
        if (spellings.str.len_bytes() > limits.CELL_LENGTH).any() and _too_long(spellings).any():
            raise InputError(
                "The cell in row {row:,} of column “{name}” is longer than the limit of "
                "{limit:,} characters.",
                row=self._row(_too_long(written).arg_true()[0]),
                name=self.name,
                limit=limits.CELL_LENGTH,
            )
        odd = spellings.filter(spellings.str.contains(r"^[-+=@\s]|\s$|[^\x00-\x7f]"))
        if odd.str.contains(r"^\s|\s$").any():
            written, spellings = written.str.strip_chars(), spellings.str.strip_chars()
        return self._blanked(written), self._blanked(spellings), odd

    def _row(self, index: int) -> int:
        return 1 + (index if self.rows is None else int(self.rows[index]))

    def numbers_with(self, strays: pl.DataFrame, values: pl.Series) -> Column:
        """A column that its reader has parsed already, but for some odd words."""
        unknown = strays.filter(self._blanked(strays["text"]) != "")
        if unknown.height:
            self._note_strays(Message("a number"), unknown["text"], unknown["row"])
        column = self._measured(Kind.NUMBER, values, self.decimal or ".", unknown.height)
        return with_hazards(column, strays["text"])

    def _blanked(self, text: pl.Series) -> pl.Series:
        """Empties the cells that the user has declared missing."""
        words = [word.strip().lower() for word in self.settings.missing or ()]
        return text.set(text.str.to_lowercase().is_in(words), "") if words else text

    def _from_text(self, text: pl.Series, spellings: pl.Series) -> Column | None:
        """The column as dates or numbers, if that is what it holds."""
        if self.wanted in (Kind.CATEGORY, Kind.TEXT):
            return None
        sample = [cell for cell in _spread(text) if not numbers.is_missing(cell)]
        if not self.wanted and len(sample) > _FEW_VALUES and not any(map(_DIGIT.search, sample)):
            return None
        if len(sample) <= _FEW_VALUES:
            sample = _spread(text.filter(_present(text, spellings)))
        if not sample and not self.wanted and not spellings.is_in(list(numbers.SURELY_MISSING)).all():
            return None
        looks_dated = 2 * sum(bool(dates.format_of(cell)) for cell in sample) > len(sample)
        if self.wanted is Kind.DATE or (looks_dated and not self.wanted):
            return self._dates(text, _present(text, spellings))
        self.unit = numbers.shared_unit(sample) if self.unit is None else self.unit
        if unit := self.unit:
            self._note(
                Message(
                    "Column “{name}” is read as numbers, without its unit, “{unit}”.",
                    name=self.name,
                    unit=unit,
                ),
                Kind.TEXT,
            )
            text = text.str.strip_suffix(unit).str.strip_chars()
        if unit or self.wanted or 3 * sum(map(numbers.is_number, sample)) >= len(sample):
            return self._numbers(text, _present(text, spellings))
        return None

    def _measured(self, kind: Kind, values: pl.Series, decimal: str = ".", strays: int = 0) -> Column:
        array = values.cast(pl.Float64).to_numpy()
        if self.settings.missing:  # By value, so that -999 also stands for -999.0.
            words = pl.Series(self.settings.missing).str.strip_chars()
            if kind is Kind.DATE:
                codes = dates.parse_dates(words)[0]
            else:
                codes = numbers.parse_numbers(words, decimal).fill_null(numbers.parse_plain(words, "."))
            codes = codes.cast(values.dtype) if values.dtype.is_float() else codes
            array = np.where(np.isin(array, codes.to_numpy()), np.nan, array)
        missing = int(np.count_nonzero(np.isnan(array)))
        return Column(self.name, kind, missing, numbers=array, decimal=decimal, strays=strays)

    def _numbers(self, text: pl.Series, present: pl.Series) -> Column | None:
        codes = text.str.contains(numbers.CODE)
        if not self.wanted and codes.any() and numbers.are_codes(text.filter(present)):
            self._note(
                Message(
                    "Column “{name}” holds codes such as {value}, so it is not read as numbers.",
                    name=self.name,
                    value=text.filter(codes)[0][:60],
                ),
                Kind.NUMBER,
            )
            return None
        decimal = self.settings.decimal or self._decimal(text)
        values = numbers.parse_numbers(text, decimal)
        strays = (present & values.is_null()).arg_true()
        if strays.is_empty():
            return self._measured(Kind.NUMBER, values, decimal)
        good = len(values) - values.null_count()
        if not good and not self.wanted:
            return None
        is_varied = len(strays) < good and values.n_unique() > _FEW_VALUES
        if self.wanted or is_varied or numbers.are_rare(len(strays), good):
            self._note_strays(Message("a number"), text.gather(strays), strays)
            return self._measured(Kind.NUMBER, values, decimal, len(strays))
        self._note(
            Message(
                "Column “{name}” mixes numbers with text such as “{value}” in row {row:,}, "
                "so it is not read as numbers.",
                name=self.name,
                value=text[strays[0]][:60],
                row=self._row(strays[0]),
            ),
            Kind.NUMBER,
        )
        return None

    def _decimal(self, text: pl.Series) -> str:
        marked = text.str.contains("[.,]")
        open_to_both = text.str.contains(r"^[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9]*$")
        decimal = numbers.evident_decimal(_spread(text.filter(marked & ~open_to_both))) or self.decimal
        if decimal is None and len(rows := (open_to_both & text.str.contains(",")).arg_true()):
            raise ImportChoiceError(
                "“{value}” in row {row:,} of column “{name}” could have a decimal comma or a thousands "
                "separator. Set the decimal mark to comma or point.",
                value=text[rows[0]][:60],
                row=self._row(rows[0]),
                name=self.name,
            )
        return decimal or "."

    def _dates(self, text: pl.Series, present: pl.Series) -> Column | None:
        text_or_null = text.set(~present, None)
        if self.day_first is not None:
            days, doubtful = dates.parse_in_order(text_or_null, self.day_first), None
        else:
            days, doubtful = dates.parse_dates(text_or_null)
            if self.rows is not None:
                self.day_first = days.equals(dates.parse_in_order(text_or_null, day_first=True))
        strays = (present & days.is_null()).arg_true()
        if not self.wanted and len(strays) >= len(days) - days.null_count():
            return None
        if len(strays):
            self._note_strays(Message("a date"), text.gather(strays), strays)
        if doubtful is not None:
            self._note(
                Message(
                    "Dates in column “{name}”, such as {value} in row {row:,}, could have the day or the "
                    "month first. They are read with the day first, and exported as written.",
                    name=self.name,
                    value=text[doubtful],
                    row=self._row(doubtful),
                ),
                Kind.TEXT,
            )
        return self._measured(Kind.DATE, days, strays=len(strays))

    def _named(self, text: pl.Series, spellings: pl.Series) -> Column:
        if self.rows is not None:  # A part can show that a column holds names, but not which.
            return Column(self.name, Kind.TEXT, 0)
        # The start of a column of identifiers is enough to show that there are too many for categories.
        distinct = spellings.head(MOST_LEVELS + 100).unique(maintain_order=True)
        if len(distinct) < len(spellings) and (
            len(distinct) <= MOST_LEVELS + 50 or self.wanted is Kind.CATEGORY
        ):
            distinct = spellings.unique(maintain_order=True)
        return self.named(Pieces.of(text, len(text) or 1), distinct)

    def named(self, text: Pieces, distinct: pl.Series) -> Column:
        """`distinct` may stop short once there are too many for categories."""
        blanks = list(numbers.SURELY_MISSING)
        if (distinct.str.contains("^[A-Z]{2}$") & (distinct != "NA")).any():
            blanks.remove("NA")  # Namibia, or North America.
        missing = 0
        if len(distinct) > MOST_LEVELS or distinct.is_in(blanks).any():
            missing = sum(text.each(lambda piece, _: int(piece.is_in(blanks).sum())))
        distinct = distinct.filter(~distinct.is_in(blanks))
        present = len(text) - missing
        repeats = len(distinct) <= min(MOST_LEVELS, max(present // 2, min(present - 1, _FEW_VALUES)))
        kind = self.wanted or (Kind.CATEGORY if repeats else Kind.TEXT)
        if kind is Kind.TEXT and len(distinct) > limits.CLASSES:
            return Column(self.name, kind, missing)
        codes, levels = _coded(text, distinct)
        if kind is Kind.TEXT:
            return Column(self.name, kind, missing, spellings=(codes, levels))
        codes, levels = self._merged(codes, levels)
        return Column(self.name, kind, missing, codes=codes, levels=levels)

    def _merged(self, codes: Integers, levels: tuple[str, ...]) -> tuple[Integers, tuple[str, ...]]:
        """Joins the levels that differ only in case or spacing, under their commonest spelling."""
        groups = defaultdict(list)
        for index, level in enumerate(levels):
            groups[folded(level).removesuffix(".") or level].append(index)
        clashes = {key: group for key, group in groups.items() if len(group) > 1}
        if not clashes:
            return codes, levels
        example = quoted([levels[index] for index in next(iter(clashes.values()))])
        counts = np.bincount(codes + 1, minlength=len(levels) + 1)[1:].tolist()
        if not self.wanted and _case_has_meaning(groups, counts):
            self._note(
                Message(
                    "Column “{name}” uses both small and capital letters, such as {values}. "
                    "They count as different values.",
                    name=self.name,
                    values=example,
                ),
                Kind.CATEGORY,
                Message("Merge them"),
            )
            return codes, levels
        self._note(
            Message(
                "In column “{name}”, values that differ only in letter case, spacing or a full stop, such as "
                "{values}, count as one. They are exported as written.",
                name=self.name,
                values=example,
            ),
            Kind.TEXT,
            Message("Keep them apart"),
        )
        recode = [-1] * (len(levels) + 1)
        for code, group in enumerate(groups.values()):
            for index in group:
                recode[index] = code
        names = tuple(levels[max(group, key=counts.__getitem__)] for group in groups.values())
        return np.array(recode, np.int32)[codes], names

    def _note_strays(self, expected: Message, text: pl.Series, rows: pl.Series) -> None:
        self.strays = Strays(expected, text[0][:60], self._row(rows[0]))
        if self.rows is None:
            self.note_strays(self.strays, len(rows))

    def note_strays(self, first: Strays, count: int) -> None:
        self._note(
            Message(
                "Column “{name}” has {n:,} {n:cell that is|cells that are} not {expected} and "
                "{n:counts|count} as missing: “{value}” in row {row:,}{n:.|, for example.}",
                name=self.name,
                n=count,
                expected=first.expected,
                value=first.text,
                row=first.row,
            ),
            Kind.CATEGORY,
        )

    def _note(self, message: Message, kind: Kind, caption: Message | None = None) -> None:
        """The note's remedy reads the column as `kind`."""
        captions = {
            Kind.NUMBER: Message("Read as numbers"),
            Kind.CATEGORY: Message("Read as categories"),
            Kind.TEXT: Message("Read as text"),
        }
        kinds = tuple({**dict(self.settings.kinds), self.name: kind}.items())
        self.notes.append(Note(message, Remedy(caption or captions[kind], {"kinds": kinds})))

"""What a saved analysis says about how to repeat its run, and what that run found."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.analysis.examples import Example
from core.analysis.migration import format_1_test_rows
from core.analysis.scores import Check
from core.analysis.size_curve import SizeCurve
from core.analysis.splits import Split
from core.analysis.values import Origin, Prepared
from core.settings.conditions import ROW_NUMBER
from core.settings.declarations import CHOOSING_STAGES, Settings
from core.support.arrays import Flags
from core.support.errors import InputError, SourceMovedError
from core.support.messages import Message, Note, quoted
from core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Recipe:
    settings: Settings
    source_name: str
    source_sha256: str
    source_rows: int
    likely_paths: tuple[Path, ...]
    parts: tuple[Path, ...]
    """The files of a table that was opened from several."""
    own_data: Example | str
    """An example or the pasted cells; empty when the data is a file."""
    needed_columns: tuple[str, ...]
    rows_out: int
    rows_held_out: int
    kept_bits: bytes
    test_bits: bytes | None
    """`None` from format 1, which did not store them."""
    excluded_bits: bytes
    check: Check | None
    size_curve: SizeCurve | None
    record: Mapping[str, Any]
    """All of it, in today's format."""

    def locate(self) -> Origin:
        if self.own_data:
            return self.own_data
        absent = [path for path in self.parts if not path.exists()]
        if self.parts and not absent:
            return self.parts
        for path in () if self.parts else self.likely_paths:
            if path.exists():
                return path
        raise SourceMovedError(
            "The data of this analysis has moved: there is no file at “{path}”.",
            path=[*absent, *self.likely_paths][0],
        )

    def require_columns(self, table: Table) -> None:
        if absent := [name for name in self.needed_columns if name not in table.names]:
            raise InputError(
                "The saved analysis needs {count:a column|columns} that “{file}” does not have: {names}.",
                count=len(absent),
                file=table.source.name,
                names=quoted(absent),
            )

    def was_made_from(self, table: Table) -> bool:
        return table.row_count == self.source_rows and table.source.sha256 == self.source_sha256

    def describes(self, table: Table, settings: Settings) -> bool:
        """Whether this is the saved run itself: the same data under the same settings."""
        return settings.of(*CHOOSING_STAGES) == self.settings.of(*CHOOSING_STAGES) and self.was_made_from(
            table
        )

    def settings_for(self, table: Table) -> Settings:
        """The names of clusters, and rows that were picked by their numbers, mean nothing in other data."""
        if self.was_made_from(table):
            return self.settings
        rules: dict[str, Any] = {
            name: tuple(each for each in getattr(self.settings, name) if each.column != ROW_NUMBER)
            for name in ("where", "always_keep")
        }
        return replace(self.settings, cluster_names=(), **rules)

    def notes_on(self, table: Table) -> list[Note]:
        """How this table differs from the saved one."""
        if self.was_made_from(table):
            return []
        source = table.source
        if source.sha256 == self.source_sha256:
            message = Message(
                "“{file}” is now read as {now:,} rows, not {then:,}, so its rows were chosen afresh.",
                file=source.name,
                now=table.row_count,
                then=self.source_rows,
            )
        elif source.name == self.source_name:
            message = Message(
                "“{file}” has changed since the analysis was saved, so the rows may differ.", file=source.name
            )
        else:
            message = Message(
                "The settings saved for “{saved}” were applied to other data, “{file}”.",
                saved=self.source_name,
                file=source.name,
            )
        messages = [message]
        if any(rule.column == ROW_NUMBER for rule in (*self.settings.where, *self.settings.always_keep)):
            messages.append(
                Message("Rows that were picked by hand belong to the saved data, so those rules are dropped.")
            )
        return [Note(each, needs_decision=True) for each in messages]

    def split(self, table: Table) -> Split:
        if self.test_bits is None:
            testing = format_1_test_rows(
                table, self.settings, self._flags(self.kept_bits), self.rows_held_out
            )
        else:
            testing = np.flatnonzero(self._flags(self.test_bits))
        if len(testing) != self.rows_held_out:
            raise InputError("The saved analysis is damaged: its list of test rows does not fit the data.")
        return Split(testing, np.flatnonzero(self._flags(self.excluded_bits)))

    def kept(self, prepared: Prepared) -> Flags:
        kept = self._flags(self.kept_bits)
        fits = np.count_nonzero(kept & prepared.in_training) == np.count_nonzero(kept) == self.rows_out
        if not fits or not all(kept[rows].any() for rows in prepared.class_rows.values()):
            raise InputError("The saved analysis is damaged: its list of kept rows does not fit the data.")
        return kept

    def _flags(self, bits: bytes) -> Flags:
        return np.unpackbits(np.frombuffer(bits or b"\0", np.uint8), count=self.source_rows).view(bool)

"""The rows that were made to enlarge classes. Imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.support.arrays import Floats, Integers
    from core.support.messages import Note
    from core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Made:
    table: Table
    """The made rows alone, class after class, with the real table's columns, levels and cell types."""
    class_rows: Mapping[str, Integers]
    """Each enlarged class's rows of `table`."""
    matrices: Mapping[str, Floats]
    """Those rows × `Features.names`, finite."""
    donors: Integers
    """For each made row, the real row that it repeats, or that gave it its categories, dates and gaps."""
    notes: tuple[Note, ...]

    @property
    def sizes(self) -> dict[str, int]:
        return {name: len(rows) for name, rows in self.class_rows.items()}

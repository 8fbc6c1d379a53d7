"""The user's choices of what the cluster plots show."""

from dataclasses import dataclass
from enum import StrEnum


class View(StrEnum):
    SEPARATION = "separation"
    PRINCIPAL = "principal"
    COLUMNS = "columns"


class ColourBy(StrEnum):
    CLUSTER = "cluster"
    CLASS = "class"
    POSTERIOR = "posterior"
    BAND = "band"
    KEPT = "kept"
    WEIGHT = "weight"
    COLUMN = "column"


@dataclass(frozen=True)
class Look:
    """`None` leaves a choice to the data."""

    view: View = View.SEPARATION
    columns: tuple[int, ...] = (0, 1, 2)
    """The modelled columns on the axes, in the view of columns."""
    logarithmic: tuple[bool | None, ...] = (None, None, None)
    three_d: bool | None = None
    colour_by: ColourBy | None = None
    colour_column: str = ""
    contours: bool = True
    ellipses: bool = False
    original_contours: bool = False
    rare_classes: bool = True
    other_classes: bool = False
    """All of them, rare or not."""
    hidden: frozenset[int] = frozenset()
    """Positions in the legend."""

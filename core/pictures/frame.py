"""A class's rows in one view: the axes, their scales, and where the rows fall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.values import FittedGroup, Group, Prepared
from core.pictures.layer import Part, drawn_part, spread_rows
from core.pictures.projection import (
    Projection,
    bulk_limits,
    column_view,
    full_limits,
    principal_view,
    separating_view,
)
from core.pictures.scales import LogScale, Scales, column_scale, derived_scale, is_needed, placed
from core.support.arrays import Floats, Integers

_JUDGED_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Frame:
    group: Group
    projection: Projection
    scales: Scales
    part: Part
    """The positions in the group of the rows that are drawn."""
    rows: Integers
    points: Floats
    """On the scales, like the limits."""
    bulk: Floats
    full: Floats
    spans: Floats
    """Of the bulk of the rows on each axis, as if it were linear."""
    whole_numbers: bool

    def place(self, matrix: Floats, part: Part = slice(None)) -> Floats:
        return placed(self.scales, self.projection.apply(matrix, part))

    def place_rows(self, prepared: Prepared, rows: Integers) -> Floats:
        """Rows of one other class, since gaps are filled from the rows that are asked for."""
        from core.analysis.features import feature_matrix

        return self.place(feature_matrix(prepared.table, prepared.features, rows)[0])


def chosen_view(
    group: Group,
    names: tuple[str, ...],
    dimensions: int,
    columns: tuple[int, ...] | None,
    clusters: FittedGroup | None,
) -> Projection:
    if columns:
        return column_view(names, columns)
    if clusters:
        return separating_view(group.matrix, clusters.component, dimensions)
    return principal_view(group.matrix, dimensions)


def framed(group: Group, projection: Projection, logarithmic: Sequence[bool | None]) -> Frame:
    part = drawn_part(len(group.rows))
    linear = projection.apply(group.matrix, part)
    some = linear[:, spread_rows(linear.shape[1], _JUDGED_ROWS)]
    scales = tuple(
        _scale(values, projection.shows_columns, wanted)
        for values, wanted in zip(some, logarithmic, strict=True)
    )
    spans, points = np.diff(bulk_limits(some))[:, 0], placed(scales, linear)
    whole_numbers = not scales[0] and not (some[0] % 1).any()
    limits = bulk_limits(points), full_limits(points)
    return Frame(group, projection, scales, part, group.rows[part], points, *limits, spans, whole_numbers)


def _scale(values: Floats, is_column: bool, wanted: bool | None) -> LogScale | None:
    if wanted is False:
        return None
    scale = column_scale(values) if is_column else derived_scale(values)
    return scale if wanted or is_needed(scale, values) else None

"""A table as named arrays, for MATLAB and NumPy files."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from core.tables.inference.columns import to_text
from core.tables.inference.labels import guess_label
from core.tables.readers.variable_columns import Layout, Placement
from core.tables.readers.variables import COLUMN_NAMES, COLUMN_PLACES
from core.tables.writers.exact_numbers import fits_a_double
from core.tables.writers.excerpt import Excerpt


def identifier(name: str, position: int, taken: set[str]) -> str:
    stem = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:56]
    candidate = stem = stem if re.match("[A-Za-z]", stem) else f"column{position}"
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}_{number}"
    taken.add(candidate)
    return candidate


def own_placements(excerpt: Excerpt, suffix: str) -> dict[str, Placement]:
    layout = excerpt.table.native
    return dict(layout.placements) if isinstance(layout, Layout) and layout.suffix == suffix else {}


def plain_array(cells: pl.Series) -> np.ndarray:
    """Doubles, or else logicals or long integers, or else text."""
    if fits_a_double(cells):
        return cells.cast(pl.Float64).to_numpy()
    if cells.dtype in (pl.Int64, pl.UInt64, pl.Boolean) and not cells.has_nulls():
        return cells.to_numpy()
    return to_text(cells).fill_null("").to_numpy()


def as_x_and_y(excerpt: Excerpt, reserved: Iterable[str]) -> dict[str, np.ndarray]:
    """The numbers as X, the class column as y, each other column on its own, and a list of them all."""
    table, columns = excerpt.table, {cells.name: cells for cells in excerpt.typed_columns()}
    label = excerpt.settings.label if excerpt.settings.label in table.names else guess_label(table).best
    numeric = [name for name in table.names if name != label and fits_a_double(columns[name])]
    groups = [("X", numeric), ("y", [name for name in table.names if name == label])]
    groups += [(name, [name]) for name in columns if name != label and name not in set(numeric)]
    positions = {name: position for position, name in enumerate(columns, 1)}
    taken, arrays, places = {COLUMN_NAMES, COLUMN_PLACES, *reserved}, {}, {}
    for variable, names in groups:
        if names:
            excerpt.report(1.0)
            variable = identifier(variable, positions[names[0]], taken)
            arrays[variable] = np.stack([plain_array(columns[name]) for name in names]).T
            for at, name in enumerate(names, 1):
                places[name] = f"{variable}(:,{at})" if len(names) > 1 else variable
    listings = {COLUMN_NAMES: excerpt.headings, COLUMN_PLACES: [places[name] for name in columns]}
    return arrays | {name: np.array([listing], dtype=object) for name, listing in listings.items()}


def typed_like(placement: Placement, columns: list[pl.Series]) -> np.ndarray:
    """(rows, columns), in the variable's own type."""
    dtype = placement.original.dtype
    if dtype.kind in "US":
        return np.array([cells.fill_null("").to_list() for cells in columns], str).T
    return np.stack([cells.to_numpy() for cells in columns]).T.astype(dtype.newbyteorder("="), copy=False)


def write_numpy(excerpt: Excerpt, path: Path) -> None:
    """A NumPy source gets its own arrays back."""
    if placements := own_placements(excerpt, ".npz"):
        columns = excerpt.typed_columns()
        arrays = {
            name: each.shaped(typed_like(each, [columns[at] for at in each.columns]), "C")
            for name, each in placements.items()
        }
        arrays |= {cells.name: plain_array(cells) for cells in columns[len(excerpt.table.columns) :]}
    else:
        arrays = as_x_and_y(excerpt, ())
        arrays = {name: each if name == "X" else each.ravel() for name, each in arrays.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, values in arrays.items():
            excerpt.report(1.0)
            # savez takes names as keywords, and so would take a column called "file" for its own.
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.save(file, values.astype(str) if values.dtype == object else values, allow_pickle=False)

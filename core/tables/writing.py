"""Writing a table's rows back, unchanged, in the format that a file's ending names."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from core.settings.declarations import DEFAULTS, Settings
from core.settings.notation import folded
from core.support.arrays import Integers
from core.support.atomic import all_or_nothing, check_destination, replacing
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint, portion, unwatched
from core.tables.suffixes import EXPORT_FORMATS, TEXT_SUFFIXES
from core.tables.table import Table
from core.tables.text.store import TextStore
from core.tables.writers import excel as write_excel
from core.tables.writers.excerpt import Excerpt
from core.tables.writers.libsvm import write_libsvm
from core.tables.writers.matlab import write_matlab
from core.tables.writers.parquet import write_parquet
from core.tables.writers.statistics import write_statistics
from core.tables.writers.text import write_text
from core.tables.writers.variables import write_numpy

__all__ = [
    "Output",
    "Written",
    "check_destination",
    "check_format",
    "export_formats",
    "suggested_suffix",
    "write_tables",
]


@dataclass(frozen=True, eq=False)
class Output:
    path: Path
    rows: Integers
    added: Mapping[str, np.ndarray] = field(default_factory=dict)
    """One value for each row, real or made. NaN and masked values are written as empty cells."""
    made: pl.DataFrame | None = None
    """Rows to write after the real ones, with the names and types that `Table.cells` gives."""


@dataclass(frozen=True)
class Written:
    paths: tuple[Path, ...]
    notes: tuple[Note, ...]


def check_format(path: Path) -> None:
    inner = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    text = inner.suffix.lower() in TEXT_SUFFIXES or (inner is not path and not inner.suffix)
    if not text and path.suffix.lower() not in EXPORT_FORMATS:
        raise InputError(
            "“{name}” does not end in a format that Gaussieve writes. Use one of {endings}.",
            name=path.name,
            endings=", ".join([".csv", ".tsv", ".txt", ".dat", ".csv.gz", *EXPORT_FORMATS]),
        )


def suggested_suffix(table: Table) -> str:
    """The ending of the source's own format if that can be written, and otherwise .csv."""
    if (own := getattr(table.native, "suffix", None)) in EXPORT_FORMATS:
        return str(own)
    if not isinstance(table.store, TextStore) or table.store.spelling is None:
        return ".csv"
    name = table.source.name.lower()
    suffix = Path(name.removesuffix(".gz")).suffix
    return (suffix if suffix in TEXT_SUFFIXES else ".csv") + ".gz" * name.endswith(".gz")


def export_formats(table: Table) -> dict[str, str]:
    """Those besides text that the table can be written in, by ending, with the source's own first."""
    own = suggested_suffix(table)
    suffixes = sorted(EXPORT_FORMATS, key=lambda suffix: suffix != own)
    return {suffix: EXPORT_FORMATS[suffix] for suffix in suffixes if suffix != ".libsvm" or suffix == own}


def _free_names(table: Table, added: Mapping[str, np.ndarray], notes: list[Note]) -> dict[str, np.ndarray]:
    variables = [name.partition(".")[0] for name in getattr(table.native, "placements", ())]
    taken, renamed = set(map(folded, [*table.names, *variables])), {}
    for wanted, values in added.items():
        name, number = wanted, 1
        while folded(name) in taken or (name != wanted and name in added):
            number += 1
            name = f"{wanted}_{number}"
        if name != wanted:
            message = Message(
                "The table has its own column “{name}”, so the added one is “{other}”.",
                name=wanted,
                other=name,
            )
            notes.append(Note(message))
        taken.add(folded(name))
        renamed[name] = values
    return renamed


def _positions(table: Table, output: Output) -> Integers:
    made = 0 if output.made is None else output.made.height
    return np.concatenate([np.asarray(output.rows, np.int64), table.row_count + np.arange(made)])


def write_tables(
    table: Table, outputs: Sequence[Output], settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched
) -> Written:
    """No file takes the place of an earlier one until all of them are written."""
    for output in outputs:
        check_format(output.path)
        if output.path.suffix.lower() == ".xlsx" and len(_positions(table, output)) > write_excel.MOST_ROWS:
            raise InputError(
                "Excel holds at most {limit:,} rows, and this export has {n:,}. Export as CSV or Parquet.",
                limit=write_excel.MOST_ROWS,
                n=len(_positions(table, output)),
            )
    escaped, notes = 0, list[Note]()
    with all_or_nothing(), ExitStack() as stack:
        for index, output in enumerate(outputs):
            temporary = stack.enter_context(replacing(output.path, *table.source.paths))
            step = portion(checkpoint, index / len(outputs), (index + 1) / len(outputs))
            added = _free_names(table, output.added, notes)
            excerpt = Excerpt(table, _positions(table, output), added, step, settings, output.made, notes)
            match output.path.suffix.lower():
                case ".xlsx":
                    escaped += write_excel.write_excel(excerpt, temporary)
                case ".parquet":
                    write_parquet(excerpt, temporary)
                case ".mat":
                    write_matlab(excerpt, temporary)
                case ".npz":
                    write_numpy(excerpt, temporary)
                case ".sav" | ".dta" as suffix:
                    write_statistics(excerpt, temporary, suffix)
                case ".libsvm":
                    write_libsvm(excerpt, temporary)
                case _:
                    escaped += write_text(excerpt, temporary, output.path.name, settings.standard_csv, notes)
            excerpt.report(1.0)
    if escaped:
        message = Message(
            "{n:,} {n:cell|cells} that a spreadsheet would run as {n:a formula|formulas} {n:was|were} marked "
            "as text with an apostrophe.",
            n=escaped,
        )
        notes.append(Note(message))
    return Written(
        tuple(output.path for output in outputs), tuple({str(note): note for note in notes}.values())
    )

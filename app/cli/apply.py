"""Runs `apply` without a window."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.analysis.clusters.applying import apply_clusters, read_clusters, write_assignment
from core.analysis.clusters.assignment import Move, ThenAndNow
from core.analysis.clusters.names import cluster_title
from core.support.errors import memory_as_input_error
from core.tables.writing import check_destination, check_format

_LISTED_MOVES = 5
_LISTED_ROWS = 10


@memory_as_input_error()
def run_apply(record: Path, file: Path, output: Path | None, changes: Mapping[str, Any]) -> list[str]:
    """The lines to print, once everything is written."""
    saved = read_clusters(record)
    # Not `overridden`: nothing is fitted again, so no change can outdate the clusters' names.
    saved = replace(saved, settings=replace(saved.settings, **changes))
    if output:
        for source in (file, record):
            check_destination(output, source)
        check_format(output)
    assignment = apply_clusters(saved, file)
    table, notes = assignment.table, assignment.notes
    lines = [f"Then: {saved.source_name}", f"Now:  {table.source.name}, {table.row_count:,} rows"]
    for each in assignment.classes:
        lines += ["", *_describe(each)]
    if output:
        notes += write_assignment(assignment, saved, output).notes
    lines += ["", *(f"Note: {note}" for note in notes)]
    return [*lines, f"Wrote {table.row_count:,} rows to {output}"] if output else lines


def _describe(compared: ThenAndNow) -> list[str]:
    heading = "All rows" if compared.name is None else f"Class “{compared.name}”"
    lines = [f"{heading}: {compared.sizes_then.sum():,} rows then, {compared.sizes_now.sum():,} now"]
    if not compared.sizes_now.any():
        return lines
    lines.append(f"  {'Then':>6}  {'Now':>6}  Cluster")
    for index, (then, now) in enumerate(compared.shares):
        lines.append(f"  {then:6.1%}  {now:6.1%}  {cluster_title(index, compared.cluster_names[index])}")
    lines.append("  The columns that moved most:")
    lines += [f"    {move.trait.name}: {_change(move)}" for move in compared.largest_moves(_LISTED_MOVES)]
    lines.append(f"  {compared.misfit_summary()}")
    if len(worst := compared.misfit_rows[:_LISTED_ROWS]):
        lines.append(f"    Least likely: row {', '.join(map(str, worst + 1))}")
    return lines


def _change(move: Move) -> str:
    then, now = (move.trait.describe(*figures) for figures in (move.then, move.now))
    return f"{then} → {now} ({move.shift:+z.2f} standard deviations)"

"""What the command line prints."""

import shlex
from collections.abc import Sequence

from core.analysis.values import Analysis, Prepared
from core.support.errors import InputError
from core.tables.inference.labels import LabelCandidate


def describe_data(prepared: Prepared) -> list[str]:
    table = prepared.table
    return [
        f"{table.source.name}: {table.row_count:,} rows, {len(table.columns):,} columns",
        f"Class column: {prepared.label or 'none'}",
        *([f"Subject column: {prepared.subject}"] if prepared.subject else []),
    ]


def class_question(rivals: Sequence[LabelCandidate]) -> InputError:
    def described(rival: LabelCandidate) -> str:
        sizes = [f"{name[:30]}: {size:,}" for name, size in rival.sizes.items()]
        shown = sizes if len(sizes) < 7 else [*sizes[:3], "…", *sizes[-2:]]
        return f"  --label {shlex.quote(rival.name)}  ({', '.join(shown)})"

    return InputError(
        "It is not clear which column holds the classes. Name it with --label:\n{choices}",
        choices="\n".join([*map(described, rivals), "  --label none  (reduce the whole table)"]),
    )


def describe_analysis(analysis: Analysis) -> list[str]:
    groups, kept = {group.name: group for group in analysis.groups}, analysis.kept_sizes
    lines = []
    for name, size in analysis.prepared.class_sizes.items():
        line = f"  {name or 'All rows'}: {size:,} → {kept[name]:,}"
        if analysis.made and name in analysis.made.sizes:
            line += f", and {analysis.made.sizes[name]:,} made"
        if group := groups.get(name):
            mixture = group.fitted.search.best.mixture
            line += f" (K = {mixture.components}, {mixture.family})"
            if group.comparison:
                line += f". {group.comparison.fidelity.verdict}"
        lines.append(line)
    counts = analysis.counts
    if counts.excluded or counts.held_out:
        lines.append(
            f"{counts.in_file:,} rows: {counts.excluded:,} excluded, {counts.held_out:,} held out, "
            f"{counts.removed:,} removed, {counts.kept:,} kept"
        )
    if analysis.correction:
        lines.append(str(analysis.correction.described(list(analysis.prepared.class_rows))))
    return [*lines, *(f"Note: {note}" for note in analysis.notes)]

"""Which rows go to which files, and the columns that an annotated export adds."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from core.analysis.clusters.names import cluster_names
from core.analysis.growth.made import Made
from core.analysis.outcomes import Outcomes, row_outcomes
from core.analysis.values import Analysis
from core.mixture.posteriors import posteriors
from core.settings.choices import ExportedRows, Method
from core.settings.declarations import NO_LABEL, Settings
from core.support import scratch
from core.support.arrays import Flags, Integers
from core.support.atomic import check_destination
from core.support.errors import InputError
from core.support.messages import quoted
from core.support.progress import Checkpoint
from core.tables.writing import Output, Written, write_tables

_OTHER_ROWS = "other-rows"
_ON_MADE_ROWS = {"weight": 1, "training_weight": 1, "kept": True}
"""Made rows leave the other added columns empty."""


def plan_export(analysis: Analysis, path: Path, options: Settings) -> list[Output]:
    """Every file that the export settings in `options` call for."""
    outcomes = cache(partial(row_outcomes, analysis))  # A plain export is spared them.
    chosen = analysis.prepared.in_training
    if options.rows is ExportedRows.KEPT:
        chosen[:] = False
    chosen[analysis.kept_rows] = options.rows is not ExportedRows.REMOVED
    made = None if options.rows is ExportedRows.REMOVED else analysis.made
    if not chosen.any():
        raise InputError("No rows were removed, so there are none to export.")
    files = (
        _by_cluster(analysis, outcomes(), chosen, path)
        if options.per_cluster
        else {path: np.flatnonzero(chosen)}
    )
    with_made_rows = _sibling(path, _OTHER_ROWS) if options.per_cluster else path
    if made:
        files.setdefault(with_made_rows, np.empty(0, np.int64))
    outputs = []
    for name, rows in files.items():
        added = _annotations(analysis, outcomes(), rows, options.rows) if options.annotate else {}
        output = Output(name, rows, added)
        outputs.append(_with_made(output, made, name == with_made_rows) if made else output)
    if len(test_rows := analysis.prepared.test_rows):
        added = {"source_row": test_rows + 1} if options.annotate else {}
        outputs.append(Output(_sibling(path, "test"), test_rows, added))
    source = analysis.prepared.table.source
    for output in outputs:
        check_destination(output.path, *source.paths)
    if source.path and source.path.is_dir() and source.path.samefile(path.resolve().parent):
        raise InputError(
            "The folder “{name}” is the source table, and an export there would become part of it. "
            "Choose another folder.",
            name=source.path.name,
        )
    _refuse_leftovers(path, [output.path for output in outputs], options.per_cluster)
    return outputs


def write_export(
    analysis: Analysis, outputs: list[Output], options: Settings, checkpoint: Checkpoint
) -> Written:
    """Formats that keep the class apart, as MATLAB's X and y do, are told which column it is."""
    options = replace(options, label=analysis.prepared.label or NO_LABEL)
    with scratch.bounded(analysis.settings.memory):
        return write_tables(analysis.prepared.table, outputs, options, checkpoint)


def _with_made(output: Output, made: Made, holds_them: bool) -> Output:
    """Every file of an enlarged export has the column `synthetic`, so that the files can be stacked."""
    count = made.table.row_count * holds_them
    added: dict[str, np.ndarray] = {}
    for name, values in output.added.items():
        tail = np.full(count, _ON_MADE_ROWS.get(name, 0)).astype(values.dtype)
        added[name] = np.ma.concatenate([values, np.ma.masked_array(tail, name not in _ON_MADE_ROWS)])
    added["synthetic"] = np.repeat(np.array([0, 1], np.int8), [len(output.rows), count])
    return replace(output, added=added, made=made.table.cells(np.arange(count)) if count else None)


def _refuse_leftovers(path: Path, planned: list[Path], per_cluster: bool) -> None:
    """An old test file would share rows with this export, and old cluster files would pass for new."""
    test_file = _sibling(path, "test")
    before, _, after = map(re.escape, test_file.name.rpartition("test"))
    cluster_file = re.compile(rf"{before}((class\d+-\w*-)?cluster\d+|{_OTHER_ROWS}){after}")
    related = [test_file]
    if per_cluster or test_file in planned:
        with suppress(OSError):  # Writing explains a folder that is not there.
            related += [each for each in path.parent.iterdir() if cluster_file.fullmatch(each.name)]
    if test_file in planned:
        related.append(path)
    if leftovers := sorted(each.name for each in related if each not in planned and os.path.lexists(each)):
        raise InputError(
            "{names} {count:looks|look} like part of an earlier export under this name, and would not match "
            "the new one. "
            "Choose another name, or delete {count:that file|those files}.",
            names=quoted(leftovers),
            count=len(leftovers),
        )


def _sibling(path: Path, tag: str) -> Path:
    ending = "".join(path.suffixes[-2:]) if path.suffix.lower() == ".gz" else path.suffix
    return path.with_name(f"{path.name.removesuffix(ending)}-{tag}{ending}")


def _by_cluster(analysis: Analysis, outcomes: Outcomes, chosen: Flags, path: Path) -> dict[Path, Integers]:
    files = {}
    for number, sampled in enumerate(analysis.groups, 1):
        # The number keeps apart classes such as "<=50K" and ">50K", whose safe spellings are alike.
        safe_name = re.sub(r"\W+", "_", sampled.name or "").strip("_")[:40]
        prefix = f"class{number}-{safe_name}-" if len(analysis.groups) > 1 else ""
        rows = sampled.fitted.group.rows
        rows = rows[chosen[rows]]
        components = outcomes.component[rows]
        for component in np.unique(components):
            files[_sibling(path, f"{prefix}cluster{component}")] = rows[components == component]
    if len(others := np.flatnonzero(chosen & (outcomes.component == 0))):
        files[_sibling(path, _OTHER_ROWS)] = others
    return files


def _annotations(
    analysis: Analysis, outcomes: Outcomes, rows: Integers, which: ExportedRows
) -> dict[str, np.ndarray]:
    added: dict[str, np.ndarray] = {
        "source_row": rows + 1,
        "component": np.ma.masked_equal(outcomes.component[rows], 0),
        "posterior": outcomes.posterior[rows],
        "band": np.ma.masked_equal(outcomes.band[rows], 0),
        "weight": outcomes.weight[rows],
    }
    if analysis.settings.method is Method.INFORMATIVE:
        added["training_weight"] = outcomes.training_weight[rows]
    if analysis.settings.cluster_names:
        names = np.full(len(outcomes.kept), None, object)
        for sampled in analysis.groups:
            own = np.array([name or None for name in cluster_names(analysis, sampled.name)], object)
            names[sampled.fitted.group.rows] = own[sampled.fitted.component]
        added["cluster_name"] = names[rows]
    if which is ExportedRows.ALL:
        added["kept"] = outcomes.kept[rows]
        most = max(sampled.fitted.search.best.mixture.components for sampled in analysis.groups)
        every = np.full((most, len(rows)), np.nan)
        for sampled in analysis.groups:
            group, mixture = sampled.fitted.group, sampled.fitted.search.best.mixture
            _, here, there = np.intersect1d(rows, group.rows, assume_unique=True, return_indices=True)
            every[: mixture.components, here] = posteriors(mixture, group.matrix[there]).T
        added |= {f"posterior_{index + 1}": values for index, values in enumerate(every)}
    return added


def rows_in(output: Output) -> int:
    return len(output.rows) + (0 if output.made is None else output.made.height)

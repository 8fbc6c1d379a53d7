"""Which rows go to which files, and the columns that an annotated export adds."""

import os
import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from core.analysis.outcomes import Outcomes, row_outcomes
from core.analysis.values import Analysis
from core.mixture.posteriors import posteriors
from core.settings.choices import ExportedRows
from core.settings.declarations import Settings
from core.support.arrays import Flags, Integers
from core.support.errors import InputError
from core.support.messages import quoted
from core.tables.writing import Output


def plan_export(analysis: Analysis, path: Path, options: Settings) -> list[Output]:
    """Every file that the export settings in `options` call for."""
    outcomes = row_outcomes(analysis)
    wanted = {
        ExportedRows.KEPT: outcomes.kept,
        ExportedRows.REMOVED: outcomes.removed,
        ExportedRows.ALL: analysis.prepared.in_training,
    }
    chosen = wanted[options.rows]
    if not chosen.any():
        raise InputError("No rows were removed, so there are none to export.")
    files = (
        _by_cluster(analysis, outcomes, chosen, path)
        if options.per_cluster
        else {path: np.flatnonzero(chosen)}
    )
    outputs = [
        Output(name, rows, _annotations(analysis, outcomes, rows, options.rows) if options.annotate else {})
        for name, rows in files.items()
    ]
    if len(test_rows := analysis.prepared.test_rows):
        added = {"source_row": test_rows + 1} if options.annotate else {}
        outputs.append(Output(_sibling(path, "test"), test_rows, added))
    _refuse_leftovers(path, [output.path for output in outputs], options.per_cluster)
    return outputs


def _refuse_leftovers(path: Path, planned: list[Path], per_cluster: bool) -> None:
    """An old test file would share rows with this export, and old cluster files would pass for new."""
    test_file = _sibling(path, "test")
    before, _, after = map(re.escape, test_file.name.rpartition("test"))
    cluster_file = re.compile(rf"{before}((class\d+-\w*-)?cluster\d+|other-rows){after}")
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
        files[_sibling(path, "other-rows")] = others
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

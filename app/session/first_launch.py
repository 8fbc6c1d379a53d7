"""Compiles the kernels on the first launch, in two processes at once.

Numba compiles one function at a time in a process, and never gives back the memory that it takes to do so.
"""

import multiprocessing
from functools import cache
from multiprocessing.process import BaseProcess

import numpy as np

from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.features import feature_matrix
from core.analysis.pipeline import Pipeline
from core.analysis.values import Analysis, Comparison, FittedGroup, Group, SampledGroup
from core.fidelity.measure import measure_fidelity
from core.mixture.model import Fit, MixtureModel, Search
from core.mixture.search import search
from core.pictures.scene import final_scene
from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Family, Method
from core.settings.declarations import DEFAULTS, Settings
from core.support.compiling import PREPARING, announcing_compiles
from core.support.progress import Checkpoint, Progress

_EXAMPLE = EXAMPLES_BY_NAME["random-clusters"]
_loaded = False


class _NotCompiled(Exception):
    pass


def load_kernels(checkpoint: Checkpoint) -> None:
    """Cancelling stops only the wait. A kernel that is still missing compiles when it is used."""
    global _loaded

    def refuse(progress: Progress) -> None:
        raise _NotCompiled

    if _loaded:
        return
    try:
        with announcing_compiles(refuse):
            use_fitting_kernels()
            use_other_kernels()
    except _NotCompiled:
        for process in _compilers():
            while process.is_alive():
                checkpoint(Progress(PREPARING))
                process.join(0.05)
    _loaded = True


@cache
def _compilers() -> list[BaseProcess]:
    context = multiprocessing.get_context("spawn")
    processes: list[BaseProcess] = [
        context.Process(target=use, daemon=True) for use in (use_fitting_kernels, use_other_kernels)
    ]
    for process in processes:
        process.start()
    return processes


def use_fitting_kernels() -> None:
    search(np.column_stack([*_EXAMPLE.columns().values()]), Settings(components=(2, 2)))


def use_other_kernels() -> None:
    """Samples, compares and draws round a mixture that needs no fitting."""
    prepared = Pipeline(_EXAMPLE).prepare()
    table, columns, rows = prepared.table, prepared.features.columns, prepared.class_rows[None]
    matrix, _ = feature_matrix(table, prepared.features, rows)
    mixture = MixtureModel(Family.FULL, np.ones(1), matrix.mean(axis=0)[None], np.cov(matrix.T)[None])
    found = Search(Fit(mixture, 0, 0, 0, 0, True, ()), (), ())
    fitted = FittedGroup(Group(None, rows, matrix), found, np.zeros(len(rows), np.int16), np.ones(len(rows)))
    strata = stratify(fitted.component, fitted.posterior, 1, DEFAULTS.bands)
    space, target = (
        match_space(table.values(columns), rows),
        Plan(np.array([len(rows) // 3])),
    )
    sample = draw(Method.MATCHED, strata, target, space, 0)
    fidelity = measure_fidelity(table, columns, rows, sample.positions, space, 0)
    sampled = SampledGroup(
        fitted, target, strata, sample, Comparison(mixture, fitted.component[sample.positions], fidelity)
    )
    final_scene(Analysis(DEFAULTS, prepared, (sampled,), sample.positions, (), {}), sampled)

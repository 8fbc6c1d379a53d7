"""Compiles the kernels on the first launch, in two processes at once.

Numba compiles one function at a time in a process, and never gives back the memory that it takes to do so.
"""

import multiprocessing
from functools import cache
from multiprocessing.process import BaseProcess

import numpy as np

from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.pipeline import Pipeline
from core.analysis.reducer import Audience
from core.fidelity.measure import measure_fidelity
from core.pictures.scene import final_scene
from core.sampling.balance import balance
from core.sampling.draw import draw
from core.sampling.far_field import Landmarks
from core.sampling.pilot import run_pilot
from core.sampling.plan import Plan
from core.sampling.quotas import find_cells
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS, Settings
from core.support.compiling import PREPARING, announcing_compiles
from core.support.progress import Checkpoint, Progress, unwatched
from core.tables.text.joining import joined, repeated

_EXAMPLE = EXAMPLES_BY_NAME["random-clusters"]
_QUICK = Settings(components=(2, 2), method=Method.RANDOM)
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
    """Fits, scores for a classifier, and draws a picture round a sample that needs no matching."""
    analysis = Pipeline(_EXAMPLE).analyse(_QUICK, audience=Audience(comparisons=False))
    final_scene(analysis, analysis.groups[0])
    columns = [*_EXAMPLE.columns().values()]
    run_pilot(columns, np.split(np.arange(len(columns[0])), [700]), 0).votes(np.arange(9), unwatched)


def use_other_kernels() -> None:
    """Matches and compares, and then takes the steps that only large or awkward tables need."""
    prepared = Pipeline(_EXAMPLE).prepare()
    table, columns, rows = prepared.table, prepared.features.columns, prepared.class_rows[None]
    strata = stratify(np.zeros(len(rows), np.int16), np.ones(len(rows)), 1, DEFAULTS.bands)
    space = match_space(table.values(columns), rows)
    sample = draw(Method.MATCHED, strata, Plan(np.array([len(rows) // 3])), space, 0)
    measure_fidelity(table, columns, rows, sample.positions, space, 0)
    Landmarks(space.points[:9])
    joined(repeated(b"a", 1), repeated(b"\n", 1))
    lopsided = rows < len(rows) // 3
    balance(space, find_cells(strata.band, strata.stratum, strata.counts.size), lopsided, 0, unwatched)

"""What became of each row of the table, for the Rows tab and annotated exports."""

from dataclasses import dataclass

import numpy as np

from core.analysis.values import Analysis
from core.support.arrays import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One value per row. Components and bands count from 1; a row that was not modelled has 0."""

    kept: Flags
    in_test_set: Flags
    excluded: Flags
    component: Integers
    band: Integers
    posterior: Floats
    weight: Floats
    """The number of original rows that a row stands for; 0 when it is not kept."""

    @property
    def training_weight(self) -> Floats:
        from core.sampling.informative import (
            training_weights,  # Here, so that the window starts without Numba.
        )

        return training_weights(self.weight)

    @property
    def removed(self) -> Flags:
        return ~(self.kept | self.in_test_set | self.excluded)


def row_outcomes(analysis: Analysis) -> Outcomes:
    count = analysis.prepared.table.row_count
    kept, in_test_set, excluded = np.zeros((3, count), bool)
    excluded[analysis.prepared.excluded_rows] = True
    kept[analysis.kept_rows] = True
    in_test_set[analysis.prepared.test_rows] = True
    component, band = np.zeros((2, count), np.int16)
    posterior = np.full(count, np.nan)
    weight = kept.astype(float)
    for sampled in analysis.groups:
        rows = sampled.fitted.group.rows
        component[rows] = sampled.fitted.component + 1
        band[rows] = sampled.strata.band + 1
        posterior[rows] = sampled.fitted.posterior
        weight[rows[sampled.sample.positions]] = sampled.sample.weights
    return Outcomes(kept, in_test_set, excluded, component, band, posterior, weight)

"""The rows that the Rows tab can list: the file's, and after them any made ones."""

from dataclasses import dataclass, fields

import numpy as np

from core.analysis.outcomes import Outcomes, row_outcomes
from core.analysis.values import Analysis
from core.tables.appended import appended
from core.tables.table import Table

_OF_A_MADE_ROW = {"kept": True, "posterior": np.nan, "weight": np.nan}


@dataclass(frozen=True, eq=False)
class Listing:
    analysis: Analysis
    table: Table
    outcomes: Outcomes


def listed(analysis: Analysis) -> Listing:
    table, outcomes = analysis.prepared.table, row_outcomes(analysis)
    if made := analysis.made:
        table, added = appended(table, made.table), (0, made.table.row_count)
        outcomes = Outcomes(
            **{
                each.name: np.pad(
                    getattr(outcomes, each.name), added, constant_values=_OF_A_MADE_ROW.get(each.name, 0)
                )
                for each in fields(Outcomes)
            }
        )
    return Listing(analysis, table, outcomes)

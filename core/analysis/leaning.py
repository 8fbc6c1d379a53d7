"""The informative method's part in the pipeline: its pilot, and the plans and the correction that follow."""

from collections.abc import Sequence

import numpy as np

from core.analysis.splits import units_of
from core.analysis.values import Prepared, SampledGroup
from core.sampling.correction import Correction, find_correction
from core.sampling.informative import leaning_plan, training_weights
from core.sampling.pilot import run_pilot
from core.sampling.plan import Plan
from core.support.arrays import Integers
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint


class Leaning:
    """Learns from the training rows alone, once for any amount."""

    def __init__(self, prepared: Prepared, seed: int, checkpoint: Checkpoint) -> None:
        if len(prepared.class_rows) < 2:
            raise InputError("Choosing rows for a classifier needs a class column with at least two classes.")
        self._prepared = prepared
        training, units = np.flatnonzero(prepared.in_training), None
        if (codes := units_of(prepared, training).codes) is not None:
            units = np.zeros(prepared.table.row_count, np.int64)
            units[training] = codes
        columns = prepared.table.values(prepared.features.columns)
        self._pilot = run_pilot(columns, list(prepared.class_rows.values()), seed, checkpoint, units=units)
        self._scores: dict[str | None, Integers] = {}

    @property
    def leans(self) -> bool:
        return self._pilot.lean > 0

    @property
    def notes(self) -> list[Note]:
        message = Message(
            "The columns say too little about the classes to tell which rows a classifier needs, so this "
            "sample "
            "keeps the shape."
        )
        return [] if self.leans else [Note(message, needs_decision=True)]

    def plan(self, name: str | None, plan: Plan, checkpoint: Checkpoint) -> Plan:
        if name not in self._scores:
            self._scores[name] = self._pilot.scores(list(self._prepared.class_rows).index(name), checkpoint)
        return leaning_plan(plan, self._scores[name], self._pilot.lean)

    def correction(
        self, groups: Sequence[SampledGroup], kept_rows: Integers, checkpoint: Checkpoint
    ) -> Correction:
        weights = np.ones(len(kept_rows))
        for sampled in groups:
            weights[kept_rows.searchsorted(sampled.fitted.group.rows[sampled.sample.positions])] = (
                sampled.sample.weights
            )
        return find_correction(self._pilot, kept_rows, weights, training_weights(weights), checkpoint)

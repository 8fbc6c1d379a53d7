"""Fits and samples the classes of one prepared table, and remembers each stage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.analysis.clusters.names import name_notes
from core.analysis.features import feature_matrix
from core.analysis.growth.made import Made
from core.analysis.growth.making import make_rows
from core.analysis.latest import Latest
from core.analysis.leaning import Leaning
from core.analysis.plans import Plans, make_plans
from core.analysis.values import (
    Analysis,
    Comparison,
    Draft,
    FittedGroup,
    Group,
    GroupBeingFitted,
    Prepared,
    SampledGroup,
)
from core.analysis.whole_subjects import WholeSubjects
from core.fidelity.measure import measure_fidelity
from core.mixture.model import SearchSoFar
from core.mixture.options import MixtureOptions
from core.mixture.posteriors import assign
from core.mixture.search import refit
from core.sampling.draw import weighted_sample
from core.sampling.plan import Plan
from core.sampling.sieve import Fitted, SieveOptions, fit, sieve
from core.sampling.space import Space, match_space
from core.settings.choices import Method
from core.settings.declarations import Settings, Stage
from core.support import scratch
from core.support.arrays import Flags
from core.support.conditions import job_conditions
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, Progress, portion, unwatched


@dataclass(frozen=True)
class Audience:
    """Who is watching decides which pictures are worth making."""

    comparisons: bool = True
    refits: bool = True
    drafts: bool = False
    shown_class: str | None = None


class _GroupStages:
    """The stages of one class."""

    def __init__(self, prepared: Prepared, name: str | None, checkpoint: Checkpoint) -> None:
        self._prepared = prepared
        rows = prepared.class_rows[name]
        # The matrix, the fit's copy of it, the sampler's points and a few numbers per row.
        scratch.require_room(len(rows) * (20 * len(prepared.features.names) + 80))
        matrix, self.notes = feature_matrix(prepared.table, prepared.features, rows, checkpoint)
        self._group = Group(name, rows, matrix)
        self.fitting: Latest[FittedGroup] = Latest()
        self.sampling: Latest[SampledGroup] = Latest()
        self._comparing: Latest[SampledGroup] = Latest()
        self._spacing: Latest[Space] = Latest()

    def fit(self, settings: Settings, checkpoint: Checkpoint) -> FittedGroup:
        def show_group(progress: Progress) -> None:
            if isinstance(so_far := progress.partial, SearchSoFar):
                progress = replace(progress, partial=GroupBeingFitted(self._prepared, self._group, so_far))
            checkpoint(progress)

        def compute() -> FittedGroup:
            found = fit(self._group.matrix, MixtureOptions.of(settings), show_group)
            return FittedGroup(self._group, found.search, found.component, found.posterior)

        return self.fitting.get(settings.of(Stage.FIT), compute)

    def draw(
        self, fitted: FittedGroup, plan: Plan, settings: Settings, checkpoint: Checkpoint
    ) -> SampledGroup:
        options, space = SieveOptions.of(settings), self._space_for(settings, checkpoint)
        sieved = sieve(self._group.matrix, space, plan, options, checkpoint, _bare(fitted))
        return SampledGroup(fitted, plan, sieved.strata, sieved.sample, None)

    def sample(
        self, fitted: FittedGroup, plan: Plan, settings: Settings, checkpoint: Checkpoint
    ) -> SampledGroup:
        # A plan that is one count is made anew whenever any class's amount changes.
        wanted = (int(plan.rows[0]), plan.share) if plan.part is None and plan.fixed is None else plan
        inputs = fitted, wanted, settings.method, settings.bands
        return self.sampling.get(inputs, partial(self.draw, fitted, plan, settings, checkpoint))

    def restore(
        self, fitted: FittedGroup, plan: Plan, kept: Flags, settings: Settings, checkpoint: Checkpoint
    ) -> SampledGroup:
        """The sample of rows that were chosen elsewhere."""
        strata = _bare(fitted).strata(settings.bands)
        space = None if plan.fixed is None else self._space_for(settings, checkpoint)
        return SampledGroup(
            fitted, plan, strata, weighted_sample(strata, plan, kept[self._group.rows], space), None
        )

    def compare(
        self, sampled: SampledGroup, settings: Settings, refits: bool, checkpoint: Checkpoint
    ) -> SampledGroup:
        def compute() -> SampledGroup:
            positions = sampled.sample.positions
            fidelity = measure_fidelity(
                self._prepared.table,
                self._prepared.features.columns,
                self._group.rows,
                positions,
                self._space(checkpoint),
                settings.seed,
                portion(checkpoint, 0, 0.7),
                sampled.sample.weights if sampled.is_uneven else None,
            )
            if not refits:
                return replace(sampled, comparison=Comparison(fidelity))
            kept = self._group.matrix[positions]
            mixture, options = sampled.fitted.search.best.mixture, MixtureOptions.of(settings)
            refitted = refit(mixture, kept, options, portion(checkpoint, 0.7, 1))
            return replace(sampled, comparison=Comparison(fidelity, refitted, assign(refitted, kept)[0]))

        return self._comparing.get((sampled, refits), compute)

    def _space_for(self, settings: Settings, checkpoint: Checkpoint) -> Space | None:
        return None if settings.method in (Method.RANDOM, Method.CLASSIC) else self._space(checkpoint)

    def _space(self, checkpoint: Checkpoint) -> Space:
        columns = self._prepared.table.values(self._prepared.features.columns)
        return self._spacing.get(
            (), partial(match_space, columns, self._group.rows, portion(checkpoint, 0, 0))
        )


class Reducer:
    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        self._stages: dict[str | None, _GroupStages] = {}
        self._planning: Latest[Plans] = Latest()
        self._leaning: Latest[Leaning] = Latest()
        self._growing: Latest[Made | None] = Latest()

    def analyse(
        self, settings: Settings, checkpoint: Checkpoint, audience: Audience, saved: Flags | None = None
    ) -> Analysis:
        """`saved` flags the table's rows that an earlier run kept; they are then not chosen again."""
        with job_conditions(checkpoint), scratch.bounded(settings.memory):
            planned = self._planning.get(
                settings.of(Stage.SAMPLE), partial(make_plans, self.prepared, settings)
            )
            plans = {name: planned.by_class[name] for name in self._reduced_classes(planned, settings, saved)}
            fitted = {
                name: self._stages_of(name, portion(step, 0, 0)).fit(settings, step)
                for name, step in self._steps(plans, portion(checkpoint, 0, 0.5))
            }
            if audience.drafts:
                shown = audience.shown_class if audience.shown_class in plans else next(iter(plans))
                quick = replace(settings, method=Method.RANDOM)
                draft = self._stages[shown].draw(fitted[shown], plans[shown], quick, unwatched)
                checkpoint(Progress(Message("Choosing rows…"), 0.5, Draft(self.prepared, draft)))
            notes = [*self.prepared.notes, *planned.notes]
            leaning = None
            if settings.method is Method.INFORMATIVE:
                step = portion(checkpoint, 0.5, 0.5)
                leaning = self._leaning.get(
                    settings.seed, partial(Leaning, self.prepared, settings.seed, step)
                )
                plans = {name: leaning.plan(name, plan, step) for name, plan in plans.items()}
                notes += leaning.notes
            if settings.whole_subjects:
                subjects = WholeSubjects(self.prepared, plans)
                if saved is None:
                    saved = subjects.choose(fitted, settings, portion(checkpoint, 0.5, 0.5))
                notes += subjects.notes(saved)
                plans = {name: subjects.plan(name) for name in plans}
            groups = []
            for name, step in self._steps(plans, portion(checkpoint, 0.5, 1)):
                stages, choosing = self._stages[name], portion(step, 0, 0.85)
                if saved is None:
                    sampled = stages.sample(fitted[name], plans[name], settings, choosing)
                else:
                    sampled = stages.restore(fitted[name], plans[name], saved, settings, choosing)
                if audience.comparisons:
                    sampled = stages.compare(sampled, settings, audience.refits, portion(step, 0.85, 1))
                groups.append(sampled)
            kept_rows = self._kept(groups)
            correction = leaning.correction(groups, kept_rows, portion(checkpoint, 1, 1)) if leaning else None
            growing = partial(make_rows, self.prepared, settings, portion(checkpoint, 1, 1))
            made = self._growing.get((settings.of(Stage.FIT), settings.grow, settings.grow_by), growing)

        notes += made.notes if made else ()
        notes += _by_class({name: (*self._stages[name].notes, *fitted[name].search.notes) for name in plans})
        seconds = {
            "fit": sum(self._stages[name].fitting.seconds for name in plans),
            "sample": sum(self._stages[name].sampling.seconds for name in plans),
        }
        analysis = Analysis(
            settings,
            self.prepared,
            tuple(groups),
            kept_rows,
            tuple(notes),
            seconds,
            made,
            correction,
            bool(leaning and leaning.leans),
        )
        return replace(analysis, notes=(*analysis.notes, *name_notes(analysis)))

    def _reduced_classes(self, planned: Plans, settings: Settings, saved: Flags | None) -> list[str | None]:
        """With nothing to remove, the largest class is still modelled, so that there is a picture."""
        class_rows = self.prepared.class_rows
        if saved is None or settings.whole_subjects:
            after = planned.sizes
        else:
            after = {name: int(np.count_nonzero(saved[rows])) for name, rows in class_rows.items()}
        reduced = [name for name, rows in class_rows.items() if after[name] < len(rows)]
        return reduced or [max(class_rows, key=after.__getitem__)]

    def _steps(
        self, plans: dict[str | None, Plan], checkpoint: Checkpoint
    ) -> Iterator[tuple[str | None, Checkpoint]]:
        sizes = self.prepared.class_sizes
        total, done = sum(sizes[name] for name in plans), 0
        for name in plans:
            yield name, portion(checkpoint, done / total, (done + sizes[name]) / total)
            done += sizes[name]

    def _stages_of(self, name: str | None, checkpoint: Checkpoint) -> _GroupStages:
        if name not in self._stages:
            self._stages[name] = _GroupStages(self.prepared, name, checkpoint)
        return self._stages[name]

    def _kept(self, groups: list[SampledGroup]) -> np.ndarray:
        kept = self.prepared.in_training
        for sampled in groups:
            rows = sampled.fitted.group.rows
            kept[rows] = False
            kept[rows[sampled.sample.positions]] = True
        return np.flatnonzero(kept)


def _bare(fitted: FittedGroup) -> Fitted:
    return Fitted(fitted.search, fitted.component, fitted.posterior)


def _by_class(notes_of: dict[str | None, tuple[Note, ...]]) -> list[Note]:
    """With several classes each note names its own, and classes with the same note share it."""
    if len(notes_of) == 1:
        return [*next(iter(notes_of.values()))]
    alike: dict[str, tuple[Note, list[str]]] = {}
    for name, notes in notes_of.items():
        for note in notes:
            alike.setdefault(str(note), (note, []))[1].append(str(name))
    return [
        replace(
            note,
            message=Message(
                "{count:Class|Classes} {names}: {note}",
                count=len(names),
                names=quoted(names),
                note=note.message,
            ),
        )
        for note, names in alike.values()
    ]

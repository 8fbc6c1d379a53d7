"""A finished description of the two cluster plots, made off the GUI thread."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.values import Analysis, Draft, FittedGroup, Group, GroupBeingFitted, Prepared, SampledGroup
from core.mixture.model import MixtureModel
from core.pictures import colouring
from core.pictures.colouring import Colouring, Entry, Ink
from core.pictures.contours import Contour, contours, drawable, only
from core.pictures.layer import Layer
from core.pictures.look import ColourBy, Look, View
from core.pictures.projection import (
    Projection,
    bulk_limits,
    column_view,
    full_limits,
    principal_view,
    separating_view,
    spread_rows,
)
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message

_NAMED_CLASSES = 12
_CONTOUR_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Subject:
    """One class, at whatever stage its analysis has reached."""

    prepared: Prepared
    group: Group
    mixture: MixtureModel
    sampled: SampledGroup | None = None
    analysis: Analysis | None = None

    @classmethod
    def being_fitted(cls, fitting: GroupBeingFitted) -> Subject:
        return cls(fitting.prepared, fitting.group, fitting.so_far.mixture)

    @classmethod
    def drafted(cls, draft: Draft) -> Subject:
        fitted = draft.sampled.fitted
        return cls(draft.prepared, fitted.group, fitted.search.best.mixture, draft.sampled)

    @classmethod
    def finished(cls, analysis: Analysis, sampled: SampledGroup) -> Subject:
        return replace(cls.drafted(Draft(analysis.prepared, sampled)), analysis=analysis)


@dataclass(frozen=True, eq=False)
class Frame:
    """A class's rows in one view."""

    group: Group
    projection: Projection
    points: Floats
    bulk: Floats
    full: Floats
    whole_numbers: bool


@dataclass(frozen=True, eq=False)
class Panel:
    """One of the two plots."""

    layers: tuple[Layer, ...]
    """The class's own rows, then those of other classes if they are shown."""
    selected: tuple[Layer, ...]
    counts: Integers
    """Of rows per entry of the legend."""
    mixture: MixtureModel | None
    """Projected, and without hidden clusters."""
    components: tuple[int, ...]
    """The numbers of those clusters, from 0."""
    contours: tuple[Contour, ...]


@dataclass(frozen=True, eq=False)
class Scene:
    subject: Subject
    look: Look
    """As far as the subject allows it."""
    frame: Frame
    home: Floats
    """The first view's lowest and highest value on each axis."""
    full: Floats
    entries: tuple[Entry, ...]
    before: Panel
    after: Panel | None

    @property
    def dimensions(self) -> int:
        return len(self.home)


@dataclass(frozen=True, eq=False)
class _Others:
    points: Floats
    rows: Integers
    classes: Integers
    """Each row's position among the other classes."""
    bulk: Floats
    full: Floats


class Composer:
    """Makes scenes, and reuses what has not changed since the last. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._frame = lru_cache(2)(_frame)
        self._others = lru_cache(1)(_others)
        self._contours = lru_cache(2)(_original_contours)
        self._fitted: FittedGroup | None = None

    def compose(self, subject: Subject, look: Look, selection: Integers | None = None) -> Scene:
        look = _possible(look, subject)
        frame = self._frame_for(subject, look)
        colours = _colouring(subject, look.colour_by)
        entries, home, full = colours.entries, frame.bulk, frame.full
        layers = [Layer(frame.points, colours.codes, subject.group.rows)]
        if look.other_classes:
            others = self._others(subject.prepared, frame)
            added = _other_entries(subject, look.colour_by)
            codes = (len(entries) + np.minimum(others.classes, len(added) - 1)).astype(np.uint8)
            layers.append(Layer(others.points, codes, others.rows, other_classes=True))
            entries += added
            span = np.diff(home)
            home = _union(home, others.bulk.clip(home[:, :1] - span, home[:, 1:] + span))
            full = _union(full, others.full)
        hidden = look.hidden if look.colour_by is ColourBy.CLUSTER else frozenset()
        shown = tuple(each for each in range(subject.mixture.components) if each not in hidden)
        chosen = _flags(subject, selection) if selection is not None and len(selection) else None

        def panel(layers: list[Layer], mixture: MixtureModel | None, lines: tuple[Contour, ...]) -> Panel:
            selected = () if chosen is None else tuple(_within(layer, chosen) for layer in layers)
            counts = np.sum([np.bincount(layer.codes, minlength=len(entries)) for layer in layers], axis=0)
            return Panel(tuple(layers), selected, counts, _marginal(frame, mixture, shown), shown, lines)

        if hidden:
            lines = _contours_of(frame, subject.mixture, shown, layers[0], hidden)
        else:
            lines = self._contours(frame, subject.mixture)
        before, after = panel(layers, subject.mixture, lines), None
        if subject.sampled:
            kept, refitted = _kept_layers(subject, subject.sampled, layers)
            shares = [contour.share for contour in lines]
            after = panel(kept, refitted, _contours_of(frame, refitted, shown, kept[0], hidden, shares))
        return Scene(subject, look, frame, home, full, entries, before, after)

    def _frame_for(self, subject: Subject, look: Look) -> Frame:
        names = tuple(subject.prepared.features.names)
        dimensions = min(len(names), 3 if look.three_d else 2)
        if subject.sampled:
            self._fitted = subject.sampled.fitted
        elif self._fitted and self._fitted.group is not subject.group:
            self._fitted = None
        # While EM iterates the axes stay those of the last finished fit, so that the view is steady.
        clusters = self._fitted if look.view is View.SEPARATION else None
        columns = None
        if look.view is View.COLUMNS:
            columns = tuple(min(index, len(names) - 1) for index in look.columns[:dimensions])
        elif dimensions == 1 or (look.view is View.SEPARATION and len(names) == dimensions):
            clusters, columns = None, tuple(range(dimensions))
        return self._frame(subject.group, names, dimensions, columns, clusters)


def final_scene(analysis: Analysis, sampled: SampledGroup, look: Look | None = None) -> Scene:
    """All the slow work of one picture, compiling included."""
    from core.pictures import raster

    raster.warm_up()
    return Composer().compose(Subject.finished(analysis, sampled), look or Look())


def _possible(look: Look, subject: Subject) -> Look:
    colour_by = look.colour_by if subject.sampled or look.colour_by is ColourBy.CLASS else ColourBy.CLUSTER
    return replace(
        look,
        colour_by=colour_by,
        other_classes=len(subject.prepared.class_rows) > 1
        and (look.other_classes or colour_by is ColourBy.CLASS),
        hidden=look.hidden if subject.sampled else frozenset(),
    )


def _frame(
    group: Group,
    names: tuple[str, ...],
    dimensions: int,
    columns: tuple[int, ...] | None,
    clusters: FittedGroup | None,
) -> Frame:
    if columns:
        projection = column_view(names, columns)
    elif clusters:
        projection = separating_view(group.matrix, clusters.component, dimensions)
    else:
        projection = principal_view(group.matrix, dimensions)
    points = projection.apply(group.matrix)
    some = points[0, spread_rows(points.shape[1], _CONTOUR_ROWS)]
    return Frame(group, projection, points, bulk_limits(points), full_limits(points), not (some % 1).any())


def _colouring(subject: Subject, colour_by: ColourBy) -> Colouring:
    group, sampled = subject.group, subject.sampled
    if colour_by is ColourBy.CLASS:
        return colouring.by_class(
            group.name, list(subject.prepared.class_rows).index(group.name), len(group.rows)
        )
    if sampled is None:
        from core.mixture.posteriors import assign

        return colouring.by_cluster(assign(subject.mixture, group.matrix)[0], subject.mixture.components)
    if colour_by is ColourBy.POSTERIOR:
        return colouring.by_posterior(sampled.fitted.posterior)
    if colour_by is ColourBy.BAND:
        return colouring.by_band(sampled.strata.band, sampled.strata.edges)
    if colour_by is ColourBy.KEPT:
        return colouring.by_kept(sampled.sample.positions, len(group.rows))
    return colouring.by_cluster(sampled.fitted.component, subject.mixture.components)


def _others(prepared: Prepared, frame: Frame) -> _Others:
    from core.analysis.features import feature_matrix

    members = [rows for name, rows in prepared.class_rows.items() if name != frame.group.name]
    # Class by class, because gaps are filled from the rows that are asked for.
    points = np.hstack(
        [
            frame.projection.apply(feature_matrix(prepared.table, prepared.features, rows)[0])
            for rows in members
        ]
    )
    classes = np.repeat(np.arange(len(members), dtype=np.int16), [len(rows) for rows in members])
    return _Others(points, np.concatenate(members), classes, bulk_limits(points), full_limits(points))


def _other_entries(subject: Subject, colour_by: ColourBy) -> tuple[Entry, ...]:
    others = [
        (place, name) for place, name in enumerate(subject.prepared.class_rows) if name != subject.group.name
    ]
    named = others[:_NAMED_CLASSES] if colour_by is ColourBy.CLASS else []
    entries = [Entry(colouring.class_label(name), Ink.PALETTE, place, True) for place, name in named]
    if rest := others[len(named) :]:
        label = colouring.class_label(rest[0][1]) if len(rest) == 1 else Message("Other classes")
        entries.append(Entry(label, Ink.NEUTRAL, other_class=True))
    return tuple(entries)


def _kept_layers(
    subject: Subject, sampled: SampledGroup, layers: list[Layer]
) -> tuple[list[Layer], MixtureModel | None]:
    """A kept row has the same colour on both sides, even if the refitted mixture would place it elsewhere."""
    own, others = layers[0].subset(sampled.sample.positions), layers[1:]
    if subject.analysis:
        others = [_within(layer, _flags(subject, subject.analysis.kept_rows)) for layer in others]
    return [own, *others], sampled.comparison.refitted if sampled.comparison else None


def _flags(subject: Subject, rows: Integers) -> Flags:
    flags = np.zeros(subject.prepared.table.row_count, bool)
    flags[rows[rows < len(flags)]] = True
    return flags


def _within(layer: Layer, flags: Flags) -> Layer:
    return layer.subset(np.flatnonzero(flags[layer.rows]))


def _union(limits: Floats, more: Floats) -> Floats:
    return np.column_stack([np.minimum(limits[:, 0], more[:, 0]), np.maximum(limits[:, 1], more[:, 1])])


def _marginal(frame: Frame, mixture: MixtureModel | None, shown: tuple[int, ...]) -> MixtureModel | None:
    if mixture is None or not shown:
        return None
    return drawable(only(frame.projection.marginal(mixture), shown), np.diff(frame.bulk)[:, 0])


def _original_contours(frame: Frame, mixture: MixtureModel) -> tuple[Contour, ...]:
    layer = Layer(frame.points, np.zeros(len(frame.group.rows), np.uint8), frame.group.rows)
    return _contours_of(frame, mixture, tuple(range(mixture.components)), layer, frozenset())


def _contours_of(
    frame: Frame,
    mixture: MixtureModel | None,
    shown: tuple[int, ...],
    layer: Layer,
    hidden: frozenset[int],
    shares: Sequence[float] = (),
) -> tuple[Contour, ...]:
    marginal = _marginal(frame, mixture, shown)
    if marginal is None or len(frame.points) == 1 or not marginal.weights.any():
        return ()
    if hidden:
        layer = layer.subset(np.flatnonzero(~np.isin(layer.codes, list(hidden))))
    some = layer.points[:2, spread_rows(len(layer.rows), _CONTOUR_ROWS)]
    return contours(drawable(marginal, np.diff(frame.bulk)[:2, 0]), some, shares)

"""A finished description of the two cluster plots, made off the GUI thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.values import Analysis, FittedGroup, SampledGroup
from core.mixture.model import MixtureModel
from core.pictures.colouring import Colouring, Entry, Ink
from core.pictures.contours import Contour, contours, drawable, only
from core.pictures.frame import Frame, chosen_view, framed
from core.pictures.layer import Layer, drawn_part, spread_rows
from core.pictures.look import ColourBy, Look, View
from core.pictures.others import made_layer, other_chunks, other_entries, placed_others, shown_classes
from core.pictures.projection import full_limits
from core.pictures.scales import bent
from core.pictures.subject import Subject
from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.support.messages import Message

_CONTOUR_ROWS = 10_000
_CHUNK_ROWS = 250_000
_LEAST_SHARE_DRAWN = 0.05


@dataclass(frozen=True, eq=False)
class Panel:
    """One of the two plots."""

    layers: tuple[Layer, ...]
    """The class's own rows, then those of other classes if they are shown, then any made rows."""
    selected: tuple[Layer, ...]
    counts: Integers
    """Of drawn rows per entry of the legend."""
    mixture: MixtureModel | None
    """Projected but not bent to the scales, and without hidden clusters."""
    components: tuple[int, ...]
    """The numbers of those clusters, from 0."""
    contours: tuple[Contour, ...]

    @property
    def is_partial(self) -> bool:
        return any(layer.undrawn for layer in self.layers)


@dataclass(frozen=True, eq=False)
class Scene:
    subject: Subject
    look: Look
    """As far as the subject allows it, with no choice left open but the scales."""
    frame: Frame
    home: Floats
    """The first view's lowest and highest place on each axis."""
    full: Floats
    colouring: Colouring
    entries: tuple[Entry, ...]
    before: Panel
    after: Panel | None

    @property
    def dimensions(self) -> int:
        return len(self.home)

    def every_row(self, panel: Panel) -> Iterator[Layer]:
        """With those that are not drawn, which a selection must not miss."""
        subject, group = self.subject, self.subject.group
        if not panel.is_partial:
            yield from panel.layers
            return
        kept = subject.sampled.sample.positions if subject.sampled and panel is self.after else None
        for start in range(0, len(group.rows if kept is None else kept), _CHUNK_ROWS):
            chunk = slice(start, start + _CHUNK_ROWS)
            part = chunk if kept is None else kept[chunk]
            yield Layer(self.frame.place(group.matrix, part), self.colouring.codes(part), group.rows[part])
        codes = [len(self.colouring.entries) + each for each in other_entries(subject, self.look)[1]]
        by_class = dict(zip(shown_classes(subject, self.look), codes, strict=True))
        for layer in other_chunks(subject.prepared, self.frame, by_class, _CHUNK_ROWS):
            yield layer.within(subject.analysis.kept_rows) if kept is not None and subject.analysis else layer


class Composer:
    """Makes scenes, and reuses what has not changed since the last. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._view = lru_cache(4)(chosen_view)
        self._frame = lru_cache(2)(framed)
        self._others = lru_cache(1)(placed_others)
        self._contours = lru_cache(2)(_original_contours)
        self._fitted: FittedGroup | None = None

    def compose(self, subject: Subject, look: Look, selection: Integers | None = None) -> Scene:
        """`selection` holds rising row numbers."""
        look = subject.possible(look)
        frame, colouring = self._frame_for(subject, look), subject.colouring(look)
        entries, home, full = colouring.entries, frame.bulk, frame.full
        layers = [Layer(frame.points, colouring.codes(frame.part), frame.rows).standing_for(subject.size)]
        if names := shown_classes(subject, look):
            others, (added, places) = (
                self._others(subject.prepared, frame, names),
                other_entries(subject, look),
            )
            codes = (len(entries) + np.array(places, np.uint8))[others.classes]
            total = sum(len(subject.prepared.class_rows[name]) for name in names)
            layers.append(Layer(others.points, codes, others.rows, other_classes=True).standing_for(total))
            entries += added
            span = np.diff(home)
            home = _union(home, others.bulk.clip(home[:, :1] - span, home[:, 1:] + span))
            full = _union(full, others.full)
        if selection is not None and len(selection):  # Or selected rows would be as faint as the rest.
            entries = tuple(
                replace(each, ink=Ink.NEUTRAL) if each.ink is Ink.FAINT else each for each in entries
            )
        made = []
        if subject.analysis and subject.analysis.made:
            made = [made_layer(subject.prepared, subject.analysis.made, frame, len(entries))]
            entries += (
                Entry(Message("Made rows ({count:,})", count=made[0].total), Ink.MADE, other_class=True),
            )
            full = _union(full, full_limits(made[0].points))
        hidden = look.hidden if look.colour_by is ColourBy.CLUSTER else frozenset()
        shown = tuple(each for each in range(subject.mixture.components) if each not in hidden)

        def panel(layers: list[Layer], mixture: MixtureModel | None, lines: tuple[Contour, ...]) -> Panel:
            selected = tuple(
                each.within(selection) for each in layers if selection is not None and len(selection)
            )
            counts = np.sum([np.bincount(layer.codes, minlength=len(entries)) for layer in layers], axis=0)
            return Panel(tuple(layers), selected, counts, _marginal(frame, mixture, shown), shown, lines)

        if hidden:
            lines = _contours_of(frame, subject.mixture, shown, layers[0], hidden)
        else:
            lines = self._contours(frame, subject.mixture)
        before, after = panel(layers, subject.mixture, lines), None
        if sampled := subject.sampled:
            kept = [_kept_layer(frame, colouring, layers[0], sampled.sample.positions)]
            kept += [_kept_others(subject, names, layer) for layer in layers[1:]]
            refitted = sampled.comparison.refitted if sampled.comparison else None
            shares = [contour.share for contour in lines]
            after = panel(
                kept + made, refitted, _contours_of(frame, refitted, shown, kept[0], hidden, shares)
            )
        return Scene(subject, look, frame, home, full, colouring, entries, before, after)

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
        projection = self._view(subject.group, names, dimensions, columns, clusters)
        dates = date_axes(subject, projection.labels)
        logarithmic = tuple(
            not date and wanted for date, wanted in zip(dates, look.logarithmic, strict=False)
        )
        return self._frame(subject.group, projection, logarithmic)


def final_scene(analysis: Analysis, sampled: SampledGroup, look: Look | None = None) -> Scene:
    """All the slow work of one picture, compiling included."""
    from core.pictures import raster
    from core.support.conditions import job_conditions

    raster.warm_up()
    with job_conditions():
        return Composer().compose(Subject.finished(analysis, sampled), look or Look())


def date_axes(subject: Subject, labels: Sequence[object]) -> list[bool]:
    dated = {column.name for column in subject.prepared.table.columns if column.kind is Kind.DATE}
    return [isinstance(label, str) and label in dated for label in labels]


def _kept_layer(frame: Frame, colouring: Colouring, own: Layer, kept: Integers) -> Layer:
    """A kept row has the same colour on both sides, even if the refitted mixture would place it elsewhere."""
    if isinstance(frame.part, slice):
        return own.subset(kept)
    # Thinned as the original is, but a small sample of a huge table is drawn whole.
    part = kept[drawn_part(len(kept), max(len(kept) / own.total, _LEAST_SHARE_DRAWN))]
    layer = Layer(frame.place(frame.group.matrix, part), colouring.codes(part), frame.group.rows[part])
    return layer.standing_for(len(kept))


def _kept_others(subject: Subject, names: Sequence[str | None], layer: Layer) -> Layer:
    if not subject.analysis:
        return layer
    kept, sizes = layer.within(subject.analysis.kept_rows), subject.analysis.kept_sizes
    return kept.standing_for(sum(sizes[name] for name in names)) if layer.undrawn else kept


def _union(limits: Floats, more: Floats) -> Floats:
    return np.column_stack([np.minimum(limits[:, 0], more[:, 0]), np.maximum(limits[:, 1], more[:, 1])])


def _marginal(frame: Frame, mixture: MixtureModel | None, shown: tuple[int, ...]) -> MixtureModel | None:
    if mixture is None or not shown:
        return None
    return drawable(only(frame.projection.marginal(mixture), shown), frame.spans)


def _original_contours(frame: Frame, mixture: MixtureModel) -> tuple[Contour, ...]:
    layer = Layer(frame.points, np.zeros(len(frame.rows), np.uint8), frame.rows)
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
    places = layer.points[:2, spread_rows(len(layer.rows), _CONTOUR_ROWS)]
    some = np.array(
        [scale.value(row) if scale else row for row, scale in zip(places, frame.scales, strict=False)]
    )
    return tuple(
        replace(contour, lines=tuple(bent(frame.scales, line) for line in contour.lines))
        for contour in contours(drawable(marginal, frame.spans[:2]), some, shares)
    )

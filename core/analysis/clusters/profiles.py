"""What sets each cluster apart from its class as a whole."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.analysis.clusters.traits import Trait, in_spreads, moments, traits_of
from core.analysis.values import FittedGroup, Prepared
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched

_NOTABLE, _STRENGTHS = 0.3, (0.5, 2.5)
"""In standard deviations of the class."""
_WIDER = 1.25
_MOST_PHRASES = 3


@dataclass(frozen=True, eq=False)
class Profiles:
    """Of the rows assigned to each of K clusters, for T traits."""

    traits: tuple[Trait, ...]
    sizes: Integers
    weights: Floats
    means: Floats
    """(K, T). A category's mean is its share."""
    spreads: Floats
    class_means: Floats
    class_spreads: Floats

    @cached_property
    def contrasts(self) -> Floats:
        """(K, T): how far above the class's mean, in its standard deviations."""
        return in_spreads(self.means - self.class_means, self.class_spreads)

    @cached_property
    def ranking(self) -> Integers:
        """The traits, from the one that tells the clusters apart best."""
        explained = self.sizes @ self.contrasts**2 / self.sizes.sum()
        # Each cluster's own strongest trait comes first, so that a small cluster is not left blank.
        if self.traits:
            explained[np.abs(self.contrasts[self.sizes > 0]).argmax(axis=1)] += 1
        return np.argsort(-explained, kind="stable")

    def phrases(self, cluster: int) -> list[Message]:
        """The most telling first, one to a column."""
        if not self.sizes[cluster]:
            return [Message("no rows")]
        if np.count_nonzero(self.sizes) == 1:
            return [Message("all rows")]
        contrasts, places = self.contrasts[cluster], self._notable[cluster]
        told, rest = places[: _MOST_PHRASES - 1], places[_MOST_PHRASES - 1 :]
        if rest:
            # Clusters that would read alike spend their last phrase on how they differ.
            alike = [
                other
                for other in range(len(self.sizes))
                if other != cluster and self._read_alike(cluster, other)
            ]
            gaps = np.abs(self.contrasts[alike][:, rest] - contrasts[rest]).min(axis=0, initial=np.inf)
            told.append(rest[gaps.argmax()])
        phrases = [_phrase(self.traits[at], contrasts[at], self.means[cluster, at]) for at in told]
        return phrases or [self._by_spread(cluster)]

    @cached_property
    def _notable(self) -> list[list[int]]:
        """Each cluster's traits that stand out, strongest first, one to a column."""
        notable = []
        for contrasts in self.contrasts:
            by_column = dict[str, int]()
            for place in np.argsort(-np.abs(contrasts), kind="stable").tolist():
                trait, contrast = self.traits[place], contrasts[place]
                if abs(contrast) >= _NOTABLE and (trait.level is None or contrast > 0):
                    by_column.setdefault(trait.column, place)
            notable.append([*by_column.values()])
        return notable

    def _read_alike(self, *clusters: int) -> bool:
        first, second = (
            {(place, self.contrasts[each, place] > 0) for place in self._notable[each][:_MOST_PHRASES]}
            for each in clusters
        )
        return first == second

    def _by_spread(self, cluster: int) -> Message:
        ratios = in_spreads(self.spreads[cluster], self.class_spreads)
        ratios *= [trait.level is None for trait in self.traits]
        if ratios.max(initial=0) < _WIDER:
            return Message("close to the average")
        return Message("widely spread {column}", column=self.traits[ratios.argmax()].column)


def profile_clusters(prepared: Prepared, fitted: FittedGroup, checkpoint: Checkpoint = unwatched) -> Profiles:
    table, rows, mixture = prepared.table, fitted.group.rows, fitted.search.best.mixture
    traits = traits_of(table, prepared.features.columns, rows)
    members = [np.flatnonzero(fitted.component == index) for index in range(mixture.components)]
    pulse = partial(checkpoint, Progress(Message("Describing the clusters…")))
    means, spreads = moments(table, traits, rows, pulse, [*members, slice(None)])
    sizes = np.array([len(each) for each in members])
    return Profiles(traits, sizes, mixture.weights, means[:-1], spreads[:-1], means[-1], spreads[-1])


def _phrase(trait: Trait, contrast: float, mean: float) -> Message:
    names = {"column": trait.column, "level": trait.level}
    if trait.level is not None and mean > 0.5:
        return Message("{column} mostly {level}", **names)
    if trait.level is not None:
        return Message("{column} more often {level}", **names)
    if trait.is_date:
        return Message("late {column}", **names) if contrast > 0 else Message("early {column}", **names)
    strength = int(np.searchsorted(_STRENGTHS, abs(contrast), "right"))
    lows = (
        Message("slightly low {column}", **names),
        Message("low {column}", **names),
        Message("very low {column}", **names),
    )
    highs = (
        Message("slightly high {column}", **names),
        Message("high {column}", **names),
        Message("very high {column}", **names),
    )
    return (highs if contrast > 0 else lows)[strength]

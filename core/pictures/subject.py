"""What the cluster plots are about, and the look that it allows."""

from dataclasses import dataclass, replace

from core.analysis.clusters.names import cluster_names, cluster_title
from core.analysis.values import Analysis, Draft, Group, GroupBeingFitted, Prepared, SampledGroup
from core.mixture.model import MixtureModel
from core.pictures import colouring
from core.pictures.colouring import Colouring
from core.pictures.layer import Part
from core.pictures.look import ColourBy, Look
from core.support.arrays import Integers
from core.support.messages import Message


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

    @property
    def size(self) -> int:
        """Of the whole class. An early fit may be shown on some of its rows."""
        return len(self.prepared.class_rows[self.group.name])

    @property
    def leans(self) -> bool:
        """The sample is deliberately not the original's shape."""
        return self.analysis is not None and self.analysis.leans

    @property
    def other_classes(self) -> tuple[str | None, ...]:
        return tuple(name for name in self.prepared.class_rows if name != self.group.name)

    @property
    def rare_classes(self) -> tuple[str | None, ...]:
        """The smallest ones, for as long as they have fewer rows in all than this class."""
        sizes, rare, total = self.prepared.class_sizes, [], 0
        for name in sorted(self.other_classes, key=sizes.__getitem__):
            if (total := total + sizes[name]) < self.size:
                rare.append(name)
        return tuple(name for name in self.other_classes if name in rare)

    def cluster_label(self, cluster: int) -> Message | str:
        name = cluster_names(self.analysis, self.group.name)[cluster] if self.analysis else ""
        return cluster_title(cluster, name) if name else Message("Cluster {number}", number=cluster + 1)

    def possible(self, look: Look) -> Look:
        """With the open choices made, and without what this stage cannot show."""
        colour_by = look.colour_by or (ColourBy.WEIGHT if self.leans else ColourBy.CLUSTER)
        if not self.sampled and colour_by not in (ColourBy.CLASS, ColourBy.COLUMN):
            colour_by = ColourBy.CLUSTER
        # The classic routine's case: a table of three measurements.
        is_solid = len(self.prepared.features.names) == 3 and not self.other_classes
        return replace(
            look,
            colour_by=colour_by,
            three_d=is_solid if look.three_d is None else look.three_d,
            other_classes=look.other_classes or colour_by is ColourBy.CLASS,
            hidden=look.hidden if self.sampled else frozenset(),
        )

    def colouring(self, look: Look) -> Colouring:
        group, sampled = self.group, self.sampled
        match look.colour_by:
            case ColourBy.CLASS:
                position = list(self.prepared.class_rows).index(group.name)
                return colouring.by_class(group.name, position, group.rows)
            case ColourBy.COLUMN:
                return colouring.by_column(self.prepared.table.column(look.colour_column), group.rows)
            case ColourBy.POSTERIOR if sampled:
                return colouring.by_posterior(sampled.fitted.posterior)
            case ColourBy.BAND if sampled:
                return colouring.by_band(sampled.strata.band, sampled.strata.edges)
            case ColourBy.KEPT if sampled:
                return colouring.by_kept(sampled.sample.positions, len(group.rows))
            case ColourBy.WEIGHT if sampled:
                return colouring.by_weight(sampled.sample.positions, sampled.sample.weights, len(group.rows))
        labels = [self.cluster_label(each) for each in range(self.mixture.components)]
        return colouring.by_cluster(self._component, labels)

    def _component(self, part: Part) -> Integers:
        if self.sampled:
            return self.sampled.fitted.component[part]
        from core.mixture.posteriors import assign

        return assign(self.mixture, self.group.matrix[part])[0]

"""Quality against the number of rows kept, what it means, and its place in the record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from core.analysis.scores import CLASSIFIER_TITLES, Classifier
from core.settings.declarations import Settings, Stage
from core.support.arrays import Floats
from core.support.messages import Message, quoted
from core.support.progress import Preview


@dataclass(frozen=True)
class Size:
    keep: int
    """The amount that gives it."""
    rows: int
    """Kept, in all the reduced classes together."""
    own: float
    random: float


@dataclass(frozen=True, eq=False)
class SizeCurve(Preview):
    """Quality is average precision if there is a classifier, and otherwise the worst column's error."""

    settings: Settings
    reduced: tuple[str, ...]
    """The classes that are thinned; none when the table has no classes."""
    names_classes: bool
    """Whether an amount alone would thin other classes than those."""
    all_rows: int
    minority: str | None = None
    classifier: Classifier | None = None
    all_rows_quality: float = 0.0
    sizes: tuple[Size, ...] = ()
    finished: bool = False

    def holds_for(self, settings: Settings) -> bool:
        """Amounts are what the curve varies, so adopting a size leaves it valid."""

        def basis(each: Settings) -> dict[str, Any]:
            stages = Stage.READ, Stage.PREPARE, Stage.FIT, Stage.SAMPLE
            return replace(each, keep=None, ratio=None, targets=(), classes=None).of(*stages)

        return basis(settings) == basis(self.settings)

    def changes(self, keep: int) -> dict[str, Any]:
        """The settings that adopt an amount."""
        return {"keep": keep, "classes": self.reduced if self.names_classes else None}

    def loss(self, quality: float) -> float:
        return self.all_rows_quality - quality if self.classifier else quality

    def enough(self, tolerance: float) -> Size | None:
        """The smallest size within the tolerance, unless the larger ones show that it was luck."""
        losses = [self.loss(size.own) for size in self.sizes]
        within = np.maximum(losses, _never_rising(losses)) <= tolerance
        return self.sizes[int(within.argmax())] if within.any() else None

    def worth(self, size: Size) -> int:
        """How many random rows do as well, read off their curve, to two digits."""
        rows = [*(each.rows for each in self.sizes), self.all_rows]
        losses = np.append(_never_rising([self.loss(each.random) for each in self.sizes]), 0)
        wanted = max(self.loss(size.own), 0)
        reached = int((losses <= wanted).argmax())
        if not reached:
            return rows[0]
        along = (losses[reached - 1] - wanted) / (losses[reached - 1] - losses[reached])
        between = rows[reached - 1] * (rows[reached] / rows[reached - 1]) ** along
        return self.all_rows if between > 0.99 * self.all_rows else round(float(f"{between:.2g}"))

    @property
    def rows_title(self) -> Message:
        if self.reduced:
            return Message("Rows kept of {names}", names=quoted(self.reduced, 3))
        return Message("Rows kept")

    @property
    def quality_title(self) -> Message:
        if self.minority is None:
            return Message("Worst column's error")
        return Message("Average precision for “{name}”", name=self.minority[:40])

    def verdict(self, tolerance: float) -> Message:
        size = self.enough(tolerance)
        if size is None:
            return Message(
                "No size up to {rows:,} rows is enough: the nearest loses {loss:.1%}, and {tolerance:.3g}% "
                "is acceptable. Keep more rows than that, or accept a larger loss.",
                rows=self.sizes[-1].rows,
                loss=min(self.loss(each.own) for each in self.sizes),
                tolerance=100 * tolerance,
            )
        counts = {"rows": size.rows, "whole": self.all_rows, "worth": self.worth(size)}
        if self.classifier is None:
            return Message(
                "{rows:,} of {whole:,} rows are enough: no column is off by more than {error:.2%}. "
                "A random sample needs about {worth:,} rows to do as well.",
                error=size.own,
                **counts,
            )
        return Message(
            "{rows:,} of the {whole:,} rows of {names} are enough. {classifier} then has an average "
            "precision of {own:.3f}, beside {best:.3f} with all rows. A random sample needs about {worth:,} "
            "rows to do as well.",
            names=quoted(self.reduced, 3),
            classifier=CLASSIFIER_TITLES[self.classifier],
            own=size.own,
            best=self.all_rows_quality,
            **counts,
        )


def _never_rising(losses: list[float]) -> Floats:
    """The nearest such sequence (isotonic regression), since more rows lose less but for noise."""
    runs: list[list[float]] = []
    for loss in losses:
        runs.append([loss])
        while len(runs) > 1 and np.mean(runs[-2]) < np.mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return np.array([np.mean(run) for run in runs for _ in run])


def curve_to_record(curve: SizeCurve, settings: Settings) -> dict[str, Any]:
    enough = curve.enough(float(settings.enough))
    return {
        "reduced": list(curve.reduced),
        "names_classes": curve.names_classes,
        "all_rows": curve.all_rows,
        "minority": curve.minority,
        "classifier": curve.classifier,
        "all_rows_quality": curve.all_rows_quality,
        "sizes": [asdict(size) for size in curve.sizes],
        "enough": enough and {"keep": enough.keep, "rows": enough.rows, "random_rows": curve.worth(enough)},
    }


def curve_from_record(saved: Mapping[str, Any], settings: Settings) -> SizeCurve:
    """Raises `ValueError`, `LookupError` or `TypeError` when the record is damaged."""
    sizes = tuple(
        Size(int(size["keep"]), int(size["rows"]), float(size["own"]), float(size["random"]))
        for size in saved["sizes"]
    )
    if min(min(size.keep, size.rows, int(saved["all_rows"])) for size in sizes) < 1:
        raise ValueError
    return SizeCurve(
        settings,
        tuple(map(str, saved["reduced"])),
        bool(saved["names_classes"]),
        int(saved["all_rows"]),
        saved["minority"] and str(saved["minority"]),
        saved["classifier"] and Classifier(saved["classifier"]),
        float(saved["all_rows_quality"]),
        sizes,
        finished=True,
    )

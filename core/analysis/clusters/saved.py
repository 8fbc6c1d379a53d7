"""All that it takes to assign another file's rows to an analysis's clusters, and its place in the record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np

from core.analysis.clusters.traits import Trait, moments, traits_of
from core.analysis.preparation import prepare
from core.analysis.recipe import Recipe
from core.analysis.values import Analysis, FittedGroup, Prepared
from core.mixture.model import MixtureModel
from core.mixture.posteriors import log_density
from core.mixture.saved import from_record
from core.settings.declarations import Settings
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.tables.table import Table

_RARITY = 0.001
"""A row fits no cluster when it is less likely than all but this share of the original's."""
_DRAWN_CELLS, _FEWEST_DRAWN, _MOST_DRAWN = 400_000, 2_000, 20_000


@dataclass(frozen=True, eq=False)
class Baseline:
    """What a class's rows were like when its mixture was fitted."""

    traits: tuple[Trait, ...]
    means: Floats
    spreads: Floats
    least_log_density: float
    misfits: int | None
    """The rows that were under it even then. A format 1 record does not tell."""


@dataclass(frozen=True, eq=False)
class SavedClass:
    name: str | None
    mixture: MixtureModel
    sizes: Integers
    """The rows of each cluster."""
    baseline: Baseline | None
    """`None` in format 1."""


@dataclass(frozen=True, eq=False)
class SavedClusters:
    settings: Settings
    source_name: str
    fitted_rows: Callable[[Table], Mapping[str | None, Integers]]
    """If the table is the original, each class's rows in the fit. Otherwise empty."""
    label: str | None
    class_names: tuple[str | None, ...]
    """With those that have no mixture, as far as they are known."""
    features: tuple[Trait, ...]
    """The mixtures' columns. Empty where the row number stood in for them."""
    classes: tuple[SavedClass, ...]

    def baseline(self, saved: SavedClass) -> Baseline:
        """Without a saved one, the mixture stands in for its rows."""
        if saved.baseline:
            return saved.baseline
        mixture = saved.mixture
        means = mixture.weights @ mixture.means
        spreads = np.sqrt(mixture.weights @ (mixture.variances + (mixture.means - means) ** 2))
        return Baseline(self.features, means, spreads, _expected_least(mixture), None)


def clusters_of(analysis: Analysis, checkpoint: Checkpoint = unwatched) -> SavedClusters:
    prepared, source = analysis.prepared, analysis.prepared.table.source
    classes = [
        SavedClass(
            group.name,
            group.fitted.search.best.mixture,
            group.strata.counts.sum(axis=1),
            _baseline(prepared, group.fitted, checkpoint),
        )
        for group in analysis.groups
    ]
    features = _features(prepared.features.names, prepared.features.columns)

    def fitted_rows(table: Table) -> Mapping[str | None, Integers]:
        is_original = (table.row_count, table.source.sha256) == (prepared.table.row_count, source.sha256)
        return prepared.class_rows if is_original else {}

    return SavedClusters(
        analysis.settings,
        source.name,
        fitted_rows,
        prepared.label,
        (*prepared.class_rows,),
        features,
        (*classes,),
    )


def baseline_to_record(analysis: Analysis, checkpoint: Checkpoint = unwatched) -> dict[str, Any]:
    def entry(baseline: Baseline) -> dict[str, Any]:
        figures = zip(baseline.traits, baseline.means.tolist(), baseline.spreads.tolist(), strict=True)
        return {
            "columns": [
                {**asdict(trait), "mean": mean, "deviation": spread} for trait, mean, spread in figures
            ],
            "least_log_density": baseline.least_log_density,
            "misfits": baseline.misfits,
        }

    groups = [entry(_baseline(analysis.prepared, group.fitted, checkpoint)) for group in analysis.groups]
    return {"classes": list(analysis.prepared.class_rows), "groups": groups}


def clusters_from_recipe(recipe: Recipe) -> SavedClusters:
    """Raises `ValueError`, `LookupError` or `TypeError` when the record is damaged."""

    def fitted_rows(table: Table) -> Mapping[str | None, Integers]:
        if not recipe.was_made_from(table):
            return {}
        return prepare(table, recipe.settings, partial(recipe.split, table), recipe.needed_columns).class_rows

    record = recipe.record
    groups, baseline = record["groups"], record.get("baseline")
    entries = baseline["groups"] if baseline else [None] * len(groups)
    classes = tuple(map(_saved_class, groups, entries, strict=True))
    if {saved.mixture.columns for saved in classes} != {len(record["features"])}:
        raise ValueError
    return SavedClusters(
        recipe.settings,
        recipe.source_name,
        fitted_rows,
        _text(record["label"]),
        tuple(
            dict.fromkeys(
                [*map(_text, baseline["classes"] if baseline else ()), *(each.name for each in classes)]
            )
        ),
        _features([*map(str, record["features"])], recipe.needed_columns),
        classes,
    )


def _text(value: Any) -> str | None:
    return None if value is None else str(value)


def _saved_class(group: Mapping[str, Any], entry: Mapping[str, Any] | None) -> SavedClass:
    mixture = from_record(group)
    sizes = np.zeros(mixture.components, np.int64)
    for stratum in group["strata"]:
        sizes[stratum["component"] - 1] += stratum["rows_in"]
    if sizes.min() < 0 or not sizes.any():
        raise ValueError
    if entry is None:
        return SavedClass(_text(group["class"]), mixture, sizes, None)
    columns = entry["columns"]
    baseline = Baseline(
        tuple(Trait(str(each["column"]), _text(each["level"]), bool(each["is_date"])) for each in columns),
        np.array([each["mean"] for each in columns], float),
        np.array([each["deviation"] for each in columns], float),
        float(entry["least_log_density"] or -np.inf),
        int(entry["misfits"]),
    )
    return SavedClass(_text(group["class"]), mixture, sizes, baseline)


def _features(names: Sequence[str], columns: Sequence[str]) -> tuple[Trait, ...]:
    """A feature is a column, or is named "column = level"."""
    if not columns:
        return ()
    if set(names) <= set(columns):
        return tuple(map(Trait, names))
    owners = [max((each for each in columns if name.startswith(f"{each} = ")), key=len) for name in names]
    return tuple(
        Trait(owner, name.removeprefix(f"{owner} = ")) for owner, name in zip(owners, names, strict=True)
    )


def _baseline(prepared: Prepared, fitted: FittedGroup, checkpoint: Checkpoint) -> Baseline:
    table, rows, mixture = prepared.table, fitted.group.rows, fitted.search.best.mixture
    traits = traits_of(table, prepared.features.columns, rows)
    pulse = partial(checkpoint, Progress(Message("Describing the clusters…")))
    means, spreads = moments(table, traits, rows, pulse)
    densities = np.nan_to_num(log_density(mixture, fitted.group.matrix, checkpoint), nan=-np.inf)
    # Real rows have longer tails than the mixture, but a few hundred of them do not reach its own.
    least = min(float(np.quantile(densities, _RARITY, method="lower")), _expected_least(mixture))
    least -= 1e-6 * (1 + abs(least))  # Or another processor's rounding would decide the row on the line.
    return Baseline(traits, means[0], spreads[0], least, int((densities < least).sum()))


def _expected_least(mixture: MixtureModel) -> float:
    count = min(max(_DRAWN_CELLS // mixture.columns, _FEWEST_DRAWN), _MOST_DRAWN)
    drawn, _ = mixture.draw(count, np.random.default_rng(0))
    return float(np.quantile(log_density(mixture, drawn), _RARITY))

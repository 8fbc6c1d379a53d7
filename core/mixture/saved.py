"""A mixture as a record holds it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.mixture.families import FAMILIES
from core.mixture.model import MixtureModel
from core.settings.choices import Family
from core.support.errors import InputError


def to_record(mixture: MixtureModel) -> dict[str, Any]:
    """JSON's own types. A diagonal family's covariances are (K, d), so they grow in step with the columns."""
    return {
        "components": mixture.components,
        "covariance": mixture.family.value,
        "weights": mixture.weights.tolist(),
        "means": mixture.means.tolist(),
        "covariances": mixture.covariances.tolist(),
    }


def from_record(entry: Mapping[str, Any]) -> MixtureModel:
    """Also reads format 1, where every family had (K, d, d) covariances. Other keys are ignored."""
    try:
        family = FAMILIES[Family(entry["covariance"])]
        weights, means, covariances = (
            np.array(entry[key], float) for key in ("weights", "means", "covariances")
        )
        components, columns = means.shape
        diagonal = family is family.diagonal
        if diagonal and covariances.ndim == 3:
            covariances = covariances.diagonal(axis1=1, axis2=2).copy()
        mixture = MixtureModel(family.name, weights, means, covariances)
        if (
            weights.shape == (components,)
            and covariances.shape == (means.shape if diagonal else (components, columns, columns))
            and all(np.isfinite(values).all() for values in (weights, means, covariances))
            and weights.min() >= 0
            and np.isclose(weights.sum(), 1)
            and mixture.variances.min() > 0
        ):
            return mixture
    except KeyError, TypeError, ValueError:
        pass
    raise InputError("The mixture in this record is damaged. Run the analysis again to make a new record.")

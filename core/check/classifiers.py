"""The two classifiers of the check, each with the filling and scaling that it learns from its own rows."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

# scikit-learn would import it in the middle of a fit, and another thread's fit would find it half made.
import pandas  # noqa: F401
from sklearn.callback import FitCallback
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from core.analysis.scores import Classifier
from core.mixture.kernels import LARGEST
from core.support.arrays import Flags, Floats, Integers
from core.tables.table import Table

ONE_HOT_LEVELS = 50
TREE_LEVELS = 250
_LOGISTIC_ITERATIONS = 300
_FEW_CLASSES = 6


@dataclass(frozen=True, eq=False)
class Inputs:
    """Numbers with NaN where missing, and category codes with -1 where missing."""

    values: Floats
    is_category: Flags


def inputs_of(table: Table, names: tuple[str, ...], rows: Integers | slice = slice(None)) -> Inputs:
    columns = table.values(names)
    values = np.stack([column[rows] for column in columns], axis=1, dtype=float)
    values[np.isinf(values)] = np.nan
    np.clip(values, -LARGEST, LARGEST, out=values)  # Or their squares overflow in scaling.
    return Inputs(values, np.array([column.dtype.kind != "f" for column in columns]))


def boosting_options(classes: Integers) -> dict[str, Any]:
    """Where scikit-learn's defaults would fail for a reason that has nothing to do with sampling."""
    # Every round grows a tree for each class. Many classes make do with fewer rounds and smaller trees.
    effort = min(1, _FEW_CLASSES / len(np.unique(classes)))
    rounds = max(25, round(100 * effort))
    return {
        "max_iter": rounds,
        "learning_rate": min(0.2, 10 / rounds),
        "max_leaf_nodes": max(8, round(31 * effort)),
        # Without a penalty, a very rare class sends the leaves' values to infinity.
        "l2_regularization": 1.0,
        # A balanced sample may be too small for a single split into leaves of 20 rows.
        "min_samples_leaf": min(20, max(1, len(classes) // 10)),
    }


def train(
    classifier: Classifier,
    inputs: Inputs,
    classes: Integers,
    weights: Floats | None,
    seed: int,
    pulse: Callable[[], None],
) -> Any:
    """A fitted scikit-learn pipeline. `pulse` is called at each iteration, and may raise to cancel."""
    categories = np.flatnonzero(inputs.is_category)
    numbers = np.flatnonzero(~inputs.is_category & ~np.isnan(inputs.values).all(axis=0))
    if classifier is Classifier.LOGISTIC:
        encoder = make_column_transformer(
            (OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=ONE_HOT_LEVELS), categories),
            (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        )
        model = LogisticRegression(solver="lbfgs", max_iter=2 * _LOGISTIC_ITERATIONS)
        model.set_callbacks(_Pulse(pulse))
        model.fit(encoder.fit_transform(inputs.values), classes, weights)
        return make_pipeline(encoder, model)

    rounds = count()

    def ever_better(*_: object, sample_weight: object = None) -> float:
        """Boosting has no callbacks, but asks its scorer after every round whether to stop."""
        pulse()
        return next(rounds)

    levels = OrdinalEncoder(
        handle_unknown="use_encoded_value", unknown_value=np.nan, max_categories=TREE_LEVELS
    )
    encoder = make_column_transformer((levels, categories), ("passthrough", numbers))
    model = HistGradientBoostingClassifier(
        categorical_features=np.arange(len(categories) + len(numbers)) < len(categories),
        early_stopping=True,
        validation_fraction=None,
        scoring=ever_better,
        random_state=seed,
        **boosting_options(classes),
    )
    model.fit(encoder.fit_transform(inputs.values), classes, weights)
    return make_pipeline(encoder, model)


@dataclass
class _Pulse(FitCallback):
    """Also stops a slow fit before its own limit would warn: it is still scored fairly, on unseen rows."""

    pulse: Callable[[], None]
    iterations: int = 0

    def on_fit_task_end(self, estimator: Any, context: Any) -> bool:
        self.pulse()
        self.iterations += 1
        return self.iterations >= _LOGISTIC_ITERATIONS

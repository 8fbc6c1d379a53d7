"""The two classifiers of the check, each with the filling and scaling that it learns from its own rows."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.callback import FitCallback
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from core.analysis.scores import Classifier
from core.mixture.kernels import LARGEST
from core.support.arrays import Floats, Integers
from core.tables.table import Table

ONE_HOT_LEVELS = 50
TREE_LEVELS = 250
EARLY_STOPPING_CLASS_ROWS = 20

# A model stopped at its iteration limit is still scored fairly, on rows that it never saw.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.linear_model")


@dataclass(frozen=True, eq=False)
class Inputs:
    """Numbers with NaN where missing, and category codes with -1 where missing."""

    values: Floats
    is_category: np.ndarray


def inputs_of(table: Table, names: tuple[str, ...]) -> Inputs:
    columns = [table.column(name) for name in names]
    values = np.empty((table.row_count, len(columns)))
    for index, column in enumerate(columns):
        values[:, index] = column.codes if column.numbers is None else column.numbers
    values[np.isinf(values)] = np.nan
    np.clip(values, -LARGEST, LARGEST, out=values)  # Or their squares overflow in scaling.
    return Inputs(values, np.array([column.numbers is None for column in columns]))


def boosting_options(classes: Integers) -> dict[str, Any]:
    """Where scikit-learn's defaults would fail for a reason that has nothing to do with sampling."""
    return {
        # Without a penalty, a very rare class sends the leaves' values to infinity.
        "l2_regularization": 1.0,
        # A balanced sample may be too small for a single split into leaves of 20 rows.
        "min_samples_leaf": min(20, max(1, len(classes) // 10)),
        # Early stopping splits each class again, which a tiny class does not survive.
        "early_stopping": "auto" if np.bincount(classes).min() >= EARLY_STOPPING_CLASS_ROWS else False,
    }


def train(
    classifier: Classifier,
    inputs: Inputs,
    rows: Integers,
    classes: Integers,
    seed: int,
    pulse: Callable[[], None],
) -> Any:
    """A fitted scikit-learn pipeline. `pulse` is called at each iteration, and may raise to cancel."""
    values = inputs.values[rows]
    categories = np.flatnonzero(inputs.is_category)
    numbers = np.flatnonzero(~inputs.is_category & ~np.isnan(values).all(axis=0))
    if classifier is Classifier.LOGISTIC:
        encoder = make_column_transformer(
            (OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=ONE_HOT_LEVELS), categories),
            (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        )
        model = LogisticRegression(solver="lbfgs", max_iter=300).set_callbacks(_Pulse(pulse))
    else:
        levels = OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=np.nan, max_categories=TREE_LEVELS
        )
        encoder = make_column_transformer((levels, categories), ("passthrough", numbers))
        model = _PulsingBoosting(
            categorical_features=np.arange(len(categories) + len(numbers)) < len(categories),
            random_state=seed,
            **boosting_options(classes[rows]),
        )
        model.pulse = pulse
    model.fit(encoder.fit_transform(values), classes[rows])
    return make_pipeline(encoder, model)


@dataclass
class _Pulse(FitCallback):
    pulse: Callable[[], None]

    def on_fit_task_begin(self, estimator: Any, context: Any) -> None:
        self.pulse()


class _PulsingBoosting(HistGradientBoostingClassifier):
    """Boosting has no callbacks yet, but asks its loss for gradients once per iteration."""

    pulse: Callable[[], None]

    def _get_loss(self, sample_weight: Any) -> Any:
        loss = super()._get_loss(sample_weight)
        gradient_hessian, pulse = loss.gradient_hessian, self.pulse

        def after_pulse(**arguments: Any) -> Any:
            pulse()
            return gradient_hessian(**arguments)

        loss.gradient_hessian = after_pulse
        return loss

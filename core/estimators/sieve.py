"""The sampler as a scikit-learn estimator, in imbalanced-learn's manner."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self, overload

import numpy as np

from core.analysis.outcomes import row_outcomes
from core.analysis.preparation import prepare
from core.analysis.reducer import Audience, Reducer
from core.analysis.values import Analysis
from core.estimators.inputs import Inputs
from core.estimators.mixture import Mixture, fitted_mixture
from core.estimators.parameters import MixtureParameters
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS
from core.support import scratch
from core.support.arrays import Flags, Floats, Integers
from core.support.conditions import job_conditions
from core.support.errors import memory_as_input_error
from core.support.progress import unwatched

type Amount = int | float | Fraction | str
type Several[Item] = Item | Sequence[Item]


@dataclass(kw_only=True, eq=False, repr=False)
class GaussianSieve(MixtureParameters):
    """Keeps fewer real rows, with the shape of the whole. It keeps the rows that `gaussieve sample` does.

    Every parameter also takes the text that its command-line option does. A column of an array is named by
    its position, or as x0, x1 and so on. The mixture's parameters are those of `Mixture`.

    Parameters
    ----------
    keep : float, int or str, optional
        How much of each reduced class to keep: a share such as 0.25 or "1/3", or a count such as 5000. By
        default the largest class keeps a third, or as many rows as the next largest has.
    ratio : float, optional
        Instead of `keep`: cuts every class to at most this multiple of the smallest.
    classes : list, optional
        The classes that `keep` or `ratio` applies to.
    targets : dict, optional
        Amounts for single classes, such as {"no": 5000}.
    method : {"matched", "random", "classic", "informative"}, default="matched"
    bands : tuple of float, default=(0.4, 0.7)
        The posteriors at which each cluster is split into strata.
    grow : dict, optional
        Enlarges classes to these counts, such as {"rare": 1500}.
    grow_by : {"mixture", "repeat"}, default="mixture"
    label : str, optional
        The column of X that holds the classes, instead of `y`.
    columns : list, optional
        The columns whose shape to keep. By default, all of an array's, and all of a frame's but IDs, dates
        and free text.
    where, always_keep : str or list of str, optional
        Conditions such as "age>=18": only such rows take part, or all such rows are kept.
    within : list, optional
        The amounts hold inside each value of these columns.
    group : str, optional
        The column whose rows belong together, such as a patient's visits.
    whole_subjects : bool, default=False
        Keeps or removes all of a group's rows together.
    holdout : float, default=0
        The share to put aside as a test set before anything is fitted.
    time : str, optional
        Makes the test set the latest rows by this column.
    kinds : dict, optional
        How to read columns, such as {"zip": "category"}.
    missing : list, optional
        More values that stand for a gap, such as [-999].
    decimal : {".", ","}, optional
        The decimal mark of numbers that are held as text.
    memory : str, optional
        The most working memory to use, such as "1GB".
    random_state : int, RandomState, Generator or None, default=0

    Attributes
    ----------
    sample_indices_ : ndarray of int
        The rising positions in X of the kept rows. Made rows follow them in the output, and have none.
    sample_weight_ : ndarray of float
        For each output row, how many rows of X it stands for. A made row has 1.
    training_weight_ : ndarray of float
        For each output row, its weight in training a classifier. It is 1 unless the method is "informative".
    synthetic_ : ndarray of bool
        For each output row, whether `grow` made it.
    test_indices_ : ndarray of int
        The positions in X of the rows that `holdout` put aside.
    mixtures_ : dict
        The fitted `Mixture` of each reduced class. The key is None when there are no classes.
    notes_ : list of str
        What was left out, filled in or repaired.
    n_features_in_, feature_names_in_
    """

    keep: Amount | None = None
    ratio: float | None = None
    classes: Several[Hashable] | None = None
    targets: Mapping[Any, Amount] | str | None = None
    method: str = DEFAULTS.method.value
    bands: Sequence[float] | str = DEFAULTS.bands
    grow: Mapping[Any, int] | str | None = None
    grow_by: str = DEFAULTS.grow_by.value
    label: Hashable | None = None
    columns: Several[Hashable] | None = None
    where: Several[str] | None = None
    always_keep: Several[str] | None = None
    within: Several[Hashable] | None = None
    group: Hashable | None = None
    whole_subjects: bool = False
    holdout: float | Fraction | str = 0
    time: Hashable | None = None
    kinds: Mapping[Any, str] | str | None = None
    missing: Several[Hashable] | None = None
    decimal: str | None = None
    memory: int | str | None = None

    def fit(self, X: Any, y: Any = None) -> Self:
        """Chooses the rows, and sets the attributes."""
        self._fit(Inputs(X, y))
        return self

    @overload
    def fit_resample[Table](self, X: Table, y: None = None) -> tuple[Table, None]: ...

    @overload
    def fit_resample[Table, Classes](self, X: Table, y: Classes) -> tuple[Table, Classes]: ...

    def fit_resample(self, X: Any, y: Any = None) -> tuple[Any, Any]:
        """The kept rows of X and y, in their order and their own types. Without y, the second is None."""
        inputs = Inputs(X, y)
        return inputs.resampled(self._fit(inputs))

    def _fit(self, inputs: Inputs) -> Analysis:
        settings = self._settings(**inputs.spelled(self.get_params()))
        with memory_as_input_error(), job_conditions(), scratch.bounded(settings.memory):
            reducer = Reducer(prepare(inputs.table(settings), settings))
            analysis = reducer.analyse(settings, unwatched, Audience(comparisons=False))
            self._describe_rows(analysis)
            self._describe_model(analysis, inputs)
        return analysis

    def _describe_rows(self, analysis: Analysis) -> None:
        kept, outcomes = analysis.kept_rows, row_outcomes(analysis)
        made = len(analysis.made.donors) if analysis.made else 0
        self.sample_indices_: Integers = kept
        self.test_indices_: Integers = analysis.prepared.test_rows
        self.synthetic_: Flags = np.arange(len(kept) + made) >= len(kept)
        self.sample_weight_: Floats = np.concatenate([outcomes.weight[kept], np.ones(made)])
        self.training_weight_: Floats = np.ones(len(kept) + made)
        if analysis.settings.method is Method.INFORMATIVE:
            self.training_weight_[: len(kept)] = outcomes.training_weight[kept]

    def _describe_model(self, analysis: Analysis, inputs: Inputs) -> None:
        self.notes_: list[str] = list(map(str, analysis.notes))
        self.n_features_in_: int = inputs.width
        self.__dict__.pop("feature_names_in_", None)
        if inputs.labels and all(isinstance(label, str) for label in inputs.labels):
            self.feature_names_in_ = np.array(inputs.labels, object)
        modelled = analysis.prepared.features.names
        is_whole_array = inputs.labels is None and len(modelled) == inputs.width
        self.mixtures_: dict[Any, Mixture] = {
            inputs.class_of(analysis, group.name): fitted_mixture(
                group.fitted.search, None if is_whole_array else modelled, self.get_params()
            )
            for group in analysis.groups
        }

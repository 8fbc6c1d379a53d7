"""The Gaussian mixture as a scikit-learn estimator."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from sklearn.base import DensityMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from core.estimators.parameters import MixtureParameters
from core.mixture.families import FAMILIES
from core.mixture.model import Search
from core.mixture.options import MixtureOptions
from core.mixture.posteriors import assign, log_density, posteriors
from core.mixture.search import search
from core.support.arrays import Floats, Integers
from core.support.conditions import job_conditions
from core.support.errors import InputError, memory_as_input_error


@dataclass(eq=False, repr=False)
class Mixture(DensityMixin, MixtureParameters):
    """A Gaussian mixture that chooses its own number of components, K.

    Parameters
    ----------
    components : "auto", int, (int, int) or range, default="auto"
        K, or the lowest and highest K to try. "auto" tries 1 to 9.
    criterion : {"bic", "aic", "icl"}, default="bic"
        The score that picks K.
    covariance : {"full", "diagonal", "shared-full", "shared-diagonal", "auto"}, default="full"
    regularization : float, optional
        The share of each column's variance to add to every component's. 0 is plain maximum likelihood.
        By default each variance has a floor that follows from its column's resolution.
    restarts : int, optional
        The k-means++ starts for each K.
    tolerance : float, optional
        EM stops when the mean log-likelihood per row gains less than this.
    max_iterations : int, default=500
    random_state : int, RandomState, Generator or None, default=0

    Attributes
    ----------
    n_components_ : int
    covariance_type_ : str
        The family that was fitted.
    weights_ : ndarray of shape (K,)
        Falling.
    means_ : ndarray of shape (K, d)
    covariances_, precisions_, precisions_cholesky_ : ndarray
        (K, d, d) if full, (K, d) if diagonal, (d, d) if shared-full and (d,) if shared-diagonal.
    converged_ : bool
    n_iter_ : int
    lower_bound_ : float
        The mean log-likelihood per row. `lower_bounds_` has it for each iteration.
    candidates_ : list of Candidate
        Every K tried, with its `components`, `family`, `bic`, `aic` and `icl`.
    notes_ : list of str
        What was repaired, and what is in doubt.
    n_features_in_, feature_names_in_
    """

    components: int | tuple[int, int] | range | str = "auto"

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fits (n, d) finite numbers. `y` is ignored."""
        options = MixtureOptions.of(self._settings())
        with memory_as_input_error(), job_conditions():
            self._adopt(search(self._matrix(X, reset=True), options))
        if not self.converged_:
            warnings.warn("The fit did not converge. Raise max_iterations.", ConvergenceWarning, stacklevel=2)
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Integers:
        return self.fit(X).predict(X)

    def predict(self, X: ArrayLike) -> Integers:
        """Each row's most probable component, from 0."""
        matrix = self._matrix(X)
        return assign(self._model, matrix)[0].astype(np.intp)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posteriors, (n, K)."""
        matrix = self._matrix(X)
        return posteriors(self._model, matrix)

    def score_samples(self, X: ArrayLike) -> Floats:
        """The log density at each row."""
        matrix = self._matrix(X)
        return log_density(self._model, matrix)

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The mean log density of the rows."""
        return float(self.score_samples(X).mean())

    def bic(self, X: ArrayLike) -> float:
        logs = self.score_samples(X)
        return float(self._free_parameters * np.log(len(logs)) - 2 * logs.sum())

    def aic(self, X: ArrayLike) -> float:
        return float(-2 * self.score_samples(X).sum() + 2 * self._free_parameters)

    def sample(self, n_samples: int = 1) -> tuple[Floats, Integers]:
        """New rows, in the order of their components, and each one's component."""
        check_is_fitted(self)
        if n_samples < 1:
            raise InputError("Ask for at least one row, not {count}.", count=n_samples)
        return self._model.draw(n_samples, np.random.default_rng(self._settings().seed))

    def _matrix(self, X: ArrayLike, reset: bool = False) -> Floats:
        if not reset:
            check_is_fitted(self)
        order = "F" if reset else None  # A fit's many passes repay one copy by columns.
        try:
            matrix = validate_data(self, X, reset=reset, dtype=float, order=order, ensure_all_finite=False)
        except ValueError as error:
            if "to float" not in str(error):
                raise
            raise InputError(
                "X holds text, and a mixture needs a number in every cell. Drop or encode such columns, or "
                "use GaussianSieve, which takes text."
            ) from error
        if not (finite := np.isfinite(matrix)).all():
            row, column = np.argwhere(~finite)[0].tolist()
            raise InputError(
                "X[{row}, {column}] is NaN or infinite, and a mixture needs a number in every cell. Fill in "
                "or drop such rows, or use GaussianSieve, which takes gaps.",
                row=row,
                column=column,
            )
        return matrix

    def _adopt(self, found: Search) -> None:
        self._model = model = found.best.mixture
        family = FAMILIES[model.family]
        self._free_parameters = family.free_parameters(model.components, model.columns)
        self.n_components_: int = model.components
        self.covariance_type_: str = model.family.value
        self.weights_: Floats = model.weights
        self.means_: Floats = model.means
        if model.is_diagonal:
            factors = model.covariances**-0.5
            precisions = factors**2
        else:
            identity = np.eye(model.columns)
            lower = np.linalg.cholesky(model.covariances)
            factors = np.array([solve_triangular(each, identity, lower=True).T for each in lower])
            precisions = factors @ factors.mT
        held: Any = 0 if family.shared else slice(None)
        self.covariances_: Floats = model.covariances[held]
        self.precisions_: Floats = precisions[held]
        self.precisions_cholesky_: Floats = factors[held]
        self.converged_: bool = bool(found.best.converged)
        self.lower_bounds_: list[float] = list(found.best.trace)
        self.lower_bound_: float = found.best.trace[-1]
        self.n_iter_: int = len(found.best.trace)
        self.candidates_ = list(found.candidates)
        self.notes_: list[str] = list(map(str, found.notes))


def fitted_mixture(found: Search, names: tuple[str, ...] | None, parameters: dict[str, Any]) -> Mixture:
    """A search that the pipeline ran, as if `Mixture(**parameters)` had been fitted to columns `names`."""
    mixture = Mixture(**{name: parameters[name] for name in Mixture().get_params()})
    mixture._adopt(found)
    mixture.n_features_in_ = found.best.mixture.columns
    if names:
        mixture.feature_names_in_ = np.array(names, object)
    return mixture

"""What a mixture says of each row of an (n, d) matrix."""

from core.mixture.model import MixtureModel
from core.mixture.passes import Density, Observations
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched


def assign(
    mixture: MixtureModel, matrix: Floats, checkpoint: Checkpoint = unwatched
) -> tuple[Integers, Floats]:
    """Each row's most probable component, as int16 from 0, and its posterior. Both are (n,)."""
    component, posterior = _watched(matrix, checkpoint).classify(Density.of_model(mixture))
    return component, posterior[:, 0]


def posteriors(mixture: MixtureModel, matrix: Floats, checkpoint: Checkpoint = unwatched) -> Floats:
    """(n, K)."""
    return _watched(matrix, checkpoint).classify(Density.of_model(mixture), every_posterior=True)[1]


def log_density(mixture: MixtureModel, matrix: Floats, checkpoint: Checkpoint = unwatched) -> Floats:
    """(n,): the natural logarithm of the mixture's density at each row."""
    return _watched(matrix, checkpoint).log_densities(Density.of_model(mixture))


def _watched(matrix: Floats, checkpoint: Checkpoint) -> Observations:
    progress = Progress(Message("Assigning rows to clusters"))
    return Observations(matrix, lambda: checkpoint(progress))

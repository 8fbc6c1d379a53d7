"""Each row's posteriors under a mixture."""

import numpy as np

from core.mixture.model import MixtureModel
from core.mixture.passes import Rows, density_of, pack
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched


def assign(
    mixture: MixtureModel, matrix: Floats, checkpoint: Checkpoint = unwatched
) -> tuple[Integers, Floats]:
    """Each row's most probable component, as int16 from 0, and its posterior."""
    component, posterior = _classify(mixture, matrix, checkpoint, every_posterior=False)
    return component, posterior[:, 0]


def posteriors(mixture: MixtureModel, matrix: Floats) -> Floats:
    """Rows × components."""
    return _classify(mixture, matrix, unwatched, every_posterior=True)[1]


def _classify(
    mixture: MixtureModel, matrix: Floats, checkpoint: Checkpoint, every_posterior: bool
) -> tuple[Integers, Floats]:
    progress = Progress(Message("Assigning rows to clusters"))
    density = density_of(pack(mixture), mixture.family, np.full(mixture.means.shape, 1e-300))
    return Rows(matrix, lambda: checkpoint(progress)).classify(density, every_posterior)

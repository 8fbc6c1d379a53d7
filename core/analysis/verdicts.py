"""A difference between two classifiers' scores in words: how large it is, and whether it is steady."""

import numpy as np

from core.support.arrays import Floats
from core.support.messages import Message


def is_steady(differences: Floats) -> bool:
    """Whether the folds' mean difference passes a t-test at the 5% level.

    Folds share training rows, so the variance gets Nadeau and Bengio's correction.
    """
    from scipy.special import stdtrit

    count = len(differences)
    if count < 2:
        return False
    error = np.sqrt(differences.var(ddof=1) * (1 / count + 1 / (count - 1)))
    return bool(abs(differences.mean()) > stdtrit(count - 1, 0.975) * error)


def compared(own: Floats, other: Floats, rival: Message, negligible: float) -> Message:
    """Size comes first: a tiny difference does not matter however steady, and a large one is never hidden."""
    lead = float(own.mean() - other.mean())
    facts = {"rival": rival, "value": other.mean(), "gap": abs(lead)}
    if abs(lead) <= negligible:
        return Message("about the same as {rival} ({value:.3f})", **facts)
    if is_steady(own - other):
        if lead > 0:
            return Message("{gap:.3f} better than {rival} ({value:.3f})", **facts)
        return Message("{gap:.3f} worse than {rival} ({value:.3f})", **facts)
    if lead > 0:
        return Message("{gap:.3f} better than {rival} ({value:.3f}), which could be chance", **facts)
    return Message("{gap:.3f} worse than {rival} ({value:.3f}), which could be chance", **facts)

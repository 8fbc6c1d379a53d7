"""How many rows to keep. Imports nothing heavy, so the window can show sizes before a run."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Target:
    rows: int
    share: Fraction
    """What `classic` multiplies each stratum by."""

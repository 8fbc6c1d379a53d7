"""Gaussieve shrinks a table to fewer real rows that keep its shape.

>>> from gaussieve import GaussianSieve, Mixture
"""

from typing import TYPE_CHECKING

from core import VERSION as __version__

if TYPE_CHECKING:
    from app.launch import main
    from core.estimators.mixture import Mixture
    from core.estimators.sieve import GaussianSieve
else:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that the window starts without the numerical libraries."""
        match name:
            case "GaussianSieve":
                from core.estimators.sieve import GaussianSieve as found
            case "Mixture":
                from core.estimators.mixture import Mixture as found
            case "main":
                from app.launch import main as found
            case _:
                raise AttributeError(f"module 'gaussieve' has no attribute {name!r}")
        return found


__all__ = ["GaussianSieve", "Mixture", "__version__", "main"]


def __dir__() -> list[str]:
    return __all__

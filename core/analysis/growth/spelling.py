"""Writes new numbers as their column writes its own.

A new cell is the nearest real cell with other digits. So decimals, thousands marks, currencies, units and
exponents carry over without being understood. A number that does not fit that cell becomes that cell.
"""

import numpy as np
import polars as pl

from core.support.arrays import Flags, Floats, Integers

_MOST_DIGITS = 18
_LONGEST_CELL = 64
_POWERS = 10 ** np.arange(_MOST_DIGITS + 1)
_ZERO = ord("0")


class Speller:
    """Learns from a column's real cells, as text, and their values."""

    def __init__(self, text: pl.Series, values: Floats) -> None:
        self._text, self._values = text, values
        usable = (text.str.len_bytes() <= _LONGEST_CELL).fill_null(False) & pl.Series(np.isfinite(values))
        letters = text.set(~usable, "").to_numpy().astype(str)
        self._letters = letters.view(np.uint32).reshape(len(text), -1)
        self._significant = _significant_digits(self._letters)
        self._digits = self._significant.sum(axis=1)
        self._places = np.cumsum(self._significant[:, ::-1], axis=1)[:, ::-1] - self._significant
        figures = np.where(self._significant, self._letters.astype(np.int64) - _ZERO, 0)
        self._whole = (figures * _POWERS[self._places]).sum(axis=1)
        with np.errstate(all="ignore"):
            exponent = np.log10(np.abs(values)) - np.log10(self._whole)
            # Whether the digits are the value, but for a power of ten.
            self._plain = (np.abs(exponent - np.rint(exponent)) < 1e-6) & (np.abs(exponent) < 300)
        self._exponent = np.rint(np.where(self._plain, exponent, 0)).astype(np.int64)
        padded = self._exponent[self._plain & (self._whole % 10 == 0)]
        self._may_end_in_zero = (self._exponent >= 0) | np.isin(self._exponent, padded)
        self._step = _common_step(values[np.isfinite(values)])

    def spell(self, wanted: Floats, nearest: Integers) -> tuple[pl.Series, Floats]:
        """The cells, and their values. None is further from its wanted value than the nearest real one."""
        real, exponent, digits = self._values[nearest], self._exponent[nearest], self._digits[nearest]
        with np.errstate(invalid="ignore"):
            shift = np.where(self._plain[nearest], wanted - real, 0.0)
        if self._step:
            shift = np.rint(shift / self._step) * self._step
        units = shift * np.sign(np.nan_to_num(real)) / 10.0**exponent
        whole = self._whole[nearest] + np.rint(units.clip(-1e18, 1e18)).astype(np.int64)
        fits = (whole != self._whole[nearest]) & (whole >= _POWERS[digits - 1]) & (whole < _POWERS[digits])
        fits &= self._may_end_in_zero[nearest] | (whole % 10 != 0)
        if self._step:
            fits &= np.abs(units - np.rint(units)) < 1e-3
        changed = np.flatnonzero(fits)
        rows, whole = nearest[changed], whole[changed]
        figures = whole[:, None] // _POWERS[self._places[rows]] % 10 + _ZERO
        letters = np.where(self._significant[rows], figures, self._letters[rows]).astype(np.uint32)
        text = pl.Series(letters.view(f"U{letters.shape[1]}")[:, 0], dtype=pl.String)
        # Through text, so that 1234 × 10⁻² is the very float that 12.34 is read as.
        sizes = pl.Series(whole).cast(pl.String) + "e" + pl.Series(exponent[changed]).cast(pl.String)
        real[changed] = np.copysign(sizes.cast(pl.Float64).to_numpy(), real[changed])
        return self._text.gather(nearest).scatter(changed, text), real


def _significant_digits(letters: Integers) -> Flags:
    """From the first digit that is not 0, up to any exponent."""
    is_digit = (letters >= _ZERO) & (letters <= _ZERO + 9)
    started = np.logical_or.accumulate(is_digit & (letters != _ZERO), axis=1)
    in_exponent = np.logical_or.accumulate(started & np.isin(letters, (ord("e"), ord("E"))), axis=1)
    significant = is_digit & started & ~in_exponent
    return significant & (np.cumsum(significant, axis=1) <= _MOST_DIGITS)


def _common_step(values: Floats) -> float | None:
    """What every value is a multiple of, such as 500 or 0.25."""
    if not len(values) or np.abs(values).max() > 1e9:
        return None
    for places in range(4):
        scaled = values * 10**places
        if np.allclose(scaled, np.rint(scaled), rtol=1e-14, atol=0):
            return float(np.gcd.reduce(np.rint(scaled).astype(np.int64))) / 10**places
    return None

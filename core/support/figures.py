"""Numbers as the window, the report and the command line show them."""

import math


def mean_and_spread(mean: float, spread: float) -> str:
    """The mean is given no more finely than three digits of its spread."""
    places = 2 - math.floor(math.log10(spread)) if 0 < spread < math.inf else 4
    if places > 6 or abs(mean) >= 1e12:
        return f"{figure(mean)} ± {spread:.3g}"
    return f"{mean:z,.{max(places, 0)}f} ± {spread:,.{max(places, 0)}f}"


def figure(value: float | None) -> str:
    """Four significant digits, without an exponent where a spreadsheet would show none."""
    if value is None or not math.isfinite(value):
        return "–"
    return f"{value:,.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:.4g}"

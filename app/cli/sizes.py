"""What `gaussieve sizes` prints."""

import shlex

from core.analysis.size_curve import SizeCurve
from core.settings.declarations import DECLARATIONS, option_name


def describe_sizes(curve: SizeCurve) -> list[str]:
    tolerance = float(curve.settings.enough)
    enough = curve.enough(tolerance)

    def line(rows: str, *cells: str) -> str:
        return f"{rows:>12}" + "".join(f"{cell:>16}" for cell in cells)

    def figure(quality: float) -> str:
        return f"{quality:.3f}" if curve.classifier else f"{quality:.2%}"

    lines = [
        "",
        f"{curve.quality_title}. {curve.rows_title}:",
        line("Rows", curve.settings.method.title(), "Uniform random"),
    ]
    lines += [
        line(f"{size.rows:,}", figure(size.own), figure(size.random)) + "  ← enough" * (size is enough)
        for size in curve.sizes
    ]
    lines += [line(f"{curve.all_rows:,}", *[figure(curve.all_rows_quality)] * 2) + "  (all rows)", ""]
    lines.append(str(curve.verdict(tolerance)))
    if enough:
        options = [
            f"{option_name(name)} {shlex.quote(DECLARATIONS[name].notation.typed(value))}"
            for name, value in curve.changes(enough.keep).items()
            if value
        ]
        lines.append(f"To keep that many: {' '.join(options)}")
    return lines

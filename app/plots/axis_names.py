"""What a scene's axes are called, and what derived ones are made of."""

from collections.abc import Callable

from app.plots.inks import worded
from app.widgets.language import tr
from core.pictures.scene import Scene

_LONGEST_NAME = 22
_LISTED_COLUMNS = 12
_NEGLIGIBLE = 0.05


def axis_labels(scene: Scene, fits: Callable[[str], bool]) -> list[str]:
    """Each with as many of its heaviest columns as fit."""
    labels = []
    for axis, label in enumerate(scene.frame.projection.labels):
        name = tr("{axis}, log", axis=worded(label)) if scene.frame.scales[axis] else worded(label)
        terms = _terms(scene, axis, _LONGEST_NAME)
        sums = [f"{name}: {_sum(terms, count)}" for count in range(min(len(terms), 4), 0, -1)]
        labels.append(next(filter(fits, sums), name))
    return labels


def axis_recipe(scene: Scene, axis: int) -> str:
    """In full sentences, or nothing for a column on a linear scale."""
    name, sentences = worded(scene.frame.projection.labels[axis]), []
    if terms := _terms(scene, axis, 60):
        sentences.append(
            tr(
                "{axis} adds up the standardised columns in these proportions: {sum}",
                axis=name,
                sum=_sum(terms, _LISTED_COLUMNS, "\N{NO-BREAK SPACE}"),
            )
        )
    if scene.frame.scales[axis]:
        sentences.append(
            tr("Its scale is logarithmic, which spreads out the rows that would crowd together.")
        )
    return "\n".join(sentences)


def _terms(scene: Scene, axis: int, longest: int) -> list[tuple[str, float]]:
    names, loadings = scene.subject.prepared.features.names, scene.frame.projection.loadings(axis)
    return [
        (names[column] if len(names[column]) <= longest else names[column][: longest - 1] + "…", weight)
        for column, weight in loadings[: _LISTED_COLUMNS + 1]
        if abs(weight) >= _NEGLIGIBLE * abs(loadings[0][1])
    ]


def _sum(terms: list[tuple[str, float]], count: int, space: str = " ") -> str:
    text = " ".join(
        f"{'−' if weight < 0 else '+'}{space}{abs(weight):.2f}{space}{name}" for name, weight in terms[:count]
    )
    return text.removeprefix(f"+{space}") + " …" * (len(terms) > count)

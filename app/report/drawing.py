"""The report's pictures, drawn by the window's own plot code."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QImage

from app.charts.classifier import draw_calibration, draw_precision_recall
from app.charts.fidelity import draw_histograms
from app.charts.model import draw_convergence, draw_criterion
from app.charts.profiles import draw_heat_map
from app.charts.sizes import draw_sizes
from app.plots.offscreen import Drawing, chart_drawing, clusters_drawing
from app.report.findings import Study
from app.report.markup import PAGE_WIDTH, PictureKey
from core.analysis.clusters.names import cluster_names
from core.analysis.scores import Classifier

_PAIR = (PAGE_WIDTH, 440)
_HALF = (PAGE_WIDTH // 2, 310)
_MAPPED_TRAITS = 12


def draw_pictures(study: Study, into: dict[PictureKey, QImage]) -> Iterator[None]:
    """Widgets draw, so this needs the GUI thread, which can handle events at each step."""
    for key, drawing in _drawings(study):
        into[key] = yield from drawing
        yield


def _drawings(study: Study) -> Iterator[tuple[PictureKey, Drawing]]:
    analysis, check = study.findings.analysis, study.findings.check
    criterion, span = analysis.settings.criterion, analysis.settings.components
    for each in study.classes:
        if each.scene is None:
            break
        group, search, name = each.sampled, each.sampled.fitted.search, each.sampled.name
        yield ("clusters", name), clusters_drawing(each.scene, _PAIR)
        yield (
            ("criterion", name),
            _chart(draw_criterion, search.candidates, criterion, span, search.best.mixture),
        )
        yield ("convergence", name), _chart(draw_convergence, search.best)
        columns = group.comparison.fidelity.columns if group.comparison else ()
        for kind, column in zip(("worst", "second_worst"), columns, strict=False):
            yield (kind, name), _chart(draw_histograms, column)
        if search.best.mixture.components > 1 and (traits := min(len(each.profiles.traits), _MAPPED_TRAITS)):
            mapped = each.profiles, cluster_names(analysis, name), 0, traits
            yield ("profiles", name), _chart(draw_heat_map, *mapped, size=(PAGE_WIDTH, 90 + 24 * traits))
    if curve := study.findings.curve:
        yield (
            ("sizes", None),
            _chart(draw_sizes, curve, float(analysis.settings.enough), size=(PAGE_WIDTH, 380)),
        )
    for classifier in Classifier if check else ():
        yield ("precision", classifier), _chart(draw_precision_recall, check, classifier)
        yield ("calibration", classifier), _chart(draw_calibration, check, classifier)


def _chart(draw: Callable[..., None], *values: object, size: tuple[int, int] = _HALF) -> Drawing:
    return chart_drawing(lambda widget: draw(widget, *values), size)

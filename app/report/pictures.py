"""The report's pictures, drawn by the window's own plot code."""

import time
from collections.abc import Callable, Iterator

from app.charts.classifier import draw_calibration, draw_precision_recall
from app.charts.fidelity import draw_histograms
from app.charts.model import draw_convergence, draw_criterion
from app.plots.offscreen import chart_bytes, clusters_bytes
from app.report.page import PAGE_WIDTH, PictureKey
from core.analysis.scores import Check, Classifier
from core.analysis.values import Analysis
from core.pictures.scene import Scene, final_scene
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

PICTURED_CLASSES = 12
"""The largest ones. The others get their tables only."""
_PAIR = (PAGE_WIDTH, 440)
_HALF = (PAGE_WIDTH // 2, 310)


def prepare_scenes(analysis: Analysis, checkpoint: Checkpoint) -> list[Scene]:
    """The heavy part, for a worker."""
    scenes = []
    for group in analysis.groups[:PICTURED_CLASSES]:
        checkpoint(Progress(Message("Writing the report…")))
        scenes.append(final_scene(analysis, group))
    return scenes


def between_pictures(checkpoint: Checkpoint) -> None:
    """A job that leaves the GUI thread idle for a moment, because Qt's timers wait for that."""
    checkpoint(Progress(Message("Writing the report…")))
    time.sleep(0.005)


def draw_pictures(
    analysis: Analysis, scenes: list[Scene], check: Check | None
) -> Iterator[tuple[PictureKey, bytes]]:
    """Widgets draw, so this needs the GUI thread, which can handle events between pictures."""

    def chart(draw: Callable[..., None], *values: object) -> bytes:
        return chart_bytes(lambda widget: draw(widget, *values), "png", _HALF)

    criterion, span = analysis.settings.criterion, analysis.settings.components
    for group, scene in zip(analysis.groups, scenes, strict=False):
        search, name = group.fitted.search, group.name
        yield ("clusters", name), clusters_bytes(scene, "png", _PAIR)
        yield (
            ("criterion", name),
            chart(draw_criterion, search.candidates, criterion, span, search.best.mixture),
        )
        yield ("convergence", name), chart(draw_convergence, search.best)
        columns = group.comparison.fidelity.columns if group.comparison else ()
        for kind, column in zip(("worst", "second_worst"), columns, strict=False):
            yield (kind, name), chart(draw_histograms, column)
    for classifier in Classifier if check else ():
        yield ("precision", classifier), chart(draw_precision_recall, check, classifier)
        yield ("calibration", classifier), chart(draw_calibration, check, classifier)

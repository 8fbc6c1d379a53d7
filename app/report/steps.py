"""The report from the window, which stays responsive: a worker and the GUI thread take turns."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from app.report.document import write_report
from app.report.drawing import draw_pictures
from app.report.findings import WRITING, Findings, Study, studied
from app.report.markup import PictureKey
from app.widgets.worker import Worker
from core.support.progress import Checkpoint, Progress


def write_report_in_steps(
    worker: Worker,
    findings: Findings,
    path: Path,
    on_done: Callable[[], object],
    on_error: Callable[[BaseException], object],
) -> None:
    pictures: dict[PictureKey, QImage] = {}

    def draw_next(study: Study, drawing: Iterator[None]) -> None:
        if next(drawing, False) is None:
            worker.run(_pause, lambda _: draw_next(study, drawing))
        else:
            worker.run(partial(write_report, study, pictures, path), lambda _: on_done(), on_error)

    worker.run(
        partial(studied, findings), lambda study: draw_next(study, draw_pictures(study, pictures)), on_error
    )


def _pause(checkpoint: Checkpoint) -> None:
    """Leaves the GUI thread idle for a moment, because Qt's timers wait for that."""
    checkpoint(Progress(WRITING))
    time.sleep(0.005)

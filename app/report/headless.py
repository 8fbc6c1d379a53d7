"""The report from the command line: Qt is loaded off screen for this alone."""

import os
import sys
from pathlib import Path
from typing import Any

from app.widgets.display import create_application
from core.analysis.scores import Check
from core.analysis.size_curve import SizeCurve
from core.analysis.values import Analysis, Origin
from core.support.progress import unwatched


def load_qt() -> None:
    """Call it before any work, so that a missing library leaves no half of the outputs."""
    # Elsewhere the native platform needs no screen, and the off-screen one has no fonts.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    create_application()
    from PySide6.QtCore import QLoggingCategory

    QLoggingCategory.setFilterRules("default.warning=false")  # The off-screen platform's remarks on itself.


def write_report_without_window(
    analysis: Analysis, origin: Origin, check: Check | None, path: Path, curve: SizeCurve | None = None
) -> None:
    from app.report.document import write_report
    from app.report.drawing import draw_pictures
    from app.report.findings import Findings, studied

    study = studied(Findings(analysis, origin, check, curve), unwatched)
    pictures: dict[Any, Any] = {}
    list(draw_pictures(study, pictures))
    write_report(study, pictures, path, unwatched)

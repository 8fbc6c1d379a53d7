"""The quick guide and the About box."""

import html

from PySide6.QtWidgets import QTextBrowser, QWidget

from app.dialogs.dialog import Dialog
from app.widgets.basics import described, label
from app.widgets.language import tr
from core import VERSION


def show_guide(parent: QWidget) -> None:
    sections = {
        tr("1. Open"): tr(
            "Open a table, drop it on the window or paste cells. The analysis starts at once. If the file is "
            "read wrongly, use File ▸ Import Settings."
        ),
        tr("2. Look"): tr(
            "The left plot is the original and the right one is the sample. Drag the slider to keep more or "
            "fewer rows, or type a target beside a class. The sentence under the plots says how close the "
            "sample is."
        ),
        tr("3. Export"): tr(
            "Ctrl+E writes the kept rows in their original order, with every cell unchanged."
        ),
        tr("How it works"): tr(
            "Gaussieve describes the class as a mixture of K bell-shaped clusters. A row's posterior is the "
            "probability that it belongs to its cluster. Each cluster is split into bands by posterior, and "
            "every band gives its fair share of the rows."
        ),
        tr("Before you train a model"): tr(
            "Choose the method Train a classifier, and never test on sampled rows: set a test set under "
            "Testing, or use the Classifier check tab. A sample that keeps the shape is not an independent "
            "random sample, so do not compute standard errors from it."
        ),
        tr("In the plots"): tr(
            "Drag to pan, scroll to zoom and double-click to reset; or use the arrow keys, + and −, and "
            "Home. "
            "Hover over a point to see its row. Click the legend to hide a cluster. Right-click to save the "
            "picture."
        ),
    }
    dialog = Dialog(parent, tr("Quick guide"))
    text = described(QTextBrowser(), tr("Quick guide"), tr("How Gaussieve works, in one page."))
    text.document().setDocumentMargin(14)
    text.setHtml(
        "".join(
            f"<p><b>{html.escape(title)}</b><br>{html.escape(body)}</p>" for title, body in sections.items()
        )
    )
    dialog.body.addWidget(text)
    dialog.resize(640, 560)
    dialog.open()


def show_about(parent: QWidget) -> None:
    dialog = Dialog(parent, tr("About Gaussieve"))
    dialog.body.addWidget(label(f"Gaussieve {VERSION}", bold=True))
    dialog.body.addWidget(label(tr("Fewer real rows, with the same shape.")))
    dialog.body.addWidget(
        label(
            tr(
                "MIT licence. Built on Qt for Python (LGPL), pyqtgraph, NumPy, Numba, Polars and "
                "scikit-learn."
            ),
            muted=True,
        )
    )
    dialog.open()

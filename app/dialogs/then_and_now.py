"""The tables and the chart that put another file's rows beside the original's."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg

from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import cluster_colour, colours
from core.analysis.clusters.names import cluster_title

if TYPE_CHECKING:
    from core.analysis.clusters.assignment import ThenAndNow

_LISTED_MOVES = 50


def shares_table(compared: ThenAndNow) -> tuple[list[str], list[list[str]]]:
    rows = [
        [cluster_title(index, name), f"{then:.1%}", f"{now:.1%}", f"{100 * (now - then):+z.1f}", f"{count:,}"]
        for index, (name, (then, now), count) in enumerate(
            zip(compared.cluster_names, compared.shares, compared.sizes_now, strict=True)
        )
    ]
    return [tr("Cluster"), tr("Then"), tr("Now"), tr("Change, points"), tr("Rows now")], rows


def moves_table(compared: ThenAndNow) -> tuple[list[str], list[list[str]]]:
    rows = [
        [
            move.trait.name,
            move.trait.describe(*move.then),
            move.trait.describe(*move.now),
            f"{move.shift:+z.2f}",
        ]
        for move in compared.largest_moves(_LISTED_MOVES)
    ]
    return [tr("Column"), tr("Then"), tr("Now"), tr("Shift, in SDs")], rows


def draw_shares(chart: Chart, compared: ThenAndNow) -> None:
    chart.clear()
    chart.set_title(tr("Each cluster's share"))
    chart.set_labels("", tr("Share of rows, %"))
    chart.plotItem.showGrid(x=False, y=True)
    chart.getAxis("bottom").whole_numbers = True
    then, now = 100 * compared.shares.T
    places, inks = np.arange(1, len(then) + 1), [*map(cluster_colour, range(len(then)))]
    outlines = [pg.mkPen(ink, width=1.5) for ink in inks]
    chart.addItem(
        pg.BarGraphItem(x=places - 0.2, width=0.36, height=then, pens=outlines, brush=colours().background)
    )
    chart.addItem(pg.BarGraphItem(x=places + 0.2, width=0.36, height=now, pens=outlines, brushes=inks))
    chart.set_legend([Key(tr("Then"), colours().muted, "ring"), Key(tr("Now"), colours().muted, "dot")])
    chart.set_home(x=(0.4, len(then) + 0.6), y=(0, 108 * float(compared.shares.max())))

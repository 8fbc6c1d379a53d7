"""What each cluster is: its profile, the heat map, and its mixture's figures."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import colours
from core.analysis.clusters.names import cluster_title
from core.analysis.clusters.profiles import Profiles
from core.analysis.clusters.traits import Trait
from core.mixture.model import MixtureModel
from core.support.figures import figure

Listing = tuple[list[str], list[list[str]]]

_STRONGEST = 2.0
"""The contrast, in standard deviations, that gets the fullest colour."""
_HIGH, _LOW = "#e8590c", "#1c7ed6"
_LONGEST_TRAIT = 190


def share_note() -> str:
    return tr(
        "A cluster's share counts each row once, in its likeliest cluster. Its weight in the mixture divides "
        "each row among the clusters, so the two differ where clusters overlap."
    )


def profile_table(profiles: Profiles, names: Sequence[str]) -> Listing:
    rows = [
        [
            str(index + 1),
            name,
            ", ".join(map(translated, profiles.phrases(index))),
            f"{size:,}",
            f"{size / profiles.sizes.sum():.1%}",
            f"{weight:.1%}",
        ]
        for index, (name, size, weight) in enumerate(
            zip(names, profiles.sizes, profiles.weights, strict=True)
        )
    ]
    return [tr("Cluster"), tr("Name"), tr("What sets it apart"), tr("Rows"), tr("Share"), tr("Weight")], rows


def heat_table(profiles: Profiles, names: Sequence[str], places: Sequence[int]) -> Listing:
    """The heat map's figures, for those traits."""
    means = np.vstack([profiles.means, profiles.class_means])
    rows = [
        [profiles.traits[at].name, *(_mean(profiles.traits[at], each) for each in means[:, at])]
        for at in places
    ]
    return [tr("Column"), *(cluster_title(*each) for each in enumerate(names)), tr("All")], rows


def moments_table(before: MixtureModel, after: MixtureModel, cluster: int, columns: Sequence[str]) -> Listing:
    figures = before.means, after.means, before.variances, after.variances
    rows = [[name, *(figure(each[cluster, at]) for each in figures)] for at, name in enumerate(columns)]
    return [
        tr("Column"),
        tr("Mean before"),
        tr("Mean after"),
        tr("Variance before"),
        tr("Variance after"),
    ], rows


def covariance_table(mixture: MixtureModel, cluster: int, columns: Sequence[str]) -> Listing:
    """`columns` may be only the first of the mixture's."""
    matrix = mixture.covariance(cluster)[: len(columns), : len(columns)]
    return ["", *columns], [[name, *map(figure, line)] for name, line in zip(columns, matrix, strict=True)]


def draw_heat_map(
    chart: Chart, profiles: Profiles, names: Sequence[str], first: int = 0, count: int = 14
) -> None:
    """Shows `count` traits, from the `first` in order of how well they tell the clusters apart."""
    chart.clear()
    places = profiles.ranking[first : first + count].tolist()
    headings, rows = heat_table(profiles, names, places)
    width, metrics = len(headings) - 1, chart.fontMetrics()
    chart.plotItem.showGrid(x=False, y=False)
    chart.box.setMouseEnabled(False, False)
    chart.box.invertY(True)
    chart.set_title(tr("Means by cluster"), tr("the columns that differ most come first"))
    chart.set_legend(
        [
            Key(tr("Above the mean of all"), _tint(_STRONGEST).name(), "square"),
            Key(tr("Below it"), _tint(-_STRONGEST).name(), "square"),
        ]
    )

    def ticks(texts: Sequence[str], room: int) -> list[list[tuple[int, str]]]:
        return [[*enumerate(metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room) for text in texts)]]

    left = ticks([line[0] for line in rows], _LONGEST_TRAIT)
    margin = max((metrics.horizontalAdvance(text) for _, text in left[0]), default=0) + 10
    room = (chart.width() - margin - 30) // width - 4
    chart.getAxis("left").setTicks(left)
    chart.getAxis("left").setWidth(margin)
    chart.getAxis("bottom").setTicks(ticks(headings[1:], max(room, metrics.horizontalAdvance("888"))))
    chart.set_home(x=(-0.5, width - 0.5), y=(-0.5, max(1, len(rows)) - 0.5))
    if not rows:
        return
    contrasts = np.vstack([profiles.contrasts[:, places], np.zeros(len(places))])
    x, y = np.indices(contrasts.shape).reshape(2, -1)
    brushes = [*map(_tint, contrasts.ravel())]
    chart.addItem(pg.BarGraphItem(x=x, y=y, width=1, height=1, brushes=brushes, pen=colours().background))
    for across, down in zip(x, y, strict=True):
        if metrics.horizontalAdvance(text := rows[down][across + 1]) <= room:
            item = pg.TextItem(text, colours().text, anchor=(0.5, 0.5))
            item.setPos(across, down)
            chart.addItem(item)


def _mean(trait: Trait, mean: float) -> str:
    return trait.describe(mean, 0) if trait.is_date or trait.level is not None else figure(mean)


def _tint(contrast: float) -> QColor:
    """Never so strong that the text on it is hard to read."""
    part = 0.75 * min(abs(contrast) / _STRONGEST, 1)
    plain, full = (
        np.array(QColor(each).getRgb()) for each in (colours().stripe, _HIGH if contrast > 0 else _LOW)
    )
    return QColor(*np.rint(plain + part * (full - plain)).astype(int).tolist())

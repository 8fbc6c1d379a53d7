"""The criterion against K, EM's convergence, and the components."""

import math
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from app.widgets.captions import caption
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import cluster_colour, colours
from core.mixture.model import Candidate, Fit, MixtureModel
from core.settings.choices import Criterion, Family
from core.support.figures import mean_and_spread

_SYMBOLS = dict(zip(Family, ("o", "s", "t1", "d"), strict=True))


def draw_criterion(
    chart: Chart,
    candidates: Sequence[Candidate],
    criterion: Criterion,
    span: tuple[int, int],
    in_use: MixtureModel | None,
) -> None:
    chart.clear()
    chart.getAxis("bottom").whole_numbers = True
    chart.set_title(tr("{criterion} against K", criterion=caption(criterion)), tr("lower is better"))
    chart.set_labels(tr("Components, K"), caption(criterion))
    scored = sorted(
        (each for each in candidates if math.isfinite(each.score)), key=lambda each: each.components
    )
    sound = [each for each in scored if not each.collapsed] or scored
    keys = []
    for index, family in enumerate(Family):
        if line := [each for each in sound if each.family is family]:
            colour = cluster_colour(index)
            fills = [colours().background if each.estimated else colour for each in line]
            _plot(
                chart, line, _SYMBOLS[family], 9, colour, pen={"color": colour, "width": 2}, symbolBrush=fills
            )
            keys.append(Key(caption(family), colour, "line"))
    if any(each.estimated for each in sound):
        keys.append(Key(tr("Estimated from a subset"), colours().muted, "ring"))
    if collapsed := [each for each in scored if each not in sound]:
        _plot(chart, collapsed, "x", 9, colours().muted, pen=None, symbolBrush=colours().muted)
        keys.append(Key(tr("Collapsed, cannot win"), colours().muted, "cross"))
    if in_use:
        used = [
            each for each in scored if (each.family, each.components) == (in_use.family, in_use.components)
        ]
        _plot(chart, used, "o", 20, colours().error, pen=None, symbolBrush=None)
        keys.append(Key(tr("In use"), colours().error, "ring"))
    chart.set_legend(keys)
    chart.set_home(x=(span[0] - 0.4, span[1] + 0.4), y=_padded([each.score for each in scored]))


def draw_convergence(chart: Chart, fit: Fit) -> None:
    chart.clear()
    count = len(fit.trace)
    chart.getAxis("bottom").whole_numbers = True
    chart.set_title(
        tr("Convergence"),
        tr("converged in {count:,} {count:iteration|iterations}", count=count)
        if fit.converged
        else tr("not converged after {count:,} {count:iteration|iterations}", count=count),
    )
    chart.set_labels(tr("Iteration"), tr("Log-likelihood per row"))
    colour = cluster_colour(0)
    chart.plot(
        np.arange(1, count + 1),
        np.array(fit.trace),
        pen={"color": colour, "width": 2},
        symbol="o" if count <= 40 else None,
        symbolSize=5,
        symbolPen=colour,
        symbolBrush=colour,
    )
    chart.set_home(x=(0.5, count + 0.5), y=_padded(fit.trace))


def component_table(
    mixture: MixtureModel, names: Sequence[str], most_columns: int
) -> tuple[list[str], list[list[str]]]:
    """One row per component, with the mean ± standard deviation of each column."""
    spreads = np.sqrt(mixture.variances)
    rows = [
        [str(index + 1), f"{weight:.1%}"]
        + [mean_and_spread(mean, spread) for mean, spread in zip(means[:most_columns], each, strict=False)]
        for index, (weight, means, each) in enumerate(
            zip(mixture.weights, mixture.means, spreads, strict=True)
        )
    ]
    return [tr("Cluster"), tr("Weight"), *names[:most_columns]], rows


def criteria_table(candidates: Sequence[Candidate]) -> tuple[list[str], list[list[str]]]:
    listed = sorted(candidates, key=lambda each: (list(Family).index(each.family), each.components))
    sound = [each for each in listed if not each.collapsed and math.isfinite(each.score)]
    winners = {name: min(sound, key=attrgetter(name), default=None) for name in Criterion}

    def line(each: Candidate) -> list[str]:
        scores = [
            f"{score:,.1f}" if math.isfinite(score := getattr(each, name)) else "–" for name in Criterion
        ]
        best = [caption(name) for name in Criterion if winners[name] is each]
        remarks = [
            *[tr("lowest {criteria}", criteria=", ".join(best))] * (bool(best) and len(listed) > 1),
            *[tr("collapsed")] * each.collapsed,
            *[tr("not converged")] * (not each.converged),
            *[tr("estimated")] * each.estimated,
        ]
        return [caption(each.family), str(each.components), *scores, "; ".join(remarks)]

    return [tr("Covariance"), "K", *map(caption, Criterion), tr("Remarks")], [*map(line, listed)]


def fit_summary(fit: Fit) -> str:
    return tr(
        "K = {k}, covariance: {family}. Log-likelihood {likelihood:,.2f}, BIC {bic:,.2f}, AIC {aic:,.2f}, "
        "ICL {icl:,.2f}.",
        k=fit.mixture.components,
        family=caption(fit.mixture.family).lower(),
        likelihood=fit.log_likelihood,
        bic=fit.bic,
        aic=fit.aic,
        icl=fit.icl,
    )


def _plot(
    chart: Chart, points: Sequence[Candidate], symbol: str, size: int, edge: str, **style: object
) -> None:
    x, y = [each.components for each in points], [each.score for each in points]
    chart.plot(x, y, symbol=symbol, symbolSize=size, symbolPen={"color": edge, "width": 1.6}, **style)


def _padded(values: Sequence[float]) -> tuple[float, float] | None:
    if not values:
        return None
    # Never so tight that rounding looks like a trend.
    margin = max(0.08 * (max(values) - min(values)), 1e-5 * abs(values[0]), 1e-3)
    return min(values) - margin, max(values) + margin

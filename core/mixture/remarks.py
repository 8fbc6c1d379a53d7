"""What a search tells the user about its repairs and its doubts."""

from collections.abc import Iterator

from core.mixture.em import Run
from core.mixture.model import Candidate
from core.mixture.options import MixtureOptions
from core.mixture.passes import Observations
from core.mixture.repairs import Scales
from core.mixture.starts import Splitter
from core.settings.choices import Family
from core.support import limits
from core.support.arrays import Flags
from core.support.messages import Message, Note, Remedy

_MOST_ITERATIONS = 1_000_000
_USUAL_HIGHEST = MixtureOptions().components[1]
_DISTINCT, _NOTABLE = 1.8, 0.01
"""Two groups are distinct when their means are this many times their summed deviations apart (the halves of
an even spread reach only √3), and notable when each has this share of the rows."""


def about_search(
    options: MixtureOptions,
    families: list[Family],
    candidates: tuple[Candidate, ...],
    best: Run,
    scales: Scales,
    subset: Observations,
) -> list[Note]:
    return [
        *_about_distinct_rows(options, candidates),
        *_about_range(options, best, scales, subset),
        *_about_convergence(options, candidates, best),
        *_about_width(options, families, best),
        *_about_collapse(options, candidates, best),
        *_about_columns(best, scales),
        *_about_estimates(candidates, subset),
    ]


def _about_estimates(candidates: tuple[Candidate, ...], subset: Observations) -> Iterator[Note]:
    if any(candidate.estimated for candidate in candidates):
        yield Note(
            Message(
                "The scores of the other K are estimates: they were fitted mainly on {rows:,} rows. "
                "The chosen mixture and its scores come from all rows.",
                rows=subset.count,
            )
        )


def _about_distinct_rows(options: MixtureOptions, candidates: tuple[Candidate, ...]) -> Iterator[Note]:
    tried = max(candidate.components for candidate in candidates)
    if tried < options.components[1]:
        yield Note(
            Message("There {k:is|are} only {k} distinct {k:row|rows}, so K cannot be more than {k}.", k=tried)
        )


def _about_range(options: MixtureOptions, best: Run, scales: Scales, subset: Observations) -> Iterator[Note]:
    """On skewed or discrete columns every further component scores better, so a best K at the top of the
    range is no reason to search on. A component that still holds two distinct groups is."""
    (low, high), k = options.components, best.components

    def offer(message: Message, low: int, high: int) -> Note:
        caption = Message("Search {low} to {high}", low=low, high=high)
        return Note(message, Remedy(caption, {"components": (low, high)}), needs_decision=True)

    if 1 < low == k < high:
        yield offer(Message("The best K, {k}, is the smallest tried. Fewer clusters may do.", k=k), 1, high)
    if not low < high == k:
        return
    if high < _USUAL_HIGHEST:
        message = Message("The best K, {k}, is the largest tried. There may be more clusters.", k=k)
        yield offer(message, low, _USUAL_HIGHEST)
    elif high < limits.COMPONENTS and _holds_distinct_groups(best, scales, subset):
        message = Message("At K = {k}, the largest tried, one cluster still holds two distinct groups.", k=k)
        yield offer(message, low, min(2 * high, limits.COMPONENTS))
    else:
        yield Note(
            Message(
                "The best K is the largest tried, as on most real tables. Read the clusters as useful "
                "strata, not natural groups. The sample does not need a wider search."
            )
        )


def _holds_distinct_groups(best: Run, scales: Scales, subset: Observations) -> bool:
    # Where a column is discrete, its steps would pass for gaps between groups.
    if _floored_columns(best, scales).any():
        return False
    return max(Splitter(subset, scales).separations(best, _NOTABLE), default=0) >= _DISTINCT


def _floored_columns(best: Run, scales: Scales) -> Flags:
    return ((best.density.pivots[~best.widened] < 1.001 * scales.floor) & ~scales.constant).any(axis=0)


def _about_convergence(
    options: MixtureOptions, candidates: tuple[Candidate, ...], best: Run
) -> Iterator[Note]:
    unsettled = sorted({candidate.components for candidate in candidates if not candidate.converged})
    if unsettled:
        more = min(max(500, 4 * options.max_iterations), _MOST_ITERATIONS)
        yield Note(
            Message(
                "The fit did not converge within {limit:,} {limit:iteration|iterations} for K = {sizes}.",
                limit=options.max_iterations,
                sizes=", ".join(map(str, unsettled)),
            ),
            Remedy(Message("Allow {limit:,} iterations", limit=more), {"max_iterations": more}),
            needs_decision=best.components in unsettled,
        )


def _about_width(options: MixtureOptions, families: list[Family], best: Run) -> Iterator[Note]:
    rows, columns = best.rows.count, best.rows.columns
    if families == ([options.covariance] if options.covariance else list(Family)):
        return
    if rows <= columns:
        yield Note(
            Message(
                "{rows:,} {rows:row is|rows are} too few to measure correlations among {columns:,} columns, "
                "so the clusters ignore them (diagonal covariances).",
                rows=rows,
                columns=columns,
            )
        )
    else:
        yield Note(
            Message(
                "Correlations among {columns:,} columns are slow to fit and need a great many rows, "
                "so the clusters ignore them (diagonal covariances).",
                columns=columns,
            ),
            Remedy(Message("Use full covariances anyway"), {"regularization": 1e-6}),
        )


def _about_collapse(options: MixtureOptions, candidates: tuple[Candidate, ...], best: Run) -> Iterator[Note]:
    own_choice = options.regularization is not None
    remedy = Remedy(Message("Regularise automatically"), {"regularization": None}) if own_choice else None
    score = best.score(options.criterion)
    passed_over = sorted({each.components for each in candidates if each.collapsed and each.score < score})
    if best.collapsed:
        message = Message(
            "A cluster holds nothing but a few repeated rows, which makes the fit look better than it is. "
            "Choose fewer clusters."
        )
        yield Note(message, remedy, needs_decision=True)
    elif passed_over:
        message = Message(
            "K = {sizes} scored better only by giving a few repeated rows a cluster of their own, "
            "and {count:was|were} passed over.",
            sizes=", ".join(map(str, passed_over)),
            count=len(passed_over),
        )
        yield Note(message, remedy)
    if widened := int(best.widened.sum()):
        yield Note(
            Message(
                "{count} {count:cluster holds|clusters hold} only a few distinct rows, such as outliers "
                "or repeats. Check those rows: they may be errors in the data.",
                count=widened,
            )
        )


def _about_columns(best: Run, scales: Scales) -> Iterator[Note]:
    if scales.clipped:
        yield Note(Message("Values beyond ±1e140 are modelled as ±1e140."))
    if (constant := int(scales.constant.sum())) and best.rows.count > 1:
        yield Note(
            Message(
                "{count:,} {count:column is|columns are} constant in these rows and "
                "{count:does|do} not affect the clusters.",
                count=constant,
            )
        )
    if count := int(_floored_columns(best, scales).sum()):
        yield Note(
            Message(
                "{count:,} {count:column takes|columns take} few values, such as counts or many zeros, or "
                "{count:follows|follow} from other columns. That does the sample no harm, but do not compare "
                "BIC or AIC with another program's.",
                count=count,
            )
        )

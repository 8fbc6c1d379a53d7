"""What a search tells the user about its repairs and its doubts."""

from collections.abc import Iterator

from core.mixture.em import Run
from core.mixture.model import Candidate
from core.mixture.options import MixtureOptions
from core.mixture.repairs import Scales
from core.settings.choices import Family
from core.support import limits
from core.support.messages import Message, Note, Remedy

_MOST_ITERATIONS = 1_000_000


def about_search(
    options: MixtureOptions,
    families: list[Family],
    candidates: tuple[Candidate, ...],
    best: Run,
    scales: Scales,
) -> list[Note]:
    return [
        *_about_range(options, candidates, best),
        *_about_convergence(options, candidates, best),
        *_about_width(options, families, best),
        *_about_collapse(options, candidates, best),
        *_about_columns(best, scales),
    ]


def about_subset(rows: int) -> Note:
    return Note(
        Message(
            "The scores of the other K are estimates: they were fitted mainly on {rows:,} rows. "
            "The chosen mixture and its scores come from all rows.",
            rows=rows,
        )
    )


def _about_range(options: MixtureOptions, candidates: tuple[Candidate, ...], best: Run) -> Iterator[Note]:
    low, high = options.components
    tried = max(candidate.components for candidate in candidates)
    if tried < high:
        yield Note(
            Message("There {k:is|are} only {k} distinct {k:row|rows}, so K cannot be more than {k}.", k=tried)
        )
    wider = None
    if low < high == best.components:
        wider = (low, min(high + max(6, high // 2), limits.COMPONENTS))
    elif 1 < low == best.components < high:
        wider = (1, high)
    if wider:
        caption = Message("Search {low} to {high}", low=wider[0], high=wider[1])
        yield Note(
            Message(
                "The best K, {k}, is at the end of the range, so one beyond it may fit better.",
                k=best.components,
            ),
            Remedy(caption, {"components": wider}) if wider != options.components else None,
        )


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
        )


def _about_width(options: MixtureOptions, families: list[Family], best: Run) -> Iterator[Note]:
    rows, columns = best.rows.count, best.rows.columns
    if families == ([options.covariance] if options.covariance else list(Family)):
        return
    if rows <= columns:
        yield Note(
            Message(
                "{rows:,} {rows:row is|rows are} too few to measure correlations among {columns:,} columns, "
                "so the covariances are diagonal.",
                rows=rows,
                columns=columns,
            )
        )
    else:
        yield Note(
            Message(
                "Full covariances are slow and need a great many rows with {columns:,} columns, "
                "so the covariances are diagonal.",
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
            "A cluster has collapsed onto a few repeated values. Fewer clusters may suit better."
        )
        yield Note(message, remedy)
    elif passed_over:
        message = Message(
            "K = {sizes} scored better only because a cluster collapsed onto a few repeated values, "
            "and {count:was|were} passed over.",
            sizes=", ".join(map(str, passed_over)),
            count=len(passed_over),
        )
        yield Note(message, remedy)
    if widened := int(best.widened.sum()):
        yield Note(
            Message(
                "{count} {count:cluster holds|clusters hold} only a few distinct rows, such as outliers "
                "or repeats, and {count:was|were} given a typical width.",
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
    floored = ((best.density.pivots[~best.widened] < 1.001 * scales.floor) & ~scales.constant).any(axis=0)
    if count := int(floored.sum()):
        yield Note(
            Message(
                "{count:,} {count:column has|columns have} few distinct values in a cluster, or "
                "{count:follows|follow} from other columns. The clusters were kept from becoming flat there.",
                count=count,
            )
        )

"""The methods paragraph, and the command that repeats a run."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from app.widgets.captions import caption
from app.widgets.language import tr
from core import VERSION
from core.analysis.examples import Example
from core.analysis.record import repeatable_settings
from core.analysis.values import Analysis, Origin, SampledGroup
from core.settings.choices import Method
from core.settings.conditions import ROW_NUMBER, Condition, Relation
from core.settings.declarations import DECLARATIONS, DEFAULTS, Stage, option_name
from core.support.messages import quoted


def repeat_command(analysis: Analysis, origin: Origin) -> str:
    """It names the file without its folder, so that a shared report gives no path away."""
    paths = origin if isinstance(origin, tuple) else [origin]
    names = ["pasted.tsv" if isinstance(each, str) else each.name for each in paths]
    source = [f"./{name}" if name.startswith("-") else name for name in names]
    if isinstance(origin, Example):
        # The user's own example is held by a saved analysis alone.
        source = (
            ["--replay", f"{origin.name}-analysis.json"] if origin.clusters else ["--example", origin.name]
        )
    words = ["gaussieve", "sample", *source, "-o", "sample-2.csv" if "sample.csv" in names else "sample.csv"]
    settings = repeatable_settings(analysis)
    for setting, declaration in DECLARATIONS.items():
        value = getattr(settings, setting)
        if declaration.stage is Stage.CHECK or repr(value) == repr(getattr(DEFAULTS, setting)):
            continue
        if getattr(DEFAULTS, setting) is False:
            words.append(option_name(setting))
            continue
        notation = declaration.notation
        for text in (
            ["auto"]
            if value is None
            else notation.write(value)
            if notation.repeatable
            else [notation.typed(value)]
        ):
            words += (
                [f"{option_name(setting)}={text}"] if text.startswith("-") else [option_name(setting), text]
            )
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def rule_sentences(analysis: Analysis) -> list[str]:
    """Which rows count, and how they were split."""
    settings, prepared, sentences = analysis.settings, analysis.prepared, []
    if settings.where:
        sentences.append(
            tr("Only rows that meet all of these were used: {rules}.", rules=_listed(settings.where))
        )
    if rows := len(prepared.test_rows):
        sentences.append(
            tr(
                "Before any fitting, the latest {rows:,} rows by “{time}” were put aside as a test set.",
                rows=rows,
                time=settings.time,
            )
            if settings.time
            else tr("Before any fitting, a stratified test set of {rows:,} rows was put aside.", rows=rows)
        )
    # Under a time column, a subject that was only guessed may be on both sides.
    if prepared.subject and (settings.group or not settings.time):
        sentences.append(
            tr(
                "Rows with the same “{name}” were never split between training and testing.",
                name=prepared.subject,
            )
        )
    if settings.always_keep:
        sentences.append(
            tr("Rows that meet any of these were always kept: {rules}.", rules=_listed(settings.always_keep))
        )
    if settings.within:
        sentences.append(tr("The amounts hold within each value of {names}.", names=quoted(settings.within)))
    if settings.whole_subjects:
        sentences.append(tr("All of a subject’s rows were kept or removed together."))
    return sentences


def made_sentences(analysis: Analysis) -> list[str]:
    if not analysis.made:
        return []
    sentence = tr(
        "{count:,} made {count:row|rows} enlarged {names}. They are not real rows, and the export marks "
        "them in its column “synthetic”.",
        count=analysis.made.table.row_count,
        names=quoted(list(analysis.made.sizes)),
    )
    return [sentence]


def _listed(conditions: Sequence[Condition]) -> str:
    def worded(each: Condition) -> str:
        if each.column != ROW_NUMBER:
            return each.brief
        return tr("picked by hand") if each.relation is Relation.IS else tr("not excluded by hand")

    return "; ".join(dict.fromkeys(map(worded, conditions)))


def methods_paragraph(analysis: Analysis) -> str:
    settings, prepared = analysis.settings, analysis.prepared
    sentences = [
        tr(
            "We reduced the data from {before:,} to {after:,} rows with Gaussieve {version} (seed {seed}).",
            before=analysis.counts.removed + analysis.counts.kept,
            after=analysis.counts.kept,
            version=VERSION,
            seed=settings.seed,
        )
    ]
    sentences += rule_sentences(analysis)
    count = len(prepared.features.names)
    sentences.append(
        tr(
            "A Gaussian mixture over {count:,} {count:variable|variables} was fitted by "
            "expectation–maximisation.",
            count=count,
        )
    )
    low, high = settings.components
    if low < high:
        criterion = caption(settings.criterion)
        sentences.append(
            tr(
                "The number of components was chosen from {low} to {high} by {criterion}.",
                low=low,
                high=high,
                criterion=criterion,
            )
        )
    sentences.append(
        tr(
            "Rows were stratified by their most probable component and by its posterior probability (band "
            "edges: {edges}).",
            edges=", ".join(map(str, settings.bands)) or "–",
        )
    )
    sentences.append(
        {
            Method.MATCHED: tr(
                "Each stratum gave a proportional number of rows, chosen to reduce the energy distance "
                "between "
                "the sample and the original."
            ),
            Method.INFORMATIVE: tr(
                "A cross-fitted pilot model scored how much each row resembles a rarer class. Bands of "
                "higher scores were kept at higher rates, as far as the data supported that, and rows were "
                "matched within each band and stratum. The weights restore the original, and fidelity is "
                "measured with them."
            ),
            Method.RANDOM: tr(
                "Each stratum gave a proportional number of rows, drawn at random without replacement."
            ),
            Method.CLASSIC: tr(
                "Each stratum gave the same share of its rows, rounded down and drawn at random without "
                "replacement."
            ),
        }[settings.method]
    )
    sentences += [_group_sentence(group) for group in analysis.groups]
    if len(analysis.groups) < len(prepared.class_rows):
        sentences.append(tr("Every row of the other classes was kept."))
    return " ".join(sentences + made_sentences(analysis))


def _group_sentence(group: SampledGroup) -> str:
    mixture = group.fitted.search.best.mixture
    facts = {
        "k": mixture.components,
        "family": caption(mixture.family).lower(),
        "before": len(group.fitted.group.rows),
        "after": len(group.sample.positions),
    }
    if group.name is None:
        return tr("The mixture had {k} {k:component|components} with {family} covariances.", **facts)
    return tr(
        "Class “{name}” had {k} {k:component|components} with {family} covariances, and kept {after:,} of "
        "{before:,} rows.",
        name=group.name,
        **facts,
    )

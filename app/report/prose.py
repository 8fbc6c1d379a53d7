"""The methods paragraph, and the command that repeats a run."""

import shlex
import subprocess
import sys

from app.widgets.captions import caption
from app.widgets.language import tr
from core import VERSION
from core.analysis.examples import Example
from core.analysis.record import repeatable_settings
from core.analysis.values import Analysis, Origin, SampledGroup
from core.settings.choices import Method
from core.settings.declarations import DECLARATIONS, DEFAULTS, Stage, option_name


def repeat_command(analysis: Analysis, origin: Origin) -> str:
    """It names the file without its folder, so that a shared report gives no path away."""
    name = "pasted.tsv" if isinstance(origin, str) else origin.name
    source = ["--example", name] if isinstance(origin, Example) else [f"./{name}" if name[0] == "-" else name]
    words = ["gaussieve", "sample", *source, "-o", "sample-2.csv" if name == "sample.csv" else "sample.csv"]
    settings = repeatable_settings(analysis)
    for setting, declaration in DECLARATIONS.items():
        value = getattr(settings, setting)
        if declaration.stage is Stage.CHECK or repr(value) == repr(getattr(DEFAULTS, setting)):
            continue
        if getattr(DEFAULTS, setting) is False:
            words.append(option_name(setting))
        else:
            text = "auto" if value is None else declaration.notation.typed(value)
            words += (
                [f"{option_name(setting)}={text}"] if text.startswith("-") else [option_name(setting), text]
            )
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def methods_paragraph(analysis: Analysis) -> str:
    settings, prepared = analysis.settings, analysis.prepared
    sentences = [
        tr(
            "We reduced the data from {before:,} to {after:,} rows with Gaussieve {version} (seed {seed}).",
            before=prepared.table.row_count - len(prepared.test_rows),
            after=len(analysis.kept_rows),
            version=VERSION,
            seed=settings.seed,
        )
    ]
    if len(prepared.test_rows):
        sentences.append(
            tr(
                "Before any fitting, a stratified test set of {rows:,} rows was put aside.",
                rows=len(prepared.test_rows),
            )
        )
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
    return " ".join(sentences)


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

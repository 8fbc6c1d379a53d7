"""The first page, for a reader who will read no other."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from app.plots.inks import leaning_sentence
from app.report.findings import Study
from app.report.markup import Rows, Section, bullets, section, table, tag
from app.report.prose import made_sentences, rule_sentences
from app.widgets.captions import class_caption
from app.widgets.language import tr, translated
from core.analysis.scores import CLASSIFIER_TITLES, TRAINING_TITLES, Check
from core.analysis.values import Analysis
from core.settings.choices import Method
from core.support.arrays import Integers

LISTED_CLASSES = 6
_LISTED_FINDINGS = 3
_ROUGH = 0.05
"""The largest KS distance, or total variation of a category, in a sample that is called good."""


def first_page(study: Study) -> list[Section]:
    analysis, check = study.findings.analysis, study.findings.check
    cost = (
        _cost(check) if check else [tag("p", translated(study.why_unchecked))] if study.why_unchecked else []
    )
    sections = [
        section(tag("h2", tr("What was done")), tag("p", _done(analysis)), bullets(rule_sentences(analysis))),
        section(table(*count_table(analysis, LISTED_CLASSES), total=True), tag("p", _sum(analysis), "aside")),
        section(tag("h2", tr("Is the sample good?")), *_quality(analysis)),
        section(tag("h2", tr("What it costs a classifier")), *cost),
    ]
    if curve := study.findings.curve:
        enough = translated(curve.verdict(float(analysis.settings.enough)))
        sections.append(section(tag("h2", tr("How few rows are enough?")), tag("p", enough)))
    if urgent := [translated(note.message) for note in analysis.notes if note.needs_decision]:
        sections.append(section(tag("h2", tr("To bear in mind")), bullets(urgent)))
    return sections


def count_table(analysis: Analysis, most_classes: int | None = None) -> tuple[Sequence[str], Rows]:
    """Every line and every column adds up."""
    prepared, classes = analysis.prepared, analysis.prepared.classes
    names = [*classes.names, tr("(no class)")] if classes else [class_caption(None)]

    def by_class(rows: Integers) -> Integers:
        if classes is None:
            return np.array([len(rows)])
        return np.roll(np.bincount(classes.codes[rows].astype(np.int32) + 1, minlength=len(names)), -1)

    excluded, held_out, kept = map(by_class, (prepared.excluded_rows, prepared.test_rows, analysis.kept_rows))
    sizes = prepared.class_sizes
    training = np.array(
        [*(sizes.get(name, 0) for name in classes.names), len(prepared.unlabelled_rows)]
        if classes
        else [sizes[None]]
    )
    counts = np.column_stack([training + excluded + held_out, excluded, held_out, training - kept, kept])
    headings = [tr("Class"), tr("In the file"), tr("Excluded"), tr("Held out"), tr("Removed"), tr("Kept")]
    if analysis.made:
        made = np.array([analysis.made.sizes.get(name, 0) for name in names])
        counts = np.column_stack([counts, made, kept + made])
        headings += [tr("Made"), tr("Exported")]
    lines = sorted(zip(names, counts, strict=True), key=lambda line: -line[1][0])
    lines = [line for line in lines if line[1][0]]
    if most_classes and len(lines) > most_classes:
        # The rarest class is the one that the reader looks for.
        rest = lines[most_classes - 2 : -1]
        together = tr("{count:,} other classes", count=len(rest)), np.sum([each for _, each in rest], axis=0)
        lines[most_classes - 2 : -1] = [together]
    if len(lines) > 1:
        lines.append((tr("Total"), counts.sum(axis=0)))
    return headings, [[name, *(f"{count:,}" for count in line)] for name, line in lines]


def _done(analysis: Analysis) -> str:
    counts, prepared = analysis.counts, analysis.prepared
    sentences = [
        tr(
            "Of the {rows:,} {rows:row|rows} in “{name}”, {kept:,} {kept:was|were} kept ({share:.1%}). "
            "They are real rows, unchanged.",
            rows=counts.in_file,
            name=prepared.table.source.name,
            kept=counts.kept,
            share=counts.kept / counts.in_file,
        )
    ]
    if prepared.label is not None:
        sentences.append(tr("The column “{name}” gives each row’s class.", name=prepared.label))
    if analysis.leans:
        sentences.append(leaning_sentence())
    elif analysis.settings.method in (Method.RANDOM, Method.CLASSIC):
        sentences.append(tr("The rows were drawn at random within clusters of similar rows."))
    else:
        sentences.append(tr("The rows were chosen to keep the shape of the data that they come from."))
    return " ".join(sentences + made_sentences(analysis))


def _sum(analysis: Analysis) -> str:
    counts = analysis.counts
    return tr(
        "{in_file:,} in the file = {excluded:,} excluded by a rule + {held_out:,} held out for testing + "
        "{removed:,} removed + {kept:,} kept.",
        in_file=counts.in_file,
        excluded=counts.excluded,
        held_out=counts.held_out,
        removed=counts.removed,
        kept=counts.kept,
    )


def _quality(analysis: Analysis) -> list[str]:
    measured = [(each.name, each.comparison.fidelity) for each in analysis.groups if each.comparison]
    measured.sort(key=lambda each: each[1].closeness)
    columns = [(name, column) for name, fidelity in measured for column in fidelity.columns]
    warnings = [(name, column.name, column.warning) for name, column in columns if column.warning]
    error = max((column.distance for _, column in columns), default=0)

    def of_class(name: str | None, text: str) -> str:
        return tr("Class “{name}”: {text}", name=name, text=text) if len(measured) > 1 else text

    if error > _ROUGH:
        answer = tr(
            "Only roughly: a column’s distribution is off by {error:.1%}. Keep more rows.", error=error
        )
    elif warnings:
        count = len({column for _, column, _ in warnings})
        answer = tr("Mostly: take care with {count:,} {count:column|columns}.", count=count)
    else:
        answer = tr(
            "Yes: no column’s distribution is off by more than {error:.1%}.", error=ceil(1000 * error) / 1000
        )
    parts = [
        tag("p", answer, "answer"),
        *(tag("p", of_class(name, translated(each.verdict))) for name, each in measured[:_LISTED_FINDINGS]),
        bullets(
            of_class(name, tr("“{column}”: {warning}", column=column, warning=warning))
            for name, column, warning in warnings[:_LISTED_FINDINGS]
        ),
    ]
    if max(len(measured), len(warnings)) > _LISTED_FINDINGS:
        parts.append(tag("p", tr("These are the worst. The following pages have the rest."), "aside"))
    if any(each.is_estimated for _, each in measured):
        parts.append(tag("p", tr("The table is so long that the columns’ distances are estimates."), "aside"))
    return parts


def _cost(check: Check) -> list[str]:
    models = [
        (each, on_test)
        for each in CLASSIFIER_TITLES
        for on_test in (False, True)[: 1 + bool(check.test_scores)]
    ]
    headings = [
        tr("{classifier}, test set", classifier=CLASSIFIER_TITLES[each])
        if on_test
        else translated(CLASSIFIER_TITLES[each])
        for each, on_test in models
    ]
    rows = [
        [
            translated(TRAINING_TITLES[training]),
            *(
                f"{check.scored(on_test)[each, training].mean('average_precision'):.3f}"
                for each, on_test in models
            ),
        ]
        for training in check.trainings
    ]
    meaning = tr(
        "The table gives average precision: how well a classifier picks out “{name}” in rows that it was "
        "not trained on. A perfect one scores 1, and guessing scores {guess:.3f}.",
        name=check.minority,
        guess=check.minority_share,
    )
    return [
        tag("p", translated(check.verdict(check.stronger_classifier))),
        table([tr("Trained on"), *headings], rows),
        tag("p", meaning, "aside"),
    ]

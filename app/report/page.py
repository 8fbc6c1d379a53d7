"""The report's HTML. Every piece of text passes through `escape` in one of the small builders below."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from string import Template

from app.charts.classifier import score_table
from app.charts.fidelity import column_table, correlation_sentence, strata_table
from app.charts.model import component_table, fit_summary
from app.report.prose import methods_paragraph, repeat_command
from app.resources import RESOURCES
from app.widgets.captions import class_caption
from app.widgets.language import language_tag, tr, translated
from core.analysis.record import repeatable_settings
from core.analysis.scores import CLASSIFIER_TITLES, Check
from core.analysis.values import Analysis, Origin, SampledGroup
from core.settings.declarations import DECLARATIONS, Stage

TEMPLATE = RESOURCES / "report.html"
LISTED_COLUMNS = 60
COMPONENT_COLUMNS = 4
PAGE_WIDTH = 920

PictureKey = tuple[str, str | None]
"""What a picture shows, and the class or classifier that it is about."""
Pictures = Mapping[PictureKey, bytes]


def report_html(analysis: Analysis, origin: Origin, check: Check | None, pictures: Pictures) -> str:
    parts = [*_overview(analysis)]
    for group in analysis.groups:
        parts += _group(analysis, group, pictures)
    if check:
        parts += _check(check, pictures)
    parts += [
        _tag("h2", tr("Methods")),
        _tag("p", methods_paragraph(analysis)),
        _tag("h2", tr("To repeat this run")),
        _tag("pre", repeat_command(analysis, origin)),
        _tag("h2", tr("Settings")),
        _table([tr("Setting"), tr("Value")], _settings(analysis), text_columns=2),
    ]
    title = tr("Gaussieve report: {name}", name=analysis.prepared.table.source.name)
    template = Template(TEMPLATE.read_text(encoding="utf-8"))
    return template.substitute(language=language_tag(), title=escape(title), body="\n".join(parts))


def _overview(analysis: Analysis) -> list[str]:
    prepared, table, kept = analysis.prepared, analysis.prepared.table, analysis.kept_sizes
    size = tr(
        "{rows:,} {rows:row|rows} × {columns:,} {columns:column|columns}",
        rows=table.row_count,
        columns=len(table.columns),
    )
    source = [
        ["SHA-256", table.source.sha256],
        [tr("Size"), size],
        [tr("Class column"), prepared.label or tr("(none)")],
        [tr("Modelled"), ", ".join(prepared.features.columns)],
    ]
    classes = [
        [class_caption(name), f"{rows:,}", f"{kept[name]:,}"] for name, rows in prepared.class_sizes.items()
    ]
    parts = [
        _table([tr("Source"), table.source.name], source, text_columns=2),
        _table([tr("Class"), tr("Before"), tr("After")], classes),
    ]
    if analysis.notes:
        notes = "".join(_tag("li", translated(note.message)) for note in analysis.notes)
        parts += [_tag("h2", tr("Notes")), f"<ul>{notes}</ul>"]
    return parts


def _group(analysis: Analysis, group: SampledGroup, pictures: Pictures) -> list[str]:
    assert group.comparison
    fit, fidelity, names = (
        group.fitted.search.best,
        group.comparison.fidelity,
        analysis.prepared.features.names,
    )
    parts = [
        _tag("h2", tr("Before and after") if group.name is None else tr("Class “{name}”", name=group.name)),
        _tag("p", translated(fidelity.verdict)),
        _picture(pictures, group.name, clusters=tr("Before and after")),
        _tag("h3", tr("Model choice")),
        _tag("p", fit_summary(fit)),
        _picture(pictures, group.name, criterion=tr("Model choice"), convergence=tr("Convergence")),
        _table(*component_table(fit.mixture, names, COMPONENT_COLUMNS)),
        _rest(len(names) - COMPONENT_COLUMNS),
        _tag("h3", tr("Fidelity")),
        _picture(pictures, group.name, worst=tr("Histograms"), second_worst=tr("Histograms")),
        _tag("p", tr("Columns, worst first")),
        _table(*column_table(fidelity.columns[:LISTED_COLUMNS])),
        _rest(len(fidelity.columns) - LISTED_COLUMNS),
        _tag("p", correlation_sentence(fidelity)),
        _tag("p", tr("Rows per component and band, before → after")),
        _table(*strata_table(group)),
    ]
    return [part for part in parts if part]


def _check(check: Check, pictures: Pictures) -> list[str]:
    parts = [
        _tag("h2", tr("Classifier check")),
        _tag(
            "p",
            tr(
                "Minority class “{name}”, {done} of {folds} folds",
                name=check.minority,
                done=check.folds_done,
                folds=check.folds,
            ),
        ),
        _tag("p", translated(check.correction())),
    ]
    for classifier, title in CLASSIFIER_TITLES.items():
        headings, rows = score_table(check, classifier)
        turned = list(zip(headings, *rows, strict=True))
        parts += [
            _tag("h3", translated(title)),
            _tag("p", translated(check.verdict(classifier))),
            _table(turned[0], turned[1:]),
            _picture(
                pictures, classifier, precision=tr("Precision and recall"), calibration=tr("Calibration")
            ),
        ]
    return parts


def _settings(analysis: Analysis) -> list[list[str]]:
    rows = []
    for name, value in (
        repeatable_settings(analysis).of(Stage.READ, Stage.PREPARE, Stage.FIT, Stage.SAMPLE).items()
    ):
        declaration = DECLARATIONS[name]
        if value != () and not (value is None and declaration.stage is Stage.READ):
            rows.append(
                [
                    translated(declaration.title),
                    tr("Automatic") if value is None else declaration.notation.typed(value),
                ]
            )
    return rows


def _rest(count: int) -> str:
    return (
        _tag("p", tr("{count:,} more {count:column is|columns are} not listed.", count=count))
        if count > 0
        else ""
    )


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text)}</{name}>" if text or name in ("td", "th") else ""


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ["left"] * text_columns + ["right"] * len(cells)
        return (
            "<tr>"
            + "".join(_tag(tag, cell, f' align="{side}"') for cell, side in zip(cells, sides, strict=False))
            + "</tr>"
        )

    return (
        f"<table><thead>{line('th', headings)}</thead>"
        + "\n".join(line("td", cells) for cells in rows)
        + "</table>"
    )


def _picture(pictures: Pictures, about: str | None, **descriptions: str) -> str:
    """Pictures side by side, each named by its keyword."""
    images = [
        f'<img width="{PAGE_WIDTH // len(descriptions)}" alt="{escape(description)}" '
        f'src="data:image/png;base64,{b64encode(pictures[kind, about]).decode()}">'
        for kind, description in descriptions.items()
        if (kind, about) in pictures
    ]
    return f"<p>{''.join(images)}</p>" if images else ""

"""The last pages: what a reader needs to cite the run or to repeat it."""

from app.report.markup import Section, bullets, section, tables, tag
from app.report.prose import methods_paragraph, repeat_command
from app.report.summary import LISTED_CLASSES, count_table
from app.widgets.captions import setting_caption
from app.widgets.language import tr, translated
from core.analysis.record import repeatable_settings
from core.analysis.values import Analysis, Origin
from core.settings.declarations import DECLARATIONS, Stage


def appendix(analysis: Analysis, origin: Origin) -> list[Section]:
    headings, classes = count_table(analysis)
    notes = bullets(translated(note.message) for note in analysis.notes if not note.needs_decision)
    return [
        *(
            tables(tag("h2", tr("Every class")), headings, classes)
            if len(classes) > LISTED_CLASSES + 1
            else ()
        ),
        section(tag("h2", tr("Notes")) * bool(notes), notes),
        section(tag("h2", tr("Methods")), tag("p", methods_paragraph(analysis))),
        section(tag("h2", tr("To repeat this run")), tag("pre", repeat_command(analysis, origin))),
        *tables(tag("h2", tr("Source and settings")), [tr("Setting"), tr("Value")], _settings(analysis), 2),
    ]


def _settings(analysis: Analysis) -> list[list[str]]:
    table = analysis.prepared.table
    size = tr(
        "{rows:,} {rows:row|rows} × {columns:,} {columns:column|columns}",
        rows=table.row_count,
        columns=len(table.columns),
    )
    rows = [[tr("Source"), table.source.name], ["SHA-256", table.source.sha256], [tr("Size"), size]]
    shown = repeatable_settings(analysis).of(Stage.READ, Stage.PREPARE, Stage.FIT, Stage.SAMPLE)
    for name, value in shown.items():
        if value != () and value is not None and (name != "grow_by" or analysis.made):
            rows.append([translated(DECLARATIONS[name].title), setting_caption(name, value)])
    return rows

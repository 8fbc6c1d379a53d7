"""Writes the report as HTML or PDF. Safe on a worker thread."""

from collections.abc import Mapping
from datetime import date
from html import escape
from pathlib import Path
from string import Template

from PySide6.QtGui import QImage

from app.report.appendix import appendix
from app.report.details import check_pages, class_pages
from app.report.findings import WRITING, Study
from app.report.markup import PictureKey, Pictures, Section, images, section, tag
from app.report.paging import pages, printed
from app.report.summary import first_page
from app.resources import RESOURCES
from app.widgets.language import language_tag, tr
from app.widgets.plotting.rendering import png_bytes
from core import VERSION
from core.support.atomic import replacing
from core.support.progress import Checkpoint, Progress


def write_report(
    study: Study, drawn: Mapping[PictureKey, QImage], path: Path, checkpoint: Checkpoint
) -> None:
    checkpoint(Progress(WRITING))
    pictures = {key: png_bytes(image) for key, image in drawn.items()}
    source = study.findings.analysis.prepared.table.source
    title, today = tr("Gaussieve report: {name}", name=source.name), date.today().isoformat()
    written = tr("Written on {date} by Gaussieve {version}", date=today, version=VERSION)
    sections = [section(tag("h1", title), tag("p", written, "aside")), *_sections(study, pictures)]
    template = Template((RESOURCES / "report.html").read_text(encoding="utf-8"))

    def framed(body: str) -> str:
        return template.substitute(language=language_tag(), title=escape(title), body=body)

    if path.suffix.lower() == ".pdf":
        content = printed(pages(sections, framed, checkpoint), title, f"{title} · {today}", checkpoint)
    else:
        content = framed("\n".join(f"<section>{each}</section>" for each in sections)).encode(
            errors="replace"
        )
    with replacing(path, *source.paths) as temporary:
        temporary.write_bytes(content)
        checkpoint(Progress(WRITING, 1.0))


def _sections(study: Study, pictures: Pictures) -> list[Section]:
    findings = study.findings
    sections = [
        *first_page(study),
        *(part for each in study.classes for part in class_pages(findings.analysis, each, pictures)),
        *(check_pages(findings.check, pictures) if findings.check else ()),
        section(images(pictures, None, sizes=tr("How few rows are enough?"))),
        *appendix(findings.analysis, findings.origin),
    ]
    return list(filter(None, sections))

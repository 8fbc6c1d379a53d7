"""Runs `sample`, `check` and `sizes` without a window."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.cli import summary
from app.cli.check_summary import describe_check
from app.cli.sizes import describe_sizes
from app.report.headless import load_qt, write_report_without_window
from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.export import plan_export, rows_in, write_export
from core.analysis.pipeline import Pipeline, replay
from core.analysis.record import write_record
from core.analysis.reducer import Audience
from core.analysis.scores import Check
from core.analysis.size_curve import SizeCurve
from core.analysis.values import Analysis, Origin, origin_of
from core.settings.declarations import DEFAULTS, overridden
from core.support import scratch
from core.support.atomic import all_or_nothing, check_destination
from core.support.errors import InputError, memory_as_input_error
from core.support.progress import Checkpoint
from core.tables.writing import check_format

REPORT_SUFFIXES = (".html", ".htm", ".pdf")


@dataclass(frozen=True)
class Request:
    command: str
    changes: Mapping[str, Any]
    files: list[Path]
    example: str | None
    record: Path | None
    replay: Path | None
    report: Path | None
    output: Path | None = None

    @property
    def destinations(self) -> list[Path]:
        return [path for path in (self.output, self.record, self.report) if path]


@memory_as_input_error()
def run(request: Request, console: Checkpoint) -> list[str]:
    """The lines to print, once everything is written."""
    origin = _origin(request)
    _check_destinations(request)
    if request.report:
        load_qt()
    if request.replay:
        pipeline, settings = replay(request.replay, origin, request.changes, console)
    elif origin:
        pipeline, settings = Pipeline(origin), overridden(DEFAULTS, request.changes)
    else:
        raise InputError("Name the file to read.")
    prepared = pipeline.prepare(settings, console)
    for path in request.destinations:
        check_destination(path, *prepared.table.source.paths)
    if prepared.label_rivals:
        raise summary.class_question(prepared.label_rivals)
    repeated = pipeline.repeated(settings)
    check, curve = (repeated.check, repeated.size_curve) if repeated else (None, None)
    audience = Audience(refits=request.report is not None)
    analysis = pipeline.analyse(settings, console, audience) if request.destinations else None
    lines, answers = summary.describe_data(prepared), []
    with scratch.bounded(settings.memory):
        if request.command == "check":
            from core.check.cross_validation import run_check

            check = run_check(prepared, settings, console, analysis)
            answers = describe_check(check)
        elif request.command == "sizes":
            from core.check.sizes import find_sizes

            curve = find_sizes(prepared, settings, console)
            answers = describe_sizes(curve)
        if analysis:
            lines += summary.describe_analysis(analysis)
            lines += _write(request, analysis, pipeline.origin, check, curve, console)
    return [*lines, *answers]


def _origin(request: Request) -> Origin | None:
    if request.example and request.files:
        raise InputError("Name either a file or an example, not both.")
    if request.example:
        if request.example not in EXAMPLES_BY_NAME:
            raise InputError(
                "There is no example “{name}”. There are: {names}.",
                name=request.example,
                names=", ".join(EXAMPLES_BY_NAME),
            )
        return EXAMPLES_BY_NAME[request.example]
    return origin_of(request.files)


def _check_destinations(request: Request) -> None:
    """Before any work, so that a mistake costs no time and leaves no half of the outputs."""
    paths = request.destinations
    if not paths and request.command == "sample":
        raise InputError("Name the file to write, with -o OUT.csv.")
    for path in paths:
        check_destination(path, *request.files)
    if request.output:
        check_format(request.output)
    if request.report and request.report.suffix.lower() not in REPORT_SUFFIXES:
        raise InputError("A report's name must end in .html or .pdf.")
    _require_distinct(paths)


def _require_distinct(paths: list[Path]) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("The export, the record and the report each need a file of their own.")


@all_or_nothing()
def _write(
    request: Request,
    analysis: Analysis,
    origin: Origin,
    check: Check | None,
    curve: SizeCurve | None,
    console: Checkpoint,
) -> list[str]:
    lines = []
    others = [path for path in (request.record, request.report) if path]
    if request.output:
        start = time.perf_counter()
        outputs = plan_export(analysis, request.output, analysis.settings)
        _require_distinct([*others, *(output.path for output in outputs)])
        written = write_export(analysis, outputs, analysis.settings, console)
        analysis = replace(analysis, seconds={**analysis.seconds, "write": time.perf_counter() - start})
        lines += [f"Note: {note}" for note in written.notes]
        lines += [f"Wrote {rows_in(output):,} rows to {output.path}" for output in outputs]
    if request.record:
        write_record(analysis, origin, request.record, check, curve)
    if request.report:
        write_report_without_window(analysis, origin, check, request.report, curve)
    return [*lines, *(f"Wrote {path}" for path in others)]

"""The ways out: the export, the saved analysis and the report."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from app.dialogs.export_options import ExportOptionsDialog
from app.session import jobs
from app.session.state import Notice, Session
from app.widgets import files
from app.widgets.files import FileType
from app.widgets.language import tr
from app.window.preferences import Preferences
from core.analysis.values import Analysis
from core.settings.choices import ExportedRows
from core.settings.declarations import DEFAULTS, Settings
from core.support.messages import Message, quoted

if TYPE_CHECKING:
    from core.tables.writing import Output, Written


class Exporting:
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        self._window, self._session, self._preferences = window, session, preferences

    def export(self, options: Settings = DEFAULTS) -> None:
        if not (analysis := self._result()):
            return
        from core.tables.writing import export_formats, suggested_suffix

        table = analysis.prepared.table
        standard = FileType(tr("Standard CSV, UTF-8"), ".csv")
        types = [standard, *(FileType(name, suffix) for suffix, name in export_formats(table).items())]
        own = suggested_suffix(table)
        if not options.standard_csv:
            types.sort(key=lambda each: each.suffix != own)
            if "separator" in table.detected and table.source.path and own not in export_formats(table):
                types.insert(0, FileType(tr("Text, written as the source is"), own))
        tag = "sample" if options.rows is ExportedRows.KEPT else options.rows.value
        if chosen := self._choose(analysis, tr("Export"), tag, types):
            path, file_type = chosen
            options = replace(options, standard_csv=file_type is standard)
            planned = partial(self._write_export, analysis, path, options)
            self._session.writing.run(
                partial(jobs.plan_export, analysis, path, options), planned, self._session.fail
            )

    def export_with_options(self) -> None:
        if analysis := self._result():
            dialog = ExportOptionsDialog(self._window, analysis.settings)
            dialog.accepted.connect(lambda: self.export(dialog.options))
            dialog.open()

    def save_record(self) -> None:
        analysis, origin = self._result(), self._session.origin
        types = [FileType(tr("Saved analysis"), ".json")]
        if analysis and origin and (chosen := self._choose(analysis, tr("Save analysis"), "analysis", types)):
            path = chosen[0]
            job = partial(
                jobs.save_record,
                analysis,
                origin,
                self._session.finished_check,
                self._session.size_curve,
                path,
            )
            done = Message("Saved the analysis as “{name}”.", name=path.name)
            self._session.writing.run(job, lambda _: self._confirm([done], path.parent), self._session.fail)

    def report(self) -> None:
        analysis, origin = self._result(), self._session.origin
        types = [FileType(tr("Web page"), ".html"), FileType(tr("PDF document"), ".pdf")]
        if not (analysis and origin and (chosen := self._choose(analysis, tr("Report"), "report", types))):
            return
        from app.report.findings import Findings
        from app.report.steps import write_report_in_steps

        path, findings = (
            chosen[0],
            Findings(analysis, origin, self._session.finished_check, self._session.size_curve),
        )
        done = Message("Wrote the report “{name}”.", name=path.name)
        confirm = partial(self._confirm, [done], path, Message("Open it"))
        write_report_in_steps(self._session.writing, findings, path, confirm, self._session.fail)

    def _result(self) -> Analysis | None:
        """Text that is still being typed counts as on screen, so it is applied first."""
        focused = QApplication.focusWidget()
        if focused and (isinstance(focused, QLineEdit) or focused.findChild(QLineEdit)):
            focused.clearFocus()
        if self._session.label_rivals:
            asking = Message("Choose the class column first: it decides which rows are protected.")
            self._session.tell(Notice((asking,), True))
            return None
        if not self._session.result:
            waiting = Message("The settings have just changed. Try again when the new result is on screen.")
            self._session.tell(Notice((waiting,)))
        return self._session.result

    def _choose(
        self, analysis: Analysis, title: str, tag: str, types: Sequence[FileType]
    ) -> tuple[Path, FileType] | None:
        source = analysis.prepared.table.source
        folder = source.path.absolute().parent if source.path else self._preferences.last_folder
        stem = Path(source.name.removesuffix(".gz")).stem
        return files.choose_new(self._window, title, folder / f"{stem}-{tag}", types)

    def _write_export(
        self, analysis: Analysis, path: Path, options: Settings, plan: tuple[list[Output], list[Path]]
    ) -> None:
        from core.analysis.export import rows_in

        outputs, existing = plan
        unconfirmed = [each.name for each in existing if each != path]
        question = tr("This export also replaces {names}. Go on?", names=quoted(unconfirmed))
        if unconfirmed and not files.confirm(self._window, tr("Export"), question):
            return

        def finished(written: Written) -> None:
            # The test file comes last, and is counted apart so that the figure matches the screen.
            parts = [outputs[:-1], outputs[-1:]] if len(analysis.prepared.test_rows) else [outputs]
            done = [
                Message(
                    "Exported {rows:,} {rows:row|rows} to {names}.",
                    rows=sum(map(rows_in, part)),
                    names=quoted([output.path.name for output in part]),
                )
                for part in parts
            ]
            self._confirm([*done, *(note.message for note in written.notes)], path.parent)

        self._session.writing.run(
            partial(jobs.write_export, analysis, outputs, options), finished, self._session.fail
        )

    def _confirm(self, messages: Sequence[Message], place: Path, caption: Message | None = None) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(place.absolute()))
        self._session.tell(Notice(tuple(messages), False, caption or Message("Show the folder"), show))

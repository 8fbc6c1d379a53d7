import json
import threading
from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QTabBar,
)

from app.dialogs.crash import CrashReporter
from app.launch import main
from app.widgets import files
from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.values import Draft, GroupBeingFitted
from core.sampling import sieve
from core.settings.declarations import DEFAULTS
from core.support.messages import Message
from core.support.progress import Progress

THREE = EXAMPLES_BY_NAME["three-clusters"]


def type_into(app, field, text):
    field.selectAll()
    app.qtbot.keyClicks(field, text)
    app.qtbot.keyClick(field, Qt.Key.Key_Return)


@pytest.fixture
def slow_fit(monkeypatch):
    """Holds every fit at its checkpoint until `release` is set, and counts them."""

    class Gate:
        release, fits = threading.Event(), 0

    def search(matrix, settings, checkpoint, real=sieve.search):
        Gate.fits += 1
        while not Gate.release.wait(0.001):
            checkpoint(Progress(Message("Fitting…")))
        return real(matrix, settings, checkpoint)

    monkeypatch.setattr(sieve, "search", search)
    return Gate


def test_an_example_runs_at_once_and_shows_the_fit_live(app):
    previews = []
    app.session.previewed.connect(lambda found: previews.append(type(found)))
    app.window.welcome.examples[0].click()
    assert app.settle().groups[0].fitted.search.best.mixture.components == 3
    assert set(previews) == {GroupBeingFitted, Draft}
    assert app.window.status.totals.text() == "3,000 → 1,000 rows"
    assert "closer to the original" in app.workspace.notes.verdict.text()


def test_a_dropped_file_exports_the_same_bytes_as_the_command_line(app):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(app.plants)])
    no_key, no_button = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.NoButton
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, no_button, no_key))
    app.settle()
    assert app.workspace.data.label_choice.currentText() == "class"
    assert app.action("export").shortcut().toString() == "Ctrl+E"
    exported = app.write("export", "window.csv")
    main(["sample", str(app.plants), "-o", str(app.folder / "command.csv")])
    assert exported.read_bytes() == (app.folder / "command.csv").read_bytes()
    assert "110 rows" in app.message


@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 9, None])
def test_a_bad_file_leaves_the_open_analysis_alone(app, content):
    result, bad = app.open(THREE), app.folder / "bad.csv"
    if content is not None:
        bad.write_bytes(content)
    assert app.open(bad) is result
    assert "bad.csv" in app.message
    assert app.action("export").isEnabled()


def test_cancel_works_mid_fit_and_nothing_outdated_can_be_exported(app, slow_fit):
    app.window.opening.open(THREE)
    app.qtbot.waitUntil(lambda: slow_fit.fits == 1, timeout=60_000)
    app.window.status.cancel.click()
    assert app.settle() is None
    assert not app.action("export").isEnabled()
    slow_fit.release.set()
    app.workspace.notes.run_again.click()
    assert len(app.settle().kept_rows) == 1000


def test_a_new_amount_keeps_the_running_fit_and_a_new_k_supersedes_it(app, slow_fit):
    app.window.opening.open(THREE)
    app.qtbot.waitUntil(lambda: slow_fit.fits == 1, timeout=60_000)
    type_into(app, app.workspace.mixture.editors.widgets["components"].lineEdit(), "2")
    app.qtbot.waitUntil(lambda: slow_fit.fits == 2, timeout=60_000)
    type_into(app, app.workspace.sample.editors.widgets["keep"], "500")
    slow_fit.release.set()
    result = app.settle()
    assert (len(result.kept_rows), result.groups[0].strata.counts.shape[0]) == (500, 2)
    app.workspace.sample.slider.setValue(10)
    assert (len(app.settle().kept_rows), slow_fit.fits) == (300, 2)


def test_closing_mid_fit_ends_the_worker(app, slow_fit):
    app.window.opening.open(THREE)
    app.qtbot.waitUntil(lambda: slow_fit.fits == 1, timeout=60_000)
    app.window.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("worker-analysis")]


def test_closing_waits_for_an_export(app):
    app.open(app.plants)
    app.answer_with(app.folder / "out.csv")
    app.action("export").trigger()
    app.window.close()
    app.qtbot.waitUntil(lambda: not app.window.isVisible(), timeout=60_000)
    assert len((app.folder / "out.csv").read_text().splitlines()) == 111


def test_one_drag_of_the_slider_is_one_undo(app):
    app.open(THREE)
    slider = app.workspace.sample.slider
    slider.setSliderDown(True)
    for percent in (40, 45, 50):
        slider.setValue(percent)
    slider.setSliderDown(False)
    assert len(app.settle().kept_rows) == 1500
    app.action("undo").trigger()
    assert (app.settle().settings, slider.value(), app.action("undo").isEnabled()) == (DEFAULTS, 33, False)
    app.action("redo").trigger()
    assert app.settle().settings.keep == Fraction(1, 2)
    app.action("reset").trigger()
    assert app.settle().settings == DEFAULTS


def test_class_targets(app):
    app.open(app.plants)
    sample = app.workspace.sample
    assert sample.balance.text() == "1:1 → 60"
    sample.balance.click()
    assert app.settle().kept_sizes == {"healthy": 30, "sick": 30}
    sample.classes.item(1, 2).setText("50%")
    assert app.settle().kept_sizes == {"healthy": 30, "sick": 15}
    app.workspace.class_choice.activated.emit(1)
    assert app.session.shown_group.name == "sick"


def test_nonsense_in_a_field_is_explained_and_changes_nothing(app):
    result, field = app.open(THREE), app.workspace.sample.editors.widgets["keep"]
    type_into(app, field, "<b>lots")
    assert "“<b>lots”" in app.message
    assert (app.settle(), field.text()) == (result, "")


def test_a_setting_that_fails_says_why_and_clears_nothing(app):
    kept = app.open(app.plants).kept_rows
    app.session.run_check(2)
    app.settle()
    check = app.session.finished_check
    app.session.change({"columns": ("absent",)})
    assert app.settle().kept_rows.tolist() == kept.tolist() and "absent" in app.message
    assert app.session.finished_check is check is not None
    assert app.session.settings.columns is None and not app.action("redo").isEnabled()


def test_a_hold_out_asks_before_replacing_its_second_file(app, monkeypatch):
    app.open(app.plants)
    app.session.change({"holdout": Fraction(1, 5)})
    app.settle()
    earlier = app.folder / "out-test.csv"
    earlier.write_text("mine")
    for agreed in (False, True):
        monkeypatch.setattr(files, "confirm", lambda *_, agreed=agreed: agreed)
        assert app.write("export", "out.csv").exists() == agreed
        assert (earlier.read_text() == "mine") != agreed


def test_a_saved_analysis_reopens_whole_and_finds_moved_data(app):
    app.open(app.plants)
    app.session.change({"seed": 4, "keep": 50})
    kept = app.settle().kept_rows.tolist()
    app.session.run_check(2)
    app.settle()
    verdict = app.show_tab(app.workspace.classifier).verdict.text()
    record = app.write("save", "run.json")
    assert json.loads(record.read_text(encoding="utf-8"))["rows_out"] == 80

    app.open(THREE)
    moved = app.plants.rename(app.folder / "elsewhere.csv")
    app.open(record)
    assert "has moved" in app.message
    app.answer_with(moved)
    app.window.banner.remedy.click()
    assert app.settle().kept_rows.tolist() == kept
    assert app.workspace.classifier.verdict.text() == verdict and "average precision" in verdict
    assert "Classifier check" in app.write("report", "report.html").read_text(encoding="utf-8")


def test_pasted_cells_open_and_live_on_in_their_record(app):
    QGuiApplication.clipboard().setText(app.plants.read_text().replace(",", "\t"))
    app.action("paste").trigger()
    assert app.settle().kept_sizes == {"healthy": 80, "sick": 30}
    record = app.write("save", "run.json")
    app.open(THREE)
    assert app.open(record).kept_sizes == {"healthy": 80, "sick": 30}


@pytest.mark.parametrize("clipboard", ["5000", "two lines\nof prose"])
def test_a_stray_paste_leaves_the_analysis_open(app, monkeypatch, clipboard):
    result = app.open(THREE)
    monkeypatch.setattr(files, "confirm", lambda *_: False)
    QGuiApplication.clipboard().setText(clipboard)
    app.action("paste").trigger()
    assert app.settle() is result


def test_export_and_undo_keys_work_from_a_text_field(app):
    app.open(app.plants)
    field, control = app.workspace.sample.editors.widgets["keep"], Qt.KeyboardModifier.ControlModifier
    app.window.activateWindow()
    field.setFocus()
    app.qtbot.waitUntil(field.hasFocus)
    type_into(app, field, "50%")
    app.settle()
    app.qtbot.keyClick(field, Qt.Key.Key_Z, control)
    assert app.settle().settings == DEFAULTS
    app.answer_with(app.folder / "out.csv")
    app.qtbot.keyClick(field, Qt.Key.Key_E, control)
    app.settle()
    assert (app.folder / "out.csv").exists()


def test_a_ratio_does_not_outlive_its_class_column(app):
    app.open(app.plants)
    app.workspace.sample.balance.click()
    app.workspace.data.label_choice.activated.emit(0)
    assert len(app.settle().kept_rows) == 90


def test_the_language_switches_in_place_and_preferences_are_remembered(app):
    result = app.open(app.plants)
    english = app.workspace.notes.verdict.text()
    app.workspace.mixture.advanced.click()
    app.window.menus.submenus["language"].actions()[-1].trigger()
    app.qtbot.waitUntil(lambda: app.workspace.tabs.tabText(0) == "簇")
    assert app.settle() is result
    assert "随机" in app.workspace.notes.verdict.text() != english
    app.close()
    app.start()
    assert app.window.welcome.open_button.text() == "打开表格…"
    assert app.window.preferences.recent_files == [app.plants]
    assert app.workspace.mixture.advanced.isChecked()


def test_damaged_preferences_are_reported_and_reset(app):
    app.close()
    (app.folder / "preferences.ini").write_bytes(b"[General]\ngeometry=12\ntheme=@Size(1 2)\n")
    app.start()
    assert "preferences were damaged" in app.message
    assert app.open(THREE)


def test_an_unexpected_error_is_shown_and_logged(app):
    result = app.open(THREE)
    reporter = CrashReporter(app.window, app.folder / "logs" / "gaussieve.log")
    reporter.report(KeyError, KeyError("surprise"), None)
    app.qtbot.waitUntil(lambda: reporter.details is not None)
    assert "surprise" in reporter.details.toPlainText()
    assert "surprise" in (app.folder / "logs" / "gaussieve.log").read_text()
    assert app.session.result is result


def test_every_control_has_a_name_and_a_tooltip_and_the_window_fits_a_small_screen(app):
    app.open(app.plants)
    workspace = app.workspace
    workspace.mixture.advanced.click()
    kinds = (QAbstractButton, QComboBox, QLineEdit, QAbstractSpinBox, QSlider, QAbstractItemView)
    for index in range(workspace.tabs.count()):
        app.show_tab(workspace.tabs.widget(index))
        controls = [each for kind in kinds for each in app.window.findChildren(kind) if each.isVisible()]
        inner = (QComboBox, QAbstractSpinBox, QAbstractItemView, QTabBar, QHeaderView)
        controls = [each for each in controls if not isinstance(each.parent(), inner)]
        assert len(controls) > 20
        assert [each for each in controls if not (each.accessibleName() and each.toolTip())] == []
        least = app.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent

from app.dialogs.rules import ConditionDialog, WithinDialog
from app.launch import main


@pytest.fixture
def visits(app):
    random = np.random.default_rng(0)
    lines = [
        f"{100 + row // 4},2024-{1 + row % 12:02}-15,{'ab'[row % 3 == 0]},{row % 60},{random.normal():.3f},"
        + ("ill" if row % 10 == 0 else "well")
        for row in range(600)
    ]
    path = app.folder / "visits.csv"
    path.write_text("\n".join(["patient_id,day,site,age,crp,class", *lines]))
    return path


@pytest.fixture
def doubtful(app):
    random = np.random.default_rng(0)
    lines = [f"{random.normal():.3f},{int(row % 10 == 0)},{'xyz'[row % 3]}" for row in range(300)]
    path = app.folder / "doubtful.csv"
    path.write_text("\n".join(["size,target,Class", *lines]))
    return path


def ask(app, rule, kind, column):
    app.workspace.rules.add_buttons[rule].click()
    dialog = [each for each in app.workspace.findChildren(kind) if each.isVisible()][-1]
    dialog.column_choice.setCurrentText(column)
    return dialog


def counted(app, dialog):
    app.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=60_000)
    return dialog.outcome.text()


def test_rules_are_built_by_mouse_add_up_and_can_be_undone(app, visits):
    app.open(visits)
    assert not app.workspace.rules.content.isVisible()
    dialog = ask(app, "where", ConditionDialog, "age")
    dialog.typed.setText("old")
    assert "“old” is not one" in counted(app, dialog) and not dialog.accept_button.isEnabled()
    dialog.typed.setText("30")
    assert counted(app, dialog) == "300 of 600 rows meet this rule."
    dialog.accept()
    assert app.settle().counts.excluded == 300 and app.workspace.rules.content.isVisible()
    assert app.window.status.totals.text() == "600 → 120 rows  ·  300 excluded  ·  180 removed"

    dialog = ask(app, "always_keep", ConditionDialog, "site")
    dialog.listed.item(1).setCheckState(Qt.CheckState.Checked)
    assert counted(app, dialog) == "200 of 600 rows meet this rule."
    dialog.accept()
    assert {row for row in range(0, 600, 3) if row % 60 >= 30} <= set(app.settle().kept_rows)

    dialog = ask(app, "within", WithinDialog, "site")
    assert counted(app, dialog) == "2 parts, of 200 to 400 rows."
    dialog.accept()
    assert app.settle().settings.within == ("site",)
    for _ in range(3):
        app.action("undo").trigger()
    assert app.settle().counts.excluded == 0


def test_picked_rows_and_the_time_column_reach_the_command_line_through_the_record(app, visits):
    app.open(visits)
    testing = app.workspace.testing
    assert testing.subject_choice.currentText() == "patient_id"
    testing.time_choice.setCurrentText("day")
    testing.time_choice.activated.emit(1)
    app.session.exclude(np.array([4, 1, 2]))
    app.session.always_keep(np.array([3, 5]))
    result = app.settle()
    assert result.prepared.excluded_rows.tolist() == [1, 2, 4] and {3, 5} <= set(result.kept_rows)
    assert set(result.prepared.test_rows % 12) == {10, 11}
    exported, record = app.write("export", "a.csv"), app.write("save", "run.json")
    assert main(["sample", "--replay", str(record), "-o", str(app.folder / "b.csv")]) == 0
    assert exported.read_bytes() == (app.folder / "b.csv").read_bytes()
    assert (app.folder / "a-test.csv").read_bytes() == (app.folder / "b-test.csv").read_bytes()


def test_a_doubtful_class_column_is_asked_for_before_any_export(app, doubtful, capsys):
    assert app.open(doubtful) and app.workspace.question.isVisible()
    assert not app.write("export", "out.csv").exists() and "class column" in app.message
    answer = app.workspace.question.answers["target"]
    assert "270" in answer.text() and "30" in answer.text()
    answer.click()
    assert app.settle().kept_sizes == {"0": 90, "1": 30} and not app.workspace.question.isVisible()
    assert app.write("export", "out.csv").exists()

    assert main(["sample", str(doubtful), "-o", str(app.folder / "other.csv")]) == 2
    said = capsys.readouterr().err
    assert "--label target" in said and "--label Class" in said
    assert not (app.folder / "other.csv").exists()


def test_a_count_above_a_class_offers_to_enlarge_it(app, visits):
    app.open(visits)
    app.workspace.sample.classes.cell(1, 2).setText("100")
    assert app.settle().made is None and "60 real rows" in app.message
    app.window.banner.remedy.click()
    assert app.settle().made.sizes == {"ill": 40}
    marks = [line.rpartition(",")[2] for line in app.write("export", "out.csv").read_text().splitlines()]
    assert marks == ["synthetic", *["0"] * 240, *["1"] * 40]


def test_only_notes_that_need_a_decision_are_in_sight(app, visits):
    app.open(visits)
    notes = app.workspace.notes
    assert not notes.list.isVisible() and notes.more.isVisible()
    notes.more.click()
    assert notes.list.isVisible()


def test_a_file_that_the_system_hands_over_is_opened(app):
    assert app.window.eventFilter(app.window, QFileOpenEvent(str(app.plants)))
    assert len(app.settle().kept_rows) == 110

"""The Profiles tab, the criteria, assigning new rows and the user's own example, in the window."""

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from app.dialogs.assign import AssignDialog
from app.dialogs.own_example import OwnExampleDialog
from app.launch import main
from app.tabs.profiles import ProfilesTab
from core.analysis.clusters.profiles import Profiles
from core.analysis.clusters.traits import Trait
from tests.app.conftest import PATIENCE


def lines_of(table):
    return [[table.cell(r, c).text() for c in range(table.columnCount())] for r in range(table.rowCount())]


def accounts(path, seed, sizes):
    random = np.random.default_rng(seed)
    rich = np.repeat([False, True], sizes)
    frame = pl.DataFrame(
        {
            "balance": random.normal(100 + 900 * rich, 50).round(2),
            "age": random.normal(40, 5, len(rich)).round(1),
            "plan": np.where(random.random(len(rich)) < 0.05 + 0.8 * rich, "<b>gold", "basic"),
        }
    )
    frame.write_csv(path)
    return frame


@pytest.fixture
def opened(app):
    frame = accounts(app.folder / "january.csv", 0, (600, 200))
    app.open(app.folder / "january.csv")
    app.session.change({"label": ""})
    app.settle()
    return frame


@pytest.fixture
def tab(app, opened):
    tab = app.show_tab(app.workspace.findChild(ProfilesTab))
    app.qtbot.waitUntil(lambda: tab.table.rowCount() > 0, timeout=PATIENCE)
    return tab


def test_each_cluster_is_described_and_can_be_copied(app, opened, tab):
    common, rich = lines_of(tab.table)
    assert rich[2:] == ["high balance, plan mostly <b>gold", "200", "25.0%", "25.0%"]
    assert common[2] == "low balance, plan mostly basic"
    tab.heat_map.copy_table()
    assert QGuiApplication.clipboard().text().splitlines()[1].split("\t")[:2] == [
        "balance",
        f"{opened['balance'][:600].mean():.4g}",
    ]

    tab.table.selectRow(1)
    tab.views.setCurrentWidget(tab.covariance.parent())
    app.qtbot.keyClick(tab.covariance, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = [line.replace(",", "").split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    assert copied[0] == ["", "balance", "age"]
    expected = np.cov(opened["balance", "age"][600:].to_numpy().T, ddof=0)
    np.testing.assert_allclose(np.array(copied)[1:, 1:].astype(float), expected, rtol=0.02)

    tab.views.setCurrentWidget(tab.moments.parent())
    kept = opened[app.session.result.kept_rows].filter(pl.col("balance") > 500)
    assert float(lines_of(tab.moments)[1][2]) == pytest.approx(kept["age"].mean(), abs=0.01)


def test_a_name_is_a_setting_that_can_be_undone(app, tab):
    tab.table.cell(1, 1).setText("age>=60, big")
    app.settle()
    assert app.session.settings.cluster_names == (("2", "age>=60, big"),)
    app.open(app.write("save", "saved.json"))
    app.qtbot.waitUntil(lambda: tab.table.rowCount() > 0, timeout=PATIENCE)
    assert [line[1] for line in lines_of(tab.table)] == ["", "age>=60, big"]
    tab.table.cell(1, 1).setText("")
    assert app.session.settings.cluster_names == ()
    app.session.undo()
    app.settle()
    assert lines_of(tab.table)[1][1] == "age>=60, big"


def test_every_k_is_listed_with_its_three_criteria(app, opened):
    lines = lines_of(app.show_tab(app.workspace.model_choice).criteria)
    points = opened["balance", "age"].to_numpy()
    deviance = 800 * (np.linalg.slogdet(2 * np.pi * np.cov(points.T, ddof=0))[1] + 2)
    bic, aic, icl = (float(cell.replace(",", "")) for cell in lines[0][2:5])
    assert (bic, aic, icl) == pytest.approx((deviance + 5 * np.log(800), deviance + 10, bic), abs=0.2)
    assert [line[1] for line in lines if "BIC" in line[5]] == ["2"]


def test_new_rows_are_assigned_compared_and_exported(app, opened):
    frame = accounts(app.folder / "february.csv", 1, (100, 300))
    frame[7, "age"] = 400.0
    frame.write_csv(app.folder / "february.csv")
    frame.drop("age").write_csv(app.folder / "narrow.csv")
    dialog = AssignDialog(app.window, app.session, app.folder)
    dialog.open()

    def press(button, name):
        app.answer_with(app.folder / name)
        button.click()
        app.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=PATIENCE)

    press(dialog.choose_file, "narrow.csv")
    assert "does not have: “age”" in dialog.status.text() and not dialog.export.isEnabled()
    press(dialog.choose_file, "february.csv")
    assert lines_of(dialog.shares) == [
        ["1", "75.0%", "25.0%", "-50.0", "100"],
        ["2", "25.0%", "75.0%", "+50.0", "300"],
    ]
    assert lines_of(dialog.misfits)[0][::2] == ["8", "400.0"]
    press(dialog.export, "out.csv")
    assert pl.read_csv(app.folder / "out.csv")["component"].to_list() == [1] * 100 + [2] * 300
    dialog.reject()


@pytest.mark.parametrize(
    ("field", "text", "told"),
    [
        (2, "1 2; 2 1", "between −1 and 1"),
        (2, "1 0.5; 0.2 1", "symmetric"),
        (2, "1 0", "above 0"),
        (2, "1 2 3", "2 variances"),
        (1, "1 nan", "“nan” is not a number"),
        (1, "1", "needs 2 numbers"),
        (0, "1.5", "whole number"),
        (0, "0", "at least one row"),
    ],
)
def test_an_invalid_cluster_is_explained(qtbot, field, text, told):
    dialog = OwnExampleDialog(None)
    dialog.lines[1][field].setText(text)
    assert dialog.problem.text().startswith("Cluster 2") and told in dialog.problem.text()
    assert not dialog.accept_button.isEnabled()
    dialog.remove(1)
    assert dialog.accept_button.isEnabled()
    dialog.reject()


def test_the_users_own_example_opens_and_is_saved(app):
    dialog = OwnExampleDialog(app.window)
    dialog.add.click()
    for editor, text in zip(dialog.lines[2], ("3,000", "[50, −20]", "[4 -3; -3 9]"), strict=True):
        editor.setText(text)
    example = dialog.example
    dialog.reject()
    table = app.open(example).prepared.table
    points = np.column_stack(table.values(table.names))[1600:]
    assert len(points) == 3000
    np.testing.assert_allclose(points.mean(axis=0), (50, -20), atol=0.2)
    np.testing.assert_allclose(np.cov(points.T), [[4, -3], [-3, 9]], rtol=0.1)

    record, exported = app.write("save", "own.json"), app.write("export", "own.csv")
    assert main(["sample", "--replay", str(record), "-o", str(app.folder / "again.csv")]) == 0
    assert (app.folder / "again.csv").read_bytes() == exported.read_bytes()
    app.open(record)
    again = OwnExampleDialog(app.window, app.session.origin)
    assert [editor.text() for editor in again.lines[2]] == ["3000", "50 -20", "4 -3; -3 9"]
    again.reject()


def test_clusters_that_are_alike_in_their_strongest_traits_are_told_apart():
    means = np.array([[2, 1.9, 1.8, 0.5], [2, 1.9, 1.8, -0.5], [-1, -0.9, -0.8, 0]])
    traits = tuple(Trait(name) for name in "abcd")
    profiles = Profiles(traits, np.ones(3, int), np.ones(3), means, np.ones((3, 4)), np.zeros(4), np.ones(4))
    told = [", ".join(map(str, profiles.phrases(cluster))) for cluster in range(3)]
    assert told == ["high a, high b, high d", "high a, high b, low d", "low a, low b, low c"]

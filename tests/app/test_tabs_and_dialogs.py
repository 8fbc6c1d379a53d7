import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from app.dialogs import columns
from app.dialogs.columns import ColumnsDialog
from app.dialogs.export_options import ExportOptionsDialog
from app.dialogs.import_settings import ImportDialog
from core.analysis.examples import EXAMPLES_BY_NAME
from core.settings.choices import Kind

THREE = EXAMPLES_BY_NAME["three-clusters"]


def texts(table, column):
    return [table.item(row, column).text() for row in range(table.rowCount())]


def choose(combo, text):
    combo.setCurrentText(text)
    assert combo.currentText() == text
    combo.activated.emit(combo.currentIndex())


def test_clicking_a_point_adopts_its_model_and_keeps_the_chart(app):
    search = app.open(THREE).groups[0].fitted.search
    tab = app.show_tab(app.workspace.model_choice)
    assert tab.components.rowCount() == 3
    chart = tab.criterion
    chart.grab()
    for components in (2, 4):
        point = next(each for each in search.candidates if each.components == components)
        place = chart.mapFromScene(chart.box.mapViewToScene(QPointF(components, point.score)))
        app.qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert app.settle().settings.components == (components, components)
        assert tab.components.rowCount() == components


def test_fidelity_shows_the_true_means_and_variances(app):
    kept = app.open(THREE).kept_rows
    tab = app.show_tab(app.workspace.fidelity)
    row, values = texts(tab.columns, 0).index("x1"), THREE.columns()["x1"]
    shown = [float(each) for column in (4, 5) for each in texts(tab.columns, column)[row].split(" → ")]
    expected = [values.mean(), values[kept].mean(), values.var(ddof=1), values[kept].var(ddof=1)]
    assert shown == pytest.approx(expected, rel=1e-3)
    assert texts(tab.strata, 4)[-1] == "3,000 → 1,000"
    tab.columns.selectRow(row)
    assert tab.histograms.picture_name() == "x1"


def test_rows_sort_filter_and_follow_the_plots_selection(app):
    kept = app.open(app.plants).kept_rows
    tab = app.show_tab(app.workspace.rows)
    assert tab.model.line(0)[6:] == app.plants.read_text().splitlines()[1].split(",")
    choose(tab.subset, "Kept rows")
    app.settle()
    assert tab.model.rows.tolist() == kept.tolist()

    for heading, convert in (("mass", float), ("site", str), ("id", str)):
        column = tab.model.headings.index(heading)
        tab.view.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
        app.settle()
        values = [convert(tab.model.line(row)[column]) for row in range(110)]
        assert values == sorted(values, reverse=True)

    choose(tab.component, "Cluster 2")
    app.settle()
    assert {tab.model.line(row)[2] for row in range(tab.model.rowCount())} == {"2"}
    tab.lowest.setValue(0.9)
    app.open(app.plants)
    assert tab.model.rowCount() == 270
    tab.view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)

    app.show_tab(app.workspace.clusters).rows_selected.emit(np.array([4, 7]))
    assert sorted(app.show_tab(tab).model.rows) == [4, 7]
    tab.view.selectAll()
    app.action("copy").trigger()
    assert [line.split("\t")[6] for line in QGuiApplication.clipboard().text().splitlines()] == [
        "id",
        "P-008",
        "P-005",
    ]


def test_the_check_runs_from_its_button_and_a_new_setting_outdates_it(app):
    app.open(app.plants)
    tab = app.show_tab(app.workspace.classifier)
    tab.run_button.click()
    app.settle()
    assert texts(tab.scores, 0) == ["All rows", "All rows, class weights", "Random sample", "This sample"]
    assert "β = 0.3333" in tab.correction.text()
    app.workspace.sample.balance.click()
    assert tab.scores.isVisible() and app.session.check is None
    app.action("undo").trigger()
    app.settle()
    assert app.session.finished_check


def test_the_import_dialog_previews_live_and_reopens(app):
    app.open(app.plants)
    app.session.change({"seed": 5})
    app.action("import").trigger()
    dialog = app.window.findChild(ImportDialog)
    app.qtbot.waitUntil(lambda: dialog.model.headings[:2] == ["id", "height"], timeout=60_000)
    choose(dialog.editors.widgets["header"], "No")
    app.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=60_000)
    assert dialog.model.line(0)[:2] == ["id", "height"]
    dialog.accept_button.click()
    assert app.settle().prepared.table.row_count == 271
    assert app.session.settings.seed == 5
    app.action("undo").trigger()
    assert app.settle().prepared.table.row_count == 270


def test_an_ambiguous_file_asks_and_shows_what_each_answer_means(app):
    path = app.folder / "marks.csv"
    path.write_text("a;b\n" + "".join(f"{row},895;5,{row}42\n" for row in range(1, 10)))
    assert app.open(path) is None
    dialog = app.window.findChild(ImportDialog)
    app.qtbot.waitUntil(lambda: dialog.model.rowCount() == 9, timeout=60_000)
    assert "column “a”" in dialog.status.text() and not dialog.accept_button.isEnabled()
    choose(dialog.editors.widgets["decimal"], "Comma")
    app.qtbot.waitUntil(lambda: "“1,895” is read as 1.895" in dialog.status.text(), timeout=60_000)
    dialog.accept_button.click()
    assert app.settle().prepared.table.column("a").numbers[0] == 1.895


def test_the_column_table_changes_kinds_and_roles(app):
    app.open(app.plants)
    app.action("columns").trigger()
    dialog = app.window.findChild(ColumnsDialog)
    assert dialog.changes() == {}
    dialog.choose(1, columns.KIND, list(Kind).index(Kind.CATEGORY))
    dialog.choose(3, columns.ROLE, columns.CLASS)
    dialog.choose(4, columns.ROLE, columns.CARRIED)
    dialog.accept_button.click()
    prepared = app.settle().prepared
    assert (prepared.label, prepared.features.columns) == ("site", ("height", "mass"))
    assert prepared.table.column("height").kind is Kind.CATEGORY


def test_export_with_options(app):
    kept = app.open(app.plants).kept_rows
    app.answer_with(app.folder / "out.csv")
    app.action("export_options").trigger()
    dialog = app.window.findChild(ExportOptionsDialog)
    choose(dialog.editors.widgets["rows"], "Removed rows")
    dialog.editors.widgets["annotate"].click()
    dialog.accept_button.click()
    app.settle()
    rows = csv.DictReader((app.folder / "out.csv").read_text().splitlines())
    assert sorted([*(int(row["source_row"]) - 1 for row in rows), *kept]) == list(range(270))

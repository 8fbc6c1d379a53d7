import math
from fractions import Fraction

from PySide6.QtCore import QPointF, Qt


def cells(table, column):
    return [table.cell(row, column).text() for row in range(table.rowCount())]


def test_earlier_results_stay_beside_new_ones_until_another_table_opens(app):
    app.open(app.plants)
    tab = app.show_tab(app.workspace.classifier)
    app.session.run_check(2)
    app.settle()
    before = cells(tab.scores, 1)[3]
    app.session.change({"seed": 5})
    app.settle()
    assert tab.scores.isVisible() and "earlier run" in tab.verdict.text()
    app.session.run_check(2)
    app.settle()
    assert cells(tab.scores, 0)[3:] == ["This sample", "Earlier: Seed “0”"]
    assert cells(tab.scores, 1)[4] == before
    app.open("a\tb\n1\t2\n3\t5\n4\t1")
    assert not tab.scores.isVisible()


def test_the_threshold_moves_the_test_sets_rows_between_cells(app):
    app.open(app.plants)
    app.session.change({"holdout": Fraction(3, 10)})
    held_out = len(app.settle().prepared.test_rows)
    panel = app.show_tab(app.workspace.classifier).confusion
    app.session.run_check(2)
    app.settle()
    flagged = []
    for step in (1, 99):
        panel.threshold.setValue(step)
        flagged.append(sum(map(int, cells(panel.matrix, 1))))
        assert flagged[-1] + sum(map(int, cells(panel.matrix, 2))) == held_out
    assert flagged[0] > flagged[1]


def test_a_click_on_the_curve_adopts_a_size_and_the_tolerance_moves_the_mark(app):
    app.open(app.plants)
    app.session.change({"label": ""})
    app.settle()
    tab = app.show_tab(app.workspace.how_few)
    tab.run_button.click()
    app.settle()
    chart = tab.charts[0]
    place = chart.mapFromScene(chart.box.mapViewToScene(QPointF(math.log10(50), 5)))
    app.qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert len(app.settle().kept_rows) == 50
    app.session.change({"enough": Fraction(1, 2)})
    app.settle()
    assert tab.verdict.text().startswith("10 of 270 rows are enough")
    tab.adopt_button.click()
    assert len(app.settle().kept_rows) == 10
    app.session.change({"seed": 1})
    assert not chart.isVisible()

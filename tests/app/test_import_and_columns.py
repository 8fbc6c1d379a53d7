from app.dialogs import columns
from app.dialogs.columns import ColumnsDialog
from app.dialogs.import_settings import ImportDialog
from core.settings.declarations import NO_LABEL


def test_a_missing_value_code_is_typed_in_the_import_dialog(app):
    path = app.folder / "coded.csv"
    path.write_text("a,b\n" + "".join(f"{row / 7},{row / 3 if row % 10 else -999}\n" for row in range(60)))
    assert app.open(path)
    app.action("import").trigger()
    dialog = app.window.findChild(ImportDialog)
    app.qtbot.waitUntil(lambda: "rows: 0." in dialog.status.text(), timeout=20_000)
    dialog.editors.widgets["missing"].setText("-999")
    dialog.editors.widgets["missing"].editingFinished.emit()
    app.qtbot.waitUntil(lambda: "rows: 6." in dialog.status.text(), timeout=60_000)
    dialog.accept_button.click()
    assert app.settle().prepared.table.column("b").missing == 6


def test_one_hot_columns_share_the_role_of_the_class(app):
    path = app.folder / "hot.csv"
    path.write_text("a,class_x,class_y\n" + "".join(f"{n / 7},{n % 2},{1 - n % 2}\n" for n in range(60)))
    dialog = ColumnsDialog(app.window, app.open(path).prepared, app.session.settings)
    assert [dialog.table.cell(line, columns.ROLE).text() for line in (1, 2)] == ["Class ▾"] * 2
    assert dialog.changes() == {}
    dialog.choose(1, columns.ROLE, columns.CARRIED)
    assert dialog.changes()["label"] == NO_LABEL

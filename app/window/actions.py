"""The menus and the tool bar, declared as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from app.widgets.language import as_tooltip, translated
from core.support.messages import Message

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    title: Message
    tip: Message
    shortcuts: tuple[Key | str, ...] = ()
    short_title: Message | None = None
    """Its caption on the tool bar."""


@dataclass(frozen=True)
class Submenu:
    name: str
    title: Message


# fmt: off
MENUS: tuple[tuple[Message, tuple[Command | Submenu | None, ...]], ...] = (
    (Message("&File"), (
        Command("open", Message("&Open…"), Message("Open a table or a saved analysis."), (Key.Open,),
                Message("Open")),
        Command("open_folder", Message("Open a &Folder…"),
                Message("Open a folder of files with the same columns as one table.")),
        Submenu("recent", Message("Open &Recent")),
        Submenu("examples", Message("E&xamples")),
        Command("import", Message("&Import Settings…"),
                Message("Change how the file is read: encoding, separator, header or sheet."), ("Ctrl+I",)),
        None,
        Command("save", Message("&Save Analysis…"),
                Message("Save the settings and results, to reopen or repeat later."), (Key.Save,)),
        Command("apply", Message("&Use Saved Settings…"),
                Message("Fit and sample the open table with a saved analysis's settings.")),
        Command("assign", Message("Assig&n New Rows…"),
                Message("Assign another file's rows to these clusters, or to saved ones.")),
        None,
        Command("export", Message("&Export…"), Message("Write the kept rows to a file."), ("Ctrl+E",),
                Message("Export")),
        Command("export_options", Message("Export with O&ptions…"),
                Message("Write kept, removed or all rows, with analysis columns or by cluster."),
                ("Ctrl+Shift+E",), Message("Export with options")),
        Command("report", Message("Repor&t…"), Message("Write a report as HTML or PDF."), ("Ctrl+R",),
                Message("Report")),
        Command("save_plot", Message("Save P&lot…"), Message("Save the plot as PNG, SVG or PDF."),
                ("Ctrl+Shift+S",)),
        None,
        Command("quit", Message("&Quit"), Message("Close Gaussieve."), ("Ctrl+Q",)),
    )),
    (Message("&Edit"), (
        Command("undo", Message("&Undo"), Message("Take back the last change of settings."), (Key.Undo,),
                Message("Undo")),
        Command("redo", Message("&Redo"), Message("Make that change again."), ("Ctrl+Y", "Ctrl+Shift+Z"),
                Message("Redo")),
        None,
        Command("copy", Message("&Copy"), Message("Copy the plot, or the selected rows."), (Key.Copy,)),
        Command("paste", Message("&Paste Cells"), Message("Open cells copied from a spreadsheet."),
                (Key.Paste,)),
        None,
        Command("columns", Message("Co&lumns…"), Message("See and change each column's kind and role."),
                ("Ctrl+L",)),
        Command("reset", Message("Reset to &Defaults"), Message("Put every setting back to its default.")),
        Command("cancel", Message("Cancel the &Job"), Message("Stop the running job (Esc)."), ("Esc",)),
    )),
    (Message("&View"), (
        Submenu("tabs", Message("&Go to")),
        Submenu("theme", Message("&Theme")),
        Submenu("language", Message("&Language")),
    )),
    (Message("&Help"), (
        Command("help", Message("Quick &Guide"), Message("How Gaussieve works, in one page."), ("F1",)),
        Command("about", Message("&About Gaussieve"), Message("The version and the licence.")),
    )),
)
# fmt: on


def build_menus(
    bar: QMenuBar, handlers: Mapping[str, Callable[[], object]]
) -> tuple[dict[str, QAction], dict[str, QMenu]]:
    actions, submenus = {}, {}
    for title, entries in MENUS:
        menu = bar.addMenu(translated(title))
        menu.setToolTipsVisible(True)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                submenus[entry.name] = menu.addMenu(translated(entry.title))
            else:
                actions[entry.name] = _add_command(menu, entry, handlers[entry.name])
    return actions, submenus


def add_action(menu: QMenu, text: str, handler: Callable[[], object]) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: handler())
    return action


def _add_command(menu: QMenu, command: Command, handler: Callable[[], object]) -> QAction:
    action = add_action(menu, translated(command.title), handler)
    action.setShortcuts([QKeySequence(keys) for keys in command.shortcuts])
    action.setToolTip(as_tooltip(translated(command.tip)))
    if command.short_title:
        action.setIconText(translated(command.short_title))
    return action

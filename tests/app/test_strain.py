import gc
import random
import subprocess
import sys
import weakref
from pathlib import Path

import pytest

from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.pipeline import Pipeline
from core.settings.declarations import parse_settings

CHANGES = [
    *[{"keep": amount} for amount in ("10%", "40", "100%")],
    *[{"components": span} for span in ("1", "3", "1-4")],
    *[{"method": method} for method in ("classic", "random", "matched", "informative")],
    *[{"label": label} for label in ("none", "site", "absent")],
    *[{"where": rule} for rule in ("height>5", "height>1e9", "#row!=1-20")],
    {"always_keep": "#row=30-60"},
    {"within": "site"},
    {"within": "mass:3"},
    {"group": "site", "whole_subjects": True},
    {"time": "height"},
    {"cluster_names": "1=tall"},
    {"ratio": "1"},
    {"seed": "9"},
    {"bands": "0.9"},
    {"covariance": "shared-diagonal"},
]


@pytest.mark.parametrize("seed", range(3))
def test_random_use_never_exports_anything_but_the_screen(app, seed):
    """The fixtures fail the test on any exception in a slot and on a leaked thread."""
    chance, checked = random.Random(seed), []
    short = app.folder / "short.csv"
    short.write_text("\n".join(app.plants.read_text().splitlines()[:90]) + "\n")
    origins = [app.plants, short, app.folder / "missing.csv", EXAMPLES_BY_NAME["random-clusters"]]

    def export():
        path, origin, settings = app.folder / "out.csv", app.session.origin, app.session.settings
        path.unlink(missing_ok=True)
        possible, totals = app.action("export").isEnabled(), app.window.status.totals.text()
        assert possible == ("…" not in totals and totals != "")
        app.answer_with(path)
        app.action("export").trigger()
        change()  # It must not reach the export that is under way.
        app.qtbot.waitUntil(lambda: not app.session.writing.busy, timeout=60_000)
        assert path.exists() == possible
        if possible and isinstance(origin, Path):
            header, *lines = origin.read_text().splitlines()
            afresh = Pipeline(origin).analyse(settings).kept_rows
            assert path.read_text().splitlines() == [header, *(lines[row] for row in afresh)]
            assert f"→ {len(afresh):,} rows" in totals
            checked.append(settings)

    def change():
        app.session.change(parse_settings(chance.choice(CHANGES)))

    def restart():
        app.close()
        app.start()

    steps = {
        lambda: app.window.opening.open(chance.choice(origins)): 3,
        change: 4,
        export: 3,
        lambda: app.settle() and export(): 3,
        lambda: app.action(chance.choice(["undo", "redo", "reset", "cancel"])).trigger(): 5,
        lambda: app.workspace.tabs.setCurrentIndex(chance.randrange(app.workspace.tabs.count())): 3,
        lambda: [app.qtbot.wait(0) for _ in range(chance.randrange(40))]: 4,
        restart: 0.3,
    }
    app.open(app.plants)
    export()
    for step in chance.choices(list(steps), list(steps.values()), k=80):
        step()
    app.open(short)
    export()
    assert len(checked) >= 2


def test_fifty_files_in_turn_leave_only_the_last_in_memory(app):
    tables, widgets = [], []
    for number in range(50):
        tables.append(weakref.ref(app.open(app.plants).prepared.table))
        app.show_tab(app.workspace.tabs.widget(number % app.workspace.tabs.count()))
        app.qtbot.wait(0)
        widgets.append(len(app.window.findChildren(object)))
    gc.collect()
    assert sum(table() is not None for table in tables) == 1
    assert widgets[-1] - widgets[9] < 10  # A leak of one object a file would add 40.


def test_killing_the_process_during_an_export_leaves_the_earlier_file_whole(tmp_path):
    earlier = tmp_path / "out.csv"
    earlier.write_text("earlier")
    # The export is held just before its data reaches the disk.
    script = (
        "import os, sys; from app.launch import main;"
        "os.fsync = lambda _: (print('writing', flush=True), sys.stdin.read());"
        "main(['sample', '--example', 'imbalanced', '-o', sys.argv[1]])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script, earlier], cwd=Path(__file__).parents[2], **pipes
    ) as process:
        assert any(line.startswith(b"writing") for line in process.stdout)
        process.kill()
    assert earlier.read_text() == "earlier"

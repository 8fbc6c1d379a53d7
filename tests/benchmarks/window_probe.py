"""Runs the real window in this process, and prints what it measured as JSON."""

import json
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

STARTED = time.perf_counter()


def bare_window():
    from PySide6.QtWidgets import QApplication

    # isort: split
    import pyqtgraph as pg

    application = QApplication([])
    window = pg.PlotWidget()
    window.resize(1340, 720)
    window.show()
    application.processEvents()
    return {"visible": time.perf_counter() - STARTED}


class Probe:
    def __init__(self):
        from app.window.startup import launch

        self.folder = tempfile.TemporaryDirectory()
        self.application, self.window = launch(Path(self.folder.name) / "preferences.ini")
        self.session = self.window.session
        self.found = {"visible": time.perf_counter() - STARTED}
        self.application.processEvents()

    def wait(self, name, start, done=None):
        """Notes how long `start` took to have its effect, and the longest gap between events meanwhile."""
        from PySide6.QtCore import QEventLoop, QTimer

        workspace, ticks, loop, timer = self.window.workspace, [time.perf_counter()], QEventLoop(), QTimer()
        busy = [*self.session.workers, workspace.clusters, workspace.rows.worker]

        def tick():
            ticks.append(time.perf_counter())
            if done() if done else not any(each.busy for each in busy):
                loop.quit()

        timer.timeout.connect(tick)
        start()
        timer.start(4)
        loop.exec()
        timer.stop()
        self.found[name] = ticks[-1] - ticks[0]
        self.found[f"{name} stall"] = max(later - earlier for earlier, later in pairwise(ticks))

    def write(self, action, name):
        from app.widgets import files

        files.choose_new = lambda parent, title, stem, types: (Path(self.folder.name) / name, types[0])
        self.wait(action, self.window.menus.actions[action].trigger)

    def job(self, path):
        self.wait("open", lambda: self.window.opening.open_paths([Path(path)]))
        assert self.session.result
        self.write("export", "out.csv")

    def large(self, path):
        pair = self.window.workspace.clusters.pair
        self.wait("picture", lambda: self.window.opening.open_paths([Path(path)]), lambda: pair.scene)
        self.wait("open", lambda: None)
        assert self.session.result
        self.write("export", "out.csv")

    def every_feature(self, path):
        self.job(path)
        tabs = self.window.workspace.tabs
        for index in (1, 2, 3, 6, 0):
            self.wait(tabs.tabText(index), lambda index=index: tabs.setCurrentIndex(index))
        self.write("report", "report.html")
        self.wait("amount", lambda: self.window.workspace.sample.slider.setValue(20))

    def cancel(self, path):
        """Cancels at moments spread over the job, and times until the worker is free."""
        self.job(path)
        delays = []
        for step in range(8):
            moment = time.perf_counter() + self.found["open"] * step / 9
            self.wait(
                "run",
                lambda: self.window.opening.open_paths([Path(path)]),
                lambda at=moment: time.perf_counter() > at,
            )
            self.wait(
                "stop",
                lambda: (self.session.cancel(), self.session.analysing.run(lambda _: None, id)),
                lambda: not self.session.analysing.busy,
            )
            delays.append(self.found["stop"])
        self.found["cancel"] = max(delays)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    task, *paths = sys.argv[1:]
    if task == "bare":
        print(json.dumps(bare_window()))
    else:
        probe = Probe()
        if paths:
            getattr(probe, task)(*paths)
        probe.window.close()
        print(json.dumps(probe.found))

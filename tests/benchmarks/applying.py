"""Assigning a file's rows to saved clusters, beside only reading and writing them.

Protocol. Ten number columns from five clusters, with no class column, as CSV. The mixture is fitted to 20,000
other rows. The new file is timed complete, and with 2% of its cells empty. Each time is the best of three,
in one process. The target is at most twice Gaussieve's own reading and writing; polars is there for scale.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from app.cli.apply import run_apply
from core.analysis.pipeline import Pipeline
from core.analysis.record import write_record
from core.settings.declarations import DEFAULTS, Settings
from core.support.progress import unwatched
from core.tables.reading import read_table
from core.tables.writing import Output, write_tables
from tests.benchmarks.harness import print_header, print_row, timed

CENTRES = np.random.default_rng(0).normal(0, 3, (5, 10))


def write_rows(path, count, gaps):
    random = np.random.default_rng(count)
    points = random.normal(random.choice(CENTRES, count)).round(4)
    points[random.random(points.shape) < gaps] = np.nan
    pl.DataFrame(points).fill_nan(None).write_csv(path)


def main(folder, count):
    then, now, record, out = (folder / name for name in ("then.csv", "now.csv", "then.json", "out.csv"))
    write_rows(then, 20_000, 0)
    write_record(Pipeline(then).analyse(Settings(label="none", components=5)), then, record)

    def read_and_write():
        table = read_table(now, DEFAULTS, unwatched)
        write_tables(table, [Output(out, np.arange(table.row_count))])

    print_header("Empty cells", "Read and write, s", "Apply, s", "Ratio", "polars read and write, s")
    for gaps in (0, 0.02):
        write_rows(now, count, gaps)
        plain = timed(read_and_write, 3)[0]
        ours = timed(lambda: run_apply(record, now, out, {}), 3)[0]
        print_row(
            f"{gaps:.0%}", plain, ours, ours / plain, timed(lambda: pl.read_csv(now).write_csv(out), 3)[0]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    with TemporaryDirectory() as name:
        main(Path(name), parser.parse_args().rows)

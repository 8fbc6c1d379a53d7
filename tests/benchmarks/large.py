"""A large CSV, file to file under a memory budget, beside polars' streamed random third. Linux only.

Each run is a new process. Its memory is the highest RssAnon seen, every 10 ms: the file cache does not count.
"""

import argparse
import io
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

from tests.benchmarks.harness import print_header, print_row
from tests.benchmarks.shapes import FOLDER, ROOT, run_python

COLUMNS, TILE_ROWS = 10, 250_000
PEER = """
import sys
import polars as pl

rows = pl.scan_csv(sys.argv[1]).with_row_index("row")
rows.filter(pl.col("row").hash(0) % 3 == 0).drop("row").sink_csv(sys.argv[2])
"""


def large_file(rows):
    """Five clusters in ten columns, and a class of 2%. Each tile is the first with its columns shuffled anew
    inside each cluster, so that no row repeats."""
    path = FOLDER / f"large-{rows}.csv"
    if path.exists():
        return path
    FOLDER.mkdir(exist_ok=True)
    random = np.random.default_rng(0)
    clusters, size = 5, TILE_ROWS // 5
    values = random.normal(size=(COLUMNS, clusters, size)) + random.normal(0, 4, (COLUMNS, clusters, 1))
    text = [pl.Series(column.ravel().round(5)).cast(pl.String) for column in values]
    with path.with_suffix(".part").open("wb") as file:
        for start in range(0, rows, TILE_ROWS):
            count = min(TILE_ROWS, rows - start)
            first = random.integers(clusters, size=count) * size
            tile = {
                f"x{at + 1}": cells[first + random.integers(size, size=count)]
                for at, cells in enumerate(text)
            }
            tile["class"] = pl.Series(["common", "rare"])[(random.random(count) < 0.02).astype(int)]
            pl.DataFrame(tile).write_csv(buffer := io.BytesIO(), include_header=not start)
            file.write(buffer.getbuffer())
    return path.with_suffix(".part").rename(path)


def anonymous_megabytes(pid):
    with Path(f"/proc/{pid}/status").open() as status:
        return next((int(line.split()[1]) // 1024 for line in status if line.startswith("RssAnon")), 0)


def measured(*command):
    """Seconds and peak MB."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, anonymous_megabytes(process.pid))
            time.sleep(0.01)
    if process.returncode:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, peak


def in_the_window(rows):
    def probed(count):
        return json.loads(
            run_python(Path(__file__).with_name("window_probe.py"), "large", large_file(count))[2]
        )

    probed(500_000)  # Compiles the kernels.
    print_header("Rows", "First picture, s", "Result, s", "Export, s", "Longest stall, s")
    for each in rows:
        found = probed(each)
        stall = max(found[f"{step} stall"] for step in ("picture", "open", "export"))
        print_row(f"{each:,}", found["picture"], found["picture"] + found["open"], found["export"], stall)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[10_000_000])
    parser.add_argument("--memory", default="1GB")
    parser.add_argument(
        "--window", action="store_true", help="time the window instead, with its default memory"
    )
    options = parser.parse_args()
    if options.window:
        return in_the_window(options.rows)
    out = FOLDER / "large-out.csv"

    def ours(path, memory):
        return measured(ROOT / "main.py", "sample", path, "-o", out, "--memory", memory)

    ours(large_file(500_000), "256MB")  # Compiles the kernels.
    print_header("Rows", "polars, s", "Gaussieve, s", "Times as long", "polars, MB", "Gaussieve, MB")
    for rows in options.rows:
        out.unlink()  # Some disks take a second to discard the earlier file.
        peer = measured("-c", PEER, large_file(rows), out)
        out.unlink()
        own = ours(large_file(rows), options.memory)
        print_row(f"{rows:,}", peer[0], own[0], own[0] / peer[0], peer[1], own[1])
    out.unlink()


if __name__ == "__main__":
    main()

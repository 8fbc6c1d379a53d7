"""File to file on the command line, each run in a new process."""

import json
import tempfile

import numpy as np
import polars as pl

from tests.benchmarks.harness import arguments, print_header, print_row
from tests.benchmarks.shapes import FOLDER, ODD_SHAPES, ROOT, run_python, table_file

RULES = [
    "",
    "--holdout 20%",
    "--within site",
    "--within site --ratio 1",
    "--whole-subjects",
    "--where x0>-3 --always-keep x1>5",
    "--time day --holdout 20%",
    "--where x0>-3 --always-keep x1>5 --within site --whole-subjects --holdout 20%",
    "--method informative",
]


def sample(shape, *options, **environment):
    return run_python(
        ROOT / "main.py", "sample", table_file(shape), "-o", FOLDER / "out.csv", *options, **environment
    )[:2]


def beside_the_script():
    print_header("Table", "Script, s", "Gaussieve, s", "Times faster", "Script, MB", "Gaussieve, MB")
    for shape, repeats in (((3000, 2), 5), ((1_000_000, 2), 1), ((1_000_000, 10), 1)):
        script = ROOT / "tests" / "benchmarks" / "plain_script.py"
        peer = min(run_python(script, table_file(shape), FOLDER / "out.csv")[:2] for _ in range(repeats))
        ours = min(sample(shape) for _ in range(max(2, repeats)))
        print_row(f"{shape[0]:,} × {shape[1]}", peer[0], ours[0], peer[0] / ours[0], peer[1], ours[1])


def scaling():
    small, large = sample((1_000_000, 10)), sample((10_000_000, 10))
    print_header("Measure", "1,000,000 × 10", "10,000,000 × 10", "Ratio")
    for index, measure in enumerate(("Seconds", "Peak MB")):
        print_row(measure, small[index], large[index], large[index] / small[index])


def odd_shapes():
    stages = ("read", "fit", "sample", "write")
    print_header("Table", "Seconds", *stages, "Peak MB")
    for shape in ODD_SHAPES:
        seconds, megabytes = sample(shape, "--record", FOLDER / "record.json")
        spent = json.loads((FOLDER / "record.json").read_text())["seconds"]
        print_row(shape, seconds, *(spent[stage] for stage in stages), megabytes)


def visits_file():
    """A million visits of 100,000 patients at 1,000 sites, with ten measurements and 2% in the rare class."""
    path = FOLDER / "visits.csv"
    if not path.exists():
        random, rows = np.random.default_rng(0), 1_000_000
        patient = random.integers(100_000, size=rows)
        is_rare = patient % 50 == patient // 1000 % 50
        values = random.normal(size=(10, rows)) + random.normal(0, 2, (10, 4))[:, patient % 4] + is_rare
        columns = {
            "patient_id": patient,
            "site": patient % 1000,
            "day": np.datetime64("2024-01-01") + random.integers(700, size=rows),
            **{f"x{index}": column.round(4) for index, column in enumerate(values)},
            "class": np.where(is_rare, "rare", "common"),
        }
        pl.DataFrame(columns).write_csv(path)
    return path


def rules():
    print_header("1,000,000 visits", "Seconds", "× plain")
    plain = None
    for options in RULES:
        command = ROOT / "main.py", "sample", visits_file(), "-o", FOLDER / "rules.csv", *options.split()
        seconds = min(run_python(*command)[0] for _ in range(2))
        (FOLDER / "rules-test.csv").unlink(missing_ok=True)
        plain = plain or seconds
        print_row(options or "plain", seconds, seconds / plain)


def first_run():
    print_header("3,000 × 2", "Seconds")
    with tempfile.TemporaryDirectory() as empty_cache:
        for state in ("Nothing compiled", "Compiled"):
            print_row(state, sample((3000, 2), NUMBA_CACHE_DIR=empty_cache)[0])


PARTS = {
    "script": beside_the_script,
    "scaling": scaling,
    "shapes": odd_shapes,
    "rules": rules,
    "first-run": first_run,
}

if __name__ == "__main__":
    chosen = arguments(__doc__, PARTS).parts
    sample((3000, 2))  # Compiles the kernels.
    for part in chosen:
        PARTS[part]()

"""The real window, each run in a new process: launch, stalls, Cancel and memory. Needs a display."""

import json
import tempfile

from tests.benchmarks.harness import arguments, print_header, print_row
from tests.benchmarks.shapes import ODD_SHAPES, ROOT, run_python, table_file

MILLION = (1_000_000, 10)


def probe(task, *shapes, **environment):
    script = ROOT / "tests" / "benchmarks" / "window_probe.py"
    _, megabytes, printed = run_python(script, task, *map(table_file, shapes), **environment)
    return {"megabytes": megabytes, **json.loads(printed)}


def launch():
    bare, ours = (min(probe(task)["visible"] for _ in range(7)) for task in ("bare", "launch"))
    print_header("Bare window, s", "Gaussieve, s", "Ratio")
    print_row(bare, ours, ours / bare)
    print_header("3,000 × 2", "Window visible, s", "Then the first result, s")
    with tempfile.TemporaryDirectory() as empty_cache:
        for state in ("Nothing compiled", "Compiled"):
            found = probe("job", (3000, 2), NUMBA_CACHE_DIR=empty_cache)
            print_row(state, found["visible"], found["open"])


def stalls():
    print_header(
        "1,000,000 × 10", "Open to result, s", "Longest stall, s", "Export, s", "Longest stall, s", "Peak MB"
    )
    with tempfile.TemporaryDirectory() as empty_cache:
        for state in ("Nothing compiled", "Compiled"):
            found = probe("job", MILLION, NUMBA_CACHE_DIR=empty_cache)
            print_row(
                state, *(found[key] for key in ("open", "open stall", "export", "export stall", "megabytes"))
            )


def cancel():
    print_header("1,000,000 × 10", "Slowest of 8, s")
    print_row("Cancel, until the worker is free", probe("cancel", MILLION)["cancel"])


def odd_shapes():
    steps = ("open", "export", "Profiles", "Model choice", "Fidelity", "Rows", "report", "amount")
    print_header("Seconds (longest stall)", *steps, "Peak MB")
    for shape in ODD_SHAPES:
        found = probe("every_feature", shape)
        print_row(
            shape,
            *(f"{found[step]:.2f} ({found[f'{step} stall']:.2f})" for step in steps),
            found["megabytes"],
        )


PARTS = {"launch": launch, "stalls": stalls, "cancel": cancel, "shapes": odd_shapes}

if __name__ == "__main__":
    for part in arguments(__doc__, PARTS).parts:
        PARTS[part]()

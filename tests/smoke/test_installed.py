"""On demand, on Linux: `uv run --group bundle pytest tests/smoke`.

Needs Xvfb, xdotool, xclip and Python 3.15. Builds the bundle, a wheel and an install from git, and uses each
from outside the checkout.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import h5py
import numpy as np
import openpyxl
import polars as pl
import pyreadstat
import pytest
import rdata
import xlwt
from matio import save_to_mat
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from core.tables.suffixes import EXPORT_FORMATS

ROOT = Path(__file__).parents[2]
PLANTS = ROOT / "tests" / "fixtures" / "plants.csv"
PATIENCE = 90
NOBODY = 65534


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


@pytest.fixture(scope="module")
def display():
    with subprocess.Popen(
        ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1366x768x24"], stdout=subprocess.PIPE
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def home():
    """One table in every input format, in a folder that an ordinary user can reach."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o777)
    frame = pl.read_csv(PLANTS).select("height", "mass", "class")
    numbers, labels = frame.drop("class").to_numpy(), (frame["class"] == "sick").to_numpy()[:, None] * 1.0
    text, body = frame.write_csv(), frame.write_csv(include_header=False)
    declared = "@relation p\n@attribute height real\n@attribute mass real\n@attribute class {healthy,sick}\n"
    (folder / "t.csv").write_text(text)
    (folder / "t.csv.gz").write_bytes(gzip.compress(text.encode()))
    (folder / "gbk.txt").write_text(
        text.replace(",", "\t").replace("healthy", "健康").replace("sick", "患病"), "gbk"
    )
    (folder / "t.arff").write_text(f"{declared}@data\n{body}")
    (folder / "t.dat").write_text(f"{declared}@inputs height, mass\n@outputs class\n@data\n{body}")
    frame.write_parquet(folder / "t.parquet")
    np.save(folder / "t.npy", np.hstack([numbers, labels]))
    savemat(folder / "t.mat", {"X": numbers, "y": labels})
    with h5py.File(folder / "v73.mat", "w", userblock_size=512) as file:
        for name, values in (("X", numbers), ("y", labels)):
            file.create_dataset(name, data=values.T).attrs["MATLAB_class"] = np.bytes_("double")
    with (folder / "v73.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")
    frame.write_ipc(folder / "t.feather")
    with zipfile.ZipFile(folder / "t.zip", "w") as archive:
        archive.writestr("t.csv", text)
    dump_svmlight_file(numbers, labels[:, 0], str(folder / "t.libsvm"), zero_based=False)
    in_pandas = frame.to_pandas().astype({"class": object})
    pyreadstat.write_sav(in_pandas, folder / "t.sav")
    pyreadstat.write_dta(in_pandas, folder / "t.dta")
    pyreadstat.write_xport(in_pandas, folder / "t.xpt")
    rdata.write_rds(folder / "t.rds", in_pandas.astype({"class": "category"}))
    save_to_mat(str(folder / "table.mat"), {"plants": in_pandas.astype({"class": "category"})}, version="v7")
    book, old_book = openpyxl.Workbook(), xlwt.Workbook()
    old_sheet = old_book.add_sheet("plants")
    for index, cells in enumerate([frame.columns, *frame.rows()]):
        book.active.append(cells)
        for column, cell in enumerate(cells):
            old_sheet.write(index, column, cell)
    book.save(folder / "t.xlsx")
    old_book.save(folder / "t.xls")
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def bundle(home, tmp_path_factory):
    """Read-only, under a path with spaces and Chinese. GAUSSIEVE_BUNDLE names one that is already built."""
    built = os.environ.get("GAUSSIEVE_BUNDLE")
    if not built:
        scratch = tmp_path_factory.mktemp("build")
        places = ["--distpath", scratch, "--workpath", scratch / "work"]
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *places, ROOT / "resources/packaging/gaussieve.spec"],
            check=True,
        )
        built = scratch / "Gaussieve"
    folder = shutil.copytree(built, home / "my programs 程序" / "Gaussieve", symlinks=True)
    subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)
    return folder / "gaussieve"


def as_user(home, display):
    """No Python on the path; and not root, for whom nothing is read-only."""
    variables = {"HOME": str(home), "DISPLAY": display, "PATH": "/nonexistent", "LANG": "C.UTF-8"}
    return {"env": variables, "cwd": home, "user": NOBODY if os.geteuid() == 0 else None}


def export_through_window(command, conditions, output, paste=False):
    def xdotool(*words):
        environment = {**os.environ, "DISPLAY": conditions["env"]["DISPLAY"]}
        return subprocess.run(
            ["xdotool", *words], env=environment, capture_output=True, text=True
        ).stdout.split()

    def press(keys, until):
        xdotool("windowfocus", "--sync", window, "key", keys, "sleep", "1")
        return xdotool("search", "--onlyvisible", "--name", until)

    with subprocess.Popen(command, **conditions) as process:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "Gaussieve$"))[0]
            if paste:
                wait_for(lambda: press("ctrl+v", until="^Pasted"))
            dialog = wait_for(lambda: press("ctrl+e", until="^Export$"))[0]
            xdotool("windowfocus", "--sync", dialog, "sleep", "0.5", "key", "ctrl+a")
            xdotool("type", output.name)
            xdotool("key", "Return")
            wait_for(output.exists)
            xdotool("windowfocus", "--sync", window, "sleep", "0.5", "key", "ctrl+q")
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
    return output.read_bytes()


FORMATS = [
    *("t.csv", "t.csv.gz", "t.zip", "gbk.txt", "t.arff", "t.dat", "t.libsvm", "t.parquet", "t.feather"),
    *("t.npy", "t.mat", "v73.mat", "table.mat", "t.xlsx", "t.xls", "t.sav", "t.dta", "t.xpt", "t.rds"),
]
NOTEBOOK = """
import sys
import polars as pl
from gaussieve import GaussianSieve

frame = pl.read_csv("plants.csv")
rows, _ = GaussianSieve().fit_resample(frame.drop("class"), frame["class"])
assert rows.equals(pl.read_csv("command.csv").drop("class"))
assert not {"app", "core", "PySide6"} & set(sys.modules)
if sys.argv[1:]:
    from imblearn.pipeline import make_pipeline
    from sklearn.linear_model import LogisticRegression

    numbers = frame.select("height", "mass").to_numpy()
    make_pipeline(GaussianSieve(), LogisticRegression()).fit(numbers, frame["class"].to_numpy())
"""


@pytest.mark.parametrize("name", FORMATS)
def test_the_bundle_opens_and_exports(bundle, home, display, name):
    exported = export_through_window([bundle, name], as_user(home, display), home / f"{name}.out.csv")
    assert len(exported.splitlines()) == 111


def test_the_bundle_takes_pasted_cells(bundle, home, display):
    cells = (home / "t.csv").read_bytes().replace(b",", b"\t")
    subprocess.run(
        ["xclip", "-display", display, "-selection", "clipboard"],
        input=cells,
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    assert (
        len(
            export_through_window(
                [bundle], as_user(home, display), home / "pasted.csv", paste=True
            ).splitlines()
        )
        == 111
    )


def test_the_bundle_is_small_does_every_job_and_compiles_only_once(bundle, home, display):
    def cache():
        return {path: path.stat().st_mtime_ns for path in (home / ".cache" / "Gaussieve").rglob("*.nb?")}

    assert sum(path.lstat().st_size for path in bundle.parent.rglob("*")) < 700e6
    subprocess.run([bundle, "sample", "t.csv", "-o", "first.csv"], check=True, **as_user(home, display))
    compiled = cache()
    for arguments in (
        "sample --example imbalanced -o out.xlsx --covariance auto --report out.html",
        *(f"sample t.csv -o out{suffix}" for suffix in EXPORT_FORMATS if suffix != ".libsvm"),
        "sample t.libsvm -o out.libsvm",
        "sample t.csv -o informative.csv --method informative --annotate",
        "sample t.csv -o grown.csv --grow sick=60 --holdout 20% --where height>0 --record saved.json",
        "apply saved.json t.csv -o assigned.csv",
        "sizes t.csv --folds 2",
        "check t.csv --report out.pdf",
        "--add-to-menu",
    ):
        subprocess.run([bundle, *arguments.split()], check=True, **as_user(home, display))
    subprocess.run(
        [bundle, "sample", home / "t.csv", "-o", home / "b.csv"],
        check=True,
        **as_user(home, display) | {"cwd": "/"},
    )
    assert compiled and cache() == compiled
    assert str(bundle) in (home / ".local/share/applications/gaussieve.desktop").read_text()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout(source, home, display, tmp_path):
    uv, environment = shutil.which("uv"), tmp_path / "environment"
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([uv, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    # imbalanced-learn brings the oldest scikit-learn that is allowed, and the other install has the newest.
    companions = ["imbalanced-learn"] * (source == "wheel")
    subprocess.run([uv, "venv", "--python", "3.15", environment], check=True)
    # Outside the checkout, whose own settings would overrule the versions.
    install = [uv, "pip", "install", "--python", environment, requirement, *companions]
    subprocess.run(install, check=True, cwd=tmp_path)
    assert not [*environment.glob("lib/*/site-packages/app"), *environment.glob("lib/*/site-packages/core")]

    conditions = {**as_user(tmp_path, display), "user": None}
    command = environment / "bin" / "gaussieve"
    # The window comes first, so that its background processes do the compiling.
    exported = export_through_window(
        [command, shutil.copy(PLANTS, tmp_path)], conditions, tmp_path / "window.csv"
    )
    for arguments in ("sample plants.csv -o command.csv", "check plants.csv --folds 2"):
        subprocess.run([command, *arguments.split()], check=True, **conditions)
    assert exported == (tmp_path / "command.csv").read_bytes()
    subprocess.run([environment / "bin" / "python", "-c", NOTEBOOK, *companions], check=True, **conditions)

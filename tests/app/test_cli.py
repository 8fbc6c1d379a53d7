import json
import os
import shlex
import shutil
import subprocess
import sys
from base64 import b64decode
from html import unescape
from itertools import compress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from app.launch import main
from core.analysis.record import read_recipe

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "plants.csv", tmp_path)


def run_process(*arguments, **environment):
    variables = {key: value for key, value in {**os.environ, **environment}.items() if value is not None}
    variables["PYTHONIOENCODING"] = "utf-8"
    return subprocess.run([sys.executable, *arguments], env=variables, capture_output=True, encoding="utf-8")


def test_sample_writes_real_lines_in_order_and_a_true_record(capsys):
    assert main(["sample", "plants.csv", "-o", "out.csv", "--record", "run.json"]) == 0
    assert "Class column: class" in capsys.readouterr().out
    source, kept = Path("plants.csv").read_text().splitlines(), Path("out.csv").read_text().splitlines()
    assert kept == [line for line in source if line in set(kept)]
    assert [sum(line.endswith(name) for line in kept) for name in ("healthy", "sick")] == [80, 30]

    record = json.loads(Path("run.json").read_text(encoding="utf-8"))
    (group,) = record["groups"]
    assert (record["format"], record["features"], record["rows_out"]) == (2, ["height", "mass"], 110)
    assert sum(stratum["rows_out"] for stratum in group["strata"]) == 80
    assert set(record["seconds"]) == {"read", "fit", "sample", "write"}
    points = np.array([line.split(",")[1:3] for line in source if line.endswith("healthy")], float)
    parts = zip(group["weights"], group["means"], group["covariances"], strict=True)
    likelihood = np.log(sum(w * multivariate_normal(m, c).pdf(points) for w, m, c in parts)).sum()
    assert group["log_likelihood"] == pytest.approx(likelihood)
    assert group["bic"] == pytest.approx(-2 * likelihood + (6 * group["components"] - 1) * np.log(240))


def test_sample_loads_no_qt_and_gives_the_same_bytes_on_any_number_of_threads():
    script = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from app.launch import main; main(sys.argv[1:]);"
        "sys.exit(bool({'PySide6', 'sklearn', 'pandas', 'scipy.stats'} & set(sys.modules)))"
    )
    for threads in ("1", "5"):
        arguments = ["sample", "--example", "imbalanced", "-o", f"{threads}.csv"]
        assert run_process("-c", script, *arguments, GAUSSIEVE_THREADS=threads).returncode == 0
    assert Path("1.csv").read_bytes() == Path("5.csv").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.csv -o out.csv", "missing.csv"),
        ("plants.csv", "-o"),
        ("plants.csv -o ./plants.csv", "source file"),
        ("plants.csv -o out.csv --record plants.csv", "source file"),
        ("plants.csv -o out.csv --record out.csv", "of their own"),
        ("plants.csv -o out.csv --holdout 20% --record out-test.csv", "of their own"),
        ("plants.csv -o out.csv --record nowhere/run.json", "does not exist"),
        ("plants.csv -o out.csv --report out.doc", ".html or .pdf"),
        ("plants.csv -o out.csv --keep 0", "Keep"),
        ("plants.csv -o out.csv --label colour", "colour"),
        ("plants.csv -o out.csv --classes dead --keep 5", "dead"),
        ("plants.csv -o out.csv --speed fast", "--speed"),
        ("plants.csv -o out.csv --replay plants.csv", "not a Gaussieve analysis"),
        ("--example four -o out.csv", "three-clusters"),
    ],
)
def test_bad_input_gets_one_plain_line_and_no_file(arguments, cause, capsys):
    assert main(["sample", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.name for path in Path().iterdir()] == ["plants.csv"]
    assert Path("plants.csv").read_bytes() == (FIXTURES / "plants.csv").read_bytes()


def test_replay_repeats_and_says_what_changed(capsys):
    main(["sample", "plants.csv", "-o", "first.csv", "--record", "run.json", "--seed", "7", "--ratio", "2"])
    assert main(["sample", "--replay", "run.json", "-o", "again.csv"]) == 0
    assert Path("again.csv").read_bytes() == Path("first.csv").read_bytes()
    assert "saved" not in capsys.readouterr().out

    assert main(["sample", "--replay", "run.json", "-o", "fewer.csv", "--keep", "40"]) == 0
    assert len(Path("fewer.csv").read_text().splitlines()) == 71

    Path("plants.csv").write_text(Path("plants.csv").read_text() + "P-999,20.5,3.10,north,sick\n")
    assert main(["sample", "--replay", "run.json", "-o", "again.csv"]) == 0
    assert "has changed" in capsys.readouterr().out

    Path("plants.csv").rename("other.csv")
    assert main(["sample", "--replay", "run.json", "-o", "again.csv"]) == 2
    assert "has moved" in capsys.readouterr().err
    assert main(["sample", "other.csv", "--replay", "run.json", "-o", "again.csv"]) == 0
    assert "applied to other data" in capsys.readouterr().out

    Path("other.csv").write_text(Path("other.csv").read_text().replace("mass", "width"))
    assert main(["sample", "other.csv", "--replay", "run.json", "-o", "again.csv"]) == 2
    assert "“mass”" in capsys.readouterr().err


def test_a_format_1_record_opens_whole_and_gives_its_rows(capsys):
    path = FIXTURES / "record-format-1.json"
    saved, recipe = json.loads(path.read_text(encoding="utf-8")), read_recipe(path)
    assert recipe.settings.written().items() >= saved["settings"].items()
    assert [scores.mean("roc_auc") for scores in recipe.check.scores.values()] == pytest.approx(
        [entry["roc_auc"] for entry in saved["check"]]
    )
    assert main(["sample", "--replay", str(path), "-o", "out.csv"]) == 0
    header, *lines = Path("plants.csv").read_text().splitlines()
    bits = "".join(f"{byte:08b}" for byte in b64decode(saved["kept_rows"]))
    assert Path("out.csv").read_text().splitlines() == [header, *compress(lines, map(int, bits))]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda record: {**record, "format": 3}, "newer Gaussieve"),
        (lambda record: {**record, "format": "one"}, "damaged"),
        (lambda record: {**record, "source": None}, "damaged"),
        (lambda record: {**record, "settings": []}, "damaged"),
        (lambda record: {**record, "settings": {"components": "many"}}, "Components"),
        (lambda record: {**record, "check": record["check"][1:]}, "damaged"),
        (lambda record: {**record, "kept_rows": record["kept_rows"][:8]}, "damaged"),
        (lambda record: [record], "damaged"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(damage, cause, capsys):
    record = json.loads((FIXTURES / "record-format-1.json").read_text(encoding="utf-8"))
    Path("run.json").write_text(json.dumps(damage(record)))
    assert main(["sample", "plants.csv", "--replay", "run.json", "-o", "out.csv"]) == 2
    assert cause in capsys.readouterr().err


def test_a_hold_out_gives_two_files_with_no_row_in_both():
    assert main(["sample", "plants.csv", "-o", "out.csv", "--holdout", "20%"]) == 0
    training, testing = (set(Path(name).read_text().splitlines()[1:]) for name in ("out.csv", "out-test.csv"))
    assert (len(training), len(testing), training & testing) == (64 + 24, 54, set())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no quotes in a file name")
def test_the_report_keeps_text_as_text_and_its_command_repeats_the_run(capsys):
    source = Path("""my "best" plant's.csv""")
    source.write_text(Path("plants.csv").read_text().replace("height", "<script>").replace("sick", "<b>&"))
    options = ["--keep", "25%", "--columns", "<script>,mass", "--covariance", "auto"]
    assert main(["check", str(source), "--folds", "2", "--report", "report.html", *options]) == 0
    assert "Average precision" in capsys.readouterr().out
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "<b>" not in page and "&lt;script&gt;" in page
    assert page.count("<img") == page.count('src="data:image/png') == 10
    assert "Classifier check" in page and str(Path.cwd()) not in page

    command = shlex.split(unescape(page.split("<pre>")[1].split("</pre>")[0]))
    assert main(command[1:]) == main(["sample", str(source), "-o", "direct.csv", *options]) == 0
    assert Path("sample.csv").read_bytes() == Path("direct.csv").read_bytes()


def test_a_pdf_report_needs_no_display():
    arguments = [ROOT / "main.py", "sample", "plants.csv", "--report", "report.pdf"]
    assert run_process(*arguments, DISPLAY=None, QT_QPA_PLATFORM=None).returncode == 0
    document = Path("report.pdf").read_bytes()
    assert document.startswith(b"%PDF") and document.count(b"/Subtype /Image") >= 5


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_it_says_what_to_do():
    result = run_process(ROOT / "main.py", DISPLAY=None, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM="xcb")
    assert result.returncode == 2
    assert "no display" in result.stderr and "gaussieve sample" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux desktop entry")
def test_the_desktop_entry_starts_this_program(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/opt/my tools/100%/$python")
    assert main(["--add-to-menu"]) == 0
    lines = Path("applications/gaussieve.desktop").read_text(encoding="utf-8").splitlines()
    assert rf'Exec="/opt/my tools/100%%/\\$python" "{ROOT / "main.py"}" %f' in lines
    assert ElementTree.parse("icons/hicolor/scalable/apps/gaussieve.svg").getroot().tag.endswith("svg")

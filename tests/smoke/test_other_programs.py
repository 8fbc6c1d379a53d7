"""On demand: `uv run pytest tests/smoke/test_other_programs.py`. Needs Octave and LibreOffice.

The programs that people use must find in our exports what the source held.
"""

import csv
import subprocess

import numpy as np

from core.tables.reading import read_table
from core.tables.writing import Output, write_tables

PATIENCE = 180
ROWS = [
    ["长度", "plate", "price", "note", "at", "类别"],
    ["0.5", "3E3", "1.10", "_x0041_x0042_", "9999-12-31 23:59:59.125", "正常"],
    ["-12.25", "1E1", "2.50", "=1+1", "2024-01-31 06:00:00.500", "异常"],
    ["7", "2E2", "3.00", "北京, 😀", "2024-02-01 00:00:00.250", "正常"],
    ["8", "4E4", "4.75", "007", "1850-02-01 00:00:00.750", "异常"],
]


def exported(source, target, rows):
    write_tables(read_table(source), [Output(target, np.array(rows))])
    return target


def text_source(folder):
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(ROWS)
    return folder / "in.csv"


def octave(folder, script):
    (folder / "script.m").write_text(script, "utf-8")
    command = ["octave", "--no-gui", "--norc", "--quiet", "script.m"]
    run = subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=PATIENCE)
    return run.stdout.decode().splitlines()


def test_octave_loads_the_export_of_a_text_file(tmp_path):
    exported(text_source(tmp_path), tmp_path / "out.mat", range(4))
    lines = octave(
        tmp_path,
        "load out.mat; printf('%s\\n', column_names{:}, y{:}, plate{:}, note{:});"
        "printf('%.17g\\n', X(:, 1));",
    )
    header, *body = ROWS
    assert lines == [*header, *(row[column] for column in (5, 1, 3, 0) for row in body)]


def test_octave_gets_its_own_variables_back(tmp_path):
    octave(
        tmp_path,
        "d.X = reshape(1:24, 4, 2, 3); d.y = {'正常'; '异常'; '正常'; '异常'}; d.ok = logical([1 0 1 1]);"
        "d.n = int16([5; 6; 7; 8]); d.code = ['ab'; 'cd'; 'ef'; 'gh']; save -v7 in.mat d",
    )
    exported(tmp_path / "in.mat", tmp_path / "out.mat", [1, 2])
    lines = octave(
        tmp_path,
        "a = load('in.mat').d; b = load('out.mat').d; kept = 2:3;"
        "disp(isequal(b, struct('X', a.X(kept, :, :), 'y', {a.y(kept)}, 'ok', a.ok(kept), 'n', a.n(kept),"
        "'code', a.code(kept, :)))); printf('%s\\n', class(b.X), class(b.ok), class(b.n), class(b.code));",
    )
    assert lines == ["1", "double", "logical", "int16", "char"]


def test_libreoffice_shows_a_workbook_as_the_source_was_written(tmp_path):
    exported(text_source(tmp_path), tmp_path / "out.xlsx", range(4))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # Commas, quotation marks and UTF-8, with each cell as it is shown.
    form = "csv:Text - txt - csv (StarCalc):44,34,76"
    command = ["soffice", profile, "--headless", "--convert-to", form, "out.xlsx"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, timeout=PATIENCE)
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == ROWS

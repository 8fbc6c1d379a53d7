"""Damaged, mislabelled and oversized files."""

import gzip
import hashlib
import io
import random
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pyreadstat
import pytest
import rdata
import xlwt
from scipy import sparse
from scipy.io import savemat

from core.support import limits
from core.support.errors import Cancelled, InputError
from core.tables.reading import import_choices, read_table

X = np.random.default_rng(0).normal(size=(30, 3))
TEXT = pl.DataFrame(X).write_csv().encode()


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def workbook(file, far=None):
    book = openpyxl.Workbook()
    for row in X.tolist():
        book.active.append(row)
    if far:
        book.active[far] = 1
    book.save(file)


def old_workbook(file):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for (row, column), value in np.ndenumerate(X):
        sheet.write(row, column, value)
    book.save(file)


def saved_by_name(write):
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder) / "file")
        return path.read_bytes()


def archive(file, content=TEXT):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("a.csv", content)


FRAME = pl.DataFrame(X, ["a", "b", "c"])
FILES = {
    ".gz": gzip.compress(TEXT),
    ".xlsx": saved(workbook),
    ".xls": saved(old_workbook),
    ".parquet": saved(pl.DataFrame(X).write_parquet),
    ".mat": saved(lambda file: savemat(file, {"X": X, "y": np.array(["a", "b"] * 15, object)})),
    ".npy": saved(lambda file: np.save(file, X)),
    ".npz": saved(lambda file: np.savez(file, X=X)),
    ".sparse.npz": saved(lambda file: sparse.save_npz(file, sparse.csr_array(X))),
    ".feather": saved(FRAME.write_ipc),
    ".zip": saved(archive),
    ".sav": saved_by_name(lambda path: pyreadstat.write_sav(FRAME, path)),
    ".dta": saved_by_name(lambda path: pyreadstat.write_dta(FRAME, path)),
    ".xpt": saved_by_name(lambda path: pyreadstat.write_xport(FRAME, path)),
    ".sas7bdat": saved_by_name(lambda path: pyreadstat.write_sas7bdat(FRAME, path)),
    ".rds": saved_by_name(lambda path: rdata.write_rds(path, X)),
    ".libsvm.gz": gzip.compress("".join(f"1 1:{a} 2:{b} 3:{c}\n" for a, b, c in X).encode()),
}


@pytest.mark.parametrize("suffix", FILES)
def test_the_bytes_decide_the_format(read, suffix):
    assert read(FILES[suffix], "in.csv").row_count == read(TEXT, f"in{suffix}").row_count == 30


@pytest.mark.parametrize("suffix", FILES)
def test_a_truncated_file_is_refused(read, tmp_path, suffix):
    with pytest.raises(InputError, match="damaged, or was cut short"):
        read(FILES[suffix][: len(FILES[suffix]) // 2], f"in{suffix}")
    assert import_choices(tmp_path / f"in{suffix}").format


# ReadStat itself can crash on a corrupt SPSS dictionary.
@pytest.mark.parametrize("suffix", [suffix for suffix in FILES if suffix not in (".sav", ".sas7bdat")])
def test_corrupt_bytes_raise_nothing_but_input_errors(read, suffix):
    chance, opened = random.Random(0), 0
    for _ in range(40):
        data = bytearray(FILES[suffix])
        for _ in range(12):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(InputError):
            opened += bool(read(bytes(data), f"in{suffix}"))
    assert opened < 40


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\n \n", "no rows"),
        (b"a,b,c\n", "no rows"),
        (random.Random(0).randbytes(5000), "not a table"),
        (b"\0" * 5000, "not a table"),
        (b"<html><table><tr><td>1</td></tr></table></html>", "web page"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
        (b"@relation r\n@attribute a real\n", "cut short"),
        (gzip.compress(FILES[".mat"]), "Unpack it"),
        (saved(lambda file: zipfile.ZipFile(file, "w").writestr("README.txt", TEXT)), "no table in it"),
    ],
    ids=range(10),
)
def test_what_is_no_table_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("content", [*FILES.values(), TEXT * 3000], ids=[*FILES, "large"])
def test_the_checksum_is_that_of_the_file(read, content):
    assert read(content).source.sha256 == hashlib.sha256(content).hexdigest()


def test_a_missing_file_and_a_folder(tmp_path):
    for path, cause in ((tmp_path / "absent.csv", "no file"), (tmp_path, "folder")):
        with pytest.raises(InputError, match=cause):
            read_table(path)


def test_a_wrong_encoding_names_the_line(read):
    with pytest.raises(InputError, match=r"Line 3 .* not utf-8"):
        read("a,b\n1,x\n2,é\n".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("suffix", [".csv", *FILES])
@pytest.mark.parametrize(("limit", "value"), [("ROWS", 20), ("COLUMNS", 2), ("CELLS", 50)])
def test_limits_hold_for_every_format(read, monkeypatch, suffix, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=r"limit|too large"):
        read(FILES.get(suffix, TEXT), f"in{suffix}")


def test_a_cell_past_the_limit(read):
    with pytest.raises(InputError, match=r"row 2 of column “b” is longer"):
        read("a,b\n1,x\n2," + "x" * (limits.CELL_LENGTH + 1))


@pytest.mark.parametrize("suffix", [".csv", *FILES])
def test_cancel_is_not_taken_for_damage(tmp_path, suffix):
    def cancel(progress):
        raise Cancelled

    (tmp_path / "in").write_bytes(FILES.get(suffix, TEXT))
    with pytest.raises(Cancelled):
        read_table(tmp_path / "in", checkpoint=cancel)


def test_a_container_limit_counts(tmp_path, monkeypatch):
    (tmp_path / "job" / "step").mkdir(parents=True)
    files = {"max": 2**30, "current": 2**29, "stat": f"inactive_file {2**28}"}
    for name, value in files.items():
        (tmp_path / "job" / f"memory.{name}").write_text(f"{value}\n")
    (tmp_path / "job" / "step" / "memory.max").write_text("max\n")
    (tmp_path / "cgroup").write_text("0::/job/step\n")
    monkeypatch.setattr(limits, "_CGROUPS", tmp_path)
    monkeypatch.setattr(limits, "_MEMBERSHIP", tmp_path / "cgroup")
    assert list(limits._cgroup_rooms()) == [2**29 + 2**28]


def huge_workbook(file):
    with (
        zipfile.ZipFile(io.BytesIO(FILES[".xlsx"])) as small,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as huge,
    ):
        for name in small.namelist():
            before, mark, after = small.read(name).partition(b"<sheetData>")
            with huge.open(name, "w") as part:
                rows = b"<row><c><v>1</v></c></row>" * 40_000
                part.writelines([before, mark, *[rows] * 300 * bool(mark), after])


def huge_mat(file):
    """A matrix of 100,000,000 zeros, packed a piece at a time."""
    parts = struct.pack("<12I", 6, 8, 6, 0, 5, 8, 10**7, 10, 0x10001, ord("X"), 2, 10**8)
    packer = zlib.compressobj(1)
    pieces = [struct.pack("<II", 14, len(parts) + 10**8) + parts, *[bytes(10**6)] * 100]
    packed = b"".join(map(packer.compress, pieces)) + packer.flush()
    file.write(FILES[".mat"][:128] + struct.pack("<II", 15, len(packed)) + packed)


CAPPED = """
import pathlib, resource, sys, psutil, pyreadstat, sklearn.datasets
from core.support.errors import InputError
from core.tables.reading import read_table

small, *huge = map(pathlib.Path, sys.argv[1:])
read_table(small)
cap = psutil.Process().memory_info().vms + 600 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in huge:
    try:
        print(path.name, read_table(path).row_count)
    except InputError as error:
        print(path.name, error)
print(read_table(small).row_count)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on a process's memory.")
def test_small_files_that_unpack_to_something_huge_are_refused_under_a_cap(tmp_path):
    files = {
        "small.csv": TEXT,
        "rows.gz": gzip.compress(b"1.5,2.5\n" * 2**20) * 400,
        "line.gz": gzip.compress(b"a" * 2**23) * 4000,
        "blank.gz": gzip.compress(b"\n" * 2**23) * 4000,
        "long.xlsx": saved(huge_workbook),
        "corner.xlsx": saved(lambda file: workbook(file, far="XFD1048576")),
        "zeros.mat": saved(huge_mat),
        "sparse.mat": saved(lambda file: savemat(file, {"X": sparse.csc_matrix((10**7, 50))})),
        "zeros.parquet": saved(pl.select(a=pl.repeat(0, 40_000_000, dtype=pl.Int8)).write_parquet),
        "sparse.npz": saved(lambda file: sparse.save_npz(file, sparse.csc_array((10**7, 50)))),
        "zeros.feather": saved(
            lambda file: pl.select(a=pl.repeat(0, 40_000_000, dtype=pl.Int8)).write_ipc(
                file, compression="zstd"
            )
        ),
        "zeros.rds": gzip.compress(gzip.decompress(FILES[".rds"])) + gzip.compress(bytes(2**23)) * 4000,
        "wide.libsvm": b"1 1:0.5 2000000000:1\n" * 9,
        "long.sav": FILES[".sav"][:80] + struct.pack("<I", 40_000_000) + FILES[".sav"][84:],
        "blank.zip": saved(lambda file: archive(file, b"a" * 2**26)),
        "zeros.npz": saved(lambda file: np.savez_compressed(file, X=np.zeros((10**7, 5), np.int8))),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in files)]
    run = subprocess.run(
        command, cwd=Path(limits.__file__).parents[2], capture_output=True, text=True, check=True
    )
    *refusals, afterwards = run.stdout.splitlines()
    assert len(refusals) == len(files) - 1
    assert [
        line for line in refusals if not any(cause in line for cause in ("limit", "is free", "too large"))
    ] == []
    assert afterwards == "30"

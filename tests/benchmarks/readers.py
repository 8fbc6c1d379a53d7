"""Each binary reader beside its bare library call.

Both sides read the same file, and the best of two runs counts. Ours goes on to judge every column and to take
the file's checksum. The target is 1.5 times the library's time, plus 0.2 s.

python -m tests.benchmarks.readers [FORMAT...] [--rows N]
"""

import argparse
import io
import tempfile
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import rdata
from scipy import sparse
from scipy.io import loadmat, savemat
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from core.tables.reading import read_table
from tests.benchmarks.harness import print_header, print_row, timed


def matlab_table(version):
    import matio

    return (
        lambda frame, path: matio.save_to_mat(path, {"T": frame}, version=version),
        matio.load_from_mat,
    )


def save_text_cells(frame, path, distinct):
    """Four cells of text to a row."""
    words = np.array([f"word {n % distinct}" for n in range(4 * len(frame))], object)
    savemat(path, {"X": words.reshape(-1, 4)}, do_compression=True)


def save_zip(frame, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("table.csv", frame.to_csv(index=False))


def load_zip(path):
    with zipfile.ZipFile(path) as archive:
        return pl.read_csv(io.BytesIO(archive.read("table.csv")))


def numbers(frame):
    return frame.select_dtypes("float").to_numpy()


def statistics(write, read):
    return lambda: (lambda frame, path: write(frame.astype({"class": "str"}), path), read)


def save_r(frame, path):
    categories = pd.Index(frame["class"].cat.categories, dtype=object)
    rdata.write_rds(path, frame.assign(**{"class": frame["class"].cat.rename_categories(categories)}))


# For each, how to save a frame and the library's own way to read it.
FORMATS = {
    "table.mat": lambda: matlab_table("v7"),
    "table-7.3.mat": lambda: matlab_table("v7.3"),
    "repeated-text.mat": lambda: (lambda frame, path: save_text_cells(frame, path, 50), loadmat),
    "distinct-text.mat": lambda: (lambda frame, path: save_text_cells(frame, path, 10**9), loadmat),
    "spss.sav": statistics(pyreadstat.write_sav, pyreadstat.read_sav),
    "stata.dta": statistics(pyreadstat.write_dta, pyreadstat.read_dta),
    "sas.sas7bdat": statistics(pyreadstat.write_sas7bdat, pyreadstat.read_sas7bdat),
    "sas.xpt": statistics(pyreadstat.write_xport, pyreadstat.read_xport),
    "r.rds": lambda: (save_r, rdata.read_rds),
    "lines.libsvm": lambda: (
        lambda frame, path: dump_svmlight_file(numbers(frame), frame["class"].cat.codes, str(path)),
        load_svmlight_file,
    ),
    "sparse.npz": lambda: (
        lambda frame, path: sparse.save_npz(path, sparse.csr_array(numbers(frame).clip(0))),
        sparse.load_npz,
    ),
    "arrow.feather": lambda: (pd.DataFrame.to_feather, pl.read_ipc),
    "table.zip": lambda: (save_zip, load_zip),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(FORMATS), help=f"any of: {', '.join(FORMATS)}")
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    chance = np.random.default_rng(0)
    frame = pd.DataFrame(chance.normal(size=(options.rows, 10)), columns=[f"x{n}" for n in range(10)])
    frame["class"] = pd.Categorical(chance.choice(["no", "yes"], options.rows))
    print_header("File", "Gaussieve, s", "Library, s", "Allowed, s", "Within")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.formats:
            path, (save, load) = Path(folder) / name, FORMATS[name]()
            save(frame, path)
            ours, table = timed(lambda path=path: read_table(path), 2)
            theirs, _ = timed(lambda path=path, load=load: load(path), 2)
            assert table.row_count == options.rows
            print_row(name, ours, theirs, allowed := 1.5 * theirs + 0.2, "yes" if ours <= allowed else "no")


if __name__ == "__main__":
    main()

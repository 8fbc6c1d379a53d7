"""The file endings that the dialogs offer. The window imports this before the heavy libraries."""

# fmt: off
SUFFIXES = (
    ".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ".gz", ".xlsx", ".xlsm", ".xls", ".parquet", ".mat",
    ".npy", ".npz", ".arff",
)
# fmt: on

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
EXPORT_FORMATS = {".xlsx": "Excel", ".parquet": "Parquet", ".mat": "MATLAB"}
"""The endings that an export can have besides those of text, with each format's name."""

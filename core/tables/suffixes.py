"""The file endings that the dialogs offer. The window imports this before the heavy libraries."""

# fmt: off
SUFFIXES = (
    ".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ".gz", ".xlsx", ".xlsm", ".xls", ".parquet", ".mat",
    ".npy", ".npz", ".arff", ".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt", ".rds", ".rda", ".rdata",
    ".libsvm", ".svm", ".feather", ".arrow", ".zip",
)
# fmt: on

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
EXPORT_FORMATS = {
    ".xlsx": "Excel",
    ".parquet": "Parquet",
    ".mat": "MATLAB",
    ".npz": "NumPy",
    ".sav": "SPSS",
    ".dta": "Stata",
    ".libsvm": "LIBSVM",
}
"""The endings that an export can have besides those of text, with each format's name."""

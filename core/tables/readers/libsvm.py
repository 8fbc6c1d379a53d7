"""LIBSVM and SVMlight files: on each line a label, and then index:value pairs."""

import io
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.readers.signatures import unpacked
from core.tables.table import Grid, grid_of
from core.tables.waiting import report, run_cancellably

_MEMORY_PER_BYTE = 4
_COMMENT = re.compile(rb"^[ \t]*[^#\s][^#\n]*(?:#(.*))?", re.MULTILINE)


@dataclass(frozen=True)
class FeatureIndices:
    """Of the first columns. Then come "qid" and "comment", if the file has them, and "label"."""

    indices: range
    suffix: str = ".libsvm"


def read_libsvm(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    from sklearn.datasets import load_svmlight_file

    data = unpacked(path, _MEMORY_PER_BYTE, checkpoint).removeprefix(b"\xef\xbb\xbf")
    data = data.replace(b"\r", b"\n")
    data = b"\n".join(re.split(rb"\n+", data, maxsplit=most_rows)[:most_rows]) if most_rows else data
    has_queries = b"qid:" in data
    load = partial(load_svmlight_file, io.BytesIO(data), zero_based=True, query_id=has_queries)
    try:
        matrix, labels, *queries = run_cancellably(load, checkpoint)
    except ValueError as error:
        if re.search(rb"^[^\s#]+,", data, re.MULTILINE):
            raise InputError(
                "“{name}” has several labels to a line, and only one can be read.", name=path.name
            ) from None
        raise InputError(
            "“{name}” has a line that is not a label followed by index:value pairs in rising order. It is "
            "damaged, or was cut short.",
            name=path.name,
        ) from error
    indices = range(int(matrix.indices.all()), matrix.shape[1])
    limits.require_shape(len(labels), len(indices) + 1)
    limits.require_memory(24 * len(labels) * len(indices))
    report(checkpoint, 0.6)
    dense = matrix.toarray(order="F")
    columns = {f"X{index}": pl.Series(dense[:, index]) for index in indices}
    if has_queries and len(queries[0]):
        columns["qid"] = pl.Series(queries[0])
    if b"#" in data and any(comments := _COMMENT.findall(data)):
        columns["comment"] = pl.Series([each.decode(errors="replace").strip() or None for each in comments])
    columns["label"] = pl.Series(labels)
    # A label with many values is a measurement to predict, not a class.
    is_class = np.array_equal(labels, labels.round()) and len(np.unique(labels)) <= min(
        limits.CLASSES, len(labels) / 2
    )
    return grid_of(
        list(columns.values()),
        list(columns),
        label="label" if is_class else None,
        kinds=dict.fromkeys(columns.keys() & {"qid", "comment"}, Kind.TEXT),
        native=FeatureIndices(indices),
    )

"""Writing LIBSVM files. scikit-learn's writer rounds numbers to 16 digits."""

from pathlib import Path

import polars as pl

from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.tables.inference.columns import to_text
from core.tables.readers.libsvm import FeatureIndices
from core.tables.writers.excerpt import Excerpt


def _spelled(cells: pl.Series) -> pl.Series:
    return to_text(cells).fill_null("nan")


def write_libsvm(excerpt: Excerpt, path: Path) -> None:
    """Added columns go in a comment, where no model takes them for features."""
    native = excerpt.table.native
    if not isinstance(native, FeatureIndices):
        raise InputError("Only a table that was read from a LIBSVM file can be exported as one.")

    def lines(span: slice) -> bytes:
        cells = excerpt.cells(span)
        parts = [_spelled(cells["label"])]
        parts += ["qid:" + _spelled(cells["qid"])] if "qid" in cells else []
        for index, values in zip(native.indices, cells, strict=False):
            pairs = f"{index}:" + _spelled(values)
            # The first line names the last feature even if it is zero, or the table would come back narrower.
            is_needed = (
                (values != 0).scatter(0, True)
                if index == native.indices[-1] and not span.start and len(values)
                else values != 0
            )
            parts.append(pairs.set(~is_needed, None))
        remarks = [cells["comment"]] if "comment" in cells else []
        remarks += [
            f"{each.name}=" + _spelled(each).str.replace_all(r"\s", "_")
            for each in excerpt.added_columns(span)
        ]
        if remarks:
            parts.append("# " + _joined(remarks).replace("", None))
        return "".join(_joined(parts) + "\n").encode()

    with path.open("wb") as file:
        file.writelines(excerpt.batches(lines))
    if excerpt.added:
        message = Message(
            "LIBSVM files have no place for {names}, so they are in a comment at the end of each line.",
            names=quoted(list(excerpt.added), 12),
        )
        excerpt.notes.append(Note(message))


def _joined(parts: list[pl.Series]) -> pl.Series:
    frame = pl.DataFrame({str(at): part for at, part in enumerate(parts)})
    return frame.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True)).to_series()

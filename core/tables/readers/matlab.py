"""MATLAB files: version 7.3 is HDF5, and SciPy reads the earlier ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from core.support import limits
from core.tables.readers.mat_checks import checked_variable, variable_offsets
from core.tables.readers.variables import Variable

HDF5 = b"\x89HDF\r\n\x1a\n"
_NUMERIC = {
    "double",
    "single",
    "logical",
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
}


@contextmanager
def matlab_variables(path: Path) -> Iterator[dict[str, Variable]]:
    """The arrays in the file. The fields of a struct are named like `data.X`."""
    with path.open("rb") as file:
        head = file.read(520)
    if HDF5 in (head[:8], head[512:]):
        import h5py

        with h5py.File(path, "r", locking=False) as root:
            yield dict(_hdf5_variables(root, root, ""))
    else:
        yield dict(_classic_variables(path))


def _classic_variables(path: Path) -> Iterator[tuple[str, Variable]]:
    from scipy.io import loadmat, whosmat

    def load(name: str, offset: int | None) -> Any:
        limits.require_memory(2 * path.stat().st_size if offset is None else 0)
        with path.open("rb") if offset is None else checked_variable(path, offset) as file:
            return loadmat(file, variable_names=[name], spmatrix=False)[name]

    def load_plain(name: str, offset: int | None, kind: str) -> np.ndarray:
        values = _plain(load(name, offset))
        # MATLAB stores whole doubles as small integers. SciPy's own way back would drop imaginary parts.
        restored = {"logical": "bool"}.get(kind, kind)
        return (
            values.astype(restored, copy=False) if kind in _NUMERIC and values.dtype.kind != "c" else values
        )

    offsets = variable_offsets(path)
    listing = whosmat(str(path), appendmat=False)
    for (name, shape, kind), offset in zip_longest(listing, offsets):
        if kind == "struct" and shape == (1, 1):
            yield from _fields(name, load(name, offset))
        elif kind in {"sparse", "cell", "char", *_NUMERIC} and not name.startswith("__"):
            yield name, Variable(shape, partial(load_plain, name, offset, kind))


def _fields(name: str, record: np.ndarray) -> Iterator[tuple[str, Variable]]:
    for field in record.dtype.names or ():
        value = record[field].item()
        if type(value) is np.ndarray and value.dtype.names and value.size == 1:
            yield from _fields(f"{name}.{field}", value)
        elif hasattr(value, "shape") and not value.dtype.names:
            yield f"{name}.{field}", Variable(value.shape, partial(_plain, value))


def _plain(value: Any) -> np.ndarray:
    if not isinstance(value, np.ndarray):
        value = value.tocsc()
        value.check_format()  # A damaged sparse matrix would write outside its array.
        return np.asarray(value.toarray())
    if value.dtype.kind == "U":
        return np.char.rstrip(value)
    return np.frompyfunc(_cell, 1, 1)(value) if value.dtype == object else value


def _cell(value: np.ndarray) -> Any:
    if not value.size:
        return None
    return value.item() if value.size == 1 else str(value.tolist())


def _class_of(node: Any) -> str:
    return np.asarray(node.attrs.get("MATLAB_class", "double")).astype(str).item()


def _hdf5_variables(root: Any, group: Any, prefix: str) -> Iterator[tuple[str, Variable]]:
    import h5py

    for name in group:
        if name.startswith("#") or not isinstance(group.get(name, getlink=True), h5py.HardLink):
            continue
        node = group[name]
        if "MATLAB_sparse" in node.attrs:
            shape = (int(node.attrs["MATLAB_sparse"]), len(node["jc"]) - 1)
            yield prefix + name, Variable(shape, partial(_sparse, node, shape))
        elif isinstance(node, h5py.Group):
            if prefix.count(".") < 3:
                yield from _hdf5_variables(root, node, f"{prefix}{name}.")
        elif _class_of(node) in {"cell", "char", *_NUMERIC} and not node.attrs.get("MATLAB_empty"):
            if node.external or node.is_virtual:  # Its values lie in other files.
                continue
            shape = node.shape[::-1] if "MATLAB_class" in node.attrs else node.shape
            yield (
                prefix + name,
                Variable(shape[:1] if _class_of(node) == "char" else shape, partial(_dataset, root, node)),
            )


def _sparse(node: Any, shape: tuple[int, int]) -> np.ndarray:
    dense = np.zeros(shape)
    if "data" in node:
        limits.require_memory(32 * node["data"].size)
        dense[node["ir"][()], np.repeat(np.arange(shape[1]), np.diff(node["jc"][()]).astype(int))] = node[
            "data"
        ][()]
    return dense


def _dataset(root: Any, node: Any) -> np.ndarray:
    if node.attrs.get("MATLAB_empty"):
        return np.empty(0)
    limits.require_memory(2 * node.nbytes)
    # MATLAB stores columns where HDF5 has rows.
    values = np.asarray(node[()]).T if "MATLAB_class" in node.attrs else np.asarray(node[()])
    kind = _class_of(node)
    if kind == "char":
        return np.array(
            [row.astype("<u2").tobytes().decode("utf-16-le", "replace").rstrip() for row in values]
        )
    if kind == "cell":
        return np.frompyfunc(lambda link: _cell(_dataset(root, root[link])), 1, 1)(values)
    return values.astype(bool) if kind == "logical" else values

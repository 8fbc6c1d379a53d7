"""NumPy's .npy arrays, alone or zipped as .npz. Pickles are never loaded."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from math import prod
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message
from core.tables.readers.matlab import dense
from core.tables.readers.variables import COMPLEX, Variable


@contextmanager
def numpy_variables(path: Path) -> Iterator[dict[str, Variable]]:
    with path.open("rb") as file:
        zipped = file.read(2) == b"PK"
    if not zipped:
        yield dict(_variables("X", lambda: path.open("rb"), path.stat().st_size, prefix=""))
        return
    with zipfile.ZipFile(path) as archive:
        limits.require_unpacked(sum(entry.file_size for entry in archive.infolist()))
        found: dict[str, Variable] = {}
        for entry in archive.infolist():
            name = entry.filename.removesuffix(".npy")
            found.update(_variables(name, partial(archive.open, entry), entry.file_size, prefix=f"{name}."))
        if {"format", "shape", "data"} <= set(found) and not found["format"].shape:
            found = {"X": _sparse(path, found)}
        yield found


def _sparse(path: Path, parts: dict[str, Variable]) -> Variable:
    """What SciPy's save_npz writes."""
    from scipy.sparse import load_npz

    def load() -> np.ndarray:
        limits.require_memory(24 * sum(each.size for each in parts.values()))
        return dense(load_npz(path))

    shape = tuple(np.asarray(parts["shape"].load()).tolist())
    return COMPLEX if parts["data"].unreadable else Variable(shape, load)


def _variable(shape: tuple[int, ...], dtype: np.dtype, load: Callable[[], np.ndarray]) -> Variable:
    if dtype.kind == "V":
        return Variable(unreadable=Message("nested records"))
    return COMPLEX if dtype.kind == "c" else Variable(shape, load)


def _variables(
    name: str, opener: Callable[[], IO[bytes]], size: int, prefix: str
) -> Iterator[tuple[str, Variable]]:
    with opener() as file:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file)[0] == 1 else npy.read_array_header_2_0
        shape, _, dtype = read_header(file, max_header_size=2**20)
    if dtype.hasobject:
        raise InputError(
            "“{name}” holds pickled Python objects, which are never loaded because they can run code. "
            "Save it as numbers or as CSV.",
            name=name,
        )
    if prod(shape) * dtype.itemsize > size:
        raise EOFError

    @cache
    def load() -> np.ndarray:
        limits.require_memory(2 * size)
        with opener() as file:
            return npy.read_array(file, allow_pickle=False, max_header_size=2**20)

    def load_field(index: int) -> np.ndarray:
        return load()[(load().dtype.names or ())[index]]

    if dtype.names is None:
        yield name, _variable(shape, dtype, load)
    for index, field in enumerate(dtype.names or ()):
        with suppress(UnicodeError):  # Version 3 headers are UTF-8, and were read as Latin-1.
            field = field.encode("latin-1").decode()
        yield (
            prefix + field,
            _variable(shape + dtype[index].shape, dtype[index].base, partial(load_field, index)),
        )

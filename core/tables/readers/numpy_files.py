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
from core.tables.readers.variables import Variable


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
        yield found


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
        yield name, Variable(shape, load)
    for index, field in enumerate(dtype.names or ()):
        with suppress(UnicodeError):  # Version 3 headers are UTF-8, and were read as Latin-1.
            field = field.encode("latin-1").decode()
        yield prefix + field, Variable(shape + dtype[index].shape, partial(load_field, index))

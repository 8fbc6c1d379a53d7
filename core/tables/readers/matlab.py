"""The variables of a MATLAB file of any version. The fields of a struct are named like `data.X`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint
from core.tables.readers import mat5, mat73
from core.tables.readers.mat_objects import fields, load_objects, object_cells, table_of
from core.tables.readers.variables import COMPLEX, Variable, table_variable
from core.tables.waiting import run_cancellably

HDF5 = b"\x89HDF\r\n\x1a\n"
_TABLES = ("table", "timetable")
_DEEPEST_GROUP = 8

type _Named = Iterator[tuple[str, Variable]]


@contextmanager
def matlab_variables(path: Path, checkpoint: Checkpoint) -> Iterator[dict[str, Variable]]:
    with path.open("rb") as file:
        head = file.read(520)
    if HDF5 not in (head[:8], head[512:]):
        listing = _version_4(path) if b"\0" in head[:4] else _version_5(path)
        yield run_cancellably(lambda: dict(listing), checkpoint)
    elif not find_spec("h5py"):
        raise InputError(
            "“{name}” is a MATLAB file of version 7.3, which needs the h5py library. Run Gaussieve with "
            "Python 3.14, or save the file again in MATLAB with the option -v7.",
            name=path.name,
        )
    else:
        import h5py

        # Through a Python file, which takes no lock.
        with path.open("rb") as file, h5py.File(file) as root:
            yield run_cancellably(lambda: dict(_version_7_3(path, root)), checkpoint)


def _version_4(path: Path) -> _Named:
    from scipy.io import loadmat

    limits.require_memory(9 * path.stat().st_size)
    for name, value in loadmat(path, appendmat=False, spmatrix=False).items():
        yield from _named(name, value)


def _version_5(path: Path) -> _Named:
    file = mat5.Mat5File(path)
    headings = file.headings()
    contents = [offset for offset, heading in headings.items() if not heading.name]
    values: dict[str, Any] = {}
    with_objects = []
    for offset, heading in headings.items():
        name, before = heading.name, file.objects_met
        is_plain = heading.family in (mat5.SPARSE, *mat5.NUMERIC_CLASSES)
        if name and heading.flags & mat5.COMPLEX:
            values[name] = COMPLEX
        elif name and (is_plain or (heading.family == mat5.CELL and not contents)):
            values[name] = _array(heading.shape, partial(file.load, offset), heading.family == mat5.CELL)
        elif name:
            values[name] = file.load(offset)
            with_objects += [name] * (file.objects_met > before)
    if with_objects and find_spec("matio"):
        for offset in contents:
            file.check_contents(offset)
        values |= load_objects(path, with_objects)
    for name, value in values.items():
        yield from _named(name, value)


def _version_7_3(path: Path, root: Any) -> _Named:
    import h5py

    def listed(name: str, node: Any, objects: list[mat5.Opaque]) -> _Named:
        kind, load = mat73.class_of(node), partial(mat73.value_of, node, objects)
        is_plain = not {"MATLAB_object_decode", "MATLAB_empty"} & set(node.attrs)
        if "MATLAB_sparse" in node.attrs:
            yield name, _array((int(node.attrs["MATLAB_sparse"]), len(node["jc"]) - 1), load)
        elif is_plain and isinstance(node, h5py.Group) and not mat73.is_struct_array(node):
            for field, each in mat73.fields_of(node).items() if name.count(".") < _DEEPEST_GROUP else ():
                yield from listed(f"{name}.{field}", each, objects)
        elif is_plain and kind not in ("struct", "char") and not node.dtype.names:
            yield name, _array(node.shape[::-1] if kind else node.shape, load, kind == "cell")
        else:
            yield from _named(name, load())

    found, with_objects = {}, []
    for name, node in mat73.fields_of(root).items():
        objects: list[mat5.Opaque] = []
        found[name] = list(listed(name, node, objects))
        with_objects += [name] * bool(objects)
    if with_objects and find_spec("matio"):
        sizes = []
        root.visititems(
            lambda _, node: sizes.append(isinstance(node, h5py.Dataset) and mat73.require_contained(node))
        )
        limits.require_memory(3 * sum(sizes))
        found |= {name: list(_named(name, each)) for name, each in load_objects(path, with_objects).items()}
    for variables in found.values():
        yield from variables


def _named(name: str, value: Any) -> _Named:
    if isinstance(value, mat5.Opaque) and not find_spec("matio"):
        # These are, or may well be, the data or its classes. A string beside them is only a remark.
        if value.classname in (*_TABLES, "categorical") or name.rpartition(".")[2].lower() == "y":
            raise InputError(
                "“{name}” is a MATLAB {kind}, which needs the mat-io library. Run Gaussieve with Python 3.14 "
                "and mat-io (pip install mat-io), or save the data in MATLAB with writetable.",
                name=name,
                kind=value.classname,
            )
        holds = Message("a MATLAB {kind}, which needs Python 3.14 and mat-io", kind=value.classname)
        yield name, Variable(unreadable=holds)
    elif type(value) is np.ndarray and value.dtype.names and value.size == 1:
        for field, each in fields(value).items():
            yield from _named(f"{name}.{field}", each)
    else:
        yield name, value if isinstance(value, Variable) else _variable(value)


def _variable(value: Any, in_table: bool = False) -> Variable:
    if found := object_cells(value):
        return Variable(found[0], lambda: found[1], original=lambda: value)
    if not in_table and getattr(value, "classname", "") in _TABLES and hasattr(value, "properties"):
        return table_of(value, partial(_variable, in_table=True))
    if isinstance(value, str):
        value = np.array([value])
    if hasattr(value, "classname") or not hasattr(value, "dtype") or (in_table and value.dtype.names):
        kind = getattr(value, "classname", "struct")
        return Variable(unreadable=Message("a MATLAB {kind}", kind=kind))
    if names := value.dtype.names:  # An array of structs is a table with a struct to a row.
        parts = {
            name: _array((value.size, 1), value[name].reshape(-1, 1, order="F").copy, True) for name in names
        }
        return replace(table_variable(value.size, parts, value), is_table=False)
    return COMPLEX if value.dtype.kind == "c" else _array(value.shape, lambda: value, value.dtype == object)


def _array(shape: tuple[int, ...], load: Callable[[], Any], is_cell: bool = False) -> Variable:
    if not is_cell:
        return Variable(shape, lambda: dense(load()))
    original = cache(load)
    return Variable(shape, lambda: np.frompyfunc(_cell, 1, 1)(original()), original=original)


def dense(value: Any) -> np.ndarray:
    if isinstance(value, np.ndarray):
        # Spaces pad the rows of a char matrix.
        return np.strings.rstrip(value) if value.dtype.kind == "U" else value
    value = value if value.format in ("csr", "csc", "bsr") else value.tocsc()
    value.check_format()  # A damaged sparse matrix would write outside its array.
    return np.asarray(value.toarray(order="F"))


def _plain(value: Any) -> Any:
    if found := object_cells(value):
        value = np.array(found[1].to_list(), object)
    if not isinstance(value, np.ndarray):
        if hasattr(value, "classname"):
            return f"<{value.classname}>"
        return None if type(value).__name__ == "MatlabCanonicalEmpty" else value
    if value.dtype.names:
        items: list[Any] = [
            {name: _plain(record[name]) for name in value.dtype.names} for record in value.flat
        ]
    else:
        items = list(map(_plain, value.ravel(order="F").tolist()))
    return items if len(items) > 1 else next(iter(items), None)


def _cell(value: Any) -> Any:
    """A cell that holds more than one value is spelt as JSON."""
    value = value if type(value) is str else _plain(value)
    if isinstance(value, list | dict):
        return json.dumps(value, default=str, ensure_ascii=False)
    return value if value is None or isinstance(value, int | float) else str(value) or None

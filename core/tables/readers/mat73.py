"""The arrays in a MATLAB file of version 7.3, which is HDF5."""

from typing import Any

import numpy as np

from core.support import limits
from core.support.errors import InputError
from core.tables.readers.mat5 import Opaque, char_rows


def class_of(node: Any) -> str:
    name = node.attrs.get("MATLAB_class", "")
    return name.decode() if isinstance(name, bytes) else str(name)


def fields_of(group: Any) -> dict[str, Any]:
    import h5py

    listed = group.attrs.get("MATLAB_fields", ())
    listed = group.file[listed] if isinstance(listed, h5py.Reference) else listed
    names = [letters.tobytes().decode() for letters in listed] or list(group)
    # Other links lead out of the file, or round in circles.
    return {
        name: group[name]
        for name in names
        if not name.startswith("#") and isinstance(group.get(name, getlink=True), h5py.HardLink)
    }


def is_struct_array(group: Any) -> bool:
    """Each field is then a bare list of references."""
    fields = fields_of(group).values()
    return class_of(group) == "struct" and bool(fields) and not any(map(class_of, fields))


def require_contained(node: Any) -> int:
    """A dataset's size in bytes. One whose values lie in other files could put those files in an export."""
    if node.external or node.is_virtual:
        raise InputError("The file refers to data in other files, which is never read.")
    return int(node.nbytes)


def value_of(node: Any, objects: list[Opaque]) -> Any:
    """In the forms that `Mat5File` gives. The objects that are met are added to `objects`."""
    import h5py

    kind, attributes = class_of(node), set(node.attrs)
    if "MATLAB_object_decode" in attributes:
        objects.append(Opaque(kind))
        return objects[-1]
    if "MATLAB_sparse" in attributes:
        from scipy.sparse import csc_array

        starts = value_of(node["jc"], objects)
        stored = [value_of(node[name], objects) if name in node else starts[:0] for name in ("data", "ir")]
        shape = (int(node.attrs["MATLAB_sparse"]), len(starts) - 1)
        return csc_array((*stored, starts), shape, bool if kind == "logical" else float)
    if isinstance(node, h5py.Group):
        fields = {name: value_of(each, objects) for name, each in fields_of(node).items()}
        is_array = is_struct_array(node)
        records = np.empty(
            next(iter(fields.values())).shape if is_array else (1, 1), [(name, object) for name in fields]
        )
        for name, value in fields.items():
            records[name][... if is_array else (0, 0)] = value
        return records.T
    if "MATLAB_empty" in attributes:
        return "" if kind == "char" else np.empty((0, 0))
    limits.require_memory(2 * require_contained(node))
    values = np.asarray(node.asstr(errors="replace")[()] if h5py.check_string_dtype(node.dtype) else node[()])
    if h5py.check_ref_dtype(node.dtype):
        cells = (value_of(node.file[link], objects) for link in values.flat)
        values = np.fromiter(cells, object, values.size).reshape(values.shape)
    elif values.dtype.names == ("real", "imag"):
        values = values["real"] + 1j * values["imag"]
    # MATLAB stores columns where HDF5 has rows.
    values = values.T if kind else values
    if kind == "char":
        rows = char_rows(values.astype("<u2"), "utf-16-le")
        return rows.item() if len(rows) == 1 else rows
    return values.astype(bool) if kind == "logical" else values

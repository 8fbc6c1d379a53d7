"""A NumPy memory handler (NEP 49) that takes large blocks from a Python function, and small ones as usual.

The four functions are compiled, since NumPy calls them for every array, without the GIL, and while an
exception is on its way up. Two words before each block hold its owner, or 0, and its size.
"""

import ctypes
import mmap
from collections.abc import Callable
from typing import Any

from numba import carray, cfunc, njit, types
from numba.extending import intrinsic
from numpy._core._multiarray_umath import _ARRAY_API  # type: ignore[import-not-found]

_HEADER = 16
_SET_HANDLER = 304  # Its place in NumPy's C API, which is part of the ABI.
_word = types.intp


def _c(name: str, arguments: int, result: Any = _word) -> Any:
    return types.ExternalFunction(name, result(*[_word] * arguments))


_raw_malloc, _raw_calloc = _c("PyMem_RawMalloc", 1), _c("PyMem_RawCalloc", 2)
_raw_free, _memcpy = _c("PyMem_RawFree", 1, types.void), _c("memcpy", 3)
_take_gil = types.ExternalFunction("PyGILState_Ensure", types.intc())
_release_gil = types.ExternalFunction("PyGILState_Release", types.void(types.intc))
_call, _append = _c("PyObject_CallOneArg", 2), _c("PyList_Append", 2, types.intc)
_to_object, _to_word = _c("PyLong_FromSize_t", 1), _c("PyLong_AsSize_t", 1)
_release, _raised = _c("Py_DecRef", 1, types.void), _c("PyErr_GetRaisedException", 0)


@intrinsic
def _pointer(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return types.CPointer(_word)(address), build


@njit(cache=True)
def _allocate(context: int, size: int, zeroed: bool) -> int:
    supplier, failures, large = carray(_pointer(context), 3)
    if size < large:
        block = _raw_calloc(size + _HEADER, 1) if zeroed else _raw_malloc(size + _HEADER)
        if block:
            _pointer(block)[0] = 0
    else:
        gil = _take_gil()
        wanted = _to_object(size)
        answer = _call(supplier, wanted) if wanted else 0
        block = _to_word(answer) if answer else 0
        if not answer:
            answer = _raised()
            _append(failures, answer)
        _release(answer)
        _release(wanted)
        _release_gil(gil)
    if not block:
        return 0
    _pointer(block)[1] = size
    return int(block + _HEADER)


@njit(cache=True)
def _dispose(block: int) -> None:
    owner = _pointer(block)[0]
    if owner:
        gil = _take_gil()
        _release(owner)
        _release_gil(gil)
    else:
        _raw_free(block)


@cfunc(_word(_word, _word), cache=True)
def _malloc(context: int, size: int) -> int:
    return _allocate(context, size, size < 0)


@cfunc(_word(_word, _word, _word), cache=True)
def _calloc(context: int, count: int, size: int) -> int:
    return _allocate(context, count * size, size >= 0)


@cfunc(_word(_word, _word, _word), cache=True)
def _realloc(context: int, address: int, size: int) -> int:
    moved = _allocate(context, size, size < 0)
    if moved and address:
        _memcpy(moved, address, min(size, _pointer(address - _HEADER)[1]))
        _dispose(address - _HEADER)
    return moved


@cfunc(types.void(_word, _word, _word), cache=True)
def _free(context: int, address: int, size: int) -> None:
    if address:
        _dispose(address - _HEADER)


class _Handler(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char * 127),
        ("version", ctypes.c_uint8),
        ("context", ctypes.c_void_p),
        ("functions", ctypes.c_void_p * 4),
    )


def _python(name: str, result: Any, *arguments: Any) -> Any:
    """A prototype of our own, as those of `ctypes.pythonapi` are shared with every library."""
    return ctypes.PYFUNCTYPE(result, *arguments)((name, ctypes.pythonapi))


_hold = _python("Py_IncRef", None, ctypes.py_object)
_capsule = _python("PyCapsule_New", ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_open_capsule = _python("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
_numpy_api = ctypes.cast(_open_capsule(_ARRAY_API, None), ctypes.POINTER(ctypes.c_void_p))

set_handler: Callable[[object], object] = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)(
    _numpy_api[_SET_HANDLER]
)
"""Sets the handler of the current `contextvars` context, and returns the one before."""


def make_handler(supply: Callable[[int], mmap.mmap], large: int, failed: list[BaseException]) -> object:
    """`supply` gives zeroed blocks from `large` bytes up. What it raises is added to `failed`."""

    def supplier(size: int) -> int:
        owner = supply(size + _HEADER)
        header = ctypes.c_void_p.from_buffer(owner)
        _hold(owner)
        header.value = id(owner)
        return ctypes.addressof(header)

    context = (ctypes.c_ssize_t * 3)(id(supplier), id(failed), large)
    functions = (_malloc, _calloc, _realloc, _free)
    addresses = tuple(each.address for each in functions)
    handler, name = _Handler(b"gaussieve", 1, ctypes.addressof(context), addresses), b"mem_handler"
    # Arrays are freed through these as late as the interpreter's last moments.
    _hold((supplier, failed, context, functions, handler, name))
    return _capsule(ctypes.addressof(handler), name, None)

"""A Numba type for a SIMD vector: a run of numbers that the processor works on at once.

A `Vector` value spans four of the processor's registers. Kernels written with it keep their running
sums in registers, which Numba's own vectoriser does not manage across nested loops. LLVM maps the vectors
onto whatever the processor has. Arrays are two-dimensional and C-ordered, and nothing checks their bounds.

Numba's cache does not notice edits to this file: touch kernels.py after changing it.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils, config
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model


def _register_size() -> int:
    features = config.CPU_FEATURES
    if features is None:
        try:
            features = binding.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM cannot tell on some systems.
            features = ""
    return 8 if "+avx512f" in features else 4 if "+avx" in features else 2


REGISTERS = 4
"""Independent sums in flight hide the four cycles that a multiply-add takes."""
REGISTER_SIZE = _register_size()
VECTOR_SIZE = REGISTERS * REGISTER_SIZE

_DOUBLE, _INDEX, _SMALL = ir.DoubleType(), ir.IntType(64), ir.IntType(32)
_VECTOR, _REGISTER = ir.VectorType(_DOUBLE, VECTOR_SIZE), ir.VectorType(_DOUBLE, REGISTER_SIZE)
_PLACES = ir.VectorType(_SMALL, VECTOR_SIZE)


class Vector(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


_vector = Vector()
_ROUNDER = 1.5 * 2**52
"""A double of this size has no fraction bits, so adding it rounds to a whole number."""
_UNDERFLOW = -200.0
"""Far too small a posterior to matter, and yet its products stay clear of subnormal numbers."""


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _shuffle(builder: Any, first: Any, second: Any, picks: Any) -> Any:
    picks = list(picks)
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_SMALL, len(picks)), picks))


def _broadcast(builder: Any, value: Any) -> Any:
    """A number copied to every element; a vector stays as it is."""
    if isinstance(value.type, ir.VectorType):
        return value
    single = builder.insert_element(ir.Constant(ir.VectorType(value.type, 1), None), value, _SMALL(0))
    return _shuffle(builder, single, single, [0] * VECTOR_SIZE)


def _address(builder: Any, array: Any, row: Any, column: Any, pointee: Any) -> Any:
    offset = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    return builder.bitcast(builder.gep(array.data, [offset]), pointee.as_pointer())


def _operation(result: Any, *names: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Lets kernels call a function that emits LLVM code, without its `builder`, or use it as an operator."""

    def declare(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generic(template: Any, arguments: Any, keywords: Any) -> Any:
            if names and _vector not in arguments:
                return None
            return result(*(types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments))

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value) if isinstance(kind, types.Array) else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            emitted = emit(builder, *values)
            return context.get_dummy_value() if result is types.void else emitted

        for name in names or (emit,):
            template = type(
                emit.__name__, (AbstractTemplate,), {"key": staticmethod(name), "generic": generic}
            )
            infer_global(name, types.Function(template))
            for operands in (
                ((Vector, Vector), (Vector, types.Float)) if names else ((types.VarArg(types.Any),),)
            ):
                lower_builtin(name, *operands)(generate)
        return emit

    return declare


@_operation(_vector, operator.add, operator.iadd)
def _add(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, _broadcast(builder, second), flags=("contract",))


@_operation(_vector, operator.sub, operator.isub)
def _subtract(builder: Any, first: Any, second: Any) -> Any:
    return builder.fsub(first, _broadcast(builder, second), flags=("contract",))


@_operation(_vector, operator.mul, operator.imul)
def _multiply(builder: Any, first: Any, second: Any) -> Any:
    return builder.fmul(first, _broadcast(builder, second), flags=("contract",))


@_operation(_vector, operator.truediv)
def _divide(builder: Any, first: Any, second: Any) -> Any:
    return builder.fdiv(first, _broadcast(builder, second))


@_operation(_vector)
def filled(builder: Any, value: Any) -> Any:
    return _broadcast(builder, value)


@_operation(_vector)
def load(builder: Any, array: Any, row: Any, column: Any) -> Any:
    return builder.load(_address(builder, array, row, column, _VECTOR), align=8)


@_operation(types.void)
def store(builder: Any, array: Any, row: Any, column: Any, values: Any) -> None:
    builder.store(values, _address(builder, array, row, column, _VECTOR), align=8)


@_operation(_vector)
def load_rows(builder: Any, array: Any, row: Any, column: Any) -> Any:
    """One register's worth from each of four successive rows."""
    registers = [
        builder.load(_address(builder, array, builder.add(row, _INDEX(below)), column, _REGISTER), align=8)
        for below in range(REGISTERS)
    ]
    halves = [_shuffle(builder, registers[at], registers[at + 1], range(2 * REGISTER_SIZE)) for at in (0, 2)]
    return _shuffle(builder, halves[0], halves[1], range(VECTOR_SIZE))


@_operation(_vector)
def load_repeated(builder: Any, array: Any, row: Any, column: Any) -> Any:
    """The same register's worth four times."""
    register = builder.load(_address(builder, array, row, column, _REGISTER), align=8)
    return _shuffle(builder, register, register, [*range(REGISTER_SIZE)] * REGISTERS)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


@_operation(types.int64)
def list_above(builder: Any, values: Any, least: Any, column: Any, places: Any, listed: Any) -> Any:
    """Lists in int32 `places` the columns of the values above `least`, and returns the list's new length."""
    above = builder.fcmp_ordered(">", values, _broadcast(builder, least))
    columns = builder.add(
        _broadcast(builder, builder.trunc(column, _SMALL)), _PLACES(list(range(VECTOR_SIZE)))
    )
    name = f"llvm.masked.compressstore.v{VECTOR_SIZE}i32"
    _call(builder, name, ir.VoidType(), columns, builder.gep(places.data, [listed]), above)
    count = builder.ctpop(builder.bitcast(above, ir.IntType(VECTOR_SIZE)))
    return builder.add(listed, builder.zext(count, _INDEX))


@_operation(_vector)
def load_listed(builder: Any, array: Any, row: Any, places: Any, first: Any) -> Any:
    """The cells of a row at the columns that `places` lists from `first` on."""
    columns = builder.load(builder.bitcast(builder.gep(places.data, [first]), _PLACES.as_pointer()), align=4)
    addresses = builder.gep(
        _address(builder, array, row, _INDEX(0), _DOUBLE), [columns], source_etype=_DOUBLE
    )
    addresses.type = ir.VectorType(addresses.type, VECTOR_SIZE)  # llvmlite does not infer this.
    everywhere = ir.VectorType(ir.IntType(1), VECTOR_SIZE)([1] * VECTOR_SIZE)
    name = f"llvm.masked.gather.v{VECTOR_SIZE}f64.v{VECTOR_SIZE}p0"
    return _call(builder, name, _VECTOR, addresses, _SMALL(8), everywhere, _VECTOR(None))


def _fold(builder: Any, values: Any, parts: int) -> Any:
    """The sums of that many equal runs of elements."""
    while (count := values.type.count) > parts:
        half = count // parts // 2
        lower = [at for at in range(count) if at // half % 2 == 0]
        upper = [at + half for at in lower]
        values = builder.fadd(
            _shuffle(builder, values, values, lower), _shuffle(builder, values, values, upper)
        )
    return values


@_operation(types.float64)
def total(builder: Any, values: Any) -> Any:
    return builder.extract_element(_fold(builder, values, 1), _SMALL(0))


@_operation(types.void)
def add_register_totals(builder: Any, array: Any, row: Any, column: Any, values: Any) -> None:
    """Adds each register's total to one of four successive cells."""
    address = _address(builder, array, row, column, ir.VectorType(_DOUBLE, REGISTERS))
    builder.store(
        builder.fadd(builder.load(address, align=8), _fold(builder, values, REGISTERS)), address, align=8
    )


def _pick(builder: Any, comparison: str, first: Any, second: Any) -> Any:
    second = _broadcast(builder, second)
    return builder.select(builder.fcmp_ordered(comparison, first, second), first, second)


@_operation(_vector)
def larger(builder: Any, first: Any, second: Any) -> Any:
    """`second` where `first` is not a number."""
    return _pick(builder, ">", first, second)


@_operation(_vector)
def smaller(builder: Any, first: Any, second: Any) -> Any:
    return _pick(builder, "<", first, second)


@_operation(_vector)
def exponential(builder: Any, powers: Any) -> Any:
    """e to powers of 0 or less, to 14 digits. Tiny results are 0, as subnormal numbers are slow."""
    # Adding the rounder leaves the nearest whole power of 2 in the lowest bits.
    rounded = _add(builder, _multiply(builder, powers, _DOUBLE(1 / math.log(2))), _DOUBLE(_ROUNDER))
    twos = _subtract(builder, rounded, _DOUBLE(_ROUNDER))
    rest = _subtract(builder, powers, _multiply(builder, twos, _DOUBLE(math.log(2))))
    series = _broadcast(builder, _DOUBLE(1 / math.factorial(11)))
    for term in range(10, -1, -1):
        series = _add(builder, _multiply(builder, series, rest), _DOUBLE(1 / math.factorial(term)))
    bits = ir.VectorType(_INDEX, VECTOR_SIZE)
    exponent = builder.shl(builder.bitcast(rounded, bits), _broadcast(builder, _INDEX(52)))
    result = builder.bitcast(builder.add(builder.bitcast(series, bits), exponent), _VECTOR)
    in_range = builder.fcmp_ordered(">", powers, _broadcast(builder, _DOUBLE(_UNDERFLOW)))
    return builder.select(in_range, result, _broadcast(builder, _DOUBLE(0)))

"""Eight float32 values that compiled code handles with single SIMD instructions.

numba's own vectoriser gives up on loops as short as a squad or a layer of neurons. `Lanes` takes
the usual operators, and numbers mix in freely. Outside compiled code it is a numpy array.
Nothing is fused or reordered, so results don't depend on the processor's vector width.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from rtneat.core.compiling import Floats

WIDTH = 8
type Lanes = Any
type Mask = Any


def spread(value: float) -> Lanes:
    return np.full(WIDTH, value, np.float32)


def load(array: Floats, start: int) -> Lanes:
    return array[start : start + WIDTH].copy()


def store(array: Floats, start: int, values: Lanes) -> None:
    array[start : start + WIDTH] = values


def store_column(table: Floats, first_row: int, column: int, values: Lanes) -> None:
    table[first_row : first_row + WIDTH, column] = values


def prefetch(table: NDArray[Any], row: int, column: int) -> None:
    """Start fetching an element from memory, so that it is at hand when it is needed."""


def minimum(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a < b, a, b)


def maximum(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a > b, a, b)


def where(mask: Mask, a: Lanes, b: Lanes) -> Lanes:
    return np.asarray(np.where(mask, a, b), np.float32)


def sqrt(values: Lanes) -> Lanes:
    return np.sqrt(values)


def bits(mask: Mask) -> int:
    """The mask as an integer, with lane 0 in the lowest bit."""
    return int(np.packbits(mask, bitorder="little")[0])


def lowest_bit(number: int) -> int:
    """The place of the lowest bit that is set. There must be one."""
    return (number & -number).bit_length() - 1


def padded(count: int) -> int:
    """The count, rounded up to whole lanes."""
    return -(-count // WIDTH) * WIDTH


def aligned_zeros(*shape: int) -> NDArray[np.float32]:
    """Zeros that start on a cache line, so that no load of lanes straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size].reshape(shape)


class _VectorType(types.Type):
    def __init__(self, name: str, element: ir.Type) -> None:
        self.vector = ir.VectorType(element, WIDTH)
        super().__init__(name)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        super().__init__(manager, vector_type, vector_type.vector)


_LANES = _VectorType("Lanes", ir.FloatType())
_MASK = _VectorType("Mask", ir.IntType(1))
_INDEX = ir.IntType(32)


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if isinstance(kind, _VectorType):
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_LANES.vector(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))


def _typed(function: Any, arity: int, result: Callable[..., Any]) -> None:
    # numba reads a typer's parameter list, so each arity needs its own.
    typer: Any = [
        lambda a: result(a),
        lambda a, b: result(a, b),
        lambda a, b, c: result(a, b, c),
        lambda a, b, c, d: result(a, b, c, d),
    ][arity - 1]
    type_callable(function)(lambda context: typer)


def _elementwise(function: Any, result: Any, emit: Callable[..., Any], *forms: tuple) -> None:
    """Teach numba a function of vectors, for each given form of its arguments."""

    def result_type(*kinds: Any) -> Any:
        return (
            result
            if any(all(map(isinstance, kinds, form, strict=False)) for form in forms)
            else None
        )

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_as_vector(context, builder, *pair) for pair in pairs))

    _typed(function, len(forms[0]), result_type)
    for form in forms:
        lower_builtin(function, *form)(lower)


def _method(name: str, *leading: str) -> Callable[..., Any]:
    return lambda builder, *values: getattr(builder, name)(*leading, *values)


def _intrinsic(name: str) -> Callable[..., Any]:
    def emit(builder: Any, value: Any) -> Any:
        kind = ir.FunctionType(_LANES.vector, [_LANES.vector])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
        return builder.call(function, [value])

    return emit


def _pick(comparison: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _emit_bits(builder: Any, mask: Any) -> Any:
    return builder.zext(builder.bitcast(mask, ir.IntType(WIDTH)), ir.IntType(64))


def _define_arithmetic() -> None:
    vector, number = _VectorType, types.Number
    mixed = (vector, vector), (vector, number), (number, vector)
    for name, method in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
        for function in (getattr(operator, name), getattr(operator, f"i{name}")):
            _elementwise(function, _LANES, _method(method), *mixed)
    for name, sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
        _elementwise(getattr(operator, name), _MASK, _method("fcmp_ordered", sign), *mixed)
    _elementwise(operator.and_, _MASK, _method("and_"), (vector, vector))
    _elementwise(operator.or_, _MASK, _method("or_"), (vector, vector))
    _elementwise(operator.invert, _MASK, _method("not_"), (vector,))
    _elementwise(operator.neg, _LANES, _method("fneg"), (vector,))
    _elementwise(abs, _LANES, _intrinsic("fabs"), (vector,))
    _elementwise(sqrt, _LANES, _intrinsic("sqrt"), (vector,))
    _elementwise(minimum, _LANES, _pick("<"), *mixed)
    _elementwise(maximum, _LANES, _pick(">"), *mixed)
    _elementwise(bits, types.int64, _emit_bits, (vector,))
    _elementwise(spread, _LANES, lambda builder, value: value, (number,))
    choices = [(vector, *form) for form in (*mixed, (number, number))]
    _elementwise(where, _LANES, _method("select"), *choices)


def _address(context: Any, builder: Any, signature: Any, values: Any, offset: int = 0) -> Any:
    """A pointer to the element that the leading arguments name, `offset` rows further on."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    indices = [
        context.cast(builder, values[axis], signature.args[axis], types.intp)
        for axis in range(1, kind.ndim + 1)
    ]
    indices[0] = builder.add(indices[0], indices[0].type(offset))
    checked = context.enable_boundscheck
    return cgutils.get_item_pointer(context, builder, kind, array, indices, boundscheck=checked)


def _vector_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    _address(context, builder, signature, values, WIDTH - 1)  # only for its bounds check
    pointer = _address(context, builder, signature, values)
    return builder.bitcast(pointer, _LANES.vector.as_pointer())


def _when_floats(dimensions: int, result: Any) -> Callable[..., Any]:
    def result_type(array: Any, *rest: Any) -> Any:
        fits = (array.dtype, array.ndim, array.layout) == (types.float32, dimensions, "C")
        return result if fits else None

    return result_type


@lower_builtin(load, types.Array, types.Integer)
def _lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pointer = _vector_address(context, builder, signature, values)
    return builder.load(pointer, align=4, typ=_LANES.vector)


@lower_builtin(store, types.Array, types.Integer, _VectorType)
def _lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _vector_address(context, builder, signature, values), align=4)
    return context.get_dummy_value()


@lower_builtin(store_column, types.Array, types.Integer, types.Integer, _VectorType)
def _lower_store_column(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    for lane in range(WIDTH):
        pointer = _address(context, builder, signature, values, lane)
        builder.store(builder.extract_element(values[3], _INDEX(lane)), pointer)
    return context.get_dummy_value()


@lower_builtin(prefetch, types.Array, types.Integer, types.Integer)
def _lower_prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pointer = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    reading, keep_close, as_data = _INDEX(0), _INDEX(3), _INDEX(1)
    builder.call(function, [pointer, reading, keep_close, as_data])
    return context.get_dummy_value()


@lower_builtin(operator.getitem, _VectorType, types.Integer)
def _lower_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_element(*values)


@lower_builtin(lowest_bit, types.int64)
def _lower_lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], cgutils.true_bit)


_define_arithmetic()
_typed(lowest_bit, 1, lambda number: types.int64)
_typed(prefetch, 3, lambda *kinds: types.none)
_typed(load, 2, _when_floats(1, _LANES))
_typed(store, 3, _when_floats(1, types.none))
_typed(store_column, 4, _when_floats(2, types.none))
_typed(operator.getitem, 2, lambda vector, lane: types.float32 if vector == _LANES else None)

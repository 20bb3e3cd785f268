"""Eight float32 values in one processor register, for kernels that score varieties side by side.

Numba does not vectorise a short loop over varieties inside a long loop over features, so these
few operations are given to LLVM directly. They can be called from kernels only.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 8

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _Lanes()
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any]:
    """The pointer to a row of an array, and the row's vector type."""
    array, row = signature.args[:2]
    vector = ir.VectorType(context.get_data_type(array.dtype), LANES)
    data = context.make_array(array)(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], row, types.int64)
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [index]), vector


def _load(typing: Any, array: Any, row: Any) -> Any:
    """`load(array, row)`: a row of a C-ordered array of float32 or int16, `LANES` wide."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, vector = _address(context, builder, signature, arguments)
        value = builder.load(pointer, align=1)
        return value if vector == _VECTOR else builder.sitofp(value, _VECTOR)

    return _lanes(array, row), generate


def _store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    """`store(array, row, value)`: write a row of an array of float32."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments)[0], align=1)

    return types.void(array, row, value), generate


def _prefetch(typing: Any, array: Any, row: Any) -> Any:
    """`prefetch(array, row)`: start to bring what `load` would read into the processor's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        pointer = builder.bitcast(_address(context, builder, signature, arguments)[0], byte)
        to_read, to_keep, as_data = number(0), number(3), number(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        builder.call(function, [pointer, to_read, to_keep, as_data])

    return types.void(array, row), generate


def _spread(typing: Any, number: Any) -> Any:
    """`spread(number)`: the same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = context.cast(builder, arguments[0], number, types.float32)
        vector = ir.Constant(_VECTOR, None)
        for lane in range(LANES):
            vector = builder.insert_element(vector, value, ir.IntType(32)(lane))
        return vector

    return _lanes(number), generate


def _add(typing: Any, left: Any, right: Any) -> Any:
    """`add(left, right)`: lane by lane."""
    return _lanes(left, right), lambda context, builder, signature, pair: builder.fadd(*pair)


def _multiply(typing: Any, left: Any, right: Any) -> Any:
    """`multiply(left, right)`: lane by lane."""
    return _lanes(left, right), lambda context, builder, signature, pair: builder.fmul(*pair)


def _divide(typing: Any, left: Any, right: Any) -> Any:
    """`divide(left, right)`: lane by lane."""
    return left(left, right), lambda context, builder, signature, pair: builder.fdiv(*pair)


def _maximum(typing: Any, left: Any, right: Any) -> Any:
    """`maximum(left, right)`: lane by lane."""

    def generate(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *pair), *pair)

    return left(left, right), generate


def _total(typing: Any, value: Any) -> Any:
    """`total(value)`: the sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, places = arguments[0], ir.VectorType(ir.IntType(32), LANES)
        for step in (4, 2, 1):
            partners = ir.Constant(places, [lane ^ step for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(value), generate


def _is_zero(typing: Any, value: Any) -> Any:
    """`is_zero(value)`: whether every lane is."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        others = builder.fcmp_unordered("!=", arguments[0], ir.Constant(arguments[0].type, None))
        bits = builder.bitcast(others, ir.IntType(LANES))
        return builder.icmp_unsigned("==", bits, bits.type(0))

    return types.boolean(value), generate


def in_lanes(rows: NDArray[Any]) -> NDArray[np.float32]:
    """Each row flat, and filled with zeros to a multiple of `LANES`."""
    flat = rows.reshape(len(rows), -1)
    filled = np.zeros((len(flat), -(-flat.shape[1] // LANES) * LANES), np.float32)
    filled[:, : flat.shape[1]] = flat
    return filled


load = intrinsic(_load)
store = intrinsic(_store)
prefetch = intrinsic(_prefetch)
spread = intrinsic(_spread)
add = intrinsic(_add)
multiply = intrinsic(_multiply)
divide = intrinsic(_divide)
maximum = intrinsic(_maximum)
total = intrinsic(_total)
is_zero = intrinsic(_is_zero)

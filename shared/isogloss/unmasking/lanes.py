"""More operations on the registers of `varieties.lanes`, for kernels only."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from isogloss.varieties.lanes import LANES


def _divide(typing: Any, left: Any, right: Any) -> Any:
    """`divide(left, right)`: lane by lane."""
    return left(left, right), lambda context, builder, signature, pair: builder.fdiv(*pair)


def _maximum(typing: Any, left: Any, right: Any) -> Any:
    """`maximum(left, right)`: lane by lane."""

    def generate(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *pair), *pair)

    return left(left, right), generate


def _is_zero(typing: Any, value: Any) -> Any:
    """`is_zero(value)`: whether every lane is."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        others = builder.fcmp_unordered("!=", arguments[0], ir.Constant(arguments[0].type, None))
        bits = builder.bitcast(others, ir.IntType(LANES))
        return builder.icmp_unsigned("==", bits, bits.type(0))

    return types.boolean(value), generate


divide = intrinsic(_divide)
maximum = intrinsic(_maximum)
is_zero = intrinsic(_is_zero)

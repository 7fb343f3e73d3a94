"""Processor instructions that numba does not offer: bit counts and whole-vector arithmetic.

They are written in LLVM's portable form, so each processor gets the best that it has.
"""

from collections.abc import Callable
from typing import Any, NewType, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numpy.typing import NDArray

WIDTH = 64

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Vector = NewType("Vector", object)
"""WIDTH floats that stay in registers, where a loop over an array would go through memory."""

_numba: Any = extending  # its decorators have no types
_types: Any = types
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_VectorType = type("_VectorType", (types.Type,), {"__module__": __name__})
_VECTOR = _VectorType("Vector")
_numba.register_model(_VectorType)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _FLOATS)
)


def _instruction(signature: Any, emit: Callable[..., Any], arity: int) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    if arity == 1:
        return _numba.intrinsic(lambda context, a: (signature, generate))
    return _numba.intrinsic(lambda context, a, b: (signature, generate))


def _has_rows(table: Any) -> bool:
    return bool(table.dtype == _types.float32 and table.layout == "C")


def _address(context: Any, builder: Any, table: Any, arguments: Any) -> Any:
    data = context.make_array(table)(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _FLOATS.as_pointer()), [arguments[1]])


def _load_row(context: Any, table: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, table, arguments), align=4)

    return (_VECTOR(table, _types.int64), generate) if _has_rows(table) else None


def _store_row(context: Any, table: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, table, arguments), align=4)
        return context.get_dummy_value()

    return (_types.void(table, _types.int64, _VECTOR), generate) if _has_rows(table) else None


def _positive(builder: Any, vector: Any) -> Any:
    zero = ir.Constant(_FLOATS, None)
    return builder.select(builder.fcmp_ordered(">", vector, zero), vector, zero)


def _dot(builder: Any, left: Any, right: Any) -> Any:
    """Add up by halves. The order is fixed, so the sum is the same on every processor."""
    terms, size = builder.fmul(left, right), WIDTH
    while size := size // 2:
        lanes = ir.VectorType(ir.IntType(32), size)
        halves = (ir.Constant(lanes, list(range(start, start + size))) for start in (0, size))
        terms = builder.fadd(*(builder.shuffle_vector(terms, terms, half) for half in halves))
    return builder.extract_element(terms, ir.IntType(32)(0))


_COUNT = _types.int64(_types.int64)

count: Callable[[int], int] = _instruction(_COUNT, lambda builder, bits: builder.ctpop(bits), 1)
lowest: Callable[[int], int] = _instruction(
    _COUNT, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)), 1
)
row: Callable[[Floats, int], Vector] = _numba.intrinsic(_load_row)
set_row: Callable[[Floats, int, Vector], None] = _numba.intrinsic(_store_row)
plus: Callable[[Vector, Vector], Vector] = _instruction(
    _VECTOR(_VECTOR, _VECTOR), lambda builder, left, right: builder.fadd(left, right), 2
)
positive: Callable[[Vector], Vector] = _instruction(_VECTOR(_VECTOR), _positive, 1)
dot: Callable[[Vector, Vector], float] = _instruction(_types.float32(_VECTOR, _VECTOR), _dot, 2)

"""Processor instructions that numba does not offer: bit counts and whole-vector arithmetic.

They are written in LLVM's portable form, so each processor gets the best that it has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from prophecies.games.seven.coach.kernel.arrays import ONE, WIDTH, Vector, Weights

_cgutils: Any = cgutils
_numba: Any = extending  # its decorators have no types
_types: Any = types
_INT = ir.IntType(32)
_VectorType = type("_VectorType", (types.Type,), {"__module__": __name__})
_FLOATS, _SHORTS = _VectorType("Floats"), _VectorType("Shorts")
_LANES = {
    _FLOATS: ir.VectorType(ir.FloatType(), WIDTH),
    _SHORTS: ir.VectorType(ir.IntType(16), WIDTH),
}
_numba.register_model(_VectorType)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _LANES[kind])
)


def _instruction(signature: Callable[[Any], Any], emit: Callable[..., Any], arity: int) -> Any:
    """`signature` is given the type of the first argument."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    if arity == 1:
        return _numba.intrinsic(lambda context, a: (signature(a), generate))
    return _numba.intrinsic(lambda context, a, b: (signature(a), generate))


def _rows_of(table: Any) -> Any:
    kinds = {_types.float32: _FLOATS, _types.int16: _SHORTS}
    return kinds.get(table.dtype) if table.layout == "C" else None


def _address(context: Any, builder: Any, table: Any, arguments: Any) -> Any:
    data = context.make_array(table)(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _LANES[_rows_of(table)].as_pointer()), [arguments[1]])


def _load_row(context: Any, table: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, table, arguments), align=2)

    return (kind(table, _types.int64), generate) if (kind := _rows_of(table)) else None


def _store_row(context: Any, table: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, table, arguments), align=2)
        return context.get_dummy_value()

    return (_types.void(table, _types.int64, kind), generate) if (kind := _rows_of(table)) else None


def _is_whole(vector: Any) -> bool:
    return bool(vector.type == _LANES[_SHORTS])


def _plus(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right) if _is_whole(left) else builder.fadd(left, right)


def _positive(builder: Any, vector: Any) -> Any:
    zero = ir.Constant(vector.type, None)
    compare = builder.icmp_signed if _is_whole(vector) else builder.fcmp_ordered
    return builder.select(compare(">", vector, zero), vector, zero)


def _dot(builder: Any, left: Any, right: Any) -> Any:
    """The sum is the same on every processor: it is exact, or else added up in a fixed order."""
    if _is_whole(left):
        wide = ir.VectorType(_INT, WIDTH)
        add_up = _cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_INT, [wide]), f"llvm.vector.reduce.add.v{WIDTH}i32"
        )
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        total = builder.sitofp(builder.call(add_up, [products]), ir.FloatType())
        return builder.fmul(total, ir.FloatType()(ONE**-2))
    terms, size = builder.fmul(left, right), WIDTH
    while size := size // 2:
        lanes = ir.VectorType(_INT, size)
        halves = (ir.Constant(lanes, list(range(start, start + size))) for start in (0, size))
        terms = builder.fadd(*(builder.shuffle_vector(terms, terms, half) for half in halves))
    return builder.extract_element(terms, _INT(0))


def _unforeseen(builder: Any, number: Any) -> Any:
    nothing = ir.FunctionType(number.type, [number.type])
    return builder.asm(nothing, "", "=r,0", [number], side_effect=False)


def _counting(_: Any) -> Any:
    return _types.int64(_types.int64)


count: Callable[[int], int] = _instruction(_counting, lambda builder, bits: builder.ctpop(bits), 1)
lowest: Callable[[int], int] = _instruction(
    _counting, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)), 1
)
# Gives its argument back, unseen by the compiler. That would otherwise prepare each short loop for
# hundreds of turns, at more cost than the loop itself.
unforeseen: Callable[[int], int] = _instruction(_counting, _unforeseen, 1)
row: Callable[[Weights, int], Vector] = _numba.intrinsic(_load_row)
set_row: Callable[[Weights, int, Vector], None] = _numba.intrinsic(_store_row)
plus: Callable[[Vector, Vector], Vector] = _instruction(lambda v: v(v, v), _plus, 2)
positive: Callable[[Vector], Vector] = _instruction(lambda v: v(v), _positive, 1)
dot: Callable[[Vector, Vector], float] = _instruction(lambda v: _types.float32(v, v), _dot, 2)

"""Sets of cells as compiled rules have them: one vector of words, which lives in registers."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.extending import lower_builtin, models, register_model, typeof_impl

from pierule._play.board.cells import Cells
from pierule._play.board.jit.lowering import I32, I64, WHOLE, emits
from pierule._play.board.words import MOST_CELLS

WORDS = MOST_CELLS // 64
VECTOR = ir.VectorType(I64, WORDS)
NO_CELLS = VECTOR([0] * WORDS)
_STORED = ir.ArrayType(I64, WORDS)  # Lists do not align their items as a vector must be.


class _Iterator(types.SimpleIteratorType):  # type: ignore[misc]
    pass


_ITERATOR = _Iterator("an iterator over Cells", WHOLE)


class _Cells(types.SimpleIterableType):  # type: ignore[misc]
    pass


CELLS = _Cells("Cells", _ITERATOR)
typeof_impl.register(Cells)(lambda value, context: CELLS)


@register_model(_Cells)
class _CellsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)

    def get_data_type(self) -> Any:
        return _STORED

    def as_data(self, builder: Any, value: Any) -> Any:
        words = [builder.extract_element(value, I32(i)) for i in range(WORDS)]
        return cgutils.pack_array(builder, words)

    def from_data(self, builder: Any, value: Any) -> Any:
        vector = NO_CELLS
        for i, word in enumerate(cgutils.unpack_tuple(builder, value)):
            vector = builder.insert_element(vector, word, I32(i))
        return vector


@register_model(_Iterator)
class _IteratorModel(models.StructModel):  # type: ignore[misc]
    """`left` has the bits to come of the word at `base`, and `later` a bit for each word to come
    that is not 0. The words lie apart from those, so that the three can stay in registers."""

    def __init__(self, manager: Any, kind: Any) -> None:
        members = [(name, types.EphemeralPointer(WHOLE)) for name in ("left", "base", "later")]
        words = types.EphemeralPointer(types.UniTuple(WHOLE, WORDS))
        super().__init__(manager, kind, [*members, ("words", words)])


def splat(builder: Any, value: Any, lanes: int = WORDS) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, I32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(I32, lanes)(None))


def in_lane(builder: Any, lane: Any, word: Any) -> Any:
    """A vector with this word alone; or with none, if there is no such lane."""
    chosen = builder.icmp_signed("==", VECTOR(list(range(WORDS))), splat(builder, lane))
    return builder.select(chosen, splat(builder, word), NO_CELLS)


def _lanes_in_use(builder: Any, cells: Any) -> Any:
    flags = builder.icmp_unsigned("!=", cells, NO_CELLS)
    return builder.zext(builder.bitcast(flags, ir.IntType(WORDS)), I64)


def _constant(context: Any, builder: Any, kind: Any, cells: Cells) -> Any:
    return VECTOR(memoryview(bytes(cells)).cast("q").tolist())


lower_constant(_Cells)(_constant)


@emits(CELLS, CELLS, CELLS, of=(operator.and_, operator.iand))
def _both(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return builder.and_(one, other)


@emits(CELLS, CELLS, CELLS, of=(operator.or_, operator.ior))
def _either(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return builder.or_(one, other)


@emits(CELLS, CELLS, CELLS, of=(operator.xor, operator.ixor))
def _one_only(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return builder.xor(one, other)


@emits(CELLS, CELLS, CELLS, of=(operator.sub, operator.isub))
def _without(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return builder.and_(one, builder.not_(other))


@emits(types.boolean, CELLS, of=(bool, operator.truth))
def _any(context: Any, builder: Any, cells: Any) -> Any:
    return builder.icmp_unsigned("!=", _lanes_in_use(builder, cells), I64(0))


@emits(types.boolean, CELLS, of=(operator.not_,))
def _none(context: Any, builder: Any, cells: Any) -> Any:
    return builder.not_(_any(context, builder, cells))


@emits(types.boolean, CELLS, CELLS, of=(operator.ne,))
def _differ(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return _any(context, builder, builder.xor(one, other))


@emits(types.boolean, CELLS, CELLS, of=(operator.eq,))
def _equal(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return _none(context, builder, builder.xor(one, other))


@emits(types.boolean, CELLS, CELLS, of=(operator.le,))
def _within(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return _none(context, builder, _without(context, builder, one, other))


@emits(types.boolean, CELLS, CELLS, of=(operator.ge,))
def _holds(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return _within(context, builder, other, one)


@emits(types.boolean, CELLS, WHOLE, of=(operator.contains,))
def _has(context: Any, builder: Any, cells: Any, cell: Any) -> Any:
    bit = builder.shl(I64(1), builder.and_(cell, I64(63)))
    alone = in_lane(builder, builder.ashr(cell, I64(6)), bit)
    return _any(context, builder, builder.and_(cells, alone))


@emits(WHOLE, CELLS, of=(len,))
def _count(context: Any, builder: Any, cells: Any) -> Any:
    count = I64(0)
    for i in range(WORDS):
        count = builder.add(count, builder.ctpop(builder.extract_element(cells, I32(i))))
    return count


def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (cells,) = arguments
    state = context.make_helper(builder, _ITERATOR)
    state.left = cgutils.alloca_once_value(builder, builder.extract_element(cells, I32(0)))
    state.base = cgutils.alloca_once_value(builder, I64(0))
    later = builder.and_(_lanes_in_use(builder, cells), I64(-2))
    state.later = cgutils.alloca_once_value(builder, later)
    words = cgutils.alloca_once(builder, _STORED)
    builder.store(cells, builder.bitcast(words, VECTOR.as_pointer()), align=8)
    state.words = words
    return state._getvalue()


def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    state = context.make_helper(builder, _ITERATOR, arguments[0])

    def lowest(place: Any) -> Any:
        """Takes a bit away, and gives its number."""
        bits = builder.load(place)
        builder.store(builder.and_(bits, builder.sub(bits, I64(1))), place)
        return builder.cttz(bits, cgutils.true_bit)

    def holds_any(place: Any) -> Any:
        return builder.icmp_unsigned("!=", builder.load(place), I64(0))

    with (
        builder.if_then(builder.not_(holds_any(state.left))),
        builder.if_then(holds_any(state.later)),
    ):
        lane = lowest(state.later)
        builder.store(builder.load(builder.gep(state.words, [I32(0), lane])), state.left)
        builder.store(builder.shl(lane, I64(6)), state.base)
    result.set_valid(valid := holds_any(state.left))
    with builder.if_then(valid):
        result.yield_(builder.add(builder.load(state.base), lowest(state.left)))


lower_builtin("getiter", _Cells)(_iterate)
lower_builtin("iternext", _Iterator)(iternext_impl(RefType.UNTRACKED)(_next))

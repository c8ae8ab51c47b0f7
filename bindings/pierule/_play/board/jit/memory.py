"""The primitives of `Memory` for compiled rules, whose board is the address of a C++ `Call`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from pierule import _core
from pierule._play.board import grid
from pierule._play.board.jit.cells import CELLS, NO_CELLS, VECTOR, in_lane, splat
from pierule._play.board.jit.lowering import I8, I32, I64, WHOLE, emits
from pierule._play.board.words import Move, Slot

_LAYOUT = _core.call_layout
_ROUNDS = 1024  # Of a loop, between two questions whether it may go on.


class _Board(types.Type):  # type: ignore[misc]
    pass


register_model(_Board)(models.OpaqueModel)
BOARD = _Board("Board")
MOVE = types.NamedUniTuple(WHOLE, 3, Move)
SLOT = types.NamedTuple((WHOLE, WHOLE, types.boolean), Slot)


def _place(builder: Any, call: Any, field: str, kind: Any, index: Any) -> Any:
    start = builder.bitcast(builder.gep(call, [I64(_LAYOUT[field])]), kind.as_pointer())
    return builder.gep(start, [index])


def _fixed(builder: Any, call: Any, table: str, kind: Any, index: Any) -> Any:
    """An entry of a table that never changes, so that LLVM may read it before a loop."""

    def load(place: Any) -> Any:
        value = builder.load(place, align=4)
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    start = load(_place(builder, call, table, kind.as_pointer(), I64(0)))
    return load(builder.gep(start, [index]))


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [one.type for one in arguments])
    return builder.call(builder.inttoptr(I64(_LAYOUT[name]), kind.as_pointer()), arguments)


@emits(WHOLE, BOARD, WHOLE)
def _content(context: Any, builder: Any, call: Any, cell: Any) -> Any:
    return builder.sext(builder.load(_place(builder, call, "cells", I8, cell)), I64)


@emits(types.none, BOARD, WHOLE, WHOLE)
def _fill(context: Any, builder: Any, call: Any, cell: Any, content: Any) -> None:
    builder.store(builder.trunc(content, I8), _place(builder, call, "cells", I8, cell))


@emits(WHOLE, BOARD, WHOLE)
def _number(context: Any, builder: Any, call: Any, place: Any) -> Any:
    return builder.sext(builder.load(_place(builder, call, "numbers", I32, place)), I64)


@emits(types.none, BOARD, WHOLE, WHOLE)
def _note(context: Any, builder: Any, call: Any, place: Any, value: Any) -> None:
    builder.store(builder.trunc(value, I32), _place(builder, call, "numbers", I32, place))


@emits(WHOLE, BOARD, WHOLE)
def _entry(context: Any, builder: Any, call: Any, place: Any) -> Any:
    return builder.sext(_fixed(builder, call, "table", I32, place), I64)


@emits(CELLS, BOARD, WHOLE)
def _set(context: Any, builder: Any, call: Any, place: Any) -> Any:
    return _fixed(builder, call, "sets", VECTOR, place)


@emits(types.boolean, BOARD, WHOLE)
def _list(context: Any, builder: Any, call: Any, number: Any) -> Any:
    counter = _place(builder, call, "move_count", I32, I64(0))
    count = builder.load(counter)
    room = builder.icmp_unsigned("<", count, I32(_LAYOUT["most_moves"]))
    with builder.if_then(room, likely=True):
        builder.store(builder.trunc(number, I32), _place(builder, call, "moves", I32, count))
        builder.store(builder.add(count, I32(1)), counter)
    return room


@emits(CELLS, BOARD, WHOLE, WHOLE)
def _matching(context: Any, builder: Any, call: Any, mask: Any, wanted: Any) -> Any:
    mask, wanted = (splat(builder, builder.trunc(one, I8), 64) for one in (mask, wanted))
    span = _entry(context, builder, call, I64(grid.SPAN))
    found = cgutils.alloca_once_value(builder, NO_CELLS)
    with cgutils.for_range(builder, builder.lshr(builder.add(span, I64(63)), I64(6))) as loop:
        held = builder.load(_place(builder, call, "cells", mask.type, loop.index), align=1)
        word = builder.bitcast(builder.icmp_signed("==", builder.and_(held, mask), wanted), I64)
        builder.store(builder.or_(builder.load(found), in_lane(builder, loop.index, word)), found)
    return builder.load(found)


@emits(CELLS, BOARD, WHOLE, CELLS, CELLS)
def _spread(context: Any, builder: Any, call: Any, operation: Any, *sets: Any) -> Any:
    cells, within = (cgutils.alloca_once_value(builder, one) for one in sets)
    _call(builder, "spread", ir.VoidType(), call, builder.trunc(operation, I32), cells, within)
    return builder.load(cells)


PRIMITIVES = (_content, _fill, _number, _note, _entry, _set, _list, _matching, _spread)


# These are for the code that the rewriter adds.


@emits(types.float64, BOARD, WHOLE)
def option(context: Any, builder: Any, call: Any, place: Any) -> Any:
    return _fixed(builder, call, "options", ir.DoubleType(), place)


@emits(MOVE, WHOLE, WHOLE, WHOLE)
def move(context: Any, builder: Any, *parts: Any) -> Any:
    return context.make_tuple(builder, MOVE, parts)


@emits(SLOT, WHOLE, WHOLE, types.boolean)
def slot(context: Any, builder: Any, *parts: Any) -> Any:
    return context.make_tuple(builder, SLOT, parts)


def _stop_if_endless(context: Any, builder: Any, place: Any, rounds: int) -> None:
    allowed = _call(builder, "may_go_on", I32, builder.trunc(place, I32), I32(rounds))
    with builder.if_then(builder.icmp_signed("==", allowed, I32(0)), likely=False):
        context.call_conv.return_user_exc(builder, RuntimeError, ())


@emits(types.boolean, WHOLE)
def tick(context: Any, builder: Any, place: Any) -> Any:
    """Once in each round of a loop. It is always true."""
    with builder.goto_entry_block():
        counter = cgutils.alloca_once_value(builder, I32(0))
    rounds = builder.add(builder.load(counter), I32(1))
    builder.store(rounds, counter)
    due = builder.icmp_signed("==", builder.and_(rounds, I32(_ROUNDS - 1)), I32(0))
    with builder.if_then(due, likely=False):
        _stop_if_endless(context, builder, place, _ROUNDS)
    return cgutils.true_bit


@emits(BOARD, BOARD, WHOLE)
def deeper(context: Any, builder: Any, call: Any, place: Any) -> Any:
    """Before each call that recurses."""
    _stop_if_endless(context, builder, place, 1)
    return call

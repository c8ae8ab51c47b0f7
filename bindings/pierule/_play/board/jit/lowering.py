"""Two ways to teach Numba a function: by the LLVM that it emits, or by the Python that it runs."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer, infer_global
from numba.extending import lower_builtin

I8, I32, I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
WHOLE = types.int64
# Only C++ calls the rules, and an index out of range must raise.
OPTIONS = {"boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

_Emit = TypeVar("_Emit", bound=Callable[..., Any])


def emits(result: Any, *parameters: Any, of: tuple[Any, ...] = ()) -> Callable[[_Emit], _Emit]:
    """Compiled calls of the function, or else of those in `of`, are what it emits when it is given
    Numba's context, an IR builder and the arguments. A fraction is never taken for a `WHOLE`."""

    def fits(given: Any, wanted: Any) -> bool:
        given = types.unliteral(given.type if isinstance(given, types.Optional) else given)
        whole = isinstance(given, types.Integer | types.Boolean)
        return bool(given == wanted or (wanted == WHOLE and whole))

    def generic(template: object, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        fitting = len(given) == len(parameters) and all(map(fits, given, parameters))
        return result(*parameters) if fitting and not named else None

    def register(emit: _Emit) -> _Emit:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            value = emit(context, builder, *arguments)
            return context.get_dummy_value() if result == types.none else value

        for function in of or (emit,):
            template = type("Template", (AbstractTemplate,), {"key": function, "generic": generic})
            infer_global(function, types.Function(infer(template)))
            lower_builtin(function, *parameters)(lower)
        return emit

    return register


def compiled(function: Callable[..., Any], *, inline: bool = False) -> Any:
    return numba.njit(forceinline=inline, **OPTIONS)(function)

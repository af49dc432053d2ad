"""How the kernels are compiled. Importing this loads numba."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from reasoner.engine.loop import words

WORDS = types.PyArray(types.int32, 1, "C")
BYTES = types.Bytes(types.uint8, 1, "C", readonly=True)
BYTE_ARRAY = types.ByteArray(types.uint8, 1, "C")

Function = TypeVar("Function", bound=Callable[..., Any])


@intrinsic  # type: ignore[untyped-decorator]
def _pointer(_: object, buffer: Any) -> Any:
    pointer = types.CPointer(types.int32)

    def data(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(buffer)(context, builder, arguments[0]).data
        return builder.bitcast(start, context.get_value_type(pointer))

    return pointer(buffer), data


@overload(words, forceinline=True)
def _compiled_words(buffer):  # type: ignore[no-untyped-def]
    """A bare pointer. Passing the buffer itself between functions would count references, atomically."""
    return lambda buffer: _pointer(buffer)


def inline(function: Function) -> Function:
    """Lets compiled code call a plain function."""
    register_jitable(forceinline=True, no_cfunc_wrapper=True)(function)
    return function


def compiled(*signature: Any) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Compile for one signature, and skip the dispatcher, which costs as much as a small question."""

    def compile_now(function: Callable[..., int]) -> Callable[..., int]:
        try:
            dispatcher = numba.njit(signature, cache=True, no_cfunc_wrapper=True)(function)
        except (RuntimeError, OSError):  # No cache folder is writable.
            dispatcher = numba.njit(signature, no_cfunc_wrapper=True)(function)
        entry: Callable[..., int] = dispatcher.get_overload(signature)
        return entry

    return compile_now

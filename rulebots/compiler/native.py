"""The few ways in which plain Python is made known to Numba."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, models, overload, register_jitable, register_model

from rulebots.core.errors import RuleError

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
Code = Callable[..., Any]

# Without reference counting and with inlining, a handle costs nothing.
INLINED = {"_nrt": False, "no_cfunc_wrapper": True, "forceinline": True}
WORD = ir.IntType(64)


class HandBack(Exception):
    """Compiled code has met something that only Python gets right."""


def inlined(function: F) -> F:
    """Let compiled code use this function. Python uses it as it is."""
    return cast(F, register_jitable(**INLINED)(function))


def compiled_as(function: Code) -> Callable[[F], F]:
    """Decorate a chooser that takes Numba's argument types and returns what stands for `function` when compiled."""
    return cast(Callable[[F], F], overload(function, jit_options=INLINED, strict=False))


def primitive(typer: Code) -> Code:
    """Decorate a function that takes argument types, and returns a signature and a writer of LLVM code."""
    return cast(Code, intrinsic(prefer_literal=True)(typer))


def fail(message: str, *values: object) -> NoReturn:
    """Report a rule's mistake. Compiled code cannot build the message, so it hands back to Python."""
    raise RuleError(message.format(*values))


@compiled_as(fail)
def _fail(message: Any, *values: Any) -> Code:
    def hand_back(message: str, *values: object) -> None:
        raise HandBack

    return hand_back


def _present(context: Any, value: Any) -> Any:
    result = value.type if isinstance(value, types.Optional) else types.unliteral(value)
    return result(value), lambda context, builder, _, arguments: context.cast(builder, arguments[0], value, result)


present = primitive(_present)
"""The value of something that may be None. None hands back."""


class _Text(types.Type):  # type: ignore[misc]
    """A string in compiled code: the number that its world gave it."""


TEXT = _Text("Text")


@register_model(_Text)
class _TextModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, fe_type: Any) -> None:
        super().__init__(manager, fe_type, WORD)


@primitive
def as_text(context: Any, code: Any) -> Any:
    return TEXT(types.int64), lambda context, builder, signature, arguments: arguments[0]


@primitive
def as_code(context: Any, text: Any) -> Any:
    if text in (TEXT, types.Optional(TEXT)):
        return types.int64(TEXT), lambda context, builder, signature, arguments: arguments[0]
    return None


def load_constant(builder: Any, address: Any, index: Any, kind: Any = WORD) -> Any:
    """Read the word `index` places after `address`, promising LLVM that it stays the same during this call."""
    value = builder.load(builder.gep(builder.inttoptr(address, kind.as_pointer()), [index]))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _setting_reader(result: Any) -> Code:
    def read(context: Any, address: Any, index: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return load_constant(builder, arguments[0], arguments[1], context.get_value_type(result))

        return result(types.int64, types.int64), write

    return primitive(read)


int_setting, float_setting, str_setting = map(_setting_reader, (types.int64, types.float64, TEXT))

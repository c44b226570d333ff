"""How code that cannot be compiled as it stands says what to compile in its place."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from rulebots.core.errors import RuleError

T = TypeVar("T")
C = TypeVar("C", bound=type)

_TWINS: dict[int, tuple[object, Any]] = {}
VIEWS: set[type] = set()


def compiled_as(*originals: object) -> Callable[[T], T]:
    """Decorate what stands for a function, or for the members of a class, in compiled code."""

    def register(twin: T) -> T:
        _TWINS.update({id(original): (original, twin) for original in originals})
        return twin

    return register


def twin_of(original: object) -> Any:
    """What was registered for it, or None."""
    return _TWINS.get(id(original), (None, None))[1]


class Primitive:
    """A function that writes its own IR. It is given the builder, and then a `Value` for each argument."""

    def __init__(self, write: Callable[..., Any]) -> None:
        self.write = write


def primitive(write: Callable[..., Any]) -> Any:
    return Primitive(write)


def view(cls: C) -> C:
    """Let compiled code make objects of a class that never change, and whose constructor takes its `__slots__`."""
    VIEWS.add(cls)
    return cls


class Unwritten:
    """An f-string whose fields have been worked out, and which `str` writes. Only compiled code has these.

    The methods of a class with `takes_unwritten` are given them, so that words which nobody will read cost nothing.
    """


class HandBack(Exception):
    """Raise it in a twin that has met something that only Python gets right. Compiled, any `raise` hands back."""


def fail(message: str, *values: object) -> NoReturn:
    """Report a rule's mistake."""
    raise RuleError(message.format(*values))

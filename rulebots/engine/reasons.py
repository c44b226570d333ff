"""What commands and rules tell `why`. None of this changes a battle, and it compiles to no code."""

from contextvars import ContextVar
from typing import Any, Protocol

from rulebots.compiler.twins import compiled_as, primitive
from rulebots.compiler.types import NOTHING, Value, constant


class Listener(Protocol):
    def no_effect(self, reason: str, values: tuple[object, ...]) -> None: ...

    def last_counts(self, what: str) -> None: ...

    def remark(self, words: str, values: tuple[object, ...]) -> None: ...


listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def no_effect(reason: str, *values: object) -> bool:
    """Say why this command does nothing, with a `{}` for each value. The first reason counts.

    It returns False, so that it can follow a test: `if self.is_alive or no_effect("it is dead"):`.
    """
    if heard := listener.get():
        heard.no_effect(reason, values)
    return False


def last_counts(what: str) -> None:
    """Say that this command takes the place of any earlier one in the tick that said the same."""
    if heard := listener.get():
        heard.last_counts(what)


def remark(words: str, *values: object) -> None:
    """Add a sentence to the verdict of the rule that is running, with a `{}` for each value."""
    if heard := listener.get():
        heard.remark(words, values)


def is_explaining() -> bool:
    """Whether `why` is asking, for a reason that takes work to find."""
    return listener.get() is not None


@compiled_as(no_effect, is_explaining)
@primitive
def _false(builder: Any, *arguments: Value) -> Value:
    return constant(False)


@compiled_as(last_counts, remark)
@primitive
def _nothing(builder: Any, *arguments: Value) -> Value:
    return NOTHING

"""What a rule is."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from rulebots.core.attributes import Telling

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


@runtime_checkable
class IRule(Protocol[T_contra]):
    """Any object with these two methods is a rule."""

    def can_execute(self, me: T_contra, /) -> bool: ...

    def execute(self, me: T_contra, /) -> None: ...


class _ClassName:
    """Gives way to a `name` set on a subclass or an instance."""

    def __get__(self, rule: object, owner: type) -> str:
        return owner.__name__


class Rule(Generic[T], Telling):
    """The usual base class. One object serves many actors, who share whatever it keeps."""

    name: str = _ClassName()  # type: ignore[assignment]
    passive: bool = False
    """A passive rule is bookkeeping: it runs, and the search goes on below it."""

    def can_execute(self, me: T) -> bool:
        raise NotImplementedError(f"{self.name} needs a can_execute(self, me) method")

    def execute(self, me: T) -> None:
        raise NotImplementedError(f"{self.name} needs an execute(self, me) method")

    def on_enter(self, me: T) -> None:
        """Called once when this rule becomes the chosen one, before `execute`."""

    def on_exit(self, me: T) -> None:
        """Called once when it stops being the chosen one, also on removal and on a change of list."""

    @staticmethod
    def of(when: Callable[[T], object], do: Callable[[T], object], name: str | None = None) -> "Rule[T]":
        """Make a rule from two functions."""
        return _Functions(when, do, name or getattr(do, "__name__", "rule").strip("<>"))


class _Functions(Rule[T]):
    def __init__(self, when: Callable[[T], object], do: Callable[[T], object], name: str) -> None:
        self.when, self.do, self.name = when, do, name

    def can_execute(self, me: T) -> bool:
        return bool(self.when(me))

    def execute(self, me: T) -> None:
        self.do(me)


def name_of(rule: object) -> str:
    return str(getattr(rule, "name", type(rule).__name__))


def is_passive(rule: object) -> bool:
    return bool(getattr(rule, "passive", False))


def hook(rule: object, name: str) -> Callable[[Any], object] | None:
    """The rule's own `on_enter` or `on_exit`, if it has one."""
    method = getattr(rule, name, None)
    return None if getattr(method, "__func__", None) is getattr(Rule, name) else method


def checked(rules: Iterable[IRule[T]]) -> tuple[IRule[T], ...]:
    """The rules as a tuple, or a TypeError that says which is not a rule."""
    listed = tuple(rules)
    for rule in listed:
        if isinstance(rule, type):
            raise TypeError(f"{rule.__name__} is a class. Put an object in the list: {rule.__name__}()")
        for method in ("can_execute", "execute"):
            found = getattr(rule, method, None)
            if not callable(found) or getattr(found, "__func__", None) is getattr(Rule, method):
                label = name_of(rule) if isinstance(rule, Rule) else repr(rule)
                raise TypeError(f"{label} is not a rule: it has no {method}(me) method")
    return listed

"""Hearing of every change to an object's attributes, for the few that are too many to keep looking at."""

from collections.abc import Callable
from typing import Any


class Attributes(dict[str, Any]):
    """Takes the place of a `__dict__`, and tells listeners of each change. One that returns False is dropped."""

    listeners: list[Callable[[], bool]]

    @classmethod
    def of(cls, thing: "Telling") -> "Attributes":
        if not isinstance(attributes := vars(thing), cls):
            object.__setattr__(thing, "__dict__", attributes := cls(attributes))
            attributes.listeners = []
        return attributes

    def tell(self) -> None:
        self.listeners = [listener for listener in self.listeners if listener()]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class Telling:
    """Python assigns to a `__dict__` behind its back, so the class has to tell too."""


def _telling(edit: Callable[..., Any], attributes_of: Callable[[Any], object]) -> Callable[..., Any]:
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if type(attributes := attributes_of(self)) is Attributes:
            attributes.tell()
        return edit(self, *arguments, **keywords)

    return method


for _edit in ("__setitem__", "__delitem__", "__ior__", "update", "setdefault", "pop", "popitem", "clear"):
    setattr(Attributes, _edit, _telling(getattr(dict, _edit), lambda attributes: attributes))
for _edit in ("__setattr__", "__delattr__"):
    setattr(Telling, _edit, _telling(getattr(object, _edit), vars))

"""A call that is put off, and the triggers that hold or cancel it."""

from collections.abc import Callable, Iterable


class Trigger:
    """Counts as fired once `fire` has been called, and also whenever `when()` is true."""

    __slots__ = ("_fired", "_when")

    def __init__(self, when: Callable[[], object] | None = None) -> None:
        if when is not None and not callable(when):
            raise TypeError(f"a trigger takes a function, as in Trigger(lambda: unit.is_dead), not {when!r}")
        self._when, self._fired = when, False

    @property
    def fired(self) -> bool:
        return self._fired or (self._when is not None and bool(self._when()))

    def fire(self) -> None:
        self._fired = True


class Action:
    """`function(*args)`, when its turn comes. It holds the queue until `done` fires, and is dropped if `stale` has."""

    __slots__ = ("_name", "args", "done", "function", "stale")

    def __init__(
        self,
        function: Callable[..., object],
        *args: object,
        done: Trigger | None = None,
        stale: Trigger | None = None,
        name: str | None = None,
    ) -> None:
        if not callable(function):
            raise TypeError(f"an action takes a function and then its arguments: Action(walk, unit), not {function!r}")
        for trigger in (done, stale):
            if trigger is not None and not isinstance(trigger, Trigger):
                raise TypeError(f"done and stale take a Trigger, not {trigger!r}; wrap a function as Trigger(function)")
        self.function, self.args, self.done, self.stale, self._name = function, args, done, stale, name

    @property
    def name(self) -> str:
        return self._name or str(getattr(self.function, "__name__", self.function))

    @property
    def is_stale(self) -> bool:
        return self.stale is not None and self.stale.fired

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.args))})"


class ActionList(list[Action]):
    """An action whose function returns one of these is replaced by the actions in it."""

    __slots__ = ()

    def __add__(self, more: Iterable[Action]) -> "ActionList":  # type: ignore[override]
        """A plain list would be taken for a result, and its actions lost."""
        return ActionList([*self, *more])

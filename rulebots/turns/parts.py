"""What an object can do follows from the parts that it is made of."""

from collections.abc import Callable, Container, Iterable
from typing import Any, Generic, Protocol, TypeVar

from rulebots.core.errors import InputError
from rulebots.turns.action import Action, ActionList, Trigger
from rulebots.turns.queue import ActionProcessor


class Assembly(Protocol):
    @property
    def parts(self) -> Container[str]: ...


T = TypeVar("T", bound=Assembly)


class IllegalOrder(InputError):
    """An order that cannot be carried out. The message says why, and nothing has been spent."""


class Filter:
    """Matches objects whose `parts` hold all these names, and none of those that start with "!"."""

    def __init__(self, *parts: str) -> None:
        for part in parts:
            if not isinstance(part, str) or not part.removeprefix("!"):
                raise TypeError(f'a filter takes names of parts, as in Filter("legs", "!asleep"), not {part!r}')
        self._wishes = [(part.removeprefix("!"), part[0] != "!") for part in parts]

    def matches(self, thing: Assembly) -> bool:
        return self.mismatch(thing) is None

    def mismatch(self, thing: Assembly) -> str | None:
        parts = thing.parts
        for part, wanted in self._wishes:
            if (part in parts) != wanted:
                return f'it {"lacks" if wanted else "has"} the part "{part}"'
        return None


class Ability(Generic[T]):
    """Something done to a cell. Like a rule, one object serves everyone who has the parts that it `needs`."""

    needs = Filter()

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    def hindrance(self, me: T) -> str | None:
        """Why it cannot act now, on any cell."""
        return None

    def objection(self, me: T, cell: Any) -> str | None:
        """Why it cannot act on this cell."""
        return None

    def actions(self, me: T, cell: Any) -> Iterable[Action]:
        """Called only when there is no refusal, so this is the place to pay."""
        raise NotImplementedError(f"{type(self).__name__} needs an actions(self, me, cell) method")

    def refresh(self, me: T) -> None:
        """To be called once a round."""

    def can_act(self, me: T) -> bool:
        return not (self.needs.mismatch(me) or self.hindrance(me))

    def refusal(self, me: T, cell: Any) -> str | None:
        return self.needs.mismatch(me) or self.hindrance(me) or self.objection(me, cell)

    def order(self, me: T, cell: Any, stale: Trigger | None = None) -> Action:
        """An action that uses the ability, or `IllegalOrder`. It is judged again when it runs, and may do nothing."""
        if refusal := self.refusal(me, cell):
            raise IllegalOrder(f"Cannot {self.name}: {refusal}.")
        return Action(self._use, me, cell, stale=stale, name=self.name)

    def _use(self, me: T, cell: Any) -> ActionList:
        return ActionList(() if self.refusal(me, cell) else self.actions(me, cell))


class Processor(Generic[T]):
    """Queues `function(thing)` for things that match a filter. It goes stale for one that stops matching."""

    def __init__(self, queue: ActionProcessor, filter: Filter, function: Callable[[T], object]) -> None:
        self._queue, self._filter, self._function = queue, filter, function

    def process(self, thing: T) -> None:
        if self._filter.matches(thing):
            self._queue.add(Action(self._function, thing, stale=Trigger(lambda: not self._filter.matches(thing))))

    def process_all(self, things: Iterable[T]) -> None:
        """`things` is usually a Repository."""
        for thing in things:
            self.process(thing)

"""A table's rows as repositories of handles and of actors."""

from collections.abc import Callable, Hashable, Iterator, MutableMapping
from typing import Any, TypeVar

from rulebots.core.actor import Actor
from rulebots.core.errors import RuleError
from rulebots.core.repository import Repository
from rulebots.core.rule import IRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.engine.orders import LEAVE, push
from rulebots.engine.runner import Runner
from rulebots.engine.snapshot import Rules

H = TypeVar("H", bound=Handle)
T = TypeVar("T")


class RowActor(Actor[H]):
    """An actor whose list and current rule are cells of the table."""

    def __init__(self, me: H, runner: Runner) -> None:
        self.me, self._runner = me, runner

    def __eq__(self, other: object) -> bool:
        return self.me == other.me if isinstance(other, RowActor) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.me)

    @property
    def _is_present(self) -> bool:
        return bool(self.me._table.present[self.me._slot])

    @property
    def _rules(self) -> Rules:  # type: ignore[override]
        return self._runner.batches[self.me._table.rules[self.me._slot]].rules if self._is_present else ()

    @property
    def _current(self) -> IRule[H] | None:
        number = self.me._table.choice[self.me._slot]
        return self._rules[number] if number != NOBODY and self._is_present else None

    @_current.setter
    def _current(self, rule: IRule[H] | None) -> None:
        if self._runner.table.deciding:
            raise RuleError("act() and stop() are for use between ticks; assign to actor.rules instead")
        self.me._table.choice[self.me._slot] = NOBODY if rule is None else list(map(id, self._rules)).index(id(rule))

    def _wake(self, seconds: float) -> None:
        """The table is its mind, and the world keeps its clock."""

    def _change_rules(self, rules: Rules) -> None:
        if self._is_present:
            self._runner.assign(self.me._slot, rules)


class _Rows(MutableMapping[Any, T]):
    def __init__(self, runner: Runner, wrap: Callable[[Any], T]) -> None:
        self._runner, self._table, self._wrap = runner, runner.table, wrap

    def __getitem__(self, id: Hashable) -> T:
        if (slot := self._table.slot_of(id)) == NOBODY:
            raise KeyError(id)
        return self._wrap(self._table.handle(slot))

    def __setitem__(self, id: Hashable, item: T) -> None:
        raise TypeError("a world makes its own characters and actors; use world.factory.create")

    def __delitem__(self, id: Hashable) -> None:
        slot = self._table.slot_of(id)
        if self._table.deciding:
            push(self._table, LEAVE, slot, slot, 0, 0.0)
        else:
            self._runner.stop(slot)
            self._table.dismiss(slot)

    def __iter__(self) -> Iterator[int]:
        ids: list[int] = self._table.array("id")[self._table.array("present") != 0].tolist()
        return iter(ids)

    def __len__(self) -> int:
        return int(self._table.array("present").sum())


class RowRepository(Repository[T]):
    def __init__(self, runner: Runner, wrap: Callable[[Any], T]) -> None:
        self._items = _Rows(runner, wrap)

    def __contains__(self, item: object) -> bool:
        handle = item.me if isinstance(item, RowActor) else item
        found = self.get(handle.id) if isinstance(handle, Handle) else None
        return found == item and getattr(found, "me", found) is handle and found is not None

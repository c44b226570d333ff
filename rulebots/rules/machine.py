"""A state machine of rule lists."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from rulebots.core.errors import suggest
from rulebots.core.limits import MAX_PARTS
from rulebots.core.rule import Rule, is_passive, name_of
from rulebots.rules.combinators import Choosing, Part, checked_condition, checked_seconds, holds, mind_of, ticks_in
from rulebots.rules.transitions import ANY, StateName, Transition, Transitions, read_transitions

MAX_TRANSITIONS = 128


class Machine(Choosing):
    """Each fighter is in one of the `states`, and chooses from that state's rules.

    Whenever the machine is asked, it first takes the first of the `transitions` that leaves that state and holds.
    """

    ANY = ANY

    def __init__(
        self, start: StateName, states: Mapping[Any, Part | Sequence[Part]], transitions: Transitions = ()
    ) -> None:
        if not isinstance(states, Mapping):
            raise TypeError(f'the states must be a dict, such as {{"calm": [Wander()]}}, not {states!r}')
        if not 0 < len(states) <= MAX_PARTS:
            raise ValueError(f"Machine takes from 1 to {MAX_PARTS} states, not {len(states)}")
        for name in states:
            if not isinstance(name, str | Enum) or name == ANY:
                raise TypeError(f'a state is named by a word such as "calm", or by a member of an Enum, not {name!r}')
        self.names = tuple(states)
        self.start = _label(self.names[_place_of(start, self.names, "the start is")])
        self._start = self.names.index(start)
        if len(listed := read_transitions(transitions)) > MAX_TRANSITIONS:
            raise ValueError(f"Machine takes at most {MAX_TRANSITIONS} transitions, not {len(listed)}")
        self.transitions = tuple(Arrow(transition, self.names) for transition in listed)
        super().__init__(*(State(_label(name), rules) for name, rules in states.items()))
        # These keep their names when it is nested, so that `state_of` works on the object that the user made.
        self._state, self._since = f"{self._now} in", f"{self._now} since"

    @property
    def asks(self) -> tuple[Any, ...]:
        return (*self.transitions, *self.parts)

    def state_of(self, me: Any) -> StateName:
        """The name of the state that a fighter is in."""
        name: StateName = self.names[self._index(me)]
        return name

    def can_execute(self, me: Any) -> bool:
        if not mind_of(me).rule_state[self._state]:
            self._go(me, self._start)
        now = self._index(me)
        for arrow in self.transitions:
            if arrow.leaves(now) and self._ticks_there(me) >= ticks_in(me, arrow.after) and arrow.can_execute(me):
                now = arrow._to
                self._go(me, now)
                break
        for index, state in enumerate(self.parts):
            if index == now and state.can_execute(me):
                mind_of(me).rule_state[self._next] = 2**index
                return True
        return False

    def _index(self, me: Any) -> int:
        number = int(mind_of(me).rule_state[self._state])
        return number - 1 if number else self._start

    def _ticks_there(self, me: Any) -> float:
        return float(mind_of(me).age - mind_of(me).rule_state[self._since])

    def _go(self, me: Any, index: int) -> None:
        mind_of(me).rule_state[self._state] = index + 1
        mind_of(me).rule_state[self._since] = mind_of(me).age


class State(Choosing):
    """One state's rules, which are asked as a fighter's own list is. It may have none."""

    takes_passive_parts = True
    fewest_parts = _levels = 0

    def __init__(self, name: str, rules: Part | Sequence[Part] | None) -> None:
        self.name = name
        try:
            super().__init__(*(rules if isinstance(rules, list | tuple) else [] if rules is None else [rules]))
        except (TypeError, ValueError) as error:
            raise type(error)(f'in the state "{name}": {error}') from None
        self.name, self.passive = name, False
        self._passive = sum(2**index for index, part in enumerate(self.parts) if is_passive(part))

    def can_execute(self, me: Any) -> bool:
        for index, part in enumerate(self.parts):
            if part.can_execute(me):
                if not self._has(self._passive, index):
                    mind_of(me).rule_state[self._next] = 2**index
                    return True
                mind_of(me).run_passive(part)
        return False


class Arrow(Rule[Any]):
    """A transition that has been checked. It applies when its condition holds."""

    def __init__(self, transition: Transition, names: tuple[StateName, ...]) -> None:
        source, when, to, after = transition
        self._to = _place_of(to, names, "a transition leads to")
        if source in (ANY, None, ...) or (source == "any" and source not in names):
            sources, origin = set(range(len(names))) - {self._to}, "any"
        else:
            listed = list(source) if isinstance(source, list | tuple | set | frozenset) else [source]
            sources = {_place_of(name, names, "a transition leaves") for name in listed}
            origin = ", ".join(_label(names[index]) for index in sorted(sources))
        self._sources = sum(2**index for index in sources)
        self.name = f"{origin} → {_label(to)}"
        try:
            self.after = checked_seconds(after)
            self.condition: Any = None if when is None else checked_condition(when)
        except (TypeError, ValueError) as error:
            raise type(error)(f"in the transition {self.name}: {error}") from None
        if not self.asks and (called := getattr(when, "__name__", "<")).isidentifier():
            self.name += f" if {called}"
        if self.after:
            self.name += f" after {self.after:g} s"

    @property
    def asks(self) -> tuple[Any, ...]:
        return (self.condition,) if hasattr(self.condition, "can_execute") else ()

    def leaves(self, index: int) -> bool:
        return bool(self._sources >> index & 1)

    def can_execute(self, me: Any) -> bool:
        return self.condition is None or holds(self.condition, me)

    def execute(self, me: Any) -> None:
        """Its machine takes it."""


def _label(name: Any) -> str:
    return str(name.name if isinstance(name, Enum) else name)


def _place_of(name: Any, names: tuple[StateName, ...], role: str) -> int:
    if name not in names:
        given = name_of(name) if hasattr(name, "can_execute") else _label(name)
        raise ValueError(f'{role} "{given}", which is not a state. {suggest(given, list(map(_label, names)))}')
    return names.index(name)

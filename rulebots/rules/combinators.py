"""Rules made of rules. Each compiles when its parts do, and keeps its state per fighter in `me.rule_state`.

Timers count `me.age`, which runs on when a fighter crosses to a region with another clock.
"""

import copy
import hashlib
import math
from collections.abc import Callable
from numbers import Real
from types import CellType
from typing import Any

from rulebots.core.limits import MAX_NESTING, MAX_PARTS
from rulebots.core.mind import Mind
from rulebots.core.rule import IRule, Rule, checked, is_passive, name_of
from rulebots.core.written import as_written
from rulebots.engine.handle import Handle

Part = IRule[Any]


def mind_of(me: Any) -> Any:
    """Where its clock and its state are: in a fighter itself, or in the `Actor` of any other object."""
    if isinstance(me, Handle):
        return me
    return Mind.of(me)


def _enter(part: Any, me: Any) -> None:
    if hasattr(part, "on_enter"):
        part.on_enter(me)


def _exit(part: Any, me: Any) -> None:
    if hasattr(part, "on_exit"):
        part.on_exit(me)


def _is_busy(part: Any, me: Any) -> bool:
    if isinstance(part, Combinator):
        return part.is_busy(me)
    return False


def _signature(thing: object, depth: int = 0) -> object:
    """What tells one rule from another, alike in every process."""
    if thing is None or isinstance(thing, bool | int | float | str) or depth > 3 * MAX_NESTING:
        return thing if depth <= 3 * MAX_NESTING else None
    if isinstance(thing, list | tuple):
        return [_signature(item, depth + 1) for item in thing]
    if code := getattr(thing, "__code__", None):
        code = as_written(code)
        held = [cell.cell_contents for cell in getattr(thing, "__closure__", None) or () if cell != CellType()]
        numbers = [value for value in held if isinstance(value, int | float | str)]
        return code.co_qualname, code.co_firstlineno, code.co_code, *numbers
    settings = vars(thing) if hasattr(thing, "can_execute") and hasattr(thing, "__dict__") else {}
    named = {name: _signature(value, depth + 1) for name, value in settings.items() if not name.startswith("_")}
    return type(thing).__name__, sorted(named.items())


def checked_seconds(seconds: float) -> float:
    if not (isinstance(seconds, Real) and seconds >= 0):
        raise ValueError(f"seconds must be 0 or more, not {seconds!r}")
    return float(seconds)


def ticks_in(me: Any, seconds: float) -> float:
    return float(seconds / mind_of(me).dt - 1e-9)


def checked_condition(condition: Any) -> Any:
    if not (callable(condition) or hasattr(condition, "can_execute")) or isinstance(condition, type):
        raise TypeError(f"the condition must be a function of the fighter, or a rule object, not {condition!r}")
    return condition


def holds(condition: Any, me: Any) -> bool:
    if hasattr(condition, "can_execute"):
        return bool(condition.can_execute(me))
    return bool(condition(me))


class Combinator(Rule[Any]):
    """A subclass sets its own settings first, since they go into the names of its state."""

    takes_passive_parts = False
    fewest_parts = 1
    _levels = 1
    """Of nesting, that it counts for."""

    def __init__(self, *parts: Part) -> None:
        self.parts: tuple[Any, ...] = checked(parts)
        kind = type(self).__name__
        self._depth: int = self._levels + max((getattr(part, "_depth", 0) for part in parts), default=0)
        if not self.fewest_parts <= len(parts) <= MAX_PARTS:
            raise ValueError(f"{kind} takes from {self.fewest_parts} to {MAX_PARTS} rules, not {len(parts)}")
        if self._depth > MAX_NESTING:
            raise ValueError(f"combinators nest at most {MAX_NESTING} deep; write part of this as a rule class")
        passive = [name_of(part) for part in parts if is_passive(part)]
        if passive and not self.takes_passive_parts:
            raise ValueError(f"{passive[0]} is passive, so {kind} could never choose it; put it in the list itself")
        self.passive = len(passive) == len(parts)
        self.name = f"{kind}({', '.join(map(name_of, parts))})"
        self._place(f"{kind} {hashlib.sha256(repr(_signature(self)).encode()).hexdigest()[:8]}")

    def _place(self, path: str) -> None:
        """Name the state of this node and of those below. They are copied, so one used twice has two states."""
        self._now, self._next, self._timer = f"{path} now", f"{path} next", f"{path} waits_until"
        self.parts = tuple(copy.copy(part) if isinstance(part, Combinator) else part for part in self.parts)
        for index, part in enumerate(self.parts):
            if isinstance(part, Combinator):
                part._place(f"{path}.{index}")

    @property
    def asks(self) -> tuple[Any, ...]:
        """Its conditions and its parts, in the order in which it asks them."""
        return self.parts

    def score(self, me: Any) -> float:
        """For a Best around it: the highest among the parts that it has just chosen."""
        highest = -math.inf
        for index, part in enumerate(self.parts):
            if self._is_next(me, index):
                highest = max(part.score(me), highest)
        return highest

    def _is_next(self, me: Any, index: int) -> bool:
        return True

    def _set_timer(self, me: Any, seconds: float) -> None:
        mind = mind_of(me)
        mind.rule_state[self._timer] = mind.age + ticks_in(me, seconds)

    def _has_time(self, me: Any) -> bool:
        mind = mind_of(me)
        return bool(mind.age < mind.rule_state[self._timer])

    def is_busy(self, me: Any) -> bool:
        """Whether it is in the middle of something, which a Cooldown around it lets it finish."""
        busy = False
        for part in self.parts:
            busy = busy or _is_busy(part, me)
        return busy


class Around(Combinator):
    takes_passive_parts = True

    def execute(self, me: Any) -> None:
        self.parts[0].execute(me)

    def on_enter(self, me: Any) -> None:
        _enter(self.parts[0], me)

    def on_exit(self, me: Any) -> None:
        _exit(self.parts[0], me)


class When(Around):
    """`then`, but only while `condition` holds: a function of the fighter, or a rule that would apply."""

    def __init__(self, condition: Callable[[Any], object] | Part, then: Part) -> None:
        self.condition = checked_condition(condition)
        super().__init__(then)

    @property
    def asks(self) -> tuple[Any, ...]:
        return (self.condition, *self.parts)

    def can_execute(self, me: Any) -> bool:
        return holds(self.condition, me) and self.parts[0].can_execute(me)


class Cooldown(Around):
    """`part`, and then not again for `seconds`."""

    def __init__(self, part: Part, seconds: float) -> None:
        self.seconds = checked_seconds(seconds)
        super().__init__(part)

    def can_execute(self, me: Any) -> bool:
        return (not self._has_time(me) or self.is_busy(me)) and self.parts[0].can_execute(me)

    def execute(self, me: Any) -> None:
        self.parts[0].execute(me)
        self._set_timer(me, self.seconds)


class Commit(Around):
    """Once `part` is chosen, keep executing it for `seconds` even if it stops applying. It cures dithering."""

    takes_passive_parts = False

    def __init__(self, part: Part, seconds: float) -> None:
        self.seconds = checked_seconds(seconds)
        super().__init__(part)

    def can_execute(self, me: Any) -> bool:
        return (mind_of(me).is_alive and self._has_time(me)) or bool(self.parts[0].can_execute(me))

    def is_busy(self, me: Any) -> bool:
        return self._has_time(me) or _is_busy(self.parts[0], me)

    def on_enter(self, me: Any) -> None:
        self._set_timer(me, self.seconds)
        _enter(self.parts[0], me)

    def on_exit(self, me: Any) -> None:
        mind_of(me).rule_state[self._timer] = 0
        _exit(self.parts[0], me)


class Choosing(Combinator):
    """`can_execute` notes which parts are to run, a bit for each, and `execute` starts, stops and runs them."""

    def _has(self, bits: float, index: int) -> bool:
        return bool(int(bits) // 2**index % 2)

    def _is_next(self, me: Any, index: int) -> bool:
        return self._has(mind_of(me).rule_state[self._next], index)

    def execute(self, me: Any) -> None:
        now, chosen = mind_of(me).rule_state[self._now], mind_of(me).rule_state[self._next]
        self._keep_only(me, chosen)
        for index, part in enumerate(self.parts):
            if self._has(chosen, index):
                if not self._has(now, index):
                    _enter(part, me)
                part.execute(me)

    def on_exit(self, me: Any) -> None:
        self._keep_only(me, 0.0)

    def _keep_only(self, me: Any, chosen: float) -> None:
        for index, part in enumerate(self.parts):
            if self._has(mind_of(me).rule_state[self._now], index) and not self._has(chosen, index):
                _exit(part, me)
        mind_of(me).rule_state[self._now] = chosen


class FirstOf(Choosing):
    """The first of its parts that applies: a list inside the list."""

    def can_execute(self, me: Any) -> bool:
        for index, part in enumerate(self.parts):
            if part.can_execute(me):
                mind_of(me).rule_state[self._next] = 2**index
                return True
        return False


class Parallel(Choosing):
    """Every one of its parts that applies, in the same tick."""

    takes_passive_parts = True

    def can_execute(self, me: Any) -> bool:
        chosen = 0
        for index, part in enumerate(self.parts):
            if part.can_execute(me):
                chosen += 2**index
        mind_of(me).rule_state[self._next] = chosen
        return chosen > 0


class Steps(Choosing):
    """One part after another, starting when the first applies. Interrupted, it starts again from the first.

    Each runs for as long as it applies, or for `seconds` at most; with 0, that is one tick. One that does not
    apply when its turn comes is passed over.
    """

    def __init__(self, *parts: Part, seconds: float = math.inf) -> None:
        self.seconds = checked_seconds(seconds)
        super().__init__(*parts)

    def can_execute(self, me: Any) -> bool:
        now, has_time = mind_of(me).rule_state[self._now], self._has_time(me)
        for index, part in enumerate(self.parts):
            if (index == 0 if now == 0 else 2**index > now or (2**index == now and has_time)) and part.can_execute(me):
                mind_of(me).rule_state[self._next] = 2**index
                return True
        return False

    def execute(self, me: Any) -> None:
        if mind_of(me).rule_state[self._next] != mind_of(me).rule_state[self._now]:
            self._set_timer(me, self.seconds)
        super().execute(me)

    def is_busy(self, me: Any) -> bool:
        return bool(mind_of(me).rule_state[self._now])

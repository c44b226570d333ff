"""A state machine's transitions, from any of the ways in which people write them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from rulebots.core.errors import suggest
from rulebots.rules.combinators import Part

StateName = str | Enum
ANY = "*"
_FORM = 'write (from, condition, to), such as ("calm", is_hurt, "angry")'
_KEYS = {"from": "source", "when": "when", "condition": "when", "to": "to", "after": "after"}


class Transition(NamedTuple):
    source: StateName | Sequence[StateName] | None
    """One state, several, or "*" for any other."""
    when: Callable[[Any], object] | Part | None
    to: StateName
    after: float = 0
    """The seconds that the fighter must have spent in the state."""


Transitions = Sequence[Transition | Sequence[Any] | Mapping[str, Any]] | Mapping[Any, Any]


def read_transitions(written: Transitions) -> list[Transition]:
    """It checks only their shape, so a scene's conditions may still be names."""
    if isinstance(written, Mapping):
        return [_one(entry) for source, exits in written.items() for entry in _leaving(source, exits)]
    if not isinstance(written, list | tuple):
        raise TypeError(f"the transitions must be a list, not {written!r}. For each, {_FORM}")
    return [_one(entry) for entry in written]


def _leaving(source: Any, exits: Any) -> Iterator[object]:
    """For `{from: [(condition, to), ...]}`, `{from: {to: condition}}` and `{(from, to): condition}`."""
    if isinstance(exits, Mapping):
        yield from ((source, condition, to) for to, condition in exits.items())
    elif isinstance(exits, list | tuple):
        for way in exits if all(isinstance(way, list | tuple | Mapping) for way in exits) else [exits]:
            yield {"from": source, **way} if isinstance(way, Mapping) else (source, *way)
    else:
        yield (source[0], exits, source[1]) if isinstance(source, tuple) and len(source) == 2 else (source, exits)


def _one(entry: object) -> Transition:
    if isinstance(entry, Transition):
        return entry
    if isinstance(entry, Mapping):
        for key in entry:
            if key not in _KEYS:
                raise ValueError(f"a transition has no key {key!r}. {suggest(key, _KEYS)}")
        given = {_KEYS[key]: value for key, value in entry.items()}
        if "to" not in given or not given.keys() & {"when", "after"}:
            raise ValueError(f'a transition needs "to", and "when" or "after", but has only {", ".join(entry)}')
        return Transition(given.get("source", ANY), given.get("when"), given["to"], given.get("after", 0))
    if not isinstance(entry, list | tuple) or len(entry) != 3:
        raise TypeError(f"{entry!r} is not a transition: {_FORM}")
    source, when, to = entry
    if _is_name(when) and not _is_name(to):
        when, to = to, when
    is_delay = isinstance(when, int | float) and not isinstance(when, bool)
    return Transition(source, None, to, when) if is_delay else Transition(source, when, to)


def _is_name(thing: object) -> bool:
    return isinstance(thing, Enum) or (isinstance(thing, str) and ":" not in thing)

"""Which old entry of a list each new one used to be, so that its comments and its spelling can follow it."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any


def same(one: Any, other: Any) -> bool:
    """Unlike `==`, it tells 1 from true, and takes nan for itself."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and (one == other or repr(one) == repr(other))


def earlier_places(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new entry, its place among the old ones, or None if it was added."""
    found: list[int | None] = [None] * len(new)
    marks: tuple[Callable[[Any], object], ...] = (repr, _name)
    for mark in marks:
        free, taken = defaultdict[object, deque[int]](deque), set(found)
        for place, entry in enumerate(old):
            if place not in taken and mark(entry) is not None:
                free[mark(entry)].append(place)
        for place, entry in enumerate(new):
            if found[place] is None and free[mark(entry)]:
                found[place] = free[mark(entry)].popleft()
    left = deque(sorted(set(range(len(old))) - set(found)))
    for place, entry in enumerate(new):
        if found[place] is None and left and (len(old) == len(new) or _are_alike(old[left[0]], entry)):
            found[place] = left.popleft()
    return found


def earlier_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """For each key that was there before, what it was called."""
    gone = [key for key in old if key not in new]
    keys = {key: key for key in new if key in old}
    for key in new:
        if key not in old and (was := next((was for was in gone if _are_alike(old[was], new[key])), None)):
            keys[key] = was
            gone.remove(was)
    return keys


def _name(entry: Any) -> str | None:
    name = entry.get("rule", entry.get("name")) if isinstance(entry, dict) else entry
    return name if isinstance(name, str) else None


def _are_alike(old: Any, new: Any) -> bool:
    """Two tables are, if they agree in at least half of the keys of the smaller."""
    if not (isinstance(old, dict) and isinstance(new, dict)) or old.get("rule") != new.get("rule"):
        return False
    shared = sum(key in new and same(value, new[key]) for key, value in old.items())
    return 2 * shared >= max(min(len(old), len(new)), 1)

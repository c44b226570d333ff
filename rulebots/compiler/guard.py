"""Everything outside its own source that a translation depends on, and a cheap check that none of it has changed.

Each dependency is a Python expression, such as `rule.execute.__globals__['LOW']`. So a translation serves any rule
object for which these expressions give things of the same shape. Numbers and strings are settings: the machine code
reads them from memory, so changing one compiles nothing.
"""

import builtins
import functools
import struct
from collections.abc import Callable
from types import CodeType, MethodType
from typing import Any

from rulebots.core.written import as_written

_SETTINGS: dict[type, str] = {int: "number", float: "number", bool: "bool", str: "str"}
WORDS_A_SETTING = 3
"""A number has whether it is an int, the int and the float. A bool or a string's code is in the middle word."""


class Known:
    """An object that the translator can look at, and the expression that leads to it.

    Our own code has no path: it does not change while we run, so it is not watched.
    """

    def __init__(self, path: str | None, value: Any, owner: "Known | None" = None) -> None:
        self.path, self.value = path, value
        self.owner = owner
        """What it is an attribute of."""
        # A bound method is a new object at each look, and what was translated for it must be found again.
        self._identity = path or (value if isinstance(value, MethodType) else id(value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def step(self, way: str, value: object) -> "Known":
        """Something reached from this one. `way` has `{}` for this one's path."""
        return Known(self.path and way.replace("{}", self.path, 1), value, self)


def setting_sort(value: object) -> str | None:
    """Which sort of setting a value can be, if any."""
    return None if type(value) is int and not -(2**63) <= value < 2**63 else _SETTINGS.get(type(value))


class Guard:
    def __init__(self) -> None:
        self._seen: dict[str, object] = {}
        self._settings: dict[str, int] = {}
        self._roots: list[object] = []
        self._is_torn = False

    def root(self, thing: object, name: str) -> Known:
        """An object that the rule does not lead to. `name` is "system" for the parts of one, and else "other"."""
        if not any(thing is root for root in self._roots):
            self._roots.append(thing)
        return Known(f"{name}[{[id(root) for root in self._roots].index(id(thing))}]", thing)

    def watch(self, known: Known) -> None:
        """Depend on a path leading to this very object."""
        if known.path:  # translating takes several ticks, in which the object may change
            self._is_torn |= not self._fits(known.path, known.value, self._seen.setdefault(known.path, known.value))

    def require(self, condition: str) -> None:
        """Depend on an expression staying true."""
        self.watch(Known(f"bool({condition})", True))

    def setting(self, known: Known) -> int:
        """Depend on a path leading to the same sort of setting. Returns where its words begin."""
        assert known.path is not None
        first = self._settings.setdefault(known.path, WORDS_A_SETTING * len(self._settings))
        self.watch(known)
        return first

    def read(self, rule: object) -> dict[str, Any] | None:
        """What the expressions give for this rule, or None if the translation does not fit it."""
        try:
            values = dict(zip(self._seen, self._reader(rule), strict=True))
        except Exception:  # whatever has gone missing, Python will say so when the rule runs
            return None
        fits = all(self._fits(path, values[path], seen) for path, seen in self._seen.items())
        return values if fits and not self._is_torn else None

    def _fits(self, path: str, value: object, seen: object) -> bool:
        if isinstance(value, CodeType) and isinstance(seen, CodeType):
            return as_written(value) is as_written(seen)
        return value is seen or (path in self._settings and setting_sort(value) == setting_sort(seen))

    def packed(self, values: dict[str, Any], code: Callable[[str], int]) -> bytes:
        """The settings among these values, as the machine code reads them."""
        settings = (code(value) if isinstance(value, str) else value for value in map(values.get, self._settings))
        words = ((0, 0, each) if isinstance(each, float) else (1, each, each) for each in settings)
        return b"".join(struct.pack("qqd", *each) for each in words)

    def checker(self, rule: object, values: dict[str, Any]) -> Callable[[], bool]:
        """A function that says whether `read` would still give these values. It runs every tick."""
        check: Callable[[], bool] = self._checker(rule, *values.values())
        return check

    @property
    def is_empty(self) -> bool:
        return not self._seen

    @property
    def _names(self) -> dict[str, Any]:
        return {"builtins": builtins, "system": self._roots, "other": self._roots}

    @functools.cached_property
    def _reader(self) -> Any:
        return eval(f"lambda rule: ({''.join(f'{path}, ' for path in self._seen)})", self._names)

    @functools.cached_property
    def _checker(self) -> Any:
        names = "".join(f", seen{index}" for index in range(len(self._seen)))
        tests = " and ".join(f"({path}) is seen{index}" for index, path in enumerate(self._seen))
        scope = self._names
        exec(_CHECKER.format(names=names, tests=tests or True), scope)
        return scope["make"]


_CHECKER = """
def make(rule{names}):
    def unchanged():
        try:
            return {tests}
        except Exception:
            return False
    return unchanged
"""

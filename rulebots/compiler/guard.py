"""Everything outside its own source that a translated rule depends on, and a cheap check that none has changed.

Each dependency is a Python expression that starts from `rule`, such as `rule.execute.__globals__['LOW']`. So a
translation serves any rule object for which these expressions give things of the same shape.
"""

import builtins
import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from rulebots.compiler.exact import LARGE


class Known(NamedTuple):
    """An object that the translator can look at, and the expression that leads to it."""

    path: str
    value: Any


def setting_type(value: object) -> type | None:
    """The type under which a value is passed to compiled code, if it can be."""
    kind = type(value)
    return kind if kind in (float, bool, str) or (type(value) is int and abs(value) < LARGE) else None


class Guard:
    def __init__(self) -> None:
        self._seen: dict[str, object] = {}

    def watch(self, known: Known) -> int:
        """Depend on a setting's type, or on any other object being that very object. Returns its place in `read`."""
        self._seen.setdefault(known.path, known.value)
        return list(self._seen).index(known.path)

    def require(self, condition: str) -> None:
        """Depend on an expression staying true."""
        self.watch(Known(f"(({condition}) or None) and Ellipsis", ...))

    def read(self, rule: object) -> tuple[Any, ...] | None:
        """What the expressions give for this rule, or None if the translation does not fit it."""
        try:
            values: tuple[Any, ...] = self._reader(rule)
        except Exception:  # whatever has gone missing, Python will say so when the rule runs
            return None
        for value, seen in zip(values, self._seen.values(), strict=True):
            if value is not seen and (setting_type(seen) is None or setting_type(value) is not type(seen)):
                return None
        return values

    def checker(self, rule: object, values: tuple[Any, ...]) -> Callable[[], bool]:
        """A function that says whether `read` would still give these values. It runs every tick."""
        check: Callable[[], bool] = self._checker(rule, *values)
        return check

    @functools.cached_property
    def _reader(self) -> Any:
        return eval(f"lambda rule: ({''.join(f'{path}, ' for path in self._seen)})", {"builtins": builtins})

    @functools.cached_property
    def _checker(self) -> Any:
        names = ", ".join(f"seen{index}" for index in range(len(self._seen)))
        tests = " and ".join(f"({path}) is seen{index}" for index, path in enumerate(self._seen))
        scope: dict[str, Any] = {"builtins": builtins}
        exec(_CHECKER.format(names=names, tests=tests), scope)
        return scope["make"]


_CHECKER = """
def make(rule, {names}):
    def unchanged():
        try:
            return {tests}
        except Exception:
            return False
    return unchanged
"""

"""Values and calls as short text."""

import copy
import dataclasses
import functools
import inspect
import itertools
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any

from rulebots.engine.sets.order import ordered

_MOST_ITEMS, _DEEPEST, _LONGEST = 8, 3, 200


def shown(value: Any, depth: int = 0) -> str:
    """A value, short enough for a line of them."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}" if value.name else f"{type(value).__name__}({value.value})"
    if isinstance(value, float):
        short = f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
        # 1.99999 must not read as 2 beside a test of `< 2`.
        return repr(float(value)) if not depth and float(short).is_integer() and float(short) != value else short
    if isinstance(value, str):
        return f'"{_cut(value)}"'
    if isinstance(value, type) or inspect.isfunction(value):
        return value.__name__
    inner = functools.partial(shown, depth=depth + 1)
    if fields := fields_of(value):
        return f"{type(value).__name__}({_listed((f'{name}={inner(it)}' for name, it in fields.items()), depth)})"
    if isinstance(value, dict):
        return f"{{{_listed((f'{inner(key)}: {inner(it)}' for key, it in value.items()), depth)}}}"
    if isinstance(value, tuple | list) or (isinstance(value, set | frozenset) and value):
        left, right = "()" if isinstance(value, tuple) else "[]" if isinstance(value, list) else "{}"
        return f"{left}{_listed(map(inner, ordered(value)), depth)}{right}"
    return _own_text(value)


def fields_of(value: Any) -> dict[str, Any]:
    """Of a dataclass's instance. Anything else has none."""
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(type(value)) else ()
    return {field.name: getattr(value, field.name) for field in fields if hasattr(value, field.name)}


def as_it_is_now(value: Any) -> Any:
    """A copy of what state is made of, with the fighters themselves in it."""
    if type(value) in (list, set):
        return type(value)(map(as_it_is_now, value))
    if type(value) is dict:
        return {key: as_it_is_now(item) for key, item in value.items()}
    if fields := fields_of(value):
        value = copy.copy(value)
        for name, item in fields.items():
            object.__setattr__(value, name, as_it_is_now(item))
    return value


def arguments_of(method: Callable[..., object], given: Mapping[str, Any], spell: Callable[[Any], str]) -> list[str]:
    """From its variables as it starts. One that has a default is named, or left out if it has that value."""
    return [
        spell(given[name]) if default is inspect.Parameter.empty else f"{name}={spell(given[name])}"
        for name, default in _parameters(method)
        if name in given and not (type(given[name]) is type(default) and given[name] == default)
    ]


@functools.lru_cache(maxsize=512)
def _parameters(method: Callable[..., object]) -> list[tuple[str, object]]:
    return [(name, parameter.default) for name, parameter in inspect.signature(method).parameters.items()][1:]


def _listed(texts: Iterable[str], depth: int) -> str:
    first = ["…"] if depth >= _DEEPEST else list(itertools.islice(texts, _MOST_ITEMS + 1))
    return ", ".join(first[:_MOST_ITEMS] + ["…"] * (len(first) > _MOST_ITEMS))


def _own_text(value: object) -> str:
    if type(value).__repr__ is object.__repr__ or inspect.isgenerator(value):  # no address, which differs between runs
        return f"<{type(value).__name__}>"
    try:
        return _cut(" ".join(repr(value).split()))
    except Exception:  # a user's __repr__ must not fail the rule
        return f"<{type(value).__name__}>"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"

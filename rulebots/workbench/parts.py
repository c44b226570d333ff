"""The rules inside a rule."""

from collections.abc import Iterator
from typing import Any

from rulebots.rules.combinators import Combinator
from rulebots.rules.machine import Arrow


def parts_of(rule: object) -> tuple[Any, ...]:
    """In the order in which they are asked. The first of a `When` is its condition, which may be a function."""
    return rule.asks if isinstance(rule, Combinator | Arrow) else tuple(getattr(rule, "parts", ()))


def with_parts(rule: object) -> Iterator[Any]:
    yield rule
    for part in parts_of(rule):
        if hasattr(part, "can_execute"):
            yield from with_parts(part)

"""Which functions can meet a set. The others are left as they are, and pay nothing."""

import dataclasses
import dis
import functools
import itertools
import re
import typing
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from rulebots.compiler.source import codes_in
from rulebots.core.written import as_written
from rulebots.engine.authorship import is_users
from rulebots.engine.contents import Globals, access_to
from rulebots.engine.reach import Reach
from rulebots.engine.sets.rewriting import put_in_order

_SET_TYPE = re.compile(r"\b(set|frozenset|Set|FrozenSet|AbstractSet|MutableSet)\b")
_SET_OPERATORS = {"&", "|", "-", "^"}


def order_sets_among(things: list[object], drops: set[object]) -> bool:
    """Given a rule, and then all that it can reach. A set may be handed to any of its functions.

    `drops` has where other rules may leave a set for it: objects by id, and globals by name.
    Returns whether this rule has newly added its own.
    """
    functions = [thing for thing in things if isinstance(thing, FunctionType) and is_users(thing)]
    holders = {id(thing) for thing in things if access_to(thing) and not isinstance(thing, FunctionType | Globals)}
    codes = [code for function in functions for code in codes_in(as_written(function.__code__))]
    if not functions or (
        drops.isdisjoint(holders)
        and all(drops.isdisjoint(code.co_names) for code in codes)
        and not any(map(_gives_sets, things))
    ):
        return False
    for function in functions:
        put_in_order(function)
    is_new = id(things[0]) not in drops
    drops.update(holders, [id(things[0])], *map(_stored_globals, codes))
    return is_new


@functools.lru_cache(maxsize=4096)
def _stored_globals(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "STORE_GLOBAL"]


@functools.lru_cache(maxsize=256)
def order_sets_in_members(handle_class: type) -> None:
    """What a user's system adds to `me` is compiled along with the rules."""
    reach, classes = Reach(), [cls for cls in handle_class.__mro__ if is_users(cls)]
    reach.walk(classes)
    order_sets_among(list(reach.under(classes)), set())


def may_need_order(thing: object) -> bool:
    return isinstance(thing, set | frozenset) or (isinstance(thing, FunctionType) and is_users(thing))


def _gives_sets(thing: object) -> bool:
    if isinstance(thing, FunctionType):
        return is_users(thing) and _makes_sets(as_written(thing.__code__))
    if isinstance(thing, type):
        return issubclass(thing, set | frozenset) or any(_SET_TYPE.search(str(hint)) for hint in _hints(thing, set()))
    return isinstance(thing, set | frozenset)


def _hints(hint: object, seen: set[type]) -> Iterator[object]:
    """The types of a dataclass's fields, however deep. Its instances may come from `me.state`."""
    if isinstance(hint, type) and dataclasses.is_dataclass(hint) and hint not in seen:
        seen.add(hint)
        hints = [field.type for field in dataclasses.fields(hint)]
        with suppress(Exception):  # a name that is not defined stays text
            hints = list(typing.get_type_hints(hint).values())
        yield from hints
        yield from (found for each in hints for found in _hints(each, seen))
    yield from (found for each in typing.get_args(hint) for found in _hints(each, seen))


@functools.lru_cache(maxsize=4096)
def _makes_sets(outer: CodeType) -> bool:
    for code in codes_in(outer):
        steps = list(dis.get_instructions(code))
        if {"set", "frozenset"} & {*code.co_names}:
            return True
        for step, following in itertools.pairwise(steps):
            is_literal = step.opname == "BUILD_SET" or isinstance(step.argval, frozenset)
            if is_literal and following.opname != "CONTAINS_OP":
                return True
        if {"keys", "items"} & {*code.co_names} and any(step.argrepr in _SET_OPERATORS for step in steps):
            return True  # as in `a.keys() - b.keys()`
    return False

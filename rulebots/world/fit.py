"""Whether a rule can run on an actor, going by the members of `me` that its code names."""

import dis
import functools
import itertools
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, get_args

from rulebots.combat.character import Character
from rulebots.core.errors import InputError
from rulebots.core.rule import name_of
from rulebots.engine.snapshot import Rules
from rulebots.rules.combinators import Combinator
from rulebots.rules.machine import Arrow
from rulebots.systems.plugins import all_installed

_METHODS = ("can_execute", "execute", "on_enter", "on_exit", "score")
_LOOKS_FIRST = frozenset(["hasattr", "getattr", "isinstance", "AttributeError", "kind"])
"""Code with one of these may well be meant for several sorts of actor."""

Code = tuple[FunctionType, str]
"""A function, and the parameter that takes the actor."""


def check_fit(kind: str, rules: Rules, actor: type) -> None:
    """Refuse a rule that needs another sort of actor. A name that no actor has is left to fail with its line."""
    for listed in rules:
        found = [(rule, code) for rule in _with_parts(listed) for code in _code_of(rule)]
        for rule, code in found:
            for member in _lacking(code, actor):
                if (remedy := _remedy(member, actor)) and not any(_looks_first(*other) for _, other in found):
                    raise InputError(f'{name_of(rule)} cannot run on the kind "{kind}": it uses me.{member}, {remedy}')


def _remedy(member: str, actor: type) -> str | None:
    owners = [(system, owner) for system, owner in _actors() if hasattr(owner, member)]
    is_fighter = issubclass(actor, Character)
    if sections := [f"[{system}]" for system, owner in owners if is_fighter and issubclass(owner, Character)]:
        return f"which needs a {' or '.join(sections)} section in the scene"
    if not owners:
        return None
    if not is_fighter:
        return "which only a fighter has. Give it to a kind of fighter"
    kind = owners[0][1].__name__.lower()
    return f"which only a {kind} has. List it under [kinds.{kind}], and spawn no fighter of that kind"


@functools.cache
def _actors() -> list[tuple[str, type]]:
    """Each system's sorts of actor, as its stock rules declare them."""
    bases = [(each.name, b) for each in all_installed() for r in each.rules for b in getattr(r, "__orig_bases__", ())]
    return list(dict.fromkeys((name, actor) for name, b in bases for actor in get_args(b) if isinstance(actor, type)))


def _with_parts(rule: Any) -> Iterator[Any]:
    yield rule
    if isinstance(rule, Combinator | Arrow):  # no other rule is known to give its parts the same actor
        for part in rule.asks:
            if hasattr(part, "can_execute"):
                yield from _with_parts(part)


def _code_of(rule: object) -> Iterator[Code]:
    cls: type = type(rule)
    yield from _methods(cls)
    for name in ("when", "do", "condition", "worth"):  # of `Rule.of` and the combinators
        if isinstance(function := getattr(rule, "__dict__", {}).get(name), FunctionType):
            yield from _with_helpers(function, 0, None)


@functools.lru_cache(1024)
def _methods(cls: type) -> list[Code]:
    return [code for name in _METHODS for code in _with_helpers(getattr(cls, name, None), 1, cls)]


@functools.lru_cache(1024)
def _with_helpers(function: object, place: int, cls: type | None) -> list[Code]:
    """A helper is a function or method that it names, and that calls the actor what it does."""
    if not isinstance(function, FunctionType) or function.__code__.co_argcount <= place:
        return []
    me, reached = function.__code__.co_varnames[place], [function]
    for caller in reached:
        for name in caller.__code__.co_names:
            helper = getattr(cls, name, None) or caller.__globals__.get(name)
            if isinstance(helper, FunctionType) and helper not in reached and me in _parameters(helper.__code__):
                reached.append(helper)
    return [(found, me) for found in reached]


def _parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount]


@functools.lru_cache(4096)
def _lacking(code: Code, actor: type) -> list[str]:
    return [member for member in _members(code[0].__code__, code[1]) if not hasattr(actor, member)]


@functools.lru_cache(4096)
def _members(code: CodeType, me: str) -> list[str]:
    members = []
    for load, read in itertools.pairwise(dis.get_instructions(code)):
        name = load.argval[-1] if isinstance(load.argval, tuple) and "LOAD_FAST" in load.opname else load.argval
        is_me = ("LOAD_FAST" in load.opname or load.opname == "LOAD_DEREF") and name == me
        if is_me and read.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            members.append(read.argval)
    return members


def _looks_first(function: FunctionType, _: str) -> bool:
    is_stock = str(function.__module__).startswith("rulebots.")
    return not is_stock and not _LOOKS_FIRST.isdisjoint(function.__code__.co_names)

"""What one Python object holds, read and written in place. Snapshots, rewinds and saves all go through this."""

import array
import functools
import json
import operator
import random
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import (
    BuiltinMethodType,
    CellType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

import numpy as np

from rulebots.engine.authorship import adopt, is_users

MISSING = object()
PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes})
_NO_NAMES: dict[str, Any] = {}


class Globals:
    """A module's globals, as the attributes of an object. Its functions may outlive the module itself."""

    def __init__(self, space: dict[str, Any]) -> None:
        self.__dict__ = space


class Contents(NamedTuple):
    named: dict[str, Any]
    items: list[Any]
    """A dict's keys and then its values. An array or a random generator is one plain item."""


class Access(NamedTuple):
    """How to get at the contents of one sort of object."""

    named: Callable[[Any], Mapping[str, Any]] = lambda thing: _NO_NAMES
    items: Callable[[Any], Sequence[Any]] = lambda thing: ()
    refill: Callable[[Any, list[Any]], object] = lambda thing, items: None

    def read(self, thing: object) -> Contents:
        return Contents(dict(self.named(thing)), list(self.items(thing)))


def access_to(thing: object) -> Access | None:
    """None if it cannot change, or is a library's and so cannot be looked into."""
    if isinstance(thing, type | FunctionType):
        return Access(vars) if is_users(thing) else None
    if isinstance(thing, np.ndarray) and (not thing.flags.writeable or isinstance(thing, np.memmap)):
        return None
    return _access_to_instances(type(thing))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=1024)
def _access_to_instances(kind: type) -> Access | None:
    if is_rule := hasattr(kind, "can_execute"):
        adopt(kind.__module__)
    if kind is CellType:
        return Access(functools.partial(_slots, ("cell_contents",)))
    sort = next((access for base, access in _CONTAINERS.items() if issubclass(kind, base)), None)
    is_open = is_rule or is_users(kind) or kind in (Globals, SimpleNamespace) or kind.__module__ == "collections"
    if issubclass(kind, random.SystemRandom):
        return None
    if not is_open:
        return sort
    members = [pair for base in kind.__mro__ if base is not deque for pair in vars(base).items()]
    slots = tuple(name for name, member in members if type(member) is MemberDescriptorType and not is_special(name))
    if slots:
        return (sort or Access())._replace(named=functools.partial(_slots, slots))
    return (sort or Access())._replace(named=vars) if kind.__dictoffset__ else sort


def _slots(names: tuple[str, ...], thing: object) -> dict[str, Any]:
    named = dict(getattr(thing, "__dict__", ()))
    for name in names:
        with suppress(AttributeError, ValueError):  # an empty slot or cell
            named[name] = object.__getattribute__(thing, name)
    return named


def assign(thing: Any, name: str, value: object) -> None:
    """Set an attribute, or with MISSING remove it, even of a frozen dataclass."""
    base: Any = type if isinstance(thing, type) else object
    if value is MISSING:
        with suppress(AttributeError, ValueError):
            base.__delattr__(thing, name)
    else:
        base.__setattr__(thing, name, value)


def fixed_parts(thing: Any) -> Sequence[object]:
    """What an object holds for good."""
    if isinstance(thing, FunctionType):
        return [thing.__defaults__, thing.__kwdefaults__, *(thing.__closure__ or ())]
    if isinstance(thing, type):
        return thing.__bases__ if is_users(thing) else ()
    if isinstance(thing, MethodType | BuiltinMethodType):
        return [thing.__self__, getattr(thing, "__func__", None)]
    if isinstance(thing, functools.partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if isinstance(thing, functools.cached_property):
        return [thing.func]
    if isinstance(thing, staticmethod | classmethod | functools._lru_cache_wrapper):
        return [thing.__wrapped__]
    return [*(thing if isinstance(thing, tuple | frozenset) else ()), *([type(thing)] if is_users(type(thing)) else ())]


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_plain(value: object) -> bool:
    """Whether nothing in it can change."""
    if type(value) in PLAIN or isinstance(value, np.generic):
        return True
    return isinstance(value, tuple) and not is_users(type(value)) and all(map(is_plain, value))


def same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and type(one) in PLAIN and one == other)


def all_same(some: Sequence[object], others: Sequence[object]) -> bool:
    return len(some) == len(others) and (all(map(operator.is_, some, others)) or all(map(same, some, others)))


def _refill_dict(held: dict[Any, Any], items: list[Any]) -> None:
    held.clear()
    for key, value in zip(items[: len(items) // 2], items[len(items) // 2 :], strict=True):
        held[key] = value


def _refill_sequence(held: Any, items: list[Any]) -> None:
    held.clear()
    held.extend(items)


def _refill_set(held: set[Any], items: list[Any]) -> None:
    """A set's order depends on its history. Filled like this, it depends only on what it holds."""
    held.clear()
    held.add(0)
    held.pop()  # where the next `pop` starts looking outlasts `clear`
    held.clear()
    held.update(sorted(items, key=hash))


def _refill_array(held: Any, items: list[Any]) -> None:
    if held.dtype.hasobject:
        for place, item in enumerate(items):
            held.flat[place] = item
    else:
        held[...] = np.frombuffer(items[0], held.dtype).reshape(held.shape)


def _refill_typed(held: "array.array[Any]", items: list[Any]) -> None:
    held[:] = array.array(held.typecode, items[0])


def _read_random(dice: random.Random) -> list[Any]:
    _, words, gauss = dice.getstate()
    return [array.array("I", words).tobytes(), gauss]


def _as_text(state: object) -> list[str]:
    return [json.dumps(state, default=np.ndarray.tolist)]


_CONTAINERS: dict[type, Access] = {
    dict: Access(items=lambda held: [*held, *held.values()], refill=_refill_dict),
    list: Access(items=lambda held: held, refill=_refill_sequence),
    deque: Access(items=list, refill=_refill_sequence),
    set: Access(items=list, refill=_refill_set),
    bytearray: Access(items=lambda held: [bytes(held)], refill=lambda held, items: _refill_sequence(held, items[0])),
    array.array: Access(items=lambda held: [held.tobytes()], refill=_refill_typed),
    np.ndarray: Access(
        items=lambda held: list(held.flat) if held.dtype.hasobject else [held.tobytes()], refill=_refill_array
    ),
    random.Random: Access(
        items=_read_random, refill=lambda dice, items: dice.setstate((3, tuple(array.array("I", items[0])), items[1]))
    ),
    np.random.RandomState: Access(
        items=lambda dice: _as_text(dice.get_state(legacy=False)),
        refill=lambda dice, items: dice.set_state(json.loads(items[0])),
    ),
    np.random.Generator: Access(
        items=lambda dice: _as_text(dice.bit_generator.state),
        refill=lambda dice, items: setattr(dice.bit_generator, "state", json.loads(items[0])),
    ),
}

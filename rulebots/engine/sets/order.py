"""The order in which a rule meets a set's members. Rewritten code calls this module; `mappings.py` is its twin."""

import collections
import dataclasses
import functools
import heapq
import itertools
import math
import numbers
import statistics
from collections.abc import Callable, Iterator
from enum import Enum, Flag
from types import BuiltinMethodType, MethodType
from typing import Any

import numpy as np

from rulebots.engine.handle import Handle

_SETS = (set, frozenset)


def rank(item: Any) -> tuple[Any, ...]:
    """None, numbers, strings, tuples and dataclasses, fighters, enum members, and then all else."""
    if isinstance(item, Handle):
        return 4, item.id
    if isinstance(item, Enum):
        place = item.value if isinstance(item, Flag) else type(item)._member_names_.index(item.name)
        return 5, type(item).__name__, place
    if item is None:
        return (0,)
    if isinstance(item, float | numbers.Real):
        return 1, item
    if isinstance(item, str):
        return 2, item
    if isinstance(item, tuple):
        return 3, [*map(rank, item)]
    if dataclasses.is_dataclass(type(item)) and type(item).__dataclass_params__.eq:
        return 3, [rank(getattr(item, field.name)) for field in dataclasses.fields(item) if field.compare]
    if isinstance(item, frozenset):
        return 6, sorted(map(rank, item))
    if hasattr(item, "__dict__"):  # its own text may hold its address
        simple = [value for value in vars(item).values() if isinstance(value, float | int | str | Enum | Handle)]
        return 7, getattr(item, "__qualname__", type(item).__name__), [*map(rank, simple)]
    return 8, repr(item)


def _key_for(members: Any) -> Any:
    sorts = set(map(type, members))
    return None if sorts <= {int, float} or sorts == {str} else rank


def ordered(items: Any) -> Any:
    """What to loop over in place of anything."""
    is_set = isinstance(items, _SETS) and type(items).__iter__ in (set.__iter__, frozenset.__iter__)
    return _ascending(items) if is_set else items


def each_ordered(items: Any) -> Any:
    """The same, where each item is unpacked in its turn."""
    return map(ordered, ordered(items))


def _ascending(members: Any) -> Iterator[Any]:
    for item in (items := sorted(members, key=_key_for(members))):
        yield item
        if len(members) != len(items):
            raise RuntimeError("Set changed size during iteration")


def _pop(members: set[Any]) -> Any:
    if not members:
        return members.pop()  # raises
    members.remove(least := min(members, key=_key_for(members)))
    return least


class _Text(str):
    __repr__ = str.__str__


def written(value: Any) -> Any:
    """What to turn into text in place of anything."""
    if type(value) not in _SETS or not value:
        return value
    text = f"{{{', '.join(map(repr, _ascending(value)))}}}"
    return _Text(text if type(value) is set else f"frozenset({text})")


def _looping(function: Any, places: range, convert: Callable[[Any], Any] = ordered) -> Any:
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*[convert(it) if n in places else it for n, it in enumerate(arguments)], **keywords)

    return call


def _extreme(function: Any) -> Any:
    """Given several arguments, it compares them and loops over none."""
    return lambda first, /, *others, **keywords: function(first if others else ordered(first), *others, **keywords)


_FIRST, _SECOND, _ALL = range(1), range(1, 2), range(2**31)
_LOOPS: dict[range, tuple[Any, ...]] = {
    _FIRST: (
        *(list, tuple, dict, iter, enumerate, sum, sorted, math.prod, np.fromiter, statistics.mode),
        *(collections.deque, collections.Counter, collections.OrderedDict),
        *(itertools.accumulate, itertools.combinations, itertools.combinations_with_replacement, itertools.cycle),
        *(itertools.groupby, itertools.islice, itertools.pairwise, itertools.permutations, itertools.tee),
    ),
    _SECOND: (
        *(filter, functools.reduce, heapq.nlargest, heapq.nsmallest),
        *(itertools.dropwhile, itertools.filterfalse, itertools.starmap, itertools.takewhile),
        *(list.extend, dict.update, str.join, collections.deque.extend, collections.deque.extendleft),
        collections.Counter.update,
    ),
    _ALL: (zip, itertools.chain, itertools.compress, itertools.product, itertools.zip_longest),
}
_STAND_INS: dict[Any, Any] = {
    **{function: _looping(function, places) for places, functions in _LOOPS.items() for function in functions},
    **{function: _looping(function, _FIRST, written) for function in (str, repr, format)},
    **{function: _extreme(function) for function in (min, max)},
    map: lambda function, /, *iterables: map(callee(function), *map(ordered, iterables)),
    dict.fromkeys: _looping(dict.fromkeys, _FIRST),
    itertools.chain.from_iterable: _looping(itertools.chain.from_iterable, _FIRST, each_ordered),
    set.pop: _pop,
}
_BY_ID = {id(function): stand_in for function, stand_in in _STAND_INS.items()}
NAMES = frozenset(function.__name__ for function in _STAND_INS)
"""A method or a module's function of any other name shows no order."""


def callee(function: Any) -> Any:
    """What to call in place of anything."""
    if stand_in := _BY_ID.get(id(function)):
        return stand_in
    if type(function) is BuiltinMethodType and isinstance(function.__self__, type):
        return _STAND_INS.get(function, function)
    if type(function) in (BuiltinMethodType, MethodType):
        unbound = getattr(function, "__func__", None) or getattr(type(function.__self__), function.__name__, None)
        if stand_in := _BY_ID.get(id(unbound)):
            return functools.partial(stand_in, function.__self__)
    return function

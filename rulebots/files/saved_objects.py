"""The classes besides the user's own whose objects a save can hold, and how an empty one is made."""

import array
import json
import math
import random
from collections import Counter, OrderedDict, defaultdict, deque
from types import CellType, CodeType, SimpleNamespace
from typing import Any

import numpy as np

from rulebots.core.written import as_written
from rulebots.engine.authorship import is_users
from rulebots.files.save_file import MAX_JSON_BYTES

_BASES = (object, list, dict, set, deque, defaultdict, Counter, OrderedDict, SimpleNamespace)
_DICE = (random.Random, np.random.RandomState, np.random.Generator)
_HOLDERS = (*_BASES, *_DICE, bytearray, array.array, CellType, np.ndarray)
_HARMLESS = (bool, int, float, str, tuple, frozenset, abs, len, max, min, sum, sorted, math.hypot, math.dist)
BUILT_IN: dict[str, Any] = {thing.__name__: thing for thing in (*_BASES, *_HARMLESS)}
"""What a rule in a save may hold and call, as in `defaultdict(int)`."""
HOLDERS: dict[str, Any] = {kind.__name__: kind for kind in _HOLDERS}
_MIXINS = ("typing", "abc", "collections.abc")


def base_of(kind: type) -> Any:
    """The built-in class that gives this one its body, or None if some library has a hand in it."""
    bases = [base for base in kind.__mro__ if not is_users(base) and base.__module__ not in _MIXINS]
    return bases[0] if kind in _HOLDERS or bases[0] in _BASES else None


def shape_of(thing: Any) -> Any:
    """What has to be known before it is made."""
    if isinstance(thing, np.ndarray):
        return [thing.dtype.str, list(thing.shape)]
    return thing.maxlen if isinstance(thing, deque) else thing.typecode if isinstance(thing, array.array) else None


def make(kind: Any, shape: Any) -> Any:
    """Runs none of the user's code."""
    base = base_of(kind)
    if base is np.ndarray:
        cell, sides = np.dtype(shape[0]), shape[1]
        if math.prod(sides) * cell.itemsize > 8 * MAX_JSON_BYTES:
            raise ValueError("an array is larger than its data can be")
        return np.zeros(sides, cell)
    if base in _DICE:
        return np.random.default_rng(0) if base is np.random.Generator else base(0)
    thing = base.__new__(kind, shape) if base is array.array else base.__new__(kind)
    if base is deque:
        deque.__init__(thing, (), shape)
    return thing


def check_items(thing: object, items: list[Any]) -> None:
    """Raise ValueError for a NumPy generator that a save cannot hold. NumPy trusts a position that it is given."""
    if isinstance(thing, np.random.Generator | np.random.RandomState):
        state = json.loads(items[0])
        usual = "PCG64" if isinstance(thing, np.random.Generator) else "MT19937"
        if state["bit_generator"] != usual or not 0 <= state["state"].get("pos", 0) <= 624:
            raise ValueError(f"only a {type(thing).__name__} on {usual} can be saved")


def inner_code(code: CodeType, name: str) -> list[CodeType]:
    """That of the functions of this qualified name which are defined inside it, in order."""
    inner = [constant for constant in as_written(code).co_consts if isinstance(constant, CodeType)]
    return [found for each in inner for found in [each] * (each.co_qualname == name) + inner_code(each, name)]

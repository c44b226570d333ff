"""From a dataclass's annotations to its shape, and from one version of the class to the next."""

import dataclasses
import functools
import hashlib
import json
import sys
import typing
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, Flag
from types import NoneType, UnionType
from typing import Any

from rulebots.core.errors import RuleError
from rulebots.core.limits import MAX_STATE
from rulebots.engine.state import plumbing, shapes
from rulebots.engine.state.pool import StateColumns
from rulebots.engine.state.shapes import Reader, Shape

_SIMPLE: dict[object, type[Shape]] = {bool: shapes.Truth, int: shapes.Whole, float: shapes.Real, str: shapes.Text}
_CONTAINERS: dict[object, type[Shape]] = {list: shapes.ListOf, set: shapes.SetOf, dict: shapes.DictOf}
_BY_NAME: dict[str, type[Shape]] = {
    vars(cls)["name"]: cls for cls in vars(shapes).values() if isinstance(cls, type) and "name" in vars(cls)
}
_KEEPS = "bool, int, float, str, an Enum, Vec, a fighter, a dataclass, or a list, dict, set or tuple of those"
BY_MARK: dict[tuple[str, int], "Schema"] = {}
"""The latest class with each title and mark. Any two such have the same fields."""


class Schema:
    """One dataclass. Its runs begin with its `mark`, which tells whether the class has changed since."""

    def __init__(self, cls: type) -> None:
        if not (isinstance(cls, type) and dataclasses.is_dataclass(cls)):
            raise RuleError(f"state is asked for by its dataclass, as in me.state(Mind), not by {cls!r}")
        self.cls, self.shape = cls, _shape(cls, cls.__name__, (), False)
        self.title = f"{cls.__module__.rpartition('.')[2]}.{cls.__qualname__}"
        self.description = json.dumps(self.shape.description(), separators=(",", ":"))
        self.mark = mark_of(self.description)
        BY_MARK[self.title, self.mark] = self

    def words(self, made: Any) -> list[int]:
        words: list[int] = plumbing.empty(list, "words")
        words.append(self.mark)
        self.shape.write(made, words)
        if len(words) > MAX_STATE:
            raise RuleError(f"{self.shape.field} has grown too large: one state holds at most {MAX_STATE:,} numbers")
        return words

    def read(self, table: StateColumns, start: int, cls: Any) -> Any:
        """The object in a run, or with 0 a new one. Compiled code has to be handed the user's class."""
        if not start:
            return cls()
        if table.state_pool[start] and table.state_pool[start + 1] == self.mark:
            return self.shape.read(Reader(table, start + 2, start + 1 + table.state_pool[start]))
        return carried_over(self.shape, as_saved(table, start))


schema_of: Callable[[type], Schema] = functools.lru_cache(maxsize=1024)(Schema)


def mark_of(description: str) -> int:
    return int.from_bytes(hashlib.sha256(description.encode()).digest()[:7])


def _shape(hint: Any, field: str, inside: tuple[type, ...], is_item: bool) -> Shape:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint in _SIMPLE:
        return _SIMPLE[hint](field)
    if origin in (UnionType, typing.Union) and len(arguments) == 2 and NoneType in arguments:
        inner = _shape(next(each for each in arguments if each is not NoneType), field, inside, False)
        return inner if isinstance(inner, shapes.Fighter) else shapes.Maybe(field, inner)
    if origin in _CONTAINERS and len(arguments) == (2 if origin is dict else 1):
        return _CONTAINERS[origin](field, *(_shape(each, field, inside, True) for each in arguments))
    if origin is tuple and arguments and ... not in arguments:
        return shapes.Row(field, *(_shape(each, field, inside, is_item) for each in arguments), cls=tuple)
    if isinstance(hint, type) and hint not in inside:
        if issubclass(hint, Enum):
            labels = () if issubclass(hint, Flag) else tuple(member.name for member in hint)
            return (shapes.Flags if issubclass(hint, Flag) else shapes.Member)(field, cls=hint, labels=labels)
        if hasattr(hint, "_slot"):
            base = next(cls for cls in reversed(hint.__mro__) if hasattr(cls, "_slot"))
            return (shapes.ListedFighter if is_item else shapes.Fighter)(field, cls=base)
        if dataclasses.is_dataclass(hint) or (issubclass(hint, tuple) and hasattr(hint, "_fields")):
            names = getattr(hint, "_fields", None) or tuple(each.name for each in dataclasses.fields(hint))  # type: ignore[arg-type]
            hints = _hints(hint)
            parts = [_shape(hints.get(name), f"{field}.{name}", (*inside, hint), is_item) for name in names]
            for part, declared in zip(parts, () if issubclass(hint, tuple) else dataclasses.fields(hint), strict=False):
                vars(part)["declared"] = declared
            return (shapes.Row if issubclass(hint, tuple) else shapes.Fields)(field, *parts, cls=hint, labels=names)
    written = hint.__name__ if isinstance(hint, type) else str(hint)
    cause = "holds itself" if hint in inside else f"is declared as {written}"
    raise RuleError(f"{field} {cause}, which state cannot keep. A field may be {_KEEPS}, such as list[int]")


def _hints(cls: type) -> dict[str, Any]:
    module = vars(sys.modules[cls.__module__]) if cls.__module__ in sys.modules else {}
    try:
        return typing.get_type_hints(cls, localns={**module, cls.__name__: cls})
    except NameError as error:
        raise RuleError(f"{cls.__name__} has an annotation that cannot be looked up: {error}") from None


@functools.lru_cache(maxsize=1024)
def _described(description: str) -> Shape:
    def build(name: str, labels: list[str], *parts: list[Any]) -> Shape:
        return _BY_NAME[name]("saved state", *(build(*part) for part in parts), labels=tuple(labels))

    return build(*json.loads(description))


def as_saved(table: StateColumns, start: int) -> Any:
    """A run as plain values, without its class: dataclasses are named tuples, and members of enums their names."""
    reader = Reader(table, start + 1, start + 1 + table.state_pool[start])
    mark = reader.take()
    for description in table.state_shapes:
        if mark_of(description) == mark:
            with suppress(ValueError, TypeError, LookupError):
                return _described(description).read(reader)
    raise RuleError("the saved state is damaged")


def carried_over(shape: Shape, saved: Any) -> Any:
    """What the class as it is now can take of a saved value. A field that is new or does not fit gets its default."""
    if isinstance(shape, shapes.Fields):
        old, made = saved._asdict(), {}
        for name, part in zip(shape.labels, shape.parts, strict=True):
            with suppress(KeyError, ValueError, TypeError, AttributeError, RuleError):
                made[name] = carried_over(part, old[name])
        taken = {field.name for field in dataclasses.fields(shape.cls) if field.init}
        result = shape.cls(**{name: value for name, value in made.items() if name in taken})
        for name, value in made.items():
            object.__setattr__(result, name, value)
        return result
    if isinstance(shape, shapes.Row):
        return tuple.__new__(shape.cls, [carried_over(*pair) for pair in zip(shape.parts, saved, strict=True)])
    if isinstance(shape, shapes.DictOf):
        return {carried_over(shape.parts[0], k): carried_over(shape.parts[1], v) for k, v in saved.items()}
    if isinstance(shape, shapes.ListOf):
        if not isinstance(saved, list | set):
            raise TypeError
        return (set if isinstance(shape, shapes.SetOf) else list)(carried_over(shape.parts[0], each) for each in saved)
    if isinstance(shape, shapes.Maybe):
        return None if saved is None else carried_over(shape.parts[0], saved)
    if isinstance(shape, shapes.Member | shapes.Flags):
        return shape.cls[saved] if isinstance(shape, shapes.Member) else shape.cls(saved)
    shape.write(saved, [])  # which refuses what does not fit
    return float(saved) if isinstance(shape, shapes.Real) else saved

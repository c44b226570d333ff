"""The Python state that a rule can reach, noted so that it can be put back in place.

Copying the rule would not do: its functions would still share the original's globals and closures.
"""

import functools
import random
import sys
import sysconfig
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from rulebots.core.rule import IRule

_OURS = Path(__file__).parent.parent
_LIBRARIES = (str(_OURS), *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")))
_INERT = (int, float, complex, str, bytes, type(None))
_UNSET = object()


class Keepsake:
    def __init__(self, rule: IRule[Any]) -> None:
        self.obstacle: str | None = None
        """The type of something that could not be put back if the rule used it."""
        self._undo: list[Callable[[], object]] = []
        self._names: set[str] = set()
        self._namespaces: dict[int, dict[str, Any]] = {}
        seen: dict[int, object] = {}
        waiting: list[object] = [rule]
        while waiting:
            while waiting:
                if not isinstance(item := waiting.pop(), _INERT) and id(item) not in seen:
                    seen[id(item)] = item
                    waiting.extend(self._note(item))
            # Of a module, only what the code met so far mentions.
            named = (space[name] for space in self._namespaces.values() for name in self._names & space.keys())
            waiting = [item for item in named if not isinstance(item, _INERT) and id(item) not in seen]

    def put_back(self) -> None:
        for undo in self._undo:
            undo()

    def _note(self, item: Any) -> Iterable[object]:
        """Note one object's own contents, and return what it holds."""
        if isinstance(item, ModuleType):
            return self._note_module(item)
        if isinstance(item, FunctionType):
            return self._note_function(item)
        if isinstance(item, type):
            return self._note_class(item)
        if isinstance(item, CellType):
            return self._note_attribute(item, "cell_contents")
        if isinstance(item, MethodType | BuiltinMethodType):
            return [item.__self__, getattr(item, "__func__", None)]
        if isinstance(item, functools.partial):
            return [item.func, item.args, item.keywords]
        if isinstance(item, property | staticmethod | classmethod):
            return [item.fget if isinstance(item, property) else item.__func__]
        if isinstance(item, Iterator):
            self.obstacle = type(item).__name__
            return []
        return [*self._note_contents(item), *self._note_instance(item)]

    def _note_contents(self, item: Any) -> Iterable[object]:
        if isinstance(item, dict | list | set | deque | bytearray):
            held = dict(item) if isinstance(item, dict) else list(item)
            self._undo.append(lambda: _refill(item, held))
            return held.values() if isinstance(held, dict) else held
        if isinstance(item, np.ndarray) and item.flags.writeable:
            self._undo.append(functools.partial(np.copyto, item, item.copy()))
        elif isinstance(item, random.Random) and not isinstance(item, random.SystemRandom):
            self._undo.append(functools.partial(item.setstate, item.getstate()))
        elif isinstance(item, np.random.RandomState):
            self._undo.append(functools.partial(item.set_state, item.get_state(legacy=False)))
        elif isinstance(item, np.random.Generator):
            self._note_attribute(item.bit_generator, "state")
        return item if isinstance(item, tuple | frozenset) else []

    def _note_instance(self, item: object) -> Iterable[object]:
        kind = type(item)
        if not (_is_users(kind) or hasattr(kind, "can_execute") or kind.__name__ == "SimpleNamespace"):
            return []
        members = [pair for base in kind.__mro__ for pair in vars(base).items() if not pair[0].startswith("__")]
        slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
        held = [value for name in slots for value in self._note_attribute(item, name)]
        return [kind, getattr(item, "__dict__", None), *held]

    def _note_attribute(self, item: object, name: str) -> list[object]:
        value = _UNSET
        with suppress(AttributeError, ValueError):  # an empty slot or cell
            value = getattr(item, name)

        def undo() -> None:
            with suppress(AttributeError, ValueError):
                object.__delattr__(item, name) if value is _UNSET else object.__setattr__(item, name, value)

        self._undo.append(undo)
        return [value]

    def _note_module(self, module: ModuleType) -> Iterable[object]:
        if _is_users_file(vars(module).get("__file__")):
            self._note_namespace(vars(module))
        return []

    def _note_function(self, function: FunctionType) -> Iterable[object]:
        if _is_users_file(function.__code__.co_filename):
            self._names.update(_names_in(function.__code__))
            self._note_namespace(function.__globals__)
            self._note_contents(vars(function))
        return [*(function.__closure__ or ()), function.__defaults__, function.__kwdefaults__]

    def _note_namespace(self, namespace: dict[str, Any]) -> None:
        if id(namespace) not in self._namespaces:
            self._namespaces[id(namespace)] = namespace
            self._note_contents(namespace)

    def _note_class(self, kind: type) -> Iterable[object]:
        if not _is_users(kind):
            return []
        members = dict(vars(kind))

        def undo() -> None:
            for name in vars(kind).keys() - members.keys():
                delattr(kind, name)
            for name, member in members.items():
                if vars(kind).get(name, _UNSET) is not member:
                    setattr(kind, name, member)

        self._undo.append(undo)
        return [*kind.__bases__, *(m for name, m in members.items() if not name.startswith("__") or callable(m))]


@contextmanager
def shared_generators_kept() -> Iterator[None]:
    """Any library that a rule calls may draw from these."""
    pythons, numpys = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


def _refill(container: Any, held: Any) -> None:
    if isinstance(container, dict):
        for key in container.keys() - held.keys():
            del container[key]
        if list(container) != list(held):  # only then, since it may be a module's globals
            container.clear()
        for key, value in held.items():
            container[key] = value
    elif not isinstance(container, set) or container != set(held):
        container.clear()
        (container.update if isinstance(container, set) else container.extend)(held)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_users(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is None or kind.__module__ == "__main__" or _is_users_file(vars(module).get("__file__"))


def _is_users_file(file: str | None) -> bool:
    return file is not None and not file.startswith((*_LIBRARIES, "<frozen"))

"""Keys, and the names by which keys and buttons say what they do."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rulebots.core.errors import InputError, suggest

Input = str | tuple[Any, ...]
"""A method's name, or a tuple of the name and its arguments. It is plain data, so it can be sent and logged."""
_NAMED_KEYS = ("ENTER", "NUM_ENTER", "DELETE", "BACKSPACE", "INSERT", "END", "PAGEUP", "PAGEDOWN")


class Hold(Enum):
    """What holding a key down does."""

    NOTHING = auto()
    REPEATS = auto()
    GLIDES = auto()  # acts on every frame


@dataclass(frozen=True)
class Key:
    """`name` is such as "J", "F3" or "Enter". Several, with spaces between, do the same. The guide shows the first."""

    name: str
    meaning: str
    input: Input
    hold: Hold = Hold.NOTHING
    listed: bool = True
    """Whether the key guide shows it."""

    def __post_init__(self) -> None:
        for name in self.names or [""]:
            if name not in _NAMED_KEYS and not re.fullmatch(r"[A-Z]|F[1-9]|F1[0-2]", name):
                raise InputError(f'no key named "{name}". Use a letter, F1 to F12, or one of {", ".join(_NAMED_KEYS)}')

    @property
    def names(self) -> list[str]:
        return self.name.upper().split()


@dataclass(frozen=True)
class Call:
    """A change for a workbench's log: a method of a system, with its arguments."""

    system: str
    method: str
    arguments: tuple[Any, ...] = ()

    def apply(self, world: Any) -> None:
        system = world.systems.get(self.system)
        methods = [name for name in dir(type(system)) if name[0] != "_" and callable(getattr(type(system), name))]
        if self.method not in methods:
            raise InputError(f'{self.system} has no input named "{self.method}". {suggest(self.method, methods)}')
        getattr(system, self.method)(*self.arguments)

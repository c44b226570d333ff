"""The keys that a system declares for its section of a scene."""

import math
from dataclasses import dataclass
from typing import Any

from rulebots.core.errors import InputError

_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", list: "a list", dict: "a table"}


@dataclass
class Setting:
    default: Any
    least: float
    most: float
    live: bool

    def __post_init__(self) -> None:
        self.name, self.kind = "the default", type(self.default)
        if self.kind not in _WORDS:
            raise InputError(f"a setting is a bool, int, float, str, list or dict, not {self.default!r}")
        self.check(self.default)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: Any, owner: type | None = None) -> Any:
        return self if system is None else self.kind(system.settings.get(self.name, self.default))

    def __set__(self, system: Any, value: object) -> None:
        raise AttributeError(f"{self.name} is a setting, which only the scene changes. Declare it with shared(...)")

    @property
    def is_number(self) -> bool:
        return self.kind in (bool, int, float)

    def check(self, value: Any) -> None:
        if type(value) not in ((int, float) if self.kind is float else (self.kind,)):
            raise InputError(f"{self.name} must be {_WORDS[self.kind]}, not {value!r}")
        if self.is_number and not (abs(value) < 2**63 and self.least <= value <= self.most):
            bounds = {"at least": self.least, "at most": self.most}
            demand = " and ".join(f"{words} {bound:g}" for words, bound in bounds.items() if math.isfinite(bound))
            raise InputError(f"{self.name} must be {demand or 'below 2**63'}, not {value!r}")


def setting(default: Any, *, least: float = -math.inf, most: float = math.inf, live: bool = True) -> Any:
    """A key of the system's section, of the default's type. Unless it is `live`, editing it takes a new battle."""
    return Setting(default, least, most, live)

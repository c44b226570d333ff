"""What a system announces."""

import functools
from typing import Any

from rulebots.engine.handle import Handle


class Event:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: Any, owner: type | None = None) -> Any:
        return self if system is None else functools.partial(self._announce, system)

    def _announce(self, system: Any, me: Handle, *values: object) -> None:
        if not isinstance(me, Handle):
            raise TypeError(f"an event is about a fighter, as in self.{self.name}(me), and not about {me!r}")
        if system._unheard is None:
            system.world.table.announce(self.name, [(me, *values)])
        else:
            system._unheard.append((self.name, (me, *values)))


def event() -> Any:
    """Announce it with `self.name(fighter, *values)`. Programs hear it through `world.on("name", callback)`."""
    return Event()

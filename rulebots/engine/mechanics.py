"""How columns, a handle's members and the code that carries out commands join a world's tick."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulebots.engine.handle import Handle, Minds
from rulebots.engine.table import Table

PHASES = (
    "route",
    "move",
    "collide",
    "walls",
    "fly",
    "wear",
    "rank",
    "strike",
    "stats",
    "health",
    "notice",
    "land",
    "end",
)
"""The order in which a tick's commands are carried out. Up to "rank", resolvers may give orders of their own."""


@dataclass(frozen=True)
class TablePlan:
    """A further table, for actors that are not fighters."""

    columns: type[Minds]
    members: type[Handle]
    group: Callable[[Any, int], None] | None = None
    """In place of `runner.group`, where only some rows act on each tick."""
    kernels: tuple[Callable[..., object], ...] = ()


@dataclass(frozen=True)
class Mechanics:
    """Those of a part of combat, or of a `System`. A world runs only the ones whose columns are awake."""

    columns: type[Table]
    """Its state and its settings."""
    members: type[Handle] = Handle
    """What it lets a rule read, ask and command."""
    resolvers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    """By phase, what carries out its commands: a kernel, or a function of the table that calls one."""
    kernels: tuple[Callable[..., object], ...] = ()
    """Those that its resolvers call, to be compiled along with them."""
    arrivals: Callable[[Any], Iterable[tuple[Any, ...]]] | None = None
    """What lists the arguments of `factory.reinforce` for each group that joins after the tick just ended."""
    events: Mapping[str, Callable[[Any], Iterable[tuple[Any, ...]]]] = field(default_factory=dict)
    """By name, what lists a kind of event in the tick just ended. It is called only if somebody listens."""
    play: Callable[[], bool] | None = None
    """What plays a whole tick, in place of the batches and the phases. It returns what `end_tick` does."""
    extra_tables: Mapping[str, TablePlan] = field(default_factory=dict)
    """Each by the kind of its actors."""
    wakes_in_battle: bool = True
    """If only setting a battle up can wake it, `prepare` does not compile it while it sleeps."""

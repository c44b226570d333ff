"""The seam through which everything beyond rows and rules joins a world."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulebots.engine.columns import Array
from rulebots.engine.handle import Handle, Minds
from rulebots.engine.table import Table


@dataclass(frozen=True)
class TablePlan:
    """A table of a system's own."""

    columns: type[Minds]
    members: type[Handle]
    group: Callable[[Any, int], None] | None = None
    """In place of `runner.group`, where only some rows act on each tick."""
    kernels: tuple[Callable[..., object], ...] = ()


@dataclass(frozen=True)
class System:
    """A world runs only the systems that it was given, and of those only the ones whose columns are awake."""

    columns: type[Table]
    """Its state and its settings."""
    members: type[Handle] = Handle
    """What it lets a rule read, ask and command."""
    resolvers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    """By phase, what carries out its commands: a kernel, or a function of the table that calls one."""
    kernels: tuple[Callable[..., object], ...] = ()
    """Those that its resolvers call, to be compiled along with them."""
    arrivals: Callable[[Any], Iterable[tuple[int, int, Any, str]]] | None = None
    """What lists the team, count, area and kind of each group that joins after the tick just ended."""
    events: Mapping[str, Callable[[Any], Iterable[tuple[Any, ...]]]] = field(default_factory=dict)
    """By name, what lists a kind of event in the tick just ended. It is called only if somebody listens."""
    start: Callable[[Any], object] | None = None
    """Called with the new, empty world. What it returns is how programs reach the system."""
    play: Callable[[Any], bool] | None = None
    """Called with the world to play a whole tick, in place of the batches and the phases. It returns what `end_tick`
    does."""
    extra_tables: Mapping[str, TablePlan] = field(default_factory=dict)
    """Further tables, each by the kind of its actors. They are in `world.extra_tables` by the time of `start`."""
    live: tuple[str, ...] = ()
    """The settings that a running world can change."""
    revise: Callable[[Mapping[str, Any]], object] | None = None
    """Called with all the settings when one of those changes. To refuse, it raises before changing anything."""
    report: Callable[[], Mapping[str, Any]] | None = None
    """What `rulebots run` prints of it, as JSON can hold it."""
    looks: Callable[[Any, str], Any] | None = None
    """How it is seen and played: a subclass of `rulebots.frame.Looks`."""
    census: Callable[[Any], Array] | None = None
    """Where a world is one region of many, what counts something in its table, to be summed over them all."""
    hear_census: Callable[[Any, Array], object] | None = None
    """Called with the table and that sum, whenever regions exchange travellers."""

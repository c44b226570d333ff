"""The seam through which everything beyond rows and rules joins a world."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulebots.engine.handle import Handle
from rulebots.engine.table import Table


@dataclass(frozen=True)
class System:
    """A world has the columns and members of its own systems only, so it pays nothing for the others."""

    columns: type[Table]
    """Its state and its settings."""
    members: type[Handle] = Handle
    """What it lets a rule read, ask and command."""
    resolvers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    """By phase, the kernels that carry out its commands."""
    events: Mapping[str, Callable[[Any], Iterable[tuple[Any, ...]]]] = field(default_factory=dict)
    """By name, what lists a kind of event in the tick just ended. It is called only if somebody listens."""

"""What `why` finds, as data and as text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulebots.core.errors import suggest
from rulebots.workbench.tracing import shown

Outcome = Literal["yes", "no", "outscored", "passive", "not asked", "error", "unknown"]
_MOST_READS = 10


@dataclass
class Verdict:
    """One rule's answer."""

    name: str
    outcome: Outcome = "not asked"
    """"passive" is a yes after which the search goes on. With "error" and "unknown", `remark` says more."""
    reads: dict[str, object] = field(default_factory=dict)
    """What `can_execute` read from `me`, in order: `health`, `enemy.health`, `memory["fear"]`."""
    settings: dict[str, object] = field(default_factory=dict)
    remark: str = ""
    parts: "list[Verdict]" = field(default_factory=list)

    @property
    def evidence(self) -> list[str]:
        """The reads as text, cut short if they are many."""
        reads = [f"{path} = {shown(value)}" for path, value in list(self.reads.items())[:_MOST_READS]]
        more = len(self.reads) - len(reads)
        return [*reads, f"and {more:,} more"] if more else reads

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        settings = ", ".join(f"{name} = {shown(value)}" for name, value in self.settings.items())
        words = [f"{self.name}: {self.outcome}.", self.remark, ", ".join(self.evidence)]
        yield " ".join(filter(None, [*words, f"({settings})" if settings and self.outcome != "not asked" else ""]))
        for part in self.parts:
            yield from (f"  {line}" for line in part._lines())


@dataclass
class Explanation:
    """What one fighter will choose on the coming tick, and why. `explanation["Flee"]` is that rule's verdict."""

    id: int
    kind: str
    tick: int
    rules: list[Verdict]
    last: str | None
    """The rule that it chose on the tick before."""
    stats: dict[str, float]
    memory: dict[str, object]
    """Numbers that are not 0, and those whom it remembers."""

    @property
    def chosen(self) -> str | None:
        return next((verdict.name for verdict in self.rules if verdict.outcome == "yes"), None)

    def __getitem__(self, name: str) -> Verdict:
        for verdict in self.rules:
            if verdict.name == name:
                return verdict
        raise KeyError(f"no rule named {name} in this list. {suggest(name, [rule.name for rule in self.rules])}")

    def __str__(self) -> str:
        lines = [f"{self.kind} {self.id} at tick {self.tick:,} chooses {self.chosen or 'nothing'}."]
        lines += [f"  {line}" for verdict in self.rules for line in str(verdict).splitlines()]
        for heading, values in (("stats", self.stats), ("memory", self.memory)):
            if values:
                lines.append(f"{heading}: {', '.join(f'{name} = {shown(value)}' for name, value in values.items())}")
        return "\n".join(lines)

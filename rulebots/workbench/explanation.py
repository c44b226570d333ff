"""What `why` finds, as data and as text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulebots.core.errors import suggest
from rulebots.workbench.spelling import shown

Outcome = Literal["yes", "no", "outscored", "passive", "not asked", "error", "unknown"]
_MOST_READS, _MOST_LINES = 10, 60


@dataclass
class Command:
    call: str = ""
    """As `me.` would be followed in source, with the arguments' values: `attack(<fighter 1>)`."""
    no_effect: str | None = None
    """Why it comes to nothing, if it does."""

    def __str__(self) -> str:
        return f"{self.call} has no effect: {self.no_effect}" if self.no_effect else self.call


@dataclass
class Line:
    """One run of a line of source."""

    method: str
    """The rule's `execute`, `on_enter` or `on_exit`, even if the line is in a helper."""
    file: str
    number: int
    source: str
    depth: int = 0
    """How many calls deep it is."""
    values: dict[str, str] = field(default_factory=dict)
    """As text: what it read from fighters that no earlier line has, and then the variables that have changed."""
    commands: list[Command] = field(default_factory=list)
    more_times: int = 0
    """Further runs, which are left out."""

    @property
    def evidence(self) -> list[str]:
        more = [f"and {self.more_times:,} more time{'s' * (self.more_times > 1)}"] if self.more_times else []
        return [*(f"{name} = {text}" for name, text in self.values.items()), *more]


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
    lines: list[Line] = field(default_factory=list)
    """Those that ran once it was chosen, or left."""

    @property
    def commands(self) -> list[Command]:
        """Its own, and then its parts'."""
        own = [command for line in self.lines for command in line.commands]
        return own + [command for part in self.parts for command in part.commands]

    def listing(self, most: int) -> Iterator[tuple[str | None, Line]]:
        """The lines, each with a heading if it starts a method or a file. Past `most`, only those with commands."""
        heading = None
        for place, line in enumerate(self.lines):
            if place < most or line.commands:
                before, heading = heading, f"{line.method}, in {line.file}"
                yield None if heading == before else heading, line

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
        for heading, line in self.listing(_MOST_LINES):
            if heading:
                yield f"  {heading}:"
            evidence = f"  # {', '.join(line.evidence)}" if line.evidence else ""
            yield f"  {line.number:>5}  {'  ' * line.depth}{line.source}{evidence}"
            yield from (f"         {'  ' * line.depth}-> {command}" for command in line.commands)
        if left_out := sum(not line.commands for line in self.lines[_MOST_LINES:]):
            yield f"  and {left_out:,} more lines"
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

    @property
    def commands(self) -> list[Command]:
        """All that it will give, rule by rule."""
        return [command for verdict in self.rules for command in verdict.commands]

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

"""A world that is made of several, and what shared code needs in order to treat both sorts alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rulebots.combat.character import Character
from rulebots.engine.columns import Array
from rulebots.engine.profile import Profile, RuleProfile
from rulebots.engine.snapshot import Snapshot
from rulebots.world.kinds import whole
from rulebots.world.optional import module_of
from rulebots.world.world import World


@dataclass(frozen=True)
class CompositeSnapshot(Snapshot):
    """Its own arrays say only how the parts stand to one another."""

    parts: tuple[Snapshot, ...] = field(default=(), kw_only=True)


class _JointProfile(Profile):
    """Parts share their rule objects, so each has one row for all of them."""

    def __init__(self, profiles: list[Profile]) -> None:
        self._profiles = profiles

    def rows(self) -> list[RuleProfile]:
        joint: dict[int, RuleProfile] = {}
        for profile in self._profiles:
            profile.rows()  # brings them up to date
            for rule, row in (pair for each in (profile, *profile._others) for pair in each._rows.items()):
                joint[id(rule.rule)] = _added(row, joint.get(id(rule.rule), RuleProfile(row.rule)))
        return list(joint.values())


def _added(row: RuleProfile, earlier: RuleProfile) -> RuleProfile:
    sums = {name: vars(earlier)[name] + vars(row)[name] for name in ("tested", "chosen", "seconds", "handed_back")}
    return replace(row, kinds=tuple(dict.fromkeys(earlier.kinds + row.kinds)), **sums)


class Composite(World):
    """What it does not say for itself, such as `table`, `characters` and `factory`, is that of the part in focus.

    `focus` may be set, to look into another part. It is no input, and the next tick puts it back.
    """

    stride = 1
    """Ticks between the moments at which it may be found decided."""
    autosave = 0.0
    """Seconds between the saves that it asks for, or 0."""
    autosave_to: Path | None = None
    """Where a window writes them."""
    resumed_from: tuple[int, ...] | None = None
    """If it came from there, what tells that save from any later one."""
    as_written: "Composite | None" = None
    """Of one that came from there: what its scene now gives, for a workbench to take the edits from."""

    def __init__(self, parts: Sequence[World], options: dict[str, Any]) -> None:
        self.parts, self.options, self.focus = tuple(parts), options, 0
        self.title, self.team_names, self.victory, self.scene, self.rule_files = "rulebots", [], None, None, ()
        self.setup: dict[str, int] = {}
        """A fingerprint of each part of its scene, as this world has it. It is saved."""
        for part in self.parts[1:]:
            part.factory.share_rules_of(self.parts[0].factory)
            part.table.listeners = self.parts[0].table.listeners
            part.keep_state_in(self.parts[0].python)
            part.arrangements = self.parts[0].arrangements

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in ("parts", "focus"):
                raise AttributeError(name)
            return getattr(self.parts[self.focus], name)

    @property
    def seed(self) -> int:
        return int(self.options["seed"])

    @property
    def threads(self) -> int | None:
        return self.parts[0].threads

    @threads.setter
    def threads(self, threads: int | None) -> None:
        for part in self.parts:
            part.threads = threads

    def find(self, id: int) -> tuple[int, Character] | None:
        """A fighter, wherever it is, and the number of its part."""
        if (near := self.characters.get(id)) is not None:
            return self.focus, near
        found = ((number, part.characters.get(id)) for number, part in enumerate(self.parts))
        return next(((number, me) for number, me in found if me is not None), None)

    def run(self, max_ticks: int) -> int | None:
        end = self.tick + whole("max_ticks", max_ticks, 0)
        while self.tick < end and not self.decided:
            self.step(min(self.stride - self.tick % self.stride, end - self.tick))
        return self.winner

    def survivors(self) -> list[int]:
        counts = [part.survivors() for part in self.parts]
        return [sum(some[team] for some in counts if team < len(some)) for team in range(max(map(len, counts)))]

    @property
    def contested(self) -> bool:
        return self._are_opposed(part.table.fielded for part in self.parts)

    @property
    def decided(self) -> bool:
        return not self._are_opposed(part.teams.standing() for part in self.parts) or self._victor() is not None

    @property
    def winners(self) -> list[int]:
        victor = self._victor()
        if victor is None and self.contested and self.decided:
            standing = next(filter(None, (part.teams.standing() for part in self.parts)), 0)
            victor = standing.bit_length() - 2 if standing else None
        return [] if victor is None else self.teams.side(victor)

    def prepare(self, wait: bool = True) -> None:
        for part in self.parts:
            part.prepare(wait)

    def backlog(self) -> int | None:
        backlogs = [backlog for part in self.parts if (backlog := part.backlog()) is not None]
        return sum(backlogs) if backlogs else None

    def profile(self) -> Profile:
        return _JointProfile([part.profile() for part in self.parts])

    def check_own(self, arrays: Mapping[str, Array]) -> None:
        """Raise ValueError unless these could be the own arrays of one of its snapshots."""
        raise NotImplementedError

    def watch(self, part: int | None) -> None:
        """Give one part the focus and the full pace, or with None give every part the full pace."""
        raise NotImplementedError

    @contextmanager
    def spread(
        self, workers: int | None = None, cluster: str | None = None, ticks: int = 2**31
    ) -> Iterator[Callable[[int], None]]:
        """Gives a function that does what `step` does, in other processes where that pays for so many `ticks`."""
        yield self.step

    def _are_opposed(self, teams: Iterable[int]) -> bool:
        bits = 0
        return any(self.teams.are_opposed(bits := bits | more) for more in teams)


def parts_of(world: World) -> tuple[World, ...]:
    return world.parts if isinstance(world, Composite) else (world,)


def states_in(state: Snapshot) -> tuple[Snapshot, ...]:
    return state.parts if isinstance(state, CompositeSnapshot) else (state,)


def assembler_among(systems: Iterable[str]) -> ModuleType | None:
    """The `system` module that makes a Composite, if one does.

    It has `assemble`, which takes what `make_world` does, and `furnish(world, scene, layout)` to fill a new one.
    """
    return next((module for name in systems if hasattr(module := module_of(name, "system"), "assemble")), None)


def make_world(
    seed: int = 0,
    size: float = 30,
    collisions: bool = False,
    compile: bool = True,
    systems: Mapping[str, Mapping[str, Any]] | None = None,
) -> World:
    """An empty World, or the Composite that its systems call for."""
    make = assembler.assemble if (assembler := assembler_among(systems or ())) else World
    world: World = make(seed, size, collisions, compile, systems)
    return world

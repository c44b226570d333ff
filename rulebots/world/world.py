"""An arena and its fighters, as programs use it."""

import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from rulebots.combat.character import COMBAT, Character, CombatColumns
from rulebots.combat.collisions import COLLISIONS
from rulebots.core.actor import Actor
from rulebots.core.errors import InputError, RuleError, suggest
from rulebots.core.limits import MAX_SEED
from rulebots.core.repository import Repository
from rulebots.core.signals import Postponed
from rulebots.engine import snapshot
from rulebots.engine.columns import Array, compose
from rulebots.engine.extra_table import ExtraTable
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.profile import Profile
from rulebots.engine.python_state import PythonState
from rulebots.engine.runner import Runner
from rulebots.engine.snapshot import Rules, Snapshot
from rulebots.engine.views import RowActor, RowRepository
from rulebots.frame import Frame, Looks, Painter, Viewer
from rulebots.frame.art import Art
from rulebots.world.arena import Arena, Size
from rulebots.world.arrangements import Arrangements
from rulebots.world.drawings import Drawings
from rulebots.world.factory import CharacterFactory
from rulebots.world.kinds import whole
from rulebots.world.outcome import Outcome
from rulebots.world.places import Places, Routes, Zones
from rulebots.world.snapshots import WorldSnapshot
from rulebots.world.squads import Squads
from rulebots.world.systems import Plugins, Wanted, classes_of
from rulebots.world.teams import Teams
from rulebots.world.terrain import Terrain
from rulebots.world.tick import ENGINE, Ticker


class World(Outcome):
    """An arena centred on the origin, whose `size` is a side or `(width, height)`.

    `compile=False` runs every rule as Python. With `start=False`, its systems wait for `plugins.start()`, so that
    the battle can be laid out first.
    """

    title = "rulebots"
    art = Art()
    """Its teams' colours, its kinds' sprites and its map's tiles."""
    scene: Path | None = None
    unsaved: Any = None
    """The scene as an editor has it, while that is not what its file says."""
    rule_files: tuple[Path, ...] = ()
    """The files besides the scene that were read to load it: Python, maps and tilesets."""

    # A subclass may be made of several arenas. It is then the one in focus, in all that it does not say for itself.
    has_parts = False
    focus = 0
    """It may be set, to look into another part. It is no input, and the next tick puts it back."""
    stride = 1
    """Ticks between the moments at which it may be found decided."""

    autosave = 0.0
    """Seconds between the saves that it asks for, or 0."""
    autosave_to: Path | None = None
    """Where a window writes them."""
    resumed_from: tuple[int, ...] | None = None
    """If it came from there, what tells that save from any later one."""
    as_written: "World | None" = None
    """Of one that came from there: what its scene now gives, for a workbench to take the edits from."""

    def __init__(
        self,
        seed: int = 0,
        size: Size = 30,
        collisions: bool = False,
        compile: bool = True,
        systems: Wanted | None = None,
        threads: int | None = None,
        *,
        start: bool = True,
    ) -> None:
        self.compiles, self.plugins = compile, Plugins(systems)
        mechanics = [ENGINE, *COMBAT, *self.plugins.mechanics, *[COLLISIONS] * bool(collisions)]
        self._make_table(mechanics, seed, size)
        self._make_runners(mechanics)
        self.threads = threads
        self._make_arena(bool(collisions))
        self._make_ticker(mechanics)
        self._attach_systems()
        if start:
            self.plugins.start()

    def _make_table(self, mechanics: list[Mechanics], seed: int, size: Size) -> None:
        arena = Arena.sized(size)
        columns, members = compose(*(m.columns for m in mechanics)), compose(*(m.members for m in mechanics))
        self.table: CombatColumns = columns(members)
        self.table.seed = whole("seed", seed, 0, MAX_SEED)
        self.table.lay_arena(*arena)

    def _make_runners(self, mechanics: list[Mechanics]) -> None:
        self.decides_at_once = not any(each.play for each in mechanics)
        """Whether all fighters choose together, and not one after another."""
        self.runner = Runner(self.table, self.compiles, PythonState())
        self.extra_tables = {
            kind: ExtraTable(kind, plan, self.runner, functools.partial(self._rules_of, kind), self.compiles)
            for each in mechanics
            for kind, plan in each.extra_tables.items()
        }
        """The systems' further tables, each with its runner, by the kind of its actors."""
        self.keep_state_in(self.runner.python)

    def _make_arena(self, collisions: bool) -> None:
        runner = self.runner
        self.terrain = Terrain(self.table, collisions)
        self.factory = CharacterFactory(self.table, runner, self.terrain)
        self.teams, self.places, self.arrangements = Teams(self.table), Places(self.table), Arrangements()
        self.zones, self.routes = Zones(self.table), Routes(self.table)
        self.squads = Squads(self.table, self.factory, self.decides_at_once)
        self.characters: Repository[Character] = RowRepository(runner, lambda character: character)
        self.actors: Repository[Actor[Character]] = RowRepository(runner, lambda character: RowActor(character, runner))
        self.drawings = Drawings(self.table, runner.threads)
        self.team_names: list[str] = []
        self.setup: dict[str, int] = {}
        """A fingerprint of each part of its scene, as this world has it."""
        self.options: dict[str, Any] = {"seed": self.seed, "size": self.arena.written, "collisions": collisions}
        """The arguments that make an empty world like this one, as JSON can hold them. A save stores these."""

    def _make_ticker(self, mechanics: list[Mechanics]) -> None:
        self._ticker = Ticker(self.table, self.runners, mechanics, self.factory)
        self._ticker.stepping = self.plugins.stepping
        self.events = (*self._ticker.events, *self.plugins.events(self._ticker.events))

    def _attach_systems(self) -> None:
        self._note_settings()
        self.systems = self.plugins.attach(self)
        """How programs reach each system, by its name."""

    @property
    def tick(self) -> int:
        return self.table.tick

    @property
    def seed(self) -> int:
        return self.table.seed

    @property
    def size(self) -> float:
        """The arena's longer side."""
        return 2 * self.table.half

    @property
    def arena(self) -> Arena:
        return Arena.of(self.table)

    @property
    def width(self) -> float:
        return self.arena.width

    @property
    def height(self) -> float:
        return self.arena.height

    @property
    def threads(self) -> int | None:
        """How many share a tick. With None, that depends on the size of the battle. It never changes a result."""
        return self.runner.threads.wanted

    @threads.setter
    def threads(self, threads: int | None) -> None:
        for part in self.parts:
            part.runner.threads.use(threads)

    def step(self, ticks: int = 1) -> None:
        """Play whole ticks. If a rule raises, or on Ctrl-C, the world is left at the last whole one."""
        if self.table.deciding:
            raise RuleError("a rule cannot step the world that it is running in")
        self._ticker.step(ticks if type(ticks) is int and ticks >= 0 else whole("ticks", ticks, 0))

    def run(self, max_ticks: int) -> int | None:
        """Play until the battle is decided, or for `max_ticks` at most. Returns the winner."""
        end = self.tick + whole("max_ticks", max_ticks, 0)
        with Postponed() as signals:
            while (tick := self.tick) < end and not self.decided:
                self.step(min(self.stride - tick % self.stride, end - tick))
                signals.deliver()
        return self.winner

    def rehearsal(self) -> AbstractContextManager[None]:
        """Rules may be run inside, as in a tick. Whatever they command is then forgotten."""
        return self._ticker.rehearsal()

    # Events

    def on(self, event: str, callback: Callable[..., object]) -> None:
        """After each tick, call `callback(character, *values)` for every case of one of `events`."""
        if event not in self.events:
            raise InputError(f'no event named "{event}". {suggest(event, self.events)}')
        self.table.listeners.setdefault(event, []).append(callback)

    def on_damage(self, callback: Callable[[Character, float], object]) -> None:
        """After each tick, call `callback(character, amount)` for every blow that landed."""
        self.on("damage", callback)

    def on_death(self, callback: Callable[[Character], object]) -> None:
        """After each tick, call `callback(character)` for everyone who died in it."""
        self.on("death", callback)

    # What there is to see

    def frame(self) -> Frame:
        """What there is to draw, as arrays and shapes that later ticks do not change."""
        return self._painter.frame()

    @functools.cached_property
    def _painter(self) -> Painter:
        viewer = Viewer(self)
        viewer.drawings = "all"
        return Painter(viewer)

    @property
    def looks(self) -> dict[str, type[Looks]]:
        """Of each system that has any."""
        return {name: system.looks for name, system in self.plugins.items() if system.looks}

    def reports(self) -> dict[str, Mapping[str, Any]]:
        """What each system has to say of the world as it is."""
        return {name: said for name, system in self.plugins.items() if (said := system.report()) is not None}

    # State

    def digest(self) -> str:
        """A short hash of the battle's state."""
        return snapshot.digest(self.table, *(extra.table for extra in self.extra_tables.values()))

    def snapshot(self) -> WorldSnapshot:
        """The state between two ticks, with the commands that wait and whatever rules keep."""
        self.table.come_to_rest()
        arrays = snapshot.capture(self.table)
        for extra in self.extra_tables.values():
            arrays |= extra.capture()
        # Worlds that share their Python state are taken and restored in order, so the last does it for all.
        python = self.python.snapshot() if self.python.tables[-1] is self.runners[-1].table else None
        kinds, settings = tuple(self.table.kind_names), self.options.get("systems", {})
        code, strokes = self.plugins.classes, self.drawings.capture()
        return WorldSnapshot(arrays, kinds, self.runner.lists(), settings, python, code=code, strokes=strokes)

    def restore(self, earlier: Snapshot) -> None:
        if self.table.deciding:
            raise RuleError("a rule cannot restore the world that it is running in")
        for cls in earlier.code.values() if isinstance(earlier, WorldSnapshot) else ():
            self.recode(cls)
        for name in earlier.settings.keys() & self.plugins.keys():
            self.revise(name, earlier.settings[name])
        snapshot.restore(self.table, snapshot.part(earlier.arrays), earlier.kinds)
        self.runner.renumber(earlier.lists)
        self.drawings.restore(earlier.strokes if isinstance(earlier, WorldSnapshot) else ())
        for extra in self.extra_tables.values():
            extra.restore(earlier.arrays)
        if earlier.python:
            self.python.restore(earlier.python)

    def keep_state_in(self, python: PythonState) -> None:
        """Worlds that share their rules must share what those keep."""
        self.python = python
        python.sources.append(self._rules_in_use)
        for runner in self.runners:
            runner.python = python
            python.tables.append(runner.table)

    # Live edits

    def revised(self, name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
        """A system's settings, with as much of these as a running world can take."""
        return self.plugins.revised(name, settings)

    def revise(self, name: str, settings: Mapping[str, Any]) -> None:
        self.plugins.revise(name, settings)
        self._note_settings()

    def recode(self, system: type[Any]) -> None:
        """Run this version of a system's class from now on, unless it declares other data."""
        self.plugins.recode(system)
        self._ticker.stepping = self.plugins.stepping

    # Compiling

    @property
    def runners(self) -> list[Runner]:
        """The fighters', and then those of any further tables."""
        return [self.runner, *self.extra_tables.values()]

    def prepare(self, wait: bool = True) -> None:
        """Compile all that the battle may need, kinds and systems that are still to come included.

        No battle needs this, since each moves to machine code by itself. It is for benchmarks and loading screens.
        With `wait=False` it only sets the compiler going on the rules.
        """
        lists = [self._rules_of(name) for name in self.table.kind_names if name not in self.extra_tables]
        self._ticker.compiling.prepare(lists, wait)

    def backlog(self) -> int | None:
        """Move the compiler on. Returns about how many actors are left to Python meanwhile, or None once it is done."""
        return self._ticker.compiling.backlog()

    def profile(self) -> Profile:
        """Start measuring each rule."""
        for extra in self.extra_tables.values():
            extra.catch_up()
        return Profile(self.runner, self.extra_tables.values())

    # Parts. An ordinary world is its own only one.

    @property
    def parts(self) -> "tuple[World, ...]":
        return (self,)

    @property
    def watched(self) -> int | None:
        """The part that runs at full pace, or None if all do."""
        return None

    def watch(self, part: int | None) -> None:
        """Give one part the focus and the full pace, or with None give every part the full pace."""

    def find(self, id: int) -> tuple[int, Character] | None:
        """A fighter, wherever it is, and the number of its part."""
        found = ((number, self.parts[number].characters.get(id)) for number in (self.focus, *range(len(self.parts))))
        return next(((number, me) for number, me in found if me is not None), None)

    @contextmanager
    def spread(
        self, workers: int | None = None, cluster: str | None = None, ticks: int = 2**31
    ) -> Iterator[Callable[[int], None]]:
        """Gives a function that does what `step` does, in other processes where that pays for so many `ticks`."""
        yield self.step

    def check_own(self, arrays: Mapping[str, Array]) -> None:
        """Raise ValueError unless a snapshot of it could have these arrays besides those of its parts."""

    def _note_settings(self) -> None:
        if self.plugins:
            self.options["systems"] = self.plugins.settings  # a new dict, since snapshots share the old one

    def _rules_of(self, kind: str) -> Rules:
        return self.factory.kind(kind).rules

    def _rules_in_use(self) -> Iterator[object]:
        for batch in self.runner.batches:
            yield from batch.rules
        for kind in self.factory.kinds.values():
            yield from kind.rules


def make_world(options: Mapping[str, Any], compile: bool = True) -> World:
    """An empty World, or whatever one of its systems assembles in its place. The systems have not started."""
    options = {**options, "systems": classes_of(options.get("systems"))}
    assembled = (system.assemble(options, compile) for system in options["systems"])
    return next(filter(None, assembled), None) or World(**options, compile=compile, start=False)

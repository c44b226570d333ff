"""An arena, its fighters and the tick."""

import functools
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.combat.character import COMBAT, Character, CombatColumns
from rulebots.core.actor import Actor
from rulebots.core.errors import InputError, RuleError, blame
from rulebots.core.limits import MAX_SEED, MAX_SIZE, MAX_TEAMS
from rulebots.core.repository import Repository
from rulebots.core.signals import Postponed, interruptible, uninterruptible
from rulebots.engine import snapshot
from rulebots.engine.columns import compose
from rulebots.engine.extra_table import ExtraTable
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import in_sequence, is_kernel, kernel_of
from rulebots.engine.machine_code import catch_up, finish
from rulebots.engine.orders import land_drafts, move_on, rank_orders
from rulebots.engine.profile import Profile
from rulebots.engine.python_state import PythonState
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import CROWDED, group, play_ticks
from rulebots.engine.snapshot import Rules, Snapshot
from rulebots.engine.system import System
from rulebots.engine.table import Table
from rulebots.engine.views import RowActor, RowRepository
from rulebots.frame import Frame, Looks, Painter, Viewer
from rulebots.world.arrangements import Arrangements
from rulebots.world.factory import CharacterFactory
from rulebots.world.kinds import finite, whole
from rulebots.world.optional import load_system, with_live
from rulebots.world.places import Places
from rulebots.world.teams import Teams
from rulebots.world.terrain import Terrain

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
"""The order in which systems carry out a tick's commands. Up to "rank", they may give orders of their own."""
TOO_LARGE_FOR_PYTHON = 10_000
"""With more actors than this, a few ticks in Python would take as long as compiling."""
_MOST_TICKS_A_CALL, _MOST_TURNS_A_CALL = 32, 100_000  # machine code cannot hear Ctrl-C
_ENGINE = System(
    Table, resolvers={"rank": rank_orders, "land": land_drafts, "end": move_on}, kernels=(group, play_ticks)
)


@uninterruptible
def _resolve(resolvers: list[Callable[[], Any]]) -> Any:
    """Returns what the last one does, which is whether to compact the table."""
    *_, crowded = map(operator.call, resolvers)
    return crowded


class World:
    """A square arena of side `size`, centred on the origin. `compile=False` runs every rule as Python."""

    def __init__(
        self,
        seed: int = 0,
        size: float = 30,
        collisions: bool = False,
        compile: bool = True,
        systems: Mapping[str, Mapping[str, Any]] | None = None,
        threads: int | None = None,
    ) -> None:
        if not 0 < finite("size", size) <= MAX_SIZE:
            raise InputError(f"size must be more than 0 and at most {MAX_SIZE:,}, not {size}")
        optional = {name: load_system(name, settings) for name, settings in (systems or {}).items()}
        parts = [_ENGINE, *COMBAT, *optional.values()]
        if collisions:
            from rulebots.combat.collisions import COLLISIONS

            parts.append(COLLISIONS)
        columns, members = compose(*(s.columns for s in parts)), compose(*(s.members for s in parts))
        self.table: CombatColumns = columns(members)
        self.table.seed, self.table.half = whole("seed", seed, 0, MAX_SEED), size / 2
        self._play = next((system.play for system in parts if system.play), None)
        self._plays_alone: Callable[[int], int] | None = None
        self.compiles = compile
        self.runner = runner = Runner(self.table, compile, PythonState())
        self.threads = threads
        self.terrain = Terrain(self.table, bool(collisions))
        self.factory = CharacterFactory(self.table, runner, self.terrain)
        plans = {kind: plan for system in parts for kind, plan in system.extra_tables.items()}
        self.extra_tables = {
            kind: ExtraTable(kind, plan, runner, functools.partial(self._rules_of, kind), compile)
            for kind, plan in plans.items()
        }
        """The systems' further tables, each with its runner, by the kind of its actors."""
        self.keep_state_in(runner.python)
        self.arrangements = Arrangements()
        self.teams = Teams(self.table)
        self.places = Places(self.table)
        self.victory: Callable[[World], int | None] | None = None
        """Another way to win: a function of the world's state that gives a team, or None."""
        self.characters: Repository[Character] = RowRepository(runner, lambda character: character)
        self.actors: Repository[Actor[Character]] = RowRepository(runner, lambda character: RowActor(character, runner))
        self.title = "rulebots"
        self.team_names: list[str] = []
        self.options: dict[str, Any] = {"seed": self.seed, "size": self.size, "collisions": bool(collisions)}
        """The arguments that make an empty world like this one, as JSON can hold them. A save stores these."""
        self.scene: Path | None = None
        self.rule_files: tuple[Path, ...] = ()
        """The files besides the scene that were read to load it: Python, maps and tilesets."""
        self._listers = {name: lister for system in parts for name, lister in system.events.items()}
        self._arriving = [system for system in parts if system.arrivals]
        self.events = tuple(self._listers)
        self._always_arriving = any(system.columns.group is None for system in self._arriving)
        self._systems, self._optional = parts, optional
        if systems:
            self.options["systems"] = {name: dict(settings) for name, settings in systems.items()}
        self.systems: dict[str, Any] = {name: system.start(self) for name, system in optional.items() if system.start}
        """Each optional system's own object, by name."""

    @property
    def tick(self) -> int:
        return self.table.tick

    @property
    def threads(self) -> int | None:
        """How many share a tick. With None, that depends on the size of the battle. It never changes a result."""
        return self.runner.threads.wanted

    @threads.setter
    def threads(self, threads: int | None) -> None:
        self.runner.threads.use(threads)

    @property
    def seed(self) -> int:
        return self.table.seed

    @property
    def size(self) -> float:
        return 2 * self.table.half

    def step(self, ticks: int = 1) -> None:
        """Play whole ticks. If a rule raises, or on Ctrl-C, the world is left at the last whole one."""
        if self.table.deciding:
            raise RuleError("a rule cannot step the world that it is running in")
        left = ticks if type(ticks) is int and ticks >= 0 else whole("ticks", ticks, 0)
        try:
            if left := self._play_compiled(left):
                with Postponed() as signals:
                    while left:
                        self._play_tick()
                        signals.deliver()
                        left = self._play_compiled(left - 1, signals)
        except BaseException:
            if self.table.stopped:  # machine code had begun a tick
                self._forget_tick()
            raise

    def run(self, max_ticks: int) -> int | None:
        """Play until the battle is decided, or for `max_ticks` at most. Returns the winner."""
        with Postponed() as signals:
            for _ in range(whole("max_ticks", max_ticks, 0)):
                if self.decided:
                    break
                self.step()
                signals.deliver()
        return self.winner

    def survivors(self) -> list[int]:
        """How many are alive on each team, from team 0 to the highest that has had a fighter, and at least to 1."""
        teams = self.table.array("team")[(self.table.array("health") > 0) & (self.table.array("present") != 0)]
        counts: list[int] = np.bincount(teams + 1, minlength=max(self.table.fielded.bit_length(), 3))[1:].tolist()
        return counts

    @property
    def contested(self) -> bool:
        """Whether teams that are not allies have had fighters."""
        return self.teams.are_opposed(self.table.fielded)

    @property
    def decided(self) -> bool:
        """Whether `victory` names a team, or all who are alive or still to come are on one side."""
        return not self.teams.are_opposed(self.teams.standing()) or self._victor() is not None

    @property
    def winners(self) -> list[int]:
        """The winning team and its allies. It is empty until then, in a draw, and where nobody was opposed."""
        victor, standing = self._victor(), self.teams.standing()
        if victor is None and standing and self.contested and not self.teams.are_opposed(standing):
            victor = (standing & -standing).bit_length() - 2
        return [] if victor is None else self.teams.side(victor)

    @property
    def winner(self) -> int | None:
        """The lowest of `winners`."""
        return min(self.winners, default=None)

    def _victor(self) -> int | None:
        if self.victory is None:
            return None
        try:
            team = self.victory(self)
            return None if team is None else whole("the winning team", team, 0, MAX_TEAMS - 1)
        except Exception as error:
            blame(error, getattr(self.victory, "__name__", "victory"), f"on tick {self.tick}")
            raise

    def on_damage(self, callback: Callable[[Character, float], object]) -> None:
        """After each tick, call `callback(character, amount)` for every blow that landed."""
        self.table.listeners.setdefault("damage", []).append(callback)

    def on_death(self, callback: Callable[[Character], object]) -> None:
        """After each tick, call `callback(character)` for everyone who died in it."""
        self.table.listeners.setdefault("death", []).append(callback)

    def frame(self) -> Frame:
        """What there is to draw, as arrays and shapes that later ticks do not change."""
        return self._painter.frame()

    @functools.cached_property
    def _painter(self) -> Painter:
        return Painter(Viewer(self))

    @property
    def looks(self) -> dict[str, Callable[[Viewer, str], Looks]]:
        """What makes the looks of each optional system that has any."""
        return {name: system.looks for name, system in self._optional.items() if system.looks}

    def digest(self) -> str:
        """A short hash of the battle's state."""
        return snapshot.digest(self.table, *(extra.table for extra in self.extra_tables.values()))

    def snapshot(self) -> Snapshot:
        """The state between two ticks, with the commands that wait and whatever rules keep."""
        self.table.come_to_rest()
        arrays = snapshot.capture(self.table)
        for extra in self.extra_tables.values():
            arrays |= extra.capture()
        # Worlds that share their Python state are taken and restored in order, so the last does it for all.
        python = self.python.snapshot() if self.python.tables[-1] is self.runners[-1].table else None
        settings = self.options.get("systems", {})
        return Snapshot(arrays, tuple(self.table.kind_names), self.runner.lists(), settings, python)

    def restore(self, earlier: Snapshot) -> None:
        if self.table.deciding:
            raise RuleError("a rule cannot restore the world that it is running in")
        for name in earlier.settings.keys() & self._optional.keys():
            self.revise(name, earlier.settings[name])
        snapshot.restore(self.table, snapshot.part(earlier.arrays), earlier.kinds)
        self.runner.renumber(earlier.lists)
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

    def revised(self, name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
        """An optional system's settings, with as much of these as a running world can take."""
        return with_live(self.options["systems"][name], settings, self._optional[name].live)

    def revise(self, name: str, settings: Mapping[str, Any]) -> None:
        revised, take = self.revised(name, settings), self._optional[name].revise
        if take and revised != self.options["systems"][name]:
            take(revised)
            self.options["systems"] = self.options["systems"] | {name: revised}  # snapshots share the old one

    def reports(self) -> dict[str, Mapping[str, Any]]:
        """What each optional system has to say of the world as it is."""
        return {name: system.report() for name, system in self._optional.items() if system.report}

    @property
    def runners(self) -> list[Runner]:
        """The fighters', and then those of any further tables."""
        return [self.runner, *self.extra_tables.values()]

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Rules may be run inside, as in a tick. Whatever they command is then forgotten."""
        table = self.table
        if table.deciding:
            raise RuleError("a rule cannot look into the world that it is running in")
        count, fielded, lent = table.count, table.fielded, [runner.table.lent for runner in self.runners]
        for runner in self.runners:
            runner.table.heed_lent()
            runner.table.hold_commands()
            runner.table.deciding, runner.table.lent = True, {}
        try:
            yield
        finally:
            for runner, objects in zip(self.runners, lent, strict=True):
                runner.table.deciding, runner.table.acting, runner.table.commanding = False, NOBODY, NOBODY
                runner.table.lent = objects
            self._forget_tick()
            self._turn_away(count, fielded)

    @interruptible
    def prepare(self, wait: bool = True) -> None:
        """Compile all that the battle may need, kinds and systems that are still to come included.

        No battle needs this, since each moves to machine code by itself. It is for benchmarks and loading screens.
        With `wait=False` it only sets the compiler going on the rules.
        """
        for system in self._systems if wait else self._awake():
            for function in self._functions_of(system):
                if is_kernel(function):
                    kernel_of(function).code_in(self.table)
        for name in self.table.kind_names:
            if name not in self.extra_tables:
                self.runner.expect(self._rules_of(name))
        for runner in self.runners:
            runner.prepare()
        self._bind()
        if wait:
            finish([runner.table for runner in self.runners])
            self._bind()
            for runner in () if self._play else self.runners:
                runner.is_all_compiled()  # which lays out the plan of a tick

    def backlog(self) -> int | None:
        """Move the compiler on. Returns about how many actors are left to Python meanwhile, or None once it is done."""
        if not self.table.resolvers:
            self._bind()
        waiting = [runner for runner in self.runners if runner.table.compiling]
        for runner in waiting:
            catch_up(runner.table)
        return sum(runner.backlog() for runner in waiting) if any(each.table.compiling for each in waiting) else None

    def profile(self) -> Profile:
        """Start measuring each rule."""
        for extra in self.extra_tables.values():
            extra.catch_up()
        return Profile(self.runner, self.extra_tables.values())

    def _play_compiled(self, ticks: int, signals: Postponed | None = None) -> int:
        """Play ticks for as long as they need no Python. Returns how many are left, of which one may be begun."""
        table = self.table
        while ticks and self._plays_alone and table.resolvers and not table.listeners and self.runner.is_all_compiled():
            if table.commanded:
                table.hold_commands()
            ticks -= self._plays_alone(min(ticks, _MOST_TICKS_A_CALL, 1 + _MOST_TURNS_A_CALL // (1 + table.count)))
            if table.stopped == CROWDED:
                with Postponed():
                    table.stopped = 0
                    table.compact()
            elif table.stopped:
                break
            if signals:
                signals.deliver()
        return ticks

    def _play_tick(self) -> None:
        table = self.table
        if table.compiling or not (table.resolvers or self._play):
            self._wait_if_too_large()
        if self._play:
            crowded = self._play(self)
            self._finish_tick(table.count, crowded)
            return
        for runner in self.runners:
            if runner.table.commanded:
                runner.table.hold_commands()
        count, fielded = table.count, table.fielded
        table.deciding = True
        try:
            self.runner.decide()
            for extra in self.extra_tables.values():
                extra.decide()
            resolvers = table.resolvers or self._bind()  # after, since a rule may have woken a system
            if self.python.running:
                self.python.end()
        except BaseException:
            self._forget_tick()
            self._turn_away(count, fielded)
            raise
        finally:
            table.deciding = False
        crowded = _resolve(resolvers)
        if crowded or table.listeners or table.awake or table.count != count or self._always_arriving:
            self._finish_tick(count, crowded)

    def _rules_of(self, kind: str) -> Rules:
        return self.factory.kind(kind).rules

    def _rules_in_use(self) -> Iterator[object]:
        for batch in self.runner.batches:
            yield from batch.rules
        for kind in self.factory.kinds.values():
            yield from kind.rules

    def _forget_tick(self) -> None:
        for runner in self.runners:
            runner.forget_tick()

    def _awake(self) -> list[System]:
        return [system for system in self._systems if system.columns.group in {None, *self.table.awake}]

    @interruptible
    def _wait_if_too_large(self) -> None:
        if (self.backlog() or 0) > TOO_LARGE_FOR_PYTHON:
            finish([runner.table for runner in self.runners], progress=True)

    def _functions_of(self, system: System) -> list[Callable[..., object]]:
        """If one system plays the tick, the others' are never called."""
        return [*system.kernels, *system.resolvers.values()] if system.play is self._play else []

    def _bind(self) -> list[Callable[[], Any]]:
        """The calls that end a tick. The table keeps them once they are all compiled."""
        systems = [system for system in self._awake() if system.play is self._play]
        for function in (function for system in systems for function in system.kernels):
            kernel_of(function).code_in(self.table)
        resolvers = [system.resolvers[phase] for phase in PHASES for system in systems if phase in system.resolvers]
        calls, is_final = in_sequence(self.table, resolvers, self.runner.threads)
        is_final &= not any(code.rule is None for code in self.table.compiling)
        self.table.resolvers = calls if is_final else []
        needs_python = self._play or self.extra_tables or any(system.arrivals for system in systems)
        is_alone = (
            is_final
            and self.table.chain_length
            and not needs_python
            and kernel_of(play_ticks).code_in(self.table).entry
        )
        self._plays_alone = functools.partial(play_ticks, self.table) if is_alone else None
        return calls

    def _turn_away(self, count: int, fielded: int) -> None:
        """Drop those who were to arrive at the end of a tick that will not end."""
        table = self.table
        if table.count > count:
            table.next_id, table.fielded = table.id[count], fielded
            table.truncate(count)

    def _finish_tick(self, first_arrival: int, crowded: bool) -> None:
        table = self.table
        if table.count > first_arrival:
            table.write(slice(first_arrival, table.count), {"present": 1})
            table.regroup = 1
        heard = table.listeners and [name for name in self.events if name in table.listeners]
        events = [(name, list(self._listers[name](table))) for name in heard] if heard else []
        for system in self._arriving:
            if system.arrivals and system.columns.group in {None, *table.awake}:
                for arrival in list(system.arrivals(table)):
                    self.factory.reinforce(*arrival)
        if crowded:
            table.compact()
        for name, cases in events:
            table.announce(name, cases)

"""What a worker does: play one scene on some seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rulebots.core.errors import InputError, blamed_rule, describe, without_private_names
from rulebots.core.limits import MAX_TEAMS
from rulebots.files.modules import RuleModules
from rulebots.files.scene import build_world
from rulebots.files.schema import Scene
from rulebots.jobs import Bundle
from rulebots.jobs.child import meter
from rulebots.lab import fair_play
from rulebots.lab.sources import is_all_compiled
from rulebots.lab.statistics import Table
from rulebots.world.world import World

Outcome = Literal["win", "draw", "stalemate", "forfeit"]


class Battle(NamedTuple):
    scene: str
    """The name of the scene, or of a variant of it."""
    seed: int
    outcome: Outcome
    """A stalemate is undecided at the tick limit. A forfeit has no winner only if both entrants failed."""
    winners: tuple[int, ...]
    """The winning team and its allies."""
    ticks: int
    survivors: tuple[int, ...]
    digest: str
    note: str = ""
    """Why it was forfeited."""
    seconds: float = 0.0
    """Its length. A round of a turn-based battle counts as one."""
    health: tuple[float, ...] = ()
    """What each team has left, as a share of what it began with."""

    @property
    def winner(self) -> int | None:
        return min(self.winners, default=None)


class BattleFailed(RuntimeError):
    """A rule raised an error in a worker, or ended its process. The message has the seed and the user's frames."""


@dataclass(frozen=True)
class Task:
    bundle: Bundle
    file: str
    """The scene's place in the bundle."""
    name: str
    scene: Scene
    seeds: Sequence[int]
    max_ticks: int
    contest: bool
    """Whether teams 0 and 1 are entrants, who must play fair and forfeit if they fail."""


_modules: dict[str, RuleModules] = {}
"""The last bundle's Python files, while nothing can have changed what they hold. Their code is kept too."""
_needs_python: set[str] = set()
"""The bundles for which waiting on the compiler has been in vain."""


def play(task: Task) -> list[Battle]:
    path, key = task.bundle.unpack() / task.file, task.bundle.digest
    battles = []
    for seed in task.seeds:
        modules = _modules.pop(key, None) or RuleModules()
        _modules.clear()
        try:
            world = build_world(task.scene, path, seed=seed, modules=modules)
        except InputError as error:
            raise InputError(task.bundle.at_home(str(error))) from None
        try:
            battles.append(_fight(world, task))
        finally:
            world.python.reset()  # an installed package of rules is not imported afresh
        # Python can leave something in a global for the next battle to find. Compiled rules cannot.
        if world.rule_files and world.victory is None and not world.plugins.stepping and key not in _needs_python:
            if is_all_compiled(world):
                _modules[key] = modules
            else:
                _needs_python.add(key)
    return battles


def forfeit(scene: str, seed: int, winner: int | None, note: str) -> Battle:
    return Battle(scene, seed, "forfeit", () if winner is None else (winner,), 0, (), "", note)


def _fight(world: World, task: Task) -> Battle:
    if task.contest:
        fair_play.enforce(world)
    began_with = _health(world)
    try:
        winner = world.run(task.max_ticks)
    except BaseException as error:  # sys.exit() in a rule too
        account, meter()[0] = meter()[0], 0
        if account:
            cause = without_private_names(f"{type(error).__name__}: {error}")
            note = " ".join([f"{cause.rstrip('.')}.", *getattr(error, "__notes__", [])])
            return forfeit(task.name, world.seed, 1 - fair_play.team_of(account), task.bundle.at_home(note))
        if blamed_rule(error) or isinstance(error, SystemExit):
            story = task.bundle.at_home(without_private_names(describe(error)))
            raise BattleFailed(f"{story}\nIn {task.name}, on seed {world.seed}.") from None
        raise
    outcome: Outcome = "win" if winner is not None else "draw" if world.decided else "stalemate"
    winners, survivors = tuple(world.winners), tuple(world.survivors())
    seconds = world.tick / world.table.ticks_a_second
    # A team that comes only in waves began with nothing, so it is measured against everybody.
    shares = _health(world) / np.where(began_with > 0, began_with, began_with.sum() or 1)
    health = tuple(shares[: len(survivors)].round(6).tolist())
    return Battle(task.name, world.seed, outcome, winners, world.tick, survivors, world.digest(), "", seconds, health)


def _health(world: World) -> Table:
    """Each team's total."""
    totals = np.zeros(MAX_TEAMS)
    for column in (part.table.array for part in world.parts):
        counted = (column("present") != 0) & (column("team") >= 0)
        totals += np.bincount(column("team")[counted], column("health")[counted], MAX_TEAMS)
    return totals

"""Playing a scene on a few seeds, to find the classic mistakes in its rules."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.core.limits import MAX_SEED
from rulebots.core.rule import IRule, name_of
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.files.scene import load_scene
from rulebots.workbench import findings
from rulebots.workbench.findings import Finding
from rulebots.workbench.habits import Habits, Observer
from rulebots.workbench.keyframes import MINUTE
from rulebots.workbench.parts import with_parts
from rulebots.workbench.tap import tapped
from rulebots.world.world import World

LONGEST = 10 * MINUTE
CROWD = 5_000
"""Above this many fighters, one seed says as much as several."""
_SPOT_CHECK_EVERY = 13  # shares no factor with a cooldown of a round number of ticks
_TURNS_IN_PYTHON = 300_000  # fighters times ticks: a second or two


@dataclass(frozen=True)
class Report:
    title: str
    seeds: list[int]
    ticks: int
    compared: int
    """For how many ticks the first seed was played both compiled and in Python."""
    findings: list[Finding]


def check(
    scene: str | os.PathLike[str],
    *,
    seeds: int | None = None,
    ticks: int | None = None,
    compile: bool = True,
    progress: Callable[[World], object] = lambda world: None,
) -> Report:
    """With `ticks`, battles are cut short there, and one that is still going is no stalemate."""
    first = load_scene(scene, compile=compile)
    found = list(findings.left_in_python(first)) if compile else []
    count = seeds or (1 if len(first.characters) > CROWD else 3)
    played = [(first.seed + number) % (MAX_SEED + 1) for number in range(count)]
    habits: Habits = {}
    lying, lengths = Counter[tuple[str, str]](), []
    for seed in played:
        world = load_scene(scene, seed=seed, compile=compile)
        found += _play(world, habits, ticks, progress)
        lengths.append(world.tick - first.tick)
        lying += _bodies_that_stay(world)
    found += [*findings.from_habits(habits, fought=first.contested), *findings.from_bodies(lying)]
    compared = min(lengths[0], max(_TURNS_IN_PYTHON // max(len(first.characters), 1), 3)) if compile else 0
    found += _compare(first, load_scene(scene, compile=False), compared)
    return Report(first.title, played, sum(lengths), compared, list(dict.fromkeys(found)))


def _play(world: World, habits: Habits, ticks: int | None, progress: Callable[[World], object]) -> Iterator[Finding]:
    observer, shared = Observer(world, habits), _shared_rules(world)
    settings = [_attributes(rule) for rule in shared]
    first = world.tick
    end = first + (ticks or (LONGEST if world.contested else MINUTE // 6))
    patience, health, quiet_since = _patience(world), 0.0, world.tick
    with tapped(world.runner, observer.see):
        while world.tick < end and not (world.contested and world.decided):
            if (world.tick - first) % _SPOT_CHECK_EVERY == 0:
                progress(world)
                observer.spot_check()
                yield from _state_on_self(shared, settings)
            world.step()
            if health != (health := world.table.array("health").sum()) or world.table.teams_to_come():
                quiet_since = world.tick
            if world.contested and world.tick - quiet_since > patience:
                yield findings.stalemate(world, f"and nobody has been hurt since tick {quiet_since:,}")
                break
        else:
            if not ticks and world.contested and not world.decided:
                yield findings.stalemate(world, "after ten minutes")
            world.step(2)  # the last to fall have their turn
    yield from _state_on_self(shared, settings)


def _patience(world: World) -> float:
    """Ticks without a blow after which none is expected: long enough for the slowest to cross the arena."""
    if world.victory:  # it may be won without one
        return LONGEST
    speeds = world.table.array("speed")
    return MINUTE / 2 + 1.5 * TICKS_PER_SECOND * world.size / float(speeds.min(initial=np.inf, where=speeds > 0))


def _bodies_that_stay(world: World) -> Counter[tuple[str, str]]:
    """How many are still there a minute on, by kind and current rule."""
    column, ended = world.table.array, world.tick
    while True:
        ids = column("id")[(column("health") == 0) & (column("present") > 0) & (column("died_at") <= ended)]
        if not len(ids) or world.tick - ended >= MINUTE:
            actors = [world.actors[id] for id in ids.tolist()]
            return Counter((a.me.kind, "" if a.current is None else name_of(a.current)) for a in actors)
        world.step(10)


def _shared_rules(world: World) -> list[IRule[Any]]:
    """Those that more than one fighter uses, with their parts."""
    sizes = np.bincount(world.table.array("rules")[world.table.array("present") > 0])
    rules: dict[int, IRule[Any]] = {}
    users = Counter[int]()
    for number, listed in world.runner.lists().items():
        for rule in (part for whole in listed for part in with_parts(whole)):
            rules[id(rule)] = rule
            users[id(rule)] += sizes[number]
    return [rule for key, rule in rules.items() if users[key] > 1]


def _attributes(rule: object) -> dict[str, str]:
    names = [*getattr(rule, "__dict__", ()), *getattr(rule, "__slots__", ()), *vars(type(rule))]
    values = {name: getattr(rule, name, None) for name in names if not name.startswith("__")}
    return {name: repr(value) for name, value in values.items() if not callable(value)}


def _state_on_self(rules: list[IRule[Any]], settings: list[dict[str, str]]) -> Iterator[Finding]:
    for rule, before in zip(rules, settings, strict=True):
        for name, value in _attributes(rule).items():
            if before.get(name) != value:
                cause = f'changes self.{name}, which all its fighters share. Use me.memory["{name}"] or me.remember.'
                yield Finding("state on self", (name_of(rule),), f"{name_of(rule)} {cause}")


def _compare(compiled: World, plain: World, ticks: int) -> Iterator[Finding]:
    for _ in range(ticks):
        compiled.step()
        plain.step()
        if compiled.digest() != plain.digest():
            cause = f"Compiled and in Python, the battle differs from tick {plain.tick:,}."
            advice = "Look for a rule that reads the clock or the random module, and use me.tick or me.random()."
            yield Finding("digests differ", (), f"{cause} {advice}")
            return

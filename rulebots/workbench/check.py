"""Playing a scene on a few seeds, to find the classic mistakes in its rules."""

import itertools
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from rulebots.core.limits import MAX_SEED
from rulebots.core.rule import name_of
from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.files.scene import load_scene
from rulebots.workbench import findings
from rulebots.workbench.findings import Finding
from rulebots.workbench.keyframes import MINUTE
from rulebots.workbench.observing import observing
from rulebots.workbench.rule_usage import UsageRecorder, Usages
from rulebots.workbench.shared_state import SharedState
from rulebots.world.world import World

LONGEST = 10 * MINUTE
LONGEST_IN_REGIONS = 2 * MINUTE
"""An open world is not meant to end, and each of its regions says as much as a seed."""
CROWD = 5_000
"""Above this many fighters, one seed says as much as several."""
_MOST_SEEDS, _TICKS_FOR_DOUBTS = 60, 5 * MINUTE  # for playing on while an unused rule may be chance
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
    regions = len(first.parts)
    fighters = sum(len(part.characters) for part in first.parts)
    usages: Usages = {}
    lying, lengths = Counter[tuple[str, str]](), dict[int, int]()

    def wants_another() -> bool:
        if len(lengths) < (seeds or (1 if fighters > CROWD or regions > 1 else 3)):
            return True
        affordable = len(lengths) < _MOST_SEEDS and regions * sum(lengths.values()) < _TICKS_FOR_DOUBTS
        return not seeds and affordable and first.contested and findings.in_doubt(usages)

    while wants_another():
        seed = (first.seed + len(lengths)) % (MAX_SEED + 1)
        world = load_scene(scene, seed=seed, compile=compile)
        found += _play(world, seed, usages, ticks, progress)
        lengths[seed] = world.tick - first.tick
        lying += _bodies_that_stay(world)
    found += [*findings.from_usage(usages, fought=first.contested), *findings.from_bodies(lying)]
    compared = min(lengths[first.seed], max(_TURNS_IN_PYTHON // max(fighters, 1), 3)) if compile else 0
    found += _compare(first, load_scene(scene, compile=False), compared)
    return Report(first.title, list(lengths), sum(lengths.values()), compared, list(dict.fromkeys(found)))


def _play(
    world: World, seed: int, usages: Usages, ticks: int | None, progress: Callable[[World], object]
) -> Iterator[Finding]:
    parts, shared = world.parts, SharedState(world)
    recorders = [UsageRecorder(part, seed, usages) for part in parts]
    first = world.tick
    if len(parts) > 1 and world.contested:
        ticks = ticks or LONGEST_IN_REGIONS
    end = first + (ticks or (LONGEST if world.contested else MINUTE // 6))
    patience, health, quiet_since = _patience(world), 0.0, world.tick
    in_turn = itertools.cycle(recorders)
    with ExitStack() as observers:
        for part, recorder in zip(parts, recorders, strict=True):
            observers.enter_context(observing(part.runner, recorder.see))
        while world.tick < end and not (world.contested and world.decided):
            if (world.tick - first) % _SPOT_CHECK_EVERY == 0:
                progress(world)
                next(in_turn).spot_check()
                shared.count_users()
            world.step()
            waves_to_come = any(part.table.teams_to_come() for part in parts)
            if health != (health := _everywhere(world, "health").sum()) or waves_to_come:
                quiet_since = world.tick
            if world.contested and world.tick - quiet_since > patience:
                yield findings.stalemate(world, f"and nobody has been hurt since tick {quiet_since:,}")
                break
        else:
            if not ticks and world.contested and not world.decided:
                yield findings.stalemate(world, "after ten minutes")
            for recorder in recorders:
                recorder.spot_check()
            world.step(2)  # the last to fall have their turn
    yield from shared.findings()


def _everywhere(world: World, column: str) -> Array:
    return np.concatenate([part.table.array(column) for part in world.parts])


def _patience(world: World) -> float:
    """Ticks without a blow after which none is expected: long enough for the slowest to cross the arena."""
    if world.victory:  # it may be won without one
        return LONGEST
    speeds = _everywhere(world, "speed")
    return MINUTE / 2 + 1.5 * TICKS_PER_SECOND * world.size / float(speeds.min(initial=np.inf, where=speeds > 0))


def _bodies_that_stay(world: World) -> Counter[tuple[str, str]]:
    """How many are still there a minute on, by kind and current rule."""
    ended, clocks = world.tick, {part: part.tick for part in world.parts}
    while True:
        actors = [part.actors[id] for part, clock in clocks.items() for id in _dead_since(part, clock)]
        if not actors or world.tick - ended >= MINUTE:
            return Counter((a.me.kind, "" if a.current is None else name_of(a.current)) for a in actors)
        world.step(10)


def _dead_since(world: World, tick: int) -> list[int]:
    column = world.table.array
    lying = (column("health") == 0) & (column("present") > 0) & (column("died_at") <= tick)
    ids: list[int] = column("id")[lying].tolist()
    return ids


def _compare(compiled: World, plain: World, ticks: int) -> Iterator[Finding]:
    for _ in range(ticks):
        compiled.step()
        plain.step()
        if compiled.digest() != plain.digest():
            cause = f"Compiled and in Python, the battle differs from tick {plain.tick:,}."
            advice = "Look for a rule that reads the clock or a file, and use me.tick or me.random()."
            yield Finding("digests differ", (), f"{cause} {advice}")
            return

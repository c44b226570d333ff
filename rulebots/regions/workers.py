"""A region's ticks from one exchange to the next, as a pure task for another process."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError, blamed_rule
from rulebots.core.rule import IRule
from rulebots.engine.columns import Array
from rulebots.files.modules import RuleModules
from rulebots.files.rule_reader import RuleReader
from rulebots.files.saved_part import Part, define_kinds, state_of, write_part
from rulebots.files.saved_rules import RuleWriter
from rulebots.files.saved_systems import with_systems, write_systems
from rulebots.files.sources import needed, noting_reads
from rulebots.jobs import Bundle, Lost, open_executor
from rulebots.jobs.executor import Executor
from rulebots.regions.region import make_region
from rulebots.world.world import World

_ATTEMPTS = 3
# Below these, sending regions to and fro, or starting the processes, takes longer than it saves.
_LEAST_TICKS, _LEAST_CROWD, _LEAST_WORK = 60, 2_000, 100_000_000


@dataclass(frozen=True)
class _State:
    part: dict[str, Any]
    arrays: dict[str, Array]
    rules: list[dict[str, Any]]


class _KeptState:
    """In place of a region whose rules have changed something outside its tables."""


@dataclass(frozen=True)
class RegionTask:
    region: int
    regions: int
    options: dict[str, Any]
    systems: dict[str, Any]
    compile: bool
    bundle: Bundle
    state: _State
    ticks: int


@contextmanager
def sharing_out(
    world: World, workers: int | None, cluster: str | None, ticks: int
) -> Iterator[Callable[[int], bool] | None]:
    """Gives what plays every region for some ticks, or None if that is best done in this process."""
    is_asked = workers is not None or cluster is not None
    if not is_asked and not _pays(world, ticks):
        yield None
        return
    if world.table.listeners:
        raise InputError("events are heard only in this process. Leave out the workers or the cluster")
    with open_executor(workers=workers, cluster=cluster) as executor:
        bundle = Bundle.of(_files(world) or [Path(__file__)])
        yield (lambda count: _play_all(world, executor, bundle, count)) if is_asked or executor.workers > 1 else None


def _files(world: World) -> set[Path]:
    """Rule files are run once more, to see what data they read."""
    code, modules = {path for path in world.rule_files if path.suffix == ".py"}, RuleModules()
    with noting_reads() as opened:
        for path in sorted(code):
            with suppress(Exception):  # one that only works as part of a package has been run by its importer
                modules.from_file(path)
    return needed(code, opened)


def _pays(world: World, ticks: int) -> bool:
    fighters, regions = sum(world.survivors()), len(world.parts)
    if regions < 2 or world.stride < _LEAST_TICKS or fighters < regions * _LEAST_CROWD or world.table.listeners:
        return False
    try:
        write_systems(world, Path())
        for region in world.parts:
            for rules in region.runner.lists().values():
                list(map(RuleWriter(Path()).number_of, rules))
    except InputError:  # a rule that cannot be sent
        return False
    return fighters * ticks >= _LEAST_WORK


def _play_all(world: World, executor: Executor, bundle: Bundle, ticks: int) -> bool:
    """No region changes until all are done, so an error or Ctrl-C leaves the world at the last exchange.

    Returns False, with nothing played, if rules keep state in Python. All regions share that, so it needs one process.
    """
    if world.python.changed():
        return False
    writer, done = RuleWriter(_anchor(Path(bundle.root))), dict[int, tuple[int, _State]]()
    systems, is_shared = write_systems(world, _anchor(Path(bundle.root))), False

    def task_of(number: int) -> RegionTask:
        region = world.parts[number]
        state = _State(*write_part(region, region.snapshot(), writer), list(writer.entries))
        return RegionTask(
            number, len(world.parts), region.options, systems, region.runner.compiles, bundle, state, ticks
        )

    for _ in range(_ATTEMPTS):
        waiting, failure = [number for number in range(len(world.parts)) if number not in done], ""
        for task, result in executor.run(play, map(task_of, waiting)):
            if isinstance(result, Lost):
                failure = f"region {task.region} {result.cause}"
            elif isinstance(result, _KeptState):
                is_shared = True
            elif result is None:
                _raise_here(task, world.parts[task.region])
            else:
                done[task.region] = len(task.state.rules), result
        if is_shared:
            return False
        if not failure:
            break
    else:
        raise InputError(f"gave up after {_ATTEMPTS} attempts at tick {world.tick:,}: {failure}")
    for number in sorted(done):
        known, state = done.pop(number)
        made = RuleReader(state.rules, _anchor(Path(bundle.root))).rules[known:] if state.rules[known:] else []
        _load(world.parts[number], state, [*writer.objects[:known], *made])
    return True


def _raise_here(task: RegionTask, region: World) -> None:
    """A rule's error reads best with its own frames, and a task can be played again at will."""
    earlier = region.snapshot()
    try:
        region.step(task.ticks)
    finally:
        region.restore(earlier)
    raise InputError(f"a rule of region {task.region} failed on a worker, but not here. Does it need a file?")


_known: dict[str, tuple[RuleModules, list[IRule[Any]]]] = {}
"""The last task's rules, so that their files are not run for each."""


def play(task: RegionTask) -> _State | _KeptState | None:
    """None if a rule raised."""
    anchor, entries = _anchor(task.bundle.unpack()), task.state.rules
    if (key := task.bundle.digest + json.dumps(entries)) not in _known:
        _known.clear()
        _known[key] = (reader := RuleReader(entries, anchor)).modules, reader.rules
    modules, rules = _known[key]
    options = with_systems(task.options, task.systems, anchor, modules)
    world, writer = make_region(options, task.compile, task.regions), RuleWriter(anchor)
    _load(world, task.state, rules)
    for rule in rules:
        writer.number_of(rule)  # so that they keep their numbers
    failed = False
    try:
        world.step(task.ticks)
    except Exception as error:
        if not blamed_rule(error):
            raise
        failed = True
    if world.python.changed():
        world.python.reset()
        return _KeptState()
    if failed:
        return None
    return _State(*write_part(world, world.snapshot(), writer), writer.entries)


def _load(world: World, state: _State, rules: list[IRule[Any]]) -> None:
    part = Part.model_validate(state.part)
    world.restore(state_of(part, state.arrays, rules))
    define_kinds(world, part, rules)


def _anchor(folder: Path) -> Path:
    """Rule files are found from where a save would be."""
    return folder / "task.save"

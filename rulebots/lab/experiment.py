"""Getting variants of a scene played on many seeds. This is all that the four commands share with the workers."""

import hashlib
import math
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypedDict, Unpack

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_SEED
from rulebots.jobs import Bundle, Lost
from rulebots.jobs.executor import Executor, LocalExecutor
from rulebots.jobs.version import code_version
from rulebots.lab import fair_play, sources
from rulebots.lab.battles import Battle, BattleFailed, Task, forfeit, play
from rulebots.lab.journal import Journal
from rulebots.lab.variant import Variant
from rulebots.world.kinds import whole

MAX_BATTLES = 10_000_000
MAX_TICKS = 10_800
"""Three minutes of battle."""
_TASK_SECONDS = 0.25  # long enough to hide the cost of sending it, short enough for Ctrl-C to lose little


class Options(TypedDict, total=False):
    """Keywords that every function of the lab takes."""

    seed: int
    """The first seed. The rest follow it."""
    max_ticks: int
    executor: Executor
    progress: Callable[[int, int], object]
    """Called with the battles done and the battles planned."""
    scenes: Path
    """A folder to write each variant to, as a scene that can be played."""


@dataclass
class _Lane:
    """One variant's share of a call of `play`."""

    variant: Variant
    key: str
    battles: dict[int, Battle]


class Experiment:
    def __init__(self, planned: int, **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        if planned > MAX_BATTLES:
            raise InputError(f"that would be {planned:,} battles, and the limit is {MAX_BATTLES:,}")
        self.seed = whole("seed", options.get("seed", 0), 0, MAX_SEED - MAX_BATTLES)
        self.max_ticks = whole("max_ticks", options.get("max_ticks", MAX_TICKS), 1)
        self._options, self._planned, self._done = options, planned, 0
        self._files: set[Path] = set()
        self._code = [code_version().encode()]
        self._stack = ExitStack()
        self._journal: Journal | None = None
        self._bundle: Bundle | None = None
        self._written: dict[str, str] = {}
        self._seeds_a_task = 1

    def __enter__(self) -> Self:
        self._executor = self._options.get("executor") or self._stack.enter_context(LocalExecutor())
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if self._journal:
            self._journal.close(finished=kind is None)
        self._stack.close()

    def admit(self, variant: Variant) -> None:
        """Load a scene here, to report its mistakes once, to learn its files, and to have it in the cache next time."""
        world, files = sources.load(variant)
        if not world.contested:
            raise InputError(f"{variant.name}: there is no battle, since no two teams with fighters are opposed")
        world.prepare(wait=False)
        self.include(files, sources.installed_code(world))

    def include(self, files: Iterable[Path], code: Iterable[bytes] = ()) -> None:
        self._files.update(files)
        self._code.extend(code)

    def publish(self, variant: Variant) -> str:
        """The name for a variant's battles to carry. If scenes are wanted, that is the file it is written to."""
        if (folder := self._options.get("scenes")) is None:
            return variant.name
        if variant.name not in self._written:
            words = re.findall(r"\w+", variant.name.replace(".toml", "").lower())
            path = Path(folder, f"{len(self._written) + 1:02}-{'-'.join(words)[-60:]}.toml")
            if path.resolve() in self._files:
                raise InputError(f"{path} is being played, so it cannot be written. Choose another folder")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"{folder}: cannot be made: {error.strerror}") from None
            variant.write(path)
            self._written[variant.name] = str(path)
        return self._written[variant.name]

    def play(
        self, variants: Sequence[Variant], seeds: range, *, publish: bool = True, allowance: float | None = None
    ) -> list[list[Battle]]:
        """Each variant's battles, in seed order. With an `allowance` in seconds, they are between entrants."""
        bundle = self._bundle = self._bundle or Bundle.of(self._files)
        keys = [_hash(bundle.name_of(variant.path), variant.data, variant.name) for variant in variants]
        inputs = bundle.digest, self._code, self.max_ticks, allowance, self._planned, keys, seeds
        journal = self._journal = self._journal or Journal(_hash(*inputs))
        lanes = {}
        for variant, key in zip(variants, keys, strict=True):
            name = self.publish(variant) if publish else variant.name
            known = {seed: b._replace(scene=name) for seed, b in journal.earlier(key).items() if seed in seeds}
            lanes[name] = _Lane(variant, key, known)
        assert len(lanes) == len(variants), "variants are told apart by name"
        resumed = sum(len(lane.battles) for lane in lanes.values())
        self.advance(resumed)
        tasks, began, played = self._tasks(bundle, lanes, seeds, allowance is not None), time.perf_counter(), 0
        with closing(self._executor.run(play, tasks, allowance=allowance or math.inf)) as results:
            for task, result in results:
                battles = [_forfeit(task, result)] if isinstance(result, Lost) else result
                journal.add(lanes[task.name].key, battles)
                lanes[task.name].battles.update((battle.seed, battle._replace(scene=task.name)) for battle in battles)
                played += len(battles)
                pace = played / (time.perf_counter() - began) / self._executor.workers
                self._seeds_a_task = math.ceil(pace * _TASK_SECONDS)
                self.advance(len(battles))
        return [[lane.battles[seed] for seed in seeds] for lane in lanes.values()]

    def advance(self, battles: int) -> None:
        self._done += battles
        if progress := self._options.get("progress"):
            progress(self._done, self._planned)

    def _tasks(self, bundle: Bundle, lanes: dict[str, _Lane], seeds: range, contest: bool) -> Iterator[Task]:
        left = sum(len(seeds) - len(lane.battles) for lane in lanes.values())
        for name, lane in lanes.items():
            scene, file = lane.variant.scene(), bundle.name_of(lane.variant.path)
            wanted, start = [seed for seed in seeds if seed not in lane.battles], 0
            while start < len(wanted):
                share = math.ceil(left / (2 * self._executor.workers))  # the last tasks are short, so all end together
                size = 1 if contest else min(self._seeds_a_task, share)  # a hang takes its whole task with it
                some = wanted[start : start + size]
                start, left = start + len(some), left - len(some)
                yield Task(bundle, file, name, scene, some, self.max_ticks, contest)


def _forfeit(task: Task, lost: Lost) -> Battle:
    if not lost.account:
        seeds = f"seed {task.seeds[0]}" if len(task.seeds) == 1 else f"a seed from {task.seeds[0]} to {task.seeds[-1]}"
        raise BattleFailed(f"A battle {lost.cause}.\nIn {task.name}, on {seeds}.")
    (seed,) = task.seeds
    return forfeit(task.name, seed, 1 - fair_play.team_of(lost.account), f"Its rules {lost.cause}.")


def _hash(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:24]

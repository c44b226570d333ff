"""The regions as one world: their pace, their exchanges and their state."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.core.errors import InputError, RuleError
from rulebots.core.signals import Postponed
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.snapshot import Snapshot
from rulebots.frame import Looks
from rulebots.regions.biomes import Biome
from rulebots.regions.composite import Composite
from rulebots.regions.crossing import NO_RETURN, cross_alone, exchange
from rulebots.regions.grid import Grid
from rulebots.regions.section import Settings, checked
from rulebots.world.kinds import whole
from rulebots.world.snapshots import WorldSnapshot
from rulebots.world.systems import with_live
from rulebots.world.world import World

SLOWER = 10
"""An unwatched region plays one tick in so many."""
_COLOURS = ("floor_colour", "wall_colour", "slow_colour")
_OWN = ("tick", "played", "watched", "watches_all", "followed")


class OpenWorld(Composite):
    """`parts` are the regions, numbered row by row from the top left. Each has a clock of its own."""

    def __init__(self, regions: Sequence[World], options: dict[str, Any], settings: Settings, grid: Grid) -> None:
        super().__init__(regions, options)
        self.grid, self.stride, self.autosave = grid, settings.exchange, settings.autosave
        self.biomes: dict[str, Biome] = {name: settings.biome(name) for name in settings.names}
        self.viewpoint = (0.0, 0.0, 0.0)
        """A window's centre, from that of region 0, and its zoom or else 0. It is saved, and decides nothing."""
        self._tick, self._watched, self._watches_all, self._followed = 0, 0, True, NOBODY
        self._attended: frozenset[int] | None = None
        self.own_looks: dict[str, type[Looks]] = {}
        self._played = 0  # regions that have had this tick, if a rule's error cut it short

    @property
    def tick(self) -> int:
        return self._tick

    @property
    def systems(self) -> dict[str, Any]:  # type: ignore[override]
        return {**self.parts[self.focus].systems, "regions": self}

    @property
    def looks(self) -> dict[str, type[Looks]]:
        """Its own come first, to have the floor and to be offered a click before any region is."""
        return {**self.own_looks, **self.parts[self.focus].looks}

    @property
    def watched(self) -> int | None:
        """The region that runs at full pace, or None if all do."""
        return None if self._watches_all else self._watched

    @property
    def followed(self) -> int | None:
        return None if self._followed == NOBODY else self._followed

    def watch(self, part: int | None) -> None:
        if part is not None:
            self._watched = whole("the region to watch", part, 0, len(self.parts) - 1)
        self.focus, self._watches_all, self._followed = self._watched, part is None, NOBODY
        self._attended = None

    def attend(self, parts: Collection[int]) -> None:
        """For many viewers, or none: give just these regions the full pace, wherever the focus is."""
        attended = frozenset(whole("a region to attend to", part, 0, len(self.parts) - 1) for part in parts)
        self._attended, self._watches_all, self._followed = attended, False, NOBODY

    @property
    def at_full_pace(self) -> Collection[int]:
        if self._watches_all:
            return range(len(self.parts))
        return {self._watched} if self._attended is None else self._attended

    def follow(self, id: int) -> None:
        """Watch whichever region this fighter is in. It need not wait for an exchange to cross."""
        if (found := self.find(id)) is None:
            raise InputError(f"there is no fighter {id!r} in any region")
        self.watch(found[0])
        self._followed = id

    def step(self, ticks: int = 1) -> None:
        """If a rule raises, its region and those after it are a tick behind, which the next `step` makes up."""
        if any(region.table.deciding for region in self.parts):
            raise RuleError("a rule cannot step the world that it is running in")
        with Postponed() as signals:
            for _ in range(whole("ticks", ticks, 0)):
                for region in self._due():
                    if region >= self._played:
                        self._played = region
                        self.parts[region].step()
                self._played = 0
                self._end_ticks(1)
                signals.deliver()

    @contextmanager
    def spread(
        self, workers: int | None = None, cluster: str | None = None, ticks: int = 2**31
    ) -> Iterator[Callable[[int], None]]:
        from rulebots.regions.workers import sharing_out  # a world in one process needs no executor

        is_shared_out = True

        def step(count: int) -> None:
            nonlocal is_shared_out
            end = self._tick + whole("ticks", count, 0)
            while left := end - self._tick:
                if not (play and is_shared_out) or self._played or not self._watches_all:
                    self.step()
                else:
                    with Postponed():
                        if play(ticks_now := min(left, self.stride - self._tick % self.stride)):
                            self._end_ticks(ticks_now)
                        else:
                            is_shared_out = False

        with sharing_out(self, workers, cluster, ticks) as play:
            yield step

    def digest(self) -> str:
        digests = [self._tick, *(region.digest() for region in self.parts)]
        return hashlib.sha256(repr(digests).encode()).hexdigest()[:16]

    def snapshot(self) -> WorldSnapshot:
        own = self._tick, self._played, self._watched, self._watches_all, self._followed
        arrays = {name: np.array([number], np.int64) for name, number in zip(_OWN, own, strict=True)}
        arrays["viewpoint"] = np.array(self.viewpoint, float)
        if self._attended is not None:
            arrays["attended"] = np.array(sorted(self._attended), np.int64)
        parts = tuple(region.snapshot() for region in self.parts)
        return WorldSnapshot(arrays, (), {}, self.options["systems"], parts=parts)

    def restore(self, earlier: Snapshot) -> None:
        if not isinstance(earlier, WorldSnapshot) or len(earlier.parts) != len(self.parts):
            raise ValueError("this snapshot is of a world with other regions")
        for region, state in zip(self.parts, earlier.parts, strict=True):
            region.restore(state)
        self._tick, self._played, self._watched, everywhere, self._followed = (earlier.arrays[n].item() for n in _OWN)
        self.focus, self._watches_all = self._watched, bool(everywhere)
        self.viewpoint = tuple(earlier.arrays["viewpoint"].tolist())
        self._attended = frozenset(earlier.arrays["attended"].tolist()) if "attended" in earlier.arrays else None
        if earlier.settings and earlier.settings != self.options["systems"]:
            self._take_settings(dict(earlier.settings))

    def revised(self, name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
        if name != "regions":
            return super().revised(name, settings)
        own, biomes = self.options["systems"][name], {}
        if checked(settings).autosave == self.autosave:  # as a resumed world is given its scene's
            own = with_live(own, settings, ["autosave"])
        for biome, was in own.get("biomes", {}).items():
            now = settings.get("biomes", {}).get(biome, was)
            biomes[biome] = with_live(was, now, _COLOURS)
            for system in was.keys() & now.keys() & self.plugins.keys():
                biomes[biome][system] = with_live(was[system], now[system], self.plugins[system].live)
        return {**own, "biomes": biomes} if biomes else dict(own)

    def revise(self, name: str, settings: Mapping[str, Any]) -> None:
        """What a biome says of a system still holds in its regions."""
        before = self.options["systems"]
        try:
            self._take_settings(before | {name: self.revised(name, settings)})
        except InputError:
            self._take_settings(before)
            raise

    def check_own(self, arrays: Mapping[str, Array]) -> None:
        last = len(self.parts) - 1
        for name, low, high in zip(_OWN, (0, 0, 0, 0, NOBODY), (2**53, last, last, 1, 2**53), strict=True):
            cells = arrays.get(name, np.zeros(0))
            if len(cells) != 1 or cells.dtype != np.int64 or not low <= cells[0] <= high:
                raise ValueError(f"the array {name} is missing, or holds an impossible value")
        attended = arrays.get("attended", np.zeros(0, np.int64))
        if attended.ndim != 1 or attended.dtype != np.int64 or not ((attended >= 0) & (attended <= last)).all():
            raise ValueError("the array attended holds an impossible value")
        viewpoint = arrays.get("viewpoint", np.zeros(0))
        if viewpoint.shape != (3,) or viewpoint.dtype != np.float64 or not (np.abs(viewpoint) < 1e6).all():
            raise ValueError("the array viewpoint is missing, or holds an impossible value")

    def _take_settings(self, systems: dict[str, Any]) -> None:
        settings = checked(systems["regions"])
        for region, biome in zip(self.parts, self.grid.biomes, strict=True):
            for name, own in (systems | settings.sections(biome)).items():
                if name != "regions":
                    region.revise(name, own)
        self.options["systems"] = systems  # snapshots share the old one
        self.biomes = {name: settings.biome(name) for name in self.biomes}

    def _due(self) -> Sequence[int]:
        return sorted({*self.at_full_pace, *range(self._tick % SLOWER, len(self.parts), SLOWER)})

    def _end_ticks(self, count: int) -> None:
        self._tick, self.focus = self._tick + count, self._watched
        tick, regions, round_ = self._tick, len(self.parts), self.stride * (1 if self._watches_all else SLOWER)
        if self._followed != NOBODY and (slot := self.table.slot_of(self._followed)) != NOBODY:
            self.focus = self._watched = cross_alone(self.parts, self.grid, self.focus, slot, NO_RETURN // SLOWER)
        if self._watches_all:
            senders: Sequence[int] = range(regions) if tick % round_ == 0 else ()
        else:  # the unwatched take turns, evenly spaced over a round
            senders = range(tick % round_ * regions // round_, (tick % round_ + 1) * regions // round_)
            quick = {*self.at_full_pace}
            senders = sorted({*senders} - quick | (quick if tick % self.stride == 0 else set()))
        if senders:
            exchange(self.parts, self.grid, senders)
        if tick % round_ == 0:
            self._take_census()

    def _take_census(self) -> None:
        for systems in zip(*(region.plugins.values() for region in self.parts), strict=True):
            if counts := [count for system in systems if (count := system.census()) is not None]:
                total = np.sum(counts, axis=0)
                for system in systems:
                    system.hear_census(total)


@dataclass(frozen=True)
class Watch:
    """A change for a workbench's log: follow a fighter, or else watch a region, or with neither watch them all."""

    region: int | None = None
    follow: int | None = None

    def apply(self, world: World) -> None:
        if not isinstance(world, OpenWorld):
            raise InputError("only a scene with a [regions] section has regions to watch")
        if self.follow is None:
            world.watch(self.region)
        else:
            world.follow(self.follow)

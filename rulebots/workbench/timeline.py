"""Rewind: keyframes, and one log of the changes from outside to replay between them."""

import functools
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rulebots.workbench.changes import Change, Revision
from rulebots.workbench.history import History
from rulebots.workbench.imprint import Imprint
from rulebots.workbench.keyframes import Keyframe, Keyframes
from rulebots.workbench.replays import ReplayDiffers, Replays
from rulebots.world.world import World

_LONGEST_GAP = 60  # ticks between keyframes
_LONGEST_REPLAY = 0.03  # seconds between them, for a battle whose ticks are slow
_THRIFT = 10  # ticks get at least this many times the time that keyframes do


class Timeline:
    """The world at a tick includes the changes that were made at that tick."""

    def __init__(self, world: World, history: History, budget: int) -> None:
        self._world, self._history = world, history
        self.end = world.tick
        """The furthest tick played."""
        self.log: dict[int, list[Change]] = {}
        self.keyframes = Keyframes(budget)
        self._replays = Replays(world)
        self._imprints = [Imprint(runner.table) for part in world.parts for runner in part.runners]
        self._stirs, self._listeners_wrote = 0, False
        self.moment = 0
        """Goes up whenever the world has been seen to change."""
        for part in world.parts:
            part.table.around_listeners = functools.partial(self._overhearing, [Imprint(r.table) for r in part.runners])
        self._kept_at = world.tick
        self._owed = self._cost = 0.0  # seconds: of ticks since the last keyframe, and of taking it
        self._origin = self._keep(essential=False)
        self.settle()
        history.record()

    @property
    def start(self) -> int:
        return self.keyframes.first_tick

    @property
    def edits_ahead(self) -> list[Revision]:
        """Those made later than the tick that has been rewound to."""
        return self._edits(after=self._world.tick) if self._world.tick < self.end else []

    def change(self, change: Change) -> None:
        """Make a change now. What had been played beyond this tick is forgotten, apart from its edits."""
        self.bring_edits_back()
        self._apply(change)

    def bring_edits_back(self) -> None:
        """Someone who fixes a rule and then rewinds means to see the fix play."""
        self._notice_meddling()
        for edit in self.edits_ahead:
            self._apply(edit)

    def step(self) -> None:
        world = self._world
        self.bring_edits_back()
        if world.tick < self.end:
            self._replay(world.tick + 1)
            return
        began, tick, piecemeal = time.perf_counter(), world.tick, world.table.mid_tick
        writes, self._listeners_wrote = self._writes(), False
        try:
            with self._replays.recording():
                world.step()
        except Exception:
            if world.tick == tick and not (world.table.mid_tick or world.python.is_all_watched):
                self._restore(self.keyframes.latest(tick))  # the one way to undo what it did to so much state
                self._replay(tick)
            raise
        finally:
            if world.tick > tick:  # even if a listener raised
                self._owed += time.perf_counter() - began
                self._played(piecemeal, writes)

    def seek(self, tick: int) -> None:
        world = self._world
        # In the past, a change to what rules keep is more often a look at it, such as emptying a log, than an edit.
        is_stirred = world.tick < self.end and self._stirs != world.python.notice()
        self._stirs = world.python.notice() if is_stirred else self._stirs
        self._notice_meddling()
        tick = min(max(tick, self.start), self.end)
        is_kept = self.keyframes.latest(self.end).tick == self.end
        if self._replays and tick < world.tick == self.end and not (is_kept or world.table.mid_tick):
            self._keep(essential=False)  # to come back to, should the replay differ
        frame = self.keyframes.latest(tick)
        if world.table.mid_tick or is_stirred or not frame.tick <= world.tick <= tick:
            self._restore(frame)
        self._replay(tick)

    def restart(self) -> None:
        """Go back to the very beginning, however long ago, and forget everything but the edits."""
        edits = self._edits(after=-1)
        self.log.clear()
        self._restore(self._origin)
        self._replays = Replays(self._world)
        self._forget_future()
        self._keep(essential=False)
        self._history.record()
        for edit in edits:
            self._apply(edit)

    def is_meddled(self) -> bool:
        """Whether a program has changed a table or what rules keep, or has given a command."""
        return self._stirs != self._world.python.notice() or any(map(Imprint.differs, self._imprints))

    def settle(self) -> None:
        """Take the world as it is for what the log and the keyframes lead to."""
        self._world.python.notice()
        self._settle_as_seen()

    def _settle_as_seen(self) -> None:
        self._stirs, self.moment = self._world.python.outside_changes, self.moment + 1
        for imprint in self._imprints:
            imprint.take()

    def _writes(self) -> int:
        return sum([imprint.writes for imprint in self._imprints])

    @contextmanager
    def _overhearing(self, imprints: list[Imprint]) -> Iterator[None]:
        """Listeners are not told again in a replay, so a keyframe has to hold what they write."""
        for imprint in imprints:
            imprint.take()
        try:
            yield
        finally:
            self._listeners_wrote |= any(map(Imprint.differs, imprints))

    def _edits(self, after: int) -> list[Revision]:
        return [c for tick, changes in self.log.items() if tick > after for c in changes if isinstance(c, Revision)]

    def _apply(self, change: Change) -> None:
        self._make(change)
        self._forget_future()
        self.log.setdefault(self._world.tick, []).append(change)
        self.settle()

    def _make(self, change: Change) -> None:
        for world in self._world.parts if isinstance(change, Revision) and change.each_part else [self._world]:
            change.apply(world)

    def _forget_future(self) -> None:
        now = self._world.tick
        if now < self.end:
            self.log = {tick: changes for tick, changes in self.log.items() if tick <= now}
            self.keyframes.drop_after(now)
            self._history.drop_after(now)
            self._replays.keep_only(0, now)
            self._owed = math.inf  # the last keyframe may be far behind
        self.end = now

    def _played(self, piecemeal: bool, writes: int) -> None:
        world = self._world
        self.end = world.tick
        meddled = bool(world.table.listeners) and (
            self._listeners_wrote or self._stirs != world.python.notice() or writes != self._writes()
        )
        self._settle_as_seen()
        meddled |= piecemeal  # whoever played part of it may have given orders
        slow = self._owed > max(_LONGEST_REPLAY, _THRIFT * self._cost)
        if meddled or slow or world.tick - self._kept_at >= _LONGEST_GAP:
            self._keep(essential=meddled)
        self._history.record()

    def _notice_meddling(self) -> None:
        """A program may have changed the world behind the log's back. Only a keyframe can hold that."""
        table = self._world.table
        if self.is_meddled() or (table.mid_tick and self._world.tick < self.end):
            edits = self.edits_ahead
            self._forget_future()
            if not table.mid_tick:  # or the keyframe at its end will
                self._keep(essential=True)
            self.settle()
            for edit in edits:
                self._apply(edit)

    def _keep(self, essential: bool) -> Keyframe:
        world, began = self._world, time.perf_counter()
        done = len(self.log.get(world.tick, ()))
        frame = Keyframe(world.tick, world.snapshot(), dict(world.factory.kinds), done, essential)
        self.keyframes.add(frame)
        for tick in [tick for tick in self.log if tick < self.start]:  # `restart` still needs the edits
            self.log[tick] = [change for change in self.log[tick] if isinstance(change, Revision)]
            if not self.log[tick]:
                del self.log[tick]
        self._history.drop_before(self.start)
        self._replays.keep_only(self.start, self.end)
        self._kept_at, self._owed, self._cost = world.tick, 0.0, time.perf_counter() - began
        return frame

    def _restore(self, frame: Keyframe) -> None:
        world = self._world
        world.restore(frame.state)
        if python := frame.state.arenas[-1].python:
            world.python.restore(python, outside_changes_too=True)
        for part in world.parts:
            part.factory.kinds = dict(frame.kinds)
        with self._unheard():
            for change in self.log.get(frame.tick, [])[frame.done :]:
                self._make(change)

    def _replay(self, tick: int) -> None:
        try:
            self._play_again(tick)
        except ReplayDiffers:
            self._restore(self.keyframes.latest(self.end))
            self._forget_future()
            raise

    def _play_again(self, tick: int) -> None:
        world = self._world
        with self._unheard():
            while world.tick < tick:
                frame = self.keyframes.latest(world.tick + 1)
                if frame.essential and frame.tick > world.tick:
                    self._restore(frame)
                    continue
                with self._replays.checking():
                    world.step()
                for change in self.log.get(world.tick, ()):
                    self._make(change)

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        """Listeners have been told of these ticks once."""
        listeners = self._world.table.listeners
        heard = dict(listeners)
        listeners.clear()
        try:
            yield
        finally:
            listeners.update(heard)
            self.settle()

"""Rewind: keyframes, and one log of the changes from outside to replay between them."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rulebots.engine import waiting
from rulebots.workbench.changes import Change, Revision
from rulebots.workbench.history import History
from rulebots.workbench.keyframes import Keyframe, Keyframes
from rulebots.workbench.replays import ReplayDiffers, Replays
from rulebots.world.composite import parts_of, states_in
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
        self._version = self._stirs = self._waiting = 0
        self._kept_at = world.tick
        self._owed = self._cost = 0.0  # seconds: of ticks since the last keyframe, and of taking it
        self._origin = self._keep(essential=False)
        self._settle()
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
                self._played(piecemeal)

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

    def _writes(self) -> int:
        """Changes whenever a table does, other than by a plain tick, which adds 1 to its version."""
        return sum([part.table.version - part.table.tick for part in parts_of(self._world)])

    def _marks(self) -> tuple[int, int, int]:
        """They change when a program changes a table, changes what rules keep, or gives a command."""
        commands = sum(waiting.fingerprint(runner.table) for runner in self._world.runners)
        return self._writes(), self._world.python.notice(), commands

    def _is_meddled(self) -> bool:
        return self._marks() != (self._version, self._stirs, self._waiting)

    def _settle(self) -> None:
        """Take the world as it is for what the log and the keyframes lead to."""
        self._version, self._stirs, self._waiting = self._marks()

    def _edits(self, after: int) -> list[Revision]:
        return [c for tick, changes in self.log.items() if tick > after for c in changes if isinstance(c, Revision)]

    def _apply(self, change: Change) -> None:
        self._make(change)
        self._forget_future()
        self.log.setdefault(self._world.tick, []).append(change)
        self._settle()

    def _make(self, change: Change) -> None:
        for world in parts_of(self._world) if isinstance(change, Revision) and change.each_part else [self._world]:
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

    def _played(self, piecemeal: bool) -> None:
        world, table = self._world, self._world.table
        self.end = world.tick
        self._waiting = 0
        meddled = bool(table.listeners) and self._is_meddled()
        meddled |= piecemeal  # whoever played part of it may have given orders
        slow = self._owed > max(_LONGEST_REPLAY, _THRIFT * self._cost)
        if meddled or slow or world.tick - self._kept_at >= _LONGEST_GAP:
            self._keep(essential=meddled)
        if meddled:
            self._settle()
        self._version, self._stirs = self._writes(), world.python.outside_changes
        self._history.record()

    def _notice_meddling(self) -> None:
        """A program may have changed the world behind the log's back. Only a keyframe can hold that."""
        table = self._world.table
        if self._is_meddled() or (table.mid_tick and self._world.tick < self.end):
            edits = self.edits_ahead
            self._forget_future()
            if not table.mid_tick:  # or the keyframe at its end will
                self._keep(essential=True)
            self._settle()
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
        if python := states_in(frame.state)[-1].python:
            world.python.restore(python, outside_changes_too=True)
        for part in parts_of(world):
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
            self._settle()

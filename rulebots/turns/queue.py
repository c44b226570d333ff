"""Running actions one at a time."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from rulebots.turns.action import Action, ActionList


class _Lane(deque[Action]):
    def __init__(self) -> None:
        self.depths: deque[int] = deque()
        """How many led to each action. Pairs would have the garbage collector search a long queue again and again."""


class QueueError(RuntimeError):
    """The queue cannot get on. The message names the action at fault."""


class ActionProcessor:
    """A queue of actions. Iterating gives those that are still to run, in order, stale ones included.

    It raises `QueueError` when one action holds it for `patience` seconds by `clock`, and when `max_depth` actions
    have each led to the next with no wait between. The culprit is dropped, so play can go on.
    """

    def __init__(
        self, *, patience: float = 30.0, max_depth: int = 100_000, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.patience, self.max_depth, self._clock = patience, max_depth, clock
        self.current: Action | None = None
        """The action that is running, or that has run and was last seen waiting for its `done`."""
        self.running = False
        self._urgent, self._usual = _Lane(), _Lane()
        self._depth = 0
        self._waits = 0
        self._held_since = 0.0

    def __len__(self) -> int:
        return len(self._urgent) + len(self._usual)

    def __iter__(self) -> Iterator[Action]:
        return itertools.chain(self._urgent, self._usual)

    @property
    def waiting(self) -> bool:
        """Whether an action holds the queue."""
        held = self.current
        return held is not None and held.done is not None and not held.done.fired

    def add(self, *actions: Action) -> None:
        self._usual.depths.extend(self._depths(actions))
        self._usual.extend(actions)

    def urgent(self, *actions: Action) -> None:
        """Queue actions ahead of all but earlier urgent ones. They do not interrupt one that holds the queue."""
        self._urgent.depths.extend(self._depths(actions))
        self._urgent.extend(actions)

    def clear(self) -> None:
        """Drop every action, and stop waiting."""
        for lane in (self._urgent, self._usual):
            lane.clear()
            lane.depths.clear()
        self.current = None

    def step(self) -> Action | None:
        """Run the next action that is not stale, and return it. Gives None if there is none, or the queue is held."""
        if self.running:
            raise QueueError(f"{self.current!r} stepped the queue that runs it; return an ActionList instead")
        if self.current is not None and self._is_held(self.current):
            return None
        while lane := self._urgent or self._usual:
            action, depth = lane.popleft(), lane.depths.popleft()
            if action.stale is None or not action.stale.fired:
                self._run(action, depth, lane)
                return action
        return None

    def drain(self) -> int:
        """Step until the queue is empty or held. Returns how many actions ran."""
        count = 0
        while self.step():
            count += 1
        return count

    def _is_held(self, action: Action) -> bool:
        # One whose owner dies during its animation will never be told that it is done.
        if not self.waiting or action.is_stale:
            self.current = None
        elif self._clock() - self._held_since > self.patience:
            self.current = None
            raise QueueError(f"{action!r} has held the queue for {self.patience:g} seconds; its `done` never fired")
        return self.current is not None

    def _run(self, action: Action, depth: int, lane: _Lane) -> None:
        # Depths count up from the last wait, so a game that queues its own next round for ever is not endless.
        floor = self._waits * self.max_depth
        if depth - floor >= self.max_depth:
            cause = f"{self.max_depth:,} actions have each led to the next, and nothing has waited"
            raise QueueError(f"{action!r} expands without end: {cause}")
        self.current, self.running, self._depth = action, True, max(depth, floor) + 1
        try:
            result = action.function(*action.args)
            if isinstance(result, ActionList):
                lane.depths.extendleft(self._depths(result))
                lane.extendleft(reversed(result))
        except BaseException:
            self.current = None
            raise
        finally:
            self.running, self._depth = False, 0
        if self.waiting:
            self._waits, self._held_since = self._waits + 1, self._clock()
        else:
            self.current = None

    def _depths(self, actions: Sequence[Action]) -> list[int]:
        for action in actions:
            if not isinstance(action, Action):
                source = f", from {self.current!r}" if self.running else ""
                raise TypeError(f"a queue holds only Actions, not {action!r}{source}")
        return [self._depth] * len(actions)

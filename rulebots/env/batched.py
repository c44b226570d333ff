"""Many battles of one scene, stepped together through arrays."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, users_code
from rulebots.core.limits import MAX_AGENTS, MAX_BATTLES, MAX_SEED, MAX_THREADS
from rulebots.engine.columns import Array
from rulebots.engine.threads import Crew, usable_cores
from rulebots.env.battle import Battle
from rulebots.env.roster import Actions, Roster, Teams, newcomers
from rulebots.env.seats import HEALTH, TALLIES
from rulebots.env.stage import Stage
from rulebots.files.save_file import is_save
from rulebots.files.scene_file import read_scene
from rulebots.files.shipped import find_scene
from rulebots.rules import observation
from rulebots.world.kinds import whole
from rulebots.world.world import World

Observe = Callable[[Character], Sequence[float]]
_TURNS_A_THREAD = 1000  # with fewer fighters' ticks, waking it costs more than it saves


@dataclass
class Step:
    """What happened in one step, for a reward. Each array has a row for each battle and a column for each agent."""

    dealt: Array
    healed: Array
    taken: Array
    kills: Array
    health: Array
    x: Array
    y: Array
    died: Array
    won: Array
    lost: Array
    worlds: list[World]


def default_reward(step: Step) -> Array:
    reward: Array = step.dealt + step.healed - step.taken + step.won
    return reward


class BatchedEnv:
    """Every array has a row for each battle and a column for each of `possible_agents`.

    With `restart`, a battle that is over begins again on the next step, which ignores its actions.
    """

    def __init__(
        self,
        scene: str | os.PathLike[str],
        battles: int = 8,
        team: Teams = 0,
        *,
        actions: Actions = "rules",
        observe: Observe = observation.observe,
        reward: Callable[[Step], Any] = default_reward,
        ticks_a_step: int = 1,
        max_ticks: int = 10_800,
        restart: bool = True,
        compile: bool = True,
        threads: int | None = None,
    ) -> None:
        self.ticks_a_step, max_ticks = whole("ticks_a_step", ticks_a_step, 1), whole("max_ticks", max_ticks, 1)
        if is_save(path := find_scene(scene)):
            raise InputError(f"{path}: an environment needs a scene, which it lays out for each seed, and not a save")
        written, self._battles = read_scene(path), list[Battle]()
        for _ in range(whole("battles", battles, 1, MAX_BATTLES)):
            stage = Stage(written, path, compile)
            stage.lay_out(written.seed)
            self.roster = roster = Roster(stage.world, team, actions, max_ticks)
            if battles * len(roster.names) > MAX_AGENTS:
                raise InputError(f"{battles} battles of {len(roster.names):,} are more than {MAX_AGENTS:,} agents")
            self._battles.append(Battle(stage, roster, observe, _length(observe, stage.world, roster), max_ticks))
        self.worlds = [battle.world for battle in self._battles]
        self.possible_agents, self.kinds, self.rules = roster.names, roster.kinds, roster.actions
        self.action_counts = np.array([len(self.rules[kind]) for kind in self.kinds])
        self.observation_size: int = self._battles[0].observations.shape[1]
        self._reward, self._restarts, self._teams = reward, restart, np.array(roster.teams)
        self._crew, self._threads = Crew(), None if threads is None else whole("threads", threads, 1, MAX_THREADS)
        self._seeds, self._alive = np.random.default_rng(), np.zeros((0, 0), bool)

    @property
    def ids(self) -> Array:
        """Those of the agents' fighters, or -1 for one that is still to come."""
        return np.array([battle.ids for battle in self._battles])

    def reset(self, seed: int | Sequence[int] | None = None) -> tuple[Array, dict[str, Array]]:
        """Takes a seed for each battle, or one from which to count up. The seeds of later battles follow from it."""
        count, seeds = len(self._battles), None
        if isinstance(seed, Sequence | np.ndarray):
            if len(seeds := [whole("seed", each, 0, MAX_SEED) for each in seed]) != count:
                raise InputError(f"give one seed, or one for each of the {count} battles, not {len(seeds)}")
        elif seed is not None:
            seeds = [whole("seed", seed, 0, MAX_SEED - count + 1) + number for number in range(count)]
        if seeds:
            self._seeds = np.random.default_rng(seeds)
        for number, battle in enumerate(self._battles):
            battle.start(seeds[number] if seeds else self._next_seed())
        observations, _, info = self._gather()
        return observations, info

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Array]]:
        """Returns observations, rewards, terminated, truncated and info. Only the living agents' actions count."""
        return self.advance(self._checked(actions))

    def advance(self, picks: Array) -> tuple[Array, Array, Array, Array, dict[str, Array]]:
        """The same, for actions that have been checked."""
        if not (acted := self._alive).size:
            raise InputError("call reset() before the first step()")
        won, lost, decided = np.zeros((3, *acted.shape), bool)
        played = self._sprint(picks)
        for number, battle in enumerate(self._battles):
            if not battle.is_over:
                battle.end_step(self.ticks_a_step, played.get(number, 0))
                if battle.is_decided:
                    decided[number], winners = True, battle.world.winners
                    won[number] = np.isin(self._teams, winners)
                    lost[number] = ~won[number] & bool(winners)
            elif self._restarts:
                battle.start(self._next_seed())
        observations, tallies, info = self._gather()
        died = acted & (tallies[HEALTH] == 0)
        step = Step(**dict(zip(TALLIES, tallies, strict=True)), died=died, won=won, lost=lost, worlds=self.worlds)
        terminated = died | (acted & decided)
        return observations, self._rewards(step, acted), terminated, acted & ~terminated & ~self._alive, info

    def _sprint(self, picks: Array) -> dict[int, int]:
        """Let machine code play what it can of the step. Returns, by battle, how far it got."""
        waiting: deque[tuple[int, Callable[[], int]]] = deque()
        for number, battle in enumerate(self._battles):
            if not battle.is_over and (call := battle.begin_step(picks[number], self.ticks_a_step)):
                waiting.append((number, call))
        played: dict[int, int] = {}
        turns = len(waiting) * self.ticks_a_step * self.worlds[0].table.count
        threads = min(self._threads or min(usable_cores(), 1 + turns // _TURNS_A_THREAD), len(waiting))
        self._crew.run([(_work_off, (waiting, played))] * max(threads, 1))
        return played

    def _next_seed(self) -> int:
        return int(self._seeds.integers(MAX_SEED))

    def _gather(self) -> tuple[Array, Array, dict[str, Array]]:
        battles = self._battles
        observations = np.array([battle.observations for battle in battles], np.float32)
        tallies = np.array([battle.tallies for battle in battles]).swapaxes(0, 1)
        masks, over = np.array([battle.masks for battle in battles]), np.array([battle.is_over for battle in battles])
        empty = tallies[HEALTH] == 0
        if (rows := empty.nonzero())[0].size:
            observations[rows] = masks[rows] = 0
        self._alive = ~(empty | over[:, None])
        return observations, tallies, {"action_mask": masks, "alive": self._alive.copy(), "over": over}

    def _checked(self, actions: Any) -> Array:
        picks = np.asarray(actions)
        if not self._alive.size:
            return picks
        if picks.shape != self._alive.shape or picks.dtype.kind not in "iu":
            wanted = f"whole numbers in the shape {self._alive.shape}, of battles by agents"
            raise InputError(f"the actions must be {wanted}, not {picks.dtype} in the shape {picks.shape}")
        if (wrong := ((picks < 0) | (picks >= self.action_counts)) & self._alive).any():
            battle, seat = np.argwhere(wrong)[0]
            raise self.roster.wrong_action(seat, picks[battle, seat].item(), f" in battle {battle}")
        return picks

    def _rewards(self, step: Step, acted: Array) -> Array:
        given = self._reward(step)
        try:
            np.copyto(rewards := np.zeros(acted.shape, np.float32), given, where=acted)
        except (TypeError, ValueError):
            rewards.fill(np.nan)
        if not np.isfinite(rewards).all():
            raise InputError(f"the reward must give finite numbers in the shape {acted.shape}, not {given!r}")
        return rewards


def _work_off(waiting: deque[tuple[int, Callable[[], int]]], results: dict[int, int]) -> None:
    with suppress(IndexError):
        while True:
            number, call = waiting.popleft()
            results[number] = call()


def _length(observe: Observe, world: World, roster: Roster) -> int:
    """How many numbers it gives."""
    if observe is observation.observe:
        return len(observation.Observation._fields)
    slot = next((slot for slot, group in newcomers(world, 0) if group in roster.groups), None)
    team, kind = next(iter(roster.groups))
    me = world.factory.create(team, kind=kind) if slot is None else world.table.handle(slot)
    with users_code("observe must be a function that takes a fighter and gives a tuple of numbers"):
        return whole("their count", len([float(number) for number in observe(me)]), 1)

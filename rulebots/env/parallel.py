"""One battle behind PettingZoo's parallel interface."""

import os
from collections.abc import Mapping
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import ParallelEnv

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, suggest
from rulebots.engine.columns import Array
from rulebots.env.batched import BatchedEnv
from rulebots.env.roster import Teams
from rulebots.view import open_screen

if TYPE_CHECKING:
    from rulebots.view.screen import Screen

Infos = dict[str, dict[str, Any]]
_WHOLE = {int, np.int64, np.int32}  # the usual types, for which checking all actions at once is enough


class BattleEnv(ParallelEnv):  # type: ignore[misc]
    """`options` are those of `BatchedEnv`."""

    def __init__(
        self, scene: str | os.PathLike[str], team: Teams = 0, *, render_mode: str | None = None, **options: Any
    ) -> None:
        modes = ["human", "rgb_array"]
        if render_mode not in (None, *modes):
            raise InputError(f"no render_mode {render_mode!r}. {suggest(render_mode, modes)}")
        self._batch = batch = BatchedEnv(scene, 1, team, restart=False, **options)
        self.world, self.rules, self.render_mode = batch.worlds[0], batch.rules, render_mode
        rate = self.world.table.ticks_a_second / batch.ticks_a_step
        self.metadata = {"name": "rulebots_v0", "render_modes": modes, "render_fps": rate, "is_parallelizable": True}
        self.possible_agents, self.agents = list(batch.possible_agents), list[str]()
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._alive = np.zeros(len(self._seats), bool)
        self._counts, self._fewest = batch.action_counts.tolist(), int(batch.action_counts.min())
        self.action_spaces = dict(zip(self._seats, map(Discrete, self._counts), strict=True))
        edge = np.inf if "observe" in options else 1
        self.observation_spaces = dict.fromkeys(self._seats, Box(-edge, edge, (batch.observation_size,)))
        self._observations = np.zeros((len(self._seats), batch.observation_size), np.float32)
        self.state_space = Box(-edge, edge, (self._observations.size,))
        self._screen: Screen | None = None

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "Discrete[Any]":
        return self.action_spaces[agent]

    def character(self, agent: str) -> Character | None:
        """An agent's fighter, while that is in the world."""
        return self.world.characters.get(self._batch.ids[0, self._seat_of(agent)])

    def state(self) -> Array:
        """The observations of all `possible_agents`, end to end."""
        return self._observations.flatten()

    def reset(self, seed: int | None = None, options: object = None) -> tuple[dict[str, Array], Infos]:
        observations, info = self._batch.reset(seed)
        if seed is not None:  # a caller seeds the spaces of `agents`, which leaves out those who come in waves
            for seat in np.flatnonzero(~info["alive"][0]).tolist():
                self.action_spaces[self.possible_agents[seat]].seed(int(seed) + seat)
        return self._shown(observations, info, info["alive"][0])

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        observations, rewards, *endings, info = self._batch.advance(self._picks(actions))
        told = self._alive | info["alive"][0]
        seen, infos = self._shown(observations, info, told)
        nobody = dict.fromkeys(seen, False)  # copying a dict is many times quicker than filling one
        terminated, truncated = (
            nobody | dict.fromkeys(map(self.possible_agents.__getitem__, flags[0].nonzero()[0].tolist()), True)
            for flags in endings
        )
        return seen, dict(zip(seen, rewards[0][told].tolist(), strict=True)), terminated, truncated, infos

    def render(self) -> Array | None:
        if self.render_mode is None:
            raise InputError('to render, make the environment with render_mode="human" or "rgb_array"')
        self._screen = self._screen or open_screen(self.world, visible=self.render_mode == "human")
        if self.render_mode == "human":
            self._screen.show(self._batch.ticks_a_step / self.world.table.ticks_a_second)
            return None
        return self._screen.pixels()

    def close(self) -> None:
        if self._screen:
            self._screen.close()
        self._screen = None

    def _shown(self, observations: Array, info: dict[str, Array], told: Array) -> tuple[dict[str, Array], Infos]:
        self._observations, self._alive, chosen = observations[0], info["alive"][0], told.tobytes()
        agents, masks = list(compress(self.possible_agents, chosen)), info["action_mask"][0][told]
        self.agents = agents if chosen == (alive := self._alive.tobytes()) else [*compress(self.possible_agents, alive)]
        if self._fewest < masks.shape[1]:
            masks = [mask[:count] for mask, count in zip(masks, compress(self._counts, chosen), strict=True)]
        if self.render_mode == "human":
            self.render()
        infos = {agent: {"action_mask": mask} for agent, mask in zip(agents, masks, strict=True)}
        return dict(zip(agents, self._observations[told], strict=True)), infos

    def _picks(self, actions: Mapping[str, Any]) -> Array:
        if not isinstance(actions, Mapping):
            raise InputError(f"the actions must be a dict with one for each of env.agents, not {actions!r}")
        given: list[Any] = [*map(actions.get, self.agents)]
        is_usual = given and len(actions) == len(given) and _WHOLE.issuperset(map(type, given))
        if not (is_usual and min(given) >= 0 and max(given) < self._fewest):
            self._check(actions)
        picks = np.zeros((1, len(self._seats)), np.int64)
        picks[0][self._alive] = given
        return picks

    def _check(self, actions: Mapping[str, Any]) -> None:
        if actions and not self.agents:
            raise InputError("no battle is under way, so nobody can act. Call reset()")
        for agent, action in actions.items():
            if not self._alive[seat := self._seat_of(agent)]:
                cause = "has not arrived yet" if self._batch.ids[0, seat] < 0 else "is dead"
                raise InputError(f"{agent} {cause}, and cannot act. Give actions only to env.agents")
            number = action[()] if isinstance(action, np.ndarray) else action
            if isinstance(number, bool) or not (
                isinstance(number, int | np.integer) and 0 <= number < self._counts[seat]
            ):
                raise self._batch.roster.wrong_action(seat, action)
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise InputError(f"{missing[0]} was given no action. Give one to each of env.agents")

    def _seat_of(self, agent: str) -> int:
        if agent not in self._seats:
            raise InputError(f"no agent named {agent!r}. {suggest(agent, self.agents or self._seats)}")
        return self._seats[agent]

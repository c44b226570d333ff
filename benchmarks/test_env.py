"""Agent steps a second, beside MAgent2's `battle`: two armies, all of them agents that act at random.

Only `step` and `reset` are timed. A step is one tick of either world, and gives observations and rewards.
"""

import time

import numpy as np
import pytest

from benchmarks.rounds import once
from rulebots.env import batched_env, parallel_env

battle_v4 = pytest.importorskip("magent2.environments.battle_v4")
SCENE = """
size = {size}
collisions = true
teams = [
    {{ spawn = [{{ count = {count}, area = [-{far}, -{half}, -1, {half}] }}] }},
    {{ spawn = [{{ count = {count}, area = [1, -{half}, {far}, {half}] }}] }},
]
"""
STEPS, TURNS = 1000, 10  # a whole episode of MAgent2's, in turns with ours so that a busy machine slows all alike


def through_dicts(env):
    """Yields the agent steps and the seconds of each step."""
    chance, agents = np.random.default_rng(0), []
    while True:
        actions = chance.integers(env.action_space(env.possible_agents[0]).n, size=len(agents)).tolist()
        actions = dict(zip(agents, actions, strict=True))
        began = time.perf_counter()
        env.step(actions) if agents else env.reset(seed=int(chance.integers(1000)))
        yield len(agents), time.perf_counter() - began
        agents = env.agents


def through_arrays(env):
    chance, (_, info) = np.random.default_rng(0), env.reset(0)
    while True:
        acting = info["alive"]
        actions = chance.integers(env.action_counts, size=acting.shape)
        began = time.perf_counter()
        *_, info = env.step(actions)
        yield acting.sum(), time.perf_counter() - began


def race(runners):
    totals = {name: np.zeros(2) for name in runners}
    for runner in runners.values():
        next(runner)  # which compiles
    for _ in range(TURNS):
        for name, runner in runners.items():
            totals[name] += np.sum([next(runner) for _ in range(STEPS // TURNS)], axis=0)
    return {name: steps / seconds for name, (steps, seconds) in totals.items()}


@pytest.mark.parametrize("actions", ["rules", "direct"])
@pytest.mark.parametrize("size", [45, 100])
def test_agent_steps_beside_magent2(benchmark, tmp_path, size, actions):
    theirs = battle_v4.parallel_env(map_size=size)
    agents, side = len(theirs.possible_agents), size * 0.4  # its armies are squares of this side, face to face
    (scene := tmp_path / "battle.toml").write_text(SCENE.format(size=size, count=agents // 2, far=side, half=side / 2))
    options = {"team": [0, 1], "actions": actions, "max_ticks": STEPS}
    runners = {
        "magent2": through_dicts(theirs),
        "parallel": through_dicts(parallel_env(scene, **options)),
        "batched": through_arrays(batched_env(scene, 16, **options)),
    }
    rates = once(benchmark, race, runners)
    benchmark.extra_info |= {"agents": agents} | {f"{name}_a_second": round(rate) for name, rate in rates.items()}
    benchmark.extra_info |= {f"{name}_ratio": rates[name] / rates["magent2"] for name in ("parallel", "batched")}

"""A scene as an environment."""

import re
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from rulebots import InputError, load_scene
from rulebots.env import batched_env, boil_down, parallel_env
from rulebots.jobs import open_executor
from rulebots.lab import compare
from rulebots.rules import Observation, Policy, default_rules

SCENE = """
size = 8
kinds.fighter.cooldown = 0.1
[[teams]]
name = "Blue"
spawn = [{ count = 3, area = [-3, -2, -1, 2] }, { position = [-3, 0], at = 0.5 }]
[[teams]]
spawn = [{ count = 3, area = [1, -2, 3, 2] }]
"""
SEED = 2
EXAMPLE = Path(__file__).parents[2] / "examples" / "learning" / "train.py"


@pytest.fixture
def scene(write):
    return write("scene.toml", SCENE)


def first_that_applies(infos, agents):
    return {agent: int(infos[agent]["action_mask"].argmax()) for agent in agents}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"actions": "direct", "team": [0, 1], "ticks_a_step": 3}])
def test_it_passes_pettingzoos_own_tests(scene, options):
    def make():
        return parallel_env(scene, compile=False, max_ticks=90, **options)

    parallel_api_test(make(), num_cycles=100)
    parallel_seed_test(make, num_cycles=100)


@pytest.mark.parametrize("name", ["armies", "siege", "lich", "kingdom"])
def test_a_bundled_scene_gives_observations_in_their_space(name):
    env = parallel_env(name, compile=False)
    _, infos = env.reset(seed=1)
    observations, *_ = env.step(first_that_applies(infos, env.agents))
    assert observations and all(env.observation_space(agent).contains(it) for agent, it in observations.items())


@pytest.mark.parametrize("compile", [False, True])
def test_picking_the_first_rule_that_applies_plays_the_scenes_own_battle(scene, compile):
    env, plain, totals = parallel_env(scene, "Blue", compile=compile), load_scene(scene, seed=SEED, compile=False), {}
    _, infos = env.reset(seed=SEED)
    assert (env.agents, len(env.possible_agents)) == (["fighter_0", "fighter_1", "fighter_2"], 4)
    while env.agents:
        _, rewards, terminated, truncated, infos = env.step(first_that_applies(infos, env.agents))
        totals = {agent: totals.get(agent, 0) + rewards.get(agent, 0) for agent in env.possible_agents}
    assert plain.run(600) == env.world.winner == 0
    states = [[(me.id, me.position, me.health) for me in world.characters] for world in (plain, env.world)]
    assert states[0] == states[1]
    assert all(terminated.values()) and not any(truncated.values())
    lost = sum(1 - me.health / 5 for me in plain.characters if me.team == 0) + 4 - plain.survivors()[0]
    assert sum(totals.values()) >= 3 - lost + plain.survivors()[0] - 1e-4  # more, where two fell one together


@pytest.mark.parametrize(("name", "message"), [("tactics", "works in real time"), ("wasteland", "a single arena")])
def test_turns_and_open_worlds_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        parallel_env(name, compile=False)


def test_a_wrong_action_is_named_and_leaves_the_world_as_it_was(scene):
    env = parallel_env(scene, compile=False)
    env.reset(seed=1)
    env.character("fighter_2").health = 0
    env.step(good := dict.fromkeys(env.agents, 1))
    del good["fighter_2"]
    digest = env.world.digest()
    for actions, message in [
        (good | {"fighter_0": 4}, "has no action 4. Its actions are 0 Die, 1 FindEnemy"),
        (good | {"fighter_0": 1.0}, "has no action 1.0"),
        (good | {"fighter_2": 0}, "fighter_2 is dead"),
        (good | {"fighter_3": 0}, "has not arrived yet"),
        (good | {"figther_0": 0}, "no agent named"),
        ({"fighter_0": 0}, "fighter_1 was given no action"),
        ([0, 0], "must be a dict"),
    ]:
        with pytest.raises(InputError, match=message):
            env.step(actions)
    assert env.world.digest() == digest


def test_each_battle_of_a_batch_goes_as_it_would_alone_and_then_starts_again(scene):
    batch, alone = batched_env(scene, 3, max_ticks=50, threads=2), parallel_env(scene, max_ticks=50, compile=False)
    _, info = batch.reset(7)
    _, infos = alone.reset(seed=9)
    while alone.agents:
        observations, rewards, _, _, info = batch.step(info["action_mask"].argmax(axis=-1))
        _, own, _, _, infos = alone.step(first_that_applies(infos, alone.agents))
        assert np.array_equal(observations[2].ravel(), alone.state())
        assert rewards[2].sum() == pytest.approx(sum(own.values()))
    assert info["over"].all()
    *_, info = batch.step(np.zeros((3, 4), int))
    assert ([world.tick for world in batch.worlds], info["alive"].sum()) == ([0, 0, 0], 9)


def test_observations_and_rewards_can_be_replaced(scene):
    env = parallel_env(scene, observe=lambda me: (me.id, me.health), reward=lambda step: step.x, compile=False)
    env.reset(seed=1)
    observations, rewards, *_ = env.step(dict.fromkeys(env.agents, 0))
    assert observations["fighter_1"].tolist() == [1, 5]
    assert rewards["fighter_1"] == pytest.approx(env.character("fighter_1").x)
    with pytest.raises(InputError, match="finite numbers"):
        (env := parallel_env(scene, reward=lambda step: np.nan, compile=False)).reset()
        env.step(dict.fromkeys(env.agents, 0))


def test_it_renders(scene):
    program = f"""
from rulebots.env import parallel_env
env = parallel_env({scene!r}, render_mode="rgb_array", compile=False)
env.reset(seed=1)
pixels = env.render().astype(int)
print(pixels.shape, ((pixels[..., 2] > 200) & (pixels[..., 0] < 110)).sum() > 100)
env.close()
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "(720, 720, 3) True\n"


def test_a_policy_as_a_rule_chooses_as_it_did_in_the_environment_and_compiles(write):
    ours = '{ kind = "shy", count = 3, area = [-3, -2, -1, 2] }'
    text = re.sub(r"{ count = 3, area = \[-3.*}", ours, SCENE)
    scene = write("shy.toml", text + '[kinds.shy]\nrules = ["Die", "FindEnemy", "AttackEnemy", "FollowEnemy", "Flock"]')
    weights = np.random.default_rng(1).normal(size=(5, len(Observation._fields) + 1))
    env, world = batched_env(scene, 1, compile=False), load_scene(scene, seed=3)
    policy = Policy(*env.rules["shy"], layers=[weights])
    for actor in list(world.actors)[:3]:
        actor.rules = [policy]
    world.prepare()
    observations, info = env.reset(3)
    for _ in range(20):
        scores = observations @ weights[:, :-1].T + weights[:, -1]
        observations, *_, info = env.step(np.where(info["action_mask"], scores, -np.inf).argmax(axis=-1))
    world.step(20)
    assert [me.position for me in world.characters] == [me.position for me in env.worlds[0].characters]
    assert all(row.compiled for row in world.profile().rows())


def test_a_learner_that_follows_a_list_is_boiled_down_to_that_list(write):
    rules = '["Die", "Wander", "FindEnemy", "Flock", "FollowEnemy", "AttackEnemy"]'
    scene = write("mixed.toml", SCENE.replace("kinds.fighter.", f"kinds.fighter.rules = {rules}\nkinds.fighter."))
    env, liking = batched_env(scene, 2, compile=False, max_ticks=90), np.array([9, 1, 5, 2, 4, 3])
    (order,) = boil_down(env, lambda _, masks: (masks * liking).argmax(axis=-1)).values()
    names = [rule.name for rule in order.rules]
    assert order.agreement == 1
    assert max(map(names.index, ["FindEnemy", "FollowEnemy"])) < min(map(names.index, ["Flock", "Wander"]))


def test_a_policy_of_the_wrong_shape_is_refused():
    with pytest.raises(ValueError, match="a row for each of the 4 options, but has 3"):
        Policy(*default_rules(), layers=[np.zeros((3, len(Observation._fields) + 1))])


def test_the_example_trains_and_writes_scenes_that_play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(EXAMPLE))
    example["OPTIONS"].update(max_ticks=20, compile=False)
    with open_executor(workers=1) as executor:
        example["main"].__globals__["compare"] = partial(compare, executor=executor)
        example["main"](generations=1, candidates=4, battles=2)
    assert capsys.readouterr().out.count("95% interval") == 4
    assert load_scene("learned.toml", compile=False).actors[0].rules[0].name == "Policy"

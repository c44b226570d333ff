"""Teach the pikemen of school.toml to pick their rules, with CMA-ES. It needs the extra `learn`, and `pip install cma`.

python train.py             # writes learned.toml and boiled.toml into the current folder
rulebots learned.toml       # watch the policy
"""

import argparse
import tomllib
from pathlib import Path

import cma
import numpy as np
import tomli_w
from scipy.stats import binomtest

from rulebots.env import batched_env, boil_down
from rulebots.lab import compare

SCENE, KIND = Path(__file__).with_name("school.toml"), "pikeman"
OPTIONS = {"restart": False, "max_ticks": 2400}
UNSEEN = 1_000_000  # training uses only lower seeds


def choose(weights, observations, masks):
    """Of the rules that apply, the one that a linear layer scores highest. Each battle may have weights of its own."""
    scores = observations @ weights[..., :-1].swapaxes(-1, -2) + weights[..., None, :, -1]
    return np.where(masks, scores, -np.inf).argmax(axis=-1)


def play(env, seeds, act):
    """Each battle's reward over all its agents, and whether they won."""
    (observations, info), totals = env.reset(seeds), 0
    while not info["over"].all():
        observations, rewards, _, _, info = env.step(act(observations, info["action_mask"]))
        totals += rewards.sum(axis=1)
    return totals, np.array([world.winner == 0 for world in env.worlds])


def train(generations, candidates, seeds=3):
    env = batched_env(SCENE, candidates * seeds, ticks_a_step=3, **OPTIONS)  # quicker than choosing on every tick
    shape = len(env.rules[KIND]), env.observation_size + 1
    spread = np.full(shape, 0.15)
    spread[:, -1] = 1  # the biases alone make an order of the rules, which is the first thing to get right
    options = {"popsize": candidates, "CMA_stds": spread.ravel(), "seed": 1, "verbose": -9}
    search = cma.CMAEvolutionStrategy(np.zeros(spread.size), 1, options)
    for generation in range(generations):
        tried = search.ask()
        weights = np.reshape(tried, (-1, *shape)).repeat(seeds, axis=0)
        shared = np.tile(generation * seeds + np.arange(seeds), candidates)  # so that luck is the same for all
        totals, won = play(env, shared, lambda *seen, weights=weights: choose(weights, *seen))
        search.tell(tried, (-totals.reshape(candidates, seeds).mean(axis=1)).tolist())
        print(f"generation {generation + 1}: {won.mean():.0%} won", flush=True)
    return search.result.xfavorite.reshape(shape).round(3)


def write_scene(name, rules_of):
    """The school, with another list made from the pikemen' own."""
    scene = tomllib.loads(SCENE.read_text(encoding="utf-8"))
    scene["kinds"][KIND]["rules"] = rules_of(scene["kinds"][KIND]["rules"])
    Path(name).write_text(tomli_w.dumps(scene), encoding="utf-8")
    return name


def show(name, wins, battles):
    low, high = binomtest(round(wins), battles).proportion_ci(method="wilson")
    print(f"{name:<16}{wins / battles:6.1%} won (95% interval {low:.1%} to {high:.1%})")


def main(generations, candidates, battles):
    weights, env = train(generations, candidates), batched_env(SCENE, battles, **OPTIONS)
    policy = {"rule": "Policy", "layers": [weights.tolist()]}
    order = boil_down(batched_env(SCENE, 10, **OPTIONS), lambda *seen: choose(weights, *seen))[KIND]
    print(f"Boiled down: {order}")
    scenes = {
        "learned": write_scene("learned.toml", lambda rules: [policy | {"options": rules}]),
        "boiled down": write_scene("boiled.toml", lambda rules: [rules[place] for place in order.places]),
        "as written": SCENE,
    }
    for name, scene in scenes.items():
        (record,) = compare(scene, battles=battles, seed=UNSEEN, max_ticks=OPTIONS["max_ticks"]).records
        show(name, record.wins.value * battles, battles)
    chance = np.random.default_rng(0)
    _, won = play(env, UNSEEN, lambda _, masks: (chance.random(masks.shape) * masks).argmax(axis=-1))
    show("at random", won.sum(), battles)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--candidates", type=int, default=16, help="in each generation")
    parser.add_argument("--battles", type=int, default=200, help="on unseen seeds, for each of those compared")
    main(**vars(parser.parse_args()))

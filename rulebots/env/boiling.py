"""From a learner that picks rules to the plain ordered list that comes nearest to it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.core.rule import is_passive, name_of
from rulebots.engine.columns import Array
from rulebots.engine.snapshot import Rules
from rulebots.env.batched import BatchedEnv

Choices = Counter[tuple[frozenset[int], int]]
"""How often, where these rules applied, this one was picked."""


@dataclass(frozen=True)
class Order:
    rules: Rules
    places: tuple[int, ...]
    """Where each of them was in the learner's list."""
    agreement: float
    """How often it does as the learner did, where that picked from two rules or more, or chose to do nothing."""

    def __str__(self) -> str:
        return f"{', '.join(map(name_of, self.rules))} ({self.agreement:.0%} agreement)"


def boil_down(env: BatchedEnv, choose: Callable[[Array, Array], Any], seed: int = 0) -> dict[str, Order]:
    """Watch `choose(observations, masks)` play each of the battles once, and give an order for each kind."""
    choices: dict[str, Choices] = defaultdict(Counter)
    kinds, (observations, info) = np.array(env.kinds), env.reset(seed)
    playing = ~info["over"]
    while playing.any():
        masks, acting = info["action_mask"], info["alive"] & playing[:, None]
        actions = np.asarray(choose(observations, masks))
        observations, *_, info = env.step(actions)
        playing &= ~info["over"]
        for kind in env.rules:
            own = acting & (kinds == kind)
            rows, counts = np.unique(np.column_stack([masks[own], actions[own]]), axis=0, return_counts=True)
            for (*mask, action), count in zip(rows.tolist(), counts.tolist(), strict=True):
                choices[kind][frozenset(place for place, applies in enumerate(mask) if applies), action] += count
    return {kind: order_of(rules, choices[kind]) for kind, rules in env.rules.items()}


def order_of(rules: Rules, choices: Choices) -> Order:
    """Greedily: next comes the rule that was most surely picked, where it applied and none above it did.

    Passive rules stay on top, and so do those that never applied to the living, such as `Die`.
    """
    seen = frozenset[int]().union(*(applying for applying, _ in choices))
    places = [place for place, rule in enumerate(rules) if is_passive(rule) or place not in seen]
    left, open_ = sorted(seen), choices
    while left:
        best = max(left, key=lambda place: _share(open_, place))
        left.remove(best)
        cases = [(pick, pick in applying, count) for (applying, pick), count in open_.items() if best in applying]
        if sum(count if pick == best else -count * (not acted) for pick, acted, count in cases) >= 0:
            places.append(best)  # unless doing nothing was preferred to it
            open_ = Counter({case: count for case, count in open_.items() if best not in case[0]})
    agreed = Counter[bool]()
    for (applying, pick), count in choices.items():
        if len(applying | {pick}) > 1:
            first = next((place for place in places if place in applying), None)
            agreed[first == (pick if pick in applying else None)] += count * bool(applying)
    agreement = agreed[True] / agreed.total() if agreed.total() else 1.0
    return Order(tuple(rules[place] for place in places), tuple(places), agreement)


def _share(choices: Choices, place: int) -> float:
    applied = sum(count for (applying, _), count in choices.items() if place in applying)
    picked = sum(count for (applying, pick), count in choices.items() if place in applying and pick == place)
    return picked / applied if applied else -1

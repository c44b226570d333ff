"""Teaching a network to imitate the exact check and the planner."""

from collections.abc import Callable
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc.optimizers import adam
from autograd.tracer import getval
from threadpoolctl import threadpool_limits

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_SEED
from rulebots.crafting.book import RecipeBook
from rulebots.crafting.network import Network, heads
from rulebots.crafting.training_data import ExampleMaker
from rulebots.engine.columns import Array
from rulebots.world.kinds import whole

WIDTH, BATCH = 96, 256
_EXAMPLES, _STEPS, _HELD_OUT = 16_000, 1_200, 2_000
_SMALL = 400  # levels and outputs together; a larger net gets fewer examples and steps, to take no longer
_RATES = (0.01, 0.01, 0.005, 0.002, 0.0005)


def train(
    book: RecipeBook, seed: int = 0, effort: float = 1.0, progress: Callable[[float], object] = lambda done: None
) -> Network:
    """The same book and seed give the same network. `progress` is told how much is done, from 0 to 1."""
    if not book.recipes:
        raise InputError("the table has no recipes, so there is nothing to learn")
    if not 0 < effort <= 100:
        raise InputError(f"effort must be more than 0 and at most 100, not {effort}")
    maker, rng = ExampleMaker(book, whole("seed", seed, 0, MAX_SEED)), np.random.default_rng(seed)
    size = max((len(maker.levels) + 2 * len(book.recipes) + 2 * len(book.items)) / _SMALL, 1)
    count = round(_EXAMPLES * effort / size**0.5) + 1
    steps = round(_STEPS * effort / size**0.8 / len(_RATES)) + 1
    held_out, examples = round(_HELD_OUT * min(effort, 1)) + 1, []
    for number in range(count + held_out):
        examples.append(maker.example())
        progress(0.4 * number / (count + held_out))
    levels, targets, can, should = map(np.array, zip(*examples, strict=True))
    weights = _first_weights(rng, levels, can, should, len(book.items) + 1)

    def loss(weights: dict[str, Any], step: int) -> Any:
        rows = rng.integers(count, size=BATCH)
        logits = heads(weights, levels[rows].astype(np.float32) @ weights["items"], targets[rows])
        # Cross-entropy's gradient is known, and far quicker to work out than the loss itself.
        slopes = [_chance(head) - truth[rows] for head, truth in zip(logits, (can, should), strict=True)]
        return sum(anp.sum(head * slope) for head, slope in zip(logits, slopes, strict=True))

    def report(weights: object, step: int, gradient: object) -> None:
        progress(0.4 + 0.6 * (stage + (step + 1) / steps) / len(_RATES))

    with threadpool_limits(1):  # on matrices this small, more threads only wait for each other
        for stage, rate in enumerate(_RATES):  # noqa: B007 - `report` reads it
            weights = adam(grad(loss), weights, report, steps, rate, b2=0.99, eps=1e-3)
    weights = {name: np.asarray(array, np.float32) for name, array in weights.items()}
    weights |= {"levels": maker.levels, **_deficits(book, weights["items"][maker.levels[:, 1] == 1])}
    return Network(book, weights, *_error_rates(weights, levels[count:], targets[count:], can[count:]))


def _chance(logits: Any) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(0.5 * getval(logits))
    return chance


def _first_weights(rng: np.random.Generator, levels: Array, can: Array, should: Array, targets: int) -> dict[str, Any]:
    weights = {
        "items": rng.normal(0, 0.1, (levels.shape[1], WIDTH)),
        "targets": rng.normal(0, 0.3, (targets, WIDTH)),
        "bias": np.zeros(WIDTH),
    }
    for head, truth in (("can", can), ("should", should)):
        rate = truth.mean(axis=0).clip(1e-4, 1 - 1e-4)
        weights[f"{head}_1"], weights[f"{head}_1_bias"] = rng.normal(0, WIDTH**-0.5, (WIDTH, WIDTH)), np.zeros(WIDTH)
        weights[f"{head}_2"] = rng.normal(0, 0.02, (WIDTH, len(rate)))
        weights[f"{head}_2_bias"] = np.log(rate / (1 - rate))
    return {name: array.astype(np.float32) for name, array in weights.items()}


def _deficits(book: RecipeBook, embeddings: Array) -> dict[str, Array]:
    """For each demand of each recipe, a direction along which the items that meet it lie, and how far at least."""
    needs = [need for recipe in book.recipes for need in recipe.demands]
    meets = np.array([[name in book.payers(need) for name in book.items] for need in needs])
    directions = (meets @ np.linalg.pinv(embeddings.T)).astype(np.float32)
    least = np.where(meets, directions @ embeddings.T, np.inf).min(axis=1)
    return {"deficits": directions, "deficit_thresholds": (least - 0.01).astype(np.float32)}


def _error_rates(weights: dict[str, Array], levels: Array, targets: Array, truth: Array) -> tuple[float, float]:
    can, should = heads(weights, levels @ weights["items"], targets)
    urge = np.where(can > 0, should[:, : can.shape[1]], 0)
    tried = truth[np.arange(len(truth)), urge.argmax(axis=1)][urge.max(axis=1) > 0]
    return float(((can > 0) != truth).mean()), float((~tried).sum() / max(len(tried), 1))

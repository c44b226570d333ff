"""The advisor's weights, and the sums that turn them into answers. Nothing here but arrays."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.crafting.book import RecipeBook
from rulebots.engine.columns import Array
from rulebots.files.outputs import writing


def heads(weights: Mapping[str, Any], inventory: Any, target: Any) -> tuple[Any, Any]:
    """The logits of "can" and of "should", from an inventory's embedding and a target's row. Training uses it too.

    "Can" has one for each recipe. "Should" has one for crafting each recipe, then one for picking up each item,
    then one for being able to spare each item.
    """
    can = _relu(_relu(inventory + weights["bias"]) @ weights["can_1"] + weights["can_1_bias"])
    aim = _relu(_relu(inventory + weights["targets"][target]) @ weights["should_1"] + weights["should_1_bias"])
    return can @ weights["can_2"] + weights["can_2_bias"], aim @ weights["should_2"] + weights["should_2_bias"]


def _relu(values: Any) -> Any:
    return values * (values > 0)


@dataclass(frozen=True)
class Network:
    """Made by `train`. The error rates are the network's own, on inventories that it was not trained on."""

    book: RecipeBook
    weights: dict[str, Array]
    can_errors: float
    """The share of all recipes on which "can" disagrees with the exact check."""
    failed_crafts: float
    """The share of the crafts that it would choose which the exact check refuses."""

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the arrays as .npz, with the names of their rows."""
        book = self.book
        arrays: dict[str, Any] = self.weights | {
            "item_names": np.array(list(book.items), str),
            "recipe_makes": np.array([recipe.makes for recipe in book.recipes], str),
        }
        with writing(Path(path)) as file:
            np.savez(file, **arrays)

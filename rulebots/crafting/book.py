"""Items, and the recipes that turn some into others."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebots.core.errors import InputError, suggest

RAW = "raw"
"""The tag of items that may pay for a material."""


@dataclass(frozen=True)
class Item:
    name: str
    material: str = ""
    units: int = 1
    """How much of its material one piece holds."""
    stacks: bool = False
    tags: tuple[str, ...] = ()
    value: float = 0.0


class Need(NamedTuple):
    by: Literal["item", "tag", "material", "tool"]
    name: str
    n: int = 1
    """Units of a material, and otherwise pieces."""

    def __str__(self) -> str:
        return {"item": "{1} {0}", "tag": "{1} of any {0}", "material": "{1} {0} (raw)", "tool": "any {0} as a tool"}[
            self.by
        ].format(self.name, self.n)

    def worth(self, item: Item) -> int:
        """How much of this need one piece meets."""
        if self.by == "material":
            return item.units if item.material == self.name and RAW in item.tags else 0
        return int(item.name == self.name if self.by == "item" else self.name in item.tags)


@dataclass(frozen=True)
class Recipe:
    """It yields one piece."""

    makes: str
    needs: tuple[Need, ...]
    tool: str | None = None
    """The tag of something that must be held, and is kept."""

    @functools.cached_property
    def demands(self) -> tuple[Need, ...]:
        """The tool, then the needs."""
        return (Need("tool", self.tool), *self.needs) if self.tool else self.needs


class RecipeBook:
    """Made by `read_recipes`, which has checked that every name in it means something."""

    def __init__(self, items: Iterable[Item], recipes: Iterable[Recipe], sources: Iterable[str]) -> None:
        self.items = {item.name: item for item in items}
        self.recipes = tuple(recipes)
        self.sources = tuple(sources)
        """What can be found lying about. One that is listed twice is twice as common."""
        self.makers: dict[str, list[Recipe]] = {name: [] for name in self.items}
        for recipe in self.recipes:
            self.makers[recipe.makes].append(recipe)
        self._payers: dict[Need, dict[str, int]] = {}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RecipeBook):
            return NotImplemented
        return (self.items, self.recipes, self.sources) == (other.items, other.recipes, other.sources)

    def item(self, name: str) -> Item:
        if name not in self.items:
            raise InputError(f'no item named "{name}". {suggest(name, self.items)}')
        return self.items[name]

    def payers(self, need: Need) -> dict[str, int]:
        """The items that can go towards a need, and what a piece of each is worth to it."""
        if need not in self._payers:
            items = [self.item(need.name)] if need.by == "item" else self.items.values()
            self._payers[need] = {item.name: worth for item in items if (worth := need.worth(item))}
        return self._payers[need]

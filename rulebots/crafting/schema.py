"""What a recipe table may say, whichever format it came in."""

from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator

from rulebots.core.errors import suggest
from rulebots.crafting.book import RAW, Item, Need, Recipe, RecipeBook
from rulebots.files.problems import Problem, explain, shown
from rulebots.files.schema import Name, Section

MAX_ITEMS, MAX_RECIPES, MAX_NEEDS, MAX_AMOUNT = 1_000, 2_000, 8, 1_000
Count = Annotated[int, Field(gt=0, le=MAX_AMOUNT)]


class ItemEntry(Section):
    material: str = ""
    units: Count = 1
    stacks: bool = False
    tags: list[Name] = Field(default=[], max_length=32)
    value: float = Field(default=0, ge=0, le=1e12)


class NeedEntry(Section):
    item: Name | None = None
    tag: Name | None = None
    material: Name | None = None
    n: Count = 1

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if [self.item, self.tag, self.material].count(None) != 2:
            raise ValueError("must have exactly one of item, tag and material")
        return self

    @property
    def need(self) -> Need:
        by: Any = "item" if self.item else "tag" if self.tag else "material"
        return Need(by, getattr(self, by), self.n)


class RecipeEntry(Section):
    makes: Name
    tool: Name | None = None
    needs: list[NeedEntry] = Field(max_length=MAX_NEEDS)


class BookEntry(Section):
    sources: list[Name] = Field(default=[], max_length=MAX_ITEMS)
    items: dict[Name, ItemEntry] = Field(max_length=MAX_ITEMS)
    recipes: list[RecipeEntry] = Field(default=[], max_length=MAX_RECIPES)


def book_from(document: object) -> RecipeBook:
    """A book from what its TOML holds. A mistake raises a `Problem` with its place."""
    try:
        entry = BookEntry.model_validate(document)
    except ValidationError as error:
        raise explain(error, BookEntry) from None
    items = [
        Item(name, row.material, row.units, row.stacks, tuple(sorted(set(row.tags))), row.value)
        for name, row in entry.items.items()
    ]
    tags = {tag for item in items for tag in item.tags}
    known = {
        "item": {*entry.items},
        "tag": tags,
        "tool": tags,
        "material": {i.material for i in items if RAW in i.tags},
    }
    for index, name in enumerate(entry.sources):
        _check_name(Need("item", name), known, "sources", index)
    recipes: dict[object, Recipe] = {}
    for index, row in enumerate(entry.recipes):
        recipe = _recipe(row, known, "recipes", index)
        if recipes.setdefault((recipe.makes, recipe.tool, frozenset(recipe.needs)), recipe) is not recipe:
            raise Problem(f"is a duplicate of an earlier recipe for {shown(recipe.makes)}", "recipes", index)
    return RecipeBook(items, recipes.values(), entry.sources)


def _recipe(row: RecipeEntry, known: dict[str, set[str]], *place: str | int) -> Recipe:
    _check_name(Need("item", row.makes), known, *place, "makes")
    if row.tool:
        _check_name(Need("tool", row.tool), known, *place, "tool")
    if not row.needs:
        raise Problem("is empty. List an item that costs nothing as a source", *place, "needs")
    needs = tuple(entry.need for entry in row.needs)
    for index, need in enumerate(needs):
        _check_name(need, known, *place, "needs", index)
        if need[:2] in [earlier[:2] for earlier in needs[:index]]:
            raise Problem(f"{shown(need.name)} is listed twice. Add up the amounts", *place, "needs", index)
    return Recipe(row.makes, needs, row.tool)


def _check_name(need: Need, known: dict[str, set[str]], *place: str | int) -> None:
    if need.name not in known[need.by]:
        lack = {"item": "no item named", "material": f'no item tagged "{RAW}" is of the material'}
        cause = f"{lack.get(need.by, 'no item has the tag')} {shown(need.name)}. {suggest(need.name, known[need.by])}"
        raise Problem(cause, *place)

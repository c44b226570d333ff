"""What a scene's [crafting] section may say."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rulebots.core.errors import suggest
from rulebots.core.limits import MAX_KINDS, MAX_STATS
from rulebots.crafting.book import RecipeBook
from rulebots.crafting.inventory import Inventory
from rulebots.crafting.schema import MAX_ITEMS, Count, book_from
from rulebots.crafting.tables import read_document
from rulebots.files.problems import Place, Problem, at, explain, shown
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import DEFAULT_KIND, Name, Section
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.world.kinds import checked_stats

MAX_SCATTERED = 20_000
Spot = Literal["hand", "arm", "body", "head"]
Seconds = Annotated[float, Field(ge=0, le=1e6)]


class Scatter(Section):
    item: Name | None = None
    """Without one, the table's sources take turns."""
    count: int = Field(ge=0, le=MAX_SCATTERED)
    area: list[float] | None = None
    regrow: Seconds | None = None


class Gear(Section):
    on: Spot
    adds: dict[Name, Annotated[float, Field(ge=-1e12, le=1e12)]] = Field(default={}, max_length=MAX_STATS)


class Calling(Section):
    """What one kind of fighter is after, and starts with."""

    targets: list[Name] | None = Field(default=None, max_length=32)
    carries: dict[Name, Count] = Field(default={}, max_length=MAX_ITEMS)


class Settings(Section):
    recipes: Any
    slots: Count | None = None
    craft_time: Seconds = 1.0
    scatter: list[Scatter] = Field(default=[], max_length=MAX_ITEMS)
    gear: dict[Name, Gear] = Field(default={}, max_length=MAX_ITEMS)
    kinds: dict[Name, Calling] = Field(default={}, max_length=MAX_KINDS)


def read(section: Mapping[str, Any], path: Path) -> dict[str, Any]:
    settings, _ = checked(section, path.parent)
    kinds = [DEFAULT_KIND, *STOCK_KINDS, *read_scene(path).kinds]
    for name in settings.kinds:
        if name not in kinds:
            raise Problem(f"no kind named {shown(name)}. {suggest(name, kinds)}", "kinds", name)
    return settings.model_dump(exclude_defaults=True)


def checked(section: Mapping[str, Any], folder: Path) -> tuple[Settings, RecipeBook]:
    """The settings, with the table itself in place of its file's name."""
    try:
        settings = Settings.model_validate(dict(section))
    except ValidationError as error:
        raise explain(error, Settings) from None
    with at("recipes"):
        if isinstance(settings.recipes, str):
            settings = settings.model_copy(update={"recipes": read_document(settings.recipes, folder)})
        book = book_from(settings.recipes)
    for name, place in _items_named(settings):
        with at(*place):
            book.item(name)
    for name, gear in settings.gear.items():
        with at("gear", name, "adds"):
            checked_stats({stat: abs(amount) or 1 for stat, amount in gear.adds.items()})
            if "health" in gear.adds:
                raise Problem('"health" is not a stat. Add to max_health or regeneration')
    for name, kind in settings.kinds.items():
        with at("kinds", name, "carries"):
            Inventory(book, kind.carries, settings.slots)
    if (total := sum(entry.count for entry in settings.scatter)) > MAX_SCATTERED:
        raise Problem(f"has {total:,} pieces, and the limit is {MAX_SCATTERED:,}", "scatter")
    for index, entry in enumerate(settings.scatter):
        if entry.item is None and not book.sources:
            raise Problem('needs the key "item", since the recipe table has no sources', "scatter", index)
    return settings, book


def _items_named(settings: Settings) -> Iterator[tuple[str, Place]]:
    yield from ((entry.item, ("scatter", index, "item")) for index, entry in enumerate(settings.scatter) if entry.item)
    yield from ((name, ("gear", name)) for name in settings.gear)
    for kind, entry in settings.kinds.items():
        yield from ((name, ("kinds", kind, "targets", index)) for index, name in enumerate(entry.targets or ()))

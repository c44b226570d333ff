"""What a scene's [regions] section may say."""

import itertools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError

from rulebots.core.errors import suggest
from rulebots.files.problems import Problem, at, explain, shown, unknown_key
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import Name, Section
from rulebots.regions.biomes import STOCK, USUAL, Biome
from rulebots.systems.plugins import installed, installed_names

MAX_SIDE = 32
MIN_REGION, MAX_REGION = 8, 512
MAX_AREA = 4096**2


class _Biome(Biome):
    """Its further keys are the sections of other systems."""

    model_config = ConfigDict(extra="allow")


def _pair(grid: object) -> object:
    if isinstance(grid, list) and len(grid) == 2:
        return grid
    if isinstance(grid, int):
        return [grid, grid]
    raise ValueError("must be a whole number, or two: [columns, rows]")


def _rows(drawn: object) -> object:
    """One text of several lines, a list of lines, or a list of lists of names."""
    lines = [line for line in drawn.splitlines() if line.strip()] if isinstance(drawn, str) else drawn
    if not isinstance(lines, list):
        return lines
    return [line.replace(",", " ").split() if isinstance(line, str) else line for line in lines]


class Settings(Section):
    grid: Annotated[list[int], BeforeValidator(_pair)] | None = None
    map: Annotated[list[list[str]], BeforeValidator(_rows)] | None = None
    biomes: dict[Name, _Biome] = Field(default={}, max_length=MAX_SIDE**2)
    exchange: int = Field(default=20, ge=1, le=3600)
    """Ticks from one exchange of travellers to the next."""
    autosave: float = Field(default=30.0, ge=0, le=1e6)

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        columns, rows = self.grid or ((len(self.map[0]), len(self.map)) if self.map else (3, 3))
        return columns, rows

    @property
    def names(self) -> list[str]:
        """Of the biomes in use."""
        return list(dict.fromkeys(itertools.chain(*self.map) if self.map else self.biomes or USUAL))

    def biome(self, name: str) -> Biome:
        """With what it leaves unsaid filled in."""
        own = self.biomes.get(name) or _Biome()
        stock = STOCK.get(own.like or name, {})
        filled: Biome = own.model_copy(update={key: stock[key] for key in stock.keys() - own.model_fields_set})
        return filled

    def sections(self, name: str) -> dict[str, dict[str, Any]]:
        """The settings that a biome has for other systems."""
        return (self.biomes.get(name) or _Biome()).model_extra or {}


def read(section: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """A biome's overrides become the whole of those systems' settings."""
    settings, scene = checked(section), read_scene(path)
    document = settings.model_dump(exclude_unset=True)
    for name in settings.biomes:
        for system, overrides in settings.sections(name).items():
            with at("biomes", name, system):
                if system not in scene.sections:
                    raise Problem(f"changes the scene's [{system}] section, but there is none. Add one")
                whole = scene.sections[system] | overrides
                if system in installed_names():  # one in the user's file checks them when its region is made
                    for key in overrides.keys() & installed(system).same_everywhere:
                        raise Problem(f"must be the same in every region. Set it under [{system}]", key)
                    whole = installed(system).read(whole, path)
                document["biomes"][name][system] = whole
    return document


def checked(section: Mapping[str, Any]) -> Settings:
    try:
        settings = Settings.model_validate(dict(section))
    except ValidationError as error:
        raise explain(error, Settings) from None
    for name, biome in settings.biomes.items():
        for key, given in settings.sections(name).items():
            if key == "regions" or not isinstance(given, dict):
                is_section = key != "regions" and key in installed_names()
                cause = "must be a table" if is_section else unknown_key(key, list(Biome.model_fields))
                raise Problem(cause, "biomes", name, key)
        if biome.like is not None and biome.like not in STOCK:
            cause = f"no stock biome named {shown(biome.like)}. {suggest(biome.like, STOCK)}"
            raise Problem(cause, "biomes", name, "like")
    if settings.map is not None:
        with at("map"):
            _check_map(settings.map, [*STOCK, *settings.biomes])
    columns, rows = settings.shape
    if not 1 <= min(columns, rows) <= max(columns, rows) <= MAX_SIDE:
        cause = f"is {columns:,} by {rows:,} regions, and a side must be from 1 to {MAX_SIDE}"
        raise Problem(cause, "grid" if settings.grid else "map")
    return settings


def check_size(settings: Settings, size: float) -> None:
    if not MIN_REGION <= size <= MAX_REGION:
        raise Problem(f"is that of one region, and must be from {MIN_REGION} to {MAX_REGION}, not {size:g}", "size")
    if (count := math.prod(settings.shape)) * size**2 > MAX_AREA:
        most = math.isqrt(MAX_AREA // count)
        raise Problem(f"can be {most} at most in a world of {count:,} regions. Lower it, or use a smaller grid", "size")


def _check_map(rows: list[list[str]], known: list[str]) -> None:
    if not rows or not rows[0]:
        raise Problem('has no biomes. Write rows of names, such as ["forest town", "desert forest"]')
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Problem(f"row {number} has {len(row)} biomes, but row 1 has {len(rows[0])}. Make them all as long")
        for place, name in enumerate(row, 1):
            if name not in known:
                advice = f"{suggest(name, known)} Define your own under [regions.biomes]"
                raise Problem(f"row {number}, column {place}: no biome named {shown(name)}. {advice}")

"""What a scene's [town] section may say."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from rulebots.core.errors import suggest
from rulebots.core.limits import MAX_KINDS, MAX_TEAMS
from rulebots.files.problems import Problem, at, explain, shown
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import DEFAULT_KIND, Name, Point, Section
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.town.columns import MAX_LEVELS, MAX_SIDE
from rulebots.town.levels import Level, levels_from, read_document

HOUSE_KIND = "house"


class Building(Section):
    kind: Name
    at: Point
    to: Point | None = None


class Recruit(Section):
    kind: Name
    level: int = Field(default=1, ge=1, le=MAX_LEVELS)
    """The least that the house it comes from must have."""
    cost: int = Field(default=20, ge=0, le=10**9)


class Settings(Section):
    levels: Any = "hut_to_estate"
    treasury: int = Field(default=1000, ge=0, le=10**12)
    plan: str = Field(default="", max_length=4 * MAX_SIDE**2)
    plan_at: Point | None = None
    buildings: list[Building] = Field(default=[], max_length=MAX_SIDE**2)
    start_level: int | None = Field(default=None, ge=1, le=MAX_LEVELS)
    danger: float = Field(default=1.0, ge=0, le=1000)
    rebuild: bool = True
    team: int = Field(default=0, ge=0, lt=MAX_TEAMS)
    recruits: list[Recruit] = Field(default=[Recruit(kind="soldier")], max_length=MAX_KINDS)
    drill: int = Field(default=4, ge=1, le=10**6)
    people_per_fighter: int = Field(default=25, ge=1, le=10**9)


def read(section: Mapping[str, Any], path: Path) -> dict[str, Any]:
    settings, _ = checked(section, path.parent)
    scene = read_scene(path)
    kinds = {DEFAULT_KIND, *STOCK_KINDS, *scene.kinds} - {HOUSE_KIND}
    for index, recruit in enumerate(settings.recruits):
        if recruit.kind not in kinds:
            cause = f"no kind of fighter named {shown(recruit.kind)}. {suggest(recruit.kind, kinds)}"
            raise Problem(cause, "recruits", index, "kind")
    if (house := scene.kinds.get(HOUSE_KIND)) and house.model_fields_set != {"rules"}:
        raise Problem("in a town, kinds.house is the houses' own kind. Give it rules, and nothing else")
    if any(spawn.kind == HOUSE_KIND for team in scene.teams for spawn in team.spawn):
        raise Problem("a team cannot spawn houses. Draw them in plan, or list them in buildings")
    return settings.model_dump(exclude_defaults=True)


def checked(section: Mapping[str, Any], folder: Path) -> tuple[Settings, list[Level]]:
    """The settings, with the table itself in place of its file's name."""
    try:
        settings = Settings.model_validate(dict(section))
    except ValidationError as error:
        raise explain(error, Settings) from None
    with at("levels"):
        if isinstance(settings.levels, str):
            settings = settings.model_copy(update={"levels": read_document(settings.levels, folder)})
        return settings, levels_from(settings.levels)

"""What a scene file may say."""

import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, WrapValidator, model_validator

from rulebots.core.limits import (
    MAX_FIGHTERS,
    MAX_KINDS,
    MAX_MEMORIES,
    MAX_RULES,
    MAX_SEED,
    MAX_SIZE,
    MAX_STATS,
    MAX_STOPS,
    MAX_TEAMS,
)
from rulebots.files.art_schema import Sprite

VERSION = 2
DEFAULT_KIND = "fighter"
DEFAULT_SIZE = 30.0
MAX_SYSTEMS = 64
SWITCHED_OFF = "switched-off"  # with a hyphen, so that it is no rule's setting
UNPAINTED = "-"
SQUAD_KEYS = {"formation", "squad", "abreast", "spacing", "facing"}


def _one_line(text: str) -> str:
    if any(letter < " " for letter in text):
        raise ValueError("must be one line, without control characters")
    return text


def _numbers(*names: str) -> AfterValidator:
    def check(values: list[float]) -> list[float]:
        if len(values) != len(names):
            raise ValueError(f"must be {len(names)} numbers, [{', '.join(names)}], but has {len(values)}")
        return values

    return AfterValidator(check)


def _or_text(value: object, otherwise: Callable[[object], object]) -> object:
    """A union would report a mistake once for each of its types."""
    return value if isinstance(value, str) else otherwise(value)


def _or_pair(value: object, side: Callable[[object], object]) -> object:
    if isinstance(value, list) and len(value) != 2:
        raise ValueError(f"must be one number, or [width, height], but has {len(value)}")
    return list(map(side, value)) if isinstance(value, list) else side(value)


Line = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
Name = Annotated[Line, Field(min_length=1)]
Amount = Annotated[float, Field(ge=0)]
Health = Annotated[float, Field(gt=0)]
Point = Annotated[list[float], _numbers("x", "y")]
Box = Annotated[list[float], _numbers("left", "bottom", "right", "top")]
Route = Annotated[list[Point], Field(min_length=1, max_length=MAX_STOPS)]
if TYPE_CHECKING:
    PointOrName = list[float] | str
    BoxOrName = list[float] | str
    Rows = list[str] | str
    Size = list[float] | float
else:
    Size = Annotated[float, Field(gt=0, le=MAX_SIZE), WrapValidator(_or_pair), PlainSerializer(lambda size: size)]
    PointOrName, BoxOrName, Rows = (Annotated[shape, WrapValidator(_or_text)] for shape in (Point, Box, list[str]))


class Section(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class RuleEntry(Section):
    """`"Die"`, or `{ rule = "Die", after = 2 }`, where every other key is a setting."""

    model_config = ConfigDict(extra="allow")

    rule: str
    is_off: bool = Field(default=False, alias=SWITCHED_OFF)  # type: ignore[literal-required]

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: object) -> object:
        if not isinstance(entry, str | dict):
            raise ValueError('must be a name, such as "Die", or a table, such as { rule = "Die", after = 2 }')
        return {"rule": entry} if isinstance(entry, str) else entry

    @property
    def settings(self) -> dict[str, Any]:
        return self.model_extra or {}


class Kind(Section):
    like: str | None = None
    sprite: Sprite | None = None
    max_health: Health | None = None
    speed: Amount | None = None
    damage: Amount | None = None
    cooldown: Amount | None = None
    reach: Amount | None = None
    sight: Amount | None = None
    view_angle: Annotated[Amount, Field(le=360)] | None = None
    line_of_sight: bool | None = None
    shot_speed: Amount | None = None
    blast_radius: Amount | None = None
    armour: Amount | None = None
    regeneration: Amount | None = None
    learning: Amount | None = None
    stats: dict[Name, float] = Field(default={}, max_length=MAX_STATS)
    rules: list[RuleEntry] | None = Field(default=None, max_length=MAX_RULES)

    @property
    def all_stats(self) -> dict[str, float]:
        """The built-in stats that were given, and the kind's own."""
        given = self.model_dump(exclude={"like", "sprite", "stats", "rules"}, exclude_none=True)
        return {name: float(value) for name, value in given.items()} | self.stats


class Effect(Section):
    seconds: Amount = 0
    damage_per_second: Amount = 0
    every: Amount = 0.5
    stuns: bool = False
    add: dict[Name, float] = {}
    multiply: dict[Name, Amount] = {}
    color: Any = None


class Spawn(Section):
    kind: str = DEFAULT_KIND
    count: int = Field(default=1, ge=0, le=MAX_FIGHTERS)
    area: BoxOrName | None = None
    position: PointOrName | None = None
    health: Health | None = None
    at: Amount = 0
    every: Annotated[float, Field(gt=0)] | None = None
    times: int = Field(default=1, ge=1, le=10**9)
    formation: Name | None = None
    squad: Name | None = None
    abreast: int = Field(default=0, ge=0)
    spacing: float = 1.0
    facing: PointOrName | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.area is not None and self.position is not None:
            raise ValueError("has both an area and a position. Keep one")
        if self.every and "times" not in self.model_fields_set:
            raise ValueError('needs the key "times", to say how often it comes in all')
        if self.times > 1 and not self.every:
            raise ValueError('needs the key "every", for the seconds from one wave to the next')
        if (keys := self.model_fields_set & SQUAD_KEYS - {"squad"}) and not self.formation:
            raise ValueError(f'has "{min(keys)}", which is for a formation. Add formation = "line", or another')
        if self.health and (self.at or self.times > 1):
            raise ValueError("is a wave, which arrives at full health. Remove health, or give it a kind of its own")
        return self


class Team(Section):
    name: Name | None = None
    color: Any = None
    allies: list[str] = Field(default=[], max_length=MAX_TEAMS)
    spawn: list[Spawn] = []


class Terrain(Section):
    rows: Rows | None = None
    map: Name | None = None
    painted: Rows | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.rows is None) == (self.map is None):
            raise ValueError('needs either "rows" of text or a Tiled "map", and not both')
        if self.painted is not None and self.map is None:
            raise ValueError('has "painted", which lies over a Tiled "map". Write these tiles into "rows"')
        return self


def lines_of(rows: list[str] | str) -> list[str]:
    """In one string, the spaces around the picture are not part of it."""
    if not isinstance(rows, str):
        return rows
    return textwrap.dedent("\n".join(line.rstrip() for line in rows.splitlines())).strip("\n").splitlines()


class Scene(Section):
    model_config = ConfigDict(extra="allow")

    version: int = Field(default=VERSION, ge=1)
    title: Line | None = None
    description: str = ""
    headless: bool = False
    seed: int = Field(default=0, ge=0, le=MAX_SEED)
    size: Size | None = None
    collisions: bool = False
    victory: Name | None = None
    systems: list[Name] = Field(default=[], max_length=MAX_SYSTEMS)
    terrain: Terrain | None = None
    places: dict[Name, Point] = Field(default={}, max_length=MAX_MEMORIES)
    zones: dict[Name, Box] = Field(default={}, max_length=MAX_MEMORIES)
    routes: dict[Name, Route] = Field(default={}, max_length=MAX_MEMORIES)
    kinds: dict[Name, Kind] = Field(default={}, max_length=MAX_KINDS)
    effects: dict[Name, Effect] = {}
    teams: list[Team] = Field(default=[], max_length=MAX_TEAMS)

    @property
    def fighters(self) -> int:
        """With every wave."""
        return sum(spawn.count * spawn.times for team in self.teams for spawn in team.spawn)

    @property
    def team_names(self) -> list[str]:
        return [team.name or f"Team {number}" for number, team in enumerate(self.teams)]

    @property
    def sections(self) -> dict[str, dict[str, Any]]:
        """Those of systems, as written. Each system checks its own."""
        return self.model_extra or {}

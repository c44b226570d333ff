"""What a scene file may say."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rulebots.core.limits import MAX_FIGHTERS, MAX_KINDS, MAX_RULES, MAX_SEED, MAX_SIZE, MAX_STATS, MAX_TEAMS

VERSION = 1
DEFAULT_KIND = "fighter"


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


Line = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
Name = Annotated[Line, Field(min_length=1)]
Amount = Annotated[float, Field(ge=0)]
Health = Annotated[float, Field(gt=0)]


class Section(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class RuleEntry(Section):
    """`"Die"`, or `{ rule = "Die", after = 2 }`, where every other key is a setting."""

    model_config = ConfigDict(extra="allow")

    rule: str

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
    max_health: Health | None = None
    speed: Amount | None = None
    damage: Amount | None = None
    cooldown: Amount | None = None
    reach: Amount | None = None
    stats: dict[Name, float] = Field(default={}, max_length=MAX_STATS)
    rules: list[RuleEntry] | None = Field(default=None, max_length=MAX_RULES)

    @property
    def all_stats(self) -> dict[str, float]:
        """The built-in stats that were given, and the kind's own."""
        return self.model_dump(exclude={"stats", "rules"}, exclude_none=True) | self.stats


class Spawn(Section):
    kind: str = DEFAULT_KIND
    count: int = Field(default=1, ge=0, le=MAX_FIGHTERS)
    area: Annotated[list[float], _numbers("left", "bottom", "right", "top")] | None = None
    position: Annotated[list[float], _numbers("x", "y")] | None = None
    health: Health | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.area and self.position:
            raise ValueError("has both an area and a position. Keep one")
        return self


class Team(Section):
    name: Name | None = None
    spawn: list[Spawn] = []


class Scene(Section):
    version: int = Field(default=VERSION, ge=1)
    title: Line | None = None
    description: str = ""
    seed: int = Field(default=0, ge=0, le=MAX_SEED)
    size: float = Field(default=30, gt=0, le=MAX_SIZE)
    collisions: bool = False
    kinds: dict[Name, Kind] = Field(default={}, max_length=MAX_KINDS)
    teams: list[Team] = Field(default=[], max_length=MAX_TEAMS)

    @property
    def fighters(self) -> int:
        return sum(spawn.count for team in self.teams for spawn in team.spawn)

"""What a scene's [life] section may say."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError, WrapValidator

from rulebots.core.errors import closest
from rulebots.core.limits import MAX_FIGHTERS
from rulebots.files.problems import Problem, explain, shown
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import Point, Section

MAX_SOURCES = 500
"""Of each sort. Whoever looks for one looks at them all."""
RACE_STATS = ("lifespan", "fertility", "appetite", "meat", "venom")
_COUNT: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(strict=True, ge=0, le=MAX_SOURCES)])


def _or_count(value: object, otherwise: Callable[[object], object]) -> object:
    return otherwise(value) if isinstance(value, list) else _COUNT.validate_python(value)


Seconds = Annotated[float, Field(ge=1, le=1e9)]
if TYPE_CHECKING:
    CountOrPoints = int | list[list[float]]
else:
    CountOrPoints = Annotated[list[Point], Field(max_length=MAX_SOURCES), WrapValidator(_or_count)]


class Settings(Section):
    springs: CountOrPoints = 3
    tainted_springs: CountOrPoints = 0
    bushes: CountOrPoints = 12
    regrow: Seconds = 8.0
    starve_after: Seconds = 90.0
    parch_after: Seconds = 60.0
    capacity: int = Field(default=200, ge=0, le=MAX_FIGHTERS)
    epidemics: bool = True
    check_every: Seconds = 30.0
    dominance: float = Field(default=1.25, gt=1)
    toll: float = Field(default=0.3, gt=0, lt=1)


def checked(section: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(dict(section))
    except ValidationError as error:
        raise explain(error, Settings) from None


def read(section: Mapping[str, Any], path: Path) -> dict[str, Any]:
    checked(section)
    for kind, entry in read_scene(path).kinds.items():
        for name, amount in entry.stats.items():
            if name in RACE_STATS and amount < 0:
                raise Problem(f"the {name} of {shown(kind)} must be 0 or more, not {amount:g}")
            if name not in RACE_STATS and (meant := closest(name, RACE_STATS, cutoff=0.85)):
                raise Problem(f'{shown(kind)} has a stat named {shown(name)}. Did you mean "{meant}"?')
    return dict(section)

"""What a scene may say of a kind's sprite."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

MAX_STEPS = 256
"""Of one animation."""


def _steps(given: object) -> object:
    """A list of cells' numbers, one number, or a run such as "4-7"."""
    if isinstance(given, str):
        if not (run := re.fullmatch(r"\s*(\d{1,9})\s*(?:-|\.\.)\s*(\d{1,9})\s*", given)):
            raise ValueError('must be a list of cells\' numbers, or a run of them such as "4-7"')
        first, last = map(int, run.groups())
        if abs(last - first) >= MAX_STEPS:
            raise ValueError(f"has more than {MAX_STEPS} cells, which is the limit")
        return list(range(first, last + 1) if first <= last else range(first, last - 1, -1))
    return [given] if type(given) is int else given


def _sides(given: object) -> object:
    return [given, given] if type(given) is int else given


def _tint(given: object) -> object:
    if isinstance(given, str) or (isinstance(given, int | float) and 0 <= given <= 1):
        return given
    raise ValueError("must be a number from 0 to 1, or the name of a mask image")


Steps = Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=MAX_STEPS), BeforeValidator(_steps)]
Sides = Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=2, max_length=2), BeforeValidator(_sides)]


class Sprite(BaseModel):
    """`"knight.png"`, or a table."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    image: Annotated[str, Field(min_length=1)]
    cell: Sides | None = None
    idle: Steps = []
    walk: Steps = []
    attack: Steps = []
    die: Steps = []
    fps: float = Field(default=10.0, gt=0, le=240)
    width: float = Field(default=1.2, gt=0, le=100)
    faces: Literal["right", "up", "left", "down"] = "right"
    upright: bool = False
    tint: Annotated[Any, BeforeValidator(_tint)] = 0.7

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: object) -> object:
        if not isinstance(entry, str | dict):
            raise ValueError('must be the name of an image, such as "knight.png", or a table that has one as image')
        return {"image": entry} if isinstance(entry, str) else entry

    @model_validator(mode="after")
    def _has_cells(self) -> Self:
        if self.cell is None and any(self.idle + self.walk + self.attack + self.die):
            raise ValueError('needs the key "cell", for the [width, height] of one picture in the sheet, in pixels')
        return self

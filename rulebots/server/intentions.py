"""All that a client may say. docs/reference/protocol.md describes it."""

import hashlib
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from rulebots.server.config import Side
from rulebots.server.limits import MAX_NAME

Button = Literal["attack", "throw", "loot", "drink", "eat"]
_Far = Annotated[float, Field(ge=-1e4, le=1e4)]
_Count = Annotated[int, Field(ge=0, lt=2**32)]


class Refusal(Exception):
    """It closes the connection. The reason is shown to the player."""

    def __init__(self, reason: str, code: int = 1008) -> None:
        super().__init__(reason)
        self.reason, self.code = reason, code


LATER = 1013
"""The code for what may be tried again."""


def _name(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise ValueError(f"must be 1 to {MAX_NAME} printable characters")
    return name


class _Intention(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class Join(_Intention):
    type: Literal["join"]
    name: Annotated[str, AfterValidator(_name)]
    token: str = Field(pattern=r"^[0-9]{1,2}\.[A-Za-z0-9_-]{16,64}$")
    """The id of the server where the hero begins, and a secret."""
    ticket: str | None = None

    @property
    def home(self) -> int:
        return int(self.token.partition(".")[0])

    @property
    def hero(self) -> str:
        """Ledgers and tickets hold this, from which nobody can get the token."""
        return hashlib.sha256(self.token.encode()).hexdigest()[:32]


class Steering(_Intention):
    type: Literal["steer"] = "steer"
    n: _Count = 0
    move: tuple[_Far, _Far] = (0, 0)
    aim: tuple[_Far, _Far] = (0, 0)
    hold: tuple[Button, ...] = Field(default=(), max_length=5)
    cross: tuple[Side, ...] = Field(default=(), max_length=4)


class Rise(_Intention):
    type: Literal["rise"]


class Watch(_Intention):
    type: Literal["watch"]
    at: tuple[_Far, _Far] = (0, 0)


class Why(_Intention):
    type: Literal["why"]
    id: _Count | None


Intention = Join | Steering | Rise | Watch | Why
_READER: TypeAdapter[Intention] = TypeAdapter(Annotated[Intention, Field(discriminator="type")])


def read_intention(text: str | None) -> Intention:
    if text is None:
        raise Refusal("messages to a server are JSON text", 1003)
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise Refusal(f"{'.'.join(map(str, first['loc'])) or 'message'}: {cause}") from None

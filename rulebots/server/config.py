"""The map of servers, which all of them share."""

import json
import math
from pathlib import Path
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError, model_validator

from rulebots.core.atomic import replacing
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_SEED
from rulebots.files.problems import explain, in_file
from rulebots.files.schema import Section
from rulebots.regions.grid import STEPS, Grid
from rulebots.server.limits import MAX_ALLIES, MAX_SIDE

Side = Literal["right", "top", "left", "bottom"]
SIDES: tuple[Side, ...] = get_args(Side)
"""In the order of `STEPS`."""
_MOST_BYTES = 2**16


def checked_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or parts.query or parts.fragment:
        raise ValueError('must be an address such as "https://play.example.org/3/"')
    return url.rstrip("/") + "/"


def url_at(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


class Server(Section):
    id: int
    address: str = Field(min_length=1)
    port: int = Field(ge=1, le=65535)
    biome: str
    top: int
    bottom: int
    left: int
    right: int
    public: Annotated[str, AfterValidator(checked_url)] | None = None
    """Where a proxy offers it."""

    @property
    def url(self) -> str:
        return self.public or url_at(self.address, self.port)

    def beside(self, side: Side) -> int:
        neighbour: int = getattr(self, side)
        return neighbour


class Config(Section):
    seed: int = Field(ge=0, le=MAX_SEED)
    locations: Literal[1, 9, 25]
    allies: int = Field(ge=0, le=MAX_ALLIES)
    servers: list[Server] = Field(min_length=1, max_length=MAX_SIDE**2)

    @property
    def grid(self) -> Grid:
        side = math.isqrt(len(self.servers))
        return Grid(side, side, tuple(server.biome for server in self.servers))

    @model_validator(mode="after")
    def _is_a_torus(self) -> Self:
        if self.grid.rows**2 != len(self.servers):
            raise ValueError(f"has {len(self.servers)} servers, which make no square")
        for id, server in enumerate(self.servers):
            for name, due in {"id": id, **neighbours(self.grid, id)}.items():
                if getattr(server, name) != due:
                    raise ValueError(f"servers[{id}].{name} must be {due}. Change only addresses, ports and biomes")
        return self

    def write(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(self.model_dump_json(indent=2, exclude_none=True).encode() + b"\n")


def neighbours(grid: Grid, id: int) -> dict[str, int]:
    return {side: grid.beside(id, *step) for side, step in zip(SIDES, STEPS, strict=True)}


def servers_on(grid: Grid, address: str, port: int, public: str | None = None) -> list[Server]:
    """In `public`, "{id}" and "{port}" stand for each one's."""
    if not 1 <= port <= (highest := 65536 - len(grid.biomes)):
        raise InputError(f"--port must be from 1 to {highest}, not {port}")
    if public and grid.biomes[1:] and "{id}" not in public and "{port}" not in public:
        raise InputError("--public must have {id} or {port} in it, since each server needs an address of its own")

    def offered(id: int) -> str | None:
        try:
            return public and checked_url(public.replace("{id}", str(id)).replace("{port}", str(port + id)))
        except ValueError as error:
            raise InputError(f"--public: {error}") from None

    return [
        Server(id=id, address=address, port=port + id, biome=biome, public=offered(id), **neighbours(grid, id))
        for id, biome in enumerate(grid.biomes)
    ]


def read_config(path: Path) -> Config:
    with in_file(path):
        try:
            with path.open("rb") as file:
                text = file.read(_MOST_BYTES + 1)
            if len(text) > _MOST_BYTES:
                raise InputError(f"is larger than a config may be: {_MOST_BYTES // 1024} KiB")
            return Config.model_validate(json.loads(text))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        except ValidationError as error:
            raise explain(error, Config) from None
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            raise InputError(f"is not JSON: {error}. Give it what a server answers at /config") from None

"""A world's folder: its config, its key and each server's saves."""

from pathlib import Path

from rulebots.core.atomic import free_name
from rulebots.core.errors import InputError, suggest
from rulebots.core.limits import MAX_SEED
from rulebots.files.autosave import place_for
from rulebots.files.problems import in_file
from rulebots.regions.biomes import STOCK
from rulebots.server.config import Config, read_config, servers_on
from rulebots.server.land import grid_of, read_served
from rulebots.server.ledger import Ledger
from rulebots.server.limits import MAX_ALLIES, MAX_SIDE
from rulebots.server.tickets import make_key, read_key
from rulebots.world.kinds import whole

CONFIG, KEY = "world.json", "world.key"


def lay_out(
    scene: Path,
    *,
    servers: int,
    address: str,
    port: int,
    locations: int,
    allies: int,
    seed: int | None,
    public: str | None,
) -> Config:
    """There are `servers` a side."""
    if not 1 <= servers <= MAX_SIDE:
        raise InputError(f"--servers is how many there are a side, and must be from 1 to {MAX_SIDE}, not {servers}")
    if locations not in (1, 9, 25):
        raise InputError(f"--locations must be 1, 9 or 25, not {locations}")
    written, settings = read_served(scene)
    seed = whole("--seed", written.seed if seed is None else seed, 0, MAX_SEED)
    listed = servers_on(grid_of(settings, servers, seed), address, port, public)
    allies = whole("--allies", allies, 0, MAX_ALLIES)
    return Config.model_validate({"seed": seed, "locations": locations, "allies": allies, "servers": listed})


def folder_for(scene: Path, config: Config, seed: int | None) -> Path:
    """A world of another shape is another world."""
    save, side = place_for(scene, seed), config.grid.rows
    return save.with_name(f"{save.stem}-served-{side}x{side}-{config.locations}")


def found(folder: Path, config: Config, fresh: bool = False) -> bytes:
    """Returns the key, which is made the first time. With `fresh`, an earlier world is set aside."""
    for path in folder.glob("*.heroes"):
        Ledger(path).close()  # raises if it is being served
    try:
        if fresh and folder.exists():
            folder.rename(free_name(folder.with_name(f"{folder.name}-previous")))
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not (folder / KEY).exists():
            if any(folder.glob("*.heroes")):
                raise InputError(f"{folder / KEY}: is missing, and tickets need it. Put it back, or start with --fresh")
            make_key(folder / KEY)
        config.write(folder / CONFIG)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written: {error.strerror}. Set RULEBOTS_SAVES to another folder"
        ) from None
    return read_key(folder / KEY)


def rejoin(scene: Path, path: Path) -> tuple[Config, bytes]:
    """A world that has its config already, with the key beside it."""
    config, known = read_config(path), [*STOCK, *read_served(scene)[1].biomes]
    with in_file(path):
        for server in (server for server in config.servers if server.biome not in known):
            cause = f'{scene.name} has no biome named "{server.biome}". {suggest(server.biome, known)}'
            raise InputError(f"servers[{server.id}].biome: {cause}")
    return config, read_key(path.with_name(KEY))

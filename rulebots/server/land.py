"""One server's part of the world: its locations, and where they lie."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rulebots.combat.grid import WALL
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_TEAMS
from rulebots.core.vec import Vec
from rulebots.files.autosave import as_left
from rulebots.files.fingerprints import setup_of
from rulebots.files.problems import at, in_file
from rulebots.files.save_file import is_save
from rulebots.files.scene import build_world
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import Scene
from rulebots.regions import OpenWorld
from rulebots.regions.crossing import LED
from rulebots.regions.grid import Grid, lay_out, seed_of
from rulebots.regions.section import Settings, checked
from rulebots.rules import AttackEnemy, Die, FollowEnemy, Retaliate
from rulebots.rules.hero import CELLS, DefendHero, FollowHero, Player
from rulebots.server.config import Config
from rulebots.workbench import Workbench
from rulebots.world.kinds import BASES
from rulebots.world.world import World

PLAYER, COMPANION = "player", "companion"
"""The kinds of a hero and of its allies."""
_AGELESS = {"lifespan": 0, "fertility": 0, "learning": 1, "regeneration": 0.1}
_PLAYER = {"max_health": 10, "speed": 4.5, "reach": 9, "cooldown": 0.45, "blast_radius": 2, "appetite": 0.35}
_COMPANION = {"max_health": 6, "speed": 4.8, "appetite": 0}
_LIES_FOR = 12.0  # seconds


def read_served(path: Path) -> tuple[Scene, Settings]:
    """A scene, and its [regions] section or else the usual one."""
    if is_save(path):
        raise InputError(f"{path}: is a save, and a served world starts from a scene. It keeps saves of its own")
    scene = read_scene(path)
    with in_file(path):
        if len(scene.teams) >= MAX_TEAMS - 1:
            raise InputError(f"has {len(scene.teams)} teams. Players need some too, so keep to {MAX_TEAMS - 2}")
        with at("regions"):
            return scene, checked(scene.sections.get("regions", {}))


def grid_of(settings: Settings, side: int, seed: int) -> Grid:
    """The servers lie as the scene's regions would."""
    return lay_out(settings.model_copy(update={"grid": [side, side]}), seed)


class Land:
    """Places are measured from the middle of the centre location, with y up."""

    def __init__(self, path: Path, config: Config, id: int, save: Path, compile: bool = True) -> None:
        scene, self.settings = read_served(path)
        self.config, self.server, self.side = config, config.servers[id], math.isqrt(config.locations)
        own = scene.sections.get("regions", {}) | {"grid": self.side, "map": [[self.server.biome]]}
        scene = scene.model_copy(update={"regions": own})
        fresh = build_world(scene, path, seed=seed_of(config.seed, id), compile=compile)
        _define_parties(fresh, scene)
        fresh.setup = setup_of(fresh)
        world = as_left(fresh, save)
        assert isinstance(world, OpenWorld)
        self.world, self.size = world, world.size
        self.news: str | None = None
        """A line for the user, if it has resumed."""
        if world.resumed_from:
            with Workbench(world) as bench:  # which takes up what was edited meanwhile
                self.news = bench.load_error or bench.news
        for part in world.parts:
            _make_ready(part)
        world.attend(())

    @property
    def half(self) -> float:
        return self.side * self.size / 2

    def centre_of(self, location: int) -> Vec:
        row, column = divmod(location, self.side)
        return Vec(column - self.side // 2, self.side // 2 - row) * self.size

    def locate(self, x: float, y: float) -> tuple[int, Vec]:
        """The nearest location, and the place as that has it."""
        location = self._line(-y) * self.side + self._line(x)
        return location, Vec(x, y) - self.centre_of(location)

    def around(self, x: float, y: float, reach: float) -> Iterator[int]:
        """The locations that come within reach along both axes."""
        if max(abs(x), abs(y)) - reach < self.half:
            for row in range(self._line(-y - reach), self._line(-y + reach) + 1):
                yield from range(row * self.side + self._line(x - reach), row * self.side + self._line(x + reach) + 1)

    def _line(self, across: float) -> int:
        return min(max(int((across + self.half) // self.size), 0), self.side - 1)


def open_spot(part: World, x: float, y: float) -> Vec:
    """This one, or if a wall is there the nearest that has none."""
    half, ground = part.size / 2, part.terrain.ground
    x, y = (min(max(it, 0.05 - half), half - 0.05) for it in (x, y))
    if ground is not None:
        cell = part.size / len(ground)
        if ground[int((y + half) / cell), int((x + half) / cell)] == WALL:
            ys, xs = (np.array(np.nonzero(ground != WALL)) + 0.5) * cell - half
            nearest = np.hypot(xs - x, ys - y).argmin()
            x, y = float(xs[nearest]), float(ys[nearest])
    return Vec(x, y)


def _define_parties(world: World, scene: Scene) -> None:
    """What the scene says of these kinds holds."""
    die = Die(_LIES_FOR)
    fights = [die, FollowHero(8), Retaliate(), DefendHero(), AttackEnemy(), FollowEnemy(), FollowHero(1.8)]
    for name, like, stats, first, usual in (
        (PLAYER, "archer", _PLAYER, [Player()], [die]),
        (COMPANION, "soldier", _COMPANION, [], fights),
    ):
        own = scene.kinds.get(name)
        rules = [*first, *(world.factory.kind(name).rules if own and own.rules is not None else usual)]
        stats = ({} if own and own.like else stats) | _AGELESS | (own.all_stats if own else {})
        for part in world.parts:
            part.factory.define(name, rules, (own and own.like) or like, **stats)


def _make_ready(part: World) -> None:
    table = part.table
    for name in BASES:  # so that a kind has one number in all locations
        table.add_kind(name)
    for name in (LED, *CELLS):
        table.rule_state[name]  # adds the column
    table.dismiss(np.flatnonzero(table.array(f"rule_state.{LED}")))  # only the ledger knows who is still here

"""The art that a scene names. A save names it too, and holds no image."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from rulebots.core.limits import MAX_KINDS, MAX_TEAMS
from rulebots.files.art_schema import Sprite
from rulebots.files.derived import Note, derived
from rulebots.files.problems import at, shown
from rulebots.files.saved_names import find, locate
from rulebots.files.schema import Scene, Section
from rulebots.frame.art import Art, MapArt
from rulebots.frame.palette import Colour, team_colours
from rulebots.frame.sheet import Sheet
from rulebots.world.colours import read_colour

T = TypeVar("T")


class Named(Section):
    colors: list[Any] = Field(default=[], max_length=MAX_TEAMS)
    sprites: dict[str, Sprite] = Field(default={}, max_length=MAX_KINDS)
    map: str | None = None


class SavedArt(Section):
    named: Named
    folder: Annotated[list[str], Field(min_length=1)]


class SceneArt(Art):
    """Names are from `folder`."""

    def __init__(self, named: Named, folder: Path) -> None:
        self._named, self._folder, colours = named, folder, dict[int, Colour]()
        for team, color in enumerate(named.colors):
            with at("teams", team):
                colours |= {} if color is None else {team: read_colour(color)}
        self.team_colours = team_colours(colours)
        self._keys = {kind: (folder, sprite.model_dump_json()) for kind, sprite in named.sprites.items()}
        self._problems: dict[str, str | None] = {}

    @classmethod
    def of(cls, scene: Scene, path: Path) -> Art:
        sprites = {name: kind.sprite for name, kind in scene.kinds.items() if kind.sprite}
        colors, tiled = [team.color for team in scene.teams], scene.terrain.map if scene.terrain else None
        if sprites or tiled or any(color is not None for color in colors):
            return cls(Named(colors=colors, sprites=sprites, map=tiled), path.absolute().parent)
        return Art()

    @classmethod
    def resumed(cls, saved: SavedArt, save: Path) -> Self:
        named = saved.named
        files = [sprite.image for sprite in named.sprites.values()] + ([named.map] if named.map else [])
        return cls(named, find(saved.folder, save, *files) or Path(saved.folder[-1]))

    def saved(self, save: Path) -> dict[str, Any]:
        return {"named": self._named.model_dump(exclude_defaults=True), "folder": locate(self._folder, save)}

    def sheet(self, kind: str) -> Sheet | None:
        if kind not in self._keys:
            return None
        from rulebots.files.sprite_sheet import read_sheet  # only a scene that is drawn pays for Pillow

        read = partial(read_sheet, self._named.sprites[kind], self._folder)
        return self._or_plain(f"The kind {shown(kind)} keeps its plain shape", self._keys[kind], read)

    def map(self) -> MapArt | None:
        if self._named.map is None:
            return None
        from rulebots.files.tiled_picture import MapPicture

        path = self._folder / self._named.map
        return self._or_plain("The map is drawn without its tiles", path, partial(MapPicture, path))

    def problems(self) -> list[str]:
        return [f"{outcome}. {problem}" for outcome, problem in self._problems.items() if problem]

    def _or_plain(self, otherwise: str, key: Hashable, read: Callable[[Note], T]) -> T | None:
        result = derived(key, read)
        self._problems[otherwise] = result.problem
        return result.thing

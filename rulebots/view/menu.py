"""Which scenes the window offers, and which one the user is pointing at."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulebots.core.errors import InputError
from rulebots.files.scene_file import skim_scene
from rulebots.files.shipped import shipped_scenes


class Offer(NamedTuple):
    path: Path
    title: str
    description: str


class Menu:
    """It lasts as long as the window. `own` is the scene that the window began with, if any."""

    def __init__(self, own: Path | None = None) -> None:
        self.is_open = False
        self.offers: list[Offer] = []
        self.playing = self._own = own and own.resolve()
        self.row = 0
        self.first = 0  # the top row in view
        self.wanted: Offer | None = None
        """What the window is to load."""
        self.error: str | None = None

    def toggle(self) -> None:
        self.is_open, self.error, self.wanted = not self.is_open, None, None
        if self.is_open:
            shipped = [path.resolve() for path in shipped_scenes().values()]
            paths = [self._own, *shipped] if self._own and self._own not in shipped else shipped
            self.offers = list(filter(None, map(_offer, paths)))
            self.row = next((row for row, offer in enumerate(self.offers) if offer.path == self.playing), 0)

    def adopt(self, scene: Path) -> None:
        """The scene that is playing has been saved there."""
        if scene.resolve() != self.playing:
            self.playing = self._own = scene.resolve()

    def point_at(self, row: int) -> None:
        self.row = min(max(row, 0), len(self.offers) - 1)

    def move(self, rows: int) -> None:
        self.point_at(self.row + rows)

    def choose(self, row: int) -> None:
        self.row, self.wanted, self.error = row, self.offers[row], None

    def put_off(self) -> Callable[[], None]:
        """Close for now. Returns what opens it again, on the choice that was made."""
        wanted = self.wanted
        self.toggle()

        def go_on() -> None:
            self.toggle()
            self.wanted = wanted

        return go_on

    def finish(self, error: str | None = None) -> None:
        """Close on the wanted scene, or stay open with the reason why it did not load."""
        if self.wanted and error is None:
            self.playing, self.is_open = self.wanted.path, False
        self.wanted, self.error = None, error


def _offer(path: Path) -> Offer | None:
    with suppress(InputError):  # choosing it will say what is wrong
        scene = skim_scene(path)
        return None if scene.headless else Offer(path, scene.title or path.stem, scene.description)
    return Offer(path, path.stem, "")

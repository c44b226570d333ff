"""What input acts on, and what the layers and panels show."""

from dataclasses import dataclass, field

import numpy as np

from rulebots.combat.character import Character
from rulebots.frame.camera import Camera
from rulebots.view.battle import Battle
from rulebots.view.brush import BRUSHES
from rulebots.view.menu import Menu
from rulebots.view.systems import views_of
from rulebots.workbench.changes import Place, Spawn

_PICK_UNITS, _PICK_PIXELS = 0.55, 7  # a click this near a fighter, by either measure, is a click on it


@dataclass
class Page:
    """How the inspector is laid out for one fighter."""

    id: int | None = None
    scrolled: int = 0  # rows
    lines: dict[str, int] = field(default_factory=dict)  # the most that each rule has needed, so that rows keep still


@dataclass
class Controls:
    battle: Battle
    camera: Camera
    menu: Menu = field(default_factory=Menu)
    team: int = 0  # whose fighter a click places
    guide_open: bool = True
    charts_open: bool = True
    by_rule: bool = False  # what fighters are coloured by
    brush: str | None = None  # what the mouse paints, of `BRUSHES`
    quitting: bool = False
    frame_time: float = 0.0  # seconds of work in a frame, smoothed
    frame_interval: float = 1 / 60  # seconds between frames, smoothed
    pointer: tuple[float, float] | None = None  # the mouse's pixel
    _page: Page = field(default_factory=Page)

    def __post_init__(self) -> None:
        from rulebots.view.hero import HeroView  # which draws, and so imports this

        self.systems = views_of(self)
        self.hero = HeroView(self)
        self.systems.append(self.hero)
        self.hero.resume()

    @property
    def selected(self) -> Character | None:
        return self.battle.world.characters.get(self.battle.bench.selected)

    @property
    def page(self) -> Page:
        """A fresh one whenever the selection has changed, which a pause may do too."""
        if self._page.id != (id := self.battle.bench.selected):
            self._page = Page(id)
            self.guide_open &= id is None
        return self._page

    def spawn(self, team: int, count: int) -> None:
        self.team = team
        self.battle.change(Spawn(team, count))

    def click(self, x: float, y: float) -> None:
        """Select the fighter at this pixel, or place one if there is none."""
        x, y = self.camera.to_world(x, y)
        if any(system.click(x, y) for system in self.systems):
            return
        if (id := self.fighter_at(x, y)) is not None:
            self.select(id)
        else:
            self.battle.change(Place(self.team, (round(x, 3), round(y, 3))))  # finer than a pixel, and readable

    def fighter_at(self, x: float, y: float) -> int | None:
        """The id of whoever is at a point of the arena."""
        column = self.battle.world.table.array
        distance = np.hypot(column("x") - x, column("y") - y)
        near = np.flatnonzero(
            (column("present") != 0) & (distance < max(_PICK_UNITS, _PICK_PIXELS / self.camera.scale))
        )
        row = min(near, key=lambda row: (column("health")[row] <= 0, distance[row]), default=None)  # the living first
        return None if row is None else int(column("id")[row])

    def dismiss(self) -> bool:
        """Have a system put down or close something. Returns whether one did."""
        return any(system.dismiss() for system in self.systems)

    def select(self, id: int | None) -> None:
        self.battle.bench.selected = id
        self.guide_open &= id is None

    def next_team(self) -> None:
        self.team = (self.team + 1) % len(self.battle.world.survivors())

    def next_brush(self) -> None:
        brushes = [*BRUSHES, None]
        self.brush = brushes[(brushes.index(self.brush) + 1) % len(brushes)]

    def toggle_guide(self) -> None:
        self.guide_open = not self.guide_open

    def toggle_charts(self) -> None:
        self.charts_open = not self.charts_open

    def toggle_colours(self) -> None:
        self.by_rule = not self.by_rule
        self.charts_open |= self.by_rule  # for the legend

    def toggle_pause_on_rule(self, name: str) -> None:
        pauses = self.battle.bench.pauses
        pauses.on_rule = None if pauses.on_rule == name else name
        self.battle.tell(f"Will {'' if pauses.on_rule else 'not '}pause when anyone takes up {name}")

    def toggle_pause_on_switch(self) -> None:
        pauses = self.battle.bench.pauses
        pauses.on_switch = not pauses.on_switch
        self.battle.tell(f"Will {'' if pauses.on_switch else 'not '}pause when the selected fighter changes rule")

    def quit(self) -> None:
        self.quitting = True

    def back_out(self) -> None:
        if not self.dismiss():
            self.quit()

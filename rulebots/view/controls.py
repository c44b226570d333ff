"""The window as a viewer: what input acts on, and what the panels show."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulebots.core.vec import Vec
from rulebots.editor.editor import Editor
from rulebots.editor.marks import Marks
from rulebots.frame import Looks, Painter, Viewer
from rulebots.frame.camera import Camera
from rulebots.frame.drawn import Whose
from rulebots.frame.inputs import Input
from rulebots.frame.rows import Side
from rulebots.view.filming import Filming
from rulebots.view.hero import Hero
from rulebots.view.menu import Menu
from rulebots.view.widgets import Widget, covers, is_card
from rulebots.workbench.battle import Battle
from rulebots.workbench.brush import BRUSHES
from rulebots.workbench.changes import Change, Place, Spawn
from rulebots.world.world import World

_NEXT_DRAWINGS: dict[Whose, tuple[Whose, str]] = {
    "selected": ("all", "Showing what everyone's rules draw"),
    "all": ("nobody", "Hiding what rules draw"),
    "nobody": ("selected", "Showing what the selected fighter's rules draw"),
}


@dataclass
class Page:
    """How a card that scrolls is laid out. The inspector has one for each fighter."""

    id: int | None = None
    scrolled: int = 0  # rows
    lines: dict[str, int] = field(default_factory=dict)  # the most that each rule has needed, so that rows keep still


class Controls(Viewer):
    """Its methods take pixels, from the bottom left of the window."""

    world: World
    is_live = True

    def __init__(self, battle: Battle, camera: Camera, menu: Menu | None = None, team: int = 0) -> None:
        super().__init__(battle.world, camera)
        self.editor, self.menu, self.team = Editor(battle), menu or Menu(), team
        self._scene = battle.world.scene
        self.by_rule = False  # what fighters are coloured by
        self.brush: str | None = None  # what the mouse paints, of `BRUSHES`
        self.quitting = False
        self.frame_time = 0.0  # seconds of work in a frame, smoothed
        self.frame_interval = 1 / 60  # seconds between frames, smoothed
        self.shown: Sequence[Widget] = ()
        """The panels as last drawn, from back to front. A click means what the user saw."""
        self.pages: dict[object, Page] = {}
        """Of the systems' cards."""
        self.editor_pages = defaultdict[object, Page](Page)
        self._filming: Filming | None = None
        self._show(battle)
        sides = {side for looks in self.painter.looks for side in looks.sides}
        self.charts_open, self.guide_open = "left" not in sides, "right" not in sides

    def _show(self, battle: Battle) -> None:
        if self._filming:
            self._filming.drop()
        self.battle, self.world, self._filming = battle, battle.world, None
        self.rule_numbers = battle.bench.history.rule_numbers  # so that the charts have the same colours
        self._page = Page()
        self._holder: Looks | None = None  # that took the press
        self.hero = Hero(self, battle)
        self.marks = Marks(self, self.editor.tools) if self.editor.is_set_up else None
        self.painter = Painter(self, self.marks or self.hero)
        battle.show(self.painter)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Around any input, since the editor may answer it with another battle."""
        with self.editor.trying():
            yield
        if (battle := self.editor.battle) is not self.battle:
            self.camera.take_arena(battle.world.arena)
            self.brush = None
            self._show(battle)
        if (scene := battle.world.scene) and scene is not self._scene:
            self._scene = scene
            self.menu.adopt(scene)

    def advance(self, seconds: float) -> None:
        with self.trying():
            self.editor.advance()
            filming, self._filming = self._filming, None
            self._filming = filming if filming and filming.advance() else None
        if not self._filming:
            self.hero.steer()
            self.battle.advance(0 if self.menu.is_open or self.editor.prompt else seconds)

    # What looks may ask of a viewer

    @property
    def aim(self) -> Vec | None:
        if self.pointer is None:
            return None
        x, down = self.pointer[0], self.camera.height - self.pointer[1]
        is_hidden = not self._holder and any(covers(card, x, down) for card in self.shown if is_card(card))
        return None if is_hidden else super().aim

    @property
    def selected_id(self) -> int | None:
        return self.battle.bench.selected

    @property
    def paused(self) -> bool:
        return self.battle.paused

    @property
    def behind(self) -> float:
        return self.battle.behind if self.world.watched in (None, self.world.focus) else 0.0  # or it skips ticks

    @property
    def mouse_is_taken(self) -> bool:
        return bool(self.brush or self.marks) or self.hero.playing

    def select(self, id: int | None) -> None:
        self.battle.bench.selected = id
        self.guide_open &= id is None

    def change(self, change: Change) -> None:
        self.battle.change(change)

    @contextmanager
    def editing(self) -> Iterator[None]:
        with self.battle.editing():
            yield

    def play_tick(self) -> None:
        self.battle.play_tick()

    def tell(self, notice: str | None) -> None:
        self.battle.tell(notice)

    def fail(self, error: Exception) -> None:
        if not self.battle.live:  # nobody is there to see it
            raise error
        self.battle.fail(error)

    def make_way(self, side: Side) -> None:
        if side == "left":
            self.charts_open = False
        elif side == "right":
            self.select(None)
            self.guide_open = self.editor.minds_open = False

    def free_mouse(self) -> None:
        self.brush = None

    # What is offered to looks

    def take(self, looks: Looks, input: Input) -> None:
        self.painter.tell(lambda each: each.take(input) if each is looks else None)

    def click(self, x: float, y: float) -> None:
        """Unless looks take it, select the fighter at this pixel, or place one if there is none."""
        if not self._taker(lambda looks: looks.click(self._point(x, y))):  # which may move the camera
            at = self._point(x, y)
            if (id := self.fighter_at(at)) is not None:
                self.select(id)
                if self.editor.minds_open:
                    self.editor.open_minds(self._selected_kind)
            else:
                self.change(Place(self.team, (round(at.x, 3), round(at.y, 3))))  # finer than a pixel, and readable
        self.battle.follow()

    def press(self, x: float, y: float, primary: bool) -> bool:
        """Returns whether looks took it."""
        self._holder = self._taker(lambda looks: looks.press(self._point(x, y), primary))
        return self._holder is not None

    def release(self, x: float, y: float) -> None:
        holder, self._holder = self._holder, None
        self.painter.tell(lambda looks: looks.release(self._point(x, y)) if looks is holder else None)

    def dismiss(self) -> bool:
        """Have looks put down or close something. Returns whether any did."""
        return self._taker(lambda looks: looks.dismiss()) is not None

    def _taker(self, offer: Callable[[Looks], bool]) -> Looks | None:
        return next(filter(None, self.painter.ask(lambda looks: looks if offer(looks) else None)), None)

    def _point(self, x: float, y: float) -> Vec:
        return Vec(*self.camera.to_world(x, y))

    # The window's own

    @property
    def page(self) -> Page:
        """A fresh one whenever the selection has changed, which a pause may do too."""
        if self._page.id != (id := self.selected_id):
            self._page = Page(id)
            self.guide_open &= id is None
        return self._page

    def spawn(self, team: int, count: int) -> None:
        self.team = team
        self.change(Spawn(team, count))

    def next_team(self) -> None:
        self.team = (self.team + 1) % len(self.world.survivors())

    def next_brush(self) -> None:
        brushes = [*BRUSHES, None]
        self.brush = brushes[(brushes.index(self.brush) + 1) % len(brushes)]

    def toggle_guide(self) -> None:
        self.guide_open, self.editor.minds_open = self.editor.minds_open or not self.guide_open, False

    def toggle_minds(self) -> None:
        if self.editor.minds_open:
            self.editor.minds_open = False
        else:
            self.editor.open_minds(self._selected_kind)

    @property
    def _selected_kind(self) -> str | None:
        return self.editor.tools.selected_kind if self.marks else me.kind if (me := self.selected) else None

    @property
    def marked_team(self) -> int:
        return self.editor.tools.team if self.marks else self.team

    def save_page(self) -> None:
        """Begin to, or end it early."""
        filming, self._filming = self._filming, None
        if filming:
            filming.finish()
        else:
            self._filming = Filming(self.battle)

    def toggle_charts(self) -> None:
        self.charts_open = not self.charts_open

    def toggle_colours(self) -> None:
        self.by_rule = not self.by_rule
        self.charts_open |= self.by_rule  # for the legend

    def next_drawings(self) -> None:
        self.drawings, said = _NEXT_DRAWINGS[self.drawings]
        self.tell(said)

    def toggle_pause_on_rule(self, name: str) -> None:
        pauses = self.battle.bench.pauses
        pauses.on_rule = None if pauses.on_rule == name else name
        self.tell(f"Will {'' if pauses.on_rule else 'not '}pause when anyone takes up {name}")

    def toggle_pause_on_switch(self) -> None:
        pauses = self.battle.bench.pauses
        pauses.on_switch = not pauses.on_switch
        self.tell(f"Will {'' if pauses.on_switch else 'not '}pause when the selected fighter changes rule")

    def quit(self) -> None:
        self.quitting = True

    def back_out(self) -> None:
        if not (self.editor.dismiss() or self.dismiss()):
            self.editor.leave(self.quit)

"""Gathers the looks of a world's systems into frames."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TypeVar, get_args

import numpy as np

from rulebots.core.errors import InputError, suggest
from rulebots.frame.combat.looks import CombatLooks
from rulebots.frame.drawn import NOTHING_DRAWN, Drawn, Whose, shapes_of
from rulebots.frame.fighters import NO_FIGHTERS, SHAPES, FighterCopy, Fighters
from rulebots.frame.frame import Depth, Frame, Layer
from rulebots.frame.looks import Looks
from rulebots.frame.rows import Panel
from rulebots.frame.shapes import Floor, Line, Shape, Sprite, Style, Tiles
from rulebots.frame.viewer import Viewer

T = TypeVar("T")
_DEPTHS: tuple[Depth, ...] = ("ground", "below", "above")
_USUAL_FLOOR = Floor()
_WALKING = 0.3  # units a second. Any slower is only being jostled


class Painter:
    """One for each viewer. Call `ticked` after every tick for bodies to fade and healing to show."""

    def __init__(self, viewer: Viewer, *own: Looks) -> None:
        self.viewer, self._combat = viewer, CombatLooks(viewer, "combat")
        self.looks = [*(make(viewer, name) for name, make in viewer.world.looks.items()), *own, self._combat]
        self._problems: list[str] = []
        self._drawings: Whose | None = None
        self._gather()
        self._look()

    def _gather(self) -> None:
        self._pictures = {
            name: Path(it) if isinstance(it, str) else it for looks in self.looks for name, it in looks.pictures.items()
        }
        self._having = {
            hook: [looks for looks in self.looks if getattr(type(looks), hook) is not getattr(Looks, hook)]
            for hook in ("neighbours", "pose", "fallen", "floor", *_DEPTHS)
        }

    def _look(self) -> None:
        if self._drawings != self.viewer.drawings:
            self._drawings = self.viewer.drawings
            for part in self.viewer.world.parts:
                part.drawings.show_to(self.viewer, self._drawings != "nobody")

    def ask(self, question: Callable[[Looks], T], hook: str | None = None) -> Iterator[T]:
        """Each one's answer, or theirs that override `hook`. If one raises, the viewer is told, and the rest go on."""
        for looks in self.looks if hook is None else self._having[hook]:
            try:
                yield question(looks)
            except Exception as error:
                self.viewer.fail(error)

    def tell(self, news: Callable[[Looks], object]) -> None:
        list(self.ask(news))

    def ticked(self) -> None:
        self.tell(lambda looks: looks.ticked())

    def _take_edits(self) -> None:
        """A live edit gives a system new looks. They stay the same object, since keys and panels hold it."""
        for looks, cls in zip(self.looks, self.viewer.world.looks.values(), strict=False):
            if type(looks) is not cls and self.viewer.world.looks.get(looks.name) is cls:
                looks.__class__ = cls
                cls.__init__(looks, self.viewer, looks.name)
                self._gather()

    def frame(self) -> Frame:
        self._take_edits()
        self._look()
        around = self.ask(lambda looks: [(centre, self._arena()) for centre in looks.neighbours()], "neighbours")
        neighbours = tuple(neighbour for some in around for neighbour in some)
        frame = self._arena()
        world, told = self.viewer.world, self._problems
        self._problems = [*world.art.problems(), *filter(None, [world.drawings.problem])]
        for problem in (problem for problem in self._problems if problem not in told):
            self.viewer.warn(problem)
        return replace(frame, neighbours=neighbours) if neighbours else frame

    def panels(self) -> list[tuple[Looks, Panel]]:
        """Each with the looks that `take` its inputs."""
        return [pair for pairs in self.ask(lambda looks: [(looks, it) for it in _panels(looks)]) for pair in pairs]

    def _arena(self) -> Frame:
        world, numbers = self.viewer.world, self.viewer.rule_numbers
        table, kinds = world.table, tuple(world.table.kind_names)
        sheets, behind = tuple(map(world.art.sheet, kinds)), self.viewer.behind
        is_plain = not (self._having["pose"] or behind or any(sheets))
        fighters = FighterCopy(table, numbers.grid()) if is_plain else self._posed()
        fallen = next(filter(None, self.ask(lambda looks: looks.fallen(), "fallen")), NO_FIGHTERS)
        layers = [self._combat.arena(next(filter(None, self.ask(_floor, "floor")), _USUAL_FLOOR))]
        tiles, pictures = self._combat.map_tiles()
        for depth in _DEPTHS:
            layers += [layer for layer in tiles if layer.depth == depth]
            for some in self.ask(functools.partial(self._layers, depth), depth):
                layers += some
        if len((drawn := self._drawn()).id) and self.viewer.draws_drawings:
            layers.append(Layer("combat.drawn", tuple(shapes_of(drawn, self.viewer.camera)), depth="above"))
        shapes = tuple([SHAPES.index(world.factory.shape_of(kind)) for kind in kinds])
        return Frame(
            tick=table.tick,
            width=world.width,
            height=world.height,
            source=fighters,
            fallen=fallen,
            layers=tuple(layers),
            kinds=kinds,
            shapes=shapes,
            sheets=sheets,
            team_colours=tuple(world.art.team_colours),
            rules=tuple(numbers.names),
            pictures=self._pictures | pictures,
            drawn=drawn,
            behind=behind,
        )

    def _drawn(self) -> Drawn:
        world, only = self.viewer.world, self.viewer.selected_id if self._drawings == "selected" else None
        if self._drawings != "all" and only is None:
            return NOTHING_DRAWN
        drawn: Drawn = world.drawings.drawn(world.art.team_colours, only)
        return drawn

    def _posed(self) -> Fighters:
        column = self.viewer.world.table.array
        rows = np.flatnonzero(column("present"))
        x, y = self.viewer.places_of(rows).T
        walking = column("velocity_x")[rows] ** 2 + column("velocity_y")[rows] ** 2 > _WALKING**2
        fighters = self.viewer.fighters()._replace(x=x, y=y, walking=walking)
        for posed in self.ask(lambda looks: looks.pose(fighters), "pose"):  # noqa: B023 - each gets the latest
            fighters = posed
        return fighters

    def _layers(self, depth: Depth, looks: Looks) -> list[Layer]:
        """Shapes that come loose make layers too, in the order given."""
        if (drawing := getattr(looks, depth)()) is None or isinstance(drawing, Shape):
            raise TypeError(f"{type(looks).__name__}.{depth}() must yield shapes")
        layers: list[Layer] = []
        for is_layer, run in groupby(drawing, lambda drawn: isinstance(drawn, Layer)):
            for layer in run if is_layer else [Layer(looks.name, tuple(run))]:
                if shapes := self._checked(layer.shapes):
                    layers.append(Layer(layer.name, shapes, layer.version, depth))
        return layers

    def _checked(self, shapes: Iterable[Shape]) -> tuple[Shape, ...]:
        """Without those that are empty."""
        for shape in shapes:
            if not isinstance(shape, Shape):
                raise TypeError(f"looks draw shapes such as Circle, Line and Text, and not {type(shape).__name__}")
            name = shape.name if isinstance(shape, Sprite) else shape.picture if isinstance(shape, Tiles) else None
            if name is not None and name not in self._pictures:
                raise InputError(f'no picture named "{name}". {suggest(name, self._pictures)}')
        return tuple(shape for shape in shapes if not isinstance(shape, Line | Sprite) or len(shape.rows))


def _floor(looks: Looks) -> Floor | None:
    if (floor := looks.floor()) is not None and floor.style not in get_args(Style):
        raise InputError(f'no floor named "{floor.style}". {suggest(floor.style, get_args(Style))}')
    return floor


def _panels(looks: Looks) -> list[Panel]:
    panels = list(looks.panels())
    if not all(isinstance(panel, Panel) for panel in panels):
        raise TypeError(f"{type(looks).__name__}.panels() must yield a Panel for each card")
    return panels

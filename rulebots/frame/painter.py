"""Gathers the looks of a world's systems into frames."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rulebots.core.errors import InputError, suggest
from rulebots.frame.combat.looks import CombatLooks
from rulebots.frame.fighters import NO_FIGHTERS, SHAPES, Fighters
from rulebots.frame.frame import Depth, Frame, Layer
from rulebots.frame.looks import Looks
from rulebots.frame.rows import Panel
from rulebots.frame.shapes import Floor, Line, Shape, Sprite, Tiles
from rulebots.frame.viewer import Viewer

T = TypeVar("T")
_DEPTHS: tuple[Depth, ...] = ("ground", "below", "above")


class Painter:
    """One for each viewer. Call `ticked` after every tick for bodies to fade and healing to show."""

    def __init__(self, viewer: Viewer, *own: Looks) -> None:
        self.viewer, self._combat = viewer, CombatLooks(viewer, "combat")
        self.looks = [*(make(viewer, name) for name, make in viewer.world.looks.items()), *own, self._combat]
        self._pictures = {
            name: Path(it) if isinstance(it, str) else it for looks in self.looks for name, it in looks.pictures.items()
        }

    def ask(self, question: Callable[[Looks], T]) -> Iterator[T]:
        """Each one's answer. If one raises, the viewer is told, and the rest are still asked."""
        for looks in self.looks:
            try:
                yield question(looks)
            except Exception as error:
                self.viewer.fail(error)

    def tell(self, news: Callable[[Looks], object]) -> None:
        list(self.ask(news))

    def ticked(self) -> None:
        self.tell(lambda looks: looks.ticked())

    def frame(self) -> Frame:
        around = self.ask(lambda looks: [(centre, self._arena()) for centre in looks.neighbours()])
        neighbours = tuple(neighbour for some in around for neighbour in some)
        return replace(self._arena(), neighbours=neighbours) if neighbours else self._arena()

    def panels(self) -> list[tuple[Looks, Panel]]:
        """Each with the looks that `take` its inputs."""
        return [pair for pairs in self.ask(lambda looks: [(looks, it) for it in looks.panels()]) for pair in pairs]

    def _arena(self) -> Frame:
        world, numbers = self.viewer.world, self.viewer.rule_numbers
        table = world.table
        fighters = Fighters.of(table, table.array("present").astype(bool).nonzero()[0], numbers.current())

        def pose(looks: Looks) -> None:
            nonlocal fighters
            fighters = looks.pose(fighters)

        self.tell(pose)
        fallen = next(filter(None, self.ask(lambda looks: looks.fallen())), NO_FIGHTERS)
        layers = [self._combat.arena(next(filter(None, self.ask(lambda looks: looks.floor())), Floor()))]
        for depth in _DEPTHS:
            for some in self.ask(functools.partial(self._layers, depth)):
                layers += some
        kinds = tuple(table.kind_names)
        shapes = tuple(SHAPES.index(world.factory.shape_of(kind)) for kind in kinds)
        rules = tuple(numbers.names)
        return Frame(table.tick, world.size, fighters, fallen, tuple(layers), kinds, shapes, rules, self._pictures)

    def _layers(self, depth: Depth, looks: Looks) -> list[Layer]:
        """Shapes that come loose make layers too, in the order given."""
        layers: list[Layer] = []
        loose: list[Shape] = []
        for drawn in [*getattr(looks, depth)(), None]:
            if drawn is not None and not isinstance(drawn, Layer):
                loose.append(drawn)
                continue
            if shapes := self._checked(loose):
                layers.append(Layer(looks.name, shapes, None, depth))
            if drawn is not None and self._checked(drawn.shapes):
                layers.append(drawn._replace(depth=depth))
            loose = []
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

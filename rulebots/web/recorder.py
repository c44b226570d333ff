"""Turning the ticks of a world into a reel: chunks of ticks, each of which can be shown without those before it."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from rulebots.frame import Frame, Painter, Viewer, team_name
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array, Ground
from rulebots.web.cards import plain_cards
from rulebots.web.packing import Plain
from rulebots.web.plain import ArtSender
from rulebots.web.reasons import Facts, plain_facts, plain_verdict
from rulebots.web.reel import Reel
from rulebots.web.scenery import Scenery
from rulebots.web.track import STRIDE, RuleLists, Track
from rulebots.workbench.shadowing import Choices
from rulebots.world.world import World

_CELLS, _LONGEST_CHUNK = 2**17, 256  # fighters times ticks in a chunk, which bounds the cost of a seek
_PIXELS, _LEAST_SCALE = 900, 10  # looks draw for an arena so many pixels across, but with so many to a unit at least
_FIGHTERS_A_WAIT = 300  # layers are taken a tick less often for every so many, up to a stride


class _Arena:
    def __init__(self, part: World, lists: RuleLists, reel: Reel) -> None:
        self.part, self.track, self.scenery = part, Track(part, lists), Scenery(reel.store)
        self.frame: Frame
        self.due = 0


class Recorder:
    """Call `take` after each tick. After a rewind, the new ticks replace the old."""

    def __init__(self, world: World) -> None:
        self.world, self.reel, self.tick = world, Reel(), world.tick
        camera = Camera.close_on((world.width, world.height))
        detail = min(max(_PIXELS / world.size, _LEAST_SCALE) / camera.scale, 1)
        camera.resize(round(camera.width * detail), round(camera.height * detail))
        camera.zoom *= 1.01  # or rounding might bring the neighbours into view
        self._painter, self._art = Painter(Viewer(world, camera)), ArtSender()
        self._is_posed = any(self._painter.ask(lambda _: True, "pose"))
        self._lists: RuleLists = {}
        self._arenas = [_Arena(part, self._lists, self.reel) for part in world.parts]
        self._chunks: list[Plain] = []
        self._pictures: Plain = {}
        self._teams = 0
        self._begin()

    def take(self, choices: Choices, explained: Array | None) -> None:
        """`explained` are the ids of those whose state is kept too, or None for everyone."""
        tick = self.world.tick
        if tick != self.tick + 1:
            self._end()
            self._chunks = [it | {"last": min(it["last"], tick - 1)} for it in self._chunks if it["first"] < tick]
            self._painter.tell(lambda looks: looks.jumped())
            self._begin()
            return
        self.tick = tick
        for looks in self._painter.looks[:-1]:  # combat's own come last, and are told when they draw
            looks.ticked()
        self._reasons += [(tick, id, [*map(plain_verdict, verdicts)]) for id, verdicts in choices.items()]
        self._take_tick()
        if explained is None or len(explained):
            self._take_facts(choices, explained)
        if tick - self._first >= self._length:
            self._end()
            self._begin()

    def finished(self, head: Plain) -> bytes:
        """The reel so far, with this in its head."""
        world = self.world
        if self.tick > self._first or not self._chunks or self._chunks[-1]["last"] < self.tick:
            self._end()
            self._begin()
        teams = max(self._teams, len(world.team_names))
        return self.reel.ended_by(
            {
                "title": world.title,
                "seed": str(world.seed),
                "ticksASecond": world.table.ticks_a_second,
                "teams": [team_name(world, team) for team in range(teams)],
                "arenas": [_place_of(arena.frame) for arena in self._arenas],
                "lists": list(self._lists),
                "usualStats": [(name, str(field.blank)) for name, field in world.table.fields.items() if field.stat],
                "chunks": self._chunks,
                **self._pictures,
                **head,
            }
        )

    def _begin(self) -> None:
        """A chunk begins with the tick that ended the last, so that motion can be drawn between any two."""
        self._first = self.tick = self.world.tick
        count = sum(arena.part.table.count for arena in self._arenas)
        self._length = min(max(_CELLS // (count + 1) // STRIDE, 1) * STRIDE, _LONGEST_CHUNK)
        self._reasons: list[tuple[int, int, list[Plain]]] = []
        self._facts: list[tuple[int, int, Facts]] = []
        self._latest_facts: dict[int, Facts] = {}
        self._cards: list[tuple[int, list[Plain]]] = []
        for arena in self._arenas:
            arena.track.clear()
            arena.scenery.clear()
            arena.due = self.tick
        self._take_tick()

    def _end(self) -> None:
        store, arenas = self.reel.store, []
        for arena in self._arenas:
            kinds = {"kinds": arena.frame.kinds, "shapes": arena.frame.shapes}
            arenas.append({"track": store(arena.track.plain() | kinds), "scenery": store(arena.scenery.plain())})
        notes = store({"reasons": self._reasons, "facts": self._facts})
        self._chunks.append(
            {"first": self._first, "last": self.tick, "arenas": arenas, "notes": notes, "cards": store(self._cards)}
        )
        self._teams = max(self._teams, len(self.world.survivors()))

    def _take_tick(self) -> None:
        tick, painter, world = self.tick, self._painter, self.world
        for number, arena in enumerate(self._arenas):
            table = arena.part.table
            is_due = tick >= arena.due or len(table.kind_names) != len(arena.frame.kinds)
            if is_due or self._is_posed:
                with self._focus_on(number):
                    if not world.has_parts and table.count < _FIGHTERS_A_WAIT:
                        painter.looks[-1].ticked()  # which shows healing, and costs more than a crowd's tick
                    arena.frame = painter.frame()
            if is_due:
                wait = arena.scenery.take(tick - self._first, arena.frame)
                crowding = min(sum(it.part.table.count for it in self._arenas) // _FIGHTERS_A_WAIT, STRIDE - 1)
                arena.due = tick + (wait + crowding if table.ticks_a_second > 1 else 1)
                for key, news in self._art.news(arena.frame).items():
                    self._pictures[key] = news if key == "palette" else [*self._pictures.get(key, ()), *news]
            arena.track.take(arena.frame.fighters if self._is_posed else None)
        if not self._cards or tick % max(world.table.ticks_a_second // 2, 1) == 0:
            cards = plain_cards(painter)
            if not self._cards or cards != self._cards[-1][1]:
                self._cards.append((tick, cards))

    def _take_facts(self, choices: Choices, explained: Array | None) -> None:
        """With each change of rule, and twice a second."""
        is_due = self.tick % max(self.world.table.ticks_a_second // 2, 1) == 0
        for number, arena in enumerate(self._arenas) if is_due or choices else ():
            table = arena.part.table
            ids = table.array("id")[table.array("present") != 0]
            if not is_due or explained is not None:
                ids = np.intersect1d(ids, explained if is_due and explained is not None else [*choices]).astype(int)
            with self._focus_on(number):
                for id in ids.tolist():
                    facts = plain_facts(self._painter, table.handle(table.slot_of(id)))
                    if facts != self._latest_facts.get(id, []):
                        self._latest_facts[id] = facts
                        self._facts.append((self.tick, id, facts))

    @contextmanager
    def _focus_on(self, part: int) -> Iterator[None]:
        before, self.world.focus = self.world.focus, part
        try:
            yield
        finally:
            self.world.focus = before


def _place_of(frame: Frame) -> Plain:
    ground = frame.layers[0].shapes[0]
    assert isinstance(ground, Ground)
    return {"at": tuple(ground.floor.origin), "width": frame.width, "height": frame.height}

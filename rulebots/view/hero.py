"""Playing one fighter by hand: turning keys and the mouse into its input, and keeping the camera on it."""

from collections.abc import Iterator, Sequence

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.frame.palette import ACCENT, INK, NIGHT, NOTICE
from rulebots.rules.hero import Input
from rulebots.view.controls import Controls
from rulebots.view.keys import Binding, Hold
from rulebots.view.strokes import strokes
from rulebots.view.sway import sway, unsteadiness
from rulebots.view.systems import SystemView
from rulebots.workbench.hero import GiveBack, Steer, TakeOver, heroes, input_of, is_hero

DEEDS = {"E": "loot", "V": "drink", "Y": "eat"}
_CLOSE_UP = 36.0  # pixels a unit
_EASE = 0.08  # of a change in the sway, each frame, so that the view never jumps
_WAYS = ("right", "up", "left", "down")  # by quarter turns


class HeroView(SystemView):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self.sways = True
        self.played: int | None = None
        """The latest hero's id, until it is given back."""
        self._team = 0  # its team, from which the next comes if it dies
        self._wishes: set[str] = set()  # what has been held since the last tick, so that no tap falls between two
        self._button: str | None = None
        self._steered: int | None = None
        self._tick, self._reeling = -1, 0.0
        if controls.battle.world.table.ticks_a_second == TICKS_PER_SECOND:
            self.bindings = (
                Binding("T", "Take over, or give back", {"T": 0}, lambda *_: self.toggle()),
                Binding("U", "Sway on or off", {"U": 0}, lambda *_: self._toggle_sway(), listed=False),
                *(self._binding(key) for key in DEEDS),
            )

    @property
    def me(self) -> Character | None:
        """The selected fighter, if it is alive and taken over."""
        me = self.controls.selected
        return me if me is not None and me.is_alive and is_hero(self.controls.battle.world, me) else None

    @property
    def playing(self) -> bool:
        """While paused, the keys and the mouse are the workbench's again."""
        return not self.controls.battle.paused and self.me is not None

    def resume(self) -> None:
        """Go on with the hero of a save."""
        if found := heroes(self.controls.battle.world):
            self._watch(found[0])

    def toggle(self) -> None:
        battle, selected = self.controls.battle, self.controls.selected
        if me := self.me:
            battle.change(GiveBack(me.id))
            battle.tell(f"{me.kind} {me.id} is back with its rules")
            self.played = None
        elif (id := selected.id if selected and selected.is_alive else self._candidate()) is None:
            battle.tell("There is nobody to take over. Press 0 to spawn a fighter")
        else:
            battle.change(TakeOver(id))
            self._watch(id)

    def walk(self, quarter_turns: int) -> None:
        self._wishes.add(_WAYS[quarter_turns])

    def press(self, x: float, y: float, primary: bool) -> bool:
        if self.playing:
            self._button = "attack" if primary else "throw"
            self._wishes.add(self._button)
        return self.playing

    def release(self, x: float, y: float) -> None:
        self._button = None

    def steer(self) -> None:
        """Call once a frame, before the ticks. Only input that differs is logged."""
        battle, me = self.controls.battle, self.me
        if battle.paused:
            self._wishes.clear()
            return
        world, is_replay = battle.world, battle.world.tick < battle.bench.end
        left = world.characters.get(self._steered) if me is None or me.id != self._steered else None
        if left is not None and any(input_of(world, left)) and not is_replay:
            battle.change(Steer(left.id, Input()))
        self._steered = None if me is None else me.id
        if me is not None and (held := self._held(me)) != input_of(world, me) and (any(held) or not is_replay):
            battle.change(Steer(me.id, held))

    def follow(self) -> None:
        """Call once a frame, after the ticks."""
        camera, world, me = self.controls.camera, self.controls.battle.world, self.me
        ticked, self._tick = world.tick != self._tick, world.tick
        if ticked or me is None:
            self._wishes.clear()
        if me is not None and (ticked or self.playing):
            self._reeling += (unsteadiness(self.controls, me) - self._reeling) * _EASE * ticked
            offset = sway(self._reeling * self.sways, world.tick / TICKS_PER_SECOND)
            camera.x, camera.y = me.position + offset / camera.scale

    def below(self) -> Sequence[Array]:
        if (me := self.me) is None:
            return ()
        return [strokes(me.position, me.position, me.reach, INK, 0.16, rim=1.5 / self.controls.camera.scale)]

    def above(self) -> Sequence[Array]:
        me, pointer = self.me, self.controls.pointer
        return [*self._crosshair(me, pointer)] if me and pointer and self.playing else ()

    def _crosshair(self, me: Character, pointer: tuple[float, float]) -> Iterator[Array]:
        camera = self.controls.camera
        at, pixel = np.array(camera.to_world(*pointer)), 1 / camera.scale
        arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * pixel
        gap = 10 if me.in_cooldown else 5
        for colour, width in ((NIGHT, 2.2), (NOTICE if me.in_cooldown else ACCENT, 1.1)):
            yield strokes(at + gap * arms, at + (gap + 7) * arms, width * pixel, colour)

    def _binding(self, key: str) -> Binding:
        deed = DEEDS[key]
        return Binding(key, deed.capitalize(), {key: 0}, lambda *_: self._wishes.add(deed), Hold.GLIDES, listed=False)

    def _toggle_sway(self) -> None:
        self.sways = not self.sways
        self.controls.battle.tell(f"The view will {'' if self.sways else 'not '}sway when the hero is unwell")

    def _held(self, me: Character) -> Input:
        wishes, pointer = {*self._wishes, self._button}, self.controls.pointer
        right, up, left, down = (way in wishes for way in _WAYS)
        aim = Vec(0.0, 0.0)
        if pointer and wishes & {"attack", "throw"}:
            aim = Vec(*self.controls.camera.to_world(*pointer)) - me.position  # as drawn, sway and all
        buttons = (name in wishes for name in Input._fields[4:])
        return Input(right - left, up - down, round(aim.x, 2), round(aim.y, 2), *buttons)

    def _watch(self, id: int) -> None:
        controls = self.controls
        controls.select(id)
        controls.charts_open, controls.brush = False, None
        controls.camera.zoom_by(max(_CLOSE_UP / controls.camera.scale, 1))
        self.played, self._team, self._tick = id, controls.battle.world.characters[id].team, -1
        self.follow()

    def _candidate(self) -> int | None:
        """Whoever is nearest the middle of the view, of the team that is being played if it has anyone."""
        camera, column = self.controls.camera, self.controls.battle.world.table.array
        rows = np.flatnonzero(column("health") > 0)
        is_stranger = column("team")[rows] != (self.controls.team if self.played is None else self._team)
        distance = np.hypot(column("x")[rows] - camera.x, column("y")[rows] - camera.y)
        return int(column("id")[rows[np.lexsort((distance, is_stranger))[0]]]) if len(rows) else None

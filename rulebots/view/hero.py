"""Playing one fighter by hand: turning keys and the mouse into its input, and keeping the camera on it."""

from collections.abc import Iterator

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.frame import Circle, Gauge, Hold, Key, Line, Looks, Viewer
from rulebots.frame.dizziness import sway, unsteadiness
from rulebots.frame.palette import ACCENT, INK, NIGHT, NOTICE
from rulebots.rules.hero import Input
from rulebots.workbench.battle import Battle
from rulebots.workbench.facts import effects_on
from rulebots.workbench.hero import GiveBack, Steer, TakeOver, heroes, input_of, is_hero

DEEDS = {"E": "loot", "V": "drink", "Y": "eat"}
_CLOSE_UP = 36.0  # pixels a unit
_EASE = 0.08  # of a change in the sway, each frame, so that the view never jumps
_WAYS = ("right", "up", "left", "down")  # by quarter turns


class Hero(Looks):
    def __init__(self, viewer: Viewer, battle: Battle) -> None:
        super().__init__(viewer, "hero")
        self._battle = battle
        self.sways = True
        self.played: int | None = None
        """The latest hero's id, until it is given back."""
        self._team = 0  # its team, from which the next comes if it dies
        self._wishes: set[str] = set()  # what has been held since the last tick, so that no tap falls between two
        self._button: str | None = None
        self._steered: int | None = None
        self._tick, self._reeling = -1, 0.0
        if battle.is_real_time:
            self.keys = (
                Key("T", "Take over, or give back", "toggle"),
                Key("U", "Sway on or off", "toggle_sway", listed=False),
                *(Key(key, deed.capitalize(), ("wish", deed), Hold.GLIDES, False) for key, deed in DEEDS.items()),
            )

    @property
    def me(self) -> Character | None:
        """The selected fighter, if it is alive and taken over."""
        me = self.viewer.selected
        return me if me is not None and me.is_alive and is_hero(self.world, me) else None

    @property
    def playing(self) -> bool:
        """While paused, the keys and the mouse are the workbench's again."""
        return not self._battle.paused and self.me is not None

    def open(self) -> None:
        """Go on with the hero of a save."""
        if found := heroes(self.world):
            self._watch(found[0])

    def toggle(self) -> None:
        battle, selected = self._battle, self.viewer.selected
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
        self.wish(_WAYS[quarter_turns])

    def wish(self, deed: str) -> None:
        self._wishes.add(deed)

    def press(self, at: Vec, primary: bool) -> bool:
        if self.playing:
            self._button = "attack" if primary else "throw"
            self._wishes.add(self._button)
        return self.playing

    def release(self, at: Vec) -> None:
        self._button = None

    def steer(self) -> None:
        """Call once a frame, before the ticks. Only input that differs is logged."""
        battle, me = self._battle, self.me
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
        camera, world, me = self.viewer.camera, self.world, self.me
        ticked, self._tick = world.tick != self._tick, world.tick
        if ticked or me is None:
            self._wishes.clear()
        if me is not None and (ticked or self.playing):
            unwell = unsteadiness(me, self.gauges_of(me), "poison" in effects_on(world, me))
            self._reeling += (unwell - self._reeling) * _EASE * ticked
            offset = sway(self._reeling * self.sways, world.tick / self._battle.ticks_a_second)
            camera.x, camera.y = self.viewer.place_of(me) + offset / camera.scale

    def gauges_of(self, me: Character) -> list[Gauge]:
        return [gauge for some in self._battle.ask(lambda looks: [*looks.gauges(me)]) for gauge in some]

    def below(self) -> Iterator[Line]:
        if (me := self.me) is not None:
            yield Circle(self.viewer.place_of(me), me.reach, INK, 0.16, rim=1.5 * self.viewer.pixel)

    def above(self) -> Iterator[Line]:
        """The crosshair."""
        if (pointer := self.viewer.pointer) and (me := self.me) and self.playing:
            at, pixel = np.array(self.viewer.camera.to_world(*pointer)), self.viewer.pixel
            arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * pixel
            gap = 10 if me.in_cooldown else 5
            for colour, width in ((NIGHT, 2.2), (NOTICE if me.in_cooldown else ACCENT, 1.1)):
                yield Line(at + gap * arms, at + (gap + 7) * arms, width * pixel, colour)

    def toggle_sway(self) -> None:
        self.sways = not self.sways
        self._battle.tell(f"The view will {'' if self.sways else 'not '}sway when the hero is unwell")

    def _held(self, me: Character) -> Input:
        wishes, pointer = {*self._wishes, self._button}, self.viewer.pointer
        right, up, left, down = (way in wishes for way in _WAYS)
        aim = Vec(0.0, 0.0)
        if pointer and wishes & {"attack", "throw"}:
            aim = Vec(*self.viewer.camera.to_world(*pointer)) - self.viewer.place_of(me)  # as drawn, sway and all
        buttons = (name in wishes for name in Input._fields[4:])
        return Input(right - left, up - down, round(aim.x, 2), round(aim.y, 2), *buttons)

    def _watch(self, id: int) -> None:
        viewer = self.viewer
        viewer.select(id)
        viewer.make_way("left")
        viewer.free_mouse()
        viewer.camera.zoom_by(max(_CLOSE_UP / viewer.camera.scale, 1))
        self.played, self._team, self._tick = id, self.world.characters[id].team, -1
        self.follow()

    def _candidate(self) -> int | None:
        """Whoever is nearest the middle of the view, of the team that is being played if it has anyone."""
        camera, fighters = self.viewer.camera, self.viewer.fighters()
        living = fighters.only(fighters.health > 0)
        is_stranger = living.team != (self.viewer.team if self.played is None else self._team)
        distance = np.hypot(living.x - camera.x, living.y - camera.y)
        return int(living.id[np.lexsort((distance, is_stranger))[0]]) if len(living.id) else None

"""What is near each client, within the bytes that it may be sent."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.handle import DT
from rulebots.frame.dizziness import unsteadiness
from rulebots.rules.hero import NEXT_GRENADE, RANGED, deeds_of
from rulebots.server.game import Game
from rulebots.server.outlook import Outlook
from rulebots.server.player import Player
from rulebots.server.records import FIGHTER, MARK, SHOT, Things
from rulebots.web.packing import Plain
from rulebots.workbench.facts import effects_on

VIEW = 17.0
"""How far a client sees along either axis."""
_SORTS = ("fighters", "shots", "marks")
_SHOTS_SHARE, _MARKS_SHARE = 0.2, 0.12  # of a frame, that they get even in a crowd


class Sights:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._outlooks: dict[int, Outlook] = {}
        self._seen: list[Outlook] = []
        self._labels: dict[int, tuple[int, str, int]] = {}
        """The id, name and experience of each player, by a number that changes when they do."""
        self._numbers = itertools.count(1)

    def outlook(self, location: int) -> Outlook:
        if location not in self._outlooks:
            self._outlooks[location] = Outlook(self._game.land, location)
        return self._outlooks[location]

    def ticked(self) -> None:
        for outlook in self._seen:
            outlook.painter.ticked()

    def look(self, locations: Iterable[int]) -> None:
        """Call it before `near`, with all the locations that anyone sees."""
        before, self._seen = self._seen, [self.outlook(location) for location in sorted(locations)]
        for outlook in self._seen:
            if outlook not in before:
                outlook.painter.tell(lambda looks: looks.jumped())
            outlook.look(self._game.world.tick)
        if self._seen:
            self._things = [Things.joined([getattr(it, sort) for it in self._seen]) for sort in _SORTS]
            self._label()

    def near(self, x: float, y: float, room: int, named: set[int]) -> Plain:
        """The nearest of what is in view. `named` is what the client knows of players, and is brought up to date."""
        found = [things.within(x, y, VIEW) for things in self._things]
        fighters, shots, marks = (len(rows) for rows, _ in found)
        shots = min(shots, max(int(room * _SHOTS_SHARE), room - fighters * FIGHTER.itemsize) // SHOT.itemsize)
        room -= shots * SHOT.itemsize
        fighters = min(fighters, (room - min(marks * MARK.itemsize, int(room * _MARKS_SHARE))) // FIGHTER.itemsize)
        marks = (room - fighters * FIGHTER.itemsize) // MARK.itemsize
        chosen = [_nearest(*pair, most) for pair, most in zip(found, (fighters, shots, marks), strict=True)]
        near: Plain = {sort: self._things[n].seen_from(x, y, chosen[n]) for n, sort in enumerate(_SORTS)}
        labels = set(self._label_of.take(chosen[0]).tolist())
        if news := [self._labels[number] for number in labels - named if number]:
            near["names"] = news
        named.clear()
        named |= labels
        return near

    def card(self, player: Player) -> Plain:
        """All about a hero that its frames do not say. It also sets how much its aim sways."""
        me, part = player.me, self._game.world.parts[player.location]
        if not me.is_alive:
            return {"type": "card", "name": player.entry.name, "health": 0, "experience": int(me.experience)}
        ask, effects = self.outlook(player.location).painter.ask, effects_on(part, me)
        gauges = [gauge for some in ask(lambda looks: [*looks.gauges(me)]) for gauge in some]
        carried = [pair for some in ask(lambda looks: [*looks.carried(me).items()]) for pair in some]
        player.unsteadiness = unsteadiness(me, gauges, "poison" in effects)
        allies = [ally for id in player.ids[1:] if (ally := part.characters.get(id)) and ally.is_alive]
        return {
            "type": "card",
            "name": player.entry.name,
            "health": max(round(me.health, 1), 0.1),
            "max_health": round(me.max_health, 1),
            "experience": int(me.experience),
            "level": me.level,
            "speed": round(me.effective("speed"), 3),
            "reach": me.reach,
            "shoots": me.reach > RANGED,
            "grenade": round(max(me.rule_state[NEXT_GRENADE] - me.age, 0) * DT, 1),
            "effects": list(effects),
            "gauges": [(gauge.name, round(float(gauge.share), 2), gauge.colour) for gauge in gauges],
            "carried": dict(carried),
            "deeds": list(dict(deeds_of(me))),
            "allies": [round(ally.health / ally.max_health, 1) for ally in allies],
        }

    def _label(self) -> None:
        numbers: dict[Any, int] = {label: number for number, label in self._labels.items()}
        labels = sorted((it.ids[0], it.entry.name, int(it.me.experience)) for it in self._game.players.values())
        self._labels = {numbers.get(label) or next(self._numbers): label for label in labels}
        ids, theirs = self._things[0].records["id"], np.array([*(label[0] for label in labels), 2**32])
        places = theirs.searchsorted(ids)
        self._label_of = np.array([*self._labels, 0]).take(places) * (theirs.take(places) == ids)


def _nearest(rows: Array, distance: Array, most: int) -> Array:
    """In their own order, which is that in which they are drawn."""
    if len(rows) > most:
        rows = rows.take(distance.take(rows).argpartition(most)[:most])
        rows.sort()
    return rows

"""What stands on an edited field: groups, places, zones and routes. Each is known by its place in the data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.editor.build import Build
from rulebots.editor.data import Data, got, put, reworded, tidy
from rulebots.engine.columns import Array
from rulebots.engine.handle import DT
from rulebots.files.problems import Place, shown

MOST_TO_BREAK_UP = 500
_ON_A_FIGHTER = 0.55  # units


class Thing(NamedTuple):
    place: Place
    """Such as ("teams", 0, "spawn", 2), ("zones", "yard") or, for one stop, ("routes", "beat", 1)."""
    box: tuple[float, ...]
    """Left, bottom, right and top, which for a point are alike."""
    points: Array
    """Where it can be picked up: its fighters, its stops or its centre."""

    @property
    def is_group(self) -> bool:
        return self.place[0] == "teams"

    @property
    def is_point(self) -> bool:
        return self.box[:2] == self.box[2:]

    @property
    def has_corners(self) -> bool:
        return not self.is_point and self.place[0] != "routes"


def things_of(build: Build) -> dict[Place, Thing]:
    return {thing.place: thing for thing in (*_named(build), *_groups(build))}


def _named(build: Build) -> Iterator[Thing]:
    scene = build.scene
    for name, stops in scene.routes.items():
        yield from (Thing(("routes", name, n), (*stop, *stop), np.array([stop])) for n, stop in enumerate(stops))
        yield Thing(("routes", name), (*np.min(stops, 0).tolist(), *np.max(stops, 0).tolist()), np.array(stops))
    yield from (Thing(("places", name), (*point, *point), np.array([point])) for name, point in scene.places.items())
    yield from (Thing(("zones", name), tuple(box), _centre(box)) for name, box in scene.zones.items())


def _groups(build: Build) -> Iterator[Thing]:
    """Fighters are made group by group, so their rows are in that order."""
    table, row = build.world.table, 0
    standing = np.column_stack([table.array("x"), table.array("y")])
    for number, team in enumerate(build.scene.teams):
        for index, spawn in enumerate(team.spawn):
            box, count = build.layout.area_of(spawn) or build.layout.arena.corners, spawn.count * (spawn.at < DT)
            points, row = standing[row : row + count], row + count
            yield Thing(("teams", number, "spawn", index), tuple(box), points if len(points) else _centre(box))


def _centre(box: Sequence[float]) -> Array:
    return np.array([[(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]])


def thing_at(things: Sequence[Thing], at: Vec, reach: float) -> Thing | None:
    """The nearest point, or else a route's line or a zone's edge, or else the smallest group around it."""
    points = [(float(np.hypot(*(it.points - at).T).min()), it) for it in things]
    if near := [pair for pair in points if pair[0] < max(reach, _ON_A_FIGHTER)]:
        return min(near, key=lambda pair: pair[0])[1]
    for thing in things:
        corners = thing.points if thing.place[0] == "routes" else corners_of(thing.box)
        if not (thing.is_group or thing.is_point) and _distance_to_ring(corners, at) < reach:
            return thing
    around = [it for it in things if it.is_group and it.box[0] <= at.x <= it.box[2] and it.box[1] <= at.y <= it.box[3]]
    return min(around, key=lambda it: (it.box[2] - it.box[0]) * (it.box[3] - it.box[1]), default=None)


def things_in(things: Sequence[Thing], box: Sequence[float]) -> list[Thing]:
    """Those with a point in the box. A route that lies wholly in it stands for its stops."""
    inside = {it.place: ((it.points >= box[:2]) & (it.points <= box[2:])).all(axis=1) for it in things}
    whole = {place for place, flags in inside.items() if place[0] == "routes" and len(place) == 2 and flags.all()}
    return [
        it
        for it in things
        if it.place in whole
        or (inside[it.place].any() and it.place[:2] not in whole and (it.place[0], len(it.place)) != ("routes", 2))
    ]


def corners_of(box: Sequence[float]) -> Array:
    return np.array([(box[0], box[1]), (box[2], box[1]), (box[2], box[3]), (box[0], box[3])])


def _distance_to_ring(corners: Array, at: Vec) -> float:
    sides = np.roll(corners, -1, axis=0) - corners
    along = ((np.subtract(at, corners) * sides).sum(axis=1) / np.maximum((sides**2).sum(axis=1), 1e-9)).clip(0, 1)
    return float(np.hypot(*(corners + sides * along[:, None] - at).T).min())


def with_box(data: Data, thing: Thing, box: Sequence[float]) -> Data:
    numbers = [*map(tidy, box[:2] if thing.is_point else box)]
    key = ("position" if "position" in got(data, thing.place) else "area",) if thing.is_group else ()
    edited: Data = put(data, (*thing.place, *key), numbers * 2 if key == ("area",) and thing.is_point else numbers)
    return edited


def moved(data: Data, things: Sequence[Thing], by: Vec) -> Data:
    """A group that starts in a zone or at a place follows that by name, if it moves too."""
    names = {thing.place[1] for thing in things if thing.place[0] in ("zones", "places")}
    for thing in things if any(by) else ():
        written = got(data, thing.place)
        if thing.place[0] == "routes" and len(thing.place) == 2:
            data = put(data, thing.place, [[*map(tidy, stop)] for stop in thing.points + by])
        elif not (thing.is_group and _start_of(written) in names):
            data = with_box(data, thing, np.add(thing.box, (*by, *by)).tolist())
    return data


def without(data: Data, doomed: Sequence[Thing], things: Sequence[Thing]) -> Data:
    """A group that started in a deleted zone or place stays where it is."""
    names = {thing.place[1] for thing in doomed if thing.place[0] in ("zones", "places")}
    for thing in things:
        if thing.is_group and _start_of(got(data, thing.place)) in names:
            data = with_box(data, thing, thing.box)
    for place in sorted((thing.place for thing in doomed), reverse=True):  # so that no number shifts too soon
        while place and got(data, place) is not None:
            data, place = put(data, place, None), place[:-1]
            if got(data, place) or (len(place) == 2 and place[0] == "teams"):  # nothing is left empty, but a team
                break
    return data


def _start_of(spawn: Data) -> str | None:
    start = spawn.get("area", spawn.get("position"))
    return start if isinstance(start, str) else None


def broken_up(data: Data, group: Thing) -> Data:
    """Each of its fighters becomes an entry of its own, where it stands."""
    spawn, spawns, index = got(data, group.place), got(data, group.place[:-1]), int(group.place[-1])
    if len(group.points) > MOST_TO_BREAK_UP or spawn.get("at") or spawn.get("every"):
        raise InputError(f"only a group of up to {MOST_TO_BREAK_UP} that is no wave can be broken up")
    alike = {key: spawn[key] for key in ("kind", "health") if key in spawn}
    singles = [{**alike, "position": [tidy(round(x, 2)), tidy(round(y, 2))]} for x, y in group.points.tolist()]
    edited: Data = put(data, group.place[:-1], [*spawns[:index], *singles, *spawns[index + 1 :]])
    return edited


def renamed(data: Data, section: str, old: str, new: str) -> Data:
    """The groups and the rules' settings that name it follow."""
    if new != old and any(new in data.get(each, {}) for each in ("places", "zones", "routes")):
        raise InputError(f"something is named {shown(new)} already")

    def follow(key: str | None, text: str) -> str:
        return new if text == old and key not in ("rule", "rules", "like", "kind", "name", "squad", "allies") else text

    table = {new if name == old else name: value for name, value in data[section].items()}
    return data | {key: reworded(data[key], follow) for key in ("kinds", "teams") if key in data} | {section: table}

"""What a running battle takes from its reloaded scene besides the kinds, and what it cannot."""

from collections.abc import Iterator
from typing import Any

from rulebots.core.limits import MAX_TEAMS
from rulebots.workbench.changes import Change, NamePlaces, Retune
from rulebots.world.composite import parts_of
from rulebots.world.world import World


class Reloads:
    def __init__(self, world: World) -> None:
        self._world = world
        self._opened_with = _fixed(world)
        self._places = dict(world.places)
        """As the scene last gave them, so that one which a program has moved stays moved."""
        self._victory = world.victory if world.rule_files else None

    def changes(self, fresh: World) -> Iterator[Change]:
        """A place that is no longer named stays, for a rule that may still use it."""
        edge = self._world.size / 2
        places = {name: point for name, point in fresh.places.items() if max(map(abs, point)) <= edge}
        if moved := {name: point for name, point in places.items() if self._places.get(name) != point}:
            yield NamePlaces(moved)
        self._places = places
        for name, settings in _sections(fresh).items():
            if (own := _sections(self._world).get(name)) is not None and self._world.revised(name, settings) != own:
                yield Retune(name, settings)

    def finish(self, fresh: World) -> str:
        """Take what is not state, and so needs no place in the log. Returns a line for the user."""
        world = self._world
        world.title, world.team_names, world.rule_files = fresh.title, fresh.team_names, fresh.rule_files
        if fresh.victory or world.victory is self._victory:
            world.victory = self._victory = fresh.victory
        fixed = [key for key, value in _fixed(fresh).items() if self._opened_with.get(key) != value]
        fixed += _left_out(_sections(world), _sections(fresh))
        return f"Reloaded. Open the scene again to change {' and '.join(fixed)}" if fixed else "Reloaded"


def _sections(world: World) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = world.options.get("systems", {})
    return sections


def _left_out(ours: dict[str, dict[str, Any]], theirs: dict[str, dict[str, Any]]) -> Iterator[str]:
    yield from (f"[{name}]" for name in sorted(ours.keys() ^ theirs.keys()))
    for name in sorted(ours.keys() & theirs.keys()):
        keys = sorted(ours[name] | theirs[name])
        yield from (f"{name}.{key}" for key in keys if ours[name].get(key) != theirs[name].get(key))


def _fixed(world: World) -> dict[str, object]:
    """A new map could bury fighters, and new allies would go on fighting each other."""
    ground = parts_of(world)[0].terrain.ground
    return {key: value for key, value in world.options.items() if key not in ("seed", "systems")} | {
        "the map": None if ground is None else ground.tobytes(),
        "alliances": [world.teams.side(team) for team in range(MAX_TEAMS)],
    }

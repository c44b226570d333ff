"""What a running battle takes from its edited scene besides the kinds, and what only a new battle can."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.files.autosave import carry_on
from rulebots.files.fingerprints import RULES, SEED, Setup, setup_of
from rulebots.files.scene import build_world
from rulebots.files.scene_file import read_scene
from rulebots.workbench.changes import Change, DefineEffect, NamePlaces, Recode, Retune
from rulebots.world.world import World


class Reloads:
    def __init__(self, world: World, live: bool) -> None:
        self._world = world
        self._places = {family: dict(getattr(world, family)) for family in ("zones", "places", "routes")}
        """As the scene last gave them, so that one which a program has moved stays moved."""
        self._victory = world.victory if world.rule_files else None
        self.waiting: list[str] = []
        """The edited parts of the scene that only a new battle can take."""
        self.setup: Setup = world.setup if world.autosave else {}
        """The scene as this battle has it."""
        if live and world.scene and not self.setup:  # a save that does not say is taken to match its scene
            with suppress(InputError):
                self.setup |= {part: mark for part, mark in setup_of(world).items() if part != RULES}

    def compare(self, fresh: World, setup: Setup) -> None:
        world, theirs = self._world, _sections(fresh)
        ours = {name: world.revised(name, theirs.get(name, own)) for name, own in _sections(world).items()}
        edited = [part for part, mark in setup.items() if part != RULES and self.setup.get(part, mark) != mark]
        teams = [] if _are_same_teams(world.team_names, fresh.team_names) else ["the teams"]
        self.waiting = [*teams, *edited, *_left_out(ours, theirs)]

    def new_battle(self) -> World:
        """A seed that was given in place of the scene's holds until the scene's is edited."""
        world = self._world
        assert world.scene
        is_given = SEED not in self.waiting and world.seed != (world.unsaved or read_scene(world.scene)).seed
        seed = world.seed if is_given else None
        if world.unsaved:
            new = build_world(world.unsaved, world.scene, seed=seed, compile=world.compiles)
            new.unsaved = world.unsaved
        else:
            new = carry_on(str(world.scene), seed=seed, compile=world.compiles, fresh=True)
        new.table.listeners.update(world.table.listeners)
        if world.autosave and new.autosave:
            new.autosave_to = world.autosave_to  # which is none, if a program loaded it
        return new

    def changes(self, fresh: World) -> Iterator[Change]:
        """A place or an effect that is no longer named stays, for a rule that may still use it."""
        for family, before in self._places.items():
            named = {
                name: it
                for name, it in getattr(fresh, family).items()
                if self._world.arena.holds(np.ravel(it).tolist())
            }
            if moved := {name: it for name, it in named.items() if before.get(name) != it}:
                yield NamePlaces(moved, family)
            self._places[family] = named
        yield from map(Recode, filter(self._world.plugins.can_recode, fresh.plugins.classes.values()))
        for name, effect in fresh.table.effects.items():
            if self._world.table.effects.get(name) != effect:
                yield DefineEffect(name, effect)
        for name, settings in _sections(fresh).items():
            if (own := _sections(self._world).get(name)) is not None and self._world.revised(name, settings) != own:
                yield Retune(name, settings)

    def take_names(self, fresh: World) -> None:
        """They are not state, and so need no place in the log."""
        world = self._world
        world.title, world.art, world.rule_files = fresh.title, fresh.art, fresh.rule_files
        if _are_same_teams(world.team_names, fresh.team_names):
            world.team_names = fresh.team_names

    def take_victory(self, fresh: World) -> None:
        if fresh.victory or self._world.victory is self._victory:
            self._world.victory = self._victory = fresh.victory


def _are_same_teams(old: list[str], new: list[str]) -> bool:
    """Whether each number still means the team that it did: some were renamed, or else added at the end."""
    if len(old) != len(new):
        return new[: len(old)] == old
    return not any(now != was and now in old for was, now in zip(old, new, strict=True))


def _sections(world: World) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = world.options.get("systems", {})
    return sections


def _left_out(ours: dict[str, dict[str, Any]], theirs: dict[str, dict[str, Any]]) -> Iterator[str]:
    yield from (f"[{name}]" for name in sorted(ours.keys() ^ theirs.keys()))
    for name in sorted(ours.keys() & theirs.keys()):
        keys = sorted(ours[name] | theirs[name])
        yield from (f"{name}.{key}" for key in keys if ours[name].get(key) != theirs[name].get(key))

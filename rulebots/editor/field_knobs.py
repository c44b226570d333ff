"""What can be set of the field: the tool in hand, whatever is selected, the teams and the scene as a whole."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE, MAX_TEAMS
from rulebots.editor.data import appended, got, put, reworded, unused
from rulebots.editor.draft import Draft
from rulebots.editor.ground import resized
from rulebots.editor.knobs import Knob, Span, knob_at
from rulebots.editor.palette import kind_choices
from rulebots.editor.prompt import Choice
from rulebots.editor.things import Thing, renamed
from rulebots.editor.tools import TILE_OF, Tools
from rulebots.files.schema import DEFAULT_KIND
from rulebots.frame.palette import team_colour
from rulebots.world.colours import read_colour
from rulebots.world.kinds import finite, whole

_COLOURS = "dodgerblue orange crimson seagreen gold orchid turquoise hotpink slateblue sienna silver white"
_COUNTS = Span(1, 100, 1)


def tool_knobs(tools: Tools) -> Iterator[Knob]:
    def keep(name: str, most: int, value: object) -> None:
        setattr(tools, name, whole(name, value or 1, 1, most))

    if tools.tool in TILE_OF:
        yield Knob("brush", tools.width, partial(keep, "width", 64), Span(1, 9, 1))
    if tools.tool in ("Fighter", "Group"):
        kinds = partial(kind_choices, tools.draft.build)
        yield Knob("kind", tools.kind, partial(setattr, tools, "kind"), choices=kinds, takes_text=False)
    if tools.tool == "Group":
        yield Knob("count", tools.count, partial(keep, "count", 10**6), _COUNTS)


def selection_knobs(tools: Tools) -> Iterator[Knob]:
    draft, selection = tools.draft, tools.selection
    if groups := [thing for thing in selection if thing.is_group]:
        yield from _group_knobs(tools, groups)
    elif len(selection) == 1:
        section, name = map(str, selection[0].place[:2])

        def rename(new: str | None) -> None:
            draft.edit("renaming", renamed(draft.data, section, name, new := new or name))
            tools.select((section, new))
            tools.route = tools.route and new

        yield Knob("name", name, rename, hint="The rules and groups that name it follow.")


def _group_knobs(tools: Tools, groups: list[Thing]) -> Iterator[Knob]:
    draft, first = tools.draft, groups[0].place

    def set_kind(kind: str) -> None:
        data = draft.data
        for group in groups:
            data = put(data, (*group.place, "kind"), None if kind == DEFAULT_KIND else kind)
        draft.edit("changing kind", data)

    def set_team(team: int) -> None:
        data, leaving = draft.data, [group.place for group in groups if group.place[1] != team]
        for place in leaving:
            data = appended(data, ("teams", team, "spawn"), got(data, place))
        for place in sorted(leaving, reverse=True):
            data = put(data, place, None)
        draft.edit("changing team", data)
        last = len(got(data, ("teams", team, "spawn")))
        staying = [group.place for group in groups if group.place[1] == team]
        tools.select(*staying, *(("teams", team, "spawn", index) for index in range(last - len(leaving), last)))

    def set_waves(times: int | None) -> None:
        is_wave, every = (times or 1) != 1, got(draft.data, (*first, "every"), 5)
        data = put(draft.data, (*first, "every"), every if is_wave else None)
        draft.edit("changing waves", put(data, (*first, "times"), times if is_wave else None))

    world, names = draft.build.world, draft.build.scene.team_names
    teams = [Choice(name, team, swatch=team_colour(team, world)) for team, name in enumerate(names)]
    team, kind = teams[int(first[1])], got(draft.data, (*first, "kind"), DEFAULT_KIND)
    yield Knob("team", team.name, set_team, choices=lambda: teams, takes_text=False, swatch=team.swatch)
    yield Knob("kind", kind, set_kind, choices=partial(kind_choices, draft.build), takes_text=False)
    if len(groups) == 1:
        yield knob_at(draft, (*first, "count"), "count", 1, span=_COUNTS)
        yield knob_at(draft, (*first, "at"), "arrives at", 0, span=Span(0, 60, 1))
        yield Knob("waves", times := got(draft.data, (*first, "times"), 1), set_waves, Span(1, 20, 1))
        if times > 1:
            yield knob_at(draft, (*first, "every"), "every", span=Span(1, 60, 1))


def add_team(tools: Tools) -> None:
    draft = tools.draft
    if len(names := draft.build.scene.team_names) == MAX_TEAMS:
        raise InputError(f"a scene has at most {MAX_TEAMS} teams")
    name = unused("Team", [*names, *(f"Team {number}" for number in range(len(names)))])
    draft.edit("adding a team", appended(draft.data, ("teams",), {"name": name}))
    tools.team = len(names)


def remove_team(tools: Tools) -> None:
    if tools.team >= len(tools.draft.build.scene.teams):
        raise InputError("there is no team to remove")
    draft, name = tools.draft, tools.draft.build.scene.team_names[tools.team]
    teams = [*draft.data["teams"]]
    del teams[tools.team]
    for number, team in enumerate(teams):
        if name in team.get("allies", ()):
            teams[number] = put(team, ("allies",), [ally for ally in team["allies"] if ally != name] or None)
    draft.edit("removing a team", put(draft.data, ("teams",), teams or None))
    tools.team = max(tools.team - 1, 0)
    tools.select()


def team_knobs(draft: Draft, team: int) -> Iterator[Knob]:
    old = draft.build.scene.team_names[team]

    def rename(name: str | None) -> None:
        new = name or f"Team {team}"
        teams = reworded(draft.data["teams"], lambda key, text: new if (key, text) == ("allies", old) else text)
        draft.edit("renaming a team", put(draft.data | {"teams": teams}, ("teams", team, "name"), name))

    def colours() -> list[Choice]:
        named = [Choice(name, name, swatch=read_colour(name)) for name in _COLOURS.split()]
        return [
            Choice("stock", "", "Stays apart from the others, also with colour blindness.", swatch=team_colour(team)),
            *named,
        ]

    yield Knob("name", old, rename)
    hint, swatch = "Choose one, or type any name from CSS or such as #ff8000.", team_colour(team, draft.build.world)
    yield knob_at(draft, ("teams", team, "color"), "colour", "stock", choices=colours, hint=hint, swatch=swatch)


def scene_knobs(draft: Draft) -> Iterator[Knob]:
    def resize(axis: int, side: Any) -> None:
        sides = [*draft.build.layout.arena]
        sides[axis] = finite("the size", 30 if side is None else side)
        if draft.build.layout.ground is not None and sides[axis] > MAX_MAP_SIDE * max(draft.build.layout.arena):
            raise InputError(f"a map has at most {MAX_MAP_SIDE:,} tiles a side")
        draft.edit("resizing the arena", resized(draft.build, *sides))

    yield knob_at(draft, ("title",), "title", draft.path.stem)
    if got(draft.data, ("terrain", "map")) is None:
        for axis, name in enumerate(("width", "height")):
            yield Knob(name, draft.build.layout.arena[axis], partial(resize, axis), Span(10, 120, 2))
    yield knob_at(draft, ("seed",), "seed", 0, span=Span(0, 100, 1))
    yield knob_at(draft, ("collisions",), "collisions", False)

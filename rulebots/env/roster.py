"""Who the agents of a scene are: those whom it fields on the learner's teams, at the start or in waves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rulebots.core.errors import InputError, suggest
from rulebots.core.limits import MAX_AGENTS
from rulebots.core.rule import IRule, checked, name_of
from rulebots.engine.columns import Array
from rulebots.engine.snapshot import Rules
from rulebots.rules.direct import direct_rules
from rulebots.world.world import World

Teams = int | str | Sequence[int | str]
Actions = str | Sequence[IRule[Any]]
Group = tuple[int, str]
"""A team and a kind."""


class Roster:
    """Seats are numbered group by group, and each group's are filled in the order in which its fighters come."""

    def __init__(self, world: World, team: Teams, actions: Actions, max_ticks: int) -> None:
        teams = [_number(world, each) for each in (team if isinstance(team, list | tuple) else [team])]
        counts = Counter(group for _, group in newcomers(world, 0))
        for first, every, times, side, kind, count, *_ in world.table.wave_rows().tolist():
            due = min(times, max((max_ticks - 1 - first) // every + 1, 0))
            counts[int(side), world.table.kind_names[int(kind)]] += int(count * due)
        self.actions = _actions([kind for side, kind in +counts if side in teams], actions, world)
        """By kind, the rules that an action is an index into."""
        self.groups: dict[Group, range] = {}
        seats = 0
        for (side, kind), count in (+counts).items():
            if side in teams and kind in self.actions:
                self.groups[side, kind] = range(seats, seats := seats + count)
        if not 0 < seats <= MAX_AGENTS:
            cause = f"has {seats:,} fighters with rules, and an environment takes from 1 to {MAX_AGENTS:,}"
            raise InputError(f"{world.scene and world.scene.name}: team {team!r} {cause}")
        self.teams = [side for (side, _), group in self.groups.items() for _ in group]
        self.kinds = [kind for (_, kind), group in self.groups.items() for _ in group]
        self.names = [f"{kind}_{seat}" for seat, kind in enumerate(self.kinds)]

    def wrong_action(self, seat: int, action: object, where: str = "") -> InputError:
        listed = ", ".join(f"{number} {name_of(rule)}" for number, rule in enumerate(self.actions[self.kinds[seat]]))
        return InputError(f"{self.names[seat]}{where} has no action {action!r}. Its actions are {listed}")


def newcomers(world: World, first_id: int) -> Iterator[tuple[int, Group]]:
    """The slots of the living from this id on, but for those that were given a list of their own."""
    table, batches = world.table, world.runner.batches
    first = int(table.array("id").searchsorted(first_id))
    columns: list[Array] = [table.array(name)[first:] for name in ("team", "kind", "rules", "health")]
    lists = [world.factory.kind(name).rules for name in table.kind_names]
    for slot, (team, kind, number, health) in enumerate(zip(*(each.tolist() for each in columns), strict=True), first):
        if health > 0 and batches[number].rules == lists[kind]:
            yield slot, (team, table.kind_names[kind])


def _number(world: World, team: object) -> int:
    names = world.team_names
    if isinstance(team, bool) or not (team in names or team in range(len(names))):
        hint = suggest(team, names if isinstance(team, str) else map(str, range(len(names))))
        raise InputError(f"{world.scene and world.scene.name}: no team {team!r}. {hint}")
    return names.index(team) if isinstance(team, str) else int(team)  # type: ignore[call-overload]


def _actions(kinds: list[str], given: Actions, world: World) -> dict[str, Rules]:
    if given == "rules":
        return {kind: rules for kind in kinds if (rules := world.factory.kind(kind).rules)}
    if given != "direct" and not (isinstance(given, list | tuple) and given):
        raise InputError(f'actions must be "rules", "direct" or a list of rules, not {given!r}')
    return dict.fromkeys(kinds, checked(direct_rules() if isinstance(given, str) else given))

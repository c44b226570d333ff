"""What an experiment changes: some kinds of one team, and the numbers of a scene by their addresses."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from rulebots.combat.stats import DEFAULTS
from rulebots.core.errors import InputError, suggest
from rulebots.files.problems import Place, shown
from rulebots.files.schema import DEFAULT_KIND
from rulebots.lab.rule_tree import RuleTree, dig
from rulebots.lab.sides import AS_WRITTEN, single_out
from rulebots.lab.variant import Data, SceneName, Variant
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.world.kinds import BUILT_IN_STATS

Kinds = str | Sequence[str] | None


@dataclass(frozen=True)
class Cells:
    """A stat or a setting, in one kind or in several."""

    places: tuple[Place, ...]
    default: object = None

    def read(self, variant: Variant) -> object:
        """What the scene says, or None if it leaves it to a rule's default."""
        return dig(variant.data, self.places[0][:-1]).get(self.places[0][-1], self.default)

    def set(self, variant: Variant, value: object) -> None:
        for place in self.places:
            dig(variant.data, place[:-1])[place[-1]] = value


@dataclass(frozen=True)
class HeadCount:
    """Of some groups, which keep their shares of it."""

    groups: tuple[Place, ...]

    def read(self, variant: Variant) -> object:
        return sum(dig(variant.data, group).get("count", 1) for group in self.groups)

    def set(self, variant: Variant, value: object) -> None:
        if isinstance(value, bool) or not isinstance(value, int | float) or value % 1 or value < 0:
            raise InputError(f"a head count must be a whole number from 0, not {value}")
        groups = [dig(variant.data, group) for group in self.groups]
        shares = [group.get("count", 1) for group in groups]
        ends = list(itertools.accumulate(shares if any(shares) else [1] * len(groups), initial=0))
        for group, (start, end) in zip(groups, itertools.pairwise(ends), strict=True):
            group["count"] = int(value) * end // ends[-1] - int(value) * start // ends[-1]


Target = Cells | HeadCount


class Subject:
    """`base` is the scene in which the kinds belong to `team` alone. `targets` are what the addresses mean in it."""

    def __init__(self, scene: SceneName, kinds: Kinds, team: int | str | None, addresses: Sequence[str] = ()) -> None:
        self.base = Variant.read(scene)
        self.kinds = list(dict.fromkeys([kinds] if isinstance(kinds, str) else kinds or ()))
        self._known = list(dict.fromkeys([*self.base.data.get("kinds", {}), DEFAULT_KIND, *STOCK_KINDS]))
        self._trees: dict[str, RuleTree] = {}
        named = [kind for address in addresses if (kind := self._split(address)[0])]
        for kind in self.kinds:
            self.base.kind(kind)
        self.name = ", ".join(dict.fromkeys(self.kinds + named)) or "the scene"
        self.team = self._first_with(self.kinds + named) if team is None else self.base.team(team)
        self.targets = {address: self._target(address) for address in addresses}
        self._refuse_overlaps()

    def tree(self, kind: str) -> RuleTree:
        if kind not in self._trees:
            single_out(self.base, kind, self.team)
            self._trees[kind] = RuleTree(self.base, kind)
        return self._trees[kind]

    def _first_with(self, kinds: list[str]) -> int:
        teams = [team for kind in kinds for team in range(len(self.base.teams)) if self._groups(team, [kind])]
        if kinds and not teams:
            cause = f"no team starts with a {shown(kinds[0])}. If one comes later, name its team"
            raise InputError(f"{self.base.name}: {cause}")
        return teams[0] if teams else 0

    def _split(self, address: str) -> tuple[str | None, str]:
        """The kind that an address starts with, and the rest."""
        kind = max((kind for kind in self._known if address.startswith(f"{kind}.")), key=len, default=None)
        return kind, address if kind is None else address[len(kind) + 1 :]

    def _target(self, address: str) -> Target:
        kind, rest = self._split(address)
        kinds = [kind] if kind else self.kinds
        if rest == "count" and not any("count" in self._table(kind).get("stats", {}) for kind in kinds):
            return self._head_count(address, None, kinds)
        for team, name in (*enumerate(self.base.teams), *((n, str(n)) for n in range(len(self.base.teams)))):
            if address.startswith(f"{name}.") and (inner := self._split(address[len(name) + 1 :]))[1] == "count":
                return self._head_count(address, team, [inner[0]] if inner[0] else [])
        if not kinds:
            hint = suggest(address.partition(".")[0], self._known)
            raise InputError(f"{address} does not start with a kind, as in archer.speed, and none was given. {hint}")
        found, errors = [], []
        for each in kinds:
            try:
                found.append(self._cell(each, rest))
            except InputError as error:
                if "." in rest and self.tree(each).matches(rest.rpartition(".")[0]):
                    raise
                errors.append(error)
        if not found:
            raise errors[0]
        return Cells(tuple(cell.places[0] for cell in found), found[0].default)

    def _cell(self, kind: str, name: str) -> Cells:
        tree, table = self.tree(kind), self.base.kind(kind)
        if name in BUILT_IN_STATS:
            defaults = DEFAULTS | (STOCK_KINDS[table["like"]]()[1] if table.get("like") in STOCK_KINDS else {})
            return Cells((("kinds", kind, name),), defaults.get(name))
        if name in table.get("stats", {}):
            return Cells((("kinds", kind, "stats", name),))
        rule, dot, setting = name.rpartition(".")
        if not dot or setting == "rule":
            hint = suggest(name, [*BUILT_IN_STATS, *table.get("stats", {}), "count"])
            raise InputError(f"no stat named {shown(name)}. {hint} Write a setting as Rule.setting")
        return Cells((("kinds", kind, *tree.find(rule).place, setting),))

    def _head_count(self, address: str, team: int | None, kinds: list[str]) -> HeadCount:
        """With no team named, it is ours, or else the only one that has these kinds."""
        teams = range(len(self.base.teams)) if team is None else [team]
        found = {number: groups for number in teams if (groups := self._groups(number, kinds))}
        if not found:
            raise InputError(f"{address} counts nobody: no such group starts the battle or comes in a wave")
        if self.team not in found and len(found) > 1:
            example = f"{self.base.teams[min(found)]}.{address}"
            raise InputError(f"{address} could mean several teams. Name one, as in {example}")
        return HeadCount(found.get(self.team) or found[min(found)])

    def _groups(self, team: int, kinds: list[str]) -> tuple[Place, ...]:
        return tuple(
            ("teams", team, "spawn", index)
            for index, group in enumerate(self.base.groups(team))
            if not kinds or group.get("kind", DEFAULT_KIND).removesuffix(AS_WRITTEN) in kinds
        )

    def _table(self, kind: str) -> Data:
        table: Data = self.base.data.get("kinds", {}).get(kind, {})
        return table

    def _refuse_overlaps(self) -> None:
        owners: dict[Place, str] = {}
        for address, target in self.targets.items():
            for place in target.places if isinstance(target, Cells) else target.groups:
                if owners.setdefault(place, address) != address:
                    raise InputError(f"{owners[place]} and {address} would change the same number. Keep one")

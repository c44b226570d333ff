"""Rows on their way from one world to another, with every declared column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from rulebots.combat.effects import Effect
from rulebots.combat.teams import living_badge, team_bit
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Field, Shape
from rulebots.engine.snapshot import Rules
from rulebots.engine.state.pool import StateColumns, gathered
from rulebots.world.world import World


class Manifest:
    """The columns of a table that travel."""

    def __init__(self, declared: dict[str, Field]) -> None:
        self.fields = {name: f for name, f in declared.items() if f.saved and f.shape is Shape.ROWS and not f.local}
        self.places = {name: place for place, name in enumerate(self.fields)}
        self.references = [name for name, field in self.fields.items() if field.refers]
        self.moments = [name for name, field in self.fields.items() if field.holds_tick]
        self.pooled = [name for name, field in self.fields.items() if field.pooled]


_ALWAYS = ("id", "born", "kind", "rules", "team", "badge", "x", "y")
_manifests: dict[tuple[object, ...], Manifest] = {}


class Origin(NamedTuple):
    """What the travellers' numbers meant in the world that they left."""

    tick: int
    kinds: Sequence[str]
    lists: Mapping[int, Rules]
    effects: Mapping[str, Effect]
    pool: Array
    """Their typed state, which the `shapes` describe."""
    shapes: Sequence[str]


@dataclass(frozen=True)
class Travellers:
    """References are ids."""

    origin: Origin
    manifest: Manifest
    words: Array
    """A row for each column, of its cells' bits."""

    def __getitem__(self, name: str) -> Array:
        cells: Array = self.words[self.manifest.places[name]]
        return cells.view(np.float64) if self.manifest.fields[name].kind is float else cells

    def only(self, chosen: Array) -> Self:
        return replace(self, words=self.words.compress(chosen, axis=1))


def pack(world: World, slots: Array) -> Travellers:
    table = world.table
    table.heed_lent()
    if (key := (type(table), *table.declared)) not in _manifests:
        _manifests[key] = Manifest(table.declared)
    manifest = _manifests[key]
    columns = [table.array(name)[slots].astype(field.kind, copy=False).data for name, field in manifest.fields.items()]
    words = np.frombuffer(bytearray().join(columns), np.int64)
    lists = {number: world.runner.batches[number].rules for number in set(table.array("rules")[slots].tolist())}
    words, pool = words.reshape(-1, len(slots)), np.zeros(1, np.int64)
    if rows := [manifest.places[name] for name in manifest.pooled]:  # copied now, since arrivals may sweep the pool
        pool, words[rows] = gathered(table.array("state_pool"), list(words[rows]))
    origin = Origin(table.tick, table.kind_names, lists, table.effects, pool, list(table.state_shapes))
    group = Travellers(origin, manifest, words)
    ids = np.append(np.where(table.array("present"), table.array("id"), NOBODY), NOBODY)
    for name in manifest.references:
        group[name][:] = ids[group[name]]
    return group


def as_data(group: Travellers) -> dict[str, Any]:
    """As JSON can hold them, for another process that plays the same scene. Rule lists and effects are left out."""
    origin, fields = group.origin, group.manifest.fields
    used = [name for name in fields if name in _ALWAYS or (group[name] != fields[name].blank).any()]
    columns = {name: group[name].tolist() for name in used if name != "choice"}
    kinds = [origin.kinds[kind] for kind in columns["kind"]]
    columns["kind"] = columns["rules"] = list(range(len(kinds)))
    state = {"pool": origin.pool.tolist(), "shapes": origin.shapes}
    return {"tick": origin.tick, "kinds": kinds, "columns": columns, **state}


def from_data(data: Mapping[str, Any], world: World, lists: Sequence[Rules]) -> Travellers:
    """Each gets its place in `lists`. Columns that this world cannot have are dropped."""
    table, fields = world.table, {}
    for name in data["columns"]:
        if field := table.declared.get(name) or table.fields.get(name.partition(".")[0]):
            fields[name] = replace(field, shape=Shape.ROWS)
    manifest, pool = Manifest(fields), np.array(data["pool"], np.int64)
    words = [np.array(data["columns"][name], field.kind).view(np.int64) for name, field in manifest.fields.items()]
    origin = Origin(data["tick"], data["kinds"], dict(enumerate(lists)), {}, pool, data["shapes"])
    return Travellers(origin, manifest, np.array(words))


def settle(world: World, groups: Sequence[Travellers]) -> None:
    table = world.table
    for group in groups:
        _translate(group, world)
        _append(table, group)
    table.compact()
    ids = table.array("id")
    for group in groups:
        for name in group.manifest.references:
            if group[name].max() >= 0:  # someone who came along, or had gone ahead, is still known
                slots = ids.searchsorted(group[name])
                found = np.where(ids.take(slots, mode="clip") == group[name], slots, NOBODY)
                table.write(ids.searchsorted(group["id"]), {name: found})
    # New ids stay this table's own, and above all that it holds, so that adding rows keeps them in order.
    table.next_id += max(0, (int(ids[-1]) - table.next_id) // table.id_step + 1) * table.id_step
    table.welcome_back()


def _translate(group: Travellers, world: World) -> None:
    source, table = group.origin, world.table
    if lead := table.tick - source.tick:
        group["born"][:] += lead  # it has no blank: 0 is a tick like any other
        for name in group.manifest.moments:
            cells = group[name]
            np.add(cells, lead, out=cells, where=cells != group.manifest.fields[name].blank)
    for name in source.effects.keys() - table.effects.keys():
        table.define_effect(name, source.effects[name])
    kinds, lists, teams = group["kind"].tolist(), group["rules"].tolist(), group["team"].tolist()
    new_kinds = {kind: table.add_kind(source.kinds[kind]) for kind in dict.fromkeys(kinds)}
    new_lists = {n: world.runner.number_of(source.lists[n]) for n in dict.fromkeys(lists)}
    group["kind"][:], group["rules"][:] = [new_kinds[kind] for kind in kinds], [new_lists[n] for n in lists]
    group["badge"][:] = [living_badge(team, new_kinds[kind]) for team, kind in zip(teams, kinds, strict=True)]
    table.fielded |= sum(map(team_bit, set(teams)))


def _append(table: StateColumns, group: Travellers) -> None:
    fields, first, count = group.manifest.fields, table.count, group.words.shape[1]
    for name in [name for name in fields if name not in table.declared]:
        if name not in table.declared and (group[name] != fields[name].blank).any():
            if fields[name].group:
                table.wake(fields[name].group or "")
            if name not in table.declared:
                table.add_column(*name.split(".", 1))
    table.reserve(first + count)
    if pooled := [group[name] for name in group.manifest.pooled if group[name].any()]:
        table.take_runs(group.origin.pool, group.origin.shapes, pooled)
    table.count = first + count
    floats = group.words.view(np.float64)
    values = {
        name: (floats if field.kind is float else group.words)[place]
        for place, (name, field) in enumerate(fields.items())
        if name in table.declared and not field.refers
    }
    table.write(slice(first, first + count), values)

"""Rows on their way from one world to another, with every declared column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rulebots.combat.teams import living_badge, team_bit
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Field, Shape
from rulebots.engine.state.pool import StateColumns
from rulebots.world.world import World


class Manifest:
    """The columns of a table that travel."""

    def __init__(self, declared: dict[str, Field]) -> None:
        self.fields = {name: f for name, f in declared.items() if f.saved and f.shape is Shape.ROWS and not f.local}
        self.places = {name: place for place, name in enumerate(self.fields)}
        self.references = [name for name, field in self.fields.items() if field.refers]
        self.moments = [name for name, field in self.fields.items() if field.holds_tick]


_manifests: dict[tuple[object, ...], Manifest] = {}


@dataclass(frozen=True)
class Travellers:
    """References are ids. Kinds, lists and ticks are as the `source` has them, so it must not play on meanwhile."""

    source: World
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
    group = Travellers(world, manifest, words.reshape(-1, len(slots)))
    ids = np.append(np.where(table.array("present"), table.array("id"), NOBODY), NOBODY)
    for name in manifest.references:
        group[name][:] = ids[group[name]]
    return group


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
    source, table = group.source, world.table
    if lead := table.tick - source.tick:
        group["born"][:] += lead  # it has no blank: 0 is a tick like any other
        for name in group.manifest.moments:
            cells = group[name]
            np.add(cells, lead, out=cells, where=cells != group.manifest.fields[name].blank)
    for name in source.table.effects.keys() - table.effects.keys():
        table.define_effect(name, source.table.effects[name])
    kinds, lists, teams = group["kind"].tolist(), group["rules"].tolist(), group["team"].tolist()
    new_kinds = {kind: table.add_kind(source.table.kind_names[kind]) for kind in dict.fromkeys(kinds)}
    new_lists = {n: world.runner.number_of(source.runner.batches[n].rules) for n in dict.fromkeys(lists)}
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
    if pooled := [group[name] for name, field in fields.items() if field.pooled and group[name].any()]:
        table.take_runs(group.source.table, pooled)
    table.count = first + count
    floats = group.words.view(np.float64)
    values = {
        name: (floats if field.kind is float else group.words)[place]
        for place, (name, field) in enumerate(fields.items())
        if name in table.declared and not field.refers
    }
    table.write(slice(first, first + count), values)

"""What fighters do with their rules over whole battles: the evidence from which `check` draws its findings."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from rulebots.core.rule import name_of
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.workbench.observing import RuleTurn
from rulebots.workbench.parts import with_parts
from rulebots.workbench.why import verdicts
from rulebots.world.world import World

IDLE_TICKS = 2 * TICKS_PER_SECOND
FLIPS = 10
ENOUGH_FIGHTERS = 60
"""If none of so many chose a rule, it is 95% sure that fewer than one in twenty would."""
_BRIEF = 6  # ticks on a rule, at most, for leaving it to count as a flip
_ASKING_FOR_BODIES = {"is_alive", "dead_for"}
_BOOKKEEPING = ("next_choice", "switched", "draws", "routed")


@dataclass
class RuleUsage:
    """Of one place in one kind's list."""

    name: str
    applied: int = 0
    idle: int = 0
    """Times that it was chosen and changed nothing, for a fighter with whom that had gone on for IDLE_TICKS."""
    fighters: set[tuple[int, int]] = field(default_factory=set)
    """The seeds and ids of those who had it, until there are ENOUGH_FIGHTERS."""
    spot_checks: int = 0
    hidden_by: Counter[str] = field(default_factory=Counter)
    """In spot checks, the rules that were chosen when it would have applied."""
    hidden_for: set[tuple[int, int]] = field(default_factory=set)
    """The seeds and ids of those to whom that happened."""
    flips: Counter[int] = field(default_factory=Counter)
    """By the place of a rule above, the changes between the two in runs of FLIPS or more."""


Usages = dict[tuple[str, int], RuleUsage]
"""By kind, and place in its list."""


class UsageRecorder:
    """Adds a battle, or a part of it, to `usages`. Observe it with `see`, and `spot_check` between some ticks."""

    def __init__(self, world: World, seed: int, usages: Usages) -> None:
        self._world, self._seed, self._usages = world, seed, usages
        self._by_id: defaultdict[str, Array] = defaultdict(lambda: np.zeros(0, np.int64))
        self._before: dict[str, Array] = {}
        """Drafts as passive rules left them this tick, so that their work is not put down to the chosen rule."""
        self._tick = -1

    def see(self, turn: RuleTurn) -> None:
        table = self._world.table
        if self._tick != table.tick:
            self._tick, self._before = table.tick, {}
        if not turn.applied:
            return
        if turn.rule.passive:
            self._before = {name: table.array(name).copy() for name in self._drafts()}
        slots = turn.asked if turn.rule.passive else turn.chosen
        kinds = table.array("kind")[slots]
        for kind in [kinds[0]] if (kinds == kinds[0]).all() else np.unique(kinds):
            usage = self._usage(table.kind_names[kind], turn.place, name_of(turn.rule.rule))
            own = slots[kinds == kind]
            usage.applied += min(turn.applied, len(own))
            if not turn.rule.passive:
                self._see_choosers(turn, own, table.kind_names[kind], usage)

    def spot_check(self) -> None:
        """Ask the rules that have never had a turn whether they would have taken one."""
        table = self._world.table
        self._count_fighters()
        unused = {kind for (kind, _), usage in self._usages.items() if not usage.applied}
        for kind in sorted(unused & set(table.kind_names)):
            slots = np.flatnonzero((table.array("kind") == table.kind_names.index(kind)) & (table.array("present") > 0))
            # Rules differ most by health, so take the extremes, and a different one in between each time.
            slots = slots[np.argsort(table.array("health")[slots], kind="stable")]
            for slot in {slots[place % len(slots)] for place in (0, -1, table.tick // 7)} if len(slots) else ():
                chosen, is_alive = None, table.health[slot] > 0
                for place, verdict in enumerate(verdicts(self._world, int(slot), ask_all=True)):
                    usage = self._usage(kind, place, verdict.name)
                    usage.spot_checks += 1
                    # Many rules for the living would apply to a body too, and are listed below Die for that reason.
                    wanted = is_alive or _ASKING_FOR_BODIES & verdict.reads.keys()
                    if chosen and wanted and verdict.outcome in ("yes", "passive"):
                        usage.hidden_by[chosen] += 1
                        usage.hidden_for.add((self._seed, table.id[slot]))
                    chosen = chosen or (verdict.name if verdict.outcome == "yes" else None)

    def _usage(self, kind: str, place: int, name: str) -> RuleUsage:
        if (kind, place) not in self._usages:
            self._usages[kind, place] = RuleUsage(name)
        return self._usages[kind, place]

    def _see_choosers(self, turn: RuleTurn, slots: Array, kind: str, usage: RuleUsage) -> None:
        table = self._world.table
        ids, last = table.array("id")[slots], table.array("choice")[slots]
        stayed = last == turn.place
        idle = self._cells("idle", ids)
        waits = any(getattr(part, "waits", False) for part in with_parts(turn.rule.rule))
        idle[ids] = runs = (idle[ids] + 1) * (stayed & ~self._had_effect(turn, slots)) * (not waits)
        usage.idle += int(np.count_nonzero(runs > IDLE_TICKS) + IDLE_TICKS * np.count_nonzero(runs == IDLE_TICKS))
        if stayed.all():
            return
        ids, last = ids[~stayed], last[~stayed]
        left, since, flips = (self._cells(name, ids) for name in ("left", "since", "flips"))
        back = (left[ids] == turn.place) & (last != NOBODY) & (table.tick - since[ids] <= _BRIEF)
        flips[ids], left[ids], since[ids] = (flips[ids] + 1) * back, last, table.tick
        for other, run in zip(last[flips[ids] >= FLIPS].tolist(), flips[ids][flips[ids] >= FLIPS], strict=True):
            self._usages[kind, max(other, turn.place)].flips[min(other, turn.place)] += FLIPS if run == FLIPS else 1

    def _had_effect(self, turn: RuleTurn, slots: Array) -> Array:
        """Whether each gave an order or changed a draft. A body that lies still is doing as it should."""
        table = self._world.table
        effect: Array = table.array("health")[slots] == 0
        if table.orders > turn.first_order:
            ordering = np.zeros(table.count, bool)
            ordering[table.array("order_source")[turn.first_order : table.orders]] = True
            effect |= ordering[slots]
        for name in self._drafts():
            if effect.all():
                break
            field = table.declared[name]
            before = self._before.get(name, table.array(field.lands_in) if field.lands_in else None)
            effect |= table.array(name)[slots] != (field.blank if before is None else before[slots])
        return effect

    def _drafts(self) -> list[str]:
        declared = self._world.table.declared
        return [
            name for name, field in declared.items() if (field.lands_in or field.wiped) and name not in _BOOKKEEPING
        ]

    def _cells(self, name: str, ids: Array) -> Array:
        """A number for each id, since slots move."""
        if (short := ids.max(initial=-1) + 1 - len(self._by_id[name])) > 0:
            self._by_id[name] = np.pad(self._by_id[name], (0, short))
        return self._by_id[name]

    def _count_fighters(self) -> None:
        """This also makes a rule known that never has a turn."""
        table = self._world.table
        ids, kinds, lists = (table.array(name)[table.array("present") > 0] for name in ("id", "kind", "rules"))
        for kind in np.unique(kinds).tolist():
            for number in np.unique(lists[kinds == kind]).tolist():
                some = ids[(kinds == kind) & (lists == number)][:ENOUGH_FIGHTERS].tolist()
                for place, rule in enumerate(self._world.runner.batches[number].rules):
                    usage = self._usage(table.kind_names[kind], place, name_of(rule))
                    if len(usage.fighters) < ENOUGH_FIGHTERS:
                        usage.fighters.update((self._seed, id) for id in some)

"""The lists of rules that a table's rows hold, their machine code, and the groups in which they are run.

Lists of different objects form one group if they have the same machine code. Each row then brings its own settings.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_RULES
from rulebots.core.rule import name_of
from rulebots.engine.compiled_rule import CompiledRule
from rulebots.engine.followers import Followers
from rulebots.engine.schedule import Batch
from rulebots.engine.snapshot import Rules
from rulebots.engine.state.pool import StateColumns

_FEW = 8  # up to so many lists that are alike stay apart, each with its own rows in a profile


class RuleLists:
    def __init__(self, table: StateColumns, compile: bool) -> None:
        self.table, self.compiles = table, compile
        self.batches: list[Batch] = []
        """Each list, by the number that the column `rules` has for it."""
        self.groups: list[Batch] = []
        """The lists that lead a group. Most are a group of one."""
        self.merges = True
        self.followers = Followers()
        self.planned: list[CompiledRule] | None = None
        """The rules in the table's plan, if that is up to date."""
        self._numbers: dict[tuple[int, ...], int] = {}
        self._compiled: dict[int, CompiledRule] = {}
        self._exits, self._most_batches = False, 16
        self._ungrouped: list[int] = []
        self._alike: dict[Hashable, list[Batch]] = {}
        self._settings = [0]
        self._is_grouped = False

    def number_of(self, rules: Rules) -> int:
        key = tuple(map(id, rules))
        if key not in self._numbers:
            if len(rules) > MAX_RULES:
                raise InputError(f"a list has at most {MAX_RULES:,} rules")
            self.expect(rules)
            self._numbers[key], self.planned = len(self.batches), None
            self.batches.append(Batch(rules, [self._compiled[id(rule)] for rule in rules]))
            self._exits |= self.batches[-1].exits
            self._ungrouped.append(self._numbers[key])
            self._is_grouped = False
            if len(self.table.array("starts")) < len(self.batches) + 2:
                self.table.resize(dict.fromkeys(["starts", "group_of", "first_setting"], 2 * len(self.batches) + 2))
            self.table.regroup = 1
        return self._numbers[key]

    def lists(self) -> dict[int, Rules]:
        """The lists that are in use."""
        used = np.unique(self.table.array("rules")[self.table.array("present") != 0])
        return {number: self.batches[number].rules for number in used.tolist()}

    def renumber(self, lists: dict[int, Rules]) -> None:
        """Keep just these lists, to which the numbers in the table refer."""
        kept = {id(rule) for rules in lists.values() for rule in rules}
        self._compiled = {key: rule for key, rule in self._compiled.items() if key in kept}
        self.batches, self._numbers, self._exits, self.planned = [], {}, False, None
        self._start_groups_again()
        numbers = np.zeros(max(lists, default=0) + 1, np.int64)
        numbers[list(lists)] = [self.number_of(rules) for rules in lists.values()]
        self.table.array("rules")[:] = numbers.take(self.table.array("rules"), mode="clip")  # rows that are gone too
        self._most_batches = 2 * len(self.batches) + 16
        self.table.regroup = 1

    def prepare(self) -> None:
        """Ask for all the machine code that these lists need now."""
        for rule in self._compiled.values():
            if not rule.unchanged() or rule.lacks_services:
                rule.refresh()

    def recompile(self) -> None:
        """Start afresh, after the class of the handles has changed."""
        for rule in self._compiled.values():
            self.table.compiling.pop(rule, None)
        self._compiled = {}
        self.renumber(dict(enumerate(batch.rules for batch in self.batches)))

    @property
    def compiled_rules(self) -> list[CompiledRule]:
        return list(self._compiled.values())

    def expect(self, rules: Rules) -> None:
        """Ask for the machine code of rules that nobody has yet."""
        for rule in rules:
            if id(rule) not in self._compiled:
                self._compiled[id(rule)] = CompiledRule(rule, self.table, self.compiles)
                self._compiled[id(rule)].when_refreshed = self._note_refresh

    def _note_refresh(self, rule: Any) -> None:
        self.planned = None
        self.followers.note_refresh(rule)

    def backlog(self) -> int:
        """About how many actors' work Python has to do in a tick, for lack of machine code."""
        table = self.table
        kernels = sum(code.rule is None for code in table.compiling)
        waiting = [any(rule in table.compiling for rule, _ in batch.steps) for batch in self.batches]
        rows = int(np.count_nonzero(np.take(waiting, table.array("rules"), mode="clip"))) if any(waiting) else 0
        return max(rows, table.workload * kernels // max(len(table.kernels), 1))

    def form_groups(self) -> None:
        """Bring the groups up to date. Not while rules run, since it changes the queue."""
        table = self.table
        if len(self.batches) > self._most_batches:  # lists that nobody holds any more must not pile up
            self.renumber(self.lists())
        if not self.followers.are_as_they_were():
            self._start_groups_again()
            self.prepare()
        if self._ungrouped:
            self._ungrouped = [number for number in self._ungrouped if not self._find_leader(self.batches[number])]
        if not self._is_grouped:
            self.groups = [batch for batch in self.batches if batch.leader is batch]
            places = {batch: place for place, batch in enumerate(self.groups)}
            cells = {
                "group_of": [places[batch.leader] for batch in self.batches],
                "first_setting": [batch.first_setting for batch in self.batches],
                "list_settings": self._settings,
            }
            for name, numbers in cells.items():
                if len(table.array(name)) < len(numbers):
                    table.resize({name: 2 * len(numbers)})
                table.array(name)[: len(numbers)] = numbers
            self._is_grouped, self.planned, table.regroup = True, None, 1

    @property
    def are_groups_settled(self) -> bool:
        return self._is_grouped and not self._ungrouped and self.followers.are_as_they_were()

    def _start_groups_again(self) -> None:
        self.followers, self._alike, self._settings, self._is_grouped = Followers(), {}, [0], False
        self._ungrouped = list(range(len(self.batches)))
        self.table.array("first_setting")[:] = 0
        for batch in self.batches:
            batch.leader, batch.first_setting, batch.has_followers = batch, 0, False

    def _find_leader(self, batch: Batch) -> bool:
        """Returns False if it is too early to tell."""
        rules = [rule for rule, _ in batch.steps]
        if not self.merges or any(rule.reasons for rule in rules):
            return True
        if not all(rule.entry for rule in rules):
            return False
        alike = self._alike.setdefault(tuple((r.program, name_of(r.rule), place) for r, place in batch.steps), [])
        alike.append(batch)
        if len(alike) > _FEW:
            for follower in [batch] if alike[0].has_followers else alike[1:]:
                self._follow(follower, alike[0])
        return True

    def _follow(self, batch: Batch, leader: Batch) -> None:
        rules = [rule for rule, _ in batch.steps]
        batch.leader, batch.first_setting, leader.has_followers = leader, len(self._settings), True
        self._settings += [rule.addresses[2] for rule in rules]
        self.followers.add(rules, [rule for rule, _ in leader.steps])
        self._is_grouped = False

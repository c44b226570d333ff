"""One arena's state as JSON and named arrays: for a save, or to send to another process."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field

from rulebots.core.limits import MAX_KINDS
from rulebots.core.rule import IRule
from rulebots.engine.columns import Array
from rulebots.engine.snapshot import Rules, Snapshot
from rulebots.files.save_file import Damaged
from rulebots.files.saved_rules import RuleWriter
from rulebots.files.schema import Section
from rulebots.world.kinds import Kind
from rulebots.world.world import World


class _Kind(Section):
    rules: list[int]
    stats: dict[str, float]
    like: str | None


class Part(Section):
    lists: list[list[int]]
    """By the number in the `rules` column. Each holds the numbers that a `RuleWriter` gave."""
    kinds: dict[str, _Kind] = Field(max_length=MAX_KINDS)
    """In the order of the numbers in the `kind` column."""


def write_part(world: World, state: Snapshot, writer: RuleWriter) -> tuple[dict[str, Any], dict[str, Array]]:
    """What a `Part` holds, and the arrays."""
    kinds = {name: world.factory.kind(name) for name in state.kinds}
    document = {
        "lists": [list(map(writer.number_of, state.lists[number])) for number in sorted(state.lists)],
        "kinds": {
            name: {"rules": list(map(writer.number_of, k.rules)), "stats": k.stats, "like": k.like}
            for name, k in kinds.items()
        },
    }
    return document, state.arrays | {"rules": np.searchsorted(sorted(state.lists), state.arrays["rules"])}


def state_of(part: Part, arrays: dict[str, Array], rules: Sequence[IRule[Any]]) -> Snapshot:
    return Snapshot(arrays, tuple(part.kinds), {n: rules_at(places, rules) for n, places in enumerate(part.lists)})


def define_kinds(world: World, part: Part, rules: Sequence[IRule[Any]]) -> None:
    for name, kind in part.kinds.items():
        world.factory.install(name, Kind(rules_at(kind.rules, rules), kind.stats, kind.like))


def rules_at(places: list[int], rules: Sequence[IRule[Any]]) -> Rules:
    if not all(0 <= place < len(rules) for place in places):
        raise Damaged("a list holds a rule that is not there")
    return tuple(rules[place] for place in places)

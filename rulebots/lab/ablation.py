"""What each rule of a kind is worth, or each value of a number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Unpack

from rulebots.core.errors import InputError
from rulebots.files.problems import Place, shown
from rulebots.lab.battles import Battle
from rulebots.lab.experiment import Experiment, Options
from rulebots.lab.record import Effect, Record, flat, same_endings, scores
from rulebots.lab.rule_tree import Node, RuleTree, dig
from rulebots.lab.sides import with_sides
from rulebots.lab.sources import rehearse
from rulebots.lab.subject import Kinds, Subject
from rulebots.lab.telling import Pair, games, most_telling
from rulebots.lab.variant import Data, SceneName, Variant
from rulebots.world.kinds import whole

_MOST_TOLD = 3  # changes whose battles are kept for a report


@dataclass(frozen=True)
class Change:
    record: Record
    """Named after the change, such as "without Flee"."""
    effect: Effect
    """Against the list as written. Its `p` allows for how many changes were tried."""
    same: bool
    """Whether every battle had the same winner, length and survivors as without the change."""


@dataclass(frozen=True)
class Ablation:
    team: str
    kind: str
    baseline: Record
    changes: tuple[Change, ...]
    verdict: str
    battles: tuple[Battle, ...] = field(repr=False)
    telling: tuple[Pair, ...] = field(default=(), repr=False, compare=False)


def ablate(
    scene: SceneName,
    kind: Kinds,
    *,
    values: Mapping[str, Sequence[object]] | None = None,
    battles: int = 100,
    team: int | str | None = None,
    swap: bool = False,
    **options: Unpack[Options],
) -> Ablation:
    """Remove and move each rule of a kind, or of several, inside combinators too, all on the same seeds.

    Given `values`, such as `{"Flee.below": [0, 4], "archer.count": [8]}`, it tries each of those instead.
    """
    subject = Subject(scene, kind, team, list(values or ()))
    base, ours = subject.base, subject.team
    changed = list(_with_values(subject, values) if values else _with_other_rules(subject))
    variants = [base.copy("as written"), *changed]
    sides = [side for variant in variants for side in with_sides(variant, swap)]
    with Experiment(whole("battles", battles, 1) * len(sides), **options) as experiment:
        experiment.admit(base)
        rows = experiment.play(sides, range(experiment.seed, experiment.seed + battles))
    before, *after = (rows[start : start + 1 + swap] for start in range(0, len(rows), 1 + swap))
    tables = [scores(played, ours) - scores(before, ours) for played in after]
    changes = tuple(
        Change(Record.of(variant.name, played, ours), effect, same_endings(before, played))
        for variant, played, effect in zip(variants[1:], after, Effect.together(tables), strict=True)
    )
    baseline = Record.of(variants[0].name, before, ours)
    written, telling = games(sides[: 1 + swap], before, ours), list[Pair]()
    for n in sorted(range(len(changes)), key=lambda n: -abs(changes[n].effect.change.value))[:_MOST_TOLD]:
        telling += [*most_telling(written, games(sides[(n + 1) * (1 + swap) :][: 1 + swap], after[n], ours))][:1]
    verdict, played = _verdict(changes), flat(before, *after)
    return Ablation(base.teams[ours], subject.name, baseline, changes, verdict, played, tuple(telling))


def _with_values(subject: Subject, values: Mapping[str, Sequence[object]]) -> Iterator[Variant]:
    for address, tried in values.items():
        if isinstance(tried, str) or not isinstance(tried, Sequence) or not tried:
            raise InputError(f"the values of {address} must be a list, such as [1, 2], not {tried!r}")
        for value in tried:
            variant = subject.base.copy(f"{address}={value}")
            subject.targets[address].set(variant, value)
            rehearse(variant)
            yield variant


def _with_other_rules(subject: Subject) -> Iterator[Variant]:
    if not subject.kinds:
        raise InputError("there is nothing to change. Name a kind, or give values to try, such as archer.count=4,8")
    for tree in [subject.tree(kind) for kind in subject.kinds]:
        if not tree.nodes:
            raise InputError(f"{subject.base.name}: the kind {shown(tree.kind)} has no rules")
        for name, place, content in _changes(tree, subject.base.kind(tree.kind)):
            variant = subject.base.copy(f"{tree.kind}: {name}" if len(subject.kinds) > 1 else name)
            dig(variant.kind(tree.kind), place[:-1])[place[-1]] = content
            if tree.can_make(variant.kind(tree.kind)["rules"]):  # a combinator may need the part
                yield variant


def _changes(tree: RuleTree, table: Data) -> Iterator[tuple[str, Place, object]]:
    """For each, its name, where it is made, and what is put there."""
    lists: dict[Place, list[Node]] = {}
    for node in tree.nodes:
        if isinstance(node.place[-1], int):
            lists.setdefault(node.place[:-1], []).append(node)
    for place, nodes in lists.items():
        for name, order in _orders([tree.label(node) for node in nodes], to_the_ends=place == ("rules",)):
            yield name, place, [dig(table, nodes[index].place) for index in order]
    for node in tree.nodes:
        if isinstance(node.place[-1], str) and not node.is_condition:
            yield f"{tree.label(node)} outside {node.words[-2].name}", node.place[:-1], dig(table, node.place)


def _orders(names: list[str], to_the_ends: bool) -> Iterator[tuple[str, list[int]]]:
    places = range(len(names))
    for index in places:
        yield f"without {names[index]}", [place for place in places if place != index]
    seen = {tuple(places)}
    for index in places:
        for target in (index - 1, index + 1, 0, places[-1]) if to_the_ends else (index + 1,):
            order = [place for place in places if place != index]
            order.insert(target, index)
            if target in places and tuple(order) not in seen:
                seen.add(tuple(order))
                yield f"{names[index]} {'before' if target < index else 'after'} {names[target]}", order


def _verdict(changes: tuple[Change, ...]) -> str:
    real = sorted((change for change in changes if change.effect.real), key=lambda change: change.effect.change.value)
    if not real:
        return "No change made a difference that chance could not explain."
    worst, best = real[0], real[-1]
    harm = f"Most harmful: {worst.record.name} ({worst.effect.in_words()}). " * (worst.effect.change.value < 0)
    if best.effect.change.value > 0:
        return f"{harm}Most helpful: {best.record.name} ({best.effect.in_words()})."
    return f"{harm}No change clearly helped."

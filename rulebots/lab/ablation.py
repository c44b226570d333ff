"""What each rule of a kind is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Unpack

from rulebots.core.errors import InputError
from rulebots.files.problems import shown
from rulebots.lab.battles import Battle
from rulebots.lab.experiment import Experiment, Options
from rulebots.lab.parameters import labels
from rulebots.lab.record import Effect, Record, flat, same_endings, scores
from rulebots.lab.sides import singled_out, with_sides
from rulebots.lab.variant import Data, SceneName, Variant
from rulebots.world.kinds import whole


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


def ablate(
    scene: SceneName,
    kind: str,
    *,
    battles: int = 100,
    team: int | str | None = None,
    swap: bool = False,
    **options: Unpack[Options],
) -> Ablation:
    """Remove each of a kind's rules, move it a place up and down, and move it to each end, all on the same seeds."""
    base, ours = singled_out(Variant.read(scene), kind, team)
    if not base.kind(kind)["rules"]:
        raise InputError(f"{base.name}: the kind {shown(kind)} has no rules")
    variants = [base.copy("as written")]
    for name, rules in _changes(base.kind(kind)["rules"]):
        variants.append(base.copy(name))
        variants[-1].kind(kind)["rules"] = rules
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
    return Ablation(base.teams[ours], kind, baseline, changes, _verdict(changes), flat(before, *after))


def _changes(rules: list[Data]) -> Iterator[tuple[str, list[Data]]]:
    names = labels(rules)
    places = range(len(rules))
    for index in places:
        yield f"without {names[index]}", rules[:index] + rules[index + 1 :]
    seen = {tuple(places)}
    for index in places:
        for target in (index - 1, index + 1, 0, places[-1]):
            order = [place for place in places if place != index]
            order.insert(target, index)
            if target in places and tuple(order) not in seen:
                seen.add(tuple(order))
                where = "before" if target < index else "after"
                yield f"{names[index]} {where} {names[target]}", [rules[place] for place in order]


def _verdict(changes: tuple[Change, ...]) -> str:
    real = sorted((change for change in changes if change.effect.real), key=lambda change: change.effect.change.value)
    if not real:
        return "No change made a difference that chance could not explain."
    worst, best = real[0], real[-1]
    harm = f"Most harmful: {worst.record.name} ({worst.effect.in_words()}). " * (worst.effect.change.value < 0)
    if best.effect.change.value > 0:
        return f"{harm}Most helpful: {best.record.name} ({best.effect.in_words()})."
    return f"{harm}No change clearly helped."

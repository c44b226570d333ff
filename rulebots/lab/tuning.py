"""Searching for the best numbers and order of rules.

The best of many noisy scores is partly luck. So the search, the choice among its finalists and the figure that is
reported each have seeds of their own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

import numpy as np

from rulebots.core.errors import InputError
from rulebots.files.outputs import check_output
from rulebots.lab.battles import Battle
from rulebots.lab.experiment import Experiment, Options
from rulebots.lab.goals import Goal, Performance, about_the_ranges, really_closer, verdict
from rulebots.lab.parameters import Parameter
from rulebots.lab.record import Effect, Played, Record, flat, scores
from rulebots.lab.search import search
from rulebots.lab.sides import with_sides
from rulebots.lab.sources import rehearse
from rulebots.lab.statistics import Table
from rulebots.lab.subject import Kinds, Subject
from rulebots.lab.telling import Pair, games, most_telling
from rulebots.lab.variant import SceneName, Variant
from rulebots.world.kinds import whole

_FINALISTS, _SMALLEST_GENERATION = 4, 8


@dataclass(frozen=True)
class Candidate:
    values: tuple[float, ...]
    order: tuple[int, ...]


@dataclass(frozen=True)
class Trial:
    values: dict[str, float]
    order: tuple[str, ...]
    score: float
    margin: float
    """The share of its health that the team kept, less its rival's. Both are from the search's own seeds."""


@dataclass(frozen=True)
class Tuning:
    team: str
    kind: str
    goal: Goal
    best: Trial
    was: dict[str, object]
    """What the scene said. None is a rule's default."""
    before: Record
    after: Record
    """These two, the effect and the battles are from seeds that the search never saw."""
    effect: Effect
    improved: bool
    """Whether the best is really nearer the goal than the scene as written. Only then is it written out."""
    verdict: str
    trials: tuple[Trial, ...] = field(repr=False)
    battles: tuple[Battle, ...] = field(repr=False)
    telling: tuple[Pair, ...] = field(default=(), repr=False, compare=False)


def tune(
    scene: SceneName,
    kind: Kinds,
    ranges: Mapping[str, Sequence[float]],
    *,
    goal: Goal = "wins",
    order: bool = False,
    trials: int = 48,
    battles: int = 30,
    check: int = 200,
    out: SceneName | None = None,
    team: int | str | None = None,
    swap: bool = False,
    **options: Unpack[Options],
) -> Tuning:
    """`ranges` is such as `{"speed": (2, 4), "Flee.below": (0, 5, 1)}`, where a third number is a step.

    A name applies to `kind`, which may be several, unless it starts with a kind of its own, as `archer.count` does.

    Up to `trials` candidates play `battles` seeds. The winner is measured on `check` more, and written to `out`
    if they show that it is an improvement.
    """
    subject = Subject(scene, kind, team, list(ranges))
    base, ours = subject.base, subject.team
    parameters = [Parameter.of(name, span, subject.targets[name]) for name, span in ranges.items()]
    listed = [(each, node) for each in subject.kinds for node in subject.tree(each).nodes if len(node.words) == 1]
    names = [f"{each}." * (len(subject.kinds) > 1) + str(node.words[0]) for each, node in listed]
    owners = [subject.kinds.index(each) for each, _ in listed]
    if goal not in ("wins", "even"):
        raise InputError(f'the goal must be "wins" or "even", not {goal!r}')
    if not parameters and not (order and len(names) > len(set(owners))):
        raise InputError("there is nothing to tune. Give a range, such as speed=2:4, or search the order of the rules")
    if out is not None:
        _check_destination(Path(out), base)
    dimensions = len(parameters) + order * len(names)
    size = max(_SMALLEST_GENERATION, min(whole("trials", trials, _SMALLEST_GENERATION) // 5, 5 * dimensions))
    tried = size * (trials // size)
    planned = whole("battles", battles, 1) * (tried + _FINALISTS * 4) + 2 * whole("check", check, 1)

    def decode(fractions: Sequence[float]) -> Candidate:
        ranks = np.lexsort((fractions[len(parameters) :], owners)).tolist() if order else range(len(names))
        return Candidate(
            tuple(parameter.at(float(fraction)) for parameter, fraction in zip(parameters, fractions, strict=False)),
            tuple(ranks),
        )

    def build(candidate: Candidate, name: str = "") -> Variant:
        words = [f"{parameter.name}={value}" for parameter, value in zip(parameters, candidate.values, strict=True)]
        variant = base.copy(name or " ".join(words + order * [names[place] for place in candidate.order]))
        for parameter, value in zip(parameters, candidate.values, strict=True):
            parameter.target.set(variant, value)
        rules = [rule for each in subject.kinds for rule in variant.kind(each)["rules"]]
        for owner, each in enumerate(subject.kinds):
            variant.kind(each)["rules"] = [rules[place] for place in candidate.order if owners[place] == owner]
        return variant

    def play(variants: list[Variant], seeds: range, publish: bool = False) -> list[Played]:
        sides = [side for variant in variants for side in with_sides(variant, swap)]
        rows = experiment.play(sides, seeds, publish=publish)
        return [rows[start : start + 1 + swap] for start in range(0, len(rows), 1 + swap)]

    def measure(candidates: list[Candidate], seeds: range) -> dict[Candidate, Performance]:
        played = play([build(candidate) for candidate in candidates], seeds)
        return {one: Performance.of(goal, rows, ours) for one, rows in zip(candidates, played, strict=True)}

    def try_out(generation: Table) -> list[Performance]:
        candidates = [decode(fractions) for fractions in generation.tolist()]
        new = [candidate for candidate in dict.fromkeys(candidates) if candidate not in found]
        found.update(measure(new, range(first, first + battles)))
        experiment.advance((len(candidates) - len(new)) * battles * (1 + swap))
        return [found[candidate] for candidate in candidates]

    found: dict[Candidate, Performance] = {}
    with Experiment(planned * (1 + swap), **options) as experiment:
        experiment.admit(base)
        for fraction in (0.0, 0.37, 1.0):  # a bad range is reported now, and a setting of a new type compiled just once
            rehearse(build(decode([fraction] * dimensions)))
        first = experiment.seed
        search(goal, try_out, dimensions, size, tried // size, first)
        finalists = sorted(found, key=lambda candidate: found[candidate].cost)[:_FINALISTS]
        final = measure(finalists, range(first + battles, first + 5 * battles))
        experiment.advance((_FINALISTS - len(finalists)) * 4 * battles * (1 + swap))
        best = min(finalists, key=lambda candidate: found[candidate].cost + 4 * final[candidate].cost)
        tuned = build(best, "tuned")
        unseen = range(first + 5 * battles, first + 5 * battles + check)
        before, after = play([written := base.copy("as written"), tuned], unseen, publish=True)
        telling = most_telling(
            games(with_sides(written, swap), before, ours), games(with_sides(tuned, swap), after, ours)
        )
        improved = really_closer(goal, before, after, ours)
        if out is not None and improved:
            tuned.write(Path(out))
            if "scenes" not in options:  # rows name the file that replays them
                after = [[battle._replace(scene=str(out)) for battle in side] for side in after[:1]] + [*after[1:]]

    def trial(candidate: Candidate) -> Trial:
        values = dict(zip(ranges, candidate.values, strict=True))
        result = found[candidate]
        return Trial(values, tuple(names[place] for place in candidate.order), result.score.value, result.margin)

    records = Record.of("as written", before, ours), Record.of("tuned", after, ours)
    effect = Effect.of(scores(after, ours) - scores(before, ours))
    was = {parameter.name: parameter.target.read(base) for parameter in parameters}
    by_values = {candidate.values: result for candidate, result in found.items()}
    advice = about_the_ranges(goal, parameters, by_values, best.values, records[1].score)
    words, history = f"{verdict(goal, *records, effect, improved)} {advice}".strip(), tuple(map(trial, found))
    whose, played = (base.teams[ours], subject.name), flat(before, after)
    return Tuning(*whose, goal, trial(best), was, *records, effect, improved, words, history, played, tuple(telling))


def _check_destination(out: Path, base: Variant) -> None:
    if out.resolve() == base.path.resolve():
        raise InputError(f"{out}: this would overwrite the scene that is being tuned. Choose another name")
    check_output(out, "the tuned scene", ".toml")

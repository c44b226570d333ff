"""Who wins a scene, and whether another scene is really different."""

from dataclasses import dataclass, field
from typing import Unpack

from rulebots.lab.battles import Battle
from rulebots.lab.experiment import Experiment, Options
from rulebots.lab.record import Effect, Played, Record, flat, same_endings, scores
from rulebots.lab.sides import with_sides
from rulebots.lab.telling import Pair, best_and_worst, games, most_telling
from rulebots.lab.variant import SceneName, Variant
from rulebots.world.kinds import whole


@dataclass(frozen=True)
class Comparison:
    team: str
    """Whose wins are counted."""
    teams: tuple[str, ...]
    records: tuple[Record, ...]
    """One for each scene."""
    effect: Effect
    """The second scene's score less the first's. With one scene, its wins less its losses."""
    verdict: str
    battles: tuple[Battle, ...] = field(repr=False)
    telling: tuple[Pair, ...] = field(default=(), repr=False, compare=False)


def compare(
    scene: SceneName,
    other: SceneName | None = None,
    *,
    battles: int = 200,
    team: int | str = 0,
    swap: bool = False,
    **options: Unpack[Options],
) -> Comparison:
    """Play one scene or two on the same `battles` seeds. With `swap`, each seed is also played from the other side."""
    variants = [Variant.read(name) for name in (scene, other) if name is not None]
    if len(variants) == 2 and variants[0].name == variants[1].name:
        variants[1] = variants[1].copy(f"{variants[1].name} again")
    teams = [variant.team(team) for variant in variants]
    sides = [side for variant in variants for side in with_sides(variant, swap)]
    with Experiment(whole("battles", battles, 1) * len(sides), **options) as experiment:
        for side in sides:
            experiment.admit(side)
        rows = experiment.play(sides, range(experiment.seed, experiment.seed + battles))
    played: list[Played] = [rows[start : start + 1 + swap] for start in range(0, len(rows), 1 + swap)]
    records = tuple(Record.of(v.name, some, ours) for v, some, ours in zip(variants, played, teams, strict=True))
    first, name = scores(played[0], teams[0]), variants[0].teams[teams[0]]
    effect = Effect.of(2 * first - 1 if other is None else scores(played[1], teams[1]) - first)
    verdict = _alone(name, effect) if other is None else _paired(name, effect, records, played)
    if effect.real and all(len({(battle.ticks, battle.survivors) for battle in side}) == 1 for side in rows):
        verdict += " Every seed ended alike, so this may be one battle played over and over."
    each = [games(sides[n * (1 + swap) :][: 1 + swap], some, teams[n]) for n, some in enumerate(played)]
    telling = tuple(best_and_worst(*each) if other is None else most_telling(*each))
    return Comparison(name, max((v.teams for v in variants), key=len), records, effect, verdict, flat(*played), telling)


def _alone(team: str, effect: Effect) -> str:
    figures = f"wins less losses: {effect.in_words()}"
    if not effect.real:
        return f"These battles do not show that {team} wins any more or less often than it loses ({figures})."
    finding = "win more often than it loses" if effect.change.value > 0 else "lose more often than it wins"
    return f"{team} really does {finding} ({figures})."


def _paired(team: str, effect: Effect, records: tuple[Record, ...], played: list[Played]) -> str:
    if same_endings(*played):
        return "No difference: on every seed, the two scenes had the same winner, length and survivors."
    if not effect.real:
        figures = effect.in_words()
        return f"The difference could be chance ({figures}). Four times the battles would halve the interval."
    better = "better" if effect.change.value > 0 else "worse"
    return f"The difference is real: {team} does {better} in {records[1].name} ({effect.in_words()})."

"""A tournament in which every entrant meets every other, in every arena, from both sides."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np

from rulebots.core.errors import InputError
from rulebots.jobs import Lost
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab.battles import Battle, forfeit
from rulebots.lab.entrants import Entrant, Papers, check_count, find_arenas, find_entrants, meeting, try_out
from rulebots.lab.experiment import Experiment, Options
from rulebots.lab.statistics import Estimate, ratings
from rulebots.lab.telling import Game, Pair, games, most_telling
from rulebots.lab.variant import SceneName, Variant
from rulebots.world.kinds import finite, whole


@dataclass(frozen=True)
class Standing:
    name: str
    rating: Estimate
    wins: int
    draws: int
    stalemates: int
    losses: int
    forfeits: int
    """Apart from the losses."""
    trouble: str
    """Why it first forfeited."""


@dataclass(frozen=True)
class Match:
    """The battles of one scene, with `first` as team 0 and `second` as team 1."""

    scene: str
    arena: str
    first: str
    second: str


@dataclass(frozen=True)
class Tournament:
    standings: tuple[Standing, ...]
    """Best first."""
    matrix: tuple[tuple[float | None, ...], ...]
    """Each row's score against each column, in the order of the standings."""
    arenas: tuple[str, ...]
    skipped: tuple[str, ...]
    """Files that set no `rules`, and so were taken for helpers."""
    verdict: str
    matches: tuple[Match, ...] = field(repr=False)
    battles: tuple[Battle, ...] = field(repr=False)
    telling: tuple[Pair, ...] = field(default=(), repr=False, compare=False)


def tournament(
    source: SceneName,
    entrants: Sequence[str] = (),
    *,
    arenas: Sequence[SceneName] = (),
    battles: int = 10,
    timeout: float = 10,
    **options: Unpack[Options],
) -> Tournament:
    """Among the Python files of a folder or the kinds of a scene: all, or those named in `entrants`.

    Each pair plays `battles` seeds from each side of each arena. `timeout` is an entrant's seconds for one battle.
    """
    whole("battles", battles, 1)
    if finite("timeout", timeout) < 0.1:
        raise InputError(f"timeout must be at least 0.1 seconds, not {timeout:g}")
    grounds, listed = find_arenas(arenas), find_entrants(source, entrants)
    for arena in grounds:
        Experiment(0).admit(arena)  # or its mistakes would be blamed on the entrants
    papers = _try_out(listed, grounds[0], timeout)
    players = [entrant for entrant in listed if papers[entrant.name].is_entrant]
    check_count(source, len(players))
    pairings = [(arena, *pair) for arena in grounds for pair in itertools.permutations(players, 2)]
    matches: dict[Match, list[Battle]] = {}
    variants: dict[Match, Variant] = {}
    with Experiment(len(pairings) * battles, **options) as experiment:
        for found in papers.values():
            experiment.include(found.files, found.code)
        for arena in grounds:
            experiment.admit(arena)
        for number, arena in enumerate(grounds):
            # Arenas get seeds of their own, which makes their results independent.
            seeds, playable = range(experiment.seed + number * battles, experiment.seed + (number + 1) * battles), {}
            for first, second in itertools.permutations(players, 2):
                variant, troubles = meeting(arena, first, second), [papers[e.name].trouble for e in (first, second)]
                match = Match(experiment.publish(variant), arena.name, first.name, second.name)
                if any(troubles):
                    winner = None if all(troubles) else troubles.index("")
                    matches[match] = [forfeit(match.scene, seed, winner, max(troubles)) for seed in seeds]
                    experiment.advance(battles)
                else:
                    matches[match], playable[match], variants[match] = [], variant, variant
            matches.update(
                zip(playable, experiment.play(list(playable.values()), seeds, allowance=timeout), strict=True)
            )
    standings, matrix, verdict = _rank([player.name for player in players], matches, papers)
    skipped = tuple(f"{name}.py" for name, found in papers.items() if not found.is_entrant)
    rows, names = tuple(itertools.chain(*matches.values())), tuple(arena.name for arena in grounds)
    played = {match: games([variant], [matches[match]], 0) for match, variant in variants.items()}
    telling = _telling(standings[0].name, standings[1].name, played)
    return Tournament(standings, matrix, names, skipped, verdict, tuple(matches), rows, telling)


def _telling(first: str, second: str, played: dict[Match, list[Game]]) -> tuple[Pair, ...]:
    """The two highest, each from the same start against a third entrant, or else against each other."""
    known = {(match.arena, match.first, match.second): some for match, some in played.items()}
    shared = [(arena, other) for arena, one, other in known if one == first and (arena, second, other) in known]
    ones, others = ([it for arena, other in shared for it in known[arena, name, other]] for name in (first, second))
    arenas = [arena for arena, *pair in known if pair == [first, second]]
    duels = ([it for arena in arenas for it in known[arena, *pair]] for pair in ((first, second), (second, first)))
    return tuple(most_telling(ones, others)) or tuple(most_telling(*duels))


def _try_out(entrants: list[Entrant], arena: Variant, timeout: float) -> dict[str, Papers]:
    """On this machine, where their files are. One at a time, so that shared rules are compiled once."""
    with LocalExecutor(1) as executor:
        results = executor.run(try_out, [(entrant, arena) for entrant in entrants], allowance=timeout)
        found = {
            entrant.name: Papers(trouble=f"It {result.cause} in its trial.") if isinstance(result, Lost) else result
            for (entrant, _), result in results
        }
    return {entrant.name: found[entrant.name] for entrant in entrants}


def _rank(
    names: list[str], matches: dict[Match, list[Battle]], papers: dict[str, Papers]
) -> tuple[tuple[Standing, ...], tuple[tuple[float | None, ...], ...], str]:
    points, played = np.zeros((2, len(names), len(names)))
    counts: Counter[tuple[str, str]] = Counter()
    troubles = {name: papers[name].trouble for name in names}
    for match, battles in matches.items():
        pair = names.index(match.first), names.index(match.second)
        for battle, team in itertools.product(battles, (0, 1)):
            us, them, name = pair[team], pair[1 - team], names[pair[team]]
            won, lost = team in battle.winners, 1 - team in battle.winners
            result = "win" if won else "loss" if battle.outcome == "win" else battle.outcome
            counts[name, result] += 1
            if result == "forfeit" and not troubles[name]:
                troubles[name] = f"{battle.note} ({match.scene}, seed {battle.seed})"
            points[us, them] += (1 + won - lost) / 2
            played[us, them] += 1
    # How far down the forfeiters lie is a guess, which must not blur everyone else's rating.
    clean = [not counts[name, "forfeit"] for name in names]
    anchors = clean if sum(clean) > 1 else [True] * len(names)
    rated, clear = ratings(points / 2, played / 2, anchors)  # a seed's two battles may be worth no more than one
    order = sorted(range(len(names)), key=lambda index: -round(rated[index].value, 3))
    standings = []
    for index in order:
        name = names[index]
        wins, draws, stalled, losses, forfeits = (
            counts[name, result] for result in ("win", "draw", "stalemate", "loss", "forfeit")
        )
        standings.append(Standing(name, rated[index], wins, draws, stalled, losses, forfeits, troubles[name]))
    matrix = tuple(tuple(None if a == b else float(points[a, b] / played[a, b]) for b in order) for a in order)
    first, second = (standing.name for standing in standings[:2])
    unclear = f"Chance could explain any gap between the two highest, {first} and {second}."
    return tuple(standings), matrix, f"{first} really is ahead of {second}." if clear else unclear

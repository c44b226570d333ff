"""A result as sentences and tables, for a terminal or a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebots.lab import Ablation, Comparison, Result, Tournament, Tuning
from rulebots.lab.record import Record
from rulebots.lab.statistics import Estimate


class Listing(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)
    """The columns that are not numbers."""


Blocks = Iterator[str | Listing]


def summary(result: Result) -> Blocks:
    """All but its verdict."""
    match result:
        case Comparison():
            return _records(f"For {result.team}, with 95% intervals:", result.records, result.teams)
        case Ablation():
            return _ablation(result)
        case Tuning():
            return _tuning(result)
        case Tournament():
            return _tournament(result)


def _share(share: Estimate) -> str:
    return f"{share.value:.1%} ({100 * share.low:.1f} to {100 * share.high:.1f})"


def _records(title: str, records: Sequence[Record], teams: Sequence[str] = ()) -> Blocks:
    rows = [["battles", *(f"{record.battles:,}" for record in records)]]
    for name in ("wins", "draws", "stalemates", "losses", "score"):
        rows.append([name, *(_share(getattr(record, name)) for record in records)])
    for number, team in enumerate(teams):
        means = (record.survivors[number] if number < len(record.survivors) else 0 for record in records)
        rows.append([f"mean survivors, {team}", *(f"{mean:,.1f}" for mean in means)])
    rows.append(["median length", *(f"{record.seconds:.1f} s" for record in records)])
    yield title
    yield Listing(["", *(record.name for record in records)], rows)


def _ablation(result: Ablation) -> Blocks:
    base = result.baseline
    rows = [[base.name, f"{base.score.value:.1%}", "", ""]]
    for change in result.changes:
        effect = change.effect.change
        figures = f"{100 * effect.value:+.1f} ({100 * effect.low:+.1f} to {100 * effect.high:+.1f})"
        finding = ("better" if effect.value > 0 else "worse") if change.effect.real else "could be chance"
        finding += f", {change.record.stalemates.value:.0%} stalemates" * (change.record.stalemates.value >= 0.05)
        ending = ["", "no effect"] if change.same else [figures, finding]
        rows.append([change.record.name, f"{change.record.score.value:.1%}", *ending])
    yield f"The score of {result.team} over {base.battles:,} battles, for each change to {result.kind}:"
    yield Listing(["", "score", "change (95%)", ""], rows, words=(0, 3))
    yield "Each interval stands alone. The words allow for how many changes were tried."


def _tuning(result: Tuning) -> Blocks:
    yield f"The best of {len(result.trials):,} candidates for {result.kind}:"
    if result.was:
        was = {name: "default" if value is None else str(value) for name, value in result.was.items()}
        yield Listing(
            ["", "as written", "tuned"], [[name, was[name], str(new)] for name, new in result.best.values.items()]
        )
    if len({trial.order for trial in result.trials}) > 1:
        yield f"Order: {', '.join(result.best.order)}"
    yield from _records(f"For {result.team} on unseen seeds, with 95% intervals:", [result.before, result.after])


def _tournament(result: Tournament) -> Blocks:
    ranked = [(f"{place} {standing.name}", standing) for place, standing in enumerate(result.standings, 1)]
    rows = []
    for name, s in ranked:
        rating = f"{s.rating.value:.0f} ({s.rating.low:.0f} to {s.rating.high:.0f})"
        rows.append([name, rating, *(f"{n:,}" for n in (s.wins, s.draws, s.stalemates, s.losses, s.forfeits))])
    yield f"{len(result.battles):,} battles in {', '.join(result.arenas)}:"
    yield Listing(["", "rating (95%)", "won", "drawn", "stalled", "lost", "forfeited"], rows)
    cells = [["" if score is None else f"{100 * score:.0f}" for score in row] for row in result.matrix]
    headings = ["score in % against", *(str(place + 1) for place in range(len(ranked)))]
    yield Listing(headings, [[name, *row] for (name, _), row in zip(ranked, cells, strict=True)])
    for standing in result.standings:
        if standing.trouble:
            yield f"{standing.name} forfeited: {standing.trouble}"
    if result.skipped:
        yield f"Not entered, since they set no `rules`: {', '.join(result.skipped)}"

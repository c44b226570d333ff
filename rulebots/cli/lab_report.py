"""The lab's results as tables."""

from collections.abc import Iterable, Sequence

from rulebots.cli.output import console, say, table
from rulebots.lab import Ablation, Comparison, Tournament, Tuning
from rulebots.lab.record import Record
from rulebots.lab.statistics import Estimate


def print_result(result: Comparison | Ablation | Tuning | Tournament) -> None:
    match result:
        case Comparison():
            _records(f"For {result.team}, with 95% intervals:", result.records, result.teams)
        case Ablation():
            _ablation(result)
        case Tuning():
            _tuning(result)
        case Tournament():
            _tournament(result)
    _say(result.verdict)


def printable(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _say(text: str) -> None:
    say(printable(text))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], words: Sequence[int] = (0,)) -> None:
    listing = table(*map(printable, headings))
    for place, column in enumerate(listing.columns):
        column.justify = "left" if place in words else "right"
    for row in rows:
        listing.add_row(*map(printable, row))
    console().print(listing, "")


def _share(share: Estimate) -> str:
    return f"{share.value:.1%} ({100 * share.low:.1f} to {100 * share.high:.1f})"


def _records(title: str, records: Sequence[Record], teams: Sequence[str] = ()) -> None:
    rows = [["battles", *(f"{record.battles:,}" for record in records)]]
    for name in ("wins", "draws", "stalemates", "losses", "score"):
        rows.append([name, *(_share(getattr(record, name)) for record in records)])
    for number, team in enumerate(teams):
        means = (record.survivors[number] if number < len(record.survivors) else 0 for record in records)
        rows.append([f"mean survivors, {team}", *(f"{mean:,.1f}" for mean in means)])
    rows.append(["median length", *(f"{record.seconds:.1f} s" for record in records)])
    _say(title)
    _table(["", *(record.name for record in records)], rows)


def _ablation(result: Ablation) -> None:
    base = result.baseline
    rows = [[base.name, f"{base.score.value:.1%}", "", ""]]
    for change in result.changes:
        effect = change.effect.change
        figures = f"{100 * effect.value:+.1f} ({100 * effect.low:+.1f} to {100 * effect.high:+.1f})"
        finding = ("better" if effect.value > 0 else "worse") if change.effect.real else "could be chance"
        finding += f", {change.record.stalemates.value:.0%} stalemates" * (change.record.stalemates.value >= 0.05)
        ending = ["", "no effect"] if change.same else [figures, finding]
        rows.append([change.record.name, f"{change.record.score.value:.1%}", *ending])
    _say(f"The score of {result.team} over {base.battles:,} battles, for each change to {result.kind}:")
    _table(["", "score", "change (95%)", ""], rows, words=(0, 3))
    _say("Each interval stands alone. The words allow for how many changes were tried.")


def _tuning(result: Tuning) -> None:
    _say(f"The best of {len(result.trials):,} candidates for {result.kind}:")
    if result.was:
        was = {name: "default" if value is None else str(value) for name, value in result.was.items()}
        _table(["", "as written", "tuned"], ([name, was[name], str(new)] for name, new in result.best.values.items()))
    if len({trial.order for trial in result.trials}) > 1:
        _say(f"Order: {', '.join(result.best.order)}")
        say("")
    _records(f"For {result.team} on unseen seeds, with 95% intervals:", [result.before, result.after])


def _tournament(result: Tournament) -> None:
    ranked = [(f"{place} {standing.name}", standing) for place, standing in enumerate(result.standings, 1)]
    rows = []
    for name, s in ranked:
        rating = f"{s.rating.value:.0f} ({s.rating.low:.0f} to {s.rating.high:.0f})"
        rows.append([name, rating, *(f"{n:,}" for n in (s.wins, s.draws, s.stalemates, s.losses, s.forfeits))])
    _say(f"{len(result.battles):,} battles in {', '.join(result.arenas)}:")
    _table(["", "rating (95%)", "won", "drawn", "stalled", "lost", "forfeited"], rows)
    cells = [["" if score is None else f"{100 * score:.0f}" for score in row] for row in result.matrix]
    headings = ["score in % against", *(str(place + 1) for place in range(len(ranked)))]
    _table(headings, ([name, *row] for (name, _), row in zip(ranked, cells, strict=True)))
    for standing in result.standings:
        if standing.trouble:
            _say(f"{standing.name} forfeited: {standing.trouble}")
    if result.skipped:
        _say(f"Not entered, since they set no `rules`: {', '.join(result.skipped)}")

"""A result of the lab as a page: its verdict, plot and tables, and its telling battles side by side."""

import base64
import io
import os
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from rulebots.files.figures import styled
from rulebots.files.outputs import check_output, writing
from rulebots.jobs import Lost
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab import Result, charts
from rulebots.lab.summary import Listing, summary
from rulebots.lab.telling import Game, Pair
from rulebots.web.page import page, reel_element
from rulebots.web.parting import Parting, parting_of, reel_of

_ENDINGS = {1.0: "wins", 0.5: "neither wins nor loses", 0.0: "loses"}


def report(result: Result, path: str | os.PathLike[str]) -> None:
    """Write an HTML file. The telling battles are played again, from the scene's files as they are now."""
    check_output(path := Path(path), "a report", ".html")
    title = f"{type(result).__name__}{f' of {result.kind}' if hasattr(result, 'kind') else ''}"
    parts = [f"<h1>{escape(title)}</h1>", f'<p class="verdict">{escape(result.verdict)}</p>', _plot(result)]
    parts += [f"<p>{escape(it)}</p>" if isinstance(it, str) else _table(it) for it in summary(result)]
    parts += ["<h2>Telling battles</h2>", *_replays(result.telling)]
    with writing(path) as file:
        file.write(page(title, "report/main.js", f"<article>{''.join(parts)}</article>", "report/report.css").encode())


def _plot(result: Result) -> str:
    with styled() as figure:
        charts.draw(figure, result)
        figure.savefig(picture := io.BytesIO(), format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
    return f'<img class="plot" alt="A plot of the figures below" src="{source}">'


def _table(listing: Listing) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        sorts = (' class="words"' * (place in listing.words) for place in range(len(cells)))
        return (
            f"<tr>{''.join(f'<{tag}{sort}>{escape(it)}</{tag}>' for sort, it in zip(sorts, cells, strict=True))}</tr>"
        )

    rows = "".join(row("td", cells) for cells in listing.rows)
    return f'<div class="figures"><table>{row("th", listing.headings)}{rows}</table></div>'


def _replays(pairs: tuple[Pair, ...]) -> Iterator[str]:
    if not pairs:
        yield "<p>There are none: no battle that one won was lost or drawn by another.</p>"
        return
    with LocalExecutor() as executor:  # an entrant's code stays out of this process
        found = {id(pair): parting for pair, parting in executor.run(parting_of, pairs)}
        partings = [None if isinstance(it := found[id(pair)], Lost) else it for pair in pairs]
        tasks = [(game, parting) for pair, parting in zip(pairs, partings, strict=True) for game in pair]
        reels = {id(task): reel for task, reel in executor.run(reel_of, tasks)}
    for number, (pair, parting) in enumerate(zip(pairs, partings, strict=True)):
        players = "".join(_player(task[0], reels[id(task)]) for task in tasks[2 * number : 2 * number + 2])
        yield f'<section class="pair">{_heading(pair, parting)}<div class="players">{players}</div></section>'


def _heading(pair: Pair, parting: Parting | None) -> str:
    if parting is None:
        return f"<h3>Seeds {pair.better.battle.seed} and {pair.worse.battle.seed}</h3>"
    who, rules = f"{parting.kind} {parting.id}", [rule or "no rule" for rule in parting.rules]
    story = f"They part at tick {parting.tick:,}, where {who} runs {rules[0]} in one and {rules[-1]} in the other."
    if parting.tick == 0 or rules[0] == rules[-1]:
        story = f"They part at tick {parting.tick:,}, in the place, health or enemy of {who}."
    button = f'<button data-part="{parting.tick}" data-id="{parting.id}">Go there</button>'
    return f"<h3>Seed {pair.better.battle.seed}</h3><p>{escape(story)} {button}</p>"


def _player(game: Game, recorded: tuple[bytes, bool] | Lost) -> str:
    caption = f"{game.variant.teams[game.team]} {_ENDINGS[game.score]} after {game.battle.seconds:.1f} s."
    if isinstance(recorded, Lost):
        return f"<figure><figcaption>{escape(f'{caption} Its replay {recorded.cause}.')}</figcaption></figure>"
    reel, is_faithful = recorded
    caption += " This replay went otherwise: a file has changed, or a rule does not repeat." * (not is_faithful)
    heading = f'<figcaption data-score="{game.score:g}">{escape(caption)}</figcaption>'
    return f'<figure>{heading}<div class="replay">{reel_element(reel)}</div></figure>'

"""What a fighter's rules go on to do, as rows of the inspector: the lines that run, their values and their commands."""

import textwrap
from collections.abc import Iterator
from functools import partial

from rulebots.frame.palette import ACCENT, ALARM, FAINT, INK, NOTICE, Colour
from rulebots.view.controls import Controls
from rulebots.view.panels.strips import heading
from rulebots.view.widgets import Strip, Text, Widget
from rulebots.workbench.explanation import Explanation, Verdict

_LINE, _LETTER = 15, 7  # pixels
_MOST_LINES, _MOST_VALUES, _MOST_ROWS = 20, 6, 80
_STEADY_ROWS = 10  # so many stay, even if empty, or what is below would jump at each change of rule


def line_rows(controls: Controls, explanation: Explanation, across: int) -> Iterator[Strip]:
    wrapper = partial(textwrap.wrap, width=across // _LETTER, subsequent_indent="   ", max_lines=5, placeholder="…")
    texts = [text for verdict in explanation.rules for text in _texts(verdict)]
    rows = [(row, colour) for text, colour in texts[:_MOST_ROWS] for row in wrapper(text)] or [("nothing", FAINT)]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS:] = [("… run --why shows more", FAINT)]
    tallest = controls.page.lines[""] = min(max(controls.page.lines.get("", 0), len(rows)), _STEADY_ROWS)
    yield heading(across, "What it does next")
    yield from (Strip(_LINE, partial(_row, row, colour, across)) for row, colour in rows)
    yield Strip(_LINE * max(tallest - len(rows), 0) + 3, lambda left, top: ())


def _texts(verdict: Verdict) -> Iterator[tuple[str, Colour]]:
    for title, line in verdict.listing(_MOST_LINES):
        if title:
            yield f"{verdict.name}.{title}", FAINT
        yield f"{line.number} {line.source}", INK
        yield from ((f" {value}", NOTICE) for value in line.evidence[:_MOST_VALUES])
        yield from ((f" → {each}", ALARM if each.no_effect else ACCENT) for each in line.commands[:_MOST_VALUES])
    if len(verdict.lines) > _MOST_LINES:
        yield "… run --why shows more", FAINT
    for part in verdict.parts:
        yield from _texts(part)


def _row(text: str, colour: Colour, across: int, left: int, top: int) -> Iterator[Widget]:
    yield Text(text, left, top + 7, colour, 9, mono=True, room=across)

"""What the window has to say: who won, passing notes, and errors."""

import textwrap
from collections.abc import Iterator

from rulebots.frame import team_name
from rulebots.frame.palette import ALARM, FAINT, INK, NOTICE, team_colour
from rulebots.view.controls import Controls
from rulebots.view.widgets import GAP, WIDTH, Box, Button, Text, Widget

VERDICT_HEIGHT, NOTES_HEIGHT = 66, 40


def verdict(controls: Controls, top: int = GAP) -> Iterator[Widget]:
    """A card of the left column."""
    world, winners = controls.world, controls.battle.winners
    if winners is None:
        return
    names = [name if len(name := team_name(world, team)) <= 18 else f"{name[:17]}…" for team in winners]
    side = " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} allies"
    headline = f"{side} win{'s' * (len(names) == 1)}" if winners else "Draw"
    counts = dict(enumerate(world.survivors()))
    standing = f"{sum(counts.pop(team, 0) for team in winners):,}" if winners else "Nobody"
    remark = "By the scene's victory." if any(counts.values()) else f"{standing} left standing."
    colours, centre = [team_colour(team, world) for team in winners[:4]] or [INK], GAP + WIDTH // 2
    yield Box(GAP, top, WIDTH, VERDICT_HEIGHT, colours[0])
    yield Box(GAP + 2, top + 2, WIDTH - 4, VERDICT_HEIGHT - 4, radius=7, level=1)
    for place, colour in enumerate(colours[1:]):
        yield Box(GAP + 12 + 16 * place, top + 6, 12, 4, colour, 0, 2)
    size = min(max(290 // len(headline), 11), 18)
    yield Text(headline, centre, top + 24, INK, size, "center", bold=True, room=WIDTH - 20)
    yield Text(remark + " R plays again." * controls.battle.live, centre, top + 49, FAINT, 9, "center")
    yield Button(GAP, top, WIDTH, VERDICT_HEIGHT, controls.battle.reset)


def notes(controls: Controls) -> Iterator[Widget]:
    """The most pressing, in the two lines that there are above the arena. Only a very long one takes more."""
    battle = controls.battle
    world, waiting = battle.world, "; the battle will start by itself" if battle.held else ""
    asked = [controls.marks.hint()] if controls.marks else controls.painter.ask(lambda looks: looks.hint())
    hints = [hint for hint in asked if hint is not None]
    notes = [
        battle.notice,
        battle.reason and f"Paused: {battle.reason}",
        battle.bench.edits_ahead and "Your later edits will play from here",
        controls.brush and f"Drag to paint {controls.brush}, right-drag to erase. K changes brush",
        battle.held and f"Compiling rules{waiting}",
        *hints,
        controls.by_rule and "Coloured by rule; helmets show the team",
        battle.compiling and not battle.held and "Compiling rules",
        not (hints or world.contested)
        and "Press 0 and 1 to spawn fighters" + ", or F3 to build a battle" * bool(world.scene),
    ]
    widest, lines = max(controls.camera.width - 2 * (WIDTH + 2 * GAP + 12), 240), list[str]()
    size, letter = (10, 6.2) if widest > 600 else (9, 5.5)
    for note in filter(None, notes):
        parts = textwrap.wrap(str(note), int((widest - 24) / letter), max_lines=4, placeholder="…")
        if not lines or len(lines) + len(parts) <= 2:
            lines += parts
    if lines:
        centre, width = controls.camera.width // 2, min(40 + round(letter * 1.05 * max(map(len, lines))), widest)
        top, height = (7, 28) if len(lines) == 1 else (3, 5 + 16 * len(lines))
        yield Box(centre - width // 2, top, width, height, radius=14)
        for row, line in enumerate(lines):
            middle = top + height // 2 + 16 * row - 8 * (len(lines) - 1)
            yield Text(line, centre, middle, NOTICE, size, "center", room=width - 12)


def abridged(error: str, columns: int, rows: int) -> list[str]:
    """A long one loses its middle, since the place is at the start and the cause at the end."""
    lines = [part for line in error[-20_000:].splitlines() for part in textwrap.wrap(line, columns)]
    return lines if len(lines) <= rows else [lines[0], "…", *lines[2 - rows :]]


def error(controls: Controls) -> Iterator[Widget]:
    """Low in the window and, for a broken save, brief: the battle goes on behind it."""
    battle, camera = controls.battle, controls.camera
    if text := battle.bench.load_error:
        title, advice, most = "That edit does not load", "The last good rules go on. Fix it and save again.", 7
    elif text := battle.error:
        title, most = "A rule raised an error", 24
        advice = "Paused at the last whole tick. Fix it and save; Space tries again."
    else:
        return
    width = min(camera.width - 2 * GAP, 680)
    columns, rows = max((width - 40) // 8, 10), min(max((camera.height - 160) // 18, 3), most)
    lines = abridged(text, columns, rows)
    height = 80 + 18 * len(lines)
    left, top = (camera.width - width) // 2, camera.height - height - 46
    yield Box(left - 2, top - 2, width + 4, height + 4, ALARM, 10)
    yield Box(left, top, width, height, level=1)
    yield Text(title, left + 20, top + 24, ALARM, 13, bold=True)
    yield Text(advice, left + 20, top + height - 19, FAINT, 10)
    for row, line in enumerate(lines):
        yield Text(line, left + 20, top + 50 + 18 * row, size=10, mono=True)

"""What the window has to say: who won, passing notes, and errors."""

import textwrap
from collections.abc import Iterator

from rulebots.frame import team_name
from rulebots.frame.palette import ALARM, FAINT, INK, NOTICE, TEAM_COLOURS
from rulebots.view.controls import Controls
from rulebots.view.widgets import GAP, Box, Text, Widget


def verdict(controls: Controls, shift: int = 0, hint: str = " R plays again.") -> Iterator[Widget]:
    world, winners = controls.world, controls.battle.winners
    if winners is None:
        return
    names = [name if len(name := team_name(world, team)) <= 18 else f"{name[:17]}…" for team in winners]
    side = " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} allies"
    headline = f"{side} win{'s' * (len(names) == 1)}" if winners else "Draw"
    counts = dict(enumerate(world.survivors()))
    standing = f"{sum(counts.pop(team, 0) for team in winners):,}" if winners else "Nobody"
    remark = "By the scene's own victory." if any(counts.values()) else f"{standing} left standing."
    centre, width = controls.camera.width // 2 + shift, min(max(17 * len(headline), 340), 560)
    yield Box(centre - width // 2, 60, width, 96)
    for place, colour in enumerate([TEAM_COLOURS[team] for team in winners[:4]] or [INK]):
        yield Box(centre - 40 * min(len(winners) or 1, 4) + 80 * place, 70, 80, 4, colour, 0, 1)
    yield Text(headline, centre, 102, INK, 22, "center", bold=True, room=width - 20)
    yield Text(remark + hint, centre, 136, FAINT, 11, "center")


def notes(controls: Controls) -> Iterator[Widget]:
    battle = controls.battle
    world, waiting = battle.world, "; the battle will start by itself" if battle.held else ""
    hints = [hint for hint in controls.painter.ask(lambda looks: looks.hint()) if hint is not None]
    lines = [
        battle.reason and f"Paused: {battle.reason}",
        battle.notice,
        battle.compiling and f"Compiling rules{waiting}",
        battle.bench.edits_ahead and "Your later edits will play from here",
        controls.brush and f"Drag to paint {controls.brush}, right-drag to erase. K changes brush",
        controls.by_rule and "Coloured by rule; helmets show the team",
        *hints,
        not (hints or world.contested) and "Press 0 and 1 to spawn fighters",
    ]
    centre, top = controls.camera.width // 2, 6
    for line in (line for line in lines if line):
        parts = textwrap.wrap(line, 80, max_lines=3, placeholder="…")
        width, height = (
            min(40 + round(6.6 * max(map(len, parts))), controls.camera.width - 2 * GAP),
            12 + 18 * len(parts),
        )
        yield Box(centre - width // 2, top, width, height, radius=14)
        for row, part in enumerate(parts):
            yield Text(part, centre, top + 15 + 18 * row, NOTICE, 10, "center", room=width - 20)
        top += height + 4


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

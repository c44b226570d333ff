"""The scoreboard, the clock, the key guide and the messages."""

import textwrap
from collections.abc import Iterator

from rulebots.view.controls import Controls
from rulebots.view.keys import BINDINGS
from rulebots.view.marks import Box, Mark, Panel, Text
from rulebots.view.palette import ALARM, CARD, FAINT, INK, NOTICE, TEAM_COLOURS, WELL
from rulebots.world.world import World

GAP, PAD, WIDTH = 16, 16, 248
_LEFT, _RIGHT = GAP + PAD, GAP + WIDTH - PAD
_CLOCK_HEIGHT = 112


def team_name(world: World, team: int) -> str:
    names = world.team_names
    return names[team] if team < len(names) and names[team] else f"Team {team}"


def scoreboard(controls: Controls) -> Iterator[Mark]:
    world = controls.battle.world
    counts = world.survivors()
    room = controls.camera.height - 3 * GAP - _CLOCK_HEIGHT - 58
    pitch = min(max(room // len(counts), 15), 40)
    teams = list(range(len(counts)))
    if len(teams) * pitch > room:  # a small window lists the strongest
        teams = sorted(sorted(teams, key=lambda team: -counts[team])[: max(room // pitch, 1)])
    yield Box(GAP, GAP, WIDTH, 58 + pitch * len(teams))
    yield Text(world.title or "rulebots", _LEFT, GAP + 26, size=14, bold=True, room=WIDTH - 2 * PAD)
    size, badge = (12, 22) if pitch >= 28 else (9, 13)
    for row, team in enumerate(teams):
        top = GAP + 50 + row * pitch
        middle, colour, ink = top + badge // 2, TEAM_COLOURS[team], INK if counts[team] else FAINT
        yield Box(GAP + 5, top + 3, 3, badge - 6, INK if team == controls.team else CARD, 0, 1)
        yield Box(_LEFT, top, 22, badge, colour, 4, 1)
        dark = 2 * colour[0] + 5 * colour[1] + colour[2] < 900
        yield Text(str(team), _LEFT + 11, middle, INK if dark else (10, 12, 16), size - 1, "center", bold=True)
        yield Text(team_name(world, team), _LEFT + 32, middle, ink, size, room=112)
        yield Text(f"{counts[team]:,}", _RIGHT, middle, ink, size, "right", bold=True)
        if pitch >= 36:
            yield Box(_LEFT, top + 27, _RIGHT - _LEFT, 4, WELL, 0, 1)
            yield Box(_LEFT, top + 27, round((_RIGHT - _LEFT) * counts[team] / max(*counts, 1)), 4, colour, 0, 2)


def clock(controls: Controls) -> Iterator[Mark]:
    battle = controls.battle
    top = controls.camera.height - GAP - _CLOCK_HEIGHT
    yield Box(GAP, top, WIDTH, _CLOCK_HEIGHT)
    rows = {
        "Tick": f"{battle.world.tick:,}",
        "Speed": f"{battle.speed:g}\N{MULTIPLICATION SIGN}",
        "Tick time": f"{battle.tick_time * 1000:.1f} ms",
        "Frame time": f"{controls.frame_time * 1000:.1f} ms, {1 / controls.frame_interval:.0f} fps",
    }
    for row, (name, value) in enumerate(rows.items()):
        yield Text(name, _LEFT, top + 23 + 22 * row, FAINT, 10)
        yield Text(value, _RIGHT, top + 23 + 22 * row, INK, 10, "right")


def key_guide(controls: Controls) -> Iterator[Mark]:
    bindings = [binding for binding in BINDINGS if controls.guide_open or "H" in binding.keys]
    left = controls.camera.width - GAP - WIDTH
    yield Box(left, GAP, WIDTH, 20 + 26 * len(bindings))
    for row, binding in enumerate(bindings):
        middle = GAP + 23 + 26 * row
        yield Box(left + 12, middle - 10, 70, 20, WELL, 4, 1)
        yield Text(binding.label, left + 47, middle, INK, 10, "center")
        yield Text(binding.meaning, left + 94, middle, FAINT, 10)


def verdict(controls: Controls) -> Iterator[Mark]:
    world = controls.battle.world
    counts = world.survivors()
    # Not `world.decided`, which would load machine code before the first frame.
    if not world.contested or sum(count > 0 for count in counts) > 1:
        return
    winner, centre = world.winner, controls.camera.width // 2
    colour = INK if winner is None else TEAM_COLOURS[winner]
    name = "" if winner is None else team_name(world, winner)
    headline = "Draw" if winner is None else f"{name if len(name) <= 18 else name[:17] + '…'} wins"
    standing = "Nobody" if winner is None else f"{counts[winner]:,}"
    yield Box(centre - 190, 60, 380, 96)
    yield Box(centre - 40, 70, 80, 4, colour, 0, 1)
    yield Text(headline, centre, 102, INK, 22, "center", bold=True, room=360)
    yield Text(f"{standing} left standing. R plays again.", centre, 136, FAINT, 11, "center")


def notes(controls: Controls) -> Iterator[Mark]:
    battle = controls.battle
    world, waiting = battle.world, "; the battle will start by itself" if battle.held else ""
    lines = [
        battle.notice,
        battle.compiling and f"Compiling rules{waiting}",
        battle.paused and not battle.error and "Paused",
        not world.contested and "Press 0 and 1 to spawn fighters",
    ]
    centre, top = controls.camera.width // 2, controls.camera.height - 84
    for line in lines:
        if line:
            width = min(40 + round(7.2 * len(line)), controls.camera.width - 2 * GAP)
            yield Box(centre - width // 2, top, width, 32, radius=15)
            yield Text(line, centre, top + 16, NOTICE, 11, "center", room=width - 20)
            top -= 38


def error(controls: Controls) -> Iterator[Mark]:
    text, camera = controls.battle.error, controls.camera
    if text is None:
        return
    width = min(camera.width - 2 * GAP, 720)
    columns, rows = max((width - 48) // 8, 10), max((camera.height - 160) // 18, 3)
    lines = [part for line in text[-20_000:].splitlines() for part in textwrap.wrap(line, columns)]
    if len(lines) > rows:
        lines = ["…", *lines[1 - rows :]]  # the cause is at the end
    height = 104 + 18 * len(lines)
    left, top = (camera.width - width) // 2, (camera.height - height) // 2
    yield Box(left - 2, top - 2, width + 4, height + 4, ALARM, 10)
    yield Box(left, top, width, height, level=1)
    yield Text("A rule raised an error", left + 24, top + 30, ALARM, 14, bold=True)
    yield Text("Paused at the last whole tick. Space tries again; R resets.", left + 24, top + height - 24, FAINT, 10)
    for row, line in enumerate(lines):
        yield Text(line, left + 24, top + 64 + 18 * row, size=10, mono=True)


PANELS: tuple[Panel, ...] = (scoreboard, clock, key_guide, verdict, notes, error)
"""From back to front."""

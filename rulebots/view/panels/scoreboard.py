"""The left column: the teams, the verdict, the charts below them, and the clock."""

from collections.abc import Iterator
from functools import partial

from rulebots.frame import team_name
from rulebots.frame.palette import ALARM, CARD, FAINT, INK, WELL, team_colour
from rulebots.view.controls import Controls
from rulebots.view.panels.charts import LEAST_HEIGHT, charts
from rulebots.view.panels.messages import VERDICT_HEIGHT, verdict
from rulebots.view.widgets import GAP, PAD, WIDTH, Box, Button, Text, Widget

_LEFT, _RIGHT = GAP + PAD, GAP + WIDTH - PAD
CLOCK_HEIGHT = 80


def scoreboard(controls: Controls, below: int = CLOCK_HEIGHT + GAP) -> Iterator[Widget]:
    """Leaves `below` pixels of the column free."""
    world = controls.world
    counts = world.survivors()
    bottom = controls.camera.height - GAP - below
    claim = 0 if controls.battle.winners is None else VERDICT_HEIGHT + 10
    room = bottom - GAP - 58 - claim
    pitch = min(max(room // len(counts), 15), 40)
    if controls.charts_open and (beside_charts := (room - 10 - LEAST_HEIGHT) // len(counts)) >= 15:
        pitch = min(pitch, beside_charts)
    teams = list(range(len(counts)))
    if len(teams) * pitch > room:  # a small window lists the strongest
        teams = sorted(sorted(teams, key=lambda team: -counts[team])[: max(room // pitch, 1)])
    yield Box(GAP, GAP, WIDTH, 58 + pitch * len(teams))
    yield Text(world.title or "rulebots", _LEFT, GAP + 26, size=14, bold=True, room=WIDTH - 2 * PAD)
    size, badge = (12, 22) if pitch >= 28 else (9, 13)
    for row, team in enumerate(teams):
        top = GAP + 50 + row * pitch
        middle, colour, ink = top + badge // 2, team_colour(team, controls.world), INK if counts[team] else FAINT
        yield Box(GAP + 5, top + 3, 3, badge - 6, INK if team == controls.team else CARD, 0, 1)
        yield Box(_LEFT, top, 22, badge, colour, 4, 1)
        dark = 2 * colour[0] + 5 * colour[1] + colour[2] < 900
        yield Text(str(team), _LEFT + 11, middle, INK if dark else (10, 12, 16), size - 1, "center", bold=True)
        yield Text(team_name(world, team), _LEFT + 32, middle, ink, size, room=112)
        yield Text(f"{counts[team]:,}", _RIGHT, middle, ink, size, "right", bold=True)
        yield Button(GAP, top, WIDTH, pitch, partial(setattr, controls, "team", team))
        if pitch >= 36:
            yield Box(_LEFT, top + 27, _RIGHT - _LEFT, 4, WELL, 0, 1)
            yield Box(_LEFT, top + 27, round((_RIGHT - _LEFT) * counts[team] / max(*counts, 1)), 4, colour, 0, 2)
    yield from verdict(controls, top := GAP + 58 + pitch * len(teams) + 10)
    yield from charts(controls, top + claim, bottom)


def clock(controls: Controls) -> Iterator[Widget]:
    battle = controls.battle
    top = controls.camera.height - GAP - CLOCK_HEIGHT
    files, broken = len(battle.world.rule_files) + 1, battle.bench.load_error is not None
    watching = f"watching {files} file{'s' * (files > 1)}" if battle.world.scene else "needs a scene file"
    yield Box(GAP, top, WIDTH, CLOCK_HEIGHT)
    rows = (
        ("Live edit", "last edit is broken" if broken else watching, ALARM if broken else INK),
        ("Tick time", f"{battle.tick_time * 1000:.1f} ms", INK),
        ("Frame time", f"{controls.frame_time * 1000:.1f} ms, {1 / controls.frame_interval:.0f} fps", INK),
    )
    for row, (name, value, colour) in enumerate(rows):
        yield Text(name, _LEFT, top + 20 + 20 * row, FAINT, 10)
        yield Text(value, _RIGHT, top + 20 + 20 * row, colour, 10, "right")

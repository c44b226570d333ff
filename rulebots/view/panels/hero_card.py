"""The hero's card: its health, its needs, what it carries and its keys."""

from collections.abc import Iterator
from functools import partial

from rulebots.combat.character import Character
from rulebots.frame import Gauge, team_name
from rulebots.frame.inputs import Input
from rulebots.frame.palette import ALARM, FAINT, INK, NOTICE, VENOM, WELL
from rulebots.rules.hero import RANGED, deeds_of
from rulebots.view.controls import Controls
from rulebots.view.hero import DEEDS
from rulebots.view.panels.inspector import inspector
from rulebots.view.widgets import GAP, PAD, WIDTH, Box, Button, Text, Widget
from rulebots.workbench.facts import effects_on

_ACROSS, _LABEL = WIDTH - 2 * PAD, 56
_MOST_THINGS = 6


def hero_or_inspector(controls: Controls) -> Iterator[Widget]:
    """The two share a corner. A pause brings the inspector back."""
    hero, selected = controls.hero, controls.selected
    if controls.guide_open or controls.battle.paused:
        return inspector(controls)
    if me := hero.me:
        return _card(controls, me)
    has_fallen = hero.played is not None and hero.played == controls.battle.bench.selected
    return _epitaph(controls) if has_fallen and not (selected and selected.is_alive) else inspector(controls)


def _epitaph(controls: Controls) -> Iterator[Widget]:
    left = controls.camera.width - GAP - WIDTH
    yield Box(left, GAP, WIDTH, 88)
    yield Text("Your hero has died", left + PAD, GAP + 26, ALARM, 14, bold=True)
    yield Text("T takes over the nearest of its team.", left + PAD, GAP + 51, FAINT, 10)
    yield Text("B goes back a second.", left + PAD, GAP + 69, FAINT, 10)


def _card(controls: Controls, me: Character) -> Iterator[Widget]:
    left = controls.camera.width - GAP - WIDTH + PAD
    colour = VENOM if "poison" in effects_on(controls.world, me) else ALARM
    gauges = [Gauge("Poisoned" if colour is VENOM else "Health", me.health / me.max_health, colour)]
    gauges += controls.hero.gauges_of(me)
    things = [thing for some in controls.painter.ask(lambda looks: [*looks.carried(me).items()]) for thing in some]
    if len(things) > _MOST_THINGS:
        things[_MOST_THINGS - 1 :] = [("other things", sum(count for _, count in things[_MOST_THINGS - 1 :]))]
    keys = _keys(controls, me)
    top = GAP + 54
    height = 54 + 20 * len(gauges) + 18 * len(things) + 14 + 21 * -(-len(keys) // 2) + 4

    yield Box(left - PAD, GAP, WIDTH, height)
    yield Text(me.kind, left, GAP + 26, size=14, bold=True, room=_ACROSS // 2)
    side = team_name(controls.world, me.team) + f", level {me.level}" * (me.level > 0)
    yield Text(side, left + _ACROSS, GAP + 27, FAINT, 10, "right", room=_ACROSS // 2)
    for gauge in gauges:
        yield Text(gauge.name, left, top, FAINT, 9, room=_LABEL)
        yield Box(left + _LABEL, top - 4, _ACROSS - _LABEL, 8, WELL, 0, 1)
        yield Box(left + _LABEL, top - 4, round((_ACROSS - _LABEL) * min(gauge.share, 1)), 8, gauge.colour, 0, 2)
        top += 20
    for name, count in things:
        yield Text(name.capitalize(), left, top, FAINT, 9, room=_ACROSS - 40)
        yield Text(f"{count:,}", left + _ACROSS, top, INK if count else NOTICE, 10, "right", bold=True)
        top += 18
    for place, (key, meaning, input) in enumerate(keys):
        x, middle = left + place % 2 * (_ACROSS // 2), top + 10 + 21 * (place // 2)
        yield Box(x, middle - 8, 46, 17, WELL, 4, 1)
        yield Text(key, x + 23, middle, INK, 8, "center")
        yield Text(meaning, x + 52, middle, FAINT, 9)
        if input:
            yield Button(x, middle - 10, _ACROSS // 2, 21, partial(controls.take, controls.hero, input))


def _keys(controls: Controls, me: Character) -> list[tuple[str, str, Input | None]]:
    possible = dict(deeds_of(me))
    return [
        ("WASD", "Walk", None),
        ("T", "Give back", "toggle"),
        ("Left", "Shoot" if me.reach > RANGED else "Strike", None),
        ("Right", "Throw", None),
        *((key, deed.capitalize(), ("wish", deed)) for key, deed in DEEDS.items() if deed in possible),
        ("U", "Sway on" if controls.hero.sways else "Sway off", "toggle_sway"),
    ]

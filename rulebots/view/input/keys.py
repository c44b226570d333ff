"""The tables of keys. They drive both the keyboard and the key guide."""

from collections.abc import Iterable

from rulebots.frame import Hold, Key, Looks
from rulebots.view.controls import Controls
from rulebots.view.input.binding import Binding, Press
from rulebots.view.input.editor_keys import EDITING, FIELD, PROMPT, ROWS

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.06  # seconds
_PAN_SPEED = 700  # pixels a second
_ZOOM_SPEED = 4.0  # times a second
_UNLOCKED_PAD = ("INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP")
_DIGITS = {name: n for n in range(10) for name in (f"KEY_{n}", f"NUM_{n}", f"NUM_{_UNLOCKED_PAD[n]}")}
_SPEED = {"MINUS": -1, "NUM_SUBTRACT": -1, "EQUAL": 1, "PLUS": 1, "NUM_ADD": 1}
_ARROWS = {"RIGHT": 0, "UP": 1, "LEFT": 2, "DOWN": 3}  # quarter turns
_WASD = {"D": 0, "W": 1, "A": 2, "S": 3}


def _spawn(controls: Controls, press: Press) -> None:
    controls.spawn(team=press.value, count=100 if controls.shift else 1)


def _pan(controls: Controls, press: Press) -> None:
    if controls.hero.playing:
        controls.hero.walk(press.value)
        return
    step = 1j**press.value * _PAN_SPEED * press.seconds
    controls.camera.pan(step.real, step.imag)


def _zoom(controls: Controls, press: Press) -> None:
    controls.camera.zoom_by(_ZOOM_SPEED ** (press.value * press.seconds))


SCENES = Binding("F2", "Scenes", {"F2": 0}, lambda c, _: c.menu.toggle(), listed=False)
_LOOKING = (
    Binding("WASD", "Pan, or walk the hero", _WASD, _pan, Hold.GLIDES),
    Binding("Arrows", "Pan, or drag", _ARROWS, _pan, Hold.GLIDES),
    Binding("Z X", "Zoom, or scroll", {"Z": 1, "X": -1}, _zoom, Hold.GLIDES),
    Binding("L", "Fit the arena", {"L": 0, "HOME": 0}, lambda c, _: c.camera.fit()),
    Binding("H", "Show or hide keys", {"H": 0, "F1": 0}, lambda c, _: c.toggle_guide()),
    SCENES,
)
BINDINGS = (
    Binding("0-9", "Spawn for that team", _DIGITS, _spawn, Hold.REPEATS, click=lambda c: c.spawn(c.team, 1)),
    Binding("Shift 0-9", "Spawn 100", click=lambda c: c.spawn(c.team, 100)),
    Binding("Click", "Inspect, or place one"),
    Binding("Right click", "Close the inspector"),
    Binding("Tab", "Next team to place", {"TAB": 0}, lambda c, _: c.next_team()),
    Binding("K", "Paint the ground", {"K": 0}, lambda c, _: c.next_brush()),
    Binding("Space", "Pause or resume", {"SPACE": 0}, lambda c, _: c.battle.toggle_pause()),
    Binding("Period", "Step one tick", {"PERIOD": 0}, lambda c, _: c.battle.single_step(), Hold.REPEATS),
    Binding("Comma", "Back one tick", {"COMMA": 0}, lambda c, _: c.battle.rewind(1), Hold.REPEATS),
    Binding("B", "Back one second", {"B": 0}, lambda c, _: c.battle.rewind(c.battle.ticks_a_second), Hold.REPEATS),
    Binding("-  +", "Slower, faster", _SPEED, lambda c, press: c.battle.shift_speed(press.value)),
    Binding("R", "Reset the battle", {"R": 0}, lambda c, _: c.battle.reset()),
    Binding("F5", "Save the battle", {"F5": 0}, lambda c, _: c.battle.save()),
    Binding("F6", "Save it as a page", {"F6": 0}, lambda c, _: c.save_page()),
    Binding("P", "Pause on a new rule", {"P": 0}, lambda c, _: c.toggle_pause_on_switch()),
    Binding("C", "Colour by rule", {"C": 0}, lambda c, _: c.toggle_colours()),
    Binding("F8", "Show what rules draw", {"F8": 0}, lambda c, _: c.next_drawings()),
    Binding("G", "Show or hide charts", {"G": 0}, lambda c, _: c.toggle_charts()),
    *_LOOKING,
    Binding("Esc", "Quit", {"ESCAPE": 0}, lambda c, _: c.back_out()),
)
MENU_BINDINGS = (
    Binding("Arrows", "Another scene", ROWS, lambda c, press: c.menu.move(press.value), Hold.REPEATS),
    Binding("Enter", "Play it", {"ENTER": 0, "NUM_ENTER": 0}, lambda c, _: c.menu.choose(c.menu.row)),
    Binding("Esc", "Go back", {"ESCAPE": 0, "F2": 0}, lambda c, _: c.menu.toggle()),
)
"""While the scene menu is open, no others work."""


def bindings_of(controls: Controls) -> list[Binding]:
    """Of the battle or the set-up, whichever is on show. Of two with one key, the later has it."""
    if controls.editor.is_set_up:
        return [*EDITING, *FIELD, *_LOOKING]
    return [*EDITING, *(_binding(looks, key) for looks in controls.painter.looks for key in looks.keys), *BINDINGS]


def _binding(looks: Looks, key: Key) -> Binding:
    label, names = key.names[0].capitalize(), dict.fromkeys(key.names, 0)
    return Binding(label, key.meaning, names, lambda c, _: c.take(looks, key.input), key.hold, key.listed)


def _by_key(bindings: Iterable[Binding]) -> dict[str, Binding]:
    return {name: binding for binding in bindings for name in binding.keys}


class Keyboard:
    """Runs bindings as keys are pressed and held. It times repeats itself, since platforms differ."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._due: dict[str, float | None] = {}  # for each held key, seconds until it repeats
        by_key = _by_key(bindings_of(controls))
        for binding in bindings_of(controls):
            for name in (name for name in binding.keys if by_key[name].meaning != binding.meaning):
                controls.tell(f'"{binding.meaning}" has no key: {name} means "{by_key[name].meaning}"')

    def press(self, name: str) -> None:
        self._due[name], before = None, self._bindings().keys()
        self._act(name, 1 / 60)
        if self._bindings().keys() != before:  # a key that is still held must not act on what has opened
            self._due.clear()

    def release(self, name: str) -> None:
        self._due = {held: due for held, due in self._due.items() if held.rpartition("+")[2] != name}

    def release_all(self) -> None:
        self._due.clear()
        self._controls.shift = False

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, 0.1)  # one slow frame must not turn a tap into a hold
        for name, due in self._due.items():
            hold = binding.hold if (binding := self._bindings().get(name)) else Hold.NOTHING
            if hold is Hold.GLIDES:
                self._act(name, seconds)
            elif hold is Hold.REPEATS:
                due = _REPEAT_DELAY if due is None else due - seconds  # this frame began before the press
                if due <= 0:
                    self._act(name, seconds)
                    due = max(due + _REPEAT_INTERVAL, 0)
                self._due[name] = due

    def _bindings(self) -> dict[str, Binding]:
        controls = self._controls
        return _by_key(
            PROMPT if controls.editor.prompt else MENU_BINDINGS if controls.menu.is_open else bindings_of(controls)
        )

    def _act(self, name: str, seconds: float) -> None:
        if (binding := self._bindings().get(name)) and binding.act:
            with self._controls.trying():
                binding.act(self._controls, Press(binding.keys[name], seconds))

"""The editor's keys. A card's button is made from its binding, so the two cannot differ."""

from collections.abc import Callable

from rulebots.editor.field_knobs import add_team, remove_team
from rulebots.editor.tools import TOOLS
from rulebots.frame import Hold
from rulebots.view.controls import Controls
from rulebots.view.input.binding import Binding, Press

ROWS = {"UP": -1, "DOWN": 1, "PAGEUP": -10, "PAGEDOWN": 10, "HOME": -999, "END": 999}
_TOOLS = {f"{pad}_{number + 1}": number for number in range(len(TOOLS)) for pad in ("KEY", "NUM")}


def _key(keys: str, meaning: str, act: Callable[[Controls], object], hold: Hold = Hold.NOTHING) -> Binding:
    return Binding(keys.split()[0], meaning, dict.fromkeys(keys.upper().split(), 0), lambda c, _: act(c), hold, False)


def _of_rule(act: Callable[[Controls], object]) -> Callable[[Controls], object]:
    """Nothing is done to a rule that cannot be seen."""
    return lambda c: act(c) if c.editor.minds_open else c.toggle_minds()


def _take_up(controls: Controls, press: Press) -> None:
    controls.editor.tools.take_up([*TOOLS][press.value])


def _move(controls: Controls, press: Press) -> None:
    if prompt := controls.editor.prompt:
        prompt.move(press.value)


SET_UP = _key("F3", "Edit", lambda c: c.editor.toggle_set_up())
MINDS = _key("F4", "Minds", lambda c: c.toggle_minds())
COMPARE = _key("F7", "Is it better?", lambda c: c.editor.compare(c.marked_team))
UNDO = _key("Ctrl+Z", "Undo", lambda c: c.editor.undo(), Hold.REPEATS)
REDO = _key("Ctrl+Y Ctrl+Shift+Z", "Redo", lambda c: c.editor.redo(), Hold.REPEATS)
SAVE = _key("Ctrl+S", "Save", lambda c: c.editor.save())
SAVE_AS = _key("F12 Ctrl+Shift+S", "Save as", lambda c: c.editor.save_as())
KIND = _key("Ctrl+K", "Another kind", lambda c: c.editor.choose_kind())
TAB = _key("Ctrl+T", "Next tab", _of_rule(lambda c: c.editor.minds.next_tab()))
ADD_RULE = _key("Ctrl+A", "Add", lambda c: c.editor.choose_rule())
NEW_RULE = _key("Ctrl+N", "New", lambda c: c.editor.new_rule())
SOURCE = _key("Ctrl+O", "Source", _of_rule(lambda c: c.editor.open_source()))
REMOVE_RULE = _key("Ctrl+D", "Remove", _of_rule(lambda c: c.editor.minds.remove()))
SWITCH_RULE = _key("Ctrl+E", "On", _of_rule(lambda c: c.editor.minds.switch()))
RAISE_RULE = _key("Ctrl+Up", "▲", _of_rule(lambda c: c.editor.minds.shift(-1)))
LOWER_RULE = _key("Ctrl+Down", "▼", _of_rule(lambda c: c.editor.minds.shift(1)))
EDITING = (
    *(SET_UP, MINDS, COMPARE, UNDO, REDO, SAVE, SAVE_AS, KIND, TAB),
    *(ADD_RULE, NEW_RULE, SOURCE, REMOVE_RULE, SWITCH_RULE, RAISE_RULE, LOWER_RULE),
)
"""These work both in a battle and in the set-up."""

PLAY = _key("Space", "Play from here", lambda c: c.editor.play())
DELETE = _key("Delete Backspace", "Delete", lambda c: c.editor.tools.delete())
BREAK_UP = _key("B", "Break up", lambda c: c.editor.tools.break_up())
ADD_TEAM = _key("T", "Add", lambda c: add_team(c.editor.tools))
REMOVE_TEAM = _key("Ctrl+Delete", "Remove", lambda c: remove_team(c.editor.tools))
FIELD = (
    *(PLAY, DELETE, BREAK_UP, ADD_TEAM, REMOVE_TEAM),
    Binding("1-9", "Take up a tool", _TOOLS, _take_up),
    Binding("Shift", "Add, or place finely"),
    Binding("Right drag", "Erase ground, or pan"),
    Binding("Tab", "Next team to place", {"TAB": 0}, lambda c, _: c.editor.tools.next_team()),
    Binding("Esc", "Put down, or quit", {"ESCAPE": 0}, lambda c, _: c.back_out()),
)

ACCEPT = _key("Enter Num_Enter", "OK", lambda c: c.editor.answer())
CANCEL = _key("Escape", "Cancel", lambda c: c.editor.cancel())
PROMPT = (
    ACCEPT,
    CANCEL,
    Binding("Arrows", "Another row", ROWS, _move, Hold.REPEATS),
    _key("Backspace", "Rub out", lambda c: c.editor.prompt.rub_out() if c.editor.prompt else None, Hold.REPEATS),
)
"""While a question is open, no others work."""

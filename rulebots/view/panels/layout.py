"""All the window's cards, from back to front."""

from collections.abc import Callable, Iterable, Iterator

from rulebots.view.controls import Controls
from rulebots.view.panels.editing.field_card import field_card
from rulebots.view.panels.editing.file_card import HEIGHT as FILE_HEIGHT
from rulebots.view.panels.editing.file_card import file_card, mode_buttons
from rulebots.view.panels.editing.minds_card import minds_card
from rulebots.view.panels.editing.prompt_card import prompt_card
from rulebots.view.panels.hero_card import hero_or_inspector
from rulebots.view.panels.inspector import WIDTH as INSPECTOR_WIDTH
from rulebots.view.panels.key_guide import key_guide
from rulebots.view.panels.menu import menu_card
from rulebots.view.panels.messages import NOTES_HEIGHT, error, notes
from rulebots.view.panels.scoreboard import CLOCK_HEIGHT, clock, scoreboard
from rulebots.view.panels.system_cards import claim_of, system_cards
from rulebots.view.panels.timeline import HEIGHT as TIMELINE_HEIGHT
from rulebots.view.panels.timeline import timeline
from rulebots.view.widgets import GAP, Widget

Card = Callable[[Controls], Iterable[Widget]]
"""Says what to show now. It holds no state, and needs no window."""
MARGINS = GAP + INSPECTOR_WIDTH - 4, max(TIMELINE_HEIGHT + 6, NOTES_HEIGHT)
"""The pixels that panels take on either side, and above and below."""
SMALLEST = 960, 540
"""The window that still has room for the arena between them."""


def columns(controls: Controls) -> list[Widget]:
    """The window's own cards at its sides, and the systems' in the room that those leave."""
    editor = controls.editor
    if editor.is_set_up:
        return [widget for card in (field_card, file_card, key_guide, mode_buttons) for widget in card(controls)]
    right_is_taken = controls.page.id is not None or controls.guide_open or editor.minds_open
    panels = [(looks, it) for looks, it in controls.painter.panels() if not (it.side == "right" and right_is_taken)]
    panels.sort(key=lambda pair: not pair[0].sides)
    last, height = (file_card, FILE_HEIGHT) if editor.minds_open or editor.is_edited else (clock, CLOCK_HEIGHT)
    own = [*scoreboard(controls, height + GAP + claim_of(panel for _, panel in panels))]
    own += [widget for card in (last, key_guide, mode_buttons) for widget in card(controls)]
    return [*own, *system_cards(controls, panels, own)]


def _when(is_shown: Callable[[Controls], bool], *cards: Card) -> Iterator[Card]:
    def sometimes(card: Card) -> Card:
        return lambda controls: card(controls) if is_shown(controls) else ()

    return map(sometimes, cards)


PANELS: tuple[Card, ...] = (
    *_when(lambda it: not it.menu.is_open, columns, minds_card),
    *_when(lambda it: not (it.menu.is_open or it.marks or it.editor.minds_open), hero_or_inspector),
    *_when(lambda it: not (it.menu.is_open or it.marks), timeline),
    *_when(lambda it: not it.menu.is_open, notes, error),
    *_when(lambda it: it.menu.is_open, menu_card),
    prompt_card,
)

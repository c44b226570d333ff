"""All the window's cards, from back to front."""

from collections.abc import Callable, Iterable, Iterator

from rulebots.view.controls import Controls
from rulebots.view.panels.hero_card import hero_or_inspector
from rulebots.view.panels.inspector import WIDTH as INSPECTOR_WIDTH
from rulebots.view.panels.key_guide import key_guide
from rulebots.view.panels.menu import menu_button, menu_card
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
    right_is_taken = controls.page.id is not None or controls.guide_open
    panels = [(looks, it) for looks, it in controls.painter.panels() if not (it.side == "right" and right_is_taken)]
    panels.sort(key=lambda pair: not pair[0].sides)
    own = [*scoreboard(controls, CLOCK_HEIGHT + GAP + claim_of(panel for _, panel in panels))]
    own += [widget for card in (clock, key_guide, menu_button) for widget in card(controls)]
    return [*own, *system_cards(controls, panels, own)]


def _when(menu_is_open: bool, *cards: Card) -> Iterator[Card]:
    def sometimes(card: Card) -> Card:
        return lambda controls: card(controls) if controls.menu.is_open == menu_is_open else ()

    return map(sometimes, cards)


PANELS: tuple[Card, ...] = (
    *_when(False, columns, hero_or_inspector, timeline, notes, error),
    *_when(True, menu_card),
)

"""Where the town's cards can go: in whatever the other cards leave of the window's two sides."""

from rulebots.view.controls import Controls
from rulebots.view.inspector import WIDTH as INSPECTOR_WIDTH
from rulebots.view.marks import GAP, WIDTH, Box, is_card
from rulebots.view.menu_panel import menu_button
from rulebots.view.panels import key_guide
from rulebots.view.scoreboard import clock, scoreboard
from rulebots.view.systems import SystemView
from rulebots.view.timeline import timeline

BETWEEN = 10


def free_columns(controls: Controls, asker: SystemView) -> tuple[Box, Box]:
    """The tallest gap on the left, and on the right."""
    marks = [mark for panel in (scoreboard, clock, key_guide, menu_button, timeline) for mark in panel(controls)]
    marks += [mark for view in controls.systems if view is not asker for mark in view.panel()]
    cards, camera = list(filter(is_card, marks)), controls.camera
    left = Box(GAP, GAP, WIDTH, camera.height - 2 * GAP)
    right = left._replace(left=camera.width - GAP + 4 - INSPECTOR_WIDTH, width=INSPECTOR_WIDTH)
    return _tallest_gap(left, cards), _tallest_gap(right, cards)


def _tallest_gap(column: Box, cards: list[Box]) -> Box:
    gaps, top = [], column.top
    for card in sorted(cards, key=lambda card: card.top):
        if card.left < column.left + column.width and column.left < card.left + card.width:
            gaps.append(column._replace(top=top, height=card.top - BETWEEN - top))
            top = max(top, card.top + card.height + BETWEEN)
    gaps.append(column._replace(top=top, height=column.top + column.height - top))
    return max(gaps, key=lambda gap: gap.height)

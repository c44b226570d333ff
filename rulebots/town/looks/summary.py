"""The cards for the whole town: its figures, its overlays, what holds it back, and the legend."""

from collections.abc import Iterator

from rulebots.frame import Bar, Button, Buttons, Heading, Legend, Panel, Totals, Value
from rulebots.frame.palette import ALARM, FAINT
from rulebots.frame.rows import Row
from rulebots.town.looks.overlays import OVERLAYS, Overlay
from rulebots.town.looks.surveys import Surveys
from rulebots.town.looks.tints import colour_of
from rulebots.town.town import Town

_MOST_HINDRANCES = 5
_WORDS = {"room": "No room to grow", "a road": "No road", "ruin": "Fire or ruin"}
_CHIPS = (
    ("problems", "desirability", "tax"),
    ("water", "food", "pottery", "cloth"),
    ("furniture", "wine", "religion"),
    ("entertainment", "schooling", "health"),
    ("fire", "collapse", "disease", "crime"),
)


def summary(town: Town, surveys: Surveys, overlay: Overlay | None) -> Iterator[Row]:
    homeless = f", and {town.table.homeless:,} homeless" * (town.table.homeless > 0)
    yield Totals({f"People{homeless}": town.population, "Treasury": town.treasury})
    yield Value(f"Day {town.day:,}", f"Tax {town.tax:,} a month", colour=FAINT)
    yield Heading("Overlays")
    for names in _CHIPS:
        yield Buttons([Button(it.capitalize(), ("toggle_overlay", it), overlay is OVERLAYS[it]) for it in names])
    yield Heading("Held back by")
    counts = surveys.hindrances().most_common(_MOST_HINDRANCES) if surveys.are_ready else None
    if not counts:
        yield Value("Counting…" if counts is None else "Nothing", colour=FAINT)
        return
    for name, count in counts:
        show_where = "toggle_overlay", name if name in OVERLAYS else "problems"
        yield Bar(_WORDS.get(name, name.capitalize()), count / counts[0][1], ALARM, count, show_where)


def legend_card(overlay: Overlay) -> Panel:
    legend = Legend({meaning: colour_of(tint) for tint, meaning in overlay.legend})
    return Panel(overlay.name.capitalize(), [legend], side="right", close=("toggle_overlay", overlay.name))

"""A user at the panels, without a window."""

from rulebots.frame.camera import wall_of
from rulebots.view.input.mouse import Mouse
from rulebots.view.panels.layout import PANELS
from rulebots.view.panels.system_cards import system_cards
from rulebots.view.widgets import Text, is_card


def words(panel, controls):
    return [widget.text for widget in panel(controls) if isinstance(widget, Text)]


def covering(controls):
    """The cards that lie on the arena or its wall."""
    camera = controls.camera
    across, up = ((side / 2 + wall_of(*camera.sides)) * camera.scale - 0.5 for side in camera.sides)
    cards = filter(is_card, (widget for panel in PANELS for widget in panel(controls)))
    return [
        card
        for card in cards
        if -across - card.width < card.left - camera.width / 2 < across
        and -up - card.height < card.top - camera.height / 2 < up
    ]


def looks_of(controls, name):
    return next(looks for looks in controls.painter.looks if looks.name == name)


def systems(controls):
    """The systems' cards alone."""
    return system_cards(controls, controls.painter.panels(), ())


class Hands:
    def __init__(self, controls):
        self.controls, self.mouse = controls, Mouse(controls)

    def look(self):
        self.controls.shown = [widget for panel in PANELS for widget in panel(self.controls)]
        return [widget for widget in self.controls.shown if isinstance(widget, Text)]

    def find(self, text, beside=None):
        """The mouse's place for the frontmost label with this text, on the line of another if given."""
        labels = self.look()
        line = beside and next(label.middle for label in reversed(labels) if label.text == beside)
        found = next(label for label in reversed(labels) if label.text == text and line in (None, label.middle))
        return found.x, self.controls.camera.height - found.middle

    def click(self, x, y, primary=True):
        self.look()
        self.mouse.press(x, y, primary)
        self.mouse.release(x, y, primary)

    def drag(self, start, end, primary=True):
        self.look()
        self.mouse.press(*start, primary)
        self.mouse.drag(*end, end[0] - start[0], end[1] - start[1])
        self.mouse.release(*end, primary)

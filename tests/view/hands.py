"""A user at the panels, without a window."""

from rulebots.view.marks import Text
from rulebots.view.mouse import Mouse
from rulebots.view.panels import PANELS


def words(panel, controls):
    return [mark.text for mark in panel(controls) if isinstance(mark, Text)]


class Hands:
    def __init__(self, controls):
        self.controls, self.mouse = controls, Mouse(controls)

    def look(self):
        self.mouse.shown = [mark for panel in PANELS for mark in panel(self.controls)]
        return [mark for mark in self.mouse.shown if isinstance(mark, Text)]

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

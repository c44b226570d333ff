"""The card that lists the keys. A click on a line does what its key does."""

from collections.abc import Iterator

from rulebots.frame.palette import FAINT, INK, WELL
from rulebots.view.controls import Controls
from rulebots.view.input.keys import bindings_of
from rulebots.view.widgets import GAP, WIDTH, Box, Button, Text, Widget


def key_guide(controls: Controls) -> Iterator[Widget]:
    if controls.editor.minds_open or (controls.page.id is not None and not controls.guide_open):
        return  # another card has its place
    bindings = [it for it in bindings_of(controls) if it.listed and (controls.guide_open or "H" in it.keys)]
    left = controls.camera.width - GAP - WIDTH
    pitch = min(max((controls.camera.height - 2 * GAP - 50) // len(bindings), 14), 25)
    yield Box(left, GAP, WIDTH, 20 + pitch * len(bindings))
    for row, binding in enumerate(bindings):
        middle, size = GAP + 10 + pitch // 2 + pitch * row, 10 if pitch > 20 else 8
        yield Box(left + 12, middle - pitch * 2 // 5, 74, pitch * 4 // 5, WELL, 4, 1)
        yield Text(binding.label, left + 49, middle, INK, size, "center")
        yield Text(binding.meaning, left + 96, middle, FAINT, size, room=WIDTH - 100)
        for place, click in enumerate(binding.clicks(controls)):  # a second takes over from the middle of the label
            yield Button(left + 49 * place, middle - pitch // 2, WIDTH - 49 * place, pitch, click)

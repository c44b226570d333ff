"""Which of some texts there is room to read."""

from collections.abc import Iterable

from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Text

_MOST = 100  # more would slow down panning


def legible(texts: Iterable[Text], camera: Camera) -> list[tuple[Text, int, int]]:
    """Those in view that do not run into an earlier one, each with its baseline's pixel."""
    kept: list[tuple[Text, int, int]] = []
    for text in texts:
        x, y = camera.to_pixels(*text.at)
        y, reach = y - 0.48 * text.size, half_width_of(text)
        if not (-reach < x < camera.width + reach and -40 < y < camera.height + 40):
            continue
        if all(abs(at - x) > reach + half_width_of(it) or abs(up - y) > 1.3 * text.size for it, at, up in kept):
            kept.append((text, round(x), round(y)))
            if len(kept) == _MOST:
                break
    return kept


def half_width_of(text: Text) -> float:
    return len(text.words) * text.size / 3

"""What a key does, and how the guide and the buttons name it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rulebots.frame import Hold
from rulebots.view.controls import Controls


class Press(NamedTuple):
    value: int  # what the binding gives for this key
    seconds: float  # for a key that glides, the time to cover


@dataclass(frozen=True)
class Binding:
    """A line of the guide. One without keys describes the mouse or a modifier."""

    label: str
    meaning: str
    keys: Mapping[str, int] = field(default_factory=dict)  # by their names in `arcade.key`, or such as "CTRL+SHIFT+S"
    act: Callable[[Controls, Press], object] | None = None
    hold: Hold = Hold.NOTHING
    listed: bool = True  # or else a card of its own shows it
    click: Callable[[Controls], object] | None = None  # in the guide, if not what its keys do

    def clicks(self, controls: Controls) -> list[Callable[[], object]]:
        """What the parts of its label do, from left to right."""
        if self.click:
            return [partial(self.click, controls)]
        values = dict.fromkeys(self.keys.values())
        return [partial(self.act, controls, Press(it, 0.25)) for it in values] if self.act and len(values) < 3 else []

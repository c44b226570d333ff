"""How an optional system joins the window: the module here that has its name holds a `SystemView` named `View`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from rulebots.combat.character import Character
from rulebots.engine.columns import Array
from rulebots.frame.palette import Colour

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from rulebots.view.controls import Controls
    from rulebots.view.figures import Figures
    from rulebots.view.keys import Binding
    from rulebots.view.layer import Decal, Layer
    from rulebots.view.marks import Mark


class Gauge(NamedTuple):
    """A bar on the hero's card."""

    name: str
    share: float
    colour: Colour
    dizzies: bool = False  # whether the view sways as it fills


class SystemView:
    """Override what the system needs. None of it takes a window."""

    def __init__(self, controls: "Controls") -> None:
        self.controls = controls
        self.bindings: Sequence[Binding] = ()
        """Its keys. They come first in the guide."""

    def floor(self, ctx: "ArcadeContext", decals: "Sequence[Decal]") -> "Decal | None":
        """What fills the window in place of the arena, and draws the arena's `decals` where it wants them."""
        return None

    def layer(self, ctx: "ArcadeContext") -> "Layer | None":
        """For what strokes cannot draw. It is asked once, and drawn just above the ground."""
        return None

    def below(self) -> Sequence[Array]:
        """Strokes to draw under the fighters."""
        return ()

    def above(self) -> Sequence[Array]:
        return ()

    def figures(self) -> "Figures | None":
        """The fighters, if they are not to be drawn just as the table has them."""
        return None

    def panel(self) -> "Iterable[Mark]":
        return ()

    def hint(self) -> str | None:
        """What to do next, for the top of the window. With "", not even the usual hint is shown."""
        return None

    def dismiss(self) -> bool:
        """Offered a right click or Esc. Returns whether it had something to put down or close."""
        return False

    def lines(self, me: Character) -> dict[str, object]:
        """What to add to the inspector's account of a fighter's state."""
        return {}

    def gauges(self, me: Character) -> Sequence[Gauge]:
        return ()

    def carried(self, me: Character) -> dict[str, int]:
        """What to list on the hero's card."""
        return {}

    def click(self, x: float, y: float) -> bool:
        """Offered a click at a point of the arena. Returns whether it took it."""
        return False

    def press(self, x: float, y: float, primary: bool) -> bool:
        """Offered a press at a point of the arena. If it takes it, it gets the drag and the release too."""
        return False

    def drag(self, x: float, y: float) -> None:
        pass

    def release(self, x: float, y: float) -> None:
        pass


def views_of(controls: "Controls") -> list[SystemView]:
    modules = (f"{__name__}.{name}" for name in controls.battle.world.systems)
    return [import_module(module).View(controls) for module in modules if find_spec(module)]

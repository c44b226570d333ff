"""How a system is seen and played."""

import itertools
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rulebots.core.vec import Vec
from rulebots.frame.fighters import Fighters
from rulebots.frame.frame import Layer
from rulebots.frame.inputs import Call, Input, Key
from rulebots.frame.rows import Gauge, Panel, Side
from rulebots.frame.shapes import Floor, Picture, Shape
from rulebots.frame.viewer import Viewer

Drawing = Iterable[Shape | Layer]
_VERSIONS = itertools.count(1)


class Looks:
    """Override what your system needs. Each viewer has an instance, so its attributes are no part of the battle."""

    keys: Sequence[Key] = ()
    pictures: Mapping[str, Picture | str] = {}
    """For sprites and tiles, by name. A path is from the folder of the file that holds the class."""
    sides: Sequence[Side] = ()
    """Those that its panels fill, where a window then begins with its own cards closed."""
    paces = False
    """Whether `pace` plays the ticks, in place of the clock."""

    def __init_subclass__(cls) -> None:
        if "pictures" in vars(cls):
            folder = Path(getattr(sys.modules.get(cls.__module__), "__file__", "")).parent.resolve()
            cls.pictures = {name: it if callable(it) else folder / it for name, it in cls.pictures.items()}

    def __init__(self, viewer: Viewer, name: str) -> None:
        self.viewer, self.world, self.name = viewer, viewer.world, name
        self._kept: dict[tuple[object, str], tuple[object, Layer]] = {}

    @property
    def system(self) -> Any:
        """The system's own object. In an open world, it is that of the region being drawn."""
        return self.world.systems[self.name]

    # What is drawn

    def floor(self) -> Floor | None:
        """What to have in place of flagstones."""
        return None

    def ground(self) -> Drawing:
        """What lies on the floor."""
        return ()

    def below(self) -> Drawing:
        """What is drawn under the fighters."""
        return ()

    def above(self) -> Drawing:
        return ()

    def keep(self, name: str, key: object, draw: Callable[[], Iterable[Shape]]) -> Layer:
        """A layer that is drawn again, with a new version, only when `key` differs from last time."""
        kept = self._kept.get(place := (self.world.table, name))
        if kept is None or kept[0] != key:
            kept = self._kept[place] = key, Layer(f"{self.name}.{name}", tuple(draw()), next(_VERSIONS))
        return kept[1]

    def pose(self, fighters: Fighters) -> Fighters:
        """For drawing them otherwise than as the world has them, such as between two cells."""
        return fighters

    def fallen(self) -> Fighters | None:
        """Bodies that the world has removed, where they are not to fade by its ticks."""
        return None

    def neighbours(self) -> Iterable[Vec]:
        """For a world of several arenas: yield the centre of each other one in view, while it has the focus."""
        return ()

    # What is said

    def panels(self) -> Iterable[Panel]:
        return ()

    def hint(self) -> str | None:
        """What to do next, for the top of the window. With "", not even the usual hint is shown."""
        return None

    def inspect(self, me: Any) -> Mapping[str, object]:
        """What the inspector adds about a fighter."""
        return {}

    def gauges(self, me: Any) -> Iterable[Gauge]:
        """For the hero's card."""
        return ()

    def carried(self, me: Any) -> Mapping[str, int]:
        """Likewise."""
        return {}

    # What is done

    def send(self, method: str, *arguments: object) -> None:
        """Call a method of the system, by way of the log, so that a rewind replays it."""
        self.viewer.change(Call(self.name, method, arguments))

    def take(self, input: Input) -> None:
        """Act on a key or a button. It names a method of these looks or, if they have none such, one to `send`."""
        method, *arguments = (input,) if isinstance(input, str) else input
        if method in vars(Looks) or not hasattr(self, method):
            self.send(method, *arguments)
        else:
            getattr(self, method)(*arguments)

    def click(self, at: Vec) -> bool:
        """Offered a click on the arena. Returns whether it took it."""
        return False

    def press(self, at: Vec, primary: bool) -> bool:
        """Offered a mouse button as it goes down. If it takes it, it gets the `release`, and there is no click."""
        return False

    def release(self, at: Vec) -> None:
        pass

    def dismiss(self) -> bool:
        """Offered a right click or Esc. Returns whether it had something to put down or close."""
        return False

    # As time passes, for a viewer who stays

    def open(self) -> None:
        """Called once, before the first frame."""

    def ticked(self) -> None:
        """Called after every tick."""

    def jumped(self) -> None:
        """Called after a rewind or a reset."""

    def pace(self, seconds: float) -> None:
        """With `paces`, called once a frame, paused or not."""

    def follow(self) -> None:
        """Called whenever the world may have moved on, before it is drawn. It may move the camera."""

    def pending(self) -> Iterable[Any]:
        """Changes that have waited, so as to cost no rewound future, until the battle is changed or played on."""
        return ()

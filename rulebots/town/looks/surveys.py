"""The figures that the cards and overlays show. A large town is surveyed less often, so that frames stay short."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from rulebots.engine.columns import Array
from rulebots.engine.kernel import kernel_of
from rulebots.frame import Viewer
from rulebots.town import advice
from rulebots.town.town import Town

T = TypeVar("T")
_BUILDINGS_A_TICK = 800


def town_of(viewer: Viewer) -> Town:
    town: Town = viewer.world.systems["town"]
    return town


def moment(viewer: Viewer, *, rough: bool = False) -> object:
    """Differs whenever the town may. While it is playing, a `rough` one keeps for some ticks."""
    world, town = viewer.world, town_of(viewer)
    tick, stride = world.table.tick, 6 + town.table.count // _BUILDINGS_A_TICK
    meddling = world.table.version - tick
    return town, id(town.levels), meddling, tick - tick % stride * (rough and not viewer.paused)


class Kept(Generic[T]):
    """The last thing made, for as long as its key is the same."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        if self._last is None or self._last[0] != key:
            self._last = key, make()
        return self._last[1]


class Surveys:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._hindrances: Kept[Counter[str]] = Kept()

    @property
    def are_ready(self) -> bool:
        """Without its machine code, a survey would stall the window."""
        table = town_of(self._viewer).table
        codes = [kernel_of(kernel).code_in(table) for kernel in (advice.survey, advice.gauge)]
        return not self._viewer.is_live or all(code.entry or code.reasons for code in codes)

    def hindrances(self) -> Counter[str]:
        return self._hindrances.get(moment(self._viewer, rough=True), town_of(self._viewer).hindrances)

    def problems(self) -> Array:
        """By slot, as bits."""
        town = town_of(self._viewer)
        town.clock.notice_ground()
        return advice.problems(town.table)

    def supplies(self, need: int) -> Array:
        """By slot."""
        advice.gauge(table := town_of(self._viewer).table, need)
        return table.array("supplied")[: table.count]

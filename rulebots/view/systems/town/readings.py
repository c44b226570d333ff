"""The figures that the cards and overlays show. A large town is surveyed less often, so that frames stay short."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from rulebots.engine.columns import Array
from rulebots.engine.kernel import kernel_of
from rulebots.town import Town, advice
from rulebots.view.controls import Controls

T = TypeVar("T")
_BUILDINGS_A_TICK = 800


def town_of(controls: Controls) -> Town:
    town: Town = controls.battle.world.systems["town"]
    return town


def moment(controls: Controls, *, rough: bool = False) -> object:
    """Differs whenever the town may. While it is playing, a `rough` one keeps for some ticks."""
    battle, town = controls.battle, town_of(controls)
    tick, stride = battle.world.table.tick, 6 + town.table.count // _BUILDINGS_A_TICK
    meddling = battle.world.table.version - tick
    return town, id(town.levels), meddling, tick - tick % stride * (rough and not battle.paused)


class Kept(Generic[T]):
    """The last thing made, for as long as its key is the same."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        if self._last is None or self._last[0] != key:
            self._last = key, make()
        return self._last[1]


class Readings:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._hindrances: Kept[Counter[str]] = Kept()

    @property
    def are_ready(self) -> bool:
        """Without its machine code, a survey would stall the window."""
        table = town_of(self._controls).table
        if self._controls.battle.is_starting:
            return False
        return all([kernel_of(kernel).on(table) for kernel in (advice.survey, advice.gauge)])  # noqa: C419 - ask both

    def hindrances(self) -> Counter[str]:
        return self._hindrances.get(moment(self._controls, rough=True), town_of(self._controls).hindrances)

    def problems(self) -> Array:
        """By slot, as bits."""
        town = town_of(self._controls)
        town.clock.notice_ground()
        return advice.problems(town.table)

    def supplies(self, need: int) -> Array:
        """By slot."""
        advice.gauge(table := town_of(self._controls).table, need)
        return table.array("supplied")[: table.count]

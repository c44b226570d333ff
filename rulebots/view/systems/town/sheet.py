"""The map's tiles, with an overlay and a tool's preview laid over them."""

import numpy as np

from rulebots.engine.columns import Array
from rulebots.view.controls import Controls
from rulebots.view.systems.town.builder import Builder, Plan
from rulebots.view.systems.town.overlays import Overlay
from rulebots.view.systems.town.readings import Kept, Readings, moment, town_of
from rulebots.view.systems.town.tiles import TINT_SHIFT, Tiles


class Sheet:
    def __init__(self, controls: Controls, readings: Readings, builder: Builder) -> None:
        self._controls, self._readings, self._builder = controls, readings, builder
        self._tiles = Tiles()
        self._tints: Kept[Array] = Kept()
        self._cells: Kept[Array] = Kept()

    def cells(self, overlay: Overlay | None, plan: Plan | None) -> Array:
        """While nothing happens, it is the very same array."""
        overlay = overlay if overlay and self._readings.are_ready else None
        key = moment(self._controls), moment(self._controls, rough=True), overlay, plan
        return self._cells.get(key, lambda: self._compose(overlay, plan))

    def _compose(self, overlay: Overlay | None, plan: Plan | None) -> Array:
        table = town_of(self._controls).table
        cells = self._tiles.of(table)
        if overlay:
            key = moment(self._controls, rough=True), overlay
            cells = cells | self._tints.get(
                key, lambda: overlay.tints(table, self._readings).astype(np.uint32) << TINT_SHIFT
            )
        if plan:
            self._builder.preview(plan, cells := cells.copy())
        return cells

"""The map's tiles, with an overlay and a tool's preview laid over them."""

import numpy as np

from rulebots.engine.columns import Array
from rulebots.frame import Viewer
from rulebots.town.looks.builder import Builder, Plan
from rulebots.town.looks.overlays import Overlay
from rulebots.town.looks.surveys import Kept, Surveys, moment, town_of
from rulebots.town.looks.tiles import TINT_SHIFT, Cells


class TileMap:
    def __init__(self, viewer: Viewer, surveys: Surveys, builder: Builder) -> None:
        self._viewer, self._surveys, self._builder = viewer, surveys, builder
        self._tiles = Cells()
        self._tints: Kept[Array] = Kept()
        self._cells: Kept[Array] = Kept()
        self._latest: Array = np.zeros(0, np.uint32)
        self.changes = 0
        """How often `cells` has differed from the time before."""

    def cells(self, overlay: Overlay | None, plan: Plan | None) -> Array:
        overlay = overlay if overlay and self._surveys.are_ready else None
        key = moment(self._viewer), moment(self._viewer, rough=True), overlay, plan
        cells = self._cells.get(key, lambda: self._compose(overlay, plan))
        self.changes += cells is not self._latest and not np.array_equal(cells, self._latest)
        self._latest = cells
        return cells

    def _compose(self, overlay: Overlay | None, plan: Plan | None) -> Array:
        table = town_of(self._viewer).table
        cells = self._tiles.of(table)
        if overlay:
            key = moment(self._viewer, rough=True), overlay
            cells = cells | self._tints.get(
                key, lambda: overlay.tints(table, self._surveys).astype(np.uint32) << TINT_SHIFT
            )
        if plan:
            self._builder.preview(plan, cells := cells.copy())
        return cells

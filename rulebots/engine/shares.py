"""Running a tick's compiled rules on several threads, and gathering what they command."""

from collections.abc import Callable

from rulebots.engine.kernel import kernel_of
from rulebots.engine.schedule import copy_plan, sweep_share, undo
from rulebots.engine.state.pool import StateColumns
from rulebots.engine.threads import Lane, Threads

_ORDERS = ("order_what", "order_source", "order_target", "order_key", "order_amount")
_WHERE_IT_STOPPED = (
    "queue",
    "starts",
    "cursor",
    "out",
    "stopped",
    "stopped_batch",
    "stopped_step",
    "stopped_chunk",
    "stopped_end",
)


class Shares:
    def __init__(self, table: StateColumns, threads: Threads) -> None:
        self._table, self._threads = table, threads
        self._lanes: list[Lane] = []
        """Those among which the queue is divided, if it is."""
        self._planned: object = None

    def disband(self) -> bool:
        """Have the next grouping take in all rows. Returns whether there was any need."""
        was_shared, self._lanes = bool(self._lanes), []
        if was_shared:
            self._table.regroup = 1
        return was_shared

    def run(self, planned: object, resume: Callable[[], None]) -> bool:
        """Returns False, with nothing done, if it is for one thread after all.

        Where a lane hands back, `resume` finishes its share on this thread, once all the others have stopped.
        """
        table, lanes = self._table, self._threads.lanes()
        if not (lanes and (code := kernel_of(sweep_share).code_in(table)).entry):
            return False
        if table.states:
            self._divide_pool(lanes)
            lanes = self._threads.lanes()
        is_new = lanes is not self._lanes
        for lane in lanes if is_new or planned is not self._planned else ():
            copy_plan(table, lane)
        self._lanes, self._planned = lanes, planned
        finished = self._threads.run(code, lanes, 1 if is_new else table.regroup)
        table.regroup = 0
        if table.states:
            table.pool_used, table.pool_room = lanes[-1].cells["pool_used"][0], len(table.array("state_pool"))
        if all(finished):
            for lane in lanes:
                self._take_orders(lane, "orders")
        else:
            self._resume_each(lanes, resume)
        return True

    def _resume_each(self, lanes: list[Lane], resume: Callable[[], None]) -> None:
        table, stopped = self._table, [lane for lane in lanes if lane.cells["stopped"][0]]
        try:
            for lane in stopped:  # first, since Python may move what the undo logs point at
                undo(lane.cells["undo_log"], lane.cells["undos"][0])
            resume()
            for lane in lanes:
                self._take_orders(lane, "kept_orders" if lane in stopped else "orders")
                if lane in stopped:
                    for name in _WHERE_IT_STOPPED:
                        cells = lane.arrays[name][: len(table.array(name))]
                        table.array(name)[: len(cells)] = cells
                    table.undos, table.kept_orders = 0, table.orders
                    resume()
        finally:
            self.disband()
            for lane in lanes:
                lane.cells["stopped"][0] = lane.cells["orders"][0] = 0

    def _take_orders(self, lane: Lane, count: str) -> None:
        table, given = self._table, lane.cells[count][0]
        table.reserve_orders(given)
        first = table.orders
        for name in _ORDERS:
            getattr(table, name)[first : first + given] = lane.cells[name][:given]
        table.orders, lane.cells["orders"][0] = first + given, 0

    def _divide_pool(self, lanes: list[Lane]) -> None:
        """Each lane adds its runs of state to a stretch of its own."""
        table = self._table
        if 2 * table.pool_used >= table.pool_room:
            table.sweep_pool(len(lanes))
        stretch = (table.pool_room - table.pool_used) // (len(lanes) + 1)
        for number, lane in enumerate(self._threads.lanes(), 1):
            lane.cells["pool_used"][0] = table.pool_used + number * stretch
            lane.cells["pool_room"][0] = table.pool_used + (number + 1) * stretch
        table.pool_room = table.pool_used + stretch

"""Running pure functions in other processes: on this machine's cores, or on a Dask cluster."""

from rulebots.jobs.bundle import Bundle
from rulebots.jobs.child import Lost, meter
from rulebots.jobs.executor import Executor, LocalExecutor, open_executor

__all__ = ["Bundle", "Executor", "LocalExecutor", "Lost", "meter", "open_executor"]

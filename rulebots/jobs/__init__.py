"""Running pure functions in other processes: on this machine's cores, or on a Dask cluster.

It imports only `core`, and knows nothing of worlds.
"""

from rulebots.jobs.bundle import Bundle
from rulebots.jobs.child import Lost
from rulebots.jobs.opening import open_executor

__all__ = ["Bundle", "Lost", "open_executor"]

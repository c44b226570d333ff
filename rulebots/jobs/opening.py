"""Choosing where tasks run."""

from rulebots.core.errors import InputError
from rulebots.jobs.executor import Executor, LocalExecutor


def open_executor(*, workers: int | None = None, cluster: str | None = None) -> Executor:
    """This machine's cores, or the Dask scheduler at the address `cluster`."""
    if cluster is None:
        return LocalExecutor(workers)
    if workers is not None:
        raise InputError("a cluster has its own workers. Give a number of workers or a cluster, not both")
    try:
        from rulebots.jobs.cluster import ClusterExecutor
    except ImportError as error:
        raise InputError(f"a cluster needs Dask ({error}). Run: pip install 'rulebots[cluster]'") from None
    return ClusterExecutor(cluster)

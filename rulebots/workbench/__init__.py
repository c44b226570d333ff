"""See why, edit live, rewind and check. `bench.Workbench` is what a window drives; nothing here needs one.

It imports `files` and what lies below that, and no system.
"""

from rulebots.workbench.bench import Workbench
from rulebots.workbench.changes import Spawn

__all__ = ["Spawn", "Workbench"]

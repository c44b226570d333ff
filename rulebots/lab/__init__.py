"""Many battles and their statistics: is a change really better?

It imports `files`, `jobs` and what lies below them, and no system and no window.
"""

from rulebots.lab.ablation import Ablation, ablate
from rulebots.lab.battles import Battle, BattleFailed
from rulebots.lab.comparison import Comparison, compare
from rulebots.lab.round_robin import Tournament, tournament
from rulebots.lab.tuning import Tuning, tune

Result = Comparison | Ablation | Tuning | Tournament

__all__ = [
    "Ablation",
    "Battle",
    "BattleFailed",
    "Comparison",
    "Tournament",
    "Tuning",
    "ablate",
    "compare",
    "tournament",
    "tune",
]

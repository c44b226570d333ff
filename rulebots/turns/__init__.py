"""Turn-based play, and an action queue for any game. What is exported here needs only the standard library.

The other modules import `world` and what lies below that, and no other system.
"""

from rulebots.turns.action import Action, ActionList, Trigger
from rulebots.turns.parts import Ability, Filter, IllegalOrder, Processor
from rulebots.turns.queue import ActionProcessor, QueueError

__all__ = [
    "Ability",
    "Action",
    "ActionList",
    "ActionProcessor",
    "Filter",
    "IllegalOrder",
    "Processor",
    "QueueError",
    "Trigger",
]

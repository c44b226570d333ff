"""An action queue for turn-based games. What is exported here needs only the standard library.

The other modules make a World turn-based, and are loaded by the worlds that ask for it.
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

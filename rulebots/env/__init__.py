"""A scene as an environment for learning: PettingZoo's parallel interface, and a batched form of arrays.

It needs the extra `learn`. It imports `files` and what lies below that, and `view` to render.
"""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError('rulebots.env needs PettingZoo. In a clone: pip install ".[learn]"', name="pettingzoo")

from rulebots.env.batched import BatchedEnv, Step, default_reward
from rulebots.env.boiling import Order, boil_down
from rulebots.env.parallel import BattleEnv

__all__ = ["BatchedEnv", "BattleEnv", "Order", "Step", "batched_env", "boil_down", "default_reward", "parallel_env"]

parallel_env, batched_env = BattleEnv, BatchedEnv

"""The served world: a grid of servers that share only a config and a key, and the client that plays it, in `client/`.

It imports `web`, `regions` and what lies below them, and never a window library.
"""

from rulebots.server.bot import Bot

__all__ = ["Bot"]

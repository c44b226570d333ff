"""What one server takes. docs/reference/limits.md lists these."""

MAX_SIDE = 5
"""Of the grid of servers."""
MAX_ALLIES = 8
MAX_PLAYERS = 200
MAX_CONNECTIONS = 600
MAX_HEROES = 100_000
"""That a server has on record, at which it makes no new ones."""
MAX_NAME = 20
MAX_MESSAGE = 2**16
"""In bytes."""
MAX_TICKET = MAX_MESSAGE - 1024
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 100, 300
JOINS_A_SECOND, JOINS_AT_ONCE = 5, 20
"""Each may wait for the disk."""
BYTES_A_SECOND = 28_000
"""That a client is sent, once it has the scenery."""
PATIENCE = 10.0
"""Seconds in which a client must say its first word, and take whatever it is sent."""

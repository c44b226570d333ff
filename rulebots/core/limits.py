"""How large a battle may be. Past these, input is refused before anything is allocated."""

MAX_TEAMS = 32
MAX_FIGHTERS = 2_000_000
MAX_KINDS = 256
MAX_STATS = 256
MAX_MEMORIES = 1024
MAX_STATE = 2**18
"""Words in one instance of typed state: one for each number, fighter or letter."""
MAX_ALL_STATE = 2**26
MAX_RULES = 1_000
MAX_SIZE = 1_000_000
MAX_MAP_SIDE = 1024
MAX_STOPS = 64
"""Of one route."""
MAX_SQUADS = 1024
MAX_SQUAD = 10_000
"""Members of one squad."""
MAX_PARTS = 32
"""Of one combinator."""
MAX_NESTING = 8
"""Of combinators inside one another."""
MAX_WEIGHTS = 1_000_000
"""Of one Policy."""
MAX_AGENTS = 2_000_000
"""Of an environment, in all its battles."""
MAX_BATTLES = 4096
"""That one environment plays at once."""
MAX_THREADS = 256
MAX_SEED = 2**63 - 1
MAX_COMMANDS = 50_000_000
"""Of `hurt`, `heal` and the like, in one tick."""
MAX_TURN_SECONDS = 5.0
"""For which one method of a rule may run in Python for one fighter."""
MAX_STROKES = 2**17
"""Of `me.draw`, in one tick on one thread. Any more are not shown."""
MAX_STROKE_TEXT = 200

"""The bits by which searches tell sides, kinds and bodies apart."""

from typing import Any

from rulebots.core.limits import MAX_TEAMS

NEUTRAL = -1
TEAMS = (1 << MAX_TEAMS + 1) - 2
"""Every team's bit. The lowest bit is the neutrals'."""
BODY = 1 << MAX_TEAMS + 1
LIVING = BODY - 1
_KIND_BITS = 29


def team_bit(team: int) -> int:
    return 1 << team + 1


def kind_bit(team: int, kind: int) -> int:
    """Shared by few other pairs of team and kind, so a search for a rare kind skips most of the arena."""
    return BODY << 1 + (team + 1 + 4 * kind) % _KIND_BITS


def living_badge(team: Any, kind: Any) -> Any:
    return team_bit(team) | kind_bit(team, kind)

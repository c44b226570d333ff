"""Rules, actors and repositories. Standard library only, so they fit anyone's game."""

from rulebots.core.actor import Actor
from rulebots.core.repository import Repository
from rulebots.core.rule import IRule, Rule

__all__ = ["Actor", "IRule", "Repository", "Rule"]

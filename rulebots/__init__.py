"""Write NPC combat behaviour as plain Python rules, and watch thousands of them fight.

This gathers the public names from every package, and no package imports it but the command line.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulebots.core.actor import Actor
from rulebots.core.errors import InputError, RuleError
from rulebots.core.repository import Repository
from rulebots.core.rule import IRule, Rule
from rulebots.core.vec import Vec

if TYPE_CHECKING:
    from rulebots.combat.character import Character
    from rulebots.files.save import save
    from rulebots.files.scene import load_scene
    from rulebots.host import Host
    from rulebots.systems import System
    from rulebots.view import play
    from rulebots.web.recording import Recording
    from rulebots.workbench.why import why
    from rulebots.world.world import World

__all__ = [
    "Actor",
    "Character",
    "Host",
    "IRule",
    "InputError",
    "Recording",
    "Repository",
    "Rule",
    "RuleError",
    "System",
    "Vec",
    "World",
    "load_scene",
    "play",
    "save",
    "why",
]

# Loaded on first use, so that the core alone needs neither NumPy nor arcade.
_HOMES = {
    "Character": "combat.character",
    "Host": "host",
    "Recording": "web.recording",
    "System": "systems",
    "World": "world.world",
    "load_scene": "files.scene",
    "play": "view",
    "save": "files.save",
    "why": "workbench.why",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""Systems that are imported only by the worlds that name them."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rulebots.core.errors import InputError, suggest

if TYPE_CHECKING:  # reading a scene does not load the engine
    from rulebots.engine.system import System

OPTIONAL: tuple[str, ...] = ("turns", "crafting", "town", "life", "regions")
"""Each is a package of rulebots, and the name of its section in a scene.

It has three modules. `section.read(section, path)` turns what the scene at `path` says into settings, with any files
inlined. `system.load(settings)` gives its System. `rules.__all__` lists its stock rules.
"""


def module_of(name: str, part: str) -> ModuleType:
    if name not in OPTIONAL:
        raise InputError(f'no system named "{name}". {suggest(name, OPTIONAL)}')
    return import_module(f"rulebots.{name}.{part}")


def load_system(name: str, settings: Mapping[str, Any]) -> "System":
    """`settings` hold only what JSON can, and refer to no file, so that a save can store them."""
    system: System = module_of(name, "system").load(settings)
    return system


def with_live(own: Mapping[str, Any], edited: Mapping[str, Any], live: Sequence[str]) -> dict[str, Any]:
    """Settings whose `live` keys are as edited, and the rest as they were."""
    return {key: own[key] for key in own if key not in live} | {key: edited[key] for key in live if key in edited}

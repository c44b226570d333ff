"""Loading a scene for an experiment: which of the user's files it needs, and whether its rules compile."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rulebots.core.errors import InputError
from rulebots.engine.machine_code import finish
from rulebots.files.scene import build_world
from rulebots.files.sources import needed, noting_reads
from rulebots.lab.variant import Variant
from rulebots.world.world import World


def load(variant: Variant) -> tuple[World, set[Path]]:
    """A world, and its files: the scene, its maps, its rule files, and the data beside those that they read."""
    with noting_reads() as opened:
        world = build_world(variant.scene(), variant.path)
    files = needed({variant.path, *world.rule_files}, opened, variant.path.parent)
    return world, files | set(_through_links(variant, files))


def rehearse(variant: Variant) -> None:
    """Report a value that the scene cannot take, before any battle is played."""
    try:
        build_world(variant.scene(), variant.path)
    except InputError as error:
        hint = " Give a range a step, as in 1:8:1" * ("whole number" in str(error))
        raise InputError(f"with {variant.name}: {error}{'.' * bool(hint)}{hint}") from None


def is_all_compiled(world: World) -> bool:
    """Whether the rules of every kind, those still to arrive too, need no Python. It waits to find out."""
    world.prepare(wait=False)
    rules = [rule for runner in world.runners for rule in runner.compiled_rules]
    if not any(rule.reasons for rule in rules):
        finish([runner.table for runner in world.runners])
    return all(rule.entry for rule in rules)


def installed_code(world: World) -> list[bytes]:
    """The source of every rule's module, including those that are installed and so do not travel."""
    sources = set()
    for kind in world.factory.kinds.values():
        for rule in kind.rules:
            with suppress(TypeError, OSError):
                sources.add(Path(inspect.getfile(type(rule))).read_bytes())
    return sorted(sources)


def _through_links(variant: Variant, files: set[Path]) -> Iterator[Path]:
    """The same files by the paths that the scene uses, where those lead through a link to a folder."""
    for folder in {path.parent for path in variant.named_files()}:
        real = folder.resolve()
        yield from (folder / path.relative_to(real) for path in files if path.is_relative_to(real))

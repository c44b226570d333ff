"""The systems of one world: making them, starting them, and taking edits to their settings and their code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rulebots.core.errors import InputError, users_code
from rulebots.systems.plugins import check_names, installed, is_system
from rulebots.systems.system import System

Settings = Mapping[str, Any]
Wanted = Mapping[Any, Settings] | Sequence[str | type[System]]
"""Each by its class, or by the name that it is installed under, with any settings."""


def classes_of(wanted: Wanted | None) -> dict[type[System], Settings]:
    """In the order of their names, which is the order in which they start and step."""
    given = wanted if isinstance(wanted, Mapping) else {key: {} for key in wanted or ()}
    classes = {key if is_system(key) else installed(key): settings for key, settings in given.items()}
    check_names(classes)
    return dict(sorted(classes.items(), key=lambda pair: pair[0].name))


def with_live(own: Settings, edited: Settings, live: Sequence[str]) -> dict[str, Any]:
    """Settings whose `live` keys are as edited, and the rest as they were."""
    return {key: own[key] for key in own if key not in live} | {key: edited[key] for key in live if key in edited}


class Plugins(Mapping[str, System]):
    """By name."""

    def __init__(self, wanted: Wanted | None) -> None:
        self._systems: dict[str, System] = {}
        for cls, settings in classes_of(wanted).items():
            if cls.declared.settings or "check" in vars(cls):
                cls.check(settings)
            self._systems[cls.name] = cls(settings)
        self.mechanics = [system.mechanics() for system in self.values()]

    def __getitem__(self, name: str) -> System:
        return self._systems[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._systems)

    def __len__(self) -> int:
        return len(self._systems)

    @property
    def classes(self) -> dict[str, type[System]]:
        return {name: type(system) for name, system in self.items()}

    @property
    def settings(self) -> dict[str, dict[str, Any]]:
        return {name: system.settings for name, system in self.items()}

    @property
    def stepping(self) -> list[System]:
        """Those with something to do after each tick."""
        return [system for system in self.values() if type(system).step is not System.step or system.declared.data]

    def events(self, taken: Iterable[str]) -> list[str]:
        """Those that they declare, besides the ones that the tick itself announces."""
        for system in self.values():
            for name in system.declared.events.keys() & taken:
                raise InputError(f'{type(system).__name__} ({system.origin}): the event "{name}" exists. Rename it')
        return [name for system in self.values() for name in system.declared.events]

    def attach(self, world: Any) -> dict[str, Any]:
        for system in self.values():
            system.world = world
            system.declared.copy_settings(system, world.table)
        return {name: system if (own := system.attach()) is None else own for name, system in self.items()}

    def start(self) -> None:
        for system in self.values():
            with users_code(f"{type(system).__name__} could not start"), system._at_work():
                system.start()

    def revised(self, name: str, settings: Settings) -> dict[str, Any]:
        return with_live(self[name].settings, settings, self[name].live)

    def revise(self, name: str, settings: Settings) -> None:
        system = self[name]
        if (revised := self.revised(name, settings)) != system.settings:
            system.revise(revised)
            system.settings = revised
            system.declared.copy_settings(system, system.world.table)

    def can_recode(self, cls: type[System]) -> bool:
        """Whether this is another version of a system here, which declares the same."""
        system = self.get(cls.name)
        return system is not None and type(system) is not cls and system.declared.layout == cls.declared.layout

    def recode(self, cls: type[System]) -> None:
        if self.can_recode(cls):
            system = self[cls.name]
            system.__class__ = cls
            cls.declared.copy_settings(system, system.world.table)

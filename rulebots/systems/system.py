"""The base class of every system."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, RuleError, blame
from rulebots.engine.columns import Array
from rulebots.engine.kernel import kernel_of
from rulebots.engine.mechanics import Mechanics
from rulebots.frame import Looks
from rulebots.systems.arrays import Fighters
from rulebots.systems.declared import Declared

F = TypeVar("F", bound=Callable[..., None])
NAME = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"


def compiled(step: F) -> F:
    """Run a system's `step` as machine code. Its `self` has the data, the settings, `fighters` and `tick`."""
    if step.__name__ != "step":
        raise InputError(f"@compiled is for a system's step. What that calls, such as {step.__name__}, needs nothing")
    vars(step)["is_compiled"] = True
    return step


class System:
    """Declare data, settings and events in the class, and override what you need. Each arena has an instance."""

    name: ClassVar[str]
    """Of its section in a scene, and in `me.name` and `world.systems`. It is the class's own, in snake case."""
    looks: ClassVar[type[Looks] | None] = None
    rules: ClassVar[Sequence[type]] = ()
    """Those that a scene may name without their file."""
    actor: ClassVar[type[Character]] = Character
    """A subclass that gives fighters further members."""
    live: ClassVar[Sequence[str]] = ()
    """The keys of its section that a running battle can take."""
    same_everywhere: ClassVar[Sequence[str]] = ()
    """The keys on which arenas must agree, if they exchange fighters."""
    declared: ClassVar[Declared]
    origin: ClassVar[str]
    """Its file and line, for messages."""

    world: Any
    _unheard: list[tuple[str, tuple[Any, ...]]] | None = None
    """During `start` or `step`, its events so far."""

    def __init_subclass__(cls) -> None:
        frame = inspect.currentframe()
        while frame and frame.f_code.co_name in ("__init_subclass__", "__new__"):
            frame = frame.f_back
        cls.origin = f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}" if frame else cls.__module__
        if not hasattr(cls, "name"):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        cls._check_class()
        cls.declared = Declared(cls, {*dir(System), *System.__annotations__, "settings"})
        if cls.declared.settings:
            cls.live = [name for name, each in cls.declared.settings.items() if each.live]

    def __init__(self, settings: Mapping[str, Any]) -> None:
        """`settings` hold only what JSON can, and name no file, so that a save can store them."""
        self.settings = dict(settings)

    def __setattr__(self, name: str, value: object) -> None:
        if self._unheard is not None and not name.startswith("_") and name not in self.declared.data:
            remedy = f"Declare it in the class, as in {name} = shared(int)"
            raise RuleError(f"self.{name} is not declared data, so a save or a rewind would lose it. {remedy}")
        super().__setattr__(name, value)

    @property
    def fighters(self) -> Fighters:
        return Fighters(self.world.table)

    @property
    def tick(self) -> int:
        tick: int = self.world.table.tick
        return tick

    # What most systems override

    def start(self) -> None:
        """Called when a new battle has been laid out, and not when a saved one is resumed."""

    def step(self) -> None:
        """Called after every tick. It may do whatever a program can between ticks."""

    def report(self) -> Mapping[str, Any] | None:
        """What `rulebots run` prints of it, as JSON can hold it."""
        return None

    # For a section that is more than single values

    @classmethod
    def read(cls, section: Mapping[str, Any], scene: Path, /) -> dict[str, Any]:
        """Turn what a scene says into settings, with what any files hold in place of their names."""
        cls.check(section)
        return dict(section)

    @classmethod
    def check(cls, settings: Mapping[str, Any]) -> None:
        """Raise `InputError` unless these will do."""
        cls.declared.check(settings)

    def revise(self, settings: Mapping[str, Any]) -> None:
        """Called with all the settings when a `live` one changes. To refuse, raise before changing anything."""
        self.check(settings)

    # For a system that reaches into the tick

    def mechanics(self) -> Mechanics:
        """Its columns and members, and any work within the tick. It is called before there is a world."""
        kernel = self.declared.kernel
        return Mechanics(self.declared.columns, self.declared.members, kernels=(kernel,) if kernel else ())

    def attach(self) -> object:
        """Called with the world still empty, whether it is new or resumed. Returns its `world.systems[name]`."""
        return self

    # For a world of several arenas

    def census(self) -> Array | None:
        """Counts of something in this arena, to be summed over them all."""
        return None

    def hear_census(self, total: Array) -> None:
        """Called with that sum, whenever the arenas have exchanged fighters."""

    @classmethod
    def assemble(cls, options: Mapping[str, Any], compile: bool) -> Any:
        """The world to use in place of `World(**options)`, or None."""
        return None

    @classmethod
    def furnish(cls, world: Any, scene: Any, layout: Any) -> None:
        """Add to the whole world that a scene is making, before its teams are fielded."""

    # Called by the world

    @property
    def not_compiled(self) -> list[str]:
        """Why a `@compiled` step runs as Python, if it does."""
        kernel = self.declared.kernel
        return [*map(str, kernel_of(kernel).code_in(self.world.table).reasons)] if kernel else []

    def _inputs(self) -> list[str]:
        """The methods that a key or a button may name. The hooks above, such as `step`, are the world's to call."""
        cls = type(self.world.systems[self.name])
        own = [name for name in dir(cls) if name[0] != "_" and not hasattr(System, name)]
        return [name for name in own if callable(getattr(cls, name))]

    def _play(self) -> None:
        with self._at_work():
            try:
                self.declared.step(self, self.world.table)
            except Exception as error:
                blame(error, f"{type(self).__name__}.step", f"after tick {self.tick}")
                raise

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        """Inside, it may assign only its data. Listeners hear its events afterwards, when the work is whole."""
        self._unheard = unheard = list[tuple[str, tuple[Any, ...]]]()
        try:
            yield
        finally:
            self._unheard = None
        for name, arguments in unheard:
            self.world.table.announce(name, [arguments])

    @classmethod
    def _check_class(cls) -> None:
        if not (isinstance(cls.name, str) and re.fullmatch(NAME, cls.name)):
            raise InputError(f'the name of {cls.__name__} must be like "camp" or "king_of_the_hill", not {cls.name!r}')
        for key, base in {"looks": Looks, "actor": Character}.items():
            if not (isinstance(given := getattr(cls, key) or base, type) and issubclass(given, base)):
                raise InputError(f"{cls.__name__}.{key} must be a subclass of {base.__name__}, not {given!r}")
        if not isinstance(cls.rules, Sequence) or not all(isinstance(rule, type) for rule in cls.rules):
            raise InputError(f"{cls.__name__}.rules must be a list of rule classes")

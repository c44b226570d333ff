"""Plain functions over a table that run compiled, or as they are until that is ready."""

import functools
import hashlib
import inspect
import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from rulebots.compiler.cache import Unit, unit_for
from rulebots.compiler.native import compiled_as, inlined
from rulebots.engine.fields import Field, Shape
from rulebots.engine.native_table import caller
from rulebots.engine.table import Table

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T", bound=Table)

IMPORTS = """\
from importlib import import_module
from numba import float64, int64
from rulebots.engine.columns import compose
from rulebots.engine.native_table import table_maker
"""
_MODULE = """\
body = {body}
make = table_maker({layout})
SIGNATURE = ({types})

def run({names}):
    return body(make(address, -1, -1), {rest})
"""


def locate(thing: Any) -> str:
    """Code that finds a class or a function again, in another process too."""
    if parts := vars(thing).get("_parts"):
        return f"compose({', '.join(map(locate, parts))})"
    return f"import_module({thing.__module__!r}).{thing.__qualname__}"


def stamp(*things: Any) -> str:
    """A comment that changes whenever the source of these classes or functions does."""
    parts = [part for thing in things for part in getattr(thing, "__mro__", (thing, object))[:-1]]
    return f"# {' '.join(sorted({_hash_of(inspect.getfile(part)) for part in parts}))}\n"


@functools.cache
def _hash_of(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()[:12]


def ready(unit: Unit, table: Table) -> bool:
    """Whether the unit is settled, after waiting for it if this table may."""
    if table.background is None:
        unit.load()
    else:
        table.background.request(unit)
    return unit.settled


class Kernel(Generic[T, P, R]):
    """A function whose parameters are annotated as a table class, then ints and floats."""

    def __init__(self, body: Callable[Concatenate[T, P], R]) -> None:
        self.body, self.link = body, f"link_to_{body.__name__}"
        self.layout, *self.types = (parameter.annotation for parameter in inspect.signature(body).parameters.values())

    @functools.cached_property
    def unit(self) -> Unit:
        rest = "".join(f"a{index}, " for index in range(len(self.types)))
        types = "".join(f"{kind.__name__}64, " for kind in (int, *self.types))
        body, layout = f"{locate(self.body)}.kernel.body", locate(self.layout)
        text = _MODULE.format(body=body, layout=layout, types=types, names=f"address, {rest}", rest=rest)
        return unit_for(stamp(self.body, self.layout) + IMPORTS + text)

    def on(self, table: T) -> Callable[P, R] | None:
        """The compiled code bound to a table, if it is ready, along with all that it may call."""
        if self not in table.entries and link(table, self.layout, self) & ready(self.unit, table):
            if self.unit.entry is None:
                raise RuntimeError(f"{self.body.__name__} does not compile: {self.unit.failure}")
            address = table.address(self.layout)
            table.entries[self] = functools.partial(self.unit.entry, address)
            if self.link in table.declared:
                table.array(self.link)[:] = self.unit.pointer, address
        return table.entries.get(self)


_SERVICES: list[Kernel[Any, ..., Any]] = []


def link(table: Table, layout: type[Table], until: object = None) -> bool:
    """Bind the services that code compiled for `layout` may call. Returns whether they are all ready."""
    earlier = itertools.takewhile(lambda service: service is not until, _SERVICES)
    awake = [
        service for service in earlier if service.link in layout.fields and service.layout.group in {None, *table.awake}
    ]
    return all([service.on(table) for service in awake])  # noqa: C419 - ask for them all


def kernel(body: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Make a function run compiled when Python calls it."""
    own = Kernel(inlined(body))

    @functools.wraps(body)
    def call(table: T, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        entry = table.entries.get(own) or own.on(table)
        return entry(*arguments, **keywords) if entry else body(table, *arguments, **keywords)

    vars(call)["kernel"] = own
    return call


def service(body: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """A kernel that rules and later kernels can call too.

    They reach it through a pointer in the table. Compiling it into each of them would take seconds.
    """
    call = kernel(body)
    own = kernel_of(call)
    assert body.__module__ == own.layout.__module__, "or the layout would depend on what else was imported"
    own.layout.fields[own.link] = Field(Shape.ARRAY, int, length=lambda rows: 2)
    _SERVICES.append(own)
    remote = caller(own.link, own.types, inspect.signature(body).return_annotation)
    compiled_as(call)(lambda table, *arguments: lambda table, *arguments: remote(table, arguments))
    return call


def is_kernel(function: Callable[..., Any]) -> bool:
    return "kernel" in vars(function)


def kernel_of(function: Callable[..., Any]) -> Kernel[Any, ..., Any]:
    found: Kernel[Any, ..., Any] = vars(function)["kernel"]
    return found

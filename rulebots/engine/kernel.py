"""Plain functions over a table that run as machine code, or as they are until that is ready."""

import functools
import inspect
import itertools
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from rulebots.compiler import numbers
from rulebots.compiler.ir import OUT_OF_ROOM, Symbol
from rulebots.compiler.library.primitives import index_of
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import NOTHING, OF_KIND, Value
from rulebots.engine.machine_code import SERVICES, MachineCode
from rulebots.engine.native_table import table_type
from rulebots.engine.table import Table
from rulebots.engine.threads import Threads

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T", bound=Table)

_ENDLESS = 2**62
_ADDRESSES = ("code", "symbols", "settings")


class Kernel(Generic[T, P, R]):
    """A function whose parameters are annotated as a table class, then ints and floats."""

    def __init__(self, body: Callable[Concatenate[T, P], R]) -> None:
        self.body, self.name = body, f"{body.__module__}.{body.__qualname__}"
        signature = inspect.signature(body, eval_str=True)
        self.layout, *self.kinds = (parameter.annotation for parameter in signature.parameters.values())
        self.returns = signature.return_annotation
        self.is_shared = False

    def is_awake(self, table: T) -> bool:
        return self.layout.group is None or self.layout.group in table.awake

    def code_in(self, table: T) -> MachineCode:
        """Ask for its machine code, and move that on if it is not ready."""
        code: MachineCode | None = table.kernels.get(self)
        if code is None:
            parameters = [table_type(self.layout), *map(OF_KIND.__getitem__, self.kinds)]
            code = table.kernels[self] = MachineCode(table, self.body, parameters, _ENDLESS)
            if self.name in SERVICES:
                code.when_refreshed = functools.partial(self._publish, table)
        if not code.unchanged():
            code.refresh()
        return code

    def _publish(self, table: T, code: MachineCode) -> None:
        if code.entry:
            table.publish(dict(zip(self._symbols, code.addresses, strict=True)))

    @property
    def _symbols(self) -> list[Symbol]:
        return [Symbol(role, self.name) for role in _ADDRESSES]

    def call_from_machine_code(self, builder: Operators, table: Value, *arguments: Value) -> Value:
        converters = (float if kind is float else index_of for kind in self.kinds)
        operands = [builder.call_library(*pair).operand for pair in zip(converters, arguments, strict=True)]
        builder.check(builder.emit(bool, "ne", self._symbols[0], 0))  # its system may have only just woken
        result = builder.emit(int, "call entry", *self._symbols, *operands)
        builder.check(builder.emit(bool, "gt", result, OUT_OF_ROOM))
        if self.returns is None:
            return NOTHING
        return numbers.of(builder.emit(bool, "ne", result, 0) if self.returns is bool else result)


def kernel(body: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Make a function run as machine code when Python calls it. It returns an int, a bool or nothing."""
    own = Kernel(body)
    returns = own.returns

    @functools.wraps(body)
    def call(table: T, /, *arguments: Any) -> Any:
        code = table.kernels.get(own)
        entry = (code if code and code.is_lasting else own.code_in(table)).entry
        if entry is None:
            return body(table, *arguments)  # type: ignore[call-arg]
        if (result := entry(*arguments)) <= OUT_OF_ROOM:
            raise RuntimeError(f"{own.name} failed in machine code: it divided by zero, or an index was out of range")
        return result if returns is int else result != 0 if returns else None

    vars(call)["kernel"] = own
    compiled_as(call)(body)
    return call  # type: ignore[return-value]


def service(body: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """A kernel that rules and other kernels reach through its address, so that it is compiled only once."""
    call = kernel(body)
    own = SERVICES[kernel_of(call).name] = kernel_of(call)
    compiled_as(call)(primitive(own.call_from_machine_code))
    return call


def shared_kernel(body: Callable[[T], None]) -> Callable[[T], None]:
    """A resolver that threads can share. It goes through `share_of(table)`, and reads nothing that other rows write."""
    call = kernel(body)
    kernel_of(call).is_shared = True
    return call


def share_of(table: Table) -> range:
    """The rows that are this thread's to work on."""
    lanes = table.other_lanes + 1
    return range(table.count * table.lane // lanes, table.count * (table.lane + 1) // lanes)


def is_kernel(function: Callable[..., Any]) -> bool:
    return "kernel" in vars(function)


def kernel_of(function: Callable[..., Any]) -> Kernel[Any, ..., Any]:
    found: Kernel[Any, ..., Any] = vars(function)["kernel"]
    return found


@primitive
def call_address(builder: Operators, *values: Value) -> Value:
    """Call machine code by the three addresses of a `MachineCode`, with ints. Only machine code can."""
    return numbers.of(builder.emit(int, "call entry", *(value.operand for value in values)))


@service
def run_chain(table: Table, first: int, end: int) -> int:
    result = 0
    for link in range(3 * first, 3 * end, 3):
        if (result := call_address(table.chain[link], table.chain[link + 1], table.chain[link + 2])) <= OUT_OF_ROOM:
            raise HandBack
    return result


def _run_links(table: Table, threads: Threads, first: int, end: int, shared: dict[int, MachineCode]) -> int:
    if table.count >= threads.least_rows and (lanes := threads.lanes()):
        for link, code in shared.items():
            if first < link:
                run_chain(table, first, link)
            if min(threads.run(code, lanes)) <= OUT_OF_ROOM:
                raise RuntimeError("a resolver failed in machine code")
            first = link + 1
    return run_chain(table, first, end)


def in_sequence(
    table: Table, functions: Sequence[Callable[[Any], object]], threads: Threads
) -> tuple[list[Callable[[], Any]], bool]:
    """Calls that do these functions of the table in turn, and whether they are as quick as they will get.

    Kernels that follow one another become one call, since crossing from Python costs more than many of them do.
    """
    wanted: list[Callable[..., object]] = [run_chain, *functions]
    codes = {each: kernel_of(each).code_in(table) for each in wanted if is_kernel(each)}
    if not all(code.entry or code.reasons for code in codes.values()) or codes[run_chain].reasons:
        return [functools.partial(function, table) for function in functions], False
    calls: list[Callable[[], Any]] = []
    chain: list[tuple[int, int, int]] = []
    for is_linked, run in itertools.groupby(functions, lambda each: each in codes and codes[each].is_lasting):
        if is_linked:
            linked = list(run)
            first, chain = len(chain), chain + [codes[function].addresses for function in linked]
            shared = {link: codes[each] for link, each in enumerate(linked, first) if kernel_of(each).is_shared}
            calls.append(functools.partial(_run_links, table, threads, first, len(chain), shared))
        else:
            calls += [functools.partial(function, table) for function in run]
    table.resize({"chain": 3 * len(chain)})
    table.array("chain")[: 3 * len(chain)] = [address for link in chain for address in link]
    table.chain_length = len(chain) if len(chain) == len(functions) else 0
    return calls, True

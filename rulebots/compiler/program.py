"""One function on its way from source to machine code, a slice of time at a time."""

import atexit
import collections
import ctypes
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulebots.compiler import remembered
from rulebots.compiler.guard import Guard, Known
from rulebots.compiler.ir import Module, Symbol
from rulebots.compiler.machine import background
from rulebots.compiler.refusal import Reason
from rulebots.compiler.slices import Sliced
from rulebots.compiler.translate import Translation
from rulebots.compiler.types import Static, Type

SLICE = 0.003
"""Seconds. Translating takes this long at a time, and then leaves the battle alone for as long."""
_LONGEST_SLICE = 0.05  # slow ticks earn longer slices, or those who most need machine code would get it last
_ON_EXIT = 1.0  # seconds spent at most on handing unfinished work to the worker
_MOST_TRIES = 3
_C_TYPES = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}

_lock = threading.RLock()
_unfinished: "collections.deque[Program]" = collections.deque(maxlen=100)
_rests_until = 0.0
_under_way: "tuple[Program, Sliced] | None" = None  # only one at a time, so that no threads pile up


class Program:
    """`function(*arguments)`, or with a `rule`, `function(rule, *arguments)`. Its loops get `budget` turns a call."""

    def __init__(self, function: object, parameters: Sequence[Type], budget: int, rule: object = None) -> None:
        self._rule, self._kinds = rule, [kind for parameter in parameters for kind in parameter.kinds]
        self._recipe = function, [*([Static(Known("rule", rule))] if rule is not None else []), *parameters], budget
        self.is_translated = False
        self._code: background.Code | None = None
        self.guard = Guard()
        self.module: Module | None = None
        self.reasons: list[Reason] = []
        """Why it stays in Python."""
        self.address = 0
        self.entry: Callable[..., int] | None = None
        """It takes the addresses of the module's symbols and of the guard's settings, and then the arguments."""
        if rule is None and (module := remembered.recall(function)):
            self._take_up(module, [])
        _unfinished.append(self)
        _rest(0.0)  # so that time with nothing to compile earns nothing

    @property
    def is_settled(self) -> bool:
        return bool(self.entry or self.reasons)

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return self.module.symbols if self.module else ()

    def fits(self, rule: object) -> bool:
        """Whether it has been translated, and means what this rule does."""
        return self.module is not None and self.guard.read(rule) is not None

    def advance(self) -> None:
        """Do a little of what is left, unless that was done a moment ago."""
        if not self.is_settled and (began := time.perf_counter()) >= _rests_until and _lock.acquire(blocking=False):
            try:
                self._work(began + max(SLICE, min((began - _rests_until) / 2, _LONGEST_SLICE)), 0.0)
            finally:
                _lock.release()
            _rest(time.perf_counter() - began)

    def translate(self) -> None:
        """Do all that does not need LLVM."""
        with _lock:
            while not self.is_translated:
                self._work(math.inf, 0.0)

    def wait(self) -> None:
        while not self.is_settled:
            with _lock:
                self._work(math.inf, 0.1)

    def _work(self, deadline: float, patience: float) -> None:
        global _under_way
        if not self.is_translated:
            if deadline == math.inf and not (_under_way and _under_way[0] is self):
                self._translate()
            else:
                try:
                    _under_way = _under_way or (self, Sliced(self._translate))
                except RuntimeError:  # no thread may start while Python is exiting
                    self._translate()
                if _under_way and _under_way[1].run(deadline):
                    _under_way = None
        with self._failures():
            if self._code and not self.entry and self._code.is_settled(patience):
                self._take(self._code)

    def _translate(self, pause: Callable[[], None] = lambda: None) -> None:
        with self._failures():
            for _ in range(_MOST_TRIES):
                translation = Translation(*self._recipe, pause)
                module, self.guard = translation.finish(), translation.guard
                if module and self._rule is None and self.guard.is_empty:
                    remembered.remember(self._recipe[0], module)
                if not module or self.guard.read(self._rule) is not None:  # or else it has changed meanwhile
                    return self._take_up(module, translation.reasons)
            self._take_up(None, [Reason("what it reads keeps changing", "keep its settings to one shape")])

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a fault of the compiler's must not end a battle
            self._fail(f"{type(error).__name__}: {error}")

    def _take_up(self, module: Module | None, reasons: list[Reason]) -> None:
        self._code = background.code_for(module) if module else None
        self.module, self.reasons, self.is_translated = module, reasons, True
        self._recipe, self._rule = (None, [], 0), None  # the rule's world may now be freed

    def _take(self, code: background.Code) -> None:
        if code.failure:
            self._fail(code.failure)
        else:
            types: list[Any] = [ctypes.c_void_p, ctypes.c_void_p, *(_C_TYPES[kind] for kind in self._kinds)]
            self.address, self.entry = code.address, ctypes.CFUNCTYPE(ctypes.c_int64, *types)(code.address)

    def _fail(self, failure: str) -> None:
        self.reasons = [Reason(f"the compiler failed: {failure.strip().splitlines()[0]}", "please report this")]
        self.is_translated = True


def _rest(seconds: float) -> None:
    global _rests_until
    _rests_until = max(_rests_until, time.perf_counter() + seconds)


def wait_for(programs: Sequence[Program], progress: bool = False) -> None:
    """With `progress`, a line on standard error says how far it has got, if that takes a while."""
    began, shown = time.perf_counter(), False
    for done, program in enumerate(programs):
        if progress and sys.stderr and not program.is_settled and time.perf_counter() - began > 0.2:
            if sys.stderr.isatty() or not shown:
                line = f"Compiling, since this battle is too large for Python: {done} of {len(programs)} pieces"
                print(line, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)
            shown = True
        program.wait()
    if shown and sys.stderr.isatty():
        print(" " * 79, end="\r", file=sys.stderr, flush=True)


@atexit.register
def hand_over() -> None:
    """Give the worker what a short run did not get to, so that the next run finds it in the cache."""
    deadline = time.perf_counter() + _ON_EXIT
    while _unfinished and time.perf_counter() < deadline:
        program = _unfinished[0]
        is_likely_cached = program._rule is None and background.is_warm()  # kernels come together, and are not edited
        if program.is_translated or is_likely_cached:
            _unfinished.popleft()
        else:
            with _lock:
                program._work(deadline, 0.0)
    background.leave()
    remembered.save()

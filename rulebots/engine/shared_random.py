"""Inside a rule, `random` and `numpy.random` draw by seed, id and tick, and leave the program's streams alone.

Their functions are methods of two shared generators, and `from random import choice` keeps hold of one. So nothing
can stand in for those: they are borrowed, and seeded for each fighter.
"""

import random
import sys
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import mtrand

from rulebots.engine.authorship import package_of
from rulebots.engine.chance import stirred
from rulebots.engine.table import Table

_PYTHONS, _NUMPYS = random.random.__self__, np.random.rand.__self__  # type: ignore[attr-defined]
HOOKS = ("can_execute", "execute", "on_enter", "on_exit")
CAN_EXECUTE, EXECUTE, ON_ENTER, ON_EXIT = range(len(HOOKS))


def seed_for(table: Table, slot: int, number: int, hook: int) -> int:
    """For one method of the rule at place `number` in a list. It always takes two words of 32 bits."""
    purpose = (number * len(HOOKS) + hook + 1 << 32) + table.draws[slot]
    bits: int = stirred(table.seed, table.id[slot], table.tick, purpose)
    return bits & 2**62 - 1 | 2**62


class SharedRandom:
    def __init__(self) -> None:
        self.python = self.numpy = False
        """Whether any rule may use it. Seeding takes longer than most rules do."""
        self._pythons: Any = None
        self._numpys: Any = None
        self._bits = np.random.PCG64(0)  # far quicker to seed than NumPy's own

    def notice(self, thing: Any) -> bool:
        """Note something of a library's that a rule can reach. Returns whether it is one of the shared generators."""
        if thing is _PYTHONS or thing is _NUMPYS:
            self.notice_import("random" if thing is _PYTHONS else "numpy")
            return True
        self.notice_import(thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None))
        return False

    def notice_import(self, module: object) -> None:
        """Any library but Python's own may draw from either."""
        package = package_of(module or "builtins")
        is_foreign = package not in sys.stdlib_module_names and package != "rulebots"
        self.python |= package == "random" or (is_foreign and package != "numpy")
        self.numpy |= is_foreign

    def seed(self, number: int) -> None:
        if self.python:
            self._pythons = self._pythons or random.getstate()
            random.seed(number)
        if self.numpy:
            if self._numpys is None:
                self._numpys = mtrand.get_bit_generator(), np.random.get_state(legacy=False)
            self._bits.state = {
                "bit_generator": "PCG64",
                "state": {"state": number * 0x9E37_79B9_7F4A_7C15, "inc": 0x5851_F42D_4C95_7F2D_1405_7B7E_F767_814F},
                "has_uint32": 0,
                "uinteger": 0,
            }
            mtrand.set_bit_generator(self._bits)  # which also drops a normal draw that was in hand

    def give_back(self) -> None:
        if self._pythons:
            random.setstate(self._pythons)
        if self._numpys:
            mtrand.set_bit_generator(self._numpys[0])
            np.random.set_state(self._numpys[1])
        self._pythons = self._numpys = None

"""Python's built-ins, written in Python for the compiler to translate. None of it ever runs as Python.

Importing this package registers each as the twin of the real one. `if isinstance(...)` costs nothing here: the types
are known, so only one side is translated. Where Python would raise, or the result is in doubt, a twin hands back.
"""

from rulebots.compiler.library import (
    arithmetic,
    classes,
    draws,
    enums,
    formatting,
    iterators,
    mappings,
    maths,
    sequences,
    sets,
    strings,
)

__all__ = [
    "arithmetic",
    "classes",
    "draws",
    "enums",
    "formatting",
    "iterators",
    "mappings",
    "maths",
    "sequences",
    "sets",
    "strings",
]

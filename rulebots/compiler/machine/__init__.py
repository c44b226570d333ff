"""From IR to code that can be called: LLVM, the cache, and the process that compiles. It knows nothing of Python.

It imports the compiler's `ir`, llvmlite and `core`.
"""

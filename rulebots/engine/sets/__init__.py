"""One order for sets in rules that run as Python: the order itself, who needs it, and giving it to their code.

Like the rest of the engine, it may import `compiler` and `core`.
"""

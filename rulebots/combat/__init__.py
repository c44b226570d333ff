"""Character, and the parts that it is composed of: each has columns, members and their mechanics.

It imports `engine`, `compiler` and `core`. A part names only the parts that it reads.
"""

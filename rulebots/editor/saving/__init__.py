"""From an edited scene to the disk: the user's own TOML, rewritten only where it differs, and a copy against crashes.

It imports `files` and `lab`, and of the editor only `data`.
"""

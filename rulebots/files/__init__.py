"""Scenes and saves.

`scene_file` reads and checks a scene, `layout` places it, with `tiled` for a map, `rulebook` makes its rules, and
`scene` builds its world.
`save` goes from a world to a `save_file` and back, with `saved_rules` for its rules and `saved_state` to check
its arrays.
"""

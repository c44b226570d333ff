"""Scenes and saves.

`scene_file` reads and checks a scene, `layout` places it, with `tiled` for a map, `rulebook` makes its rules, and
`scene` builds its world.
`save` goes from a world to a `save_file` and back, with `saved_rules` and `rule_reader` for its rules and what they
keep, `saved_names` for which code it may reach, and `saved_state` to check its arrays.
"""

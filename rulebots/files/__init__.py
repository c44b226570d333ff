"""Scenes and saves.

`scene_file` reads and checks a scene, `rulebook` makes its rules, and `scene` builds its world.
`save` goes from a world to a `save_file` and back, with `saved_rules` for its rules.
"""

"""Scenes. `scene_file` reads and checks one, `rulebook` makes its rules, and `scene` builds its world."""

import numpy as np

from rulebots.files.migrations import migrate


def test_the_products_timers_in_a_version_1_save_become_ages_and_the_users_memory_stays():
    ours = ["0:rule_state.Cooldown 0a1b2c3d.1 waits_until", "0:rule_state.came_at", "0:memory.raiding_until"]
    theirs = ["0:memory.fed_at", "0:memory.rested_at", "0:rule_state.working_until"]
    arrays = {name: np.array([130.0, 0, 5]) for name in ours + theirs} | {"0:born": np.array([100, 7, -20])}
    raid = {"class": {"module": "rulebots.town.rules", "name": "Raid", "folder": None}, "settings": {}}
    migrate(1, {"rules": [raid]}, arrays)
    assert [arrays[name].tolist() for name in ours + theirs] == [[30, 0, 25]] * 3 + [[130, 0, 5]] * 3

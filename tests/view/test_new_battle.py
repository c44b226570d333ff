"""Edits that take a new battle, in a real window."""

LAND = 'size = 12\n[regions]\nmap = "plains desert"\n[[teams]]\nname = "Ours"\nspawn = [{ count = 1 }]'


def test_an_edited_spawn_starts_a_new_battle_and_an_open_world_waits_to_be_reset(desktop, tmp_path):
    (path := tmp_path / "mine.toml").write_text('[[teams]]\nname = "Ours"\nspawn = [{ count = 3 }]')
    desktop.start_narrated("play", "mine.toml", "--no-compile")
    desktop.until_it_says("Ours|3")
    path.write_text(LAND)
    desktop.until_it_says("Ours|2")

    desktop.do("key 0")
    desktop.until_it_says("Ours|3")
    path.write_text(LAND.replace("count = 1", "count = 4"))
    desktop.until_it_says("Ours|3", "Reloaded, except for the spawns. That takes a new battle: reset this one")
    desktop.do("key r")
    desktop.until_it_says("Ours|8", "Started a new battle from the edited scene")
    assert "Traceback" not in desktop.quit()
    assert len(list((tmp_path / "saves").glob("*.previous.save"))) == 1

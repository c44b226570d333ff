"""docs/tutorial/fix-a-rule.md, played through in the real window."""

import re

from rulebots import load_scene


def test_a_faulty_flee_is_found_rewound_and_fixed(desktop, pytestconfig):
    page = (pytestconfig.rootpath / "docs/tutorial/fix-a-rule.md").read_text()
    for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", page, re.DOTALL):
        (desktop.folder / name).write_text(text)
    rule = desktop.folder / "flee.py"
    faulty = rule.read_text()
    desktop.start_narrated("play", "rout.toml", "--no-compile")
    desktop.do("key equal equal equal equal")
    desktop.until_it_says("Orange wins")

    desktop.do("mousemove 800 699 mousedown 1 mousemove 600 690 mousemove 300 650 mouseup 1 key period period")
    x, y = desktop.until_it_says("Tick 2")["fighters"][0]
    desktop.do(f"mousemove {x} {y} click 1")
    desktop.until_it_says("veteran 0", "Flee|yes|has_enemy = True|health = 5|below=2")

    rule.write_text(faulty.replace("me.health >", "me.health <>"))
    desktop.until_it_says("That edit does not load", "Flee|yes")
    rule.write_text(faulty.replace("me.health >", "me.health <"))
    desktop.until_it_says("Reloaded", "Tick 2", "Flee|no|has_enemy = True|health = 5", "FollowEnemy|yes")

    desktop.do("key F5 space")
    desktop.until_it_says("Blue wins")
    assert "Traceback" not in desktop.quit()
    assert load_scene(desktop.folder / "rout-2.save", compile=False).run(3000) == 0

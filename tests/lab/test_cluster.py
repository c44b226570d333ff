"""On a real scheduler and real workers, each of which listens on 127.0.0.1 only."""

import shutil
from pathlib import Path

import psutil

from rulebots.files.shipped import find_scene
from rulebots.jobs import open_executor
from rulebots.lab import compare

WAIT = """
from pathlib import Path
from rulebots import Rule

TICKS = int((Path(__file__).parent / "ticks.txt").read_text())

def early(me):
    import late
    return me.tick < TICKS + late.MORE

rule = Rule.of(early, lambda me: None)
"""


def test_the_users_files_travel_and_a_killed_worker_costs_nothing(cluster, scene, executor):
    def sabotage(done, planned):
        if done == 0:
            shutil.rmtree("game")  # the workers share this disk, and must not need it
        elif not orphans and all(worker.children() for worker in workers):
            sockets = [c for p in (scheduler, *workers, psutil.Process()) for c in p.net_connections()]
            assert {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
            assert done < planned
            orphans.extend(workers[0].children())
            workers[0].kill()

    (address, scheduler, workers), orphans = cluster, []
    Path("game/ai").mkdir(parents=True)
    for name, text in {"wait.py": WAIT, "ticks.txt": "3", "late.py": "MORE = 2"}.items():
        Path("game/ai", name).write_text(text)
    for name in ("siege.tmx", "ground.tsx"):
        shutil.copy(find_scene("siege").with_name(name), "game")
    Path("game/scene.toml").write_text("""
        terrain.map = "siege.tmx"
        kinds.fighter.rules = ["ai/wait.py:rule", "FindEnemy", "FollowEnemy", "AttackEnemy"]
        teams = [{ spawn = [{ area = "camp" }] }, { spawn = [{ area = "camp" }] }]
    """)
    here = compare("game/scene.toml", battles=60, max_ticks=60, executor=executor)
    with open_executor(cluster=address) as remote:
        there = compare("game/scene.toml", battles=60, max_ticks=60, executor=remote, progress=sabotage)
    assert orphans and there == here
    assert len({battle.digest for battle in there.battles}) == 60

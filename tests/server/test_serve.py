"""`rulebots serve`, over real sockets."""

import asyncio
import json
import signal
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rulebots.cli import main
from rulebots.server import Bot
from tests.server.realm import MEADOW, free_ports, play, serving, until

SMALL = "--locations", "1", "--no-compile"


@pytest.fixture(scope="module")
def realm(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("realm"), 2, *SMALL) as realm:
        yield realm


def socket_to(realm, **options):
    return connect(f"ws://127.0.0.1:{realm.port}/ws", proxy=None, **options)


def test_every_server_has_the_map_and_listens_on_loopback(realm):
    assert realm.get("config", 3)["servers"][1] == {
        "id": 1,
        "address": "127.0.0.1",
        "port": realm.port + 1,
        "biome": "meadow",
        "top": 3,
        "bottom": 3,
        "left": 0,
        "right": 0,
    }
    assert realm.get("status", 2).items() >= {"id": 2, "players": 0, "fighters": 1}.items()
    listening = [it.laddr.ip for process in realm.processes() for it in process.net_connections() if not it.raddr]
    assert listening == ["127.0.0.1"] * 4
    assert next(realm.folder.rglob("world.key")).stat().st_mode & 0o777 == 0o600


def test_a_page_from_elsewhere_gets_no_socket(realm):
    for origin in ("http://example.invalid", "null", f"http://example.invalid:{realm.port}", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(realm, origin=origin)
    with socket_to(realm, origin=realm.url(1).rstrip("/")) as ours:
        assert json.loads(ours.recv())["title"] == "Meadow"


def test_a_bad_message_closes_its_own_connection_alone(realm):
    watch = json.dumps({"type": "watch"})
    cases = [
        (["{"], 1008),
        ([b"\0"], 1003),
        (['{"type": "steer", "move": [NaN, 0]}'], 1008),
        (['{"type": "steer", "health": 99}'], 1008),
        ([json.dumps({"type": "join", "name": "\x1b[2J", "token": "0." + "x" * 16})], 1008),
        (["[" * 60_000], 1008),
        ([" " * 70_000], 1009),
        ([watch] * 400, 1008),
    ]
    with socket_to(realm, max_queue=None) as bystander:
        bystander.send(watch)
        for messages, code in cases:
            with socket_to(realm) as rude, pytest.raises(ConnectionClosed) as closed:
                for message in messages:
                    rude.send(message)
                while True:
                    rude.recv(10)
            assert closed.value.rcvd.code == code, messages[0][:30]
        bystander.send(json.dumps({"type": "why", "id": 0}))
        answer = next(json.loads(it) for it in bystander if isinstance(it, str) and '"why"' in it)
    assert [(it["name"], it["outcome"]) for it in answer["rules"]] == [("Die", "no"), ("Guard", "no")]


def test_a_killed_server_comes_back_with_its_hero_and_ctrl_c_saves_all(tmp_path):
    async def wander(realm):
        bot = Bot(realm.url(), "Ada")
        task = play(bot, lambda bot: bot.steer((1, 0) if bot.server == 0 else (0, 0)))
        await until(lambda: bot.crossings == 1 and bot.frame["at"][0] < 0)
        realm.process_of(1).kill()
        before, bot.welcome = realm.get("status")["tick"], {}
        await until(lambda: bot.welcome)
        bot.frame = {}
        await until(lambda: "me" in bot.frame)
        assert (bot.server, bot.crossings, bot.fighters()[0].name) == (1, 1, "Ada")
        assert realm.get("status")["tick"] > before + 30
        task.cancel()

    with serving(tmp_path, 2, *SMALL, "--record", "battle.html") as realm:
        asyncio.run(wander(realm))
        processes = realm.processes()
        realm.program.send_signal(signal.SIGINT)
        assert realm.program.wait(30) == 0
        assert all(it.status() == "zombie" for it in psutil.wait_procs(processes, 1)[1])
    assert sorted(path.name for path in tmp_path.rglob("*.save")) == [f"server-{id}.save" for id in range(4)]
    assert len([*tmp_path.glob("battle-?.html")]) == 4


def test_one_server_starts_alone_from_the_config(realm, tmp_path):
    config, port = realm.get("config"), free_ports(1)
    config["servers"][3]["port"] = port
    (tmp_path / "world.json").write_text(json.dumps(config))
    (key := tmp_path / "world.key").write_bytes(next(realm.folder.rglob("world.key")).read_bytes())
    key.chmod(0o600)
    (tmp_path / "scene.toml").write_text(MEADOW)
    alone = type(realm)(tmp_path, 1, ())
    alone.command[5:], alone.port = ["--config", "world.json", "--only", "3", "--no-compile"], port
    try:
        alone.start()
        assert alone.get("status")["id"] == 3
    finally:
        alone.program.terminate()
        alone.program.communicate(timeout=30)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--servers", "2"], "port {taken} is taken"),
        (["--servers", "6"], "must be from 1 to 5"),
        (["--locations", "4"], "1, 9 or 25"),
        (["--config", "none.json"], "--port does not go with --config"),
    ],
)
def test_a_mistake_is_named_before_anything_starts(options, message, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEBOTS_SAVES", str(tmp_path))
    port = free_ports(4)
    with socket.create_server(("127.0.0.1", port + 2)), pytest.raises(SystemExit) as exit:
        main(["serve", "wasteland", "--port", str(port), *options])
    assert (exit.value.code, list(tmp_path.iterdir())) == (2, [])
    assert message.format(taken=port + 2) in capsys.readouterr().err

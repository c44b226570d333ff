"""`rulebots serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rulebots.cli.options import NoCompile, SceneName, Seed
from rulebots.cli.output import complain, say
from rulebots.core.errors import InputError
from rulebots.core.signals import Stop


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


def serve(
    scene: SceneName = "wasteland",
    servers: Annotated[int | None, _option("--servers", "N", "Start N by N servers. 1 unless told, 5 at most.")] = None,
    port: Annotated[int | None, _option("--port", "P", "The first server's port. 8000 unless told.")] = None,
    locations: Annotated[int | None, _option("--locations", "N", "Of each server: 1, 9 or 25. 9 unless told.")] = None,
    allies: Annotated[int | None, _option("--allies", "N", "How many follow a new hero. 2 unless told.")] = None,
    host: Annotated[str, _option("--host", "ADDRESS", "Listen here. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    public: Annotated[str | None, _option("--public", "URL", "Where a proxy offers server {id}.")] = None,
    config: Annotated[Path | None, _option("--config", "FILE", "Serve the world that this file lays out.")] = None,
    only: Annotated[list[int] | None, _option("--only", "ID", "Start just this server. May be repeated.")] = None,
    record: Annotated[Path | None, _option("--record", "FILE", "Write each server's battle as an .html page.")] = None,
    seed: Seed = None,
    no_compile: NoCompile = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start anew, and set the old world aside.")] = False,
) -> None:
    """Serve an open world, to play together in a browser."""
    from rulebots.files.outputs import check_output
    from rulebots.files.shipped import find_scene
    from rulebots.server import founding
    from rulebots.server.origins import as_seen_from
    from rulebots.server.process import Plan
    from rulebots.server.supervisor import Supervisor, check_ports

    path = find_scene(scene).absolute()
    if record:
        check_output(record := record.absolute(), "a recording", ".html")
    shape = {"servers": servers, "port": port, "locations": locations, "allies": allies, "public": public, "seed": seed}
    if config:
        for name in (name for name, given in (shape | {"fresh": fresh or None}).items() if given is not None):
            raise InputError(f"--{name} does not go with --config, which says how the world is. Leave one out")
        world, key = founding.rejoin(path, config)
    else:
        chosen: dict[str, Any] = _USUAL | {name: given for name, given in shape.items() if given is not None}
        world = founding.lay_out(path, address=host, **chosen)
    ids = sorted(set(only or range(len(world.servers))))
    for id in (id for id in ids if not 0 <= id < len(world.servers)):
        raise InputError(f"--only: there is no server {id}. The ids are 0 to {len(world.servers) - 1}")
    check_ports(host, [world.servers[id].port for id in ids])
    folder = config.parent.absolute() if config else founding.folder_for(path, world, seed)
    if not config:
        key = founding.found(folder, world, fresh)

    supervisor = Supervisor(Plan(path, folder, world, key, host, not no_compile, record), ids, say)
    with Stop() as stop:
        try:
            supervisor.start(lambda: stop.received)
            if not stop.received:
                url = as_seen_from("127.0.0.1", world).servers[ids[0]].url
                say(f"Play at {url} ({len(ids)} server{'s' * (len(ids) > 1)}). Ctrl-C saves and stops.")
            while not stop.received:
                supervisor.tend()
        finally:
            has_saved = supervisor.stop()
    if not has_saved:
        complain(f"Not every server could save. Those will start from their last saves, in {folder}.")
        raise typer.Exit(1)
    say(f"Saved in {folder}. The world will resume from there.")


_USUAL = {"servers": 1, "port": 8000, "locations": 9, "allies": 2, "public": None, "seed": None}

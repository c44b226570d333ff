"""Who is in a tournament, and the scene in which two of them meet."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulebots.core.errors import InputError, users_code
from rulebots.files.modules import RuleModules
from rulebots.files.schema import DEFAULT_KIND
from rulebots.files.shipped import files_in
from rulebots.jobs.child import meter
from rulebots.lab import fair_play, sources
from rulebots.lab.variant import Data, SceneName, Variant, moved

MAX_ENTRANTS = 64
_ARENAS = Path(__file__).parent / "arenas"
_TRIAL_TICKS = 600


@dataclass(frozen=True)
class Entrant:
    name: str
    folder: Path
    """What the paths in its rules are relative to."""
    rules: list[Data] | None
    file: Path | None = None
    """Its own file, if it has one."""
    kinds: tuple[str, ...] = ()
    """Those of its scene. Its rules may search for them, so they must exist even where none fights."""


@dataclass(frozen=True)
class Papers:
    """What the trial of an entrant found."""

    files: frozenset[Path] = frozenset()
    code: tuple[bytes, ...] = ()
    trouble: str = ""
    is_entrant: bool = True


def find_entrants(source: SceneName, names: Sequence[str]) -> list[Entrant]:
    """The files of a folder or the kinds of a scene. None of their code is run."""
    if (folder := Path(source)).is_dir():
        files = [folder.resolve() / name for name in sorted(files_in(folder, ".py", Path()))]
        known = {
            path.stem: Entrant(_printable(path.stem), path.parent, [{"rule": f"{path.name}:rules"}], path)
            for path in files
            if not path.name.startswith(("_", ".", "test_"))
        }
    else:
        scene = Variant.read(source, least_teams=0)
        kinds = tuple(scene.data.get("kinds", {}))
        known = {
            name: Entrant(name, scene.path.parent, scene.kind(name)["rules"], None, kinds) for name in names or kinds
        }
    if missing := [name for name in names if name not in known]:
        raise InputError(f"{source}: there is no entrant's file {missing[0]}.py")
    entrants = [known[name] for name in dict.fromkeys(names or known)]
    check_count(source, len(entrants))
    return entrants


def check_count(source: SceneName, count: int) -> None:
    if not 2 <= count <= MAX_ENTRANTS:
        what = "Python files that set `rules` to a list" if Path(source).is_dir() else "kinds"
        raise InputError(f"{source}: a tournament needs from 2 to {MAX_ENTRANTS} {what}, and this has {count}")


def find_arenas(names: Sequence[SceneName]) -> list[Variant]:
    own = {path.stem: path for path in sorted(_ARENAS.glob("*.toml"))}
    arenas = []
    for name in dict.fromkeys(map(str, names or own)):
        arena = Variant.read(own[name] if name in own and not (names and Path(name).is_file()) else name).copy(name)
        if not all(arena.groups(team) for team in fair_play.ENTRANTS):
            raise InputError(f"{name}: an arena needs fighters on its first two teams, whose places entrants take")
        arenas.append(arena)
    return arenas


def meeting(arena: Variant, first: Entrant, second: Entrant) -> Variant:
    """Entrants take the places of teams 0 and 1. Both get the stats of the arena's first group."""
    variant = arena.copy(f"{first.name} v {second.name} in {arena.name}")
    stats = variant.kind(arena.groups(0)[0].get("kind", DEFAULT_KIND))
    fielded = {group.get("kind") for team in range(len(arena.teams)) for group in arena.groups(team)}
    plain = {"like": DEFAULT_KIND}  # or one that has the name of a stock kind would get its stats
    for name in (*first.kinds, *second.kinds):
        if name not in fielded:
            variant.data["kinds"].setdefault(name, dict(plain))
    for team, entrant in enumerate((first, second)):
        rules = {} if entrant.rules is None else {"rules": moved(entrant.rules, entrant.folder, arena.path.parent)}
        variant.data["kinds"][entrant.name] = plain | {key: stats[key] for key in stats if key != "rules"} | rules
        variant.data["teams"][team]["name"] = entrant.name
        for group in variant.groups(team):
            group["kind"] = entrant.name
    renamed = dict(zip(arena.teams, variant.teams, strict=True))
    for table in variant.data["teams"]:
        if "allies" in table:
            table["allies"] = [renamed[name] for name in table["allies"]]
    variant.data["title"] = variant.name[:200]
    return variant


def try_out(task: tuple[Entrant, Variant]) -> Papers:
    """Load and compile an entrant, and see that it can start a battle. This runs in a process that can be killed."""
    entrant, arena = task
    try:
        meter()[0] = 1
        if entrant.file:
            with users_code(f"{entrant.file.name} could not be imported"):
                if "rules" not in vars(RuleModules().from_file(entrant.file)):
                    return Papers(is_entrant=False)
        world, files = sources.load(meeting(arena, entrant, Entrant(f"not {entrant.name}"[:200], Path(), None)))
    except BaseException as error:
        cause = error.args[0] if isinstance(error, InputError) else repr(error)
        return Papers(trouble=_printable(cause.rpartition(".rules[")[2].partition("]: ")[2] or cause))
    finally:
        meter()[0] = 0
    papers = Papers(frozenset(files), tuple(sources.installed_code(world)))
    fair_play.enforce(world)
    try:
        world.run(_TRIAL_TICKS)
    except BaseException:  # an error is cheap, so it costs only the battles in which it is raised
        meter()[0] = 0
    return papers


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)[:200]

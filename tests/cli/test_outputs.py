"""No command writes over a file that is not its own, and what is written covers the whole world."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from rulebots.core.errors import InputError
from rulebots.files.outputs import writing
from tests.regions.worlds import ROVERS, scene

RUN, LAB = "run duel --no-compile --ticks 2", "--battles 1 --workers 1"
TUNE = f"tune duel --kind fighter --team 0 --vary speed=1:3 {LAB}"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, content):
    with writing(Path(path)) as file:
        file.write(content)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"{RUN} --events recipes.csv", "recipes.csv"),
        (f"{RUN} --counts levels.CSV", "levels.CSV"),
        (f"{RUN} --record tiles.png", "tiles.png"),
        (f"{RUN} --save recipes.xlsx", "recipes.xlsx"),
        (f"{RUN} --save notes.save", "notes.save"),
        (f"compare duel {LAB} --csv recipes.csv", "recipes.csv"),
        (f"compare duel {LAB} --plot tiles.png", "tiles.png"),
        (f"compare duel {LAB} --scenes .", "01-duel.toml"),
        (TUNE, "duel-tuned.toml"),
        (f"{TUNE} --out mine.toml", "mine.toml"),
        ("craft stone_age --seeds 0 --graph tiles.png", "tiles.png"),
        ("craft stone_age --seeds 0 --export mine.npz", "mine.npz"),
    ],
)
def test_a_users_file_is_left_alone(rulebots, command, name):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("sheet.xml", "mine")
    before = Path(name).read_bytes()
    code, _, err = rulebots(*command.split())
    assert (code, err.startswith(name), "left alone" in err) == (2, True, True)
    assert (Path(name).read_bytes(), list(Path().iterdir())) == (before, [Path(name)])


def test_a_command_replaces_its_own_output_until_that_is_edited(rulebots):
    command, counts = (
        ["run", "duel", "--no-compile", "--counts", "counts.csv", "--save", "run.save"],
        Path("counts.csv"),
    )
    assert [rulebots(*command, "--ticks", ticks).code for ticks in (2, 9)] == [0, 0]
    assert len(counts.read_bytes().splitlines()) == 11
    counts.write_bytes(edited := counts.read_bytes().replace(b"tick", b"time"))
    assert (rulebots(*command).code, counts.read_bytes()) == (2, edited)


def test_a_copy_of_an_output_is_the_users():
    write("a.csv", b"1")
    Path("kept.csv").write_bytes(b"1")
    with pytest.raises(InputError, match="left alone"):
        write("kept.csv", b"2")


def test_a_file_that_is_edited_during_a_run_is_kept_and_so_is_the_result(caplog):
    write("a.csv", b"first")
    with writing(Path("a.csv")) as file:
        file.write(b"second")
        Path("a.csv").write_bytes(b"edited")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.csv": b"edited", "a-2.csv": b"second"}
    assert "a-2.csv" in caplog.text


def test_a_file_that_windows_holds_open_costs_no_result(monkeypatch):
    def replace(draft, path, plain=Path.replace):
        if path.exists():
            raise PermissionError
        plain(draft, path)

    write("a.csv", b"first")
    monkeypatch.setattr(Path, "replace", replace)
    write("a.csv", b"second")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.csv": b"first", "a-2.csv": b"second"}


def test_the_profile_and_the_tables_cover_every_region(rulebots, tmp_path):
    world = scene(tmp_path, 'grid = 2\nmap = ["plains"]', ROVERS, size=8)
    options = "--no-compile --ticks 40 --json --profile --counts counts.csv --events events.csv"
    profile = {row["rule"]: row for row in json.loads(rulebots("run", world, *options.split()).out)["profile"]}
    counts, events = (
        list(csv.DictReader(Path(n).read_text("utf-8-sig").splitlines())) for n in ("counts.csv", "events.csv")
    )
    assert (len(profile), profile["Die"]["tested"], profile["Die"]["kinds"]) == (6, 4 * 5 * 40, ["rover"])
    assert all(row["chosen"] == sum(int(tick[f"rule: {rule}"]) for tick in counts) for rule, row in profile.items())
    assert {event["region"] for event in events} == {"0", "1", "2", "3"}
    assert events[0]["tick"] == next(tick["tick"] for tick in counts if tick["rule: AttackEnemy"] != "0")

import ast
import re
import sys
import tomllib
from pathlib import Path

import pytest

import rulebots
from rulebots import InputError, load_scene, save
from rulebots.cli import main
from rulebots.systems import plugins

PACKAGE = Path(rulebots.__file__).parent
HEAD = "from rulebots import Rule, System\nfrom rulebots.systems import *\n"
COUNTER = """
class Camp(System):
    by = setting(1, least=0)
    ticks = per_fighter(int)
    def step(self):
        self.ticks += self.by
"""


def scene(folder, code, text='systems = ["camp.py"]'):
    (folder / "camp.py").write_text(HEAD + code)
    (folder / "camp.toml").write_text(f"{text}\n[[teams]]\nspawn = [{{}}]\n")
    return folder / "camp.toml"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(entries, code=COUNTER):
        (info := tmp_path / "site-packages" / "camping-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: camping\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[rulebots.systems]\n{entries}\n")
        (info.parent / "camping.py").write_text(HEAD + code)
        monkeypatch.syspath_prepend(info.parent)
        plugins._entry_points.cache_clear()

    yield install
    plugins._entry_points.cache_clear()
    sys.modules.pop("camping", None)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import nowhere", r"systems\[0\]: camp.py could not be imported: ModuleNotFoundError.*\(camp.py, line 3\)"),
        ("class Camp(System)", r"SyntaxError.*\(camp.py, line 3\)"),
        ("x = 1", "camp.py has no system"),
        ("class Camp(System):\n  a = per_team(str)", r"int, float, bool or Vec, not str \(camp.py, line 4\)"),
        ("class Camp(System):\n  a = shared(int, 0.5)", r"cannot be 0.5 \(camp.py, line 4\)"),
        ("class Camp(System):\n  a = shared(int, count=10**9)", r"count must be .* \(camp.py, line 4\)"),
        ("class Camp(System):\n  a = setting(0, least=1)", r"default must be at least 1, not 0 \(camp.py, line 4\)"),
        ("class Camp(System):\n  world = shared(int)", r'cannot declare "world".* \(camp.py, line 3\)'),
        ("class Camp(System):\n  a = b = shared(int)", r"need a declaration each \(camp.py, line 3\)"),
        ("class Camp(System):\n  looks = 3", r"must be a subclass of Looks, not 3 \(camp.py, line 3\)"),
        ("class Health(System):\n  a = shared(int)", r"me.health exists.* \(camp.py, line 3\)"),
        ("class Town(System): pass", r'Town \(camp.py, line 3\) is named "town", and so is an installed system'),
        ("class Places(System): pass", r"Places \(camp.py, line 3\) .* a key of every scene"),
        (
            "class A(System): pass\nclass B(System): name = 'a'",
            r'line 3\) and B \(camp.py, line 4\) both have the name "a"',
        ),
        ("class Camp(System): death = event()", r'Camp \(camp.py, line 3\): the event "death" exists'),
        ("class Camp(System):\n  def start(self): self.log = []", r"self.log is not declared.*\(camp.py, line 4\)"),
        ("class Camp(System):\n  def start(self): 1 / 0", r"could not start: ZeroDivisionError.*\(camp.py, line 4\)"),
    ],
)
def test_a_faulty_system_is_named_with_its_file_and_line(tmp_path, code, message):
    with pytest.raises(InputError, match=message):
        load_scene(scene(tmp_path, code))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[camp]\nby = -1", "camp: by must be at least 0, not -1"),
        ("[camp]\nby = 1.5", "camp: by must be a whole number, not 1.5"),
        ("[camp]\nbye = 1", 'camp: no setting named "bye". Did you mean "by"?'),
        ("[cmap]", 'no key named "cmap". Did you mean "camp"?'),
    ],
)
def test_its_section_is_checked(tmp_path, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_scene(scene(tmp_path, COUNTER, f'systems = ["camp.py"]\n{text}'))


@pytest.mark.parametrize("text", ['systems = ["camp"]', "[camp]"])
def test_an_installed_system_is_found_by_its_name(tmp_path, install, text):
    install("camp = camping:Camp\ntown = rulebots.where_it_once_was\nbroken = nowhere")
    world = load_scene(scene(tmp_path, "", f"{text}\n[town]"), compile=False)
    world.step(3)
    save(world, tmp_path / "camp.save")
    assert load_scene(tmp_path / "camp.save").characters[0].camp.ticks == 3


@pytest.mark.parametrize(
    ("name", "code", "message"),
    [
        ("camp", "1 / 0", r'"camp" could not be imported from camping: ZeroDivisionError.*\(camping.py, line 3\)'),
        ("tent", COUNTER, r'Camp \(camping.py, line 4\) is installed as "tent", but is named "camp"'),
        ("town", "class Town(System): pass", r'Town \(camping.py, line 3\) both have the name "town"'),
    ],
)
def test_a_faulty_plug_in_is_named_with_its_file_and_line(tmp_path, install, name, code, message):
    install(f"{name} = camping", code)
    with pytest.raises(InputError, match=message):
        load_scene(scene(tmp_path, "", f"[{name}]"))


def test_it_runs_in_every_region_and_on_workers(tmp_path):
    regions = '[camp]\n[regions]\nmap = ["forest desert"]\n[regions.biomes.desert]\ncamp = { by = 2 }'
    world = load_scene(scene(tmp_path, COUNTER, f'systems = ["camp.py"]\n{regions}'), compile=False)
    with world.spread(workers=1) as step:
        step(20)
    save(world, tmp_path / "camp.save")
    parts = load_scene(tmp_path / "camp.save", compile=False).parts
    assert [me.camp.ticks for part in parts for me in part.characters] == [20, 40]


def test_new_writes_a_system_that_works(tmp_path, monkeypatch, capsys):
    def new(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["new", *arguments])
        return stop.value.code

    monkeypatch.chdir(tmp_path)
    assert [new("system", name) for name in ("Camp-Fire", "Camp-Fire", "town", "class", "2nd")] == [0, 2, 2, 2, 2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Camp-Fire.py", "Camp-Fire.toml"]
    world = load_scene("Camp-Fire.toml", compile=False)
    world.run(1500)
    assert world.reports()["camp_fire"]["wood"] < 3000
    assert new("system") == 0
    assert (tmp_path / "system" / "scene.toml").is_file()


def test_ours_are_declared_as_anyones_are():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text())["project"]
    assert project["entry-points"][plugins.GROUP] == plugins.bundled()
    assert [system.name for system in plugins.all_installed()] == ["crafting", "life", "regions", "town", "turns"]


def test_shared_code_names_no_system():
    ours = plugins.bundled()
    mention = re.compile(rf"^(?:{'|'.join(ours)})$|rulebots\.(?:{'|'.join(ours)})\b|\[(?:{'|'.join(ours)})\]")
    found = set()
    for path in PACKAGE.rglob("*.py"):
        if path.relative_to(PACKAGE).parts[0] not in [*ours, "server"]:  # which is built on regions
            for node in ast.walk(ast.parse(path.read_bytes())):
                words = [getattr(node, field, None) for field in ("value", "module", "name")]
                if any(
                    isinstance(word, str) and mention.search(word) for word in words[: 2 + isinstance(node, ast.alias)]
                ):
                    found.add(path.relative_to(PACKAGE).as_posix())
    # One is crafting's own command, and the other knows what old saves held.
    assert found == {"cli/craft.py", "files/migrations.py"}

"""Each page's examples run, in order, in one folder. A block that starts with `# name.py` is also that file."""

import re
import runpy
import sys
from pathlib import Path

import pytest

from docs import pictures
from rulebots import load_scene
from rulebots.files.shipped import shipped_scenes

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    blocks = re.findall(r"^```(python|toml)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    for number, (language, text) in enumerate(blocks):
        named = re.match(r"# ([\w/.-]+\.(?:py|toml))\s", text)
        yield Path(named[1] if named else f"example{number}.{'py' if language == 'python' else 'toml'}"), text


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    blocks, names = list(examples(page)), {}
    for path, text in reversed(blocks):  # a scene may name a file that is shown after it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    try:
        for number, (path, text) in enumerate(blocks):
            path.write_text(text, encoding="utf-8")
            if path.suffix == ".py":
                names = runpy.run_path(str(tmp_path / path), names)
            elif not any(path.name in later for _, later in blocks[number + 1 :]):
                world = load_scene(path, compile=False)
                world.step(2)
                assert world.tick == 2
    finally:
        for path, _ in blocks:
            sys.modules.pop(path.stem, None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_gallery_shows_every_shipped_scene_as_it_is_now():
    """If not, give the scene a moment in docs/pictures.py, and run that with its name."""
    assert {name for group in pictures.GALLERY.values() for name in group} == set(shipped_scenes())
    assert (ROOT / "docs" / "reference" / "gallery.md").read_text(encoding="utf-8") == pictures.page()

"""Each page's examples run, in order, in one folder, and print what the page shows. See docs/internals/tests.md."""

import doctest
import re
import runpy
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from docs import pictures
from rulebots import load_scene
from rulebots.cli import main
from rulebots.files.shipped import shipped_scenes
from rulebots.jobs.executor import LocalExecutor

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|toml|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)
SUFFIXES = {"python": "py", "toml": "toml", "console": "console"}


def blocks_of(page):
    """Each one's file, its text, and the output that follows it."""
    for number, (language, text, output) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        named = re.match(r"# ([\w/.-]+\.(?:py|toml))\s", text)
        yield Path(named[1] if named else f"example{number}.{SUFFIXES[language]}"), text, output


def examples(page):
    return [(path, text) for path, text, _ in blocks_of(page)]


def assert_shows(shown, printed):
    is_same = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert is_same, f"The page shows:\n{shown}\nbut the example prints:\n{printed}"


@pytest.fixture(scope="module")
def one_worker_for_all_pages():
    with LocalExecutor(1) as executor, pytest.MonkeyPatch.context() as patch:
        patch.setattr("rulebots.jobs.open_executor", lambda **_: nullcontext(executor))
        yield


@pytest.mark.usefixtures("one_worker_for_all_pages")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    blocks, names = list(blocks_of(page)), {}
    for path, text, _ in reversed(blocks):  # a scene may name a file that is shown after it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    try:
        for number, (path, text, output) in enumerate(blocks):
            path.write_text(text, encoding="utf-8")
            if path.suffix == ".py":
                names = runpy.run_path(str(tmp_path / path), names)
                assert_shows(output, capsys.readouterr().out)
            elif path.suffix == ".console":
                for command, shown in re.findall(r"^\$ rulebots(.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                    with pytest.raises(SystemExit) as exit:
                        main(shlex.split(command, comments=True))
                    printed, errors = capsys.readouterr()
                    assert_shows(shown, printed if exit.value.code != 2 else errors)
            elif not any(path.name in later for _, later, _ in blocks[number + 1 :]):
                world = load_scene(path, compile=False)
                world.step(2)
                assert world.tick == 2
    finally:
        for path, _, _ in blocks:
            sys.modules.pop(path.stem, None)


def leads_somewhere(page, file, anchor):
    target = page.parent / file if file else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    links = [
        (page, *link)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for link in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    ]
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_manual_lists_every_page():
    index, *pages = PAGES[1:]
    listed = index.read_text(encoding="utf-8")
    assert [page.name for page in pages if f"({page.relative_to(index.parent).as_posix()})" not in listed] == []


def test_the_gallery_shows_every_shipped_scene_as_it_is_now():
    """If not, give the scene a moment in docs/pictures.py, and run that with its name."""
    assert {name for group in pictures.GALLERY.values() for name in group} == set(shipped_scenes())
    assert (ROOT / "docs" / "reference" / "gallery.md").read_text(encoding="utf-8") == pictures.page()

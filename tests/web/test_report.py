"""The lab's pages."""

from pathlib import Path

import pytest

from rulebots.cli import main
from rulebots.jobs import open_executor
from rulebots.lab import ablate, compare, tournament, tune
from rulebots.web.parting import parting_of
from rulebots.web.report import report

DUEL = """
size = 6
[kinds.hero]
damage = 3
rules = ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy"]
[kinds.meek]
rules = ["Die", "FindEnemy", { rule = "Guard", post = [-2, 0] }]
[[teams]]
name = "<b>Blue</b>"
spawn = [{ kind = "hero", position = [-2, 0] }]
[[teams]]
spawn = [{ position = [2, 0], health = 4 }]
"""


@pytest.fixture(scope="module")
def executor():
    with open_executor(workers=1) as executor:
        yield executor


@pytest.fixture
def scene(write):
    return Path(write("duel.toml", DUEL))


def test_two_lists_are_shown_side_by_side_from_the_tick_where_they_part(opened, scene, write):
    other = write("mild.toml", DUEL.replace(', "AttackEnemy"]', "]"))
    with pytest.raises(SystemExit) as exit:
        main(["compare", str(scene), str(other), "--battles", "2", "--workers", "1", "--report", "report.html"])
    page = opened(scene.with_name("report.html").read_text("utf-8"), viewport={"width": 1000, "height": 700})
    assert exit.value.code == 0
    assert page.locator("figcaption").all_inner_texts() == [
        "<b>Blue</b> wins after 1.6 s.",
        "<b>Blue</b> loses after 4.6 s.",
    ]
    page.locator(".player").nth(1).wait_for()
    assert "tick 38, where hero 0 runs AttackEnemy in one and no rule in the other" in page.inner_text(".pair > p")
    page.get_by_role("button", name="Go there").click()
    for player in page.locator(".player").all():
        player.get_by_text("tick 38", exact=True).wait_for()
    assert page.get_by_role("cell", name="mean survivors, <b>Blue</b>").count() == 1
    assert page.evaluate("document.querySelector('.plot').naturalWidth") > 0


def test_each_experiment_finds_a_seed_that_one_list_wins_and_another_loses(scene, executor):
    options = {"battles": 1, "executor": executor, "max_ticks": 400}
    ablated = ablate(scene, "hero", **options)
    assert [pair.worse.variant.name for pair in ablated.telling] == ["without FindEnemy", "without AttackEnemy"]
    assert parting_of(ablated.telling[0]) == (1, 0, "hero", ("FindEnemy", None))

    tuned = tune(scene, "fighter", {"damage": (1, 5, 4)}, team=1, trials=8, check=1, **options)
    (pair,) = tuned.telling
    assert [(game.variant.name, game.score) for game in pair] == [("tuned", 1), ("as written", 0)]

    (pair,) = tournament(scene, ["hero", "meek"], arenas=[scene], **options).telling
    assert [game.variant.teams for game in pair] == [("hero", "meek"), ("meek", "hero")]


def test_without_a_telling_battle_the_page_says_so(scene, executor):
    report(compare(scene, battles=2, executor=executor), "report.html")
    assert "There are none" in scene.with_name("report.html").read_text("utf-8")

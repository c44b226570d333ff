import pytest

from rulebots import World, load_scene
from rulebots.files.save import save
from rulebots.rules import Die
from rulebots.view.input.keys import Keyboard
from rulebots.view.panels.hero_card import hero_or_inspector
from rulebots.workbench.changes import Edit
from tests.life.lands import creature, land
from tests.view.hands import Hands, words


class Player(Hands):
    """Plays frames as the window does."""

    def __init__(self, controls):
        super().__init__(controls)
        self.keys, self.world = Keyboard(controls), controls.world
        controls.battle.live = False  # or the first ticks would start a compiler

    def frames(self, count):
        for _ in range(count):
            self.keys.advance(1 / 60)
            self.controls.hero.steer()
            self.controls.battle.advance(1 / 60)

    def hold(self, *names, frames=0):
        for name in names:
            self.keys.press(name)
        self.frames(frames)
        for name in names:
            self.keys.release(name)

    def fire_at(self, point, primary=True):
        self.controls.pointer = self.controls.camera.to_pixels(*point)
        self.click(*self.controls.pointer, primary)
        self.frames(1)


@pytest.fixture
def playing(controls_for):
    def take_over(world, me):
        player = Player(controls_for(world))
        player.controls.select(me.id)
        player.hold("T")
        return player

    return take_over


@pytest.fixture
def world():
    return World(compile=False)


def test_wasd_walks_at_the_fighters_own_speed_and_the_camera_follows(world, playing):
    player = playing(world, me := world.factory.create(0, (0, 0), speed=3))
    player.hold("D", frames=60)
    player.hold("W", "A", frames=60)
    player.frames(10)
    assert me.position == pytest.approx((3 - 3 / 2**0.5, 3 / 2**0.5))
    assert (player.controls.camera.x, player.controls.camera.y) == me.position
    assert len(player.controls.battle.bench.log) == 4


def test_it_walks_on_over_a_seam_and_the_camera_goes_with_it(playing, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEBOTS_SAVES", str(tmp_path))
    (path := tmp_path / "land.toml").write_text(
        'size = 12\n[regions]\ngrid = [3, 1]\n[terrain]\nrows = "."\n[[teams]]\nspawn = [{ position = [4, 3] }]'
    )
    world = load_scene(path, compile=False)
    player = playing(world, me := next(iter(world.characters)))
    id, camera = me.id, player.controls.camera
    player.hold("D", frames=120)
    region, me = world.find(id)
    assert (region, world.watched, player.controls.hero.me.id) == (1, 1, id)
    assert me.position == pytest.approx((4 + 5 - 12, 3), abs=0.2)
    assert (camera.x, camera.y) == player.controls.place_of(me)


def test_a_hero_ignores_its_rules_until_it_is_given_back_with_their_edits(world, playing):
    me, _ = world.factory.create(0, (0, 0)), world.factory.create(1, (5, 0), [])
    player, old = playing(world, me), world.factory.kind("fighter").rules
    player.frames(30)
    assert me.x == 0
    player.controls.battle.change(Edit("fighter", old, old[1:]))
    player.hold("T", frames=30)
    assert (me.x > 1, tuple(world.actors[me.id].rules)) == (True, old[1:])


def test_a_click_strikes_whoever_is_aimed_at_even_behind_its_back(world, playing):
    me = world.factory.create(0, (0, 0), view_angle=90)
    ahead, behind = (world.factory.create(1, (x, 0), []) for x in (0.5, -0.9))
    playing(world, me).fire_at((-3, 1))
    assert (ahead.health, behind.health, len(world.characters)) == (5, 4, 3)


@pytest.mark.parametrize(("primary", "left"), [(True, [4, 5]), (False, [4, 4])])
def test_the_left_button_shoots_and_the_right_throws_true_however_the_view_sways(world, playing, primary, left):
    me = world.factory.create(0, (0, 0), reach=9, health=0.1)
    pair = [world.factory.create(1, (x, 6), []) for x in (0, 1)]
    player = playing(world, me)
    player.frames(50)
    assert abs(player.controls.camera.x) > 0.4
    player.fire_at((0, 6), primary)
    player.frames(40)
    assert [other.health for other in pair] == left


@pytest.mark.parametrize(
    ("state", "keys", "sways"),
    [({}, "", False), ({"health": 1}, "", True), ({"thirst": 0.9}, "", True), ({"health": 1}, "U", False)],
)
def test_wounds_and_thirst_sway_the_view_unless_that_is_off(playing, state, keys, sways):
    player = playing(world := land(), creature(world, **state))
    player.hold(*keys, frames=20)
    assert (player.controls.camera.x != 0) == sways


def test_it_loots_drinks_and_eats_and_tainted_water_sways_the_view(playing):
    world = land(bushes=[[1, 0]], tainted_springs=[[0, 1]])
    me = creature(world, hunger=0.5, thirst=0.5, max_health=50)
    creature(world, team=1, at=(-1, 0), health=0, meat=2)
    player = playing(world, me)
    for key in "EEYV":
        assert player.controls.camera.x == 0
        player.hold(key)
        player.frames(31)
    assert (me.food, me.hunger, me.thirst, player.controls.camera.x != 0) == (2, 0, 0, True)
    assert "|Poisoned|Hunger|Thirst|Food|2|Water|0|" in "|".join(words(hero_or_inspector, player.controls))


def test_e_picks_up_where_there_is_crafting(playing):
    world = World(compile=False, systems={"crafting": {"recipes": "stone_age"}})
    me = world.factory.create(0, (0, 0), [])
    me.set_target("wooden club")
    world.systems["crafting"].place("wooden stick", (0.3, 0))
    player = playing(world, me)
    player.hold("E", frames=3)
    shown = words(hero_or_inspector, player.controls)
    assert (me.holds("wooden stick"), "Wooden stick" in shown, "Loot" in shown, "Eat" in shown) == (
        1,
        True,
        True,
        False,
    )


def test_a_rewind_replays_the_input_until_a_key_is_pressed(world, playing):
    me, _ = world.factory.create(0, (0, 0), reach=9), world.factory.create(1, (6, 3))
    player = playing(world, me)
    battle = player.controls.battle
    player.hold("W", frames=20)
    player.fire_at((5, 3))
    player.hold("D", frames=19)
    digest = world.digest()
    battle.seek(5)
    battle.toggle_pause()
    player.frames(34)
    battle.single_step()
    assert (world.tick, world.digest()) == (40, digest)
    battle.seek(5)
    battle.toggle_pause()
    player.hold("S", frames=5)
    assert (battle.bench.end, me.y) == (10, pytest.approx(0))


def test_a_save_opens_with_its_hero_and_no_key_stuck(world, playing, controls_for, tmp_path):
    world.factory.create(0, (5, 5))
    playing(world, world.factory.create(0, (0, 0))).hold("D", frames=24)
    save(world, tmp_path / "hero.save")
    player = Player(controls_for(load_scene(tmp_path / "hero.save", compile=False)))
    player.frames(10)
    assert (player.controls.hero.me.id, player.controls.hero.me.x) == (1, pytest.approx(1))


def test_one_that_is_no_longer_selected_stops_and_the_next_hero_frees_it(world, playing):
    first, second = (world.factory.create(0, (0, y), [Die()]) for y in (0, 5))
    player = playing(world, first)
    player.hold("D", frames=24)
    player.controls.select(second.id)
    player.frames(10)
    player.hold("T")
    assert (first.x, [len(actor.rules) for actor in world.actors]) == (pytest.approx(1), [1, 2])


def test_after_a_death_t_takes_the_nearest_of_its_team(world, playing):
    me = world.factory.create(1, (0, 0))
    others = [world.factory.create(team, (x, 0), []) for team, x in ((0, 1), (1, 8), (1, 4))]
    player = playing(world, me)
    me.health = 0
    player.frames(2)
    assert (me in world.characters, words(hero_or_inspector, player.controls)[0]) == (False, "Your hero has died")
    player.hold("T")
    assert player.controls.hero.me == others[2]


def test_with_nobody_there_t_says_so(world, controls_for):
    player = Player(controls_for(world))
    player.hold("T")
    assert player.controls.battle.notice.startswith("There is nobody to take over")


def test_real_keys_and_mouse_play_the_hero(desktop, tmp_path):
    (tmp_path / "range.toml").write_text("""
        kinds.bow = { reach = 20, damage = 5, rules = [] }
        kinds.post = { rules = [] }
        [[teams]]
        spawn = [{ kind = "bow", position = [0, -14] }]
        [[teams]]
        spawn = [{ kind = "post", position = [0, -10] }]
    """)
    desktop.start_narrated("play", "range.toml")
    desktop.do("key t")
    desktop.until_it_says("Left|Shoot")
    desktop.do("keydown s")
    desktop.until(lambda shown: shown["fighters"][0] == [640, 900], "it walk to the wall", desktop.shown)
    desktop.do("keyup s mousemove 640 200 click 1")
    desktop.until_it_says("Team 0 wins")
    assert desktop.quit() == ""

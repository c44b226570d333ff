from rulebots import World
from rulebots.crafting.rules import Equip
from rulebots.view.panels.inspector import inspector
from rulebots.view.widgets import Text
from tests.view.hands import looks_of


def test_gear_is_drawn_and_the_inspector_says_what_is_missing(controls_for):
    smith = {"targets": ["metal mace"], "carries": {"wooden club": 1, "vegs": 2}}
    settings = {"recipes": "stone_age", "gear": {"wooden club": {"on": "hand"}}, "kinds": {"fighter": smith}}
    world = World(compile=False, systems={"crafting": settings | {"scatter": [{"count": 8}]}})
    world.factory.create(0, rules=[Equip()])
    controls = controls_for(world)
    view = looks_of(controls, "crafting")
    assert (sum(map(len, view.below())), sum(map(len, view.above()))) == (8, 0)
    world.step(2)
    assert sum(map(len, view.above())) > 0
    controls.select(0)
    texts = {widget.text for widget in inspector(controls) if isinstance(widget, Text)}
    assert {"metal mace", "lacks stone", "lacks piece of metal", "wears wooden club", "has vegs"} <= texts

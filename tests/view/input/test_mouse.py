from rulebots import World
from tests.view.hands import Hands


def test_painting_is_unbroken_erasable_and_rewound(controls_for):
    hands = Hands(controls := controls_for(world := World(size=10, compile=False)))
    controls.battle.single_step()
    controls.next_brush()
    hands.drag(controls.camera.to_pixels(-4.5, 1.5), controls.camera.to_pixels(4.5, 1.5))
    hands.click(*controls.camera.to_pixels(0.5, 1.5), primary=False)
    controls.next_brush()
    hands.click(*controls.camera.to_pixels(-4.5, 1.5))
    painted = [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0]
    assert world.terrain.ground[6].tolist() == painted and world.terrain.ground.sum() == 91.5
    assert (world.survivors(), controls.camera.x) == ([0, 0], 0)
    controls.battle.seek(0)
    assert world.terrain.ground is None
    controls.battle.seek(1)
    assert world.terrain.ground[6].tolist() == painted

import pytest

from rulebots.frame.camera import Camera


def test_the_whole_arena_fits_a_wide_window_and_a_tall_one():
    camera = Camera(30, 1280, 720)
    assert camera.to_world(640, 720) == pytest.approx((0, 16.95))
    camera.resize(400, 900)
    assert camera.to_world(0, 450) == pytest.approx((-16.95, 0))


def test_zooming_keeps_the_point_under_the_mouse():
    camera = Camera(30, 1280, 720)
    before = camera.to_world(800, 200)
    camera.zoom_by(3, around=(800, 200))
    assert camera.zoom == 3
    assert camera.to_world(800, 200) == pytest.approx(before)


def test_the_arena_cannot_be_lost():
    camera = Camera(30, 1280, 720)
    camera.pan(1e9, -1e9)
    camera.zoom_by(1e-9)
    assert (camera.x, camera.y, camera.zoom) == (15, -15, 0.5)
    camera.zoom_by(1e9)
    assert camera.scale == pytest.approx(240)

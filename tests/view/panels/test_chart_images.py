import numpy as np

from rulebots.frame.palette import PAPER, rule_colour
from rulebots.view.panels import chart_images


def pixels(rgb, width):
    return [list(map(tuple, row)) for row in np.frombuffer(rgb, np.uint8).reshape(-1, width, 3).tolist()]


def test_shares_stack_from_the_bottom_and_leave_the_idle_empty():
    image = pixels(chart_images.shares(np.array([[4, 0], [1, 2]]), np.array([4, 4]), 2, 4), 2)
    assert [row[0] for row in image] == [rule_colour(0)] * 4
    assert [row[1] for row in image] == [rule_colour(0), rule_colour(1), rule_colour(1), PAPER]


def test_a_line_falls_with_its_team():
    image = pixels(chart_images.lines(np.array([[10], [0]]), [(255, 0, 0)], 100, 48), 100)
    heights = [[row[x][0] for row in image].index(255) for x in (0, 50, 99)]
    assert np.allclose(heights, [42, 22, 2], atol=1)


def test_the_strip_ends_with_the_latest_choice():
    assert pixels(chart_images.strip([0, -1, 3], 4, 1), 4) == [[PAPER, rule_colour(0), PAPER, rule_colour(3)]]

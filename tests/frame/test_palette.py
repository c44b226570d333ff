from itertools import combinations

import numpy as np
import pytest

from rulebots.frame.palette import COLOUR_BLIND_SAFE, TEAM_COLOURS

# What each kind of dichromat sees, as matrices on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])  # white is 1, 1, 1


def smallest_difference(colours, eye):
    """In CIELAB, where about 2 is just noticeable."""
    seen = np.clip((np.array(colours) / 255) ** 2.2 @ np.transpose(eye), 0, 1)
    x, y, z = np.cbrt(TO_XYZ @ seen.T)
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)
    return min(np.linalg.norm(one - other) for one, other in combinations(lab, 2))


@pytest.mark.parametrize("eye", EYES)
def test_colour_blind_people_can_tell_the_first_teams_apart(eye):
    assert smallest_difference(TEAM_COLOURS[:2], EYES[eye]) > 70
    assert smallest_difference(COLOUR_BLIND_SAFE, EYES[eye]) > 17


def test_every_team_has_a_colour_of_its_own():
    assert len(TEAM_COLOURS) == 32
    assert smallest_difference(TEAM_COLOURS, EYES["typical"]) > 10

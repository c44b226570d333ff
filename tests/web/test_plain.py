import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rulebots import load_scene
from rulebots.web.packing import pack, unpack
from rulebots.web.plain import FrameSender

ARRAYS = arrays(st.sampled_from(["u1", "i2", "u4", "f4", "f8"]), st.integers(0, 9))


@given(st.lists(ARRAYS, max_size=4), st.text())
def test_what_is_packed_comes_back(some, words):
    back = unpack(pack({"arrays": some, "words": words}))
    assert back["words"] == words
    assert [(it.dtype, it.tobytes()) for it in back["arrays"]] == [(it.dtype, it.tobytes()) for it in some]


def test_integers_that_a_browser_would_round_are_refused():
    with pytest.raises(TypeError, match="cannot be sent int64"):
        pack(np.zeros(1, np.int64))


def test_a_picture_and_a_still_layer_are_sent_once():
    world, sender = load_scene("village", compile=False), FrameSender()
    first, second = (unpack(pack(sender.plain(world.frame()))) for _ in range(2))
    assert [name for name, _ in first["pictures"]] == ["town"]
    assert [shape["is"] for layer in first["layers"][:2] for shape in layer["shapes"]] == ["ground", "tiles"]
    assert "pictures" not in second
    assert not any("shapes" in layer for layer in second["layers"][:2])

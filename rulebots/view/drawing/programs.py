"""Building shader programs, and pointing them through the camera."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Buffer, BufferDescription, Program

from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array


def load_program(ctx: ArcadeContext, name: str, shared: str | None = None, *paints: str, **switches: bool) -> Program:
    """Build shaders/NAME.vert and NAME.frag, with `shared` before the one and `paints` before the other.

    The switches are #defined. A name such as "ground-grass" has the vertex shader of its first part.
    """
    defines = [f"#define {switch} {str(on).lower()}" for switch, on in switches.items()]

    def source(*names: str | None) -> str:
        texts = [(files(__package__) / "shaders" / file).read_text(encoding="utf-8") for file in names if file]
        return "\n".join(["#version 330", *defines, *texts])

    vertices = source(shared, f"{name.partition('-')[0]}.vert")
    return ctx.program(vertex_shader=vertices, fragment_shader=source(*paints, f"{name}.frag"))


def unit_square(ctx: ArcadeContext) -> BufferDescription:
    """The corners of one instance, as a strip."""
    return BufferDescription(ctx.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1])), "2f", ["in_corner"])


def upload(buffer: Buffer, rows: Array) -> None:
    buffer.orphan(rows.nbytes)
    buffer.write(np.ascontiguousarray(rows).data)


@contextmanager
def aimed(program: Program, camera: Camera, *flags: int) -> Iterator[None]:
    """Point a program through the camera, and blend what it draws as premultiplied alpha."""
    ctx = program.ctx
    program["view"] = camera.extent
    program.set_uniform_safe("pixel", 2 * camera.extent[2] / ctx.active_framebuffer.width)  # for HiDPI, its own
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
    with ctx.enabled_only(ctx.BLEND, *flags):
        yield
    ctx.blend_func = ctx.BLEND_DEFAULT

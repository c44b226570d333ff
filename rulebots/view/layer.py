"""What every layer of the picture shares."""

from importlib.resources import files
from typing import Protocol

from arcade import ArcadeContext
from arcade.gl import Program

from rulebots.view.battle import Battle
from rulebots.view.camera import Camera


class Layer(Protocol):
    """Something drawn in the arena. The window draws its layers in order, under the panels."""

    def draw(self, battle: Battle, camera: Camera) -> None: ...


def load_program(ctx: ArcadeContext, name: str, shared: str | None = None, **switches: bool) -> Program:
    """Build shaders/NAME.vert and NAME.frag. The file `shared` goes in front of the first; switches are #defined."""
    defines = [f"#define {switch} {str(on).lower()}" for switch, on in switches.items()]

    def source(*names: str | None) -> str:
        texts = [(files(__package__) / "shaders" / file).read_text(encoding="utf-8") for file in names if file]
        return "\n".join(["#version 330", *defines, *texts])

    return ctx.program(vertex_shader=source(shared, f"{name}.vert"), fragment_shader=source(f"{name}.frag"))

"""What input acts on, and what the panels show."""

from dataclasses import dataclass

from rulebots.view.battle import Battle
from rulebots.view.camera import Camera
from rulebots.view.changes import Place, Spawn


@dataclass
class Controls:
    battle: Battle
    camera: Camera
    team: int = 0  # whose fighter a click places
    guide_open: bool = True
    quitting: bool = False
    frame_time: float = 0.0  # seconds of work in a frame, smoothed
    frame_interval: float = 1 / 60  # seconds between frames, smoothed

    def spawn(self, team: int, count: int) -> None:
        self.team = team
        self.battle.change(Spawn(team, count))

    def place(self, x: float, y: float) -> None:
        x, y = self.camera.to_world(x, y)
        self.battle.change(Place(self.team, (round(x, 3), round(y, 3))))  # finer than a pixel, and readable

    def next_team(self) -> None:
        self.team = (self.team + 1) % len(self.battle.world.survivors())

    def toggle_guide(self) -> None:
        self.guide_open = not self.guide_open

    def quit(self) -> None:
        self.quitting = True

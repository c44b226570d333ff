"""An open world's looks."""

from collections.abc import Iterator

from rulebots.core.vec import Vec
from rulebots.frame import Floor, Key, Looks, Panel, Viewer
from rulebots.regions.looks.world_map import WorldMap, rgb
from rulebots.regions.looks.wrapping_camera import WrappingCamera
from rulebots.regions.open_world import OpenWorld, Watch


class RegionLooks(Looks):
    world: OpenWorld
    keys = (Key("M", "World map", "toggle_map"),)

    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name)
        self.map_open = False
        self._camera = WrappingCamera(viewer)
        self._map = WorldMap(viewer, self._camera)

    def open(self) -> None:
        self._camera.resume()
        if self.world.resumed_from:
            self.viewer.tell("Resumed where you left off. Start with --fresh for a new world")

    def floor(self) -> Floor:
        world, grid = self.world, self.world.grid
        around = [grid.beside(world.focus, right, up) for up in (-1, 0, 1) for right in (-1, 0, 1)]
        biome = world.biomes[grid.biomes[world.focus]]
        return Floor(
            biome.obstacles,
            colours=tuple(rgb(world.biomes[grid.biomes[region]].floor_colour) for region in around),
            wall_colour=rgb(biome.wall_colour),
            slow_colour=rgb(biome.slow_colour),
            origin=self._camera.centre_of(world.focus),
        )

    def neighbours(self) -> Iterator[Vec]:
        for tile in self._camera.tiles():
            if tile.right or tile.up:
                with self._camera.visiting(tile):
                    yield Vec(tile.right, tile.up) * self.world.size

    def panels(self) -> list[Panel]:
        return [self._map.panel()] if self.map_open else []

    def click(self, at: Vec) -> bool:
        """One in another region moves the focus, and goes on to do there what it would do here."""
        tile = self._camera.tile_at(*at)
        if tile.right or tile.up:
            self.viewer.select(None)
            self._camera.enter(tile)
        return False

    def follow(self) -> None:
        self._camera.look()

    def pending(self) -> Iterator[Watch]:
        return self._camera.pending()

    def toggle_map(self) -> None:
        self.map_open = not self.map_open

    def go_to(self, region: int) -> None:
        self._camera.go_to(self._camera.centre_of(region))

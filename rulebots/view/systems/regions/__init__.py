"""An open world in the window: its biomes, the regions next door, the camera over seams, and the map."""

from rulebots.view.systems.regions.view import View

__all__ = ["View"]

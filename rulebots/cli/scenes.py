"""`rulebots scenes`."""

from rulebots.cli.output import console, say, table
from rulebots.files.shipped import DEFAULT_SCENE, shipped_scenes


def scenes() -> None:
    """List the shipped scenes."""
    from rulebots.files.scene_file import skim_scene

    shipped = shipped_scenes()
    listing = table("scene", "fighters", "description", numeric=("fighters",))
    for name, path in shipped.items():
        scene = skim_scene(path)
        listing.add_row(name, f"{scene.fighters:,}", scene.description)
    console().print(listing)
    say(f"\nThe default is {DEFAULT_SCENE}. The files are in {shipped[DEFAULT_SCENE].parent}")

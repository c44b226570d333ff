"""`rulebots scenes`."""

from rulebots.cli.output import console, say, table
from rulebots.files.shipped import DEFAULT_SCENE, shipped_folder, shipped_scenes


def scenes() -> None:
    """List the shipped scenes."""
    from rulebots.files.scene_file import skim_scene

    listing = table("scene", "folder", "fighters", "description", numeric=("fighters",))
    for name, path in sorted(shipped_scenes().items(), key=lambda item: item[1].parent):
        scene = skim_scene(path)
        listing.add_row(name, path.parent.name, f"{scene.fighters:,}", scene.description)
    console().print(listing)
    say(f"\nThe default is {DEFAULT_SCENE}. The folders are in {shipped_folder()}")

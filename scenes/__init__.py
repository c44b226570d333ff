"""The shipped scenes and their example rules, in a folder for each thing that they teach."""

from pathlib import Path

# A rule file is `rulebots.scenes.NAME`, whichever folder it lies in.
__path__ += sorted({str(scene.parent) for scene in Path(__file__).parent.glob("*/*.toml")})

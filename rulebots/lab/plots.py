"""Writing a result's chart to a file, as `--plot` does. Programs import it by this name."""

from pathlib import Path

from rulebots.files.figures import drawing
from rulebots.lab import Result
from rulebots.lab.charts import caption, draw


def plot(result: Result, path: str | Path) -> None:
    """Write a PNG, SVG or PDF file."""
    with drawing(Path(path)) as figure:
        draw(figure, result)
        caption(figure, result)

"""Writing a Matplotlib figure to a file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from rulebots.files.outputs import check_output, writing

_STYLE = {
    "text.parse_math": False,  # names are the user's, and "$" is only a letter
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "legend.frameon": False,
    "svg.fonttype": "none",
}


def check_path(path: Path) -> None:
    check_output(path, "a plot", ".png", ".svg", ".pdf")


@contextmanager
def styled() -> Iterator[Figure]:
    """A figure to draw and to save inside this block."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure(layout="constrained")


@contextmanager
def drawing(path: Path) -> Iterator[Figure]:
    """A figure that becomes a PNG, SVG or PDF file once it is drawn."""
    check_path(path)
    with styled() as figure:
        yield figure
        with writing(path) as file:
            figure.savefig(file, format=path.suffix[1:].lower(), dpi=130)

"""Numbers as small images. As shapes, a chart would be hundreds of them."""

from collections.abc import Sequence

import numpy as np

from rulebots.frame.palette import PAPER, Colour, rule_colour
from rulebots.frame.shapes import Array


def lines(series: Array, colours: Sequence[Colour], width: int, height: int) -> bytes:
    """A line for each column of `series`, from 0 up to the largest value."""
    image = np.full((height, width, 3), PAPER, np.float32)
    rows = np.arange(height, dtype=np.float32)[:, None]
    places = np.linspace(0, len(series) - 1, width + 1)
    for values, colour in zip(series.T * ((height - 8) / max(series.max(), 1)), colours, strict=False):
        if values.any():
            ends = np.interp(places, np.arange(len(values)), values + 2).astype(np.float32)
            line = np.clip(np.abs(np.diff(ends)) / 2 + 1.4 - np.abs(rows - (ends[1:] + ends[:-1]) / 2), 0, 1)
            inked = line > 0
            image[inked] += (colour - image[inked]) * line[inked, None]
    return image.astype(np.uint8).tobytes()


def shares(counts: Array, totals: Array, width: int, height: int) -> bytes:
    """A band for each rule, which is a column of `counts`. What they leave of `totals` stays empty."""
    taken = np.linspace(0, len(counts) - 1, width).round().astype(int)
    tops = counts[taken].cumsum(axis=1)
    tops = np.round(tops * height / np.maximum(totals[taken], tops.max(axis=1, initial=1))[:, None]).astype(int)
    thickness = np.diff(tops, axis=1, prepend=0, append=height)
    colours = np.array([*map(rule_colour, range(counts.shape[1])), PAPER], np.uint8)
    columns = np.tile(colours, (width, 1)).repeat(thickness.ravel(), axis=0).reshape(width, height, 3)
    return columns.transpose(1, 0, 2).tobytes()


def strip(rules: Sequence[int], width: int, height: int) -> bytes:
    """A pixel for each tick's rule, with the latest at the right."""
    row = [PAPER if rule < 0 else rule_colour(rule) for rule in [-1] * (width - len(rules)) + list(rules[-width:])]
    return np.array(row, np.uint8).tobytes() * height

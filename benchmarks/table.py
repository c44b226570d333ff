"""The table that a run ends with. A missed target is a finding here, never a failed test: machines differ."""

import os
import platform

HEADINGS = ("benchmark", "rulebots", "compared with", "result", "target", "verdict")


class Table:
    def __init__(self):
        self._rows = []

    def add(self, name, ours, other="", result="", target="", met=None):
        self._rows.append((name, ours, other, result, target, {True: "met", False: "MISSED", None: ""}[met]))

    def faster(self, name, ours, peer, theirs, at_least=None):
        ratio, target = theirs / ours, f"at least {at_least}x" if at_least else ""
        met = ratio >= at_least if at_least else None
        self.add(name, ms(ours), f"{peer}, {ms(theirs)}", f"{ratio:.1f}x as fast", target, met)

    def slower(self, name, ours, peer, theirs, at_most):
        ratio, target = ours / theirs, f"at most {at_most}x"
        self.add(name, ms(ours), f"{peer}, {ms(theirs)}", f"{ratio:.1f}x the time", target, ratio <= at_most)

    def lines(self):
        """Markdown, ready for the docs."""
        widths = [max(map(len, column)) for column in zip(HEADINGS, *self._rows, strict=True)]
        for row in (HEADINGS, ["-" * width for width in widths], *self._rows):
            yield "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        yield ""
        yield f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def ms(value):
    return f"{value:.3g} ms" if value < 100 else f"{value:,.0f} ms"

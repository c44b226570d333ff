"""The lab's results in a terminal."""

from rulebots.cli.output import console, say, table
from rulebots.lab import Result
from rulebots.lab.summary import summary


def print_result(result: Result) -> None:
    for block in (*summary(result), result.verdict):
        if isinstance(block, str):
            say(printable(block))
            continue
        listing = table(*map(printable, block.headings))
        for place, column in enumerate(listing.columns):
            column.justify = "left" if place in block.words else "right"
        for row in block.rows:
            listing.add_row(*map(printable, row))
        console().print(listing, "")


def printable(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)

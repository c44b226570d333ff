"""Systems' panels as plain data, without what is there to be clicked. `client/cards.js` shows them."""

from collections.abc import Iterator, Mapping

from rulebots.frame import Bar, Heading, Legend, Note, Painter, Totals, Value
from rulebots.frame.rows import Row
from rulebots.frame.shapes import checked_colour
from rulebots.web.packing import Plain
from rulebots.web.reasons import plain_value


def plain_cards(painter: Painter) -> list[Plain]:
    cards = []
    for _, panel in painter.panels():
        rows = [plain for row in panel.rows for plain in _plain(row)]
        # A heading may have been over buttons alone.
        rows = [row for row, after in zip(rows, [*rows[1:], None], strict=False) if _says_something(row, after)]
        if rows or (panel.title and not panel.rows):
            swatch = panel.swatch and checked_colour(panel.swatch)
            cards.append({"title": panel.title, "remark": panel.remark, "swatch": swatch, "rows": rows})
    return cards


def _says_something(row: Plain, after: Plain | None) -> bool:
    return row["is"] != "heading" or (after is not None and after["is"] != "heading")


def _plain(row: Row) -> Iterator[Plain]:
    match row:
        case Heading():
            yield _row("heading", row.text, row.remark)
        case Note():
            yield _row("note", row.text)
        case Value():
            yield _row("value", row.name, row.value, row.swatch)
        case Totals():
            yield from (_row("total", name, number) for name, number in row.numbers.items())
        case Bar():
            share = round(min(float(row.share), 1), 3) if row.share > 0 else 0
            yield _row("bar", row.name, row.value, row.colour) | {"share": share}
        case Legend():
            yield from (_row("key", meaning, "", colour) for meaning, colour in row.meanings.items())
        case Mapping():
            yield from (_row("value", name, value) for name, value in row.items())


def _row(sort: str, name: object, value: object = "", colour: tuple[int, int, int] | None = None) -> Plain:
    return {"is": sort, "name": str(name), "value": plain_value(value), "colour": colour and checked_colour(colour)}

"""How Tiled spells things: XML or JSON, numbers, and the packings of a layer's tiles."""

import base64
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from backports import zstd

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.engine.columns import Array
from rulebots.files.problems import shown

MAX_TILES = 8 * MAX_MAP_SIDE**2
"""In all layers together."""
FLIPS = 0xF0000000
"""The bits of a tile's number that say how it is turned."""

Node = dict[str, Any]
"""An object of Tiled's JSON format. If it came from XML, its numbers are still text."""

_LAYERS = dict.fromkeys(("layer", "objectgroup", "imagelayer", "group"), "layers")
_LISTS = {
    "map": {"tileset": "tilesets"} | _LAYERS,
    "group": _LAYERS,
    "objectgroup": {"object": "objects"},
    "tileset": {"tile": "tiles"},
}
"""The children of an XML element that JSON keeps in a list, and under which key."""


class Chunk(NamedTuple):
    """A block of tiles' numbers, top row first, and the column and row of its first."""

    x: int
    y: int
    numbers: Array


def joined(chunks: list[Chunk], left: int, top: int, width: int, height: int) -> Array:
    """The numbers in one part of a layer."""
    whole = np.zeros((height, width), np.uint32)
    for x, y, numbers in chunks:
        x, y = x - left, y - top
        part = numbers[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        whole[max(y, 0) :, max(x, 0) :][: part.shape[0], : part.shape[1]] = part
    return whole


def places_of(numbers: Array) -> Iterator[tuple[int, Array, Array]]:
    """Each tile's number that is used, with the rows and columns that have it."""
    order = np.argsort(numbers, axis=None, kind="stable")
    used, starts = np.unique(numbers.ravel()[order], return_index=True)
    for number, places in zip(used.tolist(), np.split(order, starts[1:]), strict=True):
        if number & ~FLIPS:
            rows, columns = np.divmod(places, numbers.shape[1])
            yield number, rows, columns


def as_json(element: Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if key := _LISTS.get(_tag(element), {}).get(tag := _tag(child)):
            node.setdefault(key, []).append(as_json(child))
        elif tag == "properties":
            node[tag] = {entry.get("name"): entry.get("value", entry.text) for entry in child}
        elif tag in ("polygon", "polyline"):
            node[tag] = [dict(zip("xy", point.split(","), strict=True)) for point in child.get("points", "").split()]
        elif tag in ("ellipse", "point", "text"):
            node[tag] = True
        elif tag == "image":
            node |= {f"image{key}": value for key, value in child.items()}
        elif tag == "data":
            chunks = [chunk.attrib | {"data": _tiles(chunk)} for chunk in child if _tag(chunk) == "chunk"]
            node |= child.attrib | ({"chunks": chunks} if chunks else {"data": _tiles(child)})
        else:
            node[tag] = as_json(child)
    return node


def number(node: Node, key: str) -> float:
    """Tiled leaves out what is 0."""
    value = node.get(key, 0)
    try:
        if abs(float(value)) < 1e15:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{key} must be a number, not {shown(value)}")


def whole(node: Node, key: str, least: int = 1) -> int:
    if key not in node or (value := number(node, key)) % 1 or not least <= value < 2**31:
        raise InputError(f"{key} must be a whole number{' above 0' * least}, not {shown(node.get(key, ''))}")
    return int(value)


def unpack(data: str | list[Any], layer: Node, width: int, height: int) -> Array:
    count = width * height
    if isinstance(data, str) and layer.get("encoding") == "base64":
        raw = _decompress(base64.b64decode(data), layer.get("compression"), 4 * count + 1)
        if len(raw) > 4 * count:
            raise InputError(f"unpacks to more than its {count:,} tiles")
        numbers: Array = np.frombuffer(raw, "<u4")
    else:
        listed = data.replace(",", " ").split() if isinstance(data, str) else data
        if not all(str(entry).removesuffix(".0").isdecimal() and int(entry) < 2**32 for entry in set(listed)):
            raise InputError("holds something that is not a tile's number")
        numbers = np.fromiter(map(int, listed), np.uint32)
    if len(numbers) != count:
        raise InputError(f"has {len(numbers):,} tiles, but is {width} by {height}")
    return numbers.reshape(height, width)


def _decompress(packed: bytes, compression: str | None, most: int) -> bytes:
    match compression:
        case None | "":
            return packed
        case "zlib":
            return zlib.decompressobj().decompress(packed, most)
        case "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
        case "zstd":
            return zstd.ZstdFile(io.BytesIO(packed)).read(most)
    raise InputError(f"is packed as {shown(compression)}. In Tiled, set the map's Tile Layer Format to CSV")


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]  # without any namespace


def _tiles(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()

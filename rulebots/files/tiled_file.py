"""Opening a Tiled map and the files that it names, of any version, as XML or JSON.

Only what bears on ground and places is read, so nothing else in a map can make it fail. What bears on its looks is
left in nodes, for `tiled_picture`.
"""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.files.problems import in_file, shown
from rulebots.files.text import read_text
from rulebots.files.tiled_data import FLIPS, MAX_TILES, Chunk, Node, as_json, number, unpack, whole
from rulebots.files.tiled_shapes import Shape

MAX_FILES = 256
MAX_CORNERS = 2_000_000
"""Of all objects. A template's count again for each use."""


@dataclass(frozen=True)
class Labels:
    """What the author wrote on a layer, tileset, tile or object. Properties' names are in lower case."""

    name: str = ""
    class_: str = ""
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Source:
    """A tileset as written, with the folder that its images are named from, and its tiles' entries by id."""

    node: Node
    folder: Path
    entries: dict[int, Node]


@dataclass(frozen=True)
class Tile:
    labels: Labels
    tileset: Labels
    size: complex
    offset: complex
    anchor: complex
    """Where an object of this tile has its origin, from 0 at the top left to 1 + 1j."""
    source: Source
    id: int = 0
    collisions: tuple["Object", ...] = ()

    def collisions_as(self, flips: int) -> Iterator[tuple[Labels, Shape]]:
        """Its collision shapes, turned as the tile is, in a square from 0 to 1 + 1j."""
        for part in self.collisions:
            x, y = part.shape.points.real / self.size.real, part.shape.points.imag / self.size.imag
            x, y = (y, x) if flips >> 29 & 1 else (x, y)
            x, y = 1 - x if flips >> 31 & 1 else x, 1 - y if flips >> 30 & 1 else y
            yield part.labels, Shape(part.shape.kind, x + 1j * y)


@dataclass(frozen=True)
class Object:
    labels: Labels
    shape: Shape
    """In pixels, down from the top."""
    tile: Tile | None
    flips: int
    node: Node


@dataclass(frozen=True)
class Layer:
    labels: tuple[Labels, ...]
    """Its own, and then those of each group that it is in."""
    chunks: list[Chunk]
    objects: list[Object]
    nodes: tuple[Node, ...]
    """As `labels`."""
    offset: complex
    """In pixels."""
    nudge: complex
    """In cells: what is left of the offset, after the whole cells by which its chunks have been moved."""


@dataclass(frozen=True)
class _Tileset:
    described: dict[int, Tile]
    plain: Tile
    count: float


class TiledFile:
    def __init__(self, path: Path) -> None:
        self._documents: dict[Path, Node] = {}
        self._tileset_files: dict[Path, _Tileset] = {}
        self._unpacked = self._corners = 0
        with reading(path):
            self.root = root = self._open(path)
            _check_orientation(root)
            self.is_infinite = root.get("infinite") in (True, "1", "true")
            self.width, self.height = (whole(root, key, least=int(not self.is_infinite)) for key in ("width", "height"))
            if not self.is_infinite:
                check_size(self.width, self.height)
            self.cell = complex(whole(root, "tilewidth"), whole(root, "tileheight"))
            self._tilesets = self._tilesets_of(root, path.parent)
            self.layers = list(self._layers(root, path.parent, (), 0j))

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self._documents)

    def tile(self, number: int) -> Tile:
        return _find(number, self._tilesets)

    def _open(self, path: Path) -> Node:
        if (key := path.resolve()) not in self._documents:
            if len(self._documents) >= MAX_FILES:
                raise InputError(f"is one file too many: a map may use {MAX_FILES}")
            if not (text := read_text(path).lstrip()):
                raise InputError("is empty")
            if not text.startswith(("<", "{")):
                raise InputError("is neither XML nor JSON. In Tiled, save a map as .tmx or .tmj")
            if text.startswith("<") and "<!ENTITY" in text:  # by these, a small file can fill the memory
                raise InputError("declares XML entities, which Tiled never does. Remove its DOCTYPE")
            self._documents[key] = as_json(ElementTree.fromstring(text)) if text[0] == "<" else json.loads(text)
        return self._documents[key]

    def _tilesets_of(self, node: Node, folder: Path) -> dict[int, _Tileset]:
        """A map's or a template's, by the number of their first tile."""
        entries = [node["tileset"]] if "tileset" in node else node.get("tilesets", [])
        return {whole(entry, "firstgid"): self._tileset(entry, folder) for entry in entries}

    def _tileset(self, node: Node, folder: Path) -> _Tileset:
        if not node.get("source"):
            return self._described(node, folder)
        with reading(path := folder / node["source"]):
            if (key := path.resolve()) not in self._tileset_files:
                self._tileset_files[key] = self._described(self._open(path), path.parent)
            return self._tileset_files[key]

    def _described(self, node: Node, folder: Path) -> _Tileset:
        alignment = node.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        anchor = complex(
            0 if "left" in alignment else 1 if "right" in alignment else 0.5,
            0 if "top" in alignment else 1 if "bottom" in alignment else 0.5,
        )
        size = _size(node, "tile", self.cell)
        offset, source = _pair(node.get("tileoffset", {}), "x", "y"), Source(node, folder, {})
        plain = Tile(Labels(), _labels(node, "class"), size, offset, anchor, source)
        entries = node.get("tiles", [])
        if isinstance(entries, dict) or "tileproperties" in node:  # JSON before Tiled 1.2
            rest, properties = dict(entries), node.get("tileproperties", {})
            entries = [rest.get(id, {}) | {"id": id, "properties": properties.get(id, {})} for id in rest | properties]
        described = {}
        for entry in entries:
            parts = [self._object(part, folder, 0j, {}) for part in entry.get("objectgroup", {}).get("objects", [])]
            own_size = _size(entry, "", _size(entry, "image", size))
            if node.get("tilerendersize") == "grid":
                parts = [replace(part, shape=part.shape.per(own_size).times(self.cell)) for part in parts]
                own_size = self.cell
            source.entries[id := whole(entry, "id", least=0)] = entry
            described[id] = replace(
                plain,
                id=id,
                labels=_labels(entry, "type", "class"),
                size=own_size,
                collisions=tuple(part for part in parts if part.shape.kind != "mark"),
            )
        return _Tileset(described, plain, number(node, "tilecount") or math.inf)

    def _layers(self, group: Node, folder: Path, outer: tuple[Node, ...], origin: complex) -> Iterator[Layer]:
        """From the lowest up, with their offsets applied."""
        for node in group.get("layers", []):
            nodes = (node, *outer)
            labels = tuple(_labels(each, "class") for each in nodes)
            with reading(f"layer {shown(labels[0].name)}"):
                x, y = number(node, "x") * self.cell.real, number(node, "y") * self.cell.imag  # before Tiled 0.14
                offset = origin + _pair(node, "offsetx", "offsety") + complex(x, y)
                objects = [self._object(entry, folder, offset, self._tilesets) for entry in node.get("objects", [])]
                cells = complex(offset.real / self.cell.real, offset.imag / self.cell.imag)
                shift = complex(_nearest(cells.real), _nearest(cells.imag))
                layer = Layer(labels, list(self._chunks(node, shift)), objects, nodes, offset, cells - shift)
            yield layer
            yield from self._layers(node, folder, nodes, offset)

    def _chunks(self, layer: Node, shift: complex) -> Iterator[Chunk]:
        whole_layer: Node = {"width": self.width, "height": self.height} | layer | {"x": 0, "y": 0}
        for node in layer.get("chunks", [whole_layer] * ("data" in layer)):
            if self.is_infinite and not node["data"]:
                continue
            width, height = whole(node, "width"), whole(node, "height")
            self._unpacked += width * height
            check_tiles(self._unpacked)
            x, y = int(number(node, "x")) + int(shift.real), int(number(node, "y")) + int(shift.imag)
            yield Chunk(x, y, unpack(node["data"], layer, width, height))

    def _object(self, node: Node, folder: Path, offset: complex, tilesets: dict[int, _Tileset]) -> Object:
        origin, properties = offset + _pair(node, "x", "y"), _properties(node)
        if node.get("template"):
            with reading(path := folder / node["template"]):
                template = self._open(path)
                if tilesets and "gid" not in node:
                    tilesets = self._tilesets_of(template, path.parent)
                properties = _properties(template["object"]) | properties
                node = template["object"] | node
        labels = replace(_labels(node, "type", "class"), properties=properties)
        gid = int(number(node, "gid")) if tilesets else 0
        with in_file(f"the tile of object {shown(labels.name or node.get('id', ''))}"):
            tile = _find(gid, tilesets) if gid & ~FLIPS else None
        shape = _shape(node, tile).turned(number(node, "rotation")).moved(origin)
        self._corners += len(shape.points)
        if self._corners > MAX_CORNERS:
            raise InputError(f"has objects with more than {MAX_CORNERS:,} corners in all, which is the limit")
        return Object(labels, shape, tile, gid & FLIPS, node)


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_MAP_SIDE:
        raise InputError(f"is {width:,} by {height:,} tiles, and the limit is {MAX_MAP_SIDE:,} a side")


def check_tiles(count: int) -> None:
    if count > MAX_TILES:
        raise InputError(f"has more than {MAX_TILES:,} tiles in all its layers, which is the limit")


@contextmanager
def reading(what: Path | str) -> Iterator[None]:
    with in_file(what):
        try:
            yield
        except InputError:
            raise
        except (ElementTree.ParseError, json.JSONDecodeError) as error:
            raise InputError(f"is not valid {'JSON' if isinstance(error, ValueError) else 'XML'}: {error}") from None
        except Exception as error:  # a value of the wrong type may be anywhere
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
            raise InputError(f"is not as Tiled writes it: {cause}. Open it in Tiled and save it again") from None


def _check_orientation(root: Node) -> None:
    if (orientation := root.get("orientation")) is None:
        raise InputError("is not a Tiled map: it has no orientation")
    if orientation != "orthogonal":
        remedy = "In Tiled, under Map > Map Properties, set Orientation to Orthogonal"
        raise InputError(f"is {orientation}, and only orthogonal maps can be read. {remedy}")


def _find(number: int, tilesets: dict[int, _Tileset]) -> Tile:
    number &= ~FLIPS
    if first := max((first for first in tilesets if first <= number), default=0):
        tileset, id = tilesets[first], number - first
        if id in tileset.described or id < tileset.count:
            return tileset.described.get(id) or replace(tileset.plain, id=id)
    raise InputError(f"is number {number}, which is in none of the map's tilesets")


def _shape(node: Node, tile: Tile | None) -> Shape:
    """About the object's origin, before it is turned."""
    if tile:
        size = _size(node, "", tile.size)
        return Shape.box(1 + 1j).moved(-tile.anchor).times(tile.size).moved(tile.offset).per(tile.size).times(size)
    for kind in ("polygon", "polyline"):
        if node.get(kind):
            return Shape.through(kind, [_pair(point, "x", "y") for point in node[kind]])
    size = _pair(node, "width", "height")
    if not size or "text" in node or node.get("point"):
        return Shape.box(size, "mark")
    return Shape.box(size, "ellipse" if node.get("ellipse") else "box")


def _labels(node: Node, *class_keys: str) -> Labels:
    class_ = next((node[key] for key in class_keys if node.get(key)), "")
    return Labels(str(node.get("name") or ""), str(class_), _properties(node))


def _properties(node: Node) -> dict[str, Any]:
    listed = node.get("properties") or []
    pairs = listed.items() if isinstance(listed, dict) else ((entry["name"], entry.get("value")) for entry in listed)
    return {str(name).strip().casefold(): value for name, value in pairs}


def _pair(node: Node, x: str, y: str) -> complex:
    return complex(number(node, x), number(node, y))


def _size(node: Node, prefix: str, default: complex) -> complex:
    size = _pair(node, f"{prefix}width", f"{prefix}height")
    return complex(size.real or default.real, size.imag or default.imag)


def _nearest(tiles: float) -> int:
    """A shift of up to half a tile is only for looks."""
    return int(math.copysign(math.ceil(abs(tiles) - 0.5), tiles))

"""Opening a Tiled map and the files that it names.

pytiled_parser reads the layers and tilesets. It would unpack or open whatever a file told it to, so each is
measured here first.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import tileset as xml_tileset

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.files.problems import in_file, shown
from rulebots.files.text import read_text

MAX_TILES = 8 * MAX_MAP_SIDE**2
"""In all layers together."""
MAX_FILES = 256
_LAYER_TAGS = ("layer", "objectgroup", "group")

Node = Any
"""An XML element or a JSON object. Both have `get`, and Tiled gives them the same keys."""


class TiledFile:
    def __init__(self, path: Path) -> None:
        self._documents: dict[Path, Node] = {}
        with _reading(path):
            root = self._open(path)
            self.width, self.height = _grid(root)
            self.tile_width, self.tile_height = (_count(root, key) for key in ("tilewidth", "tileheight"))
            self.tilesets = [self._tileset(entry, path.parent) for entry in _children(root, "tilesets", "tileset")]
            self._measure(root, path.parent)
            self.layers: list[Layer] = [
                (xml_layer if isinstance(root, Element) else json_layer).parse(layer, "utf-8-sig", path.parent)
                for layer in _children(root, "layers", *_LAYER_TAGS)
            ]

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self._documents)

    def _open(self, path: Path) -> Node:
        if (whole := path.resolve()) not in self._documents:
            if len(self._documents) >= MAX_FILES:
                raise InputError(f"is one file too many: a map may use {MAX_FILES}")
            text = read_text(path).lstrip()
            if not text.startswith(("<", "{")):
                raise InputError("is neither XML nor JSON. In Tiled, save a map as .tmx or .tmj")
            if text.startswith("<") and "<!ENTITY" in text:  # by these, a small file can fill the memory
                raise InputError("declares XML entities, which Tiled never does. Remove its DOCTYPE")
            self._documents[whole] = ElementTree.fromstring(text) if text.startswith("<") else json.loads(text)
        return self._documents[whole]

    def _tileset(self, entry: Node, folder: Path) -> Tileset:
        first = _count(entry, "firstgid")
        if not (source := entry.get("source")):
            return _parse_tileset(entry, first)
        with _reading(folder / source):
            return _parse_tileset(self._open(folder / source), first)

    def _measure(self, root: Node, folder: Path) -> None:
        tiles = 0
        for layer in (waiting := _children(root, "layers", *_LAYER_TAGS)):
            waiting.extend(_children(layer, "layers", *_LAYER_TAGS))
            if layer.get("chunks"):
                _refuse("is in chunks, as an infinite map is", "untick Infinite")
            if (data := layer.find("data") if isinstance(layer, Element) else layer.get("data")) is not None:
                if (tiles := tiles + self.width * self.height) > MAX_TILES:
                    raise InputError(f"has more than {MAX_TILES:,} tiles in all its layers, which is the limit")
                with _reading(f"layer {shown(layer.get('name', ''))}"):
                    _check_packing(layer, data, self.width * self.height)
            for thing in _children(layer, "objects", "object"):
                self._follow_template(thing, folder)

    def _follow_template(self, thing: Node, folder: Path) -> None:
        if name := thing.get("template"):
            with _reading(path := folder / name):
                template = self._open(path)
                tileset = template.find("tileset") if isinstance(template, Element) else template.get("tileset")
                if tileset is not None:
                    with _reading(source := path.parent / tileset.get("source")):
                        self._open(source)


@contextmanager
def _reading(what: Path | str) -> Iterator[None]:
    with in_file(what):
        try:
            yield
        except InputError:
            raise
        except (ElementTree.ParseError, json.JSONDecodeError) as error:
            raise InputError(f"is not valid {'JSON' if isinstance(error, ValueError) else 'XML'}: {error}") from None
        except Exception as error:  # the library checks nothing, so any type may come
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
            raise InputError(f"is not as Tiled writes it: {cause}. Open it in Tiled and save it again") from None


def _children(node: Node, key: str, *tags: str) -> list[Node]:
    return [child for child in node if child.tag in tags] if isinstance(node, Element) else list(node.get(key, []))


def _count(node: Node, key: str) -> int:
    if not str(value := node.get(key, "")).isdecimal() or not 0 < int(value) < 2**31:
        raise InputError(f"{key} must be a whole number above 0, not {shown(value)}")
    return int(value)


def _grid(root: Node) -> tuple[int, int]:
    if (orientation := root.get("orientation")) is None:
        raise InputError("is not a Tiled map: it has no orientation")
    if orientation != "orthogonal":
        _refuse(f"is {orientation}, and only orthogonal maps can be read", "set Orientation to Orthogonal")
    if root.get("infinite") in (True, "1"):
        _refuse("is infinite, and an arena has edges", "untick Infinite")
    width, height = _count(root, "width"), _count(root, "height")
    if max(width, height) > MAX_MAP_SIDE:
        raise InputError(f"is {width:,} by {height:,} tiles, and the limit is {MAX_MAP_SIDE:,} a side")
    return width, height


def _refuse(cause: str, remedy: str) -> NoReturn:
    raise InputError(f"{cause}. In Tiled, under Map > Map Properties, {remedy}")


def _parse_tileset(node: Node, first: int) -> Tileset:
    """Without its tiles' collision shapes, which are layers too, and are not used."""
    for tile in _children(node, "tiles", "tile"):
        if isinstance(tile, Element):
            tile[:] = [child for child in tile if child.tag != "objectgroup"]
        else:
            tile.pop("objectgroup", None)
    if isinstance(node, Element):
        return xml_tileset.parse(node, first, "utf-8-sig")
    return json_tileset.parse(node, first, "utf-8-sig")


def _check_packing(layer: Node, data: Any, tiles: int) -> None:
    holder, text = (data, data.text) if isinstance(data, Element) else (layer, data)
    compression = holder.get("compression")
    if compression not in (None, "", "zlib", "gzip") or (isinstance(data, Element) and len(data)):
        _refuse(f"is stored as {compression or 'XML'}, which cannot be read", "set Tile Layer Format to CSV")
    if compression and isinstance(text, str):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # with either header
        if len(stream.decompress(base64.b64decode(text), 4 * tiles + 1)) > 4 * tiles or stream.unused_data:
            raise InputError(f"unpacks to more than the map's {tiles:,} tiles")

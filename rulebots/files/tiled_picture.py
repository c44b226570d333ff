"""What a Tiled map looks like: any part of it as one image, at any size."""

import functools
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.files.derived import Note
from rulebots.files.images import read_image
from rulebots.files.problems import in_file, shown
from rulebots.files.tiled import extent_of, read_tiled
from rulebots.files.tiled_data import FLIPS, Node, joined, number, places_of
from rulebots.files.tiled_file import Layer, Object, Source, TiledFile, reading
from rulebots.world.arena import Arena
from rulebots.world.terrain import margin
from rulebots.world.world import World

_MOST_COATS, _FREE_CELLS = 32, 2**12
"""A map may paint its own area so many times over, and so many cells besides."""
_TURNS = ((29, Image.Transpose.TRANSPOSE), (31, Image.Transpose.FLIP_LEFT_RIGHT), (30, Image.Transpose.FLIP_TOP_BOTTOM))
_Tint = tuple[int, ...]


class _Stamp(NamedTuple):
    """An image and where it lies, in cells: its top left corner, and the ways from there along its top and side."""

    image: Image.Image
    corner: complex
    top: complex
    side: complex

    @property
    def area(self) -> float:
        return math.ceil(abs(self.top)) * math.ceil(abs(self.side))


class _Canvas:
    """Some of the map's cells, `pixels` a side each."""

    def __init__(self, left: int, top: int, columns: int, rows: int, pixels: int) -> None:
        self.left, self.top, self.columns, self.rows, self.pixels = left, top, columns, rows, pixels
        self.image = np.zeros((rows * pixels, columns * pixels, 4), np.uint8)

    def lay(self, rows: Array, columns: Array, piece: Array) -> None:
        """The same piece over each of these cells of the map."""
        rows, columns, side = rows - self.top, columns - self.left, self.pixels
        inside = (rows >= 0) & (rows < self.rows) & (columns >= 0) & (columns < self.columns)
        cells = self.image.reshape(self.rows, side, self.columns, side, 4)
        where = rows[inside], slice(None), columns[inside]
        if piece[..., 3].min() == 255:
            cells[where] = piece
        elif inside.any():
            cells[where] = _over(cells[where], piece)

    def stamp(self, stamp: _Stamp) -> None:
        corner = (stamp.corner - complex(self.left, self.top)) * self.pixels
        top, side = stamp.top * self.pixels, stamp.side * self.pixels
        corners = corner + np.array([0, top, side, top + side])
        height, width, _ = self.image.shape
        x, end_x = max(math.floor(corners.real.min()), 0), min(math.ceil(corners.real.max()), width)
        y, end_y = max(math.floor(corners.imag.min()), 0), min(math.ceil(corners.imag.max()), height)
        if x >= end_x or y >= end_y or not (area := (top.conjugate() * side).imag):
            return
        image = _resized(stamp.image, min(abs(top), stamp.image.width), min(abs(side), stamp.image.height))
        across = np.array([side.imag, -side.real]) * image.width / area
        down = np.array([-top.imag, top.real]) * image.height / area
        start = x - corner.real, y - corner.imag
        back = (*across, across @ start, *down, down @ start)  # from the canvas to the image
        part = image.transform((end_x - x, end_y - y), Image.Transform.AFFINE, back)
        self.image[y:end_y, x:end_x] = _over(self.image[y:end_y, x:end_x], np.asarray(part))


_Coat = Callable[[_Canvas], None]


class MapPicture:
    """Opens every image that a visible layer uses. Cells count from the top left of what `read_tiled` gives."""

    def __init__(self, path: Path, note: Note) -> None:
        self._file = file = TiledFile(note(path))
        self._folder, self._note = path.parent, note
        for other in file.files:
            note(other)
        self._left, self._top, self.columns, self.rows = extent_of(file)
        self.pixels = int(max(file.cell.real, file.cell.imag))
        self._ground, self._work = read_tiled(path).ground, 0.0
        self._source, self._tile = functools.cache(self._read_source), functools.cache(self._cut_tile)
        self._coats: dict[bool, list[_Coat]] = {False: [], True: []}
        with in_file(path):
            for layer in file.layers:
                with reading(f"layer {shown(layer.labels[0].name)}"):
                    if all(map(_is_visible, layer.nodes)):
                        is_roof = any(str(it.properties.get("above")).casefold() == "true" for it in layer.labels)
                        self._coats[is_roof] += self._coats_of(layer)
            with reading("its background"):
                self._background = _colour(file.root.get("backgroundcolor") or "#00000000")
        del self._source, self._tile  # the coats hold all that is needed

    def has(self, roofs: bool) -> bool:
        """Whether anything is drawn over the fighters, or else under them."""
        return bool(self._coats[roofs])

    def paint(self, roofs: bool, left: int, top: int, columns: int, rows: int, pixels: int) -> Array:
        canvas = _Canvas(left, top, columns, rows, pixels)
        if not roofs and self._background[3]:
            canvas.image[:] = self._background
        for coat in self._coats[roofs]:
            coat(canvas)
        return canvas.image

    def corner_in(self, arena: Arena) -> tuple[float, float]:
        side = max(self.columns, self.rows)
        cells = margin(arena, side, self.columns), margin(arena, side, self.rows) + self.rows
        x, y = ((each / side - 0.5) * max(arena) for each in cells)
        return x, y

    def changes_in(self, world: World) -> Array:
        side, ground = max(self.columns, self.rows), world.terrain.ground
        if ground is None or len(ground) % side:  # another map has been laid
            return np.ones((self.rows, self.columns), bool)
        fine = len(ground) // side
        x, y = (int(fine * margin(world.arena, side, length)) for length in (self.columns, self.rows))
        cells = ground[y : y + fine * self.rows, x : x + fine * self.columns].reshape(self.rows, fine, -1, fine)
        changed: Array = (cells != self._ground[:, None, :, None]).any(axis=(1, 3))
        return changed[::-1]

    def _coats_of(self, layer: Layer) -> Iterator[_Coat]:
        shares = np.prod([np.divide(_colour(it.get("tintcolor") or "#ffffff"), 255) for it in layer.nodes], axis=0)
        shares[3] *= math.prod(number({"opacity": 1} | it, "opacity") for it in layer.nodes)
        tint, node = tuple((255 * shares.clip(0, 1)).round().astype(int).tolist()), layer.nodes[0]
        if layer.chunks:
            yield from self._tiles(layer, tint)
        things = [thing for thing in layer.objects if thing.tile and _is_visible(thing.node)]
        if node.get("draworder") != "index":
            things.sort(key=lambda thing: number(thing.node, "y"))
        stamps = [stamp for thing in things if (stamp := self._object(thing, tint))]
        if source := self._image_in(node, self._folder):
            stamps += self._backdrop(_tinted(source, tint), layer)
        self._spend(sum(min(stamp.area, self.columns * self.rows) for stamp in stamps))
        yield from (functools.partial(_Canvas.stamp, stamp=stamp) for stamp in stamps)

    def _tiles(self, layer: Layer, tint: _Tint) -> Iterator[_Coat]:
        numbers = joined(layer.chunks, self._left, self._top, self.columns, self.rows)
        tiles = []
        for gid, rows, columns in places_of(numbers):
            tile = self._file.tile(gid)
            if image := self._tile(gid & FLIPS | tile.id, tile.source, tint):
                size, offset = complex(*image.size), tile.offset
                if tile.source.node.get("tilerendersize") == "grid":
                    size = _fitted(size, self._file.cell, tile.source.node)
                    offset = (self._file.cell - size).conjugate() / 2 + tile.offset
                size, offset = self._in_cells(size), self._in_cells(offset) + layer.nudge
                stamp = _Stamp(image, offset + 1j * (1 - size.imag), size.real, 1j * size.imag)
                self._spend(stamp.area * len(rows))
                tiles.append((stamp, rows, columns))
        if tiles:
            order = self._file.root.get("renderorder", "right-down")
            yield functools.partial(_lay_tiles, tiles, -1 if "left" in order else 1, -1 if "up" in order else 1)

    def _object(self, thing: Object, tint: _Tint) -> _Stamp | None:
        assert thing.tile
        if not (image := self._tile(thing.flips | thing.tile.id, thing.tile.source, tint)):
            return None
        corner, right, _, below = thing.shape.per(self._file.cell).moved(-complex(self._left, self._top)).points
        return _Stamp(image, corner, right - corner, below - corner)

    def _backdrop(self, image: Image.Image, layer: Layer) -> list[_Stamp]:
        size = self._in_cells(complex(*image.size))
        corner = self._in_cells(layer.offset) - complex(self._left, self._top)

        def starts(key: str, first: float, step: float, length: int) -> Array:
            repeats = layer.nodes[0].get(key) in (True, "1", "true")
            return np.arange(first % step - step, length, step) if repeats else np.array([first])

        xs = starts("repeatx", corner.real, size.real, self.columns)
        ys = starts("repeaty", corner.imag, size.imag, self.rows)
        self._spend(len(xs) * len(ys))
        return [_Stamp(image, complex(x, y), size.real, 1j * size.imag) for y in ys for x in xs]

    def _cut_tile(self, id: int, source: Source, tint: _Tint) -> Image.Image | None:
        """`id` has the tile's flips. A tile that its tileset has no picture for is not drawn."""
        flips, id, node = id & FLIPS, id & ~FLIPS, source.node
        if sheet := self._image_in(node, source.folder):
            width, height, border, spacing = (
                int(number(node, key)) for key in ("tilewidth", "tileheight", "margin", "spacing")
            )
            row, column = divmod(id, max((sheet.width - border + spacing) // (width + spacing), 1))
            x, y = border + column * (width + spacing), border + row * (height + spacing)
        elif sheet := self._image_in(entry := source.entries.get(id, {}), source.folder):
            x, y, width, height = (int(number(entry, key)) for key in ("x", "y", "width", "height"))
            width, height = width or sheet.width, height or sheet.height
        else:
            return None
        if not (0 <= x < x + width <= sheet.width and 0 <= y < y + height <= sheet.height):
            size = f"{sheet.width} by {sheet.height} pixels"
            raise InputError(f"{sheet.info['path']}: is {size}, which is too small to hold tile {id}")
        image = _tinted(sheet.crop((x, y, x + width, y + height)), tint)
        for bit, turn in _TURNS:
            image = image.transpose(turn) if flips >> bit & 1 else image
        return image

    def _image_in(self, node: Node, folder: Path) -> Image.Image | None:
        name = node.get("imagesource") or node.get("image")
        return self._source(folder / name, node.get("imagetrans") or node.get("transparentcolor")) if name else None

    def _read_source(self, path: Path, transparent: str | None) -> Image.Image:
        image = read_image(self._note(path))
        if transparent:
            pixels = np.array(image)
            pixels[(pixels[..., :3] == _colour(transparent)[:3]).all(axis=2)] = 0
            image = Image.fromarray(pixels)
        image.info["path"] = path
        return image

    def _in_cells(self, pixels: complex) -> complex:
        return complex(pixels.real / self._file.cell.real, pixels.imag / self._file.cell.imag)

    def _spend(self, cells: float) -> None:
        self._work += cells
        if self._work > _MOST_COATS * self.columns * self.rows + _FREE_CELLS:
            raise InputError(f"brings the map to more than {_MOST_COATS} times its area in tiles, which is the limit")


def _lay_tiles(tiles: list[tuple[_Stamp, Array, Array]], rightwards: int, downwards: int, canvas: _Canvas) -> None:
    """Each tile is cut along the grid, so that a piece can go on all its cells at once.

    On any cell, pieces land in the order of the cells that they come from, which is the order in which Tiled draws.
    """
    side, pieces = canvas.pixels, []
    for stamp, rows, columns in tiles:
        end = stamp.corner + stamp.top + stamp.side
        left, top = math.floor(stamp.corner.real), math.floor(stamp.corner.imag)
        own = _Canvas(left, top, math.ceil(end.real) - left, math.ceil(end.imag) - top, side)
        near = (rows + top < canvas.top + canvas.rows) & (rows + top + own.rows > canvas.top)
        near &= (columns + left < canvas.left + canvas.columns) & (columns + left + own.columns > canvas.left)
        if near.any():
            own.stamp(stamp)
            for down, across in np.ndindex(own.rows, own.columns):
                piece = own.image[down * side : (down + 1) * side, across * side : (across + 1) * side]
                pieces.append((top + down, left + across, rows[near], columns[near], piece))
    for down, across, rows, columns, piece in sorted(pieces, key=lambda it: (-it[0] * downwards, -it[1] * rightwards)):
        canvas.lay(rows + down, columns + across, piece)


def _over(under: Array, over: Array) -> Array:
    def as_image(pixels: Array) -> Image.Image:
        return Image.fromarray(np.broadcast_to(pixels, under.shape).reshape(-1, under.shape[-2], 4))

    return np.asarray(Image.alpha_composite(as_image(under), as_image(over))).reshape(under.shape)


def _resized(image: Image.Image, width: float, height: float) -> Image.Image:
    size = max(round(width), 1), max(round(height), 1)
    return image if size == image.size else image.resize(size, Image.Resampling.BOX)


def _fitted(size: complex, cell: complex, tileset: Node) -> complex:
    if tileset.get("fillmode") != "preserve-aspect-fit":
        return cell
    return size * min(cell.real / size.real, cell.imag / size.imag)


def _tinted(image: Image.Image, tint: _Tint) -> Image.Image:
    return image if min(tint) == 255 else ImageChops.multiply(image, Image.new("RGBA", image.size, tint))


def _colour(text: str) -> _Tint:
    """Tiled writes the alpha first, if at all."""
    alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha


def _is_visible(node: Node) -> bool:
    return node.get("visible") not in (False, "0", "false")

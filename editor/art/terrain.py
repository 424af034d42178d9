"""The looks that terrain can have, and the sprites that make up each."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PySide6.QtGui import QColor, QPainter

from hexwright.editor.art import buildings, ink, land, photos
from hexwright.editor.art.geometry import ALL_SIDES, corner, hexagon, sides_in
from hexwright.editor.art.palette import PALETTES
from hexwright.editor.art.scenery import HexSetting
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stack

Art: TypeAlias = Callable[[QPainter, HexSetting], None]

VARIANTS = 6
_TIGHT = Box(-46, -53, 46, 53)


class Look(NamedTuple):
    floor: Art | None = None
    """Lies under any paths, and runs on into neighbours with the same floor."""
    features: Art | None = None
    """Stands on the floor, clear of the paths."""


TERRAIN_LOOKS = {
    "open": Look(),
    "forest": Look(land.woodland, land.forest),
    "town": Look(buildings.paving, buildings.town),
    "hedgerow": Look(land.fields, land.hedgerow),
    "hill": Look(land.hill, land.knoll),
    "river": Look(),
    "beach": Look(),
    "ocean": Look(land.ocean),
    "airfield": Look(buildings.airfield),
    "camp": Look(land.bare_earth, buildings.camp),
    "cemetery": Look(buildings.cemetery),
    "church": Look(buildings.paving, buildings.church),
    "cliff": Look(land.cliff),
    "factory": Look(buildings.paving, buildings.factory),
    "fields": Look(land.fields),
    "fortress": Look(land.bare_earth, buildings.fortress),
    "frozen-river": Look(),
    "hill-town": Look(land.hill, buildings.hamlet),
    "jungle": Look(land.woodland, land.jungle),
    "lake": Look(land.lake),
    "lighthouse": Look(land.bare_earth, buildings.lighthouse),
    "marsh": Look(land.bog, land.marsh),
    "mountain": Look(land.hill, land.mountain),
    "oasis": Look(None, land.oasis),
    "paddy": Look(land.paddy),
    "palms": Look(None, land.palms),
    "ridge": Look(land.hill, land.ridge),
    "rocks": Look(land.bare_earth, land.rocks),
    "rough": Look(land.bare_earth, land.rough),
    "ruins": Look(buildings.paving, buildings.ruins),
    "trench": Look(land.bare_earth, buildings.trench),
    "wadi": Look(),
    "wooded-hill": Look(land.hill, land.copse),
}
PONDS: dict[str, Art] = {"river": land.lake, "frozen-river": land.frozen_lake}
"""What a clump of each watercourse is drawn as."""

_EAST_WEST = 0b001001
_WATERS = (land.ocean, land.lake)
_TILLED = (land.fields, land.paddy)


@lru_cache(maxsize=8192)
def ground(face: str, seed: int, sand_ends: int | None) -> Sprite:
    """The bare face: grass, snow or desert, or with `sand_ends`, beach that ends at those sides."""
    if sand_ends is None:
        return Sprite(Depth.GROUND, land.meadow, (HexSetting(PALETTES[face], seed),), _TIGHT)
    site = HexSetting(PALETTES[face], seed % 3 if sand_ends else seed, sand_ends)
    return Sprite(Depth.GROUND, land.sand, (site,), _TIGHT)


@lru_cache(maxsize=8192)
def relief(look: str, name: str, face: str, seed: int, outside: int, lanes: int) -> Stack:
    palette = PALETTES[face]
    if look not in TERRAIN_LOOKS:
        if photos.decoded(look):
            return (Sprite(Depth.RELIEF, photos.paint_in_hex, (look,)),)
        return (Sprite(Depth.RELIEF, _unknown, (HexSetting(palette, seed % 2, outside), name)),)
    floor, features = TERRAIN_LOOKS[look]
    stack = []
    if floor:
        # Each variant is drawn for every outline, so there are few, and one where features hide the edge.
        # Hedges must follow the fields under them.
        variant = 0 if features and floor is not land.hill else seed % 2
        site = HexSetting(palette, seed, 0) if floor in _TILLED else HexSetting(palette, variant, outside)
        far = HexSetting(palette, 0, outside if floor in _WATERS else 0 if floor in _TILLED else ALL_SIDES)
        stack.append(_with_distant(Sprite(Depth.RELIEF, floor, (site,), _TIGHT), far))
    if features:
        near = Sprite(Depth.FEATURES, features, (HexSetting(palette, seed, 0, lanes),))
        stack.append(_with_distant(near, HexSetting(palette, 0, 0, lanes and _EAST_WEST)))
    return tuple(stack)


def _with_distant(sprite: Sprite, site: HexSetting) -> Sprite:
    return sprite._replace(distant=sprite._replace(details=(site,)))


@lru_cache(maxsize=1024)
def pond(look: str, face: str, seed: int, outside: int) -> Sprite:
    sprite = Sprite(Depth.RELIEF, PONDS[look], (HexSetting(PALETTES[face], seed % 2, outside),), _TIGHT)
    return _with_distant(sprite, HexSetting(PALETTES[face], 0, outside))


def own_colour(name: str) -> str:
    """A muted colour that is always the same for a name."""
    return QColor.fromHsl(zlib.crc32(name.encode(errors="replace")) % 360, 70, 175).name()


def _unknown(painter: QPainter, site: HexSetting, name: str) -> None:
    colour, style = own_colour(name), ink.Type(11)
    land.unknown(painter, site, colour)
    ink.text(painter, ink.elided(name, style, 62), 0, 0, style, ink.shade(colour, -0.7), colour)


@lru_cache(maxsize=256)
def frame(rim: int) -> Stack:
    """The grid round a hex, and the board's edge along the sides in `rim`."""
    grid = Sprite(Depth.GRID, _grid, (0b000111 | rim,), _TIGHT)
    return (Sprite(Depth.RIM, _rim), grid) if rim else (grid,)


def _grid(painter: QPainter, sides: int) -> None:
    lines = ink.chain([])
    for side in sides_in(sides):
        lines.addPath(ink.chain([corner(side - 1), corner(side)]))
    ink.stroke(painter, lines, "#4a2a3018", 1.1, flat=True)


def _rim(painter: QPainter) -> None:
    ink.fill(painter, hexagon(55.5).translated(1.5, 2.5), "#26000000")
    ink.fill(painter, hexagon(54.5), "#4a3d2c")


def _void(painter: QPainter) -> None:
    ink.stroke(painter, hexagon(45), "#55888888", 1.2, dash=(4, 5))


VOID_OUTLINE = Sprite(Depth.RIM, _void)

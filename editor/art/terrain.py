"""The looks that terrain can have, and the sprites that make up each."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hexwright.editor.art import buildings, heights, ink, installations, land, map_signs
from hexwright.editor.art.courses import WATERCOURSES
from hexwright.editor.art.geometry import ALL_SIDES, corner, hexagon, sides_in
from hexwright.editor.art.palette import Palette
from hexwright.editor.art.photos import Photo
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
    "hill": Look(heights.hill, heights.knoll),
    **dict.fromkeys(WATERCOURSES, Look()),
    "beach": Look(),
    "ocean": Look(land.ocean),
    "airfield": Look(None, installations.airfield),
    "barracks": Look(buildings.paving, installations.barracks),
    "bluff": Look(heights.sandy_slopes, heights.bluff),
    "camp": Look(land.bare_earth, buildings.camp),
    "castle": Look(land.bare_earth, buildings.castle),
    "cave": Look(heights.hill, heights.cave),
    "cemetery": Look(buildings.cemetery),
    "church": Look(buildings.paving, buildings.church),
    "cliff": Look(heights.cliff, heights.rock_face),
    "crags": Look(heights.hill, heights.crags),
    "dam": Look(None, installations.dam),
    "depot": Look(land.bare_earth, installations.depot),
    "dunes": Look(land.dunes),
    "escarpment": Look(heights.scarp, heights.mesa),
    "factory": Look(buildings.paving, buildings.factory),
    "fields": Look(land.fields),
    "flooded-field": Look(land.flooded_field),
    "fortress": Look(land.bare_earth, buildings.fortress),
    "frozen-lake": Look(land.frozen_lake),
    "high-ground": Look(heights.high_ground),
    "hill-town": Look(heights.hill, buildings.hamlet),
    "hospital": Look(land.bare_earth, installations.hospital),
    "huts": Look(land.bare_earth, buildings.huts),
    "jungle": Look(land.woodland, land.jungle),
    "lake": Look(land.lake),
    "lighthouse": Look(land.bare_earth, buildings.lighthouse),
    "marsh": Look(land.bog, land.marsh),
    "mountain": Look(heights.hill, heights.mountain),
    "mountain-cave": Look(heights.hill, heights.mountain_cave),
    "oasis": Look(None, land.oasis),
    "paddy": Look(land.paddy),
    "palms": Look(None, land.palms),
    "pier": Look(land.ocean, installations.pier),
    "power-plant": Look(buildings.paving, installations.power_plant),
    "prison-camp": Look(land.bare_earth, installations.prison_camp),
    "radar": Look(land.bare_earth, installations.radar),
    "ravine": Look(land.bare_earth, heights.ravine),
    "ridge": Look(heights.hill, heights.ridge),
    "rocks": Look(land.bare_earth, land.rocks),
    "rough": Look(land.bare_earth, land.rough),
    "ruins": Look(buildings.paving, buildings.ruins),
    "station": Look(buildings.paving, buildings.station),
    "steep-hill": Look(heights.steep_slopes, heights.steep_hill),
    "trench": Look(land.bare_earth, buildings.trench),
    "wooded-hill": Look(heights.hill, land.copse),
}
PONDS: dict[str, Art] = {
    "river": land.pond,
    "fordable-stream": land.shallows,
    "wide-river": land.deep_water,
    "frozen-river": land.thin_ice,
}
"""What a clump of each watercourse is drawn as."""
LINKED = ("airfield", "pier")
"""Looks whose `lanes` are the sides where more of them lies."""

_SAND = "#ecdba8"
_EAST_WEST = 0b001001
_WATERS = (land.ocean, land.lake)
_TILLED = (land.fields, land.paddy, land.flooded_field)


@lru_cache(maxsize=8192)
def ground(palette: Palette, seed: int, sand_ends: int | None, photo: Photo | None) -> Sprite:
    """The bare face: grass, snow or desert, or with `sand_ends`, beach that ends at those sides."""
    if photo:
        return Sprite(
            Depth.GROUND, _paint_tile, (photo, palette.ground if sand_ends is None else _SAND), _TIGHT
        )
    if palette.is_map:
        art = map_signs.paper if sand_ends is None else map_signs.sand
        return Sprite(Depth.GROUND, art, (HexSetting(palette, 0, sand_ends or 0),), _TIGHT)
    if sand_ends is not None:
        site = HexSetting(palette, seed % 3 if sand_ends else seed, sand_ends)
        return Sprite(Depth.GROUND, land.sand, (site,), _TIGHT)
    return Sprite(Depth.GROUND, land.meadow, (HexSetting(palette, seed),), _TIGHT)


def is_sand(sprite: Sprite) -> bool:
    """Whether it is bare beach, in any art set."""
    return sprite.art in (land.sand, map_signs.sand) or (
        sprite.art is _paint_tile and _SAND in sprite.details
    )


@lru_cache(maxsize=8192)
def relief(
    look: str, name: str, palette: Palette, seed: int, outside: int, lanes: int, photo: Photo | None
) -> Stack:
    if photo and photo.is_whole:
        return (Sprite(Depth.RELIEF, _paint_tile, (photo, None), _TIGHT),)
    if look not in TERRAIN_LOOKS and not photo:
        return (Sprite(Depth.RELIEF, _unknown, (HexSetting(palette, seed % 2, outside), name)),)
    usual = TERRAIN_LOOKS.get(look, Look())
    floor, features = map_signs.TERRAIN.get(look, usual) if palette.is_map else usual
    stack = []
    if floor:
        # Each variant is drawn for every outline, so there are few, and one where features hide the edge.
        # Hedges must follow the fields under them.
        variant = 0 if features and floor is not heights.hill else seed % 2
        site = HexSetting(palette, seed, 0) if floor in _TILLED else HexSetting(palette, variant, outside)
        far = HexSetting(
            palette, 0, outside if usual.floor in _WATERS else 0 if floor in _TILLED else ALL_SIDES
        )
        stack.append(_with_distant(Sprite(Depth.RELIEF, floor, (site,), _TIGHT), far))
    if photo:
        stack.append(Sprite(Depth.FEATURES, _paint_figure, (photo,), _TIGHT))
    elif features:
        near = Sprite(
            Depth.FEATURES, features, (HexSetting(palette, 0 if palette.is_map else seed, 0, lanes),)
        )
        stack.append(_with_distant(near, HexSetting(palette, 0, 0, lanes and _EAST_WEST)))
    return tuple(stack)


def _paint_tile(painter: QPainter, photo: Photo, behind: str | None) -> None:
    if behind:
        ink.flood(painter, hexagon(), behind)
    photo.paint_filling(painter, ink.loop(hexagon(50.4)))


def _paint_figure(painter: QPainter, photo: Photo) -> None:
    photo.paint_within(painter, QRectF(-38, -38, 76, 76))


def _with_distant(sprite: Sprite, site: HexSetting) -> Sprite:
    return sprite._replace(distant=sprite._replace(details=(site,)))


@lru_cache(maxsize=1024)
def pond(look: str, palette: Palette, seed: int, outside: int) -> Sprite:
    art = (PONDS | map_signs.PONDS if palette.is_map else PONDS)[look]
    sprite = Sprite(Depth.RELIEF, art, (HexSetting(palette, seed % 2, outside),), _TIGHT)
    return _with_distant(sprite, HexSetting(palette, 0, outside))


def own_colour(name: str) -> str:
    """A muted colour that is always the same for a name."""
    return QColor.fromHsl(zlib.crc32(name.encode(errors="replace")) % 360, 70, 175).name()


def _unknown(painter: QPainter, site: HexSetting, name: str) -> None:
    colour, style = own_colour(name), ink.Type(11)
    dark = ink.shade(colour, -0.7)
    land.unknown(painter, site, colour)
    ink.text(painter, "?", 0, -12, ink.Type(24), dark, colour)
    ink.text(painter, ink.elided(name, style, 70), 0, 9, style, dark, colour)


@lru_cache(maxsize=256)
def frame(rim: int, is_strong: bool) -> Stack:
    """The grid round a hex, and the board's edge along the sides in `rim`. A photograph needs a strong one."""
    grid = Sprite(Depth.GRID, _grid, (0b000111 | rim, is_strong), _TIGHT)
    return (Sprite(Depth.RIM, _rim), grid) if rim else (grid,)


def _grid(painter: QPainter, sides: int, is_strong: bool) -> None:
    lines = ink.chain([])
    for side in sides_in(sides):
        lines.addPath(ink.chain([corner(side - 1), corner(side)]))
    ink.stroke(painter, lines, *(("#b01a1c16", 1.6) if is_strong else ("#4a2a3018", 1.1)), flat=True)


def _rim(painter: QPainter) -> None:
    ink.fill(painter, hexagon(55.5).translated(1.5, 2.5), "#26000000")
    ink.fill(painter, hexagon(54.5), "#4a3d2c")


def _void(painter: QPainter) -> None:
    ink.stroke(painter, hexagon(45), "#55888888", 1.2, dash=(4, 5))


VOID_OUTLINE = Sprite(Depth.RIM, _void)

"""The map style: terrain as tints, contours and conventional signs, and obstacles as an engineer's symbols."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, land
from hexwright.editor.art.geometry import hexagon, polar
from hexwright.editor.art.outlines import region, shoreline, shores
from hexwright.editor.art.scenery import HexSetting

Art = Callable[[QPainter, HexSetting], None]

_BLACK, _GREEN, _BROWN, _BLUE, _RED = "#2b2926", "#3f7a3a", "#96602e", "#2f76ad", "#c5402f"
_FEW, _SOME, _MANY = ((1, 0),), ((1, 0), (6, 33)), ((1, 0), (6, 19), (12, 37))


def paper(painter: QPainter, site: HexSetting) -> None:
    ink.flood(painter, hexagon(), site.palette.ground)


def sand(painter: QPainter, site: HexSetting) -> None:
    paper(painter, site)
    ink.flood(painter, region(site.outside, 6, 0), site.palette.sand)
    for spot in site.spots(*_MANY, play=3):
        ink.dot(painter, spot.x(), spot.y(), 1.2, _BROWN)


def _tint(colour: str, edge: str, dash: tuple[float, ...], painter: QPainter, site: HexSetting) -> None:
    ink.flood(painter, region(site.outside, 3, site.seed), colour)
    ink.stroke(painter, shoreline(site.outside, 3, site.seed), edge, 1.1, dash=dash, flat=True)


def _contours(insets: tuple[int, ...], ticks: float, painter: QPainter, site: HexSetting) -> None:
    """`ticks` is the length of the hachures, where the drop is sheer."""
    ink.flood(painter, region(site.outside, insets[0], site.seed), site.palette.hill)
    for inset in insets:
        ink.stroke(painter, shoreline(site.outside, inset, site.seed), _BROWN, 1.1, flat=True)
    if ticks:
        lines = (shores(site.outside, inset, site.seed) for inset in (insets[0], insets[0] - ticks))
        hachures = ink.chain([])
        for brow, foot in zip(*lines, strict=True):
            for ends in zip(brow[1:], foot[1:], strict=True):
                hachures.addPath(ink.chain(ends))
        ink.stroke(painter, hachures, ink.shade(_BROWN, -0.4), ticks / 5, flat=True)


def _signs(
    drawing: ink.Drawing,
    colour: str,
    rings: tuple[tuple[int, float], ...],
    painter: QPainter,
    site: HexSetting,
) -> None:
    """A lone sign is large, and is repeated small at the rim, where a counter does not hide it."""
    placed = [(spot, 1.0) for spot in site.spots(*rings, play=0, room=13)]
    if rings == _FEW:
        placed = [(QPointF(), 2.0), *((polar(angle, 38), 0.8) for angle in (30, 150, 270))]
    for spot, scale in placed:
        with ink.moved(painter, spot, scale=scale):
            ink.draw(painter, drawing, colour, site.palette.ground)


def _sign(colour: str, rings: tuple[tuple[int, float], ...], *drawing: str) -> Art:
    return partial(_signs, drawing, colour, rings)


_WOOD = partial(_tint, "#c3dda6", _GREEN, ())
_BUILT = partial(_tint, "#e6d8cd", "#9a8a7e", ())
_FENCED = partial(_tint, "#ebe4d2", _BLACK, (5, 3))
_FARMED = partial(_tint, "#eeecc0", "#9aa35c", (1.5, 3))
_WET = partial(_tint, "#dcecec", _BLUE, (1.5, 3))
_WATER = partial(_tint, "#b5dbee", _BLUE, ())
_SEA = partial(_tint, "#9ccbe8", _BLUE, ())
_ICE = partial(_tint, "#eef6fa", _BLUE, (5, 3))
_HILL, _STEEP = partial(_contours, (3, 10, 17), 0), partial(_contours, (2, 5, 8, 11, 14, 17, 20), 0)

_TREES = ("1.1:O0 -1.5 3.6 M0 2 0 5.4 3 5.4",)
_PALM = "1.1:M0 6 0 -2 M-6 0 Q-4 -5 0 -2 Q4 -5 6 0 M-4 -6 0 -2 4 -6"
_BLOCKS = "R-8 -6 9 6 0 R3 -6 5 10 0 R-6 2 6 5 0"
_PEAK, _CAVE = "M0 -7 7 5 -7 5Z", "1.8:M-7 5 -4.6 5 -4.6 0 C-4.6 -7 4.6 -7 4.6 0 L4.6 5 7 5"

TERRAIN: dict[str, tuple[Art | None, Art | None]] = {
    "forest": (_WOOD, _sign(_GREEN, _MANY, *_TREES)),
    "jungle": (_WOOD, _sign("#1f5c38", _MANY, _PALM, "O0 -2 2")),
    "palms": (None, _sign(_GREEN, _SOME, _PALM)),
    "oasis": (_WET, _sign(_GREEN, _SOME, _PALM, "E0 7 6 2")),
    "hedgerow": (
        _FARMED,
        _sign(
            _GREEN, _SOME, "1.2:M-12 0 12 0 M0 0 0 10", "O-10 0 2.6 O-3.4 0 2.6 O3.4 0 2.6 O10 0 2.6 O0 8 2.6"
        ),
    ),
    "fields": (_FARMED, _sign("#8a8a3c", _SOME, "0.9:M-8 -4 8 -4 M-8 0 8 0 M-8 4 8 4")),
    "paddy": (_WET, _sign(_GREEN, _SOME, "1:R-8 -6 16 12 0 M-3 -3 -3 3 M3 -3 3 3")),
    "flooded-field": (_WET, _sign(_BLUE, _MANY, "1.5:M-6 -2 2 -2 M-2 2 6 2")),
    "marsh": (_WET, _sign(_BLUE, _SOME, "1.1:M-9 3 9 3 M-5 6.4 5 6.4 M0 3 0 -6 M-3 3 -5.4 -4 M3 3 5.4 -4")),
    "rough": (None, _sign(_BROWN, _MANY, "O-3 1 1.2 O2 -2 1.5 O3 3 1")),
    "rocks": (None, _sign(_BLACK, _SOME, "1.1:M-8 4 -5 -4 0 -5 2 4Z M2 4 4 -1 8 4Z")),
    "dunes": (partial(_tint, "#f6e6b4", _BROWN, (1, 4)), _sign(_BROWN, _SOME, "1.3:M-8 3 Q0 -7 8 3")),
    "ocean": (_SEA, _sign(_BLUE, ((3, 24),), "0.9:M-8 0 Q-4 -4 0 0 Q4 4 8 0")),
    "lake": (_WATER, None),
    "frozen-lake": (_ICE, _sign(_BLUE, _SOME, "0.9:M0 -4 0 4 M-3.5 -2 3.5 2 M3.5 -2 -3.5 2")),
    "pier": (_SEA, _sign(_BLACK, _FEW, "2.6:M0 -8 0 6 M-7 6 7 6", "1:M-4 -4 4 -4 M-4 0 4 0")),
    "dam": (
        _WET,
        _sign(_BLACK, _FEW, "2.4:M-3 -9 Q1 0 -3 9", "1:M-2 -6 5 -7 M-1 -2 6 -2.4 M-1 2 6 2.4 M-2 6 5 7"),
    ),
    "high-ground": (partial(_contours, (4,), 0), _sign(_BROWN, _SOME, "O0 0 1.6")),
    "hill": (_HILL, _sign(_BROWN, ((1, 0),) * 2, "1.1:E0 0 14 11", "O0 0 1.6")),
    "steep-hill": (_STEEP, _sign(_BROWN, ((1, 0),) * 2, "1.1:E0 0 16 14 E0 0 12 10 E0 0 8 6.4", "O0 0 3")),
    "ridge": (_HILL, _sign(_BROWN, ((3, 15),), "1.6:M-8 3 -4 -3 0 3 4 -3 8 3")),
    "mountain": (_STEEP, _sign(_BLACK, _FEW, _PEAK)),
    "crags": (_HILL, _sign(_BLACK, _SOME, "M-7 5 -4 -5 -1 1 2 -8 7 5Z")),
    "bluff": (
        partial(_contours, (9,), 5),
        _sign(_BROWN, ((3, 16),), "1.2:M-7 -2 7 -2 M-5 -2 -5 2 M0 -2 0 2 M5 -2 5 2"),
    ),
    "cliff": (
        partial(_contours, (13, 15), 10),
        _sign(_BLACK, ((3, 14),), "1.4:M-7 -4 7 -4 M-6 -4 -6 5 M-2 -4 -2 2 M2 -4 2 5 M6 -4 6 2"),
    ),
    "escarpment": (
        partial(_contours, (16,), 14),
        _sign(_BLACK, ((3, 13),), "M-9 -4 9 -4 6 5 3 -2 0 5 -3 -2 -6 5Z"),
    ),
    "ravine": (
        None,
        _sign(ink.shade(_BROWN, -0.4), _FEW, "1.1:M-11 0 -5 -5 0 -3 5 -6 11 0 5 5 0 3 -5 6Z", "2:M-7 0 7 0"),
    ),
    "cave": (_HILL, _sign(_BLACK, _FEW, _CAVE)),
    "mountain-cave": (_STEEP, _sign(_BLACK, _FEW, "M0 -9 9 6 -9 6Z", "-R-3 -1 6 8 3")),
    "wooded-hill": (_HILL, _sign(_GREEN, ((3, 10), (9, 28)), *_TREES)),
    "hill-town": (_HILL, _sign(_BLACK, ((1, 0), (6, 27)), "R-6 -4 7 5 0 R2 0 5 6 0")),
    "town": (_BUILT, _sign(_BLACK, _SOME, _BLOCKS)),
    "huts": (_BUILT, _sign(_BLACK, _SOME, "M-5 5 -5 -1 0 -6 5 -1 5 5Z")),
    "ruins": (_BUILT, _sign(_BLACK, _SOME, "1.5:M-7 0 -7 -5 -1 -5 M3 -5 7 -5 7 -1 M7 3 7 5 1 5 M-4 5 -7 5")),
    "church": (_BUILT, _sign(_BLACK, _FEW, "O0 4 4.4", "1.7:M0 0 0 -9 M-3.4 -5.4 3.4 -5.4")),
    "factory": (_BUILT, _sign(_BLACK, _FEW, "M-8 6 -8 -1 -3 -4 -3 -1 2 -4 2 -1 4 -1 4 -9 7 -9 8 6Z")),
    "power-plant": (
        _BUILT,
        _sign(_BLACK, _FEW, "R-7 -7 14 14 1", "-M2 -6 -4 1 -0.6 1 -2 6 4 -1.4 0.6 -1.4Z"),
    ),
    "station": (_BUILT, _sign(_RED, _FEW, "R-8 -4 16 8 0", "-R0 -2.6 6.6 5.2 0")),
    "barracks": (_BUILT, _sign(_BLACK, _SOME, "R-9 -5 18 3.6 0 R-9 1.4 18 3.6 0")),
    "castle": (
        _BUILT,
        _sign(
            _BLACK,
            _FEW,
            "M-7 7 -7 -7 -4 -7 -4 -4 -1.5 -4 -1.5 -7 1.5 -7 1.5 -4 4 -4 4 -7 7 -7 7 7Z",
            "-R-2 1 4 7 2",
        ),
    ),
    "fortress": (
        _BUILT,
        _sign(
            _BLACK, _FEW, "1.6:M-9 -9 -3 -6 3 -6 9 -9 6 -3 6 3 9 9 3 6 -3 6 -9 9 -6 3 -6 -3Z", "R-2 -2 4 4 0"
        ),
    ),
    "lighthouse": (
        None,
        _sign(
            _BLACK,
            _FEW,
            "M-3.6 9 -1.6 -3 1.6 -3 3.6 9Z O0 -5.4 2",
            "1:M-8 -8 -4 -6.4 M8 -8 4 -6.4 M-8 -3 -4 -4.4 M8 -3 4 -4.4",
        ),
    ),
    "cemetery": (_FENCED, _sign(_BLACK, _MANY, "1.2:M0 -4 0 4 M-2.6 -1.4 2.6 -1.4")),
    "camp": (_FENCED, _sign(_BLACK, _SOME, "1.3:M-7 5 1.6 -7 M7 5 -1.6 -7 M-8 5 8 5")),
    "prison-camp": (
        _FENCED,
        _sign(_BLACK, _FEW, "1.3:R-7 -6 14 12 0 M-3.5 -6 -3.5 6 M0 -6 0 6 M3.5 -6 3.5 6"),
    ),
    "depot": (_FENCED, _sign(_BLACK, _FEW, "1.4:O0 0 7", "M-6.4 2.4 6.4 2.4 Q0 12 -6.4 2.4Z")),
    "hospital": (_FENCED, _sign(_RED, _FEW, "R-2.4 -7 4.8 14 0", "R-7 -2.4 14 4.8 0")),
    "radar": (_FENCED, _sign(_BLACK, _FEW, "1.5:M-6 -6 Q-6 5 5 5 M-3 2 1 -4 2 -1 6 -7 M-3 2 -3 9")),
    "airfield": (
        _FENCED,
        _sign(_BLACK, _FEW, "1.2:O0 0 9", "2:M0 -6 0 6 M-6 -1 6 -1", "1.3:M-2.6 5.4 2.6 5.4"),
    ),
    "trench": (None, _sign(_BLACK, _SOME, "1.8:M-12 3 -6 3 -6 -3 0 -3 0 3 6 3 6 -3 12 -3")),
}
"""The floor and the signs of each look."""
PONDS: dict[str, Art] = {"river": partial(_tint, "#cfe8f2", _BLUE, (8, 3)), "frozen-river": land.thin_ice}


def _row(shape: str, *spots: tuple[float, float]) -> str:
    """A shape, with `{x}` and `{y}` and offsets from them such as `{x-4}`, at each of some spots."""
    found = []
    for x, y in spots:
        words = {f"{axis}{step:+}": at + step for axis, at in (("x", x), ("y", y)) for step in range(-9, 10)}
        found.append(shape.format(x=x, y=y, **words))
    return " ".join(found)


_RIM = ((-35, 0), (-27, 24), (0, 37), (27, 24), (35, 0), (-14, 0), (14, 0), (-24, -27), (24, -27))
_DECK = "2.4:M-18 -33 -11 -26 -11 26 -18 33 M18 -33 11 -26 11 26 18 33"

OBSTACLES: dict[str, ink.Drawing] = {
    "bridge": ("-R-11 -28 22 56 0", _DECK),
    "broken-bridge": (
        "2.4:M-18 -33 -11 -26 -11 -13 M18 -33 11 -26 11 -13 M-18 33 -11 26 -11 13 M18 33 11 26 11 13",
        "2:M-16 -2 16 -12 M-16 12 16 2",
    ),
    "rail-bridge": (
        "-R-11 -28 22 56 0",
        _DECK,
        "1.6:M-3.6 -36 -3.6 36 M3.6 -36 3.6 36 M-8 -18 8 -18 M-8 -6 8 -6 M-8 6 8 6 M-8 18 8 18",
    ),
    "long-bridge": (
        "-R-11 -43 22 86 0",
        "3.4:M-11 -42 -11 42 M11 -42 11 42",
        "2:M-17 -34 -11 -34 M17 -34 11 -34 M-17 0 -11 0 M17 0 11 0 M-17 34 -11 34 M17 34 11 34",
    ),
    "rope-bridge": (
        "1.4:M-10 -34 Q-2 0 -10 34 M10 -34 Q2 0 10 34",
        "O-10 -34 2.6 O10 -34 2.6 O-10 34 2.6 O10 34 2.6",
    ),
    "ford": ("2:" + _row("M{x} {y-3} {x} {y+3}", *((x, y) for x in (-8, 8) for y in range(-33, 34, 11))),),
    "pontoon": (
        "R-17 -15 34 5 2.5 R-17 -2.5 34 5 2.5 R-17 10 34 5 2.5",
        "-R-8 -28 16 56 0",
        "1.8:R-8 -28 16 56 0",
    ),
    "bunker": ("6:M-33 28 -33 -14 -17 -34 17 -34 33 -14 33 28Z", "R-7 -7 14 14 0"),
    "field-bunker": (
        "2:M-36 30 -36 -15 -18 -37 18 -37 36 -15 36 30Z M-31 25 -31 -13 -16 -32 16 -32 31 -13 31 25Z",
    ),
    "sandbag": (
        "2.6:M-35 -6 C-35 -46 35 -46 35 -6",
        "2:M-32 -19 -38 -23 M-22 -30 -26 -36 M-8 -35 -9 -42 M8 -35 9 -42 M22 -30 26 -36 M32 -19 38 -23",
    ),
    "seawall": ("5:M-39 -19 -19 -34 19 -34 39 -19",),
    "wire": (
        "1.2:M-42 -15 42 -15 M-42 17 42 17",
        "1.7:"
        + _row(
            "M{x-4} {y-5} {x+4} {y+5} M{x+4} {y-5} {x-4} {y+5}",
            *((x, y) for x in range(-35, 36, 14) for y in (-15, 17)),
        ),
    ),
    "hedgehog": (
        "2.2:" + _row("M{x-5} {y-4} {x+5} {y+4} M{x+5} {y-4} {x-5} {y+4} M{x} {y-6} {x} {y+6}", *_RIM),
    ),
    "dragons-teeth": (_row("M{x} {y-7} {x+6} {y+5} {x-6} {y+5}Z", *_RIM),),
    "minefield": (_row("O{x} {y} 4.4", *_RIM), "1.3:" + _row("M{x-5} {y-8} {x} {y} {x+5} {y-8}", *_RIM)),
    "abatis": ("2.4:M-42 8 -37 8 -31 -10 -25 8 -7 8 0 -10 7 8 25 8 31 -10 37 8 42 8",),
    "roadblock": ("2.4:M-34 -22 34 -36 M-34 -36 34 -22", "O-34 -22 3 O34 -22 3 O-34 -36 3 O34 -36 3"),
}
"""What is not here is drawn as in the illustrated style."""


def paint_obstacle(painter: QPainter, look: str, behind: str) -> None:
    ink.draw(painter, OBSTACLES[look], _BLACK, behind)

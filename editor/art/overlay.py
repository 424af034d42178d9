"""How marks are drawn. Those on hexes become sprites; lines and polygons are painted as they are."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF, QTransform

from hexwright.editor.art import captions, counters, dice, emblems, ink, marks
from hexwright.editor.art.geometry import ALL_SIDES, bearing, centre, hexagon, length, outer_sides, polar
from hexwright.editor.art.landscape import course_sprite, seed_of
from hexwright.editor.art.networks import courses_of
from hexwright.editor.art.outlines import border
from hexwright.editor.art.palette import livery
from hexwright.editor.art.placing import Room, as_wished
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stack, Stacks, add_sprite, around, paint_all
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.board import VOID

_DARK = "#c014171a"
_CHIP_HEIGHTS = {"top": -35, "centre": 0, "bottom": 37}
MOST_CHIPS = 150
"""More than these are a figure for every hex, and each stays where it is put."""
_DICE_IN_A_ROW, _DIE_STEP = 6, 33
_SEVERITIES = {"error": marks.RED, "warning": marks.AMBER, "note": marks.BLUE}

_Plates = tuple[tuple[str, float, float, float], ...]
"""The shape, place and scale of each counter in a hex."""


def stacks(laid: Iterable[marks.HexMark], sheet: Sheet) -> Stacks:
    laid = list(laid)
    found = chip_stacks([mark for mark in laid if isinstance(mark, marks.Chip)], sheet)
    for mark in laid:
        for place, sprite in _sprites(mark, sheet):
            add_sprite(found, place, sprite)
    return found


def chip_stacks(chips: Collection[marks.Chip], sheet: Sheet) -> Stacks:
    """Each keeps clear of the units, the map's names and the chips before it."""
    found: Stacks = {}
    room = Room(sheet.room) if 0 < len(chips) <= MOST_CHIPS else None
    for chip in chips:
        find, height = room.near(chip.at) if room else as_wished, _CHIP_HEIGHTS[chip.position]
        add_sprite(
            found, chip.at, captions.tag(chip.text, chip.colour, height, Depth.CHIP, captions.CHIP, find)
        )
    return found


def _sprites(mark: marks.HexMark, sheet: Sheet) -> Iterator[tuple[Hex, Sprite]]:
    match mark:
        case marks.Tint():
            sprite = Sprite(Depth.TINT, _tint, (mark.colour, mark.opacity))
            yield from ((place, sprite) for place in mark.hexes)
        case marks.Outline():
            for place, outside in outer_sides(mark.hexes).items():
                if outside:
                    yield place, Sprite(Depth.MARK, _outline, (outside, mark.colour, mark.dashed))
        case marks.Ghost():
            yield from ((place, _faded(stack)) for place, stack in _ghosts(mark, sheet))
        case marks.Glow():
            plates = _plates_at(mark.at, sheet)
            lit = plates if mark.unit is None else plates[mark.unit : mark.unit + 1]
            yield mark.at, Sprite(Depth.GLOW, _glow, (mark.colour, lit))
        case marks.Spent():
            yield mark.at, Sprite(Depth.MARK, _spent, (_plates_at(mark.at, sheet),))
        case marks.Flag():
            yield mark.at, Sprite(Depth.MARK, _flag, (mark.severity,))
        case marks.Cursor():
            yield mark.at, Sprite(Depth.MARK, _cursor)
        case marks.Figure():
            yield mark.at, Sprite(Depth.MARK, _figure, (livery(sheet.scenario, mark.side).colour, mark.look))
        case marks.Dice():
            yield mark.at, _dice_sprite(mark, sheet)


def _plates_at(place: Hex, sheet: Sheet) -> _Plates:
    here = sheet.counters_at(place)
    placed = zip(here, counters.spots_of(here) if here else (), strict=True)
    return tuple((counter.shape, *spot) for counter, spot in placed) or (("bottom", 0, 0, 1),)


def _ghosts(ghost: marks.Ghost, sheet: Sheet) -> Iterator[tuple[Hex, Stack]]:
    palette = sheet.landscape.palette
    # One variant of each terrain will do, and is drawn once instead of as the brush meets each.
    looks = {name: _ghost_terrain(name, sheet) for name in set(ghost.terrain.values())}
    found: Stacks = {place: looks[name] for place, name in ghost.terrain.items()}
    paths = {
        place: tuple(course_sprite(look, palette, exits, seed_of(place)) for look, exits in here.items())
        for place, here in courses_of(ghost.paths, sheet.rules).items()
    }
    for part in (
        paths,
        sheet.edges(ghost.edges),
        sheet.obstacles(ghost.obstacles),
        sheet.units(ghost.units),
        sheet.medals(ghost.medals),
        sheet.labels(ghost.labels),
    ):
        for place, stack in part.items():
            found[place] = found.get(place, ()) + stack
    yield from found.items()


@lru_cache(maxsize=512)
def _faded(stack: Stack) -> Sprite:
    ordered = tuple(sorted(stack, key=lambda sprite: sprite.depth))
    return Sprite(Depth.MARK, paint_all, (ordered,), around(frozenset(sprite.box for sprite in stack)), 0.7)


def _ghost_terrain(name: str, sheet: Sheet) -> Stack:
    if name == VOID:
        return (Sprite(Depth.GROUND, _tint, ("#23262a", 1.0)),)
    return sheet.landscape.sample(name)


def _tint(painter: QPainter, colour: str, opacity: float) -> None:
    ink.fill(painter, hexagon(48), ink.faint(colour, opacity))
    ink.stroke(painter, hexagon(47), ink.faint(colour, opacity * 1.3), 1.8)


def _outline(painter: QPainter, outside: int, colour: str, dashed: bool) -> None:
    line = border(outside, 2)
    ink.stroke(painter, line, _DARK if ink.is_light(colour) else ink.WHITE, 6, flat=True)
    ink.stroke(painter, line, colour, 3.6, dash=(7, 5.5) if dashed else (), flat=dashed)


def _glow(painter: QPainter, colour: str, plates: _Plates) -> None:
    for shape, x, y, scale in plates:
        plate = counters.plate(shape).translated(0, 1)
        with ink.moved(painter, QPointF(x, y), scale=scale):
            for width, opacity in ((26, 0.12), (21, 0.18), (16, 0.3), (12, 0.5), (8.5, 1)):
                ink.stroke(painter, plate, ink.faint(colour, opacity), width)


def _spent(painter: QPainter, plates: _Plates) -> None:
    dimmed = QPainterPath()
    for shape, x, y, scale in plates:
        dimmed |= QTransform().translate(x, y).scale(scale, scale).map(counters.plate(shape))
    ink.fill(painter, dimmed, "#786a6c6e")
    ink.fill(painter, "O24 20 8", "#33373b", ink.WHITE, 1.2)
    ink.stroke(painter, "M20.2 20.2 23 23 27.8 17.2", ink.WHITE, 1.9)


def _flag(painter: QPainter, severity: str) -> None:
    colour = _SEVERITIES[severity]
    _outline(painter, ALL_SIDES, colour, False)
    with ink.moved(painter, QPointF(-29, 21)):
        sign = "M0 -12.5 12.5 9.5 -12.5 9.5Z" if severity == "warning" else "O0 0.5 11"
        ink.fill(painter, sign, colour, _DARK if ink.is_light(colour) else ink.WHITE, 1.6)
        ink.draw(painter, ("2.8:M0 -4.6 0 1.4", "O0 6 1.7"), ink.legible_on(colour), colour)


def _cursor(painter: QPainter) -> None:
    for angle in range(30, 360, 60):
        tip = polar(angle, 48)
        bracket = ink.chain([tip + polar(angle + 120, 14), tip, tip + polar(angle - 120, 14)])
        ink.stroke(painter, bracket, _DARK, 7)
        ink.stroke(painter, bracket, ink.WHITE, 3.6)


def _figure(painter: QPainter, colour: str, look: str) -> None:
    """A standard, planted beside any unit."""
    painter.translate(20, 33)
    ink.fill(painter, "E1 0 7 3", "#70000000")
    ink.stroke(painter, "M0 0 0 -42", "#2e2418", 2.6)
    ink.fill(painter, "M1 -40 29 -40 24 -30 29 -20 1 -20Z", colour, "#f3dc94", 1.5)
    ink.fill(painter, "O0 -43 2.8", "#f2c13d", "#2e2418", 0.8)
    painter.translate(12.5, -29.7)
    emblems.paint_emblem(painter, look, colour)


def _dice_sprite(mark: marks.Dice, sheet: Sheet) -> Sprite:
    """A tray above the hex, or below it at the top of the board, and never off either side."""
    faces = tuple((dice.picture_of(sheet.rules, face), face in mark.hits) for face in mark.faces)
    width = _DIE_STEP * min(len(faces), _DICE_IN_A_ROW) + 8
    height = _DIE_STEP * -(-len(faces) // _DICE_IN_A_ROW) + 8
    room = sheet.extent().translated(-centre(mark.at))
    left = max(room.left(), min(-width / 2, room.right() - width)) if sheet.is_near(mark.at) else -width / 2
    top = -36 - height if -36 - height >= room.top() else 36
    box = Box(left - 2, top - 2, left + width + 2, top + height + 2)
    return Sprite(Depth.CHIP, _dice, (faces, left, top, width, height), box)


def _dice(
    painter: QPainter,
    faces: tuple[tuple[dice.Picture, bool], ...],
    left: float,
    top: float,
    width: float,
    height: float,
) -> None:
    if faces:
        ink.fill(painter, ink.rounded(left, top, width, height, 9), _DARK, "#b0ffffff", 1.2)
    for index, (face, hit) in enumerate(faces):
        row, column = divmod(index, _DICE_IN_A_ROW)
        with ink.moved(
            painter, QPointF(left + 4 + _DIE_STEP * (column + 0.5), top + 4 + _DIE_STEP * (row + 0.5))
        ):
            dice.paint_die(painter, face, hit)


def _points(mark: marks.FreeMark) -> list[QPointF]:
    if isinstance(mark, marks.Polygon):
        return list(mark.points)
    spots = (mark.start, *(mark.via if isinstance(mark, marks.Arrow) else ()), mark.end)
    return [centre(spot) if isinstance(spot, Hex) else QPointF(spot.x(), spot.y()) for spot in spots]


def _weight(zoom: float) -> float:
    """Lines keep a visible thickness when the map is small."""
    return max(1.0, 0.5 / zoom)


def bounds(mark: marks.FreeMark, zoom: float) -> QRectF:
    margin = 26 * _weight(zoom)
    return QPolygonF(_points(mark)).boundingRect().adjusted(-margin, -margin, margin, margin)


def paint(painter: QPainter, mark: marks.FreeMark, zoom: float) -> None:
    points, weight = _points(mark), _weight(zoom)
    if isinstance(mark, marks.Polygon):
        ink.fill(painter, ink.loop(points), ink.faint(mark.colour, 0.16), ink.WHITE, 3 / zoom)
        ink.stroke(painter, ink.loop(points), mark.colour, 1.6 / zoom, dash=(5 / zoom, 4 / zoom))
        return
    casing = _DARK if ink.is_light(mark.colour) else "#e0ffffff"
    if isinstance(mark, marks.Arrow):
        if points[-1] == points[-2]:
            return
        points, ends = _arrow(mark, points, weight)
        width = 5.5 * weight
    else:
        ends = ink.oval(points[0], 4.5 * weight) | ink.oval(points[-1], 4.5 * weight)
        width = 3 * weight
    dash = (1.6 * width, 2 * width + 5 * weight) if mark.dashed else ()
    for colour, more in ((casing, 2.6 * weight), (mark.colour, 0)):
        ink.stroke(painter, ink.chain(points), colour, width + more, dash=dash)
        ink.fill(painter, ends, colour, colour if more else None, more)


def _arrow(mark: marks.Arrow, points: list[QPointF], weight: float) -> tuple[list[QPointF], ink.Shape]:
    """An arrow's shaft and head. At a hex it stops short, to leave the counter there in sight."""
    first, last = points[1] - points[0], points[-1] - points[-2]
    start = points[0] + polar(bearing(first), min(22, length(first) / 4) * isinstance(mark.start, Hex))
    heading = bearing(last)
    tip = points[-1] - polar(heading, min(20, length(last) / 4) * isinstance(mark.end, Hex))
    neck = tip - polar(heading, 14 * weight)
    barbs = [tip - polar(heading + turn, 21 * weight) for turn in (30, -30)]
    return [start, *points[1:-1], neck], ink.loop([tip, barbs[0], neck, barbs[1]])

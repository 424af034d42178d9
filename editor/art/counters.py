"""Units as counters: round for the bottom side and square for the top, facing each other."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import dice, emblems, ink, lookup, name_plates, nations, nato, photos, squads
from hexwright.editor.art.palette import Livery, colour_or, livery
from hexwright.editor.art.photos import Photo
from hexwright.editor.art.silhouettes import UNIT_LOOKS, drawing_for
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stack
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.looks import UNKNOWN
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules, UnitType
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.model.squads import CONCEALED

FOOT = 27
"""How far below its centre a counter reaches, without a name."""

_MOST_PIPS = 6
_NAME = ink.Type(10)
_PLATES = {
    "bottom": "O0 0 28",
    "top": "R-25 -25.5 50 51 6",
    "rounded": "R-26 -26 52 52 9",
    "clipped": "M-20 -26 20 -26 26 -20 26 20 20 26 -20 26 -26 20 -26 -20Z",
    "": "M-13 -27 13 -27 27 -13 27 13 13 27 -13 27 -27 13 -27 -13Z",
}
_SQUARES = {"bottom": "rounded", "top": "clipped"}
"""The outlines of counters that need their corners: NATO symbols, and a designer's own whole counters."""
_ABOVE_TWO_LINES = (0.0, -4.5, 0.84)
_STACKED = {
    1: ((0.0, 0.0, 1.0),),
    2: ((-21.0, -8.5, 0.74), (19.5, 11.5, 0.74)),
    3: ((-21.0, -11.5, 0.65), (21.0, -11.5, 0.65), (0.0, 22.0, 0.65)),
}
"""No counter reaches higher than a lone one, so none comes under a name plate in the row above."""
_LED, _LEADER = (5.0, 2.0, 0.94), (-25.0, -16.0, 0.56)
_GOLD = "#f2c13d"
_LOOK_OF_CLASS = {"infantry": "infantry", "armor": "tank", "artillery": "gun", "cavalry": "cavalry"}


class Counter(NamedTuple):
    livery: Livery
    look: str
    initials: str
    """Shown where there is no art for the look."""
    figures: int
    full: int
    badge: emblems.Emblem | None
    name: str
    kind: str
    """What tells its type from an earlier one with the same look."""
    detail: squads.Detail | None = None
    symbol: dice.Picture | None = None
    """Its own die face, where the rules give that a look."""
    is_leader: bool = False
    nation: str = ""
    photo: Photo | None = None
    is_symbol: bool = False
    """It bears a NATO symbol."""

    @property
    def shape(self) -> str:
        """Which `plate` it has."""
        is_square = self.is_symbol or (self.photo and self.photo.is_whole)
        return _SQUARES.get(self.livery.seat, "") if is_square else self.livery.seat


def badge_of(rules: Rules, badge_id: str) -> emblems.Emblem:
    badge = rules.badges.get(badge_id)
    if badge is None:
        return emblems.Emblem(UNKNOWN, "#77706a")
    photo, keys = lookup.photo_of(rules, "badges", badge_id), list(rules.badges)
    before = [key for key in keys[: keys.index(badge_id)] if rules.badges[key].look == badge.look]
    earlier = sum(lookup.photo_of(rules, "badges", key) is photo for key in before)
    return emblems.Emblem(badge.look, colour_or(badge.colour, "#54483e"), earlier, photo)


def _look_of(kind: UnitType) -> str:
    known = kind.look in UNIT_LOOKS or photos.from_look(kind.look)
    return kind.look if known else _LOOK_OF_CLASS.get(kind.unit_class, "")


def _photo_of(
    scenario: Scenario, rules: Rules, troops: Troops, side: str, nation: str, look: str
) -> Photo | None:
    """A picture for its badge comes first, and one for its class last."""
    kind = unit_type_of(rules, troops)
    family = lookup.names_of(rules.units, troops.type, kind.look)
    arm = [kind.unit_class] if _LOOK_OF_CLASS.get(kind.unit_class) == look else []
    names = (
        (troops.badge, *family, look, *arm) if look == _look_of(kind) else (troops.badge, troops.type, look)
    )
    found = lookup.from_art_set(
        rules, "units", *filter(None, names), side=side, nation=nation, board=scenario.board.face
    )
    return found or photos.from_look(look)


def _distinguishing_words(rules: Rules, unit_type: str) -> str:
    """The first type with a look needs no words. The others show the words that set their names apart."""
    kind = rules.units[unit_type]
    first = next(other for other in rules.units.values() if _look_of(other) == _look_of(kind))
    if kind.look == UNKNOWN:
        return kind.name
    if first is kind:
        return ""
    shared = first.name.casefold().split()
    return " ".join(word for word in kind.name.split() if word.casefold() not in shared) or kind.name


def counter_of(scenario: Scenario, rules: Rules, troops: Troops, side: str) -> Counter:
    kind, is_known = unit_type_of(rules, troops), troops.type in rules.units
    look = _look_of(kind) if is_known else kind.look
    figures = kind.figures if troops.figures is None else troops.figures
    detail = squads.detail_of(
        rules, troops, kind, tuple(badge_of(rules, each) for each in troops.squad.tokens)
    )
    is_symbol = rules.art.style == "map"
    if troops.type == CONCEALED:
        return Counter(livery(scenario, side), "", "?", 0, 0, None, "", "", detail, is_symbol=is_symbol)
    tab = _distinguishing_words(rules, troops.type) if is_known and look else ""
    if detail and detail.armor is not None:
        # Vehicles differ more than their silhouettes do, so each is named.
        tab = kind.name if ink.text_width(kind.name, _NAME) <= 58 else max(kind.name.split() or [""], key=len)
    elif detail and look == "infantry":
        if "-" in tab and ink.text_width(tab, _NAME) > 58:
            tab = "".join(word[:1] for word in tab.split("-")).upper()
        look = next((slot.shape for slot in detail.slots if slot.shape in UNIT_LOOKS), look)
    face = rules.faces.get(kind.symbol)
    owner = scenario.side(side)
    nation = nation_code(troops.country or (owner.country if owner else ""))
    return Counter(
        livery(scenario, side, troops.country),
        look,
        (kind.name or "?")[:3].upper(),
        figures,
        max(figures, kind.figures),
        badge_of(rules, troops.badge) if troops.badge else None,
        troops.name,
        tab,
        detail,
        dice.picture_of(rules, kind.symbol) if face and face.look else None,
        kind.joins,
        nation,
        # A side called “Germans” takes Germany's pictures, though it has been given no country.
        _photo_of(scenario, rules, troops, side, nation or nation_code(owner.name if owner else ""), look),
        is_symbol,
    )


def plate(shape: str) -> QPainterPath:
    return ink.path(_PLATES[shape])


def leader_among(leaders: Sequence[bool]) -> int | None:
    """The place of the leader, if a stack is one leader and one unit."""
    return leaders.index(True) if sorted(leaders) == [False, True] else None


def spots(count: int, leader: int | None = None) -> tuple[tuple[float, float, float], ...]:
    """Where each counter of a stack lies from its hex's centre, and its scale."""
    if leader is not None:
        return (_LED, _LEADER) if leader else (_LEADER, _LED)
    if count in _STACKED:
        return _STACKED[count]
    across = math.ceil(math.sqrt(count))
    down, step = math.ceil(count / across), 72 / across
    return tuple(
        (step * (i % across - (across - 1) / 2), 5 + step * (i // across - (down - 1) / 2), step / 60)
        for i in range(count)
    )


def nearest(count: int, offset: QPointF, leader: int | None = None) -> int:
    """Which counter of a stack is nearest to a point, given from the hex's centre. In a tie, the last."""
    # A leader's counter is smaller, and so has less reach.
    gaps = [
        round(math.hypot(x - offset.x(), y - offset.y()) / (1 if leader is None else scale))
        for x, y, scale in spots(count, leader)
    ]
    return min(reversed(range(count)), key=gaps.__getitem__)


def spots_of(counters: Sequence[Counter]) -> tuple[tuple[float, float, float], ...]:
    """The same, for these counters. One whose name takes two lines makes room for it."""
    if len(counters) == 1 and counters[0].name and len(name_plates.plate_for(counters[0].name).lines) > 1:
        return (_ABOVE_TWO_LINES,)
    return spots(len(counters), leader_among([counter.is_leader for counter in counters]))


def stack(counters: list[Counter]) -> Stack:
    """One counter fills the hex. Several shrink, so that none hides another, and their names are left to the map."""
    if len(counters) == 1:
        return (Sprite(Depth.UNIT, _paint_alone, (counters[0],)),)
    if (leader := leader_among([counter.is_leader for counter in counters])) is not None:
        return (Sprite(Depth.UNIT, _paint_led, (counters[1 - leader], counters[leader])),)
    placed = zip(counters, spots(len(counters)), strict=True)
    return tuple(Sprite(Depth.UNIT, _paint_small, (counter, *spot)) for counter, spot in placed)


def footprint(counters: Sequence[Counter]) -> Iterator[Box]:
    """What a hex's counters cover."""
    for counter, (x, y, scale) in zip(counters, spots_of(counters), strict=True):
        left = -36 if counter.badge else -33 if counter.nation or counter.symbol or counter.detail else -28.5
        top = -33.5 if counter.kind else -31 if counter.badge else -28.5
        right = 37 if counter.detail or (counter.kind and counter.badge) else 33 if counter.kind else 28.5
        yield Box(x + left * scale, y + top * scale, x + right * scale, y + 30 * scale)
    if len(counters) == 1 and counters[0].name:
        box = name_plates.plate_for(counters[0].name).box
        yield Box(box.left(), box.top(), box.right(), box.bottom())


def _paint_alone(painter: QPainter, counter: Counter) -> None:
    _paint_small(painter, counter, *spots_of([counter])[0])
    if counter.name:
        name_plates.paint(painter, name_plates.plate_for(counter.name))


def _paint_led(painter: QPainter, unit: Counter, leader: Counter) -> None:
    _paint_small(painter, unit._replace(badge=None), *_LED)
    if unit.badge:
        with ink.moved(painter, QPointF(29, -15)):
            emblems.paint_badge(painter, unit.badge)
    _paint_small(painter, leader._replace(kind=""), *_LEADER)


def _paint_small(painter: QPainter, counter: Counter, x: float, y: float, scale: float) -> None:
    with ink.moved(painter, QPointF(x, y), scale=scale):
        paint(painter, counter)


def _paint_picture(painter: QPainter, counter: Counter, mark: str) -> None:
    colour, seat = counter.livery
    if counter.photo and counter.photo.is_whole:
        # The side's colour shows as a rim, and as a strip for the figures that are left.
        with ink.moved(painter, scale=0.9):
            counter.photo.paint_filling(painter, plate(counter.shape))
        ink.fill(painter, "R-18 17.5 36 9 4", colour)
    elif counter.photo:
        counter.photo.paint_within(painter, QRectF(-21, -22, 42, 34))
    elif counter.look in UNIT_LOOKS and counter.is_symbol:
        with ink.moved(painter, QPointF(0, -5)):
            nato.paint_symbol(painter, counter.look, mark, colour)
    elif counter.look in UNIT_LOOKS:
        with ink.moved(painter, QPointF(0, -1.6), scale=0.98):
            painter.scale(-1 if seat == "top" and counter.look != UNKNOWN else 1, 1)
            ink.draw(painter, drawing_for(counter.look, counter.nation), mark, colour)
    elif counter.detail and not counter.full:
        ink.text(painter, counter.initials, 0, 0, ink.Type(36), mark)
    else:
        ink.text(painter, ink.elided(counter.initials, ink.Type(17), 44), 0, -3.5, ink.Type(17), mark)


def paint(painter: QPainter, counter: Counter) -> None:
    """Without its name."""
    colour = counter.livery.colour
    shape, mark = plate(counter.shape), ink.legible_on(colour)
    ink.stroke(painter, shape.translated(1.2, 3), "#26000000", 5)
    ink.fill(painter, shape.translated(0.4, 2.2), ink.shade(colour, -0.55), "#1a1c16", 1.2)
    ink.fill(painter, shape, colour, "#1a1c16", 1.2)
    with ink.moved(painter, scale=0.93):
        if counter.is_leader:
            ink.stroke(painter, shape, _GOLD, 3.6)
        elif counter.shape not in _SQUARES.values():
            ink.stroke(painter, shape, ink.shade(colour, 0.55), 1.7)
    _paint_picture(painter, counter, mark)
    if counter.nation:
        with ink.moved(painter, QPointF(-24.5, 3 if counter.symbol else 18.5), scale=0.82):
            nations.paint_emblem(painter, counter.nation)
    lower = 5.6 if counter.photo and counter.photo.is_whole else 0
    if counter.detail:
        with ink.moved(painter, QPointF(0, lower)):
            squads.paint_strength(painter, counter.detail, mark)
        squads.paint_state(painter, counter.detail, shape)
    elif counter.full > 1 or not counter.is_leader:
        with ink.moved(painter, QPointF(3 if counter.symbol else 0, lower)):
            _paint_strength(painter, counter, mark)
    if counter.symbol:
        with ink.moved(painter, QPointF(-24, 16.5), scale=0.6):
            dice.paint_die(painter, counter.symbol)
    if counter.kind:
        _paint_kind(painter, counter, mark)
    if counter.badge:
        with ink.moved(painter, QPointF(-25, -19)):
            emblems.paint_badge(painter, counter.badge)
    for index, token in enumerate(counter.detail.tokens[:3] if counter.detail else ()):
        with ink.moved(painter, QPointF(27 - 13 * index, -10), scale=0.95):
            emblems.paint_badge(painter, token)


def _paint_kind(painter: QPainter, counter: Counter, mark: str) -> None:
    """A tab along the top, clear of any badge."""
    words = ink.elided(counter.kind, _NAME, 46 if counter.badge else 58)
    half = ink.text_width(words, _NAME) / 2 + 3.5
    x = max(0, half - 16) if counter.badge else 0
    ink.fill(painter, ink.rounded(x - half, -32.5, 2 * half, 11.5, 3), mark, "#1a1c16", 0.9)
    ink.text(painter, words, x, -27, _NAME, ink.legible_on(mark))


def _paint_strength(painter: QPainter, counter: Counter, mark: str) -> None:
    """A pip for each figure, and an empty ring for each that is lost."""
    if counter.full > _MOST_PIPS:
        lost = f"/{counter.full}" if counter.figures < counter.full else ""
        ink.text(painter, f"{counter.figures}{lost}", 0, 17, ink.Type(12), mark)
        return
    step = min(8.2, 33 / max(counter.full, 1))
    for index in range(counter.full):
        spot = QPointF(step * (index - (counter.full - 1) / 2), 16.2)
        if index < counter.figures:
            ink.fill(painter, ink.oval(spot, step * 0.4), mark)
        else:
            ink.stroke(painter, ink.oval(spot, step * 0.33), ink.faint(mark, 0.6), 0.9)

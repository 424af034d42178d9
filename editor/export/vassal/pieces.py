"""Obstacles, medals and markers as VASSAL pieces."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.art import ink, marks, overlay, rule_markers
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, Stack
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.vassal import traits
from hexwright.editor.export.vassal.board import PLAIN
from hexwright.editor.export.vassal.commands import COPY, LESS, MASK, MORE, REMOVE
from hexwright.editor.export.vassal.images import Image, Images, Shift, square
from hexwright.editor.export.vassal.seats import Seats
from hexwright.editor.export.vassal.text import inert
from hexwright.editor.export.vassal.traits import Level, Piece, Trait
from hexwright.engine.core.game import Game
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.effects import Marker
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Medal, Obstacle

NAMED = "$location$: $newPieceName$"
_TOKEN = square(17)
_TALLY = QRectF(-30, -17, 60, 34)
_TOKEN_AT, _TALLY_AT = QPointF(-33, 8), QPointF(0, 40)
"""Where markers lie, so as not to hide the unit in their hex."""
_MOST_APART = 5
"""Past so many in a hex, pieces lie on each other."""
_HIDDEN = Marker(name="Hidden marker", look="question")


def _paint_marker(painter: QPainter, rules: Rules, marker: str, colour: str) -> None:
    if marker in rules.markers:
        rule_markers.paint_token(painter, _TOKEN, rules, marker, colour)
    else:
        rule_markers.paint_marker(painter, _TOKEN, _HIDDEN, colour)


def _paint_tally(painter: QPainter, name: str, colour: str) -> None:
    ink.fill(painter, "R-28.5 -15.5 57 31 4", "#f8f1dc", colour, 2)
    ink.text(painter, ink.elided(name, ink.Type(10), 53), 0, -8, ink.Type(10), ink.BLACK)


def _paint_value(painter: QPainter, value: str) -> None:
    style = ink.Type(15 if len(value) < 5 else 11)
    ink.text(painter, ink.elided(value, style, 53), 0, 6, style, ink.BLACK)


def piece_of(name: str, image: Image, level: Level, *own: Trait, reports: Sequence[Trait] = ()) -> Piece:
    removed = traits.report("$PlayerSide$ removes a piece", REMOVE)
    usual = traits.delete(REMOVE), traits.clone(COPY), traits.mark(level)
    return Piece(name, image, (*reports, removed, *usual, *own), level)


class Pieces:
    """Makes the pieces of one module, at the size of its board."""

    def __init__(self, subject: Subject, game: Game, seats: Seats, images: Images, zoom: float) -> None:
        self.subject, self.game, self._seats, self.images, self.zoom = subject, game, seats, images, zoom
        self._rules, self.sheet = subject.rules, Sheet()
        self.sheet.update(subject.scenario, subject.rules)
        self.has_masks = False

    def drawn(self, kind: str, box: QRectF, art: Callable[..., None], *details: Hashable) -> Image:
        return self.images.drawn(kind, box, self.zoom, art, *details)

    def pixels(self, point: QPointF) -> Shift:
        return round(point.x() * self.zoom), round(point.y() * self.zoom)

    def centred(self, kind: str, stack: Stack) -> Image:
        return self.images.trimmed(kind, self.zoom, (stack,), centred=True)[0][0]

    def _aside(self, name: str, image: Image, shift: Shift, *own: Trait) -> Piece:
        """A marker that is drawn off its hex's centre."""
        picture = traits.layer("Picture", [(image, "")], shift=shift)
        return piece_of(name, self.images.blank, "Markers", *own, picture)._replace(shift=shift)

    def mask(self, back: Image, name: str, side: int | None) -> Trait:
        self.has_masks = True
        return traits.mask(MASK, back, name, "" if side is None else self._seats.leader(side))

    # The ground

    def obstacles(self, obstacles: Sequence[Obstacle]) -> Iterator[tuple[Hex, Piece]]:
        earlier: dict[Hex, list[Obstacle]] = {}
        for obstacle in obstacles:
            # Those that share a hex are set off from each other.
            before = earlier.setdefault(obstacle.at, [])
            drawn = self.sheet.obstacles(before).get(obstacle.at, ())
            before[:] = *before[-_MOST_APART:], obstacle
            stack = self.sheet.obstacles(before)[obstacle.at]
            image = self.centred("obstacle", tuple(each for each in stack if each not in drawn) or stack[-1:])
            name = self._rules.name_of("obstacles", obstacle.type)
            yield obstacle.at, piece_of(name, image, "Works", traits.NEVER_STACKS)

    def tile(self, terrain: str) -> Piece:
        image = self.images.icon(self.subject.icon("terrain", terrain), 2 * round(52 * self.zoom))
        return piece_of(self._rules.name_of("terrain", terrain), image, "Terrain", traits.NEVER_STACKS)

    def medals(self, medals: Sequence[Medal]) -> Iterator[tuple[Hex, Piece]]:
        """Each can be turned to the flag of the side that holds it."""
        earlier: dict[Hex, list[Medal]] = {}
        one, other = self.subject.setup.sides
        holders = (one.id, f"held by {one.title}"), ("", ""), (other.id, f"held by {other.title}")
        up = MORE._replace(menu=f"Turn towards {inert(other.title)}")
        down = LESS._replace(menu=f"Turn towards {inert(one.title)}")
        for medal in medals:
            stacks = self.sheet.medals([medal]).items()
            for place in sorted(at for at, stack in stacks if any(s.depth == Depth.MEDAL for s in stack)):
                # Those that share a hex are drawn in different corners of it.
                before, drawings = earlier.setdefault(place, []), []
                for owner, _ in holders:
                    held = replace(medal, at=(place,), control=replace(medal.control, owner=owner))
                    stack = self.sheet.medals([*before, held])[place]
                    drawings.append(tuple(sprite for sprite in stack if sprite.depth == Depth.MEDAL)[-1:])
                before[:] = *before[-_MOST_APART:], replace(medal, at=(place,))
                pictures, shift = self.images.trimmed("medal", self.zoom, tuple(drawings))
                levels = [(image, words) for image, (_, words) in zip(pictures, holders, strict=True)]
                start = next((n for n, (owner, _) in enumerate(holders) if owner == medal.control.owner), 1)
                holder = traits.layer("Holder", levels, start, up, down, shift)
                name, own = medal.name or "Objective", (traits.NEVER_STACKS, holder)
                told = traits.report(NAMED, up, down)
                yield place, piece_of(name, self.images.blank, "Medals", *own, reports=[told])

    # Markers

    def general(self, name: str, side_id: str) -> Piece:
        """Or any other marker of the command system's."""
        drawings = tuple(overlay.stacks([marks.Figure(Hex(0, 0), side_id)], self.sheet).values())
        (image,), shift = self.images.trimmed("marker", self.zoom, drawings)
        return self._aside(name, image, shift)

    def token(self, name: str, icon: QIcon) -> Piece:
        """A badge or a figure, which goes with a unit."""
        return self._aside(name, self.images.icon(icon, 2 * round(14 * self.zoom)), self.pixels(_TOKEN_AT))

    def marker(self, marker: str, side: int) -> Piece:
        kind, colour = self._rules.markers[marker], self.subject.colour(self.subject.setup.sides[side].id)
        image = self.drawn("marker", _TOKEN, _paint_marker, self._rules, marker, colour)
        if kind.seen_by == "owner" or kind.disguise:
            seen = self._rules.markers.get(kind.disguise) or _HIDDEN
            back = self.drawn("marker", _TOKEN, _paint_marker, self._rules, kind.disguise, colour)
            return piece_of(kind.name, image, "Markers", self.mask(back, seen.name, side))
        return self._aside(kind.name, image, self.pixels(_TOKEN_AT))

    def tally(self, name: str, values: Sequence[str], start: int, secret_of: int | None = None) -> Piece:
        """A marker that shows a number or a word."""
        colour = PLAIN if secret_of is None else self.subject.colour(self.subject.setup.sides[secret_of].id)
        image = self.drawn("tally", _TALLY, _paint_tally, name, colour)
        levels = [(self.drawn("value", _TALLY, _paint_value, value), value) for value in values]
        if secret_of is not None:
            value = traits.layer("Value", levels, start, MORE, LESS)
            return piece_of(name, image, "Markers", self.mask(image, name, secret_of), value)
        shift = self.pixels(_TALLY_AT)
        value = traits.layer("Value", levels, start, MORE, LESS, shift)
        return self._aside(name, image, shift, traits.report(NAMED, MORE, LESS), value)

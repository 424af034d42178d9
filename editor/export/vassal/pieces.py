"""Units, obstacles, medals and markers as VASSAL pieces."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.art import counters, ink, marks, overlay, rule_markers, squads
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, Stack
from hexwright.editor.export.publish.knowledge import MARKER
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.vassal import traits
from hexwright.editor.export.vassal.board import PLAIN
from hexwright.editor.export.vassal.images import Image, Images, Shift, square
from hexwright.editor.export.vassal.seats import Seats
from hexwright.editor.export.vassal.text import inert
from hexwright.editor.export.vassal.traits import NO_COMMAND, Command, Level, Piece, Trait, ctrl, named_key
from hexwright.engine.core.game import Game
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.effects import Marker
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Medal, Obstacle, Troops, Unit
from hexwright.schema.model.squads import slots_filled

REMOVE, COPY, MASK = (
    Command("Remove", ctrl("D")),
    Command("Copy", ctrl("K")),
    Command("Conceal or reveal", ctrl("R")),
)
GAIN, LOSE = Command("Regain a figure", ctrl("G")), Command("Lose a figure", ctrl("L"))
MORE, LESS = Command("Add 1", ctrl("G")), Command("Take 1", ctrl("L"))
FATIGUE, OP_FIRE, READY = (
    Command("Fatigue", ctrl("F")),
    Command("Op fire", ctrl("O")),
    Command("Ready", ctrl("Y")),
)
PIN, DAMAGE, RECOVER = (
    Command("Suppress", ctrl("P")),
    Command("Damage", ctrl("P")),
    Command("Recover", ctrl("U")),
)
_BOARD, _DISMOUNT = (
    Command("Board a transport", named_key(0, "Board")),
    Command("Dismount", named_key(1, "Dismount")),
)
_DIG_IN = Command("Enter a fortification", named_key(2, "DigIn"))
_CLIMB_OUT = Command("Leave the fortification", named_key(3, "ClimbOut"))
KEYS_USED = 4

_NAMED = "$location$: $newPieceName$"
_COUNTER, _TOKEN = square(35), square(17)
_LEADER_AT, _LEADER_SCALE = QPointF(-27, -28), 0.62
_TOKEN_AT = QPointF(-33, 8)
"""Where a marker lies, so as not to hide the unit in its hex."""
_HIDDEN = Marker(name="Hidden marker", look="question")
_WORTH = {"plain": 0, "elite": 1, "officer": 3}
"""By a figure's shape. A heavy weapon is 2."""


def _paint_state(painter: QPainter, detail: squads.Detail, shape: str) -> None:
    squads.paint_state(painter, detail, counters.plate(shape))


def _paint_marker(painter: QPainter, rules: Rules, marker: str, colour: str) -> None:
    if marker in rules.markers:
        rule_markers.paint_token(painter, _TOKEN, rules, marker, colour)
    else:
        rule_markers.paint_marker(painter, _TOKEN, _HIDDEN, colour)


def _paint_tally(painter: QPainter, name: str, colour: str) -> None:
    ink.fill(painter, "R-34 -21 68 42 5", "#f8f1dc", colour, 3)
    ink.text(painter, ink.elided(name, ink.Type(10), 62), 0, -11, ink.Type(10), ink.BLACK)


def _paint_value(painter: QPainter, value: str) -> None:
    style = ink.Type(19 if len(value) < 5 else 12)
    ink.text(painter, ink.elided(value, style, 62), 0, 7, style, ink.BLACK)


class Pieces:
    """Makes the pieces of one module, at the size of its board."""

    def __init__(self, subject: Subject, game: Game, seats: Seats, images: Images, zoom: float) -> None:
        self._subject, self._game, self._seats, self._images, self._zoom = subject, game, seats, images, zoom
        self._scenario, self._rules = subject.scenario, subject.rules
        self._sheet = Sheet()
        self._sheet.update(self._scenario, self._rules)
        self.has_masks = False

    def _drawn(self, kind: str, box: QRectF, art: Callable[..., None], *details: Hashable) -> Image:
        return self._images.drawn(kind, box, self._zoom, art, *details)

    def _pixels(self, point: QPointF) -> Shift:
        return round(point.x() * self._zoom), round(point.y() * self._zoom)

    def _piece(
        self, name: str, image: Image, level: Level, *own: Trait, reports: Sequence[Trait] = ()
    ) -> Piece:
        removed = traits.report("$PlayerSide$ removes a piece", REMOVE)
        usual = traits.delete(REMOVE), traits.clone(COPY), traits.mark(level)
        return Piece(name, image, (*reports, removed, *usual, *own), level)

    def _centred(self, kind: str, stack: Stack) -> Image:
        return self._images.trimmed(kind, self._zoom, (stack,), centred=True)[0][0]

    def _aside(self, name: str, image: Image, shift: Shift) -> Piece:
        """A marker that is drawn off its hex's centre."""
        picture = traits.layer("Picture", [(image, "")], shift=shift)
        return self._piece(name, self._images.blank, "Markers", picture)._replace(shift=shift)

    def _mask(self, back: Image, name: str, side: int | None) -> Trait:
        self.has_masks = True
        return traits.mask(MASK, back, name, "" if side is None else self._seats.leader(side))

    # Units

    def _counter(self, troops: Troops, side_id: str) -> Stack:
        shared = {key: value for key, value in vars(troops).items() if key not in ("at", "side")}
        (stack,) = self._sheet.units([Unit(**shared, at=Hex(0, 0), side=side_id)]).values()
        return stack

    def _strengths(self, troops: Troops) -> tuple[list[Troops], int]:
        """A unit at each strength from 1 up, and which of these it starts as."""
        kind, known = unit_type_of(self._rules, troops), self._rules.figures
        if kind.stats is None:
            start = troops.figures or kind.figures
            return [replace(troops, figures=n + 1) for n in range(max(start, kind.figures))], start - 1
        if kind.stats.vehicle:
            return [troops], 0
        plain = getattr(self._game.combat.settings, "replacement", "")
        plain = plain if slots_filled((plain,), known) == 1 else ""
        usual = (*kind.stats.figures, *[plain] * (troops.figures or 0))[: troops.figures]
        figures = [*(troops.squad.figures or usual or [plain])]
        start = slots_filled(tuple(figures), known)
        steps = [(*figures, *[plain] * more) for more in range(max(0, kind.figures - start), 0, -1)]
        while figures:
            steps.append(tuple(figures))
            # The least valuable figure is lost first. A crew that is hit leaves plain figures.
            lost = min(
                figures[::-1], key=lambda name: _WORTH.get(squads.shape_of(self._rules, known.get(name)), 2)
            )
            figures.remove(lost)
            figures += [plain] * (slots_filled((lost,), known) - 1)
        return [replace(troops, squad=replace(troops.squad, figures=step)) for step in steps[::-1]], start - 1

    def _states(self, troops: Troops, side_id: str, is_vehicle: bool) -> tuple[list[Trait], list[Trait]]:
        """The layers of squad battles: those that show on a concealed unit too, and the rest."""
        shape, squad = counters.counter_of(self._scenario, self._rules, troops, side_id).shape, troops.squad
        plain = squads.Detail(armor=0 if is_vehicle else None)

        def states(name: str, start: int, up: Command, down: Command, **levels: squads.Detail) -> Trait:
            shown = [
                (self._drawn("state", _COUNTER, _paint_state, detail, shape), words.replace("_", " "))
                for words, detail in levels.items()
            ]
            return traits.layer(name, [(self._images.blank, ""), *shown], int(start), up, down)

        open_ = [
            states(
                "Fatigue",
                squad.stance == "fatigued",
                FATIGUE,
                READY,
                fatigued=plain._replace(stance="fatigued"),
            ),
            states(
                "OpFire",
                squad.stance == "op-fire",
                OP_FIRE,
                READY._replace(menu=""),
                op_fire=plain._replace(stance="op-fire"),
            ),
        ]
        first, second = plain._replace(shaken=1), plain._replace(shaken=2)
        if is_vehicle:
            return open_, [
                states("Damage", squad.shaken, DAMAGE, RECOVER, light_damage=first, heavy_damage=second)
            ]
        return open_, [
            states("Suppression", squad.shaken, PIN, RECOVER, pinned=first, disrupted=second),
            states("Transport", squad.aboard, _BOARD, _DISMOUNT, aboard=plain._replace(aboard=True)),
            states(
                "Cover", bool(squad.fortification), _DIG_IN, _CLIMB_OUT, dug_in=plain._replace(dug_in=True)
            ),
        ]

    def is_concealed(self, troops: Troops, side_id: str) -> bool:
        side = self._subject.setup.side_numbers.get(side_id)
        return side is not None and (troops.squad.concealed or self._game.recruit(side, [troops])[0].hidden)

    def unit(self, troops: Troops, side_id: str, concealed: bool = False) -> Piece:
        kind = unit_type_of(self._rules, troops)
        fresh = replace(
            troops.squad, concealed=False, aboard=False, stance="fresh", shaken=0, fortification=""
        )
        strengths, start = self._strengths(replace(troops, squad=fresh))
        is_small = kind.joins and not concealed
        drawings = tuple(self._counter(each, side_id) for each in strengths)
        pictures, (x, y) = self._images.trimmed(
            "unit", self._zoom * (_LEADER_SCALE if is_small else 1), drawings
        )
        aside = self._pixels(_LEADER_AT) if is_small else (0, 0)
        levels = [(image, str(n) * (len(pictures) > 1)) for n, image in enumerate(pictures, 1)]
        commands = (GAIN, LOSE) if len(levels) > 1 else (NO_COMMAND, NO_COMMAND)
        outer, inner = (
            list[Trait](),
            [traits.layer("Strength", levels, start, *commands, (x + aside[0], y + aside[1]))],
        )
        reports = [traits.report(_NAMED, LOSE, GAIN)] * (len(levels) > 1)
        if kind.stats:
            outer, states = self._states(troops, side_id, kind.stats.vehicle)
            inner = [*states, *inner]
            reports = [
                traits.report(_NAMED, PIN, RECOVER, *(LOSE, GAIN) * (len(levels) > 1)),
                # These befall concealed units too, so they give no name.
                traits.report("$location$: fatigued", FATIGUE),
                traits.report("$location$: in op-fire mode", OP_FIRE),
            ]
        if concealed or self._game.combat.conceals:
            back = self._centred("concealed", self._counter(MARKER, side_id))
            owner = self._subject.setup.side_numbers[side_id] if concealed else None
            outer.append(self._mask(back, self._subject.unit_name(MARKER), owner))
            reports.append(traits.report("$location$: $PlayerSide$ conceals or reveals a unit", MASK))
        name, bare = troops.name or self._subject.unit_name(troops), replace(strengths[0], name="")
        # The strength's picture covers this one. A long name moves the counter up, off its place.
        is_moved = (
            is_small
            or counters.spots_of([counters.counter_of(self._scenario, self._rules, troops, side_id)])[0][1]
        )
        base = self._images.blank if is_moved else self._centred("unit", self._counter(bare, side_id))
        piece = self._piece(name, base, "Leaders" if is_small else "Units", *outer, *inner, reports=reports)
        return piece._replace(shift=aside)

    def general(self, name: str, side_id: str) -> Piece:
        """Or any other marker of the command system's."""
        drawings = tuple(overlay.stacks([marks.Figure(Hex(0, 0), side_id)], self._sheet).values())
        (image,), shift = self._images.trimmed("marker", self._zoom, drawings)
        return self._aside(name, image, shift)

    # The ground

    def obstacles(self, obstacles: Sequence[Obstacle]) -> Iterator[tuple[Hex, Piece]]:
        earlier: dict[Hex, list[Obstacle]] = {}
        for obstacle in obstacles:
            # Those that share a hex are set off from each other.
            before = earlier.setdefault(obstacle.at, [])
            drawn = self._sheet.obstacles(before).get(obstacle.at, ())
            before.append(obstacle)
            stack = self._sheet.obstacles(before)[obstacle.at]
            image = self._centred("obstacle", tuple(each for each in stack if each not in drawn) or stack)
            name = self._rules.name_of("obstacles", obstacle.type)
            yield obstacle.at, self._piece(name, image, "Works", traits.NEVER_STACKS)

    def tile(self, terrain: str) -> Piece:
        image = self._images.icon(self._subject.icon("terrain", terrain), 2 * round(52 * self._zoom))
        return self._piece(self._rules.name_of("terrain", terrain), image, "Terrain", traits.NEVER_STACKS)

    def medals(self, medals: Sequence[Medal]) -> Iterator[tuple[Hex, Piece]]:
        """Each can be turned to the flag of the side that holds it."""
        earlier: dict[Hex, list[Medal]] = {}
        one, other = self._subject.setup.sides
        holders = (one.id, f"held by {one.title}"), ("", ""), (other.id, f"held by {other.title}")
        up, down = (
            Command(f"Turn towards {inert(side.title)}", key)
            for side, key in ((other, GAIN.key), (one, LOSE.key))
        )
        for medal in medals:
            stacks = self._sheet.medals([medal]).items()
            for place in sorted(at for at, stack in stacks if any(s.depth == Depth.MEDAL for s in stack)):
                # Those that share a hex are drawn in different corners of it.
                before, drawings = earlier.setdefault(place, []), []
                for owner, _ in holders:
                    held = replace(medal, at=(place,), control=replace(medal.control, owner=owner))
                    stack = self._sheet.medals([*before, held])[place]
                    drawings.append(tuple(sprite for sprite in stack if sprite.depth == Depth.MEDAL)[-1:])
                before.append(replace(medal, at=(place,)))
                pictures, shift = self._images.trimmed("medal", self._zoom, tuple(drawings))
                levels = [(image, words) for image, (_, words) in zip(pictures, holders, strict=True)]
                start = next((n for n, (owner, _) in enumerate(holders) if owner == medal.control.owner), 1)
                holder = traits.layer("Holder", levels, start, up, down, shift)
                yield (
                    place,
                    self._piece(
                        medal.name or "Objective",
                        self._images.blank,
                        "Medals",
                        traits.NEVER_STACKS,
                        holder,
                        reports=[traits.report(_NAMED, up, down)],
                    ),
                )

    # Markers

    def token(self, name: str, icon: QIcon) -> Piece:
        """A badge or a figure, which goes with a unit."""
        return self._aside(name, self._images.icon(icon, 2 * round(14 * self._zoom)), self._pixels(_TOKEN_AT))

    def marker(self, marker: str, side: int) -> Piece:
        kind, colour = self._rules.markers[marker], self._subject.colour(self._subject.setup.sides[side].id)
        image = self._drawn("marker", _TOKEN, _paint_marker, self._rules, marker, colour)
        if kind.seen_by == "owner" or kind.disguise:
            seen = self._rules.markers.get(kind.disguise) or _HIDDEN
            back = self._drawn("marker", _TOKEN, _paint_marker, self._rules, kind.disguise, colour)
            return self._piece(kind.name, image, "Markers", self._mask(back, seen.name, side))
        return self._aside(kind.name, image, self._pixels(_TOKEN_AT))

    def tally(self, name: str, values: Sequence[str], start: int, secret_of: int | None = None) -> Piece:
        """A marker that shows a number or a word."""
        colour = PLAIN if secret_of is None else self._subject.colour(self._subject.setup.sides[secret_of].id)
        box = QRectF(-36, -23, 72, 46)
        image = self._drawn("tally", box, _paint_tally, name, colour)
        levels = [(self._drawn("value", box, _paint_value, value), value) for value in values]
        value = traits.layer("Value", levels, start, MORE, LESS)
        if secret_of is None:
            return self._piece(name, image, "Markers", value, reports=[traits.report(_NAMED, MORE, LESS)])
        return self._piece(name, image, "Markers", self._mask(image, name, secret_of), value)

"""Every word that a formula can use, with what it means. The manual and the workbench list these."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from hexwright.engine.base.chance import D6
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.travel import rings
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import NO_UNIT, NUMBER, SIDE, TEXT, TRUTH, UNIT, Scope

MOST_DICE = 100


class Word(NamedTuple):
    kind: str
    get: Callable[..., Any]
    meaning: str
    takes: tuple[str, ...] = ()
    """For a function: the kinds of its arguments."""


def _seated(scope: Scope, seat: str) -> int:
    return int(scope.game.setup.sides[1].seat == seat)


def _distance(scope: Scope, one: Piece, other: Piece) -> int:
    here, there = scope.place_of(one), scope.place_of(other)
    return 999 if OFF in (here, there) else scope.game.grid.distance[here][there]


ALWAYS = {
    "round": Word(
        NUMBER, lambda s: s.game.round or 1, "The round, from 1. In a round each side has its turn."
    ),
    "active": Word(SIDE, lambda s: s.game.active, "The side whose turn it is."),
    "first": Word(SIDE, lambda s: s.game.setup.first, "The side that moves first."),
    "second": Word(SIDE, lambda s: 1 - s.game.setup.first, "The side that moves second."),
    "top": Word(SIDE, lambda s: _seated(s, "top"), "The side at the top of the board."),
    "bottom": Word(SIDE, lambda s: _seated(s, "bottom"), "The side at the bottom of the board."),
}

SOMETIMES = {
    "side": Word(SIDE, lambda s: s.side, "The side that the rule is being tried for."),
    "enemy": Word(SIDE, lambda s: 1 - s.side, "The other side."),
    "unit": Word(UNIT, lambda s: s.unit, "The unit that is moving, attacking or suffering."),
    "target": Word(UNIT, lambda s: s.target, "The unit that is being attacked."),
    "attacker": Word(UNIT, lambda s: s.target, "The unit that did the damage, if one did."),
    "distance": Word(NUMBER, lambda s: _distance(s, s.unit, s.target), "Hexes between the two units."),
    "amount": Word(NUMBER, lambda s: s.amount, "The figures lost, the score gained or the counter's change."),
    "card": Word("card", lambda s: s.subject, "The card that was played."),
    "counter": Word("counter", lambda s: s.subject, "The counter that changed."),
    "rolled": Word(NUMBER, lambda s: s.rolled, "In a table's row: the total that was rolled."),
    "other": Word(
        UNIT, lambda s: s.other, "In `count`, `total` and `for_each`: each unit on the map in turn."
    ),
}
"""Names that only some rules have."""


def _terrain(scope: Scope, piece: Piece) -> str:
    place = scope.place_of(piece)
    return "" if place == OFF else scope.game.ground.tiles[place].terrain


def _height(scope: Scope, piece: Piece) -> int:
    place = scope.place_of(piece)
    return 0 if place == OFF else scope.game.ground.tiles[place].height


def _rows_forward(scope: Scope, piece: Piece) -> int:
    place, setup = scope.place_of(piece), scope.game.setup
    if place == OFF:
        return 0
    row = setup.grid.hexes[place].row
    return row if setup.sides[piece.side].seat == "top" else setup.scenario.board.rows - 1 - row


def _supplied(scope: Scope, piece: Piece, sources: int) -> bool:
    """A supply line passes no enemy, nor a hex next to one unless a friend holds it."""
    place, game = scope.place_of(piece), scope.game
    if place == OFF:
        return False
    enemies = game.occupied[1 - piece.side]
    cut = game.grid.spread(enemies) & ~game.occupied[piece.side] | enemies
    return any(ring & sources for ring in rings(game.ground, piece.kind.unit_class, 1 << place, cut))


def _supplied_from_edge(scope: Scope, piece: Piece) -> bool:
    return _supplied(scope, piece, scope.game.setup.own_edges[piece.side])


OF_A_UNIT = {
    "side": Word(SIDE, lambda s, p: p.side, "Its side."),
    "type": Word("unit type", lambda s, p: p.troops.type, "Its unit type."),
    "class": Word("class", lambda s, p: p.kind.unit_class, "Its class, such as infantry."),
    "badge": Word("badge", lambda s, p: p.troops.badge, "Its badge."),
    "name": Word(TEXT, lambda s, p: p.name, "Its own name, or else that of its type."),
    "figures": Word(NUMBER, lambda s, p: p.figures, "The figures that it has."),
    "full": Word(NUMBER, lambda s, p: p.full, "The figures that it started with."),
    "lost": Word(NUMBER, lambda s, p: p.full - p.figures, "The figures that it has lost."),
    "worth": Word(
        NUMBER, lambda s, p: 0 if p is NO_UNIT else s.game.victory.worth(p), "What eliminating it scores."
    ),
    "moved": Word(
        TRUTH, lambda s, p: p.moved or OFF != p.hex != s.place_of(p), "Whether it has moved under its orders."
    ),
    "ordered": Word(TRUTH, lambda s, p: p.orders is not None, "Whether it is under orders now."),
    "on_map": Word(TRUTH, lambda s, p: p.hex != OFF, "Whether it is on the map."),
    "terrain": Word("terrain", _terrain, "The terrain that it stands on."),
    "height": Word(NUMBER, _height, "The height of its ground: 1 on a hill."),
    "rows_forward": Word(NUMBER, _rows_forward, "How many rows it is from its own edge."),
    "supplied": Word(TRUTH, _supplied_from_edge, "Whether it has a supply line to its own edge."),
}


def _with_status(status: str) -> Callable[[Scope, int], int]:
    return lambda s, side: sum(piece.side == side and piece.status == status for piece in s.game.pieces)


OF_A_SIDE = {
    "score": Word(NUMBER, lambda s, n: s.game.scores[n], "Its medals or points."),
    "needs": Word(
        NUMBER, lambda s, n: s.game.victory.target(n) or s.game.setup.sides[n].medals, "The score that wins."
    ),
    "units": Word(NUMBER, lambda s, n: len(s.game.army[n]), "Its units on the map."),
    "figures": Word(NUMBER, lambda s, n: sum(p.figures for p in s.game.army[n]), "Its figures on the map."),
    "losses": Word(NUMBER, _with_status("eliminated"), "Its units that have been eliminated."),
    "exited": Word(NUMBER, _with_status("exited"), "Its units that have left the board."),
    "waiting": Word(NUMBER, _with_status("waiting"), "Its units that have yet to arrive."),
    "cards": Word(NUMBER, lambda s, n: len(s.game.command.hand(s.game, n)), "The cards in its hand."),
}


def _inside(scope: Scope, piece: Piece, mask: int) -> bool:
    place = scope.place_of(piece)
    return place != OFF and bool(mask >> place & 1)


def _stands_on(scope: Scope, piece: Piece, name: str) -> bool:
    place = scope.place_of(piece)
    return place != OFF and scope.game.ground.tiles[place].has(name)


def _next_to(scope: Scope, piece: Piece, name: str, empty: bool = False) -> bool:
    place, game = scope.place_of(piece), scope.game
    around = [] if place == OFF else members(game.grid.within[1][place] & ~(1 << place))
    return any(game.ground.tiles[number].has(name) for number in around if not (empty and number in game.at))


def _sees(scope: Scope, one: Piece, other: Piece) -> bool:
    here, there = scope.place_of(one), scope.place_of(other)
    return OFF not in (here, there) and scope.game.combat.sight(scope.game, here, there).clear


def _zone(scope: Scope, name: str) -> int:
    return scope.game.setup.zones.get(name, 0)


def _neighbours(scope: Scope, piece: Piece, side: int, hexes: float) -> int:
    place, game = scope.place_of(piece), scope.game
    if place == OFF or side < 0:
        return 0
    near = game.grid.within[max(0, min(30, int(hexes)))][place]
    return sum(near >> unit.hex & 1 for unit in game.army[side] if unit is not piece)


def _roll(scope: Scope, count: float, faces: tuple[str, ...]) -> tuple[str, ...]:
    dice = scope.game.roll(max(0, min(MOST_DICE, int(count))), faces)
    if dice:
        scope.game.emit(Event("rolled", max(0, scope.side), words=dice, text=scope.rule))
    return dice


FUNCTIONS = {
    "min": Word(NUMBER, lambda s, a, b: min(a, b), "The smaller of two numbers.", (NUMBER, NUMBER)),
    "max": Word(NUMBER, lambda s, a, b: max(a, b), "The larger of two numbers.", (NUMBER, NUMBER)),
    "abs": Word(NUMBER, lambda s, a: abs(a), "A number without its sign.", (NUMBER,)),
    "ceil": Word(NUMBER, lambda s, a: math.ceil(a), "A number rounded up.", (NUMBER,)),
    "floor": Word(NUMBER, lambda s, a: math.floor(a), "A number rounded down.", (NUMBER,)),
    "distance": Word(NUMBER, _distance, "Hexes between two units.", (UNIT, UNIT)),
    "sees": Word(TRUTH, _sees, "Whether the line between two units is clear.", (UNIT, UNIT)),
    "on": Word(TRUTH, _stands_on, "Whether a unit is on a terrain, obstacle or path.", (UNIT, "ground")),
    "next_to": Word(
        TRUTH, _next_to, "Whether a unit is beside a terrain, obstacle or path.", (UNIT, "ground")
    ),
    "empty_next_to": Word(
        TRUTH,
        lambda s, p, name: _next_to(s, p, name, empty=True),
        "The same, counting only hexes with no unit in them.",
        (UNIT, "ground"),
    ),
    "near": Word(
        NUMBER, _neighbours, "A side's other units within so many hexes of a unit.", (UNIT, SIDE, NUMBER)
    ),
    "in_zone": Word(
        TRUTH, lambda s, p, z: _inside(s, p, _zone(s, z)), "Whether a unit is in a zone.", (UNIT, "zone")
    ),
    "supplied_from": Word(
        TRUTH,
        lambda s, p, z: _supplied(s, p, _zone(s, z)),
        "Whether a unit has a supply line to a zone.",
        (UNIT, "zone"),
    ),
    "in_section": Word(
        TRUTH,
        lambda s, p, name: _inside(s, p, s.game.setup.section(p.side, name)),
        "Whether a unit is in its own side's left, centre or right.",
        (UNIT, "section"),
    ),
    "holds": Word(
        NUMBER,
        lambda s, side, zone: 0 if side < 0 else (s.game.occupied[side] & _zone(s, zone)).bit_count(),
        "How many hexes of a zone a side occupies.",
        (SIDE, "zone"),
    ),
    "has": Word(
        NUMBER,
        lambda s, zone, name: (_zone(s, zone) & s.game.ground.mask(lambda tile: tile.has(name))).bit_count(),
        "How many hexes of a zone have a terrain, obstacle or path.",
        ("zone", "ground"),
    ),
    "showing": Word(
        NUMBER, lambda s, face: s.faces.count(face), "The attack's dice that show a face.", ("face",)
    ),
    "roll": Word(
        NUMBER, lambda s, n: sum(map(int, _roll(s, n, D6))), "Roll so many d6 and add them up.", (NUMBER,)
    ),
    "sixes": Word(
        NUMBER, lambda s, n: _roll(s, n, D6).count("6"), "Roll so many d6 and count the sixes.", (NUMBER,)
    ),
    "roll_for": Word(
        NUMBER,
        lambda s, n, face: _roll(s, n, s.game.setup.rules.die).count(face),
        "Roll so many battle dice and count those that show a face.",
        (NUMBER, "face"),
    ),
}

OVER_UNITS = {
    "count": "How many units on the map something is true of: `count(other.side == enemy)`.",
    "total": "A number added up over the units that something is true of: `total(other.figures, other.side == side)`.",
}
"""Functions whose arguments are worked out once for each unit, as `other`."""

ARITHMETIC = ("min", "max", "abs", "ceil", "floor")
ROLLING = ("roll", "sixes", "roll_for")

"""Every word that a formula can use, with what it means. The manual and the workbench list these."""

import math
from collections.abc import Callable

from hexwright.engine.board.grid import OFF
from hexwright.engine.board.travel import rings
from hexwright.engine.core.markers import placed
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.squad_roles import points
from hexwright.engine.language.formulas import cards, dice, places, squads
from hexwright.engine.language.formulas.values import (
    DICE,
    HEX,
    NO_UNIT,
    NUMBER,
    SIDE,
    TEXT,
    TRUTH,
    UNIT,
    UNITS,
    Scope,
    Word,
    named,
)
from hexwright.schema.model.named import lineage
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import ANY_TERRAIN

LAST_PLAYED = ("cards.last.0", "cards.last.1")
HELD = "deck.{}.hand.{}"
"""The key of the cards of a further deck that a side holds."""
TERMS = {
    "kind of attack": ("ordered", "overrun", "reply", "extra", "op-fire", "assault", "area"),
    "kind of move": ("move", "retreat", "advance", "arrive"),
    "cause": ("dice", "retreat", "rule"),
    **squads.TERMS,
}
"""Kinds of value whose names are the same under all rules."""


def _seated(scope: Scope, seat: str) -> int:
    return int(scope.game.setup.sides[1].seat == seat)


def distance(scope: Scope) -> int:
    known: int | None = scope.values.get("distance")
    return known or places.distance(scope, scope.place_of(scope.unit), scope.place_of(scope.target))


def _amount(scope: Scope) -> int:
    event = dice.proposal(scope)
    return event.amount if event else scope.values.get("amount", 0)


ALWAYS = {
    "round": Word(
        NUMBER,
        lambda s: s.game.round or 1,
        "The round, from 1. In a round each side has its turn.",
        reads="round",
    ),
    "active": Word(SIDE, lambda s: s.game.active, "The side whose turn it is.", reads="active"),
    "first": Word(SIDE, lambda s: s.game.setup.first, "The side that moves first.", reads=""),
    "second": Word(SIDE, lambda s: 1 - s.game.setup.first, "The side that moves second.", reads=""),
    "top": Word(SIDE, lambda s: _seated(s, "top"), "The side at the top of the board.", reads=""),
    "bottom": Word(SIDE, lambda s: _seated(s, "bottom"), "The side at the bottom of the board.", reads=""),
}

RESERVED = {
    "side": Word(SIDE, lambda s: s.side, "The side that the rule is being tried for.", reads="side"),
    "enemy": Word(SIDE, lambda s: 1 - s.side, "The other side.", reads="side"),
    "unit": Word(UNIT, lambda s: s.unit, "The unit that is moving, attacking or suffering.", reads="unit"),
    "target": Word(UNIT, lambda s: s.target, "The unit that is being attacked.", reads="target"),
    "attacker": Word(UNIT, lambda s: s.target, "The unit that did the damage, if one did.", reads="target"),
    "distance": Word(NUMBER, distance, "Hexes between the two units.", reads="distance"),
    "amount": Word(NUMBER, _amount, "The figures lost, the flags, the score gained or the counter's change."),
    "card": named("card", "card", "The card that was played."),
    "counter": named("counter", "counter", "The counter that changed."),
    "rolled": named("rolled", NUMBER, "In a table's row: the total that was rolled."),
    "other": Word(UNIT, lambda s: s.other, "In `among`, `for_each` and `count`: each unit in turn."),
}
"""Nothing else may have one of these names."""

SOMETIMES = RESERVED | {
    "hex": named("hex", HEX, "In `among`, `for_each` and `hexes`: each hex in turn."),
    "here": named("here", HEX, "The hex of the ground or marker whose rule it is, or that is stepped into."),
    "owner": named("owner", SIDE, "The side whose obstacle, marker or card it is."),
    "placer": named("placer", UNIT, "The unit that put the marker down."),
    "dice": Word(
        DICE,
        dice.attack_dice,
        "The attack's dice, or the defence dice once those are rolled. A face stands for those that show it.",
    ),
    "face": named("face", "face", "What one die shows.", "face"),
    "attack": Word(
        "kind of attack",
        lambda s: s.orders.attack.partition(" ")[0],
        "`ordered`, `overrun`, `reply` or `extra`. In squad battles also `op-fire`, `assault` or `area`.",
        reads="attack",
    ),
    "hits": named("hits", NUMBER, "The figures that the attack has cost its target.", "any attack"),
    "held": named("held", TRUTH, "Whether the target is still in its hex.", "any attack"),
    "how": named("how", "kind of move", "`move`, `retreat`, `advance` or `arrive`."),
    "stopping": named("stopping", TRUTH, "Whether the move was to end in this hex."),
    "steps": named("steps", NUMBER, "The length of the move."),
    "start": named("start", HEX, "Where the move begins."),
    "cause": named("cause", "cause", "`dice`, `retreat` or `rule`."),
    "usual": named("usual", NUMBER, "The number before any modifier."),
    **squads.NAMES,
}
"""Names that only some rules have."""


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


def has_moved(scope: Scope, piece: Piece) -> bool:
    return piece.moved or OFF != piece.hex != scope.place_of(piece)


def _partner(scope: Scope, piece: Piece) -> Piece:
    here = scope.game.at.get(piece.hex, ())
    return next((each for each in here if each.kind.joins != piece.kind.joins), NO_UNIT)


def _country(scope: Scope, piece: Piece) -> str:
    sides = scope.game.setup.sides
    return nation_code(piece.troops.country or (sides[piece.side].country if piece.side >= 0 else ""))


OF_A_UNIT = {
    "side": Word(SIDE, lambda s, p: p.side, "Its side.", reads=""),
    "type": Word("unit type", lambda s, p: p.troops.type, "Its unit type.", reads=""),
    "class": Word("class", lambda s, p: p.kind.unit_class, "Its class, such as infantry.", reads=""),
    "badge": Word("badge", lambda s, p: p.troops.badge, "Its badge.", reads=""),
    "symbol": Word("face", lambda s, p: p.kind.symbol, "Its own die face.", reads=""),
    "range": Word(NUMBER, lambda s, p: len(p.kind.dice), "How far its type fires.", reads=""),
    "move": Word(NUMBER, lambda s, p: p.kind.move, "How far its type moves.", reads=""),
    "retreat": Word(NUMBER, lambda s, p: p.kind.retreat, "How far its type retreats for a flag.", reads=""),
    "close_dice": Word(NUMBER, lambda s, p: sum(p.kind.dice[:1]), "Its type's dice at range 1.", reads=""),
    "name": Word(TEXT, lambda s, p: p.name, "Its own name, or else that of its type."),
    "country": Word(TEXT, _country, 'Its nation, or else that of its side, as a code such as `"GB"`.'),
    "figures": Word(NUMBER, lambda s, p: p.figures, "The figures that it has.", reads="figures"),
    "full": Word(NUMBER, lambda s, p: p.full, "The figures that it started with.", reads="figures"),
    "lost": Word(NUMBER, lambda s, p: p.full - p.figures, "The figures that it has lost.", reads="figures"),
    "worth": Word(
        NUMBER, lambda s, p: 0 if p is NO_UNIT else s.game.victory.worth(p), "What eliminating it scores."
    ),
    "moved": Word(TRUTH, has_moved, "Whether it has moved under its orders.", reads="moved"),
    "ordered": Word(TRUTH, lambda s, p: p.orders is not None, "Whether it is under orders now."),
    "battles_left": Word(NUMBER, lambda s, p: p.battles, "How many more times its orders let it battle."),
    "on_map": Word(TRUTH, lambda s, p: p.hex != OFF, "Whether it is on the map."),
    "dropped": Word(
        TRUTH, lambda s, p: p.number in s.game.setup.arrivals.paratroops, "Whether it came by paradrop."
    ),
    "hex": Word(HEX, lambda s, p: s.place_of(p), "Its hex.", reads="place"),
    "terrain": Word(
        "terrain",
        lambda s, p: places.terrain(s, s.place_of(p)),
        "The terrain that it stands on.",
        reads="tile",
    ),
    "height": Word(
        NUMBER,
        lambda s, p: places.height(s, s.place_of(p)),
        "The height of its ground: 1 on a hill.",
        reads="tile",
    ),
    "rows_forward": Word(NUMBER, _rows_forward, "How many rows it is from its own edge.", reads="place"),
    "supplied": Word(TRUTH, _supplied_from_edge, "Whether it has a supply line to its own edge."),
    "attached": Word(
        TRUTH, lambda s, p: _partner(s, p) is not NO_UNIT, "Whether it has joined, or been joined."
    ),
    "partner": Word(UNIT, _partner, "The unit that it has joined, or that has joined it."),
    **squads.OF_A_UNIT,
}


def _with_status(status: str) -> Callable[[Scope, int], int]:
    return lambda s, side: sum(piece.side == side and piece.status == status for piece in s.game.pieces)


OF_A_SIDE = {
    "score": Word(NUMBER, lambda s, n: s.game.scores[n], "Its medals or points.", reads="score"),
    "needs": Word(
        NUMBER, lambda s, n: s.game.victory.target(n) or s.game.setup.sides[n].medals, "The score that wins."
    ),
    "units": Word(NUMBER, lambda s, n: len(s.game.army[n]), "Its units on the map."),
    "figures": Word(NUMBER, lambda s, n: sum(p.figures for p in s.game.army[n]), "Its figures on the map."),
    "losses": Word(NUMBER, _with_status("eliminated"), "Its units that have been eliminated."),
    "exited": Word(NUMBER, _with_status("exited"), "Its units that have left the board."),
    "waiting": Word(NUMBER, _with_status("waiting"), "Its units that have yet to arrive."),
    "cards": Word(NUMBER, lambda s, n: len(s.game.command.hand(s.game, n)), "The command cards in its hand."),
    "points": Word(NUMBER, lambda s, n: points(s.game).points(s.game, n), "Its command points."),
    "opponent": Word(SIDE, lambda s, n: 1 - n, "The side that it plays against.", reads=""),
}

YIELDING = (
    "country",
    "symbol",
    "move",
    "retreat",
    "range",
    "close_dice",
    "battles_left",
    "dropped",
    "hex",
    "attached",
    "partner",
    "opponent",
    "points",
    *squads.OF_A_UNIT,
)
"""Words of a unit or a side that give way to a counter or a marker of the same name."""

OF_A_CARD = cards.OF_A_CARD


def _neighbours(scope: Scope, piece: Piece, side: int, hexes: float) -> int:
    place, game = scope.place_of(piece), scope.game
    if place == OFF or side < 0:
        return 0
    near = game.grid.within[max(0, min(30, int(hexes)))][place]
    return sum([near >> unit.hex & 1 for unit in game.army[side] if unit is not piece])


def _in_section(scope: Scope, piece: Piece, name: str) -> bool:
    facing = scope.played.facing if scope.played and piece.side == scope.side else piece.side
    return bool(name) and places.inside(scope.place_of(piece), scope.game.setup.section(facing, name))


def _dice_against(scope: Scope, piece: Piece, target: Piece) -> int:
    aims = () if piece.hex == OFF else scope.game.combat.targets(scope.game, piece, piece.hex, PLAIN_ORDERS)
    return next((count for unit, count in aims if unit is target), 0)


def _marked_by(scope: Scope, piece: Piece, kind: str, placer: Piece) -> int:
    return sum((m.kind, m.unit, m.placer) == (kind, piece.number, placer.number) for m in placed(scope.game))


def _daylight(scope: Scope) -> bool:
    counters = scope.game.setup.counters
    light = counters.all.get("visibility")
    return light is None or counters.get(scope.game, "visibility", 0) >= light.highest


FUNCTIONS = {
    "min": Word(NUMBER, lambda s, a, b: min(a, b), "The smaller of two numbers.", (NUMBER, NUMBER), ""),
    "max": Word(NUMBER, lambda s, a, b: max(a, b), "The larger of two numbers.", (NUMBER, NUMBER), ""),
    "abs": Word(NUMBER, lambda s, a: abs(a), "A number without its sign.", (NUMBER,), ""),
    "ceil": Word(NUMBER, lambda s, a: math.ceil(a), "A number rounded up.", (NUMBER,), ""),
    "floor": Word(NUMBER, lambda s, a: math.floor(a), "A number rounded down.", (NUMBER,), ""),
    "near": Word(
        NUMBER, _neighbours, "A side's other units within so many hexes of a unit.", (UNIT, SIDE, NUMBER)
    ),
    "supplied_from": Word(
        TRUTH,
        lambda s, p, z: _supplied(s, p, places.zone(s, z)),
        "Whether a unit has a supply line to a zone.",
        (UNIT, "zone"),
    ),
    "in_section": Word(
        TRUTH,
        _in_section,
        "Whether a unit is in its own side's left, centre or right.",
        (UNIT, "section"),
        "place",
    ),
    "holds": Word(
        NUMBER,
        lambda s, side, zone: 0 if side < 0 else (s.game.occupied[side] & places.zone(s, zone)).bit_count(),
        "How many hexes of a zone a side occupies.",
        (SIDE, "zone"),
    ),
    "has": Word(
        NUMBER,
        lambda s, z, name: (places.zone(s, z) & s.game.ground.mask(lambda tile: tile.has(name))).bit_count(),
        "How many hexes of a zone have a terrain, obstacle or path.",
        ("zone", "ground"),
    ),
    "dice_against": Word(
        NUMBER, _dice_against, "The dice with which one unit could attack another now.", (UNIT, UNIT)
    ),
    "clears": Word(
        TRUTH,
        lambda s, p, name: name in p.kind.clears,
        "Whether a unit's type clears an obstacle.",
        (UNIT, "ground"),
        "",
    ),
    "fights_in": Word(
        TRUTH,
        lambda s, p, name: name in p.kind.exempt or ANY_TERRAIN in p.kind.exempt,
        "Whether a unit's type may battle on entering a terrain where others may not.",
        (UNIT, "ground"),
        "",
    ),
    "based_on": Word(
        TRUTH,
        lambda s, p, name: name in lineage(p.troops.type, s.game.setup.rules.units),
        "Whether a unit's type is some type, or extends it.",
        (UNIT, "unit type"),
        "",
    ),
    "marked_by": Word(
        NUMBER,
        _marked_by,
        "How many of a marker on one unit were put there by another.",
        (UNIT, "marker", UNIT),
    ),
    "daylight": Word(
        TRUTH, _daylight, "Whether the counter `visibility` is at its highest, or there is none."
    ),
    "last": Word(
        UNIT, lambda s, units: s.piece(units[-1] if units else -1), "The last of some units.", (UNITS,)
    ),
    "holding": Word(
        NUMBER,
        lambda s, side, deck: len(s.game.state.get(HELD.format(deck, side), ())),
        "How many cards of a further deck a side holds.",
        (SIDE, "deck"),
    ),
    **cards.FUNCTIONS,
    **places.FUNCTIONS,
    **dice.FUNCTIONS,
    **squads.FUNCTIONS,
}

OVER_UNITS = {
    "count": "How many units on the map something is true of: `count(other.side == enemy)`. Or the size of a set.",
    "total": "A number added up over the units that something is true of: `total(other.figures, other.side == side)`.",
    "units": "The units on the map that something is true of: `units(other.lost > 0)`.",
    "friends": "Those of the rule's own side. `friends()` is all of them.",
    "enemies": "Those of the other side. `enemies()` is all of them.",
    "hexes": "The hexes that something is true of: `hexes(hex.empty and on(hex, forest))`.",
}
"""Functions whose arguments are worked out once for each unit, as `other`, or each hex, as `hex`."""

ARITHMETIC = ("min", "max", "abs", "ceil", "floor")
ROLLING = ("roll", "sixes", "stars", "roll_for")
MODIFIED = ("reach", "back", "room_for", "dice_against", *cards.FUNCTIONS, *squads.MODIFIED)
"""Functions that modifiers have a say in, and so cannot use."""

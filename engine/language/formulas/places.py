"""The words for hexes and sets of them."""

from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.board.tiles import Tile
from hexwright.engine.core.markers import place_of, placed
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.language.formulas.values import (
    HEX,
    HEXES,
    NO_UNIT,
    NUMBER,
    SIDE,
    TRUTH,
    UNIT,
    UNITS,
    Scope,
    Word,
)
from hexwright.schema.model.named import lineage

FARTHEST = 200


def steps(number: float) -> int:
    return max(0, min(FARTHEST, int(number)))


def tile_at(scope: Scope, place: int) -> Tile | None:
    return scope.game.ground.tiles.get(place)


def terrain(scope: Scope, place: int) -> str:
    return tile.terrain if (tile := tile_at(scope, place)) else ""


def height(scope: Scope, place: int) -> int:
    return tile.height if (tile := tile_at(scope, place)) else 0


def distance(scope: Scope, here: int, there: int) -> int:
    return 999 if OFF in (here, there) else scope.game.grid.distance[here][there]


def inside(place: int, mask: int) -> bool:
    return place != OFF and bool(mask >> place & 1)


def zone(scope: Scope, name: str) -> int:
    return scope.game.setup.zones.get(name, 0)


def units_in(scope: Scope, mask: int) -> tuple[int, ...]:
    return tuple(sorted(p.number for army in scope.game.army for p in army if mask >> p.hex & 1))


def hexes_of(scope: Scope, units: tuple[int, ...]) -> int:
    return mask_of(place for unit in units if (place := scope.place_of(scope.piece(unit))) != OFF)


OF_A_HEX = {
    "terrain": Word("terrain", terrain, "Its terrain.", reads="tile"),
    "height": Word(NUMBER, height, "The height of its ground: 1 on a hill.", reads="tile"),
    "empty": Word(TRUTH, lambda s, h: h != OFF and h not in s.game.at, "Whether no unit is in it."),
    "unit": Word(UNIT, lambda s, h: s.game.at.get(h, (NO_UNIT,))[0], "The unit in it, if there is one."),
}


def _stands_on(scope: Scope, place: int, name: str) -> bool:
    return bool((tile := tile_at(scope, place)) and tile.has(name))


def _on_a_kind_of(scope: Scope, place: int, name: str) -> bool:
    rules, layers = scope.game.setup.rules, tile.layers if (tile := tile_at(scope, place)) else ()
    return any(name in lineage(layer.id, getattr(rules, layer.table)) for layer in layers)


def _next_to(scope: Scope, place: int, name: str, empty: bool = False) -> bool:
    game = scope.game
    around = () if place == OFF else members(game.grid.within[1][place] & ~(1 << place))
    return any(game.ground.tiles[number].has(name) for number in around if not (empty and number in game.at))


def _sees(scope: Scope, here: int, there: int) -> bool:
    return OFF not in (here, there) and scope.game.combat.sight(scope.game, here, there).clear


def _line(scope: Scope, start: int, end: int) -> int:
    grid, length = scope.game.grid, distance(scope, start, end)
    for step in grid.steps if OFF not in (start, end) else ():
        row = [start + step * n for n in range(1, length + 1)]
        if row[-1:] == [end] and all(place in grid.hexes for place in row):
            return mask_of(row)
    return 0


def _reach(scope: Scope, piece: Piece, hexes: float) -> int:
    if piece.hex == OFF:
        return 0
    game, far = scope.game, min(30, steps(hexes))
    return (
        game.combat.reach(game, piece, Orders(move=far, battles=0)).hexes & game.grid.within[far][piece.hex]
    )


def _back(scope: Scope, piece: Piece, hexes: float) -> int:
    return 0 if piece.hex == OFF else scope.game.combat.ways_back(scope.game, piece, steps(hexes))


def _marked(scope: Scope, kind: str) -> int:
    places = (place_of(scope.game, marker) for marker in placed(scope.game) if marker.kind == kind)
    return mask_of(place for place in places if place != OFF)


FUNCTIONS = {
    "distance": Word(NUMBER, distance, "Hexes between two units or hexes.", (HEX, HEX), "place"),
    "sees": Word(TRUTH, _sees, "Whether the line between two units or hexes is clear.", (HEX, HEX)),
    "on": Word(
        TRUTH, _stands_on, "Whether a unit or hex is on a terrain, obstacle or path.", (HEX, "ground"), "tile"
    ),
    "on_a_kind_of": Word(
        TRUTH,
        _on_a_kind_of,
        "Whether a unit or hex is on a terrain, obstacle or path, or on one that extends it.",
        (HEX, "ground"),
        "tile",
    ),
    "on_tagged": Word(
        TRUTH,
        lambda s, h, tag: bool((tile := tile_at(s, h)) and any(tag in kind.tags for kind in tile.types)),
        "Whether a unit or hex is on a terrain, obstacle or path that has a word among its `tags`.",
        (HEX, "ground tag"),
        "tile",
    ),
    "bridged": Word(
        TRUTH,
        lambda s, h: bool((tile := tile_at(s, h)) and any(kind.opens for kind in tile.types[1:])),
        "Whether a bridge or a ford opens the terrain of a unit or hex.",
        (HEX,),
        "tile",
    ),
    "next_to": Word(
        TRUTH, _next_to, "Whether a unit or hex is beside a terrain, obstacle or path.", (HEX, "ground")
    ),
    "empty_next_to": Word(
        TRUTH,
        lambda s, h, name: _next_to(s, h, name, empty=True),
        "The same, counting only hexes with no unit in them.",
        (HEX, "ground"),
    ),
    "in_zone": Word(
        TRUTH,
        lambda s, h, z: inside(h, zone(s, z)),
        "Whether a unit or hex is in a zone.",
        (HEX, "zone"),
        "place",
    ),
    "within": Word(
        HEXES,
        lambda s, hexes, far: s.game.grid.widened(hexes, steps(far)),
        "Some hexes or units, with all the hexes this near to them.",
        (HEXES, NUMBER),
    ),
    "line": Word(
        HEXES,
        _line,
        "The straight row of hexes after one, up to another. None if there is no such row.",
        (HEX, HEX),
    ),
    "behind": Word(
        HEXES,
        lambda s, hexes, side: s.game.setup.behind(side, hexes) & ~s.game.ground.void,
        "The hexes one step nearer to a side's own edge.",
        (HEXES, SIDE),
    ),
    "edge": Word(HEXES, lambda s, side: s.game.setup.own_edges[side], "A side's back row.", (SIDE,)),
    "marked": Word(HEXES, _marked, "The hexes that have a marker, or a unit with one.", ("marker",)),
    "units_in": Word(UNITS, units_in, "The units in some hexes.", (HEXES,)),
    "joins": Word(
        TRUTH,
        lambda s, h, group: not group or inside(h, s.game.grid.spread(group)),
        "Whether a unit or hex is next to one of some others. The first of a group always joins it.",
        (HEX, HEXES),
    ),
    "reach": Word(HEXES, _reach, "Where a unit could go by a normal move of so many hexes.", (UNIT, NUMBER)),
    "back": Word(
        HEXES,
        _back,
        "Where a unit ends that goes as far back as it can, up to so many hexes.",
        (UNIT, NUMBER),
    ),
    "room_for": Word(
        HEXES,
        lambda s, p: 0 if p is NO_UNIT else s.game.combat.room_for(s.game, p),
        "All the hexes where a unit could be put.",
        (UNIT,),
    ),
}

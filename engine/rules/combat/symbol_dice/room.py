"""Where a unit can go, once other units and the modifiers have had their say."""

from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.board.tiles import Tile
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.rules.combat.symbol_dice import baggage
from hexwright.schema.model.effects import Quantity


def taken(game: Game, side: int) -> int:
    """The mask of the hexes that have a unit in them, or are closed to a side."""
    occupied = game.occupied[0] | game.occupied[1]
    return occupied | game.ground.closed[side] if game.ground.board_cache.has_rare_rules else occupied


def joinable(game: Game, piece: Piece) -> int:
    """The mask of the hexes that a unit could share: a leader with a unit, or a unit with a leader."""
    joins = piece.kind.joins
    if not game.setup.has_joiners or (len(game.at.get(piece.hex, ())) > 1 and not joins):
        return 0
    return mask_of(p.hex for p in game.army[piece.side] if p.kind.joins != joins and len(game.at[p.hex]) == 1)


def _reversed(game: Game, quantity: Quantity, piece: Piece, usual: int, among: int, orders: Orders) -> int:
    """Those of some hexes where the modifiers turn a yes into a no, or a no into a yes."""
    modifiers, found = game.setup.modifiers, 0
    for place in members(among & modifiers.area(game, quantity, piece) & ~game.ground.void):
        was = usual >> place & 1
        now = modifiers.apply(game, quantity, was, piece, place, orders=orders, here=place, start=piece.hex)
        found |= (was ^ now) << place
    return found


def enterable(game: Game, piece: Piece, among: int = -1) -> int:
    """Those of some hexes that a unit could enter if nobody were in them."""
    passable = game.ground.passability[piece.kind.unit_class].passable
    if game.setup.modifiers.of["may-enter"]:
        passable ^= _reversed(
            game, "may-enter", piece, passable, among & game.grid.all, piece.orders or PLAIN_ORDERS
        )
    return passable & among


def room_for(game: Game, piece: Piece, among: int = -1) -> int:
    return enterable(game, piece, among) & (~taken(game, piece.side) | joinable(game, piece))


def reach(game: Game, piece: Piece, orders: Orders, steps: int, fighting: int) -> movement.Reach:
    """A move of some length, for a unit that a modifier or a leader may have a say in."""
    kind, ground, modifiers = piece.kind, game.ground, game.setup.modifiers
    changed, usual = modifiers.on(game, piece), ground.passability[kind.unit_class]
    near = game.grid.within[steps + ground.board_cache.road_bonus][piece.hex] & ~(1 << piece.hex)
    stops, ends = 0 if orders.ignores_terrain else usual.stops, joinable(game, piece) & near
    units, entry, going = game.occupied[0] | game.occupied[1], 0, 0
    if "may-enter" in changed:
        entry = _reversed(game, "may-enter", piece, usual.passable, near, orders)
    if "may-pass" in changed:
        going = _reversed(game, "may-pass", piece, ~(stops | units), near, orders)
    through = going & units
    halts = going & ~units | ends & ~through & ~stops
    profile = (kind.unit_class, steps, fighting, orders.ignores_terrain, kind.exempt, entry, halts)
    hexes, battle, ways = movement.reach(
        ground, taken(game, piece.side) & ~(ends | through), piece.hex, profile
    )
    hexes &= ~through | ends
    battle &= hexes
    if "may-battle" in changed and fighting >= 0:
        is_authored, cache = "may-battle" in changed.authored, ground.board_cache
        # The ground's own keys only take a battle away, and go by no more than the two tiles and the move's length.
        key = ("may-battle", kind.unit_class, kind.exempt, ground.tiles[piece.hex])
        known: dict[tuple[Tile, int], int] = (
            {} if is_authored else cache.entries.get(key) or cache.remember(key, {})
        )
        for place in members((hexes if is_authored else battle) & modifiers.area(game, "may-battle", piece)):
            length = movement.steps_to(ways, place)
            if is_authored or (ground.tiles[place], length) not in known:
                known[ground.tiles[place], length] = may_battle(
                    game, piece, place, length, battle >> place & 1, orders
                )
            battle = battle & ~(1 << place) | known[ground.tiles[place], length] << place
    return movement.Reach(hexes, battle, ways)


def may_battle(game: Game, piece: Piece, place: int, steps: int, usual: int, orders: Orders) -> int:
    """1 if a unit may battle after a move from where it stands to a hex."""
    return game.setup.modifiers.apply(
        game,
        "may-battle",
        usual,
        piece,
        place,
        piece.hex,
        orders=orders,
        here=place,
        start=piece.hex,
        steps=steps,
    )


def way_back(game: Game, piece: Piece, start: int, hexes: int) -> movement.Way:
    """The rows that a unit can reach towards its own edge. It goes no further from a leader that it joins."""
    unit_class, ground = piece.kind.unit_class, game.ground
    free, ends = ground.passability[unit_class].retreats & ~taken(game, piece.side), 0
    if game.setup.has_joiners or game.setup.modifiers.of["may-enter"]:
        usual, ends = ground.passability[unit_class], joinable(game, piece)
        free = room_for(game, piece, game.grid.within[hexes + bool(ground.towed)][start]) & (
            usual.retreats | ~usual.passable
        )
    if piece.hex != OFF:
        # It is asked about hexes that a unit could move to, and would then have left its own.
        free |= ground.passability[unit_class].retreats & 1 << piece.hex & ~(1 << start)
    _, north_east, north_west, _, south_west, south_east = ground.edges.passable[unit_class]
    upwards = game.setup.sides[piece.side].seat == "top"
    links = (0, north_east, north_west, 0, 0, 0) if upwards else (0, 0, 0, 0, south_west, south_east)
    if start != OFF and unit_class in ground.board_cache.on_tracks:
        return _back_along(game, piece, start, hexes, free, links)
    rows = [1 << start]
    if start != OFF and unit_class not in ground.tiles[start].fixes:
        while len(rows) <= hexes and (further := movement.step(game.grid, rows[-1] & ~ends, links) & free):
            rows.append(further)
    return movement.Way(rows, [row & ~ends for row in rows], 0, links)


def _back_along(
    game: Game, piece: Piece, start: int, hexes: int, free: int, rearward: tuple[int, ...]
) -> movement.Way:
    """A train backs along its track, pushing its wagon. With none, it goes any way but towards the enemy's edge."""
    links, wagon = game.ground.edges.passable[piece.kind.unit_class], baggage.behind(game, piece, start)
    if not wagon:
        links = (links[0], *rearward[1:3], links[3], *rearward[4:])
    rows, pushed = [1 << start], bool(wagon)
    while len(rows) <= hexes + pushed:
        further = movement.step(game.grid, rows[-1], links) & free & ~sum(rows)
        if not (further := further & wagon if wagon and len(rows) == 1 else further):
            break
        rows.append(further)
    rows = rows[: max(1, len(rows) - pushed)]
    return movement.Way(rows, rows, 0, links)

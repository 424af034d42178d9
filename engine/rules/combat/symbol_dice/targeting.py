"""Sight, and the dice that an attack gets."""

from collections.abc import Iterable
from itertools import product
from math import fsum
from typing import TypeAlias

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import members
from hexwright.engine.board.lines import CROSSED, LEFT, RIGHT
from hexwright.engine.board.tiles import DiceTerm, Tile
from hexwright.engine.core.game import Game
from hexwright.engine.core.house_rules import UNLIMITED
from hexwright.engine.core.markers import OPAQUE
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import Odds, Sight
from hexwright.engine.rules.combat.symbol_dice.settings import FLAG, SymbolDiceSettings
from hexwright.schema.model.rules import UnitType

_CLEAR = Sight(True)
_UNKNOWN = None, None, 0
_Shots: TypeAlias = dict[int, tuple[Tile, int | None, int]]
"""By the hex aimed at: its tile when this was worked out, and what `_shot` gave."""


def _obstructions(game: Game, settings: SymbolDiceSettings, start: int, end: int, vacated: int) -> int:
    ground = game.ground
    solid: int = (game.occupied[0] | game.occupied[1] | game.state.get(OPAQUE, 0)) & ~vacated | ground.opaque
    here = ground.tiles[start].height
    if not here:
        return solid | ground.above[0]
    if settings.hill_sight == "attacker":
        return solid | ground.above[here]
    level = min(here, ground.tiles[end].height)
    if level and settings.hill_sight == "height":
        return solid & ground.above[level - 1] | ground.above[level] | ground.void
    group = ground.hill_group[start]
    if level and group >> end & 1:
        return solid | ground.above[0] & ~group | ground.above[level]
    return solid | ground.above[0]


def blockers(game: Game, settings: SymbolDiceSettings, start: int, end: int, vacated: int = 0) -> int | None:
    """The mask of the hexes that block a line, or None if it is clear. A unit has left the `vacated` ones."""
    crossed, left, right, always, _ = game.ground.board_cache.lines[start, end]
    solid = _obstructions(game, settings, start, end, vacated)
    if crossed & solid or always[CROSSED]:
        return crossed & solid
    if game.ground.board_cache.has_rare_rules:
        for enough, hexes in game.ground.hazes:
            grazed = min((left & hexes).bit_count(), (right & hexes).bit_count())
            if (crossed & hexes).bit_count() + grazed >= enough:
                return (crossed | left | right) & hexes
    on_left, on_right = left & solid or always[LEFT], right & solid or always[RIGHT]
    if on_left and on_right:
        return (left | right) & solid
    # The board's own edge is no corner to be caught on.
    return (left | right) & solid or None if settings.grazing == "either-side" else None


def sight(game: Game, settings: SymbolDiceSettings, start: int, end: int, vacated: int = 0) -> Sight:
    mask = None if start == end else blockers(game, settings, start, end, vacated)
    if mask is None:
        return _CLEAR
    causes = [_obstruction_name(game, number) for number in members(mask)[:2]]
    always = [cause for cause in game.ground.board_cache.lines[start, end].always if cause]
    return Sight(False, mask, f"Sight is blocked by {' and '.join(dict.fromkeys(causes + always))}.")


def _obstruction_name(game: Game, number: int) -> str:
    types = game.ground.tiles[number].types
    solid = [kind.name.lower() for kind in types if kind.blocks_sight]
    markers = game.setup.markers
    solid += [markers.kinds[m.kind].name.lower() for m in markers.seen(game, ()) if m.hex == number]
    name = solid[0] if solid else "unit" if number in game.at else types[0].name.lower()
    return name if name.startswith("the ") else f"the {name} at {game.grid.label(number)}"


def dice(
    game: Game, piece: Piece, origin: int, place: int, orders: Orders, terms: list[DiceTerm] | None = None
) -> int:
    """The dice against a hex in range, with the working added to `terms`."""
    count, modifiers = _own_dice(game, piece, origin, place, orders, terms), game.setup.modifiers
    return (
        modifiers.apply(game, "dice", count, piece, origin, place, terms, orders=orders)
        if modifiers.any
        else count
    )


def _own_dice(
    game: Game, piece: Piece, origin: int, place: int, orders: Orders, terms: list[DiceTerm] | None = None
) -> int:
    """Range dice + bonus − penalty − cover."""
    ground, kind, modifiers = game.ground, piece.kind, game.setup.modifiers
    distance = game.grid.distance[origin][place]
    here = ground.tiles[origin]
    base = kind.dice[distance - 1] if distance <= len(kind.dice) else kind.dice[-1]
    bonus = orders.bonus if distance == 1 or not orders.bonus_close_only else 0
    penalty = here.penalty[kind.unit_class]
    cover = ground.tiles[place].cover[1 - piece.side, kind.unit_class, here.height]
    if ground.edges.between:
        cover = max(
            cover,
            ground.board_cache.lines[origin, place].cover(kind.unit_class),
            key=lambda each: each.amount,
        )
    if modifiers.of["cover"]:
        causes: list[DiceTerm] = []
        amount = modifiers.apply(game, "cover", cover.amount, piece, origin, place, causes, orders=orders)
        cover = DiceTerm(amount, causes[-1].cause if amount > cover.amount else cover.cause)
    if terms is not None:
        terms.append(DiceTerm(base, f"at range {distance}"))
        losses = [
            DiceTerm(-penalty.amount, f"from {penalty.cause.lower()}"),
            DiceTerm(-cover.amount, cover.cause.lower()),
        ]
        terms.extend(term for term in (DiceTerm(bonus, orders.source), *losses) if term.amount)
    return base + bonus - penalty.amount - cover.amount


def farthest(
    game: Game, piece: Piece, origin: int, orders: Orders = PLAIN_ORDERS, terms: list[DiceTerm] | None = None
) -> int:
    """A unit's range from a hex. Beyond its own, it has the dice of its longest."""
    modifiers, own = game.setup.modifiers, len(piece.kind.dice)
    if own and modifiers.of["range"]:
        return modifiers.apply(game, "range", own, piece, origin, terms=terms, orders=orders)
    return own


def worth_of_faces(
    game: Game, piece: Piece, target: Piece, orders: Orders, origin: int, place: int, faces: Iterable[str]
) -> dict[str, tuple[int, int]]:
    """What a die that shows each face does in an attack: the figures that it takes, and its flags."""
    worth = {face: (int(face in target.kind.hit_by), int(face == FLAG)) for face in faces}
    changed, modified = game.setup.modifiers.on(game, piece), game.setup.modifiers.apply
    by_hits, by_flags = "hits" in changed, "pushes" in changed
    for face, (hits, flags) in worth.items() if by_hits or by_flags else ():
        if by_hits:
            hits = modified(game, "hits", hits, piece, origin, place, None, target, orders=orders, face=face)
        if by_flags:
            flags = modified(
                game, "pushes", flags, piece, origin, place, None, target, orders=orders, face=face
            )
        worth[face] = hits, flags
    return worth


def _screen(game: Game, piece: Piece, origin: int, place: int) -> int:
    """The mask of the hexes on a line that a unit cannot fire across."""
    if not (hexes := game.ground.screens[piece.kind.unit_class]) or origin == place:
        return 0
    crossed, left, right, _, _ = game.ground.board_cache.lines[origin, place]
    return crossed & hexes or ((left | right) & hexes if left & hexes and right & hexes else 0)


def can_aim(
    game: Game,
    settings: SymbolDiceSettings,
    piece: Piece,
    origin: int,
    place: int,
    vacated: int = 0,
    orders: Orders = PLAIN_ORDERS,
) -> bool:
    """Whether a unit sees a hex, or has no need to. Units in the `vacated` hexes are not in the way."""
    if game.ground.board_cache.has_rare_rules and _screen(game, piece, origin, place):
        return False
    distance, modifiers = game.grid.distance[origin][place], game.setup.modifiers
    if modifiers.of["sight"]:
        if distance > modifiers.apply(game, "sight", UNLIMITED, piece, origin, place, orders=orders):
            return False
        if modifiers.sees_through(game, piece, origin, place, orders):
            return True
    if distance == 1 or not piece.kind.needs_sight:
        return True
    return blockers(game, settings, origin, place, vacated | 1 << piece.hex) is None


def targets(
    game: Game, settings: SymbolDiceSettings, piece: Piece, origin: int, orders: Orders
) -> list[tuple[Piece, int]]:
    kind, ground, side, within = piece.kind, game.ground, piece.side, game.grid.within
    board_cache, modifiers = ground.board_cache, game.setup.modifiers
    changed = modifiers.any and (possible := modifiers.on(game, piece)) and possible.at(game, piece, origin)
    far = farthest(game, piece, origin, orders) if changed and "range" in changed else len(kind.dice)
    enemies = game.occupied[1 - side] & within[far][origin]
    if not enemies:
        return []
    adjacent = enemies & within[1][origin]
    if (adjacent and settings.adjacent_first) or orders.charging:
        enemies = adjacent
    # These depend on more than the key below holds, so they are worked out each time.
    varies = changed and ("sight" in changed or "cover" in changed)
    tiles, found, weapon = ground.tiles, [], (kind.unit_class, kind.dice, kind.needs_sight)
    key = (side, weapon, orders.bonus, orders.bonus_close_only, origin, tiles[origin], ground.reshaped)
    shots: _Shots = board_cache.entries.get(key) or board_cache.remember(key, {})
    for place in game.grid.members(enemies):
        if varies:
            count, lane = _shot(game, settings, piece, origin, place, orders, 0)[0], 0
        else:
            tile, count, lane = shots.get(place, _UNKNOWN)
            if tile is not tiles[place]:
                count, lane = _shot(game, settings, piece, origin, place, orders, game.grid.all)
                shots[place] = tiles[place], count, lane
        if changed and count is not None and "dice" in changed:
            count = modifiers.apply(game, "dice", count, piece, origin, place, orders=orders)
        if count and count > 0:
            is_crossed = lane and lane & (game.occupied[0] | game.occupied[1] | game.state.get(OPAQUE, 0))
            if not is_crossed or blockers(game, settings, origin, place, 1 << piece.hex) is None:
                found.append((game.at[place][0], count))
    return found


def _shot(
    game: Game,
    settings: SymbolDiceSettings,
    piece: Piece,
    origin: int,
    place: int,
    orders: Orders,
    vacated: int,
) -> tuple[int | None, int]:
    """The dice before modifiers against a hex in range, if it can be aimed at, and where a unit might block."""
    if game.ground.tiles[origin].disarms(piece.kind.unit_class):
        return None, 0
    if not can_aim(game, settings, piece, origin, place, vacated, orders):
        return None, 0
    count = _own_dice(game, piece, origin, place, orders)
    if not piece.kind.needs_sight or game.grid.distance[origin][place] == 1:
        return count, 0
    line = game.ground.board_cache.lines[origin, place]
    return count, line.crossed | line.left | line.right


def odds(
    game: Game, settings: SymbolDiceSettings, piece: Piece, target: Piece, orders: Orders, origin: int
) -> Odds:
    distance = game.grid.distance[origin][target.hex]
    in_range = 0 < distance <= farthest(game, piece, origin, orders)
    seen = sight(game, settings, origin, target.hex, 1 << piece.hex)
    limit = _limited(game, piece, origin, target.hex, orders) if distance else None
    seen = limit or seen
    terms: list[DiceTerm] = []
    if in_range:
        dice(game, piece, origin, target.hex, orders, terms)
    count = next(
        (count for unit, count in targets(game, settings, piece, origin, orders) if unit is target), 0
    )
    result = Odds(distance, in_range, seen.clear, count, tuple(terms))
    if not count:
        return result._replace(refusal=_no_attack(game, piece, target, origin, orders, result, seen))
    die, confirmed = (
        game.setup.rules.faces_of(piece.kind.die),
        confirmation(game.setup.rules.die, target.kind),
    )
    worth = worth_of_faces(game, piece, target, orders, origin, target.hex, die)
    chances = _losses([worth[face][0] for face in die], count, confirmed)
    return result._replace(
        expected_hits=fsum(hits * chance for hits, chance in enumerate(chances)),
        hit_chance=fsum(chances[1:]),
        kill_chance=fsum(chances[target.figures :]),
    )


def _losses(hits: list[int], dice: int, confirmed: float) -> list[float]:
    """The chance of each number of hits, from those that each face of a die scores."""
    chances = [1.0]
    for _ in range(dice if hits else 0):
        before, chances = chances, [0.0] * (len(chances) + max(hits))
        for (total, chance), scored in product(enumerate(before), hits):
            chances[total + scored] += chance * confirmed / len(hits)
            chances[total] += chance * (1 - confirmed) / len(hits)
    return chances


def confirmation(die: tuple[str, ...], kind: UnitType) -> float:
    """The chance that a hit on a unit counts."""
    return sum(face in kind.confirmed_by for face in die) / max(1, len(die)) if kind.confirmed_by else 1


def _limited(game: Game, piece: Piece, origin: int, place: int, orders: Orders) -> Sight | None:
    """The sight of a hex, where a modifier settles it."""
    modifiers, terms = game.setup.modifiers, list[DiceTerm]()
    limit = modifiers.apply(game, "sight", UNLIMITED, piece, origin, place, terms, orders=orders)
    if game.grid.distance[origin][place] > limit:
        return Sight(False, 0, f"{terms[-1].cause}: it sees no further than {counted(limit, 'hex')}.")
    return _CLEAR if modifiers.sees_through(game, piece, origin, place, orders) else None


def _no_attack(
    game: Game, piece: Piece, target: Piece, origin: int, orders: Orders, result: Odds, seen: Sight
) -> str:
    tile = game.ground.tiles[origin]
    if target.side == piece.side:
        return "A unit cannot attack its own side."
    if ground := tile.disarms(piece.kind.unit_class):
        return f"No unit can battle from the {ground.name.lower()}."
    if not result.in_range:
        terms: list[DiceTerm] = []
        limit = farthest(game, piece, origin, orders, terms)
        if terms:
            return f"{terms[-1].cause}: its range is {limit}, and the target is {result.distance} hexes away."
        return f"The target is {result.distance} hexes away, and {piece.name} cannot fire that far."
    if screen := _screen(game, piece, origin, target.hex):
        return f"{piece.name} cannot fire across {_obstruction_name(game, members(screen)[0])}."
    if not seen.clear and (piece.kind.needs_sight or _limited(game, piece, origin, target.hex, orders)):
        return seen.reason
    banning: list[DiceTerm] = []
    if not game.setup.modifiers.apply(game, "dice", 59, piece, origin, target.hex, banning, orders=orders):
        return f"{banning[-1].cause}: {piece.name} cannot make this attack."
    if sum(term.amount for term in result.terms) <= 0:
        return f"No dice are left for the attack: {result.working}."
    if game.at[target.hex][0] is not target:
        return f"It cannot be attacked while it is with {game.at[target.hex][0].name}."
    if piece.orders and piece.orders.charging:
        return "After a charge, a unit may attack only at range 1."
    return "A unit next to an enemy may attack only adjacent enemies."

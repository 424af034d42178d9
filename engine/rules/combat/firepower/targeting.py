"""Who can fire at what, and with how many dice."""

from dataclasses import dataclass
from typing import NamedTuple

from hexwright.engine.base.quick import maker
from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.house_rules import UNLIMITED
from hexwright.engine.core.markers import placed
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import Sight
from hexwright.engine.core.squad_roles import manner
from hexwright.engine.rules.combat.firepower import stacks
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.numbers import Encounter, in_building, tables_of
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, NO_UNIT, Volley, abilities_of, halved


class Aim(NamedTuple):
    """What is fired at, and how."""

    hex: int
    target: int = NO_UNIT
    """No unit in an area attack."""
    suppressive: bool = False
    moving: bool = False
    op_fire: bool = False

    def manner(self, orders: Orders, supporting: bool = False) -> str:
        kind = "area" if self.target == NO_UNIT else "op-fire" if self.op_fire else orders.attack
        return manner(kind, self.suppressive, self.moving, supporting)


new_aim = maker(Aim)


@dataclass(slots=True)
class Shot:
    """One unit's part in an attack."""

    unit: int
    volley: int
    dice: int
    needs: int


def sight(game: Game, start: int, end: int) -> Sight:
    mask = None if start == end else land_of(game).sight.blockers(start, end)
    if mask is None:
        return Sight(True)
    causes = []
    for place in members(mask & ~game.ground.void)[:2]:
        types = game.ground.tiles[place].types
        markers = [game.setup.markers.kinds[marker.kind] for marker in placed(game) if marker.hex == place]
        names = [kind.name for kind in types if kind.blocks_sight] + [
            m.name for m in markers if m.blocks_sight
        ]
        name = (*names, types[0].name)[0].lower()
        causes.append(f"the {name} at {game.grid.label(place)}")
    if not causes and game.ground.edges.between:
        causes = [*dict.fromkeys(filter(None, game.ground.board_cache.lines[start, end].always))]
    return Sight(False, mask, f"Sight is blocked by {' and '.join(causes) or 'the edge of the board'}.")


def spotted(game: Game, side: int) -> int:
    """The mask of the hexes that a side's unfatigued units see."""
    seen, mask = land_of(game).seen, 0
    for piece in game.army[side]:
        if piece.stance != "fatigued" and piece.condition.carrier == NO_UNIT:
            mask |= seen[piece.hex]
    return mask


def volleys_at(game: Game, piece: Piece, aim: Aim) -> tuple[Volley, ...]:
    volleys: tuple[tuple[Volley, ...], ...] = piece.condition.profile.volleys
    return volleys[aim.target != NO_UNIT and game.pieces[aim.target].condition.profile.vehicle]


def barred(game: Game, piece: Piece, aim: Aim, origin: int, orders: Orders) -> str:
    """Why a unit in a hex cannot fire as it aims, whatever its weapons. Nothing if it can."""
    profile, shaken, carrier, _ = piece.condition
    if carrier != NO_UNIT:
        return "A squad cannot fire while it rides."
    if shaken and not stacks.can_shoot(game, piece):
        return "A disrupted squad cannot fire, nor a pinned one with no officer."
    if profile.abilities.equipment:
        if aim.moving:
            return "A gun cannot both move and fire."
        if not stacks.crew_of(game, piece):
            return "A gun needs a fresh squad in its hex to serve it."
    if aim.target == NO_UNIT:
        seen = land_of(game).seen[origin] >> aim.hex & 1 or spotted(game, piece.side) >> aim.hex & 1
        return "" if seen else "Neither it nor an unfatigued friend can see that hex."
    target = game.pieces[aim.target]
    if target.side == piece.side:
        return "A unit cannot attack its own side."
    if target.hidden or target.hex == OFF:
        return "Only a unit that is seen on the map can be fired at."
    if target.condition.carrier != NO_UNIT:
        return "A squad cannot be fired at while it rides. Attack its transport."
    if aim.suppressive and target.condition.profile.vehicle:
        return "Only squads can be suppressed."
    return unseen(game, piece, origin, aim, orders)


def unseen(game: Game, piece: Piece, origin: int, aim: Aim, orders: Orders) -> str:
    """Why a unit in a hex cannot see another."""
    modifiers, place = game.setup.modifiers, game.pieces[aim.target].hex
    if modifiers.of["sight"]:
        target, orders = game.pieces[aim.target], orders._replace(attack=aim.manner(orders))
        terms: list[DiceTerm] = []
        limit = modifiers.apply(game, "sight", UNLIMITED, piece, origin, place, terms, target, orders=orders)
        if game.grid.distance[origin][place] > limit:
            return f"{terms[-1].cause}: it sees no further than {counted(limit, 'hex')}."
        if modifiers.sees_through(game, piece, origin, place, orders):
            return ""
    if land_of(game).seen[origin] >> place & 1:
        return ""
    return sight(game, origin, place).reason or "That is too far off to be seen."


def in_view(game: Game, place: int) -> int:
    """The mask of the hexes that might see one. A house rule may let a unit see through anything."""
    return -1 if game.setup.modifiers.of["sight"] else land_of(game).seen[place]


def may_reach(game: Game, piece: Piece, place: int) -> bool:
    """False only where a hex is plainly too far off for a unit with no card. That is quicker to tell than a shot."""
    return game.grid.distance[place][piece.hex] <= piece.condition.profile.farthest or bool(
        tables_of(game).designed
    )


def normal_range(game: Game, piece: Piece, origin: int, place: int, usual: int, encounter: Encounter) -> int:
    tiles, modifiers = game.ground.tiles, game.setup.modifiers
    reach = encounter.number("weapon-range", usual)
    reach += int(game.combat.settings.high_ground_range * (tiles[origin].height > tiles[place].height))
    if modifiers.of["range"]:
        return modifiers.apply(game, "range", reach, piece, origin, orders=encounter.orders)
    return reach


def handicaps(game: Game, piece: Piece, origin: int) -> list[str]:
    """Each thing about a unit and its hex that halves its firepower."""
    profile, shaken, _, _ = piece.condition
    causes = []
    if shaken == DISRUPTED or (shaken and not profile.vehicle):
        causes.append("heavy damage" if profile.vehicle else "pinned")
    tile = game.ground.tiles[origin]
    for layer, kind in zip(tile.layers, tile.types, strict=True) if len(tile.layers) > 1 else ():
        hampers = kind.stats.mine_dice or (kind.stats.entangles and not profile.vehicle)
        if hampers and layer.id not in profile.abilities.ignores:
            causes.append(f"in {kind.name.lower()}")
    return causes


def _unfit(volley: Volley, aim: Aim, distance: int) -> str:
    if volley.area != (aim.target == NO_UNIT):
        return "A mortar fires at a hex, not at a unit." if volley.area else "Only a mortar fires at a hex."
    if volley.heavy and aim.moving:
        return "Heavy weapons cannot fire on the move."
    return f"It cannot fire at less than {volley.min_range} hexes." if distance < volley.min_range else ""


def weigh(
    game: Game,
    piece: Piece,
    aim: Aim,
    index: int,
    origin: int,
    orders: Orders,
    supporting: bool = False,
    terms: list[DiceTerm] | None = None,
) -> Shot | str:
    """One volley's shot, with its working added to `terms`, or why it cannot be fired."""
    volley, numbers = volleys_at(game, piece, aim)[index], game.combat.settings
    distance = game.grid.distance[origin][aim.hex]
    if why := _unfit(volley, aim, distance):
        return why
    able = abilities_of(piece, orders.card)
    target = None if aim.target == NO_UNIT else game.pieces[aim.target]
    encounter = Encounter(game, piece, origin, aim.hex, target, orders, aim.manner(orders, supporting))
    reach = normal_range(game, piece, origin, aim.hex, volley.range, encounter)
    if distance > 2 * reach:
        return f"The target is {distance} hexes away, and even long range is only {2 * reach}."
    if distance > reach and aim.moving:
        return f"Fire and movement allows no long range: {distance} hexes is beyond {reach}."
    if distance > reach and target and target.condition.profile.abilities.elusive:
        return "A recon unit cannot be attacked at long range."
    extra = []
    if able.equipment:
        extra.append(DiceTerm(_crew_firepower(game, piece), "crew"))
    if orders.bonus and (distance <= 1 or not orders.bonus_close_only):
        extra.append(DiceTerm(orders.bonus, orders.source))
    if target:
        extra += behind_walls(game, piece, origin, aim.hex)
    at_range = numbers.normal_roll if distance <= reach else numbers.long_roll
    needs = encounter.number("needs", numbers.close_roll if distance <= 1 else at_range)
    base = volley.suppressive if aim.suppressive else volley.firepower
    half = "supporting" if supporting else "moving" if aim.moving and not able.fires_on_the_move else ""
    dice = firepower(game, piece, origin, encounter, base, extra, half, terms)
    return Shot(piece.number, index, dice, needs) if dice > 0 else "No dice are left for the attack."


def _crew_firepower(game: Game, gun: Piece) -> int:
    crew = stacks.crew_of(game, gun)
    return abilities_of(crew).crew_firepower if crew else 0


def behind_walls(game: Game, piece: Piece, origin: int, place: int) -> list[DiceTerm]:
    """The dice that a unit loses to what lies along the near side of its target's hex."""
    if not game.ground.edges.between or origin == place:
        return []
    amount, cause = game.ground.board_cache.lines[origin, place].cover(piece.kind.unit_class)
    return [DiceTerm(-amount, cause)] if amount else []


def firepower(
    game: Game,
    piece: Piece,
    origin: int,
    encounter: Encounter,
    base: int,
    extra: list[DiceTerm],
    half: str,
    terms: list[DiceTerm] | None = None,
) -> int:
    """Bonuses come first, and then one halving for each cause: the unit's handicaps, and any `half`."""
    dice = base
    for effect in extra:
        dice += effect.amount
    if terms is not None:
        terms += [DiceTerm(base, "firepower"), *(effect for effect in extra if effect.amount)]
    dice = encounter.number("dice", dice, terms)
    causes = handicaps(game, piece, origin)
    if half:
        causes.append(half)
    for cause in causes:
        if terms is not None and dice > 1:
            terms.append(DiceTerm(halved(dice) - dice, f"(half: {cause})"))
        dice = halved(dice)
    return max(0, dice)


def shots(
    game: Game, piece: Piece, aim: Aim, origin: int, orders: Orders = PLAIN_ORDERS, supporting: bool = False
) -> list[Shot]:
    """The ways in which a unit can fire as it aims. Holding fire is offered only where it gains something."""
    if barred(game, piece, aim, origin, orders):
        return []
    tables, ground, profile = tables_of(game), game.ground, piece.condition.profile
    place, unit, is_suppressive, is_moving, is_op_fire = aim
    is_walled = ground.edges.between and behind_walls(game, piece, origin, place)
    if tables.designed or unit == NO_UNIT or is_walled:
        return _shots(game, piece, aim, origin, orders, supporting)
    target, here, there = game.pieces[unit], ground.tiles[origin], ground.tiles[place]
    kind = target.condition.profile
    key = (
        profile.armed_as,
        piece.condition.shaken,
        len(here.layers) > 1 and land_of(game).shelter[here].hampers and here,
        profile.abilities.equipment and _crew_firepower(game, piece),
        orders if orders.bonus else orders.card,
        supporting,
        is_suppressive,
        is_moving,
        is_op_fire,
        "vehicle" if kind.vehicle else (profile.is_concussive or orders.card) and in_building(game, target),
        kind.abilities.elusive,
        game.grid.distance[origin][place],
        here.height > there.height,
    )
    if (known := tables.shots.get(key)) is None:
        known = tables.shots.keep(key, _shots(game, piece, aim, origin, orders, supporting))
    found = []
    for shot in known:
        found.append(Shot(piece.number, shot.volley, shot.dice, shot.needs))
    return found


def _shots(game: Game, piece: Piece, aim: Aim, origin: int, orders: Orders, supporting: bool) -> list[Shot]:
    volleys = volleys_at(game, piece, aim)
    found = [
        shot
        for index in range(len(volleys))
        if not isinstance(shot := weigh(game, piece, aim, index, origin, orders, supporting), str)
    ]
    if len(found) < 2:
        return found
    kept: list[Shot] = []
    for shot in sorted(found, key=lambda shot: (-shot.dice, shot.needs)):
        if not kept or shot.needs < kept[-1].needs or (aim.op_fire and volleys[shot.volley].sustained):
            kept.append(shot)
    return kept


def strongest(found: list[Shot]) -> Shot:
    """The shot with the most successes to expect."""
    return max(found, key=lambda shot: shot.dice * (7 - shot.needs))


def refusal(game: Game, piece: Piece, aim: Aim, origin: int, orders: Orders) -> str:
    """Why a unit has no shot."""
    if why := barred(game, piece, aim, origin, orders):
        return why
    volleys = volleys_at(game, piece, aim)
    if not volleys:
        return f"{piece.name} has no weapon for that."
    apt = max(
        range(len(volleys)), key=lambda n: (volleys[n].area == (aim.target == NO_UNIT), volleys[n].range)
    )
    weighed = weigh(game, piece, aim, apt, origin, orders)
    return weighed if isinstance(weighed, str) else ""

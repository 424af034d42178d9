"""Who shares a hex with whom: room, riders, crews and officers."""

from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, PINNED, abilities_of


def standing(game: Game, place: int, side: int) -> list[Piece]:
    """A side's units in a hex, riders aside."""
    return [p for p in game.at.get(place, ()) if p.side == side and p.condition.carrier == NO_UNIT]


def squads_in(game: Game, place: int, side: int) -> list[Piece]:
    return [piece for piece in standing(game, place, side) if not piece.condition.profile.vehicle]


def riders(game: Game, carrier: Piece) -> list[Piece]:
    if not carrier.condition.profile.carries:
        return []
    return [piece for piece in game.at.get(carrier.hex, ()) if piece.condition.carrier == carrier.number]


def has_room(game: Game, place: int, piece: Piece, party: int = 1) -> bool:
    """Whether a unit, with others to make up its `party`, could join its side's units in a hex."""
    numbers = game.combat.settings
    vehicles = 0
    for unit in game.at.get(place, ()):
        if unit.side == piece.side and unit is not piece and unit.condition.carrier == NO_UNIT:
            party += 1
            vehicles += unit.condition.profile.vehicle
    return bool(
        party <= numbers.stacking
        and (vehicles < numbers.vehicle_stacking or not piece.condition.profile.vehicle)
    )


def crowded(game: Game, piece: Piece, party: int = 1, among: int = -1) -> int:
    """The mask of the hexes, `among` some, that a unit's own side has filled."""
    numbers, mask = game.combat.settings, 0
    few = numbers.stacking - party
    if piece.condition.profile.vehicle:
        few = min(few, numbers.vehicle_stacking - 1)
    if places := game.occupied[piece.side] & among & (game.shared if few > 0 else -1):
        for place in game.grid.members(places):
            if len(game.at[place]) > few and not has_room(game, place, piece, party):
                mask |= 1 << place
    return mask


def crew_of(game: Game, gun: Piece) -> Piece | None:
    """The squad that would serve a gun: its best gunners, or else those least use otherwise."""
    ready = [
        p for p in squads_in(game, gun.hex, gun.side) if p.stance != "fatigued" and not p.condition.shaken
    ]
    return max(
        ready, key=lambda p: (abilities_of(p).crew_firepower, -p.condition.profile.assault), default=None
    )


def officer_of(game: Game, piece: Piece) -> Piece | None:
    """A squad whose officer leads this one. It may be the squad itself."""
    distance = game.grid.distance[piece.hex]
    for unit in game.army[piece.side]:
        if (voice := unit.condition.profile.voice) >= 0 and distance[unit.hex] <= voice:
            return unit
    return None


def can_shoot(game: Game, piece: Piece) -> bool:
    """Whether a unit is neither riding nor too shaken to fire."""
    profile, shaken, carrier, _ = piece.condition
    if carrier != NO_UNIT:
        return False
    return bool(profile.vehicle or not shaken or (shaken == PINNED and officer_of(game, piece)))


def free_fortifications(game: Game, place: int) -> list[str]:
    """Those of a hex's fortifications that no squad is in, best first."""
    land = land_of(game)
    free = list(land.shelter[land.tiles[place]].fortifications)
    for piece in game.at.get(place, ()) if free else ():
        if piece.condition.fortification in free:
            free.remove(piece.condition.fortification)
    return free

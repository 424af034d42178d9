"""What the target of an attack rolls against it."""

from typing import NamedTuple

from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower import stacks
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, abilities_of
from hexwright.engine.rules.combat.firepower.targeting import Aim
from hexwright.schema.model.squads import Abilities


def cover(game: Game, piece: Piece, *, area: bool = False) -> list[DiceTerm]:
    """The defence dice that a unit has from its hex."""
    land, condition = land_of(game), piece.condition
    shelter = land.shelter[land.tiles[piece.hex]]
    ground = (shelter.cover if condition.profile.vehicle else shelter.squad_cover) - area * shelter.shell_loss
    found = [DiceTerm(ground, shelter.name)] if ground else []
    if condition.fortification in shelter.fortifications:
        kind = game.setup.rules.obstacles[condition.fortification]
        found.append(DiceTerm(kind.stats.cover, kind.name.lower()))
    elif shelter.gun_cover and condition.profile.abilities.equipment:
        found.append(DiceTerm(shelter.gun_cover, "dug in"))
    return found


class Defence(NamedTuple):
    dice: int
    sure: int
    """Failed dice that count as successes."""
    terms: tuple[DiceTerm, ...]


def defence(
    game: Game, target: Piece, aim: Aim, firer: Abilities, close: bool, alone: bool = False
) -> Defence:
    """What a target rolls against a firer with these abilities. `alone` leaves out what its friends lend it."""
    profile, shaken, _, _ = target.condition
    terms, sure = cover(game, target, area=aim.target == NO_UNIT), 0
    if not profile.vehicle and aim.suppressive:
        officer = target if alone else stacks.officer_of(game, target)
        if profile.abilities.steadiness:
            terms.append(DiceTerm(profile.abilities.steadiness, "steadiness"))
        if officer:
            terms.append(DiceTerm(abilities_of(officer).lends_steadiness, "officer"))
    elif not profile.vehicle:
        friends = [target] if alone else stacks.standing(game, target.hex, target.side)
        if lent := max([unit.condition.profile.abilities.lends_cover for unit in friends]):
            terms.append(DiceTerm(lent, "medic"))
    if close and firer.close_cover:
        terms.append(DiceTerm(-min(firer.close_cover, sum(term.amount for term in terms)), "flame"))
    if profile.vehicle:
        armor = max(0, profile.armor - bool(shaken))
        terms = [DiceTerm(armor, "armor"), DiceTerm(-min(armor, firer.penetration), "penetration"), *terms]
        sure = 0 if firer.penetration else profile.abilities.thick_armor
    terms = [term for term in terms if term.amount]
    return Defence(sum([term.amount for term in terms]), sure, tuple(terms))

"""What the target of an attack rolls against it."""

from dataclasses import dataclass
from typing import NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.language.formulas import values
from hexwright.engine.rules.combat.firepower import stacks
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.numbers import DEFENCE, Encounter, tables_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, abilities_of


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


@dataclass(slots=True)
class Fire:
    """What a unit defends against."""

    manner: str
    by: int = NO_UNIT
    origin: int = OFF
    orders: Orders = PLAIN_ORDERS

    def meeting(self, game: Game, target: Piece) -> Encounter:
        if self.by == NO_UNIT:
            firer = values.NO_UNIT.copy()
            firer.side = 1 - target.side
        else:
            firer = game.pieces[self.by]
        return Encounter(game, firer, self.origin, target.hex, target, self.orders, self.manner)


class Defence(NamedTuple):
    dice: int
    saves_on: int
    sure: int
    """Failed dice that count as successes."""
    terms: tuple[DiceTerm, ...]


def defence(game: Game, target: Piece, fire: Fire) -> Defence:
    """What a target rolls."""
    lent, tables = _lent(game, target, fire), tables_of(game)
    if fire.by == NO_UNIT or target.orders or not tables.designed.isdisjoint(DEFENCE):
        return _defence(game, target, fire, lent)
    firer = tables.owned[game.pieces[fire.by].condition.profile, fire.orders.card].against_defence
    is_close = bool(firer) and fire.origin != OFF and game.grid.distance[fire.origin][target.hex] <= 1
    key = (target.condition, game.ground.tiles[target.hex], lent, fire.manner, firer, is_close)
    known: Defence = tables.defences.get(key) or tables.defences.keep(key, _defence(game, target, fire, lent))
    return known


def _lent(game: Game, target: Piece, fire: Fire) -> int:
    """The cover that a squad has from an officer against suppression, or else from a medic."""
    if target.condition.profile.vehicle:
        return 0
    if "suppressive" in fire.manner:
        officer = stacks.officer_of(game, target)
        return abilities_of(officer).lends_steadiness if officer else 0
    if len(game.at[target.hex]) == 1:
        return abilities_of(target).lends_cover
    return max([abilities_of(unit).lends_cover for unit in stacks.standing(game, target.hex, target.side)])


def _defence(game: Game, target: Piece, fire: Fire, lent: int) -> Defence:
    profile, shaken, _, _ = target.condition
    terms, encounter = cover(game, target, area=fire.manner.startswith("area")), fire.meeting(game, target)
    terms += [DiceTerm(lent, "officer" if "suppressive" in fire.manner else "medic")] * bool(lent)
    dice = encounter.number("cover", sum([term.amount for term in terms]), terms)
    if profile.vehicle:
        armor = [DiceTerm(max(0, profile.armor - bool(shaken)), "armor")]
        dice += encounter.number("armor", armor[0].amount, armor)
        terms = [term for term in armor if term.amount] + terms
    return rolling(game, encounter, dice, terms)


def rolling(game: Game, encounter: Encounter, dice: int, terms: list[DiceTerm]) -> Defence:
    saves_on = encounter.number("saves-on", game.combat.settings.defence_roll)
    return Defence(dice, saves_on, encounter.number("sure-saves", 0), tuple(terms))

"""An attack, from gathering its support to its hits."""

from dataclasses import dataclass
from math import fsum

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm, TileLayer
from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import DONE, Action, Event, new_event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.squad_roles import manner
from hexwright.engine.core.steps import Decision, Then, remembered
from hexwright.engine.language.formulas import values
from hexwright.engine.rules.combat.firepower import concealment, damage, defending, odds, stacks, targeting
from hexwright.engine.rules.combat.firepower.defending import Fire
from hexwright.engine.rules.combat.firepower.drift import drift
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, abilities_of
from hexwright.engine.rules.combat.firepower.targeting import Aim, Shot
from hexwright.schema.model.squads import Barrage

FIRED = "firepower.fired"
"""The mask of the units that have had their op fire at the active enemy."""
NORMAL, SUPPRESSIVE = "normal", "suppressive"


class Attack:
    """It is never changed."""

    __slots__ = ("aim", "dice", "needs", "orders", "origin", "shots")

    def __init__(self, aim: Aim, shots: tuple[Shot, ...], origin: int, orders: Orders = PLAIN_ORDERS) -> None:
        """The first of the `shots` is that of the unit that leads it."""
        self.aim, self.shots, self.origin, self.orders = aim, shots, origin, orders
        self.dice = self.needs = 0
        for shot in shots:
            self.dice += shot.dice
            self.needs = shot.needs if shot.needs > self.needs else self.needs

    @property
    def fire(self) -> Fire:
        return Fire(self.aim.manner(self.orders), self.shots[0].unit, self.origin, self.orders)

    def joined(self, shot: Shot) -> "Attack":
        return Attack(self.aim, (*self.shots, shot), self.origin, self.orders)


def struck(game: Game, attack: Attack) -> list[Piece]:
    """The units that must defend against an attack."""
    aim = attack.aim
    if aim.target != NO_UNIT:
        return [game.pieces[aim.target]]
    far = attack.needs == game.combat.settings.long_roll
    return [p for p in _under(game, 1 << aim.hex, aim.suppressive) if not (far and abilities_of(p).elusive)]


def _under(game: Game, area: int, suppressive: bool) -> list[Piece]:
    return [
        piece
        for place in members(area & (game.occupied[0] | game.occupied[1]))
        for piece in game.at[place]
        if piece.condition.carrier == NO_UNIT and not (suppressive and piece.condition.profile.vehicle)
    ]


def chances(game: Game, attack: Attack, target: Piece) -> tuple[float, ...]:
    """The chance of each number of hits on a target."""
    fire = attack.fire
    able = abilities_of(game.pieces[fire.by], fire.orders.card)
    dice, saves_on, sure, _ = defending.defence(game, target, fire)
    return odds.hit_chances(attack.dice, attack.needs, able.rerolls, dice, saves_on, sure)


def odds_of(game: Game, attack: Attack) -> Odds:
    """For an area attack, those against the first enemy in the hex that can be seen."""
    aim, (first, *others) = attack.aim, attack.shots
    piece, distance = game.pieces[first.unit], game.grid.distance[attack.origin][aim.hex]
    terms: list[DiceTerm] = []
    targeting.weigh(game, piece, aim, first.volley, attack.origin, attack.orders, terms=terms)
    terms += [DiceTerm(shot.dice, f"from {game.pieces[shot.unit].name}") for shot in others]
    seen = bool(land_of(game).seen[attack.origin] >> aim.hex & 1)
    result = Odds(distance, True, seen, attack.dice, tuple(terms), needs=attack.needs)
    target = next((p for p in struck(game, attack) if p.side != piece.side and not p.hidden), None)
    if target is None:
        return result
    hits = chances(game, attack, target)
    results = odds.outcomes(target, hits, aim.suppressive, game.combat.settings.hit_steps)
    return result._replace(
        expected_hits=fsum(count * chance for count, chance in enumerate(hits)),
        hit_chance=1 - hits[0],
        kill_chance=fsum(
            chance for words, chance in results if words in ("eliminated", "routed", "destroyed")
        ),
        defence=defending.defence(game, target, attack.fire).terms,
        outcomes=results,
    )


def shot_words(game: Game, aim: Aim, shot: Shot) -> str:
    """`4 dice on 5+, machine-gun crew only`."""
    volley = targeting.volleys_at(game, game.pieces[shot.unit], aim)[shot.volley]
    who = f", {volley.words}" if volley.words and not volley.area else ""
    return f"{counted(shot.dice, 'die')} on {shot.needs}{'+' * (shot.needs < 6)}{who}"


def tire(game: Game, piece: Piece) -> None:
    """Fatigue a unit, and the crew of a gun. What orders they had are used up."""
    crew = stacks.crew_of(game, piece) if piece.condition.profile.abilities.equipment else None
    for unit in (piece, crew) if crew else (piece,):
        unit.stance = "fatigued"
        unit.give(None)


def _may_join(game: Game, piece: Piece, busy: list[Piece]) -> bool:
    profile = piece.condition.profile
    if piece.condition.shaken and not profile.vehicle:
        return False
    return not (profile.abilities.equipment and stacks.crew_of(game, piece) in busy)


@dataclass(slots=True)
class Support(Decision):
    """Other units may join in, each with half its firepower."""

    kind = "support"
    display = Display(By.UNIT, "Click a glowing unit to add its fire.")
    side: int
    attack: Attack

    def _ready(self, game: Game, among: int = -1) -> list[Piece]:
        """The units, `among` some hexes, that have fire to give and are not part of the attack already."""
        is_op_fire, orders = self.attack.aim.op_fire, self.attack.orders
        fresh, fired = "fresh" if orders.supported else "", game.state[FIRED] if is_op_fire else 0
        ready, busy = [], self._busy(game)
        for piece in game.army[self.side]:
            if is_op_fire:
                has_fire = piece.stance == "op-fire" and not fired >> piece.number & 1
            else:
                has_fire = piece.battles > 0 or piece.stance == fresh
            if has_fire and among >> piece.hex & 1 and piece not in busy and _may_join(game, piece, busy):
                ready.append(piece)
        return ready

    def _busy(self, game: Game) -> list[Piece]:
        """The units that fire, and the crews of those that are guns."""
        busy = []
        for shot in self.attack.shots:
            busy.append(piece := game.pieces[shot.unit])
            if piece.condition.profile.abilities.equipment and (crew := stacks.crew_of(game, piece)):
                busy.append(crew)
        return busy

    @remembered
    def offers(self, game: Game) -> list[Shot]:
        """The shots that could be added."""
        found, aim = [], self.attack.aim
        for piece in self._ready(game, -1 if aim.target == NO_UNIT else targeting.in_view(game, aim.hex)):
            if targeting.may_reach(game, piece, aim.hex):
                found += targeting.shots(game, piece, aim, piece.hex, PLAIN_ORDERS, True)
        return found

    def _shot(self, game: Game, action: Action) -> Shot:
        return next(
            shot for shot in self.offers(game) if (shot.unit, shot.volley) == (action.unit, action.amount)
        )

    def waits(self, game: Game) -> bool:
        return bool(self.offers(game))

    def run(self, game: Game) -> None:
        declare(game, self.attack)

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("support", shot.unit, amount=shot.volley) for shot in self.offers(game)), DONE]

    def allows(self, game: Game, action: Action) -> bool:
        return action == DONE or action in self.actions(game)

    def prompt(self, game: Game) -> str:
        attack = self.attack
        return (
            f"Firing on {game.grid.label(attack.aim.hex)} with {counted(attack.dice, 'die')} on {attack.needs}+. "
            "Other units may join in at half firepower, and are fatigued. The worst range counts for all."
        )

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Fire"
        words = shot_words(game, self.attack.aim, self._shot(game, action))
        return f"Add {game.pieces[action.unit].name}: {words}"

    def odds(self, game: Game, action: Action) -> Odds:
        return odds_of(game, self.after(game, action))

    def after(self, game: Game, action: Action) -> Attack:
        return self.attack if action == DONE else self.attack.joined(self._shot(game, action))

    def why_not(self, game: Game, action: Action) -> str:
        if action.unit < 0 or (piece := game.pieces[action.unit]).side != self.side or piece.hex == OFF:
            return "Pick one of your units to join the attack, or fire."
        if piece not in self._ready(game):
            ready = "in op-fire mode" if self.attack.aim.op_fire else "fresh"
            return f"Only another unit that is {ready} and not suppressed can join in."
        return targeting.refusal(game, piece, self.attack.aim, piece.hex, PLAIN_ORDERS) or self.prompt(game)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            declare(game, self.attack)
        else:
            game.push(Support(self.side, self.after(game, action)))


def declare(game: Game, attack: Attack) -> None:
    aim, piece = attack.aim, game.pieces[attack.shots[0].unit]
    for shot in attack.shots:
        concealment.reveal(game, game.pieces[shot.unit])
    target = values.NO_UNIT if aim.target == NO_UNIT else game.pieces[aim.target]
    if game.setup.follows_attacks:
        attacks.begin(game, piece, target, attack.orders._replace(attack=attack.fire.manner))
        attacks.update(game, place=aim.hex)
        game.push(Then(attacks.resolve))
    game.push(Then(resolve, attack), Then(_tire_firers, attack))
    declared = new_event("declared", piece.side, piece.number, aim.target, piece.hex, aim.hex)
    if aim.target == NO_UNIT:
        moments.announce(game, declared)
    else:
        game.emit(declared)
        if not aim.op_fire:
            game.command.react(game, piece, target)


def _tire_firers(game: Game, attack: Attack) -> None:
    """The active unit is left to its activation, which may go on."""
    for shot in attack.shots[not attack.aim.op_fire :]:
        piece = game.pieces[shot.unit]
        if attack.aim.op_fire:
            game.state[FIRED] |= 1 << shot.unit
            # The crew's own volley is gone if it has been hit in the meantime.
            volleys = targeting.volleys_at(game, piece, attack.aim)
            if shot.volley < len(volleys) and volleys[shot.volley].sustained:
                continue
        if piece.hex != OFF:
            tire(game, piece)


def resolve(game: Game, attack: Attack) -> None:
    aim, piece = attack.aim, game.pieces[attack.shots[0].unit]
    # A reply, or a house rule, may have driven off the firer or the target.
    if piece.hex != attack.origin or (aim.target != NO_UNIT and game.pieces[aim.target].hex != aim.hex):
        return
    if attacks.is_cancelled(game):
        return
    for shot in attack.shots[1:]:
        game.emit(Event("joined", piece.side, shot.unit, hex=game.pieces[shot.unit].hex, to=aim.hex))
    words = f"{'suppressive ' * aim.suppressive}{'op ' * aim.op_fire}fire"
    kind = "shelled" if aim.target == NO_UNIT else "attacked"
    event = new_event(kind, piece.side, piece.number, aim.target, piece.hex, aim.hex, attack.needs, (), words)
    rerolls, fire = abilities_of(piece, attack.orders.card).rerolls, attack.fire
    damage.roll_attack(game, event, attack.dice, rerolls, fire, _land, attack, fire)


def _land(game: Game, successes: int, attack: Attack, fire: Fire) -> None:
    for piece in reversed(struck(game, attack)) if successes else ():
        game.push(Then(defend, piece.number, successes, fire))
    if attack.aim.target == NO_UNIT:
        attacks.update(game, faces=game.events[-1].words)
        _blow(game, 1 << attack.aim.hex, successes)


def defend(game: Game, unit: int, successes: int, fire: Fire) -> None:
    target = game.pieces[unit]
    if target.hex != OFF and successes:
        damage.roll_defence(game, target, successes, fire, defending.defence(game, target, fire), _take, fire)


def _take(game: Game, defended: Event, fire: Fire) -> None:
    target, hits = game.pieces[defended.unit], defended.amount
    if "suppressive" in fire.manner:
        damage.suppress(game, target, hits, fire.by, fire.manner, defended.words)
    else:
        damage.suffer(game, target, hits, fire.by)


def shoot(game: Game, target: Piece, dice: int, needs: int, by: int, suppressive: bool) -> None:
    """Fire that a rule calls for, whatever the range and sight. Riders are safe from it."""
    if dice > 0 and target in _under(game, 1 << target.hex, suppressive):
        faces, successes = damage.roll(game, dice, needs)
        words = "Suppressive fire" if suppressive else "Fire"
        game.emit(Event("shot", target.side, target.number, NO_UNIT, target.hex, OFF, needs, faces, words))
        origin = OFF if by == NO_UNIT else game.pieces[by].hex
        defend(game, target.number, successes, Fire(manner("extra", suppressive=suppressive), by, origin))


def _blow(game: Game, area: int, successes: int) -> None:
    for place in members(area & land_of(game).blowable):
        tile = game.ground.tiles[place]
        for layer, kind in zip(tile.layers[1:], tile.types[1:], strict=True):
            if 0 < kind.stats.blown_by <= successes:
                game.clear(place, layer.id)


def shell(game: Game, side: int, place: int, barrage: Barrage) -> None:
    if barrage.drift != "none":
        place = game.grid.number(drift(game, side, place, high=barrage.drift == "high")[-1])
    if place == OFF or game.ground.void >> place & 1:
        game.emit(Event("note", side, text="The shells fall off the map."))
        return
    area = game.grid.within[barrage.radius][place] & ~game.ground.void
    if barrage.dice:
        faces, successes = damage.roll(game, barrage.dice, game.combat.settings.shell_roll)
        game.emit(Event("barrage", side, to=place, amount=game.combat.settings.shell_roll, words=faces))
        fire = Fire(manner("area", suppressive=barrage.suppressive))
        victims = _under(game, area, barrage.suppressive)
        game.push(*(Then(defend, p.number, successes, fire) for p in victims))
        _blow(game, area, successes)
    for each in members(area) if barrage.lays in game.setup.rules.obstacles else ():
        game.lay(each, TileLayer("obstacles", barrage.lays))

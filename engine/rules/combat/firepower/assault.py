"""Close assault: both sides roll, and the loser gives up the hex."""

from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core import attacks
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.squad_roles import manner
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.combat.firepower import concealment, damage, moving, odds, stacks, targeting
from hexwright.engine.rules.combat.firepower.defending import Defence, Fire, rolling
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.numbers import Encounter
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, NO_UNIT, PINNED, abilities_of, halved


class Assault(NamedTuple):
    side: int
    hex: int
    units: tuple[int, ...]
    """The active squad, and then those that support it."""


def unfit(piece: Piece) -> str:
    """Why a unit can neither make nor support an assault."""
    profile, shaken, carrier, _ = piece.condition
    if profile.vehicle or profile.heavy_weapon:
        return "Only a squad with no heavy weapon can assault."
    if shaken or carrier != NO_UNIT:
        return "A squad cannot assault while it is suppressed or riding."
    return ""


def open_to_assault(game: Game, side: int, origin: int) -> list[int]:
    """The enemy hexes next to one that have no heavy vehicle in them."""
    found = []
    for place in members(game.occupied[1 - side] & game.grid.within[1][origin]):
        for piece in game.at[place]:
            if piece.condition.profile.abilities.heavy:
                break
        else:
            if not is_walled_off(game, origin, place):
                found.append(place)
    return found


def is_walled_off(game: Game, origin: int, place: int) -> bool:
    edges = game.ground.edges.between
    return bool(edges) and any(kind.impassable for kind in edges.get((origin, place), ()))


def _fire(game: Game, unit: int, origin: int = OFF, *, supporting: bool = False) -> Fire:
    piece = game.pieces[unit]
    orders = PLAIN_ORDERS if supporting else piece.orders or PLAIN_ORDERS
    return Fire(
        manner("assault", supporting=supporting), unit, piece.hex if origin == OFF else origin, orders
    )


def _defenders(game: Game, assault: Assault) -> list[Piece]:
    """To a rule, the first is the target."""
    return stacks.standing(game, assault.hex, 1 - assault.side)


def _meeting(game: Game, assault: Assault, origin: int = OFF) -> Encounter:
    return _fire(game, assault.units[0], origin).meeting(game, _defenders(game, assault)[0])


def attack_terms(game: Game, assault: Assault, origin: int = OFF) -> list[DiceTerm]:
    terms, target = [], _defenders(game, assault)[0]
    for unit in assault.units:
        piece, leads = game.pieces[unit], unit == assault.units[0]
        fire = _fire(game, unit, origin if leads else OFF, supporting=not leads)
        base, half = piece.condition.profile.assault + fire.orders.bonus, "" if leads else "supporting"
        walls = targeting.behind_walls(game, piece, fire.origin, assault.hex)
        dice = targeting.firepower(game, piece, fire.origin, fire.meeting(game, target), base, walls, half)
        terms.append(DiceTerm(dice + abilities_of(piece).assault_firepower, f"from {piece.name}"))
    return terms


def defence_dice(game: Game, assault: Assault, origin: int = OFF) -> tuple[int, Defence]:
    """The defenders' firepower, and their cover."""
    land, firepower, fortified, attacker = land_of(game), 0, 0, game.pieces[assault.units[0]]
    place = attacker.hex if origin == OFF else origin
    for piece in _defenders(game, assault):
        profile, shaken, _, fortification = piece.condition
        if fortification:
            fortified = max(fortified, game.setup.rules.obstacles[fortification].stats.cover)
        if not profile.abilities.equipment and (profile.vehicle or shaken < DISRUPTED):
            causes = targeting.handicaps(game, piece, piece.hex)
            if "pinned" in causes and stacks.officer_of(game, piece):
                causes.remove("pinned")
            reply = Encounter(game, piece, piece.hex, place, attacker, PLAIN_ORDERS, "reply")
            dice = reply.number("reply", profile.assault)
            for _ in causes:
                dice = halved(dice)
            firepower += dice
    meeting = _meeting(game, assault, origin)
    cover = meeting.number("cover", land.shelter[land.tiles[assault.hex]].squad_cover + fortified)
    return firepower, rolling(game, meeting, cover, [DiceTerm(cover, "cover")])._replace(sure=0)


def _needs(game: Game, assault: Assault, origin: int = OFF) -> int:
    return _meeting(game, assault, origin).number("needs", game.combat.settings.assault_roll)


def chances(game: Game, assault: Assault, origin: int = OFF) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The chance of each number of hits on the defenders, and on the attackers."""
    numbers, (firepower, cover) = game.combat.settings, defence_dice(game, assault, origin)
    dice = sum(term.amount for term in attack_terms(game, assault, origin))
    return (
        odds.hit_chances(dice, _needs(game, assault, origin), 0, cover.dice, cover.saves_on, 0),
        odds.hit_chances(firepower, numbers.assault_roll, 0, 0, numbers.defence_roll, 0),
    )


def odds_of(game: Game, assault: Assault) -> Odds:
    terms, (dealt, taken) = attack_terms(game, assault), chances(game, assault)
    defenders = stacks.standing(game, assault.hex, 1 - assault.side)
    theirs = sum(piece.figures for piece in defenders)
    ours = sum(game.pieces[unit].figures for unit in assault.units)
    wins = fsum(
        chance * then
        for hits, chance in enumerate(dealt)
        for losses, then in enumerate(taken[:ours])
        if hits > losses or hits >= theirs
    )
    return Odds(
        1,
        True,
        True,
        sum(term.amount for term in terms),
        tuple(terms),
        expected_hits=fsum(hits * chance for hits, chance in enumerate(dealt)),
        hit_chance=1 - dealt[0],
        kill_chance=fsum(dealt[theirs:]),
        needs=_needs(game, assault),
        defence=defence_dice(game, assault)[1].terms,
        outcomes=(("thrown back", 1 - wins), ("takes the hex", wins)),
    )


@dataclass(slots=True)
class Gather(Decision):
    kind = "assault-support"
    display = Display(By.UNIT, "Click a glowing squad to add it.")
    side: int
    assault: Assault

    def helpers(self, game: Game) -> list[int]:
        if len(self.assault.units) > game.combat.settings.assault_support:
            return []
        around = game.grid.within[1][self.assault.hex]
        return [
            piece.number
            for piece in game.army[self.side]
            if around >> piece.hex & 1
            and piece.number not in self.assault.units
            and not unfit(piece)
            and not is_walled_off(game, piece.hex, self.assault.hex)
        ]

    def _with(self, action: Action) -> Assault:
        return self.assault._replace(units=self.assault.units + (action.unit,) * (action != DONE))

    def waits(self, game: Game) -> bool:
        return bool(self.helpers(game))

    def run(self, game: Game) -> None:
        piece = game.pieces[self.assault.units[0]]
        defenders = stacks.standing(game, self.assault.hex, 1 - self.side)
        if piece.hex != OFF and defenders:
            attacks.begin(
                game, piece, defenders[0], (piece.orders or PLAIN_ORDERS)._replace(attack="assault")
            )
            game.emit(
                Event("declared", self.side, piece.number, defenders[0].number, piece.hex, self.assault.hex)
            )
            game.push(Then(_fight, self.assault))
            game.command.react(game, piece, defenders[0])

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("support", unit) for unit in self.helpers(game)), DONE]

    def prompt(self, game: Game) -> str:
        return (
            f"Assault on {game.grid.label(self.assault.hex)}: squads next to it may add half their firepower, "
            "even if they are fatigued."
        )

    def label(self, game: Game, action: Action) -> str:
        return "Assault" if action == DONE else f"Add {game.pieces[action.unit].name}"

    def odds(self, game: Game, action: Action) -> Odds:
        return odds_of(game, self._with(action))

    def why_not(self, game: Game, action: Action) -> str:
        own = action.unit >= 0 and game.pieces[action.unit].side == self.side
        return (
            own and unfit(game.pieces[action.unit])
        ) or "Only another of your squads next to that hex can join."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            self.run(game)
        else:
            game.push(Gather(self.side, self._with(action)))


def _fight(game: Game, assault: Assault) -> None:
    side, place, units = assault
    piece, defenders = game.pieces[units[0]], stacks.standing(game, place, 1 - side)
    if not defenders or any(game.pieces[unit].hex == OFF for unit in units) or unfit(piece):
        return
    if attacks.is_cancelled(game) or game.grid.distance[piece.hex][place] > 1:
        return
    for unit in (*map(game.pieces.__getitem__, units), *defenders):
        concealment.reveal(game, unit)
    for helper in units[1:]:
        game.emit(Event("joined", side, helper, hex=game.pieces[helper].hex, to=place))
    dice, needs = sum(term.amount for term in attack_terms(game, assault)), _needs(game, assault)
    event = Event("attacked", side, units[0], defenders[0].number, piece.hex, place, needs, (), "assault")
    melee = _Melee(assault, tuple(unit.number for unit in defenders), *defence_dice(game, assault))
    damage.roll_attack(game, event, dice, 0, _fire(game, units[0]), _take_cover, melee)


class _Melee(NamedTuple):
    assault: Assault
    defenders: tuple[int, ...]
    firepower: int
    cover: Defence


def _take_cover(game: Game, successes: int, melee: _Melee) -> None:
    first, fire = game.pieces[melee.defenders[0]], _fire(game, melee.assault.units[0])
    damage.roll_defence(game, first, successes, fire, melee.cover, _fight_back, melee)


def _fight_back(game: Game, defended: Event, melee: _Melee) -> None:
    (side, place, units), first = melee.assault, melee.defenders[0]
    faces, taken = damage.roll(game, melee.firepower, game.combat.settings.assault_roll)
    if faces:
        origin = game.pieces[units[0]].hex
        game.emit(Event("fought-back", 1 - side, first, units[0], place, origin, taken, faces))
    damage.propose_loss(game, game.pieces[first], defended.amount, units[0], "dice", _count_own, melee, taken)


def _count_own(game: Game, dealt: Event, melee: _Melee, taken: int) -> None:
    piece = game.pieces[melee.assault.units[0]]
    damage.propose_loss(game, piece, taken, melee.defenders[0], "dice", _share_out, melee, dealt.amount)


def _share_out(game: Game, taken: Event, melee: _Melee, dealt: int) -> None:
    side, _, units = melee.assault
    game.push(
        damage.Casualties(1 - side, melee.defenders, dealt, units[0]),
        damage.Casualties(side, units, taken.amount, melee.defenders[0], in_order=True),
        Then(_settle, melee.assault, dealt > taken.amount),
    )


def _settle(game: Game, assault: Assault, ahead: bool) -> None:
    side, place, units = assault
    defenders = stacks.standing(game, place, 1 - side)
    won = any(game.pieces[unit].hex != OFF for unit in units) and (ahead or not defenders)
    game.emit(Event("assault-won" if won else "assault-lost", side, to=place))
    retreats = [FallBack(1 - side, unit.number, units[0]) for unit in defenders]
    game.push(*retreats * won, Then(attacks.resolve), *[MoveIn(side, place, units)] * won)


@dataclass(slots=True)
class FallBack(Decision):
    kind = "fall-back"
    requirement = "It must retreat one hex, to ground that it can enter and that has room and no enemy."
    display = Display(after_roll=True)
    by_unit = True
    side: int
    unit: int
    by: int

    def _open(self, game: Game, piece: Piece) -> list[int]:
        return [] if piece.condition.shaken == DISRUPTED else moving.next_steps(game, piece)

    def actions(self, game: Game) -> list[Action]:
        """Safest first: off mines, away from the enemy, in cover."""
        piece = game.pieces[self.unit]
        if piece.hex == OFF:
            return []
        land, mined = land_of(game), moving.passability_of(game, piece).mined
        enemy, within = game.occupied[1 - self.side], game.grid.within[1]

        def danger(place: int) -> tuple[int, int, int]:
            cover = land.shelter[land.tiles[place]].cover
            return mined >> place & 1, (within[place] & enemy).bit_count(), -cover

        return [Action("retreat", self.unit, place) for place in sorted(self._open(game, piece), key=danger)]

    def waits(self, game: Game) -> bool:
        return game.chooses(self.side) and len(self.actions(game)) > 1

    def run(self, game: Game) -> None:
        if options := self.actions(game):
            self.carry_out(game, options[0])
        elif game.pieces[self.unit].hex != OFF:
            game.emit(Event("cornered", self.side, self.unit, hex=game.pieces[self.unit].hex))
            damage.eliminate(game, game.pieces[self.unit], self.by)

    def prompt(self, game: Game) -> str:
        piece = game.pieces[self.unit]
        return f"{piece.name} has lost the assault on {game.grid.label(piece.hex)}: pick where it retreats."

    def label(self, game: Game, action: Action) -> str:
        return f"Retreat to {game.grid.label(action.hex)}"

    def carry_out(self, game: Game, action: Action) -> None:
        piece = game.pieces[self.unit]
        piece.stance = "fatigued"
        piece.give(None)
        moving.announce_step(game, piece, action.hex, "retreat", stopping=True)
        moving.relocate(game, piece, action.hex, "retreat")
        if piece.condition.shaken == PINNED and not piece.condition.profile.vehicle:
            damage.suppress(game, piece, game.combat.settings.hit_steps[0], self.by, "assault")
        if piece.hex == action.hex:
            moving.tread(game, piece)


@dataclass(slots=True)
class GiveGround(FallBack):
    """A flag that a rule gives: one hex towards its own edge, or else a hit."""

    requirement = "It must retreat one hex towards its own edge."

    def _open(self, game: Game, piece: Piece) -> list[int]:
        back = game.setup.behind(self.side, 1 << piece.hex) * (piece.condition.carrier == NO_UNIT)
        return [place for place in moving.next_steps(game, piece) if back >> place & 1]

    def run(self, game: Game) -> None:
        if options := self.actions(game):
            self.carry_out(game, options[0])
        else:
            damage.suffer(game, game.pieces[self.unit], 1, cause="retreat")

    def prompt(self, game: Game) -> str:
        return f"{game.unit_label(game.pieces[self.unit])} must give ground: pick where it retreats."

    def carry_out(self, game: Game, action: Action) -> None:
        moving.enter(game, game.pieces[self.unit], action.hex, "retreat")


@dataclass(slots=True)
class MoveIn(Decision):
    kind = "move-in"
    requirement = "Only a squad that took part in the assault may move in."
    display = Display(By.UNIT | By.BUTTON, "")
    by_unit = True
    side: int
    hex: int
    units: tuple[int, ...]

    def able(self, game: Game) -> list[int]:
        pieces = [] if attacks.is_cancelled(game) else [game.pieces[unit] for unit in self.units]
        return [
            p.number
            for p in pieces
            if p.hex != OFF
            and self.hex in moving.next_steps(game, p)
            and Encounter(game, p, p.hex, self.hex, None, p.orders or PLAIN_ORDERS, "assault").number(
                "take-ground", 1
            )
        ]

    def waits(self, game: Game) -> bool:
        return bool(self.able(game))

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("take-ground", unit, self.hex) for unit in self.able(game)), DONE]

    def prompt(self, game: Game) -> str:
        squads = counted(len(self.able(game)), "squad")
        return f"The assault has cleared {game.grid.label(self.hex)}. {squads} may move in."

    def label(self, game: Game, action: Action) -> str:
        return "Stay" if action == DONE else f"Move {game.pieces[action.unit].name} in"

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            piece = game.pieces[action.unit]
            piece.stance = "fatigued"
            piece.give(None)
            game.push(self)
            moving.enter(game, piece, self.hex, "advance")

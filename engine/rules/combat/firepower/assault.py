"""Close assault: both sides roll, and the loser gives up the hex."""

from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.combat.firepower import concealment, damage, moving, odds, stacks, targeting
from hexwright.engine.rules.combat.firepower.land import land_of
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
    around = game.occupied[1 - side] & game.grid.within[1][origin]
    return [place for place in members(around) if not any(abilities_of(p).heavy for p in game.at[place])]


def attack_terms(game: Game, assault: Assault, origin: int = OFF) -> list[DiceTerm]:
    terms = []
    for unit in assault.units:
        piece, leads = game.pieces[unit], unit == assault.units[0]
        base = piece.condition.profile.assault + abilities_of(piece).firepower
        base += (piece.orders or PLAIN_ORDERS).bonus * leads
        here = origin if leads and origin != OFF else piece.hex
        dice = targeting.firepower(
            game, piece, here, assault.hex, None, base, [], "" if leads else "supporting"
        )
        terms.append(DiceTerm(dice + abilities_of(piece).assault_firepower, f"from {piece.name}"))
    return terms


def defence_dice(game: Game, assault: Assault) -> tuple[int, int]:
    """The defenders' firepower, and their cover."""
    land, firepower, fortified = land_of(game), 0, 0
    for piece in stacks.standing(game, assault.hex, 1 - assault.side):
        profile, shaken, _, fortification = piece.condition
        if fortification:
            fortified = max(fortified, game.setup.rules.obstacles[fortification].stats.cover)
        if not profile.abilities.equipment and (profile.vehicle or shaken < DISRUPTED):
            causes = targeting.handicaps(game, piece, piece.hex)
            if "pinned" in causes and stacks.officer_of(game, piece):
                causes.remove("pinned")
            dice = profile.assault + profile.abilities.firepower
            for _ in causes:
                dice = halved(dice)
            firepower += max(0, dice)
    return firepower, land.shelter[land.tiles[assault.hex]].squad_cover + fortified


def chances(game: Game, assault: Assault, origin: int = OFF) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The chance of each number of hits on the defenders, and on the attackers."""
    numbers, (firepower, cover) = game.combat.settings, defence_dice(game, assault)
    dice = sum(term.amount for term in attack_terms(game, assault, origin))
    return (
        odds.hit_chances(dice, numbers.assault_roll, 0, cover, numbers.defence_roll, 0),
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
        needs=game.combat.settings.assault_roll,
        defence=(DiceTerm(defence_dice(game, assault)[1], "cover"),),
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
            if around >> piece.hex & 1 and piece.number not in self.assault.units and not unfit(piece)
        ]

    def _with(self, action: Action) -> Assault:
        return self.assault._replace(units=self.assault.units + (action.unit,) * (action != DONE))

    def waits(self, game: Game) -> bool:
        return bool(self.helpers(game))

    def run(self, game: Game) -> None:
        piece = game.pieces[self.assault.units[0]]
        defenders = stacks.standing(game, self.assault.hex, 1 - self.side)
        if piece.hex != OFF and defenders:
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
    numbers, first = game.combat.settings, defenders[0].number
    for unit in (*map(game.pieces.__getitem__, units), *defenders):
        concealment.reveal(game, unit)
    for helper in units[1:]:
        game.emit(Event("joined", side, helper, hex=game.pieces[helper].hex, to=place))
    firepower, cover = defence_dice(game, assault)
    faces, dealt = damage.roll(
        game, sum(term.amount for term in attack_terms(game, assault)), numbers.assault_roll
    )
    game.emit(
        Event("attacked", side, units[0], first, piece.hex, place, numbers.assault_roll, faces, "assault")
    )
    if cover:
        faces, saved = damage.roll(game, cover, numbers.defence_roll)
        dealt = max(0, dealt - saved)
        game.emit(Event("defended", 1 - side, first, hex=place, amount=dealt, words=faces))
    faces, taken = damage.roll(game, firepower, numbers.assault_roll)
    if faces:
        game.emit(Event("fought-back", 1 - side, first, units[0], place, piece.hex, taken, faces))
    game.push(
        damage.Casualties(1 - side, tuple(unit.number for unit in defenders), dealt, units[0]),
        damage.Casualties(side, units, taken, first, in_order=True),
        Then(_settle, assault, dealt > taken),
    )


def _settle(game: Game, assault: Assault, ahead: bool) -> None:
    side, place, units = assault
    defenders = stacks.standing(game, place, 1 - side)
    won = any(game.pieces[unit].hex != OFF for unit in units) and (ahead or not defenders)
    game.emit(Event("assault-won" if won else "assault-lost", side, to=place))
    if won:
        game.push(
            *(FallBack(1 - side, unit.number, units[0]) for unit in defenders), MoveIn(side, place, units)
        )


def _steps_open(game: Game, piece: Piece) -> list[int]:
    enemy = game.occupied[1 - piece.side]
    around = moving.passability_of(game, piece).costs[piece.hex]
    return sorted(place for place in around if not enemy >> place & 1 and stacks.has_room(game, place, piece))


@dataclass(slots=True)
class FallBack(Decision):
    kind = "fall-back"
    requirement = "It must retreat one hex, to ground that it can enter and that has room and no enemy."
    display = Display(after_roll=True)
    by_unit = True
    side: int
    unit: int
    by: int

    def actions(self, game: Game) -> list[Action]:
        """Safest first: off mines, away from the enemy, in cover."""
        piece = game.pieces[self.unit]
        if piece.hex == OFF or piece.condition.shaken == DISRUPTED:
            return []
        land, mined = land_of(game), moving.passability_of(game, piece).mined
        enemy, within = game.occupied[1 - self.side], game.grid.within[1]

        def danger(place: int) -> tuple[int, int, int]:
            cover = land.shelter[land.tiles[place]].cover
            return mined >> place & 1, (within[place] & enemy).bit_count(), -cover

        return [Action("retreat", self.unit, place) for place in sorted(_steps_open(game, piece), key=danger)]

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
        moving.relocate(game, piece, action.hex, "retreat")
        if piece.condition.shaken == PINNED and not piece.condition.profile.vehicle:
            damage.shake(game, piece, game.combat.settings.hit_steps[0], self.by)
        moving.tread(game, piece)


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
        pieces = [game.pieces[unit] for unit in self.units]
        return [p.number for p in pieces if p.hex != OFF and self.hex in _steps_open(game, p)]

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
            moving.relocate(game, piece, self.hex, "advance")
            moving.tread(game, piece)

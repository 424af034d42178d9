"""What each kind of card does once it is played."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hexwright.engine.base.words import listed
from hexwright.engine.board.grid import OFF, mask_of
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders
from hexwright.engine.core.stand_ins import Reaction
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.command.cards import deck
from hexwright.engine.rules.command.cards.order_limits import Played, limits_of, orders_of
from hexwright.engine.rules.command.ordering import NameUnits, Pool
from hexwright.schema.model.rules import Card

LAST_PLAYED = ("cards.last.0", "cards.last.1")
OWED = ("cards.owed.0", "cards.owed.1")
"""Cards that a side has played out of turn, and draws for at the turn's end."""


def _order(game: Game, side: int, played: Played) -> None:
    limits = limits_of(game.setup, played)
    card = limits.card
    if limits.falls_back(game.army[side]):
        orders, rule, obstacle = Orders(card.name), "Any one unit, with no bonus.", ""
    elif card.one_section and not played.section:
        game.push(PickSection(side, played))
        return
    else:
        orders, obstacle, rule = limits.orders, card.obstacle, limits.wording[played.facing != side]
        if extra := game.command.extra_orders[side]:
            rule += f" Your side may order {extra} more."
    pools = limits.pools(game.ground, game.army[side], game.occupied[1 - side])
    game.push(NameUnits(side, pools, orders, rule, obstacle), Then(game.combat.activate, side))


def _roll_for_hand(game: Game, side: int, card: Card) -> tuple[str, ...]:
    """A die for each card held, counting the one in play."""
    faces = game.roll(len(game.state[deck.HANDS[side]]) + 1, game.setup.rules.die)
    game.emit(Event("rolled", side, words=faces, text=card.name))
    return faces


def _roll_orders(game: Game, side: int, played: Played) -> None:
    card, army = game.setup.rules.cards[played.card], game.army[side]
    faces = _roll_for_hand(game, side, card)
    symbols = sorted({piece.kind.symbol for piece in army}.intersection(faces).difference(card.wild))
    pools = [Pool(faces.count(s), mask_of(p.number for p in army if p.kind.symbol == s)) for s in symbols]
    wild = sum(face in card.wild for face in faces) + game.command.extra_orders[side]
    rule = listed(
        [f"{faces.count(symbol)} {symbol}" for symbol in symbols] + [f"{wild} of any kind"] * (wild > 0)
    )
    pools.append(Pool(wild, mask_of(piece.number for piece in army)))
    naming = NameUnits(side, tuple(pools), orders_of(card), f"The dice allow {rule}.")
    game.push(naming, Then(game.combat.activate, side))


@dataclass(slots=True)
class PickSection(Decision):
    kind = "section"
    display = Display(advice="Left and right are as seen from your own edge. You can also click the map.")
    side: int
    played: Played

    def actions(self, game: Game) -> list[Action]:
        return [Action("section", option=name) for name in game.grid.section_names]

    def prompt(self, game: Game) -> str:
        return f"{game.setup.rules.cards[self.played.card].name}: pick a section."

    def carry_out(self, game: Game, action: Action) -> None:
        played = Played(self.played.card, self.side, action.option)
        game.state[LAST_PLAYED[self.side]] = played
        _order(game, self.side, played)

    def area_of(self, game: Game, action: Action) -> int:
        return game.setup.section(self.side, action.option)


@dataclass(slots=True)
class Heal(Decision):
    kind = "heal"
    requirement = "Only one of your units that has lost figures can be picked."
    side: int
    card: Card

    def waits(self, game: Game) -> bool:
        return bool(self.actions(game))

    def actions(self, game: Game) -> list[Action]:
        return [Action("heal", piece.number) for piece in game.army[self.side] if piece.figures < piece.full]

    def prompt(self, game: Game) -> str:
        return f"{self.card.name}: pick a damaged unit."

    def carry_out(self, game: Game, action: Action) -> None:
        piece = game.pieces[action.unit]
        faces = _roll_for_hand(game, self.side, self.card)
        healed = sum(face in (*self.card.wild, piece.kind.symbol) for face in faces)
        if game.combat.restore(game, piece, healed):
            just_this = NameUnits(self.side, (Pool(1, 1 << piece.number),), orders_of(self.card), "")
            game.push(just_this, Then(game.combat.activate, self.side))


@dataclass(slots=True)
class Strike(Decision):
    """Pick a chain of enemy units, each next to the one before. Then the dice fall on each in turn."""

    kind = "strike"
    requirement = "Each target must be an enemy unit, next to the one before."
    side: int
    card: Card
    chain: tuple[int, ...] = ()

    def dice(self, side_id: str) -> int:
        return self.card.dice_for.get(side_id, self.card.dice)

    def _candidates(self, game: Game) -> list[int]:
        if len(self.chain) >= self.card.units:
            return []
        last = game.pieces[self.chain[-1]].hex if self.chain else OFF
        area = game.grid.all if last == OFF else game.grid.within[1][last]
        seen = (piece for piece in game.army[1 - self.side] if area >> piece.hex & 1 and not piece.hidden)
        return [piece.number for piece in seen if piece.number not in self.chain]

    def waits(self, game: Game) -> bool:
        return bool(self._candidates(game))

    def run(self, game: Game) -> None:
        game.push(*(Then(self._fall_on, unit) for unit in self.chain))

    def _fall_on(self, game: Game, unit: int) -> None:
        if game.pieces[unit].hex != OFF:
            dice = self.dice(game.setup.sides[self.side].id)
            game.combat.strike(game, self.side, game.pieces[unit], dice, self.card.wild)

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("target", target=unit) for unit in self._candidates(game)), DONE]

    def prompt(self, game: Game) -> str:
        if self.chain:
            left = self.card.units - len(self.chain)
            return f"{self.card.name}: pick an enemy next to the last one (up to {left} more)."
        return f"{self.card.name}: pick an enemy unit."

    def label(self, game: Game, action: Action) -> str:
        if action != DONE:
            return f"Strike {game.grid.label(game.pieces[action.target].hex)}"
        return "Strike now" if self.chain else "Strike nobody"

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            self.run(game)
        else:
            game.emit(Event("targeted", self.side, target=action.target, to=game.pieces[action.target].hex))
            game.push(replace(self, chain=(*self.chain, action.target)))


@dataclass(slots=True)
class Ambush(Reaction):
    kind = "ambush"
    display = Display(
        By.CARD,
        "Your unit rolls first. An attacker that retreats or is eliminated loses its attack.",
        brief=True,
    )
    side: int
    card: str
    unit: int
    attacker: int

    def waits(self, game: Game) -> bool:
        return self.card in game.state[deck.HANDS[self.side]] and self._has_dice(game)

    def could_wait(self, game: Game) -> bool:
        # The attacker's hand counts too, or not being asked would tell the defender who has the card.
        unseen = (card for pile in (deck.DECK, *deck.hands(game, 0, 1)) for card in game.state[pile])
        about = any(game.setup.rules.cards[card].effect == "ambush" for card in unseen)
        return about and bool(game.state[deck.HANDS[self.side]]) and self._has_dice(game)

    def _has_dice(self, game: Game) -> bool:
        piece, attacker = game.pieces[self.unit], game.pieces[self.attacker]
        return piece.hex != OFF and any(
            unit is attacker for unit, _ in game.combat.targets(game, piece, piece.hex, Orders())
        )

    def actions(self, game: Game) -> list[Action]:
        return [Action("ambush", option=self.card), DONE]

    def prompt(self, game: Game) -> str:
        return f"{self._news(game)} Ambush the attacker?"

    def why_no_choice(self, game: Game) -> str:
        return f"{self._news(game)} You have no card to reply with."

    def _news(self, game: Game) -> str:
        return f"{game.unit_label(game.pieces[self.unit])}: under close assault."

    def label(self, game: Game, action: Action) -> str:
        return "Keep the card" if action == DONE else f"Play {game.setup.rules.cards[self.card].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            deck.spend(game, self.side, self.card)
            game.state[OWED[self.side]] += 1
            game.emit(Event("played", self.side, words=(self.card,)))
            orders = orders_of(game.setup.rules.cards[self.card])
            game.combat.fire(game, game.pieces[self.unit], game.pieces[self.attacker], orders)


EFFECTS: dict[str, Callable[[Game, int, Played], None]] = {
    "order": _order,
    "dig-in": _order,
    "roll-orders": _roll_orders,
    "heal": lambda game, side, played: game.push(Heal(side, game.setup.rules.cards[played.card])),
    "strike": lambda game, side, played: game.push(Strike(side, game.setup.rules.cards[played.card])),
}

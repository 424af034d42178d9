"""Playing a strategy card in the action phase."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexwright.engine.base.chance import D6, without
from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.command.actions.resources import Held, heroes_of, resources_of, update
from hexwright.schema.model.squads import Abilities, StrategyCard

FREE = 1
"""As the amount of a `play` action: it uses a hero's free play."""
ONE_ACTION = Orders(supported=True)


def activate(game: Game, piece: Piece, orders: Orders = ONE_ACTION) -> None:
    """A unit takes one action, and is fatigued by it."""
    piece.give(orders)
    game.emit(Event("ordered", piece.side, piece.number, hex=piece.hex))
    game.push(Then(_tire, piece.number))
    game.combat.activate(game, piece.side)


def _tire(game: Game, unit: int) -> None:
    if game.pieces[unit].stance == "fresh":
        game.pieces[unit].stance = "fatigued"


@lru_cache(maxsize=256)
def orders_of(name: str, card: StrategyCard) -> Orders:
    special = card.at_vehicles or card.abilities != Abilities()
    move = None if card.may_move else 0
    return Orders(card.name, move, battles=int(card.may_fire), supported=True, card=name if special else "")


def _suits(game: Game, card: StrategyCard, piece: Piece, orders: Orders) -> bool:
    combat = game.combat
    if piece.stance != ("fatigued" if card.effect == "refresh" else "fresh"):
        return False
    if card.who and combat.tags(piece).isdisjoint(card.who):
        return False
    if card.effect != "act":
        return card.effect == "refresh" or (game.command.interrupts and combat.can_watch(game, piece))
    return combat.can_act(game, piece) and bool(
        card.may_move or combat.targets(game, piece, piece.hex, orders)
    )


def candidates(game: Game, side: int, name: str) -> list[Piece]:
    """The units that a card could be played on."""
    card = game.setup.rules.strategy[name]
    orders = orders_of(name, card)
    return [piece for piece in game.army[side] if _suits(game, card, piece, orders)]


class Play(NamedTuple):
    held: Held
    cost: int


def _prices(game: Game, side: int, held: Held) -> dict[Action, int]:
    """Each way of paying for a card, with what it costs."""
    card, own = game.setup.rules.strategy[held.card], resources_of(game, side)
    cost = 0 if held.paid else card.cost
    spotters = {-1: 0}
    if card.effect == "artillery":
        able = [p for p in game.army[side] if p.stance != "fatigued" and game.combat.spotting(p)]
        spotters |= {p.number: game.combat.spotting(p) for p in able if game.combat.visible(game, p)}
    prices = {Action("play", unit, option=held.card): max(0, cost - cut) for unit, cut in spotters.items()}
    free = sum(hero.free_plays for hero in heroes_of(game.setup, side) if hero.deck == held.deck)
    if cost and own.free_used.count(held.deck) < free:
        prices |= {action._replace(amount=FREE): 0 for action in prices}
    return prices


def unplayable(game: Game, side: int, held: Held) -> str:
    """Why a card would do nothing now, whatever it costs."""
    card = game.setup.rules.strategy[held.card]
    if card.effect == "reinforce":
        return "Reinforcements are bought in the command phase."
    if card.effect != "artillery":
        who = f" It needs: {listed(card.who, 'or')}." * bool(card.who)
        orders = orders_of(held.card, card)
        usable = any(_suits(game, card, piece, orders) for piece in game.army[side])
        return "" if usable else f"No unit can use {card.name} now.{who}"
    if held.tried == game.round:
        return "The guns did not answer. Try again next round."
    spotting = any(
        piece.stance != "fatigued" and game.combat.visible(game, piece) for piece in game.army[side]
    )
    return "" if spotting else "Artillery needs an unfatigued unit to spot for it."


def plays(game: Game, side: int, only: str = "") -> dict[Action, Play]:
    """Every card that a side can play as an action, or `only` one of them."""
    own, found = resources_of(game, side), dict[Action, Play]()
    for held in sorted(set(own.hand), key=lambda held: (held.card, not held.paid, held)):
        if only in ("", held.card):
            prices = {
                action: cost for action, cost in _prices(game, side, held).items() if cost <= own.points
            }
            if prices and not unplayable(game, side, held):
                for action, cost in prices.items():
                    found.setdefault(action, Play(held, cost))
    return found


def play(game: Game, side: int, action: Action) -> None:
    held, cost = plays(game, side, action.option)[action]
    own, card = resources_of(game, side), game.setup.rules.strategy[held.card]
    free_used = own.free_used + (held.deck,) * (action.amount == FREE)
    update(game, side, points=own.points - cost, hand=without(own.hand, held), free_used=free_used)
    game.emit(Event("played", side, amount=cost, words=(held.card,), text=card.name))
    if card.effect == "artillery":
        _make_contact(game, side, held, action.unit)
    else:
        game.push(PickUnit(side, held.card))


def _make_contact(game: Game, side: int, held: Held, spotter: int) -> None:
    card = game.setup.rules.strategy[held.card]
    observers = (
        [game.pieces[spotter]] if spotter >= 0 else [p for p in game.army[side] if p.stance != "fatigued"]
    )
    needs, seen = card.barrage.contact, 0
    for piece in observers:
        seen |= game.combat.visible(game, piece)
    if spotter >= 0:
        needs -= game.combat.spotting(observers[0])
        observers[0].stance = "fatigued"
    faces = game.roll(1, D6)
    game.emit(Event("rolled", side, words=faces, text=f"contact (needs {max(1, needs)}+)"))
    if int(faces[0]) >= needs:
        game.push(CallFire(side, held.card, seen))
    else:
        update(game, side, hand=(*resources_of(game, side).hand, held._replace(paid=True, tried=game.round)))
        game.emit(
            Event("note", side, text="No contact. The card is kept, and can be tried again next round.")
        )


@dataclass(slots=True)
class CallFire(Decision):
    kind = "artillery"
    requirement = "Artillery can be called only on a hex that its spotter, or an unfatigued friend, can see."
    side: int
    card: str
    seen: int

    def actions(self, game: Game) -> list[Action]:
        return [Action("shell", hex=place) for place in members(self.seen)]

    def allows(self, game: Game, action: Action) -> bool:
        is_seen = action.hex != OFF and bool(self.seen >> action.hex & 1)
        return is_seen and action == Action("shell", hex=action.hex)

    def prompt(self, game: Game) -> str:
        card = game.setup.rules.strategy[self.card]
        stray = " The shells may drift, and spare no friend." * (card.barrage.drift != "none")
        return f"{card.name}: pick a hex that your spotters see.{stray}"

    def label(self, game: Game, action: Action) -> str:
        return f"Fire on {game.grid.label(action.hex)}"

    def carry_out(self, game: Game, action: Action) -> None:
        game.combat.shell(game, self.side, action.hex, game.setup.rules.strategy[self.card].barrage)


@dataclass(slots=True)
class PickUnit(Decision):
    kind = "card-unit"
    display = Display(By.UNIT)
    by_unit = True
    side: int
    card: str
    picked: int = 0

    def waits(self, game: Game) -> bool:
        wanted = game.setup.rules.strategy[self.card].units
        return self.picked < wanted and bool(candidates(game, self.side, self.card))

    def actions(self, game: Game) -> list[Action]:
        picks = [Action("pick", piece.number) for piece in candidates(game, self.side, self.card)]
        return picks + [DONE] * bool(self.picked)

    def prompt(self, game: Game) -> str:
        card = game.setup.rules.strategy[self.card]
        purpose = {"act": "to act", "prepare": "to prepare op fire"}.get(card.effect, "to make fresh")
        return f"{card.name}: pick a unit {purpose} ({counted(card.units - self.picked, 'pick')} left)."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "No more"
        return game.unit_label(game.pieces[action.unit])

    def why_not(self, game: Game, action: Action) -> str:
        card = game.setup.rules.strategy[self.card]
        state = "fatigued" if card.effect == "refresh" else "fresh"
        who = f" ({listed(card.who, 'or')})" * bool(card.who)
        return f"{card.name} needs one of your {state} units{who} that can do what it says."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        card, piece = game.setup.rules.strategy[self.card], game.pieces[action.unit]
        game.push(PickUnit(self.side, self.card, self.picked + 1))
        if card.effect == "act":
            activate(game, piece, orders_of(self.card, card))
        elif card.effect == "refresh":
            game.combat.refresh(game, piece)
        else:
            piece.stance = "op-fire"
            game.emit(Event("watching", self.side, piece.number, hex=piece.hex))

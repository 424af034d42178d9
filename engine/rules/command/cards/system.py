"""A turn under cards: play, carry out, discard, draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import cast

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import Stream, without
from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.actions import DONE, Action, Event, Outcome
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.values import TRUTH, Scope
from hexwright.engine.rules.command.cards import deck, posts, preselection
from hexwright.engine.rules.command.cards.order_limits import OrderLimits, Played
from hexwright.engine.rules.command.cards.settings import CardSettings, by_side
from hexwright.engine.rules.command.cards.tactics import EFFECTS, LAST_PLAYED, OWED, Ambush
from hexwright.schema.base.problems import Fix, Problem, quoted, suggestion
from hexwright.schema.model.board import PARTS


class Cards(CommandSystem):
    title = "Command cards"
    uses_cards = True
    Settings = CardSettings
    settings: CardSettings

    def __init__(self, setup: Setup, settings: CardSettings) -> None:
        self.setup, self.settings = setup, settings
        self._hands = by_side(setup, settings, "hand", "The hand")
        self.extra_orders = by_side(setup, settings, "extra_orders", "The extra orders")
        self.order_limits: Memo[Played, OrderLimits] = Memo(
            lambda played: OrderLimits(setup, played, self.extra_orders)
        )
        self._ahead = by_side(setup, settings, "picks_ahead", "Picking ahead")
        growth = by_side(setup, settings, "growth", "The growing hand")
        self.draws = [
            tuple(
                usual + (turn < turns)
                for turn, usual in enumerate(side.draws + (1,) * (turns - len(side.draws)))
            )
            for side, turns in zip(setup.sides, growth, strict=True)
        ]
        """The cards that each side draws after its first turns."""
        self._posts = posts.posts_of(setup)
        formulas = house_rules_of(setup).formulas
        compiler, self._doubles = formulas.pure.with_names("side", "enemy"), {}
        for name, card in setup.rules.cards.items():
            if card.played_as in setup.rules.cards:
                path, test = ("rules", "cards", name, "played_as_if"), card.played_as_if or "true"
                self._doubles[name] = formulas.compile(compiler, test, TRUTH, card.name, path)

    def double_of(self, game: Game, side: int, card: str) -> str:
        """The other card that a side may now play one as, if there is one."""
        allowed = card in self._doubles and self._doubles[card](Scope(game, side))
        return self.setup.rules.cards[card].played_as if allowed else ""

    def listeners(self) -> Mapping[str, Listener]:
        return {"moved": self._unit_moved} if self._posts else {}

    def _unit_moved(self, game: Game, event: Event) -> None:
        if post := self._posts.get(event.to):
            posts.enter(game, post, event)

    def problems(self) -> Iterator[Problem]:
        cards, sides = self.setup.rules.cards, self.setup.scenario.sides[:2]
        size, dealt = sum(card.count for card in cards.values()), sum(self._hands[: len(sides)])
        for number, side in enumerate(sides):
            path = ("sides", number, "cards")
            if self._hands[number] == 0:
                message = f"{side.title}: with no cards in hand, no unit can ever be ordered."
                yield Problem("error", "empty-hand", message, path, fix=Fix("Deal 4 cards", path, 4))
            elif dealt > size and number == self._hands.index(max(self._hands)):
                message = f"The two hands need {dealt} cards, and the deck has only {size}."
                yield Problem("error", "hand-too-large", message, path)
        for name, card in cards.items():
            for section in sorted(card.sections.keys() - PARTS):
                message = f"There is no section called {quoted(section)}. {suggestion(section, PARTS)}"
                yield Problem("error", "unknown-name", message, ("rules", "cards", name, "sections", section))

    def sentences(self) -> list[str]:
        size = sum(card.count for card in self.setup.rules.cards.values())
        found = [
            f"Each turn a player plays one card from a deck of {size}, carries it out and draws another."
        ]
        for number, side in enumerate(self.setup.sides):
            draws = listed(f"{count} after turn {turn}" for turn, count in enumerate(self.draws[number], 1))
            growing = f", drawing {draws}" if draws else ""
            found.append(f"{side.title}: {counted(self._hands[number], 'card')} at the start{growing}.")
            if extra := self.extra_orders[number]:
                found.append(f"{side.title}: each card orders {counted(extra, 'more unit')}.")
            if self._ahead[number]:
                found.append(f"{side.title}: each card is picked a turn before it is played.")
        if not self.settings.reshuffle:
            found.append("The deck is never reshuffled. When both hands are empty, the higher score wins.")
        return found

    def start(self, game: Game) -> None:
        deck.shuffle_new(game)
        game.state.update(dict.fromkeys(LAST_PLAYED) | dict.fromkeys(OWED, 0))
        for side in (self.setup.first, 1 - self.setup.first):
            deck.draw(game, side, self._hands[side])
            if self._ahead[side]:
                game.push(preselection.Preselect(side, opening=True))

    def turn(self, game: Game, side: int) -> None:
        state, scores = game.state, game.scores
        if not (self.settings.reshuffle or any(state[pile] for pile in (deck.DECK, *deck.hands(game, 0, 1)))):
            ahead = None if scores[0] == scores[1] else self.setup.sides[scores[1] > scores[0]].id
            game.end(Outcome(ahead, "The cards have run out."))
        game.push(PlayCard(side, game.state[LAST_PLAYED[1 - side]], bool(self._ahead[side])))
        if self._ahead[side]:
            game.push(preselection.Preselect(side))

    def react(self, game: Game, attacker: Piece, target: Piece) -> None:
        if game.grid.distance[attacker.hex][target.hex] == 1:
            for card in self.hand(game, target.side):
                if self.setup.rules.cards[card].effect == "ambush":
                    Ambush(target.side, card, target.number, attacker.number).offer(game)
                    return
            if target.side in game.watched:
                Ambush(target.side, "", target.number, attacker.number).offer(game)

    def hand(self, game: Game, side: int) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state.get(deck.HANDS[side], ())
        return cards

    def hand_of(self, game: Game, player: Player) -> tuple[str, ...]:
        own: tuple[str, ...] = game.state.get(deck.HAND.format(player.hand), ())
        return self.hand(game, player.side) if player.hand == player.side else own

    def deal(self, game: Game, side: int, count: int) -> None:
        deck.draw(game, side, count)
        for _ in range(min(-count, len(self.hand(game, side)))):
            card = game.shuffler.choice(self.hand(game, side))
            deck.spend(game, side, card)
            game.emit(Event("discarded", side, words=(card,)))

    def cannot_hold(self, game: Game, cards: tuple[str, ...]) -> str:
        known = self.setup.rules.cards
        for card in cards:
            if card not in known:
                return f"There is no card called {quoted(card)}. {suggestion(card, known)}"
            if cards.count(card) > (free := known[card].count - game.state[deck.IN_PLAY].count(card)):
                return f"There are not so many of {known[card].name} to be had: only {free}."
        return ""

    def set_hand(self, game: Game, side: int, cards: tuple[str, ...]) -> None:
        deck.stack_hand(game, side, cards)

    def status(self, game: Game, side: int) -> dict[str, str]:
        return {"Cards": str(len(self.hand(game, side)))}

    def forget(self, game: Game, side: int, stream: Stream) -> None:
        # A choice that the other side is making names its cards, and must fit the hand that is made up.
        theirs = game.decision if game.decision and game.decision.side != side else None
        deck.forget(game, side, stream, theirs.card if isinstance(theirs, Ambush) else "")
        preselection.guess(game, 1 - side)
        if isinstance(theirs, Discard):
            game.stack[-1] = Discard(
                theirs.side, self.hand(game, theirs.side)[-len(theirs.drawn) :], theirs.keep
            )


@dataclass(slots=True)
class PlayCard(Decision):
    kind = "card"
    display = Display(
        By.CARD,
        "Point at a card to see the units that it can order. Click it, or press its number.",
        plays_card=True,
    )
    side: int
    theirs: Played | None
    """The other side's last card, which a counter-attack would copy."""
    picked_ahead: bool = False

    def actions(self, game: Game) -> list[Action]:
        if self.picked_ahead and (card := preselection.due(game, self.side)):
            return [Action("play", option=card)]
        hand, cards = sorted(set(game.state[deck.HANDS[self.side]])), game.setup.rules.cards
        # A hand of nothing but ambushes must still give a turn.
        playable = [card for card in hand if cards[card].effect != "ambush"] or hand
        return [Action("play", -1, -1, -1, card) for card in playable] or [DONE]

    def allows(self, game: Game, action: Action) -> bool:
        card = action.option
        usual = not self.picked_ahead and card in game.state[deck.HANDS[self.side]]
        if usual and game.setup.rules.cards[card].effect != "ambush":
            return action == ("play", -1, -1, -1, card, 0)
        return action in self.actions(game)

    def prompt(self, game: Game) -> str:
        return "Play the card that you picked." if preselection.due(game, self.side) else "Play a card."

    def label(self, game: Game, action: Action) -> str:
        return "Pass" if action == DONE else game.setup.rules.cards[action.option].name

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb != "play":
            return "A turn starts with a card. Play one first."
        if action.option in game.state[deck.HANDS[self.side]]:
            if preselection.due(game, self.side):
                return "You must play the card that you picked a turn ago."
            return "An ambush is played only in reply to a close assault."
        return "That card is not in your hand."

    def carry_out(self, game: Game, action: Action) -> None:
        cards = game.setup.rules.cards
        played = None
        if self.picked_ahead:
            preselection.fulfil(game, self.side)
        if action != DONE:
            deck.spend(game, self.side, action.option, deck.IN_PLAY)
            played = (
                self.theirs if cards[action.option].effect == "copy" else Played(action.option, self.side)
            )
            copied = (played.card,) if played and played.card != action.option else ()
            game.emit(Event("played", self.side, words=(action.option, *copied)))
            if played and (other := _cards(game).double_of(game, self.side, played.card)):
                game.push(PlayAs(self.side, played, other))
                return
        _take_effect(game, self.side, played)

    def area_of(self, game: Game, action: Action) -> int:
        named = game.setup.rules.cards[action.option].sections if action.option else {}
        return reduce(or_, (game.setup.section(self.side, name) for name in PARTS if named.get(name)), 0)


def _cards(game: Game) -> Cards:
    return cast("Cards", game.command)


@dataclass(slots=True)
class PlayAs(Decision):
    kind = "play-as"
    side: int
    played: Played
    other: str

    def actions(self, game: Game) -> list[Action]:
        return [Action("play-as", amount=number) for number in (0, 1)]

    def meaning(self, action: Action) -> Played:
        return Played(self.other, self.side) if action.amount else self.played

    def prompt(self, game: Game) -> str:
        cards = game.setup.rules.cards
        return f"{cards[self.played.card].name} may be played as {cards[self.other].name}."

    def label(self, game: Game, action: Action) -> str:
        return f"As {game.setup.rules.cards[self.meaning(action).card].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action.amount:
            game.emit(
                Event("chose", self.side, text=f"it counts as {game.setup.rules.cards[self.other].name}")
            )
        _take_effect(game, self.side, self.meaning(action))


def _take_effect(game: Game, side: int, played: Played | None) -> None:
    game.state[LAST_PLAYED[side]] = played
    game.push(Then(_end_turn, side, played))
    if played and (effect := EFFECTS.get(game.setup.rules.cards[played.card].effect)):
        game.push(Then(effect, side, played))


def _end_turn(game: Game, side: int, played: Played | None) -> None:
    state, draws = game.state, _cards(game).draws[side]
    card = game.setup.rules.cards[played.card] if played else None
    state[deck.DISCARDS], state[deck.IN_PLAY] = state[deck.DISCARDS] + state[deck.IN_PLAY], ()
    if card and card.reshuffle:
        deck.reshuffle(game)
    deck.draw(game, 1 - side, state[OWED[1 - side]])
    state[OWED[1 - side]] = 0
    keep = draws[game.round - 1] if game.round <= len(draws) else 1
    drawn = deck.draw(game, side, keep + (card.draw - 1 if card else 0))
    if len(drawn) > keep:
        game.push(Discard(side, drawn, keep))


@dataclass(slots=True)
class Discard(Decision):
    kind = "discard"
    display = Display(By.CARD, "Click the card to give up.")
    side: int
    drawn: tuple[str, ...]
    keep: int

    def waits(self, game: Game) -> bool:
        return len(self.drawn) > self.keep and bool(self.actions(game))

    def actions(self, game: Game) -> list[Action]:
        held = set(self.drawn).intersection(game.state[deck.HANDS[self.side]])
        return [Action("discard", option=card) for card in sorted(held)]

    def prompt(self, game: Game) -> str:
        return "Discard one of the cards that you have just drawn."

    def label(self, game: Game, action: Action) -> str:
        return f"Discard {game.setup.rules.cards[action.option].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        deck.spend(game, self.side, action.option)
        game.emit(Event("discarded", self.side, words=(action.option,)))
        game.push(Discard(self.side, without(self.drawn, action.option), self.keep))

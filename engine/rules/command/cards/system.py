"""A turn under cards: play, carry out, discard, draw."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import attrgetter, or_

from hexwright.engine.base.chance import Stream, without
from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.actions import DONE, Action, Event, Outcome, new_action, new_event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import CommandSystem, Handed
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects import orders
from hexwright.engine.language.effects.cards import PlayNow
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas.sets import less
from hexwright.engine.language.formulas.values import Played
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED
from hexwright.engine.rules.command.cards import deck, generals, posts, preselection
from hexwright.engine.rules.command.cards.settings import CardSettings, by_side
from hexwright.schema.base.problems import Fix, Problem, quoted, suggestion
from hexwright.schema.edits.starting import six_sections
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.scenario import Side


class Cards(CommandSystem):
    title = "Command cards"
    uses_cards = True
    Settings = CardSettings
    settings: CardSettings

    def __init__(self, setup: Setup, settings: CardSettings) -> None:
        self.setup, self.settings = setup, settings
        self._hands = by_side(setup, settings, "hand", "The hand")
        self.extra_orders = by_side(setup, settings, "extra_orders", "The extra orders", -99)
        self._ahead = by_side(setup, settings, "picks_ahead", "Picking ahead")
        self._spent_deck_wins = by_side(setup, settings, "spent_deck_wins", "The spent deck")
        growth = by_side(setup, settings, "growth", "The growing hand")
        self.draws = [
            tuple(
                usual + (turn < turns)
                for turn, usual in enumerate(side.draws + (1,) * (turns - len(side.draws)))
            )
            for side, turns in zip(setup.sides, growth, strict=True)
        ]
        """The cards that each side draws after its first turns."""
        self._deck = [name for name, card in setup.rules.command_cards.items() for _ in range(card.count)]
        self._posts = posts.posts_of(setup)
        self.scripts, self._hand = house_rules_of(setup).cards, deck.CommandHand()
        house_rules_of(setup).hands[""] = self._hand
        self.has_generals = settings.generals
        self.generals = generals.Generals(self) if settings.generals else None
        self._replies = set[str]()
        """The cards that are played as an attack is declared."""
        for name, card in self.scripts.reactions.items():
            if card.when == "unit-attacks" and not card.deck:
                self._replies.add(name)
            elif card.when and not card.deck:
                house_rules_of(setup).offer_at(TRIGGER_POINTS[card.when].event, "", self._hand)

    def team_of(self, side: int) -> list[Player]:
        return generals.team_of(self.setup, side) if self.has_generals else super().team_of(side)

    def listeners(self) -> Mapping[str, Listener]:
        return {"moved": self._unit_moved} if self._posts else {}

    def _unit_moved(self, game: Game, event: Event) -> None:
        if post := self._posts.get(event.to):
            posts.enter(game, post, event)

    def problems(self) -> Iterator[Problem]:
        cards, sides = self.setup.rules.command_cards, self.setup.scenario.sides[:2]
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
        if self.has_generals and not self.setup.scenario.board.sections:
            message = "Each field general should have two sections, and the board has only three in all."
            fix = Fix(
                "Draw six sections", ("board", "sections"), list(six_sections(self.setup.scenario.board))
            )
            yield Problem("warning", "few-sections", message, ("board",), fix=fix)

    def sentences(self) -> list[str]:
        size = sum(card.count for card in self.setup.rules.command_cards.values())
        found = [
            f"Each turn a player plays one card from a deck of {size}, carries it out and draws another."
        ]
        if self.has_generals:
            found = self._sentences_for_generals(size)
        for number, side in enumerate(self.setup.sides):
            draws = listed(f"{count} after turn {turn}" for turn, count in enumerate(self.draws[number], 1))
            growing = f", drawing {draws}" if draws else ""
            found.append(f"{side.title}: {counted(self._hands[number], 'card')} at the start{growing}.")
            if extra := self.extra_orders[number]:
                more = counted(extra, "more unit") if extra > 0 else f"{counted(-extra, 'unit')} fewer"
                found.append(f"{side.title}: each card orders {more}.")
            if self._ahead[number]:
                quick = listed(card.name for card in self.setup.rules.cards.values() if card.at_once)
                but = f", but for {quick}, which may be played straight from the hand" * bool(quick)
                found.append(f"{side.title}: each card is picked a turn before it is played{but}.")
        if not self.settings.reshuffle:
            winner = self._winner_on_spent_deck
            end = f"a turn ends with it empty, victory goes to {winner.title}" if winner else ""
            found.append(
                f"The deck is never reshuffled. When {end or 'both hands are empty, the higher score wins'}."
            )
        return found

    def _sentences_for_generals(self, size: int) -> list[str]:
        settings = self.settings
        return [
            f"Each turn a side's commander plays up to {counted(settings.most_played, 'card')} from a deck of "
            f"{size}, and keeps at least one. Each goes to a section or a whole command of the left, centre or "
            "right general, or is his own. No section takes two.",
            "His own card comes first. Then all orders are named, all moves made and all battles fought. A unit "
            "takes one order in a turn.",
            *["A general who has no card may roll for initiative."] * settings.initiative,
            f"The commander then draws {counted(settings.most_drawn, 'card')}, but never beyond his starting "
            "hand. A card that is played in reply to an attack is replaced at once.",
        ]

    @property
    def _winner_on_spent_deck(self) -> Side | None:
        return next(
            (s for s, wins in zip(self.setup.sides, self._spent_deck_wins, strict=True) if wins), None
        )

    def start(self, game: Game) -> None:
        deck.shuffle_new(game, self._deck)
        game.state.update(dict.fromkeys(LAST_PLAYED) | dict.fromkeys(deck.OWED, 0))
        if self.generals:
            game.state.update(zip(generals.LIMIT, self._hands, strict=True))
        if "dealing" in self.setup.moments:
            game.push(Then(self._deal))
        else:
            self._deal(game)

    def _deal(self, game: Game) -> None:
        for side in (self.setup.first, 1 - self.setup.first):
            deck.draw(game, side, self._hands[side])
            if self._ahead[side]:
                game.push(preselection.Preselect(side, self._most_played, opening=True))

    @property
    def _most_played(self) -> int:
        return self.settings.most_played if self.generals else 1

    def turn(self, game: Game, side: int) -> None:
        state, scores = game.state, game.scores
        if not (self.settings.reshuffle or any(state[pile] for pile in (deck.DECK, *deck.hands(game, 0, 1)))):
            ahead = None if scores[0] == scores[1] else self.setup.sides[scores[1] > scores[0]].id
            game.end(Outcome(ahead, "The cards have run out."))
        is_ahead, theirs = bool(self._ahead[side]), state[LAST_PLAYED[1 - side]]
        game.push(Then(self._end_turn, side))
        if self.generals:
            self.generals.begin(game, side, is_ahead)
            game.push(*[preselection.Preselect(side, self._most_played)] * is_ahead)
        else:
            choice = PlayCard(side, theirs and theirs.original, is_ahead)
            game.push(preselection.Preselect(side, then=choice) if is_ahead else choice)

    def _end_turn(self, game: Game, side: int) -> None:
        state, draws = game.state, self.draws[side]
        state[deck.DISCARDS], state[deck.IN_PLAY] = state[deck.DISCARDS] + state[deck.IN_PLAY], ()
        keep = draws[game.round - 1] if 0 < game.round <= len(draws) else 1
        if self.generals:
            self.generals.draw(game, side, keep - 1)
        else:
            _draw(game, side, keep)
        if not (self.settings.reshuffle or state[deck.DECK]) and (winner := self._winner_on_spent_deck):
            game.end(Outcome(winner.id, "The deck has run out."))

    def react(self, game: Game, attacker: Piece, target: Piece) -> None:
        if game.watched or not self._replies.isdisjoint(
            game.state[deck.HANDS[0]] + game.state[deck.HANDS[1]]
        ):
            event = Event("declared", attacker.side, attacker.number, target.number, attacker.hex, target.hex)
            self.scripts.offer(game, event, self._hand, "")

    def hand(self, game: Game, side: int) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state.get(deck.HANDS[side], ())
        return cards

    def hand_of(self, game: Game, player: Player) -> tuple[str, ...]:
        if player.hand == player.side:
            return self.hand(game, player.side)
        handed = self.handed(game, player.side) if game.active == player.side else ()
        own: tuple[str, ...] = game.state.get(deck.HAND.format(player.hand), ())
        return own + tuple(e.card for e in handed if e.area and e.area & player.area in (e.area, player.area))

    def opening_hand(self, player: Player) -> int:
        return self._hands[player.side] if player.hand == player.side else 0

    def handed(self, game: Game, side: int) -> list[Handed]:
        return self.generals.handed(game, side) if self.generals else []

    def set_aside(self, game: Game, side: int) -> tuple[str, ...]:
        return less(self.hand(game, side), preselection.free(game, side)) if self._ahead[side] else ()

    def deal(self, game: Game, side: int, count: int) -> None:
        if self.generals:
            game.state[generals.LIMIT[side]] = max(1, game.state[generals.LIMIT[side]] + count)
        deck.draw(game, side, count)
        for _ in range(min(-count, len(self.hand(game, side)))):
            self._hand.discard(game, side, game.shuffler.choice(self.hand(game, side)))

    def cannot_hold(self, game: Game, cards: tuple[str, ...]) -> str:
        known = self.setup.rules.command_cards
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
        is_reply = isinstance(theirs, PlayNow) and theirs.hand is self._hand
        deck.forget(game, side, stream, theirs.actions(game)[0].option if theirs and is_reply else "")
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
        if self.picked_ahead and (due := preselection.due(game, self.side)):
            return [Action("play", option=due[0])]
        hand = set(game.state[deck.HANDS[self.side]])
        # A hand of nothing but ambushes must still give a turn.
        playable = hand.difference(_cards(game).scripts.reactions) or hand
        return [new_action("play", option=card) for card in sorted(playable)] or [DONE]

    def allows(self, game: Game, action: Action) -> bool:
        card = action.option
        usual = not self.picked_ahead and card in game.state[deck.HANDS[self.side]]
        if usual and card not in _cards(game).scripts.reactions:
            return action == ("play", -1, -1, -1, card, 0)
        return action in self.actions(game)

    def prompt(self, game: Game) -> str:
        return "Play the card that you picked." if preselection.due(game, self.side) else "Play a card."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Pass"
        return "Discard " * self._is_void(game, action.option) + game.setup.rules.cards[action.option].name

    def _is_void(self, game: Game, name: str) -> bool:
        """Whether a card's condition fails, so that it can only be discarded."""
        scripts = _cards(game).scripts
        if name in scripts.reactions or not scripts.all[name].condition:
            return False
        return not scripts.ways(game, self.side, Played(name, self.side))

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb != "play":
            return "A turn starts with a card. Play one first."
        if action.option in game.state[deck.HANDS[self.side]]:
            if preselection.due(game, self.side):
                return "You must play the card that you picked a turn ago."
            card = _cards(game).scripts.all[action.option]
            return f"{card.name} is played only when {TRIGGER_POINTS[card.when or 'turn-starts'].words}."
        return "That card is not in your hand."

    def carry_out(self, game: Game, action: Action) -> None:
        if self.picked_ahead:
            preselection.fulfil(game, self.side)
        self.play(game, action)

    def play(self, game: Game, action: Action) -> None:
        scripts, side, name = _cards(game).scripts, self.side, action.option
        played = None if action == DONE else Played(name, side)
        if played and self._is_void(game, name):
            deck.spend(game, side, name, deck.IN_PLAY)
            game.emit(Event("discarded", side, words=(name,)))
            played = None
        elif played:
            deck.spend(game, side, name, deck.IN_PLAY, is_played=True)
            repeats = self.theirs and scripts.all[name].do[:1] and scripts.all[name].do[0].repeat
            game.emit(
                new_event(
                    "played", side, words=(name, self.theirs.card) if self.theirs and repeats else (name,)
                )
            )
        orders.gather(game, side)
        scripts.carry_out(game, side, played)

    def area_of(self, game: Game, action: Action) -> int:
        named = game.setup.rules.cards[action.option].sections if action.option else {}
        return reduce(or_, (game.setup.section(self.side, name) for name in PARTS if named.get(name)), 0)


_cards: Callable[[Game], Cards] = attrgetter("command")


def _draw(game: Game, side: int, keep: int) -> None:
    state, played = game.state, game.state[LAST_PLAYED[side]]
    card = game.setup.rules.cards[played.card] if played else None
    if card and card.reshuffle:
        deck.reshuffle(game)
    if owed := state[deck.OWED[1 - side]]:
        deck.draw(game, 1 - side, owed)
        state[deck.OWED[1 - side]] = 0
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
        deck.CommandHand().discard(game, self.side, action.option)
        game.push(Discard(self.side, without(self.drawn, action.option), self.keep))

"""A turn with field generals: the commander hands cards out, and each general carries out his own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import IN_CHARGE, Player
from hexwright.engine.core.seams.command import Handed
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects import orders
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas.values import Played
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED
from hexwright.engine.rules.command.cards import deck, preselection
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card, Takes

if TYPE_CHECKING:
    from hexwright.engine.rules.command.cards.system import Cards

INITIATIVE = "initiative"
"""The id of the card that stands for having none."""
LIMIT = ("cards.limit.0", "cards.limit.1")
"""The most cards that a side draws up to."""
_PLAYS = ("cards.handed.0", "cards.handed.1")
"""A side's cards of this turn or its last: each as its id, the number of its place, and how it takes effect."""
_Play = tuple[str, int, Played | None]
_SIX = ("outer left", "inner left", "centre left", "centre right", "inner right", "outer right")


class Place(NamedTuple):
    """Where a card can go. The first is the commander himself, then come the sections and then the commands."""

    names: tuple[str, str]
    """What each side calls it."""
    area: int
    sections: int
    """A bit for each section that it takes up, and the lowest for the commander."""


def takes(card: Card) -> Takes:
    if card.takes:
        return card.takes
    if card.effect == "strike":
        return "commander"
    return "section" if card.one_section or 0 < len(card.sections) < len(PARTS) else "command"


def section_title(setup: Setup, name: str) -> str:
    names = setup.grid.section_names
    return f"{_SIX[names.index(name)]} section" if len(names) == len(_SIX) else name.replace("-", " ")


def team_of(setup: Setup, side: int) -> list[Player]:
    who = setup.sides[side]
    generals = [
        Player(f"{who.id}-{part}", f"{who.title}, {part} general", side, setup.section(side, part), hand)
        for hand, part in enumerate(PARTS, 2 + side * len(PARTS))
    ]
    return [Player(who.id, f"{who.title}, commander", side, 0, side), *generals]


class Generals:
    """The places on one board, and which cards can go to which."""

    def __init__(self, cards: "Cards") -> None:
        self.setup, self.settings, self.scripts = cards.setup, cards.settings, cards.scripts
        grid = self.setup.grid
        self.places = [Place(("", ""), 0, 1)]
        for names in (grid.section_names, PARTS):
            for name, opposite in zip(names, reversed(names), strict=True):
                area = grid.areas["bottom"][name]
                bits = sum(2 << n for n, section in enumerate(grid.sections) if not section & ~area)
                by_side = [name if side.seat == "bottom" else opposite for side in self.setup.sides]
                self.places.append(Place((by_side[0], by_side[1]), area, bits))
        self._commands = range(len(self.places) - len(PARTS), len(self.places))
        self.ways: Memo[tuple[str, int], dict[int, Played | None]] = Memo(lambda key: self._ways(*key))
        """By card and side: the places that it can go to, and how it takes effect in each."""

    def _ways(self, name: str, side: int) -> dict[int, Played | None]:
        card = self.setup.rules.cards[name]
        if (kind := takes(card)) in ("commander", "turn"):
            return {0: Played(name, side)}
        named = [self.setup.section(side, part) for part in PARTS if card.sections.get(part)] or [-1]
        found: dict[int, Played | None] = {}
        for number in self._commands if kind == "command" else range(1, self._commands[0]):
            within, area = self.places[number].names[side], self.places[number].area
            if area and any(not area & ~each for each in named):
                found[number] = Played(name, side, within * card.one_section, within)
        return found

    def taken_by(self, number: int, played: Played | None) -> int:
        return -1 if played and self._is_for_all(played) else self.places[number].sections

    def _is_for_all(self, played: Played) -> bool:
        return self.setup.rules.cards[played.card].takes == "turn"

    def general_at(self, side: int, number: int) -> Player:
        area, team = self.places[number].area, self.setup.teams[side]
        return next((player for player in team if area and not area & ~player.area), team[0])

    def title(self, side: int, number: int) -> str:
        """`outer left section`, `centre command`."""
        name = self.places[number].names[side]
        if not number or number in self._commands:
            return f"{name} command" if number else "commander's own"
        return section_title(self.setup, name)

    def handed(self, game: Game, side: int) -> list[Handed]:
        found = []
        for card, number, played in plays(game, side):
            area = self.setup.grid.all if played and self._is_for_all(played) else self.places[number].area
            found.append(Handed(card, area, played.card if played and played.card != card else ""))
        return found

    def begin(self, game: Game, side: int, picked_ahead: bool) -> None:
        game.state[_PLAYS[side]] = ()
        game.push(HandOut(side, picked_ahead))

    def carry_out(self, game: Game, side: int, *, initiative: bool) -> None:
        """The commander's own card comes first. Then all orders are named, before any unit moves."""
        steps, busy = [], 0
        in_order = sorted(enumerate(plays(game, side)), key=lambda each: self._rank(side, each[1][1]))
        for index, (_, number, played) in in_order:
            busy |= self.taken_by(number, played)
            if played and self._is_for_all(played):
                steps += [Then(self._obey, side, n, self._given_to(played, n)) for n in self._from_left(side)]
            elif played:
                steps += [Then(self._obey, side, number, played), Then(_note, side, index)]
        if initiative and INITIATIVE in self.scripts.all:
            for number in self._from_left(side):
                if not busy & self.places[number].sections:
                    steps.append(
                        Then(self._obey, side, number, self._given_to(Played(INITIATIVE, side), number))
                    )
        orders.gather(game, side)
        game.push(*steps, Then(_stand_down))

    def _rank(self, side: int, number: int) -> int:
        return self.setup.teams[side].index(self.general_at(side, number))

    def _from_left(self, side: int) -> range:
        return self._commands[:: 1 if self.setup.sides[side].seat == "bottom" else -1]

    def _given_to(self, played: Played, number: int) -> Played:
        return played._replace(within=self.places[number].names[played.facing])

    def _obey(self, game: Game, side: int, number: int, played: Played) -> None:
        player, card = self.general_at(side, number), self.scripts.all[played.card]
        game.state[LAST_PLAYED[side]] = played
        has_units = not number or self.places[number].area & game.occupied[side]
        has_units = has_units or self.scripts.has_moment(game, played)
        if card.played_as or (has_units and (not card.condition or self.scripts.ways(game, side, played))):
            game.state[IN_CHARGE] = player.id
            if played.card != INITIATIVE:
                game.emit(Event("rule", side, words=(played.card,), text=f"{player.title}, with {card.name}"))
            self.scripts.carry_out(game, side, played)

    def draw(self, game: Game, side: int, growth: int) -> None:
        """Every card is kept. One that draws extra cards adds them once, however many such were played."""
        cards = [self.setup.rules.cards[played.card] for _, _, played in plays(game, side) if played]
        if any(card.reshuffle for card in cards):
            deck.reshuffle(game)
        game.state[LIMIT[side]] += growth
        count = self.settings.most_drawn + growth + max((card.draw for card in cards), default=1) - 1
        deck.draw(game, side, min(count, game.state[LIMIT[side]] - len(game.state[deck.HANDS[side]])))


def plays(game: Game, side: int) -> tuple[_Play, ...]:
    found: tuple[_Play, ...] = game.state.get(_PLAYS[side], ())
    return found


def _note(game: Game, side: int, index: int) -> None:
    """A card may have been played as another."""
    every = plays(game, side)
    play = (*every[index][:2], game.state[LAST_PLAYED[side]])
    game.state[_PLAYS[side]] = (*every[:index], play, *every[index + 1 :])


def _stand_down(game: Game) -> None:
    game.state.pop(IN_CHARGE, None)


def _generals(game: Game) -> Generals:
    return cast(Generals, cast("Cards", game.command).generals)


@dataclass(slots=True)
class HandOut(Decision):
    """An action's `amount` is the number of the place that the card goes to."""

    kind = "hand-out"
    display = Display(By.CARD | By.HEX, "Click a card, and then where it goes.", plays_card=True)
    side: int
    picked_ahead: bool = False

    def _held(self, game: Game) -> tuple[str, ...]:
        """The cards that are not held back for another turn."""
        if self.picked_ahead and (due := preselection.due(game, self.side)):
            return (*due, *preselection.at_once(game, self.side))
        if self.picked_ahead and plays(game, self.side):
            return tuple(preselection.at_once(game, self.side))
        hand: tuple[str, ...] = game.state[deck.HANDS[self.side]]
        return hand

    def _ways(self, game: Game, card: str) -> dict[int, Played | None]:
        generals = _generals(game)
        script = generals.scripts.all[card].do
        if not (script and script[0].repeat):
            return generals.ways[card, self.side]
        theirs = plays(game, 1 - self.side)
        return {number: played.original for _, number, played in theirs if played} or {0: None}

    def _taken(self, game: Game) -> int:
        taken = 0
        for _, number, played in plays(game, self.side):
            taken |= _generals(game).taken_by(number, played)
        return taken

    def options(self, game: Game) -> dict[Action, Played | None]:
        """Each way to play a card, with how it would take effect."""
        return dict(self._options(game, self._held(game)))

    def _options(self, game: Game, cards: Iterable[str]) -> Iterator[tuple[Action, Played | None]]:
        generals, so_far, taken = _generals(game), len(plays(game, self.side)), self._taken(game)
        if so_far and (
            so_far >= generals.settings.most_played or len(game.command.hand(game, self.side)) < 2
        ):
            return
        for card in sorted(set(cards) - generals.scripts.reactions.keys()):
            for number, played in self._ways(game, card).items():
                if not (taken and taken & generals.taken_by(number, played)):
                    yield Action("play", -1, -1, -1, card, number), played

    def allows(self, game: Game, action: Action) -> bool:
        if action == DONE:
            return bool(plays(game, self.side)) or not self.options(game)
        return action in dict(self._options(game, {action.option}.intersection(self._held(game))))

    def waits(self, game: Game) -> bool:
        return not plays(game, self.side) or any(self._options(game, self._held(game)))

    def run(self, game: Game) -> None:
        if self.picked_ahead:
            preselection.fulfil(game, self.side)
        _generals(game).carry_out(game, self.side, initiative=game.command.settings.initiative)

    def actions(self, game: Game) -> list[Action]:
        found = list(self.options(game))
        return [*found, DONE] if plays(game, self.side) or not found else found

    def prompt(self, game: Game) -> str:
        so_far = len(plays(game, self.side))
        left = min(_generals(game).settings.most_played - so_far, len(game.command.hand(game, self.side)) - 1)
        if so_far:
            return f"You may hand out {counted(left, 'more card')}."
        return f"Hand out up to {left} cards to your generals." if left > 1 else "Hand out a card."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Done handing out" if plays(game, self.side) else "Pass"
        played, place = self.options(game)[action], _generals(game).title(self.side, action.amount)
        if played and played.card != action.option:
            return f"Copy {game.setup.rules.cards[played.card].name}" + f", {place}" * bool(action.amount)
        return place.removesuffix(" section").capitalize()

    def area_of(self, game: Game, action: Action) -> int:
        return _generals(game).places[action.amount].area

    def preview(self, game: Game, action: Action) -> list[Event]:
        game.state[_PLAYS[self.side]] = ((action.option, action.amount, self.options(game)[action]),)
        game.stack.pop()
        _generals(game).carry_out(game, self.side, initiative=False)
        game.run()
        return game.events

    def why_not_hex(self, game: Game, unit: int, place: int) -> str:
        return "That card cannot go there. Pick a part of the board that is outlined."

    def why_not(self, game: Game, action: Action) -> str:
        card, generals = action.option, _generals(game)
        if action.verb != "play":
            return f"Hand out {'the cards' if plays(game, self.side) else 'a card'} first."
        if card not in game.command.hand(game, self.side):
            return "That card is not in your hand."
        name = game.setup.rules.cards[card].name
        if when := generals.scripts.all[card].when:
            return f"{name} is played only when {TRIGGER_POINTS[when].words}."
        if card not in self._held(game):
            return "That card must be set aside a turn before it is played."
        ways = self._ways(game, card)
        if action.amount not in ways:
            return f"{name} cannot be played there."
        if generals.taken_by(action.amount, ways[action.amount]) < 0:
            return f"{name} must be the turn's only card."
        if not action.amount:
            return "The commander plays only one card of his own in a turn."
        return f"No section takes two cards, so there is no room for {name}."

    def why_not_card(self, game: Game, card: str) -> str:
        ways = self._ways(game, card) if card in game.setup.rules.cards else ()
        return game.refusal(Action("play", option=card, amount=next(iter(ways), 0)))

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            self.run(game)
            return
        side, card, played = self.side, action.option, self._ways(game, action.option)[action.amount]
        preselection.strike_off(game, side, card)
        deck.spend(game, side, card, deck.IN_PLAY, is_played=True)
        game.state[_PLAYS[side]] = (*plays(game, side), (card, action.amount, played))
        words = (card, played.card) if played and played.card != card else (card,)
        game.emit(Event("played", side, words=words, text=_generals(game).title(side, action.amount)))
        game.push(self)

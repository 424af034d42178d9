"""A game that people and bots play together: who sits where, and which step of its history is on show."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.bots import DEFAULT_BOT, Bot, make_bot
from hexwright.engine.core.actions import DONE, Action, Event, Refused
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import Player
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.view import View
from hexwright.engine.play.facts import Facts, facts_of, shared_by
from hexwright.engine.play.history import History, HistoryEntry
from hexwright.engine.play.match import Match, swapped
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base.problems import HexwrightError, quoted

PERSON = ""
"""In a seat, in place of a bot's name."""
OPPONENT = "your opponent"
"""The same, for a person who plays by link."""


class BotSeat(NamedTuple):
    """A bot with a game of its own to look at, since it may keep its view and expect that to follow play."""

    bot: Bot
    game: Game
    view: View
    position: int
    """The step that its game has reached."""


class BotResult(NamedTuple):
    """A bot's answer at a step: an action, or why it could give none."""

    moment: HistoryEntry
    name: str
    seat: BotSeat | None = None
    action: Action | None = None
    failure: str = ""


def explain(error: Exception, culprit: str = "A plug-in") -> str:
    if isinstance(error, HexwrightError):
        return str(error)
    return f"{culprit} failed: {type(error).__name__}: {error}"


class Playthrough:
    def __init__(
        self, setup: Setup, seed: int, seats: Mapping[str, str] | None = None, history: History | None = None
    ) -> None:
        """Players that `seats` leaves out are people on the side that moves first, and bots on the other."""
        self.setup, self.seed = setup, seed
        self.players = list(setup.players.values())
        self.history = history or History(Game(setup, seed))
        self.seats = self.history.seats = {
            player.id: (seats or {}).get(player.id, PERSON if player.side == setup.first else DEFAULT_BOT)
            for player in self.players
        }
        """As the players sat down. `playing` has them as they now sit."""
        self.lent: Mapping[str, str] | None = None
        """Who had the seats before bots took them for a game to watch."""
        self.position = 0
        self.source: Path | None = None
        """The log that it was opened from, until it is played on."""
        self.failure = ""
        """Why the game cannot go on from here."""
        self.revealed = False
        """Whether the designer has asked to see every secret."""
        self.facts = Facts()
        self._bots: dict[str, BotSeat] = {}
        self.seek(len(self.history))

    @classmethod
    def resume(cls, history: History) -> "Playthrough":
        """A saved game, at its last step."""
        play = cls(history.setup, history.seed, history.seats, history)
        if play._watched and not history.game.outcome() and history.differs_at is None:
            with suppress(Exception):  # A plug-in may have changed. The game is whole without them.
                play._restore_stand_ins()
        return play

    def _restore_stand_ins(self) -> None:
        """A file has none, so looking back would show at which steps a side really had a choice."""
        history, watched = History(self.history[0].game), self._watched
        for step in self.history.steps[1:]:
            history.apply(step.action or DONE, by_hand=step.by_hand, watched=watched)
            if history.steps[-1].check != step.check:
                return
            while (last := history[-1]).is_stand_in:
                history.apply(
                    DONE,
                    by_hand=self._playing_in(last.shown)[last.shown.to_act or ""] == PERSON,
                    watched=watched,
                )
        history.earlier = self.history.earlier
        self.history, history.seats = history, self.seats
        self.seek(len(history))

    @property
    def match(self) -> Match | None:
        """The match that it is a game of, if any."""
        return Match.of(self.history)

    # The step on show

    @property
    def moment(self) -> HistoryEntry:
        return self.history[self.position]

    @property
    def game(self) -> Game:
        """Look at it; change it only through `apply`."""
        return self.moment.shown

    @property
    def answered(self) -> Display:
        """The display of the decision that the step on show answered."""
        decision = self.history[self.position - 1].shown.decision if self.position else None
        return decision.display if decision else Display()

    @property
    def is_latest(self) -> bool:
        return self.position == len(self.history) - 1

    @property
    def player(self) -> Player | None:
        """Who must choose, unless the game is over or has stopped."""
        return None if self.failure else self.facts.player

    @property
    def is_event(self) -> bool:
        return roster.is_event(self.game)

    @property
    def is_hosted(self) -> bool:
        """Whether it is an event that has a referee."""
        return roster.hosting(self.history.game).hosted

    @property
    def playing(self) -> Mapping[str, str]:
        """Who has each seat at the step on show, where a rule may have made the players change sides."""
        return self._playing_in(self.game)

    def _playing_in(self, game: Game) -> Mapping[str, str]:
        return swapped(self.setup, self.seats) if game.first_side_of(0) else self.seats

    @property
    def chooser(self) -> str:
        """The bot that must choose, or `PERSON`."""
        if self.player is None or self.player.played_by == "person":
            return PERSON
        seat = self.playing[self.player.id]
        if self.player.played_by == "referee" and (self.is_hosted or PERSON in self.seats.values()):
            return PERSON
        return seat or (DEFAULT_BOT if self.player.played_by == "bot" else PERSON)

    @property
    def awaits_person(self) -> bool:
        return self.is_latest and self.player is not None and self.chooser == PERSON

    @property
    def awaits_bot(self) -> bool:
        return self.is_latest and self.player is not None and self.chooser != PERSON

    @property
    def sides_with_people(self) -> frozenset[int]:
        if self.is_hosted:
            return frozenset((0, 1))
        playing = self.playing
        return frozenset(player.side for player in self.players if playing[player.id] == PERSON)

    @property
    def _watched(self) -> frozenset[int]:
        """The sides that have secrets to keep from a person."""
        if self.revealed or self.is_event:
            return frozenset()
        return frozenset(1 - side for side in self.sides_with_people)

    def recent_events(self, last: int | None = None) -> Iterator[Event]:
        """All that has happened up to a step, by default the one on show, the latest first."""
        for position in range(self.position if last is None else last, -1, -1):
            yield from reversed(self.history.events(position))

    # Going on

    def apply(self, action: Action, *, by_hand: bool = True) -> None:
        """Take a step from the one on show, dropping any later ones.

        Raises `Refused` if it is not legal. A rule or plug-in that breaks sets `failure` instead.
        """
        with self._guarded():
            if not self.is_latest:
                if why := self.game.refusal(action):
                    raise Refused(why)
                self.play_on()
            self.history.apply(action, by_hand=by_hand, watched=self._watched)
            self.source = None
            self._show(len(self.history) - 1)

    def delegate(self, goes_on: Callable[[], bool]) -> None:
        """Let a bot choose for the person who is asked, while `goes_on`. One take-back undoes it all."""
        player, first = self.player, self.position
        assert player is not None
        with self._guarded():
            bot, game = make_bot(DEFAULT_BOT, self.seed, player.id), self.game.copy()
            view = game.view(player.id)
            while self.player == player and goes_on():
                action = bot.choose(view)
                game.apply(action)
                self.apply(action, by_hand=self.position == first)

    def seat(self, player: str, name: str) -> None:
        """Give a player's seat to a bot, or to `PERSON`. A game that a bot has stopped can then go on."""
        if self.game.first_side_of(0):
            player = swapped(self.setup, {each: each for each in self.seats})[player]
        self.seats[player], self.lent = name, None
        self.seek(self.position)

    @property
    def next_seats(self) -> Mapping[str, str]:
        """Who plays a new game. An event always starts with its roster open, even after one between bots."""
        return {} if self.is_event else self.seats if self.lent is None else self.lent

    def thinker(self) -> Callable[[], BotResult]:
        """The waiting bot's work, which may be done on any thread. Give its result to `accept`."""
        assert self.player is not None
        moment, position, player, seed = self.moment, self.position, self.player.id, self.seed
        if moment.is_stand_in:
            # The bot is not asked, so that it plays the same whoever is looking on.
            return partial(BotResult, moment, self.chooser, action=DONE)
        # The job owns the bot, so that a result which is never accepted leaves no trace.
        name, kept, key = self.chooser, self._bots.pop(self._bot_key, None), self._bot_key
        since = [self.history[index] for index in range(kept.position, position + 1)] if kept else []
        missed = [each.action for before, each in pairwise(since) if not before.is_stand_in]

        def caught_up() -> BotSeat:
            if kept:
                for action in filter(None, missed):
                    kept.game.apply(action)
                return kept._replace(position=position)
            bot, game = make_bot(name, seed, player), moment.game.copy()
            bot.stream.state = moment.streams.get(key, bot.stream.state)
            return BotSeat(bot, game, game.view(player), position)

        def think() -> BotResult:
            try:
                seat = caught_up()
                action = seat.bot.choose(seat.view)
                if why := seat.game.refusal(action):
                    return BotResult(moment, name, failure=f"The bot {quoted(name)} broke a rule. {why}")
            except Exception as error:
                return BotResult(moment, name, failure=explain(error, f"The bot {quoted(name)}"))
            return BotResult(moment, name, seat, action)

        return think

    @property
    def _bot_key(self) -> str:
        """After the players change sides, another bot has the seat."""
        return f"{self.player and self.player.id}{' swapped' * self.game.first_side_of(0)}"

    def is_current(self, result: BotResult) -> bool:
        return self.awaits_bot and result.moment is self.moment and result.name == self.chooser

    def accept(self, result: BotResult) -> None:
        """Take a bot's step, unless the game has moved on or its seat has changed hands."""
        if not (self.player and self.is_current(result)):
            return
        if result.action is None:
            self.failure = result.failure
            return
        key = self._bot_key
        self.apply(result.action, by_hand=False)
        if result.seat and self.moment is not result.moment:
            self.moment.streams = {**self.moment.streams, key: result.seat.bot.stream.state}
            self._bots[key] = result.seat

    # Going back

    def seek(self, position: int) -> None:
        """Show another step. Nothing is lost."""
        # A bot's plans hold only for the step at which it made them.
        self._bots = {}
        with self._guarded():
            self._show(max(0, min(position, len(self.history) - 1)))

    def play_on(self) -> None:
        """Drop the steps after the one on show."""
        self.history.keep(self.position + 1)
        self.source = None

    def take_back(self) -> None:
        """Undo a person's last click, with all that bots have done since. Among bots alone, undo one step."""
        self.play_on()
        self.history.undo(whole_click=bool(self.sides_with_people))
        self.seek(len(self.history))

    def picks_just_made(self, verb: str, *, silent: bool = False) -> list[Action]:
        """A person's last steps, as far back as they have this verb and, if `silent`, led to no event."""
        picks: list[Action] = []
        for step in self.history.steps[self.position : 0 : -1]:
            if not (step.action and step.action.verb == verb and step.by_hand) or (silent and step.events):
                break
            picks.insert(0, step.action)
        return picks

    def withdraw(self, action: Action, *, silent: bool = False) -> bool:
        """Undo one of the picks just made and keep the others, if it is among them."""
        picks = self.picks_just_made(action.verb, silent=silent)
        if action not in picks:
            return False
        later = picks[len(picks) - picks[::-1].index(action) :]
        start = self.position - len(later) - 1
        if self.history[start].game.turns != self.game.turns:
            return False
        self.seek(start)
        self.play_on()
        for pick in later:
            if pick in self.facts.labels:
                self.apply(pick)
        return True

    def _show(self, position: int) -> None:
        self.position, self.failure, self.facts = position, "", Facts()
        self.facts = facts_of(self.game)
        if self.game.command.has_generals and self.player and self.chooser == PERSON:
            self.facts = shared_by(self.game, self.facts, {k for k, v in self.playing.items() if v == PERSON})
        if self.is_latest:
            self.failure = self.history.why_unplayable

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            self.failure = explain(error)

"""One game as the window plays it: who sits where, every step so far, and the step that is on show. No Qt."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.bots import DEFAULT_BOT, Bot, make_bot
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action, Event, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.stand_ins import StandIn
from hexwright.engine.core.teams import Player
from hexwright.engine.core.view import View
from hexwright.engine.play.facts import Facts, facts_of
from hexwright.engine.play.live_match import Match
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base.problems import HexwrightError, quoted

if TYPE_CHECKING:
    from hexwright.engine.play.logs import Recorder

PERSON = ""
"""In a seat, in place of a bot's name."""
_REFEREES = ("lobby", "take-stock")
"""Decisions that are for an event's referee."""


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    """The game after a step. It is never changed: the next step is taken on a copy."""

    game: Game
    action: Action | None = None
    by_hand: bool = False
    """Whether a person's click began with this step. Taking back undoes that much."""
    streams: Mapping[str, int] = field(default_factory=dict)
    """How far each bot had got in its random stream."""
    part: Game | None = None
    """Where stand-in questions break a step into several moments: the game as far as this one.

    They all have the same `game`, which is where the whole step leads, and what the log holds.
    """

    @property
    def shown(self) -> Game:
        return self.part or self.game

    @property
    def is_stand_in(self) -> bool:
        return isinstance(self.shown.decision, StandIn)

    def after(self, action: Action, by_hand: bool, watched: frozenset[int]) -> "HistoryEntry":
        """Raises `Refused`."""
        shown = _applied(self.shown if self.is_stand_in else self.game, action, watched)
        if self.is_stand_in:
            return HistoryEntry(self.game, action, by_hand, self.streams, shown)
        if not isinstance(shown.decision, StandIn):
            return HistoryEntry(shown, action, by_hand, self.streams)
        return HistoryEntry(_applied(self.game, action), action, by_hand, self.streams, shown)


def _applied(game: Game, action: Action, watched: frozenset[int] = frozenset()) -> Game:
    game = game.copy()
    game.watched = watched
    game.apply(action)
    game.watched = frozenset()
    return game


class BotSeat(NamedTuple):
    """A bot with a game of its own to look at, since it may keep its view and expect that to follow play."""

    bot: Bot
    game: Game
    view: View
    position: int
    """The step that its game has reached."""


class BotResult(NamedTuple):
    """What a bot made of a moment: an action, or why it could give none."""

    moment: HistoryEntry
    name: str
    mind: BotSeat | None = None
    action: Action | None = None
    failure: str = ""


def explain(error: Exception, culprit: str = "A plug-in") -> str:
    if isinstance(error, HexwrightError):
        return str(error)
    return f"{culprit} failed: {type(error).__name__}: {error}"


class Playthrough:
    def __init__(self, setup: Setup, seed: int, seats: Mapping[str, str] | None = None) -> None:
        """Players that `seats` leaves out are people on the side that moves first, and bots on the other."""
        self.setup, self.seed = setup, seed
        self.players = list(setup.players.values())
        self.seats = {
            player.id: (seats or {}).get(player.id, PERSON if player.side == setup.first else DEFAULT_BOT)
            for player in self.players
        }
        self.lent: Mapping[str, str] | None = None
        """Who had the seats before bots took them for a game to watch."""
        self.moments = [HistoryEntry(Game(setup, seed))]
        self.position = 0
        self.source: Path | None = None
        """The log that it was opened from, until it is played on."""
        self.match: Match | None = None
        """The match that it is a game of, if any."""
        self.failure = ""
        """Why the game cannot go on from here."""
        self.revealed = False
        """Whether the designer has asked to see every secret."""
        self.facts = Facts()
        self._minds: dict[str, BotSeat] = {}
        self._recorder: Recorder | None = None
        self._recorded: list[tuple[Game, int]] = []
        """For each moment that the recorder has: the game, and the number of steps so far."""
        self.seek(0)

    @classmethod
    def from_log(cls, path: Path) -> "Playthrough":
        """A logged game, at its start. Raises `FileError`."""
        # Logs bring validation with them, which is slow to import, and the window should be up first.
        from hexwright.engine.play.logs import reopen

        steps: list[tuple[Game, Action | None]] = []
        game, recorder, by_hand = reopen(path, lambda game, action, _: steps.append((game.copy(), action)))
        opened = cls(game.setup, game.seed, recorder.seats)
        opened.moments = [HistoryEntry(*step, clicked) for step, clicked in zip(steps, by_hand, strict=True)]
        if not game.outcome():
            opened._restore_stand_ins()
        numbers = {game: number for number, (game, _) in enumerate(steps, 1)}
        opened._recorded = [(moment.game, numbers[moment.game]) for moment in opened.moments]
        opened.source, opened._recorder = path, recorder
        return opened

    def _restore_stand_ins(self) -> None:
        """A log has none, so looking back would show at which moments a side really had a choice."""
        logged, watched = self.moments, self._watched
        if not watched:
            return
        self.moments = logged[:1]
        for before, moment in pairwise(logged):
            assert moment.action is not None
            first = replace(moment, part=_applied(before.game, moment.action, watched))
            self.moments.append(first if first.is_stand_in else moment)
            while (last := self.moments[-1]).is_stand_in:
                asks_person = self.seats[last.shown.to_act or ""] == PERSON
                self.moments.append(last.after(DONE, asks_person, watched))

    def recorded(self) -> "Recorder":
        """Every step, those after the one on show too. Only what is new since the last call is worked out."""
        from hexwright.engine.play.logs import Recorder

        recorder = self._recorder = Recorder() if self._recorder is None else self._recorder
        known = self._recorded
        while known and (
            len(known) > len(self.moments) or known[-1][0] is not self.moments[len(known) - 1].game
        ):
            known.pop()
        recorder.rewind(known[-1][1] if known else 0)
        for moment in self.moments[len(known) :]:
            if not known or known[-1][0] is not moment.game:
                recorder(moment.game, moment.action, moment.game.events, moment.by_hand)
            known.append((moment.game, len(recorder.steps)))
        recorder.seats = dict(self.seats)
        return recorder

    def save_log(self, path: Path) -> None:
        """Raises `FileError`."""
        self.recorded().save(self.moments[-1].game, path)

    # The moment on show

    @property
    def moment(self) -> HistoryEntry:
        return self.moments[self.position]

    @property
    def game(self) -> Game:
        """Look at it; change it only through `apply`."""
        return self.moment.shown

    @property
    def is_latest(self) -> bool:
        return self.position == len(self.moments) - 1

    @property
    def player(self) -> Player | None:
        """Who must choose, unless the game is over or has stopped."""
        to_act = None if self.failure else self.game.to_act
        return self.setup.players[to_act] if to_act else None

    @property
    def is_event(self) -> bool:
        return roster.is_event(self.game)

    @property
    def is_hosted(self) -> bool:
        """Whether it is an event that has a referee."""
        return roster.hosting(self.moments[-1].game).hosted

    @property
    def chooser(self) -> str:
        """The bot that must choose, or `PERSON`. In an event that goes by the roster, and not by the side."""
        seat, entrant = self.seats[self.player.id] if self.player else PERSON, self.facts.entrant
        if entrant:
            return (seat or DEFAULT_BOT) if entrant.bot else PERSON
        decision = self.game.decision
        if decision and decision.kind in _REFEREES and (self.is_hosted or PERSON in self.seats.values()):
            return PERSON
        return seat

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
        return frozenset(player.side for player in self.players if self.seats[player.id] == PERSON)

    @property
    def _watched(self) -> frozenset[int]:
        """The sides that have secrets to keep from a person."""
        if self.revealed or self.is_event:
            return frozenset()
        return frozenset(1 - side for side in self.sides_with_people)

    def recent_events(self, last: int | None = None) -> Iterator[Event]:
        """All that has happened up to a step, by default the one on show, the latest first."""
        for position in range(self.position if last is None else last, -1, -1):
            yield from reversed(self.moments[position].shown.events)

    # Going on

    def apply(self, action: Action, *, by_hand: bool = True) -> None:
        """Take a step from the moment on show, dropping any later ones.

        Raises `Refused` if it is not legal. A rule or plug-in that breaks sets `failure` instead.
        """
        with self._guarded():
            moments = [self.moment]
            if self.moment.is_stand_in and action.verb in referee.VERBS:
                # The log has no place in the middle of a step, so that is finished first.
                moments.append(self.moment.after(DONE, False, frozenset()))
            moments.append(moments[-1].after(action, by_hand, self._watched))
            self.moments[self.position :] = moments
            self.source = None
            self._show(len(self.moments) - 1)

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
        # The job owns the bot, so that a thought which is never accepted leaves no trace.
        name, kept = self.chooser, self._minds.pop(player, None)
        since = self.moments[kept.position : position + 1] if kept else []
        missed = [each.action for before, each in pairwise(since) if not before.is_stand_in]

        def caught_up() -> BotSeat:
            if kept:
                for action in filter(None, missed):
                    kept.game.apply(action)
                return kept._replace(position=position)
            bot, game = make_bot(name, seed, player), moment.game.copy()
            bot.stream.state = moment.streams.get(player, bot.stream.state)
            return BotSeat(bot, game, game.view(player), position)

        def think() -> BotResult:
            try:
                mind = caught_up()
                action = mind.bot.choose(mind.view)
                if why := mind.game.refusal(action):
                    return BotResult(moment, name, failure=f"The bot {quoted(name)} broke a rule. {why}")
            except Exception as error:
                return BotResult(moment, name, failure=explain(error, f"The bot {quoted(name)}"))
            return BotResult(moment, name, mind, action)

        return think

    def is_current(self, thought: BotResult) -> bool:
        return self.awaits_bot and thought.moment is self.moment and thought.name == self.chooser

    def accept(self, thought: BotResult) -> None:
        """Take a bot's step, unless the game has moved on or its seat has changed hands."""
        if not (self.player and self.is_current(thought)):
            return
        if thought.action is None:
            self.failure = thought.failure
            return
        player = self.player.id
        self.apply(thought.action, by_hand=False)
        if thought.mind and self.moment is not thought.moment:
            streams = {**self.moment.streams, player: thought.mind.bot.stream.state}
            self.moments[-1] = replace(self.moment, streams=streams)
            self._minds[player] = thought.mind

    # Going back

    def seek(self, position: int) -> None:
        """Show another step. Nothing is lost."""
        # A bot's plans belong to the moment that it made them in.
        self._minds = {}
        with self._guarded():
            self._show(max(0, min(position, len(self.moments) - 1)))

    def play_on(self) -> None:
        """Drop the steps after the one on show."""
        del self.moments[self.position + 1 :]
        self.source = None

    def take_back(self) -> None:
        """Undo a person's last click, with all that bots have done since. Among bots alone, undo one step."""
        clicks = (position for position in range(self.position, 0, -1) if self.moments[position].by_hand)
        self.seek((next(clicks, self.position) if self.sides_with_people else self.position) - 1)
        self.play_on()

    def withdraw(self, action: Action) -> bool:
        """Undo one of the picks just made and keep the others, if it is among them."""
        start = self.position
        while (last := self.moments[start].action) and last.verb == action.verb:
            start -= 1
        picks = [moment.action for moment in self.moments[start + 1 : self.position + 1] if moment.action]
        if action not in picks or self.moments[start].game.turns != self.game.turns:
            return False
        self.seek(start)
        self.play_on()
        for pick in picks:
            if pick != action and pick in self.facts.labels:
                self.apply(pick)
        return True

    def _show(self, position: int) -> None:
        self.position, self.failure, self.facts = position, "", Facts()
        self.facts = facts_of(self.game)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            self.failure = explain(error)

"""Every step of one game, with undo. The window, the commands and game files all use it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action, Event, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.play import referee_verbs  # noqa: F401  Saved games may have them.
from hexwright.engine.play.step_records import StepRecord, check_of
from hexwright.engine.text.narration import tell

_KEPT_EVERY = 20
"""Where steps are played in bulk, the game is kept after so many. The rest are played again when asked for."""


class RoundStart(NamedTuple):
    """The game between two rounds, which is in the middle of a step."""

    step: int
    game: Game


@dataclass(eq=False)
class HistoryEntry:
    """The game after a step. That is never changed: the next step is taken on a copy."""

    step: StepRecord
    game: Game
    round_start: RoundStart | None = None
    streams: Mapping[str, int] = field(default_factory=dict)
    """How far each bot had got in its random stream."""
    part: Game | None = None
    """Where stand-in questions split a step into several entries: the game as far as this one.

    They all have the same `game`, which is where the whole step leads, and what is saved.
    """
    is_playable: bool = True
    """False if today's rules do not lead here. The game can then only be looked at."""
    map_step: int | None = None
    """The earlier step whose units and ground it has, where its own are not known."""

    @property
    def action(self) -> Action | None:
        return self.step.action

    @property
    def by_hand(self) -> bool:
        return self.step.by_hand

    @property
    def shown(self) -> Game:
        return self.part or self.game

    @property
    def is_stand_in(self) -> bool:
        return _is_stand_in(self.shown)


class History:
    """`steps` is always whole. `history[n]`, the game after a step, is worked out when it is first asked for."""

    def __init__(self, game: Game, steps: list[StepRecord] | None = None) -> None:
        """`game` has just been set up. `steps` are those of a saved game, set-up first."""
        self.setup, self.seed = game.setup, game.seed
        self.seats: dict[str, str] = {}
        """Who plays, by player: a bot's name, or nothing for a person."""
        self.earlier: tuple[History, ...] | None = None
        """In a match, its games before this one. None if it is not part of a match."""
        self.steps = steps or [StepRecord.of(game, None)]
        self.differs_at: int | None = None
        """The first step that is known to turn out otherwise under today's rules."""
        self._entries = {0: HistoryEntry(self.steps[0], game)}
        if steps and check_of(game) != steps[0].check:
            self.differs_at = 0
            self.show(0, game)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> HistoryEntry:
        """Where a step cannot be reached any more, the last position before it is shown."""
        index = range(len(self))[index]
        if index not in self._entries and (reached := self._play_to(index)) < index:
            self.show(index, self[reached].game, reached)
        return self._entries[index]

    def __iter__(self) -> Iterator[HistoryEntry]:
        return (self[index] for index in range(len(self)))

    @property
    def game(self) -> Game:
        """After the last step. Look at it; change it only through `apply`."""
        return self[-1].game

    @property
    def difference(self) -> str:
        """Where play would now differ, in words, if it would."""
        if self.differs_at is None:
            return ""
        return (
            f"The rules have changed since this game was played: from step {self.differs_at} it would now go "
            "differently. Its story and its result are as they were saved."
        )

    def events(self, index: int) -> list[Event]:
        part = self._entries[index].part if index in self._entries else None
        return part.events if part else list(self.steps[index].events)

    def story(self, index: int) -> list[tuple[Event, str]]:
        """A step's events, each with its line. Secrets are told too."""
        if index in self._entries and (part := self._entries[index].part):
            return [(event, tell(part, event)) for event in part.events]
        pairs = zip(self.steps[index].events, self.steps[index].lines, strict=True)
        return [(event, tell(self.game, event) if event.secret else line) for event, line in pairs]

    @property
    def why_unplayable(self) -> str:
        if self[-1].is_playable or self.game.outcome():
            return ""
        return "Today's rules do not lead to this position. To play on, take back the steps that differ."

    def apply(self, action: Action, *, by_hand: bool = True, watched: frozenset[int] = frozenset()) -> None:
        """Take a step. The `watched` sides are put stand-in questions. Raises `Refused`, and changes nothing."""
        if self.why_unplayable:
            raise Refused(self.why_unplayable)
        last = self[-1]
        if last.is_stand_in and action.verb not in referee.VERBS:
            step, part = StepRecord(last.game.grid, action, by_hand), _shown(last.shown, action, watched)
            self._add(HistoryEntry(step, last.game, last.round_start, last.streams, part))
            return
        game = last.game.copy()
        start = _take(game, action, len(self) + last.is_stand_in) or last.round_start
        entry = HistoryEntry(StepRecord.of(game, action, by_hand), game, start, last.streams)
        if watched and _is_stand_in(part := _shown(last.game, action, watched)):
            entry.part = part
        if last.is_stand_in:
            # A referee's step cannot be saved in the middle of another, so that is finished first.
            self.apply(DONE, by_hand=False)
        self._add(entry)

    def follow(self, _game: Game, action: Action | None, _events: list[Event]) -> None:
        """An observer of a game that is played elsewhere, from the same start."""
        if action:
            self.apply(action, by_hand=False)
            self.forget(len(self) - 3)

    def forget(self, index: int) -> None:
        """Free the memory of a game that can be worked out again."""
        if index % _KEPT_EVERY:
            self._entries.pop(index, None)

    def undo(self, *, whole_click: bool = True) -> list[StepRecord]:
        """Take back a person's last click with all that followed it, or else one step. Gives those steps."""
        last = len(self) - 1
        clicks = (index for index in range(last, 0, -1) if whole_click and self.steps[index].by_hand)
        kept = max(1, next(clicks, last))
        if not self[kept - 1].is_playable:
            # Only from a position that is of no use does one undo go back over all the steps that differ.
            kept = len(self) if self[-1].is_playable else self._play_to(kept - 1) + 1
        undone = self.steps[kept:]
        self.keep(kept)
        return undone

    def keep(self, count: int) -> None:
        """Drop all but the first steps. Set-up is one."""
        for index in range(count, len(self)):
            self._entries.pop(index, None)
        del self.steps[count:]
        if self.differs_at is not None and self.differs_at >= count:
            self.differs_at = None

    def reaches_end(self, start: RoundStart | None = None) -> bool:
        """Whether today's rules lead to the last step: from a saved position, or else from set-up."""
        if start and not self._resume(start):
            return False
        return self._play_to(len(self) - 1) == len(self) - 1 and self[-1].is_playable

    def _resume(self, start: RoundStart) -> bool:
        game, step = start.game.copy(), self.steps[start.step]
        game.resume()
        game.events = list(step.events)
        if same := check_of(game) == step.check:
            self._entries[start.step] = HistoryEntry(step, game, start)
        return same

    def show(self, index: int, game: Game, map_step: int | None = None) -> None:
        """Give a step that cannot be reached any more a position to look at."""
        game = game.copy()
        game.stack, game.decision, game.events = [], None, []
        self._entries[index] = HistoryEntry(self.steps[index], game, is_playable=False, map_step=map_step)

    def _add(self, entry: HistoryEntry) -> None:
        self._entries[len(self)] = entry
        self.steps.append(entry.step)

    def _play_to(self, last: int) -> int:
        """Play from the nearest game that is kept. Gives the last step that turned out as it was saved."""
        known = (n for n in range(last, 0, -1) if n in self._entries and self._entries[n].is_playable)
        first = next(known, 0)
        game, start = self._entries[first].game.copy(), self._entries[first].round_start
        for index in range(first + 1, last + 1):
            step = self.steps[index]
            try:
                start = _take(game, step.action or DONE, index) or start
                same = check_of(game) == step.check
            except Exception:  # A refusal, or a rule or plug-in that breaks.
                same = False
            if not same:
                self.differs_at = index if self.differs_at is None else min(index, self.differs_at)
                return index - 1
            if index == last or not index % _KEPT_EVERY:
                self._entries[index] = HistoryEntry(step, game.copy(), start)
        return last


def _take(game: Game, action: Action, step: int) -> RoundStart | None:
    """Apply an action. Gives the start of the round that it led into, if any."""
    starts: list[RoundStart] = []

    def before_round(now: Game) -> None:
        if now is game:  # Not a copy in which a rule looks ahead.
            starts.append(RoundStart(step, game.copy()))
            starts[-1].game.before_round = None

    game.before_round = before_round
    game.apply(action)
    game.before_round = None
    return starts[-1] if starts else None


def _is_stand_in(game: Game) -> bool:
    return game.decision is not None and game.decision.is_stand_in


def _shown(game: Game, action: Action, watched: frozenset[int]) -> Game:
    game = game.copy()
    game.watched = watched
    game.apply(action)
    game.watched = frozenset()
    return game

"""Objectives that are captured as a round ends, and stay captured: who has each, and victory by them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import members
from hexwright.engine.board.tiles import NOBODY
from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.objectives import OWNERS
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.scenario import Medal
from hexwright.schema.model.time_limits import OWN

_HELD = "control.held"
_LIMIT = OWN["objectives"]


class Post(NamedTuple):
    medal: Medal
    mask: int
    serves: tuple[int, ...]
    """The sides that gain by it. The other can still capture it, to deny it."""
    title: str


class Posts:
    """The scenario's objectives. The command system and the victory rule may both capture; it is done once."""

    def __init__(self, setup: Setup) -> None:
        self.all = [
            Post(
                medal,
                0 if medal.kind == "exit" else setup.grid.mask(medal.at),
                tuple(side for side in (0, 1) if medal.side in ("", setup.sides[side].id)),
                medal.name or f"the objective at {medal.at[0].label if medal.at else 'no hex'}",
            )
            for medal in setup.scenario.medals
        ]
        self.first_owners = tuple(
            setup.side_numbers.get(post.medal.control.owner, NOBODY) for post in self.all
        )

    def owners(self, game: Game) -> tuple[int, ...]:
        owners: tuple[int, ...] = game.state.get(OWNERS, self.first_owners)
        return owners

    def held(self, game: Game, side: int) -> list[Post]:
        """Those that a side controls and gains by."""
        pairs = zip(self.all, self.owners(game), strict=True)
        return [post for post, owner in pairs if owner == side and side in post.serves]

    def capture(self, game: Game) -> None:
        owners = list(self.owners(game))
        for number, post in enumerate(self.all):
            present = [side for side in (0, 1) if game.occupied[side] & post.mask]
            if len(present) == 1 and owners[number] != present[0]:
                loser = (game.setup.sides[owners[number]].id,) if owners[number] != NOBODY else ()
                owners[number] = present[0]
                game.emit(Event("captured", present[0], amount=number, words=loser, text=post.title))
        game.state[OWNERS] = tuple(owners)


@record
class ControlSettings(Record):
    rounds: int = entry(_LIMIT.default, "The game ends after this round.", low=1, high=_LIMIT.most)
    tie_break: bool = entry(True, "On equal points, the side with more command objectives wins.")


class Control(VictoryRule):
    title = "Objectives"
    unit = "victory point"
    Settings: ClassVar[type[Record]] = ControlSettings
    settings: ControlSettings

    @cached_property
    def posts(self) -> Posts:
        return Posts(self.setup)

    def target(self, side: int) -> None:
        return None

    def last_round(self) -> int:
        return self.settings.rounds

    def worth(self, piece: Piece) -> int:
        return 0

    def outcome(self, game: Game) -> None:
        return None

    def goals(self, game: Game, side: int) -> Mapping[int, int]:
        return self._goals

    @cached_property
    def _goals(self) -> Mapping[int, int]:
        found: dict[int, int] = {}
        for post in self.posts.all:
            control = post.medal.control
            for place in members(post.mask):
                worth = 3 * post.medal.worth * (control.role == "victory") + control.score
                found[place] = found.get(place, 0) + max(1, worth)
        return found

    def starts_with(self, side: int) -> list[int]:
        return [number for number, owner in enumerate(self.posts.first_owners) if owner == side]

    def start(self, game: Game) -> None:
        game.state[_HELD] = held = tuple(self._points(game, side) for side in (0, 1))
        game.scores[:] = [score + points for score, points in zip(game.scores, held, strict=True)]

    def listeners(self) -> Mapping[str, Listener]:
        return {"captured": self._captured, "round-ended": self._round_ended}

    def _of_role(self, game: Game, side: int, role: str) -> list[Post]:
        return [post for post in self.posts.held(game, side) if post.medal.control.role == role]

    def _points(self, game: Game, side: int) -> int:
        return sum(post.medal.worth for post in self._of_role(game, side, "victory"))

    def _captured(self, game: Game, event: Event) -> None:
        game.emit(Event("objective", event.side, amount=event.amount, text="taken"))
        if event.words:
            game.emit(Event("objective", 1 - event.side, amount=event.amount, text="lost"))
        self._recount(game)

    def _recount(self, game: Game) -> None:
        before, game.state[_HELD] = game.state[_HELD], tuple(self._points(game, side) for side in (0, 1))
        for side in (0, 1):
            game.award(side, game.state[_HELD][side] - before[side], "objectives")

    def _round_ended(self, game: Game, _event: Event) -> None:
        self.posts.capture(game)
        self._recount(game)
        for side in (0, 1):
            for post in self.posts.held(game, side):
                game.award(side, post.medal.control.score, f"holding {post.title}")
        if game.round >= self.settings.rounds:
            game.end(self._verdict(game))

    def _verdict(self, game: Game) -> Outcome:
        counts = [("victory points", game.scores)]
        if self.settings.tie_break:
            counts.append(
                ("command objectives", [len(self._of_role(game, side, "command")) for side in (0, 1)])
            )
        level: list[str] = []
        for noun, (first, second) in counts:
            if first != second:
                winner = self.setup.sides[first < second]
                tied = f"level on {listed(level)}, and " * bool(level)
                tally = f"{max(first, second)} to {min(first, second)} on {noun}"
                return Outcome(winner.id, f"After round {game.round} it is {tied}{tally}.")
            level.append(noun)
        return Outcome(None, f"After round {game.round} it is level on {listed(level)}.")

    def status(self, game: Game, side: int) -> dict[str, str]:
        found = {"Round": f"{max(1, game.round)} of {self.settings.rounds}"}
        if any(post.medal.control.role == "command" for post in self.posts.all):
            found["Command objectives"] = str(len(self._of_role(game, side, "command")))
        return found

    def problems(self) -> Iterator[Problem]:
        if not any(post.mask for post in self.posts.all):
            message = (
                "There are no objectives, so the game is a draw unless one side is wiped out. Place some."
            )
            yield Problem("warning", "no-objectives", message, ("medals",))

    def sentences(self) -> list[str]:
        tie = " On a tie, the side with more command objectives wins." * self.settings.tie_break
        return [
            "As a round ends, a side captures each objective that it alone has a unit on, and keeps it after "
            "the unit leaves.",
            f"After {counted(self.settings.rounds, 'round')}, the side with more victory points wins. A victory "
            f"objective counts while it is controlled.{tie} Otherwise it is a draw.",
        ]

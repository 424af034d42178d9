"""Games that playtesters send back: checking each, and filing it under the version that was played."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.analysis.playtests import game_in_words, packed_heat
from hexwright.engine.base.words import counted
from hexwright.engine.checks import prepare
from hexwright.engine.play import logs, sent
from hexwright.engine.play.codes import MARK, BadCode, Code, version_of
from hexwright.engine.play.history import History
from hexwright.engine.play.match import swapped
from hexwright.engine.play.playthrough import explain
from hexwright.engine.play.results import MAX_COMMENT_LETTERS, Feedback, feedback_in
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.base.records import changed
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest

_LONGEST_NAME = 60
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Returned(NamedTuple):
    """A game that has been played again, and came out as its file says."""

    path: Path
    scenario: Scenario
    version: str
    playtest: Playtest
    is_result: bool
    """Whether it was made to be sent to the designer, unlike an ordinary game file."""


class Filed(NamedTuple):
    path: Path
    words: str
    """How the game ended, or why it was skipped."""
    version: str = ""
    """The title of the version that it was recorded under. Nothing if it was skipped."""

    @property
    def line(self) -> str:
        where = f"recorded under {quoted(self.version)}" if self.version else "skipped"
        return f"{self.path.name}: {where}. {self.words}"


def summary(filed: list[Filed]) -> str:
    skipped = sum(not each.version for each in filed)
    return f"Recorded {counted(len(filed) - skipped, 'game')}{f', and skipped {skipped}' * bool(skipped)}."


def read_games(paths: Iterable[Path]) -> Iterator[Returned | Filed]:
    """Each game of each file, or why it is skipped. A match has two, and a folder stands for its files."""
    for path in paths:
        inside: list[Path] = []
        with suppress(OSError):
            inside = sorted(each for each in path.iterdir() if each.suffix.lower() == ".json")
        if inside:
            yield from read_games(inside)
            continue
        try:
            history, feedback = logs.replay(path), feedback_in(path)
        except Exception as error:
            yield Filed(path, error.cause if isinstance(error, FileError) else explain(error))
            continue
        for game in (*(history.earlier or ()), history):
            try:
                yield _checked(path, game, feedback)
            except Exception as error:
                yield Filed(path, explain(error))


def _checked(path: Path, history: History, feedback: Feedback | None) -> Returned:
    game, setup = history.game, history.setup
    outcome, version = game.outcome(), version_of(setup.scenario)
    if history.differs_at is not None:
        raise HexwrightError(f"Played again, it goes differently from step {history.differs_at}.")
    if roster.is_event(game):
        raise HexwrightError("It is an event, not a game between two sides.")
    if not (outcome and outcome.finished):
        raise HexwrightError("The game was not played to its end.")
    try:
        code = Code.of(history, version)
    except BadCode:
        raise HexwrightError("The referee changed the game as it was played.") from None
    seats = swapped(setup, history.seats) if game.first_side_of(0) else history.seats
    if not any(step.by_hand for step in history.steps):
        # The log of “hexwright play” does not name its bots.
        seats = {player: seats.get(player) or "unnamed" for player in setup.players}
    # A side that has a person in any seat is people's.
    teams = {side.id: [seats.get(p.id, "") for p in setup.teams[n]] for n, side in enumerate(setup.sides)}
    said = feedback or Feedback("", "", "", "")
    player = " ".join(_plain(said.player).split())[:_LONGEST_NAME].strip()
    comments = _plain(said.comments)[:MAX_COMMENT_LETTERS].strip()
    playtest = Playtest(
        winner=outcome.winner or "",
        scores=freeze({side.id: max(0, min(game.scores[n], 9999)) for n, side in enumerate(setup.sides)}),
        date=_day(said.date),
        players=player,
        notes=f"{player}: {comments}" if player and comments else comments,
        bots=freeze({side: _plain(bots[0])[:_LONGEST_NAME] for side, bots in teams.items() if all(bots)}),
        game=code.word,
        heat=packed_heat(history),
    )
    return Returned(path, setup.scenario, version, playtest, feedback is not None)


def _plain(text: str) -> str:
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines()))


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        return date.today().isoformat()


@lru_cache(maxsize=4096)
def _moves(word: str) -> object:
    """What makes two records the same game, whoever sent each. None for a table game."""
    with suppress(BadCode):
        code = Code.read(MARK + word)
        return code.version, code.seed, code.check, len(code.steps)
    return None


def _with_comments_of(kept: Playtest, other: Playtest) -> Playtest:
    is_named = f" and {other.players} and " in f" and {kept.players} and "
    is_said = f"\n{other.notes}\n" in f"\n{kept.notes}\n"
    return changed(
        kept,
        players=kept.players if is_named else " and ".join(filter(None, (kept.players, other.players))),
        notes=kept.notes if is_said else f"{kept.notes}\n{other.notes}".strip(),
    )


def _is_like(earlier: Scenario, later: Scenario) -> bool:
    unmoved = sum(unit in later.units for unit in earlier.units)
    return (earlier.folder, earlier.map) == (later.folder, later.map) and 2 * unmoved > len(earlier.units)


class Filing:
    """Adds games to one scenario. `scenario` is how it stands with those so far."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self._now = scenario, version_of(scenario)
        kept = versions.readable(scenario)
        self._numbers = {version_of(each): number for number, each in kept.items()}
        self._forms = [scenario, *kept.values()]

    def knows(self, game: Returned) -> bool:
        return game.version == self._now or game.version in self._numbers

    def owns(self, game: Returned) -> bool:
        """Whether it is a game of this scenario, in any version."""
        if self.knows(game) or any(each.title == game.scenario.title for each in self._forms):
            return True
        # It may have been given another title since it was sent.
        copy = sent.recall(game.version)
        return copy is not None and any(_is_like(copy.scenario, each) for each in self._forms)

    def add(self, game: Returned | Filed) -> Filed:
        if isinstance(game, Filed):
            return game
        try:
            self._refuse_twice(game.playtest)
            number = self._number_for(game)
            self.scenario = versions.record(self.scenario, number, game.playtest)
        except HexwrightError as error:
            return Filed(game.path, str(error))
        words = game_in_words(game.scenario, replace(game.playtest, notes=""))
        return Filed(game.path, f"{words}.", versions.title_of(self.scenario, number))

    def _refuse_twice(self, playtest: Playtest) -> None:
        moves = _moves(playtest.game)
        for number, version in enumerate(self.scenario.versions):
            for index, kept in enumerate(version.playtests):
                if kept.game and _moves(kept.game) == moves:
                    merged = _with_comments_of(kept, playtest)
                    self.scenario = versions.amend(self.scenario, number, index, merged)
                    title = quoted(versions.title_of(self.scenario, number))
                    added = " Its comments have been added." * (merged.notes != kept.notes)
                    raise HexwrightError(f"This game is under {title} already.{added}")

    def _number_for(self, game: Returned) -> int:
        if game.version in self._numbers:
            return self._numbers[game.version]
        if game.version == self._now:
            self.scenario, number = versions.as_version(self.scenario)
        elif not self.owns(game):
            raise HexwrightError(f"It is a game of another scenario, {quoted(game.scenario.title)}.")
        else:
            if copy := sent.recall(game.version):
                earlier, name = copy.scenario, f"Sent {copy.date}"
            elif game.is_result:
                # Its page was made on another computer.
                earlier, name = game.scenario, f"Played {game.playtest.date}"
            else:
                raise HexwrightError("It was played on another version, which is not among those kept.")
            number, self.scenario = len(self.scenario.versions), versions.adopt(self.scenario, earlier, name)
        self._numbers[game.version] = number
        return number


def replayed(played: Scenario, playtest: Playtest) -> History:
    """A recorded game of a version, to watch. Raises `HexwrightError`."""
    try:
        return Code.read(MARK + playtest.game).played(prepare(played))
    except BadCode:
        cause = "The rules have changed since it was played, or its “game” line in the file has."
        raise HexwrightError(f"{cause} Its result still counts.") from None

"""Games by link as this computer keeps them: a file for each game and side, with a line that describes it."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.checks import prepare
from hexwright.engine.play import sent
from hexwright.engine.play.by_link import TURN_SUFFIX, LinkGame, is_news
from hexwright.engine.play.codes import MARK, BadCode, Code, version_of
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.saving import stamp_of

_ADDRESS = re.compile(rf"https?://[^\s#<>\"]{{1,500}}(?={MARK})")


class Received(NamedTuple):
    play: LinkGame
    address: str
    """Of the page that the opponent plays in, if their link had one. Replies lead there too."""
    is_known: bool
    """Whether this computer has played this side of the game before."""
    is_old: bool
    """Whether the turn had come before, so that `play` is the game as it was kept."""


def _folder() -> Path:
    return library.home() / "by-link"


def file_for(code: Code) -> Path:
    """Both players of a game may share a computer."""
    game = zlib.crc32(ascii([code.version, code.seed]).encode())
    return _folder() / f"{game:08x}-{code.side}{TURN_SUFFIX}"


def _is_invitation(play: LinkGame) -> bool:
    return len(play.history) == 1 and play.awaits_sending


def text_of(play: LinkGame, address: str) -> str:
    game = play.history.game
    side = play.setup.sides[game.first_side_of(play.side)].title
    state = (
        "over" if game.outcome() else "their move" if play.is_sent or _is_invitation(play) else "your move"
    )
    line = f"{play.setup.scenario.title}, as {side}: turn {max(1, game.round)}, {state}"
    return f"{' '.join(line.replace('#', '').split())}\n{address}{MARK}{play.code.word}\n"


def listed() -> dict[Path, str]:
    """Each kept game with its line, the latest first."""
    found = []
    for path in _folder().glob(f"*{TURN_SUFFIX}"):
        with suppress(HexwrightError, OSError):
            found.append((path.stat().st_mtime, path, read_utf8(path).partition("\n")[0]))
    return {path: f"{line} ({date.fromtimestamp(when)})" for when, path, line in sorted(found, reverse=True)}


def remove(path: Path) -> None:
    """Raises `FileError`."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"It cannot be removed: {error.strerror}.") from None


def _candidates(version: str, scenarios: Iterable[Scenario], files: Iterable[Path]) -> Iterator[Scenario]:
    """Those that are quickest to try come first."""

    def forms(scenario: Scenario) -> list[Scenario]:
        return [versions.bare(scenario), *versions.readable(scenario).values()]

    if copy := sent.recall(version):
        yield copy.scenario
    for scenario in scenarios:
        yield from forms(scenario)
    for path in dict.fromkeys([*files, *library.files_of("scenario").values()]):
        with suppress(HexwrightError):
            yield from forms(open_scenario(path).scenario)


def receive(text: str, scenarios: Iterable[Scenario] = (), files: Iterable[Path] = ()) -> Received:
    """Open a link or a turn file, and change nothing. Raises `HexwrightError`.

    A turn holds no scenario. That is sought in what has been sent, in `scenarios` and `files`, and in the library.
    """
    code = Code.read(text)
    if code.side < 0:
        raise BadCode("This is not a turn of a game by link.")
    kept, own = "", None
    if stamp_of(file_for(code)):
        # A turn holds the whole game, and so mends a kept one that is damaged.
        with suppress(HexwrightError):
            own = Code.read(kept := read_utf8(file_for(code)))
    if is_old := bool(own and not is_news(own, code)):
        code = own or code
    found = (each for each in _candidates(code.version, scenarios, files) if version_of(each) == code.version)
    if (scenario := next(found, None)) is None:
        raise BadCode(
            "This turn is from a scenario, or a version of one, that is not on this computer. Open the "
            "scenario that your opponent has, and try again. Or open the turn in the page that they play in."
        )
    address = _ADDRESS.search(text) or _ADDRESS.search(kept)
    return Received(LinkGame.of(prepare(scenario), code), address[0] if address else "", bool(own), is_old)

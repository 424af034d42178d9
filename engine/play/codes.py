"""A game as one short word, for a link or a small file.

A step is kept as its place among the legal actions, so the word names no card, unit or hex.
"""

import base64
import json
import re
import zlib
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play.history import History
from hexwright.engine.play.step_records import StepRecord, checksum
from hexwright.schema.base.data import EMPTY, freeze
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.layers import trigger_order
from hexwright.schema.catalog.rulebook import self_contained
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.sheet import SheetDesign

CODE_FORMAT = 1
MAX_CODE_LETTERS = 200_000
MARK = "#turn="
"""What comes before the word. A browser never sends this part of an address to the host."""

_NOT_PLAYED = ("format", "text", "about", "labels", "unenforced", "site")
_DAMAGED = "This turn is cut short or has been altered. Ask for it again, as a file if it came as a link."
_numbers: WeakKeyDictionary[StepRecord, int] = WeakKeyDictionary()


class BadCode(HexwrightError):
    """A link or a turn file cannot be used."""


def for_players(scenario: Scenario) -> Scenario:
    """With its rules inside it, and nothing that is the designer's own or that names a file."""
    text = freeze({code: replace(words, notes="", extra=EMPTY) for code, words in scenario.text.items()})
    shared = replace(self_contained(scenario), text=text, art="", sheet=SheetDesign())
    return replace(shared, m44=EMPTY, locks=(), extra=EMPTY)


def version_of(scenario: Scenario) -> str:
    """Eight letters that change with whatever decides how a scenario plays, and not with its words or art."""
    shared = for_players(scenario)
    played = {key: value for key, value in write_record(shared).items() if key not in _NOT_PLAYED}
    # A game file has 2.0 as 2.
    data = json.loads(json.dumps(played), parse_float=lambda text: f"{float(text):g}", parse_int=str)
    return checksum([data, trigger_order(shared.rules)])


class Code(NamedTuple):
    version: str
    seed: int
    seats: dict[str, str]
    steps: list[int]
    check: str
    """Of the position that the steps lead to."""
    side: int = -1
    """In play by link: whom it is for, by the side that they sat down with."""
    seen: tuple[int, int] = (1, 1)
    """How long the history was when each last sent it."""
    orders: tuple[str, str] = ("", "")
    """Each one's standing orders."""

    @classmethod
    def of(cls, history: History, version: str) -> "Code":
        """Raises `BadCode` if a referee has taken a step."""
        steps = [_number(history, index) for index in range(1, len(history))]
        check = next(step.check for step in reversed(history.steps) if step.check)
        return cls(version, history.seed, dict(history.seats), steps, check)

    @property
    def word(self) -> str:
        """Only letters and digits, which no chat program takes for markup or for the end of a link."""
        packed = zlib.compress(json.dumps([CODE_FORMAT, *self], separators=(",", ":")).encode(), 9)
        return base64.b32encode(bytes(-len(packed) % 5) + packed).decode().lower()

    @classmethod
    def read(cls, text: str) -> "Code":
        """From a link, a turn file or a whole message, even if a mail program has wrapped it. Raises `BadCode`."""
        if len(text) > MAX_CODE_LETTERS:
            raise BadCode("This is far too long to be a turn.")
        found = re.search(r"(?:#|%23)turn(?:=|%3d)([a-z2-7]*)", re.sub(r"[\s>\0]", "", text).lower())
        if not found:
            raise BadCode(f"This is not a turn. The link or the file for one has “{MARK}” in it.")
        word, unpacker = found[1][: len(found[1]) // 8 * 8], zlib.decompressobj()
        try:
            plain = unpacker.decompress(base64.b32decode(word.upper()).lstrip(b"\0"), 5 * MAX_CODE_LETTERS)
            data = json.loads(plain) if unpacker.eof else None
        except (zlib.error, ValueError, RecursionError):
            data = None
        match data:
            case [int(format_), *_] if format_ > CODE_FORMAT:
                raise BadCode("This turn was made by a newer Hexwright. Ask the designer for the new page.")
            case [
                _,
                str(),
                int(),
                dict(),
                list(steps),
                str(),
                -1 | 0 | 1,
                [int(), int()],
                [str(), str()],
            ] if all(isinstance(step, int) and step >= 0 for step in steps) and all(
                0 < seen <= len(steps) + 1 for seen in data[7]
            ):
                return cls._make((*data[1:7], tuple(data[7]), tuple(data[8])))
        raise BadCode(_DAMAGED)

    def played(self, setup: Setup) -> History:
        """Every step is played again. Raises `BadCode` if the rules do not lead to the same position."""
        history = History(Game(setup, self.seed))
        history.seats = {player: str(self.seats.get(player, "")) for player in setup.players}
        try:
            for number in self.steps:
                action = history[-1].shown.legal_actions()[number >> 3]
                watched = frozenset(side for side in (0, 1) if number >> 1 + side & 1)
                history.apply(action, by_hand=bool(number & 1), watched=watched)
                _numbers[history.steps[-1]] = number
            is_same = Code.of(history, self.version).check == self.check
        except Exception:  # A step that is not on offer, or a rule that breaks.
            is_same = False
        if not is_same:
            raise BadCode(
                "This game was played with another release of Hexwright, and would go differently here. "
                "Both players need the same page."
            )
        return history


def _number(history: History, index: int) -> int:
    """A step's place among the legal actions, then a bit for each side that was watched, and one if by hand."""
    step, watched = history.steps[index], 0
    if step not in _numbers:
        legal = history[index - 1].shown.legal_actions()
        if step.action not in legal:
            raise BadCode("A game in which the referee has taken a step cannot be sent as a turn.")
        if (entry := history[index]).is_stand_in and (asked := entry.shown.decision):
            # A stand-in for the other side may wait under this one.
            waiting = (each for each in entry.shown.stack if isinstance(each, type(asked)))
            watched = sum({1 << each.side for each in waiting})
        _numbers[step] = legal.index(step.action) << 3 | watched << 1 | step.by_hand
    return _numbers[step]

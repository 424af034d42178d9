"""Game logs: the scenario with its rules, the seed and every action. One replays with nothing else.

A saved game is the log of its steps so far.
"""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.bots.playing import Observer, summary
from hexwright.engine.checks import Unplayable, prepare
from hexwright.engine.core.actions import Action, Event, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.outputs import Kind, kind_in, write_output
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.files import read_text

LOG_FORMAT = 1
MAX_LOG_BYTES = 64_000_000


def fingerprint(game: Game, events: list[Event]) -> str:
    """A short check of what an action led to. It leaves wording out, so a reworded log still replays."""
    facts = [event._replace(text="") for event in events], game.scores
    return f"{zlib.crc32(json.dumps(facts).encode()):08x}"


class Recorder:
    """An observer that keeps a game's steps. Each is written out once, so saving again and again is cheap."""

    def __init__(self) -> None:
        self.seats: Mapping[str, str] = {}
        """Who plays, by player: a bot's name, or nothing for a person."""
        self.steps: list[bytes] = []
        self._scenario: tuple[Setup, bytes] | None = None

    def __call__(self, game: Game, action: Action | None, events: list[Event], by_hand: bool = False) -> None:
        step = _written(game, action) if action else {"do": "set-up"}
        told = " ".join(filter(None, (tell(game, event) for event in events)))
        hand = {"by_hand": True} if by_hand else {}
        self.steps.append(_encoded({**step, **hand, "check": fingerprint(game, events), "told": told}))

    def action(self, game: Game, step: int) -> Action:
        return _action(game, json.loads(self.steps[step]))

    def told(self, step: int) -> str:
        return str(json.loads(self.steps[step]).get("told", ""))

    def rewind(self, count: int) -> None:
        """Keep only so many steps. Set-up is the first."""
        del self.steps[count:]

    def save(self, game: Game, path: Path) -> None:
        content = self.content(game)
        write_output(path, content, kind_in(content) or Kind.GAME)

    def content(self, game: Game) -> bytes:
        if self._scenario is None or self._scenario[0] is not game.setup:
            self._scenario = game.setup, _encoded(write_record(game.setup.self_contained))
        head = {"kind": "game-log", "format": LOG_FORMAT, "seed": game.seed, "result": summary(game)}
        if self.seats:
            head["seats"] = {player: bot or None for player, bot in self.seats.items()}
        lines = [b"%s: %s," % (_encoded(key), _encoded(value)) for key, value in head.items()]
        body = [b'"scenario": %s,' % self._scenario[1], b'"steps": [', b",\n".join(self.steps), b"]}", b""]
        return b"\n".join([b"{", *lines, *body])


def _encoded(data: Data) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "replace")


def _written(game: Game, action: Action) -> dict[str, Data]:
    given = {
        key: value for key, value in action._asdict().items() if value != Action._field_defaults.get(key)
    }
    if "hex" in given:
        given["hex"] = game.grid.label(action.hex)
    return {"do": given.pop("verb"), **given}


def _action(game: Game, step: dict[str, Data]) -> Action:
    place = game.setup.scenario.board.parse(step["hex"]) if "hex" in step else None
    return Action(
        str(step["do"]),
        int(step.get("unit", -1)),
        game.grid.number(place) if place else -1,
        int(step.get("target", -1)),
        str(step.get("option", "")),
        int(step.get("amount", 0)),
    )


def _read(path: Path) -> dict[str, Data]:
    try:
        log = json.loads(read_text(path, MAX_LOG_BYTES))
    except json.JSONDecodeError as error:
        raise FileError(path, "This is not a game log, or it is cut short.", error.lineno) from None
    except (ValueError, RecursionError):
        log = None
    if not isinstance(log, dict) or log.get("kind") != "game-log":
        raise FileError(path, "This is not a game log or a saved game. “hexwright play --log” writes one.")
    if isinstance(log.get("format"), int) and log["format"] > LOG_FORMAT:
        raise FileError(path, "The log was written by a newer Hexwright. Update Hexwright to replay it.")
    shapes = {"format": int, "seed": int, "result": dict, "scenario": dict, "steps": list}
    for key, shape in shapes.items():
        if not isinstance(log.get(key), shape) or log[key] == []:
            raise FileError(path, f"The log is damaged: its “{key}” is missing or cannot be read.")
    return log


class Replayed(NamedTuple):
    game: Game
    recorder: Recorder
    """It has the log's steps and seats, and can go on from them."""
    by_hand: list[bool]
    """For each step, whether a person's click or command began with it."""


def replay(path: Path, observer: Observer | None = None) -> Game:
    """Play a log again, checking every step. Raises `FileError` at the first that differs."""
    return reopen(path, observer).game


def reopen(path: Path, observer: Observer | None = None) -> Replayed:
    """The same, with all that it takes to play on and save again."""
    log, recorder = _read(path), Recorder()
    try:
        game = Game(prepare(read_scenario(log["scenario"])), log["seed"])
    except Unplayable as error:
        raise FileError(path, str(error)) from None
    for number, step in enumerate(log["steps"]):
        try:
            action, expected = _action(game, step) if number else None, step["check"]
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise FileError(path, f"The log is damaged: step {number} cannot be read.") from None
        try:
            events = game.apply(action) if action else game.events
        except Refused as error:
            raise FileError(path, f"Step {number} breaks the rules: {error}") from None
        if fingerprint(game, events) != expected:
            raise FileError(path, f"Step {number} does not turn out as the log says it did.")
        recorder.steps.append(_encoded(step))
        if observer:
            observer(game, action, events)
    result = summary(game)
    if any(log["result"].get(key) != result[key] for key in ("winner", "turns", "scores", "finished")):
        raise FileError(path, "The steps do not lead to the result that the log gives.")
    seats = log["seats"].items() if isinstance(log.get("seats"), dict) else ()
    recorder.seats = {player: str(bot or "") for player, bot in seats if player in game.setup.players}
    return Replayed(game, recorder, [step.get("by_hand") is True for step in log["steps"]])

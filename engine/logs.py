"""Game logs: the scenario with its rules, the seed and every action. One replays with nothing else."""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from hexwright.engine.actions import Action, Event, Refused
from hexwright.engine.checks import Unplayable
from hexwright.engine.game import Game
from hexwright.engine.narration import tell
from hexwright.engine.playing import Observer, summary
from hexwright.schema.data import Data
from hexwright.schema.model import read_scenario
from hexwright.schema.problems import FileError
from hexwright.schema.records import write_record
from hexwright.schema.rulebook import self_contained
from hexwright.schema.storage import read_text, write_atomically

LOG_FORMAT = 1
MAX_LOG_BYTES = 64_000_000


def fingerprint(game: Game, events: list[Event]) -> str:
    """A short check of what an action led to. It leaves wording out, so a reworded log still replays."""
    facts = [event._replace(text="") for event in events], game.scores
    return f"{zlib.crc32(json.dumps(facts).encode()):08x}"


@dataclass
class Recorder:
    """An observer that keeps a game's steps."""

    steps: list[dict[str, Data]] = field(default_factory=list)

    def __call__(self, game: Game, action: Action | None, events: list[Event]) -> None:
        step = _written(game, action) if action else {"do": "set-up"}
        told = " ".join(filter(None, (tell(game, event) for event in events)))
        self.steps.append({**step, "check": fingerprint(game, events), "told": told})

    def save(self, game: Game, path: Path) -> None:
        head = {
            "kind": "game-log",
            "format": LOG_FORMAT,
            "seed": game.seed,
            "result": summary(game),
            "scenario": write_record(self_contained(game.setup.scenario)),
        }
        lines = [
            f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}," for key, value in head.items()
        ]
        steps = ",\n".join(json.dumps(step, ensure_ascii=False) for step in self.steps)
        write_atomically(path, "\n".join(["{", *lines, '"steps": [', steps, "]}", ""]))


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
        raise FileError(path, "This is not a game log. “hexwright play --log” writes one.")
    if isinstance(log.get("format"), int) and log["format"] > LOG_FORMAT:
        raise FileError(path, "The log was written by a newer Hexwright. Update Hexwright to replay it.")
    shapes = {"format": int, "seed": int, "result": dict, "scenario": dict, "steps": list}
    for key, shape in shapes.items():
        if not isinstance(log.get(key), shape):
            raise FileError(path, f"The log is damaged: its “{key}” is missing or cannot be read.")
    return log


def replay(path: Path, observer: Observer | None = None) -> Game:
    """Play a log again, checking every step. Raises `FileError` at the first that differs."""
    log = _read(path)
    try:
        game = Game(read_scenario(log["scenario"]), log["seed"])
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
        if observer:
            observer(game, action, events)
    result = summary(game)
    if any(log["result"].get(key) != result[key] for key in ("winner", "turns", "scores", "finished")):
        raise FileError(path, "The steps do not lead to the result that the log gives.")
    return game

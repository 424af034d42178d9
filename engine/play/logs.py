"""Game files. A log, a saved game and a saved event are one kind of file, which needs no other."""

import contextlib
import json
import logging
import zlib
from functools import cache, lru_cache
from pathlib import Path

from hexwright.engine.bots.playing import summary
from hexwright.engine.checks import Unplayable, prepare
from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play import format_1
from hexwright.engine.play.history import History, RoundStart
from hexwright.engine.play.positions import read_position, write_position
from hexwright.engine.play.step_records import StepRecord, checksum, encoded
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.outputs import Kind, back_up, kind_in, write_output
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.files import read_bytes, read_text
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import Stamp, stamp_of, write_atomically

LOG_FORMAT = 2
MAX_LOG_BYTES = 64_000_000


class GameFile:
    """The file that a game goes on being saved to. It never writes over what another program has put there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: Stamp | None = None
        self._differed, self._clicks = False, 0

    def open(self, *, check_all: bool = False) -> History:
        """Raises `FileError` if the file is damaged. A game that would now go differently opens all the same."""
        self._stamp = stamp_of(self.path)
        history = read_log(read_text(self.path, MAX_LOG_BYTES), self.path, check_all=check_all)
        self._differed, self._clicks = history.differs_at is not None, _clicks_in(history)
        return history

    def save(self, history: History) -> None:
        """Raises `FileError`, and leaves the file as it was."""
        content = log_of(history)
        with locked(self.path):
            if self._stamp and stamp_of(self.path) not in (self._stamp, None):
                cause = "Another program or window has changed it since it was last saved here."
                raise FileError(self.path, cause)
            # Steps that were played under other rules cannot be played again, so they get a backup.
            loses_steps = self._differed and bool(history.differs_at is None or history.why_unplayable)
            if self._stamp is None:
                write_output(self.path, content, kind_in(content) or Kind.GAME)
            else:
                # So does going back by more than one undo, as playing on from an early step does.
                if (loses_steps or _clicks_in(history) < self._clicks - 1) and stamp_of(self.path):
                    backup = back_up(self.path, read_bytes(self.path, MAX_LOG_BYTES))
                    logging.getLogger(__name__).warning("The game with its later steps is in %s.", backup)
                write_atomically(self.path, content)
            self._stamp, self._differed = stamp_of(self.path), self._differed and not loses_steps
            self._clicks = _clicks_in(history)


def read_log(text: str, path: Path, *, check_all: bool = False) -> History:
    """The game that a log's text holds. Raises `FileError`, naming `path`, if it is damaged."""
    try:
        return _open(keys_of(text, path), check_all)
    except (Unplayable, format_1.Damaged) as error:
        raise FileError(path, str(error)) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise FileError(path, "The file is damaged: part of it cannot be read.") from None


def _clicks_in(history: History) -> int:
    return sum(step.by_hand for each in (*(history.earlier or ()), history) for step in each.steps)


def replay(path: Path) -> History:
    """Open a game, and check every step of it against today's rules."""
    return GameFile(path).open(check_all=True)


@cache
def engine_checksum() -> str:
    """It changes whenever the rules' code may have. A game that this same code saved need not be played again."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return checksum([zlib.crc32(path.read_bytes()) for path in files])


def _number(text: str) -> float:
    """Other programs write 2.0 as 2, which must not change a checksum."""
    return int(number) if (number := float(text)).is_integer() else number


def _part(data: Data) -> tuple[bytes, str]:
    text = encoded(data)
    return text, checksum(json.loads(text, parse_float=_number))


@lru_cache(maxsize=2)
def _scenario_part(setup: Setup) -> tuple[bytes, str]:
    return _part(write_record(setup.self_contained))


@lru_cache(maxsize=2)
def _round_part(step: int, game: Game) -> tuple[bytes, str]:
    return _part({"step": step, **write_position(game)})


@lru_cache(maxsize=2)
def _match_part(earlier: tuple[History, ...]) -> tuple[bytes, str]:
    """Each earlier game as its own file would have it, less what the two share."""
    logs = [json.loads(log_of(history)) for history in earlier]
    for log in logs:
        del log["scenario"], log["checksum"], log["match"]
    return _part({"earlier": logs})


def log_of(history: History, **further: Data) -> bytes:
    # The screen also looks at the step before the last.
    game, start = history.game, history[max(0, len(history) - 2)].round_start or history[-1].round_start
    head = {
        "kind": "game-log",
        "format": LOG_FORMAT,
        "engine": engine_checksum(),
        "seed": history.seed,
        "result": summary(game),
        "differs_at": history.differs_at,
        "seats": {player: bot or None for player, bot in history.seats.items()},
        **further,
    }
    parts = {key: _part(value) for key, value in head.items()}
    parts |= {"scenario": _scenario_part(history.setup), "position": _part(write_position(game))}
    if start:
        step = sum(bool(each.check) for each in history.steps[: start.step])
        parts["round_start"] = _round_part(step, start.game)
    if history.earlier is not None:
        parts["match"] = _match_part(history.earlier)
    steps = [step.written for step in history.steps if step.check]
    lines, sums = [line for line, _ in steps], [each for _, each in steps]
    total = checksum({"steps": checksum(sums)} | {key: each for key, (_, each) in parts.items()})
    head_lines = [b'"%s": %s' % (key.encode(), text) for key, (text, _) in parts.items()]
    heading = b'{\n%s,\n"checksum": "%s",\n"steps": [\n' % (b",\n".join(head_lines), total.encode())
    lines[0] = heading + lines[0]
    lines[-1] += b"\n]}\n"
    return b",\n".join(lines)


def keys_of(text: str, path: Path) -> dict[str, Data]:
    """Raises `FileError` unless it is a game file whose checksums hold."""
    try:
        log = json.loads(text, parse_float=_number)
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
            raise FileError(path, f"The file is damaged: its “{key}” is missing or cannot be read.")
    if log["format"] != 1 or "checksum" in log:
        sums = [step.pop("checksum", None) if isinstance(step, dict) else None for step in log["steps"]]
        for number, (step, total) in enumerate(zip(log["steps"], sums, strict=True)):
            if checksum(step) != total:
                raise FileError(
                    path, f"The file is damaged. Step {number} has been changed since it was saved."
                )
        total = log.pop("checksum", None)
        if checksum({key: checksum(value) for key, value in (log | {"steps": sums}).items()}) != total:
            raise FileError(path, "The file is damaged: it has been changed since it was saved.")
    return log


def _open(log: dict[str, Data], check_all: bool) -> History:
    scenario = read_scenario(log["scenario"])
    try:
        setup = prepare(scenario)
    except Unplayable as error:
        # Validation may have become stricter. In format 1, only a full replay shows that this is not damage.
        is_too_large = any(each.code == "too-many-units" for each in error.problems)
        if is_too_large or (setup := assemble(scenario)).faults:
            raise
        with contextlib.suppress(Exception):
            history = _history(setup, log, True)
            if log["format"] > 1 or history.differs_at is None:
                return history
        raise
    return _history(setup, log, check_all or log.get("engine") != engine_checksum())


def _history(setup: Setup, log: dict[str, Data], check_all: bool) -> History:
    if log["format"] == 1:
        history, end = format_1.migrate(setup, log)
    else:
        history = History(Game(setup, log["seed"]), [StepRecord.read(setup.grid, s) for s in log["steps"]])
        if (check_all and history.reaches_end()) or _resumes(history, log):
            end = None
        elif check_all:
            end = read_position(setup, log["seed"], log["position"], to_show=True)
        else:
            return _history(setup, log, True)
        known = (step for step in (history.differs_at, log["differs_at"]) if step is not None)
        history.differs_at = min(known, default=None)
    if end:
        if (result := log["result"])["reason"] != format_1.NOT_OVER:
            end.end(Outcome(result["winner"], result["reason"], result["finished"]))
        map_step = max(0, (history.differs_at or 0) - 1) if log["format"] == 1 else None
        history.show(len(history) - 1, end, map_step)
    seats = log["seats"].items() if isinstance(log.get("seats"), dict) else ()
    history.seats = {player: str(bot or "") for player, bot in seats if player in setup.players}
    if "match" in log:
        history.earlier = tuple(_history(setup, each, check_all) for each in log["match"]["earlier"][:1])
        for each in history.earlier:
            each.earlier = ()
    return history


def _resumes(history: History, log: dict[str, Data]) -> bool:
    """The round's start may be missing, or hold a plug-in's object or a value that is now kept otherwise."""
    with contextlib.suppress(Exception):
        game = read_position(history.setup, history.seed, log["round_start"])
        return history.reaches_end(RoundStart(log["round_start"]["step"], game))
    return False

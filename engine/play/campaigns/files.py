"""The file of a campaign in progress. It holds the campaign, its battles and any half-finished game."""

import json
import logging
from functools import lru_cache
from pathlib import Path

from hexwright.engine.core.actions import Action
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.progress import Leg, Progress
from hexwright.engine.play.campaigns.standing import Line, Standing
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import MAX_LOG_BYTES, log_of, read_log
from hexwright.engine.play.step_records import checksum, encoded
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.catalog.outputs import Kind, back_up, write_output
from hexwright.schema.edits.references import path_from
from hexwright.schema.model.campaigns import read_campaign
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.files import read_bytes, read_text
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import Stamp, stamp_of, write_atomically

KIND, FORMAT = "campaign-progress", 1


class ProgressFile:
    """It never writes over what another program has put there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: Stamp | None = None
        self._legs, self._has_game = 0, False

    def open(self) -> tuple[Progress, History | None]:
        """With the battle that is under way, if one is. Raises `FileError`."""
        self._stamp = stamp_of(self.path)
        data = _read(self.path)
        try:
            progress = _progress(data, self.path)
            is_ready = progress.is_ready
        except (LookupError, TypeError, ValueError, AttributeError):
            raise FileError(self.path, "The file is damaged: part of it cannot be read.") from None
        game = read_log(json.dumps(data["game"]), self.path) if data.get("game") and is_ready else None
        self._note(progress, game)
        return progress, game

    def save(self, progress: Progress, game: History | None = None) -> None:
        """Raises `FileError`, and leaves the file as it was."""
        content = _head(progress, self.path.absolute().parent) + (log_of(game) if game else b"null") + b"}\n"
        with locked(self.path):
            if self._stamp is None:
                write_output(self.path, content, Kind.PROGRESS)
            elif stamp_of(self.path) not in (self._stamp, None):
                raise FileError(
                    self.path, "Another program or window has changed it since it was last saved here."
                )
            else:
                is_played_out = (
                    len(progress.legs) > self._legs and not progress.legs[-1].standing.last.at_table
                )
                drops_game = self._has_game and game is None and not is_played_out
                if (drops_game or len(progress.legs) < self._legs) and stamp_of(self.path):
                    backup = back_up(self.path, read_bytes(self.path, MAX_LOG_BYTES))
                    logging.getLogger(__name__).warning("The campaign as it stood before is in %s.", backup)
                write_atomically(self.path, content)
            self._stamp = stamp_of(self.path)
            self._note(progress, game)

    def _note(self, progress: Progress, game: History | None) -> None:
        self._legs, self._has_game = len(progress.legs), game is not None


@lru_cache(maxsize=2)
def _head(progress: Progress, folder: Path) -> bytes:
    """All but the game, which changes far more often."""
    plan = progress.plan
    data = {
        "kind": KIND,
        "format": FORMAT,
        "seed": str(progress.seed),
        "seats": progress.seats,
        "legs": [
            {"standing": write_record(standing), "answers": answers, "story": [*map(write_record, story)]}
            for standing, answers, story in progress.legs
        ],
        "campaign": write_record(plan.campaign),
        "battles": {id_: write_record(scenario) for id_, scenario in plan.scenarios.items()},
        # Only their pictures are still looked for there.
        "folders": {
            id_: path_from(folder, Path(it.folder)) for id_, it in plan.scenarios.items() if it.folder
        },
    }
    parts = data | {"checksum": _checksum(json.loads(encoded(data)))}
    return (
        b"{"
        + b"".join(b'"%s": %s,\n' % (key.encode(), encoded(each)) for key, each in parts.items())
        + b'"game": '
    )


def _checksum(data: dict[str, Data]) -> str:
    return checksum({key: data.get(key) for key in ("seed", "legs", "campaign", "battles")})


def _read(path: Path) -> dict[str, Data]:
    text = read_text(path, MAX_LOG_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if data is None and KIND in text[:100]:
        raise FileError(path, "The file is damaged: it is cut short, or has been changed since it was saved.")
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise FileError(path, "This is not a campaign in progress. “hexwright campaign start” begins one.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise FileError(path, "It was saved by a newer Hexwright. Update Hexwright to go on with it.")
    if _checksum(data) != data.get("checksum"):
        raise FileError(path, "The file is damaged: it has been changed since it was saved.")
    return data


def _progress(data: dict[str, Data], path: Path) -> Progress:
    scenarios = {
        id_: read_scenario(scenario, str(path.absolute().parent / data["folders"].get(id_, "")))
        for id_, scenario in data["battles"].items()
    }
    legs = (
        Leg(
            read_record(Standing, leg["standing"]),
            tuple(Action(*answer) for answer in leg["answers"]),
            tuple(read_record(Line, line) for line in leg["story"]),
        )
        for leg in data["legs"]
    )
    first, second = (str(seat or "") for seat in data["seats"])
    return Progress(
        Plan(read_campaign(data["campaign"]), scenarios), int(data["seed"]), (first, second), tuple(legs)
    )

"""What a playtester sends back: a game file with their comments, and the version that they played."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.play import logs
from hexwright.engine.play.codes import version_of
from hexwright.engine.play.history import History
from hexwright.schema.storage.files import read_text

MAX_COMMENT_LETTERS = 20_000


class Feedback(NamedTuple):
    version: str
    date: str
    player: str
    comments: str


def result_file(history: History, player: str, comments: str) -> bytes:
    said = (words.strip()[:MAX_COMMENT_LETTERS] for words in (player, comments))
    feedback = Feedback(version_of(history.setup.scenario), date.today().isoformat(), *said)
    return logs.log_of(history, playtest=feedback._asdict())


def feedback_in(path: Path) -> Feedback | None:
    """None for any other game file. Raises `FileError` if the file is damaged."""
    given = logs.keys_of(read_text(path, logs.MAX_LOG_BYTES), path).get("playtest")
    return (
        Feedback(*(str(given.get(key, "")) for key in Feedback._fields)) if isinstance(given, dict) else None
    )

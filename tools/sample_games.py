"""Write the samples of a new game file format: python tools/sample_games.py

They are some of the games in tests/released/1, saved again. Run it once, when the format's number is raised.
"""

import gzip
import tempfile
from pathlib import Path

from hexwright.engine.play.logs import LOG_FORMAT, GameFile

RELEASED = Path(__file__).parents[1] / "tests" / "released"
PATTERNS = (
    "*unfinished*",
    "event-at-table-3*",
    "referee-*",
    "*blown-bridge*",
    "*teams*",
    "*points-random-2*",
)


def main() -> None:
    folder = RELEASED / str(LOG_FORMAT) / "games"
    folder.mkdir(parents=True)
    for old in {path for pattern in PATTERNS for path in (RELEASED / "1" / "games").glob(pattern)}:
        with tempfile.TemporaryDirectory() as scratch:
            file = GameFile(Path(scratch, old.stem))
            file.path.write_bytes(gzip.decompress(old.read_bytes()))
            file.save(file.open())
            (folder / old.name).write_bytes(gzip.compress(file.path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()

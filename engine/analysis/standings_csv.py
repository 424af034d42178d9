"""An event's standings as CSV. No Qt."""

from pathlib import Path

from hexwright.engine.analysis.csv_rows import save_rows
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import standings
from hexwright.schema.catalog.outputs import Kind


def save_standings(game: Game, path: Path) -> None:
    """One player to a row, best first. Raises `FileError`."""
    rows = ([player[key] for key in standings.KEYS] for player in standings.as_data(game))
    save_rows(path, Kind.STANDINGS, [standings.KEYS, *rows])

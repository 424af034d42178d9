"""A batch's games as CSV, one to a row. No Qt."""

from pathlib import Path

from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.compare import side_numbers
from hexwright.engine.analysis.csv_rows import Cell, save_rows
from hexwright.engine.analysis.tally import DRAW, FAILED, UNFINISHED, Ending
from hexwright.engine.analysis.trials import first_side
from hexwright.schema.catalog.outputs import Kind

_ENDS = {DRAW: "draw", UNFINISHED: "unfinished", FAILED: "failed"}
_ENDINGS = {ending.value: ending.name.lower().replace("_", "-") for ending in Ending if ending}


def save_games(path: Path, *batches: Batch) -> None:
    """With two batches, as from a comparison, a first column tells them apart. Raises `FileError`."""
    several = len(batches) > 1
    scores = [f"{side.id}_score" for side in batches[0].trial.scenario.sides]
    head = ["game", "seed", "first", "result", "winner", "turns", *scores, "lead_changes", "error"]
    head += ["winner_name", "rounds", "ended_by"]
    rows: list[list[Cell]] = [[*["scenario"] * several, *head]]
    for which, batch in zip(("first", "second"), batches, strict=False):
        trial, causes = batch.trial, {failure.game: failure.cause for failure in batch.failures}
        ids, first = [side.id for side in trial.scenario.sides], first_side(trial.scenario)
        crossed = side_numbers(batches[0].trial, trial)[0]
        for index, result in enumerate(batch):
            winner, points = result.winner, (result.first_score, result.second_score)
            side = trial.scenario.sides[winner] if winner >= 0 else None
            row: list[Cell] = [index + 1, trial.seed_of(index), ids[first ^ trial.is_swapped(index)]]
            row += [_ENDS.get(winner, "won"), side.id if side else "", result.turns]
            row += [points[crossed], points[1 - crossed], result.lead_changes, causes.get(index, "")]
            row += [side.title if side else "", result.rounds, _ENDINGS.get(result.ending, "")]
            rows.append([*[which] * several, *row])
    save_rows(path, Kind.GAMES, rows)

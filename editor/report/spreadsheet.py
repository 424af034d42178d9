"""A batch's games as CSV, one to a row. No Qt."""

from pathlib import Path

from hexwright.editor.report.cells import Cell, save_rows
from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.compare import side_numbers
from hexwright.engine.analysis.tally import DRAW, FAILED, UNFINISHED
from hexwright.engine.analysis.trials import first_side

_ENDS = {DRAW: "draw", UNFINISHED: "unfinished", FAILED: "failed"}


def save_games(path: Path, *batches: Batch) -> None:
    """With two batches, as from a comparison, a first column tells them apart. Raises `FileError`."""
    several = len(batches) > 1
    scores = [f"{side.id}_score" for side in batches[0].trial.scenario.sides]
    head = ["game", "seed", "first", "result", "winner", "turns", *scores, "lead_changes", "error"]
    rows: list[list[Cell]] = [[*["scenario"] * several, *head]]
    for which, batch in zip(("first", "second"), batches, strict=False):
        trial, causes = batch.trial, {failure.game: failure.cause for failure in batch.failures}
        ids, first = [side.id for side in trial.scenario.sides], first_side(trial.scenario)
        crossed = side_numbers(batches[0].trial, trial)[0]
        for index, (winner, turns, *points, lead_changes) in enumerate(batch):
            start: list[Cell] = [index + 1, trial.seed_of(index), ids[first ^ trial.is_swapped(index)]]
            end: list[Cell] = [_ENDS.get(winner, "won"), ids[winner] if winner >= 0 else "", turns]
            rest: list[Cell] = [points[crossed], points[1 - crossed], lead_changes, causes.get(index, "")]
            rows.append([*[which] * several, *start, *end, *rest])
    save_rows(path, rows)

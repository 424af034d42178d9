"""A batch's games as CSV, one to a row. No Qt."""

import csv
import io
from pathlib import Path

from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.compare import side_numbers
from hexwright.engine.analysis.tally import DRAW, FAILED, UNFINISHED
from hexwright.engine.analysis.trials import first_side
from hexwright.schema.storage import write_atomically

_ENDS = {DRAW: "draw", UNFINISHED: "unfinished", FAILED: "failed"}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _text(words: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. One set to semicolons splits at those too."""
    words = " ".join(words.replace(";", ",").split())
    return f"'{words}" if words.startswith(_FORMULA_STARTS) else words


def save_games(path: Path, *batches: Batch) -> None:
    """With two batches, as from a comparison, a first column tells them apart. Raises `FileError`."""
    text = io.StringIO()
    writer, several = csv.writer(text), len(batches) > 1
    scores = [_text(f"{side.id}_score") for side in batches[0].trial.scenario.sides]
    head = ["game", "seed", "first", "result", "winner", "turns", *scores, "lead_changes", "error"]
    writer.writerow(["scenario"] * several + head)
    for which, batch in zip(("first", "second"), batches, strict=False):
        trial, causes = batch.trial, {failure.game: failure.cause for failure in batch.failures}
        ids, first = [_text(side.id) for side in trial.scenario.sides], first_side(trial.scenario)
        crossed = side_numbers(batches[0].trial, trial)[0]
        for index, (winner, turns, *points, lead_changes) in enumerate(batch):
            start = [index + 1, trial.seed_of(index), ids[first ^ trial.is_swapped(index)]]
            end = [_ENDS.get(winner, "won"), ids[winner] if winner >= 0 else "", turns]
            rest = [points[crossed], points[1 - crossed], lead_changes, _text(causes.get(index, ""))]
            writer.writerow([which] * several + start + end + rest)
    # The mark at the start is how Excel knows that the file is UTF-8.
    write_atomically(path, f"\ufeff{text.getvalue()}")

"""Named versions of a scenario, each with the results of the games that people have played on it."""

from collections.abc import Mapping

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import Record, entry, record


@record
class Playtest(Record):
    """One game, at a table or sent back as a file."""

    winner: str = entry("", "The side that won. Left out, it was a draw.", refers="id")
    scores: Mapping[str, int] = entry(EMPTY, "Each side's final score, by the side's id.", high=9999)
    date: str = entry("", "When it was played.")
    players: str = entry("", "Who played.")
    notes: str = entry("", "What was learnt from it.", long=True)
    bots: Mapping[str, str] = entry(
        EMPTY, "The bot that played a side, by the side's id. People played any other."
    )
    game: str = entry("", "Every step of a game that came as a file, packed into one line.")
    heat: str = entry("", "Where its units went, fired and died, packed in the same way.")


@record
class Version(Record):
    name: str = entry("", "What the designer calls it.")
    date: str = entry("", "When it was kept.")
    notes: str = entry("", "What it was meant to try.", long=True)
    playtests: tuple[Playtest, ...] = entry((), "The games that people have played on it.")
    snapshot: str = entry("", "The whole scenario as it then was, packed into one line.")
    rules: str = entry("", "The rules that it took from the designer's own files, packed in the same way.")

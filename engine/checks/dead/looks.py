"""Looks that there is no picture for."""

from collections.abc import Iterator

from hexwright.engine.checks.dead.entries import Reading
from hexwright.schema.base.problems import Fix, Problem, likely, quoted, suggestion
from hexwright.schema.model.looks import LOOKS, OWN_PICTURE
from hexwright.schema.model.named import Named


def problems(reading: Reading) -> Iterator[Problem]:
    for entry in reading.of(Named):
        look, path = entry.given.get("look", ""), (*entry.path, "look")
        known = LOOKS.get("units" if entry.path[-1] == "changes" else entry.table)
        if look and known is None:
            message = (
                f"“look” does nothing, since {quoted(entry.table)} are drawn with no picture of their own."
            )
            yield entry.warning("dead-key", "look", message, removable=True)
        elif look and known and look not in known and not OWN_PICTURE.match(look):
            guess = likely(look, known)
            message = f"{entry.title}: there is no picture called {quoted(look)}. {suggestion(look, known)}"
            fix = Fix(f"Change it to “{guess}”", path, guess) if guess else None
            yield Problem("warning", "unknown-look", message, path, fix=fix)

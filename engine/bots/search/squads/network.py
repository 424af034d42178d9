"""A small neural network that scores a choice from its features. `tools/training/` learns its weights."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import fsum
from operator import mul

from hexwright.engine.bots.search.squads.description import Description


@cache
def _weights() -> dict[str, list[float]]:
    """By the name of each feature, `bias` and `output`: a weight for each hidden unit."""
    found: dict[str, list[float]] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return found


def scores(descriptions: Sequence[Description]) -> list[float]:
    weights, found = _weights(), []
    # Most choices share most of their parts.
    known: dict[int, list[float]] = {}
    for description in descriptions:
        for part in description:
            if id(part) not in known:
                names = [name for name, value in zip(part._fields, part, strict=True) if value]
                values, rows = list(filter(None, part)), zip(*map(weights.__getitem__, names), strict=True)
                known[id(part)] = [fsum(map(mul, values, row)) for row in rows] or [0] * len(weights["bias"])
        hidden = map(fsum, zip(weights["bias"], *[known[id(part)] for part in description], strict=True))
        found.append(
            fsum([weight * each for weight, each in zip(weights["output"], hidden, strict=True) if each > 0])
        )
    return found

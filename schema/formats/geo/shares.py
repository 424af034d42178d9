"""How many hexes each kind of terrain gets, and which."""

import bisect
from collections.abc import Collection, Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.board import OPEN

WOOD, TOWN, HILL = "wood", "town", "hill"
KINDS = (OPEN, WOOD, TOWN, HILL)
_STEPS, _MOST_SCALE = 1200, 12


class Claim(NamedTuple):
    """The hexes that have some of a kind of terrain, from the one that it most deserves."""

    kind: str
    """One of `KINDS`, or nothing for such as marsh."""
    terrain: str
    hexes: Sequence[Hex]
    usual: int
    """How many it takes unless the designer says otherwise."""
    least: int = 0


def ranked(scores: Mapping[Hex, float], company: Sequence[float]) -> list[Hex]:
    """Best first. A hex's score gains `company[n]` once n of its neighbours are ahead of it."""
    beside, order = dict.fromkeys(scores, 0), []
    # Rounding, so that a last digit does not decide between hexes that are alike.
    queue = [(round(-score - company[0], 4), place, 0) for place, score in scores.items()]
    heapify(queue)
    while queue:
        _, place, count = heappop(queue)
        if beside.get(place) == count:
            del beside[place]
            order.append(place)
            for near in beside.keys() & place.neighbours():
                count = beside[near] = beside[near] + 1
                heappush(queue, (round(-scores[near] - company[count], 4), near, count))
    return order


def allotted(
    claims: Sequence[Claim], land: int, bare: Collection[Hex], wanted: Mapping[str, float], least_open: float
) -> list[list[Hex]]:
    """The hexes of each claim. Those with no share `wanted` grow or shrink together, to leave enough open.

    `land` is how many hexes the shares are of, and `bare` those that would be open with no claim.
    """

    def at_scale(scale: float) -> list[list[Hex]]:
        taken, found = set[Hex](), []
        for claim in claims:
            count = wanted[claim.kind] * land if claim.kind in wanted else claim.usual * scale
            # Hills lie under the rest.
            free = claim.hexes if claim.kind == HILL else [at for at in claim.hexes if at not in taken]
            found.append(list(free[: max(claim.least, round(count))]))
            taken.update(found[-1])
        return found

    def covered(step: int) -> int:
        return len(set().union(*at_scale(step * _MOST_SCALE / _STEPS)).intersection(bare))

    usual, most = _STEPS // _MOST_SCALE, len(bare) - round(wanted.get(OPEN, least_open) * land)
    if OPEN not in wanted and (wanted or covered(usual) <= most):
        return at_scale(1)
    step = bisect.bisect_right(range(_STEPS + 1), most, key=covered) - 1
    return at_scale(max(step, 0) * _MOST_SCALE / _STEPS)

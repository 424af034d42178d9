"""Seeded random boards and scenarios, for tests that hold whatever is on the table."""

import random

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import read_record
from hexwright.schema.model.board import Board
from support.battle import labels, position

TERRAIN = ["open"] * 12 + ["hill"] * 5 + ["forest", "town", "hedgerow", "river", "beach", "ocean", "void"]
OBSTACLES = [""] * 20 + ["bunker", "wire", "wire", "hedgehog", "sandbag", "bridge"]
UNITS = [
    *("infantry", "infantry", "armor", "armor", "artillery"),
    *("infantry special-forces", "infantry resistance", "armor elite-armor"),
]
MEDALS = ["temporary", "permanent", "majority", "exit", "sudden-death"]
ARRIVALS = ["turn", "roll", "paradrop", "zone-taken", "deploy", "called"]


def random_layout(seed, size=None, units=3, terrain=TERRAIN):
    """The arguments of `position` for a cluttered board, with up to so many units a side."""
    chance = random.Random(seed)
    size = size or f"{chance.randint(4, 7)}x{chance.randint(4, 7)}"
    board = {"size": size, "first_row": chance.choice(["long", "short"])}
    hexes = list(read_record(Board, board).hexes())
    ground = {place: f"{chance.choice(terrain)} {chance.choice(OBSTACLES)}".strip() for place in hexes}
    taken = chance.sample(hexes, min(2 * units, len(hexes)))
    ground |= {place: ground[place].replace("void", "open") for place in taken}

    def beside(place):
        return chance.choice([other for other in place.neighbours() if other in ground])

    def wander(place):
        return [place, *(place := beside(place) for _ in range(chance.randint(3, 9)))]

    fenced = chance.sample(hexes, chance.choice([0, len(hexes) // 3]))
    return {
        "allies": {place: chance.choice(UNITS) for place in taken[::2]},
        "axis": {place: chance.choice(UNITS) for place in taken[1::2]},
        "ground": ground,
        "board": board,
        "paths": {"road": wander(taken[0]), "railway": wander(chance.choice(hexes))},
        "edges": {tuple(sorted([p, beside(p)])): chance.choice(["wall", "hedge", "stream"]) for p in fenced},
    }


def random_scenario(seed, size=None, **more):
    """A small scenario with medals and reinforcements of any kind. It may have errors."""
    chance, layout = random.Random(f"goals {seed}"), random_layout(seed, size)

    def some_hexes():
        return labels(*chance.sample(list(map(Hex._make, layout["ground"])), chance.randint(2, 3)))

    medals = [
        {
            "at": some_hexes(),
            "kind": kind,
            "hold": 2 if kind == "sudden-death" else chance.randint(1, 2),
            "counted": chance.choice(["at-once", "at-once", "turn-start", "turn-end"]),
            **chance.choice([{}, {"side": "allies"}, {"side": "axis"}]),
        }
        for kind in chance.sample(MEDALS, 2)
    ]
    groups = [
        {
            "id": arrives,
            "side": chance.choice(["allies", "axis"]),
            "arrives": arrives,
            "turn": chance.randint(1, 3),
            "taken": "key",
            "units": chance.choices(["infantry", "armor"], k=2),
            **chance.choice([{}, {"zone": "gate"}]),
        }
        for arrives in chance.sample(ARRIVALS, 2)
    ]
    sides = [
        {"id": "allies", "seat": "bottom", "cards": chance.randint(1, 6), "medals": 3, "draws": [2]},
        {"id": "axis", "seat": "top", "cards": chance.randint(1, 6), "medals": 3},
    ]
    zones = [{"id": name, "hexes": some_hexes()} for name in ("gate", "key")]
    return position(
        **layout | {"sides": sides, "medals": medals, "zones": zones, "reinforcements": groups} | more
    )

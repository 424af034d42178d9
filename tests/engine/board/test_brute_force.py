"""Sight and movement against slow, plain calculations that share nothing with the engine's."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

import pytest

from hexwright.schema.base.hexes import Hex, disc
from support.battle import Battle
from support.boards import TERRAIN, random_layout

SOLID = {"forest", "town", "hedgerow", "bunker"}
# A hex is where all six of a·x + b·y ≤ c hold, measured from its centre at (col, 3 × row).
HALF_PLANES = [(1, 0, 1), (-1, 0, 1), (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2)]


@cache
def touched(rows, cols):
    """The hexes that a segment from (0,0) meets, by clipping it to each: 0 if crossed, ±1 if grazed."""
    run, rise, found = cols, 3 * rows, {}
    for place in disc(Hex(0, 0), Hex(0, 0).distance(Hex(rows, cols))):
        x, y = place.col, 3 * place.row
        limits = [(a * run + b * rise, c + a * x + b * y) for a, b, c in HALF_PLANES]
        if place in ((0, 0), (rows, cols)) or any(slope == 0 and room < 0 for slope, room in limits):
            continue
        low = max(0, *(Fraction(room, slope) for slope, room in limits if slope < 0))
        high = min(1, *(Fraction(room, slope) for slope, room in limits if slope > 0))
        if low <= high:
            inside = all(slope * (low + high) / 2 < room for slope, room in limits)
            found[place] = 0 if inside else 1 if run * y > rise * x else -1
    return found


def hill_group(ground, start):
    group, edge = set(), [start]
    while edge:
        place = edge.pop()
        if place not in group and "hill" in ground.get(place, ()):
            group.add(place)
            edge += place.neighbours()
    return group


def sees(ground, units, start, end, ruling):
    on_hills = "hill" in ground[start] and "hill" in ground[end]
    ridge = hill_group(ground, start) if on_hills else set()

    def obstructs(place):
        here = ground.get(place, {"void"})
        solid = place in units or bool(here & SOLID)
        if "void" in here:
            return True
        if on_hills and ruling == "height":
            return solid and "hill" in here
        return solid or ("hill" in here and not {place, end} <= ridge)

    line = touched(end.row - start.row, end.col - start.col)
    ways = {how for place, how in line.items() if obstructs(start.shifted(*place))}
    return 0 not in ways and ways != {1, -1}


@pytest.mark.parametrize("ruling", ["classic", "height"])
@pytest.mark.parametrize("seed", range(4))
def test_sight(seed, ruling):
    layout = random_layout(seed, "8x8", terrain=TERRAIN + ["hill"] * 12 * (seed % 2)) | {"edges": {}}
    battle = Battle(**layout, rules={"combat": {"with": {"hill_sight": ruling}}})
    ground = {place: set(words.split()) for place, words in layout["ground"].items()}
    units = {*layout["allies"], *layout["axis"]}
    for start, end in combinations([place for place in ground if "void" not in ground[place]], 2):
        expected = sees(ground, units, start, end, ruling)
        assert (battle.sees(start, end), battle.sees(end, start)) == (expected, expected), (start, end)


def test_sight_past_hedges_is_the_same_both_ways():
    layout = random_layout(0, "6x6", terrain=["open"])
    pairs = [pair for pair in combinations(layout["ground"], 2) if pair[0].distance(pair[1]) == 1]
    battle = Battle(**layout | {"edges": dict.fromkeys(pairs[::5], "hedge")})
    assert all(battle.sees(a, b) == battle.sees(b, a) for a, b in combinations(layout["ground"], 2))


MOVES = {"infantry": (2, 1), "armor": (3, 3), "artillery": (1, 0)}


def walks(layout, start, arm, longest):
    """Every walk that the ground allows, however long the unit's own move is."""
    ground = {place: set(words.split()) for place, words in layout["ground"].items()}
    units, found = {*layout["allies"], *layout["axis"]}, []

    def go(walk):
        for place in walk[-1].neighbours() if len(walk) <= longest else ():
            here, edge = ground.get(place, {"void"}), layout["edges"].get(tuple(sorted([walk[-1], place])))
            shut = "void" in here or (here & {"river", "bridge"}) == {"river"} or place in units
            if shut or (arm != "infantry" and (here & {"bunker", "hedgehog"} or edge == "wall")):
                continue
            on_sand = any("beach" in ground[step] for step in [*walk[1:], place])
            if ("hedgerow" in here and len(walk) > 1) or (on_sand and len(walk) > 2):
                continue
            found.append([*walk, place])
            stops = here & {"forest", "town", "hedgerow", "ocean", "wire"} or edge in ("hedge", "stream")
            if not (stops or "hedgerow" in ground[start]):
                go(found[-1])

    if not (arm == "artillery" and "bunker" in ground[start]):
        go([start])
    return found


def moves(layout, start, words):
    arm = words.split()[0]
    move, and_battle = (2, 2) if "special-forces" in words else MOVES[arm]
    road = {frozenset(pair) for pair in pairwise(layout["paths"]["road"])}
    silencing = {"ocean"} if "resistance" in words else {"ocean", "forest", "town", "hedgerow"}
    found = {}
    for walk in walks(layout, start, arm, move + 1):
        by_road = all(frozenset(pair) in road for pair in pairwise(walk))
        steps, end = len(walk) - 1 - by_road, walk[-1]
        crosses_rails = any(place in layout["paths"]["railway"] for place in walk[1:-1])
        if steps <= move and (by_road or arm == "infantry" or not crosses_rails):
            battles = (
                and_battle > 0 and steps <= and_battle and layout["ground"][end].split()[0] not in silencing
            )
            found[end] = found.get(end, False) or battles
    return found


def test_movement():
    for seed in range(80):
        layout = random_layout(seed)
        battle = Battle(**layout)
        for start, words in {**layout["allies"], **layout["axis"]}.items():
            assert battle.reach(start) == moves(layout, start, words), (seed, start, words)

"""Walls, hedges and streams: things that run between two hexes, from corner to corner."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import with_entries
from hexwright.schema.model.scenario import Edge, Scenario

Border: TypeAlias = frozenset[Hex]
"""The side that two hexes share."""
Corner: TypeAlias = frozenset[Hex]
"""The point where three hexes meet."""


def corners(place: Hex) -> list[Corner]:
    return [frozenset((place, place.step(side), place.step(side.turned(1)))) for side in Direction]


def borders_between(start: Corner, end: Corner) -> list[Border]:
    """The shortest run of hex sides from one corner to another."""

    def gap(corner: Corner) -> int:
        rows = sum(place.row for place in corner) - sum(place.row for place in end)
        cols = sum(place.col for place in corner) - sum(place.col for place in end)
        return 3 * rows * rows + cols * cols

    chain = [start]
    while (here := chain[-1]) != end:
        onward = (near for place in sorted(here) for near in corners(place) if len(near & here) == 2)
        chain.append(min(onward, key=gap))
    return [one & other for one, other in pairwise(chain)]


def draw_edges(scenario: Scenario, kind: str, borders: Iterable[Border]) -> Scenario:
    """Put one kind of edge on some borders, in place of any other. The map's rim takes none."""
    edges = list(scenario.edges)
    index_of = {frozenset(edge.between): index for index, edge in enumerate(edges)}
    for border in dict.fromkeys(borders):
        if (index := index_of.get(border)) is not None:
            if edges[index].type != kind:
                edges[index] = changed(edges[index], type=kind)
        elif all(scenario.on_map(place) for place in border):
            edges.append(Edge(type=kind, between=tuple(sorted(border))))
    return with_entries(scenario, "edges", edges)


def erase_edges(scenario: Scenario, borders: Iterable[Border]) -> Scenario:
    gone = set(borders)
    return with_entries(scenario, "edges", (it for it in scenario.edges if frozenset(it.between) not in gone))

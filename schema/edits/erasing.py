"""Taking things off the map."""

from collections.abc import Collection, Iterable
from functools import partial

from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.entries import (
    LAYERS,
    MapPart,
    Thing,
    hexes_of,
    indices_at,
    removed,
    reworked,
)
from hexwright.schema.edits.legend import symbol_at
from hexwright.schema.edits.motion import part_on
from hexwright.schema.edits.routes import cut_paths
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.board import UNPAINTED
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

# Edges and zones only outline a hex, so they go after all that lies in it.
_FROM_THE_TOP: tuple[MapPart, ...] = (
    "units",
    "medals",
    "labels",
    "obstacles",
    "paths",
    "terrain",
    "edges",
    "zones",
)


def top_layer(scenario: Scenario, place: Hex, layers: Collection[MapPart] = LAYERS) -> MapPart | None:
    """The highest of these layers that has something on a hex."""
    for layer in (layer for layer in _FROM_THE_TOP if layer in layers):
        if layer == "terrain":
            if scenario.on_map(place) and symbol_at(scenario.map, place) != UNPAINTED:
                return layer
        elif indices_at(scenario, layer, place):
            return layer
    return None


def erase_top(scenario: Scenario, rules: Rules, place: Hex, layers: Collection[MapPart] = LAYERS) -> Scenario:
    """Erase the one thing that lies on top in a hex."""
    layer = top_layer(scenario, place, layers)
    if layer is None or layer == "terrain":
        return clear(scenario, rules, [place], [layer] if layer else [])
    index = indices_at(scenario, layer, place)[-1]
    top = getattr(scenario, layer)[index]
    if layer == "paths":
        # A road goes before the river that it crosses, whichever was drawn first.
        kinds = [scenario.paths[other].type for other in indices_at(scenario, layer, place)]
        dry = [kind for kind in kinds if kind not in rules.paths or not rules.paths[kind].lays]
        return cut_paths(scenario, rules, [place], (dry or kinds)[-1])
    if layer in ("medals", "zones"):
        return reworked(scenario, layer, lambda it: _without(scenario, it, {place}) if it is top else (it,))
    return removed(scenario, layer, [index])


def clear(
    scenario: Scenario, rules: Rules, hexes: Iterable[Hex], layers: Collection[MapPart] = LAYERS
) -> Scenario:
    """Erase all that these layers have on some hexes."""
    gone = set(hexes)
    for layer in (layer for layer in _FROM_THE_TOP if layer in layers):
        if layer == "terrain":
            scenario = paint(scenario, rules, gone, None)
        elif layer == "paths":
            scenario = cut_paths(scenario, rules, gone)
        else:
            scenario = reworked(scenario, layer, partial(_without, scenario, gone=gone))
    return scenario


def _without(scenario: Scenario, thing: Thing, gone: set[Hex]) -> Iterable[Thing]:
    return (
        (thing,) if gone.isdisjoint(hexes_of(thing)) else part_on(scenario, thing, lambda at: at not in gone)
    )

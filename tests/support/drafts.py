"""A small map with some of everything on it, for tests of editing."""

from hexwright.schema.base.hexes import labels
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.source import parse_yaml

VALLEY = """\
# Drawn from memory.
kind: scenario
format: 1
text:
  en: {title: The Valley}
ruleset: card-battles
board: {size: standard, face: beach}
sides:
  - {id: allies, name: Allies, seat: bottom, cards: 6, medals: 5}
  - {id: axis, name: Axis, seat: top, cards: 4, medals: 3}
map:
  legend: {W: forest, T: town, R: river}
  rows:
    - ". W W . . . R . . . . . ."
    - " . W . . . R . . . T . ."
    - ". . . . . . R . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
paths:
  - {type: river, route: NE G1 F2 G3}
  - {type: road, route: E3 F3 G3 H3}
edges:
  - {type: wall, between: J2 J3}
obstacles:
  - {at: G3, type: bridge}
  - {at: C5, type: wire, m44: {orientation: 2}}
labels:
  - {at: J2, text: Sainte-Mère-Église}
units:
  - {at: J2, side: axis, type: infantry, mood: grim}
  - {at: B1, side: axis, type: armor}
  - {at: D8, side: allies, type: infantry, badge: special-forces}
medals:
  - {at: J2, side: allies}
  - {at: B3 C3, kind: permanent, hold: 2}
zones:
  - {id: landing, kind: entry, side: allies, hexes: A9 B9}
reinforcements:
  - {id: second-wave, side: allies, arrives: turn, turn: 3, zone: landing, units: [infantry]}
weather: rain
"""


def valley():
    return read_scenario(parse_yaml(VALLEY).data, "somewhere")


def at(scenario, names):
    """The hexes that labels such as `B1 C1` name."""
    return [scenario.board.parse(name) for name in names.split()]


def where(scenario, terrain):
    """The labels of all hexes with a terrain, in reading order."""
    return labels(place for place in scenario.board.hexes() if scenario.terrain_at(place) == terrain)


def exits(scenario, kind):
    """A network as `{"G1": "NE SW"}`."""
    network = networks(scenario.paths).get(kind, {})
    return {place.label: " ".join(side.name for side in sorted(sides)) for place, sides in network.items()}


def units(scenario):
    return {unit.at.label: f"{unit.side} {unit.type}" for unit in scenario.units}

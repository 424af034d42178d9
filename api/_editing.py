"""Edits by hex label. Each gives a new scenario, and leaves the one that it was given as it is."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import value_at
from hexwright.schema.base.hexes import Hex, line
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import entries, keyed, pieces, routes, terrain, variants
from hexwright.schema.model.scenario import Scenario, Unit


def _hex(scenario: Scenario, label: str) -> Hex:
    place = scenario.board.parse(label)
    if place is None or not scenario.on_map(place):
        raise HexwrightError(f"There is no hex {quoted(label)} on this map.")
    return place


def _hexes(scenario: Scenario, labels: str | Iterable[str]) -> list[Hex]:
    words = labels.replace(",", " ").split() if isinstance(labels, str) else labels
    return [_hex(scenario, label) for label in words]


def _known(name: str, noun: str, names: Collection[str]) -> str:
    if name.lower() not in names:
        raise HexwrightError(f"There is no {noun} called {quoted(name)}. {suggestion(name, names)}")
    return name.lower()


def _top_unit(scenario: Scenario, label: str) -> int:
    if not (there := entries.indices_at(scenario, "units", _hex(scenario, label))):
        raise HexwrightError(f"There is no unit at {quoted(label)}.")
    return there[-1]


def _stacking_for(scenario: Scenario, unit: Unit) -> int:
    """How many units a hex holds, if there is room for this one in its own."""
    most = assemble(scenario).combat.stacking
    if not pieces.has_room(scenario, unit, most):
        raise HexwrightError(f"There is no room for another unit at {quoted(unit.at.label)}.")
    return most


def paint(scenario: Scenario, kind: str | None, hexes: str | Iterable[str]) -> Scenario:
    """Paint a terrain on hexes such as `"C3 C4"`. None bares the board."""
    rules = rules_for(scenario)
    kind = None if kind is None else _known(kind, "terrain", rules.terrain)
    return terrain.paint(scenario, rules, _hexes(scenario, hexes), kind)


def draw_path(scenario: Scenario, kind: str, hexes: str | Iterable[str]) -> Scenario:
    """Draw a river, road or railway through some hexes. It runs straight between those that do not touch."""
    rules, stops = rules_for(scenario), _hexes(scenario, hexes)
    chain = stops[:1] + [place for start, end in pairwise(stops) for place in line(start, end)[1:]]
    return routes.draw_path(scenario, rules, _known(kind, "path", rules.paths), chain)


def add_unit(scenario: Scenario, at: str, side: str, kind: str, **fields: Any) -> Scenario:
    """Set up a unit. `fields` are further keys of a unit in the file, such as `badge` or `figures`."""
    place = _hex(scenario, at)
    side = _known(side, "side", [each.id for each in scenario.sides])
    kind = _known(kind, "unit type", rules_for(scenario).units)
    data = {**fields, "at": place.label, "side": side, "type": kind}
    unit = read_record(Unit, data, keyed.context_of(scenario))
    return pieces.place_unit(scenario, unit, _stacking_for(scenario, unit))


def move_unit(scenario: Scenario, at: str, to: str) -> Scenario:
    """Move the top unit of a hex."""
    index, place = _top_unit(scenario, at), _hex(scenario, to)
    most = _stacking_for(scenario, changed(scenario.units[index], at=place))
    return pieces.move_unit(scenario, index, place, most)


def remove_unit(scenario: Scenario, at: str) -> Scenario:
    """Take the top unit off a hex."""
    return entries.removed(scenario, "units", [_top_unit(scenario, at)])


def change(scenario: Scenario, path: str, value: Any) -> Scenario:
    """Put a value where the file would have it, as in `change(scenario, "sides.axis.medals", 6)`.

    An entry of a list is named by its `id`, or by its position from 0; `+` adds one. None removes a value.
    """
    keys: list[str | int] = []
    data = write_record(scenario)
    for step in path.split("."):
        keys.append(_position(data or [], step) if isinstance(data, list) or step == "+" else step)
        data = value_at(data, (keys[-1],))
    return keyed.set_at(scenario, tuple(keys), value)


def _position(items: list[Any], step: str) -> int:
    if step == "+":
        return len(items)
    if step.isdecimal() and int(step) < len(items):
        return int(step)
    ids = [str(value_at(item, ("id",)) or position) for position, item in enumerate(items)]
    return ids.index(_known(step, "entry", ids))


def with_variant(scenario: Scenario, name: str, /, **parameters: Any) -> Scenario:
    """Switch on a variant, by its id or the path of its file, and set some of its parameters."""
    scenario = variants.switch_on(scenario, name)
    variant = variants.id_of(scenario, name)
    for parameter, value in parameters.items():
        scenario = variants.set_parameter(scenario, variant, parameter, value)
    return scenario

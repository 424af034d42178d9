"""The names that a scenario and its rules give to things."""

from collections.abc import Collection

from hexwright.engine.language import shorthand
from hexwright.schema.model.board import VOID
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

SCENARIO_KINDS = ("side", "zone", "group")
"""What only a scenario names. A variant checked by itself may refer to any."""


def known_names(scenario: Scenario, rules: Rules) -> dict[str, Collection[str]]:
    """All that a field can refer to, by the field's `refers`."""
    return {
        "side": [side.id for side in scenario.sides],
        "zone": [zone.id for zone in scenario.zones],
        "group": [group.id for group in scenario.reinforcements],
        "unit": rules.units,
        "badge": rules.badges,
        "terrain": [*rules.terrain, VOID],
        "obstacle": rules.obstacles,
        "path": rules.paths,
        "edge": rules.edges,
        "card": rules.cards,
        "ground": [*rules.terrain, *rules.obstacles, *rules.paths],
        "counter": [*rules.counters, *shorthand.implied(rules).get("counters", ())],
        "table": rules.tables,
        "choice": rules.choices,
        "figure": rules.figures,
        "trait": rules.traits,
        "deck": rules.decks,
        "strategy-card": rules.strategy,
        "operation": rules.operations,
        "tag": {*rules.units, *rules.badges, *rules.traits, *(k.unit_class for k in rules.units.values())},
        "face": {face for die in ("", *rules.dice) for face in rules.faces_of(die)},
        "die": rules.dice,
        "marker": rules.markers,
        "script": rules.scripts,
        "class": {kind.unit_class for kind in rules.units.values()},
    }

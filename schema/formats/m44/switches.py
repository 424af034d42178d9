"""Writing a scenario's variants as the options of a .m44 file."""

from collections.abc import Iterator

from hexwright.schema.base.data import Data
from hexwright.schema.base.hexes import label_from_bottom
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.formats.m44.options import AIRDROP, SLOW_LANDING, is_in_force, variant_for
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.troops import UnitWriter
from hexwright.schema.model.scenario import Group, Scenario
from hexwright.schema.model.variants import VariantUse

Meaning = tuple[str, dict[str, Data]]
"""A variant's id, and the value of every parameter, with sides by their ids."""


def meaning_of(use: VariantUse, scenario: Scenario) -> Meaning:
    if (variant := readable_variant(use, scenario.folder)) is None:
        return use.id, {}
    sides: dict[str, str] = {side.seat: side.id for side in scenario.sides}
    second = next(side for side in sides.values() if side != scenario.first)
    words = {**sides, "first": scenario.first, "second": second}
    values = variant.values(use.settings)
    for name, parameter in variant.parameters.items():
        if parameter.type == "side":
            values[name] = "" if values.get("both") else words.get(values[name], values[name])
    return use.use, values


def option_zone_ids() -> list[str]:
    return [row["zone"] for row in table("options").values() if "zone" in row]


def paradrops(scenario: Scenario) -> list[Group]:
    """The groups that the `airdrop` option can stand for: one side's drops before the first turn."""
    drops = [
        g for g in scenario.reinforcements if g.arrives == "paradrop" and g.turn == 1 and g.units and g.side
    ]
    return [group for group in drops if group.side == drops[0].side]


def _every_option(scenario: Scenario) -> Iterator[tuple[str, Data]]:
    for key, row in table("options").items():
        if "zone" in row:
            if (zone := scenario.zone(row["zone"])) and zone.hexes:
                yield key, [label_from_bottom(place, scenario.board.rows) for place in zone.hexes]
        elif "side" in row:
            yield from ((key, side) for side in ("ALLIES", "AXIS", *["ALL"] * (row["use"] == "slow-armor")))
        else:
            yield key, row.get("value", True)


def options_of(
    scenario: Scenario, kept: Part, unit_writer: UnitWriter
) -> tuple[dict[str, Data], dict[str, Data]]:
    """The options that lie outside `game_info`, and those in it. One that has no variant is written as it was."""
    in_force = [meaning_of(use, scenario) for use in scenario.variants if use.enabled]

    def meaning(key: str, value: Data) -> Meaning | None:
        use = variant_for(key, Part.of(value)) if is_in_force(key, Part.of(value)) else None
        return meaning_of(use, scenario) if use else None

    outside, inside = kept["options"].mapping(), kept["game_info"]["options"].mapping()
    given = outside | inside
    wanted = {key: value for key, value in given.items() if key != AIRDROP and not meaning(key, value)}
    for key, value in _every_option(scenario):
        if (means := meaning(key, value)) in in_force:
            is_as_it_was = key in given and meaning(key, given[key]) == means and not isinstance(value, list)
            wanted[key] = given[key] if is_as_it_was else value
    if drops := paradrops(scenario):
        idle = next((values.get("turns", 0) for name, values in in_force if name == SLOW_LANDING), 0)
        wanted[AIRDROP] = unit_writer.airdrop(drops, Part.of(given.get(AIRDROP)), idle)
    wanted = {key: wanted[key] for key in (*given, *wanted) if key in wanted}
    strays = {key: value for key, value in wanted.items() if key in outside and key not in inside}
    return strays, {key: value for key, value in wanted.items() if key not in strays}

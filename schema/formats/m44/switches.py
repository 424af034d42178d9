"""Writing a scenario's variants as the options of a .m44 file."""

from collections.abc import Iterator
from contextlib import suppress

from hexwright.schema.base.data import Data, freeze, merged, thaw
from hexwright.schema.base.hexes import label_from_bottom
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.catalog.rulebook import TYPE_TABLES
from hexwright.schema.formats.m44 import reserves
from hexwright.schema.formats.m44.editions import is_imported, is_outdated
from hexwright.schema.formats.m44.forces import AIRDROP, DROPS
from hexwright.schema.formats.m44.options import (
    COMMONWEALTH,
    IDLE_TURNS,
    REGROUPING,
    SLOW_LANDING,
    options_in_force,
    variants_by_option,
)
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


def _drops_of(key: str, scenario: Scenario) -> list[Group]:
    drops = [
        group
        for group in scenario.reinforcements
        if (group.arrives, group.turn, group.condition) == ("paradrop", 1, DROPS[key])
        and group.units
        and group.side
    ]
    return [group for group in drops if group.side == drops[0].side]


def paradrops(scenario: Scenario) -> list[Group]:
    """The groups that options can stand for: one side's drops before the first turn, and one side's at dawn."""
    return [group for key in DROPS for group in _drops_of(key, scenario)]


def written_out(scenario: Scenario) -> Iterator[VariantUse]:
    """The variants of options that the scenario does not list, but has in its own rules."""
    rules = thaw(scenario.rules)
    for row in table("options").values() if rules.keys() - set(TYPE_TABLES) else ():
        for side in ("allies", "axis") if "side" in row else ("",):
            settings = {**row.get("with", {}), **({row["side"]: side} if side else {})}
            use = VariantUse(use=row.get("use", ""), settings=freeze(settings))
            if use.use and (variant := readable_variant(use, "")):
                changes = {
                    key: value
                    for key, value in thaw(variant.changes(use.settings)).items()
                    if key != "paragraphs"
                }
                if changes and merged(rules, changes) == rules:
                    yield use


def _is_like(said: Meaning, wanted: Meaning) -> bool:
    """Whether it is the same variant for the same sides. The briefing gives any other setting."""
    sides = (key for key, value in wanted[1].items() if value in ("allies", "axis", "") or key == "both")
    return said[0] == wanted[0] and all(said[1].get(key) == wanted[1][key] for key in sides)


def _ways_to_say(meaning: Meaning, scenario: Scenario, writer: UnitWriter) -> Iterator[dict[str, Data]]:
    """Options that may give a variant."""
    name, values = meaning
    sets = {
        key: str(values.get(row["sets"])).upper()
        for key, row in table("options").items()
        if name in row.get("of", ())
    }
    for key, row in table("options").items():
        if row.get("use") != name:
            continue
        value: Data = row.get("value", True)
        if key in (reserves.BREAKTHROUGH, reserves.SUPPLY_TRAIN):
            value = reserves.option_for(key, values, scenario, writer)
        elif "zone" in row:
            zone = scenario.zone(row["zone"])
            value = [label_from_bottom(place, scenario.board.rows) for place in (zone.hexes if zone else ())]
        elif "side" in row:
            value = str(values.get(row["side"]) or "ALL").upper()
        elif "fields" in row:
            value = {field: thaw(values.get(parameter)) for field, parameter in row["fields"].items()}
            value |= {"side": str(value["side"]).upper()} if "side" in value else {}
            for word, parameter in row.get("marks", {}).items():
                value |= {"option": word} if values[parameter] else {}
            for field, parameters in row.get("ticks", {}).items():
                value[field] = [
                    number for number, parameter in enumerate(parameters) if values.get(parameter)
                ]
        yield from ({key: value}, {key: value} | sets)


def options_of(scenario: Scenario, game: dict[str, Data], unit_writer: UnitWriter) -> dict[str, Data]:
    """The options for a scenario's variants. One that has no variant is written as it was."""
    in_force = [
        meaning_of(use, scenario) for use in (*scenario.variants, *written_out(scenario)) if use.enabled
    ]

    def meanings(options: dict[str, Data]) -> dict[str, list[Meaning]]:
        found = variants_by_option(Part.of(game | {"options": options}))
        return {key: [meaning_of(use, scenario) for use in uses] for key, uses in found.items()}

    given = Part.of(game)["options"].mapping()
    if is_outdated(scenario):
        former, names = table("first_edition")["options"], [name for name, _ in in_force]
        stale = {key for key in meanings(given) if key in former and former[key] not in names}
        # The first edition took account of these.
        outside = Part.of(scenario.m44.get("options")).mapping()
        in_force = [
            each for each in in_force if each[0] not in map(former.get, outside.keys() - given.keys())
        ]
    else:
        for_both = {name for name, values in in_force if values.get("both")}
        stale = {
            key
            for key, means in meanings(given).items()
            if any(each not in in_force and each[0] not in for_both for each in means)
        }
    # The first edition knew only one kind of drop, and kept the other.
    stale |= options_in_force(Part.of(game)).keys() & ({AIRDROP} if is_outdated(scenario) else DROPS.keys())
    wanted = {key: value for key, value in given.items() if key not in stale}
    for meaning in in_force:
        is_said = any(meaning in means for means in meanings(wanted).values())
        # In a file that was imported, the British units themselves say it.
        is_said |= meaning[0] == COMMONWEALTH and is_imported(scenario)
        for way in _ways_to_say(meaning, scenario, unit_writer):
            with suppress(FileError):  # The option does not take that side.
                is_new = not is_said or any(isinstance(value, list) for value in way.values())
                if is_new and any(
                    _is_like(each, meaning) for means in meanings(way).values() for each in means
                ):
                    wanted |= way
                    break
    idling = (REGROUPING, *[SLOW_LANDING] * is_outdated(scenario))
    for key in DROPS:
        if drops := _drops_of(key, scenario):
            idle = next((values.get(IDLE_TURNS[key], 0) for name, values in in_force if name in idling), 0)
            wanted[key] = unit_writer.airdrop(drops, Part.of(given.get(key) or None), idle)
    return {key: wanted[key] for key in (*given, *wanted) if key in wanted}

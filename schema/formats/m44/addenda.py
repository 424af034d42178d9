"""The paragraphs that an export adds to a briefing for what the format cannot hold, and reading them back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from string import Formatter
from typing import get_args

from hexwright.schema.base.codecs import as_text
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Hex, label_from_bottom
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.pieces import EXPANDED
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import (
    DEFAULT_RULESET,
    Arrival,
    Group,
    Scenario,
    Side,
    Troops,
    Zone,
    ZoneKind,
)
from hexwright.schema.model.variants import VariantUse

_START = re.compile(r"(?:House rule|Variant|Reinforcements|Zone|Growing hand) “[^”]*”(?: \(.*?\))?: ")
_VARIANT = "Variant “{name}”{settings}: {rule}"
_ZONE = "Zone “{name}” ({kind}): {hexes}."
_HAND = "Growing hand “{side}”: after its first turns it draws {draws} cards, and from then on 1."
_GROUP = "Reinforcements “{name}” ({side}): {units}. "
_ARRIVALS: dict[Arrival, str] = {
    "turn": "They arrive on turn {turn}, at {where}.",
    "roll": "From turn {turn}, roll {dice} each turn. They arrive on any {needs} or more, at {where}.",
    "paradrop": "They drop on turn {turn}, and drift up to {scatter} hexes from a hex picked at {where}.",
    "zone-taken": "From turn {turn}, once their side has “{taken}” to itself, they arrive at {where}.",
    "deploy": "Place them before the first turn, at {where}.",
    "called": "They arrive when a rule brings them on, at {where}.",
}
GROWING_HAND = "growing-hand"
"""The variant, and the cue, for what a side's `draws` also say."""
_TURN_DICE = "as many dice as the turn's number"


def is_addendum(paragraph: str) -> bool:
    return bool(_START.match(paragraph))


def _line(text: str) -> str:
    return " ".join(text.split())


def _name(text: str) -> str:
    return _line(re.sub("[“”]", '"', text))


def labels_in(scenario: Scenario, hexes: Iterable[Hex]) -> str:
    return ", ".join(label_from_bottom(place, scenario.board.rows) for place in hexes)


def house_rule(name: str, rule: str) -> str:
    return f"House rule “{_name(name)}”: {_line(rule)}"


def variant_paragraph(scenario: Scenario, use: VariantUse, rule: str) -> str:
    if (variant := readable_variant(use, scenario.folder)) is None:
        return house_rule(use.id, rule)
    if use.embedded or use.use not in library.bundled_files("variant"):
        return house_rule(variant.title, rule)
    form, values = variant.form()["properties"], variant.values(use.settings)
    said = (
        f"{form[name]['title']}: {('no', 'yes')[value] if isinstance(value, bool) else as_text(value)}"
        for name, value in values.items()
        if name in use.settings
    )
    settings = f" ({_line(text)})" if (text := "; ".join(said)) else ""
    return _VARIANT.format(name=variant.title, settings=settings, rule=_line(rule))


def zone_paragraph(scenario: Scenario, zone: Zone) -> str:
    kind = zone.kind + f", {zone.side.capitalize()}" * bool(zone.side)
    return _ZONE.format(name=_name(zone.title), kind=kind, hexes=labels_in(scenario, zone.hexes) or "none")


def hand_paragraph(side: Side) -> str:
    return _HAND.format(side=side.id.capitalize(), draws=", then ".join(map(str, side.draws)))


def _troops(rules: Rules, troops: Troops) -> str:
    kind = rules.units[troops.type].name if troops.type in rules.units else troops.type
    badge = rules.badges[troops.badge].name if troops.badge in rules.badges else troops.badge
    return (
        kind
        + f" with the {badge} badge" * bool(badge)
        + f" of {troops.figures} figures" * bool(troops.figures)
    )


def group_paragraph(scenario: Scenario, group: Group) -> str:
    counts = Counter(_troops(rules_for(scenario), each) for each in group.units)
    zone, taken = scenario.zone(group.zone), scenario.zone(group.taken)
    edge = "any place" if group.arrives == "paradrop" else "their own edge"
    words = vars(group) | {
        "name": _name(group.title),
        "side": group.side.capitalize(),
        "units": "; ".join(f"{count} × {name}" for name, count in counts.items()),
        "where": f"“{_name(zone.title)}”" if zone else edge,
        "taken": _name(taken.title) if taken else "",
        "dice": f"{group.dice} six-sided {'dice' if group.dice > 1 else 'die'}" if group.dice else _TURN_DICE,
    }
    return _line((_GROUP + _ARRIVALS[group.arrives]).format(**words))


def _fields(template: str, paragraph: str) -> dict[str, str] | None:
    """What was filled into a template."""
    parts = (
        re.escape(text) + f"(?P<{name}>.*?)" * bool(name) for text, name, _, _ in Formatter().parse(template)
    )
    match = re.fullmatch("".join(parts), paragraph[:4000])
    return match.groupdict() if match else None


def read_back(scenario: Scenario, paragraph: str) -> Scenario | None:
    """The scenario with what a paragraph says, or None if it cannot be read."""
    try:
        if said := re.match(r"Variant “([^”]*)”(?: \((.*?)\))?: ", paragraph):
            return _with_variant(scenario, said[1], said[2] or "")
        if fields := _fields(_ZONE, paragraph):
            return _with_zone(scenario, fields)
        if (fields := _fields(_HAND, paragraph)) and (side := scenario.side(fields["side"].lower())):
            grown = replace(
                side, draws=tuple(Part.of(n).number(1, 9) for n in fields["draws"].split(", then "))
            )
            sides = tuple(grown if each is side else each for each in scenario.sides)
            return replace(
                scenario, sides=sides, variants=tuple(u for u in scenario.variants if u.id != GROWING_HAND)
            )
        for arrives, template in _ARRIVALS.items():
            if fields := _fields(_GROUP + template, paragraph):
                return _with_group(scenario, arrives, fields)
    except (FileError, KeyError):
        pass  # Somebody has reworded it, or it names a type or zone that the file lacks.
    return None


def _with_variant(scenario: Scenario, title: str, said: str) -> Scenario | None:
    ids = {
        name: id_ for id_, name in library.names("variant").items() if id_ in library.bundled_files("variant")
    }
    if (variant := readable_variant(VariantUse(use=ids[title]), "")) is None:
        return None
    names = {each["title"]: name for name, each in variant.form()["properties"].items()}
    given = {
        names[key]: value for key, _, value in (each.partition(": ") for each in said.split("; ") if each)
    }
    settings = variant.tidy(given)
    if not settings.items() <= variant.values(settings).items():
        return None
    others = (use for use in scenario.variants if use.id != ids[title])
    return replace(scenario, variants=(*others, VariantUse(use=ids[title], settings=freeze(settings))))


def _with_zone(scenario: Scenario, fields: dict[str, str]) -> Scenario:
    kind, _, side = fields["kind"].partition(", ")
    kinds: dict[str, ZoneKind] = {each: each for each in get_args(ZoneKind)}
    zone = Zone(
        id=library.id_from(fields["name"]) or f"zone-{len(scenario.zones) + 1}",
        name=fields["name"],
        kind=kinds[kind],
        side=Part.of(side).side(""),
        hexes=tuple(Draft(scenario.board).hexes(Part.of(fields["hexes"].split(", ")))),
    )
    return replace(scenario, zones=(*(each for each in scenario.zones if each.title != zone.title), zone))


def _with_group(scenario: Scenario, arrives: Arrival, fields: dict[str, str]) -> Scenario | None:
    is_base = scenario.ruleset == DEFAULT_RULESET
    wider = replace(scenario, ruleset=EXPANDED) if is_base else scenario
    rules, base, units = rules_for(wider), rules_for(scenario), list[Troops]()
    types, badges = ({kind.name: id_ for id_, kind in each.items()} for each in (rules.units, rules.badges))
    for each in fields["units"].split("; "):
        if not (said := re.fullmatch(r"(\d+) × (.+?)(?: with the (.+) badge)?(?: of (\d+) figures)?", each)):
            return None
        figures = Part.of(said[4]).number(1, 99, 0) or None
        troops = Troops(type=types[said[2]], badge=badges[said[3]] if said[3] else "", figures=figures)
        units += [troops] * Part.of(said[1]).number(1, 50)
    zones = {zone.title: zone.id for zone in scenario.zones}
    where, usual = fields["where"], Group()
    if "dice" in fields:
        fields["dice"] = "0" if fields["dice"] == _TURN_DICE else fields["dice"].partition(" ")[0]
    limits = {"turn": (1, 999), "dice": (0, 30), "needs": (1, 6), "scatter": (0, 30)}
    numbers: dict[str, Data] = {
        key: Part.of(fields.get(key)).number(*limits[key], getattr(usual, key)) for key in limits
    }
    group = Group(
        id=library.id_from(fields["name"]) or f"group-{len(scenario.reinforcements) + 1}",
        name=fields["name"],
        side=Part.of(fields["side"]).side(),
        arrives=arrives,
        zone=zones[where.strip("“”")] if where.startswith("“") else "",
        taken=zones[fields["taken"]] if "taken" in fields else "",
        units=tuple(units),
        **numbers,
    )
    is_known = all(each.type in base.units and each.badge in ("", *base.badges) for each in units)
    return replace(scenario if is_known else wider, reinforcements=(*scenario.reinforcements, group))

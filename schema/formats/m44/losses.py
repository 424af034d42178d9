"""What a .m44 file cannot hold, found by reading back what is about to be written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.catalog.rulebook import TYPE_TABLES, rules_for, unit_type_of
from hexwright.schema.formats.m44.addenda import (
    GROWING_HAND,
    group_paragraph,
    hand_paragraph,
    house_rule,
    zone_paragraph,
)
from hexwright.schema.formats.m44.dates import days_of
from hexwright.schema.formats.m44.objectives import rule_of
from hexwright.schema.formats.m44.options import COMMONWEALTH
from hexwright.schema.formats.m44.pieces import EXPANDED, is_bridge
from hexwright.schema.formats.m44.switches import meaning_of, paradrops, written_out
from hexwright.schema.formats.m44.troops import without_insignia
from hexwright.schema.model.board import VOID
from hexwright.schema.model.paths import networks
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import DEFAULT_RULESET, Group, Obstacle, Scenario, Troops

_MOST_NAMED = 5


def losses(scenario: Scenario, back: Scenario) -> Iterator[str]:
    """A line for each way in which `back`, as read from the file, falls short of the scenario."""
    for line, hexes in _places(scenario, back).items():
        yield f"{line[:1].upper()}{line[1:]} ({_some(place.label for place in hexes)})."
    yield from _rules(scenario, back)
    yield from _the_rest(scenario, back)


def _places(scenario: Scenario, back: Scenario) -> dict[str, dict[Hex, None]]:
    places = defaultdict[str, dict[Hex, None]](dict)
    for line, place in (*_ground(scenario, back), *_obstacles(scenario, back), *_pieces(scenario, back)):
        places[line][place] = None
    return places


def addenda(scenario: Scenario, back: Scenario) -> Iterator[str]:
    """Paragraphs for the zones, reinforcements and hands that `back` lacks."""
    groups = list(_lost_groups(scenario, back))
    in_words = [group for group in groups if group in paradrops(scenario) or group.condition]
    named = {zone for group in groups for zone in (group.zone, group.taken)}
    for zone in scenario.zones:
        if zone.hexes and (zone.kind != "area" or zone.id in named):
            yield zone_paragraph(scenario, zone)
    yield from (group_paragraph(scenario, group) for group in groups if group not in in_words)
    for group in in_words:
        waiting = f" They wait until this is true: {group.condition}." * bool(group.condition)
        yield house_rule(group.title, group_paragraph(scenario, group).partition("): ")[2] + waiting)
    yield from (hand_paragraph(side) for side in scenario.sides if side.draws)


def _lost_groups(scenario: Scenario, back: Scenario) -> Iterator[Group]:
    rules, their_rules = rules_for(scenario), rules_for(back)
    drops = dict(zip(paradrops(scenario), back.reinforcements, strict=False))
    for group in scenario.reinforcements:
        if group not in drops or _drop_rule(group, rules) != _drop_rule(drops[group], their_rules):
            yield group


def _some(names: Iterable[str]) -> str:
    every = list(dict.fromkeys(names))
    more = f" and {len(every) - _MOST_NAMED} more" * (len(every) > _MOST_NAMED)
    return ", ".join(every[:_MOST_NAMED]) + more


def _words(name: str) -> str:
    return name.replace("-", " ").strip()


def _ground(scenario: Scenario, back: Scenario) -> Iterator[tuple[str, Hex]]:
    for place in scenario.board.hexes():
        was, now = scenario.terrain_at(place), back.terrain_at(place)
        if was != now:
            name = "hexes that are off the board become" if was == VOID else f"{_words(was)} terrain becomes"
            yield f"{name} {_words(now)}", place
    written, bridged = networks(back.paths), {each.at for each in back.obstacles if is_bridge(each.type)}
    for path, network in networks(scenario.paths).items():
        for place, sides in sorted(network.items()):
            if place not in written.get(path, ()):
                if place not in bridged:
                    yield f"the {_words(path)} is broken where no tile has both it and the terrain", place
            elif not sides <= written[path][place]:
                yield f"the {_words(path)} loses a branch where no tile has its shape", place
    for edge in scenario.edges:
        yield from ((f"the {_words(edge.type)} between hexes is left out", at) for at in edge.between[:1])


def _obstacles(scenario: Scenario, back: Scenario) -> Iterator[tuple[str, Hex]]:
    occupants = {unit.at: unit.side for unit in scenario.units}

    def rule(obstacle: Obstacle) -> tuple[Hex, str, str]:
        owner = obstacle.side or occupants.get(obstacle.at, "")
        kind = "field-bunker" if (obstacle.type, owner) == ("bunker", "") else obstacle.type
        return obstacle.at, kind.replace("rail-bridge", "bridge"), owner

    before, after = Counter(map(rule, scenario.obstacles)), Counter(map(rule, back.obstacles))
    stand_ins = {at: kind for at, kind, _ in after - before}
    for at, kind, _ in before - after:
        yield f"{_words(kind)} {f'becomes {_words(stand_ins[at])}' if at in stand_ins else 'is left out'}", at


def _unit_rule(troops: Troops, rules: Rules) -> tuple[str, int, int]:
    kind = unit_type_of(rules, troops)
    name = _words(f"{without_insignia(troops.badge)} {troops.type}")
    return name, troops.figures or kind.figures, kind.medals if troops.medals is None else troops.medals


def _pieces(scenario: Scenario, back: Scenario) -> Iterator[tuple[str, Hex]]:
    rules, their_rules = rules_for(scenario), rules_for(back)
    written = {unit.at: unit for unit in back.units}
    for unit in scenario.units:
        was, twin = _unit_rule(unit, rules), written.pop(unit.at, None)
        if twin is None:
            yield f"a unit of {was[0]} is left out", unit.at
        elif twin.side != unit.side:
            yield f"a {was[0]} can belong only to the side at the bottom", unit.at
        elif (now := _unit_rule(twin, their_rules)) != was:
            change = f"becomes {now[0]}" if now[0] != was[0] else "gets the usual figures and worth"
            yield f"{was[0]} {change}", unit.at
    kept = [rule_of(medal) for medal in back.medals]
    for medal in scenario.medals:
        if rule_of(medal) not in kept:
            yield f"a {_words(medal.kind)} medal loses some of its terms", medal.at[0]


def _rules(scenario: Scenario, back: Scenario) -> Iterator[str]:
    if {scenario.ruleset, back.ruleset} - {DEFAULT_RULESET, EXPANDED} and scenario.ruleset != back.ruleset:
        yield f"The ruleset {quoted(scenario.ruleset)}: the file is for {_words(back.ruleset)}."
    titles = {layer.named_at: layer.title for layer in layers_of(scenario)}
    written = [meaning_of(use, back) for use in back.variants]
    for number, use in enumerate(scenario.variants):
        if use.enabled and meaning_of(use, scenario) not in written:
            yield f"The variant {quoted(titles.get(('variants', number), use.id))}."
    in_force = {use.id for use in scenario.variants if use.enabled}
    in_force |= {GROWING_HAND for side in scenario.sides if side.draws} | {
        use.id for use in written_out(scenario)
    }
    for layer in layers_of(back):
        if layer.variant and layer.variant.id not in (*in_force, COMMONWEALTH):
            yield f"That {quoted(layer.title)} is off: the briefing still calls for it."
    # A type of the scenario's own is reported where it is used.
    known = rules_for(replace(back, ruleset=EXPANDED, variants=()))
    changes = [
        _words(name)
        for table, entries in scenario.rules.items()
        for name, rule in (
            entries.items() if isinstance(entries, Mapping) and table in TYPE_TABLES else [(table, entries)]
        )
        if table not in TYPE_TABLES
        or (
            (table == "cards" or name in getattr(known, table))
            and rule != back.rules.get(table, {}).get(name)
        )
    ]
    if changes:
        yield f"The scenario's own rules for: {_some(changes)}."


def _drop_rule(group: Group, rules: Rules) -> tuple[object, ...]:
    return group.zone, group.scatter, [_unit_rule(each, rules) for each in group.units]


def _the_rest(scenario: Scenario, back: Scenario) -> Iterator[str]:
    for group in _lost_groups(scenario, back):
        if group not in paradrops(scenario):
            yield f"The reinforcements {quoted(group.title)}."
        else:
            yield f"The details of {quoted(group.title)}: every drop is like the first, and may land anywhere."
    about, sides = scenario.about, scenario.sides
    lists = {
        "Zones": [zone.title for zone in scenario.zones if zone.kind != "area"],
        "The growing hand of": [side.title for side in sides if side.draws],
        "The names of sides": [side.title for side in sides if side.title != side.id.capitalize()],
        "The colours of": [side.title for side in sides if side.colour],
        "The names of units": [unit.name for unit in scenario.units if unit.name],
        "The names of medals": [medal.name for medal in scenario.medals if medal.name],
        "The point values of units at": [unit.at.label for unit in scenario.units if unit.value is not None],
        "A date that is not one day, or a span of days": [about.date]
        * bool(about.date and not days_of(about.date)[1]),
    }
    yield from (f"{what}: {_some(names)}." for what, names in lists.items() if names)
    notes = {
        "licence": about.licence,
        "tokens": scenario.tokens,
        "earlier versions": scenario.versions,
    }
    if given := [name for name, value in notes.items() if value]:
        yield f"The scenario's {', '.join(given)}."

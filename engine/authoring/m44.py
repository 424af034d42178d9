"""Export to .m44, with the rules that the format cannot hold put into words for the table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hexwright.engine.authoring.rules_text import Line, rules_in_force
from hexwright.engine.text.describe import describe_medal
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44 import exporting
from hexwright.schema.formats.m44.addenda import house_rule, labels_in, variant_paragraph, zone_paragraph
from hexwright.schema.formats.m44.objectives import rule_of
from hexwright.schema.formats.m44.rereading import with_fuller_rules
from hexwright.schema.formats.m44.switches import meaning_of
from hexwright.schema.model.scenario import Scenario

_PIECES = ("terrain", "obstacles", "edges", "units", "badges")


def export_m44(scenario: Scenario) -> exporting.Exported:
    """Any draft can be written. Raises `HexwrightError` if it has not two sides, or its `m44` fields are spoilt."""
    # An earlier import gives the same file either way, but only now can it be compared with that file.
    with suppress(HexwrightError):
        scenario = with_fuller_rules(scenario)
    return exporting.export_m44(scenario, _paragraphs)


def _paragraphs(scenario: Scenario, back: Scenario) -> Iterator[str]:
    """For the rules of a scenario that `back`, as read from its file, lacks."""
    scenario = replace(
        scenario, sides=tuple(replace(side, name=side.id.capitalize()) for side in scenario.sides)
    )
    held = [meaning_of(use, back) for use in back.variants]
    lost = {
        layer.title: (use, layer.variant.description)
        for layer in layers_of(scenario)
        if layer.variant
        and meaning_of(use := scenario.variants[int(layer.named_at[1])], scenario) not in held
    }
    lines = _lines_lacking(scenario, back) if lost or scenario.rules != back.rules else []
    told = []
    for title, (use, about) in lost.items():
        said = " ".join(line.text.removeprefix(f"{title}: ") for line in lines if line.changed_by == title)
        told.append(
            variant_paragraph(scenario, use, _renumbered(scenario, about.partition("\n\n")[0] + " " + said))
        )
    told += _house_rules(scenario, back, [line for line in lines if line.changed_by not in lost])
    kept = [rule_of(medal) for medal in back.medals]
    for medal in (medal for medal in scenario.medals if rule_of(medal) not in kept):
        rule = _renumbered(scenario, describe_medal(scenario, medal))
        told.append(house_rule(medal.name or f"Medal at {labels_in(scenario, medal.at[:1])}", f"{rule}."))
    named = (zone for zone in scenario.zones if zone.hexes and any(zone.title in each for each in told))
    yield from (zone_paragraph(scenario, zone) for zone in named)
    yield from told


def _lines_lacking(scenario: Scenario, back: Scenario) -> list[Line]:
    known = {line.text for line in rules_in_force(replace(back, sides=scenario.sides))}
    return [line for line in rules_in_force(scenario) if line.changed_by and line.text not in known]


def _places(scenario: Scenario) -> dict[tuple[str, str], list[Hex]]:
    """Where each type is on the map. One that only reinforcements have is there with no hex."""
    places = defaultdict[tuple[str, str], list[Hex]](list)
    for at in scenario.board.hexes():
        places["terrain", scenario.terrain_at(at)].append(at)
    for obstacle in scenario.obstacles:
        # A bridge that carries a railway is written as a railway bridge.
        places["obstacles", "bridge" if obstacle.type == "rail-bridge" else obstacle.type].append(obstacle.at)
    for edge in scenario.edges:
        places["edges", edge.type] += edge.between
    for unit in scenario.units:
        places["units", unit.type].append(unit.at)
        places["badges", unit.badge].append(unit.at)
    for troops in (troops for group in scenario.reinforcements for troops in group.units):
        places["units", troops.type] += []
        places["badges", troops.badge] += []
    return dict(places)


def _house_rules(scenario: Scenario, back: Scenario, lines: list[Line]) -> Iterator[str]:
    places, theirs, rules = _places(scenario), _places(back), rules_for(scenario)
    texts = defaultdict[tuple[str, ...], list[str]](list)
    for line in lines:
        path = tuple(map(str, line.path))
        if path[0] not in _PIECES or path in places:
            texts[path].append(_renumbered(scenario, line.text))
    # A piece that the file shows as another, or not at all, needs its hexes even if its rules are the usual ones.
    strange = [key for key, hexes in places.items() if key[1] and set(hexes) - set(theirs.get(key, ()))]
    for path in dict.fromkeys([*texts, *strange]):
        kind = getattr(rules, path[0]).get(path[1]) if path[0] in _PIECES else None
        name = kind.name if kind else path[0].capitalize()
        said = " ".join(texts[path])
        if len(path) > 1 and ": " in said:
            name, _, said = said.partition(": ")
        said = said[:1].upper() + said[1:]
        if path in strange and kind and path[0] == "edges":
            pairs = (
                labels_in(scenario, e.between).replace(",", " and")
                for e in scenario.edges
                if e.type == path[1]
            )
            said = f"It runs between {'; '.join(pairs)}. {said}"
        elif path in strange and kind:
            said = f"It is at {labels_in(scenario, places[path[0], path[1]])}. {said}"
        if said:
            yield house_rule(name, said)


def _renumbered(scenario: Scenario, text: str) -> str:
    """With hexes named as the file's map has them."""

    def label(match: re.Match[str]) -> str:
        at = scenario.board.parse(match[0])
        return labels_in(scenario, [at]) if at and at in scenario.board else match[0]

    return re.sub(r"\b[A-Z][1-9][0-9]?\b", label, text)

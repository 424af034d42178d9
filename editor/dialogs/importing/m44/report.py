"""What became of an imported scenario's rules. Nothing here needs Qt."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.analysis.changes import changes
from hexwright.engine.text.describe import describe_badge, describe_ground, describe_unit
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.draft import APPROXIMATED, IN_WORDS, KEPT, NO_RULE
from hexwright.schema.formats.m44.importing import in_words, sentences_of
from hexwright.schema.formats.m44.rereading import Reading, readings
from hexwright.schema.model.scenario import NOTE, Scenario, blank_scenario

_NO_RULES = ("no effect", "an insignia, with no rules", "changes nothing")
VERDICTS = {
    "unread": "Not understood, so not enforced.",
    "unplaced": "Not enforced: the map has nothing that it could apply to.",
    "skipped": "Skipped: it is optional, or not in effect.",
    "flavour": "Flavour: no rule.",
}


class Report(NamedTuple):
    enforced: list[str]
    """Each rule beyond the base game that the engine applies."""
    approximated: list[str]
    kept: list[str]
    briefing: list[Reading]

    def sections(self) -> list[tuple[str, list[str]]]:
        return [
            ("Enforced", ["The base game.", *self.enforced]),
            ("Approximated", self.approximated),
            ("Only kept", self.kept),
        ]


def report_of(scenario: Scenario) -> Report:
    """The report on a scenario as it now stands."""
    understood = {each.text for each in sentences_of(scenario) if each.rules}
    briefing = [
        each._replace(state="unplaced")
        if each.state == "unread" and each.text in understood and not each.switches
        else each
        for each in readings(scenario)
    ]
    report = Report(list(_enforced(scenario)), [], [], briefing)
    if isinstance(packs := scenario.m44.get("packs"), Mapping) and packs.get("air"):
        report.kept.append("The file calls for the Air Pack. Aircraft stay out of play.")
    shown = {in_words(each.text) for each in report.briefing}
    for line in (line for line in scenario.unenforced if line not in shown):
        kind = next(
            (kind for kind in (APPROXIMATED, NO_RULE, NOTE, KEPT, IN_WORDS) if line.startswith(kind)), KEPT
        )
        text = line if kind == NO_RULE else line.removeprefix(kind)
        (report.kept if kind in (KEPT, IN_WORDS) else report.approximated).append(text)
    return report


def verdict_on(reading: Reading) -> str:
    if reading.state == "unread" and reading.switches:
        return "Only partly understood: the rest is not enforced."
    return VERDICTS.get(reading.state, "" if reading.switches else "Read back into the scenario.")


def what_changes(scenario: Scenario, fuller: Scenario) -> list[str]:
    """What the fuller rules would do to an earlier import."""
    bare = replace(fuller, unenforced=scenario.unenforced, m44=scenario.m44, rules=scenario.rules)
    bare = replace(bare, text=scenario.text, about=scenario.about, sides=scenario.sides)
    gone = (line for line in scenario.unenforced if line not in fuller.unenforced)
    new = (line for line in fuller.unenforced if line not in scenario.unenforced)
    return [
        *(f"From the briefing: {each.rule.title}" for one in readings(fuller) for each in one.switches),
        *(line for line in changes(scenario, bare) if ": country " not in line),
        *(f"No longer so: {line.partition(': ')[2]}" for line in gone),
        *(f"Not enforced: {line.partition(': ')[2]}" for line in new),
    ]


def _enforced(scenario: Scenario) -> Iterator[str]:
    rules, base = rules_for(scenario), rules_for(blank_scenario())
    troops = [*scenario.units, *(unit for group in scenario.reinforcements for unit in group.units)]

    def added(table: str, used: set[str]) -> list[str]:
        return [name for name in getattr(rules, table) if name in used and name not in getattr(base, table)]

    grounds = [rules.terrain[name] for name in added("terrain", set(scenario.map.legend.values()))]
    grounds += [
        rules.obstacles[name] for name in added("obstacles", {each.type for each in scenario.obstacles})
    ]
    lines = [(kind.name, describe_ground(kind)) for kind in grounds]
    lines += [
        (rules.units[n].name, describe_unit(rules.units[n])) for n in added("units", {t.type for t in troops})
    ]
    lines += [
        (rules.badges[name].name, describe_badge(rules, rules.badges[name]))
        for name in added("badges", {each.badge for each in troops})
    ]
    yield from (f"{name}: {rule}." for name, rule in lines if rule not in _NO_RULES)
    for layer in layers_of(scenario):
        if layer.is_base and layer.file and layer.file.stem == str(scenario.board.size):
            yield f"{layer.title}: the board's own rules for cards and orders."
        if variant := layer.variant:
            values = variant.values(scenario.variants[int(layer.named_at[1])].settings)
            sides = (
                scenario.side(values[name])
                for name, each in variant.parameters.items()
                if each.type == "side"
            )
            whose = "".join(f" ({side.title})" for side in sides if side and not values.get("both"))
            summary = " ".join(variant.description.partition("\n\n")[0].split())
            yield f"{variant.title}{whose}: {summary}"
    yield from (
        f"{group.title}: lands before the first turn."
        for group in scenario.reinforcements
        if (group.arrives, group.turn) == ("paradrop", 1)
    )

"""What each house rule does to the game: the scenario with each switched off in turn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.alternatives import Alternative, Outcomes, Tried
from hexwright.engine.analysis.stats import percent
from hexwright.engine.analysis.written import Written, of_kinds, written_in
from hexwright.engine.base.words import does
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import Data, KeyPath, freeze, merged, thaw, value_at
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.rulebook import TYPE_TABLES, after_layers
from hexwright.schema.model.scenario import Scenario

NO_HOUSE_RULES = "The scenario has no variants, and no rules of its own."
_NOT_PLAY = frozenset(
    ("name", "description", "look", "colour", "modifiers", "triggers", "classes", "extends")
)
"""Keys of a type that do not bear on play, or that are switched off one by one."""


def without_each_rule(setup: Setup) -> list[Alternative]:
    """Variants first, and then the scenario's own paragraphs, rules, cards and changes."""
    written = [each for each in written_in(setup) if not each.variant]
    return [*_variants(setup), *_own_rules(setup, written), *_own_changes(setup)]


def _variants(setup: Setup) -> Iterator[Alternative]:
    for layer in setup.layers:
        if layer.variant:
            uses, number = list(setup.scenario.variants), int(layer.named_at[1])
            uses[number] = replace(uses[number], enabled=False)
            yield Alternative(
                layer.variant.id, quoted(layer.title), replace(setup.scenario, variants=tuple(uses))
            )


def _switched_off(setup: Setup, rules: list[Written]) -> Scenario:
    changed, strategy = setup.scenario.rules, set()
    for rule in rules:
        if rule.path[1:-1] == ("strategy",):
            strategy.add(rule.path[2])
            continue
        off: Data = {"count": 0} if rule.kind == "card" else {"enabled": False}
        for key in reversed(rule.path[1:]):
            off = {key: off}
        changed = merged(changed, off)
    for name, deck in setup.rules.decks.items():
        if not strategy.isdisjoint(deck.cards):
            kept = [card for card in deck.cards if card not in strategy]
            changed = merged(changed, {"decks": {name: {"cards": kept}}})
    return replace(setup.scenario, rules=freeze(changed))


def _own_rules(setup: Setup, written: list[Written]) -> Iterator[Alternative]:
    """The rules of one paragraph are one house rule, and go together."""
    beneath = _ruleset(setup)
    cards = [
        each for each in of_kinds(written, "card") if each.path[2] not in _entries(beneath, (each.path[1],))
    ]
    rules, covered = [*of_kinds(written, "trigger", "modifier"), *cards], set()
    for id_, paragraph in setup.rules.paragraphs.items():
        if group := [rule for rule in rules if paragraph.stands_for(rule.path[1:])]:
            covered.update(group)
            yield Alternative(id_, quoted(paragraph.name), _switched_off(setup, group))
    for rule in rules:
        if rule not in covered:
            title = f"the card {rule.title}" if rule.kind == "card" else rule.title
            yield Alternative(rule.id, title, _switched_off(setup, [rule]))


def _ruleset(setup: Setup) -> dict[str, Data]:
    return after_layers(setup.scenario, sum(layer.is_base for layer in setup.layers))


def _own_changes(setup: Setup) -> Iterator[Alternative]:
    """Changes to the ruleset's types and settings, and what a badge gives. A new type stays: the map needs it."""
    scenario, beneath = setup.scenario, _ruleset(setup)
    for table in TYPE_TABLES:
        for id_, entry in _entries(scenario.rules, (table,)).items():
            keys = [key for key in _entries(entry, ()) if key not in _NOT_PLAY]
            is_change = id_ in _entries(beneath, (table,))
            if keys and (is_change or table == "badges"):
                name = quoted(setup.rules.name_of(table, id_))
                title = f"the changes to {name}" if is_change else f"what {name} gives"
                yield Alternative(f"{table}.{id_}", title, _dropped(scenario, (table, id_), keys))
    for seam in ("command", "combat"):
        for key in _entries(scenario.rules, (seam, "with")):
            title = f"the setting {quoted(key.replace('_', ' '))}"
            yield Alternative(f"{seam}.{key}", title, _dropped(scenario, (seam, "with"), [key]))


def _entries(data: Data, path: KeyPath) -> Mapping[str, Data]:
    return found if isinstance(found := value_at(data, path), Mapping) else {}


def _dropped(scenario: Scenario, path: KeyPath, keys: list[str]) -> Scenario:
    rules = thaw(scenario.rules)
    for key in keys:
        del value_at(rules, path)[key]
    return replace(scenario, rules=freeze(rules))


def effect_of(tried: Tried) -> str:
    """What the rule does while it is on."""
    if not (found := tried.comparison):
        return tried.trouble and f"Cannot be switched off alone. {tried.trouble}"
    side, change = found.side, found.difference[found.side]
    helped = naming.the(found.names[side if change.value < 0 else 1 - side])
    effects = [
        f"helps {helped}" * (not found.is_noise),
        f"{'shorter' if found.longer.value > 0 else 'longer'} games" * (not found.longer.holds(0)),
    ]
    unchanged = found.alike and found.longer == (0, 0, 0)
    text = "; ".join(filter(None, effects)) or ("changes no result" if unchanged else "no clear effect")
    return text[0].upper() + text[1:]


def summary(outcomes: Outcomes) -> str:
    return outcomes.doubt + _summary(outcomes)


def _summary(outcomes: Outcomes) -> str:
    if not outcomes.tried:
        return NO_HOUSE_RULES
    played = [(each.title, each.comparison) for each in outcomes.tried if each.comparison]
    if not played:
        return "No pair of games has finished."
    title, most = max(
        played, key=lambda each: (not each[1].is_noise, abs(each[1].difference[each[1].side].value))
    )
    if most.is_noise:
        return "No rule clearly changes who wins. More games would show a smaller effect."
    was, now = (percent(score.win_rate(most.side).value) for score in most.scores)
    wins = does(naming.the(most.names[most.side]), "win")
    return f"What matters most is {title}: without it {wins} {now} instead of {was}."

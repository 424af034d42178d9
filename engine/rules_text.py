"""The rules in force as plain sentences, and what in them differs from the ruleset's own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.describe import describe_badge, describe_card, describe_ground, describe_unit
from hexwright.engine.effects.triggers import OCCASIONS
from hexwright.engine.setup import Setup
from hexwright.engine.words import listed, sentence
from hexwright.schema import tables
from hexwright.schema.data import EMPTY, KeyPath
from hexwright.schema.effects import MOST, Choice, Counter, Effect, Modifier, Table, Trigger, verbs_of
from hexwright.schema.layers import author_of
from hexwright.schema.model import Scenario
from hexwright.schema.rulebook import SEAMS
from hexwright.schema.rules import Rules


class Line(NamedTuple):
    heading: str
    text: str
    path: KeyPath
    """Where in the rules it comes from, such as `("terrain", "forest")`."""
    changed_by: str = ""
    """The variant that adds or changes it. Nothing if it is as the ruleset has it."""
    before: str = ""
    """What the ruleset says instead, where it has the same entry."""


_PLAINER = (
    (r"\bunit\.", "the unit's "),
    (r"\b(target|attacker|enemy|side)\.", r"the \1's "),
    (r"\bother\.", "its "),
    (r"\b([a-z]+)\.(?=[a-z])", r"\1's "),
    (r"\s*>=\s*", " is at least "),
    (r"\s*<=\s*", " is at most "),
    (r"\s*!=\s*", " is not "),
    (r"\s*==?\s*", " is "),
    (r"\s*>\s*", " is over "),
    (r"\s*<\s*", " is under "),
    (r"\bon\((\w+), *([^()]+)\)", r"\1 is on \2"),
    (r"\bempty_next_to\((\w+), *([^()]+)\)", r"\1 is next to an empty \2"),
    (r"\bsixes\(([^()]+)\)", r"the sixes on \1 dice"),
    (r"\broll\(([^()]+)\)", r"the total of \1 dice"),
    (r"\bshowing\(([^()]+)\)", r"the number of dice showing \1"),
    (r"\bits side is side\b", "it is a friend"),
    (r"\bits side is enemy\b", "it is an enemy"),
    (r"\bnext_to\((\w+), *([^()]+)\)", r"\1 is next to \2"),
    (r"\bin_(?:zone|section)\((\w+), *([^()]+)\)", r"\1 is in \2"),
    (r"\bnot (\w+) is\b", r"\1 is not"),
    (r"\bnot the (\w+)'s (moved|ordered)\b", r"the \1 has not \2"),
    (r"\bthe (\w+)'s moved\b", r"the \1 has moved"),
    (r"\bother is\b", "it is"),
    (r"_", " "),
    (r"[\"“”]", ""),
)


def plainly(formula: str) -> str:
    """A formula nearer to English: `the unit's figures is under 2`."""
    for pattern, words in _PLAINER:
        formula = re.sub(pattern, words, formula)
    return formula


def _name(rules: Rules, table: str, key: str) -> str:
    entry = getattr(rules, table).get(key)
    return entry.name if entry else key


def describe_effect(rules: Rules, effect: Effect) -> str:
    verb = next(iter(verbs_of(effect)), "")
    value = plainly(str(getattr(effect, verb, "")))
    side = f"{'the ' * (effect.side in ('', 'side', 'enemy'))}{plainly(effect.side) or 'side'}"
    unit = "it" if effect.each and not effect.unit else f"the {plainly(effect.unit) or 'unit'}"
    place = (
        f"in {effect.at}"
        if effect.at
        else f"within {effect.around} of {unit}"
        if effect.around
        else f"under {unit}"
    )
    counter = _name(rules, "counters", effect.change or effect.set)
    words = {
        "score": f"{side} scores {value}",
        "change": f"add {plainly(effect.by) or 1} to {counter}",
        "set": f"set {counter} to {plainly(effect.to)}",
        "roll_on": f"roll on the table {_name(rules, 'tables', effect.roll_on)}",
        "draw": f"{side} discards {value[1:]}" if value.startswith("-") else f"{side} draws {value}",
        "damage": f"{unit} takes {value} damage",
        "strike": f"roll {value} battle dice at {unit}",
        "heal": f"{unit} regains {value}",
        "give_badge": f"{unit} gets the badge {_name(rules, 'badges', effect.give_badge)}",
        "bring_on": f"the group {effect.bring_on} arrives",
        "lay": f"lay {effect.lay} {place}{f' where there is {effect.where}' * bool(effect.where)}",
        "remove": f"remove any {effect.remove} {place}",
        "offer": f"{side} gets the choice {_name(rules, 'choices', effect.offer)}",
        "say": f"announce “{effect.say}”",
        "end": "the game is drawn" if effect.end == "draw" else f"{side} {effect.end}s the game",
    }.get(verb, "nothing")
    words += f" if {plainly(effect.condition)}" * bool(effect.condition)
    return f"for each unit where {plainly(effect.each)}, {words}" if effect.each else words


def _script(rules: Rules, effects: tuple[Effect, ...]) -> str:
    return ", then ".join(describe_effect(rules, effect) for effect in effects) or "nothing happens"


def describe_trigger(rules: Rules, trigger: Trigger) -> str:
    conditions = [
        f"the side is {plainly(trigger.side)}" * bool(trigger.side),
        f"the unit is in {trigger.zone}" * bool(trigger.zone),
        plainly(trigger.condition),
    ]
    test = f", if {' and '.join(filter(None, conditions))}" * any(conditions)
    once = f" (once {trigger.once.replace('-', ' ')})" if trigger.once else ""
    return sentence(f"when {OCCASIONS[trigger.when].words}{test}{once}: {_script(rules, trigger.do)}")


def describe_modifier(modifier: Modifier) -> str:
    what = {
        "dice": "an attack's dice",
        "range": "a unit's range",
        "move": "a unit's move",
        "battle-move": "how far a unit moves and still battles",
        "sight": "how far a unit sees",
        "flags": "the flags that a unit may ignore",
    }[modifier.changes]
    by = plainly(modifier.by)
    changes = [
        (f"take {by[1:]} from {what}" if re.fullmatch(r"-\d+", by) else f"add {by} to {what}") * bool(by),
        f"limit {'it' if by else what} to {plainly(modifier.at_most)}" * bool(modifier.at_most),
        "nothing blocks a unit's sight" * modifier.sees_through,
    ]
    return sentence(
        f"if {plainly(modifier.condition)}, " * bool(modifier.condition) + listed(filter(None, changes))
    )


def describe_counter(counter: Counter) -> str:
    owner = "one for the game" if counter.per == "game" else f"one for each {counter.per}"
    limits = f", from {counter.lowest} to {counter.highest}" if counter.highest < MOST else ""
    reset = f", and starting again each {counter.reset}" * (counter.reset != "never")
    return sentence(f"a counter, {owner}, starting at {counter.start}{limits}{reset}")


def describe_table(rules: Rules, table: Table) -> str:
    rows = [
        f"{row.roll} ({float(chance):.0%}): "
        + ", ".join(filter(None, [row.name, _script(rules, row.do) * (bool(row.do) or not row.name)]))
        + f", only if {plainly(row.condition)}" * bool(row.condition)
        + f", at most {row.limit} in a game" * (row.limit is not None)
        + ", and roll again" * row.reroll
        for row, chance in zip(table.rows, tables.chances(table), strict=True)
    ]
    plus = f" + {plainly(table.plus)}" * (table.plus not in ("", "0"))
    return sentence(f"roll {table.dice}d{table.die}{plus}. {'; '.join(rows)}")


def describe_choice(rules: Rules, choice: Choice) -> str:
    options = [
        f"“{option.name}”{f' (if {plainly(option.condition)})' * bool(option.condition)}: {_script(rules, option.do)}"
        for option in choice.options
    ]
    return sentence(f"the player picks one. {'; '.join(options)}")


def _lines(setup: Setup) -> Iterator[Line]:
    rules = setup.rules
    for seam in SEAMS:
        part = getattr(setup, seam)
        yield from (
            Line(f"{seam.capitalize()}: {part.title.lower()}", text, (seam,)) for text in part.sentences()
        )
    for team in (team for team in setup.teams if len(team) > 1):
        yield Line("Teams", f"The players are: {'; '.join(player.title for player in team)}.", ("players",))
    sections = (
        ("triggers", "Special rules", lambda rule: describe_trigger(rules, rule)),
        ("modifiers", "Special rules", describe_modifier),
        ("counters", "Special rules", describe_counter),
        ("tables", "Special rules", lambda rule: describe_table(rules, rule)),
        ("choices", "Special rules", lambda rule: describe_choice(rules, rule)),
        ("units", "Units", lambda kind: f"{describe_unit(kind)}."),
        ("badges", "Badges", lambda kind: f"{describe_badge(rules, kind)}."),
        *(
            (table, table.capitalize(), lambda kind: f"{describe_ground(kind)}.")
            for table in ("terrain", "obstacles", "paths", "edges")
        ),
        *[("cards", "Cards", lambda card: f"{card.count} in the deck. {describe_card(card)}")]
        * setup.command.uses_cards,
    )
    for table, heading, describe in sections:
        for key, entry in getattr(rules, table).items():
            if getattr(entry, "enabled", True):
                yield Line(heading, f"{entry.name}: {describe(entry)}", (table, key))  # type: ignore[no-untyped-call]


def rules_in_force(scenario: Scenario) -> list[Line]:
    """Every rule, under its heading. Any draft will do."""
    setup = Setup(scenario)
    base = list(_lines(Setup(replace(scenario, variants=(), rules=EMPTY))))
    usual, by_path = (
        {line.text for line in base},
        {line.path: line.text for line in base if len(line.path) > 1},
    )
    changers = [layer for layer in setup.effects.layers if not layer.is_base]
    return [
        line
        if line.text in usual
        else line._replace(changed_by=author_of(changers, line.path).title, before=by_path.get(line.path, ""))
        for line in _lines(setup)
    ]

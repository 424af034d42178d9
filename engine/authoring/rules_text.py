"""The rules in force as plain sentences, and what in them differs from the ruleset's own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.base.words import counted, listed, sentence
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas.english import plainly
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.rules.hosted.narration import describe_faction
from hexwright.engine.rules.hosted.squads import gives_in_words
from hexwright.engine.text.describe import describe_badge, describe_card, describe_ground, describe_unit
from hexwright.engine.text.describe_squads import describe_abilities, describe_figure, describe_strategy
from hexwright.schema.base.data import EMPTY, KeyPath
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.catalog.rulebook import SEAMS
from hexwright.schema.model import tables
from hexwright.schema.model.effects import MOST, Choice, Counter, Modifier, Row, Table, Trigger
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import Effect, verbs_of


class Line(NamedTuple):
    heading: str
    text: str
    path: KeyPath
    """Where in the rules it comes from, such as `("terrain", "forest")`."""
    changed_by: str = ""
    """The variant that adds or changes it. Nothing if it is as the ruleset has it."""
    before: str = ""
    """What the ruleset says instead, where it has the same entry."""


QUANTITIES = {
    "dice": "an attack's dice",
    "range": "a unit's range",
    "move": "a unit's move",
    "battle-move": "how far a unit moves and still battles",
    "reply": "the dice that a unit hits back with after a close assault",
    "overrun-move": "how far a unit moves between taking ground and its overrun",
    "sight": "how far a unit sees",
    "flags": "the flags that a unit may ignore",
}
"""What a modifier can change."""


def _ground(rules: Rules, key: str) -> str:
    kind = rules.terrain.get(key) or rules.obstacles.get(key) or rules.paths.get(key)
    return kind.name.lower() if kind else key


def _so_many(formula: str, noun: str) -> str:
    """`2 cards`, or `cards equal to the round`."""
    if re.fullmatch(r"\s*\+?[0-9]{1,9}\s*", formula):
        return counted(int(formula), noun)
    return f"{counted(2, noun).removeprefix('2 ')} equal to {plainly(formula)}"


def _loss(formula: str) -> str:
    """What is taken away, if a formula is a number below 0."""
    return formula.strip()[1:] if re.fullmatch(r"\s*[-−][0-9]+\s*", formula) else ""


def _adding(formula: str, what: str) -> str:
    return f"take {loss} from {what}" if (loss := _loss(formula)) else f"add {plainly(formula)} to {what}"


def describe_effect(rules: Rules, effect: Effect) -> str:
    verb = next(iter(verbs_of(effect)), "")
    value = str(getattr(effect, verb, ""))
    side, unit = plainly(effect.side or "side"), plainly(effect.unit or ("other" if effect.each else "unit"))
    place = f"within {counted(effect.around, 'hex')} of {unit}" if effect.around else f"in {unit}'s hex"
    place = f"in the zone {effect.at}" if effect.at else place
    place += f" where there is {_ground(rules, effect.where)}" * bool(effect.where)
    place += " (empty hexes only)" * effect.empty
    counter = rules.name_of("counters", value)
    if (kept := rules.counters.get(value)) and kept.per != "game":
        counter = f"{side if kept.per == 'side' else unit}'s {counter}"
    labels = dict(enumerate(kept.labels, kept.lowest)) if kept else {}
    setting = next(
        (label for number, label in labels.items() if str(number) == effect.to), plainly(effect.to)
    )
    loss = _loss(value)
    words = {
        "score": f"{side} loses {loss} from its score" if loss else f"{side} scores {plainly(value)}",
        "change": _adding(effect.by or "1", counter),
        "set": f"set {counter} to {setting or '…'}",
        "roll_on": f"roll on the table {rules.name_of('tables', value)}",
        "draw": f"{side} {'discards' if loss else 'draws'} {_so_many(loss or value, 'card')}",
        "damage": f"{unit} loses {_so_many(value, 'figure')}",
        "strike": f"roll {_so_many(value, 'die')} at {unit}",
        "heal": f"{unit} regains {_so_many(value, 'figure')}",
        "give_badge": f"{unit} gets the badge {rules.name_of('badges', value)}",
        "bring_on": f"the group {value} arrives",
        "lay": f"lay {_ground(rules, value)} {place}",
        "remove": f"remove any {_ground(rules, value)} {place}",
        "offer": f"{side} gets the choice “{rules.name_of('choices', value)}”",
        "say": f"announce “{value}”",
        "end": "the game is drawn" if effect.end == "draw" else f"{side} {effect.end}s the game",
    }.get(verb, f"{verb.replace('_', ' ')} {value}" if verb else "nothing")
    words += f" if {plainly(effect.condition)}" * bool(effect.condition)
    return f"for each unit where {plainly(effect.each)}, {words}" if effect.each else words


def describe_script(rules: Rules, effects: tuple[Effect, ...]) -> str:
    return ", then ".join(describe_effect(rules, effect) for effect in effects) or "nothing happens"


def describe_trigger(rules: Rules, trigger: Trigger) -> str:
    when, test = TRIGGER_POINTS[trigger.when].words, plainly(trigger.condition)
    if trigger.side and "a side" in when:
        whose = plainly(trigger.side)
        when = when.replace("a side's turn", f"the turn of {whose}").replace("a side", whose)
    elif trigger.side:
        whose = plainly(trigger.side)
        when = when.replace("a unit", f"a unit of {whose}", 1) if "a unit" in when else f"{when}, for {whose}"
    if trigger.zone:
        inside = f'in_zone(unit, "{trigger.zone}")'
        both = plainly(f"{inside} and ({trigger.condition})" if test else inside)
        test = f"{plainly(inside)} and {test}" if both.startswith("“") else both
    once = f" (once {trigger.once.replace('-', ' ')})" if trigger.once else ""
    return sentence(f"when {when}{f', if {test}' * bool(test)}{once}: {describe_script(rules, trigger.do)}")


def describe_modifier(modifier: Modifier) -> str:
    what = QUANTITIES.get(modifier.changes, modifier.changes)
    changes = [
        _adding(modifier.by, what) * bool(modifier.by),
        f"limit {'it' if modifier.by else what} to {plainly(modifier.at_most)}" * bool(modifier.at_most),
        "nothing blocks a unit's sight" * modifier.sees_through,
    ]
    test = f"if {plainly(modifier.condition)}, " * bool(modifier.condition)
    return sentence(test + (listed(filter(None, changes)) or "nothing changes"))


def describe_counter(counter: Counter) -> str:
    owner = "one for the game" if counter.per == "game" else f"one for each {counter.per}"
    limits = f", from {counter.lowest} to {counter.highest}" if counter.highest < MOST else ""
    reset = f", and starting again each {counter.reset}" * (counter.reset != "never")
    labels = f" ({', '.join(counter.labels)})" * bool(counter.labels)
    return sentence(f"a counter, {owner}, starting at {counter.start}{limits}{labels}{reset}")


def describe_row(rules: Rules, row: Row, joint: str = ", ") -> str:
    """A row's name, and what it gives or does where the name does not say that."""
    gives = gives_in_words(rules, row.gives)
    said = [
        row.name,
        gives * (gives.lower() != row.name.lower()),
        describe_script(rules, row.do) * bool(row.do),
    ]
    return joint.join(filter(None, said)) or describe_script(rules, ())


def describe_table(rules: Rules, table: Table) -> str:
    rows = [
        f"{row.roll} ({float(chance):.0%}): "
        + describe_row(rules, row)
        + f", only if {plainly(row.condition)}" * bool(row.condition)
        + f", at most {row.limit} in a game" * (row.limit is not None)
        + ", and roll again" * row.reroll
        for row, chance in zip(table.rows, tables.chances(table), strict=True)
    ]
    plus = f" + {plainly(table.plus)}" * (table.plus not in ("", "0"))
    return sentence(f"roll {table.dice}d{table.die}{plus}" + f". {'; '.join(rows)}" * bool(rows))


def describe_choice(rules: Rules, choice: Choice) -> str:
    options = [
        f"“{option.name}”"
        + f" (any one unit where {plainly(option.each)})" * bool(option.each)
        + f" (if {plainly(option.condition)})" * bool(option.condition)
        + f": {describe_script(rules, option.do)}"
        for option in choice.options
    ]
    return sentence("the player picks one" + f". {'; '.join(options)}" * bool(options))


_SECTIONS: dict[str, tuple[str, Callable[[Rules, Any], str]]] = {
    "triggers": ("Special rules", describe_trigger),
    "modifiers": ("Special rules", lambda _, rule: describe_modifier(rule)),
    "counters": ("Special rules", lambda _, rule: describe_counter(rule)),
    "tables": ("Special rules", describe_table),
    "choices": ("Special rules", describe_choice),
    "factions": ("Special rules", describe_faction),
    "units": ("Units", lambda _, kind: f"{describe_unit(kind)}."),
    "badges": ("Badges", lambda rules, kind: f"{describe_badge(rules, kind)}."),
    **{
        table: (table.capitalize(), lambda _, kind: f"{describe_ground(kind)}.")
        for table in ("terrain", "obstacles", "paths", "edges")
    },
    "figures": ("Figures", lambda _, figure: f"{describe_figure(figure)}."),
    "traits": ("Traits", lambda _, trait: f"{describe_abilities(trait)}."),
    "strategy": ("Strategy cards", lambda rules, card: f"{card.cost} CP. {describe_strategy(rules, card)}"),
    "cards": ("Cards", lambda _, card: f"{card.count} in the deck. {describe_card(card)}"),
}
"""The heading of each table of the rules, and the wording of an entry in it."""


def describe_entry(rules: Rules, table: str, entry: Any) -> str:
    return _SECTIONS[table][1](rules, entry) if table in _SECTIONS else getattr(entry, "description", "")


def _lines(setup: Setup) -> Iterator[Line]:
    rules = setup.rules
    for seam in SEAMS:
        part = getattr(setup, seam)
        texts = [*part.sentences(), *(setup.time_limit.sentences() if seam == "victory" else ())]
        yield from (Line(f"{seam.capitalize()}: {part.title.lower()}", text, (seam,)) for text in texts)
    for team in (team for team in setup.teams if len(team) > 1):
        yield Line("Teams", f"The players are: {'; '.join(player.title for player in team)}.", ("players",))
    for table, (heading, describe) in _SECTIONS.items():
        for key, entry in getattr(rules, table).items():
            if getattr(entry, "enabled", True) and (table != "cards" or setup.command.uses_cards):
                yield Line(heading, f"{entry.name}: {describe(rules, entry)}", (table, key))


def rules_in_force(scenario: Scenario) -> list[Line]:
    """Every rule, under its heading. Any draft will do."""
    setup = assemble(scenario)
    base = list(_lines(assemble(replace(scenario, variants=(), rules=EMPTY))))
    usual = {line.text for line in base}
    by_path = {line.path: line.text for line in base if len(line.path) > 1}
    changers = [layer for layer in setup.layers if not layer.is_base]

    def marked(line: Line) -> Line:
        return line._replace(
            changed_by=author_of(changers, line.path).title, before=by_path.get(line.path, "")
        )

    return [line if line.text in usual else marked(line) for line in _lines(setup)]

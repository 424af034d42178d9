"""The rules in force as plain sentences, and what in them differs from the ruleset's own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects import modifiers
from hexwright.engine.language.formulas.english import plainly, whether
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.rules.hosted.narration import describe_faction
from hexwright.engine.rules.hosted.squads import gives_in_words
from hexwright.engine.text import describe_effects, describe_rules, entries, paragraphs, paths
from hexwright.engine.text.describe_rules import as_sentence, own_words
from hexwright.schema.base.data import EMPTY, KeyPath, freeze
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.catalog.rulebook import RULE_TABLES, SEAMS, self_contained
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Row, Table
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import Effect

SPECIAL = ("paragraphs", "triggers", "modifiers", "markers", "counters", "dice", "scripts", "choices")
"""The tables whose entries are told as special rules, in their order."""


class Line(NamedTuple):
    heading: str
    text: str
    path: KeyPath
    """Where in the rules it comes from, such as `("terrain", "forest")`."""
    changed_by: str = ""
    """The variant that adds or changes it. Nothing if it is as the ruleset has it."""
    before: str = ""
    """What the ruleset says instead, where it has the same entry."""


QUANTITIES = {name: measure.words for name, measure in modifiers.QUANTITIES.items()}
"""What a modifier can change."""


def context_for(
    rules: Rules, scenario: Scenario | None = None, path: KeyPath = (), *, generated: bool = False
) -> Context:
    """The words for the names at a place in the rules, such as `("triggers", "ambush", "do", 2)`.

    `generated` passes over the author's own words.
    """
    return paths.context_at(Context(rules, scenario, generated=generated), path)


def describe_effect(rules: Rules, effect: Effect, context: Context | None = None) -> str:
    return describe_effects.describe_effect(effect, context or Context(rules))


def describe_script(rules: Rules, effects: tuple[Effect, ...], context: Context | None = None) -> str:
    return describe_effects.describe_script(effects, context or Context(rules))


def describe_row(rules: Rules, row: Row, joint: str = ", ", context: Context | None = None) -> str:
    """A row's name, and what it gives or does where the name does not say that."""
    gives = gives_in_words(rules, row.gives)
    does = own_words(row, context or Context(rules)).removesuffix(".")
    said = [
        row.name * (not gives.lower().startswith(f"{row.name.lower()},")),
        gives * (gives.lower() != row.name.lower()),
        does or describe_script(rules, row.do, context) * bool(row.do),
    ]
    return joint.join(filter(None, said)) or describe_script(rules, ())


def _table(table: Table, context: Context) -> str:
    rows = [
        f"{row.roll} ({float(chance):.0%}): "
        + describe_row(context.rules, row, context=context)
        + f", only if {whether(row.condition, context)}" * bool(row.condition)
        + f", at most {row.limit} in a game" * (row.limit is not None)
        + ", and roll again" * row.reroll
        for row, chance in zip(table.rows, tables.chances(table), strict=True)
    ]
    plus = f" + {plainly(table.plus, context)}" * (table.plus not in ("", "0"))
    generated = f"roll {table.dice}d{table.die}{plus}" + f". {'; '.join(rows)}" * bool(rows)
    return own_words(table, context) or as_sentence(generated)


def describe_entry(
    rules: Rules, table: str, entry: Any, context: Context | None = None, path: KeyPath = ()
) -> str:
    """`context` is what `context_for(rules, scenario)` gives. A rule that has an owner needs its `path`."""
    context, known = context or Context(rules), getattr(rules, table, EMPTY)
    path = path or next(((table, name) for name, each in known.items() if each == entry), (table, ""))
    if table == "tables":
        return _table(entry, paths.context_at(context, path))
    return (
        describe_faction(rules, entry)
        if table == "factions"
        else entries.describe_entry(entry, path, context)
    )


def _entries(
    context: Context, heading: str, table: str, names: Iterable[str] | None = None
) -> Iterator[Line]:
    rules = context.rules
    for name in getattr(rules, table) if names is None else names:
        entry, path = getattr(rules, table)[name], (table, name)
        if table == "paragraphs":
            is_told, title = (
                bool(entry.text.strip()) and not context.generated,
                paragraphs.title_of(entry, context),
            )
        else:
            is_covered = table in (*RULE_TABLES, "markers") and paragraphs.covering(context, path)
            is_told, title = getattr(entry, "enabled", True) and not is_covered, entry.name
        if is_told:
            words = describe_entry(
                rules, table, paragraphs.referring(context, table, name, entry), context, path
            )
            yield Line(heading, f"{title}: {words}", path)


def _cards(setup: Setup, context: Context) -> Iterator[Line]:
    rules = setup.rules
    for name, deck in rules.decks.items():
        if not deck.cards:
            yield from _entries(context, deck.name, "decks", [name])
            yield from _entries(context, deck.name, "cards", rules.cards_of(name))
    yield from _entries(
        context, "Strategy cards", "decks", [name for name, deck in rules.decks.items() if deck.cards]
    )
    yield from _entries(context, "Strategy cards", "strategy")
    if setup.command.uses_cards:
        counts = Counter[str]()
        for card in rules.command_cards.values():
            counts += Counter({card.name: card.count})
        size = counted(counts.total(), "card")
        yield Line("Cards", f"The command deck has {size}: {describe_rules.in_the_deck(counts)}.", ("cards",))
        yield from _entries(context, "Cards", "cards", rules.command_cards)


def _seams(setup: Setup) -> Iterator[Line]:
    for seam in SEAMS:
        part = getattr(setup, seam)
        texts = [*part.sentences(), *(setup.time_limit.sentences() if seam == "victory" else ())]
        yield from (Line(f"{seam.capitalize()}: {part.title.lower()}", text, (seam,)) for text in texts)


def _uncovered_seams(setup: Setup, context: Context) -> list[Line]:
    """A sentence is left out if it is there only for a setting that a paragraph covers."""
    lines, unset = list(_seams(setup)), {}
    for seam in SEAMS:
        settings = getattr(setup.rules, seam).settings
        if len(
            kept := {k: v for k, v in settings.items() if not paragraphs.covering(context, (seam, k))}
        ) < len(settings):
            unset[seam] = {"use": getattr(setup.rules, seam).use, "with": kept}
    if not unset:
        return lines
    whole = self_contained(setup.scenario)
    plain = set(_seams(assemble(replace(whole, rules=freeze({**whole.rules, **unset})))))
    return [line for line in lines if line in plain]


def _without_unmentioned(lines: list[Line], context: Context) -> list[Line]:
    """A script, a choice or a hidden note that only an author's own words would lead to is left out."""
    rules = context.rules
    effects = [effect for _, script in paths.scripts_of(rules) for effect in script]
    called = {
        (table, getattr(effect, verb))
        for effect in effects
        for verb, table in describe_effects.CALLED.items()
    }
    waiting = {}
    for line in (line for line in lines if line.path[0] in ("scripts", "choices", "markers", "counters")):
        entry = getattr(rules, str(line.path[0]))[line.path[1]]
        is_note = getattr(entry, "seen_by", "") == "nobody" and not (
            getattr(entry, "modifiers", ()) or getattr(entry, "triggers", ())
        )
        if (is_note or line.path in called) and not own_words(entry, context):
            waiting[line] = f"“{entry.name}”" if line.path in called else entry.name
    told = [line for line in lines if line not in waiting]
    for line in told:  # It grows as it is read.
        words = line.text.partition(": ")[2]
        for each in [each for each, mention in waiting.items() if mention in words]:
            told.append(each)
            del waiting[each]
    return [line for line in lines if line not in waiting]


def _lines(setup: Setup, generated: bool) -> list[Line]:
    context = Context(setup.rules, setup.scenario, generated=generated)
    lines = _uncovered_seams(setup, context)
    for team in (team for team in setup.teams if len(team) > 1):
        lines.append(
            Line("Teams", f"The players are: {'; '.join(player.title for player in team)}.", ("players",))
        )
    for table in (*SPECIAL, "tables", "factions"):
        lines += _entries(context, "Special rules", table)
    for table in ("units", "badges", "terrain", "obstacles", "paths", "edges", "figures", "traits"):
        lines += _entries(context, table.capitalize(), table)
    lines += _cards(setup, context)
    return lines if generated else _without_unmentioned(lines, context)


def rules_in_force(scenario: Scenario | Setup, *, generated: bool = False) -> list[Line]:
    """Every rule, under its heading. Any draft will do. `generated` passes over the author's own words."""
    setup = scenario if isinstance(scenario, Setup) else assemble(scenario)
    changers = [layer for layer in setup.layers if not layer.is_base]
    if not setup.scenario.variants and not setup.scenario.rules:
        return _lines(setup, generated)
    base = _lines(assemble(replace(setup.scenario, variants=(), rules=EMPTY)), generated)
    usual = {line.text for line in base}
    by_path = {line.path: line.text for line in base if len(line.path) > 1}

    def marked(line: Line) -> Line:
        return line._replace(
            changed_by=author_of(changers, line.path).title, before=by_path.get(line.path, "")
        )

    return [line if line.text in usual else marked(line) for line in _lines(setup, generated)]

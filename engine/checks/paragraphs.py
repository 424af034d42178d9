"""Words at odds with the rules: a paragraph that covers nothing, or a briefing that names a rule that is off."""

import re
from collections.abc import Iterator

from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text.describe_rules import authors_words
from hexwright.schema.base.data import value_at
from hexwright.schema.base.problems import Problem, quoted, suggestion
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.catalog.rulebook import RULE_TABLES, SEAMS, TYPE_TABLES
from hexwright.schema.model.scenario import Scenario


def problems(setup: Setup) -> Iterator[Problem]:
    yield from _paragraphs(setup)
    yield from _briefing(setup.scenario)


def _briefing(scenario: Scenario) -> Iterator[Problem]:
    from hexwright.schema.formats.m44.editions import is_outdated
    from hexwright.schema.formats.m44.sentences import read

    if not scenario.m44 and not any(sentence.rules for sentence in read(scenario.briefing)):
        return  # The usual case is spared loading the importer.
    from hexwright.schema.formats.m44.rereading import named_but_off

    for rule, sentence in named_but_off(scenario):
        message = f"The briefing names “{rule.title}”, but that rule is off: “{sentence}”"
        yield Problem("warning", "not-enforced", message, ("text", scenario.language))
    if is_outdated(scenario) and scenario.unenforced:
        message = (
            "An earlier Hexwright imported this scenario, and more of its rules can now be enforced. "
            "See File ▸ Import Report, or run “hexwright update-import”."
        )
        yield Problem("note", "fuller-rules", message, ("m44",))


def _paragraphs(setup: Setup) -> Iterator[Problem]:
    rules = setup.rules
    known: set[str] = set()
    for table in (*TYPE_TABLES, *RULE_TABLES) if rules.paragraphs else ():
        for name, entry in getattr(rules, table).items():
            known |= {
                table,
                name,
                f"{table}.{name}",
                *getattr(entry, "modifiers", ()),
                *getattr(entry, "triggers", ()),
            }
    for name, paragraph in rules.paragraphs.items():
        path = ("rules", "paragraphs", name)
        layer = author_of(setup.layers, path[1:])
        # What is covered by default is right, and a later variant may remove a part of it.
        for number, each in enumerate(
            paragraph.covers if value_at(layer.rules, (*path[1:], "covers")) else ()
        ):
            start, _, rest = each.partition(".")
            if start not in SEAMS and known.isdisjoint((each, f"{start}.{rest.partition('.')[0]}")):
                hint = suggestion(each, sorted(known))
                message = f"{paragraph.name} covers {quoted(each)}, but no rule has that id. {hint}"
                yield Problem("warning", "unknown-name", message, (*path, "covers", number))
        words = authors_words(paragraph.text, Context(rules, setup.scenario))
        for word in re.findall(r"\{([A-Za-z_]\w*)\}", words):
            hint = suggestion(word, layer.variant.parameters if layer.variant else ())
            message = f"{paragraph.name}: there is no parameter called {quoted(word)}. {hint}"
            yield Problem("warning", "unknown-name", message, (*path, "text"))

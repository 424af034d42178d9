"""What the engine knows at some place in the rules: put a formula there, and see how it is read. No Qt."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.authoring.rules_text import context_for
from hexwright.engine.core import plugins
from hexwright.engine.core.seams.declarations import Words, unhonoured
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas import squads, vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.nouns import PLAIN, Context
from hexwright.engine.language.formulas.values import TRUTH, UNIT
from hexwright.engine.language.names import known_names
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data, KeyPath, value_at
from hexwright.schema.base.records import Record, fields_of, write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import data_with, set_at
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import VERBS, Effect

_PROBE = "what_can_be_said_here"
_OF_SQUADS = ("suppressive", "on_the_move", "supporting", "op-fire", "assault", "area")


class Reading(NamedTuple):
    compiler: Compiler
    kind: str
    """The kind of value that the formula must give."""
    context: Context = PLAIN
    """What its names are called."""


def within_rules(path: KeyPath) -> KeyPath:
    """A place in the scenario, from the top of the layer of rules that it is in."""
    return path[path.index("rules") + 1 :] if "rules" in path else ()


def _with_probe(scenario: Scenario, path: KeyPath, probe: Data) -> Setup:
    """The entry is first written out whole, since what the path leads through may be inherited."""
    inner = within_rules(path)
    entry = value_at(getattr(rules_for(scenario), str(inner[0]), None), inner[1:2]) if inner[2:] else None
    if not isinstance(entry, Record):
        return assemble(set_at(scenario, path, probe))
    data = write_record(entry)
    for depth in range(2, len(inner)):
        # A rule that is switched off is not read at all.
        if value_at(data, switch := (*inner[2:depth], "enabled")) is False:
            data = data_with(data, switch, True)
    return assemble(set_at(scenario, path[: 2 - len(inner)], data_with(data, inner[2:], probe)))


def _reading(setup: Setup, probe: str) -> Reading | None:
    read = house_rules_of(setup).formulas.read
    return next((Reading(*how) for text, how in read.items() if re.search(rf"\b{probe}\b", text)), None)


def words_at(scenario: Scenario, path: KeyPath = ()) -> Context:
    """Who is who at a place. The workbench says what a rule does, and not what its author says of it."""
    return context_for(rules_for(scenario), scenario, within_rules(path), generated=True)


def reading_at(scenario: Scenario, path: KeyPath) -> Reading:
    setup = _with_probe(scenario, path, _PROBE)
    anywhere = house_rules_of(setup).formulas.rolling.with_names(*vocabulary.RESERVED)
    found = _reading(setup, _PROBE) or Reading(anywhere, TRUTH)
    return Reading(_for_this_game(found.compiler, setup), found.kind, words_at(scenario, path))


def _for_this_game(compiler: Compiler, setup: Setup) -> Compiler:
    """The words for squads would only be in the way elsewhere."""
    if setup.rules.figures:
        return compiler
    of_a_unit = {
        key: word
        for key, word in compiler.attributes.get(UNIT, {}).items()
        if word != squads.OF_A_UNIT.get(key)
    }
    attributes = {**compiler.attributes, UNIT: of_a_unit} if compiler.attributes else {}
    names = {
        name: word for name, word in compiler.names.items() if name not in _OF_SQUADS or name in compiler.kept
    }
    known = {
        **compiler.known,
        "face": known_names(setup.scenario, setup.rules)["face"],
        "kind of attack": [kind for kind in compiler.known["kind of attack"] if kind not in _OF_SQUADS],
    }
    return replace(compiler, names=names, attributes=attributes, known=known).without(*squads.FUNCTIONS)


def idle_words(rules: Rules) -> Words:
    """The verbs, moments and quantities that do nothing in this kind of game."""
    try:
        return unhonoured(
            rules, *(plugins.load(seam, getattr(rules, seam).use) for seam in ("command", "combat"))
        )
    except plugins.PluginError:
        return Words(frozenset(), frozenset(), frozenset())


class Prospect(NamedTuple):
    """How an effect would be read at the end of a script."""

    reading: Reading | None
    objection: str
    """Why it cannot be there, if it cannot."""


def prospects(scenario: Scenario, path: KeyPath, script: Sequence[Data]) -> dict[str, Prospect]:
    """For each verb that is a formula or a switch. `roll` is left out, as it would give the others a name."""
    schemas = {verb: fields_of(Effect)[verb].schema() for verb in VERBS if verb != "roll"}
    probes = {
        verb: f"{_PROBE}_{verb}" if "x-formula" in schema else True
        for verb, schema in schemas.items()
        if "x-formula" in schema or schema.get("type") == "boolean"
    }
    setup = _with_probe(scenario, path, [*script, *({verb: probe} for verb, probe in probes.items())])
    faults = {fault.path: fault.message for fault in setup.faults if fault.code == "bad-effect"}
    return {
        verb: Prospect(
            _reading(setup, f"{_PROBE}_{verb}"),
            faults.get(("rules", *within_rules(path), number, verb), "").partition(f"“{verb}” ")[2],
        )
        for number, verb in enumerate(probes, len(script))
    }

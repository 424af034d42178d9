"""Every key, verb, quantity and moment changes a staged game, or is reported, under every bundled ruleset.

The cases come from the records and the language's tables, so a new word is tried as soon as it is declared. If it
needs more than a sample value to show, say what in `every_key.yaml`.
"""

from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pytest

from hexwright.engine.checks import dead, rules
from hexwright.engine.checks.dead.keys import NEEDS
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.schema.base import codecs
from hexwright.schema.base.data import freeze
from hexwright.schema.base.records import PartOf, RecordOf, fields_of
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Scenario, blank_scenario
from hexwright.schema.model.scripts import VERBS, Formula
from support import probes
from support.variants import data

STAGING = data(Path(__file__).with_name("every_key.yaml").read_text("utf-8"))


def parts_of(ruleset):
    whole = rules_for(blank_scenario(ruleset=ruleset))
    return whole.command.use, whole.combat.use, whole.victory.use, bool(whole.die)


RULESETS = {
    parts_of(path.stem): path.stem for path in sorted(library.bundled_folder("ruleset").glob("*.yaml"))
}
"""The stage has types of its own, so rulesets that have the same parts are tried as one."""


class Case(NamedTuple):
    name: str
    path: str
    value: object
    context: tuple
    """What is set both with the value and without it, as paths and values."""


def records(kind=Scenario, found=None):
    """Every kind of record that a scenario or its rules can hold, by name."""
    found = {} if found is None else found
    if kind.__name__ not in found:
        found[kind.__name__] = kind
        for field in (
            fields_of(kind).values() if kind is Scenario or kind.__name__ not in STAGING["not played"] else ()
        ):
            if inner := record_in(field.codec):
                records(inner, found)
    return found


def record_in(codec):
    if isinstance(codec, RecordOf | PartOf):
        return codec.kind
    inner = getattr(codec, "item", None) or getattr(codec, "value", None)
    return inner and record_in(inner)


def sample(field, codec):
    if isinstance(codec, codecs.YesNo):
        return not field.default
    if isinstance(codec, codecs.Number):
        more = field.default + 2 if isinstance(field.default, int) else 1
        return more if more <= codec.high else codec.low
    if isinstance(codec, codecs.OneOf):
        return next(word for word in codec.options if word != field.default)
    if isinstance(codec, codecs.ListOf):
        return [sample(field, codec.item)]
    if isinstance(codec, codecs.MapOf):
        return {"infantry": 2}
    return 2 if isinstance(codec, Formula) else STAGING["names"].get(field.spec.refers)


def case_of(name, home, key, value, given):
    """`given` has the `value`, other keys of the same record, and other paths, which have a dot."""
    given = dict(given)
    home, value = given.pop("home", home), given.pop("value", value)
    context = tuple(
        (path.strip(".") if "." in path else f"{home}.{path}", each) for path, each in given.items()
    )
    return Case(name, f"{home}.{key}" if key else home, value, freeze(context))


def key_cases():
    for name, kind in records().items():
        if name in STAGING["not played"] or name == "Effect":
            continue
        homes, *around = STAGING["records"][name]
        for key, field in fields_of(kind).items():
            given = STAGING["keys"].get(f"{name}.{key}", STAGING["keys"].get(key, {}))
            is_holder = record_in(field.codec) and "value" not in given
            is_holder = is_holder or (name == "Trait" and key in fields_of(records()["Abilities"]))
            if not (is_holder or key in STAGING["not played"] or f"{name}.{key}" in STAGING["not played"]):
                for home in homes.split():
                    whole = {**(around[0] if around else {}), **given}
                    if whole.get(key) == (value := whole.get("value", sample(field, field.codec))):
                        whole.pop(key, None)
                    yield case_of(f"{name}.{key}", home, key, value, whole)


def word_cases():
    for quantity in QUANTITIES:
        given = {"value": {"by": 1}} | dict(STAGING["quantities"].get(quantity, {}))
        yield case_of(
            quantity,
            "rules.modifiers.probe",
            "",
            None,
            given | {"value": {"changes": quantity, **given["value"]}},
        )
    for moment in TRIGGER_POINTS:
        trigger = {"when": moment, "do": [{"say": "Now"}]}
        yield case_of(moment, "rules.triggers.probe", "", trigger, STAGING["moments"].get(moment, {}))
    for key in fields_of(records()["Effect"]):
        if f"Effect.{key}" not in STAGING["not played"]:
            given = dict(STAGING["effects"][key])
            home, effect = given.pop("home", "rules.triggers.probe"), dict(given.pop("do"))
            value = effect.pop(key)
            # The score shows whether the script goes on, and what the effect has named.
            script = [{"say": "Now"}, {} if key in VERBS else effect, given.pop("then", {"score": 1})]
            given = {"when": "unit-enters"} | given if "triggers" in home else given
            if key in VERBS:
                script[1] = {"say": "Nothing", "if": "false"}
                value = [script[0], {**effect, key: value}, script[2]]
                yield case_of(f"Effect.{key}", home, "do", value, given | {"do": script})
            else:
                yield case_of(f"Effect.{key}", home, f"do.1.{key}", value, given | {"do": script})


@lru_cache(maxsize=32)
def staged(parts, context):
    scenario = probes.stage(*parts)
    for path, value in context:
        scenario = probes.put(scenario, probes.placed(path), value)
    return scenario


@lru_cache(maxsize=32)
def courses(parts, context):
    return probes.Courses(staged(parts, context))


@cache
def reported_whole(parts, context):
    """The records that have been reported as a whole, so that their other keys need not be tried."""
    return set()


def outcome(parts, case):
    """`reported`, `works`, or what is wrong."""
    keys = probes.placed(case.path)
    path = keys[3:] if keys[0] == "variants" else keys
    if any(path[: len(whole)] == whole for whole in reported_whole(parts, case.context)):
        return "reported"
    setup = probes.setup_of(probes.put(staged(parts, case.context), keys, case.value))
    if case.value is None or setup.faults:
        return "needs a sample" if case.value is None else setup.faults[0].message
    for problem in chain(dead.problems(setup), rules.problems(setup) if "fortification" in path else ()):
        if problem.path[: len(path)] == path[: len(problem.path)]:
            if len(problem.path) < len(path):
                reported_whole(parts, case.context).add(problem.path)
            return "reported"
    return "works" if courses(parts, case.context).differ_from(setup) else "does nothing"


SHARES = 6
"""Some 1,600 games are set up and played, so the words are shared out among tests that can run side by side."""


@cache
def shares():
    cases = [*key_cases(), *word_cases()]
    names = list(dict.fromkeys(case.name for case in cases))
    # Keys of one record stay together, since they are compared with the same games.
    share = {name: number * SHARES // len(names) for number, name in enumerate(names)}
    return [[case for case in cases if share[case.name] == number] for number in range(SHARES)]


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.thorough
def test_each_changes_a_game_or_is_reported(share):
    wrong, alive, tried, shared = [], set(), set(), STAGING["by combat model"]
    cases = shares()[share]
    for parts, ruleset in RULESETS.items():
        for case in cases:
            record, _, key = case.name.partition(".")
            trial = (
                case.path,
                case.name,
                parts[1] if record in shared["records"] and key not in shared["keys"] else parts,
            )
            if trial in tried:
                continue
            tried.add(trial)
            result = outcome(parts, case)
            alive.update([case.name] * (result == "works"))
            wrong += [f"{ruleset}: {case.name} at {case.path}: {result}"] * (
                result not in ("works", "reported")
            )
    # Else a mistake in its staging, or a check that reports too much, would pass.
    wrong += [f"{name}: reported everywhere" for name in sorted({case.name for case in cases} - alive)]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("kind", NEEDS, ids=lambda kind: kind.__name__)
def test_the_table_of_needs_names_only_keys_that_exist(kind):
    assert {key for keys, _ in NEEDS[kind] for key in keys.split()} <= fields_of(kind).keys()

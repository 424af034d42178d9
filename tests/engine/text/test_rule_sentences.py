"""Every word of the rule language has its English, and bundled rules read cleanly."""

import re
from dataclasses import replace
from typing import get_args

import pytest

from hexwright.engine.authoring.rules_text import context_for, describe_entry, rules_in_force
from hexwright.engine.core.actions import Event
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas import phrases, places, vocabulary
from hexwright.engine.language.formulas.english import noun_for, whether
from hexwright.engine.language.formulas.values import TRUTH
from hexwright.engine.text import contexts, describe, describe_rules
from hexwright.engine.text.describe_effects import WORDING, describe_effect
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import fields_of, read_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.effects import Once, Until
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import VERBS, Effect, Terms
from hexwright.schema.model.variants import VariantUse
from support.battle import Battle, position

ME = (6, 12)
SLIPS = re.compile(r"[{}_$]|  | [,.:]|\.\.|None|==|\b99 (?!medals)|At times")
VAGUE = re.compile(r"\b[Tt]he unit (is|has|may|loses)\b")
SILENT = ("appeal", "step", "text", "quiet", "as")
"""Keys that are for bots, prompts and the log, or that only name a result."""


def test_every_word_has_its_english():
    attributes = vocabulary.OF_A_UNIT, vocabulary.OF_A_SIDE, vocabulary.OF_A_CARD, places.OF_A_HEX
    wanted = [(name, phrases.NOUNS) for name in vocabulary.ALWAYS | vocabulary.SOMETIMES]
    for table in attributes:
        wanted += [(n, phrases.STATES if w.kind == TRUTH else phrases.ATTRIBUTES) for n, w in table.items()]
    for name, word in vocabulary.FUNCTIONS.items():
        wanted.append((name, phrases.STATEMENTS if word.kind == TRUTH else phrases.FUNCTIONS))
    wanted += [(verb, WORDING) for verb in VERBS]
    wanted += [(name, describe_rules.CHANGES) for name in QUANTITIES]
    wanted += [(name, describe_rules.UNTIL) for name in get_args(Until)]
    wanted += [(name, describe_rules.ONCE) for name in get_args(Once)]
    for name, each in (TRIGGER_POINTS | QUANTITIES).items():
        wanted += [(name, contexts.UNIT_AT)] * ("unit" in each.names and "target" not in each.names)
    assert [name for name, table in wanted if name not in table] == []


def _sample(kind, key):
    field = fields_of(kind)[key]
    schema = field.codec.schema()
    if isinstance(field.default, bool):
        return not field.default
    if key in ("with", "reinforce", "only"):
        return {"with": {"bonus": 1}, "reinforce": ["armor"], "only": ["march"]}[key]
    if choices := [each for each in schema.get("enum", ()) if each]:
        return "hexes" if key == "pick" else choices[0]
    return ["star"] if isinstance(field.default, tuple) else 3 if isinstance(field.default, int) else "sample"


def test_every_key_of_an_effect_changes_its_sentence():
    unsaid = []
    for verb, keys in VERBS.items():
        for key in (key for key in (*keys, "if", "for_each", "stop") if key not in SILENT):
            # Whom a counter or a marker is on goes by its kind.
            per = {"for": "side", "on": "unit"}.get(key, "hex")
            kept = {"counters": {"sample": {"per": per}}, "markers": {"sample": {"per": per}}}
            context = context_for(rules_for(Scenario(ruleset="none", rules=freeze(kept))))
            plain = {verb: _sample(Effect, verb), "secret": (verb, key) == ("say", "for")}
            given = plain | {key: 2 if key in ("by", "least", "most") else _sample(Effect, key)}
            if len({describe_effect(read_record(Effect, each), context) for each in (plain, given)}) == 1:
                unsaid.append((verb, key))
    for key in fields_of(Terms):
        orders = ({"order": 1, "with": {"bonus": 1} | more} for more in ({}, {key: _sample(Terms, key)}))
        if len({describe_effect(read_record(Effect, each), context) for each in orders}) == 1:
            unsaid.append(("with", key))
    assert unsaid == []


@pytest.mark.parametrize("ruleset", list(library.files_of("ruleset")))
def test_bundled_rules_read_cleanly(ruleset):
    names = library.files_of("variant") if ruleset == "card-battles" else ()
    scenario = replace(position(ruleset=ruleset), variants=tuple(VariantUse(use=name) for name in names))
    for generated in (False, True):
        texts = [line.text for line in rules_in_force(scenario, generated=generated)]
        assert texts and [text for text in texts if SLIPS.search(text)] == []
    assert [text for text in texts if VAGUE.search(text)] == []


def sentence_of(table, entry, **others):
    scenario = position(rules={table: {"x": entry}, **others}, zones=[{"id": "old-mill", "name": "The Mill"}])
    rules = rules_for(scenario)
    return describe_entry(rules, table, getattr(rules, table)["x"], context_for(rules, scenario))


@pytest.mark.parametrize(
    ("table", "entry", "text"),
    [
        (
            "modifiers",
            {"changes": "move", "if": "unit is armor and side != first", "at_most": 2},
            "If a unit is armor and is Axis, it may move at most 2 hexes.",
        ),
        (
            "modifiers",
            {"if": "in_zone(target, old-mill) and not near(unit, side, 1)", "by": -1},
            "If the target is in the zone The Mill and the attacker is not next to a friendly unit, "
            "the attacker rolls 1 fewer die.",
        ),
        (
            "triggers",
            {"when": "unit-damaged", "once": "per-turn", "do": [{"damage": 1, "on": "attacker"}]},
            "When a unit loses figures (at most once in a turn): the attacker loses 1 figure.",
        ),
        (
            "triggers",
            {
                "when": "turn-ends",
                "side": "allies",
                "do": [{"say": "{other} digs.", "for_each": "friends(other.moved)"}],
            },
            "When the Allied turn ends: for each of the Allied units that have moved: announce: “It digs.”",
        ),
        (
            "markers",
            {"until": "next-turn-ends", "modifiers": {"m": {"role": "target", "by": 1}}},
            "A marker on a unit. It stays until its side's next turn ends. Several in one place add up. "
            "Against the marked unit, the attacker rolls 1 more die.",
        ),
        (
            "terrain",
            {"stops": True, "triggers": {"t": {"when": "unit-steps", "do": [{"strike": 2}]}}},
            "stops movement. When a unit steps into this hex: roll 2 dice at the moving unit, with no cover.",
        ),
        (
            "cards",
            {
                "do": [
                    {"pick": "unit", "among": "other.side == enemy and other is armor"},
                    {"retreat": 1, "on": "picked"},
                ]
            },
            "1 in the deck. Pick an enemy armor unit, then the picked unit takes 1 flag.",
        ),
        (
            "cards",
            {"units": 1, "played_as": "air-power", "played_as_if": "side == second"},
            "1 in the deck. Order any 1 unit. If your side is Axis, it may be played as Air Power.",
        ),
    ],
)
def test_a_rule_in_words(table, entry, text):
    assert sentence_of(table, entry) == text


@pytest.mark.parametrize(
    ("formula", "so", "not_so"),
    [
        ("unit.figures < 2", "the attacker has fewer than 2 figures", "the attacker has at least 2 figures"),
        (
            "unit.moved or unit.lost > 0",
            "the attacker has moved or has lost a figure",
            "the attacker has not moved and has lost no figure",
        ),
        ("count(other.side == enemy) == 0", "there is no enemy unit", "there is an enemy unit"),
        ("attack == op-fire", "the attack is op fire", "the attack is not op fire"),
        ("target.badge == none", "the target has no badge", "the target has a badge"),
    ],
)
def test_a_condition_and_its_opposite(formula, so, not_so):
    context = contexts.at(context_for(rules_for(position())), "dice")
    assert (whether(formula, context), whether(formula, context, denied=True)) == (so, not_so)


def test_a_formula_too_deep_for_words_is_quoted():
    formula = "min(1, " * 40 + "2" + ")" * 40
    assert whether(formula) == f"“{formula}”"


def test_a_called_script_knows_who_is_who():
    rules = rules_for(
        position(
            rules={"triggers": {"t": {"when": "unit-enters", "do": [{"run": "s"}]}}, "scripts": {"s": {}}}
        )
    )
    assert noun_for("unit", context_for(rules, path=("scripts", "s"))) == "the moving unit"


def test_hovering_tells_a_units_type_and_its_badges_own_rule():
    badge = {"changes": {"move": 1}, "modifiers": {"m": {"by": 1}}}
    scenario = position({ME: "armor"}, rules={"badges": {"guards": badge}})
    scenario = replace(scenario, units=(replace(scenario.units[0], badge="guards"),))
    text = describe.describe_hex(scenario, rules_for(scenario), Hex(*ME))
    assert "Allied armor (Guards): " in text and "This unit rolls 1 more die" in text


def test_markers_and_rerolls_in_the_log():
    game = Battle({ME: "infantry"}, {(0, 0): "infantry"}).game
    place = game.pieces[0].hex
    events = {
        Event("marked", 0, 0, hex=place, text="Evade at G7"): "Allied infantry at G7 gets an Evade marker.",
        Event("marked", 0, hex=place, text="Smoke at G7"): "Allies put a Smoke marker on G7.",
        Event("marked", 1, text="Plot", secret=True): "Axis puts down a Plot marker.",
        Event("picked", 0, words=("G4",), text="Plot", secret=True): "Plot: Allies pick G4 in secret.",
        Event("rerolled", 0, words=("star",), text="flag"): "Allies reroll flag, and get star.",
    }
    assert [tell(game, event) for event in events] == list(events.values())


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("joins(unit, start)", "the unit is next to the hex where the move began"),
        ("not joins(unit, target)", "the unit is not next to the target"),
        ("hits >= 1", "the target has lost at least 1 figure in the attack"),
        ("near(unit, side, 1) >= 2", "the unit is next to at least 2 friendly units"),
        ("near(unit, enemy, 3) == 1", "the unit is within 3 hexes of exactly 1 enemy unit"),
    ],
)
def test_conditions_from_the_menus_read_as_players_would_say_them(formula, words):
    assert whether(formula) == words


def test_a_discard_is_at_random_unless_the_player_is_asked():
    context = context_for(rules_for(Scenario()))
    said = [describe_effect(Effect(draw="-1", text=text), context) for text in ("", "Which?")]
    assert said == ["the side discards 1 card at random", "the side discards 1 card"]

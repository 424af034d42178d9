"""Any formula or rules data gives problems, or plays. Only a named rule may stop a game."""

import contextlib
import random
from typing import get_args

from hexwright.api import Game
from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.authoring.survey import Survey
from hexwright.engine.bots import make_bot
from hexwright.engine.checks import problems_of
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.values import FormulaError, Scope
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.text.narration import tell
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.model.effects import Quantity
from hexwright.schema.model.scripts import VERBS
from support.battle import position
from support.fuzzing import EFFORT
from support.variants import HERE, NEXT, Trial, zone

NAMES = {
    "ground": ["forest", "river", "wire", "bridge", "sandbag", "road"],
    "zone": ["middle"],
    "face": ["star", "flag"],
    "section": ["left", "centre"],
}


def small_battle(**more):
    return position(
        {(5, 11): "infantry", (5, 13): "armor", (6, 12): "artillery"},
        {(4, 12): "infantry 2", (3, 13): "armor", (4, 10): "infantry"},
        {(4, 12): "forest sandbag", (4, 14): "river bridge"},
        targets=(3, 3),
        zones=[zone("middle", (4, 12), (4, 14), (5, 11)), zone("out", (6, 10), kind="exit")],
        medals=[{"at": "H5"}],
        reinforcements=[{"id": "late", "side": "axis", "arrives": "called", "units": ["armor"]}],
        **more,
    )


def exercise(scenario, seed):
    """Whether it could be played."""
    setup = assemble(scenario)
    with contextlib.suppress(BrokenRule):
        Survey(scenario).odds(Hex(5, 11), Hex(4, 12))
    if errors_in(problems_of(setup)):
        return False
    with contextlib.suppress(BrokenRule):
        game = Game(setup, seed)
        bots = {
            player: make_bot(("greedy", "random")[n % 2], seed, player)
            for n, player in enumerate(setup.players)
        }
        for step in range(60):
            if player := game.to_act:
                game = game if step % 7 else game.copy()
                assert game.legal_actions() and game.decision.prompt(game)
                for event in game.apply(bots[player].choose(game.view(player)))[:50]:
                    tell(game, event)
    return True


class Author:
    """Writes rules that make sense, and that nobody would want."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def formula(self, kind, names, depth=2):
        units = [name for name in names if name in ("unit", "target", "attacker", "other")]
        if kind in NAMES or kind == "unit":
            return self.pick(NAMES.get(kind, units))
        if kind == "side":
            return self.pick(
                [
                    "first",
                    "axis",
                    *(n for n in names if n in ("side", "enemy")),
                    *(f"{u}.side" for u in units),
                ]
            )
        side = self.formula("side", names)
        found = [
            "0",
            "1",
            "2",
            "-1",
            "7",
            "round",
            "day",
            f"{side}.fuel",
            f"{side}.{self.pick(list(vocabulary.OF_A_SIDE))}",
        ]
        found += [name for name in names if name in ("amount", "distance", "rolled")]
        counts = [
            name for name, word in vocabulary.OF_A_UNIT.items() if word.kind in ("number", "true or false")
        ]
        found += [f"{unit}.{self.pick([*counts, 'ammo'])}" for unit in units]
        if depth == 0 or self.pick([True, False]):
            return self.pick(found)
        name, word = self.pick(list(vocabulary.FUNCTIONS.items()))
        usable = name != "showing" and (units or "unit" not in word.takes)
        if usable and ("dice" in names or name not in vocabulary.ROLLING):
            return f"{name}({', '.join(self.formula(each, names, depth - 1) for each in word.takes)})"
        sign = self.pick(["+", "-", "*", "// (day - 2) +", "<", "==", "and", "or"])
        return f"({self.formula(kind, names, depth - 1)} {sign} {self.formula(kind, names, depth - 1)})"

    def effect(self, names):
        verb, effect = self.pick(list(VERBS)), {}
        if "unit" not in names or self.pick([True, False, False]):
            names = (*names, "other")
            effect["for_each"] = self.formula("number", names)
        values = {
            "change": ["day", "fuel", "ammo"],
            "roll_on": ["luck"],
            "offer": ["fate"],
            "bring_on": ["late"],
        }
        values |= {"set": values["change"], "lay": NAMES["ground"], "remove": ["bridge", "sandbag"]}
        values |= {"give_badge": ["resistance", "elite-armor"], "end": ["win", "draw"]}
        values["say"] = [f"{{{self.formula(kind, names)}}}" for kind in ("number", "side", "unit")]
        effect[verb] = self.pick(values[verb]) if verb in values else self.formula("number", names)
        kinds = {"for": "side", "on": "unit", "by": "number", "to": "number"}
        effect |= {key: self.formula(kinds[key], names) for key in VERBS[verb] if key in kinds}
        return effect | ({"if": "round > 2"} if verb == "end" else {"around": 1} if verb == "lay" else {})

    def script(self, *names):
        return [self.effect((*names, "dice")) for _ in range(self.pick([1, 2]))]

    def rules(self):
        called = ("side", "enemy", "unit", "target")
        moments = [self.pick(list(TRIGGER_POINTS)) for _ in range(4)]
        return {
            "counters": {
                "day": {"min": -9},
                "fuel": {"per": "side", "reset": "round"},
                "ammo": {"per": "unit"},
            },
            "triggers": {
                f"t{n}": {"when": m, "do": self.script(*TRIGGER_POINTS[m].names)}
                for n, m in enumerate(moments)
            },
            "modifiers": {
                "m": {"changes": self.pick(get_args(Quantity)), "by": self.formula("number", called[:3])}
            },
            "tables": {
                "luck": {"rows": [{"roll": "1-4"}, {"roll": "5+", "do": self.script(*called, "rolled")}]}
            },
            "choices": {"fate": {"options": [{"do": self.script(*called)}, {"for_each": "other.lost"}]}},
        }


def test_rules_that_make_sense_play():
    for seed in range(18 * EFFORT):
        variants = [[], ["command-points"], ["teams"]][seed % 3]
        assert exercise(small_battle(rules=Author(seed).rules(), variants=variants), seed), seed


JUNK = [
    None,
    True,
    -1,
    0,
    10**17,
    0.5,
    "",
    "$x",
    "$",
    "{",
    "1/0",
    "unit",
    "river",
    [],
    [[]],
    [None],
    {},
    {"use": 3},
    {"": {}},
]


def spoilt(value, pick):
    """A copy with one value, somewhere in it, replaced."""
    if isinstance(value, dict | list) and value and pick(range(8)):
        copy, key = value.copy(), pick(list(value) if isinstance(value, dict) else range(len(value)))
        copy[key] = spoilt(value[key], pick)
        return copy
    return pick(JUNK)


def test_spoilt_variants_give_problems_or_play():
    sound = [read_source(path).data for path in sorted(library.bundled_folder("variant").glob("*.yaml"))]
    played = []
    for seed in range(18 * EFFORT):
        pick = random.Random(seed).choice
        variant = pick([*sound, {"id": "v", "name": "V", "rules": Author(seed).rules()}])
        part = pick(["rules", "rules", pick(list(variant))])
        scenario = small_battle(variants=[{"embedded": variant | {part: spoilt(variant[part], pick)}}])
        assert seed % 4 or rules_in_force(scenario)
        played.append(exercise(scenario, seed))
    assert set(played) == {True, False}


def test_any_jumble_of_words_is_refused_or_gives_a_value():
    battle = Trial(axis={NEXT: "armor"})
    compiler = battle.game.setup.house_rules.formulas.rolling.with_names(
        "side", "enemy", "unit", "target", "amount"
    )
    words = [
        *compiler.names,
        *vocabulary.FUNCTIONS,
        *vocabulary.OVER_UNITS,
        *(f"unit.{w}" for w in vocabulary.OF_A_UNIT),
    ]
    words += [
        "0",
        "1",
        ".5",
        "99",
        "1e11",
        "1j",
        "'a'",
        "b'a'",
        "...",
        "forest",
        "no-go",
        "class",
        "é",
        "\x00",
        "\\",
        "$",
        "'",
        "²",
        "٣",
        "side.score",
    ]
    signs = [
        "+",
        "-",
        "*",
        "/",
        "//",
        "%",
        "**",
        "==",
        "<",
        "is",
        "in",
        "not",
        "and",
        "or",
        "if",
        "else",
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        ":",
        "~",
    ]
    pick, outcomes = random.Random(1).choice, set()
    for _ in range(2000 * EFFORT):
        text = pick(["", " "]).join(pick(signs if n % 2 else words) for n in range(pick([1, 3, 3, 4, 5, 7])))
        try:
            get = compiler.compile(text, pick(["", "number", "true or false", "side", "unit"]), "Test")
            get(Scope(battle.game, 0, battle.unit(HERE), battle.hex(HERE)))
            outcomes.add("value")
        except (FormulaError, BrokenRule) as error:
            outcomes.add(type(error).__name__)
    assert outcomes == {"value", "FormulaError", "BrokenRule"}

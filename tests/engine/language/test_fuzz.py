"""Any formula or rules data gives problems, or plays. Only a named rule may stop a game."""

import contextlib
import random
import re
from functools import reduce
from operator import getitem
from typing import get_args

from hexwright.api import Game
from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.authoring.survey import Survey
from hexwright.engine.bots import make_bot
from hexwright.engine.checks import problems_of
from hexwright.engine.core.actions import BrokenRule, Event
from hexwright.engine.language.effects import changes, squad_verbs
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas import places, squads, vocabulary
from hexwright.engine.language.formulas.sets import SETS
from hexwright.engine.language.formulas.values import FormulaError, Scope
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.text.narration import tell
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.model.effects import SeenBy, Until
from hexwright.schema.model.scripts import VERBS
from support.battle import position
from support.fuzzing import EFFORT
from support.variants import HERE, NEXT, Trial, zone

NAMES = {
    "number": ["0", "1", "2", "-1", "7", "fog", "first.fuel"],
    "ground": ["forest", "river", "wire", "bridge", "sandbag", "road"],
    "zone": ["middle"],
    "face": ["star", "flag"],
    "section": ["left", "centre"],
    "marker": ["fog", "pin", "crater"],
    "deck": ["favours"],
    "hex": ["G5", "F6"],
    "unit": ["G5.unit", "F6.unit"],
    "set of hexes": ["middle", "G6", "hexes(hex.empty)"],
    "set of units": ["units(other.lost)", "units(other is armor)"],
    "set of dice": ["dice", "star"],
}
ATTRIBUTES = {
    "unit": {key: word for key, word in vocabulary.OF_A_UNIT.items() if key not in squads.OF_A_UNIT},
    "side": {key: word for key, word in vocabulary.OF_A_SIDE.items() if key != "points"},
    "hex": places.OF_A_HEX,
}
FUNCTIONS = {name: word for name, word in vocabulary.FUNCTIONS.items() if name not in squads.FUNCTIONS}
SIGNS = {"number": ["+", "// (day - 2) +", "<", "or"], **dict.fromkeys(SETS, ("+", "-"))}
CACHED = (
    *("{} is armor", "{}.figures < 3", "{}.lost", "{}.moved", "on({}, forest)", "{}.terrain == open"),
    *("{}.rows_forward > 3", "{} in middle", "{}.side == first", "distance({}, G5) > 1", "{}.pin", "{}.ammo"),
)
SQUADS_ONLY = [m for m in TRIGGER_POINTS if re.search("defence|suppress|recovers|action|phase", m)]
CHANGES = {
    "dice-rolled": ("reroll", "drop_dice", "turn_dice", "add_dice"),
    **dict.fromkeys(("unit-would-lose", "flags-rolled"), ("adjust", "cancel")),
    **dict.fromkeys(("unit-steps", "unit-attacks", "attack-resolved"), ("cancel", "attack")),
}
VALUES = {
    **dict.fromkeys(
        ("change", "set"),
        (
            "day",
            "fuel",
            "ammo",
        ),
    ),
    **dict.fromkeys(
        ("mark", "unmark", "reveal"),
        (
            "fog",
            "pin",
            "crater",
            "nerve",
        ),
    ),
    **dict.fromkeys(("cancel", "extra_turn", "swap_sides", "optional", "secret", "surprise"), (True,)),
    **dict.fromkeys(("attack", "attach", "withdraw", "on", "attack by"), "unit"),
    **dict.fromkeys(("reroll", "drop_dice"), "set of dice"),
    **dict.fromkeys(("move_to", "at"), "set of hexes"),
    **dict.fromkeys(("to", "change by", "appeal"), "number"),
    **dict.fromkeys(("turn_up", "deck"), ("favours",)),
    **dict.fromkeys(("say", "ask"), ("{round} {first}",)),
    "pick": ["unit", "units", "hex", "number", "side", "section"],
    "let": ["x"],
    "for": "side",
    "turn_dice to": "face",
    "roll_on": ["luck"],
    "offer": ["fate"],
    "run": ["drill"],
    "bring_on": ["late"],
    "lay": NAMES["ground"],
    "remove": ["bridge", "sandbag"],
    "give_badge": ["resistance", "elite-armor"],
    "recruit": ["armor"],
    "spend": ["move", "battle", "orders"],
    "end": ["win", "draw"],
}
"""What to give each key, or a verb's key: one of a list, or a formula of some kind."""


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


def exercise(scenario, seed, steps=None):
    """Its first events, if it can be played.

    Each step's legal actions, and the one taken, are noted in `steps`. Those that it has already are taken again.
    """
    steps = {} if steps is None else steps
    setup = assemble(scenario)
    with contextlib.suppress(BrokenRule):
        Survey(scenario).odds(Hex(5, 11), Hex(4, 12))
    if errors_in(problems_of(setup)):
        return []
    events = [Event("start")]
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
                if step not in steps:
                    steps[step] = game.legal_actions(), bots[player].choose(game.view(player))
                assert game.legal_actions() == steps[step][0]
                for event in game.apply(steps[step][1])[:50]:
                    tell(game, event)
                    events.append(event)
    return events


class Author:
    """Writes rules that mostly make sense, and that nobody would want."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def formula(self, kind, names, depth=2):
        """`names` has the kind of each name that the rule knows."""
        kind = "number" if kind == "true or false" else kind
        fits = ("number", "true or false") if kind == "number" else (kind,)
        found = [*NAMES.get(kind, ()), *(name for name, its in names.items() if its in fits)]
        for name, its in names.items():
            words = [key for key, word in ATTRIBUTES.get(its, {}).items() if word.kind in fits]
            found += [f"{name}.{self.pick(words)}" for _ in words[:2]]
        if depth == 0 or self.pick([True, False]):
            return self.pick(found or ["1"])
        if functions := [(name, word) for name, word in FUNCTIONS.items() if word.kind in fits]:
            name, word = self.pick(functions)
            found = [f"{name}({', '.join(self.formula(each, names, depth - 1) for each in word.takes)})"]
        for sign in SIGNS.get(kind, ()):
            parts = (self.formula(kind, names, depth - 1) for _ in range(2))
            found.append(f"({f' {sign} '.join(parts)})")
        return self.pick(found or ["1"])

    def condition(self, names):
        """Short tests of the few things that the engine caches by, and any other formula."""
        units = [name for name, kind in names.items() if kind == "unit"]
        found = ["round % 2", "day > 0", "first.fuel < 1", "active == first", "axis.score == 0", "fog"]
        found += [test.format(unit) for unit in units for test in CACHED]
        parts = [self.pick([*found, self.formula("number", names)]) for _ in range(self.pick([1, 1, 2]))]
        return " and ".join(f"{self.pick(['', 'not '])}({part})" for part in parts)

    def effect(self, names, moment):
        usual = [verb for verb in VERBS if verb not in (*squad_verbs.VERBS, *changes.VERBS, "repeat")]
        verb, effect = self.pick([*usual, "order", "pick", "mark", *CHANGES.get(moment, ()) * 9]), {}
        if "unit" not in names or self.pick([True, False, False]):
            effect["for_each"] = self.formula(
                self.pick(["number", "set of units"]), names | {"other": "unit"}
            )
            names = names | {"other": "unit"}
        for key in (verb, *(key for key in VERBS[verb] if key in ("for", "to") or self.pick([0, 0, 1]))):
            wants = VALUES.get(f"{verb} {key}") or VALUES.get(key) or "number" * (key == verb)
            if wants:
                effect[key] = self.formula(wants, names) if isinstance(wants, str) else self.pick(wants)
        if verb == "pick" and effect["pick"] == "number":
            effect["most"] = 3
        return effect | ({"if": "round > 2"} if verb == "end" else {})

    def script(self, names, moment=""):
        return [self.effect(names, moment) for _ in range(self.pick([1, 2]))]

    def trigger(self):
        moment = self.pick([m for m in TRIGGER_POINTS if m not in SQUADS_ONLY])
        names = knowing(*TRIGGER_POINTS[moment].names)
        once = self.pick([None, None, "per-turn", "per-round"])
        condition = {"if": self.condition(names)} if self.pick([0, 1]) else {}
        return {"when": moment, "once": once, "do": self.script(names, moment), **condition}

    def modifier(self):
        quantity = self.pick(list(QUANTITIES))
        names = knowing("side", "enemy", *QUANTITIES[quantity].names)
        sums = {self.pick(["by", "by", "to", "at_most", "at_least"]): self.pick([-1, 0, 1, 2, "day"])}
        return {"changes": quantity, "if": self.condition(names), **sums}

    def owned(self):
        role = {"role": self.pick(["unit", "target", "either"])}
        return {"modifiers": {"m": self.modifier() | role}, "triggers": {"t": self.trigger() | role}}

    def rules(self):
        called = knowing("side", "enemy", "unit", "target")
        until, seen_by = (lambda kind=kind: self.pick(get_args(kind)) for kind in (Until, SeenBy))
        markers = {"fog": "game", "pin": "unit", "crater": "hex", "nerve": "side"}
        reaction = self.trigger()
        return {
            "counters": {
                "day": {"min": -9},
                "fuel": {"per": "side", "reset": "round", "seen_by": seen_by()},
                "ammo": {"per": "unit"},
            },
            "markers": {
                name: {"per": per, "until": until(), "seen_by": seen_by(), **self.owned()}
                for name, per in markers.items()
            },
            "units": {"armor": self.owned()},
            "terrain": {"forest": self.owned()},
            "triggers": {f"t{n}": self.trigger() for n in range(8)},
            "modifiers": {f"m{n}": self.modifier() for n in range(5)},
            "decks": {"favours": {"hand": 1, "most": 2}},
            "cards": {
                "boon": {"deck": "favours", "count": 3, "when": reaction["when"], "do": reaction["do"]},
                "plan": {"count": 20, "do": [*self.script(knowing("side", "enemy")), {"order": 2}]},
            },
            "scripts": {"drill": {"do": self.script(called)}},
            "tables": {"luck": {"rows": [{"roll": "1-4"}, {"roll": "5+", "do": self.script(called)}]}},
            "choices": {"fate": {"options": [{"do": self.script(called)}, {"for_each": "other.lost"}]}},
        }


def knowing(*names):
    words = {name: vocabulary.SOMETIMES[name].kind for name in names}
    return {"round": "number", "day": "number", "first": "side", "axis": "side", **words}


def sound_battle(seed):
    """An author's rules, less whatever is found to be wrong with them."""
    rules, variants = Author(seed).rules(), [[], [], ["command-points"], ["teams"]][seed % 4]
    while errors := errors_in(
        problems_of(assemble(scenario := small_battle(rules=rules, variants=variants)))
    ):
        wrong = set()
        for path in (error.path for error in errors):
            ends = [n for n, key in enumerate(path) if key in ("do", "modifiers", "triggers")]
            wrong.add(path[1 : ends[-1] + 2] if ends else path[1:4])
        for *way, key in sorted(wrong, key=lambda path: [f"{step:>9}" for step in path], reverse=True):
            del reduce(getitem, way, rules)[key]
    return scenario


def test_rules_that_make_sense_play_and_the_same_whether_or_not_their_conditions_are_cached(monkeypatch):
    battles = {seed: sound_battle(seed) for seed in range(4 * EFFORT)}
    # A bot looks harder where the cache says that a rule may apply, so its choices are made only once.
    steps = {seed: {} for seed in battles}
    cached = {seed: exercise(scenario, seed, steps[seed]) for seed, scenario in battles.items()}
    assert sum(event.kind == "rule" for events in cached.values() for event in events) > len(battles)
    monkeypatch.setattr("hexwright.engine.language.effects.in_force._early", lambda *_: [])
    assert [
        seed for seed, scenario in battles.items() if exercise(scenario, seed, steps[seed]) != cached[seed]
    ] == []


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
        played.append(bool(exercise(scenario, seed)))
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
        "1/(round-round)",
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
    assert outcomes >= {"value", "FormulaError"}

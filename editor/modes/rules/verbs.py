"""The verbs of a script as the window offers them: their groups, their words, and which keys come first. No Qt."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexwright.editor.modes.rules.completions import Completions
from hexwright.editor.modes.rules.probing import Reading
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.formulas.values import DICE, HEXES, NUMBER, SIDE, TRUTH, UNIT, UNITS
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.rules import ALL, Rules
from hexwright.schema.model.scripts import ANY_EFFECT, VERBS, Effect

_GROUPS = {
    "Ask a player": {"pick": "Have a player pick", "ask": "Ask yes or no", "offer": "Offer a choice"},
    "Order, move and attack": {
        "order": "Order units",
        "move_to": "Move a unit to",
        "retreat": "Retreat for flags",
        "attack": "Make an attack on",
        "attach": "Attach the unit",
        "spend": "Use up",
        "fatigue": "Fatigue the unit",
        "refresh": "Refresh the unit",
        "order_groups": "Order groups",
        "mislead": "Make an enemy",
    },
    "Squads and vehicles": {
        "advance": "Advance to",
        "shoot": "Shoot with dice",
        "suppress": "Suppressive hits",
        "rally": "Rally by steps",
        "prepare": "Put on op-fire",
        "reinforce": "Reinforce with",
        "keep_card": "Keep this card",
    },
    "Harm, heal and reinforce": {
        "strike": "Roll battle dice",
        "shell": "Shell with dice",
        "damage": "Take figures",
        "heal": "Restore figures",
        "give_badge": "Give a badge",
        "withdraw": "Withdraw the unit",
        "recruit": "Add a new unit",
        "bring_on": "Bring on a group",
    },
    "Change what is happening": {
        "cancel": "Cancel it",
        "adjust": "Add losses or flags",
        "reroll": "Roll dice again",
        "drop_dice": "Discard dice",
        "turn_dice": "Turn dice",
        "add_dice": "Roll more dice",
    },
    "Markers and counters": {
        "mark": "Put down a marker",
        "unmark": "Remove a marker",
        "reveal": "Reveal a marker",
        "change": "Add to a counter",
        "set": "Set a counter",
    },
    "Change the map": {"lay": "Lay terrain", "remove": "Remove an obstacle"},
    "Dice and cards": {
        "roll": "Roll dice",
        "roll_on": "Roll on a table",
        "draw": "Draw cards",
        "turn_up": "Turn up a card of",
        "repeat": "Repeat their card",
    },
    "Score and turns": {
        "score": "Add to the score",
        "extra_turn": "Take another turn",
        "swap_sides": "Swap sides",
        "end": "End the game",
    },
    "Other": {"say": "Write in the log", "let": "Name a value", "run": "Run a script"},
}
_TITLES = {verb: title for group in _GROUPS.values() for verb, title in group.items()}
_SETS = {"All of some units": UNITS, "All of some hexes": HEXES}
_KEYS: dict[str, dict[str, Any]] = {
    "among": {"title": "Only where", "x-blank": "Any will do", "x-also": _SETS},
    "including": {"title": "At least one where", "x-blank": "Any will do"},
    "section": {"title": "In the section", "x-blank": "Anywhere"},
    "least": {"title": "At least"},
    "most": {"title": "At most"},
    "optional": {"title": "May decline"},
    "secret": {"title": "In secret"},
    "quiet": {"title": "Not in the log"},
    "appeal": {"title": "Appeal to bots"},
    "step": {"title": "Name in game files"},
    "text": {"title": "Words to show"},
    "as": {"title": "Call it", "x-blank": "picked", "x-id": True},
    "with": {"title": "On these terms"},
    "wild": {"title": "Also hit by"},
    "badge": {"x-blank": "None"},
    "any_kind": {"title": "Every kind of it"},
    "die": {"x-blank": "The battle die"},
    "deck": {"title": "From", "x-blank": "The command cards"},
    "by": {"title": "By the unit"},
    "for": {"title": "For the side", "x-blank": "The rule's own side"},
    "on": {"title": "On the unit", "x-blank": "The rule's own unit"},
    "at": {"title": "At", "x-blank": "The hex of the rule's own unit"},
    "around": {"title": "And hexes around"},
    "where": {"title": "Only where there is", "x-blank": "Anything"},
    "empty": {"title": "Only empty hexes"},
    "if": {"title": "Only if", "x-blank": "Always"},
    "for_each": {"title": "For each", "x-blank": "Just once", "x-also": _SETS},
    "stop": {"title": "Then stop"},
    "needs": {"title": "Each die needs", "x-blank": "As usual"},
    "drift": {"x-blank": "None"},
    "lays": {"title": "Leaves"},
    "only": {"title": "Only to", "x-blank": "Do anything"},
    "within": {"title": "Near the general", "x-blank": "At any distance"},
}
_PICKS = {
    "unit": "A unit",
    "units": "Some units",
    "hex": "A hex",
    "hexes": "Some hexes",
    "number": "A number",
    "dice": "Some dice",
    "side": "A side",
    "section": "A section",
}
_ANY_KIND = {"A condition": TRUTH, "A unit": UNIT, "A side": SIDE, "Some dice": DICE, **_SETS}
_NEW_DICE = {"title": "Call the new dice", "x-blank": "Only if a later effect needs them"}
_KEYS_OF: dict[str, dict[str, dict[str, Any]]] = {
    "pick": {"pick": {"x-titles": _PICKS}, "text": {"title": "Question"}, "for": {"title": "Who picks"}},
    "let": {"let": {"x-id": True}, "to": {"title": "Which is", "x-also": _ANY_KIND}},
    "change": {"by": {"title": "How much", "x-blank": "1"}},
    "order": {"order": {"x-offers": {"All of them": str(ALL)}}},
    "recruit": {"as": {"x-blank": "Only if a later effect needs it"}},
    "reroll": {"as": _NEW_DICE},
    "add_dice": {"as": _NEW_DICE},
    "damage": {"damage": {"x-also": {"One for each hit among": DICE}}},
    "spend": {
        "spend": {"x-titles": {"move": "Its move", "battle": "Its battle", "orders": "All its orders"}}
    },
    "attach": {"on": {"title": "To the unit"}},
    "attack": {"with": {"x-keys": ("bonus",)}},
    "move_to": {"on": {"title": "Which unit"}},
    "turn_dice": {"to": {"title": "To the face"}},
    "score": {"text": {"title": "Reason"}},
}
_RARE = (
    *ANY_EFFECT,
    "including",
    "appeal",
    "step",
    "text",
    "secret",
    "quiet",
    "around",
    "where",
    "empty",
    "wild",
    "surprise",
    "any_kind",
)
_RARE_FOR = {
    "pick": ("for", "least"),
    "roll": ("for",),
    "say": ("for",),
    "order": ("for",),
    "move_to": ("for",),
    "recruit": ("as",),
}
_MOVES = ("move_to", "advance")
_ON_A_UNIT = (
    *_MOVES,
    "retreat",
    "spend",
    "damage",
    "strike",
    "heal",
    "give_badge",
    "shoot",
    "suppress",
    "rally",
)
_STARTS: dict[str, dict[str, Data]] = {
    "ask": {"ask": "Do you want to?"},
    "say": {"say": "Something happens."},
    "let": {"let": "value", "to": 1},
    "roll": {"roll": 1, "as": "thrown"},
    "set": {"to": 0},
}


def title_of(verb: str) -> str:
    return _TITLES.get(verb) or str(fields_of(Effect)[verb].schema()["title"])


def groups() -> dict[str, list[str]]:
    found = {title: [verb for verb in group if verb in VERBS] for title, group in _GROUPS.items()}
    found["Other"] += [verb for verb in VERBS if verb not in _TITLES]
    return found


def patches_of(verb: str) -> dict[str, dict[str, Any]]:
    schema = fields_of(Effect)[verb].schema()
    is_listed = "enum" in schema or "x-refers" in schema
    patches = {**_KEYS, verb: {"title": title_of(verb), "x-blank": "Choose…", "x-required": is_listed}}
    return patches | {key: patches.get(key, {}) | own for key, own in _KEYS_OF.get(verb, {}).items()}


def rare_keys(rules: Rules, verb: str, effect: Mapping[str, Data]) -> set[str]:
    """The keys that stay out of the way until they are asked for."""
    rare = {*_RARE, *_RARE_FOR.get(verb, ())} | ({"as"} - set(VERBS.get(verb, ())))
    subject, table = str(effect.get(verb)), fields_of(Effect)[verb].spec.refers
    if table in ("counter", "marker"):
        per = getattr(getattr(rules, f"{table}s").get(subject), "per", "")
        rare |= {"at", "on", "for", "by" * (table == "marker")} - {
            {"hex": "at", "unit": "on", "side": "for"}.get(per)
        }
    elif "at" in VERBS.get(verb, ()) or verb in ("offer", "roll_on", "run"):
        rare.add("on")
    if effect.get("for_each"):
        rare.add("on")
    if verb == "pick":
        rare |= {"most"} if subject in ("unit", "hex", "side", "section") else set()
        rare |= {"among"} if subject in ("number", "side", "section", "dice") else set()
    if not rules.figures:
        rare |= {"suppressive", "drift"}
    return rare | {"die" * (not rules.dice), "deck" * (not rules.decks)}


def picked_unit(script: Sequence[Mapping[str, Data]]) -> str:
    """What a script calls the last unit that it has a player pick, if there is one."""
    picks = (
        effect for effect in reversed(script) if effect.get("pick") == "unit" and not effect.get("for_each")
    )
    return next((identifier("-".join(str(effect.get("as") or "picked").split())) for effect in picks), "")


def starting_effect(
    verb: str, reading: Reading | None, first_choice: object, picked: str = ""
) -> dict[str, Data] | None:
    """What a new effect starts as. None if the rule knows of nothing that it could be about.

    It falls on the unit that was `picked`, if any was.
    """
    schema = fields_of(Effect)[verb].schema()
    value: Data = "…"
    if schema.get("type") == "array":
        value = first_choice and [{"type": first_choice}]
    elif "x-refers" in schema:
        value = first_choice
    elif "enum" in schema or schema.get("type") == "boolean":
        value = schema.get("enum", [True])[0]
    elif picked and verb in _MOVES:
        value = f"reach({picked}, 1)"
    elif reading and reading.kind != NUMBER:
        texts = [each.text for each in Completions(reading).things(reading.kind)]
        liked = {"attack": "target", **dict.fromkeys(_MOVES, "reach(unit, 1)")}.get(verb)
        value = (
            liked
            if liked and texts[:1] == ["unit"] and (verb != "attack" or liked in texts)
            else next(iter(texts), None)
        )
    elif "x-formula" in schema:
        value = 1
    whom = {"on": picked} if picked and verb in _ON_A_UNIT else {}
    return None if value is None else {verb: value, **_STARTS.get(verb, {}), **whom}

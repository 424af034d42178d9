"""Friendlier words than the file's keys. Whatever is not listed here goes by its schema."""

from typing import Any

from hexwright.engine.authoring.rules_text import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.schema.model.effects import Choice, Counter, Modifier, Option, Row, Table, Trigger
from hexwright.schema.model.factions import Faction
from hexwright.schema.model.rules import Badge, Barrier, Card, Players, UnitType
from hexwright.schema.model.scripts import Effect

NOUNS = {
    "units": "unit type",
    "terrain": "terrain",
    "strategy": "strategy card",
    "operations": "operations card",
}
"""What one entry of a table is called, unless that is the table's name without its s."""

INTRODUCTIONS = {
    "triggers": "A trigger says: when something happens, if a condition holds, do this.\n\n"
    "For example: when a unit enters the town, if it is infantry, its side scores a medal.",
    "modifiers": "A modifier changes dice, range, movement or sight while a condition holds.\n\n"
    "For example: one more die for a unit that attacks from a hill.",
    "counters": "A counter keeps a number for the game, for each side or for each unit. Triggers change it, "
    "and any formula can ask for it.\n\nFor example: each gun's ammunition.",
    "tables": "A table gives a result for each roll of some dice. A trigger rolls on it.\n\n"
    "For example: the weather, rolled at the start of each round.",
    "choices": "A choice puts a question to a player, and does what they pick. A trigger offers it.\n\n"
    "For example: blow the bridge, or leave it standing.",
    "factions": "A faction lets players of a drop-in event roll squads for a side. It needs the drawn order of "
    "play.\n\nThe quickest start is to switch on the variant “Round-robin event”, which has two.",
}

_CLASSES = {"propertyNames": {"x-refers": "class"}}
_ALWAYS = {"x-blank": "Always"}


def _capitals(words: dict[Any, str]) -> dict[str, str]:
    return {key: text[0].upper() + text[1:] for key, text in words.items()}


_PATCHES: dict[type, dict[str, str | dict[str, Any]]] = {
    UnitType: {
        "class": {"x-refers": "", "x-id": True},
        "dice": "Dice by range",
        "retreat": "Retreat per flag",
        "battles_on_entry": "Battles on entering",
        "medals": "Medals if lost",
        "value": "Points if lost",
    },
    Barrier: {
        "only": {"title": "Open only to", "x-blank": "Any unit"},
        "stops": "Ends a move",
        "stops_classes": "Ends the move of",
        "fixes": "Holds in place",
        "cover": {"title": "Cover: dice lost by attackers", **_CLASSES},
        "penalty": {"title": "Dice lost when battling from it", **_CLASSES},
        "leave_limit": {"title": "Longest move out", "x-blank": "No limit"},
        "move_limit": {"title": "Longest move in", "x-blank": "No limit"},
        "opens": "Opens the terrain",
        "owned": "Serves its owner only",
    },
    Badge: {"look": "Emblem", "classes": {"title": "Meant for", "x-blank": "Any unit"}},
    Card: {
        "count": "In the deck",
        "sections": {
            "title": "Units ordered in each section (99 is all)",
            "propertyNames": {"enum": ["left", "centre", "right"]},
        },
        "units": "Units anywhere",
        "classes": {"x-blank": "Any unit"},
        "bonus": "Extra dice",
        "dice_for": {"title": "Other dice for a side", "propertyNames": {"x-refers": "side"}},
    },
    Players: {"bottom": "At the bottom", "top": "At the top"},
    Counter: {
        "per": {
            "title": "Kept",
            "x-titles": {"game": "Once for the game", "side": "For each side", "unit": "For each unit"},
        },
        "reset": {"title": "Starts again", "x-titles": {"turn": "Each turn", "round": "Each round"}},
        "labels": {"title": "Words for it", "x-blank": "Such as: clear, rain, fog"},
    },
    Table: {"plus": {"x-blank": "Nothing"}},
    Row: {
        "name": "Result",
        "if": {"title": "Only if", **_ALWAYS},
        "limit": {"title": "Most in a game", "x-blank": "No limit"},
        "reroll": "Then roll again",
    },
    Faction: {
        "side": {"x-blank": "By its place in this list"},
        "limits": {"title": "Most in a squad", "propertyNames": {"x-refers": "figure"}},
        "mixed_weapons": "Mixed heavy weapons",
        "arrives": {"title": "Comes on", "x-titles": {"entry": "At an entry zone", "drop": "By parachute"}},
        "board_die": "Die for the board",
        "supply": {"x-blank": "No supply"},
    },
    Choice: {"ask": "Question", "options": "Answers"},
    Option: {
        "name": "Answer",
        "if": {"title": "Offered if", **_ALWAYS},
        "appeal": "Appeal to bots",
        "for_each": {"title": "One per unit where", "x-blank": "Just one answer"},
    },
    Modifier: {
        "changes": {"x-titles": _capitals(QUANTITIES)},
        "if": _ALWAYS,
        "by": {"x-blank": "Such as 1 or -1"},
        "at_most": {"x-blank": "No limit"},
        "enabled": "In force",
    },
    Trigger: {
        "when": {
            "x-titles": _capitals({moment: occasion.words for moment, occasion in TRIGGER_POINTS.items()})
        },
        "side": {"title": "For", "x-blank": "Either side"},
        "zone": {"title": "In the zone", "x-blank": "Anywhere"},
        "if": _ALWAYS,
        "once": {"x-blank": "No, every time"},
        "enabled": "In force",
    },
    Effect: {
        "score": "Add to the score",
        "change": "Add to a counter",
        "set": "Set a counter",
        "roll_on": "Roll on a table",
        "draw": "Draw cards",
        "damage": "Take figures",
        "strike": "Roll battle dice",
        "heal": "Restore figures",
        "give_badge": "Give a badge",
        "bring_on": "Bring on a group",
        "lay": "Lay terrain",
        "remove": "Remove an obstacle",
        "offer": "Offer a choice",
        "say": "Write in the log",
        "end": "End the game",
        "by": {"title": "How much", "x-blank": "1"},
        "for": {"title": "For the side", "x-blank": "The side that the rule is about"},
        "on": {"title": "On the unit", "x-blank": "The unit that the rule is about"},
        "at": {"title": "In the zone", "x-blank": "The unit's hex"},
        "around": "Hexes around",
        "where": {"title": "Only where there is", "x-blank": "Anything"},
        "empty": "Only empty hexes",
        "if": {"title": "Only if", **_ALWAYS},
        "for_each": "For each unit where",
    },
}


def noun_of(table: str) -> str:
    return NOUNS.get(table, table.removesuffix("s"))


def patches_for(kind: type) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {"extends": {"title": "Derived from", "x-blank": "Nothing"}}
    for ancestor in reversed(kind.__mro__):
        for key, patch in _PATCHES.get(ancestor, {}).items():
            found[key] = {"title": patch} if isinstance(patch, str) else patch
    return found

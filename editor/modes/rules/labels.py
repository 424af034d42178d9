"""Friendlier words than the file's keys. Whatever is not listed here goes by its schema."""

from typing import Any

from hexwright.editor.widgets.choices import in_words
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.schema.model.effects import (
    Choice,
    Counter,
    Die,
    Marker,
    Modifier,
    Option,
    Owner,
    Row,
    Table,
    Trigger,
)
from hexwright.schema.model.factions import Faction
from hexwright.schema.model.paragraphs import Paragraph
from hexwright.schema.model.rules import Badge, Barrier, Card, Players, UnitType
from hexwright.schema.model.scripts import Terms
from hexwright.schema.model.squads import Deck, StrategyCard
from hexwright.schema.model.variants import Parameter

NOUNS = {
    "units": "unit type",
    "terrain": "terrain",
    "strategy": "strategy card",
    "operations": "operations card",
    "dice": "die",
    "faces": "die face",
}
"""What one entry of a table is called, unless that is the table's name without its s."""
TITLES = {"dice": "Other dice", "faces": "Die faces", "decks": "Other decks"}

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
    "markers": "A marker lies on a unit, a hex or a side for a while, and can have rules of its own that hold "
    "while it does. A trigger or a card puts it down.\n\nFor example: smoke, which blocks sight for a turn.",
    "scripts": "A script is a list of effects that several rules or cards can run.\n\n"
    "For example: a morale test.",
    "dice": "A die can have any faces: numbers or words. A rule can roll it, or a unit type attack with it.\n\n"
    "For example: a ten-sided die, or chits drawn from a bag.",
    "decks": "A deck has cards that are held beside the command cards and played at some moment, or turned up "
    "by a rule.\n\nFor example: combat cards, or events.",
    "faces": "A die face can have a name, a picture and a colour of your own. The quickest way is the button "
    "beside the face, under “Dice and deck”.",
    "paragraphs": "A paragraph gives a rule, or a group of them, your own title and words on the printed "
    "sheet, in place of the generated sentences.",
    "factions": "A faction lets players of a drop-in event roll squads for a side. It needs the drawn order of "
    "play.\n\nThe quickest start is to switch on the variant “Round-robin event”, which has two.",
}

_CLASSES = {"propertyNames": {"x-refers": "class"}}
_ALWAYS = {"x-blank": "Always"}
_UNTIL = {
    "attack-ends": "The attack is over",
    "turn-ends": "This turn ends",
    "next-turn-starts": "Its side's next turn starts",
    "next-turn-ends": "Its side's next turn ends",
    "round-ends": "The round ends",
    "game-ends": "A rule takes it away",
}
_SEEN_BY = {"x-titles": {"all": "Both sides", "owner": "Its own side only", "nobody": "Neither side"}}
_ROLE = {
    "title": "Holds for",
    "x-titles": {
        "unit": "The unit that acts",
        "target": "The unit that it acts against",
        "either": "Either of the two",
        "placer": "The unit that put the marker down",
    },
}
_WORDS = {
    "full": "Full strength",
    "lost": "Figures lost",
    "close_dice": "Dice at range 1",
    "moved": "Has moved",
    "ordered": "Is under orders",
    "on_map": "Is on the map",
    "supplied": "Is in supply",
    "needs": "Score that wins",
    "empty": "Is empty",
    "distance": "Distance to",
    "sees": "Is in sight of",
    "on": "Is on",
    "next_to": "Is next to the ground",
    "empty_next_to": "Is next to the empty ground",
    "in_zone": "Is in the zone",
    "in_section": "Is in the section",
    "near": "Units near it, of",
    "joins": "Is next to",
    "within": "The hexes around",
    "line": "The straight row from",
    "behind": "The hexes behind",
    "edge": "The back row of",
    "marked": "The hexes with the marker",
    "reach": "Within a move of",
    "back": "Straight back from",
    "room_for": "Wherever there is room for",
    "showing": "Dice that show",
    "some": "So many of",
    "roll": "A roll of so many d6",
    "sixes": "Sixes on so many d6",
    "stars": "Stars on so many dice",
    "extra_orders": "Extra orders of",
    "may_strike": "A strike is allowed to",
    "area": "Where it is played",
    "roll_for": "Battle dice rolled for",
    "min": "The smaller of two",
    "max": "The larger of two",
    "abs": "Without its sign",
    "ceil": "Rounded up",
    "floor": "Rounded down",
}


def _capitals(words: dict[Any, str]) -> dict[str, str]:
    return {key: text[0].upper() + text[1:] for key, text in words.items()}


_MOMENTS = _capitals({moment: occasion.words for moment, occasion in TRIGGER_POINTS.items()})
_PATCHES: dict[type, dict[str, str | dict[str, Any]]] = {
    Owner: {"modifiers": "Its own modifiers", "triggers": "Its own triggers"},
    Marker: {
        "per": {
            "title": "Lies on",
            "x-titles": {"game": "The game as a whole", "side": "A side", "unit": "A unit", "hex": "A hex"},
        },
        "until": {"title": "Stays until", "x-titles": _UNTIL},
        "turns": "So many times",
        "stacks": "Several add up",
        "most": "Most by one unit",
        "seen_by": _SEEN_BY,
        "disguise": {"title": "Disguised as", "x-blank": "Nothing"},
    },
    Die: {"faces": {"x-blank": "Such as: 1, 2, 3, miss, miss"}, "bag": "Drawn from a bag"},
    StrategyCard: {
        "if": {"title": "Playable if", **_ALWAYS},
        "who": {"title": "Played on", "x-blank": "Any unit"},
    },
    Deck: {
        "hand": "Dealt to each side",
        "most": {"title": "Most in a hand", "x-blank": "No limit"},
        "plays": {"title": "Most played in a turn", "x-blank": "No limit"},
        "side": {"title": "Only for", "x-blank": "Both sides"},
    },
    Paragraph: {"covers": {"title": "Speaks for", "x-refers": "rule", "x-blank": "All the rules made here"}},
    Parameter: {
        "type": {"title": "It is", "x-titles": {"yes-no": "Yes or no", "unit": "Unit type"}},
        "default": "Usual value",
        "choices": {"x-blank": "Such as: dawn, noon, dusk"},
    },
    Terms: {
        "move": {"title": "Move up to", "x-blank": "As usual"},
        "move_and_battle": {"title": "Move and battle", "x-blank": "As usual"},
        "move_after": "Move after battling",
        "battles": {"x-blank": "1"},
        "bonus": "Extra dice",
        "bonus_close_only": "Only at range 1",
        "bonus_on_overrun": "In an overrun too",
        "plain": "Without the card's rules",
        "exact": "No extra orders",
    },
    UnitType: {
        "die": {"title": "Attacks with", "x-blank": "The battle die"},
        "class": {"x-refers": "", "x-id": True},
        "dice": "Dice by range",
        "retreat": "Retreat per flag",
        "battles_on_entry": "Battles on entering",
        "battles_on_any_entry": "On entering any terrain",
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
        "open_at_ends": "Open only at its ends",
        "carried": "Goes with its unit",
        "towed": "Follows its unit",
        "if_bare": "Away from roads it is",
        "owned": "Serves its owner only",
    },
    Badge: {"look": "Emblem", "classes": {"title": "Meant for", "x-blank": "Any unit"}},
    Card: {
        "count": "Copies",
        "deck": {"x-blank": "The command cards"},
        "when": {"title": "Played when", "x-blank": "As the side's turn", "x-titles": _MOMENTS},
        "role": {
            "title": "Played by",
            "x-titles": {
                "unit": "The side that it happens to",
                "target": "The other side",
                "either": "Either side",
            },
        },
        "if": {"title": "Playable if", **_ALWAYS},
        "until": {"title": "Its rules hold until", "x-blank": "Its orders are done", "x-titles": _UNTIL},
        "leaves": "Used only once",
        "description": {"title": "Text on the card"},
        "sections": {
            "title": "Units ordered in each section (99 is all)",
            "propertyNames": {"enum": ["left", "centre", "right"]},
        },
        "units": "Units anywhere",
        "on_the_move": "Units on the move",
        "including": "At least one target",
        "replaced_by": {"x-blank": "Nothing"},
        "redraw_if": {"title": "Drawn again if", "x-blank": "Never"},
        "at_once": "Need not be set aside",
        "takes": {
            "title": "Takes up",
            "x-blank": "By what it does",
            "x-titles": {
                "section": "One section",
                "command": "A general's whole command",
                "commander": "Nothing: the commander plays it",
                "turn": "The whole turn",
            },
        },
        "classes": {"x-blank": "Any unit"},
        "bonus": "Extra dice",
        "dice_for": {"title": "Other dice for a side", "propertyNames": {"x-refers": "side"}},
    },
    Players: {"bottom": "At the bottom", "top": "At the top"},
    Counter: {
        "per": {
            "title": "Kept",
            "x-titles": {
                "game": "Once for the game",
                **{per: f"For each {per}" for per in ("side", "unit", "hex")},
            },
        },
        "seen_by": _SEEN_BY,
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
        "changes": {"x-titles": _capitals({name: measure.words for name, measure in QUANTITIES.items()})},
        "if": _ALWAYS,
        "role": _ROLE,
        "to": {"title": "Start from", "x-blank": "The usual number"},
        "by": {"title": "Add", "x-blank": "Such as 1 or -1"},
        "at_least": {"x-blank": "No limit"},
        "at_most": {"x-blank": "No limit"},
        "enabled": "In force",
    },
    Trigger: {
        "when": {"x-titles": _MOMENTS},
        "role": _ROLE,
        "side": {"title": "For", "x-blank": "Either side"},
        "zone": {"title": "In the zone", "x-blank": "Anywhere"},
        "if": _ALWAYS,
        "once": {
            "title": "Limited",
            "x-blank": "No, every time",
            "x-titles": {
                f"per-{whom}-{time}": f"Per {whom} and {time}"
                for whom in ("unit", "target")
                for time in ("turn", "round")
            },
        },
        "times": "To so many times",
        "quiet": "Not in the log",
        "enabled": "In force",
    },
}


def noun_of(table: str) -> str:
    return NOUNS.get(table, table.removesuffix("s"))


def word_title(word: str) -> str:
    """A word of the formulas, in a menu."""
    return _WORDS.get(word) or in_words(word)


def patches_for(kind: type) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {"extends": {"title": "Derived from", "x-blank": "Nothing"}}
    for ancestor in reversed(kind.__mro__):
        for key, patch in _PATCHES.get(ancestor, {}).items():
            found[key] = {"title": patch} if isinstance(patch, str) else patch
    return found

"""The parts of a campaign that have a form each, and the words on those forms. No Qt."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hexwright.editor.modes.rules.keys import in_order
from hexwright.schema.base.data import EMPTY, Data, KeyPath, value_at
from hexwright.schema.base.records import Record, fields_of, write_record
from hexwright.schema.model.campaigns import (
    EACH,
    Battle,
    Campaign,
    CampaignSide,
    CampaignTrigger,
    CampaignVictory,
    Link,
    NamedUnit,
)
from hexwright.schema.model.effects import Choice, Counter, Die, Modifier, Script, Table, Trigger


class Part(NamedTuple):
    kind: type[Record]
    noun: str
    heading: str = ""
    """What they are listed under."""
    about: str = ""
    keys: str = ""
    """Those that its form has, if not all. Those after a bar appear only when they have a value or are asked for."""
    patches: Mapping[str, Mapping[str, Any]] = EMPTY
    first: Mapping[str, Data] = EMPTY
    """What a new one starts with."""

    @property
    def shown(self) -> list[str]:
        return self.keys.replace("|", "").split() or in_order(fields_of(self.kind))

    @property
    def tucked(self) -> list[str]:
        return self.keys.partition("|")[2].split()


def _titles(**titles: str) -> dict[str, dict[str, Any]]:
    return {key: {"title": title} for key, title in titles.items()}


_ALWAYS = {"title": "Only if", "x-blank": "Always"}
_WHEN = {
    "campaign-starts": "When the campaign starts",
    "before-battle": "Before a battle",
    "after-battle": "After a battle",
    "campaign-ends": "When the campaign ends",
}
_PLACEMENT = fields_of(Battle)["units"].schema()["items"]
_PLACEMENT_KEYS = {
    key: {**_PLACEMENT["properties"][key], "title": title, "x-blank": blank}
    for key, title, blank in (
        ("unit", "Unit", "None"),
        ("side", "Or all those of", "Neither side"),
        ("at", "At", "Its own edge, or a hex such as G8"),
    )
}
WHOLE = Part(
    Campaign,
    "campaign",
    keys="name description start keeps_survivors notes about",
    patches={
        "start": {"title": "First battle", "x-blank": "The first that was added"},
        "keeps_survivors": {"title": "Survivors go on", "x-blank": "Only named units"},
    },
)
BATTLE = Part(
    Battle,
    "battle",
    keys="name before after | text units",
    patches={
        "name": {"x-blank": "The scenario's title"},
        "units": {"title": "Named units to bring", "items": {**_PLACEMENT, "properties": _PLACEMENT_KEYS}},
        **_titles(text="Story before it", before="Before it", after="After it"),
    },
)
LINK = Part(
    Link,
    "link",
    keys="winner margin if chosen_by to do | name appeal text",
    patches={
        "winner": {"title": "Won by", "x-refers": "result", "x-blank": "Either side"},
        "margin": {"title": "By at least"},
        "if": _ALWAYS,
        "chosen_by": {"title": "A choice for", "x-blank": "Nobody"},
        "to": {"title": "Leads to", "x-refers": "next-battle"},
        **_titles(name="Name of the choice", appeal="Appeal to bots", text="Story", do="On the way"),
    },
)
LISTED: dict[KeyPath, Part] = {
    ("sides",): Part(
        CampaignSide,
        "side",
        "Sides",
        keys="name track counters",
        patches={
            "counters": {"title": "Starts with", "x-per": "side"},
            "track": {"title": "Bonus track", "x-blank": "For 0, 1, 2… objectives, such as -1, 0, 1"},
        },
    ),
    ("units",): Part(
        NamedUnit,
        "named unit",
        "Named units",
        "It carries its losses, badge and counters from one battle to the next.",
        "name side type badge figures rebuilt counters",
        {
            "rebuilt": {"title": "Figures if rebuilt"},
            "counters": {"title": "Starts with", "x-per": "unit"},
        },
    ),
    ("counters",): Part(
        Counter,
        "counter",
        "Counters",
        "A number that lasts, such as reserve tokens, gold or experience.",
        "name per start | min max labels seen_by reset description",
        {
            "per": {
                "x-offered": lambda: ["game", "side", "unit"],
                "title": "Kept",
                "x-titles": {
                    "game": "Once for the campaign",
                    "side": "For each side",
                    "unit": "For each named unit",
                },
            }
        },
        {"per": "side"},
    ),
    ("triggers",): Part(
        CampaignTrigger,
        "rule between battles",
        "Between battles",
        "When a battle is set up or is over, if a condition holds, do this.",
        "name when battles side if do enabled | description",
        {
            "when": {"x-titles": _WHEN},
            "battles": {"title": "Which battles", "x-blank": "All"},
            "side": {
                "title": "For",
                "x-blank": "No side in particular",
                "x-offers": {"Each side in turn": EACH},
            },
            "if": _ALWAYS,
            "enabled": {"title": "In force"},
        },
        {"side": EACH},
    ),
    ("tables",): Part(Table, "table", "Tables", "A result for each roll of some dice, such as an event."),
    ("choices",): Part(
        Choice, "choice", "Choices", "A question for a player, such as what to spend tokens on."
    ),
    ("dice",): Part(Die, "die", "Dice", "A die with any faces.", first={"faces": list("123456")}),
    ("scripts",): Part(Script, "script", "Scripts", "Effects that several rules can run."),
    ("rules", "triggers"): Part(
        Trigger,
        "trigger in battle",
        "In battle",
        "When something happens during a battle, do this. It can change the campaign's counters.",
        "name when side if do enabled | zone once times quiet description",
        first={"when": "turn-starts"},
    ),
    ("rules", "modifiers"): Part(
        Modifier,
        "modifier in battle",
        "In battle",
        "More dice, range or movement while a condition holds, such as for experience.",
        "name changes if by enabled | to at_least at_most description",
        first={"changes": "dice", "by": 1},
    ),
}
"""By where the list or table of them is. A battle has the last two of its own as well."""
VICTORY = Part(
    CampaignVictory,
    "final score",
    patches={
        **_titles(score="Each side scores", track_by="Its track goes by", grades="Names for a victory"),
        "tie": {"title": "A tie goes to", "x-blank": "Nobody: it is a draw"},
    },
)


def within_battle(path: KeyPath) -> KeyPath:
    """A place in a battle's own rules, as it would be in those for all battles."""
    return path[2:] if path[:1] == ("battles",) and path[2:3] == ("rules",) else path


def part_at(path: KeyPath) -> tuple[KeyPath, Part]:
    """The part that a place in the file is in, and where that part is."""
    inner = within_battle(path)
    for home, part in LISTED.items():
        if inner[: len(home)] == home and inner[len(home) :]:
            return path[: len(path) - len(inner) + len(home) + 1], part
    if path[:1] == ("battles",) and path[1:]:
        return (path[:4], LINK) if path[2:3] == ("next",) and path[3:] else (path[:2], BATTLE)
    return (path[:1], VICTORY) if path[:1] == ("victory",) else ((), WHOLE)


def data_at(campaign: Campaign, path: KeyPath) -> Mapping[str, Data]:
    data, kind = value_at(write_record(campaign), path), part_at(path)[1].kind
    return data if isinstance(data, Mapping) else {kind.shorthand: data} if data and kind.shorthand else {}

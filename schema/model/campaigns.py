"""A campaign: battles, the links between them, and what lasts from one to the next."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from typing import Literal

from hexwright.schema.base.codecs import Text
from hexwright.schema.base.data import EMPTY, Data, KeyPath
from hexwright.schema.base.migrations import FORMAT, upgraded
from hexwright.schema.base.records import PartOf, Record, entry, read_record, record
from hexwright.schema.model.effects import MOST, Choice, Counter, Die, Script, Table
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import About, Troops
from hexwright.schema.model.scripts import Effect, formula

CAMPAIGN = "campaign"
END, DRAW, EACH = "end", "draw", "each"
"""In place of a link's battle, of its winner, and of a trigger's side."""
MAX_BATTLES = 100
MAX_NAMED_UNITS = 200

When = Literal["campaign-starts", "before-battle", "after-battle", "campaign-ends"]


@record
class CampaignSide(Record):
    id: str = entry("", "The short name that links and rules refer to.", required=True, refers="id")
    name: str = entry("", "The side's name, for people.")
    counters: Mapping[str, int] = entry(
        EMPTY, "What its counters start at, where that is not their `start`.", low=-MOST, high=MOST
    )
    track: tuple[int, ...] = entry(
        (), "Its bonus to the final score for 0, 1, 2… objectives. Past the end, the last counts.", low=-999
    )

    @property
    def title(self) -> str:
        return self.name or self.id.capitalize()


@record
class _Enlisted(Record):
    id: str = entry("", "The short name that battles and formulas refer to.", required=True, refers="id")
    side: str = entry("", "The side that it fights for.", required=True, refers="side")


@record
class NamedUnit(Troops, _Enlisted):
    """In each battle it takes the place of its side's unit with the same name, if there is one."""

    shorthand = ""

    counters: Mapping[str, int] = entry(
        EMPTY, "What its counters start at, where that is not their `start`.", low=-MOST, high=MOST
    )
    rebuilt: int = entry(
        0,
        "Once eliminated, it comes back with so many figures, and the badge and counters that it began with. "
        "Left out, it is gone.",
        high=99,
    )

    @property
    def title(self) -> str:
        return self.name or self.id.replace("-", " ").capitalize()


@record
class Placement(Record):
    unit: str = entry("", "The named unit that is brought.", refers="named-unit")
    side: str = entry(
        "", "In place of `unit`: all this side's named units that have no place yet.", refers="side"
    )
    at: str = entry(
        "",
        "A hex, several, or a zone. If all are taken or barred, it is the nearest hex that will do. Left out, "
        "its side's own edge.",
    )


@record
class Link(Record):
    shorthand = "to"

    winner: str = entry("", "Only if this side won, or with `draw`, if neither did.", refers="side")
    margin: int = entry(0, "Only if it was won by at least so many medals or points.")
    condition: str = formula("Only if this is true.", key="if", title="If")
    chosen_by: str = formula(
        "The side, such as `winner`, that chooses among all the links that apply and have this key."
    )
    appeal: str = formula("How good a choice it is. Left out, bots go where they are likeliest to win.")
    to: str = entry(END, "The next battle, or `end`.", always=True, refers="battle")
    name: str = entry("", "What the choice is called. Left out, the next battle's title.")
    text: str = entry("", "What the story says. A formula in {curly brackets} is worked out.", long=True)
    do: tuple[Effect, ...] = entry((), "What happens as the next battle is set up, or as the campaign ends.")


@record
class Battle(Record):
    id: str = entry("", "The short name that links and formulas refer to.", required=True, refers="id")
    scenario: str = entry(
        "",
        "A bundled or installed scenario's id, or the path of a .yaml or .m44 file.",
        required=True,
        codec=Text(),
    )
    name: str = entry("", "Its name in the campaign. Left out, the scenario's title.")
    text: str = entry(
        "", "What the story says before it. A formula in {curly brackets} is worked out.", long=True
    )
    sides: Mapping[str, str] = entry(
        EMPTY,
        "For each of the campaign's sides: the scenario's id for it, if that differs.",
        by_id=True,
        refers="id",
    )
    units: tuple[Placement, ...] = entry(
        (), "Named units to bring, besides those that the scenario has by name."
    )
    before: tuple[Effect, ...] = entry((), "What happens on its board as it is set up, before any trigger.")
    rules: Mapping[str, Data] = entry(
        EMPTY, "Changes to its rules, in this campaign only.", codec=PartOf(Rules)
    )
    after: tuple[Effect, ...] = entry((), "What happens once it is over, after every trigger.")
    links: tuple[Link, ...] = entry(
        (), "What follows. The first link that applies is taken. With none, the campaign ends.", key="next"
    )
    position: tuple[int, ...] = entry(
        (), "Where the editor draws it: across, and down.", low=-MOST, high=MOST
    )


@record
class CampaignTrigger(Record):
    name: str = entry("", "What players call it. The story uses this.")
    description: str = entry("", "The rule in your own words, for the booklet.", long=True)
    when: When = entry("before-battle", "The moment at which it is tried.", always=True)
    battles: tuple[str, ...] = entry((), "Only before or after these battles.", refers="battle")
    side: str = formula("Whose it is: `allies`, `winner`, or `each` for one side and then the other.")
    condition: str = formula("It fires only if this is true.", key="if", title="If")
    do: tuple[Effect, ...] = entry((), "What happens, in order.")
    enabled: bool = entry(True, "False switches it off.")


@record
class Grade(Record):
    margin: int = entry(1, "The least lead in points that earns it.", always=True, high=MOST)
    name: str = entry("", "Such as `Major victory`.", required=True)


@record
class CampaignVictory(Record):
    score: str = formula(
        "A side's points at the end, before its track's bonus. Most points wins.",
        "side.total_medals + side.score",
    )
    track_by: str = formula("The number that is looked up on a side's `track`.", "side.total_objectives")
    tie: str = formula("The side that wins with equal points. Left out, it is a draw.")
    grades: tuple[Grade, ...] = entry((), "Names for a victory, by its margin.")


@record
class Campaign(Record):
    kind: Literal["campaign"] = entry("campaign", "What the file holds.", always=True)
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    name: str = entry("", "Its name, for people.", required=True)
    description: str = entry("", "Its history, and what each side is after.", long=True)
    notes: str = entry("", "The designer's notes.", title="Design notes", long=True)
    about: About = entry(About(), "Who made the campaign, and from what.")
    sides: tuple[CampaignSide, ...] = entry((), "The two sides. Each player keeps one.", required=True)
    units: tuple[NamedUnit, ...] = entry((), "Named units, which carry their losses, badge and counters on.")
    keeps_survivors: tuple[str, ...] = entry(
        (), "Sides whose other units become named units too, if they live through a battle.", refers="side"
    )
    start: str = entry("", "The first battle. Left out, the first in the list.", refers="battle")
    battles: tuple[Battle, ...] = entry((), "The battles.", required=True)
    victory: CampaignVictory = entry(CampaignVictory(), "How the whole is scored.")
    counters: Mapping[str, Counter] = entry(
        EMPTY, "Numbers that last, by id. A battle's rules can read and change them.", by_id=True
    )
    triggers: Mapping[str, CampaignTrigger] = entry(EMPTY, "Rules for between battles, by id.", by_id=True)
    dice: Mapping[str, Die] = entry(EMPTY, "Dice that those rules roll, by id.", by_id=True)
    tables: Mapping[str, Table] = entry(EMPTY, "Tables that they roll on, by id.", by_id=True)
    choices: Mapping[str, Choice] = entry(EMPTY, "Questions that they put to a player, by id.", by_id=True)
    scripts: Mapping[str, Script] = entry(EMPTY, "Lists of effects that they run, by id.", by_id=True)
    rules: Mapping[str, Data] = entry(EMPTY, "Changes to the rules of every battle.", codec=PartOf(Rules))

    folder: str = field(default="", compare=False, repr=False)
    """Where to look for its battles. It is not saved."""

    @property
    def title(self) -> str:
        return self.name or "Untitled"

    @property
    def first(self) -> str:
        return self.start or next((battle.id for battle in self.battles), "")

    def number_of(self, battle_id: str) -> int:
        """A battle's place in the list, or -1."""
        return next((number for number, battle in enumerate(self.battles) if battle.id == battle_id), -1)

    def battle(self, battle_id: str) -> Battle:
        """Raises `KeyError` if there is none."""
        if (number := self.number_of(battle_id)) < 0:
            raise KeyError(battle_id)
        return self.battles[number]

    def side_number(self, side_id: str) -> int:
        """0 or 1, or -1 for a draw."""
        return next((number for number, side in enumerate(self.sides) if side.id == side_id), -1)

    def all_links(self) -> Iterator[tuple[KeyPath, Battle, Link]]:
        for number, battle in enumerate(self.battles):
            for position, link in enumerate(battle.links):
                yield ("battles", number, "next", position), battle, link


def read_campaign(data: Mapping[str, Data], folder: str = "") -> Campaign:
    return replace(read_record(Campaign, upgraded(CAMPAIGN, data)), folder=folder)

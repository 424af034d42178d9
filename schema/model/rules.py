"""Rules as data: the pieces of a game, and the files that hold them.

A ruleset gives a whole set. A variant or a scenario gives only what it changes, in the same shape.
"""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal

from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.migrations import FORMAT
from hexwright.schema.base.records import PartOf, Record, entry, record
from hexwright.schema.model.art_sets import ArtSet
from hexwright.schema.model.effects import (
    Choice,
    Counter,
    Die,
    Marker,
    Modifier,
    Moment,
    Owner,
    Script,
    Table,
    Trigger,
    Until,
)
from hexwright.schema.model.examples import Example
from hexwright.schema.model.factions import Faction
from hexwright.schema.model.named import Named
from hexwright.schema.model.paragraphs import Paragraph
from hexwright.schema.model.scripts import Effect, formula
from hexwright.schema.model.specials import Hazard, Knack, Slope
from hexwright.schema.model.squads import (
    Abilities,
    Deck,
    Figure,
    GroundStats,
    Operation,
    StrategyCard,
    Trait,
    UnitStats,
)

ANY_TERRAIN = "*"


@record
class UnitType(Owner):
    unit_class: str = entry(
        "infantry", "The arm that it belongs to. Cards and terrain go by this.", key="class", refers="class"
    )
    figures: int = entry(4, "Figures at full strength.", low=1, high=99)
    move: int = entry(2, "How many hexes it can move.", high=20)
    move_and_battle: int = entry(1, "How many hexes it can move and still battle.", high=20)
    dice: tuple[int, ...] = entry((3, 2, 1), "Dice at range 1, 2, 3 and so on.", high=30)
    die: str = entry("", "The die that it attacks with. Left out, the battle die.", refers="die")
    hit_by: tuple[str, ...] = entry((), "The die faces that cost it a figure.", refers="face")
    symbol: str = entry("", "Its own die face, which can order or heal it.", refers="face")
    needs_sight: bool = entry(True, "Whether it must see its target.")
    takes_ground: bool = entry(False, "Whether it may step into a hex that its close assault has emptied.")
    overruns: bool = entry(False, "Whether it may battle once more after taking ground.")
    retreat: int = entry(1, "The most hexes that it may retreat for each flag.", low=1, high=9)
    ignore_flags: int = entry(0, "Flags that it may ignore in each roll, wherever it stands.", high=30)
    battles_on_entry: tuple[str, ...] = entry(
        (), "Terrain that it may battle from on the turn it enters, though others may not.", refers="terrain"
    )
    battles_on_any_entry: bool = entry(False, "It may battle on the turn it enters any such terrain.")
    charge: int = entry(0, "How many hexes it can move and still attack at range 1.", high=20)
    must_ignore_flags: int = entry(
        0, "Flags that it must ignore in each roll. One more where the ground lets it ignore any.", high=30
    )
    confirmed_by: tuple[str, ...] = entry(
        (), "If given, each hit on it is rolled again, and counts only on these faces.", refers="face"
    )
    clears: tuple[str, ...] = entry(
        (), "Obstacles that it may remove instead of battling. They do it no harm then.", refers="obstacle"
    )
    clears_in_battle: tuple[str, ...] = entry(
        (), "Obstacles that it removes from its own hex as it battles.", refers="obstacle"
    )
    joins: bool = entry(
        False, "It can share a friendly unit's hex, and then goes where that goes, as a leader does."
    )
    knacks: Mapping[str, Knack] = entry(EMPTY, "What is special about its attacks, by name.", by_id=True)
    medals: int = entry(1, "Medals that the enemy gains by eliminating it.", high=20)
    value: int | None = entry(None, "Its worth where victory goes by points. Left out, its class decides.")
    stats: UnitStats | None = entry(None, "How it fights in squad battles.", title="Squad battles")

    @cached_property
    def exempt(self) -> tuple[str, ...]:
        """The terrain that it may battle from on entering, which may be `ANY_TERRAIN`."""
        return (ANY_TERRAIN,) if self.battles_on_any_entry else self.battles_on_entry


@record
class Barrier(Named):
    """What terrain, obstacles, paths and hex edges can all do."""

    impassable: bool = entry(False, "No unit may enter or cross it.")
    only: tuple[str, ...] = entry((), "If given, only these classes may enter or cross.", refers="class")
    stops: bool = entry(False, "Entering or crossing it ends a move.")
    cover: Mapping[str, int] = entry(EMPTY, "Dice that an attacker of each class loses against it.", high=30)
    blocks_sight: bool = entry(False, "Units cannot see through it.")


@record
class GroundType(Owner, Barrier):
    """A terrain, an obstacle or a path: anything that lies in a hex."""

    stops_classes: tuple[str, ...] = entry((), "Entering ends the move of these classes.", refers="class")
    may_take_ground: bool = entry(False, "A unit that it has stopped may still take ground.")
    first_step_only: bool = entry(False, "It can be entered only as the first step of a move.")
    leave_limit: int | None = entry(None, "The longest move of a unit that starts in it.", high=20)
    move_limit: int | None = entry(None, "The longest move that may enter it.", high=20)
    move_bonus: int = entry(0, "For a path: extra hexes for a move that is wholly along it.", high=9)
    fixes: tuple[str, ...] = entry((), "Classes that can neither move nor retreat from it.", refers="class")
    no_retreat: bool = entry(False, "No unit may retreat into it.")
    no_battle: bool = entry(False, "No unit may battle from it.")
    no_battle_on_entry: bool = entry(False, "A unit may not battle on the turn it enters.")
    penalty: Mapping[str, int] = entry(EMPTY, "Dice that each class loses when battling from it.", high=30)
    ignore_flags: int = entry(0, "Flags that a unit in it may ignore in each roll.", high=30)
    height: int = entry(0, "1 for a hill. High ground gives no cover against an attacker as high.", high=9)
    opens: bool = entry(False, "It makes the impassable terrain under it passable, as a bridge does.")
    owned: bool = entry(False, "Its cover and flags serve only the side that owns it.")
    leaves_with_unit: bool = entry(False, "It is removed when its unit leaves or is eliminated.")
    cleared_by: tuple[str, ...] = entry((), "Classes that may remove it instead of battling.", refers="class")
    crushed_by: tuple[str, ...] = entry((), "Classes that remove it by entering.", refers="class")
    no_digging: bool = entry(False, "No unit can dig in here.")
    battle_within: int | None = entry(
        None, "A unit that moved further than this to enter it may not battle that turn.", high=20
    )
    no_battle_for: tuple[str, ...] = entry((), "Classes that may not battle from it.", refers="class")
    bogs: tuple[str, ...] = entry(
        (), "Classes that may not battle on the turn they enter or leave it.", refers="class"
    )
    advance_unmoved: tuple[str, ...] = entry(
        (), "Classes that may take ground into it only if they have not moved.", refers="class"
    )
    flags_for: tuple[str, ...] = entry(
        (), "If given, only these classes may ignore its flags.", refers="class"
    )
    cover_from_above: bool = entry(False, "Though high, it gives cover against an attacker as high.")
    ranges: Mapping[str, int] = entry(EMPTY, "How far each class fires from it, at the least.", high=30)
    blocks_sight_from: int = entry(0, "This many hexes of it on a line block sight.", high=9)
    screens: tuple[str, ...] = entry(
        (), "Classes that cannot fire across it, even those that need no sight.", refers="class"
    )
    home_of: tuple[str, ...] = entry(
        (), "Classes that go nowhere else, as ships at sea. It never stops or silences them.", refers="class"
    )
    keeps_away: tuple[str, ...] = entry((), "Classes that may not enter a hex next to it.", refers="class")
    closed_to: str = entry("", "A side whose units may not enter it.", refers="side")
    holds_cards: int = entry(0, "Cards that its owner loses while the enemy has captured it.", high=9)
    belongs_to: str = entry(
        "", "Whose cards those are. Left out, the side set up in it, or else the nearer one.", refers="side"
    )
    open_at_ends: bool = entry(
        False,
        "It is entered and left only along its course, as a wadi or a long bridge is. In a retreat too.",
    )
    level_crossing: bool = entry(False, "For a path: it stops no move that is wholly along a road.")
    carried: bool = entry(
        False, "For an obstacle: it goes with the unit in it, as a boat does, and its rules are that unit's."
    )
    towed: bool = entry(
        False,
        "For an obstacle: it stays one hex behind a unit that keeps to the same track, as a wagon does.",
    )
    if_bare: str = entry(
        "",
        "For terrain: another that it plays as wherever no road, railway or bridge is on it.",
        refers="terrain",
    )
    tags: tuple[str, ...] = entry((), "Words that rules can tell it by, with `on_tagged`.", refers="id")
    slope: Slope | None = entry(None, "What it takes to climb it from lower ground.")
    hazard: Hazard | None = entry(None, "Dice that it rolls at a unit that enters.")
    lays: str = entry("", "For a path: the terrain that it paints under itself.", refers="terrain")
    bridge: str = entry("", "For a path: the obstacle that carries it over a river.", refers="obstacle")
    stats: GroundStats = entry(GroundStats(), "What it does in squad battles.", title="Squad battles")


@record
class Badge(Owner):
    colour: str = entry("", "The badge's colour, such as `maroon` or `#803040`.")
    classes: tuple[str, ...] = entry((), "The classes that it is meant for. Left out, any.", refers="class")
    changes: Mapping[str, Data] = entry(
        EMPTY,
        "What it changes in the unit that wears it. Left out, it is an insignia.",
        codec=PartOf(UnitType),
    )
    abilities: Abilities = entry(Abilities(), "What it gives in squad battles.", title="Squad battles")


CardEffect = Literal["order", "dig-in", "heal", "roll-orders", "strike", "copy", "ambush"]
Takes = Literal["section", "command", "commander", "turn"]
ALL = 99
"""As a number of orders: every unit."""


@record
class Card(Owner):
    count: int = entry(1, "How many are in the deck.", high=99)
    replaced_by: str = entry("", "Another card that takes the place of all its copies.", refers="card")
    deck: str = entry("", "The deck that it is in. Left out, it is a command card.", refers="deck")
    when: Moment | None = entry(None, "The moment at which it is played from the hand, if not as a turn.")
    role: Literal["unit", "target", "either"] = entry(
        "unit", "With `when`: whether it is for the side of the `unit` that acts, the other side, or either."
    )
    condition: str = formula(
        "It can be played only if this is true. Else a command card is discarded, as a turn.",
        key="if",
        title="If",
    )
    do: tuple[Effect, ...] = entry(
        (), "Its script. Left out, `effect` and the keys after it say what it does."
    )
    until: Until | None = entry(None, "Its modifiers and triggers hold for its whole side until then.")
    leaves: bool = entry(False, "Once played, it leaves the game.")
    zone: str = entry("", "A zone that its formulas know as `card.zone`.", refers="zone")
    effect: CardEffect = entry("order", "What kind of card it is.")
    sections: Mapping[str, int] = entry(
        EMPTY, "Units that it orders in the player's `left`, `centre` and `right`. 99 is all.", high=ALL
    )
    units: int = entry(0, "Units that it orders, or strikes, anywhere on the board. 99 is all.", high=ALL)
    on_the_move: int = entry(
        0, "Further units, anywhere, that it orders to move but not to battle.", high=ALL
    )
    one_section: bool = entry(False, "All of its units must be in one section, of the player's choice.")
    classes: tuple[str, ...] = entry((), "The classes that it orders. Left out, any.", refers="class")
    among: str = formula("It is only for the units, called `other`, that this is true of.")
    including: str = formula("For a strike: this must be true of at least one target, called `other`.")
    where: Literal["anywhere", "next-to-enemy", "away-from-enemy"] = entry(
        "anywhere", "Where a unit must stand to be ordered."
    )
    fallback: bool = entry(False, "A player with no unit of its classes orders any one unit, with no bonus.")
    move: int | None = entry(None, "How far its units may move, in place of their own limit.", high=20)
    move_and_battle: int | None = entry(None, "How far its units may move and still battle.", high=20)
    move_after: int = entry(0, "How far its units may move again after battling.", high=20)
    ignores_terrain: bool = entry(False, "Terrain never stops or slows its units.")
    battles: int = entry(1, "How many times each unit may battle.", high=9)
    bonus: int = entry(0, "Extra dice for its units.", low=-9, high=9)
    bonus_close_only: bool = entry(False, "The extra dice count only at range 1.")
    bonus_on_overrun: bool = entry(True, "The extra dice count in an overrun too.")
    dice: int = entry(
        0, "Dice against each target of a strike, or to heal or order with in place of one a card.", high=30
    )
    dice_for: Mapping[str, int] = entry(EMPTY, "For a strike: other dice for a side, by its id.", high=30)
    wild: tuple[str, ...] = entry((), "Faces that hit, heal or order any kind of unit.", refers="face")
    obstacle: str = entry("", "For digging in: the obstacle that the units get.", refers="obstacle")
    played_as: str = entry(
        "", "Another card that it may be played as, or must be where its own `if` fails.", refers="card"
    )
    played_as_if: str = formula("When a `side` may play it as that card. Left out, always.")
    draw: int = entry(1, "Cards to draw after playing it. The player keeps one.", low=1, high=9)
    reshuffle: bool = entry(False, "The deck and the discards are shuffled together before the draw.")
    redraw_if: str = formula("A `side` that this is true of discards it as it is drawn, and draws again.")
    at_once: bool = entry(
        False, "A side that picks its cards a turn ahead may play it straight from the hand."
    )
    takes: Takes | None = entry(
        None,
        "With field generals: whether it takes up one section or a whole command, is the commander's own, or is "
        "the turn's only card and every general's. Left out, that follows from what it does.",
    )


@record
class Face(Named):
    colour: str = entry("", "Its colour, such as `maroon` or `#803040`.")


@record
class Seam(Record):
    shorthand = "use"

    use: str = entry("", "Which one to use.", refers="id")
    settings: Mapping[str, Data] = entry(EMPTY, "Its settings, by name.", key="with")


@record
class Players(Record):
    bottom: int = entry(1, "Players at the bottom of the board, who share its sections.", low=1, high=3)
    top: int = entry(1, "Players at the top of the board, who share its sections.", low=1, high=3)


@record
class Rules(Record):
    command: Seam = entry(Seam(), "The command system: who may act, and with what.")
    combat: Seam = entry(Seam(), "The combat model: how a unit moves, fights and suffers.")
    victory: Seam = entry(Seam(), "The victory rule: how the game is scored and when it ends.")
    die: tuple[str, ...] = entry((), "The faces of the battle die. `flag` forces a retreat.", refers="id")
    faces: Mapping[str, Face] = entry(EMPTY, "How die faces are named and drawn, by id.", by_id=True)
    dice: Mapping[str, Die] = entry(EMPTY, "Other dice, by id.", by_id=True)
    units: Mapping[str, UnitType] = entry(EMPTY, "Unit types, by id.", by_id=True)
    badges: Mapping[str, Badge] = entry(EMPTY, "Badges that units can wear, by id.", by_id=True)
    terrain: Mapping[str, GroundType] = entry(EMPTY, "Terrain, by id. A hex has one.", by_id=True)
    obstacles: Mapping[str, GroundType] = entry(EMPTY, "Things that lie on the terrain, by id.", by_id=True)
    paths: Mapping[str, GroundType] = entry(EMPTY, "Things that run from hex to hex, by id.", by_id=True)
    edges: Mapping[str, Barrier] = entry(EMPTY, "Things that run between two hexes, by id.", by_id=True)
    cards: Mapping[str, Card] = entry(EMPTY, "Command cards and those of further decks, by id.", by_id=True)
    figures: Mapping[str, Figure] = entry(EMPTY, "The figures that squads are made of, by id.", by_id=True)
    traits: Mapping[str, Trait] = entry(EMPTY, "Traits of figures and vehicles, by id.", by_id=True)
    strategy: Mapping[str, StrategyCard] = entry(
        EMPTY, "Strategy cards, by id.", by_id=True, title="Strategy cards"
    )
    decks: Mapping[str, Deck] = entry(EMPTY, "Further decks, and decks of strategy cards, by id.", by_id=True)
    operations: Mapping[str, Operation] = entry(
        EMPTY, "Operations cards, by id.", by_id=True, title="Operations cards"
    )
    counters: Mapping[str, Counter] = entry(EMPTY, "Numbers that rules keep, by id.", by_id=True)
    markers: Mapping[str, Marker] = entry(EMPTY, "Markers that rules put down, by id.", by_id=True)
    scripts: Mapping[str, Script] = entry(EMPTY, "Lists of effects that rules can run, by id.", by_id=True)
    tables: Mapping[str, Table] = entry(EMPTY, "Tables to roll on, by id.", by_id=True)
    modifiers: Mapping[str, Modifier] = entry(
        EMPTY, "Changes to dice, range, movement and sight, by id.", by_id=True
    )
    triggers: Mapping[str, Trigger] = entry(EMPTY, "Rules of the form: when, if, do. By id.", by_id=True)
    choices: Mapping[str, Choice] = entry(
        EMPTY, "Questions that a rule can put to a player, by id.", by_id=True
    )
    paragraphs: Mapping[str, Paragraph] = entry(
        EMPTY, "Your own words for a rule or a group of them, in place of generated ones. By id.", by_id=True
    )
    factions: Mapping[str, Faction] = entry(
        EMPTY, "For an event: how each side's squads are rolled, arrive and are supplied. By id.", by_id=True
    )
    players: Players = entry(Players(), "How many people command each side.")
    art: ArtSet = field(default=ArtSet(), repr=False)
    """The scenario's art set, which its types are drawn with. It is not saved."""

    @property
    def command_cards(self) -> dict[str, Card]:
        return self.cards_of("")

    @property
    def has_generals(self) -> bool:
        """Whether a commander hands the cards out to field generals."""
        return self.command.use == "cards" and self.command.settings.get("generals") is True

    def cards_of(self, deck: str) -> dict[str, Card]:
        return {name: card for name, card in self.cards.items() if card.deck == deck}

    def faces_of(self, die: str) -> tuple[str, ...]:
        """Those of another die, or else of the battle die."""
        return self.dice[die].faces if die in self.dice else self.die

    def name_of(self, table: str, key: str) -> str:
        """What players call an entry of a table, or the key if there is no such entry."""
        found = getattr(self, table).get(key)
        return found.name if found else key


@record
class RulesFile(Record):
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    id: str = entry("", "The short name that scenarios and commands use.", required=True, refers="id")
    name: str = entry("", "Its name, for people.", required=True)
    description: str = entry("", "What it is, in a few lines.", long=True)
    examples: tuple[Example, ...] = entry((), "Positions that show its rules at work. `validate` plays them.")


@record
class Ruleset(RulesFile):
    kind: Literal["ruleset"] = entry("ruleset", "What the file holds.", always=True)
    extends: str = entry("", "Another ruleset to start from. Give only what differs.", refers="ruleset")
    rules: Mapping[str, Data] = entry(EMPTY, "The rules.", codec=PartOf(Rules))

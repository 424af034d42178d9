"""What squad battles add to the rules and to a scenario.

Each addition is one sub-record of the unit, terrain, side or medal that it belongs to.
"""

from collections.abc import Mapping
from typing import Literal

from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.effects import Owner
from hexwright.schema.model.named import Named
from hexwright.schema.model.scripts import Effect, formula
from hexwright.schema.model.scripts import Recruit as Recruit

CONCEALED = "concealed"
"""The unit type of a concealment marker, in a position as one side sees it."""


@record
class Abilities(Record):
    """What a trait, badge or card gives a unit. Those from several sources add up."""

    traits: tuple[str, ...] = entry((), "Traits that come with it.", refers="trait")
    specialization: bool = entry(False, "A squad may have only one such, and none with a heavy weapon.")
    move: int = entry(0, "Extra movement points.", low=-9, high=9)
    squad_move: int = entry(0, "Extra movement points, for a squad only.", low=-9, high=9)
    road_hexes: int = entry(0, "Road hexes for each movement point, if more than one.", high=4)
    firepower: int = entry(0, "Extra firepower.", low=-20, high=20)
    vehicle_firepower: int = entry(0, "Extra firepower against vehicles.", low=-20, high=20)
    vehicle_range: int = entry(0, "Its range against vehicles is at least this.", high=20)
    close_firepower: int = entry(0, "Extra firepower against an adjacent target.", high=20)
    close_cover: int = entry(0, "Cover that an adjacent target loses.", high=20)
    assault_firepower: int = entry(0, "Extra firepower when it assaults or supports an assault.", high=20)
    building_range: int = entry(0, "Extra range against squads in buildings.", high=20)
    building_firepower: int = entry(0, "Extra firepower against squads in buildings.", high=20)
    crew_firepower: int = entry(0, "Extra firepower for the gun that it crews.", high=20)
    penetration: int = entry(0, "Armor that its target loses. Thick armor is lost too.", high=9)
    rerolls: int = entry(0, "Failed attack dice that it rolls again.", high=9)
    fires_on_the_move: bool = entry(False, "Fire and movement does not halve its firepower.")
    keeps_pace: bool = entry(False, "Fire and movement costs it no movement points.")
    thick_armor: int = entry(0, "Failed defence dice that count as successes.", high=9)
    steadiness: int = entry(0, "Extra cover against suppression.", high=9)
    never_routed: bool = entry(False, "Suppression leaves it disrupted at worst.")
    leads: bool = entry(False, "An officer: squads in its hex fire when pinned, and rally sooner.")
    lends_steadiness: int = entry(0, "Extra cover against suppression for squads that it leads.", high=9)
    voice: int = entry(0, "How many hexes beyond its own an officer leads.", high=3)
    lends_cover: int = entry(0, "Extra cover against normal attacks for squads in its hex.", high=9)
    heals_on: int = entry(0, "The roll with which it can fill an empty slot in its hex.", high=6)
    digs: tuple[str, ...] = entry((), "Fortifications that it can build.", refers="obstacle")
    ignores: tuple[str, ...] = entry((), "Obstacles that neither stop nor hurt it.", refers="obstacle")
    clears: tuple[str, ...] = entry((), "Obstacles that it can remove from its hex.", refers="obstacle")
    heavy: bool = entry(False, "Light damage does not stop it, and its hex cannot be assaulted.")
    overruns: bool = entry(False, "It may drive through enemy hexes, pinning the squads there.")
    fragile: bool = entry(False, "Heavy damage destroys it.")
    equipment: bool = entry(False, "It acts only with a fresh squad in its hex, and moves by hexes.")
    elusive: bool = entry(False, "It cannot be attacked at long range.")
    observer: int = entry(0, "As spotter: what it takes off artillery's cost and adds to contact.", high=5)
    conceals: bool = entry(False, "The unit that gets it starts concealed.")
    shifts_losses: bool = entry(False, "Its losses may fall on another squad in its hex.")
    takes_over: int = entry(0, "With heavy damage: how far off a fresh tank may be to change to.", high=20)


@record
class Trait(Abilities, Owner):
    """Abilities with a name. A unit that has one twice gains nothing by the second."""


@record
class Weapon(Record):
    range: int = entry(0, "Its normal range. Long range is twice this.", high=20)
    firepower: int = entry(0, "Its attack dice.", high=30)


@record
class _Armed(Record):
    v_infantry: Weapon = entry(Weapon(), "Its fire against squads.", key="against_squads")
    v_vehicles: Weapon = entry(Weapon(), "Its fire against vehicles.", key="against_vehicles")
    traits: tuple[str, ...] = entry((), "Its traits.", refers="trait")


@record
class Figure(_Armed, Owner):
    """Its modifiers count once for each such figure in a squad, and its triggers once for the squad."""

    slots: int = entry(1, "How many of a squad's slots it fills.", low=1, high=9)
    steadiness: int = entry(0, "Cover against suppression that each gives its squad.", high=9)
    heavy_weapon: bool = entry(False, "It cannot fire on the move, and its squad cannot assault.")
    sustained: bool = entry(False, "Op fire by such figures alone does not fatigue the squad.")
    area: bool = entry(False, "It fires at a hex that it or an unfatigued friend sees. It has no op fire.")
    suppressive: int | None = entry(None, "Its firepower in a suppressive attack, if that differs.", high=30)
    min_range: int = entry(0, "The nearest that it can fire.", title="Least range", high=20)


@record
class UnitStats(_Armed):
    vehicle: bool = entry(False, "A vehicle or gun has armor and weapons. A squad has figures instead.")
    figures: tuple[str, ...] = entry((), "For a squad: its usual figures.", refers="figure")
    armor: int = entry(0, "For a vehicle: its defence dice.", high=20)
    carries: int = entry(0, "For a vehicle: how many squads can ride in it.", high=9)


@record
class GroundStats(Record):
    squad_cost: int = entry(1, "Movement points for a squad to enter.", low=1, high=9)
    vehicle_cost: int = entry(1, "Movement points for a vehicle to enter.", low=1, high=9)
    cover: int = entry(0, "Defence dice for a unit in it.", high=20)
    squad_cover: int = entry(0, "Further defence dice for a squad in it.", high=20)
    open_to_shells: bool = entry(False, "It gives no cover against area attacks.")
    building: bool = entry(False, "It counts as a building against concussive fire.")
    fortification: bool = entry(False, "Its cover serves only the one squad that has got into it.")
    gun_cover: int = entry(0, "For a fortification: defence dice for a gun in its hex.", high=20)
    most: int = entry(1, "How many a hex can hold.", title="Most in a hex", low=1, high=9)
    entangles: bool = entry(False, "It stops squads and light vehicles, and halves a squad's firepower.")
    traps_vehicles: bool = entry(False, "A vehicle must start next to it to enter, and then stops.")
    mine_dice: int = entry(0, "Dice rolled at a unit that enters. It stops, and later creeps out.", high=30)
    blown_by: int = entry(0, "Successes in one area attack that remove it.", high=30)
    lifts: bool = entry(False, "It is gone at the end of the round, as smoke is.")


StrategyEffect = Literal["act", "prepare", "refresh", "reinforce", "artillery"]


@record
class Barrage(Record):
    contact: int = entry(2, "The roll that raises the guns.", low=1, high=6)
    drift: Literal["none", "low", "high"] = entry("low", "How far the shells may stray.")
    radius: int = entry(0, "0 strikes one hex, 1 its neighbours too.", high=3)
    dice: int = entry(0, "Its attack dice.", high=30)
    suppressive: bool = entry(False, "It pins squads instead of killing them, and spares vehicles.")
    lays: str = entry("", "An obstacle that it leaves, such as smoke.", refers="obstacle")


@record
class StrategyCard(Owner):
    """Its modifiers and triggers hold for the units that it orders, during their action."""

    cost: int = entry(1, "Its price in command points.", high=99)
    plus: bool = entry(False, "Drawing it in the status phase gives one more draw.")
    phase: Literal["action", "command"] = entry(
        "action", "When it is played: as an action, or in the command phase."
    )
    spotter: bool = entry(False, "An observer may spot for it, as its `unit`, and so lower its price.")
    condition: str = formula("It can be played only if this is true.", key="if", title="If")
    do: tuple[Effect, ...] = entry((), "What happens. Left out, `effect` and its keys say.")
    effect: StrategyEffect = entry(
        "act",
        "act: units take an action. prepare: units enter op-fire mode. refresh: a unit is made fresh. "
        "reinforce: bought in the command phase, it brings units. artillery: calls a barrage.",
    )
    units: int = entry(1, "How many units it is played on.", low=1, high=9)
    who: tuple[str, ...] = entry(
        (), "The types, classes, badges or traits that it can be played on. Left out, any.", refers="tag"
    )
    may_move: bool = entry(True, "For act: whether the unit may move.")
    may_fire: bool = entry(True, "For act: whether the unit may attack.")
    at_vehicles: bool = entry(False, "For act: it may fire only at a vehicle.")
    abilities: Abilities = entry(Abilities(), "For act: what the unit has for that action.")
    brings: tuple[Recruit, ...] = entry((), "For reinforce: the units.")
    barrage: Barrage = entry(Barrage(), "For artillery: what falls.")

    @property
    def is_bought(self) -> bool:
        return self.phase == "command" or (self.effect == "reinforce" and not self.do)


@record
class Deck(Named):
    cards: tuple[str, ...] = entry((), "Its strategy cards.", refers="strategy-card")
    copies: int = entry(2, "How many it has of each strategy card.", low=1, high=20)
    hand: int = entry(0, "How many of the cards that name it as their `deck` each side is dealt.", high=20)
    most: int | None = entry(None, "The most that a side may hold. It discards the rest, face down.", high=99)
    plays: int | None = entry(
        None, "The most that a side may play in a turn, its own or the enemy's.", high=99
    )
    side: str = formula("The only side that is dealt and draws its cards. Left out, both.")


@record
class Operation(Owner):
    """A standing rule that a scenario gives to a side. Its modifiers and triggers hold for the units it serves."""

    abilities: Abilities = entry(Abilities(), "What it gives to its bearer, or else to the whole side.")
    refills: int = entry(0, "Empty slots that each friendly squad in its zone fills every round.", high=9)


@record
class OperationUse(Record):
    shorthand = "card"

    card: str = entry("", "The operations card.", required=True, refers="operation")
    bearer: str = entry("", "It serves only the unit with this badge or token.", refers="badge")
    zone: str = entry("", "The hexes where it works, if it needs any.", refers="zone")


@record
class Headquarters(Record):
    actions: int | None = entry(None, "Its actions in a turn, if not the usual number.", low=1, high=99)
    points: int = entry(0, "Its command points at the start.", title="Command points")
    decks: tuple[str, ...] = entry((), "The strategy decks that it draws from.", refers="deck")
    operations: tuple[OperationUse, ...] = entry((), "Its operations cards.")


@record
class Token(Record):
    """A badge that its player gives to a unit once all are deployed. With a deck, it is a hero."""

    badge: str = entry("", "The badge, which carries its rules.", required=True, refers="badge")
    side: str = entry("", "The side that assigns it.", required=True, refers="side")
    count: int = entry(1, "How many there are.", low=1, high=20)
    who: tuple[str, ...] = entry(
        (), "The types, classes, badges or traits that may have it. Left out, any.", refers="tag"
    )
    group: str = entry("", "The group that its unit must be from.", refers="group")
    deck: str = entry("", "A hero's own deck, which is lost with him.", refers="deck")
    cards: int = entry(3, "Cards drawn from that deck at the start.", high=20)
    free_plays: int = entry(1, "Cards of that deck that cost nothing each round.", high=9)


Stance = Literal["fresh", "fatigued", "op-fire"]


@record
class Fielding(Record):
    """How one unit is made up, and the state that it is in."""

    figures: tuple[str, ...] = entry((), "For a squad: its figures, if not the usual ones.", refers="figure")
    tokens: tuple[str, ...] = entry((), "Badges that it has besides its own.", refers="badge")
    division: str = entry("", "The division that it belongs to.")
    concealed: bool = entry(False, "The enemy sees only a marker.")
    aboard: bool = entry(False, "It rides in a transport in its hex, or the one before it in its group.")
    stance: Stance = entry("fresh", "Whether it is fresh, fatigued or in op-fire mode.")
    shaken: int = entry(0, "1: pinned, or light damage. 2: disrupted, or heavy damage.", high=2)
    fortification: str = entry(
        "", "The fortification that it is in. Left out, it starts in the best free one.", refers="obstacle"
    )


@record
class Staging(Record):
    division: str = entry("", "The division that the group belongs to.")
    roll: str = entry(
        "", "Groups of a side that give the same word here share one roll.", title="Shared roll"
    )
    one_at_a_time: bool = entry(False, "A shared roll brings only one group, which its player picks.")
    moves_on: bool = entry(False, "Each unit moves, and may fire on the move, as it arrives.")


@record
class Control(Record):
    role: Literal["victory", "command"] = entry(
        "victory", "A victory objective counts to win. A command objective only breaks a tie."
    )
    owner: str = entry("", "The side that controls it at the start.", refers="side")
    points: int = entry(
        0, "Command points that it gives each round.", title="Command points a round", high=99
    )
    score: int = entry(0, "Victory points that it gives each round.", title="Victory points a round", high=99)


def slots_filled(figures: tuple[str, ...], known: Mapping[str, Figure]) -> int:
    """How many of a squad's slots some figures take."""
    return sum(known[name].slots if name in known else 1 for name in figures)

"""The effects that a rule's script is made of."""

from typing import Any, Literal, get_args

from hexwright.schema.base.codecs import Text
from hexwright.schema.base.records import Record, entry, fields_of, record


class Formula(Text):
    """A sum or a condition, such as `unit.figures < 2`. The engine compiles it."""

    def write(self, value: str) -> Any:
        return int(value) if value.removeprefix("-").isdecimal() and str(int(value[:18])) == value else value

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "number", "boolean"], "x-formula": True}


def formula(description: str, default: str = "", **spec: Any) -> str:
    return entry(default, description, codec=Formula(), **spec)


@record
class Terms(Record):
    """What an order allows. Its formulas are worked out once, as it is given."""

    move: str = formula("How far the units may move, in place of their own limit.")
    move_and_battle: str = formula("How far they may move and still battle.")
    move_after: str = formula("How far they may move again after battling.")
    ignores_terrain: bool = entry(False, "Terrain never stops or slows them.")
    battles: str = formula("How many times each may battle. Left out, once.")
    bonus: str = formula("Extra dice.")
    bonus_close_only: bool = entry(False, "The extra dice count only at range 1.")
    bonus_on_overrun: bool = entry(True, "The extra dice count in an overrun too.")
    digs: str = entry("", "An obstacle that each digs, if it can.", refers="obstacle")
    plain: bool = entry(False, "The card's own modifiers do not apply.")
    exact: bool = entry(False, "A side's extra orders do not apply.")
    supported: bool = entry(False, "In squad battles: fresh units with no orders may join in their fire.")


@record
class Recruit(Record):
    shorthand = "type"

    type: str = entry("", "Its unit type.", required=True, refers="unit")
    badge: str = entry("", "Its badge.", refers="badge")
    figures: tuple[str, ...] = entry((), "For a squad: its figures, if not the usual ones.", refers="figure")
    aboard: bool = entry(False, "It rides in the transport that is listed before it.")


GroupOrder = Literal["charge", "march", "rally", "bombard"]
GROUP_ORDERS: tuple[str, ...] = get_args(GroupOrder)
Pickable = Literal["unit", "units", "hex", "hexes", "number", "dice", "side", "section"]


@record
class Effect(Record):
    """One thing that a rule does. It has exactly one of the keys in `VERBS`, or else only stops."""

    pick: Pickable | None = entry(
        None, "Ask a player for this. If there is none to pick, the rest is skipped."
    )
    ask: str = entry("", "Ask a player this question. On a no, the rest is skipped.")
    offer: str = entry("", "Put this choice to a side.", refers="choice")
    let: str = entry("", "Give this name `to` a value, for the effects that follow.")
    roll: str = formula("Roll this many dice, and name them `as` something.")
    roll_on: str = entry("", "Roll on this table, and do what its row says.", refers="table")
    run: str = entry("", "Do this script.", refers="script")
    say: str = entry("", "Write this in the log. A formula in {curly brackets} is worked out.")

    order: str = formula("A side orders this many units. 99 is all.")
    move_to: str = formula("A unit moves to this hex, or to the one of these hexes that its owner picks.")
    retreat: str = formula("A unit meets this many flags, by the usual rules.")
    attack: str = formula("This unit is attacked `by` another, as in a normal attack.")
    attach: str = formula("This unit, such as a leader, joins the one that it is `on`.")
    spend: Literal["move", "battle", "orders"] | None = entry(None, "A unit has no more of this, this turn.")
    damage: str = formula("A unit loses this many figures, or one for each of these dice that hits it.")
    strike: str = formula("Roll this many battle dice at a unit, with no cover.")
    heal: str = formula("A unit regains up to this many figures.")
    give_badge: str = entry("", "A unit gets this badge, with its rules.", refers="badge")
    withdraw: str = formula("This unit leaves the game, and nobody scores for it.")
    recruit: str = entry("", "A side gets a new unit of this type `at` a hex.", refers="unit")
    bring_on: str = entry("", "This reinforcement group arrives now.", refers="group")

    advance: str = formula("A squad or vehicle advances to this hex, or to one of these, and is fatigued.")
    shoot: str = formula("Roll this many dice at a squad or vehicle, which defends as usual.")
    shell: str = formula("Artillery with this many dice falls `at` a hex.")
    suppress: str = formula("A squad takes this many suppressive hits.")
    rally: str = formula("A squad is this many steps less suppressed.")
    fatigue: str = formula("This unit is fatigued, and does no more in its action.")
    refresh: str = formula("This unit becomes fresh.")
    prepare: str = formula("This unit enters op-fire mode, if it can.")
    reinforce: tuple[Recruit, ...] = entry((), "A side gets these units in the next status phase.")
    keep_card: bool = entry(False, "The strategy card is kept, paid for, and may be played in a later round.")
    order_groups: str = formula("Under command points: this many groups each take an order for nothing.")
    mislead: Literal["march", "charge"] | None = entry(
        None, "Under command points: a side gives an enemy unit this order, and makes its choices."
    )

    cancel: bool = entry(False, "What was about to follow does not happen.")
    adjust: str = formula(
        "Add this to the losses, hits or flags that are about to be taken. Below 0 takes away."
    )
    reroll: str = formula("Roll these of the attack's dice again.")
    drop_dice: str = formula("These of the attack's dice do not count.")
    turn_dice: str = formula("Turn these of the attack's dice `to` another face.")
    add_dice: str = formula("Roll this many more dice in the attack.")

    change: str = entry("", "Add `by` to this counter.", refers="counter")
    set: str = entry("", "Set this counter `to` a number.", refers="counter")
    mark: str = entry("", "Put down this marker.", refers="marker")
    unmark: str = entry("", "Take this marker away.", refers="marker")
    reveal: str = entry("", "Show both sides this hidden marker.", refers="marker")
    lay: str = entry("", "Put this terrain or obstacle on the hexes `at`.", refers="ground")
    remove: str = entry("", "Take this obstacle off the hexes `at`.", refers="obstacle")

    draw: str = formula("A side draws this many cards, or gains command points. Below 0 it loses them.")
    turn_up: str = entry("", "Turn up the top card of this deck, and carry it out.", refers="deck")
    repeat: bool = entry(False, "Carry out the enemy's last command card, on the same part of the board.")

    score: str = formula("Add this to a side's score. Below 0 takes away.")
    extra_turn: bool = entry(False, "A side takes another turn once this one is over.")
    swap_sides: bool = entry(False, "The two players change sides.")
    end: Literal["win", "lose", "draw"] | None = entry(None, "End the game, with this result for a side.")

    among: str = formula("Only the units, called `other`, or the hexes, called `hex`, that this is true of.")
    including: str = formula("Of several that are picked, at least one must be such as this says.")
    section: str = formula("Only in this section: `left`, `centre`, `right` or one that was picked.")
    least: str = formula("The fewest to pick, or the lowest number. Left out, 1, or 0 for a number.")
    most: str = formula("The most to pick, or the highest number.")
    optional: bool = entry(False, "The player may decline, and the rest is then skipped.")
    secret: bool = entry(False, "The other side does not learn what was picked or rolled.")
    quiet: bool = entry(False, "It is not written in the log.")
    appeal: str = formula("How good an answer is. Bots take the highest.")
    step: str = entry("", "What game files call this pick. It is then asked even with only one answer.")
    text: str = entry(
        "", "The question, or what the dice are for. A formula in {curly brackets} is worked out."
    )
    name: str = entry("", "What later effects call the result. Left out, `picked`.", key="as", title="As")
    terms: Terms = entry(
        Terms(), "What the order allows, or the attack's extra dice.", key="with", title="With"
    )
    surprise: bool = entry(False, "The attack is not declared, so no rule comes before it.")
    wild: tuple[str, ...] = entry((), "Faces that hit as well.", refers="face")
    needs: str = formula("What a die must show. Left out, what it needs within range.")
    suppressive: bool = entry(False, "It pins squads instead of killing them, and spares vehicles.")
    drift: Literal["low", "high"] | None = entry(None, "How far the shells may stray. Left out, not at all.")
    lays: str = entry("", "An obstacle that the shells leave, such as smoke.", refers="obstacle")
    only: tuple[GroupOrder, ...] = entry((), "The orders that may be given. Left out, any.")
    within: str = formula("The most hexes that a group may be from its general.")
    badge: str = entry("", "The new unit's badge.", refers="badge")
    any_kind: bool = entry(False, "Obstacles that extend it go too.")
    die: str = entry("", "Which die. Left out, the battle die.", refers="die")
    deck: str = entry("", "Which deck. Left out, the command cards.", refers="deck")
    by: str = formula("For `change`: how much to add. Left out, 1. Else the unit that does it.")
    to: str = formula("The new value.")
    at: str = formula("A zone, a hex or some hexes. Left out, the unit's hex.")
    around: int = entry(0, "Also the hexes this near to the unit.", high=20)
    where: str = entry("", "Only the hexes that have this.", refers="ground")
    empty: bool = entry(False, "Only the hexes with no unit in them.")
    side: str = formula("Whose it is, such as `enemy` or `allies`. Left out, the rule's own side.", key="for")
    unit: str = formula("Which unit, such as `target`. Left out, the rule's own unit.", key="on")
    each: str = formula(
        "Do it to every unit, called `other`, that this is true of, or to each of some units or hexes.",
        key="for_each",
    )
    condition: str = formula("Do it only if this is true.", key="if", title="If")
    stop: bool = entry(False, "Once this is done, skip the rest.")


_PLACE = ("at", "on", "around", "where", "empty")
_WHICH = ("among", "including", "least", "most")
VERBS: dict[str, tuple[str, ...]] = {
    "pick": (*_WHICH, "optional", "secret", "appeal", "step", "text", "as", "for"),
    "ask": ("secret", "appeal", "for"),
    "offer": ("for", "on"),
    "let": ("to",),
    "roll": ("die", "secret", "quiet", "text", "as", "for"),
    "roll_on": ("for", "on"),
    "run": ("for", "on"),
    "say": ("secret", "for"),
    "order": ("among", "section", "text", "with", "for"),
    "move_to": ("optional", "appeal", "text", "for", "on"),
    "retreat": ("on",),
    "attack": ("by", "with", "surprise"),
    "attach": ("on",),
    "spend": ("on",),
    "damage": ("wild", "on"),
    "strike": ("wild", "on"),
    "heal": ("on",),
    "give_badge": ("on",),
    "withdraw": (),
    "recruit": ("badge", "at", "optional", "appeal", "text", "as", "for"),
    "bring_on": (),
    "advance": ("optional", "appeal", "text", "on"),
    "shoot": ("needs", "suppressive", "by", "on"),
    "shell": ("at", "around", "drift", "suppressive", "lays", "for"),
    "suppress": ("on",),
    "rally": ("on",),
    "fatigue": ("quiet",),
    "refresh": (),
    "prepare": (),
    "reinforce": ("for",),
    "keep_card": (),
    "order_groups": ("only", "within", "for"),
    "mislead": ("for",),
    "cancel": (),
    "adjust": (),
    "reroll": ("as",),
    "drop_dice": (),
    "turn_dice": ("to",),
    "add_dice": ("as",),
    "change": ("by", "at", "for", "on"),
    "set": ("to", "at", "for", "on"),
    "mark": (*_PLACE, "by", "for"),
    "unmark": (*_PLACE, "by", "for"),
    "reveal": (*_PLACE, "by", "for"),
    "lay": _PLACE,
    "remove": (*_PLACE, "any_kind"),
    "draw": ("deck", "text", "for"),
    "turn_up": ("for",),
    "repeat": (),
    "score": ("text", "for"),
    "extra_turn": ("for",),
    "swap_sides": (),
    "end": ("for",),
}
"""What an effect can do, each with the keys that go with it besides `ANY_EFFECT`."""
ANY_EFFECT = ("if", "for_each", "stop")


def verbs_of(effect: Effect) -> list[str]:
    return [verb for verb in VERBS if getattr(effect, verb)]


def stray_keys(effect: Effect, verb: str) -> list[str]:
    """The keys that an effect gives and its verb has no use for."""
    given = (key for key, field in fields_of(Effect).items() if getattr(effect, field.name) != field.default)
    useful = (verb, *VERBS.get(verb, ()), *ANY_EFFECT, *["as"] * bool(effect.each))
    return [key for key in given if key not in useful]

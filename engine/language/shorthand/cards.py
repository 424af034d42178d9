"""A card's `effect`, and the keys that go with it, as a script."""

from hexwright.engine.base.words import counted
from hexwright.engine.language.shorthand.writing import Written, every, given, one_of, plain_text, word
from hexwright.schema.base.data import Data
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card

Effects = list[dict[str, Data]]
SHORTHAND = (
    *(
        "effect",
        "sections",
        "units",
        "on_the_move",
        "one_section",
        "classes",
        "among",
        "including",
        "where",
        "fallback",
    ),
    *("move", "move_and_battle", "move_after", "ignores_terrain", "battles", "bonus", "bonus_close_only"),
    *("bonus_on_overrun", "dice", "dice_for", "wild", "obstacle"),
)
_AS_IT_IS = {"plain": True, "exact": True}
_WHERE = {
    "anywhere": "",
    "next-to-enemy": "near(other, enemy, 1)",
    "away-from-enemy": "not near(other, enemy, 1)",
}


def _terms(card: Card) -> dict[str, Data]:
    if card.effect == "dig-in":
        return given(move=0, battles=0, digs=card.obstacle)
    terms = given(
        move=card.move,
        move_and_battle=card.move_and_battle,
        move_after=card.move_after or None,
        ignores_terrain=card.ignores_terrain,
        battles=None if card.battles == 1 else card.battles,
        bonus=card.bonus or None,
        bonus_close_only=card.bonus_close_only,
    )
    return terms if card.bonus_on_overrun else terms | {"bonus_on_overrun": False}


def _among(card: Card) -> str:
    own = f"({card.among})" * bool(card.among)
    return every(one_of("other.class", card.classes), own, _WHERE[card.where])


def _order(card: Card) -> Effects:
    script: Effects = []
    if card.fallback and (
        kinds := every(one_of("other.class", card.classes), f"({card.among})" * bool(card.among))
    ):
        rule = "Any one unit, with no bonus."
        script.append(
            {"order": 1, "if": f"not friends({kinds})", "text": rule, "with": {"plain": True}, "stop": True}
        )
    if card.one_section:
        script.append({"pick": "section", "as": "flank", "step": "section"})
    lots = [(count, name) for name, count in card.sections.items() if count and name in PARTS]
    for count, name in [*lots, *[(card.units, "")] * bool(card.units)]:
        among = every("in_section(other, flank)" * bool(name and card.one_section), _among(card))
        script.append(
            given(order=count, section=name or "flank" * card.one_section, among=among, with_=_terms(card))
        )
    if card.on_the_move:
        more = counted(card.on_the_move, "more unit")
        rule = f"Order up to {more} on the move, anywhere. Such a unit moves, but does not battle."
        script.append({"order": card.on_the_move, "text": rule, "with": {"battles": 0}})
    return script


def _wild(card: Card) -> str:
    return " + ".join(f"showing({word(face)}, faces)" for face in dict.fromkeys(card.wild))


def _roll(card: Card) -> dict[str, Data]:
    return {"roll": card.dice or "side.cards + 1", "as": "faces"}


def _roll_orders(card: Card, symbols: tuple[str, ...]) -> Effects:
    lots = [
        (f"showing({word(face)}, faces)", one_of("other.symbol", [face]))
        for face in symbols
        if face not in card.wild
    ]
    orders = [
        given(order=count, among=every(among, _among(card)), with_=_terms(card) | {"exact": True})
        for count, among in [*lots, (_wild(card) or "0", "")]
    ]
    orders[0]["text"] = "The dice show {faces}."
    return [_roll(card), *orders]


def _heal(card: Card) -> Effects:
    own = "showing(worn.symbol, faces)"
    own = f"(0 if {one_of('worn.symbol', card.wild)} else {own}) + {_wild(card)}" if card.wild else own
    pick: dict[str, Data] = {
        "pick": "unit",
        "among": every("other.side == side and other.lost > 0 and may_heal(other)", _among(card)),
        "as": "worn",
        "text": f"{plain_text(card.name)}: pick a damaged unit.",
        "appeal": "other.lost",
        "step": "heal",
    }
    healing: Effects = [
        _roll(card),
        {"let": "healed", "to": own},
        {"heal": "healed", "on": "worn"},
        given(order=1, among="worn", if_="healed > 0", with_=_terms(card) | {"exact": True}),
    ]
    # A side that has extra orders rolls for a second unit.
    return [
        pick,
        *healing,
        {"stop": True, "if": "extra_orders(side, card) < 1"},
        {"let": "tended", "to": "worn"},
        pick | {"among": every(pick["among"], "other != tended"), "optional": True},
        *healing,
    ]


def _strike(card: Card, sides: tuple[str, ...]) -> Effects:
    dice: Data = card.dice + card.bonus
    for side in (side for side in sides if side in card.dice_for):
        dice = f"{card.dice_for[side] + card.bonus} if side == {word(side)} else {dice}"
    chain = "joins(other, last(targets))" * (card.units > 1)
    more = f", and then up to {card.units - 1} more, each next to the last" * (card.units > 1)
    instead = f"{plain_text(card.name)} cannot strike now. Order any one unit."
    return [
        {"order": 1, "if": "not may_strike(side, card)", "text": instead, "with": _AS_IT_IS, "stop": True},
        {
            "pick": "units",
            "among": every(
                "other.side == enemy and may_be_struck(other)",
                chain,
                one_of("other.class", card.classes),
                card.among and f"({card.among})",
            ),
            **given(including=card.including),
            "most": card.units,
            "optional": True,
            "as": "targets",
            "text": f"{plain_text(card.name)}: pick an enemy unit{more}.",
            "appeal": "10 - other.figures if other.figures < 10 else 1",
            "step": "target",
        },
        given(strike=dice, for_each="targets", wild=list(card.wild) or None),
    ]


def write(card: Card, symbols: tuple[str, ...], sides: tuple[str, ...]) -> Written:
    """`symbols` are the faces that are some unit's own."""
    if card.do or (card.deck and card.effect == "order" and not (card.units or card.sections)):
        return Written({})
    entry: dict[str, Data] = {}
    if card.effect == "ambush":
        able = every(
            "distance == 1 and dice_against(target, unit) > 0", card.condition and f"({card.condition})"
        )
        reply = given(attack="unit", by="target", surprise=True, with_=_terms(card))
        entry = {"when": "unit-attacks", "role": "target", "if": able, "do": [reply]}
    elif card.effect == "copy":
        entry["do"] = [{"repeat": True}]
    elif card.effect == "strike":
        entry["do"] = _strike(card, sides)
    elif card.effect == "heal":
        entry["do"] = _heal(card)
    else:
        entry["do"] = _roll_orders(card, symbols) if card.effect == "roll-orders" else _order(card)
    if card.wild and card.effect in ("order", "ambush"):
        entry["modifiers"] = {"wild": {"changes": "hits", "if": one_of("face", card.wild), "at_least": 1}}
    return Written(entry, SHORTHAND)

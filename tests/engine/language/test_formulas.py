"""What each word of a formula gives, and what formulas refuse."""

import pytest

from hexwright.engine.language.formulas import dice, squads, vocabulary
from hexwright.engine.language.formulas.values import FormulaError, Scope
from support.battle import labels
from support.variants import FAR, HERE, NEXT, TWO_OFF, Trial, zone

RULES = "{counters: {supply-points: {per: side, start: 7}, pass: {start: 2}}, obstacles: {sandbag: {tags: [low]}}}"


@pytest.fixture(scope="module")
def battle():
    """The `unit` is on HERE, and its `target` two hexes off."""
    return Trial(
        {HERE: "infantry special-forces 3/4", (7, 11): "armor"},
        {TWO_OFF: "armor", FAR: "artillery"},
        {HERE: "hill sandbag", (5, 11): "forest", (7, 11): "town", TWO_OFF: "forest"},
        rules=RULES,
        zones=[zone("no-mans-land", HERE, NEXT, (5, 11)), zone("hill-112", FAR), zone("2nd-line", HERE)],
        reinforcements=[{"id": "late", "side": "axis", "turn": 9, "units": ["armor"]}],
        medals=[{"at": labels(HERE)}],
        targets=(6, 5),
        hand="barrage dig-in",
    )


def compiled(battle, text):
    names = ("side", "enemy", "unit", "target", "distance", "card")
    return battle.game.setup.house_rules.formulas.rolling.with_names(*names).compile(text, "", "Test")


def value(battle, text):
    unit, target = battle.unit(HERE), battle.unit(TWO_OFF)
    return compiled(battle, text)(
        Scope(battle.game, 0, unit, unit.hex, target, target.hex, values={"card": "recon-in-force"})
    )


MEANINGS = {
    "extra_orders(side, card) == 0 and may_strike(side, barrage)": True,
    "may_be_struck(unit) and may_heal(unit) and not bridged(unit) and not based_on(unit, artillery)": True,
    "on_a_kind_of(unit, river) or unit.dropped or not daylight()": False,
    "on_tagged(unit, low) and on_a_kind_of(unit, sandbag) and not on_tagged(target, low)": True,
    "count(card.sections) == count(card.area)": True,
    'unit.country == "FI"': False,
    "round": 1,
    "active == allies and first == allies and second == axis and top == axis and bottom == allies": True,
    "side == allies and enemy == axis and unit.side == side and allies == unit.side": True,
    "distance + distance(target, unit)": 4,
    "unit.type == infantry and target.class == armor and unit.badge == special-forces": True,
    "target.badge == none and unit.badge != none": True,
    "target.name == 'ARMOR'": True,
    "unit.figures * 100 + unit.full * 10 + unit.lost": 341,
    "unit.worth": 1,
    "unit.moved or unit.ordered or not unit.on_map": False,
    "target.terrain in [forest, town] and unit.terrain not in [forest, town]": True,
    "forest in [unit.terrain, target.terrain]": True,
    "unit.height - target.height": 1,
    "unit.rows_forward * 10 + target.rows_forward": 26,
    "unit.supplied and supplied_from(unit, no-mans-land) and not supplied_from(unit, hill-112)": True,
    "side.score * 100 + side.needs * 10 + enemy.needs": 165,
    "side.units * 100 + side.figures * 10 + side.cards": 262,
    "axis.waiting * 100 + axis.losses * 10 + axis.exited": 100,
    "min(2, 3) + max(2, 3) + abs(-4) + ceil(0.1) + floor(1.9)": 11,
    "sees(unit, target)": True,
    "on(unit, sandbag) and on(unit, hill) and not on(target, hill)": True,
    "next_to(unit, town) and not next_to(unit, hill)": True,
    "empty_next_to(unit, forest) and not empty_next_to(unit, town)": True,
    "near(unit, side, 1) * 100 + near(unit, enemy, 1) * 10 + near(unit, enemy, 2)": 101,
    "in_zone(unit, no-mans-land) and not in_zone(unit, hill-112) and in_zone(unit, '2nd-line')": True,
    "in_section(unit, centre) and in_section(target, centre)": True,
    "holds(side, no-mans-land) * 10 + has(no-mans-land, forest)": 11,
    "count(other.class == armor) * 10 + total(other.figures, other.side == enemy)": 25,
    "unit.symbol == infantry and unit.range * 10 + target.close_dice + unit.battles_left == 33": True,
    "unit.hex == G7 and I7.unit == target and H7.empty and G7.height == 1 and I7.terrain == forest": True,
    "unit.attached or unit.partner.on_map or side.opponent == side": False,
    "dice_against(unit, target) * 10 + dice_against(target, unit)": 12,
    "clears(unit, wire) or fights_in(unit, forest)": False,
    "count(friends()) * 100 + count(enemies(other is armor)) * 10 + count(units(other.lost))": 211,
    "count(hexes(on(hex, forest))) * 10 + count(units_in(no-mans-land))": 21,
    "count(within(unit, 1)) * 10 + count(within(unit, 1) - no-mans-land)": 74,
    "count(line(unit, target)) * 10 + count(line(G7, G5))": 20,
    "count(edge(side)) == 13 and F8 in behind(unit, side) and G6 in behind(unit, enemy)": True,
    "count(back(unit, 1)) * 10 + count(reach(unit, 1)) + (H7 in room_for(unit))": 16,
    "joins(H7, unit) and not joins(target, unit) and last(enemies()) is artillery": True,
    "unit in friends() and target not in friends() and unit in no-mans-land": True,
    "count(friends() + target - unit) == 2 and count(within([A1, M9], 0)) == 2": True,
    "7 / 2 + 7 // 2 + 7 % 2 + 2 ** 3": 15.5,
    "1 if unit.figures > 3 else 2": 2,
    "(unit.figures < 4) + (1 < 2 <= unit.figures < 3)": 1,
}
AS_PEOPLE_TYPE = {
    "Unit.Figures = 3 AND NOT unit.moved": True,
    "unit.class is infantry and target.class is not infantry": True,
    "2 × 3 − 1 ≥ 5 && 1 <> 2 && !(1 ≠ 1) || no": True,
    "unit is infantry and target is armor and unit is not armor and unit is special-forces": True,
    "target in [infantry, artillery] or target is special-forces or unit is target": False,
    "2 => 1 and 1 =< 2": True,
    "2^3 + 007": 15,
    " unit.badge ==\xa0“Special Forces”\n": True,
    "card == recon-in-force and card != medics-and-mechanics and card != direct-from-hq": True,
    "side.supply-points-1 + side.supply_points": 13,
    "round-pass + unit.full-unit.figures": 0,
    "unit.rows-forward": 2,
}


@pytest.mark.parametrize(("text", "expected"), (MEANINGS | AS_PEOPLE_TYPE).items())
def test_a_formulas_value(battle, text, expected):
    assert value(battle, text) == expected


def test_every_word_that_needs_no_dice_is_tried_above():
    words = {*vocabulary.ALWAYS, *vocabulary.OF_A_UNIT, *vocabulary.OF_A_SIDE, *vocabulary.FUNCTIONS}
    untried = {word for word in words if word not in " ".join(MEANINGS)}
    elsewhere = {*dice.FUNCTIONS, *squads.OF_A_UNIT, *squads.FUNCTIONS}
    assert untried - elsewhere <= {"marked", "marked_by", "holding", "points", "move", "retreat"}


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("roll(3)", "1 2 6", 9),
        ("stars(3)", "star flag star", 2),
        ("sixes(3)", "6 5 6", 2),
        ("roll_for(2, star)", "star flag", 1),
        ("roll(1) in [1, 2, 3]", "3", True),
        ("roll(1) not in [1, 2]", "2", False),
        ("2 <= roll(1) <= 4", "5", False),
    ],
)
def test_dice_in_a_formula_are_rolled_once(text, faces, expected):
    battle = Trial(axis={TWO_OFF: "armor"}).roll(*faces.split(), 1)
    assert (value(battle, text), battle.game.supplied) == (expected, ("1",))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rond > 2", "Unknown name “rond”. Did you mean “round”?"),
        ("unit.figurs", "Did you mean “figures”?"),
        ("on(unit, forrest)", "Did you mean “forest”?"),
        ("unit.class == tank", "no class called “tank”"),
        ("amount > 1", "This rule has no “amount”"),
        ("showing(star)", "cannot use “showing”"),
        ("near(unit, 1)", "near(unit, side, number)"),
        ("unit + 1", "is a unit, where a number is needed"),
        ("count(count(other.moved) > 1)", "already stands for each"),
        ("count(roll(1) > 3)", "cannot use “roll”"),
        ("unit.class in infantry", "comes a list"),
        ("2d6 > 7", "roll(2)"),
        ("in_zone(unit, 2nd-line)", "goes in quotation marks"),
        ("unit in Z99", "no hex “Z99”"),
        ("friends() + 1", "is a number, where a set of units is needed"),
        ("unit in no-mans-lnad", "Did you mean “no-mans-land”?"),
        ("G7.emty", "Did you mean “empty”?"),
        ("round >", "cannot be read"),
        ("round)", "do not pair up"),
        ("1 / 0", "divides by zero"),
        ("9 ** 9 ** 9", "too large"),
        ("10 ** 13", "too large"),
        ("1e999", "too large"),
        ("'a' * 999999999999", "is text, where a number is needed"),
        ("[0] * 999999999999", "not something that a formula can say"),
        ("1 << 999999999999", "not something that a formula can say"),
        ("1+" * 400 + "1", "longer than the limit"),
        ("-" * 590 + "1", "too many"),
        ("__import__('os')", "Unknown function"),
        ("open('file')", "Unknown function"),
        ("unit.__class__", "A unit has no"),
        ("unit.kind", "A unit has no"),
        ("unit.name.upper()", "not something that a formula can say"),
        ("''.join", "is text, which has no"),
        ("(lambda: 1)()", "cannot be read"),
        ("[x for x in [1]]", "cannot be read"),
        ("f'{round}'", "not something that a formula can say"),
        ("(x := 1)", "cannot be read"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_refused(battle, text, why):
    with pytest.raises(FormulaError) as refusal:
        compiled(battle, text)
    assert why in str(refusal.value)

"""Owners and roles, markers, picks, dice, decks and the log."""

import pytest

from hexwright.engine.bots import make_bot
from hexwright.engine.core.actions import DONE
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.rules.assemble import assemble
from support.battle import ALLIES, AXIS, Battle, position
from support.house_rules import Sheet, at, hexes
from support.variants import data


def under(rules, allies="G6 infantry", axis="G5 infantry", ground="", **more):
    return Sheet([], allies, axis, ground, rules=rules, **more)


def faults(rules):
    return " ".join(fault.message for fault in assemble(position(rules=data(rules))).faults)


@pytest.mark.parametrize(("role", "dice"), [("unit", (4, 3)), ("target", (3, 4)), ("either", (4, 4))])
@pytest.mark.parametrize("owner", ["units", "badges", "terrain", "markers"])
def test_a_rule_holds_where_its_owner_has_the_role(owner, role, dice):
    name = {"units": "armor", "badges": "star", "terrain": "beach", "markers": "flag"}[owner]
    rules = {owner: {name: {"modifiers": {"m": {"by": 1, "role": role}}}}}
    if owner == "markers":
        rules["triggers"] = {"t": {"when": "game-starts", "do": [{"mark": name, "at": "G6"}]}}
    battle = under(rules, "G6 armor star, C6 infantry", "G5 infantry, C5 infantry", "G6 beach")
    assert (battle.odds("G6", "G5").dice, battle.odds("G5", "G6").dice) == dice
    assert battle.odds("C6", "C5").dice == 3


def test_an_owners_trigger_fires_for_each_owner_where_the_moment_has_no_unit():
    rules = "units: {armor: {triggers: {t: {when: turn-starts, do: [{say: '{unit}'}]}}}}"
    battle = under(rules, "G6 armor, H6 armor", "G5 armor")
    assert battle.next_turn().notes == ["Armor at G6", "Armor at H6", "Armor at G5"]


def test_once_for_each_unit_counts_for_the_owner_when_it_is_the_target():
    rules = "units: {armor: {triggers: {t: {when: unit-attacks, role: target, once: per-unit, do: [{say: hit}]}}}}"
    battle = under(rules, "G6 infantry, H5 infantry", "G5 armor").orders("G6 H5")
    assert battle.attack("G6", "G5").attack("H5", "G5").notes == ["hit"]


@pytest.mark.parametrize(
    ("keys", "turns"),
    [
        ("until: attack-ends", 0),
        ("until: turn-ends", 0),
        ("until: round-ends", 1),
        ("until: next-turn-starts", 1),
        ("until: next-turn-ends", 2),
        ("until: next-turn-ends, turns: 2", 4),
        ("until: game-ends", 6),
    ],
)
def test_how_many_turns_begin_with_a_marker_that_was_put_down_in_the_first(keys, turns):
    battle = under(f"markers: {{m: {{{keys}}}}}\ntriggers: {{t: {{when: unit-ordered, do: [{{mark: m}}]}}}}")
    battle.orders("G6")
    assert sum(len(battle.next_turn().markers("m")) for _ in range(6)) == turns


@pytest.mark.parametrize(
    ("keys", "effects", "left"),
    [
        ("per: unit", "{mark: m, by: 3}, {unmark: m, by: 1}", "G6 G6"),
        ("per: unit", "{mark: m, by: -1}", ""),
        ("per: unit", "{mark: m, around: 1}", "G5 G6"),
        ("per: unit", "{mark: m, around: 1}, {unmark: m}", "G5"),
        ("per: unit", "{mark: m, around: 1}, {unmark: m, by: unit}", ""),
        ("per: hex", "{mark: m, at: 'line(G6, I6)'}, {unmark: m, at: I6}", "H6"),
        ("per: hex, most: 1", "{mark: m, at: A1}, {mark: m, at: B1}", "B1"),
        ("per: unit", "{mark: m, on: G5.unit}, {mark: m, if: 'marked_by(G5.unit, m, unit)'}", "G5 G6"),
    ],
)
def test_where_markers_go(keys, effects, left):
    battle = under(f"markers: {{m: {{{keys}}}}}\ntriggers: {{t: {{when: unit-ordered, do: [{effects}]}}}}")
    assert battle.orders("G6").markers("m") == left.split()


@pytest.mark.parametrize(
    ("effect", "figures"),
    [
        ("{reroll: star}", 2),
        ("{add_dice: 1}", 2),
        ("{drop_dice: grenade}", 4),
        ("{turn_dice: star + armor, to: infantry}", 1),
        ("{cancel: true}", 4),
    ],
)
def test_changing_the_dice_before_they_count(effect, figures):
    battle = under(f"triggers: {{t: {{when: dice-rolled, do: [{effect}]}}}}").orders("G6")
    assert battle.attack("G6", "G5", "grenade star armor infantry").figures("G5") == figures


@pytest.mark.parametrize(
    ("when", "effect", "left"),
    [
        ("unit-attacks", "{cancel: true}", (4, "card")),
        ("unit-would-lose", "{adjust: 1}", (2, "retreat")),
        ("unit-would-lose", "{cancel: true}", (4, "retreat")),
        ("flags-rolled", "{cancel: true}", (3, "card")),
    ],
)
def test_changing_what_was_about_to_happen(when, effect, left):
    battle = under(f"triggers: {{t: {{when: {when}, do: [{effect}]}}}}").orders("G6")
    assert (battle.attack("G6", "G5", "grenade flag").figures("G5"), battle.asking.split()[1]) == left


def test_dice_with_any_faces_and_a_bag():
    battle = under("""
        dice: {chits: {faces: [1, 2, 5], bag: true}}
        triggers:
          t:
            when: game-starts
            do:
              - {roll: 3, die: chits, as: drawn}
              - say: "{sum(drawn)} {successes(drawn, 2)} {showing(5, drawn)} {count(some(2, drawn))}"
    """)
    assert battle.notes == ["8 2 1 2"]


def test_a_hidden_counter_still_sets_off_rules():
    battle = under("""
        counters: {n: {seen_by: nobody}}
        triggers:
          a: {when: game-starts, do: [{change: n, by: 2}]}
          b: {when: counter-changes, do: [{say: "{amount}"}]}
    """)
    assert (battle.notes, [line for line in battle.log if " is now " in line]) == (["2"], [])


def test_a_question_that_is_declined_does_not_count_against_once():
    rules = (
        "triggers: {t: {when: unit-ordered, once: per-game, do: [{let: n, to: 2}, {ask: Go}, {score: n}]}}"
    )
    battle = under(rules).orders("").choose("order", "G6").press("No").choose("order", "A9").press("Yes")
    assert (battle.scores, battle.choose("order", "B9").asking) == ((2, 0), "allies order")


@pytest.mark.parametrize(("appeal", "answer"), [("0", "Not now"), ("other.lost", "Infantry at G6")])
def test_a_bot_goes_by_appeal_and_declines_what_has_none(appeal, answer):
    rules = f"triggers: {{t: {{do: [{{pick: unit, optional: true, appeal: {appeal}}}]}}}}"
    battle = under(rules, "G6 infantry 2/4")
    chosen = {make_bot("greedy", seed, "allies").choose(battle.game.view("allies")) for seed in range(5)}
    assert [battle.game.decision.label(battle.game, action) for action in chosen] == [answer]


def test_units_that_wait_while_another_acts_at_once_keep_their_orders():
    rules = "triggers: {t: {when: attack-ends, do: [{say: '{friends(other.ordered)}'}, {order: 1, among: H5.unit}]}}"
    battle = under(rules, "G6 infantry, H5 infantry, F5 infantry").orders("G6 F5").attack("G6", "G5")
    battle.attack("H5", "G5")
    assert battle.notes[1] == "Infantry at G6, Infantry at H5 and Infantry at F5"
    assert battle.options("battle") == battle.options("battle", "F5") == hexes("G5")


@pytest.mark.parametrize(
    ("effects", "answer", "lines"),
    [
        ("{move_to: 'within(H6, 0)', optional: true}", "Move to H6", ["rule", "moved"]),
        ("{move_to: 'within(H6, 0)', optional: true}", "Stay", []),
        ("{ask: Go}, {score: 1}", "No", []),
        ("{ask: Go}, {score: 1}", "Yes", ["rule", "chose", "scored"]),
        ("{pick: number, most: 1}, {score: picked}", "1", ["picked", "scored"]),
    ],
)
def test_a_rule_that_begins_with_a_question_is_named_once_in_the_log(effects, answer, lines):
    battle = (
        under(f"triggers: {{t: {{when: unit-ordered, do: [{effects}]}}}}").orders("").choose("order", "G6")
    )
    mark = len(battle.events)
    assert [event.kind for event in battle.press(answer).events[mark:]] == lines


DECK = """
    decks: {{favours: {{hand: 1, {keys}}}}}
    cards: {{boon: {{deck: favours, count: 3, when: turn-starts, do: [{{score: 1}}]}}}}
    triggers: {{t: {{when: game-starts, do: [{{draw: 1, deck: favours, for: first}}]}}}}
"""


@pytest.mark.parametrize(("keys", "score"), [("plays: 1", 1), ("most: 9", 2)])
def test_how_many_cards_of_a_further_deck_may_be_played_in_a_turn(keys, score):
    battle = under(DECK.format(keys=keys))
    while "Play Boon" in battle.buttons:
        battle.press("Play Boon")
    assert battle.scores == (score, 0)


def test_an_extra_turn_may_come_before_the_first_round():
    battle = under("triggers: {t: {when: game-starts, do: [{extra_turn: true, for: axis}]}}")
    assert [battle.asking, battle.next_turn().asking] == ["axis card", "allies card"]


@pytest.mark.parametrize("deck", ["", "favours"])
@pytest.mark.parametrize(
    "when", ["unit-steps", "unit-enters", "dice-rolled", "attack-resolved", "attack-ends"]
)
def test_a_card_is_offered_at_its_moment_though_no_trigger_listens_for_it(when, deck):
    card = {"deck": deck, "when": when, "do": [{"score": 1}]}
    battle = under({"decks": {"favours": {}}, "cards": {"boon": card}}, "G7 infantry")
    key = "deck.favours.hand.0" if deck else "cards.hand.0"
    battle.orders("G7").game.state[key] = ("boon",)
    battle.move("G7", "G6")
    assert (battle if "Play Boon" in battle.buttons else battle.attack("G6", "G5")).press(
        "Play Boon"
    ).scores == (1, 0)


def test_a_deck_for_one_side():
    battle = under(DECK.format(keys="side: axis"))
    assert (battle.held("favours", ALLIES), battle.held("favours", AXIS)) == ((), ("boon",))


def test_with_a_question_a_side_picks_the_card_that_it_loses():
    rules = data("triggers: {t: {when: turn-ends, do: [{draw: -1, for: enemy, text: Give one up.}]}}")
    forces = {at("G7"): "infantry"}, {at("G1"): "infantry"}
    battle = Battle(*forces, rules=rules, their_hand="barrage dig-in").play().do(DONE)
    assert (battle.asking, battle.choose("discard", option="dig-in").hand(AXIS)) == (
        "axis discard-down",
        ["barrage"],
    )


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("{let: dice, to: 3}", "“dice” cannot be a name here"),
        ("{let: round, to: 3}", "“round” cannot be a name here"),
        ("{let: n, to: 3}, {let: n, to: friends(), if: round > 1}", "another kind of thing"),
        ("{pick: unit, as: friend}, {heal: 1, on: freind}", "Did you mean “friend”?"),
        ("{pick: number}", "needs “most”"),
        ("{pick: dice}", "no dice to pick from"),
        ("{reroll: star}", "works only in a rule for “dice-rolled”"),
        ("{mark: m, at: G5}", "has no place"),
        ("{turn_up: plans}", "is a strategy deck"),
    ],
)
def test_a_mistake_in_a_script(effects, words):
    tables = "markers: {m: {per: side}}\ndecks: {plans: {cards: [x]}}"
    assert words in faults(f"{tables}\ntriggers: {{t: {{do: [{effects}]}}}}")


TAKEN_IN_1_0_0 = {
    "game": "round active first second top bottom side enemy unit target attacker distance amount card counter "
    "rolled other",
    "side": "score needs units figures losses exited waiting cards",
    "unit": "side type class badge name figures full lost worth moved ordered on_map terrain height "
    "rows_forward supplied",
}
OURS = {
    "game": {*vocabulary.ALWAYS, *vocabulary.SOMETIMES, *vocabulary.FUNCTIONS, *vocabulary.OVER_UNITS},
    "side": vocabulary.OF_A_SIDE,
    "unit": vocabulary.OF_A_UNIT,
}


@pytest.mark.parametrize("per", OURS)
def test_a_counter_may_have_any_name_that_it_could_in_1_0_0(per):
    names = sorted(set(OURS[per]) - set(TAKEN_IN_1_0_0[per].split()))
    said = " ".join(f"{{{name if per == 'game' else f'{per}.{name}'}}}" for name in names)
    effects = [
        *({"change": name} for name in names),
        {"say": said},
        {"lay": "wire"},
        {"say": "{showing(star)}"},
    ]
    rules = {
        "counters": {name: {"per": per, "start": 6} for name in names},
        "triggers": {"t": {"when": "attack-rolled", "do": effects}},
    }
    battle = under(rules).orders("G6").attack("G6", "G5", "star star armor")
    assert (battle.notes, battle.ground("G6")) == ([" ".join("7" * len(names)), "2"], ["open", "wire"])


def test_such_a_counter_changes_no_bundled_card():
    rules = {
        "counters": {name: {"per": "unit"} for name in vocabulary.YIELDING if name in vocabulary.OF_A_UNIT}
    }
    battle = under(rules, "G6 armor").dice("armor flag").orders("", "their-finest-hour")
    assert battle.ordered == hexes("G6")

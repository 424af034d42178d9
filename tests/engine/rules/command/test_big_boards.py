"""Breakthrough and Overlord. A number in a name is that of a worked case on the sheet of expansions."""

import pytest

from hexwright import api
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import make_bot
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare, validate
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.play.controls import Controls
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import replay
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.engine.rules.command.cards import deck
from hexwright.schema.edits.starting import with_board_rules
from hexwright.schema.model.board import OVERLORD_LINES
from support.battle import ALLIES, AXIS, position
from support.commands import answer, run
from support.logs import played
from support.variants import FAR, HERE, NEXT, Trial

LEFT = [(8, 0), (8, 2), (8, 4), (8, 6), (6, 0)]


def infantry(*places):
    return dict.fromkeys(places, "infantry")


def breakthrough(allies, axis=None, ground=None, **more):
    return Trial(allies, axis, ground, ruleset="breakthrough", **more)


def order_all(battle):
    while battle.asking.endswith(" order"):
        battle.do(battle.game.legal_actions()[0])
    return battle


def can_battle(battle):
    return sum(piece.battles > 0 for piece in battle.game.army[ALLIES])


@pytest.mark.parametrize(
    ("board", "variants", "cards", "some"),
    [
        ("breakthrough", [], 80, {"probe-centre": 6, "attack-left": 4, "ambush": 2, "air-power": 1}),
        ("breakthrough", ["no-air-power"], 80, {"artillery-bombard": 3, "air-power": None}),
        ("overlord", [], 60, {"probe-centre": 5, "initiative": None}),
        ("overlord", ["no-air-power", "blitz"], 60, {"artillery-bombard": 2, "air-strike": None}),
    ],
)
def test_a_new_scenario_on_a_big_board_has_its_deck(tmp_path, board, variants, cards, some):
    run("new", tmp_path / "big.yaml", "--board", board)
    info = answer("info", tmp_path / "big.yaml", *(f"--variant={name}" for name in variants))
    assert (info["ruleset"], info["deck"]["cards"]) == (board, cards)
    assert {card: info["deck"]["counts"].get(card) for card in some} == some


def test_another_game_on_a_big_board_keeps_its_own_rules():
    assert api.new(board="overlord", ruleset="ancients").ruleset == "ancients"


def test_1_an_attack_moves_four_units_and_three_may_battle():
    battle = order_all(breakthrough(infantry(*LEFT, HERE), hand="attack-left").play("attack-left"))
    assert (len(battle.ordered), can_battle(battle)) == (4, 3)


def test_2_a_probe_with_no_unit_in_its_section_moves_two_from_anywhere():
    battle = order_all(breakthrough(infantry(*LEFT), hand="probe-centre").play("probe-centre"))
    assert (len(battle.ordered), can_battle(battle), battle.asking) == (2, 0, "allies move")


def test_a_unit_on_the_move_does_not_clear_wire():
    battle = breakthrough(infantry(HERE), None, {HERE: "wire"}, hand="probe-left").play("probe-left")
    assert (battle.ordered, battle.done().asking) == ({HERE}, "axis card")


def test_3_medics_share_out_four_dice():
    units = {HERE: "infantry 3/4", (8, 0): "infantry 3/4", (8, 4): "artillery 1/2", (8, 8): "armor 2/3"}
    battle = breakthrough(units, hand="medics-and-mechanics").dice("infantry infantry star flag")
    battle.play("medics-and-mechanics").choose("heal", HERE).choose("heal", (8, 4))
    assert battle.options("heal") == {(8, 0)}
    battle.choose("heal", (8, 0))
    assert [battle.figures(place) for place in units] == [4, 4, 2, 2]
    assert (battle.ordered, battle.rolled) == ({HERE, (8, 0), (8, 4)}, [4])


@pytest.mark.parametrize(("ruleset", "left"), [("card-battles", 3), ("breakthrough", 1)])
def test_4_stars_hit_in_a_breakthrough_barrage(ruleset, left):
    battle = Trial(None, {NEXT: "armor 4"}, ruleset=ruleset, hand="barrage").play("barrage")
    assert battle.dice("star star armor infantry").choose("target", NEXT).figures(NEXT) == left


def test_the_axis_has_two_dice_for_air_power_and_guns_dig_in():
    battle = breakthrough({HERE: "artillery", (8, 0): "armor"}, hand="dig-in", their_hand="air-power")
    assert battle.play("dig-in").ground(HERE) == ["open", "sandbag"]
    assert battle.play("air-power").dice().choose("target", (8, 0)).rolled == [2]


SECTIONS = {"outer left": 1, "inner left": 2, "centre left": 3, "centre right": 4, "outer right": 6}
PLACES = {"commander": 0, **SECTIONS, "left": 7, "centre": 8, "right": 9}
"""As the bottom player sees them."""
LINE = infantry(*((8, col) for col in (0, 2, 4, 10, 12, 14, 20, 22, 28, 30, 36, 38, 46, 48)))
FILLER = "attack-centre attack-centre attack-centre probe-right probe-right probe-right attack-right"


class Overlord(Trial):
    def __init__(self, hand, allies=LINE, axis=None, *, initiative=False, **more):
        held = (len(hand.split()), len(more.setdefault("their_hand", "probe-centre firefight").split()))
        sides = [
            {"id": side, "seat": seat, "cards": cards, "medals": 99}
            for side, seat, cards in zip(("allies", "axis"), ("bottom", "top"), held, strict=True)
        ]
        board = {"size": "overlord", "sections": list(OVERLORD_LINES)}
        rules = {"command": {"with": {"initiative": initiative}}}
        super().__init__(
            allies, axis, ruleset="overlord", board=board, sides=sides, rules=rules, hand=hand, **more
        )

    def give(self, card, place):
        return self.do(Action("play", option=card, amount=PLACES[place]))

    def places_for(self, card):
        return {action.amount for action in self.game.legal_actions() if action.option == card}


@pytest.mark.parametrize(
    ("cards", "held"),
    [
        (["probe-left", "attack-centre", "probe-right"], 9),
        (["probe-left"], 10),
        (["recon-left", "attack-centre", "probe-right"], 10),
    ],
)
def test_5_two_cards_are_drawn_or_three_after_a_recon_up_to_the_starting_hand(cards, held):
    battle = Overlord(f"probe-left recon-left barrage {FILLER}")
    for card, place in zip(cards, ("outer left", "centre left", "outer right"), strict=False):
        battle.give(card, place)
    assert len(battle.end_turn().hand()) == held


def test_6_a_general_takes_two_section_cards_or_one_for_his_whole_command():
    battle = Overlord("probe-left attack-left move-out ambush").give("probe-left", "outer left")
    assert (battle.places_for("attack-left"), battle.places_for("move-out")) == ({2}, {8, 9})
    assert "No section takes two" in battle.game.refusal(Action("play", option="move-out", amount=7))
    order_all(battle.give("attack-left", "inner left").done())
    assert sorted(col for _, col in battle.ordered) == [0, 2, 10, 12, 14]


@pytest.mark.parametrize(("col", "sections"), [(25, [3, 4]), (41, [5]), (43, [5, 6])])
def test_7_the_six_sections(col, sections):
    grid = Game(prepare(with_board_rules(position(LINE, infantry(FAR), board={"size": "overlord"})))).grid
    assert [n for n, mask in enumerate(grid.sections, 1) if mask >> grid.numbers[3, col] & 1] == sections


def test_a_board_with_three_sections_is_offered_six():
    problems = validate(position(LINE, infantry(FAR), ruleset="overlord", board={"size": "overlord"}))
    assert [problem.fix.value for problem in problems if problem.code == "few-sections"] == [
        [7, 17, 25, 33, 43]
    ]


def test_where_each_kind_of_card_can_go():
    wanted = {"probe-centre": {3, 4}, "pincer-move": {1, 2, 5, 6}, "infantry-assault": {1, 2, 3, 4, 5, 6}}
    wanted |= {"general-advance": {7, 8, 9}, "barrage": {0}, "their-finest-hour": {0}, "ambush": set()}
    battle = Overlord(" ".join([*wanted, "air-power"]))
    assert {card: battle.places_for(card) for card in wanted} == wanted
    assert DONE not in battle.game.legal_actions()
    battle.give("barrage", "commander")
    assert battle.places_for("air-power") == battle.places_for("their-finest-hour") == set()


def test_the_commander_keeps_a_card():
    assert Overlord("probe-left probe-right").give("probe-left", "outer left").asking == "allies-left order"


@pytest.mark.parametrize(
    ("card", "place", "cols"),
    [
        ("recon-in-force", "left", [0, 10]),
        ("general-advance", "left", [0, 2, 10, 12]),
        ("pincer-move", "inner left", [10, 12]),
        ("direct-from-hq", "right", [36, 38, 46, 48]),
        ("infantry-assault", "centre right", [28, 30]),
        ("armor-assault", "right", [36]),
    ],
)
def test_a_card_orders_only_in_what_it_takes_up(card, place, cols):
    battle = order_all(Overlord(f"{card} ambush", LINE | {(8, 6): "armor"}).give(card, place))
    assert sorted(col for _, col in battle.ordered) == cols


def test_the_commanders_card_is_first_and_all_orders_come_before_any_move():
    battle = Overlord("probe-right probe-left barrage ambush", axis=infantry(FAR, (0, 2)))
    battle.give("probe-right", "outer right").give("probe-left", "outer left").give("barrage", "commander")
    assert battle.asking == "allies target"
    assert battle.dice().choose("target", FAR).asking == "allies-left order"
    asked = [order_all(battle).asking, battle.done().asking]
    assert (asked, len(battle.ordered)) == (["allies-left move", "allies-right move"], 4)


def test_a_unit_on_a_line_takes_one_order_and_stays_with_the_general_who_gave_it():
    battle = Overlord("probe-centre ambush", infantry((7, 17)), infantry((6, 12))).give(
        "probe-centre", "centre left"
    )
    assert battle.asking == "allies-centre move"
    assert battle.move((7, 17), (7, 15)).asking == "allies-centre battle"
    both = Overlord("probe-left probe-centre ambush", infantry((7, 17)))
    both.give("probe-left", "inner left").give("probe-centre", "centre left")
    assert [event.kind for event in both.events].count("ordered") == 1


def test_in_their_finest_hour_each_general_rolls_four_dice():
    battle = Overlord("their-finest-hour probe-left ambush", initiative=True)
    battle.dice("star flag flag flag infantry infantry flag flag armor flag flag flag")
    order_all(battle.give("their-finest-hour", "commander"))
    assert (battle.rolled, sorted(col for _, col in battle.ordered)) == ([4, 4, 4], [0, 20, 22])
    assert battle.end_turn().game.state[deck.DISCARDS] == ()


def test_a_counter_attack_repeats_a_card_on_the_same_columns_or_the_commanders_own():
    axis = infantry((0, 0), (0, 2), (0, 4), (0, 10), (0, 48))
    battle = Overlord("probe-left barrage ambush", axis=axis, their_hand="counter-attack firefight")
    battle.give("probe-left", "outer left").give("barrage", "commander").end_turn()
    assert battle.places_for("counter-attack") == {0, 1}
    battle.give("counter-attack", "outer left")
    assert (battle.asking, battle.options("order")) == ("axis-right order", {(0, 0), (0, 2), (0, 4)})


def test_an_ambush_is_replaced_at_once():
    battle = Overlord("probe-left firefight", infantry((6, 2)), infantry((6, 4)), their_hand="ambush barrage")
    battle.give("probe-left", "outer left").attack((6, 2), (6, 4), "flag").choose("ambush")
    assert (battle.game.active, len(battle.hand(AXIS))) == (ALLIES, 2)


@pytest.mark.parametrize(
    ("face", "verb", "offered"),
    [
        ("armor", "order", {(6, 40), (6, 42)}),
        ("star", "order", {(6, 38), (6, 40), (6, 42)}),
        ("grenade", "pick", {(6, 38), (6, 40), (6, 42)}),
    ],
)
def test_a_general_with_no_card_may_roll_for_initiative(face, verb, offered):
    units = {(6, 2): "infantry", (6, 38): "infantry", (6, 40): "armor", (6, 42): "armor"}
    battle = Overlord("probe-left ambush", units, initiative=True).give("probe-left", "outer left")
    assert battle.asking == "allies-right pick"
    assert battle.dice(face).press("Yes").options(verb) == offered
    if verb == "pick":
        assert (battle.choose("pick", (6, 38)).figures((6, 38)), battle.ordered) == (3, {(6, 2)})


def test_a_flag_for_initiative_drives_a_unit_back():
    battle = Overlord("probe-left ambush", infantry((6, 2), (6, 38)), initiative=True)
    battle.give("probe-left", "outer left").dice("flag").press("Yes")
    assert (battle.asking, battle.options("retreat")) == ("allies-right retreat", {(7, 37), (7, 39)})


def test_marines_order_one_more_with_each_card():
    battle = Overlord("recon-left recon-centre ambush", variants=["gung-ho"])
    assert (
        len(order_all(battle.give("recon-left", "outer left").give("recon-centre", "centre left")).ordered)
        == 4
    )


def test_a_commissar_sets_cards_aside_for_the_generals():
    battle = Overlord("probe-left probe-right attack-left recon-centre barrage", variants=["commissar"])
    battle.choose("pledge", option="probe-left").choose("pledge", option="probe-right").done()
    battle.choose("pledge", option="barrage").done()
    assert {action.option for action in battle.game.legal_actions()} == {
        "probe-left",
        "probe-right",
        "recon-centre",
    }


def seated(battle, **bots):
    play = Playthrough(
        battle.game.setup, 0, dict.fromkeys(battle.game.setup.players, PERSON) | bots, History(battle.game)
    )
    controls = Controls(play)
    controls.play.revealed = True
    controls.refresh()
    return controls


def moving():
    battle = Overlord("probe-left probe-centre probe-right ambush").give("probe-left", "outer left")
    return order_all(battle.give("probe-centre", "centre left").give("probe-right", "outer right"))


def test_one_person_moves_any_generals_units_and_is_done_once():
    controls = seated(moving())
    assert (len(controls.choices.actors), controls.question().heading) == (6, "Turn 1 · Allies")
    assert not controls.take(controls.play.game.legal_actions()[-2]).refusal
    controls.take(DONE)
    assert controls.play.game.active == AXIS


def test_a_person_leaves_a_bots_units_to_it_and_a_general_who_is_done_is_not_asked_again():
    controls = seated(moving(), **{"allies-centre": "greedy"})
    play = controls.play
    assert len(controls.choices.actors) == 4
    controls.take(DONE)
    while play.awaits_bot:
        play.accept(play.thinker()())
    controls.refresh()
    assert play.game.to_act == "allies-right"
    controls.take(DONE)
    while play.awaits_bot:
        play.accept(play.thinker()())
    controls.refresh()
    assert play.game.active == AXIS


def test_a_general_cannot_see_the_commanders_hand():
    game = moving().game
    assert (game.view("allies-left").hand, game.view("allies").hand) == (("probe-left",), ("ambush",))
    assert game.view("axis-left").guess(Stream(1)).view("allies-left").hand == ("probe-left",)


def test_bots_hand_out_several_cards_and_each_is_one_step(tmp_path):
    game, history = played(api.load("gela"), 1, tmp_path / "game.json")
    steps = [step for step in history.steps if step.action and step.action.verb in ("play", "ambush")]
    events = [event.kind for step in history.steps for event in step.events]
    assert 2 * game.turns < len(steps) == events.count("played") < events.count("ordered") / 2
    assert replay(tmp_path / "game.json").differs_at is None


def test_random_play_ends_and_the_search_bot_can_take_every_seat():
    small = position(LINE, infantry((6, 2), (6, 24), (6, 46)), board={"size": "overlord"}, targets=(2, 2))
    setup = prepare(with_board_rules(small))
    assert play(setup, 1, {"allies": "random", "axis": "random"}).outcome().finished
    game = Game(setup, 1)
    while game.turns < 3 and (seat := game.to_act):
        game.apply(make_bot("search", 1, seat).choose(game.view(seat)))
    assert game.turns == 3 or game.outcome().finished

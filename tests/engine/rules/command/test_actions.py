"""Turns and phases, objectives, strategy cards, heroes and reinforcements."""

import pytest

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.core.actions import Action
from hexwright.engine.play.snapshot import snapshot
from hexwright.engine.rules.combat.firepower import moving
from support.squads import Fight, figures

RICH = ({"points": 9}, {})
ROUNDS = {"victory": {"use": "objectives", "with": {"rounds": 1}}}


def test_sides_alternate_until_both_are_out():
    fight = Fight(["A1 squad"] * 3 + ["B1 squad"] * 2, ["T1 squad"] * 2, hq=({}, {"actions": 1}))
    order = ""
    while fight.asked == "action":
        order += "AX"[fight.game.decision.side]
        fight.do(fight.options("fatigue")[0])
    assert order == "AAAXAAAXX"
    assert [event.text for event in fight.happened("phase")] == ["action", "command", "status"]


def test_only_a_fresh_unit_acts():
    fight = Fight(["A5 squad"]).activate("A5").take("op-fire")
    assert (
        fight.game.refusal(Action("activate", 0))
        == "Only a fresh unit can act, and Rifle squad is in op-fire mode."
    )
    fight.finish_round(until="regroup").take("stand-down")
    assert fight.unit("A5").stance == "fresh"


def test_objectives_are_kept_and_pay_all_but_the_enemys():
    medals = [
        {"at": "A5", "control": {"role": "command", "points": 2}},
        {"at": "B5", "side": "axis", "control": {"role": "command", "points": 4, "owner": "axis"}},
        {"at": "C5", "side": "allies", "control": {"points": 1, "score": 2, "owner": "allies"}},
    ]
    fight = Fight(["A5 squad", "B5 squad"], medals=medals).finish_round()
    assert ([fight.resources(side).points for side in (0, 1)], fight.game.scores) == ([3, 0], [3, 0])
    fight.done().activate("A5").move("A2").finish_round()
    assert (fight.resources().points, fight.game.scores) == (6, [5, 0])
    assert [medal.control.owner for medal in snapshot(fight.game).medals] == ["allies"] * 3


@pytest.mark.parametrize(
    ("axis", "winner"), [([], "allies"), (["C5"], None), (["C5", "H5"], "axis"), (["C5", "E5"], "axis")]
)
def test_victory_objectives_then_command_objectives_then_a_draw(axis, winner):
    medals = [{"at": at, "control": {"owner": "allies"}} for at in ("C5", "E5")]
    medals.append({"at": "H5", "control": {"role": "command"}})
    fight = Fight([], [f"{at} squad" for at in axis], medals=medals, rules=ROUNDS).finish_round()
    assert (fight.game.outcome().winner, fight.game.outcome().finished) == (winner, True)


def test_a_plus_draws_again_and_a_deck_is_never_reshuffled():
    rules = {"decks": {"few": {"cards": ["rifle-draft"], "copies": 2}}}
    fight = Fight(hq=({"decks": ["few"]}, {}), rules=rules).finish_round()
    assert len(fight.resources().hand) == 2
    assert len(fight.finish_round().resources().hand) == 2


def test_bought_units_arrive_fresh_at_an_entry_with_their_riders():
    zones = [{"id": "gate", "kind": "entry", "side": "allies", "hexes": "A5"}]
    fight = Fight(hq=RICH, hand="riding-section", zones=zones)
    assert "command phase" in fight.game.refusal(Action("play", option="riding-section"))
    fight.finish_round(until="spend").take("buy").finish_round()
    carrier, rider = fight.unit("A5 sdkfz-251"), fight.unit("A5 squad")
    assert (fight.resources().points, fight.resources().hand) == (5, ())
    assert (carrier.stance, rider.condition.carrier) == ("fresh", carrier.number)
    assert len(fight.game.setup.pieces) == 2


@pytest.mark.parametrize(
    ("card", "dice", "armor", "cost"), [("steady-aim", 10, 6, 1), ("side-plate", 8, 5, 2)]
)
def test_cards_for_concentrated_fire(card, dice, armor, cost):
    fight = Fight(["A5 sherman"], ["D5 tiger", "D4 squad"], hq=RICH, hand=card).take("play").take("pick")
    (shot, _) = fight.game.legal_actions()
    assert (fight.odds(shot).dice, sum(term.amount for term in fight.odds(shot).defence)) == (dice, armor)
    assert fight.resources().points == 9 - cost


def test_cards_for_tanks():
    def playing(card):
        return (
            Fight(["A5 sherman", "A7 sherman"], ["H6 squad"], hq=RICH, hand=card)
            .take("play")
            .take("pick", unit=0)
        )

    fight = playing("open-throttle")
    assert ("I5" in fight.moves(), "J5" in fight.moves(), fight.options("fire")) == (True, False, [])
    fight = playing("rolling-shot").move("D5")
    assert fight.odds(fight.shot("H6")).dice == 6
    fight = playing("wingman").done().take("pick").done()
    assert fight.game.command.status(fight.game, 0)["Actions left"] == "2 of 3"
    assert [fight.unit(at).stance for at in ("A5", "A7")] == ["fatigued"] * 2


def test_cards_that_prepare_and_refresh():
    fight = Fight(
        ["A5 six-pounder fatigued", "A5 squad fatigued"], hq=RICH, hand="next-shell lie-in-wait once-more"
    )
    assert "No unit can use Once More" in fight.game.refusal(Action("play", option="once-more"))
    fight.take("play", option="next-shell").take("pick")
    assert [fight.unit(f"A5 {n}").stance for n in (0, 1)] == ["fresh"] * 2
    fight.take("play", option="lie-in-wait").take("pick", unit=0).take("pick", unit=1)
    assert [fight.unit(f"A5 {n}").stance for n in (0, 1)] == ["op-fire"] * 2


def test_artillery_that_does_not_answer_is_free_next_round():
    fight = Fight(["A5 squad"], hq=({"points": 3}, {}), hand="troop-shoot").take("play", "2")
    assert (fight.resources().points, fight.options("play")) == (0, [])
    assert fight.finish_round().done().take("play", "3").asked == "shell"


def test_a_barrage_is_one_roll_on_friend_and_foe():
    fight = Fight(
        ["F5 squad"],
        ["G5 squad", "H5 squad", "I5 squad"],
        {"H5": "hedgerow"},
        hq=RICH,
        hand="flatten-the-grid",
    )
    fight.take("play", "4").do(Action("shell", hex=fight.hex("G5")), "1 1 1 4 6 3 3 1")
    assert [fight.unit(at).figures for at in ("F5", "G5", "H5", "I5")] == [2, 2, 2, 4]


def test_smoke_blocks_sight_for_the_round_and_shells_can_be_lost():
    fight = Fight(["A5 squad"], ["H5 squad"], hq=RICH, hand="white-curtain troop-shoot")
    fight.take("play", "2", option="white-curtain").do(Action("shell", hex=fight.hex("E5")), "1 1 6")
    assert len([each for each in snapshot(fight.game).obstacles if each.type == "smoke"]) == 7
    assert not fight.game.combat.sight(fight.game, fight.hex("A5"), fight.hex("H5")).clear
    fight.take("play", "6").do(Action("shell", hex=fight.hex("A5")), "5 3 3")
    assert fight.log[-1] == "The shells fall off the map."
    assert not snapshot(fight.finish_round().game).obstacles


def heroic(allies, axis=(), **more):
    token = {"badge": "wittmann", "side": "allies", "who": ["tiger"], "deck": "few"}
    rules = {"decks": {"few": {"cards": ["wingman"], "copies": 5}}}
    return Fight(allies, axis, tokens=[token], rules=rules, **more)


def test_a_hero_is_assigned_and_plays_one_card_free_a_round():
    fight = heroic(["A5 tiger", "A7 tiger", "A9 sherman"])
    assert [action.unit for action in fight.options("assign")] == [0, 1]
    fight.take("assign", unit=1)
    assert (fight.unit("A7").troops.squad.tokens, len(fight.resources().hand)) == (("wittmann",), 3)
    fight.take("play").take("pick", unit=0).done().done()
    assert not fight.options("play")
    assert fight.finish_round().done().options("play")


def test_a_hero_changes_tank_and_his_deck_dies_with_him():
    fight = heroic(
        ["A5 tiger heavy @wittmann", "E5 panzer-iv", "F5 tiger", "B5 half-track", "C5 tiger fatigued"]
    )
    fight.activate("A5").take("take-over")
    old, new = fight.unit("A5"), fight.unit("E5")
    assert [(p.troops.squad.tokens, p.stance) for p in (old, new)] == [
        ((), "fatigued"),
        (("wittmann",), "fatigued"),
    ]
    fight.do(Action("set-figures", old.number))
    assert len(fight.resources().hand) == 3
    fight.do(Action("set-figures", new.number))
    assert (fight.resources().hand, fight.resources().piles) == ((), ())


def test_operations_cards():
    cards = [{"card": "aid-post", "zone": "post"}, {"card": "drilled-crew", "bearer": "elite-crew"}]
    allies = ["A5 squad elite", "B5 squad elite", "C5 sherman @elite-crew", "D5 sherman"]
    fight = Fight(
        allies, hq=({"operations": cards}, {}), zones=[{"id": "post", "hexes": "A5"}]
    ).finish_round()
    assert [figures(fight.unit(at)) for at in ("A5", "B5")] == [["elite", "regular"], ["elite"]]
    orders = fight.done().activate("C5").active.orders
    assert [moving.firing_points(fight.game, fight.unit(at), orders) for at in ("C5", "D5")] == [6, 4]


@pytest.mark.parametrize("one_at_a_time", [True, False])
def test_groups_share_a_roll_in_the_status_phase_and_move_on(one_at_a_time):
    staging = {"roll": "help", "one_at_a_time": one_at_a_time, "moves_on": True}
    shared = {"side": "allies", "arrives": "roll", "turn": 2, "dice": 0, "zone": "gate", "staging": staging}
    groups = [{"id": kind, "units": [kind], **shared} for kind in ("sherman", "squad")]
    fight = Fight(
        [], ["D5 squad"], reinforcements=groups, zones=[{"id": "gate", "hexes": "A5"}]
    ).finish_round()
    assert not fight.happened("rolled")
    fight.dice("1 5").finish_round(until="reinforcements" if one_at_a_time else "place")
    if one_at_a_time:
        fight.take("group", option="sherman")
    assert {action.verb for action in fight.take("place").game.legal_actions()} == {
        "move",
        "fire-and-move",
        "done",
    }
    fight.move("C2").finish_round()
    assert [event.words for event in fight.happened("rolled")] == [("1", "5")]
    assert (len(fight.happened("released")), fight.unit("C2").stance) == (
        1 if one_at_a_time else 2,
        "fatigued",
    )


def test_a_card_that_is_listed_twice_is_counted_twice_in_the_rules_as_in_play():
    rules = {"decks": {"mine": {"cards": ["wingman", "wingman"], "copies": 3}}}
    fight = Fight(["A5 squad"], ["N5 squad"], rules=rules, hq=({"decks": ["mine"]}, {}))
    assert len(fight.resources().piles + fight.resources().hand) == 6
    assert any("A deck of 6 cards" in line.text for line in rules_in_force(fight.scenario))


def test_the_log_tells_of_the_points_that_a_rule_gives_and_takes():
    runner = {"when": "round-starts", "side": "allies", "do": [{"draw": 2}, {"draw": -5}]}
    fight = Fight(["A5 squad"], ["N5 squad"], rules={"triggers": {"runner": runner}}, hq=({"points": 1}, {}))
    changes = [(each.kind, each.amount) for each in fight.events if each.kind in ("income", "forfeit")]
    assert changes == [("income", 2), ("forfeit", 3)]

"""Seats, the roster, the order of play, drops, names and the referee's commands."""

from collections import Counter

import pytest

from hexwright.api import Game
from hexwright.engine.base.chance import Stream
from hexwright.engine.checks import prepare
from hexwright.engine.core import game as kernel
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.engine.rules.hosted import dice, host, roster, standings
from hexwright.engine.rules.hosted.seating import BEGIN
from hexwright.engine.text.narration import tell
from hexwright.schema.opening import open_scenario
from support.events import Day, bundled, field

TWELVE = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]


def started(names=TWELVE, *ways, seed=0, setup=None):
    return Day(setup, seed=seed).do(*map(host.play, ways), *map(host.sign_up, names), BEGIN)


def sides(day):
    return Counter(player.side for player in roster.seated(day.game))


def kill(day, name):
    day.until(lambda: day[name].landed).do(referee.set_figures(day[name].unit, 0))


def test_eight_sit_down_in_the_order_of_the_roster_and_the_sides_are_even():
    day = started()
    assert (day.names(roster.seated), day.names(roster.waiting)) == (TWELVE[:8], TWELVE[8:])
    assert sides(day) == {0: 4, 1: 4}


def test_a_tie_between_the_sides_is_drawn_by_lot():
    assert {started(["Ann"], "at-table", seed=seed)["Ann"].side for seed in range(8)} == {0, 1}


def test_a_free_seat_goes_to_the_top_of_the_roster_next_turn_on_the_smaller_side():
    day = started().next_turn()
    victim = next(player for player in roster.seated(day.game) if player != roster.up(day.game))
    day.give(victim.name, 7)
    kill(day, victim.name)
    assert (day[victim.name].status, day["Player I"].status) == ("out", "waiting")
    day.do(host.sign_up(victim.name.upper())).next_turn()
    assert (day["Player I"].status, day["Player I"].side) == ("seated", victim.side)
    assert day.names(roster.waiting) == [*TWELVE[9:], victim.name]
    assert day[victim.name].points == 7


def test_squads_that_are_rolled_and_waiting_count_towards_their_side():
    day = started(TWELVE, "at-table")
    for name in TWELVE[8:]:
        day.do(host.roll_squad(day[name].number))
    assert Counter(player.side for player in roster.waiting(day.game)) == {0: 2, 1: 2}
    assert "rolled already" in day.game.refusal(host.roll_squad(day["Player I"].number))
    rolled = day["Player I"].squad
    day.do(host.knock_out(0)).next_turn()
    assert (day["Player I"].status, day["Player I"].squad) == ("seated", rolled)


def test_every_turn_has_a_fresh_and_fair_order_with_one_go_each():
    day, orders = started(TWELVE[:4], "at-table"), []
    while day.game.round <= 200:
        if day.asked == "table-go" and roster.up(day.game) == roster.order(day.game)[0]:
            orders.append(tuple(day.names(roster.order)))
            assert day.names(roster.still_to_go) == list(orders[-1][1:])
        day.do(day.game.legal_actions()[-1])
    assert len(set(orders)) == 24
    # Each is first 50 times, give or take four standard deviations.
    assert all(26 <= count <= 74 for count in Counter(order[0] for order in orders).values())
    assert [line for line in day.log if line.startswith("Turn 7:")] == [
        f"Turn 7: {name}" for name in orders[6]
    ]


def test_a_player_can_leave_in_the_middle_of_their_own_action():
    day = started().next_turn()
    leaver, following = roster.up(day.game), roster.still_to_go(day.game)[0]
    day.do(host.withdraw(leaver.number))
    assert day.game.pieces[leaver.unit].status == "lost"
    assert roster.up(day.game).name == following.name
    assert not any(player.figures for player in roster.entrants(day.game))


def test_an_empty_table_waits_for_players():
    day = started(["Ann"]).do(host.withdraw(0))
    assert (day.asked, day.game.outcome()) == ("lobby", None)
    assert day.do(BEGIN).asked == "lobby"
    assert day.do(host.sign_up("Bob"), BEGIN)["Bob"].status == "seated"


def test_bots_fill_empty_seats_and_never_keep_a_person_waiting():
    day = Day().do(host.sign_up("bot 1"), host.sign_up("Ann"))
    day.do(host.add_bots(host.empty_seats(day.game)), BEGIN)
    assert day.names(roster.seated) == ["bot 1", "Ann", *(f"Bot {n}" for n in range(2, 8))]
    kill(day, "Bot 2")
    assert day.do(host.sign_up("Cy")).names(roster.waiting) == ["Cy", "Bot 2"]


def test_a_person_is_asked_for_their_own_unit_in_another_players_go():
    day = Day(Ann=("us", "6 1 1 1", "C3"), Max=("de", "1 1 1 1", "F3")).go("Max")
    day.do(
        referee.supply_dice(*"6111"), Action("fire", day["Max"].unit, target=day["Ann"].unit, option="normal")
    )
    assert (day.asked, day.game.decision.answerers(day.game)[0].name, roster.up(day.game).name) == (
        "casualties",
        "Ann",
        "Max",
    )


def test_a_hosted_event_outlasts_the_limits_of_a_test_game(monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 10)
    day = started(["Ann", "Bob"], "at-table")
    assert day.until(lambda: day.game.round == 25).game.outcome() is None
    day.do(host.end_after(26)).until(day.game.outcome)
    assert (day.game.round, day.game.outcome().finished) == (26, True)


def test_a_table_at_which_nobody_can_act_comes_to_rest():
    gun = {"die": 2, "rows": [{"roll": "1-2", "gives": {"unit": "six-pounder"}}]}
    setup = prepare(
        field(rules={"tables": {"american-squad": gun}, "factions": {"germans": {"table": "american-squad"}}})
    )
    day = started(["Ann"], setup=setup)
    day.until(lambda: day.asked == "take-stock")
    assert "no unit has been able to act" in day.game.decision.prompt(day.game)


# Coming on


def newcomer(side, faces, *ways, setup=None):
    day = Day(setup).do(*map(host.play, ways))
    day.enlist("Ann", side, faces)
    return day.do(host.play("real-dice"), BEGIN)


@pytest.mark.parametrize(("faces", "stance"), [("6 1 1 1", "fresh"), ("1 1 1 1", "fatigued")])
def test_americans_pick_one_of_two_boards_and_drift_from_its_middle(faces, stance):
    day = newcomer("us", faces, setup=bundled()).do(dice.shows(5))
    assert day.labels == ["Board 5 west", "Board 5 east"]
    # The sheet's worked drop: direction 3, dice 2 and 5. From north-east, the third is south-east.
    day.pick("Board 5 west").do(*map(dice.shows, (3, 2, 5)))
    assert day.game.grid.label(day.unit("Ann").hex) == "J12"
    assert "Drift from H8 (3, 2, 5): 4 hexes SE, to J12." in day.log
    assert (day.game.round == 1) == (stance == "fresh")
    assert ("Ann’s squad has no action this turn: it has no officer." in day.log) == (stance == "fatigued")


def test_a_drop_that_leaves_the_map_steps_back_along_its_line():
    day = newcomer("us", "6 1 1 1", setup=bundled()).do(dice.shows(1)).pick("Board 1 west")
    assert day.do(*map(dice.shows, (5, 6, 6))).unit("Ann").hex == day.hex("A3")


@pytest.mark.parametrize(("faces", "acts"), [("7 1 1 1", True), ("1 1 1 1", False), ("12 1", True)])
def test_germans_pick_a_spawn_hex_and_act_with_an_officer_or_a_vehicle(faces, acts):
    day = newcomer("de", faces, setup=bundled())
    assert day.labels == ["North road (W1)", "Causeway (B10)", "Coast road (AC11)", "Carentan road (R20)"]
    day.pick("Causeway (B10)")
    assert (day.unit("Ann").hex, day.game.round == 1) == (day.hex("B10"), acts)


def test_an_enemy_on_the_only_spawn_hex_does_not_shut_a_side_out():
    day = Day(Ann=("us", "1 1 1 1", "N1")).do(host.sign_up("Max"))
    assert sorted(day.until(lambda: day.asked == "spawn").labels) == ["M1", "M2"]


def test_pins_lift_as_the_turn_ends_and_nobody_regroups():
    day = Day(Ann=("us", "1 1 1 1", "C3"), Max=("de", "1 1 1 1", "F3")).go("Ann")
    day.fire("Max", "6", "suppressive")
    assert "Max’s squad at F3 is pinned." in day.log
    day.until(lambda: day.asked != "act" or day.game.round == 3)
    assert (day.asked, day.unit("Max").condition.shaken, day.unit("Ann").stance) == ("act", 0, "fresh")


@pytest.mark.parametrize("combined", [False, True])
def test_players_combine_their_fire_only_if_the_event_says_so(combined):
    players = {"Ann": ("us", "1 1 1 1", "C3"), "Bob": ("us", "1 1 1 1", "C4"), "Max": ("de", "1 1 1 1", "F3")}
    day = Day(settings={"combined_fire": True} if combined else None, **players).go("Ann")
    day.unit("Bob").stance = "fresh"
    day.do(Action("fire", day["Ann"].unit, target=day["Max"].unit, option="normal"))
    assert (day.asked == "support") == combined


# Real dice


def test_real_dice_are_asked_for_one_at_a_time_and_checked():
    days = (started(["Ann"], "at-table", "real-dice", seed=seed) for seed in range(20))
    day = next(day for day in days if day["Ann"].side == 0)
    assert day.game.decision.prompt(day.game) == "Ann rolls a d6 for the table “American squad”."
    with pytest.raises(Refused, match="A d6 shows 1 to 6, not 7"):
        day.do(dice.shows(7))
    day.do(*map(dice.shows, (6, 6, 2, 2)), DONE)
    while day["Ann"].squad is None:
        day.do(DONE)
    assert day.log.count("Ann rolls 2, Elite.") >= 2 and "Ann commands: Officer and 3 elites." in day.log


def test_at_a_real_table_nothing_is_put_on_the_map():
    day = newcomer("us", "1 1 1 1", "at-table").do(*map(dice.shows, (2, 2, 1, 2)))
    assert "Ann arrives at L5 (east), fatigued: no action this turn." in day.log
    assert (day.asked, day.game.pieces) == ("table-go", [])
    assert day.do(DONE).asked == "take-stock"


# Names and corrections


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("Chloe\u0301", "Chloé"),
        ("\u202eAl\x00", "Al"),
        ("A\ud800l", "Al"),
        *(
            (name, name)
            for name in ("李明", "Дмитрий", "علی\u200cقلی", "=1+1", "<b>Al", "{side}", "🎲", "x" * 40)
        ),
    ],
)
def test_a_name_is_kept_as_text(typed, name):
    day = started([typed], "at-table")
    assert day.names(roster.seated) == [name]
    assert f"{name} signs up." in day.log


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        *((name, "Type the player's name") for name in ("", " \t", "\u200b\u200d", "\u3164")),
        *((name, "“Ann” is already on the roster") for name in ("Ann", " aNN ", "\uff21nn", "A\u200bnn")),
        ("x" * 41, "up to 40 letters, and this one has 41"),
    ],
)
def test_a_bad_name_is_refused_in_words(typed, complaint):
    day = Day().do(host.sign_up("Ann"), host.sign_up("Bob"))
    assert complaint in day.game.refusal(host.sign_up(typed))
    assert day.game.refusal(host.rename(1, typed))


def test_a_new_name_goes_on_the_unit_too():
    day = Day(Ann=("de", "12 6", "C3")).do(host.rename(0, "ANN"), host.rename(0, "Anne"))
    assert day.unit("Anne").name == "Anne’s Tiger I"


def test_a_correction_needs_a_reason_and_is_logged():
    day = started(["Ann"], "at-table")
    assert "Give a reason" in day.game.refusal(host.correct_score(0, 5, " "))
    assert "from 0 to" in day.game.refusal(host.correct_score(0, -1, "why"))
    assert "no such player" in day.game.refusal(host.correct_score(1, 5, "why"))
    day.do(host.correct_score(0, 5, "Missed the church."))
    assert day.log[-1] == "Referee: Ann’s score is corrected from 0 to 5. Reason: Missed the church."
    assert (day["Ann"].points, sum(day.game.scores)) == (5, 5)


def test_the_most_points_win_and_equal_points_share_a_place():
    day = started(["Ann", "Bob", "Cy"], "at-table").do(host.sign_up("Typo"), host.withdraw(3))
    day.give("Bob", 4).give("Cy", 4).give("Ann", 1).do(host.END)
    assert [(rank, each.name) for rank, each in standings.standings(day.game)] == [
        (1, "Bob"),
        (1, "Cy"),
        (3, "Ann"),
    ]
    assert day.game.outcome().reason == "Bob and Cy share the day, with 4 points each, after 1 turn."


def test_a_game_that_is_no_event_has_no_roster():
    game = Game(open_scenario("pegasus-bridge").scenario)
    assert all("no roster" in game.refusal(Action(verb, option="Ann")) for verb in referee.HOST_VERBS)


@pytest.mark.parametrize(("way", "seed"), [("on-screen", 0), ("on-screen", 1), ("at-table", 3)])
def test_whatever_the_referee_does_at_any_moment_the_event_goes_on(way, seed):
    day, stream, done = started(TWELVE, way, seed=seed), Stream.named(seed, "test"), Counter()
    game = day.game
    for _ in range(700):
        number, legal = stream.below(len(roster.entrants(game))), game.legal_actions()
        player = roster.entrants(game)[number]
        verb = stream.choice(sorted({each.verb for each in legal}))
        action = stream.choice([each for each in legal if each.verb == verb])
        assert game.decision.prompt(game) and game.decision.label(game, action)
        if not stream.below(4):
            action = stream.choice(
                [
                    *(make(number) for make in (host.withdraw, host.knock_out, host.roll_squad)),
                    *(
                        host.withdraw(each.number)
                        for each in [roster.named(game, game.decision.answerers(game)[0].name)]
                        if each
                    ),
                    *[host.sign_up(player.name)] * 4,
                    host.correct_score(number, 20, "luck"),
                    host.tally(number, "hit", 2, near=True),
                    host.play(stream.choice(["real-dice", "rolled-dice"])),
                    referee.put_unit(
                        player.unit, stream.choice([day.hex("B8"), day.hex("G5"), day.hex("G6")])
                    ),
                    referee.set_figures(player.unit, stream.below(3)),
                ]
            )
        if not game.refusal(action):
            done.update(event.kind for event in game.apply(action) if tell(game, event))
        seated = roster.seated(game)
        assert len(seated) <= 8 and all(each.points >= 0 for each in roster.entrants(game))
        on_map = {piece.number for army in game.army for piece in army}
        assert on_map <= {each.unit for each in seated}
        assert all(each.unit in on_map for each in seated if each.landed and way == "on-screen")
    assert done["withdrew"] and done["knocked-out"] and done["seated"] > 12

"""Starting and leaving, seats and bots, secrets, going back, logs and endings, in the real window."""

import threading
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from hexwright.engine.bots import Bot
from hexwright.engine.play.logs import replay
from hexwright.engine.play.trail import PACES
from support.battle import Battle, position
from support.window import fill, press, wait_until, words

HERE, FAR = (6, 12), {(0, 0): "infantry"}
BACK = "A card, face down"


def skirmish(**more):
    return position({HERE: "armor", (6, 2): "infantry"}, {(3, 13): "infantry", **FAR}, targets=(1, 1), **more)


def seat(table, side, text):
    (box,) = [
        box
        for box in table.mode.record.findChildren(QComboBox)
        if box.accessibleName() == f"Who plays {side}" and box.isVisible()
    ]
    wanted = box.findText(text)
    assert wanted >= 0
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(wanted, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def seeded(table, seed):
    def answer(dialog):
        fill(dialog.findChild(QLineEdit), seed)
        press(dialog, "OK")

    return answer


def start(table, seed):
    with table.editor.answering(seeded(table, seed)):
        table.editor.run("play.seed")


def bots_game(sit_down):
    table = sit_down(skirmish())
    start(table, "4")
    seat(table, "Allies", "Bot: greedy")
    table.wait()
    return table


def test_one_key_starts_a_game_and_one_returns_to_the_untouched_scenario(sit_down):
    scenario = skirmish()
    table = sit_down(scenario)
    editor = table.editor
    assert "Play a card." in table.said
    seat(table, "Allies", "Bot: greedy")
    table.wait()
    assert editor.view.scenario.units != scenario.units
    editor.keys("F5")
    assert editor.window.mode.id == "design"
    assert editor.scenario is scenario and editor.view.scenario is scenario
    assert not editor.document.modified and editor.document.history.count() == 0
    assert not table.marks(object) and not table.banner


def test_a_game_waits_while_the_scenario_is_looked_at_and_starts_afresh_after_an_edit(sit_down):
    table = sit_down(skirmish())
    editor, play = table.editor, table.play
    seat(table, "Axis", "Bot: random")
    editor.keys("F5", "F5")
    assert table.play is play
    editor.keys("F5")
    editor.document.edit("Remove a unit", replace(editor.scenario, units=editor.scenario.units[1:]))
    editor.keys("F5")
    assert HERE not in table.units
    assert table.play.seats["axis"] == "random"


def test_each_tab_has_its_own_game(sit_down):
    table = sit_down(skirmish())
    first = table.play
    table.editor.window.files.play("sword-beach")
    assert "British" in table.log
    table.keys("Ctrl+Tab")
    assert table.play is first and "British" not in table.log


def test_errors_are_listed_and_keep_the_window_in_design(open_window):
    editor = open_window(position({HERE: "infantry"}, first="nobody"))
    with editor.answering("OK") as asked:
        editor.keys("F5")
    assert asked[0].count("•") == 2 and "nobody" in asked[0]
    assert editor.window.mode.id == "design"


def test_a_seed_repeats_a_deal(sit_down):
    table = sit_down("sword-beach")
    start(table, " 1944 ")
    hand = table.hand
    table.keys("1", "Shift+F2")
    assert (table.hand, table.play.position) == (hand, 0)
    start(table, "1945")
    assert table.hand != hand
    with table.editor.answering(seeded(table, "june"), "OK") as asked:
        table.editor.run("play.seed")
    assert "“june” is not a seed" in asked[1]
    assert table.play.seed == 1945


def test_a_game_well_under_way_is_not_thrown_away_unasked(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, FAR))
    play = table.play
    for _ in range(12):
        table.mode.screen.apply(play.game.legal_actions()[-1])
    with table.editor.answering("Cancel"):
        table.keys("F2")
    assert table.play is play
    with table.editor.answering("Abandon"):
        table.keys("F2")
    assert table.play.position == 0


def test_taking_back_undoes_the_bots_reply_too(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, FAR, hand="probe-left"), reveal=False)
    seat(table, "Axis", "Bot: greedy")
    table.press("Probe left")
    table.wait()
    assert "Axis plays Direct from HQ." in table.log and "Turn 2: Allies" in table.log
    assert table.mode.tray.hand.played.held.tag == "Axis played"
    table.keys("Ctrl+Z")
    assert (table.hand, len(table.play.history)) == (["Probe left"], 1)


def test_a_thinking_bot_leaves_the_window_free(sit_down, plug_in):
    thinking, finish = threading.Event(), threading.Event()

    class Slow(Bot):
        def choose(self, view):
            thinking.set()
            finish.wait(20)
            return view.legal_actions()[0]

    plug_in("bot", "slow", Slow)
    table = sit_down(skirmish())
    seat(table, "Allies", "Bot: slow")
    wait_until(thinking.is_set)
    table.click(HERE)
    assert table.banner == "The bot “slow” is playing."
    seat(table, "Allies", "Person")
    finish.set()
    table.editor.settle()
    assert (table.play.position, "Play a card." in table.said) == (0, True)


def test_bots_can_be_paused_and_stepped(sit_down):
    table = sit_down("sword-beach")
    table.keys("P")
    seat(table, "British", "Bot: random")
    for position_ in (1, 2):
        table.keys(".")
        table.editor.settle()
        assert table.play.position == position_
    table.press("Go on")
    wait_until(lambda: table.play.position > 5)


def test_a_bot_waits_for_the_pace(sit_down, monkeypatch):
    monkeypatch.setitem(PACES, "Slow", 600_000)
    table = sit_down(skirmish())
    table.editor.run("play.pace-slow")
    seat(table, "Allies", "Bot: greedy")
    table.editor.settle()
    assert table.play.position == 0
    table.editor.run("play.pace-instant")
    wait_until(lambda: table.play.position)


def test_a_bots_hand_is_secret_until_it_is_revealed(sit_down):
    table = sit_down(skirmish())
    (card,) = (table.play.setup.rules.cards[card].name for card in table.play.facts.hands[1])
    assert "Axis draws 1 card." in table.log
    table.keys("H")
    assert f"Axis draws {card}." in table.log and card in words(table.mode.record)


def test_two_people_never_see_each_others_cards(sit_down):
    battle = Battle({HERE: "infantry"}, {(5, 13): "infantry"}, their_hand="barrage", top="dig-in")
    table = sit_down(battle.dice("flag"), reveal=False)
    assert table.hand == [BACK] and "Hand over to Allies" in table.said
    table.keys("1")
    table.press(BACK)
    assert table.play.position == 0
    table.keys("Return")
    assert table.hand == ["Direct from HQ"]
    table.keys("1")
    table.click((5, 13))
    assert table.hand == [BACK] and "Hand over to Axis" in table.said
    table.press("Show my cards")
    table.press("Go on")
    assert (table.asking, table.hand) == ("axis retreat", [BACK])
    table.click((4, 12))
    table.press("Stay")
    assert table.hand == [BACK] and "Hand over to Axis" in table.said
    table.press("Show my cards")
    assert table.hand == ["Barrage"]
    assert "Dig In" not in table.log + words(table.mode.record)
    table.keys(",")
    assert set(table.hand) <= {BACK}


def test_the_ending_is_announced(sit_down):
    battle = Battle({HERE: "infantry"}, {(5, 13): "infantry 1", **FAR}, targets=(1, 3))
    table = sit_down(battle.play().dice("grenade"))
    assert "0 of 1 medal" in words(table.mode.record) and "0 of 3 medals" in words(table.mode.record)
    table.click((5, 13))
    assert table.banner == "Victory: Allies\nAllies reached 1 medal.\nAllies 1, Axis 0, after 1 turn."
    assert "1 of 1 medal" in words(table.mode.record)
    table.press("New game")
    assert (table.banner, table.units[5, 13]) == ("", 1)


def test_scrubbing_loses_nothing_until_the_game_is_played_on(sit_down):
    table = bots_game(sit_down)
    steps, log, units = len(table.play.history), table.log, table.units
    table.keys("Home")
    assert HERE in table.units and " play " not in table.log and not table.banner
    table.keys("End")
    assert (table.log, table.units) == (log, units)
    timeline = table.mode.record.timeline
    QTest.keyClick(timeline, Qt.Key.Key_Home)
    QTest.keyClick(timeline, Qt.Key.Key_Right)
    assert (table.play.position, len(table.play.history)) == (1, steps)
    seat(table, "Allies", "Person")
    seat(table, "Axis", "Person")
    table.press("Play on from here")
    assert len(table.play.history) == 2 and table.play.awaits_person


def test_a_line_of_the_log_leads_to_its_step(sit_down):
    table = bots_game(sit_down)
    log = table.mode.record.log
    cursor = log.document().find(" play ")
    log.setTextCursor(cursor)
    QTest.mouseDClick(log.viewport(), Qt.MouseButton.LeftButton, pos=log.cursorRect(cursor).center())
    assert table.play.position == 1


def test_a_log_is_saved_and_watched_over_another_scenario(sit_down, tmp_path):
    table, path = bots_game(sit_down), tmp_path / "Прохоровка.json"
    log, units, outcome = table.log, table.units, table.play.game.outcome()
    with table.editor.answering(path):
        table.press("Save log…")
    assert replay(path).game.outcome() == outcome
    table.editor.window.files.play("sword-beach")
    with table.editor.answering(path):
        table.editor.run("play.open-log")
    wait_until(lambda: table.play.source)
    assert "Прохоровка.json" in table.said and len(table.units) == 4
    table.press("Watch")
    wait_until(lambda: table.play.is_latest)
    assert (table.log, table.units) == (log, units)
    table.keys("F2")
    assert table.play.setup.scenario.title == "Sword Beach"


def test_a_bad_log_is_refused_and_the_game_goes_on(sit_down, tmp_path):
    table, path = sit_down(skirmish()), tmp_path / "cut.json"
    play = table.play
    path.write_text('{"kind": "game-log", ')
    with table.editor.answering(path, "OK") as asked:
        table.editor.run("play.open-log")
        wait_until(lambda: len(asked) == 2)
    assert "cut.json" in asked[1] and "cut short" in asked[1]
    assert table.play is play


def test_names_stay_text(sit_down):
    name = "<b>Guards</b> & <img src=x>"
    scenario = skirmish()
    table = sit_down(replace(scenario, sides=(replace(scenario.sides[0], name=name), scenario.sides[1])))
    assert f"Turn 1: {name}" in table.log
    assert name in table.said and name in words(table.mode.record)


def test_it_fits_a_small_screen_with_a_large_hand(sit_down):
    scenario = skirmish()
    table = sit_down(replace(scenario, sides=tuple(replace(side, cards=12) for side in scenario.sides)))
    hand, window = table.mode.tray.hand, table.editor.window
    assert (window.width(), window.height()) == (1366, 768)
    assert len(hand.cards) == 12 and all(hand.rect().contains(card.geometry()) for card in hand.cards)
    assert table.editor.view.height() > 440


def test_no_key_of_play_is_taken_by_the_window(sit_down):
    commands = sit_down(skirmish()).editor.window.commands
    mine = [keys.toString() for each in commands if each.id.startswith("play.") for keys in each.keys]
    others = [each for each in commands if not each.id.startswith("play.") and commands.can_run(each.id)]
    assert len(set(mine)) == len(mine)
    assert not {keys.toString() for each in others for keys in each.keys}.intersection(mine)

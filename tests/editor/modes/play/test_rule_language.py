"""House rules in the rule language, played by clicks."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QContextMenuEvent, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QMenu, QSpinBox, QToolButton, QToolTip

from hexwright.editor.art import marks
from hexwright.engine.checks import examples
from hexwright.engine.core import referee
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.hexes import Hex
from support.battle import position
from support.window import LEFT, press, wait_until, words

OURS, THEIRS, FAR = (6, 12), (6, 14), (0, 0)
DUG_IN = {
    "markers": {"dug-in": {"per": "unit"}},
    "modifiers": {"steady": {"name": "Steady aim", "if": "unit.dug_in and distance == 1", "by": 1}},
    "triggers": {"dig": {"name": "Dig in", "when": "instead-of-move", "do": [{"mark": "dug-in"}]}},
}


def skirmish(**more):
    return position({OURS: "infantry", (8, 0): "armor"}, {THEIRS: "infantry", FAR: "armor"}, **more)


def ordered(sit_down, people=2, **more):
    """The Allies have played a card, and every unit of theirs has orders."""
    table = sit_down(skirmish(**more))
    if people == 2:
        table.mode.screen.seat("axis", PERSON)
        table.keys("H")
    table.mode.screen.apply(referee.set_hand(0, "direct-from-hq"), referee.set_hand(1, "probe-left"))
    table.keys("1")
    return table


def attack(table, *faces):
    table.mode.screen.apply(referee.supply_dice(*faces))
    table.press("Done moving")
    table.click(OURS, THEIRS)


def tokens(table):
    return {tuple(at): [each.kind.name for each in here] for at, here in table.editor.view.tokens.items()}


def dice(table):
    return [die for die in table.mode.tray.asking.findChildren(QToolButton) if die.isVisible()]


def box(parent, name):
    return next(each for each in parent.findChildren(QSpinBox) if each.accessibleName() == name)


def test_dice_are_clicked_to_roll_them_again(sit_down):
    table = ordered(sit_down, variants=["fortune"])
    attack(table, "star", "infantry", "star", "grenade")
    assert [die.accessibleName().lower() for die in dice(table)] == ["star", "infantry", "star"]
    assert [mark.faces for mark in table.marks(marks.Dice)] == [("star", "infantry", "star")]
    for number in (0, 2):
        QTest.mouseClick(dice(table)[number], LEFT)
    assert [die.isChecked() for die in dice(table)] == [True, False, True]
    QTest.mouseClick(dice(table)[2], LEFT)
    assert [die.isChecked() for die in dice(table)] == [True, False, False]
    table.press("Done")
    assert table.units[THEIRS] == 2


def test_an_action_in_place_of_a_move_is_a_button_and_its_marker_tells_its_rule(sit_down):
    rules = DUG_IN | {"markers": {"dug-in": {"per": "unit", "description": "One more die at close range."}}}
    table = ordered(sit_down, rules=rules)
    table.click(OURS)
    table.press("Dig in")
    assert tokens(table) == {OURS: ["Dug in"]}
    table.hover(OURS)
    port = table.editor.view.viewport()
    QApplication.sendEvent(port, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint(5, 5)))
    assert "One more die at close range." in QToolTip.text()
    QToolTip.hideText()
    wait_until(lambda: not QToolTip.isVisible())


def test_a_number_among_many_is_typed(sit_down):
    do = [{"pick": "number", "most": 50, "for": "first"}, {"score": "picked", "for": "first"}]
    table = sit_down(skirmish(rules={"triggers": {"wager": {"when": "game-starts", "do": do}}}))
    number = box(table.mode.tray, "Number")
    number.setFocus()
    number.selectAll()
    table.keys("3", "7")
    table.keys("Return")
    assert table.play.game.scores == [37, 0]


def test_hidden_mines_stay_hidden_between_two_people(sit_down):
    table = sit_down(
        skirmish(variants=[{"use": "hidden-mines", "with": {"markers": 3, "live": 1, "who": "first"}}])
    )
    table.mode.screen.seat("axis", PERSON)
    table.click((7, 3), (7, 5), (7, 3))
    assert list(table.play.facts.captions.values()) == ["1"]
    table.click((7, 7))
    table.click((7, 9))
    assert table.buttons == ["Show my cards"]
    table.press("Show my cards")
    table.click((7, 7))
    assert tokens(table) == {(7, 5): ["Dummy mines"], (7, 7): ["Live mines"], (7, 9): ["Dummy mines"]}
    table.mode.screen.apply(referee.set_hand(0, "direct-from-hq"), referee.set_hand(1, "probe-left"))
    table.keys("1")
    table.press("Done moving")
    table.press("Done battling")
    table.press("Show my cards")
    assert set(map(tuple, tokens(table).values())) == {("Possible mines",)}
    assert "Live" not in table.log


def test_a_bots_secret_picks_show_at_no_step(sit_down):
    table = sit_down(skirmish(variants=["hidden-mines"]))
    table.wait()
    for step in range(len(table.play.history)):
        table.mode.screen.seek(step)
        assert not table.marks(marks.Chip | marks.Tint) or table.play.awaits_person
        assert set(map(tuple, tokens(table).values())) <= {("Possible mines",)}
    assert len(tokens(table)) == 5
    assert "Live" not in table.log


def test_players_change_sides_and_the_result_names_the_player(sit_down):
    swap = {"when": "before-deal", "do": [{"ask": "Change sides?", "for": "first"}, {"swap_sides": True}]}
    counters = {"nerve": {"per": "side", "start": 2, "seen_by": "owner"}}
    table = sit_down(skirmish(targets=(9, 1), rules={"triggers": {"swap": swap}, "counters": counters}))
    table.press("Yes")
    wait_until(lambda: table.play.awaits_person)
    assert table.asking.startswith("axis")
    assert table.play.playing == {"allies": "greedy", "axis": PERSON}
    assert words(table.mode.record).count("Secret: Nerve: 2") == 1
    table.mode.screen.apply(referee.set_score(1, 1))
    assert "Victory: Axis (you)" in table.banner


def test_a_card_of_a_further_deck_is_clicked_at_its_moment(sit_down):
    cards = {"extra": {"deck": "luck", "count": 2, "when": "unit-attacks", "modifiers": {"more": {"by": 1}}}}
    table = ordered(sit_down, rules={"decks": {"luck": {"hand": 1}}, "cards": cards})
    attack(table, *["star"] * 4)
    assert table.hand == ["Extra"]
    QTest.mouseClick(table.mode.tray.hand.cards[0], LEFT)
    assert [len(e.words) for e in table.play.recent_events() if e.kind == "attacked"] == [4]


def test_the_referee_sets_markers_and_the_counters_of_a_hex(sit_down):
    rules = {"markers": {"dug-in": {"per": "unit"}, "fire": {"per": "hex"}, "fog": {"per": "game"}}}
    table = sit_down(skirmish(rules=rules | {"counters": {"depth": {"per": "hex"}}}))
    panel = table.editor.dock("referee")
    press(panel, "Marks")
    table.click(OURS)
    for name in ("Dug in", "Fire", "Fog", "Depth", "Depth"):
        box(panel, name).stepUp()
    assert sorted(tokens(table)[OURS]) == ["Dug in", "Fire"]
    assert [chip.text for chip in table.editor.view.marks("play.counters")] == ["Depth 2"]
    assert "Fog" in words(table.mode.record.scoreboard)
    box(panel, "Fire").stepDown()
    assert tokens(table) == {OURS: ["Dug in"]}


def test_warnings_show_as_a_game_starts(sit_down):
    table = sit_down(skirmish(targets=(1, 1), unenforced=["The bridge may be blown."]))
    assert "The bridge may be blown." in words(table.mode.record)


def test_why_shows_the_part_of_a_condition_that_failed(sit_down):
    table = ordered(sit_down, rules=DUG_IN)
    attack(table, "star", "star", "star")
    table.keys("Y")
    table.editor.settle()
    page = table.mode.why.page
    wait_until(lambda: "Steady aim" in page.toPlainText())
    said = " ".join(page.toPlainText().split())
    assert "✗ the attacker has a Dug in marker unit.dug-in is 0 ✓ the range is 1 distance is 1" in said
    log = table.mode.record.log
    QApplication.sendEvent(
        log.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), QPoint())
    )
    menu = log.findChild(QMenu)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    wait_until(lambda: "DID NOT FIRE" not in page.toPlainText())
    assert "Nothing in this step used that." in page.toPlainText()


def test_what_just_happened_is_saved_as_an_example(sit_down):
    table = ordered(sit_down, rules=DUG_IN)
    table.click(OURS)
    table.press("Dig in")
    attack(table, "infantry", "star", "star", "star")

    def answer(dialog):
        dialog.findChild(QLineEdit).setText("One more die")
        ticks = dialog.findChild(QListWidget)
        assert ticks.item(0).text() == "4 dice in all"
        press(dialog, "Save Example")

    play = table.play
    with table.editor.answering(answer):
        table.keys("X")
    variant = table.editor.scenario.variants[0].embedded
    (example,) = variant.examples
    assert example.do == ("play direct-from-hq", "use G7 dig", "battle G7 H7")
    assert [unit.at for unit in example.units] == [Hex(*OURS).label, Hex(*THEIRS).label]
    assert {"dice_rolled == 4", "H7.unit.figures == 3", "G7.unit.dug_in == 1"} <= set(example.expect)
    assert not list(examples.problems_in_scenario(table.editor.scenario))
    table.keys("F5", "F5")
    assert table.play is play

"""Staging a test, matches, and variants as they are played on the screen."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.engine.play.logs import GameFile
from hexwright.schema.base.data import freeze
from hexwright.schema.opening import open_scenario
from support.panels import pick, skirmish
from support.window import RIGHT, words
from support.workbench import Referee, named


def test_units_are_moved_and_damaged_by_clicking_and_all_is_logged(open_window, tmp_path):
    counters = {"ammo": {"per": "unit", "start": 3}, "fuel": {"per": "side"}}
    editor = open_window(replace(skirmish(), rules=freeze({"counters": counters})))
    referee = Referee(editor, alone=False)
    before = referee.units
    referee.press("Moves")
    assert referee.mode.bot_driver.paused
    editor.drag("C3", "E5")
    referee.set("Ammo", 1)
    pick(named(referee.panel, "Bring on a waiting unit"), "Axis: Armor")
    editor.click("A1")
    referee.press("Damages")
    for where in ("D7", "D7", "D3", "D3"):
        editor.click(where)
    editor.click("D7", RIGHT)
    assert referee.units == {"C7": 4, "D7": 2, "E5": 4, "A1": 3}
    assert referee.game.scores == [1, 0]
    QTest.keyClick(editor.view, Qt.Key.Key_Escape)
    assert not referee.mode.bot_driver.paused
    referee.set("Axis: Fuel", 7)
    referee.hand("Axis", "Give", "Probe centre")
    shown = words(referee.mode.record)
    assert all(text in shown for text in ("Ammo: E5 1", "Fuel: 7", "Cards: 5"))

    GameFile(tmp_path / "staged.json").save(referee.play.history)
    assert GameFile(tmp_path / "staged.json").open().game.scores == [1, 0]
    assert referee.log.count("Referee:") == referee.play.position == 10
    editor.focus_map()
    editor.keys(*["Ctrl+Z"] * 10)
    assert (referee.units, named(referee.panel, "Axis: Fuel").value()) == (before, 0)


def test_a_match_swaps_sides_keeps_the_totals_and_gives_a_verdict(open_window):
    editor = open_window(skirmish(("medals: 2", "medals: 3"), ("medals: 2", "medals: 3")))
    referee = Referee(editor, alone=False)
    editor.run("play.match")
    referee.set("Axis: Medals", 1)
    referee.set("Allies: Medals", 3)
    assert "You\nAllies 3\nAxis –\n3\nThe bot\nAxis 1\nAllies –\n1" in words(referee.mode.record.match)
    editor.run("play.pace-slow")
    referee.answer("Swap sides and play on")
    editor.run("play.pause")
    assert referee.play.seats == {"allies": "greedy", "axis": ""}
    referee.set("Axis: Medals", 2)
    referee.set("Allies: Medals", 3)
    assert "You\nAllies 3\nAxis 2\n5\nThe bot\nAxis 1\nAllies 3\n4" in words(referee.mode.record.match)
    assert "You win the match\n5 medals to 4 over both games." in words(referee.mode.tray)
    referee.answer("New game")
    assert not referee.mode.record.match.isVisible()


def test_command_points_are_set_and_decide_what_is_offered(open_window):
    referee = Referee(open_window(open_scenario("aldermill-ridge").scenario))
    side = referee.game.setup.sides[referee.game.active].title
    assert [zone for zone in referee.editor.view.scenario.zones if zone.kind == "general"] == []
    referee.set(f"{side}: Command points", 0)
    assert [text for text in referee.buttons if text.startswith(("March", "Charge", "Event"))] == []
    referee.set(f"{side}: Command points", 9)
    assert any(text.startswith("March") for text in referee.buttons)
    assert 9 in [pool.amounts["Command points"] for pool in referee.mode.tray.pools.pools]


def test_a_bridge_is_blown_by_choice_and_the_log_names_the_variant(open_window):
    bridge = ("obstacles:\n", "obstacles:\n  - {at: D2, type: bridge}\n")
    variant = ("sides:", "first: axis\nvariants: [{use: blown-bridge, with: {who: axis}}]\nsides:")
    editor = open_window(skirmish(bridge, variant))
    referee = Referee(editor)
    referee.move("C3", "K3")
    referee.press("5")
    referee.hand("Axis", "Hold only", "Probe centre")
    editor.focus_map()
    editor.keys("1")
    assert referee.buttons[:2] == ["Leave it standing", "Blow the bridge"]
    referee.answer("Blow the bridge")
    assert [each.type for each in editor.view.scenario.obstacles if each.at.label == "D2"] == [
        "broken-bridge"
    ]
    assert "Demolition (Bridges can be blown): The bridge goes down" in referee.log
    assert words(referee.mode.record).count("Demolition charges: 1") == 1

"""Overlord in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hexwright.editor.window.new_scenario import NewDialog
from hexwright.schema.model.board import OVERLORD_LINES
from support.battle import Battle
from support.window import LEFT


def test_a_commander_hands_cards_to_bots_by_the_map_the_strip_and_the_buttons(sit_down):
    allies = {(8, col): "infantry" for col in (2, 12, 22, 46)}
    board = {"size": "overlord", "sections": list(OVERLORD_LINES)}
    hand = "probe-left attack-centre move-out probe-centre"
    table = sit_down(Battle(allies, {(0, 0): "infantry"}, ruleset="overlord", board=board, hand=hand))
    strip = table.mode.screen.strips[0]
    for general in ("left", "centre", "right"):
        table.mode.screen.seat(f"allies-{general}", "greedy")

    table.press("Probe left")
    assert table.buttons == ["Outer left", "Inner left"]
    table.click((4, 30))
    assert "cannot go there" in table.banner
    table.click((4, 12))
    table.press("Attack centre")
    offer = next(cell for cell in strip.cells if cell.action)
    QTest.mouseClick(strip, LEFT, pos=strip.box_of(offer).center().toPoint())
    assert "Probe left; Attack centre; Outer left; Centre right" in strip.accessibleDescription()
    table.press("Move Out")
    table.wait()
    assert "Allies play Probe left (inner left section)." in table.log
    assert "Allies, right general, with Move Out:" in table.log
    assert (table.asking, set(table.units) & allies.keys()) == ("axis hand-out", {(8, 2)})


def test_the_board_brings_its_ruleset_to_a_new_scenario(qtbot):
    qtbot.addWidget(dialog := NewDialog(None))
    found = []
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Home):
        QTest.keyClick(dialog.findChild(QComboBox), key)
        found.append((dialog.scenario.ruleset, len(dialog.scenario.board.section_names)))
    assert found == [("breakthrough", 3), ("overlord", 6), ("card-battles", 3)]

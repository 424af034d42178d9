"""Playing under command points, with the costs and pools of the rules sheet."""

from hexwright.editor.art import marks
from support.battle import Battle, labels
from support.window import words

NEAR, PAIR = (8, 12), [(8, 2), (8, 0)]


def battle():
    zones = [{"id": "hq", "kind": "general", "side": "allies", "hexes": labels(NEAR)}]
    allies = dict.fromkeys([NEAR, *PAIR], "infantry")
    return Battle(allies, {(0, 0): "infantry"}, zones=zones, variants=["command-points"])


def pools(table):
    return {pool.title: pool.amounts["Command points"] for pool in table.mode.tray.pools.pools}


def test_a_march_and_the_generals_move_with_nothing_hidden(sit_down):
    table = sit_down(battle(), reveal=False)
    assert pools(table) == {"Allies": 8, "Axis": 5} and not table.mode.tray.hand.isVisible()
    costs = {tuple(chip.at): chip.text for chip in table.marks(marks.Chip)}
    assert costs == {NEAR: "cost 1", **dict.fromkeys(PAIR, "cost 3")}
    table.press("Charge")
    table.press("Another action")
    table.press("March (gain 1)")
    table.hover(PAIR[0])
    assert set(table.marks(marks.Outline)[-1].hexes) == set(PAIR)
    table.click(PAIR[0])
    assert "amber" not in table.said
    table.keys("Return")
    table.click((6, 12))
    assert (6, 12) in [mark.at for mark in table.marks(marks.Figure)]
    assert pools(table)["Allies"] == 8 + 1 - 3 - 1
    assert "Command points: 5" in words(table.mode.record)
    assert "Axis" in table.said and "Hand over" not in table.said


def test_an_enemy_unit_is_moved_by_the_player_whose_event_it_is(sit_down):
    table = sit_down(battle().dice("4"))
    table.press("Event, 1 die (pay 1)")
    table.press("4: Make an enemy unit march")
    table.click((0, 0))
    assert table.asking == "allies move"
    table.click((1, 1))
    assert (1, 1) in table.units

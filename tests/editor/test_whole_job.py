"""A designer's whole job, by mouse and keys: from a blank board to the end of a game on it."""

import pytest

from hexwright.editor.art import marks
from support.designing import take, typing
from support.drafts import units, where
from support.window import press, wait_until, words

pytestmark = pytest.mark.inspector


def draw(editor):
    take(editor, "Forest")
    editor.drag("C4", "E4")
    take(editor, "Town")
    editor.click("G4")
    take(editor, "Allied infantry")
    editor.drag("F7", "G7")
    take(editor, "Allied armor")
    editor.click("H7")
    take(editor, "Star insignia")
    editor.click("G7")
    take(editor, "Temporary medal for Allies")
    editor.click("G4")


def marked(editor, layer, kind, colour):
    return [m for m in editor.view.marks(f"play.{layer}") if isinstance(m, kind) and m.colour == colour]


def take_a_step(editor):
    """Play as a newcomer would, from what the window shows: attack what is red, and head for the enemy."""
    tray = editor.window.mode.tray
    enemies = [unit.at for unit in editor.view.scenario.units if unit.side == "axis"]
    cards = [card for card in tray.hand.cards if card.held.playable]
    reach = [at for tint in marked(editor, "offered", marks.Tint, marks.BLUE) for at in tint.hexes]
    if cards:
        press(tray, min(cards, key=lambda card: "no effect" in card.held.tag).accessibleName())
    elif targets := marked(editor, "offered", marks.Glow, marks.RED):
        editor.click(targets[0].at)
    elif reach:
        editor.click(min(reach, key=lambda at: min(map(at.distance, enemies))))
    elif ready := marked(editor, "standing", marks.Glow, marks.GOLD):
        picking = not marked(editor, "standing", marks.Glow, marks.WHITE)
        editor.click(ready[0].at) if picking else editor.keys("Return")
    else:
        editor.keys("1")


def test_from_a_blank_board_to_the_end_of_a_game(open_window, tmp_path):
    editor, path = open_window(), tmp_path / "crossroads.yaml"
    with editor.answering("Create"):
        editor.keys("Ctrl+N")
    draw(editor)

    # The Axis have no units yet, which stops play.
    with editor.answering("OK") as asked:
        editor.keys("F5")
    assert "Axis" in asked[0] and "no units" in asked[0]
    take(editor, "Axis infantry")
    editor.drag("F3", "G3")
    editor.settle()
    # Neither side can reach its target of 4 medals, and each warning offers a fix.
    for _ in range(2):
        editor.keys("F8", "Ctrl+.")
        editor.settle()
    assert "No problems" in words(editor.dock("problems"))

    with editor.answering(path):
        editor.keys("Ctrl+S")
    drawn = editor.scenario
    editor.keys("Ctrl+W")
    with editor.answering(path):
        editor.keys("Ctrl+O")
    scenario = editor.scenario
    assert scenario == drawn and scenario is not drawn
    assert (where(scenario, "forest"), where(scenario, "town")) == ("C4 D4 E4", "G4")
    assert units(scenario) == {
        **dict.fromkeys(("F7", "G7"), "allies infantry"),
        "H7": "allies armor",
        **dict.fromkeys(("F3", "G3"), "axis infantry"),
    }
    assert [unit.at.label for unit in scenario.units if unit.badge == "star"] == ["G7"]
    assert [side.medals for side in scenario.sides] == [3, 3]

    saved = path.read_bytes()
    editor.keys("F5")
    editor.run("play.pace-instant")
    with editor.answering(typing("1944")):
        editor.run("play.seed")
    mode = editor.window.mode
    play = mode.screen.play
    while not play.game.outcome():
        before = play.position
        take_a_step(editor)
        assert play.position > before, words(editor.window)
        wait_until(lambda: not play.awaits_bot)
    winner = scenario.side(play.game.outcome().winner).name
    assert f"Victory: {winner}" in words(editor.view)
    assert "attacks Axis infantry" in mode.record.log.toPlainText()

    editor.keys("F5")
    assert editor.view.scenario is scenario
    assert not editor.document.modified and path.read_bytes() == saved

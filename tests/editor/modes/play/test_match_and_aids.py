"""Saved matches, and the briefing, sight line and ruler in play."""

from hexwright.editor.art.marks import Chip
from hexwright.engine.authoring.survey import Survey, as_seen
from hexwright.engine.checks import prepare
from hexwright.engine.core import referee
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed
from hexwright.schema.edits.keyed import set_at
from support.commands import answer
from support.panels import skirmish
from support.window import press, words


def win(editor, side):
    editor.window.mode.screen.apply(referee.set_score(side, 2))


def test_a_match_outlasts_an_edit_the_window_and_the_change_of_sides(open_window, tmp_path):
    editor, file = open_window(skirmish()), tmp_path / "match.json"
    editor.keys("F5", "Ctrl+F2")
    win(editor, 0)
    editor.keys("F4")
    editor.document.edit("Rename", set_at(editor.scenario, ("sides", 0, "name"), "Poles"))
    with editor.answering("Go On"):
        editor.keys("F5")
    with editor.answering("Cancel") as asked:
        editor.keys("F2")
    assert "Abandon the match?" in asked[0]
    with editor.answering(file):
        press(editor.window.mode.tray, "Save match…")
    editor.document.history.setClean()
    editor.window.close()

    editor = open_window(answers=["Resume"])
    editor.settle()
    mode = editor.window.mode
    press(mode.tray, "Swap sides and play on")
    editor.run("play.pause")
    assert "You\nAllies 2\nAxis 0\n2" in words(mode.record.match)
    saved, before = answer("match", file), file.read_bytes()
    assert [(each["bot"], each["score"]) for each in saved["players"]] == [(None, 2), ("greedy", 0)]
    assert answer("match", file, "--bots", "random", "--turns", 1)["games"][1]["turns"] >= 1
    assert file.read_bytes() == before
    win(editor, 1)
    assert answer("match", file)["winner"] == 0
    assert [each.name for each in tmp_path.glob("match*")] == ["match.json"]


def chips(editor, layer):
    editor.settle()
    return [mark.text for mark in editor.view.marks(f"play.measure.{layer}") if isinstance(mark, Chip)]


def test_sight_follows_the_game_and_the_briefing_keeps_its_notes(open_window):
    texts = {"title": "Skirmish", "victory": "Take the <mill>.", "notes": "A trap."}
    editor = open_window(set_at(skirmish(), ("text", "en"), texts))
    editor.keys("F5", "O")
    mode = editor.window.mode
    editor.click("A7")
    editor.hover("E7")
    assert chips(editor, "line") == ["Out of sight"]
    for unit, place in ((0, "A9"), (1, "B9")):
        mode.screen.apply(referee.put_unit(unit, mode.screen.play.setup.grid.number(editor.hex(place))))
    assert chips(editor, "line") == ["In sight at 4"]
    editor.keys("U")
    editor.drag("A1", "F1")
    assert (chips(editor, "line"), chips(editor, "preview")) == ([], ["5 hexes"])
    editor.keys("Esc", "B")
    assert (chips(editor, "preview"), mode.screen.measuring.measure) == ([], None)
    page = mode.briefing.toPlainText()
    assert "Take the <mill>." in page and "Arrives on turn 3 at The road" in page and "trap" not in page


def test_a_secret_screen_blocks_the_sight_line_only_for_its_owner():
    screen = {"per": "hex", "blocks_sight": True, "seen_by": "owner"}
    scenario = set_at(skirmish(), ("rules", "markers", "screen"), screen)
    game, (start, middle, end) = Game(prepare(scenario)), map(scenario.board.parse, ("A5", "B5", "C5"))
    game.setup.markers.put(game, Placed("screen", 1, hex=game.grid.number(middle)))
    assert [Survey(as_seen(game, {side})).sight(start, end).clear for side in (0, 1)] == [True, False]

"""Unit types, terrain, badges, cards and dice."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QSpinBox, QToolButton

from hexwright.editor.art.photos import from_look
from support.panels import pick, skirmish
from support.window import fill, press
from support.workbench import Workbench, typing


def test_a_derived_unit_stores_only_its_differences_and_can_be_placed_at_once(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Units", "Armor")
    state.press("Derive…", typing("Königstiger"))
    assert state.field("figures").value() == 3
    fill(state.field("dice"), "4, 4, 3")
    fill(state.field("move"), "2")
    fill(state.field("figures"), "5")
    state.press("Reset Figures")
    derived = {"name": "Königstiger", "extends": "armor", "dice": [4, 4, 3], "move": 2}
    assert state.rules == {"units": {"königstiger": derived}}
    assert "dice 4/4/3" in state.said
    fill(state.field("move"), "3")
    assert "move" not in state.rules["units"]["königstiger"]
    editor.keys("F3")
    editor.focus_map()
    editor.keys("4")
    editor.click("F7")
    assert editor.scenario.units[-1].type == "königstiger"


def test_changing_the_rulesets_terrain_and_badges(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Terrain", "Forest")
    press(state.field("blocks_sight").parentWidget(), "Blocks sight")
    state.field("cover").findChildren(QToolButton)[0].click()
    assert state.rules == {"terrain": {"forest": {"blocks_sight": False, "cover": {"infantry": 0}}}}
    assert editor.document.rules.terrain["forest"].cover == {"infantry": 0, "armor": 2}
    state.press("Undo my changes to it")
    assert editor.scenario == skirmish()

    state.turn_to("Badges", "Elite armor")
    assert state.field("changes", "move").value() == 3
    fill(state.field("changes", "move"), "4")
    assert state.rules == {"badges": {"elite-armor": {"changes": {"move": 4}}}}
    assert editor.document.rules.badges["elite-armor"].changes == {"figures": 4, "move": 4}


def test_a_look_comes_from_our_art_or_from_a_picture(open_window, tmp_path):
    picture = QImage(1200, 600, QImage.Format.Format_RGB32)
    picture.fill(0xFF2060C0)
    picture.save(str(tmp_path / "sea.png"))
    (tmp_path / "notes.png").write_text("not a picture")
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Terrain")
    state.press("New…", typing("Lagoon"))
    pick(state.field("look"), "Ocean")
    with editor.answering(tmp_path / "notes.png", "OK") as asked:
        pick(state.field("look"), "A picture from a file…")
    assert "not a picture that can be read" in asked[1]
    assert state.rules == {"terrain": {"lagoon": {"name": "Lagoon", "look": "ocean"}}}
    with editor.answering(tmp_path / "sea.png"):
        pick(state.field("look"), "A picture from a file…")
    image = from_look(editor.document.rules.terrain["lagoon"].look).image
    assert (image.width(), image.height()) == (256, 128)
    assert image.pixelColor(9, 9).blue() in range(0xB8, 0xC8)
    assert state.field("look").currentText() == "Your picture"


def test_the_die_the_deck_and_the_hands(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Dice and deck")
    fill(state.field("die", "flag"), "3")
    assert "The battle die: 8 faces" in state.said and "37.5%" in state.said
    fill(state.field("deck").findChild(QSpinBox, "ambush"), "0")
    fill(state.field("hand-1", "cards"), "6")
    assert editor.document.rules.die.count("flag") == 3
    assert (state.rules["cards"], editor.scenario.sides[1].cards) == ({"ambush": {"count": 0}}, 6)
    fill(state.field("die", "flag"), "1")
    fill(state.field("deck", "ambush"), "1")
    assert state.rules == {}


def test_looking_at_a_broken_squad_battle_changes_nothing(open_window):
    broken = "{badges: {a: 5}, triggers: {b: {when: never, do: [3, {}]}}, tables: {c: {rows: 3}}, die: 7}"
    editor = open_window(skirmish(("sides:", f"ruleset: squad-battles\nrules: {broken}\nsides:")))
    state = Workbench(editor)
    for page in ("Dice and deck", "Triggers", "Tables", "Badges", "Figures"):
        state.turn_to(page)
    editor.settle()
    assert (editor.document.history.count(), editor.window.width(), editor.window.height()) == (0, 1366, 768)

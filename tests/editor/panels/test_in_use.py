"""Forms offer what the rules in force read, lists offer each thing once, and none loses the user's place."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QScrollArea, QTreeView

from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.shell.document import Selection
from hexwright.engine.authoring.fields import FieldsInUse
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Medal, Obstacle, Side, Troops, blank_scenario
from hexwright.schema.model.squads import Control, Headquarters
from support.designing import take
from support.panels import click_item, field, fields, pick_from_menu, skirmish
from support.window import button, fill, press, words

pytestmark = pytest.mark.inspector

SIDE = {"cards", "draws", "medals"}
WORTH = {"figures", "medals", "value"}
MEDAL = {"kind", "counted", "worth", "hold"}
AT = (Hex(0, 0),)


@pytest.mark.parametrize(
    ("ruleset", "variant", "record", "asked", "read"),
    [
        ("card-battles", "", Side(), SIDE, SIDE),
        ("card-battles", "attrition", Side(), SIDE, {"cards", "draws"}),
        ("card-battles", "command-points", Side(), SIDE, {"medals"}),
        ("squad-battles", "", Side(), SIDE, set()),
        ("squad-battles", "", Side(hq=Headquarters(decks=("tactics",))), SIDE, {"cards"}),
        ("squad-battles", "round-robin", Headquarters(), {"actions", "points", "decks"}, set()),
        ("card-battles", "", Troops(), WORTH, {"figures", "medals"}),
        ("card-battles", "attrition", Troops(), WORTH, {"figures", "value"}),
        ("squad-battles", "", Troops(), WORTH, set()),
        ("card-battles", "", Medal(at=AT, kind="sudden-death"), MEDAL, {"kind", "counted"}),
        ("squad-battles", "", Medal(at=AT), MEDAL, {"worth"}),
        ("card-battles", "", Control(), {"role", "owner", "points", "score"}, set()),
        ("card-battles", "", Obstacle(type="wire"), {"side"}, set()),
        ("card-battles", "", Obstacle(type="bunker"), {"side"}, {"side"}),
    ],
)
def test_the_keys_that_rules_read(ruleset, variant, record, asked, read):
    scenario = set_at(blank_scenario(ruleset=ruleset), ("variants",), [variant] * bool(variant))
    assert FieldsInUse(scenario, rules_for(scenario)).of(record) & asked == read


def test_an_idle_field_shows_only_until_it_is_cleared(open_window):
    scenario = set_at(blank_scenario(ruleset="squad-battles"), ("sides", 0, "draws"), [2, 2])
    editor = open_window(set_at(scenario, ("sides", 0, "cards"), 0), modes=[DesignMode])
    inspector = editor.dock("inspector")
    assert (len(fields(inspector, "cards")), len(fields(inspector, "draws"))) == (0, 1)
    press(inspector, "Clear")
    assert (editor.scenario.sides[0].draws, fields(inspector, "draws")) == ((), [])
    fill(field(inspector, "rounds"), "6")
    assert editor.document.rules.victory.settings["rounds"] == 6
    assert "card" not in words(editor.dock("forces"))


@pytest.fixture
def editor(open_window):
    return open_window(replace(skirmish(), ruleset="card-battles-expanded"), modes=[DesignMode])


def test_the_palette_stays_put_folds_and_finds_by_rule(editor):
    palette = editor.dock("palette")
    bar = palette.findChild(QScrollArea).verticalScrollBar()
    pick_from_menu(palette, "Obstacles", "☰")
    place = bar.value()
    editor.document.edit("Rename", set_at(editor.scenario, ("sides", 0, "name"), "Poles"))
    editor.keys("X")
    editor.settle()
    take(editor, "Poles infantry")
    editor.click("A1")
    editor.keys("Ctrl+Z", "Ctrl+Z")
    editor.settle()
    assert bar.value() == place > 0

    press(palette, "▾ Obstacles")
    assert not any(each.isVisible() for each in palette._sections["obstacles"].swatches)
    editor.keys("/")
    editor.type("village")
    assert {"Town", "Church"} <= {palette.results.item(n).text() for n in range(palette.results.count())}
    palette.search.setText("impassable")
    assert palette.results.findItems("Lake", Qt.MatchFlag.MatchExactly)


def titles(menu):
    return [
        text for each in menu.actions() for text in (titles(each.menu()) if each.menu() else [each.text()])
    ]


def test_lists_offer_each_unit_once_and_only_badges_that_suit(editor):
    panel = editor.dock("reinforcements")
    menu = button(panel, "Add unit").menu()
    menu.aboutToShow.emit()
    offered = list(filter(None, titles(menu)))
    assert len(offered) == len(set(offered)) and "Engineers" in offered

    units = next(each for each in panel.findChildren(QListWidget) if "Units" in each.accessibleName())
    click_item(units, 1)
    badges = field(panel, "troops", "badge")
    assert badges.findText("Elite armor") >= 0 > badges.findText("Engineers")
    press(panel, "Add more like the selected units")
    editor.run("undo")
    editor.settle()
    assert [index.row() for index in units.selectedIndexes()] == [1]


def test_long_lists_stay_scrolled_through_an_edit(editor):
    types = [
        {"at": place.label, "side": "axis", "type": name}
        for place, name in zip(
            editor.scenario.board.hexes(),
            [*editor.document.rules.units, *"abcdefghijklmnopqrst"],
            strict=False,
        )
    ]
    editor.document.edit("Crowd it", set_at(editor.scenario, ("units",), types))
    problems = editor.dock("problems").findChild(QTreeView)
    click_item(problems, 0)
    editor.document.select(Selection())
    forces = editor.dock("forces").findChild(QScrollArea)
    bars = [problems.verticalScrollBar(), forces.verticalScrollBar()]
    for bar in bars:
        bar.setValue(bar.maximum() // 2)
    places = [bar.value() for bar in bars]
    editor.document.edit("Mend one", set_at(editor.scenario, ("units", len(types) - 1, "type"), "armor"))
    editor.settle()
    assert [bar.value() for bar in bars] == places and all(places)

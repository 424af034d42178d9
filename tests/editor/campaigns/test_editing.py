"""Campaigns made, measured and shared in the window."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hexwright.editor.dialogs.library.catalogue import Catalogue
from hexwright.editor.dialogs.library.own import add_to_library
from hexwright.editor.shell.autosave import Slot
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.engine.analysis import pool
from hexwright.schema.campaign_files import open_campaign
from hexwright.schema.edits.keyed import set_at
from support import campaigns
from support.commands import answer, run
from support.panels import click_item, pick
from support.printing import Pdf
from support.window import LEFT, button, fill, press, words
from support.workbench import named, offered, row_of, through_menus, typing

TWO = """
    counters: {gold: {per: side, start: 3}}
    battles:
      - {id: one, scenario: field.yaml, name: First, next: [{winner: allies, to: two}, {winner: axis, to: end}]}
      - {id: two, scenario: field.yaml, name: Second}
"""


def _drag(graph, start, end):
    start, end = graph.mapFromScene(start), graph.mapFromScene(end)
    QTest.mousePress(graph.viewport(), LEFT, pos=start)
    QTest.mouseMove(graph.viewport(), end)
    QTest.mouseRelease(graph.viewport(), LEFT, pos=end)


def _click(graph, box):
    QTest.mouseClick(graph.viewport(), LEFT, pos=graph.mapFromScene(box.center()))


def test_a_campaign_is_built_with_no_yaml(open_window, tmp_path):
    field = tmp_path / "field.yaml"
    field.write_text(campaigns.FIELD)
    editor = open_window()
    press(editor.window, "New campaign")
    page = editor.window.page
    graph, draft = page.graph, page.draft
    editor.settle()
    assert [problem.code for problem in draft.problems] == ["no-battles"]
    for _ in range(2):
        with editor.answering(field):
            editor.run("campaign.add-files")
    editor.settle()
    assert [problem.path[:2] for problem in draft.problems] == [("battles", 1)]

    _drag(graph, graph.handle_of(0), graph.tree.boxes["battles", 1].center())
    below = graph.mapToScene(QPoint(20, graph.height() - 20))
    _drag(graph, graph.handle_of(0), below)
    editor.settle()
    assert not draft.problems
    _click(graph, graph.tree.arrows["battles", 0, "next", 0].label)
    assert "If Allies win, the next battle is The field." in words(page)
    fill(named(page, "By at least"), "2")
    editor.settle()
    assert [problem.code for problem in draft.problems] == ["result-uncovered"]
    editor.keys("Ctrl+Z")

    editor.keys("F3")
    with editor.answering(typing("Gold")):
        through_menus(button(page, "Add"), "A counter…")
    click_item(page.rules.list, row_of(page.rules.list, "Axis"))
    fill(named(page, "Gold"), "4")
    editor.settle()

    editor.keys("F4")
    _click(graph, graph.tree.boxes["battles", 1])
    before, after = (button(page.details.form.widget(key), "Add an effect") for key in ("before", "after"))
    assert "Add a new unit" in offered(before, "Harm, heal and reinforce")
    assert "Add a new unit" not in offered(after, "Harm, heal and reinforce")
    through_menus(before, "Markers and counters", "Add to a counter")
    editor.settle()
    assert not draft.problems
    through_menus(named(named(page, "For the side"), "Insert"), "The last battle's loser")
    editor.settle()
    assert "Before it: add 1 to the Gold of the last battle's loser." in words(page)

    # What a crash would leave is the same campaign.
    slot = Slot(tmp_path / "copy.json")
    slot.writer(draft)()
    assert slot.read().value == draft.value
    slot.clear()
    with editor.answering(tmp_path / "mine.yaml"):
        editor.keys("Ctrl+S")
    saved = open_campaign(tmp_path / "mine.yaml").campaign
    assert [battle.scenario for battle in saved.battles] == ["field.yaml"] * 2
    assert [(link.winner, link.to) for link in saved.battles[0].links] == [
        ("allies", "the-field-2"),
        ("axis", "end"),
    ]
    assert (saved.sides[1].counters, saved.battles[1].before[0].side) == ({"gold": 4}, "loser")
    assert editor.window.files.recent == [tmp_path / "mine.yaml"]

    graph.setFocus()
    editor.keys("Delete")
    assert len(draft.value.battles) == 1
    editor.keys("Ctrl+Z", "Return")
    assert editor.document.path == field


def test_what_is_added_plays_at_once_and_a_named_unit_is_ticked_into_battles(open_window, tmp_path):
    editor = open_window(campaigns.write(tmp_path, TWO))
    page = editor.window.page
    editor.settle()
    editor.keys("F3")
    with editor.answering(typing("Guards")):
        through_menus(button(page, "Add"), "A named unit", "A new one for Axis…")
    editor.settle()
    assert [len(battle.units) for battle in page.draft.value.battles] == [1, 1]
    press(page.rules.details, "First")
    assert [len(battle.units) for battle in page.draft.value.battles] == [0, 1]
    through_menus(button(page, "Add"), "A named unit", "Rangers (Allies)")
    editor.settle()
    assert button(page.rules.details, "First: in place of the unit with its name").isChecked()

    editor.keys("F4")
    _click(page.graph, page.graph.tree.boxes["battles", 0])
    press(page.details.form.widget("units"), "Add")
    after = button(page.details.form.widget("after"), "Add an effect")
    through_menus(after, "Markers and counters", "Add to a counter")
    editor.settle()
    first = page.draft.value.battles[0]
    assert (first.units[0].unit, first.after[0].side) == ("guards", "winner")
    assert not page.draft.problems


def test_balance_agrees_with_the_command_and_compares_after_an_edit(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: 1)
    path = campaigns.write(tmp_path, TWO)
    editor = open_window(path)
    editor.window.settings.set("campaign-runs", 10)
    page = editor.window.page
    editor.settle()
    editor.keys("F7")
    editor.settle()
    figures = answer("campaign", "simulate", path, "--runs", 10, "--jobs", 1)
    assert page.balance.verdict.text() == figures["verdict"]
    taken = figures["branches"][0]["taken"]
    assert (
        page.balance.graph.tree.arrows["battles", 0, "next", 0].text == f"Allies win\n{10 * taken}% of runs"
    )

    editor.keys("F4")
    _click(page.graph, page.graph.tree.arrows["battles", 0, "next", 1].label)
    pick(named(page, "Leads to"), "Second")
    editor.settle()
    editor.keys("F7")
    editor.settle()
    assert "Now: First: If Axis wins, the next battle is Second." in page.balance.compared.texts


def test_an_example_saved_as_ones_own_keeps_its_copied_battles_through_undo(qapp, tmp_path):
    draft = CampaignDocument.of(open_campaign("crusader"))
    draft.edit("Rename", set_at(draft.value, ("name",), "Mine"))
    draft.save(tmp_path / "mine.yaml")
    draft.history.undo()
    assert draft.value.name == "Crusader"
    assert {path.parent for path in draft.files_used()} == {tmp_path / "mine-files"}


def test_a_booklet_has_the_tree_the_rules_a_record_sheet_and_each_battle(qapp, tmp_path):
    run("booklet", campaigns.write(tmp_path, TWO), "-o", tmp_path / "out.pdf")
    _cover, contents, tree, rules, record, *sheets = Pdf(tmp_path / "out.pdf").texts
    assert "Record sheet 5" in contents
    assert all(each in tree for each in ("First", "Second", "Allies win", "The end"))
    assert "If Allies win, the next battle is Second." in rules
    assert "Gold: Axis 3" in record
    assert "In the campaign: If Allies win" in sheets[0]
    assert ["First" in sheets[0], "Second" in sheets[1], len(sheets)] == [True, True, 2]


def test_the_library_lists_a_campaign_as_one(qapp, tmp_path):
    add_to_library(None, [path := campaigns.write(tmp_path, TWO)])
    catalogue = Catalogue()
    (item,) = (item for item in catalogue.items if item.path == path)
    catalogue.read(item)
    assert (item.kind, item.summary.subtitle) == ("campaign", "A campaign of 2 battles")


def test_a_campaign_in_another_tab_does_not_squeeze_a_scenarios_panels(open_window, tmp_path):
    path = campaigns.write(tmp_path, TWO)
    editor = open_window(tmp_path / "field.yaml", size=(1100, 700))
    editor.settle()
    width = editor.dock("palette").width()
    editor.window.files.open(path)
    editor.settle()
    editor.keys("Ctrl+Tab")
    editor.settle()
    assert editor.dock("palette").width() == width

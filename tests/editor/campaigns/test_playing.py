"""A campaign played in the window."""

import sys
from pathlib import Path

from hexwright.engine.play.campaigns.files import ProgressFile
from support import campaigns
from support.commands import run_apart
from support.panels import pick
from support.window import fill, press, wait_until, words
from support.workbench import named

CAMPAIGN = """
    units: [{id: rangers, side: allies, type: infantry, name: Rangers}]
    battles:
      - {id: one, scenario: field.yaml, name: First, next: [two]}
      - id: two
        scenario: field.yaml
        name: Second
        before: [{recruit: artillery, at: edge(allies), for: allies}]
"""
KILLED = """
import os, sys
from PySide6.QtWidgets import QApplication
from support.window import press, windows

app = QApplication([])
with windows() as open_window:
    editor = open_window(sys.argv[1], answers=sys.argv[2:])
    editor.settle()
    page = editor.window.page
    if page.run.progress.question:
        press(page, "D5")
        editor.settle()
    else:
        press(page, "Fight the battle")
        editor.settle()
        editor.keys("2")
    os._exit(9)
"""


def _type_result(dialog):
    press(dialog, "Record")
    assert "Say who won." in words(dialog)
    pick(named(dialog, "Won by"), "Allies")
    pick(named(dialog, "Won by"), "Axis")
    assert (dialog.typed.medals, dialog.typed.losses) == ((0, 2), (2, 0))
    fill(named(dialog, "Medals or points: Allies"), "1")
    fill(named(dialog, "Rangers"), "2")
    press(dialog, "Record")


def test_a_result_from_a_table_is_carried_into_the_next_sheet_and_battle(open_window, tmp_path):
    editor = open_window(campaigns.write(tmp_path, CAMPAIGN))
    with editor.answering("Start"):
        editor.keys("F5")
    editor.settle()
    page = editor.window.page
    with editor.answering(_type_result):
        press(page, "Type in a result…")
    editor.settle()
    assert "Rangers: 2 figures lost, 2 left." in page.story.toPlainText()
    assert page.run.progress.standing.last.medals == (1, 2)
    press(page, "D5")
    editor.settle()

    def look_at_sheet(dialog):
        units = {(unit.name or unit.type, unit.at.label, unit.figures) for unit in dialog._scenario.units}
        assert {("Rangers", "C4", 2), ("artillery", "D5", None)} <= units
        dialog.reject()

    with editor.answering(look_at_sheet):
        press(page, "Print its sheet…")

    press(page, "Fight the battle")
    pick(named(editor.window, "Pace"), "Instant")
    pick(named(editor.window, "Who plays Allies"), "Bot: greedy")
    wait_until(lambda: page.run.progress.ending)
    game = editor.window.mode.screen.play.game
    press(editor.window, "Go on with the campaign")
    assert editor.window.page is page and not editor.window.documents
    assert "The campaign is over" in words(page)
    last = ProgressFile(page.file).open()[0].standing.last
    assert (("allies", "axis")[last.winner], last.at_table) == (game.outcome().winner, False)


def test_the_command_that_resumes_games_takes_a_campaign_too(open_window, tmp_path):
    ProgressFile(path := tmp_path / "club.json").save(campaigns.started(tmp_path, CAMPAIGN))
    editor = open_window()
    with editor.answering(path):
        press(editor.window, "Resume a game or event…")
    assert editor.window.page.file == path


def test_it_goes_on_after_being_killed_between_battles_and_in_one(open_window, tmp_path):
    path = tmp_path / "club.json"
    ProgressFile(path).save(
        campaigns.won(campaigns.started(tmp_path, CAMPAIGN, ("", "greedy")), 0, units={"rangers": 3})
    )
    variables = {"PYTHONPATH": str(Path(campaigns.__file__).parents[1]), "QT_QPA_PLATFORM": "offscreen"}
    for answers in ((), ("Resume",)):
        killed = run_apart(path, *answers, command=(sys.executable, "-c", KILLED), **variables)
        assert killed.returncode == 9, killed.stderr.decode()

    editor = open_window(answers=["Resume"])
    editor.settle()
    assert "Rangers: 1 figure lost, 3 left." in editor.window.page.story.toPlainText()
    press(editor.window, "Go on with the battle")
    history = editor.window.mode.screen.play.history
    assert ("artillery", "D5") in {(unit.type, unit.at.label) for unit in history.setup.scenario.units}
    assert [step.by_hand for step in history.steps].count(True) == 1

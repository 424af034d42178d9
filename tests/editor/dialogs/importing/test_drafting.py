"""The guided path from ground and forces to a battle, driven with the mouse and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.schema.model.board import Board
from support.analysis import in_this_process
from support.battles import FORCES, draft, files
from support.window import LEFT, button, fill, press, wait_until, words


def click(view, label):
    QTest.mouseClick(view.viewport(), LEFT, pos=view.point_of(Board().parse(label)))


def onward(dialog):
    wait_until(dialog.next.isEnabled)
    press(dialog, "Next")


def test_the_steps_make_the_commands_battle_and_going_back_keeps_it(open_window, tmp_path, monkeypatch):
    in_this_process(monkeypatch)
    rows = FORCES.replace("300,,", "300,Le Moulin,")
    editor, (data, table) = open_window(), files(tmp_path, rows)

    def follow(dialog):
        assert not dialog.next.isEnabled()
        dialog.ground.open_file(data)
        onward(dialog)
        dialog.forces.open_file(table)
        wait_until(dialog.next.isEnabled)
        press(dialog, "Pick on the Map")
        click(dialog.forces.map, "I3")
        onward(dialog)
        assert dialog.attack.attacker.currentText() == "British (9 units)"
        onward(dialog)
        for label in ("I3", "H2"):
            click(dialog.map, label)
            wait_until(dialog.next.isEnabled)
        dialog.balance.budget = 20
        onward(dialog)
        wait_until(lambda: "games." in words(dialog) and not dialog.balance.runner.busy)
        verdict = dialog.balance.verdict.text()
        onward(dialog)
        fill(dialog.briefing.lines["title"], "The Crossing")
        for _ in range(5):
            press(dialog, "Back")
        for _ in range(5):
            onward(dialog)
        assert dialog.balance.verdict.text() == verdict
        assert button(dialog, "Open and Print the Sheet…").isEnabled()
        press(dialog, "Open in the Editor")

    with editor.answering(follow):
        press(editor.window, "Draft a battle from history…")
    made = editor.scenario
    assert {medal.at[0].label for medal in made.medals} == {"E3", "E5", "H2"}
    objectives = [word for medal in made.medals for word in ("--objective", medal.at[0].label)]
    same, _ = draft(tmp_path, "--place", "Le Moulin=I3", *objectives, rows=rows)
    assert (made.units, made.sides, made.medals, made.rules) == (
        same.units,
        same.sides,
        same.medals,
        same.rules,
    )
    assert made.title == "The Crossing"
    assert editor.document.modified


def test_a_draft_that_cannot_go_on_says_why_and_is_not_lost(open_window, tmp_path):
    editor, (data, table) = open_window(), files(tmp_path, "US,,infantry,600,,\n")

    def follow(dialog):
        dialog.ground.open_file(data)
        onward(dialog)
        dialog.forces.open_file(table)
        wait_until(lambda: "one side only" in words(dialog) and dialog.leave.isEnabled())
        assert not dialog.next.isEnabled()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        press(dialog, "Open in the Editor")

    with editor.answering(follow, "Cancel"):
        editor.run("draft")
    assert editor.scenario.site
    assert {unit.side for unit in editor.scenario.units} == {"allies"}

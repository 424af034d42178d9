from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.editor.art.marks import Tint
from hexwright.editor.modes.balance import state, versions_page
from hexwright.engine.play.playthrough import PERSON
from support.analysis import in_this_process, saved, skirmish
from support.results import finished_page, result_of
from support.window import press, wait_until, words


def test_dropped_results_show_beside_the_bots_and_can_be_watched(open_window, monkeypatch, tmp_path):
    in_this_process(monkeypatch)
    monkeypatch.setattr(state, "DEFAULT_GAMES", 4)
    monkeypatch.setattr(versions_page, "VERSION_GAMES", 2)
    editor, page = open_window(), finished_page(skirmish(), PERSON)
    files = [result_of(page, tmp_path / f"{name}.json", name, f"<b>{name}</b>") for name in ("Ann", "Bo")]
    with editor.answering("Open the Scenario…", saved(tmp_path, skirmish()), "OK") as asked:
        editor.window.files.open_all(files)
        wait_until(lambda: len(asked) == 3)
    assert "Recorded 1 game, and skipped 1." in asked[-1] and "Its comments have been added" in asked[-1]

    controller, panel = editor.window.mode.controller, editor.dock("balance-versions")
    wait_until(lambda: not controller.state.runner.busy)
    won = page.play.game.outcome().winner == "allies"
    # Wilson's interval for one game.
    assert f"Between people: Allies won {'1 of 1, 100% (21–100%)' if won else '0 of 1, 0% (0–79%)'}" in words(
        panel
    )
    assert controller.history.games.texts[0].endswith("Ann and Bo\nAnn: <b>Ann</b>\nBo: <b>Bo</b>")

    QTest.keyClick(controller.toolbar.source, Qt.Key.Key_Down)
    steps, hexes = page.play.history.steps, page.play.game.grid.hexes
    entered = {hexes[event.to] for step in steps for event in step.events if event.kind == "moved"}
    assert {
        at for mark in editor.view.marks("heat") if isinstance(mark, Tint) for at in mark.hexes
    } == entered

    with editor.answering(tmp_path / "report.html"):
        editor.run("balance.report")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "Between people" in report and "Axis: people, 1 game" in report and "Ann and Bo" not in report

    press(panel, "Watch")
    play = editor.window.mode.screen.play
    assert not play.is_latest and play.history.game.outcome() == page.play.game.outcome()

import multiprocessing
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.editor.art.marks import Tint
from hexwright.editor.modes.balance import estimate, versions_page
from hexwright.editor.modes.balance import state as bench
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.stats import percent
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.data import freeze
from hexwright.schema.opening import open_scenario
from support.analysis import GIFT, in_this_process, played, saved, skirmish
from support.window import LEFT, button, fill, press, type_text, wait_until, words

GAMES = 40


def finish(editor):
    wait_until(lambda: not editor.window.modes["balance"].controller.state.runner.busy, 60)
    editor.settle()


@pytest.fixture
def balancing(open_window, monkeypatch):
    in_this_process(monkeypatch)
    monkeypatch.setattr(bench, "DEFAULT_GAMES", GAMES)
    monkeypatch.setattr(versions_page, "VERSION_GAMES", 10)

    def opener(scenario):
        editor = open_window(scenario)
        editor.keys("F7")
        editor.controller = editor.window.modes["balance"].controller
        finish(editor)
        return editor

    return opener


def click_row(view, number):
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(number, 0)).center())


def test_rules_that_are_not_applied_come_first_and_other_warnings_last(balancing, monkeypatch):
    monkeypatch.setattr(bench, "DEFAULT_GAMES", 2)
    editor = balancing(skirmish(rules={"units": {"infantry": {"figurs": 1}}}, labls=[]))
    wait_until(lambda: "1 warning" in words(editor.dock("balance-results")))
    assert "with 1 rule not applied" in words(editor.dock("balance-results"))
    assert "Not checked with the stronger search bot." in words(editor.dock("balance-results"))
    first, *_, last = editor.controller.results.findings.texts
    assert first.startswith("Not applied") and first.endswith("Did you mean “figures”?")
    assert last.endswith("Did you mean “labels”?")


def cells(table, column):
    return [table.topLevelItem(number).text(column) for number in range(table.topLevelItemCount())]


def test_one_click_switches_each_rule_off_and_a_sweep_is_plotted(balancing, monkeypatch, tmp_path):
    monkeypatch.setattr(bench, "DEFAULT_GAMES", 12)
    editor = balancing(skirmish(rules=GIFT))
    rules = editor.dock("balance-impact")
    press(rules, "Switch each off in turn")
    finish(editor)
    assert cells(editor.controller.impact.table, 0) == ["Nothing: as it is", "“Gift”"]
    assert cells(editor.controller.impact.table, 1)[0] == "0%"
    assert "What matters most is “Gift”" in words(rules)

    panel, page = editor.dock("balance-sweep"), editor.controller.sweep
    QTest.keyClick(page.choice, Qt.Key.Key_Down)
    fill(page.boxes["to"], "3")
    press(panel, "Sweep")
    finish(editor)
    (plot,) = page.plot.plots
    assert plot.title == "Axis medals to win" and [value for value, _ in plot.points] == [1, 2, 3]
    assert cells(page.table, 0) == ["1", "2 (now)", "3"] and not editor.window.grab().isNull()

    with editor.answering(tmp_path / "r.html"):
        editor.run("balance.report")
    report = (tmp_path / "r.html").read_text("utf-8")
    assert "What each rule does" in report and "Axis medals to win" in report

    editor.document.edit("Change", skirmish(needs=(3, 3), rules=GIFT))
    finish(editor)
    assert "before your last change" in words(panel)
    editor.window.settings.set("balance-games", 100_000)
    press(panel, "Sweep")
    wait_until(lambda: editor.controller.state.session.swept)
    press(panel, "Stop")
    finish(editor)
    assert editor.controller.state.session.swept.outcomes.as_it_is.pairs < 100_000
    assert button(panel, "Sweep").isEnabled()


def test_results_fill_the_panels_and_the_map_and_can_be_watched_and_exported(balancing, tmp_path):
    editor = balancing(skirmish(needs=(2, 3), medals=[{"at": "D3", "side": "allies"}]))
    batch, results = played(editor.scenario, GAMES), editor.dock("balance-results")
    assert f"Allies {percent(batch.score.wins[0] / GAMES)}" in words(results)
    assert "40 games. Bots are not people." in words(results)
    assert any(text.startswith("Moving first") for text in editor.controller.results.findings.texts)
    assert len(editor.controller.widgets["plots"].view.plots) == 5
    assert not editor.window.grab().isNull()
    assert editor.window.minimumSizeHint().width() <= 1366 and editor.window.height() == 768

    def tinted():
        return {place for mark in editor.view.marks("heat") if isinstance(mark, Tint) for place in mark.hexes}

    assert editor.hex("D3") in tinted()
    editor.hover("D3")
    assert editor.view.marks("reading")[0].text.endswith("a game")
    QTest.keyClick(editor.controller.toolbar.heat, Qt.Key.Key_Up)
    assert not tinted()
    editor.dock("balance-units")
    click_row(editor.controller.widgets["units"].view, 1)
    assert editor.view.marks("pointed")[0].hexes == {editor.hex("C4")}
    assert "no reinforcements" in words(editor.dock("balance-groups"))

    with editor.answering(tmp_path / "r.html", tmp_path / "g.csv"):
        press(results, "Export report…")
        editor.run("balance.csv")
    assert "Skirmish" in (tmp_path / "r.html").read_text("utf-8")
    assert len((tmp_path / "g.csv").read_text("utf-8").splitlines()) == GAMES + 1

    closest = editor.controller.state.session.results.figures.picks[1].result
    editor.window.modes["play"].bot_driver.pace = "Instant"
    press(results, "Closest")
    play = editor.window.mode.screen.play
    wait_until(lambda: play.game.outcome(), 60)
    assert (play.game.turns, *play.game.scores) == closest[1:4]
    assert not editor.view.marks("pointed")
    editor.run("play.new")
    assert list(editor.window.mode.screen.play.seats.values()) == [PERSON, "greedy"]


def test_stop_keeps_the_games_and_run_goes_on(balancing):
    editor = balancing(skirmish())
    session, toolbar = editor.controller.state.session, editor.controller.toolbar
    editor.window.resize(1200, 768)
    editor.settle()
    assert not button(toolbar, "Run").isEnabled()
    editor.window.settings.set("balance-games", 100_000)
    editor.run("balance.run")
    wait_until(lambda: session.results.figures.score.games > GAMES)
    press(toolbar, "Stop")
    finish(editor)
    so_far = session.results.figures.score.games
    editor.keys("F4", "F7")
    finish(editor)
    assert GAMES < session.results.figures.score.games == so_far < 100_000
    assert button(toolbar, "Run").isEnabled()


def test_a_scenario_with_errors_is_refused_with_its_problems(balancing):
    editor = balancing(skirmish(axis=""))
    assert "It cannot be played yet" in words(editor.dock("balance-results"))
    assert editor.controller.results.findings.texts[0].startswith("Axis: no units yet")
    editor.document.edit("Repair", skirmish())
    finish(editor)
    assert "40 games" in words(editor.dock("balance-results"))


def test_tuning_obeys_locks_and_applying_is_one_undo_step(balancing):
    editor = balancing(skirmish(needs=(2, 4), locks=["units", "sandbags", "cards", "medals:allies"]))
    panel, locks = editor.dock("balance-tune"), editor.controller.tuning.locks
    (first,) = locks.findItems("Who moves first", Qt.MatchFlag.MatchExactly)
    locks.setCurrentItem(first)
    QTest.keyClick(locks, Qt.Key.Key_Space)
    wait_until(lambda: "first" in editor.scenario.locks)
    assert set(editor.scenario.locks) == {
        "forces",
        "positions",
        "sandbags",
        "cards",
        "medals:allies",
        "first",
    }
    finish(editor)
    before, steps = editor.scenario, editor.document.history.count()
    press(panel, "Find changes")
    finish(editor)
    offered = editor.controller.tuning.proposals.texts[0]
    press(panel, "Apply")
    assert f"Axis needs {editor.scenario.sides[1].medals} medals to win instead of 4" in offered
    assert editor.document.history.count() == steps + 1
    finish(editor)
    assert not button(panel, "Apply").isEnabled()
    editor.keys("Ctrl+Z")
    finish(editor)
    assert editor.scenario == before and button(panel, "Apply").isEnabled()


def test_versions_playtests_and_comparing(balancing, tmp_path):
    editor = balancing(saved(tmp_path, skirmish()))
    panel, page = editor.dock("balance-versions"), editor.controller.history

    def axis_won(dialog):
        QTest.keyClick(dialog.winner, Qt.Key.Key_Down)
        type_text(dialog.players, "<b>Ann</b>")
        press(dialog, "Record")

    editor.controller.comparing.refresh()
    with editor.answering("OK", axis_won):
        press(panel, "Keep this version…")
        press(panel, "Record a table game…")
    finish(editor)
    finish(editor)
    row = [page.list.topLevelItem(0).text(column) for column in range(4)]
    assert (row[0], row[2], row[3]) == ("Version 1 (now)", "0 of 1", "–")
    assert row[1].startswith(percent(played(skirmish(), GAMES).score.wins[0] / GAMES))
    assert page.games.texts[0].startswith("Axis won") and "<b>Ann</b>" in page.games.texts[0]

    editor.controller.comparing.refresh()
    assert editor.controller.comparing.choice.currentText() == "Version 1"

    editor.document.edit("Harder", replace(editor.scenario, sides=skirmish(needs=(4, 2)).sides))
    finish(editor)
    assert page.changes.texts == ["Allies need 4 medals to win instead of 2"]
    scores = page.state.session.version_scores
    for score, shown in ((None, "cannot play"), (Score(), "…")):
        scores.update(dict.fromkeys(scores, score))
        page.refresh()
        assert page.list.topLevelItem(0).text(1) == shown
    finish(editor)
    press(panel, "Compare")
    finish(editor)
    assert "The difference is real. Allies win less often" in words(editor.dock("balance-compare"))
    press(editor.dock("balance-versions"), "Go back to it")
    assert page.list.selectedItems()[0].text(0) == "Version 1 (now)"
    editor.keys("Ctrl+S")
    reopened = open_scenario(editor.document.path).scenario
    assert (reopened.sides[0].medals, len(reopened.versions)) == (2, 2)
    assert reopened.versions[0].playtests[0].winner == "axis"

    deadly = {
        "modifiers": {"deadly": {"name": "Deadly", "changes": "dice", "by": 3, "if": "unit.side == axis"}}
    }
    editor.document.edit("House rule", replace(editor.scenario, rules=freeze(deadly)))
    finish(editor)
    comparing = editor.dock("balance-compare")
    offered = [
        editor.controller.comparing.choice.itemText(n)
        for n in range(editor.controller.comparing.choice.count())
    ]
    assert "With “Attrition victory”" in offered and "With “Round-robin event”" not in offered
    editor.controller.comparing.choice.setCurrentText("Without “Deadly”")
    press(comparing, "Compare")
    finish(editor)
    compared = page.state.session.compared
    assert list(compared.changes) == ["The rule “Deadly” is switched on"]
    assert compared.names[0] == "Without “Deadly”"
    assert compared.comparison.scores[0] == played(skirmish(), GAMES).score != compared.comparison.scores[1]
    assert "(Without “Deadly”)" in words(comparing)
    QTest.keyClick(editor.controller.comparing.choice, Qt.Key.Key_Down)
    assert "The difference" not in words(comparing)


def test_a_table_games_winner_follows_its_scores_and_a_mismatch_is_queried(balancing):
    editor = balancing(skirmish())

    def fill_in(dialog):
        for side, digit in (("allies", "2"), ("axis", "4")):
            QTest.mouseClick(dialog.scores[side], LEFT)
            QTest.keyClicks(dialog.scores[side], digit)
        assert dialog.winner.currentText() == "Axis" and "Check that this is right." not in words(dialog)
        QTest.keyClick(dialog.winner, Qt.Key.Key_Up)
        assert "Allies win with the lower score, 2 against 4. Check that this is right." in words(dialog)
        assert dialog.height() >= dialog.heightForWidth(dialog.width())
        press(dialog, "Record")

    with editor.answering(fill_in):
        editor.run("balance.playtest")
    (game,) = editor.scenario.versions[0].playtests
    assert (game.winner, dict(game.scores)) == ("allies", {"allies": 2, "axis": 4})


def test_a_version_can_be_kept_while_designing(open_window):
    editor = open_window(skirmish())
    with editor.answering("OK"):
        editor.run("balance.keep")
    assert [each.name for each in editor.scenario.versions] == ["Version 1"]
    assert editor.window.mode.id == "design"


def test_the_live_estimate_takes_over_the_figure_of_balance_mode(balancing, monkeypatch):
    monkeypatch.setattr(estimate, "GAMES", 10)
    editor = balancing(skirmish())
    live, wins = editor.window.modes["balance"].estimate, played(skirmish(), GAMES).score.wins[0]
    editor.keys("F4")
    editor.run("balance.estimate")
    assert live.button.text().startswith(f"Allies {percent(wins / GAMES)} ±")
    editor.document.edit("Retitle", replace(editor.scenario, text=freeze({})))
    wait_until(lambda: "out of date" not in live.button.text())
    assert f"of {GAMES} games" in live.button.toolTip()
    editor.document.edit("Add a rule in words", replace(editor.scenario, unenforced=("It rains.",)))
    wait_until(lambda: live.button.text().endswith("(1 rule not applied)"))
    assert "It rains." in live.button.toolTip()


def test_the_live_estimate_follows_edits_and_leaves_no_process_behind(open_window, monkeypatch):
    monkeypatch.setattr(estimate, "GAMES", 20)
    editor = open_window(skirmish(needs=(1, 4)))
    live = editor.window.modes["balance"].estimate
    editor.settle()
    assert not live.button.isVisible() and not multiprocessing.active_children()
    editor.run("balance.estimate")
    wait_until(lambda: "±" in live.button.text() and not live.runner.busy, 60)
    assert live.button.text().startswith(
        f"Allies {percent(played(editor.scenario, 20).score.wins[0] / 20)} ±"
    )
    editor.document.edit("Turn the tables", skirmish(needs=(4, 1)))
    assert live.button.text().endswith("(out of date)")
    wait_until(lambda: live.button.text().startswith("Axis"), 60)
    assert "out of date" not in live.button.text()
    editor.document.edit("Spoil", skirmish(axis=""))
    wait_until(lambda: live.button.text() == "No estimate yet")
    assert multiprocessing.active_children()
    editor.document.history.setClean()
    editor.window.close()
    assert not multiprocessing.active_children()

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from hexwright.engine.analysis.returns import Filing, read_games
from hexwright.engine.play import kept_games
from hexwright.engine.play.by_link import HOLD
from hexwright.engine.play.codes import Code
from support.analysis import saved, skirmish
from support.page import Page, packed
from support.playing import Playing
from support.results import fixed_seed, result_of
from support.window import LEFT, press, type_text, wait_until, words

ADDRESS = "https://example.org/skirmish.html"


def arrive(editor):
    editor.settle()
    table = Playing(editor)
    editor.run("play.pace-instant")
    wait_until(lambda: table.play.is_latest and not table.play.awaits_bot)
    return table


def paste(editor, link, *answers):
    QGuiApplication.clipboard().setText(link)
    with editor.answering("Open", *answers) as asked:
        editor.keys("Ctrl+Shift+O")
        editor.settle()
    return asked[-1]


def take_turn(table):
    chance = random.Random(1)
    while table.play.awaits_person:
        actions = table.play.game.legal_actions()
        table.mode.screen.apply(chance.choice([a for a in actions if a.verb == "battle"] or actions))
        wait_until(lambda: not table.play.awaits_bot)


def send(table):
    with table.editor.answering("Copy the link"):
        press(table.mode.tray, table.buttons[0])
    return QGuiApplication.clipboard().text()


def pages_turn(page):
    while page.click_any():
        pass
    return page.do("send")["turn"]


@pytest.fixture(autouse=True)
def same_game():
    with fixed_seed():
        yield


@pytest.fixture(scope="module")
def held(qapp):
    return packed(skirmish(needs=(1, 1)))


def test_a_game_goes_between_the_page_and_the_window_by_links_alone(held, open_window, tmp_path):
    page, editor = Page(held), open_window(skirmish(needs=(1, 1)))
    page.do("start", 0, 0, "link")
    assert "This turn is for the Axis" in paste(
        editor, f"Yours! {ADDRESS}{pages_turn(page)['link']}", "I Play the Axis"
    )
    while True:
        take_turn(table := arrive(editor))
        if table.play.awaits_sending:
            link = send(table)
            assert link.startswith(f"{ADDRESS}#turn=")
            page.do("receive", link, page.kept, False)
        if table.play.game.outcome():
            break
        paste(editor, pages_turn(page)["link"])
    assert page.play.history.game.outcome() == table.play.game.outcome()
    assert len(editor.window.documents) == 2

    def comment(dialog):
        type_text(dialog.player, "Bo")
        press(dialog, "Save…")

    with editor.answering(comment, tmp_path / "bo.json"):
        press(table.mode.tray, "Result for the designer…")
    filing, files = (
        Filing(skirmish(needs=(1, 1))),
        [tmp_path / "bo.json", result_of(page, tmp_path / "ann.json")],
    )
    assert [filing.add(game).version for game in read_games(files)] == ["Version 1", ""]
    [game] = filing.scenario.versions[0].playtests
    assert (game.players, game.bots) == ("Bo and Ann", {})


def test_secrets_stay_hidden_bad_turns_change_nothing_and_closing_loses_nothing(open_window, tmp_path):
    editor = open_window(saved(tmp_path, skirmish()))
    editor.keys("F5", "H")
    with editor.answering("Allies, moving first"):
        editor.run("link.new")
    take_turn(table := arrive(editor))
    editor.keys("H", "R", "Shift+F2")
    assert table.mode.screen.controls.open_sides == {0} and str(table.play.seed) not in words(editor.window)
    for name in ("reveal", "referee", "restart", "seed", "save", "save-log", "example", "play-on"):
        assert not editor.window.commands.can_run(f"play.{name}")
    assert editor.window.commands.can_run("play.take-back")

    def as_file(dialog):
        QTest.keyClick(dialog.orders, Qt.Key.Key_Down)
        press(dialog, "Save as a file…")

    with editor.answering(as_file, turn := tmp_path / "turn.hexturn"):
        press(table.mode.tray, "Send your turn…")
    text = turn.read_text()
    assert Code.read(text).orders[0] == HOLD
    assert not editor.window.commands.can_run("play.take-back")

    play, code = table.play, Code.read(text)
    assert "cut short" in paste(editor, text[:-20], "OK")
    assert "not on this computer" in paste(editor, "#turn=" + code._replace(version="../../x").word, "OK")
    assert "You sent it yourself" in paste(editor, text, "Cancel")
    [line] = kept_games.listed().values()
    assert table.play is play and line.startswith("Skirmish, as Allies: turn 1, their move")

    editor.window.close()
    (tmp_path / "skirmish.yaml").unlink()
    again = open_window()

    def first_game(dialog, button="Open"):
        place = dialog.games.visualItemRect(dialog.games.item(0)).center()
        QTest.mouseClick(dialog.games.viewport(), LEFT, pos=place)
        press(dialog, button)

    with again.answering(first_game):
        again.run("link.open")
    assert arrive(again).play.code == play.code and Playing(again).buttons[0] == "Open their turn…"
    with again.answering("I Play the Axis"):
        again.window.files.open_all([turn])
        again.settle()
    assert arrive(again).play.awaits_person and Playing(again).mode.screen.controls.open_sides == {1}

    def remove_first(dialog):
        with again.answering("Remove"):
            first_game(dialog, "Remove…")
        assert dialog.games.count() == 1
        press(dialog, "Cancel")

    _, other = kept_games.listed()
    with again.answering(remove_first):
        again.run("link.open")
    assert list(kept_games.listed()) == [other]
